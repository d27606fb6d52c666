"""What a Connect Four player would say of a move."""

from engines.games.connect4.rules import ACROSS, discs_of, empty_cells, playable_cells, winning_cells
from engines.games.terms import bits_in
from engines.inspection.words import listed
from engines.model.commentary import Commentary
from engines.model.game import Position


def fourth_cells_of(position: Position, side: int) -> int:
    return winning_cells(discs_of(position.state, side), empty_cells(position.state))


def filled_cell(before: Position, after: Position) -> int:
    return empty_cells(before.state) ^ empty_cells(after.state)


def blocks(before: Position, after: Position) -> bool:
    return bool(filled_cell(before, after) & fourth_cells_of(before, after.to_move))


def effects(before: Position, after: Position) -> list[str]:
    side, found = before.to_move, []
    if blocks(before, after):
        found.append(f"blocks {before.game.sides[after.to_move]}'s four in a row")
    fourth_cells = fourth_cells_of(after, side)
    if threats := fourth_cells & playable_cells(after.state):
        columns = (f"column {bit // ACROSS + 1}" for bit in bits_in(threats))
        found.append(f"threatens to win in {listed(columns, 'or')}")
    elif fourth_cells & ~fourth_cells_of(before, side):
        found.append("makes three of a four, with the last cell higher up")
    return found


COMMENTARY = Commentary(
    effects,
    blocks,
    {
        "one disc": ("more room for its discs", "less room for its discs"),
        "two discs": ("more pairs that can grow into four", "fewer pairs that can grow into four"),
        "three discs": ("more threes that can grow into four", "fewer threes that can grow into four"),
        "three, and can win now": ("more ways to win at once", "fewer ways to win at once"),
        "centre": ("more of the centre", "less of the centre"),
        "open lines": ("better chances to build a four", "worse chances to build a four"),
        "odd threats": ("more threats in odd rows", "fewer threats in odd rows"),
        "even threats": ("more threats in even rows", "fewer threats in even rows"),
        "zugzwang": ("better chances as the columns fill up", "worse chances as the columns fill up"),
        "can win now": ("more ways to win at once", "fewer ways to win at once"),
    },
)
