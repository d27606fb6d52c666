"""Guesses at what a move is worth without searching it."""

from engines.games.chess.bitboards import BIT, PAWN_ATTACKS, SQUARES, file_of, first_of, rank_of
from engines.games.chess.board import (
    KING,
    PAWN,
    QUEEN,
    TO_MOVE,
    WORTH,
    attackers,
    attacks_from,
    kind_at,
    kind_moved,
    occupied_squares,
    origin_of,
    promotion_of,
    square_taken,
    target_of,
)
from engines.rules import FORCING, State

# From 0 in a corner to 6 in the centre.
CENTRALITY = tuple(
    min(file_of(square), 7 - file_of(square)) + min(rank_of(square), 7 - rank_of(square))
    for square in SQUARES
)
ORDINARY, CHECK, PAWN_THREAT, STEP_TO_CENTRE = 400, 300, 150, 10


def victim_of(state: State, move: int) -> int:
    return kind_at(state, square_taken(state, target_of(move), kind_moved(move)))


def guess_promise(state: State, move: int) -> int:
    """Most valuable victim first, taken by the least valuable attacker; then checks; then the centre."""
    origin, target, kind = origin_of(move), target_of(move), kind_moved(move)
    gain = WORTH[victim_of(state, move)] + (WORTH[QUEEN] if promotion_of(move) == QUEEN else 0)
    if gain:
        return FORCING + 10 * gain - kind
    if promotion_of(move):
        return 0
    side = state[TO_MOVE]
    guess = ORDINARY + STEP_TO_CENTRE * (CENTRALITY[target] - CENTRALITY[origin])
    if kind in (PAWN, KING):
        return guess
    enemy_pawns = state[PAWN] & state[1 - side]
    if PAWN_ATTACKS[side][origin] & enemy_pawns:
        guess += PAWN_THREAT
    if PAWN_ATTACKS[side][target] & enemy_pawns:
        guess -= 2 * PAWN_THREAT
    if attacks_from(target, kind, occupied_squares(state)) & state[KING] & state[1 - side]:
        guess += CHECK
    return guess


def loses_material(state: State, move: int) -> bool:
    """Whether the mover ends up behind if both sides go on capturing on that square, cheapest piece first."""
    mover, target, exposed = state[TO_MOVE], target_of(move), kind_moved(move)
    balance = WORTH[victim_of(state, move)]
    if balance >= WORTH[exposed] or exposed == KING:
        return False
    side, occupied = 1 - mover, occupied_squares(state) ^ BIT[origin_of(move)]
    # A side captures only while it is not content with the balance as it stands.
    while (balance < 0) == (side == mover):
        takers = attackers(state, target, side, occupied)
        if not takers:
            break
        balance += WORTH[exposed] if side == mover else -WORTH[exposed]
        exposed = PAWN
        while not takers & state[exposed]:
            exposed += 1
        side, occupied = 1 - side, occupied ^ BIT[first_of(takers & state[exposed])]
    return balance < 0
