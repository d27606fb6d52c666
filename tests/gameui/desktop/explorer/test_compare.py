"""The Compare tab, worked as a person would."""

import threading
from itertools import pairwise
from xml.etree import ElementTree

import pygame
import pytest

from engines.catalog import player_named
from engines.teaching.comparison import PRESETS
from gameui.export.formats import format_of

SMALL, PEOPLE = (1024, 640), ("human", "human")


def comparing(open_window, game="connect4", specs=("minimax:depth=3", "alphabeta:depth=3"), **options):
    ui = open_window(game, PEOPLE, size=SMALL, **options)
    ui.screen.comparison.players = [player_named(spec, ui.session.game) for spec in specs]
    ui.frame()
    ui.press("Compare")
    ui.settle()
    return ui


def lanes(ui):
    return ui.screen.tree.tab.maps.lanes


def choose(ui, label):
    ui.key("d")
    ui.click(ui.screen.dialog.rows[label].center)
    ui.settle()


def steps(ui):
    ui.settle()
    return [lane.view.frame.snapshot.step for lane in lanes(ui)]


def searching_threads():
    return {thread for thread in threading.enumerate() if thread.name in ("search", "viewer")}


def test_the_textbooks_comparison(open_window):
    ui = open_window("tree", ("human", "alphabeta"), size=SMALL, tab="Compare")
    ui.settle()
    assert [lane.facts[2] for lane in lanes(ui)] == ["9 leaves", "7 leaves"]
    assert lanes(ui)[1].facts[3] == "effective branching 2.70"
    choose(ui, "Best order")
    assert [lane.facts[2] for lane in lanes(ui)] == ["7 leaves", "5 leaves"]
    ui.key("b")
    assert "You" not in [button.label for button in ui.screen.dialog.layer.buttons]
    ui.press("Minimax")
    ui.press("Done")
    ui.settle()
    assert (lanes(ui)[1].facts[2], ui.screen.comparison.preset) == ("9 leaves", None)
    choose(ui, "Add a third search")
    assert [lane.place for lane in lanes(ui)] == ["Finished second", "Finished third", "Finished first"]
    choose(ui, "Remove the third search")
    assert len(lanes(ui)) == 2


def test_every_preset_finishes_and_a_new_position_starts_again(open_window, caplog):
    ui = comparing(open_window, "tictactoe", moves="a1 b2 c3 b1 b3")
    comparison = ui.screen.comparison
    for preset in PRESETS:
        choose(ui, preset.name)
        assert " choose a3" in ui.screen.tree.tab.sentence
        assert len([lane for lane in lanes(ui) if lane.view.picture]) == len(preset.specs)
    ui.play("a3")
    ui.settle()
    assert [search.position for search in comparison.searches] == [ui.session.game_tree.position] * 2
    assert not caplog.records


def test_one_transport_steps_all_and_the_first_to_finish_is_named(open_window):
    ui = comparing(open_window)
    race, (minimax, pruning) = ui.screen.comparison.race, ui.screen.comparison.searches
    ui.key(pygame.K_HOME)
    assert steps(ui) == [1, 1]
    ui.press("step")
    assert steps(ui) == [2, 2]
    ui.press("Next cut")
    assert steps(ui) == [pruning.next_key_step(2)] * 2
    race.go_to(pruning.steps - 1)
    ui.settle()
    assert [lane.place for lane in lanes(ui)] == ["", ""]
    ui.key(".")
    ui.key(".")
    assert steps(ui) == [pruning.steps + 1, pruning.steps]
    assert [lane.place for lane in lanes(ui)] == ["", "Finished first"]
    assert ui.screen.tree.tab.sentence == "B has finished, while A is still searching."
    ui.key(" ")
    assert steps(ui) == [minimax.steps, pruning.steps]


@pytest.mark.parametrize("game", ["connect4", "chess"])
def test_three_maps_fit_the_smallest_window_on_one_scale(open_window, game):
    ui = comparing(open_window, game, ("minimax:depth=2", "alphabeta:depth=2", "mcts:trials=60,cutoff=0"))
    maps = [lane.view.picture.geometry for lane in lanes(ui)]
    assert len({(each.size, tuple(each.rows)) for each in maps}) == 1
    assert maps[0].bottom - maps[0].rows[0] >= 35
    assert all(above.rect.bottom <= below.rect.top for above, below in pairwise(lanes(ui)))


def test_pointing_shows_the_board_and_going_in_takes_the_others_along(open_window):
    ui = comparing(open_window)
    place = lanes(ui)[1].view.rect_of((3,)).center
    ui.hover(place)
    ui.settle()
    assert ui.screen.board.scene().position.last_move_name == "4"
    ui.click(place)
    ui.key(pygame.K_RETURN)
    ui.hover((0, 0))
    ui.settle()
    assert [lane.view.picture.geometry.tree.path for lane in lanes(ui)] == [(3,), (3,)]
    assert ui.screen.tree.tab.sentence.startswith("In B: ")
    ui.click(ui.screen.tree.tab.maps.trail.trail[0][2].center)
    ui.settle()
    assert [lane.view.picture.geometry.tree.path for lane in lanes(ui)] == [(), ()]


def test_a_branch_that_one_search_never_entered_is_said_to_be_so(open_window, caplog):
    ui = comparing(open_window, specs=("minimax:depth=4", "mcts:trials=8", "alphabeta:depth=2"))
    ui.screen.comparison.race.go_into((6, 6, 6))
    ui.settle()
    assert lanes(ui)[0].view.picture.geometry.tree.path == (6, 6, 6)
    assert [lane.facts for lane in lanes(ui)[1:]] == [["It searched nothing below that branch"]] * 2
    assert not caplog.records


def test_the_maps_are_exported_as_one_figure(open_window, tmp_path):
    ui, path = comparing(open_window), tmp_path / "compared.svg"
    ui.press("Export")
    format_of(path).save(ui.screen.dialog._exported, path)
    words = " ".join(ElementTree.parse(path).getroot().itertext())
    assert all(each in words for each in ("A: Minimax", "B: Alpha-beta", "with the same score"))


@pytest.mark.parametrize("ending", ["stop", "hide", "move", "close"])
def test_an_endless_comparison_can_be_ended_and_leaves_no_thread(open_window, ending):
    ui = open_window(players=("human", "human"), size=SMALL)
    comparison, before = ui.screen.comparison, searching_threads()
    comparison.set_player(0, player_named("minimax:depth=20", ui.session.game))
    ui.settle()
    assert (comparison.running, searching_threads()) == (None, before)  # it is hidden
    ui.press("Compare")
    ui.until(lambda: comparison.running and comparison.running.steps)
    endless = comparison.running
    {
        "stop": lambda: ui.press("Stop"),
        "hide": lambda: ui.press("Moves"),
        "move": lambda: ui.play("4"),
        "close": ui.screen.close,
    }[ending]()
    if ending == "move":
        ui.until(lambda: comparison.running not in (None, endless))
    elif ending != "close":
        ui.settle()
        assert comparison.searches == [endless] * (ending == "stop")
    ui.screen.close()
    assert endless.decision.stopped_early
    assert searching_threads() <= before
