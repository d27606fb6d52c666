"""A game's moves and rolls in the order they happened, for games whose players need not alternate."""

from dataclasses import dataclass
from itertools import islice, takewhile

from engines.model.game import Position
from engines.rules import CHANCE

LONGEST_RUN = 24  # plies; no more could be shown on a line


@dataclass(frozen=True)
class Ply:
    after: Position
    side: int  # or CHANCE

    @property
    def name(self) -> str:
        return self.after.last_move_name


def plies_to(position: Position, most: int | None = None) -> list[Ply]:
    latest_first = islice(position.ancestry(), most)
    return [Ply(each, each.previous.to_move) for each in latest_first if each.previous][::-1]


def rolls_before(position: Position) -> list[str]:
    """Those since the last move."""
    rolled = takewhile(lambda each: each.previous and each.previous.to_move == CHANCE, position.ancestry())
    return [each.last_move_name for each in rolled][::-1]


def latest_run(position: Position) -> tuple[int, list[str]]:
    """The player who moved last, and their moves in a row with the rolls that followed them."""
    plies = plies_to(position, LONGEST_RUN)
    side = next((ply.side for ply in reversed(plies) if ply.side != CHANCE), CHANCE)
    others = max((index for index, ply in enumerate(plies) if ply.side not in (side, CHANCE)), default=-1)
    start = next((index for index, ply in enumerate(plies) if index > others and ply.side == side), 0)
    words: list[str] = []
    for ply in plies[start:]:
        if ply.side != CHANCE:
            words.append(ply.name)
        elif words:
            words[-1] += f" → {ply.name}"
        else:
            words.append(f"Rolled {ply.name}")
    return side, words
