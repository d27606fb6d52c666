"""The test positions of the strength table: each function lets a search answer one, and marks it."""

import csv
from operator import eq, ge, le
from pathlib import Path

import chess

from engines.algorithms.decision import Decision
from engines.catalog import game_named, player_named
from engines.games.backgammon.board import TURN
from engines.games.backgammon.position_id import write_id
from engines.inspection.score import Bound
from engines.model.game import Position

PONS_BASE = 22  # a win scores this, less the discs that the winner has played by the end
AGREES = {Bound.EXACT: eq, Bound.LOWER: ge, Bound.UPPER: le}  # the true score, with the one announced


def read_table(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def decide(position: Position, seconds: float) -> Decision:
    return player_named(f"deepening:time={seconds}", position.game).search(position, seed=0).run()


def judge_connect4(seconds: float, row: dict[str, str]) -> tuple[bool, bool | None]:
    """Whether the move keeps the result, and whether the proof, if there is one, agrees with Pons."""
    position = game_named("connect4").read_position(row["moves"])
    decision, best = decide(position, seconds), int(row["score"])
    keeps, score = keeps_result(row, position.after(decision.move)), decision.score
    if score is None or (score.estimated and not score.proven):
        return keeps, None
    announced = pons_score(score.win_in, len(row["moves"]))
    return keeps, AGREES[score.bound](best, announced)


def keeps_result(row: dict[str, str], after: Position) -> bool:
    """Whether the move that led from the row's position to this one leaves a win a win, and a draw a draw."""
    played, best = int(row[f"col{after.last_move_name}"]), int(row["score"])
    return (played > 0, played < 0) == (best > 0, best < 0)


def pons_score(win_in: int | None, discs: int) -> int:
    if win_in is None:
        return 0
    score = PONS_BASE - (discs + abs(win_in) + 1) // 2
    return score if win_in > 0 else -score


def judge_chess(seconds: float, epd: str) -> bool:
    board, operations = chess.Board.from_epd(epd)
    position = game_named("chess").read_position(board.fen())
    return board.parse_san(position.after(decide(position, seconds).move).last_move_name) in operations["bm"]


def judge_backgammon(spec: str, row: dict[str, str]) -> float:
    """How much less likely a win is after the play than after the best one."""
    position = game_named("backgammon").read_position(f"{row['position_id']} {row['die1']}{row['die2']}")
    decision = player_named(spec, position.game).search(position, seed=0).run()
    state = list(position.after(decision.move).state)
    state[TURN] = position.to_move  # the reference does not turn the board round
    chances = {result: winning_chance(result) for result in row["results"].split()}
    return max(chances.values()) - chances[write_id(state)]


def winning_chance(position_id: str) -> float:
    """Of the side that has just moved."""
    import gnubg_nn

    opponent, mover = gnubg_nn.board_from_position_id(position_id)
    return 1 - gnubg_nn.probabilities([mover, opponent], 0)[0]
