"""What every game in the catalog must do. A new game gets all of this by being listed there."""

from functools import cache
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.algorithms.options import Choice, Number
from engines.algorithms.perft import count_sequences
from engines.algorithms.trained.database import database_path
from engines.algorithms.trained.training import train
from engines.catalog import algorithms_for, all_games, player_named
from engines.errors import InputError
from engines.inspection.root_moves import last_visits
from engines.model.game_tree import GameTree
from engines.random_numbers import Generator, seed_generator
from engines.rules import CHANCE, DRAW, FIRST, SECOND
from engines.runtime.binding import Binder
from engines.runtime.kernels import plain_kernel
from tests.engines.helpers import (
    assert_tree_is_true,
    awaits_a_move,
    oracle_for,
    random_game,
    root_of,
    searched,
    whole_tree,
)

pytestmark = pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)

MAX_CLICK_PATHS = 300  # a double in backgammon can be entered in many thousands of ways


@cache
def games_of(game):
    return [random_game(game, seed) for seed in range(4)]


def sample(game, count, wanted=lambda position: True):
    positions = [position for played in games_of(game) for position in played if wanted(position)]
    return Random(0).sample(positions, min(count, len(positions)))


def choices(game, count):
    """Positions with a choice to make, and few enough moves to search uncompiled."""
    return sample(game, count, lambda position: awaits_a_move(position) and 2 <= len(position.moves) <= 20)


def small_depth(game):
    return 2 if game.has_dice or game.rules.MAX_MOVES > 200 else 3


def test_random_play_is_legal_and_comes_to_an_end(game):
    for played in games_of(game):
        *ongoing, last = played
        assert last.winner in (FIRST, SECOND, DRAW)
        assert last.moves == ()
        assert game.ending(last) in last.verdict
        assert len(ongoing) <= (game.longest_game or len(ongoing))
        for position in ongoing:
            assert len(set(position.moves)) == len(position.moves) > 0
            assert len(position.state) == game.rules.STATE_SIZE
            assert all(-(2**63) <= number < 2**63 for number in (*position.state, *position.moves))
            if position.to_move == CHANCE:
                assert game.rules.HAS_DICE
                assert sum(map(position.probability, position.moves)) == pytest.approx(1)
            else:
                assert position.to_move in (FIRST, SECOND)


def test_a_playouts_random_move_is_legal(game):
    random_move = Binder(game.binding).bind(game.binding.look_up("random_move"))
    generator, scratch = Generator(), [0] * game.rules.MAX_MOVES
    seed_generator(generator, 1)
    for position in sample(game, 60, awaits_a_move):
        # A game may write one move in several ways, so it is the results that are compared.
        legal = {position.after(move).state for move in position.moves}
        assert {
            position.after(random_move(list(position.state), scratch, generator)).state for _ in range(5)
        } <= legal


def test_different_boards_have_different_keys(game):
    boards = {}
    for position in sample(game, 400):
        assert 0 <= position.key < 2**63
        assert boards.setdefault(position.key, game.show(position)) == game.show(position)


def test_perft_counts_the_moves(game):
    for position in choices(game, 2):
        children = [position.after(move) for move in position.moves]
        if not any(child.winner == DRAW for child in children):  # perft plays on through a draw by rule
            assert count_sequences(position, 2, plain_kernel)[0] == sum(len(each.moves) for each in children)


def test_a_move_is_read_back_from_its_name(game):
    for position in sample(game, 40):
        names = [game.write_move(position, move) for move in position.moves]
        assert tuple(game.read_move(position, name) for name in names) == position.moves, position


def test_a_position_is_read_back_from_its_text(game):
    for position in sample(game, 60):
        copy = game.read_position(position.text)
        assert copy.text == position.text
        if position.winner != DRAW:  # the text does not hold the repetitions that led to it
            results = ({each.after(move).text for move in each.moves} for each in (copy, position))
            assert next(results) == next(results), position


def test_a_game_is_read_back_from_its_moves(game):
    played = games_of(game)[0]
    replayed = game.play_moves(game.start(), ", ".join(position.last_move_name for position in played[1:]))
    assert (replayed.text, replayed.is_over) == (played[-1].text, True)


@given(data=st.data())
def test_a_mistyped_position_or_move_is_refused_in_a_line_or_is_safe_to_play(game, data):
    def mistyped(text):
        start = data.draw(st.integers(0, len(text)))
        typed = data.draw(st.text(st.sampled_from(text + " 09") | st.characters(), max_size=3))
        return text[:start] + typed + text[start + data.draw(st.integers(0, 2)) :]

    position = data.draw(st.sampled_from(sample(game, 10, awaits_a_move)))
    move = game.write_move(position, position.moves[0])
    for read, text in ((game.read_position, position.text), (position.after_typed, move)):
        try:
            result = read(mistyped(text))
        except InputError as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert result.is_over or all(result.after(move).text for move in result.moves[:5])
            assert result.is_over or result.moves


def moves_by_clicking(position, clicks=()):
    for square, move in position.game.next_clicks(position, clicks).items():
        if move is None:
            onward = moves_by_clicking(position, (*clicks, square))
            first = next(onward, None)
            assert first is not None, f"clicks {clicks} and {square} lead nowhere in {position}"
            yield first
            yield from onward
        else:
            yield move


def test_clicks_reach_every_move_and_nothing_else(game):
    for position in sample(game, 25, awaits_a_move):
        clicked = list(islice(moves_by_clicking(position), MAX_CLICK_PATHS))
        if not clicked:  # a pass takes no click
            assert len(position.moves) == 1
        elif len(clicked) < MAX_CLICK_PATHS:
            assert set(clicked) == set(position.moves), position
        else:
            assert set(clicked) <= set(position.moves), position


def test_evaluations_are_the_sum_of_their_terms_and_fit_on_a_card(game):
    for evaluation in game.evaluations:
        values = []
        for position in sample(game, 40, lambda position: not position.is_over):
            values.append(evaluation.function(position.state))
            total = sum(term.first - term.second for term in evaluation.terms(position.state))
            assert total == pytest.approx(values[-1], abs=1e-6), (evaluation.name, position)
        cards = [evaluation.to_card(value) for value in sorted(values)]
        assert cards == sorted(cards)
        assert -1 <= cards[0] <= cards[-1] <= 1


def test_the_games_own_players_exist_and_every_setting_on_offer_can_be_typed(game):
    assert not any(player_named(spec, game).is_human for spec in (game.opponent, game.adviser))
    for algorithm in algorithms_for(game):
        for option in algorithm.options(game):
            offered = (
                option.choices
                if isinstance(option, Choice)
                else option.stops
                if isinstance(option, Number)
                else ()
            )
            for value in (value for value in offered if value is not None):
                assert (
                    player_named(f"{algorithm.name}:{option.name}={value}", game).settings[option.name]
                    == value
                )


def test_every_player_answers_with_a_legal_line(game, monkeypatch):
    monkeypatch.setattr("engines.algorithms.solver.results.UNCOMPILED_STEPS", 500)
    for algorithm in (algorithm for algorithm in algorithms_for(game) if algorithm.search):
        player = player_named(algorithm.name, game)
        if "database" in player.settings:
            list(train(game, database_path(game), 2, 1, plain_kernel))
        for name, little in {"depth": 1, "trials": 4}.items():
            if name in player.settings:
                player = player.with_setting(name, little)
        for position in [GameTree(game.start()).position, *sample(game, 2, awaits_a_move)]:
            search = player.search(position, 1, plain_kernel)
            decision = search.run()
            assert decision.move == decision.line[0] == root_of(search).best_move
            assert sorted(child.move for child in last_visits(root_of(search))) == sorted(position.moves)
            for move in decision.line:
                assert move in position.moves
                position = position.after(move)


def test_every_score_and_bound_is_true(game):
    depth = small_depth(game)
    specs = ("minimax:", "negamax:book=off", "alphabeta:", "alphabeta:order=random,fail=hard")
    for position in sorted(choices(game, 8), key=lambda position: len(position.moves))[:2]:
        searches = [
            searched(position, f"{spec},depth={depth},eval={game.evaluations[0].name}") for spec in specs
        ]
        oracle = oracle_for(searches[0])
        for search in searches:
            assert_tree_is_true(whole_tree(search), depth, oracle)
