"""The evaluations term by term, with the squares behind each.

Each function that finds squares follows the one in `evaluation` that scores them.
"""

from collections.abc import Iterator

from engines.games.chess.bitboards import (
    BIT,
    FILES,
    KING_ATTACKS,
    RANKS,
    count_of,
    file_of,
    rank_of,
    squares_in,
)
from engines.games.chess.board import (
    BISHOP,
    CASTLING,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    VALUE,
    WHITE,
    attacks_from,
    king_square,
    occupied_squares,
)
from engines.games.chess.evaluation import (
    AHEAD,
    MIRROR,
    NEXT_FILES,
    OPENING,
    TERM_NAMES,
    material,
    material_of,
    mating_of,
    pawn_attacks,
    phase_of,
    positional,
    room_left,
    scores_of,
)
from engines.games.chess.moves import HOME_RANK
from engines.games.chess.weights import EARLY_SQUARES, LATE_SQUARES, USUAL_MOBILITY
from engines.games.terms import terms_from
from engines.model.evaluation import Evaluation, Term
from engines.rules import FIRST, SECOND, State

PLURAL_NAMES = {
    PAWN: "pawns",
    KNIGHT: "knights",
    BISHOP: "bishops",
    ROOK: "rooks",
    QUEEN: "queens",
    KING: "king",
}


def material_lead(state: State) -> dict[tuple[str, str], int]:
    def count(kind: int, side: int) -> int:
        return count_of(state[kind] & state[side])

    return {
        (name.removesuffix("s"), name): count_of(state[kind] & state[FIRST])
        - count_of(state[kind] & state[SECOND])
        for kind, name in reversed(PLURAL_NAMES.items())
        if kind != KING
    }


def material_terms(state: State) -> list[Term]:
    return terms_from(
        (f"{name} (× {VALUE[kind]})" for kind, name in PLURAL_NAMES.items()),
        lambda side: (VALUE[kind] * count_of(state[kind] & state[side]) for kind in PLURAL_NAMES),
        lambda side: (squares_in(state[kind] & state[side]) for kind in PLURAL_NAMES),
    )


def positional_terms(state: State) -> list[Term]:
    return terms_from(
        TERM_NAMES, lambda side: scores_of(state, side), lambda side: map(squares_in, squares_of(state, side))
    )


def squares_of(state: State, side: int) -> tuple[int, ...]:
    """One side's squares for each of TERM_NAMES."""
    phase = phase_of(state)
    return (
        state[side] & ~state[KING],
        placement_squares(state, side, phase),
        activity_squares(state, side),
        pawn_squares(state, side),
        shelter_squares(state, side) | king_attack_squares(state, side) if phase else 0,
        mating_squares(state, side),
    )


def placement_squares(state: State, side: int, phase: int) -> int:
    """The pieces on squares worth more or less than nothing, and those that an early queen left at home."""
    own, found = state[side], 0
    for kind in PLURAL_NAMES:
        for square in squares_in(state[kind] & own):
            as_white = square ^ MIRROR[side]
            if EARLY_SQUARES[kind][as_white] * phase + LATE_SQUARES[kind][as_white] * (OPENING - phase):
                found |= BIT[square]
    if state[QUEEN] & own & ~HOME_RANK[side]:
        found |= (state[KNIGHT] | state[BISHOP]) & own & HOME_RANK[side]
    return found


def attacks_of(state: State, side: int) -> Iterator[tuple[int, int, int]]:
    """The kind, the square and the attacks of each piece besides the pawns and the king."""
    for kind in range(KNIGHT, KING):
        for square in squares_in(state[kind] & state[side]):
            yield kind, square, attacks_from(square, kind, occupied_squares(state))


def activity_squares(state: State, side: int) -> int:
    """Pieces with more or less room than usual, rooks on open files, and enemy pieces under threat."""
    own, enemy = state[side], state[1 - side]
    useful = ~own & ~pawn_attacks(state, 1 - side)
    more_valuable = {
        KNIGHT: state[ROOK] | state[QUEEN],
        BISHOP: state[ROOK] | state[QUEEN],
        ROOK: state[QUEEN],
    }
    found = pawn_attacks(state, side) & enemy & ~state[PAWN] & ~state[KING]
    for kind, square, attacked in attacks_of(state, side):
        on_open_file = kind == ROOK and not state[PAWN] & own & FILES[file_of(square)]
        if on_open_file or count_of(attacked & useful) != USUAL_MOBILITY[kind]:
            found |= BIT[square]
        found |= attacked & enemy & more_valuable.get(kind, 0)
    return found


def pawn_squares(state: State, side: int) -> int:
    """The pawns that are supported, isolated, doubled or passed."""
    own, enemy = state[PAWN] & state[side], state[PAWN] & state[1 - side]
    found = own & pawn_attacks(state, side)
    for square in squares_in(own):
        file, ahead = file_of(square), AHEAD[side][rank_of(square)]
        isolated, doubled = not own & NEXT_FILES[file], own & ahead & FILES[file]
        if isolated or doubled or not enemy & ahead & (FILES[file] | NEXT_FILES[file]):
            found |= BIT[square]
    return found


def shelter_squares(state: State, side: int) -> int:
    """A king that has yet to castle, or else one that lacks pawns in front of it, with those gaps."""
    king = king_square(state, side)
    if state[CASTLING] & HOME_RANK[side]:
        return BIT[king]
    rank, middle = rank_of(king), min(max(file_of(king), 1), 6)
    next_rank = RANKS[min(rank + 1, 7) if side == WHITE else max(rank - 1, 0)]
    gaps = next_rank & (FILES[middle] | NEXT_FILES[middle]) & ~(state[PAWN] & state[side])
    return gaps | BIT[king] if gaps else 0


def king_attack_squares(state: State, side: int) -> int:
    """The pieces that attack the squares round the enemy king, and those squares."""
    near_king, found = KING_ATTACKS[king_square(state, 1 - side)], 0
    for _, square, attacked in attacks_of(state, side):
        if attacked & near_king:
            found |= BIT[square] | attacked & near_king
    return found


def mating_squares(state: State, side: int) -> int:
    """The pieces that are too few to mate; or both kings, and the piece that best confines the losing one."""
    score = mating_of(state, side, material_of(state, side))
    if score <= 0:
        return state[side] & ~state[KING] if score else 0
    rooks_and_queens, enemy_king = state[side] & (state[ROOK] | state[QUEEN]), king_square(state, 1 - side)
    room = room_left(rooks_and_queens, enemy_king)
    return state[KING] | sum(
        BIT[each] for each in squares_in(rooks_and_queens) if room_left(BIT[each], enemy_king) == room
    )


POSITIONAL = Evaluation("positional", positional, positional_terms, half=300, slope=0.40)
MATERIAL = Evaluation("material", material, material_terms, half=3)
