"""Setting up tic-tac-toe."""

import re

from engines.games.tictactoe.notation import GAME, owners
from engines.games.tictactoe.rules import CELLS
from engines.model.editing import Draft, Editor, Piece
from engines.model.game import Position

PALETTE = {Piece(side): name for side, name in enumerate(GAME.sides)}


class TicTacToeEditor(Editor):
    game = GAME
    squares = range(CELLS)
    palette = PALETTE
    notation = "Rows"
    advice = "X goes first, so the marks settle whose turn it is."

    def draft_of(self, position: Position) -> Draft:
        marks = enumerate(owners(position.state))
        return Draft({cell: (Piece(side),) for cell, side in marks if side is not None})

    def write(self, draft: Draft) -> str:
        marks = {cell: PALETTE[piece] for cell, piece in draft.pieces.items()}
        return "/".join("".join(marks.get(3 * row + column, ".") for column in range(3)) for row in range(3))

    def read_impossible(self, text: str) -> Draft | None:
        marks = re.findall(r"[XO._·-]", text.upper().replace("…", "..."))
        return Draft({cell: (Piece("XO".index(mark)),) for cell, mark in enumerate(marks) if mark in "XO"})


EDITOR = TicTacToeEditor()
