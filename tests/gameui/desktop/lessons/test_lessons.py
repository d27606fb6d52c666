"""Each lesson can be gone through by doing what it points at, and what it says is what the search did."""

import pygame
import pytest

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.sampling import tally_at
from engines.catalog import game_named
from engines.inspection.snapshot import OpenNodes
from engines.teaching.comparison import PRESETS
from gameui.controller.comparison import SEED
from gameui.controller.lessons import syllabus
from gameui.controller.lessons.syllabus import LESSONS
from tests.engines.helpers import children_by_name, searched, whole_tree


def begin(ui, lesson):
    ui.press("Learn")
    ui.click(next(row for label, row in ui.screen.dialog.rows.items() if lesson.title in label).center)


def do_as_asked(ui, step):
    if menu := ui.screen.dialog:
        ui.click(next(row for label, row in menu.rows.items() if f"choose {label}" in step.asks).center)
    elif step.task.card or step.task.button:
        ui.click(ui.screen.top.target().center)
    else:
        ui.click(ui.screen.tree.tab.inspector.depths.list.rows[1].center)
    ui.settle()


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_lesson_is_done_by_clicking_what_it_asks_for(open_window, lesson):
    ui = open_window(players=("human", "human"), moves="4 4", size=(1024, 640))
    course, match = ui.screen.course, ui.session.game_tree
    begin(ui, lesson)
    for step in lesson.steps:
        ui.settle()
        assert course.step is step
        assert not course.is_done
        for _ in range(8):
            if not course.is_done:
                do_as_asked(ui, step)
        assert course.is_done
        ui.press("Leave" if step is lesson.steps[-1] else "Next")
    ui.settle()
    assert (course.lesson, ui.session.game_tree, ui.session.games.in_side_game) == (None, match, False)


def test_show_me_brings_back_a_position_that_was_left(open_window):
    ui = open_window()
    ui.key("l", pygame.KMOD_CTRL)
    ui.key(pygame.K_RETURN)
    ui.settle()
    ui.play("c2")
    ui.settle()
    assert not ui.screen.course.shows_prepared_search
    ui.press("Return")
    ui.settle()
    assert ui.screen.course.shows_prepared_search
    assert not ui.screen.course.is_done
    ui.press("Show me")
    ui.settle()
    assert ui.screen.course.is_done
    assert ui.explorer.selected_slot.node.name == "c3"


def search_of(stage):
    return searched(game_named(stage.game).read_position(stage.position), stage.player, stage.seed)


def scores(node):
    return {
        name: stats_of(child).score and stats_of(child).score.text()
        for name, child in children_by_name(node).items()
    }


def words_of(lesson):
    return " ".join(f"{step.asks} {step.then}" for step in lesson.steps)


def test_the_figures_of_minimax_and_alpha_beta():
    winning = whole_tree(search_of(syllabus.WINNING))
    assert scores(winning) == {"b1": "+8", "c1": "+8", "c2": "0", "b3": "+8", "c3": "+10"}
    assert scores(children_by_name(winning)["c2"]) == {"b1": "+9", "c1": "+9", "b3": "+9", "c3": "0"}
    assert scores(whole_tree(search_of(syllabus.LOSING))) == {"a1": "−9", "c1": "−7", "a2": "−9", "b2": "−9"}
    assert list(scores(whole_tree(search_of(syllabus.BLOCKING))).items())[:2] == [("b1", "0"), ("a2", "≤ −9")]
    classic = search_of(syllabus.CLASSIC).decision
    assert f"root is {classic.score.text()}, with {classic.leaves} of" in words_of(syllabus.ALPHA_BETA)


def test_the_figures_of_deepening():
    natural, deeper, words = search_of(syllabus.NATURAL), search_of(syllabus.DEEPER), words_of(syllabus.ORDER)
    second = deeper.decision.depths[1]
    assert f"found column {second.move_name} in {second.nodes} nodes" in words
    assert f"take {deeper.decision.nodes:,} nodes, against {natural.decision.nodes:,}" in words


def compared(stage, name):
    position = game_named(stage.game).read_position(stage.position)
    players = next(each for each in PRESETS if each.name == name).players(position.game)
    searches = [player.search(position, SEED) for player in players]
    for search in searches:
        search.run()
    return searches


def test_the_figures_of_the_maps():
    minimax, pruning = compared(syllabus.NATURAL, "Pruning")
    assert pruning.decision.nodes == search_of(syllabus.NATURAL).decision.nodes
    cut, whole = (children_by_name(each.snapshot(OpenNodes()).root) for each in (pruning, minimax))
    assert f"took {cut['2'].nodes} nodes" in words_of(syllabus.ALPHA_BETA)
    assert f"minimax visits {whole['2'].nodes:,}" in words_of(syllabus.ALPHA_BETA)
    assert cut["2"].is_not_fully_checked
    assert f"goes on to {minimax.decision.nodes:,} nodes" in words_of(syllabus.ORDER)
    assert f"takes {compared(syllabus.NATURAL, 'Best order')[1].decision.nodes} nodes" in words_of(
        syllabus.ORDER
    )
    words, chosen = words_of(syllabus.UCT), search_of(syllabus.TRIALS).decision
    assert f"Column 7 had {chosen.tally.visits} of the {chosen.trials} trials" in words
    narrow, wide = (each.decision for each in compared(syllabus.TRIALS, "Two values of c"))
    assert f"Both run {narrow.trials:,} trials" in words
    assert f"down to ply {narrow.depth}." in words
    assert f"only ply {wide.depth}." in words


def test_the_figures_of_uct_and_dice():
    tallies = {
        name: tally_at(child)
        for name, child in children_by_name(whole_tree(search_of(syllabus.TRIALS))).items()
    }
    by_visits = sorted(tallies, key=lambda name: tallies[name].visits)
    assert f"column {by_visits[0]}, the least visited" in words_of(syllabus.UCT)
    assert f"most visited one, column {by_visits[-1]}" in words_of(syllabus.UCT)
    assert min(tallies, key=lambda name: tallies[name].mean) == by_visits[0]
    assert f"probability: {search_of(syllabus.GAMBLE).decision.score.text()} here" in words_of(syllabus.DICE)
    assert f"took {search_of(syllabus.EVERY_ROLL).decision.nodes:,} nodes" in words_of(syllabus.DICE)


def test_a_paused_game_is_still_paused_after_a_lesson(open_window):
    ui = open_window(players=("random", "random"))
    ui.press("Pause")
    begin(ui, LESSONS[0])
    ui.press("Leave")
    assert ui.session.mode.paused
