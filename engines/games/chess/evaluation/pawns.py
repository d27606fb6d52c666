"""Pawn structure and passed pawns."""

from engines.bits import count_of, first_of, without_first
from engines.games.chess.bitboards import BIT, FILES, RANKS, distance, file_of, rank_of, rook_attacks
from engines.games.chess.board import FORWARD, KING, PAWN, ROOK, WHITE, king_square, occupied_squares
from engines.games.chess.evaluation import weights
from engines.games.chess.evaluation.regions import (
    AHEAD,
    PLACE,
    behind,
    beside,
    in_front,
    nearest_distance,
    own_rank,
)
from engines.rules import State

USUAL_DISTANCE = 3  # from a king to a pawn


def pawn_attacks(state: State, side: int) -> int:
    """The squares that a side's pawns attack, short of the last rank."""
    return beside(in_front(state[PAWN] & state[side], side))


def pawn_kinds(state: State, side: int) -> tuple[int, int, int, int, int, int, int]:
    """The side's pawns that are supported, side by side, isolated, backward, exposed, doubled, and passed.

    A backward pawn's neighbours have all gone ahead, and an enemy pawn guards its next square. An exposed
    pawn is isolated or backward, and has no enemy pawn in front of it. A doubled pawn is behind another.
    """
    own, enemy = state[PAWN] & state[side], state[PAWN] & state[1 - side]
    behind_own, facing_enemy = behind(own, side), behind(enemy, side)
    level_or_ahead = own | behind(own, 1 - side)
    isolated = own & ~beside(level_or_ahead | behind_own)
    backward = own & ~isolated & ~beside(level_or_ahead) & in_front(pawn_attacks(state, 1 - side), 1 - side)
    return (
        own & pawn_attacks(state, side),
        own & beside(own),
        isolated,
        backward,
        (isolated | backward) & ~facing_enemy,
        own & behind_own,
        own & ~(behind_own | facing_enemy | beside(facing_enemy)),
    )


def pawns_of(state: State, side: int, guarded: int) -> tuple[int, int]:
    """The sums for their placement, and for their structure. The enemy attacks the `guarded` squares."""
    supported, side_by_side, isolated, backward, exposed, doubled, passed = pawn_kinds(state, side)
    placement, structure = 0, weights.ISOLATED * count_of(isolated) + weights.DOUBLED * count_of(doubled)
    structure += weights.BACKWARD * count_of(backward) + weights.EXPOSED * count_of(exposed)
    pawns = state[PAWN] & state[side]
    if pawns:
        placement += weights.KING_FAR_FROM_PAWNS * (nearest_distance(pawns, king_square(state, side)) - 1)
    while pawns:
        square, pawns = first_of(pawns), without_first(pawns)
        placement += weights.SQUARE_VALUES[0][PLACE[side][square]]
    for rank in range(1, 7):
        on_rank = RANKS[rank if side == WHITE else 7 - rank]
        structure += weights.SUPPORTED[rank] * count_of(supported & on_rank)
        structure += weights.SIDE_BY_SIDE[rank] * count_of(side_by_side & on_rank)
    while passed:
        square, passed = first_of(passed), without_first(passed)
        structure += passed_pawn(state, side, square, guarded)
    return placement, structure


def passed_pawn(state: State, side: int, square: int, guarded: int) -> int:
    rank, ahead, occupied = own_rank(square, side), square + FORWARD[side], occupied_squares(state)
    file = FILES[file_of(square)]
    path = file & AHEAD[side][rank_of(square)]
    rooks_behind = state[ROOK] & state[side] & file & ~path
    return (
        weights.PASSED[rank]
        + weights.FREE_TO_ADVANCE[rank] * (not BIT[ahead] & (occupied | guarded))
        + weights.FREE_TO_PROMOTE[rank] * (not path & (state[1 - side] | guarded))
        + weights.OWN_KING_FAR[rank] * (distance(king_square(state, side), ahead) - USUAL_DISTANCE)
        + weights.ENEMY_KING_FAR[rank] * (distance(king_square(state, 1 - side), ahead) - USUAL_DISTANCE)
        + weights.KING_IN_FRONT * rank * (path & state[KING] & state[1 - side] != 0)
        + weights.ROOK_BEHIND * (rooks_behind != 0 and rooks_behind & rook_attacks(square, occupied) != 0)
    )
