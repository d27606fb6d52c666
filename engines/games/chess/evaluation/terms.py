"""The evaluations term by term, with the squares behind each."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from engines.bits import count_of
from engines.games.chess.bitboards import BIT, FILES, KING_ATTACKS, rank_of, squares_in
from engines.games.chess.board import (
    BISHOP,
    CASTLING,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    VALUE,
    attacks_from,
    king_square,
    occupied_squares,
)
from engines.games.chess.evaluation.king_safety import safe_checks, shield_files, weak_squares
from engines.games.chess.evaluation.mating import room_left
from engines.games.chess.evaluation.pawns import pawn_kinds
from engines.games.chess.evaluation.pieces import all_of, survey_pieces
from engines.games.chess.evaluation.regions import AHEAD
from engines.games.chess.evaluation.scores import TERM_NAMES, material, positional, scores_of
from engines.games.chess.evaluation.threats import threatened
from engines.games.chess.moves import HOME_RANK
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
    scores = scores_of(state)
    return terms_from(
        TERM_NAMES,
        lambda side: scores[side],
        lambda side: map(squares_in, squares_of(state, side, scores[side][-1])),
    )


def squares_of(state: State, side: int, mating: int) -> tuple[int, ...]:
    """For each of TERM_NAMES, the squares that one side's score depends on. `mating` is its last score."""
    own, attacks = state[side], survey_pieces(state, side)[3]
    defence = survey_pieces(state, 1 - side)[3]
    king_and_pawns = own & (state[KING] | pawns_before_king(state, side) | pawns_before_king(state, 1 - side))
    attack = [*attacks_near_king(state, side), *safe_checks(state, side, attacks, defence)]
    if queens := state[QUEEN] & own:
        attack += queens, weak_squares(state, side, attacks, defence)
    return (
        own & ~state[KING],
        own,
        own & ~state[KING] & ~state[PAWN],
        reduce(or_, threatened(state, side, attacks, all_of(defence))),
        reduce(or_, pawn_kinds(state, side)),
        reduce(or_, attack, king_and_pawns),
        mating_squares(state, side, mating),
    )


def pawns_before_king(state: State, side: int) -> int:
    """Of both colours, on the three files at a side's king, once it can no longer castle."""
    king = king_square(state, side)
    if state[CASTLING] & HOME_RANK[side]:
        return 0
    files = sum(FILES[file] for file in shield_files(king))
    return state[PAWN] & AHEAD[side][rank_of(king)] & files


def attacks_near_king(state: State, side: int) -> Iterator[int]:
    """Each piece that attacks squares next to the enemy king, with those squares."""
    near_king = KING_ATTACKS[king_square(state, 1 - side)]
    for kind in range(KNIGHT, KING):
        for square in squares_in(state[kind] & state[side]):
            if attacked := attacks_from(square, kind, occupied_squares(state)) & near_king:
                yield BIT[square] | attacked


def mating_squares(state: State, side: int, score: int) -> int:
    """The pieces that are too few to mate; or both kings, and the piece that best confines the losing one."""
    if score <= 0:
        return state[side] & ~state[KING] if score else 0
    rooks_and_queens, enemy_king = state[side] & (state[ROOK] | state[QUEEN]), king_square(state, 1 - side)
    room = room_left(rooks_and_queens, enemy_king)
    return state[KING] | sum(
        BIT[each] for each in squares_in(rooks_and_queens) if room_left(BIT[each], enemy_king) == room
    )


POSITIONAL = Evaluation("positional", positional, positional_terms, half=300, slope=0.40)
MATERIAL = Evaluation("material", material, material_terms, half=3)
