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
from engines.games.chess.evaluation.regions import AHEAD, nearest_distance
from engines.games.chess.moves import HOME_RANK
from engines.rules import State

USUAL_QUEEN_DISTANCE = 5  # from the enemy king


def shelter_of(state: State, side: int) -> int:
    """A king wants a pawn close in front of it on each of three files."""
    if state[CASTLING] & HOME_RANK[side]:  # it is not yet tied to these pawns, and should not hold them back
        return weights.MAY_CASTLE
    king, total = king_square(state, side), 0
    rank = rank_of(king)
    in_front = state[PAWN] & state[side] & AHEAD[side][rank]
    for file in shield_files(king):
        pawns = in_front & FILES[file]
        nearest = first_of(pawns) if side == WHITE else pawns.bit_length() - 1
        total += weights.SHIELD[min(abs(rank_of(nearest) - rank), 3) if pawns else 0]
    return total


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
    queens, king = state[QUEEN] & state[side], king_square(state, 1 - side)
    if queens:
        total += weights.OPEN_TO_QUEEN * count_of(open_lines(state, 1 - side))
        total += weights.QUEEN_FAR * (nearest_distance(queens, king) - USUAL_QUEEN_DISTANCE)
    return total


def open_lines(state: State, side: int) -> int:
    """The squares in line with a side's king, as far as a pawn or one of its own pieces."""
    king, blockers = king_square(state, side), state[side] | state[PAWN]
    return (bishop_attacks(king, blockers) | rook_attacks(king, blockers)) & ~blockers
