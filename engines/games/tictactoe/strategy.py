"""Playing tic-tac-toe by rules of thumb.

The eight rules are those of Kevin Crowley and Robert Siegler, "Flexible Strategy Use in Young
Children's Tic-Tac-Toe", Cognitive Science 17 (1993). Tried in order, they never lose.
"""

from collections.abc import Callable

from engines.games.tictactoe.rules import CELLS, HAS_LINE
from engines.model.game import Position, Rule

CENTRE = 4
CORNERS = (0, 2, 6, 8)
SIDES = (1, 3, 5, 7)


def empty_cells(own: int, other: int) -> list[int]:
    return [cell for cell in range(CELLS) if not (own | other) >> cell & 1]


def wins(own: int, other: int) -> list[int]:
    """The cells that complete a line of `own`."""
    return [cell for cell in empty_cells(own, other) if HAS_LINE[own | 1 << cell]]


def forks(own: int, other: int) -> list[int]:
    """The cells that give `own` two ways to win at once."""
    return [cell for cell in empty_cells(own, other) if len(wins(own | 1 << cell, other)) >= 2]


def fork_blocks(own: int, other: int) -> list[int]:
    """Best is a threat whose forced answer makes no fork; otherwise take the forking cell."""
    danger = forks(other, own)
    if not danger:
        return []
    safe_threats = [
        cell
        for cell in empty_cells(own, other)
        for answer in wins(own | 1 << cell, other)
        if answer not in forks(other, own | 1 << cell)
    ]
    return safe_threats or danger


def opposite_corners(own: int, other: int) -> list[int]:
    return [cell for cell in CORNERS if other >> (CELLS - 1 - cell) & 1]


def rule(name: str, reason: str, cells: Callable[[int, int], list[int]]) -> Rule:
    def suggest(position: Position) -> list[int]:
        own, other = position.state[position.to_move], position.state[1 - position.to_move]
        return [cell for cell in cells(own, other) if cell in position.moves]

    return Rule(name, reason, suggest)


STRATEGY = (
    rule("win", "It completes three in a row.", wins),
    rule("block", "The opponent would complete three in a row there.", lambda own, other: wins(other, own)),
    rule("fork", "It makes two threats, and only one can be blocked.", forks),
    rule("block a fork", "It keeps the opponent from making two threats at once.", fork_blocks),
    rule("centre", "The centre lies on four lines.", lambda own, other: [CENTRE]),
    rule("opposite corner", "The opponent holds the corner across from it.", opposite_corners),
    rule("empty corner", "A corner lies on three lines.", lambda own, other: list(CORNERS)),
    rule("empty side", "Only sides are left.", lambda own, other: list(SIDES)),
)

BOOK = (
    rule(
        "open in a corner",
        "Every opening draws, and a corner leaves the opponent just one safe reply.",
        lambda own, other: list(CORNERS) if other == 0 else [],
    ),
    rule(
        "reply in the centre",
        "The centre is a safe reply to every other opening.",
        lambda own, other: [CENTRE] if own == 0 else [],
    ),
    rule(
        "reply in a corner",
        "When the centre is taken, only a corner holds the draw.",
        lambda own, other: list(CORNERS) if own == 0 else [],
    ),
)
