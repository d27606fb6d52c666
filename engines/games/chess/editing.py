"""Setting up chess. A right to castle or to take en passant counts only while the pieces allow it."""

import re
from urllib.parse import unquote_plus

import chess

from engines.games.chess.bitboards import SQUARES
from engines.games.chess.board import BLACK, FORWARD, KING, PAWN, ROOK, WHITE
from engines.games.chess.fen import KIND_OFFSET, board_of
from engines.games.chess.notation import GAME
from engines.games.chess.pieces import KIND_NAMES, SIDES
from engines.model.editing import TURN, Draft, Editor, Option, Piece
from engines.model.game import Position

# The other settings. CASTLING is a set of rooks' squares, and EN_PASSANT a file.
CASTLING, EN_PASSANT, QUIET_PLIES, MOVE_NUMBER = "castling", "en passant", "quiet plies", "move number"
NO_FILE = -1
KING_HOMES, ROOK_HOMES = (chess.E1, chess.E8), ((chess.H1, chess.A1), (chess.H8, chess.A8))
PALETTE = {
    Piece(side, kind): f"{SIDES[side]} {name}"
    for side in (WHITE, BLACK)
    for kind, name in reversed(KIND_NAMES.items())
}


def rooks_at_home(draft: Draft) -> int:
    """The set of those that stand where they began, with their king."""
    pieces = draft.pieces
    return sum(
        1 << rook
        for side in (WHITE, BLACK)
        for rook in ROOK_HOMES[side]
        if pieces.get(KING_HOMES[side]) == (side, KING) and pieces.get(rook) == (side, ROOK)
    )


def skipped_squares(draft: Draft) -> dict[int, int]:
    """By file, each square that a pawn may just have skipped, and that another is placed to capture on."""
    pieces, mover = draft.pieces, draft.settings[TURN]
    ahead, rank = FORWARD[mover], chess.BB_RANK_5 if mover == WHITE else chess.BB_RANK_4
    return {
        chess.square_file(pawn): pawn + ahead
        for pawn in chess.SquareSet(rank)
        if pieces.get(pawn) == (1 - mover, PAWN)
        and not {pawn + ahead, pawn + 2 * ahead} & pieces.keys()
        and any(rank >> beside & 1 and pieces.get(beside) == (mover, PAWN) for beside in (pawn - 1, pawn + 1))
    }


def draft_from(board: chess.Board) -> Draft:
    piles = {
        square: (Piece(WHITE if piece.color else BLACK, piece.piece_type + KIND_OFFSET),)
        for square, piece in board.piece_map().items()
    }
    settings = {
        TURN: WHITE if board.turn else BLACK,
        CASTLING: board.castling_rights,
        EN_PASSANT: NO_FILE if board.ep_square is None else chess.square_file(board.ep_square),
        QUIET_PLIES: board.halfmove_clock,
        MOVE_NUMBER: board.fullmove_number,
    }
    return Draft(piles, settings)


class ChessEditor(Editor):
    game = GAME
    squares = SQUARES
    palette = PALETTE
    notation = "FEN"
    advice = (
        "The last two numbers of the FEN are the plies since a capture or pawn move, and the move's number."
    )
    blank = draft_from(chess.Board(None))

    def draft_of(self, position: Position) -> Draft:
        return draft_from(board_of(position.state))

    def write(self, draft: Draft) -> str:
        board, settings = chess.Board(None), draft.settings
        for square, (side, kind) in draft.pieces.items():
            board.set_piece_at(square, chess.Piece(kind - KIND_OFFSET, side == WHITE))
        board.turn = settings[TURN] == WHITE
        board.castling_rights = settings[CASTLING] & rooks_at_home(draft)
        board.ep_square = skipped_squares(draft).get(settings[EN_PASSANT])
        board.halfmove_clock, board.fullmove_number = settings[QUIET_PLIES], settings[MOVE_NUMBER]
        return board.fen(en_passant="fen")

    def read_impossible(self, text: str) -> Draft | None:
        for fields in (text.split(), text.split()[:4]):  # EPD has its operations after the fourth
            try:
                return draft_from(chess.Board(" ".join(fields)))
            except ValueError:
                continue
        return None

    def unwrap(self, text: str) -> str:
        address = re.fullmatch(
            r"https?://\S*?(?:[?&]fen=|/(?:analysis|editor)/(?:standard/)?)([^?&#]+)\S*", text
        )
        return unquote_plus(address[1]) if address else re.sub(r"^position\s+(?=fen|startpos)", "", text)

    def put(self, draft: Draft, square: int, piece: Piece) -> Draft:
        """A side has one king, so it moves."""
        for old, standing in draft.pieces.items():
            if standing == piece and piece.kind == KING:
                draft = draft.with_pile(old)
        return draft.with_pile(square, piece)

    def options(self, draft: Draft) -> dict[str, list[Option]]:
        castling = {f"{SIDES[side]} may castle": self._castling(draft, side) for side in (WHITE, BLACK)}
        return {"To move": self.turn_options(draft), **castling, "En passant": self._en_passant(draft)}

    def _castling(self, draft: Draft, side: int) -> list[Option]:
        rights, possible = draft.settings[CASTLING], rooks_at_home(draft)
        return [
            Option(
                label,
                f"The king on {chess.square_name(KING_HOMES[side])} and the rook on "
                f"{chess.square_name(rook)} have never moved",
                bool((rights & possible) >> rook & 1),
                draft.with_setting(CASTLING, rights ^ 1 << rook) if possible >> rook & 1 else None,
            )
            for label, rook in zip(("Kingside", "Queenside"), ROOK_HOMES[side], strict=True)
        ]

    def _en_passant(self, draft: Draft) -> list[Option]:
        chosen, possible = draft.settings[EN_PASSANT], skipped_squares(draft)
        return [
            Option(
                name,
                f"The {name}-pawn has just moved two squares, to stand beside a pawn that can take it",
                file == chosen and file in possible,
                draft.with_setting(EN_PASSANT, NO_FILE if file == chosen else file)
                if file in possible
                else None,
            )
            for file, name in enumerate(chess.FILE_NAMES)
        ]


EDITOR = ChessEditor()
