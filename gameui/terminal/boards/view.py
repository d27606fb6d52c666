"""What the boards share, and the board of a game that has no view of its own."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text

from engines.model.game import Position
from engines.rules import CHANCE
from gameui.terminal.display import (
    COORDINATES,
    DARK_SQUARES,
    LAST_MOVE,
    LIGHT_SQUARES,
    LINES,
    MARKED_SQUARES,
    Display,
)

TOP, INSIDE, BOTTOM = 2, 5, 8  # where each row of joints begins among the box characters
MARGIN = 3  # for the names of the rows


def last_turn(position: Position) -> tuple[Position, int] | None:
    """The position in which a player last moved, and that move. Any rolls since are passed over."""
    for each in position.ancestry():
        if each.previous and each.last_move is not None and each.previous.to_move != CHANCE:
            return each.previous, each.last_move
    return None


class BoardView:
    """By itself, it puts a frame round the game's own text."""

    colours: ClassVar[Sequence[str]] = ("bold cyan", "bold magenta", "bold yellow", "bold green", "bold blue")
    shows_dice: ClassVar[bool] = False  # otherwise each roll is told in words

    def __init__(self, display: Display) -> None:
        self.display = display

    def draw(self, position: Position, viewer: int) -> list[Text]:
        """The lines of the board, as the side `viewer` sits at it."""
        lines = [self.display.text(line) for line in position.game.show(position).splitlines()]
        width = max((line.cell_len for line in lines), default=0)
        padded = [Text.assemble(" ", line, " " * (width + 1 - line.cell_len)) for line in lines]
        return self.framed([[line] for line in padded]) if lines else []

    def question(self, position: Position) -> str:
        return f"Choose a move (such as {position.game.write_move(position, position.moves[0])})"

    def place_of(self, move: int) -> tuple[int, int] | None:
        """Column and row from the top left, if the arrow keys should go by the board and not by the list."""
        return None

    def colour_of(self, side: int) -> str:
        return self.display.side_colour(side, self.colours[side % len(self.colours)])

    def name_colour(self, side: int) -> str:
        """For words about a side, which have no square behind them."""
        return self.colour_of(side)

    def cell(self, piece: Text | str, is_last: bool = False, wins: bool = False) -> Text:
        """Brackets mark the last move and stars a winning line, so that neither needs colour."""
        left, right = "[]" if is_last else "**" if wins else "  "
        style = self.display[LAST_MOVE]
        return Text.assemble((left, style), piece, (right, style))

    def rule(self, joints: int, widths: Sequence[int]) -> Text:
        across, (left, middle, right) = self.display.box[0], tuple(self.display.box[joints : joints + 3])
        line = left + middle.join(across * width for width in widths) + right
        return Text.assemble(" " * MARGIN, (line, self.display[LINES]))

    def framed(
        self, rows: Sequence[Sequence[Text]], names: Sequence[str] = (), ruled: bool = False
    ) -> list[Text]:
        """Rows of cells, with a line between the columns and, if `ruled`, between the rows."""
        widths = [cell.cell_len for cell in rows[0]]
        down = Text.assemble((self.display.box[1], self.display[LINES]))
        lines = [self.rule(TOP, widths)]
        for index, row in enumerate(rows):
            if index and ruled:
                lines.append(self.rule(INSIDE, widths))
            name = (f"{names[index] if names else '':^{MARGIN}}", self.display[COORDINATES])
            lines.append(Text.assemble(name, down, Text().join(Text.assemble(cell, down) for cell in row)))
        return [*lines, self.rule(BOTTOM, widths)]

    def column_names(self, names: Sequence[str], width: int, gap: int = 1) -> Text:
        line = (" " * gap).join(f"{name:^{width}}" for name in names).rstrip()
        return Text.assemble(" " * (MARGIN + 1), (line, self.display[COORDINATES]))

    def beside(self, lines: list[Text], notes: dict[int, Text]) -> list[Text]:
        """The board, with notes to the right of some of its lines, or above it on a narrow screen."""
        if any(
            lines[index].cell_len + 2 + note.cell_len > self.display.width for index, note in notes.items()
        ):
            return [*(Text.assemble(" " * MARGIN, note) for note in notes.values()), *lines]
        for index, note in notes.items():
            lines[index] = Text.assemble(lines[index], "  ", note)
        return lines


class ChequeredView(BoardView):
    """Black and white pieces on coloured squares or, without background colours, in a grid of lines."""

    def colour_of(self, side: int) -> str:
        return super().colour_of(side) if self.display.has_backgrounds else self.name_colour(side)

    def name_colour(self, side: int) -> str:
        return self.display.side_colour(side, "bold")  # black or white would vanish on half of all terminals

    def square(self, content: Text, is_dark: bool, is_marked: bool) -> Text:
        if not self.display.has_backgrounds:
            return self.cell(content, is_marked)
        background = MARKED_SQUARES if is_marked else DARK_SQUARES if is_dark else LIGHT_SQUARES
        left, right = "[]" if is_marked else "  "
        return Text.assemble(left, content, right, style=f"#ffffff on {self.display[background]}")

    def chequered(self, rows: Sequence[Sequence[Text]], names: Sequence[str] = ()) -> list[Text]:
        if self.display.has_backgrounds:
            return self.framed([[Text().join(row)] for row in rows], names)
        return self.framed(rows, names, ruled=True)
