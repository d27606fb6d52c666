"""Connect Four notation: a move is a column from 1 to 7, and a position is the columns played, `4453`."""

import re
from collections.abc import Mapping
from types import ModuleType
from typing import ClassVar

from engines.errors import IllegalError, UnreadableError, quoted
from engines.games.connect4 import network_rules, rules, solving
from engines.games.connect4.book import book_path
from engines.games.connect4.evaluation import STEPS
from engines.games.connect4.rules import ACROSS, COLUMNS, RED, ROWS, YELLOW, discs_of, fours
from engines.games.connect4.terms import RAYS, THREATS
from engines.games.terms import bits_in
from engines.model.evaluation import NO_EVALUATION
from engines.model.game import GameDefinition, Position
from engines.rules import DRAW, State

Cell = tuple[int, int]  # column from the left, row from the bottom
COLUMN_NAMES = tuple(str(column + 1) for column in range(COLUMNS))


def cells_of(bits: int) -> list[Cell]:
    return [divmod(bit, ACROSS) for bit in bits_in(bits)]


def discs(state: State) -> dict[Cell, int]:
    """Whose disc is in each filled cell."""
    return {cell: side for side in (RED, YELLOW) for cell in cells_of(discs_of(state, side))}


class ConnectFour(GameDefinition):
    name = "connect4"
    title = "Connect Four"
    sides = ("Red", "Yellow")
    move_noun = "column"
    rules: ClassVar[ModuleType] = rules
    solver_rules: ClassVar[ModuleType] = solving
    network_rules: ClassVar[ModuleType] = network_rules
    start_state = (0, 0, RED)
    evaluations = (RAYS, THREATS, NO_EVALUATION)
    how_to_play = (
        "Red moves first. The players take turns to drop a disc into a column, where it falls to the "
        "lowest empty cell.\n"
        "Four of your discs in a line win: across, down or diagonally. A full board with no such line "
        "is a draw."
    )
    example = ("23344545515", "Red wins on a diagonal.")
    opponent = "medium"
    adviser = "deepening:time=0.5"
    levels = ("mcts:trials=12", "alphabeta:depth=5", "deepening:depth=7", "deepening:time=2")
    longest_game = COLUMNS * ROWS
    defaults: ClassVar[Mapping[str, str]] = {
        "minimax": "depth=5",
        "negamax": "depth=5",
        "alphabeta": "depth=5",
        "deepening": "eval=threats",
        "mcts": "trials=10000",
    }

    def solver_book(self) -> str:
        return book_path()

    def parse_position(self, text: str) -> Position:
        if not re.fullmatch(r"[0-9\s,;./|-]+", text) or not re.search("[0-9]", text):
            raise UnreadableError(
                f"{quoted(text)} is not a Connect Four position: write the columns played, as in 4453"
            )
        return self.play_moves(self.start(), text)

    def split_moves(self, text: str) -> list[str]:
        # Only a dot before a space can end a move number: in "4.4.5" the dots separate the columns.
        unnumbered = re.sub(r"(?<![\d.])\d+\.\s+(?=\d(?!\d*\.))|(?<=\d)-(?=\d)", " ", text)
        words = re.findall(r"[^\s,;./|]+", unnumbered)
        if len(words) == 1 and words[0].isdigit():
            return list(words[0])
        # In "1.4 4 2.5" or "4. 4. 5" there is no telling move numbers from columns.
        dots_and_gaps = re.search(r"\d\.\s*\d", unnumbered) and re.search(r"[\s,;]\d", text.strip())
        if dots_and_gaps or any(len(word) > 1 and word.isdigit() for word in words):
            raise UnreadableError(
                f"{quoted(text)} is ambiguous: write the columns all together (4453) or all apart "
                "(4 4 5 3), with no other numbers"
            )
        return words

    def write_position(self, position: Position) -> str:
        return "".join(each.last_move_name for each in position.lineage())

    def read_move(self, position: Position, text: str) -> int:
        if text.strip() not in COLUMN_NAMES:
            raise UnreadableError(f"{quoted(text)} is not a column; they run from 1 to {COLUMNS}")
        column = COLUMN_NAMES.index(text.strip())
        if column not in position.moves:
            raise IllegalError(self.refusal(position, (column,)))
        return column

    def write_move(self, position: Position, move: int) -> str:
        return self.spell_move(move)

    def spell_move(self, move: int) -> str:
        """Its name in a move database."""
        return COLUMN_NAMES[move]

    def board(self, position: Position) -> tuple[str, ...]:
        letters = {cell: self.sides[side][0] for cell, side in discs(position.state).items()}
        return tuple(
            "".join(letters.get((column, row), ".") for column in range(COLUMNS))
            for row in reversed(range(ROWS))
        )

    def show(self, position: Position) -> str:
        return "\n".join(" ".join(row) for row in (*self.board(position), COLUMN_NAMES))

    def winning_lines(self, position: Position) -> list[tuple[int, ...]]:
        """A square is a bit's number: its column times ACROSS, plus its row."""
        return [
            tuple(range(first, first + 4 * step, step))
            for side in (RED, YELLOW)
            for step in STEPS
            for first in bits_in(fours(discs_of(position.state, side), step))
        ]

    def ending(self, position: Position) -> str:
        return "the board is full" if position.winner == DRAW else "four in a row"

    def refusal(self, position: Position, clicks: tuple[int, ...]) -> str:
        return f"column {COLUMN_NAMES[clicks[-1]]} is full"


GAME = ConnectFour()
