"""The shelter of a side's own king, and its attack on the other. `pieces` counts the attackers."""

from engines.bits import count_of, first_of
from engines.games.chess.bitboards import (
    FILES,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    bishop_attacks,
    file_of,
    rank_of,
    rook_attacks,
)
from engines.games.chess.board import CASTLING, PAWN, QUEEN, WHITE, king_square, occupied_squares
from engines.games.chess.evaluation import weights
from engines.games.chess.evaluation.pieces import Attacks, all_of
from engines.games.chess.evaluation.regions import AHEAD
from engines.games.chess.moves import HOME_RANK
from engines.rules import State


def shelter_of(state: State, side: int) -> int:
    """A king wants a pawn close in front of it on each of three files."""
    if state[CASTLING] & HOME_RANK[side]:  # it is not yet tied to these pawns, and should not hold them back
        return weights.MAY_CASTLE
    king, total = king_square(state, side), 0
    for file in shield_files(king):
        total += weights.SHIELD[min(ranks_to_pawn(state[PAWN] & state[side], file, king, side), 3)]
    return total


def ranks_to_pawn(pawns: int, file: int, king: int, side: int) -> int:
    """From a side's king to the nearest of these pawns that is ahead of it on a file; 0 if there is none."""
    pawns &= AHEAD[side][rank_of(king)] & FILES[file]
    if not pawns:
        return 0
    nearest = first_of(pawns) if side == WHITE else pawns.bit_length() - 1
    return abs(rank_of(nearest) - rank_of(king))


def shield_files(king: int) -> range:
    middle = min(max(file_of(king), 1), 6)
    return range(middle - 1, middle + 2)


def safe_checks(
    state: State, side: int, attacks: Attacks, defence: Attacks
) -> tuple[int, int, int, int, int]:
    """The unguarded squares from which a knight, a bishop, a rook and a queen could give check next move.

    Last come those beside the king that only it guards, where another piece would protect the queen.
    """
    king, occupied = king_square(state, 1 - side), occupied_squares(state)
    safe = ~all_of(defence) & ~state[side]
    diagonal, straight = bishop_attacks(king, occupied) & safe, rook_attacks(king, occupied) & safe
    by_pawns, by_knights, by_bishops, by_rooks, by_queens, by_king = attacks
    only_king_guards = KING_ATTACKS[king] & ~(defence[0] | defence[1] | defence[2] | defence[3] | defence[4])
    protected = (by_pawns | by_knights | by_bishops | by_rooks | by_king) & ~state[side]
    return (
        by_knights & KNIGHT_ATTACKS[king] & safe,
        by_bishops & diagonal,
        by_rooks & straight,
        by_queens & (diagonal | straight),
        by_queens & only_king_guards & protected,
    )


def attack_of(state: State, side: int, attacks: Attacks, defence: Attacks) -> int:
    checks, total = safe_checks(state, side, attacks, defence), 0
    for index in range(len(checks)):
        total += weights.SAFE_CHECK[index] * (checks[index] != 0)
    if state[QUEEN] & state[side]:
        total += weights.OPEN_TO_QUEEN * count_of(open_lines(state, 1 - side))
        weak = count_of(weak_squares(state, side, attacks, defence))
        total += weights.WEAK_SQUARES[min(weak, len(weights.WEAK_SQUARES) - 1)]
    return total + storm_of(state, side)


def weak_squares(state: State, side: int, attacks: Attacks, defence: Attacks) -> int:
    """Those next to the enemy king that a side attacks, and that no piece guards but the king and queen."""
    guarded = defence[0] | defence[1] | defence[2] | defence[3]
    return KING_ATTACKS[king_square(state, 1 - side)] & all_of(attacks) & ~guarded


def storm_of(state: State, side: int) -> int:
    """Pawns that advance on a king threaten to open its files, once it can no longer castle away."""
    if state[CASTLING] & HOME_RANK[1 - side]:
        return 0
    king, total = king_square(state, 1 - side), 0
    for file in shield_files(king):
        total += weights.STORM[min(ranks_to_pawn(state[PAWN] & state[side], file, king, 1 - side), 4)]
    return total


def open_lines(state: State, side: int) -> int:
    """The squares in line with a side's king, as far as a pawn or one of its own pieces."""
    king, blockers = king_square(state, side), state[side] | state[PAWN]
    return (bishop_attacks(king, blockers) | rook_attacks(king, blockers)) & ~blockers
