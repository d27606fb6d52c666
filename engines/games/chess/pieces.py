"""A position described piece by piece, for the notation and the board view."""

from functools import lru_cache

from engines.bits import count_of
from engines.games.chess.bitboards import squares_in
from engines.games.chess.board import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    TO_MOVE,
    WHITE,
    castling_rook,
    checkers,
    is_castling,
    king_square,
    origin_of,
    target_of,
)
from engines.rules import State

Piece = tuple[int, int]  # side and kind
SIDES = ("White", "Black")
KIND_NAMES = {PAWN: "pawn", KNIGHT: "knight", BISHOP: "bishop", ROOK: "rook", QUEEN: "queen", KING: "king"}
LETTERS = {PAWN: "P", KNIGHT: "N", BISHOP: "B", ROOK: "R", QUEEN: "Q", KING: "K"}
FULL_SET = {QUEEN: 1, ROOK: 2, BISHOP: 2, KNIGHT: 2, PAWN: 8}


@lru_cache(maxsize=64)
def pieces_on(state: tuple[int, ...]) -> dict[int, Piece]:
    """The piece on each occupied square. The answer is shared, so it must not be changed."""
    return {
        square: (side, kind)
        for side in (WHITE, BLACK)
        for kind in LETTERS
        for square in squares_in(state[side] & state[kind])
    }


def letter_of(piece: Piece) -> str:
    """As in a FEN: capitals for White."""
    return LETTERS[piece[1]] if piece[0] == WHITE else LETTERS[piece[1]].lower()


def promoted_count(state: State, side: int) -> int:
    """How many of a side's pieces must once have been pawns."""
    return sum(max(0, count_of(state[kind] & state[side]) - full) for kind, full in FULL_SET.items())


def captured(state: State, side: int) -> list[int]:
    """The kinds that a side is short of a full set, most valuable first. A promoted pawn is not lost."""
    missing = {kind: full - count_of(state[kind] & state[side]) for kind, full in FULL_SET.items()}
    missing[PAWN] -= promoted_count(state, side)
    return [kind for kind, count in missing.items() for _ in range(count)]


def king_in_check(state: State) -> int | None:
    return king_square(state, state[TO_MOVE]) if checkers(state) else None


def checks(state: State) -> list[tuple[int, ...]]:
    """For each piece that gives check, its square and the king's."""
    return [(square, king_square(state, state[TO_MOVE])) for square in squares_in(checkers(state))]


def journeys(move: int) -> list[tuple[int, int]]:
    """From where to where each piece goes: the one that is moved and, in castling, the rook."""
    moved = (origin_of(move), target_of(move))
    return [moved, castling_rook(target_of(move))] if is_castling(move) else [moved]
