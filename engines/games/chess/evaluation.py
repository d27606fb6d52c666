"""`material` counts the pieces. `positional` also asks where they stand, in hundredths of a pawn.

Much depends on the phase of the game, which runs from OPENING down to 0 as pieces are traded: a
king should hide at first and fight at the end. Such things have two weights, blended by the phase.
"""

from engines.games.chess.bitboards import (
    BIT,
    FILES,
    KING_ATTACKS,
    RANKS,
    count_of,
    file_of,
    first_of,
    rank_of,
    without_first,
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
    VALUE,
    WHITE,
    attacks_from,
    king_square,
    occupied_squares,
)
from engines.games.chess.moves import HOME_RANK
from engines.games.chess.tactics import CENTRALITY
from engines.games.chess.weights import (
    BISHOP_PAIR,
    DOUBLED,
    EARLY_QUEEN,
    EARLY_SQUARES,
    HALF_OPEN_FILE,
    ISOLATED,
    KING_PRESSURE,
    KINGS_CLOSER,
    KINGS_IN_LINE,
    LATE_SQUARES,
    MAX_PRESSURE,
    MAY_CASTLE,
    MOBILITY,
    NO_SHIELD,
    OPEN_FILE,
    OWN_KING_CENTRAL,
    PASSED,
    PASSED_ESCORT,
    PIECE_VALUES,
    ROOM_DENIED,
    SHIELD_ADVANCED,
    SUPPORTED,
    TEMPO,
    THREAT,
    TO_CORNER,
    TO_EDGE,
    USUAL_MOBILITY,
    WINNING_LEAD,
)
from engines.rules import State

OPENING = 24
TERM_NAMES = ("material", "placement", "activity", "pawns", "king safety", "mating")
NEXT_FILES = tuple(sum(FILES[other] for other in range(8) if abs(other - file) == 1) for file in range(8))
# By side and rank: all the ranks further forward.
AHEAD = (tuple(sum(RANKS[rank + 1 :]) for rank in range(8)), tuple(sum(RANKS[:rank]) for rank in range(8)))
MIRROR = (0, 56)  # by side: `square ^ MIRROR[side]` is the square as White would see it


def material(state: State) -> float:
    total = 0.0
    for kind in range(PAWN, KING + 1):
        total += VALUE[kind] * (count_of(state[kind] & state[WHITE]) - count_of(state[kind] & state[BLACK]))
    return total


def positional(state: State) -> float:
    total = 0.0
    for side in range(2):
        score = sum(scores_of(state, side))
        total += score if side == WHITE else -score
    return total


def scores_of(state: State, side: int) -> tuple[int, int, int, int, int, int]:
    """One side's score for each of TERM_NAMES."""
    phase = phase_of(state)
    own_material = material_of(state, side)
    activity, pressure = activity_of(state, side)
    return (
        own_material,
        placement_of(state, side, phase),
        activity,
        pawns_of(state, side, phase),
        blend(shelter_of(state, side) + pressure, 0, phase),
        mating_of(state, side, own_material),
    )


def phase_of(state: State) -> int:
    pieces = count_of(state[KNIGHT] | state[BISHOP]) + 2 * count_of(state[ROOK]) + 4 * count_of(state[QUEEN])
    return min(pieces, OPENING)


def blend(early: int, late: int, phase: int) -> int:
    return (early * phase + late * (OPENING - phase)) // OPENING


def material_of(state: State, side: int) -> int:
    total = BISHOP_PAIR if without_first(state[BISHOP] & state[side]) else 0
    for kind in range(PAWN, KING):
        total += PIECE_VALUES[kind] * count_of(state[kind] & state[side])
    return total


def placement_of(state: State, side: int, phase: int) -> int:
    own, early, late = state[side], 0, 0
    for kind in range(PAWN, KING + 1):
        pieces = state[kind] & own
        while pieces:
            square, pieces = first_of(pieces) ^ MIRROR[side], without_first(pieces)
            early += EARLY_SQUARES[kind][square]
            late += LATE_SQUARES[kind][square]
    if state[QUEEN] & own & ~HOME_RANK[side]:
        early += EARLY_QUEEN * count_of((state[KNIGHT] | state[BISHOP]) & own & HOME_RANK[side])
    return blend(early, late, phase)


def pawn_attacks(state: State, side: int) -> int:
    """The squares that a side's pawns attack, short of the last rank."""
    pawns = state[PAWN] & state[side]
    if side == WHITE:
        pawns &= ~RANKS[6]  # or the shift could reach the sign bit
        return (pawns & ~FILES[0]) << 7 | (pawns & ~FILES[7]) << 9
    pawns &= ~RANKS[1]
    return (pawns & ~FILES[0]) >> 9 | (pawns & ~FILES[7]) >> 7


def activity_of(state: State, side: int) -> tuple[int, int]:
    """The score for mobility, open files and threats, and the score for attacking the enemy king."""
    own, enemy, occupied = state[side], state[1 - side], occupied_squares(state)
    useful = ~own & ~pawn_attacks(state, 1 - side)
    enemy_king = king_square(state, 1 - side)
    near_king = KING_ATTACKS[enemy_king]
    activity = TEMPO if state[TO_MOVE] == side else 0
    pressure = king_attackers = 0
    more_valuable = enemy & ~state[PAWN] & ~state[KING]
    threatened = pawn_attacks(state, side) & more_valuable
    for kind in range(KNIGHT, KING):
        more_valuable &= ~(state[KNIGHT] | state[BISHOP] | state[kind])
        pieces = state[kind] & own
        while pieces:
            square, pieces = first_of(pieces), without_first(pieces)
            attacked = attacks_from(square, kind, occupied)
            activity += MOBILITY[kind] * (count_of(attacked & useful) - USUAL_MOBILITY[kind])
            threatened |= attacked & more_valuable
            pressure += KING_PRESSURE[kind] * count_of(attacked & near_king)
            king_attackers += attacked & near_king != 0
            pawns_on_file = state[PAWN] & FILES[file_of(square)]
            if kind == ROOK and not pawns_on_file & own:
                activity += HALF_OPEN_FILE if pawns_on_file else OPEN_FILE
    # One piece alone seldom mates, and an attack without the queen is half as dangerous.
    pressure = min(pressure * king_attackers, MAX_PRESSURE)
    return activity + THREAT * count_of(threatened), pressure if state[QUEEN] & own else pressure // 2


def pawns_of(state: State, side: int, phase: int) -> int:
    own, enemy = state[PAWN] & state[side], state[PAWN] & state[1 - side]
    structure = SUPPORTED * count_of(own & pawn_attacks(state, side))
    passed = escort = 0
    pawns = own
    while pawns:
        square, pawns = first_of(pawns), without_first(pawns)
        file, ahead = file_of(square), AHEAD[side][rank_of(square)]
        if not own & NEXT_FILES[file]:
            structure += ISOLATED
        if own & ahead & FILES[file]:
            structure += DOUBLED
        elif not enemy & ahead & (FILES[file] | NEXT_FILES[file]):
            rank, next_square = rank_of(square ^ MIRROR[side]), square + FORWARD[side]
            passed += PASSED[rank] * 2 // 3 if occupied_squares(state) & BIT[next_square] else PASSED[rank]
            lead = distance(king_square(state, 1 - side), next_square)
            escort += PASSED_ESCORT[rank] * (lead - distance(king_square(state, side), next_square))
    return structure + blend(passed // 2, passed + escort, phase)


def distance(square: int, other: int) -> int:
    """In king's moves."""
    return max(abs(file_of(square) - file_of(other)), abs(rank_of(square) - rank_of(other)))


def shelter_of(state: State, side: int) -> int:
    """A king wants a pawn close in front of it on each of three files, or the right to castle."""
    king = king_square(state, side)
    rank, middle = rank_of(king), min(max(file_of(king), 1), 6)
    in_front = state[PAWN] & state[side] & AHEAD[side][rank]
    next_rank = RANKS[min(rank + 1, 7) if side == WHITE else max(rank - 1, 0)]
    shelter = 0
    for file in range(middle - 1, middle + 2):
        if not in_front & FILES[file]:
            shelter += NO_SHIELD
        elif not in_front & FILES[file] & next_rank:
            shelter += SHIELD_ADVANCED
    # A king that can still castle is not tied to these pawns, and should not hold them back.
    return MAY_CASTLE if state[CASTLING] & HOME_RANK[side] else shelter


def mating_of(state: State, side: int, own_material: int) -> int:
    """With no pawns left, a small lead is worth little, and a big one must be turned into mate."""
    own, enemy = state[side], state[1 - side]
    if state[PAWN] & own and enemy & ~state[KING]:
        return 0
    lead = own_material - material_of(state, 1 - side)
    if lead <= 0:
        return 0
    only_knights = not own & ~state[KING] & ~state[KNIGHT] and count_of(own) <= 3
    if not state[PAWN] & own and (lead < WINNING_LEAD or only_knights):
        return -lead * 7 // 8
    if lead < WINNING_LEAD or state[PAWN] & enemy or not own & ~state[KING] & ~state[PAWN]:
        return 0
    return mop_up_of(state, side)


def mop_up_of(state: State, side: int) -> int:
    """The mop-up score: mate needs the enemy king at the edge, and one's own king close to it."""
    own_king, enemy_king = king_square(state, side), king_square(state, 1 - side)
    file, rank = file_of(enemy_king), rank_of(enemy_king)
    return (
        TO_CORNER * (6 - CENTRALITY[enemy_king])
        + TO_EDGE * (3 - min(file, 7 - file, rank, 7 - rank))
        + OWN_KING_CENTRAL * CENTRALITY[own_king]
        + ROOM_DENIED * (64 - room_left(state[side] & (state[ROOK] | state[QUEEN]), enemy_king))
        + KINGS_CLOSER * (7 - distance(own_king, enemy_king))
        + KINGS_IN_LINE * (14 - abs(file_of(own_king) - file) - abs(rank_of(own_king) - rank))
    )


def room_left(rooks_and_queens: int, king: int) -> int:
    """The squares in the smallest box that one of these rooks or queens shuts a king into."""
    room = 64
    while rooks_and_queens:
        piece, rooks_and_queens = first_of(rooks_and_queens), without_first(rooks_and_queens)
        room = min(room, span(file_of(king), file_of(piece)) * span(rank_of(king), rank_of(piece)))
    return room


def span(king: int, piece: int) -> int:
    """How many files (or ranks) lie on the king's side of a rook or queen."""
    if king == piece:
        return 8
    return piece if king < piece else 7 - piece
