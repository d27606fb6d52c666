from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count, pairwise
from math import log, sqrt

import pytest

from engines.algorithms.mcts import run as monte_carlo_run
from engines.algorithms.mcts import runner as monte_carlo
from engines.algorithms.mcts import tree as mcts_tree
from engines.algorithms.sampling import tally_at
from engines.inspection.snapshot import OpenNodes
from engines.rules import CHANCE, DRAW
from engines.runtime.kernels import PlainKernel, best_kernel, plain_kernel
from tests.engines.fingerprint import fingerprint, outline
from tests.engines.helpers import CONNECT4, TICTACTOE, new_search, root_of, searched, whole_tree
from tests.engines.toys import DICE, EXTRA_TURNS, REPETITION, chase, pig

POSITIONS = [
    TICTACTOE.read_position("X../.O./..X"),
    CONNECT4.read_position("44455"),
    DICE.start(),
    EXTRA_TURNS.start(),
    REPETITION.start().after(chase.FORWARD).after(chase.FORWARD),
]
in_each_game = pytest.mark.parametrize("position", POSITIONS, ids=lambda position: position.game.name)


def spec_for(position, options):
    """An MCTS that keeps rolls in its tree, if it has a choice of what to do with them."""
    has_choice = "dice" in new_search(position, "mcts").player.settings
    return f"mcts:{options}{',dice=chance' * has_choice}"


def visits(node):
    return tally_at(node).visits if tally_at(node) else 0


def assert_visits_add_up(root):
    for node in (node for node in root.walk() if node.children):
        own_playout = node is not root
        assert visits(node) == own_playout + sum(map(visits, node.children))


@in_each_game
def test_visits_add_up(position):
    search = searched(position, spec_for(position, "trials=500"))
    root, decision = whole_tree(search), search.decision
    tried = [node for node in root.walk() if tally_at(node)]
    assert visits(root) == decision.trials == 500
    assert_visits_add_up(root)
    assert (decision.nodes, decision.depth) == (len(tried), max(len(node.path) for node in tried))
    assert not any(node.children for node in tried if node.position.is_over)


@in_each_game
def test_the_root_counts_for_the_side_that_searches(position):
    root = root_of(searched(position, "mcts100"))
    assert tally_at(root).wins == sum(tally_at(child).wins for child in root.children)


@in_each_game
@pytest.mark.parametrize("c", [0.3, 1.41])
def test_each_trial_follows_uct_and_credits_the_side_that_moved(position, c):
    search = searched(position, spec_for(position, f"trials=90,c={c}"))
    for before, after in pairwise(whole_tree(search, step) for step in range(4, 361, 4)):
        first_players_results = set()
        while before.children:
            (index,) = (i for i, old in enumerate(before.children) if visits(after.children[i]) > visits(old))
            old, new, mover = before.children[index], after.children[index], before.position.to_move
            if mover != CHANCE:
                if all(map(visits, before.children)):
                    scores = [
                        tally_at(child).mean + c * sqrt(log(visits(before)) / visits(child))
                        for child in before.children
                    ]
                    assert scores[index] == pytest.approx(max(scores))
                else:
                    assert visits(old) == 0
                gain = tally_at(new).wins - (tally_at(old).wins if tally_at(old) else 0)
                first_players_results.add(1 - gain if mover else gain)
            before, after = old, new
        assert first_players_results in ({0}, {0.5}, {1})
        if after.position.is_over:
            assert first_players_results == {{0: 1, 1: 0, DRAW: 0.5}[after.position.winner]}


def test_rolls_come_as_often_as_their_probabilities_say():
    search = searched(DICE.start(), spec_for(DICE.start(), "trials=4000,c=100"))
    throw = whole_tree(search).find((pig.THROW,))
    shares = [visits(roll) / visits(throw) for roll in throw.children]
    assert shares == pytest.approx([0.5, 0.375, 0.125], abs=0.04)


@pytest.mark.parametrize("game", [DICE, EXTRA_TURNS, REPETITION], ids=lambda game: game.name)
def test_playouts_score_what_random_play_is_worth(game):
    def worth(position, side, likelihood=1.0):
        if position.is_over:
            return likelihood * {side: 1, DRAW: 0.5}.get(position.winner, 0)
        if likelihood < 1e-4:  # a line this rare cannot matter
            return likelihood / 2
        return sum(
            worth(
                position.after(move),
                side,
                likelihood
                * (position.probability(move) if position.to_move == CHANCE else 1 / len(position.moves)),
            )
            for move in position.moves
        )

    position = {
        DICE: DICE.start().after(pig.THROW).after(3).after(pig.STEP),
        EXTRA_TURNS: EXTRA_TURNS.start().after(3).after(3),
        REPETITION: POSITIONS[-1].after(chase.FORWARD),
    }[game]
    # With room for the root alone, every trial is one playout from there.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(mcts_tree, "CAPACITY", 1 + len(position.moves))
        root = root_of(searched(position, spec_for(position, "trials=4000,c=100"), kernels=PlainKernel))
    for child in root.children:
        assert tally_at(child).mean == pytest.approx(worth(child.position, position.to_move), abs=0.05)


def test_trials_go_on_in_a_full_tree(monkeypatch):
    monkeypatch.setattr(mcts_tree, "CAPACITY", 50)
    search = searched(CONNECT4.read_position("12121"), "mcts1000", kernels=PlainKernel)
    assert 50 - 7 < search.footprint <= 50
    assert sum(map(visits, root_of(search).children)) == search.decision.trials == 1000
    assert search.decision.move == 0


def test_a_forced_move_needs_no_trials_in_a_game_but_is_analysed():
    analysed = searched(TICTACTOE.read_position("XOX/XOO/OX."), "mcts:trials=20")
    assert (analysed.decision.trials, analysed.decision.tally.mean) == (20, 0.5)
    search = analysed.player.search_in_game(analysed.position, 1)
    search.run()
    assert (search.decision.move, search.steps, search.rule.name) == (8, 0, "forced move")


def test_final_chooses_by_visits_or_by_mean():
    differed = False
    for seed in range(20):
        by_visits, by_mean = (
            searched(CONNECT4.start(), f"mcts40:final={how}", seed) for how in ("visits", "mean")
        )
        tallies = [tally_at(child) for child in root_of(by_visits).children]
        assert by_visits.decision.tally.visits == max(tally.visits for tally in tallies)
        assert by_mean.decision.tally.mean == max(tally.mean for tally in tallies)
        differed |= by_visits.decision.move != by_mean.decision.move
    assert differed


def test_the_seed_decides_the_tree():
    one, same, other = (fingerprint(searched(CONNECT4.start(), "mcts50", seed)) for seed in (1, 1, -1))
    assert one == same != other


def test_a_timed_search_is_repeated_by_its_count():
    timed = searched(CONNECT4.start(), "mcts:time=0.02")
    assert not timed.decision.stopped_early
    assert fingerprint(searched(CONNECT4.start(), "mcts:time=0.001", steps=timed.steps)) == fingerprint(timed)
    assert fingerprint(searched(CONNECT4.start(), f"mcts{timed.decision.trials}")) == fingerprint(timed)


@in_each_game
def test_an_earlier_step_looks_as_it_did_then(position):
    finished = searched(position, "mcts200")
    for step in (600, 4, 8, 796, 148, 800):
        assert outline(whole_tree(finished, step)) == outline(
            whole_tree(searched(position, "mcts200", steps=step))
        )
    assert tally_at(whole_tree(finished, 0)) is None


def test_stepping_slowly_does_not_make_the_next_catch_up_long(monkeypatch):
    search = searched(TICTACTOE.start(), "mcts1000")
    monkeypatch.setattr(monte_carlo_run, "perf_counter", lambda: 0.0)
    monkeypatch.setattr(monte_carlo, "SECONDS_TO_UNDO_A_TRIAL", 1e9)
    for step in range(1, 401):
        search.catch_up(step)
    monkeypatch.setattr(
        monte_carlo_run, "perf_counter", partial(next, count())
    )  # each batch uses up its time
    assert 400 < search.catch_up(3900) <= 408


def test_a_search_stopped_before_it_starts_still_gives_a_move():
    search = new_search(CONNECT4.start(), "mcts:time=3600")
    assert search.snapshot(OpenNodes()) is None
    search.stop()
    assert (search.run().stopped_early, search.decision.trials) == (True, 1)


@pytest.mark.parametrize("kernels", [plain_kernel, best_kernel])
def test_another_thread_sees_whole_trials_and_can_stop_the_search(kernels):
    search = new_search(CONNECT4.start(), "mcts:time=3600", kernels=kernels)
    kernels(search.player.source)
    snapshots = {}
    with ThreadPoolExecutor(1) as worker:
        running = worker.submit(search.run)
        try:
            while len(snapshots) < 15 and not running.done():
                if snapshot := search.snapshot(OpenNodes(line_levels=3)):
                    snapshots[snapshot.step] = snapshot
        finally:
            search.stop()
    assert running.result().stopped_early
    for step, snapshot in snapshots.items():
        assert 4 * visits(snapshot.root) == step
        assert_visits_add_up(snapshot.root)


@in_each_game
def test_trends_hold_the_root_moves_tallies_as_they_were(position):
    search = searched(position, "mcts400")
    trends = search.trends()
    steps = sorted({step for notes in trends.values() for step, _ in notes})
    assert (steps[0], steps[-1]) == (search.stride, search.steps)
    assert len(steps) < 120
    assert max(later - earlier for earlier, later in pairwise(steps)) <= search.steps / 50
    for step in steps[::9]:
        noted = {move: dict(notes)[step] for move, notes in trends.items() if step in dict(notes)}
        children = search.snapshot(OpenNodes(), step).root.children
        assert noted == {child.path[0]: tally_at(child) for child in children if tally_at(child)}
