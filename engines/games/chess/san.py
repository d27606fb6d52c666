"""Move notation. SAN is written; SAN, UCI and long algebraic are read, as loosely as is unambiguous."""

import re

import chess

from engines.errors import AmbiguousError, IllegalError, UnreadableError, quoted
from engines.games.chess.bitboards import BIT
from engines.games.chess.board import (
    BISHOP,
    KING,
    KNIGHT,
    NOTHING,
    PAWN,
    is_castling,
    origin_of,
    promotion_of,
    target_of,
)
from engines.games.chess.fen import KIND_OFFSET, board_of
from engines.games.chess.moves import reach
from engines.games.chess.pieces import KIND_NAMES, LETTERS, pieces_on
from engines.games.chess.refusals import why_not_castle, why_not_move
from engines.model.game import Position

KINDS = {letter.lower(): kind for kind, letter in LETTERS.items()}
FIGURINES = str.maketrans("♙♘♗♖♕♔♟♞♝♜♛♚×–—−", "PNBRQKPNBRQKx---", "\ufe0e\ufe0f")
MOVE = re.compile(
    r"(?P<piece>[pnbrqk])??(?P<file>[a-h])?(?P<rank>[1-8])?[-x:]?(?P<target>[a-h][1-8])"
    r"[=/]?[(\[]?(?P<new>[nbrq])?[)\]]?"
)
PIECE_LETTERS = "the piece letters must be the English K, Q, R, B and N, or figurines"
# A, C, D, F, G and H are files here, but pieces elsewhere: Cc3 is a knight's move in Spanish. No pawn names
# its file twice, so cc3 is one too.
FILE_AS_PIECE = re.compile(r"[ACDFGH][1-8]?[-x:]?[a-h][1-8]|(?i:([ac-h])\1[1-8])")
UNKNOWN_PIECE = re.compile(r"[^\W\d]{1,3}[1-8]?[-x:]?[a-h][1-8]|.*[a-h][18]=?[^\W\d]")
CASTLING_FILES = {"oo": 6, "ooo": 2}


def write_san(position: Position, move: int) -> str:
    return board_of(position.state).san(library_move(move))


def write_uci(move: int) -> str:
    return library_move(move).uci()


def library_move(move: int) -> chess.Move:
    promotion = promotion_of(move) - KIND_OFFSET if promotion_of(move) else None
    return chess.Move(origin_of(move), target_of(move), promotion)


def read_san(position: Position, text: str) -> int:
    word = "".join(text.translate(FIGURINES).split())
    word = re.sub(r"^\d+\.+", "", word).rstrip("+#!?").removesuffix("e.p.").removesuffix("ep").rstrip("+#")
    if (castling := word.lower().replace("0", "o").replace("-", "")) in CASTLING_FILES:
        return _castle(position, CASTLING_FILES[castling], text)
    check_piece_letter(position, re.sub(r"^\d+\.+", "", "".join(text.split())))
    match = MOVE.fullmatch(word.lower())
    if not match:
        advice = (
            PIECE_LETTERS if UNKNOWN_PIECE.fullmatch(word) else "write it like e4, Nf3, exd5, O-O or g1f3"
        )
        raise UnreadableError(f"{quoted(text)} is not a chess move: {advice}")

    specs = _piece_specs(match, word)
    target = chess.parse_square(match["target"])
    arrivals = [move for move in position.moves if target_of(move) == target]
    choices = [_origins(position, *spec) for spec in specs]
    if word.isupper():  # in "BXC4" the case does not tell a bishop from a pawn
        choices = [[origin for origins in choices for origin in origins]]
    for origins in choices:
        if moves := [move for move in arrivals if origin_of(move) in origins]:
            return _choose(position, moves, KINDS.get(match["new"], NOTHING), text)
    cause = _why_not(position, specs[0], target)
    if text[:1] == "R" and _can_go(position, KING, target):
        cause += f"; if R is the king, as in French or Spanish, {PIECE_LETTERS}"
    raise IllegalError(f"{quoted(text)} is not legal: {cause}")


def check_piece_letter(position: Position, word: str) -> None:
    """Refuses a piece's move in another language that could pass for a pawn's in English."""
    if FILE_AS_PIECE.match(word.replace("×", "x")):
        raise UnreadableError(f"{quoted(word)} is not a chess move: {PIECE_LETTERS}")
    dutch = re.match("(?i)p[a-h]?[-x×:]?([a-h][1-8])(?![-x×:]?[a-h][1-8])", word)
    if dutch and _can_go(position, KNIGHT, chess.parse_square(dutch[1].lower())):
        raise AmbiguousError(
            f"{quoted(word)} could be a pawn's move or, in Dutch, a knight's: {PIECE_LETTERS}"
        )


def _can_go(position: Position, kind: int, target: int) -> bool:
    origins = _origins(position, kind, "", "")
    return any(origin_of(move) in origins and target_of(move) == target for move in position.moves)


PieceSpec = tuple[int | None, str, str]  # the kind of piece, and the file and rank it leaves, as far as given


def _piece_specs(match: re.Match[str], word: str) -> list[PieceSpec]:
    """What the start of a move may mean, likeliest first: "b" is a file as well as a bishop."""
    file, rank = match["file"] or "", match["rank"] or ""
    if match["piece"]:
        return [(KINDS[match["piece"]], file, rank)]
    # With no letter, a move from a named square is any piece's; otherwise it is a pawn's.
    plain: PieceSpec = (None if file and rank else PAWN, file or match["target"][0], rank)
    if file != "b":
        return [plain]
    bishop: PieceSpec = (BISHOP, "", rank)
    if rank:
        return [bishop, plain] if word.startswith("B") else [plain]
    if match["target"].startswith("b"):
        return [bishop]  # a pawn names its file only when it leaves it
    if word.startswith("b"):
        return [plain, bishop]
    return [bishop, plain] if word.isupper() else [bishop]


def _origins(position: Position, kind: int | None, file: str, rank: str) -> list[int]:
    return [
        square
        for square, piece in pieces_on(position.state).items()
        if piece[0] == position.to_move
        and kind in (None, piece[1])
        and file in chess.square_name(square)
        and rank in chess.square_name(square)
    ]


def _choose(position: Position, moves: list[int], promotion: int, text: str) -> int:
    if promotion and not promotion_of(moves[0]):
        raise IllegalError(f"{quoted(text)} is not legal: only a pawn that reaches the last rank is promoted")
    chosen = [move for move in moves if promotion_of(move) == promotion] or moves
    if len(chosen) > 1:
        names = " or ".join(write_san(position, move) for move in chosen)
        raise AmbiguousError(f"{quoted(text)} is ambiguous: it could be {names}")
    return chosen[0]


def _castle(position: Position, file: int, text: str) -> int:
    king, target = (56 * position.to_move + each for each in (4, file))
    for move in position.moves:
        if is_castling(move) and target_of(move) == target:
            return move
    raise IllegalError(f"{quoted(text)} is not legal: {why_not_castle(position.state, king, target)}")


def _why_not(position: Position, spec: PieceSpec, target: int) -> str:
    state, (kind, file, rank) = position.state, spec
    if kind is None:
        return why_not_move(state, chess.parse_square(file + rank), target)
    origins = _origins(position, *spec)
    candidates = [origin for origin in origins if BIT[target] & reach(state, origin, kind)] or origins
    if len(candidates) == 1:
        return why_not_move(state, candidates[0], target)
    return f"no {KIND_NAMES[kind]} can go to {chess.square_name(target)}"
