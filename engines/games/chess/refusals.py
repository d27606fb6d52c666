"""Why a move that a person tried is not allowed."""

from chess import square_name

from engines.games.chess.bitboards import BETWEEN, BIT, PAWN_ATTACKS, rank_of
from engines.games.chess.board import (
    CASTLING,
    FORWARD,
    KING,
    PAWN,
    TO_MOVE,
    attacks_from,
    castling_rook,
    checkers,
    occupied_squares,
)
from engines.games.chess.moves import PAWN_RANK, reach
from engines.games.chess.pieces import KIND_NAMES, SIDES, pieces_on
from engines.games.chess.rules import CASTLING_HOMES


def why_not_pick_up(state: tuple[int, ...], square: int) -> str:
    if square not in pieces_on(state):
        return f"there is no piece on {square_name(square)}"
    side, kind = pieces_on(state)[square]
    piece = f"the {KIND_NAMES[kind]} on {square_name(square)}"
    if side != state[TO_MOVE]:
        return f"{piece} is {SIDES[side]}'s, and {SIDES[1 - side]} is to move"
    if not reach(state, square, kind):
        return f"{piece} is blocked"
    if kind == KING:
        return "the king has no safe square"
    return (
        f"you are in check, and {piece} cannot help" if checkers(state) else f"{piece} is pinned to its king"
    )


def why_not_move(state: tuple[int, ...], origin: int, target: int) -> str:
    side, kind = pieces_on(state).get(origin, (None, 0))
    if side != state[TO_MOVE]:
        return why_not_pick_up(state, origin)
    if kind == KING and target in CASTLING_HOMES and CASTLING_HOMES[target][0] == origin:
        return why_not_castle(state, origin, target)
    if BIT[target] & state[side]:
        return f"your own {KIND_NAMES[pieces_on(state)[target][1]]} is on {square_name(target)}"
    if BIT[target] & reach(state, origin, kind):
        if kind == KING:
            return f"the king would be in check on {square_name(target)}"
        if checkers(state):
            return "you must get out of check"
        return f"the {KIND_NAMES[kind]} on {square_name(origin)} is pinned to its king"
    if kind == PAWN:
        return _why_not_pawn(side, origin, target)
    if BIT[target] & attacks_from(origin, kind, 0):
        return f"the {KIND_NAMES[kind]}'s way to {square_name(target)} is blocked"
    return f"a {KIND_NAMES[kind]} cannot move from {square_name(origin)} to {square_name(target)}"


def why_not_castle(state: tuple[int, ...], king: int, target: int) -> str:
    if not BIT[target] & state[CASTLING] or rank_of(king) != 7 * state[TO_MOVE]:
        return "you cannot castle once the king or that rook has moved"
    if BETWEEN[king][castling_rook(target)[0]] & occupied_squares(state):
        return "you cannot castle with a piece between the king and the rook"
    return f"you cannot castle {'out of' if checkers(state) else 'through or into'} check"


def _why_not_pawn(side: int, origin: int, target: int) -> str:
    if BIT[target] & PAWN_ATTACKS[side][origin]:
        return "a pawn moves diagonally only to capture"
    steps = (1, 2) if BIT[origin] & PAWN_RANK[side] else (1,)
    if any(target == origin + step * FORWARD[side] for step in steps):
        return f"the pawn on {square_name(origin)} is blocked"
    return f"a pawn cannot move from {square_name(origin)} to {square_name(target)}"
