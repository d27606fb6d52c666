"""Tic-tac-toe notation: a position is `X../OX./O..`, a move is `c3`."""

import re
from collections.abc import Mapping
from types import ModuleType
from typing import ClassVar

from engines.errors import IllegalError, UnreadableError, quoted
from engines.games.tictactoe import network_rules, rules, strategy
from engines.games.tictactoe.rules import CELLS, CROSSES, HAS_LINE, LINES, NOUGHTS
from engines.model.game import GameDefinition, Position
from engines.rules import DRAW, State

CELL_NAMES = tuple(column + row for row in "123" for column in "abc")


def owners(state: State) -> list[int | None]:
    """Whose mark is in each cell."""
    return [
        next((side for side in (CROSSES, NOUGHTS) if state[side] >> cell & 1), None) for cell in range(CELLS)
    ]


class TicTacToe(GameDefinition):
    name = "tictactoe"
    title = "Tic-tac-toe"
    sides = ("X", "O")
    rules: ClassVar[ModuleType] = rules
    solver_rules: ClassVar[ModuleType] = rules
    network_rules: ClassVar[ModuleType] = network_rules
    start_state = (0, 0, CROSSES)
    longest_game = CELLS
    defaults: ClassVar[Mapping[str, str]] = {
        "minimax": "depth=9",
        "negamax": "depth=9",
        "alphabeta": "depth=9",
        "mcts": "trials=2000",
    }
    how_to_play = (
        "X moves first. The players take turns to mark an empty cell.\n"
        "Three of your marks in a row, a column or a diagonal win. A full board with no such line is a "
        "draw."
    )
    example = ("b2 b1 a1 c3 a3 a2 c1", "X wins on a diagonal. O could block only one of two threats.")
    opponent = "expert"  # it searches to the end, so every score is a proven result
    levels = ("mcts:trials=3", "mcts:trials=25", "mcts:trials=120", "alphabeta:order=random")
    book = strategy.BOOK
    strategy = strategy.STRATEGY

    def parse_position(self, text: str) -> Position:
        marks = re.sub(r"[-_·]", ".", text.upper().replace("…", "..."))
        rows = [row for row in re.split(r"[/\\|,;\s]+", marks) if row]
        cells = "".join(rows)
        if not re.fullmatch(r"[XO.]{9}", cells) or any(len(row) not in (1, 3, 9) for row in rows):
            raise UnreadableError(
                f"{quoted(text)} is not a tic-tac-toe position: write three rows of three X, O or dots, "
                "as in X../OX./O.."
            )
        crosses, noughts = (sum(1 << cell for cell in range(CELLS) if cells[cell] == mark) for mark in "XO")
        to_move = crosses.bit_count() - noughts.bit_count()
        if to_move not in (CROSSES, NOUGHTS):
            raise IllegalError(
                f"{crosses.bit_count()} X and {noughts.bit_count()} O cannot happen: X goes first, "
                "and then they take turns"
            )
        state = (crosses, noughts, to_move)
        if HAS_LINE[state[to_move]]:
            raise IllegalError(
                f"{self.sides[1 - to_move]} has moved after {self.sides[to_move]} made three in a row"
            )
        return Position(self, state)

    def write_position(self, position: Position) -> str:
        return "/".join(self.board(position))

    def read_move(self, position: Position, text: str) -> int:
        if text.strip().lower() not in CELL_NAMES:
            raise UnreadableError(f"{quoted(text)} is not a cell; they run from a1 to c3")
        cell = CELL_NAMES.index(text.strip().lower())
        if cell not in position.moves:
            raise IllegalError(self.refusal(position, (cell,)))
        return cell

    def write_move(self, position: Position, move: int) -> str:
        return self.spell_move(move)

    def spell_move(self, move: int) -> str:
        """Its name in a move database."""
        return CELL_NAMES[move]

    def show(self, position: Position) -> str:
        rows = (f"{number} {' '.join(row)}" for number, row in enumerate(self.board(position), start=1))
        return "\n".join(["  a b c", *rows])

    def board(self, position: Position) -> tuple[str, ...]:
        cells = "".join("." if owner is None else self.sides[owner] for owner in owners(position.state))
        return cells[:3], cells[3:6], cells[6:]

    def winning_lines(self, position: Position) -> list[tuple[int, ...]]:
        cells = owners(position.state)
        return [(a, b, c) for a, b, c in LINES if cells[a] is not None and cells[a] == cells[b] == cells[c]]

    def ending(self, position: Position) -> str:
        return "the board is full" if position.winner == DRAW else "three in a row"

    def refusal(self, position: Position, clicks: tuple[int, ...]) -> str:
        return f"cell {CELL_NAMES[clicks[-1]]} is taken"


GAME = TicTacToe()
