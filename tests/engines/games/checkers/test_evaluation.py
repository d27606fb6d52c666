import pytest
from hypothesis import given

from engines.catalog import player_named
from engines.games.checkers import rules
from engines.games.checkers.board import numbers_in, squares
from engines.games.checkers.evaluation import safe_squares, total_distance
from engines.games.checkers.notation import GAME
from engines.games.checkers.pieces import pieces_on
from engines.games.checkers.terms import MATERIAL, POSITIONAL
from engines.rules import FIRST
from engines.runtime.kernels import plain_kernel
from tests.engines.games.checkers.test_rules import positions


def value(fen, evaluation=POSITIONAL):
    return evaluation.function(GAME.read_position(fen).state)


def with_sides_swapped(state):
    pieces = {33 - number: piece for number, piece in pieces_on(state).items()}
    black, white = (squares(*(n for n in pieces if pieces[n].side != side)) for side in (0, 1))
    kings = squares(*(n for n in pieces if pieces[n].is_king))
    return rules.new_state(black, white, kings, 1 - rules.to_move(state))


@given(positions())
def test_the_terms_add_up_and_neither_side_is_favoured(position):
    for evaluation in (POSITIONAL, MATERIAL):
        total = evaluation.function(position.state)
        assert sum(term.first - term.second for term in evaluation.terms(position.state)) == total
        assert evaluation.function(with_sides_swapped(position.state)) == -total


def test_material_counts_men_and_kings():
    assert value("B:W21,22:B1,K2,K3", MATERIAL) == 100 + 2 * 150 - 2 * 100


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        pytest.param("B:W29,30:B1,3", "B:W29,30:B5,7", id="a guarded home row"),
        pytest.param("B:WK32:B20", "B:WK32:B12", id="running for a crown"),
        pytest.param("B:W28:B21", "B:W30:B21", id="a clear way to a crown"),
        pytest.param("B:WK31,K32:BK1,K2,3", "B:WK30,K31,K32:BK1,K2,3,K4", id="an exchange when ahead"),
        pytest.param("B:WK32:B1,K20,K24", "B:WK32:B1,K4,K8", id="closing in"),
        pytest.param("B:WK29:B1,K14,K15", "B:WK32:B1,K14,K15", id="out of the double corner"),
    ],
)
def test_what_positional_prefers(better, worse):
    assert value(better) > value(worse)


def test_a_square_is_unsafe_if_a_piece_could_be_jumped_there():
    def safe(fen):
        return numbers_in(safe_squares(GAME.read_position(fen).state, FIRST, squares(10)))

    assert safe("B:W19:B10") == [14], "head on"
    assert safe("B:W18:B10") == [], "across"
    assert safe("B:W18:B10,11") == [15], "unless the square behind is filled"
    assert safe("B:W11:B10") == [14, 15]
    assert safe("B:WK11:B10") == [14], "a king jumps from behind"


def test_distance_is_in_king_steps_to_the_nearest_prey():
    assert total_distance(squares(4), squares(29)) == 7
    assert total_distance(squares(4, 22), squares(29, 11)) == 2 + 2
    assert total_distance(squares(4), 0) == 0


@pytest.mark.parametrize("fen", ["B:WK28:BK3,K4", "B:WK5:BK29,K30", "B:WK32:B1,2,3"])
def test_positional_presses_a_won_ending_home(fen):
    position, player = GAME.read_position(fen), player_named("alphabeta", GAME)
    while not position.is_over:
        position = position.after(player.search(position, 0, plain_kernel).run().move)
    assert position.winner == FIRST
