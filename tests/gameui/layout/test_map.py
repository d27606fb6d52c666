"""The map of a random search, at a random step, is true to that search."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import game_named
from engines.inspection.columns import NOBODY
from engines.inspection.snapshot import OpenNodes, Revisit
from engines.rules import CHANCE
from engines.runtime.kernels import best_kernel
from gameui.layout.map.geometry import MapGeometry, curve
from gameui.layout.map.levels import lay_out_map
from gameui.layout.map.options import MapSize
from gameui.render.map.painter import MapPainter
from tests.engines.algorithms.depth_first.test_recorder import scouted
from tests.engines.helpers import CONNECT4, needs_numba, random_game, searched, whole_tree

SIZE = MapSize(860, 560, 1)
SEARCHES = [
    ("tictactoe", "minimax:depth=3"),
    ("tictactoe", "negamax:depth=5,book=off"),
    ("tictactoe", "mcts:trials=150,solver=on"),
    ("connect4", "alphabeta:depth=4,order=random"),
    ("connect4", "deepening:depth=4"),
    ("connect4", "mcts200"),
    ("checkers", "deepening:depth=3"),
    ("chess", "alphabeta:depth=2"),
    ("backgammon", "mcts:trials=40,per_seed=15"),
    ("backgammon", "mcts:trials=40,dice=chance"),
    ("connect4", "random"),
]


@st.composite
def moments(draw):
    game, spec = draw(st.sampled_from(SEARCHES))
    seed = draw(st.integers(0, 999))
    line = [
        each for each in random_game(game_named(game), seed)[:14] if each.moves and each.to_move != CHANCE
    ]
    search = searched(draw(st.sampled_from(line)), spec, seed)
    return search, draw(st.integers(min(2, search.steps), search.steps) | st.just(search.steps))


def map_of(search, step=None, root=(), by_work=None, pixels=SIZE.across):
    open_nodes = OpenNodes(frozenset(root[:end] for end in range(len(root) + 1)), map_root=root)
    with search.columns(open_nodes, step) as (snapshot, columns):
        return lay_out_map(columns, pixels, by_work), snapshot


def places_of(tree):
    return [(number, place) for number, level in enumerate(tree.levels) for place in range(len(level.left))]


def contents(tree):
    return [[each.tolist() for each in (*level[:-1], *level.details)] for level in tree.levels], tree.counts


@given(moments(), st.booleans(), st.sampled_from([30, 800]))
def test_children_lie_inside_their_parent_and_do_not_overlap(moment, by_work, pixels):
    tree, _ = map_of(*moment, by_work=by_work, pixels=pixels)
    left, right = np.array([0.0]), np.array([1.0])
    for level in tree.levels:
        assert (level.left >= left[level.parent] - 1e-9).all() and (
            level.right <= right[level.parent] + 1e-9
        ).all()
        assert (level.left <= level.right).all() and (level.right[:-1] <= level.left[1:] + 1e-9).all()
        left, right = level.left, level.right


@given(moments())
def test_the_counts_are_those_of_the_tree_at_that_step(moment):
    search, step = moment
    plies = [len(node.path) for node in whole_tree(search, step).walk() if not node.is_unsearched]
    counts = [count.nodes for count in map_of(search, step)[0].counts]
    assert counts == [plies.count(ply) for ply in range(1, max(plies) + 1)]
    if step == search.steps and not (search.rule or search.dice_are_fixed):
        decision = search.decision
        assert 1 + sum(counts) == (decision.depths[-1].nodes if decision.depths else decision.nodes)


@settings(max_examples=40)
@given(moments())
def test_every_branch_is_a_node_with_that_status_and_colour(moment):
    search, step = moment
    tree, root = map_of(search, step, pixels=10**6)[0], whole_tree(search, step)
    for number, place in places_of(tree):
        level, node = tree.levels[number], root.find(tree.path_to(number, place))
        mover, side = node.position.previous.to_move, level.details.side[place]
        assert (level.status[place], level.details.mover[place]) == (node.status.value, mover)
        is_plain = node.stats.has_result and mover != CHANCE and not getattr(node.stats, "proof", None)
        if node.is_finished and is_plain and level.details.strength[place]:
            favoured = node.stats.favoured_side(mover, search.position.max_player, 2)
            assert side == (NOBODY if favoured is None else favoured)


@settings(max_examples=40)
@given(moments(), st.sampled_from([4, 8, 12, 16]), st.randoms())
def test_pointing_at_a_branch_finds_its_node(moment, along, random):
    tree, snapshot = map_of(*moment)
    geometry = MapGeometry(tree, snapshot.root, SIZE, 1)
    for card in geometry.cards:
        assert geometry.path_at(card.x, geometry.cards_top + 5) == card.node.path
    drawn = [(number, place) for number, place in places_of(tree) if 0 < number < len(geometry.xs)]
    for number, place in random.sample(drawn, min(30, len(drawn))):
        path = tree.path_to(number, place)
        x, y = curve(*geometry.points_along(path)[-2:])[along]
        assert geometry.path_at(x, y) == path


@settings(max_examples=30)
@given(moments())
def test_a_step_is_the_same_reached_forwards_or_backwards(moment):
    search, step = moment
    backwards = contents(map_of(search, step)[0])
    fresh = search.player.search(search.position, search.seed, search._kernels)
    fresh.run(step + -step % search.stride or None)
    if not fresh.decision.depths:  # stopped there, deepening shows the depth before
        assert contents(map_of(fresh, step)[0]) == backwards
    for other in (search.steps, min(2, search.steps), max(step - 1, min(2, step))):
        map_of(search, other)
        assert contents(map_of(search, step)[0]) == backwards


def test_with_equal_parts_no_node_moves_while_the_search_runs():
    search = searched(CONNECT4.read_position("44433"), "alphabeta:depth=3")
    final, _ = map_of(search)
    middles = {final.path_to(*each): final.levels[each[0]].middle[each[1]] for each in places_of(final)}
    for step in range(2, search.steps, 17):
        tree, _ = map_of(search, step)
        for number, place in places_of(tree):
            assert tree.levels[number].middle[place] == pytest.approx(middles[tree.path_to(number, place)])


def test_the_counts_beside_minimaxs_are_minimaxs():
    position = CONNECT4.read_position("44433")
    pruned, whole = (searched(position, f"{name}:depth=4") for name in ("alphabeta", "minimax"))
    tree, snapshot = map_of(pruned)
    assert [count.out_of for count in tree.counts] == [count.nodes for count in map_of(whole)[0].counts]
    assert (
        f"{pruned.decision.nodes:,} of minimax's {whole.decision.nodes:,}"
        in pruned.map_heading(snapshot, True, False)[1]
    )


def test_the_branches_that_are_kept_depend_on_the_width_and_not_on_the_tree():
    tree, _ = map_of(searched(CONNECT4.start(), "minimax:depth=5"), pixels=100)
    assert [count.nodes for count in tree.counts] == [7, 49, 343, 2401, 16807]
    assert len(tree.levels) == 5 and max(len(level.left) for level in tree.levels) <= 400


def test_levels_that_were_not_recorded_are_counted_drawn_and_can_be_gone_into(monkeypatch):
    whole = searched(CONNECT4.start(), "alphabeta:depth=5")
    monkeypatch.setattr("engines.algorithms.depth_first.runner.ROOM_PER_TOP_LEVEL", 0)
    monkeypatch.setattr("engines.algorithms.depth_first.runner.CAPACITY", 200)
    cramped = searched(CONNECT4.start(), "alphabeta:depth=5")
    tree, _ = map_of(cramped)
    assert tree.counts == map_of(whole)[0].counts
    assert tree.levels[0].details.unkept_levels[-1] == 4
    assert not map_of(cramped, cramped.steps - 9)[0].counts[-1].is_whole
    for root in [(6,), whole.decision.line[:3]]:
        inside, truth = (map_of(each, root=root)[0] for each in (cramped, whole))
        assert inside.path == root and inside.plies == truth.plies
        assert contents(inside)[0][0][:-1] == contents(truth)[0][0][:-1]


def test_a_branch_that_the_search_has_not_reached_gives_the_map_of_the_node_above():
    search = searched(CONNECT4.start(), "minimax:depth=3")
    assert map_of(search, 20, root=(0, 5))[0].path == (0,)


def test_two_visits_of_one_move_share_its_part():
    tree, _ = map_of(scouted(game_named("tree").read_position("[[3, 4], [7, 5]]"), 2))
    assert [tree.path_to(0, place) for place in range(3)] == [(0,), (1,), (Revisit(1, 2),)]
    assert tree.levels[0].share.tolist() == [0.5, 0.25, 0.25]


@pytest.mark.parametrize("least_plies", [0, 3])
@pytest.mark.parametrize("height", [30, 70, 110])
def test_a_map_with_no_room_for_branches_has_only_its_cards(height, least_plies):
    search = searched(game_named("chess").start(), "alphabeta:depth=2")
    painter = MapPainter(MapSize(560, height, 1, least_plies=least_plies))
    _, picture = painter.read(search, OpenNodes(frozenset({()}), map_root=()), None, complete=True)
    assert picture.geometry.cards and len(picture.geometry.rows) == 1


def test_a_search_that_pruned_nothing_says_so():
    search = searched(CONNECT4.start(), "alphabeta:depth=1")
    heading = search.map_heading(map_of(search)[1], True, False)
    assert heading == ("nothing could be pruned", "It searched all of minimax's 8 nodes.")


@needs_numba
def test_a_big_tree_is_counted_in_mid_search():
    search = searched(game_named("tictactoe").start(), "minimax", kernels=best_kernel)
    counts = map_of(search, search.steps - 1)[0].counts
    assert 1 + sum(count.nodes for count in counts) == 549_946 and all(count.is_whole for count in counts)
