"""Chess notation: a position is a FEN, and a move is SAN."""

import re
from collections.abc import Mapping
from types import ModuleType
from typing import ClassVar

from chess import STARTING_FEN

from engines.games.chess import rules
from engines.games.chess.board import MOVE_NUMBER, QUIET_PLIES, origin_of, promotion_of, target_of
from engines.games.chess.evaluation.terms import MATERIAL, POSITIONAL, material_lead
from engines.games.chess.fen import read_fen, write_fen
from engines.games.chess.moves import can_move
from engines.games.chess.pieces import SIDES, checks, letter_of, pieces_on
from engines.games.chess.refusals import why_not_move, why_not_pick_up
from engines.games.chess.san import read_san, write_san, write_uci
from engines.model.evaluation import NO_EVALUATION
from engines.model.game import GameDefinition, Position
from engines.rules import DRAW

PROMOTE_TO = 64  # plus a kind of piece: the "square" that is clicked to choose it
RESULTS = ("1-0", "0-1", "1/2-1/2", "½-½", "*")
EN_PASSANT_MARKS = ("e.p.", "ep")


class Chess(GameDefinition):
    name = "chess"
    title = "Chess"
    sides = SIDES
    rules: ClassVar[ModuleType] = rules
    start_state = read_fen(STARTING_FEN)[0]
    evaluations = (POSITIONAL, MATERIAL, NO_EVALUATION)
    how_to_play = (
        "White moves first. Rooks move along ranks and files, bishops diagonally, the queen both ways, "
        "the king one square, and knights jump in an L. Pawns go one square forward, or two at first, "
        "capture diagonally, and are promoted on the last rank.\n"
        "To castle, move the king two squares toward a rook. Neither may have moved, and the king may "
        "not leave, cross or enter check. A pawn that has just gone two squares can be taken en "
        "passant.\n"
        "Never leave your king attacked. You win by checkmate: attacking the other king so that no move "
        "saves it. Stalemate, threefold repetition, fifty moves with no capture or pawn move, and too "
        "few pieces to mate are draws."
    )
    example = (
        "e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7",
        "Checkmate. The bishop guards the queen, and the black king has nowhere to go.",
    )
    opponent = "medium"
    adviser = "deepening"
    levels = (
        "alphabeta:depth=1,eval=material,order=random",
        "deepening:depth=3",
        "deepening:depth=5",
        "deepening:time=3",
    )
    defaults: ClassVar[Mapping[str, str]] = {
        "minimax": "depth=3,eval=material",
        "negamax": "depth=3",
        "alphabeta": "depth=4",
        "deepening": "extension=on,replies=on,pvs=on,aspiration=on,"
        "null_move=on,reductions=on,futility=on,repetition=on",
        "mcts": "trials=1000",
    }

    def parse_position(self, text: str) -> Position:
        state, notices = read_fen(STARTING_FEN if text.lower() == "startpos" else text)
        return Position(self, state, notices=notices)

    def write_position(self, position: Position) -> str:
        return write_fen(position.state)

    def first_move_number(self, start: Position) -> int:
        return start.state[MOVE_NUMBER]

    def split_moves(self, text: str) -> list[str]:
        words = re.split(r"[\s,;]+|\b\d+\.+|\.{2,}|…", re.sub(r"\{[^{}]*\}|\$\d+", " ", text))
        words = [word for word in words if word and word not in EN_PASSANT_MARKS]
        return words[:-1] if words and words[-1] in RESULTS else words

    def read_move(self, position: Position, text: str) -> int:
        return read_san(position, text)

    def write_move(self, position: Position, move: int) -> str:
        return write_san(position, move)

    def spell_move(self, move: int) -> str:
        """Its name in a move database: UCI, which needs no position."""
        return write_uci(move)

    def board(self, position: Position) -> tuple[str, ...]:
        letters = {square: letter_of(piece) for square, piece in pieces_on(position.state).items()}
        return tuple(
            "".join(letters.get(8 * rank + file, ".") for file in range(8)) for rank in reversed(range(8))
        )

    def show(self, position: Position) -> str:
        ranks = (" ".join([str(8 - index), *row]) for index, row in enumerate(self.board(position)))
        return "\n".join([*ranks, "  a b c d e f g h"])

    def material_lead(self, position: Position) -> Mapping[tuple[str, str], int]:
        return material_lead(position.state)

    def winning_lines(self, position: Position) -> list[tuple[int, ...]]:
        """From each piece that gives mate to the king."""
        return checks(position.state) if position.is_over and position.winner != DRAW else []

    def ending(self, position: Position) -> str:
        if position.winner != DRAW:
            return "checkmate"
        if not can_move(position.state):
            return "stalemate"
        if rules.has_insufficient_material(position.state):
            return "insufficient material"
        if position.state[QUIET_PLIES] >= rules.CLOCK_LIMIT:
            return "fifty moves with no capture or pawn move"
        return "threefold repetition"

    def click_paths(self, position: Position) -> Mapping[tuple[int, ...], int]:
        return {_clicks_for(move): move for move in position.moves}

    def refusal(self, position: Position, clicks: tuple[int, ...]) -> str:
        if len(clicks) > 2:
            return "choose the pawn's new piece, or right-click to take it back"
        if clicks[-1] >= PROMOTE_TO:
            return "only a pawn that reaches the last rank is promoted"
        # A click on another of one's own pieces is an attempt to pick that up instead.
        owner, _ = pieces_on(position.state).get(clicks[-1], (None, None))
        if len(clicks) == 1 or (owner == position.to_move and clicks[0] != clicks[1]):
            return why_not_pick_up(position.state, clicks[-1])
        return why_not_move(position.state, clicks[0], clicks[1])


def _clicks_for(move: int) -> tuple[int, ...]:
    squares = (origin_of(move), target_of(move))
    return (*squares, PROMOTE_TO + promotion_of(move)) if promotion_of(move) else squares


GAME = Chess()
