"""Games against Stockfish, with both engines driven through UCI, as a tournament manager would."""

import os
import shutil
import sys
from random import Random

import chess
from chess.engine import Limit, SimpleEngine

from benchmarks.environment import ROOT

STOCKFISH_ELO = 2200
RANDOM_PLIES = 2


def find_stockfish() -> str | None:
    """Debian puts it in a folder that is often not on the path."""
    return shutil.which("stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


def winner_against_stockfish(seconds: float, index: int) -> int | None:
    """0 for Plyscope, 1 for Stockfish, or None. A pair of games shares an opening, with the seats swapped."""
    board, luck, our_colour = chess.Board(), Random(index // 2), index % 2 == 0
    for _ in range(RANDOM_PLIES):
        board.push(luck.choice(list(board.legal_moves)))
    with (
        SimpleEngine.popen_uci([sys.executable, str(ROOT / "main.py"), "uci"], timeout=60) as ours,
        SimpleEngine.popen_uci(find_stockfish() or "stockfish") as theirs,
    ):
        theirs.configure({"UCI_LimitStrength": True, "UCI_Elo": STOCKFISH_ELO})
        while not (board.is_game_over() or board.is_repetition() or board.is_fifty_moves()):
            engine = ours if board.turn == our_colour else theirs
            board.push(engine.play(board, Limit(time=seconds)).move)
    return int(board.turn == our_colour) if board.is_checkmate() else None
