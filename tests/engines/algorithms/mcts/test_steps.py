"""A trial's four steps, and going back through them."""

from random import Random

import pytest
from pytest import approx

from engines.algorithms.mcts import journal as mcts_journal
from engines.algorithms.mcts import reader as monte_carlo_reading
from engines.algorithms.mcts import run as monte_carlo_run
from engines.algorithms.mcts import runner as monte_carlo
from engines.algorithms.mcts import tree as mcts_tree
from engines.algorithms.mcts.snapshot import Phase
from engines.algorithms.sampling import tally_at
from engines.catalog import game_named
from engines.inspection.snapshot import OpenNodes, Status
from engines.rules import DRAW
from engines.runtime.kernels import PlainKernel
from tests.engines.fingerprint import Everything, outline
from tests.engines.helpers import CONNECT4, TICTACTOE, random_positions, searched
from tests.engines.toys import DICE, EXTRA_TURNS, REPETITION

FOLLOWING = OpenNodes(line_levels=0, follows_search=True)
BEARING_OFF = game_named("backgammon").read_position("bQAAwAYAAAAAAA 21")
CASES = [
    (TICTACTOE.read_position("X../.O./..X"), "trials=60"),
    (TICTACTOE.read_position("XO./.X./..O"), "trials=60,solver=on"),
    (CONNECT4.read_position("44455"), "trials=30,cutoff=2,c=0.3"),
    (random_positions(game_named("checkers"), 2)[1], "trials=12,cutoff=30"),
    (game_named("chess").read_position("7k/8/6KP/8/8/8/8/8 w - - 90 80"), "trials=15"),
    (BEARING_OFF, "trials=30,dice=chance,solver=on"),
    (BEARING_OFF, "trials=30,per_seed=12,solver=on"),
    (DICE.start(), "trials=40,per_seed=1"),
    (DICE.start(), "trials=40,per_seed=9"),
    (EXTRA_TURNS.start(), "trials=30,solver=on"),
    (REPETITION.start(), "trials=30"),
]
in_each_case = pytest.mark.parametrize(
    ("position", "options"), CASES, ids=[f"{position.game.name}:{options}" for position, options in CASES]
)


def state_at(search, step):
    snapshot = search.snapshot(Everything(follows_search=True), step)
    return snapshot.step, snapshot.now, snapshot.line, snapshot.fixed_dice, outline(snapshot.root)


def tallies(snapshot):
    return {node.path: tally_at(node) for node in snapshot.root.walk() if tally_at(node)}


def assert_every_way_gives_the_same_states(search, monkeypatch):
    steps = range(1, search.steps + 1)
    monkeypatch.setattr(monte_carlo, "SECONDS_TO_UNDO_A_TRIAL", 1e9)
    forwards = {step: state_at(search, step) for step in steps}
    assert [state[0] for state in forwards.values()] == list(steps)
    monkeypatch.setattr(monte_carlo, "SECONDS_TO_UNDO_A_TRIAL", 0)
    monkeypatch.setattr(monte_carlo, "SECONDS_TO_COPY_A_NODE", 0)
    for step in [*reversed(steps), *Random(0).choices(steps, k=25)]:
        assert state_at(search, step) == forwards[step]


@in_each_case
def test_a_step_reached_backwards_equals_that_step_reached_forwards(position, options, monkeypatch):
    assert_every_way_gives_the_same_states(searched(position, f"mcts:{options}"), monkeypatch)


def test_going_back_works_in_a_full_tree_and_past_the_end_of_the_journal(monkeypatch):
    monkeypatch.setattr(mcts_tree, "CAPACITY", 20)
    for module in (mcts_journal, monte_carlo_run, monte_carlo_reading):
        monkeypatch.setattr(module, "TRIALS_KEPT", 8)
    for position, spec in ((CONNECT4.start(), "mcts40"), (DICE.start(), "mcts:trials=40,per_seed=3")):
        assert_every_way_gives_the_same_states(searched(position, spec, kernels=PlainKernel), monkeypatch)


def test_a_step_back_runs_one_trial_at_most(monkeypatch):
    search, counts = searched(CONNECT4.start(), "mcts400"), []
    run = PlainKernel.run
    monkeypatch.setattr(
        PlainKernel, "run", lambda *arguments: counts.append(arguments[-1]) or run(*arguments)
    )
    for step in range(search.steps - 1, search.steps - 44, -1):
        search.snapshot(FOLLOWING, search.catch_up(step))
    assert counts == [1] * 10


@in_each_case
def test_each_phase_shows_what_it_did_and_nothing_later(position, options):
    search = searched(position, f"mcts:{options}")
    before, before_dice = {}, None
    for trial in range(1, search.decision.trials + 1):
        shots = [search.snapshot(Everything(), 4 * trial - back) for back in (3, 2, 1, 0)]
        select, expand, play_out, back_up = (shot.now for shot in shots)
        assert [(shot.now.phase, shot.now.trial) for shot in shots] == [
            (phase, trial) for phase in (Phase.SELECT, Phase.EXPAND, Phase.PLAY_OUT, Phase.BACK_UP)
        ]
        if before_dice and shots[0].fixed_dice.number != before_dice.number:
            before = {path: tally for path, tally in before.items() if len(path) <= 1}
        assert tallies(shots[0]) == tallies(shots[1]) == tallies(shots[2]) == before
        assert (select.playout, select.result, expand.playout, expand.result) == ((), None, (), None)

        assert expand.path == play_out.path == back_up.path
        assert select.path == (expand.path if expand.path in before else expand.path[:-1])
        if select.path != expand.path:
            unseen = shots[0].root.find(expand.path)
            assert unseen is None or unseen.is_unsearched
            assert shots[1].root.find(expand.path).status is Status.SEARCHING

        after, leaf = tallies(shots[3]), shots[3].root.find(back_up.path)
        route = {back_up.path[:length] for length in range(len(back_up.path) + 1)}
        assert {path for path in after if after[path] != before.get(path)} == route
        assert after[()].wins - (before[()].wins if before else 0) == play_out.result == back_up.result
        assert_playout_gives_its_result(search, leaf, play_out)
        before, before_dice = after, shots[3].fixed_dice


def assert_playout_gives_its_result(search, leaf, now):
    position, side = leaf.position, search.position.to_move
    for move in now.playout:
        assert position.after(move).state in {position.after(each).state for each in position.moves}
        position = position.after(move)
        assert position.last_move_name
    if position.is_over:
        assert now.result == {side: 1, DRAW: 0.5}.get(position.winner, 0)
    elif tally_at(leaf).proof:
        assert now.playout == ()
    else:
        evaluation = search.player.evaluation
        assert len(now.playout) == search.player.settings["cutoff"]
        card = evaluation.to_card(evaluation.function(position.state))
        assert now.result == approx((1 + (-card if side else card)) / 2, abs=1e-6)


def test_following_opens_the_route_and_marks_it():
    search = searched(CONNECT4.start(), "mcts:trials=80,c=0.2")
    for step in range(search.steps - 12, search.steps + 1):
        snapshot = search.snapshot(FOLLOWING, step)
        path = snapshot.now.path
        marked = [node.path for node in snapshot.root.walk() if node.path and node.status is Status.SEARCHING]
        assert marked == [path[: length + 1] for length in range(len(path))] != []


def test_the_next_key_step_is_the_end_of_a_trial():
    search = searched(TICTACTOE.start(), "mcts3")
    assert [search.next_key_step(step) for step in (0, 1, 3, 4, 11, 12)] == [4, 4, 4, 8, 12, None]
