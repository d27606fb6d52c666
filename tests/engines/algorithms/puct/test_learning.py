"""Self-play, its examples, and the gradients that they give."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from engines.algorithms.puct.learning.examples import Examples, ReplayBuffer, play_games, value_targets
from engines.algorithms.puct.learning.loop import SETTINGS, in_parallel, learn
from engines.algorithms.puct.learning.self_play import play_game
from engines.algorithms.puct.learning.training import Adam, Backpropagation
from engines.algorithms.puct.network import Weights, network_binding, untrained_network
from engines.algorithms.puct.network_file import network_named
from engines.rules import DRAW
from engines.runtime import cache
from engines.runtime.kernels import Source, best_kernel, plain_kernel
from engines.teaching.learning.judge import problems_for, share_of_mistakes
from tests.engines.algorithms.puct.helpers import random_network
from tests.engines.algorithms.puct.test_features import features_of
from tests.engines.helpers import CONNECT4, TICTACTOE, needs_numba, random_positions

QUICK = replace(SETTINGS, first_trials=8, last_trials=8)
compiled_or_not = pytest.mark.parametrize(
    "kernels", [plain_kernel, pytest.param(best_kernel, marks=needs_numba)], ids=["plain", "compiled"]
)


def plain_loss(weights, inputs, policies, values):
    """In doubles, with whole matrices, and sharing no code with training."""
    first = np.maximum(inputs @ weights.first, 0)
    second = np.maximum(np.c_[first, np.ones(len(first))] @ weights.second, 0)
    outputs = np.c_[second, np.ones(len(second))] @ weights.output
    odds, value = np.exp(outputs[:, : policies.shape[1]]), 1 / (1 + np.exp(-outputs[:, -1]))
    policy_loss = -(policies * np.log(odds / odds.sum(axis=1, keepdims=True))).sum(axis=1)
    return (policy_loss - values * np.log(value) - (1 - values) * np.log(1 - value)).mean()


@compiled_or_not
def test_gradients_agree_with_finite_differences(kernels):
    random, weights = np.random.default_rng(1), random_network(CONNECT4, 1).weights
    positions = random_positions(CONNECT4, 6)
    policies, values = random.dirichlet(np.ones(7), 6).astype(np.float32), random.random(6, np.float32)
    examples = Examples(np.array([each.state for each in positions]), policies, values)
    losses, gradients = Backpropagation(CONNECT4, kernels).gradients(weights, examples)

    # The first half are mirrored.
    positions[:3] = [
        CONNECT4.read_position("".join(str(8 - int(move)) for move in each.text)) for each in positions[:3]
    ]
    policies = np.r_[policies[:3, ::-1], policies[3:]]
    inputs = np.array([np.bincount(features_of(each), minlength=len(weights.first)) for each in positions])
    exact = Weights(*(matrix.astype(float) for matrix in weights))
    assert sum(losses) == approx(plain_loss(exact, inputs, policies, values), rel=1e-5)
    for matrix, gradient in zip(exact, gradients, strict=True):
        moving = np.argwhere(gradient)
        places = [*random.choice(moving, 12), moving[-1], *random.integers(0, matrix.shape, (4, 2))]
        for place in map(tuple, places):
            matrix[place] += 1e-6
            above = plain_loss(exact, inputs, policies, values)
            matrix[place] -= 2e-6
            slope = (above - plain_loss(exact, inputs, policies, values)) / 2e-6
            assert gradient[place] == approx(slope, rel=2e-3, abs=1e-6)


def test_adam_takes_the_steps_of_its_paper():
    random, weights = np.random.default_rng(1), np.zeros((3, 4), np.float32)
    optimiser, expected, mean, square = Adam(weights), 0, 0, 0
    for step in range(1, 6):
        gradient = random.normal(size=(3, 4)).astype(np.float32)
        optimiser.step(gradient, 0.01)
        mean = Adam.MEAN_DECAY * mean + (1 - Adam.MEAN_DECAY) * gradient
        square = Adam.SQUARE_DECAY * square + (1 - Adam.SQUARE_DECAY) * gradient**2
        root = np.sqrt(square / (1 - Adam.SQUARE_DECAY**step))
        expected -= 0.01 * mean / (1 - Adam.MEAN_DECAY**step) / (root + Adam.EPSILON)
    assert weights == approx(expected, abs=1e-6)


def self_play(game, count, kernels=plain_kernel):
    kernel = kernels(Source(play_game, network_binding(game)))
    return play_games(kernel, network_named(game, ""), range(count), 1, QUICK)


@pytest.mark.parametrize(("game", "count"), [(TICTACTOE, 12), (CONNECT4, 3)], ids=["tictactoe", "connect4"])
def test_self_play_is_legal_and_its_examples_are_of_its_positions(game, count):
    for played in self_play(game, count):
        position = game.start()
        for move in played.moves:
            assert move in position.moves
            position = position.after(move)
        *searched, end = position.lineage()[played.opening :]
        assert end.is_over
        assert played.examples.states.tolist() == [list(each.state) for each in searched]
        for each, policy in zip(searched, played.examples.policies, strict=True):
            assert policy[list(each.moves)].sum() == approx(1) == policy.sum()
        assert played.examples.values[-1] == (0.5 if end.winner == DRAW else 1)
        assert 0 <= played.examples.values.min() <= played.examples.values.max() <= 1


@needs_numba
def test_compiled_self_play_equals_uncompiled():
    for plain, compiled in zip(self_play(CONNECT4, 2), self_play(CONNECT4, 2, best_kernel), strict=True):
        assert plain.moves == compiled.moves
        assert all(map(np.array_equal, plain.examples, compiled.examples))


def test_a_value_is_mixed_with_what_followed_unless_the_move_was_for_variety():
    assert value_targets([0.6, 0.2, 1.0], [True, True, True], 0.5) == approx([0.75, 0.1, 1.0])
    assert value_targets([0.6, 0.2, 1.0], [False, True, True], 0.5) == approx([0.6, 0.1, 1.0])
    assert value_targets([0.6, 0.2, 1.0], [True, True, True], 1) == approx([1, 0, 1])


def test_the_buffer_gives_only_its_latest_examples():
    buffer = ReplayBuffer(TICTACTOE, window_share=1, capacity=10)
    for start in range(0, 28, 7):
        numbers = np.arange(start, start + 7)
        buffer.add(Examples(numbers[:, None], numbers[:, None], numbers))
    states, policies, values = buffer.sample(300, np.random.default_rng(1))
    assert set(values) == set(range(18, 28))
    assert (states[:, 0] == values).all() and (policies[:, 0] == values).all()


def learned(game, seed, **options):
    *_, last = learn(untrained_network(game, seed), seed, **options)
    return last.network


@needs_numba
def test_a_seed_gives_the_same_network_on_any_number_of_cores():
    one, again, three, other = (
        learned(CONNECT4, seed, games=150, cores=cores, settings=QUICK)
        for seed, cores in ((1, 1), (1, 1), (1, 3), (2, 1))
    )
    assert one.checksum == again.checksum == three.checksum != other.checksum
    assert one.games == 150


@needs_numba
def test_learning_makes_the_first_guess_better():
    problems, network = problems_for(CONNECT4), learned(CONNECT4, 1, games=500)
    before, after = (share_of_mistakes(each, problems, 1) for each in (untrained_network(CONNECT4), network))
    assert after < 0.7 * before


def test_learning_goes_on_from_a_network_and_stops_when_asked():
    start, rounds = replace(untrained_network(TICTACTOE), games=7, seconds=100.0), []
    rounds += learn(start, 1, should_stop=lambda: len(rounds) > 2, settings=QUICK, kernels=plain_kernel)
    assert [(each.network.games, each.is_last) for each in rounds] == [
        (7, False),
        (11, False),
        (15, False),
        (15, True),
    ]
    assert rounds[-1].network.seconds > 100 and rounds[-1].losses.policy > 0
    assert start.checksum == untrained_network(TICTACTOE).checksum != rounds[-1].network.checksum


def test_a_failed_job_is_raised():
    with pytest.raises(ZeroDivisionError):
        in_parallel([lambda: 1, lambda: 1 / 0, lambda: 2], 2)


def test_learning_cannot_reach_the_solver_or_its_judge():
    reached = {
        path.parent.name for path in cache.files_reached_from([learn.__module__]) if "engines" in path.parts
    }
    assert "learning" in reached and "mcts" in reached
    assert not reached & {"solver", "teaching", "connect4"}


@needs_numba
def test_the_shipped_network_plays_well():
    assert share_of_mistakes(network_named(CONNECT4, ""), problems_for(CONNECT4), 100) <= 0.08
