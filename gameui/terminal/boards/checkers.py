"""Checkers. Every dark square shows its number, since moves are written with them."""

from rich.text import Text

from engines.games.checkers.board import NUMBERS, place_of
from engines.games.checkers.pieces import Piece, jumped_squares, path_of, pieces_on
from engines.games.checkers.rules import BLACK
from engines.model.game import Position
from gameui.terminal.boards.view import ChequeredView, last_turn
from gameui.terminal.display import COORDINATES

NUMBER_AT = {place_of(number): number for number in NUMBERS}
NUMBER_COLOUR = "#d0d0d0"


class View(ChequeredView):
    colours = ("#000000", "bold #ffffff")

    def draw(self, position: Position, viewer: int) -> list[Text]:
        pieces, last = pieces_on(position.state), last_turn(position)
        path = path_of(last[1]) if last else ()
        contents = {number: Text("x") for number in jumped_squares(path)}
        contents |= {number: self._piece(piece) for number, piece in pieces.items()}
        columns = range(8) if viewer == BLACK else range(7, -1, -1)
        rows: list[tuple[Text, ...]] = []
        for row in reversed(columns):
            numbers = [NUMBER_AT.get((column, row), 0) for column in columns]
            squares = [self._lines_of(each, contents.get(each, Text(" ")), each in path) for each in numbers]
            rows += zip(*squares, strict=True)
        key = {index: self._key(position, side) for index, side in ((1, 1 - viewer), (-2, viewer))}
        return self.beside(self.chequered(rows), key)

    def _lines_of(self, number: int, content: Text, is_marked: bool) -> list[Text]:
        label, is_dark = f"{number or '':<2}", number > 0
        if not self.display.has_backgrounds:
            return [
                self.square(Text.assemble((label, self.display[COORDINATES]), content), is_dark, is_marked)
            ]
        lower = self.square(Text.assemble(" ", content, " "), is_dark, is_marked)
        return [Text.assemble((label, NUMBER_COLOUR), "   ", style=lower.style), lower]

    def _piece(self, piece: Piece) -> Text:
        as_symbol = self.display.has_symbols and self.display.has_backgrounds
        marks = ("●♚", "○♔") if as_symbol else ("bB", "wW")
        return Text(marks[piece.side][piece.is_king], self.colour_of(piece.side))

    def _key(self, position: Position, side: int) -> Text:
        man, king = (self._piece(Piece(side, is_king)) for is_king in (False, True))
        if self.display.has_backgrounds:
            man, king = (self.square(each, is_dark=True, is_marked=False) for each in (man, king))
        return Text.assemble(f"{position.game.sides[side]}: ", man, " man, ", king, " king")
