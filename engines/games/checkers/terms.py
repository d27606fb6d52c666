"""The evaluations term by term, with the numbers of the squares behind each."""

from engines.games.checkers.board import HOME_ROWS, numbers_in
from engines.games.checkers.endgame import is_in_database
from engines.games.checkers.evaluation import (
    CENTRE,
    POSITIONAL_NAMES,
    known_win,
    material,
    positional,
    positional_scores,
    racers,
    safe_squares,
    worth,
)
from engines.games.checkers.rules import KINGS, TO_MOVE, jumpers, pieces_of
from engines.games.checkers.weights import KING, MAN
from engines.games.terms import terms_from
from engines.model.evaluation import Evaluation, Term
from engines.rules import State


def material_terms(state: State) -> list[Term]:
    kings = state[KINGS]
    return terms_from(
        (f"men (× {MAN})", f"kings (× {KING})"),
        lambda side: (worth(pieces_of(state, side) & rank, kings) for rank in (~kings, kings)),
        lambda side: (numbers_in(pieces_of(state, side) & rank) for rank in (~kings, kings)),
    )


def positional_squares(state: State, side: int) -> tuple[int, ...]:
    """For each of POSITIONAL_NAMES."""
    own, other, kings = pieces_of(state, side), pieces_of(state, 1 - side), state[KINGS]
    men = own & ~kings
    only_kings = 0 if other & kings else own & kings
    pressing = own & kings | other | safe_squares(state, 1 - side, other & kings)
    return (
        own,
        men & HOME_ROWS[side] if other & ~kings else 0,
        own & kings & CENTRE | men & ~HOME_ROWS[side],
        racers(state, side) | only_kings,
        safe_squares(state, side, own),
        jumpers(state) if side == state[TO_MOVE] else 0,
        pressing if own.bit_count() > other.bit_count() else 0,
    )


def positional_terms(state: State) -> list[Term]:
    if is_in_database(state):
        return terms_from(
            ["known win"],
            lambda side: [known_win(state, side)],
            lambda side: [numbers_in(pieces_of(state, side)) if known_win(state, side) else []],
        )
    return terms_from(
        POSITIONAL_NAMES,
        lambda side: positional_scores(state, side),
        lambda side: map(numbers_in, positional_squares(state, side)),
    )


POSITIONAL = Evaluation("positional", positional, positional_terms, half=2 * MAN, slope=1.17)
MATERIAL = Evaluation("material", material, material_terms, half=2 * MAN)
