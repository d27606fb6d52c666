"""Connect Four."""

from rich.text import Text

from engines.games.connect4.notation import COLUMN_NAMES, discs
from engines.games.connect4.rules import ACROSS, COLUMNS, ROWS
from engines.model.game import Position
from gameui.terminal.boards.view import BoardView


class View(BoardView):
    colours = ("bold #ff5f5f", "bold #d7af00")

    def draw(self, position: Position, viewer: int) -> list[Text]:
        filled = discs(position.state)
        last = filled.keys() - discs(position.previous.state).keys() if position.previous else set()
        winning = {divmod(bit, ACROSS) for line in position.game.winning_lines(position) for bit in line}
        marks = [
            Text(mark, self.colour_of(side))
            for side, mark in enumerate("●○" if self.display.has_symbols else "RY")
        ]
        rows = [
            [
                self.cell(marks[filled[cell]] if cell in filled else " ", cell in last, cell in winning)
                for cell in ((column, row) for column in range(COLUMNS))
            ]
            for row in reversed(range(ROWS))
        ]
        key = {
            1 + 2 * side: Text.assemble(marks[side], " ", name)
            for side, name in enumerate(position.game.sides)
        }
        return [*self.beside(self.framed(rows, ruled=True), key), self.column_names(COLUMN_NAMES, 3)]

    def question(self, position: Position) -> str:
        return f"Choose a column (1-{COLUMNS})"
