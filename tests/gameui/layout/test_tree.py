from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from engines.catalog import game_named
from engines.inspection.score import Score
from engines.inspection.snapshot import Node, Status
from engines.inspection.statistics import ScoreStatistics
from engines.model.evaluation import NO_EVALUATION
from gameui.layout.tree import BEST_FEW, lay_out

START = game_named("connect4").start()
shapes = st.recursive(st.just([]), lambda child: st.lists(child, max_size=6), max_leaves=60)


def tree_of(shape, path=()):
    children = tuple(tree_of(child, (*path, index)) for index, child in enumerate(shape))
    return Node(START, path, Status.SEARCHED, len(children), children)


def wide_node(values, position=START, path=()):
    children = tuple(
        Node(position, (*path, move), Status.SEARCHED, stats=ScoreStatistics(Score(value, NO_EVALUATION)))
        for move, value in enumerate(values)
    )
    return Node(position, path, Status.SEARCHED, len(children), children)


@given(shapes)
def test_cards_keep_their_order_and_never_overlap(shape):
    root = tree_of(shape)
    layout = lay_out(root)
    assert len(layout) == len(list(root.walk()))
    for row in layout.rows:
        assert all(
            left.node.path < right.node.path and right.x - left.x > 0.999 for left, right in pairwise(row)
        )
    assert layout.right - layout.left <= 1.25 * max(map(len, layout.rows))


def test_a_parent_sits_over_its_children():
    layout = lay_out(tree_of([[[], [], []], [[], [], []]]))
    assert layout.by_path[()].x == 0
    assert [layout.by_path[(move,)].x for move in (0, 1)] == [layout.by_path[(move, 1)].x for move in (0, 1)]


def test_of_many_siblings_the_best_few_show_and_the_rest_on_request():
    root = wide_node([float(move * 7 % 400) for move in range(400)])
    *shown, more = lay_out(root).rows[1]
    assert sorted(slot.node.stats.score.value for slot in shown) == list(range(400 - BEST_FEW, 400))
    assert more.hidden == 400 - BEST_FEW
    assert (0,) in lay_out(root, keep=[(0, 3)]).by_path
    assert len(lay_out(root, in_full={()}).rows[1]) == 400


def test_the_best_few_at_a_min_node_are_the_lowest():
    reply = wide_node([float(value) for value in range(35)], START.after(0), (0,))
    *shown, _ = lay_out(Node(START, (), Status.SEARCHED, 1, (reply,))).rows[2]
    assert [slot.node.stats.score.value for slot in shown] == list(range(BEST_FEW))
