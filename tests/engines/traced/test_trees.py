"""A file's tree is the one that it searched, and is read as any other search's is."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from engines.algorithms.base import spec_text
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.inspection.columns import is_cut, is_visited
from engines.inspection.snapshot import OpenNodes, Status
from engines.records.saved_searches import stored_player
from engines.traced.showing.explanations import LINES_SHOWN, lines_around
from tests.engines.helpers import PROJECT
from tests.engines.traced.helpers import ALPHA_BETA, SHAPES, TICTACTOE, written

WHOLE = OpenNodes(whole_levels=9)


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    return player_named(str(written(tmp_path_factory.mktemp("student"))), TICTACTOE)


def searched(player, position):
    search = player.search(player.game.read_position(position) if isinstance(position, str) else position, 1)
    search.run()
    return search


def test_a_plain_alpha_beta_visits_the_same_nodes_as_ours(mine):
    random, ours, compared = Random(1), player_named("alphabeta", TICTACTOE), 0
    while compared < 25:
        position = TICTACTOE.start()
        for _ in range(random.randint(3, 6)):
            position = position.after(random.choice(position.moves)) if position.moves else position
        if position.is_over:
            continue
        searches = [searched(player, position) for player in (mine, ours)]
        trees = [[(n.path, n.status) for n in each.snapshot(WHOLE).root.walk()] for each in searches]
        assert trees[0] == trees[1]
        assert (
            len({(each.finished.move, each.finished.nodes, each.finished.leaves) for each in searches}) == 1
        )
        compared += 1


def test_each_step_lights_the_line_that_called_or_returned(mine):
    search = searched(mine, "XO./.O./.XX")
    for step in range(2, search.steps + 1):
        snapshot = search.snapshot(OpenNodes(follows_search=True), step)
        node, is_call = snapshot.root.nearest(snapshot.now.path), snapshot.now.phase == "call"
        assert node.path == snapshot.now.path
        assert node.status is (Status.SEARCHING if is_call else Status.SEARCHED)
        assert node.stats.has_result != is_call
        listing = search.pseudocode(snapshot, node, snapshot.now)
        assert ("= alphabeta(board" if is_call else "return ") in listing.lines[listing.lit]
        assert ("is called with ply" if is_call else "returned") in search.narrate(snapshot).text


def test_the_map_has_the_nodes_of_the_cards_and_their_gaps(mine):
    search = searched(mine, "XO./.../..X")
    nodes = list(search.snapshot(WHOLE).root.walk())
    visited, gaps, level = 1, 0, np.array([0])
    with search.columns(OpenNodes(map_root=())) as (_, columns):
        while len(level):
            children = columns.children(level)
            level = children.node[is_visited(children.status)]
            visited, gaps = visited + len(level), gaps + is_cut(children.status).sum()
    assert visited == sum(node.is_finished for node in nodes) == search.finished.nodes
    assert gaps == sum(node.status is Status.PRUNED for node in nodes) > 0


def test_node_objects_can_be_stepped_and_end_with_their_own_counts():
    search = searched(player_named(str(SHAPES / "others" / "best_action.py"), game_named("connect4")), "44")
    visits = [search.snapshot(OpenNodes(), step).root.stats.samples for step in range(1, search.steps + 1, 7)]
    assert visits == sorted(visits) and visits[0] == 0
    last = search.snapshot(OpenNodes(follows_search=True))
    assert last.root.stats.samples == search.finished.trials == 100
    listing = search.pseudocode(last, last.root, last.now)
    assert "_number_of_visits += 1" in listing.lines[listing.lit]


def test_a_plugin_player_is_traced_too():
    player = player_named(str(PROJECT / "examples" / "heuristic_player.py"), TICTACTOE)
    root = searched(player, "XO./XO./...").snapshot(OpenNodes()).root
    assert {child.name: child.stats.number for child in root.children}["a3"] == 2


def test_saving_a_neighbour_reloads_it_and_an_old_move_keeps_its_tree(tmp_path):
    order = written(tmp_path, "ORDER = range(9)\n", "order.py")
    path = written(tmp_path, "from order import ORDER\n" + ALPHA_BETA.replace("in range(9)", "in ORDER"))
    player = player_named(str(path), TICTACTOE)
    before = searched(player, "XO./.O./.XX")
    order.write_text("ORDER = range(8, -1, -1)\n")
    assert searched(player, "XO./.O./.XX").snapshot(OpenNodes()).root.children[0].name == "a3"
    path.unlink()
    again = player.search(before.position, 1)
    again.repeat(before.steps, before.finished)
    assert again.snapshot(OpenNodes()).root.children[0].name == "c1"


@pytest.mark.parametrize("call", ["", ":alphabeta", ":alphabeta(board, 0, -99, 99, True)"])
def test_a_saved_game_never_runs_a_file(mine, call):
    with pytest.raises(InputError, match="only if you name it"):
        stored_player(spec_text(mine) + call, TICTACTOE)


def test_a_long_lit_line_is_shown_whole():
    call = "value = max(value, minimax(result(board, action), depth - 1, alpha, beta, not maximizing))"
    text = "\n".join(["def search():", *["    pass"] * 10, f"    {call}", *["    pass"] * 10])
    listing = lines_around(text, SimpleNamespace(first_line=1, last_line=22), 12)
    lit = listing.lines[listing.lit : listing.lit + listing.lit_rows]
    assert listing.lit_rows > 1 and " ".join(lit).split() == ["12", *call.split()]
    assert len(listing.lines) <= LINES_SHOWN
