"""Attacks on the enemy's pieces. Throughout, the enemy attacks the `guarded` squares."""

from engines.bits import count_of, first_of, without_first
from engines.games.chess.board import KING, PAWN, kind_at, occupied_squares
from engines.games.chess.evaluation import weights
from engines.games.chess.evaluation.pawns import pawn_attacks
from engines.games.chess.evaluation.pieces import Attacks, all_of
from engines.games.chess.evaluation.regions import beside, in_front
from engines.games.chess.moves import pinned_pieces
from engines.rules import State


def threatened(state: State, side: int, attacks: Attacks, guarded: int) -> tuple[int, int, int]:
    """The pieces that are attacked; that a safe step of a pawn would attack; and that are pinned.

    A pawn that another guards is in no danger. A pinned piece of one's own threatens a discovered check.
    """
    enemy, by_enemy_pawns = state[1 - side] & ~state[KING], pawn_attacks(state, 1 - side)
    safe = ~occupied_squares(state) & ~by_enemy_pawns & (all_of(attacks) | ~guarded)
    after_step = beside(in_front(in_front(state[PAWN] & state[side], side) & safe, side))
    return (
        enemy & all_of(attacks) & ~(state[PAWN] & by_enemy_pawns),
        enemy & after_step & ~state[PAWN],
        pinned_pieces(state, 1 - side) & ~state[PAWN],
    )


def threats_of(state: State, side: int, attacks: Attacks, guarded: int) -> int:
    attacked, after_step, pinned = threatened(state, side, attacks, guarded)
    total = weights.AFTER_PAWN_STEP * count_of(after_step) + weights.PINNED * count_of(pinned)
    while attacked:
        square, attacked = first_of(attacked), without_first(attacked)
        victim, cheapest = kind_at(state, square) - PAWN, 0
        while not attacks[cheapest] >> square & 1:
            cheapest += 1
        total += weights.THREAT[cheapest][victim] + weights.UNGUARDED[victim] * (~guarded >> square & 1)
    return total
