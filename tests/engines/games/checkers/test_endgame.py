"""The endgame database, and the play that it leads to."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.catalog import player_named
from engines.games.checkers.board import NUMBERS
from engines.games.checkers.endgame import COLUMNS, NO_WIN, is_in_database, placings, plies_to_win, rank_of
from engines.games.checkers.notation import GAME
from engines.games.checkers.terms import POSITIONAL
from engines.inspection.reasons import _gains
from engines.rules import FIRST, SECOND
from engines.runtime.kernels import plain_kernel


@st.composite
def endings(draw):
    squares = [f"K{number}" for number in draw(st.permutations(NUMBERS))]
    black, white = squares[: draw(st.integers(1, 3))], squares[3 : draw(st.integers(4, 5))]
    return GAME.read_position(f"{draw(st.sampled_from('BW'))}:W{','.join(white)}:B{','.join(black)}")


def test_every_placing_has_a_column_of_its_own():
    assert sorted(rank_of(kings, 0) for kings in placings(3)) == list(range(COLUMNS))


@given(endings())
def test_a_distance_is_one_more_than_that_after_the_best_move(position):
    after = [plies_to_win(position.after(move).state, FIRST) for move in position.moves]
    if position.is_over:
        expected = 0 if position.winner == FIRST else NO_WIN
    elif position.to_move == FIRST:
        expected = min((plies + 1 for plies in after if plies != NO_WIN), default=NO_WIN)
    else:
        expected = NO_WIN if NO_WIN in after else max(after) + 1
    assert plies_to_win(position.state, FIRST) == expected


@given(endings())
def test_the_only_term_is_the_known_win(position):
    (term,) = POSITIONAL.terms(position.state)
    assert term.first - term.second == POSITIONAL.function(position.state)
    for side, score in ((FIRST, term.first), (SECOND, term.second)):
        assert (score > 0) == bool(term.cells[side]) == (plies_to_win(position.state, side) != NO_WIN)


@pytest.mark.parametrize(
    "fen", ["B:WK1,K5:BK20,K30,12", "B:WK1:BK20,K30,K31,K32", "B:WK1,K2,K3:BK30,K31,K32"]
)
def test_a_man_or_one_more_king_is_outside_it(fen):
    assert not is_in_database(GAME.read_position(fen).state)


def test_an_exchange_into_it_pays_and_a_sacrifice_does_not():
    def value(fen):
        return POSITIONAL.function(GAME.read_position(fen).state)

    assert value("B:WK1:BK14,K15,K19") > value("B:WK1,K32:BK14,K15,K19,K22") > value("B:WK1,K32:BK14,K15,K19")


def test_a_position_in_it_is_not_compared_term_by_term_with_one_outside():
    fens = ("B:WK1,K5:BK19,K23,26", "B:WK1,K5:BK19,K23,K30", "B:WK1,K5:BK6,K10,K14")
    outside, slow_win, quick_win = map(GAME.read_position, fens)
    search, root = SimpleNamespace(evaluation=POSITIONAL), SimpleNamespace(position=outside)
    assert _gains(search, root, slow_win, outside) == ""
    assert _gains(search, root, quick_win, slow_win) == "a better ending of kings for Black"


@pytest.mark.parametrize("fen", ["B:WK1,K32:BK4,K12,K29", "W:WK4,K13,K30:BK1,K5"])
def test_medium_wins_with_three_kings_against_the_longest_defence(fen):
    position, player = GAME.read_position(fen), player_named("medium", GAME)
    attacker = position.to_move
    while not position.is_over:
        if position.to_move == attacker:
            position = position.after(player.search(position, 0, plain_kernel).run().move)
        else:
            replies = map(position.after, position.moves)
            position = max(replies, key=lambda each: plies_to_win(each.state, attacker) % 100)  # NO_WIN first
    assert position.winner == attacker
