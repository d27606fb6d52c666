"""The `network` evaluation, and the script that trains it."""

from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.fitting.train_backgammon import forward, gradient, train, write_inputs
from engines import rules
from engines.catalog import player_named
from engines.games.backgammon.board import TURN, WHITE
from engines.games.backgammon.features import network_features
from engines.games.backgammon.network import FEATURES, INPUTS, ROWS, WEIGHTS, network, phase_of
from engines.games.backgammon.notation import GAME, with_sides_swapped
from engines.games.backgammon.terms import NETWORK
from engines.inspection.snapshot import OpenNodes
from engines.runtime.binding import Binding
from engines.runtime.cache import files_reached_from
from engines.runtime.kernels import Source, load_or_compile, plain_kernel
from engines.structs import Rows, Struct, rows
from engines.vectors import WIDTH, StoredMatrix
from tests.engines.helpers import move_name, needs_numba, random_game, searched

STATES = [position.state for seed in range(4) for position in random_game(GAME, seed)[seed:-1:5]]


class OneState(Struct):
    states: Rows = rows(1, "state")


def evaluate_one(memory: OneState) -> float:
    return rules.evaluate(memory.states[0])


def inputs_of(states):
    inputs = np.zeros(len(states) * INPUTS)
    for index, state in enumerate(states):
        write_inputs(state, inputs, index * INPUTS)
    return inputs.reshape(-1, INPUTS)


def test_the_forward_pass_agrees_with_plain_numpy():
    weights = WEIGHTS.numbers.reshape(2, ROWS, WIDTH)
    assert len(network_features(STATES[0], WHITE)) == FEATURES
    assert {phase_of(state) for state in STATES} == {0, 1}
    for state in STATES:
        (value,), _ = forward(weights[phase_of(state)], inputs_of([state]))
        assert network(state) == pytest.approx(value if state[TURN] == WHITE else -value, abs=1e-4)
        assert -1 <= network(state) <= 1


@needs_numba
def test_compiled_it_gives_the_same_bits():
    kernel = load_or_compile(Source(evaluate_one, Binding(GAME.rules, network)))
    memory = kernel.new(OneState)
    for state in STATES:
        memory.states[0][:] = state
        assert kernel.run(memory) == network(state)


def test_neither_side_is_favoured():
    for state in STATES[1:]:
        if state[TURN] == WHITE:
            assert network(with_sides_swapped(state)) == -network(state)


def test_new_weights_make_new_compiled_code():
    assert WEIGHTS.path in files_reached_from([network.__module__])


def test_weights_of_another_version_are_refused():
    with pytest.raises(ValueError, match="has version 1, and not 2"):
        StoredMatrix(WEIGHTS.path, WEIGHTS.name, version=2)[0]


def test_the_gradient_agrees_with_finite_differences():
    random, inputs = np.random.default_rng(0), inputs_of(STATES)
    weights, targets = random.normal(0, 0.1, (ROWS, WIDTH)), random.uniform(-1, 1, len(STATES))

    def cross_entropy(weights):
        chances, wanted = (1 + forward(weights, inputs)[0]) / 2, (1 + targets) / 2
        return -np.mean(wanted * np.log(chances) + (1 - wanted) * np.log(1 - chances))

    slope = gradient(weights, inputs, targets)
    for part in (slice(0, INPUTS), slice(INPUTS, ROWS)) * 3:
        step = np.zeros_like(weights)
        step[part] = random.normal(0, 1e-8, step[part].shape)
        rise = (cross_entropy(weights + step) - cross_entropy(weights - step)) / 2
        assert rise == pytest.approx((slope * step).sum(), rel=1e-4, abs=0)


def test_a_seeded_run_repeats():
    def uncompiled(source):
        def new(struct):
            run = plain_kernel(source).new(struct)
            for name in (
                "weights",
                "inputs",
                "targets",
                "phases",
            ):  # to be shared, as a compiled struct's are
                setattr(run, name, np.asarray(getattr(run, name)))
            return run

        return SimpleNamespace(new=new, run=plain_kernel(source).run)

    first, again, other = (train(1, 12, seed, uncompiled) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other) and not np.array_equal(first, train(0, 12, 1, uncompiled))


@pytest.mark.parametrize(
    ("roll", "play"), [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7"), ("65", "24/13")]
)
def test_it_knows_the_standard_opening_plays(roll, play):
    search = searched(GAME.read_position(f"4HPwATDgc/ABMA {roll}"), "minimax:depth=1,eval=network")
    assert move_name(search) == play
    chance = (1 + search.decision.score.value) / 2
    assert 0.5 < chance < 0.6
    assert f"gives White an estimated {chance:.0%} chance of winning" in search.reason()
    snapshot = search.snapshot(OpenNodes())
    leaf = search.describe(snapshot, snapshot.root.find((snapshot.root.best_visit,)))
    assert f"White's chance of winning at {chance:.0%}" in " ".join(leaf.sentences)


def test_its_one_term_is_each_side_s_chance():
    for state in STATES:
        (term,) = NETWORK.terms(state)
        assert term.first + term.second == pytest.approx(1)
        assert term.first - term.second == pytest.approx(network(state))


def test_the_strongest_players_use_it():
    for spec in ("hard", "expert", GAME.adviser, "deepening"):
        assert player_named(spec, GAME).evaluation is NETWORK
