"""What a tic-tac-toe player would say of a move."""

from engines.games.tictactoe.notation import CELL_NAMES
from engines.games.tictactoe.strategy import wins
from engines.inspection.words import listed
from engines.model.commentary import Commentary
from engines.model.game import Position


def winning_cells(position: Position, side: int) -> list[int]:
    return wins(position.state[side], position.state[1 - side])


def blocks(before: Position, after: Position) -> bool:
    return after.last_move in winning_cells(before, after.to_move)


def effects(before: Position, after: Position) -> list[str]:
    found = [f"blocks {before.game.sides[after.to_move]}'s three in a row"] if blocks(before, after) else []
    if threats := winning_cells(after, before.to_move):
        found.append(f"threatens to win at {listed((CELL_NAMES[cell] for cell in threats), 'or')}")
    return found


COMMENTARY = Commentary(effects, blocks)
