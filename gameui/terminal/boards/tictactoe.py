"""Tic-tac-toe, with a1 at the top left."""

from rich.text import Text

from engines.games.tictactoe.notation import owners
from engines.model.game import Position
from gameui.terminal.boards.view import BoardView

SIZE = 3


class View(BoardView):
    def draw(self, position: Position, viewer: int) -> list[Text]:
        winning = {cell for line in position.game.winning_lines(position) for cell in line}
        cells = [
            self.cell(
                " " if side is None else Text(position.game.sides[side], self.colour_of(side)),
                is_last=cell == position.last_move,
                wins=cell in winning,
            )
            for cell, side in enumerate(owners(position.state))
        ]
        rows = [cells[start : start + SIZE] for start in range(0, len(cells), SIZE)]
        return [self.column_names("abc", 3), *self.framed(rows, "123", ruled=True)]

    def question(self, position: Position) -> str:
        return "Choose empty cell (a1-c3)"

    def place_of(self, move: int) -> tuple[int, int]:
        return move % SIZE, move // SIZE
