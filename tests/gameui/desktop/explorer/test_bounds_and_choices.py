"""A bound is never shown as a value, and a finished MCTS search explains the move that it played."""

from dataclasses import replace

import pytest

from engines.algorithms.sampling import tally_at
from engines.catalog import game_named
from engines.inspection.root_moves import best_first, places
from engines.inspection.score import NOT_FULLY_CHECKED, Bound, Score
from engines.inspection.snapshot import Node, OpenNodes, Status
from engines.inspection.statistics import ScoreStatistics
from engines.model.evaluation import NO_EVALUATION
from gameui.desktop.explorer.moves_tab import trend_plot
from gameui.desktop.play.board_ratings import ratings_of
from gameui.export.exported_tree import ExportedTree, frame_of
from gameui.layout.card_words import under_more
from gameui.layout.tree import lay_out
from gameui.render.boards import view_for
from gameui.terminal.commands.analyse import report_on
from tests.engines.helpers import CONNECT4, TICTACTOE, root_of, searched

START = CONNECT4.start()


def root_with(scores):
    children = tuple(
        Node(START, (move,), Status.SEARCHED, stats=ScoreStatistics(Score(value, NO_EVALUATION, bound)))
        for move, (value, bound) in enumerate(scores)
    )
    return Node(START, (), Status.SEARCHED, len(children), children, best_visit=0)


def test_a_bound_has_no_place_and_neither_has_a_move_that_it_may_beat():
    root = root_with(
        [(9.0, Bound.EXACT), (1.0, Bound.UPPER), (5.0, Bound.UPPER), (2.0, Bound.EXACT), (7.0, Bound.EXACT)]
    )
    assert [move.path[0] for move in best_first(root)] == [0, 4, 3, 1, 2]
    assert {move.path[0]: place for move, place in places(root).items()} == {0: 1, 4: 2}


def test_a_bound_is_not_among_the_best_few_cards():
    root = root_with([(9.0, Bound.EXACT), *[(9.0, Bound.UPPER)] * 10, (-3.0, Bound.EXACT)])
    *shown, more = lay_out(root).rows[1]
    assert [slot.node.path for slot in shown] == [(0,), (11,)]
    assert " ".join(under_more(more)) == NOT_FULLY_CHECKED


@pytest.mark.parametrize(
    ("value", "bound", "side"),
    [
        (3.0, Bound.EXACT, 0),
        (3.0, Bound.LOWER, 0),
        (3.0, Bound.UPPER, None),
        (-3.0, Bound.UPPER, 1),
        (-3.0, Bound.LOWER, None),
        (0.0, Bound.UPPER, None),
    ],
)
def test_a_bound_favours_a_side_only_if_it_settles_who_is_ahead(value, bound, side):
    assert ScoreStatistics(Score(value, NO_EVALUATION, bound)).favoured_side(0, 0, 2) == side


def test_a_bound_has_no_height_on_the_board_or_in_the_chart_and_the_terminal_names_it():
    search = searched(CONNECT4.play_moves(START, "5 5 4"), "alphabeta:depth=4")
    frame = frame_of(search, None, 1000)
    root = frame.snapshot.root
    unchecked = [child for child in root.children if child.is_not_fully_checked]
    assert unchecked
    ratings = {each.move: each for each in ratings_of(search, root, raw=False)}
    assert all((ratings[each.path[0]].strength is None) == each.stats.is_bound for each in root.children)
    assert {ratings[each.path[0]].label for each in unchecked} == {"?"}

    plot = trend_plot(frame, search.trends(), dict.fromkeys(unchecked, "grey"), None, False, False)
    rows = {name: height for height, name in plot.y.named}
    assert {line.samples[-1].y for line in plot.lines} == {rows[NOT_FULLY_CHECKED]}
    assert "\n".join(search.report_lines(root)).count(NOT_FULLY_CHECKED) == len(unchecked)


def test_a_bound_has_no_arrow(open_window):
    ui = open_window("chess", ("human", "alphabeta:depth=2"), moves="d4 d5 Bh6")
    ui.settle()
    ratings = ratings_of(ui.explorer.search, ui.node(), raw=False)
    scene = replace(ui.screen.board.scene(), position=ui.node().position)
    values = tuple(each for each in ratings if each.best)
    bounds = tuple(each for each in ratings if not each.fully_checked)

    def drawn(shown):
        canvas = ui.screen.ui.canvas
        canvas.surface.fill("black")
        view_for(game_named("chess")).draw(canvas, ui.screen.board.area, replace(scene, ratings=shown))
        return canvas.surface.get_buffer().raw

    assert bounds and drawn(values + bounds) == drawn(values) != drawn(())


@pytest.mark.parametrize("options", ["", ",final=mean", ",solver=on"])
@pytest.mark.parametrize("seed", range(4))
def test_a_finished_mcts_search_explains_the_move_that_it_played(options, seed):
    position = TICTACTOE.play_moves(TICTACTOE.start(), "a1 b1 c3")
    search = searched(position, f"mcts:trials=90{options}", seed)
    snapshot, name = search.snapshot(OpenNodes()), position.after(search.decision.move).last_move_name
    root, why = snapshot.root, search.why_played(snapshot.root)
    said = search.describe(snapshot, root)
    assert said.title == f"Why does O play {name}?" and why.startswith(f"O picks {name}")
    assert [bar.name for bar in said.chart.bars if bar.is_chosen] == [name]
    assert why in said.text and why in search.report_lines(root)
    assert why in ExportedTree(frame_of(search, None, 1000)).notes
    assert not any("next" in search.describe(snapshot, child).title for child in root.children)


def test_an_mcts_bar_is_labelled_with_what_its_height_shows():
    search, by_mean = searched(START, "mcts:trials=100"), searched(START, "mcts:trials=100,final=mean")
    root = root_of(search)
    tallies = {child.path[0]: tally_at(child) for child in root.children}
    most = max(each.visits for each in tallies.values())
    for rating in ratings_of(search, root, raw=False):
        visits = tallies[rating.move].visits
        assert (rating.label, rating.strength) == (f"{visits}%", visits / most)
    for rating in ratings_of(by_mean, root_of(by_mean), raw=False):
        assert rating.label == f"{rating.strength:.2f}"


@pytest.mark.parametrize("player", ["random", "perfect"])
def test_a_move_chosen_by_a_rule_prunes_nothing(player):
    search = searched(TICTACTOE.start(), player)
    report = report_on(search, root_of(search))
    assert sorted(each["bound"] for each in report["children"]) == ["chosen", *["skipped"] * 8]
