"""Portable Game Notation. python-chess reads its moves."""

import re
from collections.abc import Mapping

from engines.errors import quoted
from engines.games.chess.fen import board_of
from engines.games.chess.notation import GAME
from engines.games.chess.san import check_piece_letter, library_move
from engines.model.file_format import UNFINISHED, GameFileFormat
from engines.model.game import Position

ORDINARY = ("", "?", "-", "standard", "standardchess", "chess", "normal", "classical", "fromposition")


class Pgn(GameFileFormat):
    name = "PGN"
    move_shape = re.compile("[NP♘♞♙♟]?[a-h][1-8]", re.IGNORECASE)
    position_shape = re.compile("/.*/")
    null_moves = ("--", "Z0", "0000", "@@@@", "null", "pass")
    forfeit_ending = UNFINISHED  # other programs would read 0-0 as castling

    def other_variant(self, tags: Mapping[str, str]) -> str:
        variant = tags.get("Variant", "")
        return "" if "".join(variant.lower().split()) in ORDINARY else quoted(variant)

    def read_move(self, position: Position, word: str) -> int:
        check_piece_letter(position, word)
        try:
            standard = board_of(position.state).parse_san(word)
        except ValueError:
            standard = None
        found = next((move for move in position.moves if library_move(move) == standard), None)
        # What python-chess refuses is either spelt loosely, or wrong for a reason that we can give.
        return super().read_move(position, word) if found is None else found


FILE_FORMAT = Pgn(GAME)
