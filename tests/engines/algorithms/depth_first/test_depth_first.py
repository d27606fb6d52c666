"""Minimax, negamax and alpha-beta: what their trees say, at the end and at every step."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from engines.algorithms.depth_first import recorder
from engines.algorithms.depth_first import runner as depth_first
from engines.algorithms.depth_first.statistics import Cut, stats_of
from engines.inspection.snapshot import OpenNodes, Status
from engines.rules import CHANCE, DRAW
from engines.runtime.kernels import best_kernel, plain_kernel
from tests.engines.fingerprint import outline
from tests.engines.helpers import (
    CONNECT4,
    DEPTH_FIRST,
    TICTACTOE,
    assert_score_is_true,
    assert_tree_is_true,
    children_by_name,
    decisive,
    needs_numba,
    new_search,
    oracle_for,
    random_game,
    random_positions,
    root_of,
    searched,
    whole_tree,
)
from tests.engines.toys import DICE, EXTRA_TURNS, REPETITION, chase, pig

LATE_TICTACTOE = [each for each in random_positions(TICTACTOE, 30) if len(each.moves) <= 6]
CASES = {
    "tictactoe": (LATE_TICTACTOE, 9),
    "connect4": (random_positions(CONNECT4, 12), 3),
    "dice": (random_positions(DICE, 8), 4),
    "extra turns, to the end": (random_positions(EXTRA_TURNS, 8), 10),
    "extra turns, estimated": (random_positions(EXTRA_TURNS, 8), 4),
    "repetition": (random_positions(REPETITION, 12), 7),
}


@pytest.mark.parametrize("case", CASES)
def test_every_score_is_true_and_the_move_is_a_best_one(case):
    positions, depth = CASES[case]
    for seed, position in enumerate(positions):
        searches = {spec: searched(position, f"{spec},depth={depth}", seed) for spec in DEPTH_FIRST}
        oracle = oracle_for(searches["minimax:"])
        value = oracle.value(position, depth)
        for spec, search in searches.items():
            root, decision = whole_tree(search), search.decision
            assert_tree_is_true(root, depth, oracle)
            assert decision.nodes == sum(not node.is_unsearched for node in root.walk())
            chosen = root.find((decision.move,))
            chosen_value = oracle.value(chosen.position, depth - 1)
            if spec.startswith("negamax") and decisive(value):  # any win will do for it
                assert decisive(chosen_value) == decisive(stats_of(root).score.value) == decisive(value)
            else:
                assert chosen_value - decisive(chosen_value) == value
                assert all(
                    stats_of(root.find(decision.line[:ply])).score.is_exact
                    for ply in range(len(decision.line) + 1)
                )


@needs_numba
def test_deeper_connect4_searches_agree_with_the_oracle():
    for seed, position in enumerate(random_positions(CONNECT4, 6)):
        searches = [searched(position, f"{spec},depth=5", seed, best_kernel) for spec in DEPTH_FIRST[2:]]
        oracle = oracle_for(searches[0])
        for search in searches:
            assert search.decision.score.is_exact
            assert_tree_is_true(root_of(search), 5, oracle)


def test_a_cut_on_equality_leaves_a_bound_and_keeping_leaves_a_value():
    position = TICTACTOE.read_position("X../.O./...")
    pruned, kept = (
        children_by_name(root_of(searched(position, f"alphabeta:equality={equality}")))
        for equality in ("prune", "keep")
    )
    assert [stats_of(pruned[name]).score.text() for name in ("b1", "c1")] == ["0", "≤ 0"]
    assert [stats_of(kept[name]).score.text() for name in ("b1", "c1")] == ["0", "0"]


def test_fail_hard_keeps_inside_the_window_and_fail_soft_does_not():
    def strays(fail):
        root = whole_tree(searched(CONNECT4.start(), f"alphabeta:depth=4,fail={fail}"))
        inner = [node for node in root.walk() if node.children]
        return sum(
            not stats_of(node).window[0].value <= stats_of(node).score.value <= stats_of(node).window[1].value
            for node in inner
        )

    assert strays("hard") == 0 < strays("soft")


def test_ghosts_are_the_moves_after_a_cut():
    root = whole_tree(searched(CONNECT4.start(), "alphabeta:depth=4"))
    assert {stats_of(node).cut for node in root.walk()} == {None, Cut.WINDOW_CLOSED}
    for node in (node for node in root.walk() if node.children):
        ghosts = [child.status is Status.PRUNED for child in node.children]
        assert tuple(child.path[-1] for child in node.children) == node.position.moves
        assert ghosts == sorted(ghosts)
        assert any(ghosts) == (stats_of(node).cut is not None)


def test_random_order_follows_the_seed():
    def order(seed):
        root = root_of(searched(CONNECT4.start(), "alphabeta:depth=1,order=random", seed))
        return tuple(child.path for child in root.children)

    assert order(1) == order(1) != order(2)


@pytest.mark.parametrize(
    ("text", "cut", "tried", "score"),
    [("X../OX./O..", Cut.WINS_AT_ONCE, ["c3"], "+9"), ("XO./.../...", Cut.FOUND_A_WIN, ["c1", "a2"], "≥ +5")],
)
def test_negamax_shows_which_shortcut_applied(text, cut, tried, score):
    root = root_of(searched(TICTACTOE.read_position(text), "negamax"))
    assert (stats_of(root).cut, stats_of(root).score.text()) == (cut, score)
    assert [
        name for name, child in children_by_name(root).items() if child.status is not Status.SKIPPED
    ] == tried


@pytest.mark.parametrize("spec", DEPTH_FIRST)
def test_dice_are_averaged_once_and_a_win_counts_as_the_top_estimate(spec):
    position = DICE.start().after(pig.THROW).after(3).after(pig.STEP)  # 3 against 1
    throw = whole_tree(searched(position, f"{spec},depth=2")).find((pig.THROW,))
    # Half the time a blank, and the opponent steps to 2. Otherwise a win.
    assert throw.position.to_move == CHANCE
    assert stats_of(throw).score.value == 0.5 * (3 - 2) + 0.5 * pig.SURE_WIN
    assert (stats_of(throw).score.is_exact, stats_of(throw).score.proven) == (True, False)


def test_the_third_occurrence_of_a_position_is_a_draw():
    positions = [position for seed in range(60) for position in random_game(REPETITION, seed)]
    for position in positions:
        occurrences = [each.state[:3] for each in position.lineage()].count(position.state[:3])
        assert (position.winner == DRAW) == (occurrences == 3)
    assert any(position.winner == DRAW for position in positions)


@pytest.mark.parametrize("spec", DEPTH_FIRST)
def test_a_search_counts_repetitions_from_before_it_began(spec):
    position = REPETITION.start()
    for _ in range(3):
        position = position.after(chase.FORWARD)
    repeating = root_of(searched(position, f"{spec},depth=1")).find((chase.FORWARD,))
    assert stats_of(repeating).score.meaning == "a draw"


@pytest.mark.parametrize("spec", DEPTH_FIRST)
@pytest.mark.parametrize(
    ("position", "depth"),
    [(TICTACTOE.read_position("XO./.X./O.."), 3), (DICE.start(), 2)],
    ids=["tictactoe", "dice"],
)
def test_an_earlier_step_looks_as_it_did_then(spec, position, depth):
    spec = f"{spec},depth={depth}"
    finished = searched(position, spec)
    oracle = oracle_for(finished)
    assert finished.steps == 2 * finished.decision.nodes
    for step in range(1, finished.steps + 1):
        limited = searched(position, spec, steps=step)
        rewound, then = whole_tree(finished, step), whole_tree(limited)
        assert (limited.steps, limited.decision.stopped_early) == (step, step < finished.steps)
        assert_tree_is_true(rewound, depth, oracle)
        if "order=best" in spec:  # stopped while it is ordering a node's moves, it has none to show
            rewound, then = (
                [row for row in outline(root, ["child_count"]) if row[0]["status"] is not Status.WAITING]
                for root in (rewound, then)
            )
            assert rewound == then
        else:
            assert outline(rewound) == outline(then)


@pytest.mark.parametrize("spec", ["minimax:", "negamax:", "alphabeta:order=best"])
def test_a_search_stopped_before_it_starts_still_gives_a_legal_move(spec):
    search = new_search(CONNECT4.read_position("111111"), f"{spec},depth=40")
    assert search.snapshot(OpenNodes()) is None
    search.stop()
    decision = search.run()
    assert (decision.stopped_early, decision.score, decision.nodes) == (True, None, 1)
    assert decision.move in search.position.moves


@pytest.mark.parametrize("kernels", [plain_kernel, best_kernel])
def test_another_thread_can_watch_and_stop_a_search_and_its_count_repeats_it(kernels):
    search = new_search(CONNECT4.start(), "alphabeta:depth=40", kernels=kernels)
    with ThreadPoolExecutor(1) as worker:
        running = worker.submit(search.run)
        try:
            while search.steps < 2000 and not running.done():
                threading.Event().wait(0.001)
            live = search.snapshot(OpenNodes(line_levels=40))
        finally:
            search.stop()
    assert running.result().stopped_early
    assert live.root.status is Status.SEARCHING

    again = searched(CONNECT4.start(), "alphabeta:depth=40", kernels=kernels, steps=search.steps)
    assert (again.decision.line, again.decision.nodes) == (search.decision.line, search.decision.nodes)
    rewound = again.snapshot(OpenNodes(line_levels=40), live.step)
    # A node's moves may be listed, or not yet, in the instant after it is entered.
    entered = [
        [
            (node.path, node.status, stats_of(node).score)
            for node in snapshot.root.walk()
            if not node.is_unsearched
        ]
        for snapshot in (live, rewound)
    ]
    assert entered[0] == entered[1]


def test_a_stopped_search_plays_the_best_move_that_it_finished():
    position = TICTACTOE.read_position("X../OX./O..")
    root = root_of(searched(position, "minimax"))
    all_but_the_last = 1 + 2 * sum(child.nodes for child in root.children[:-1])
    decision = searched(position, "minimax", steps=all_but_the_last).decision
    assert (position.name_line(decision.line)[0], decision.score.text()) == ("b1", "≥ +7")


@pytest.mark.parametrize("spec", ["minimax:", "negamax:", "alphabeta:order=random", "alphabeta:order=best"])
@pytest.mark.parametrize(
    ("position", "depth"), [(EXTRA_TURNS.start(), 7), (DICE.start(), 3)], ids=["extra turns", "dice"]
)
def test_opening_what_was_not_recorded_shows_the_same_tree(monkeypatch, spec, position, depth):
    spec = f"{spec},depth={depth}"
    roomy = searched(position, spec)
    monkeypatch.setattr(depth_first, "CAPACITY", 60)
    monkeypatch.setattr(depth_first, "ROOM_PER_TOP_LEVEL", 18)
    cramped = searched(position, spec)
    reopened = whole_tree(cramped)
    assert not all(node.recorded for node in reopened.walk())
    assert outline(reopened, ["recorded"]) == outline(whole_tree(roomy), ["recorded"])


@needs_numba
def test_a_search_too_big_to_record_can_be_opened_to_its_leaves():
    search = searched(CONNECT4.start(), "alphabeta:depth=10", kernels=best_kernel)
    assert search.footprint <= recorder.CAPACITY < search.decision.nodes
    way = [root_of(search)]
    while way[-1].child_count:
        open_nodes = OpenNodes(frozenset(node.path for node in way))
        node = search.snapshot(open_nodes).root.find(way[-1].path)
        assert node.nodes == 1 + sum(child.nodes for child in node.children)
        way.append([child for child in node.children if not child.is_unsearched][-1])
    assert not all(node.recorded for node in way)
    for ply, node in enumerate(way):
        if ply > 0 and node.child_count:
            direct = searched(node.position, f"alphabeta:depth={10 - ply}", kernels=best_kernel)
            assert_score_is_true(stats_of(node).score, (-1) ** ply * direct.decision.score.value)
