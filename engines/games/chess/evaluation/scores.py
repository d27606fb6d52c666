"""`material` counts the pieces. `positional` also asks where they stand, in hundredths of a pawn.

Each term of `positional` is a sum of weights, each times a count. So the weights can be fitted by regression.
"""

from engines.bits import count_of, first_of, without_first
from engines.games.chess.bitboards import (
    BIT,
    DARK_SQUARES,
    FILES,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    RANKS,
    SQUARES,
    bishop_attacks,
    distance,
    file_of,
    rank_of,
    rook_attacks,
)
from engines.games.chess.board import (
    BISHOP,
    BLACK,
    CASTLING,
    FORWARD,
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
from engines.games.chess.evaluation.mating import mating_of, pawns_ahead
from engines.games.chess.evaluation.phases import blend, phase_of
from engines.games.chess.moves import HOME_RANK
from engines.rules import State
from engines.structs import not_inlined

TERM_NAMES = ("material", "placement", "activity", "threats", "pawns", "king safety", "mating")
USUAL_MOBILITY = (0, 0, 0, 4, 5, 5, 10)  # safe squares, by kind
LEAST_ROOM = 3  # a piece with fewer safe squares is cramped
MAX_KING_ATTACKERS = 4
NEXT_FILES = tuple(sum(FILES[other] for other in range(8) if abs(other - file) == 1) for file in range(8))
# By side: all the ranks ahead of each rank; the enemy's half; and each square's place in SQUARE_VALUES.
AHEAD = (tuple(sum(RANKS[rank + 1 :]) for rank in range(8)), tuple(sum(RANKS[:rank]) for rank in range(8)))
ENEMY_HALF = (AHEAD[WHITE][3], AHEAD[BLACK][4])
PLACE = tuple(
    tuple(4 * rank_of(square ^ flip) + min(file_of(square), 7 - file_of(square)) for square in SQUARES)
    for flip in (0, 56)
)

Attacks = tuple[
    int, int, int, int, int, int
]  # the squares that a side attacks: with each kind, from pawns up
Survey = tuple[
    int, int, int, Attacks
]  # a side's placement, activity and pressure on the king, and its attacks
Sums = tuple[int, int, int, int, int, int]  # pairs, for each of TERM_NAMES but the last
Scores = tuple[int, int, int, int, int, int, int]


def material(state: State) -> float:
    return float(pawns_ahead(state, WHITE))


@not_inlined
def positional(state: State) -> float:
    white, black = scores_of(state)
    return float(sum(white) - sum(black))


def scores_of(state: State) -> tuple[Scores, Scores]:
    """White's and Black's score for each of TERM_NAMES."""
    (white, black), phase = sums_of(state), phase_of(state)
    lead = blend(white[0], phase) - blend(black[0], phase)
    return blended(white, phase, mating_of(state, WHITE, lead)), blended(
        black, phase, mating_of(state, BLACK, -lead)
    )


def blended(sums: Sums, phase: int, mating: int) -> Scores:
    pieces, placement, activity, threats, pawns, king_safety = sums
    return (
        blend(pieces, phase),
        blend(placement, phase),
        blend(activity, phase),
        blend(threats, phase),
        blend(pawns, phase),
        blend(king_safety, phase),
        mating,
    )


def sums_of(state: State) -> tuple[Sums, Sums]:
    white, black = survey_pieces(state, WHITE), survey_pieces(state, BLACK)
    return side_sums(state, WHITE, white, all_of(black[3])), side_sums(state, BLACK, black, all_of(white[3]))


def side_sums(state: State, side: int, survey: Survey, guarded: int) -> Sums:
    """`guarded` holds the squares that the enemy attacks."""
    placement, activity, pressure, attacks = survey
    pawn_placement, structure = pawns_of(state, side, guarded)
    return (
        material_of(state, side),
        placement + pawn_placement + outposts_and_development(state, side),
        activity,
        threats_of(state, side, attacks, guarded),
        structure,
        shelter_of(state, side) + pressure + safe_checks_of(state, side, attacks, guarded),
    )


def material_of(state: State, side: int) -> int:
    total = weights.BISHOP_PAIR * (count_of(state[BISHOP] & state[side]) > 1)
    for kind in range(PAWN, KING):
        total += weights.PIECE_VALUES[kind - PAWN] * count_of(state[kind] & state[side])
    return total


def pawn_attacks(state: State, side: int) -> int:
    """The squares that a side's pawns attack, short of the last rank."""
    pawns = state[PAWN] & state[side]
    if side == WHITE:
        pawns &= ~RANKS[6]  # or the shift could reach the sign bit
        return (pawns & ~FILES[0]) << 7 | (pawns & ~FILES[7]) << 9
    pawns &= ~RANKS[1]
    return (pawns & ~FILES[0]) >> 9 | (pawns & ~FILES[7]) >> 7


def all_of(attacks: Attacks) -> int:
    return attacks[0] | attacks[1] | attacks[2] | attacks[3] | attacks[4] | attacks[5]


def survey_pieces(state: State, side: int) -> Survey:
    """One pass over the pieces other than pawns serves several terms, since attacks are slow to find."""
    own, occupied, king = state[side], occupied_squares(state), king_square(state, side)
    safe, near_king = ~own & ~pawn_attacks(state, 1 - side), KING_ATTACKS[king_square(state, 1 - side)]
    activity = weights.TEMPO * (state[TO_MOVE] == side)
    placement = pressure = king_attackers = by_knights = by_bishops = by_rooks = by_queens = 0
    for kind in range(KNIGHT, KING):
        pieces, by_kind = state[kind] & own, 0
        while pieces:
            square, pieces = first_of(pieces), without_first(pieces)
            attacked = attacks_from(square, kind, occupied)
            by_kind |= attacked
            placement += weights.SQUARE_VALUES[kind - PAWN][PLACE[side][square]]
            activity += activity_of(state, side, kind, square, count_of(attacked & safe))
            pressure += weights.KING_PRESSURE[kind - PAWN] * count_of(attacked & near_king)
            king_attackers += attacked & near_king != 0
        by_knights, by_bishops, by_rooks, by_queens = by_bishops, by_rooks, by_queens, by_kind
    placement += weights.SQUARE_VALUES[KING - PAWN][PLACE[side][king]]
    # One piece alone seldom mates, and an attack without the queen is half as dangerous.
    pressure *= min(king_attackers, MAX_KING_ATTACKERS) * (2 if state[QUEEN] & own else 1)
    attacks = pawn_attacks(state, side), by_knights, by_bishops, by_rooks, by_queens, KING_ATTACKS[king]
    return placement, activity, pressure, attacks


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
    return weights.OUTPOST * count_of(outposts(state, side)) + weights.EARLY_QUEEN * count_of(
        left_at_home(state, side)
    )


def outposts(state: State, side: int) -> int:
    return (state[KNIGHT] | state[BISHOP]) & state[side] & ENEMY_HALF[side] & pawn_attacks(state, side)


def left_at_home(state: State, side: int) -> int:
    """The knights and bishops on the first rank, once the queen has left it."""
    is_queen_out = state[QUEEN] & state[side] & ~HOME_RANK[side]
    return (state[KNIGHT] | state[BISHOP]) & state[side] & HOME_RANK[side] if is_queen_out else 0


def threatened(state: State, side: int, attacks: Attacks, guarded: int) -> tuple[int, int, int]:
    """The enemy's pieces under attack: by a pawn, by a cheaper piece, and with nothing to guard them."""
    by_pawns, by_knights, by_bishops, by_rooks, _, _ = attacks
    enemy = state[1 - side] & ~state[KING]
    by_cheaper = (by_knights | by_bishops) & (state[ROOK] | state[QUEEN]) | by_rooks & state[QUEEN]
    return enemy & by_pawns & ~state[PAWN], enemy & by_cheaper, enemy & all_of(attacks) & ~guarded


def threats_of(state: State, side: int, attacks: Attacks, guarded: int) -> int:
    by_pawns, by_cheaper, unguarded = threatened(state, side, attacks, guarded)
    return (
        weights.BY_PAWN * count_of(by_pawns)
        + weights.BY_CHEAPER_PIECE * count_of(by_cheaper)
        + weights.UNGUARDED_PIECE * count_of(unguarded & ~state[PAWN])
        + weights.UNGUARDED_PAWN * count_of(unguarded & state[PAWN])
    )


def pawn_kinds(state: State, side: int) -> tuple[int, int, int, int, int]:
    """The side's pawns that are supported, side by side, isolated, doubled (behind another), and passed."""
    own, enemy = state[PAWN] & state[side], state[PAWN] & state[1 - side]
    behind_own, facing_enemy = behind(own, side), behind(enemy, side)
    own_files = own | behind_own | behind(own, 1 - side)
    return (
        own & pawn_attacks(state, side),
        own & beside(own),
        own & ~beside(own_files),
        own & behind_own,
        own & ~(behind_own | facing_enemy | beside(facing_enemy)),
    )


def behind(pawns: int, side: int) -> int:
    """The squares on their files from which a pawn of this side would come up to one of `pawns`."""
    squares = ranks_back(pawns, side, 1)
    squares |= ranks_back(squares, side, 1)
    squares |= ranks_back(squares, side, 2)
    return squares | ranks_back(squares, side, 1)


def ranks_back(squares: int, side: int, ranks: int) -> int:
    """For squares short of the eighth rank. Any that would reach it are dropped: no pawn is there."""
    return squares >> 8 * ranks if side == WHITE else (squares & AHEAD[BLACK][7 - ranks]) << 8 * ranks


def beside(squares: int) -> int:
    """For squares short of the eighth rank."""
    return (squares & ~FILES[0]) >> 1 | (squares & ~FILES[7]) << 1


def pawns_of(state: State, side: int, guarded: int) -> tuple[int, int]:
    """The sums for their placement, and for their structure."""
    supported, side_by_side, isolated, doubled, passed = pawn_kinds(state, side)
    placement, structure = 0, weights.ISOLATED * count_of(isolated) + weights.DOUBLED * count_of(doubled)
    pawns = state[PAWN] & state[side]
    while pawns:
        square, pawns = first_of(pawns), without_first(pawns)
        place = PLACE[side][square]
        placement += weights.SQUARE_VALUES[0][place]
        structure += weights.SUPPORTED[place // 4] * (supported >> square & 1)
        structure += weights.SIDE_BY_SIDE[place // 4] * (side_by_side >> square & 1)
    while passed:
        square, passed = first_of(passed), without_first(passed)
        structure += passed_pawn(state, side, square, guarded)
    return placement, structure


def passed_pawn(state: State, side: int, square: int, guarded: int) -> int:
    rank, ahead = PLACE[side][square] // 4, square + FORWARD[side]
    is_free = not BIT[ahead] & (occupied_squares(state) | guarded)
    nearer = distance(king_square(state, 1 - side), ahead) - distance(king_square(state, side), ahead)
    return weights.PASSED[rank] + weights.FREE_TO_ADVANCE[rank] * is_free + weights.ESCORT[rank] * nearer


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


def safe_checks(state: State, side: int, attacks: Attacks, guarded: int) -> tuple[int, int, int, int]:
    """The unguarded squares from which a knight, a bishop, a rook and a queen could give check next move."""
    king, occupied, safe = king_square(state, 1 - side), occupied_squares(state), ~guarded & ~state[side]
    diagonal, straight = bishop_attacks(king, occupied) & safe, rook_attacks(king, occupied) & safe
    _, by_knights, by_bishops, by_rooks, by_queens, _ = attacks
    return (
        by_knights & KNIGHT_ATTACKS[king] & safe,
        by_bishops & diagonal,
        by_rooks & straight,
        by_queens & (diagonal | straight),
    )


def safe_checks_of(state: State, side: int, attacks: Attacks, guarded: int) -> int:
    total = 0
    for index, squares in enumerate(safe_checks(state, side, attacks, guarded)):
        total += weights.SAFE_CHECK[index + 1] * (squares != 0)
    return total
