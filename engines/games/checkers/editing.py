"""Setting up checkers. A piece's kind is 1 for a king."""

import re

from engines.games.checkers.board import HOME_ROWS, NUMBERS, squares
from engines.games.checkers.fen import LETTERS
from engines.games.checkers.notation import GAME
from engines.games.checkers.pieces import SIDES, pieces_on
from engines.games.checkers.rules import BLACK, WHITE
from engines.model.editing import TURN, Draft, Editor, Option, Piece
from engines.model.game import Position

MAN, KING = 0, 1
PALETTE = {
    Piece(side, kind): f"{SIDES[side]} {name}"
    for side in (BLACK, WHITE)
    for kind, name in ((MAN, "man"), (KING, "king"))
}


class CheckersEditor(Editor):
    game = GAME
    squares = NUMBERS
    palette = PALETTE
    notation = "FEN"
    advice = "Pieces stand on the dark squares. A man that is put on the far row is crowned."
    blank = Draft(settings={TURN: BLACK})

    def draft_of(self, position: Position) -> Draft:
        pieces = pieces_on(position.state).items()
        piles = {number: (Piece(side, KING if is_king else MAN),) for number, (side, is_king) in pieces}
        return Draft(piles, {TURN: position.to_move})

    def write(self, draft: Draft) -> str:
        pieces = sorted(draft.pieces.items())
        lists = (
            LETTERS[owner]
            + ",".join(f"K{at}" if kind else str(at) for at, (side, kind) in pieces if side == owner)
            for owner in (WHITE, BLACK)
        )
        return ":".join([LETTERS[draft.settings[TURN]], *lists])

    def read_impossible(self, text: str) -> Draft | None:
        turn, *fields = (field.strip() for field in text.upper().split(":"))
        if turn not in LETTERS:
            return None
        piles = {
            number: (Piece(LETTERS.index(field[0]), KING if crown else MAN),)
            for field in fields
            if field[:1] in LETTERS
            for crown, first, last in re.findall(r"(K?) *([0-9]{1,4})(?:-([0-9]{1,4}))?", field)
            for number in NUMBERS
            if int(first) <= number <= int(last or first)
        }
        return Draft(piles, {TURN: LETTERS.index(turn)})

    def put(self, draft: Draft, square: int, piece: Piece) -> Draft:
        is_crowned = squares(square) & HOME_ROWS[1 - piece.side]
        return draft.with_pile(square, Piece(piece.side, KING) if is_crowned else piece)

    def options(self, draft: Draft) -> dict[str, list[Option]]:
        return {"To move": self.turn_options(draft)}


EDITOR = CheckersEditor()
