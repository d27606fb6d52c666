"""What the pieces are worth, where they stand, and how freely they move."""

from engines.bits import count_of, first_of, without_first
from engines.games.chess.bitboards import BIT, DARK_SQUARES, FILES, KING_ATTACKS, distance, file_of
from engines.games.chess.board import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    TO_MOVE,
    WHITE,
    attacks_from,
    king_square,
    occupied_squares,
)
from engines.games.chess.evaluation import weights
from engines.games.chess.evaluation.pawns import pawn_attacks
from engines.games.chess.evaluation.regions import ENEMY_HALF, PLACE, in_front
from engines.games.chess.moves import HOME_RANK
from engines.rules import State

USUAL_MOBILITY = (0, 0, 0, 4, 5, 5, 10)  # safe squares, by kind
USUAL_PAWNS = 5
USUAL_STEPS_TO_OWN_KING, USUAL_STEPS_TO_ENEMY_KING = 3, 5
LEAST_ROOM = 3  # a piece with fewer safe squares is cramped
MAX_KING_ATTACKERS = 4

# The squares that a side attacks: with each kind, from pawns up.
Attacks = tuple[int, int, int, int, int, int]
# A side's placement, activity and pressure on the king, and its attacks.
Survey = tuple[int, int, int, Attacks]


def all_of(attacks: Attacks) -> int:
    return attacks[0] | attacks[1] | attacks[2] | attacks[3] | attacks[4] | attacks[5]


def material_of(state: State, side: int) -> int:
    total = weights.BISHOP_PAIR * (count_of(state[BISHOP] & state[side]) > 1)
    pawns = count_of(state[PAWN] & state[side])
    for kind in range(KNIGHT, KING):
        worth = weights.PIECE_VALUES[kind - PAWN] + weights.WITH_PAWNS[kind - PAWN] * (pawns - USUAL_PAWNS)
        total += worth * count_of(state[kind] & state[side])
    return total + pawn_value(state) * pawns


def pawn_value(state: State) -> int:
    """An extra pawn wins some endings more often than others."""
    if state[KNIGHT] | state[QUEEN] or (state[ROOK] and state[BISHOP]):
        return weights.PIECE_VALUES[0]
    if state[BISHOP]:
        return weights.PIECE_VALUES[0] + weights.OPPOSITE_BISHOPS * are_opposite(state)
    return weights.PIECE_VALUES[0] + (weights.ROOK_ENDING if state[ROOK] else weights.PAWN_ENDING)


def are_opposite(state: State) -> bool:
    """Whether each side has one bishop, and the two stand on different colours."""
    bishops = state[BISHOP]
    return (
        count_of(bishops) == 2 and count_of(bishops & state[WHITE]) == count_of(bishops & DARK_SQUARES) == 1
    )


def survey_pieces(state: State, side: int) -> Survey:
    """One pass over the pieces other than pawns serves several terms, since attacks are slow to find."""
    own, occupied, king = state[side], occupied_squares(state), king_square(state, side)
    enemy_king = king_square(state, 1 - side)
    safe, near_king = ~own & ~pawn_attacks(state, 1 - side), KING_ATTACKS[enemy_king]
    activity = weights.TEMPO * (state[TO_MOVE] == side)
    placement = pressure = king_attackers = by_knights = by_bishops = by_rooks = by_queens = 0
    for kind in range(KNIGHT, KING):
        pieces, by_kind = state[kind] & own, 0
        while pieces:
            square, pieces = first_of(pieces), without_first(pieces)
            attacked = attacks_from(square, kind, occupied)
            by_kind |= attacked
            placement += weights.SQUARE_VALUES[kind - PAWN][PLACE[side][square]]
            placement += steps_to_kings(kind, square, king, enemy_king)
            activity += activity_of(state, side, kind, square, count_of(attacked & safe))
            pressure += weights.KING_PRESSURE[kind - PAWN] * count_of(attacked & near_king)
            king_attackers += attacked & near_king != 0
        by_knights, by_bishops, by_rooks, by_queens = by_bishops, by_rooks, by_queens, by_kind
    placement += weights.SQUARE_VALUES[KING - PAWN][PLACE[side][king]]
    # One piece alone seldom mates, and an attack without the queen is half as dangerous.
    pressure *= min(king_attackers, MAX_KING_ATTACKERS) * (2 if state[QUEEN] & own else 1)
    attacks = pawn_attacks(state, side), by_knights, by_bishops, by_rooks, by_queens, KING_ATTACKS[king]
    return placement, activity, pressure, attacks


def steps_to_kings(kind: int, square: int, own_king: int, enemy_king: int) -> int:
    to_own = distance(square, own_king) - USUAL_STEPS_TO_OWN_KING
    to_enemy = distance(square, enemy_king) - USUAL_STEPS_TO_ENEMY_KING
    return weights.FROM_OWN_KING[kind - PAWN] * to_own + weights.FROM_ENEMY_KING[kind - PAWN] * to_enemy


def activity_of(state: State, side: int, kind: int, square: int, safe_squares: int) -> int:
    total = weights.MOBILITY[kind - PAWN] * (safe_squares - USUAL_MOBILITY[kind])
    total += weights.CRAMPED[kind - PAWN] * max(0, LEAST_ROOM - safe_squares)
    if kind == BISHOP:
        same_colour = DARK_SQUARES if BIT[square] & DARK_SQUARES else ~DARK_SQUARES
        total += weights.BAD_BISHOP * count_of(state[PAWN] & state[side] & same_colour)
    elif kind == ROOK:
        pawns = state[PAWN] & FILES[file_of(square)]
        total += (weights.HALF_OPEN_FILE if pawns else weights.OPEN_FILE) * (not pawns & state[side])
    return total


def outposts_and_development(state: State, side: int) -> int:
    minor_pieces = (state[KNIGHT] | state[BISHOP]) & state[side]
    outposts = minor_pieces & ENEMY_HALF[side] & pawn_attacks(state, side)
    is_queen_out = state[QUEEN] & state[side] & ~HOME_RANK[side]
    left_at_home = minor_pieces & HOME_RANK[side] if is_queen_out else 0
    behind_pawns = minor_pieces & in_front(state[PAWN] & state[side], 1 - side)
    return (
        weights.OUTPOST * count_of(outposts)
        + weights.EARLY_QUEEN * count_of(left_at_home)
        + weights.BEHIND_PAWN * count_of(behind_pawns)
    )
