"""Chess, with the viewer's pieces at the bottom and the captured ones alongside."""

from rich.text import Text

from engines.games.chess.board import WHITE
from engines.games.chess.pieces import Piece, captured, journeys, king_in_check, letter_of, pieces_on
from engines.model.game import Position
from gameui.terminal.boards.view import ChequeredView, last_turn
from gameui.terminal.display import COORDINATES, ERROR

FIGURINES = str.maketrans("PNBRQKpnbrqk", "♙♘♗♖♕♔♟♞♝♜♛♚")


class View(ChequeredView):
    colours = ("bold #ffffff", "#000000")

    def draw(self, position: Position, viewer: int) -> list[Text]:
        pieces, last = pieces_on(position.state), last_turn(position)
        marked = {square for journey in journeys(last[1]) for square in journey} if last else set()
        files = range(8) if viewer == WHITE else range(7, -1, -1)
        rows = [
            [
                self.square(
                    self._piece(pieces.get(8 * rank + file)), rank % 2 == file % 2, 8 * rank + file in marked
                )
                for file in files
            ]
            for rank in reversed(files)
        ]
        lines = self.chequered(rows, [str(rank + 1) for rank in reversed(files)])
        notes = {1: self._taken(position, viewer), -2: self._taken(position, 1 - viewer)}
        if king_in_check(position.state) is not None and not position.is_over:
            notes[len(lines) // 2] = Text("Check!", self.display[ERROR])
        names = self.column_names(
            ["abcdefgh"[file] for file in files], 3, gap=0 if self.display.has_backgrounds else 1
        )
        return [*self.beside(lines, notes), names]

    def question(self, position: Position) -> str:
        names = [position.after(move).last_move_name for move in position.moves]
        examples = dict.fromkeys((names[len(names) // 2], names[-1]))
        return f"Choose a move (such as {' or '.join(examples)})"

    def _piece(self, piece: Piece | None) -> Text:
        if piece is None:
            return Text(" ")
        # With no square behind it, a solid figurine looks white on a dark terminal.
        as_figurine = self.display.has_symbols and self.display.has_backgrounds
        letter = letter_of(piece)
        return Text(letter.translate(FIGURINES) if as_figurine else letter, self.colour_of(piece[0]))

    def _taken(self, position: Position, side: int) -> Text:
        """The other side's name, with the pieces of this side's that it has taken."""
        letters = "".join(letter_of((side, kind)) for kind in captured(position.state, side))
        letters = " ".join(letters.translate(FIGURINES) if self.display.has_symbols else letters)
        return Text(
            position.game.sides[1 - side] + (f" has taken {letters}" if letters else ""),
            self.display[COORDINATES],
        )
