"""The rules of chess. `board` says how a position is stored, and `moves` finds the legal moves."""

from random import Random

from engines.bits import count_of, first_of, without_first
from engines.games.chess import board
from engines.games.chess.bitboards import BIT, DARK_SQUARES, PAWN_ATTACKS, SQUARES, set_of
from engines.games.chess.board import (
    BISHOP,
    BLACK,
    CASTLING,
    EN_PASSANT,
    KING,
    KNIGHT,
    MOVE_NUMBER,
    NOTHING,
    PAWN,
    PIECES_KEY,
    QUEEN,
    QUIET_PLIES,
    ROOK,
    TO_MOVE,
    castling_rook,
    checkers,
    is_castling,
    kind_at,
    kind_moved,
    origin_of,
    promotion_of,
    square_taken,
    target_of,
)
from engines.games.chess.moves import can_move, keeps_king_safe, list_moves, pick_random_move
from engines.games.chess.tactics import (
    gives_check,
    guess_priority,
    has_dangerous_piece,
    list_safe_checks,
    loses_material,
    nears_promotion,
    victim_of,
)
from engines.random_numbers import Generator
from engines.rules import DRAW, ONGOING, MoveBuffer, MutableState, State

STATE_SIZE = board.STATE_SIZE
# Nine queens, two rooks, two bishops, two knights and a king, none in another's way. The record is 218.
MAX_MOVES = 9 * 27 + 2 * 14 + 2 * 13 + 2 * 8 + 8
DRAWN_BY_REPETITION = True
CLOCK_LIMIT = 100  # the fifty-move rule, in plies
PIECES_TO_PASS = 3  # besides the king and pawns
ENDING_PASS_DEPTH = 4

# For each square that a king can castle to: where that king and its rook start.
CASTLING_HOMES = {2: (4, 0), 6: (4, 7), 58: (60, 56), 62: (60, 63)}
RIGHTS_LOST = tuple(
    set_of(target for target, homes in CASTLING_HOMES.items() if square in homes) for square in SQUARES
)

# Zobrist hashing: a position's key is the exclusive or of one random number for each piece on it.
_random = Random("chess")
PIECE_KEYS = tuple(
    tuple(tuple(_random.getrandbits(63) for _ in SQUARES) for _kind in range(KING + 1)) for _side in range(2)
)
BLACK_TO_MOVE_KEY = _random.getrandbits(63)


def to_move(state: State) -> int:
    return state[TO_MOVE]


def winner(state: State) -> int:
    """A mate stands even if it comes with the fiftieth move."""
    if not can_move(state):
        return 1 - state[TO_MOVE] if checkers(state) else DRAW
    return DRAW if state[QUIET_PLIES] >= CLOCK_LIMIT or has_insufficient_material(state) else ONGOING


def has_insufficient_material(state: State) -> bool:
    """Besides the kings there is one knight, or there are only bishops on squares of one colour."""
    if state[PAWN] | state[ROOK] | state[QUEEN]:
        return False
    if state[KNIGHT]:
        return not without_first(state[KNIGHT] | state[BISHOP])
    return not state[BISHOP] & DARK_SQUARES or not state[BISHOP] & ~DARK_SQUARES


def legal_moves(state: State, moves: MoveBuffer) -> int:
    return list_moves(state, moves, True)


def forcing_moves(state: State, moves: MoveBuffer) -> int:
    """Captures, and promotions to a queen."""
    count = 0
    for index in range(list_moves(state, moves, False)):
        move = moves[index]
        if promotion_of(move) in (NOTHING, QUEEN):
            moves[count] = move
            count += 1
    return count


def add_checks(state: State, moves: MoveBuffer, count: int) -> int:
    return list_safe_checks(state, moves, count)


def random_move(state: State, moves: MoveBuffer, generator: Generator) -> int:
    return pick_random_move(state, moves, generator)


def move_priority(state: State, move: int) -> int:
    return guess_priority(state, move)


def must_respond(state: State) -> bool:
    return checkers(state) != 0


def is_quiet(state: State, move: int) -> bool:
    return not (victim_of(state, move) or nears_promotion(state, move) or gives_check(state, move))


def loses_exchange(state: State, move: int) -> bool:
    return promotion_of(move) == NOTHING and loses_material(state, move)


def faces_attack(state: State) -> bool:
    return has_dangerous_piece(state, 1 - state[TO_MOVE])


def may_pass(state: State, depth: int) -> bool:
    """With few pieces, every move may do harm. So only a shallow search passes; a deeper one sees it."""
    pieces = count_of(state[state[TO_MOVE]] & ~state[PAWN] & ~state[KING])
    return pieces >= PIECES_TO_PASS or (pieces > 0 and depth <= ENDING_PASS_DEPTH)


def pass_turn(state: MutableState) -> None:
    # No position from before a pass may count as repeated after it.
    state[TO_MOVE], state[EN_PASSANT], state[QUIET_PLIES] = 1 - state[TO_MOVE], 0, 0


def key(state: State) -> int:
    # The castling and en passant squares lie on different ranks, so they cannot cancel each other.
    return state[PIECES_KEY] ^ state[CASTLING] ^ state[EN_PASSANT] ^ state[TO_MOVE] * BLACK_TO_MOVE_KEY


def reversible_plies(state: State) -> int:
    return state[QUIET_PLIES]


def play(state: MutableState, move: int) -> None:
    side, origin, target, kind = state[TO_MOVE], origin_of(move), target_of(move), kind_moved(move)
    taken = square_taken(state, target, kind)
    victim = kind_at(state, taken)
    if victim:
        toggle(state, 1 - side, victim, taken)
    toggle(state, side, kind, origin)
    toggle(state, side, promotion_of(move) or kind, target)
    if is_castling(move):
        corner, crossed = castling_rook(target)
        toggle(state, side, ROOK, corner)
        toggle(state, side, ROOK, crossed)

    state[CASTLING] &= ~(RIGHTS_LOST[origin] | RIGHTS_LOST[target])
    state[QUIET_PLIES] = 0 if victim or kind == PAWN else state[QUIET_PLIES] + 1
    state[MOVE_NUMBER] += side == BLACK
    state[TO_MOVE] = 1 - side
    state[EN_PASSANT] = 0
    if kind == PAWN and abs(target - origin) == 16:
        set_en_passant(state, (origin + target) // 2)


def toggle(state: MutableState, side: int, kind: int, square: int) -> None:
    """Put a piece on a square, or take it off if it is there."""
    state[side] ^= BIT[square]
    state[kind] ^= BIT[square]
    state[PIECES_KEY] ^= PIECE_KEYS[side][kind][square]


def set_en_passant(state: MutableState, skipped: int) -> None:
    """Note the square only if a pawn may capture there: otherwise it would hide a repetition."""
    side = state[TO_MOVE]
    state[EN_PASSANT] = BIT[skipped]
    pawns = PAWN_ATTACKS[1 - side][skipped] & state[PAWN] & state[side]
    while pawns:
        if keeps_king_safe(state, first_of(pawns), skipped, PAWN):
            return
        pawns = without_first(pawns)
    state[EN_PASSANT] = 0
