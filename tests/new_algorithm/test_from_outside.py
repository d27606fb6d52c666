"""An algorithm that is only registered works wherever the built-in ones do."""

import json
import shlex
from dataclasses import replace

import pygame
import pytest

from engines import InputError, load_game, run_search
from engines.algorithms.registry import register, unregister
from engines.catalog import game_named, player_named
from gameui.controller.explorer.playback import INSTANT
from gameui.desktop.dialogs.player import PlayerDialog
from gameui.export.formats import FORMATS
from tests.gameui.desktop.conftest import open_window  # noqa: F401
from tests.gameui.terminal.conftest import plyscope  # noqa: F401
from tests.new_algorithm.flat import FLAT
from tests.new_algorithm.greedy import GREEDY

# ruff: noqa: F811 (the imported fixtures are named again as arguments)

# X to move wins at c1. That and the four other moves get eight games each.
MOVES = "a1 a2 b1 b2"
ANALYSE = ("analyse tictactoe --seed 1", "--moves", MOVES, "-p")


@pytest.fixture(autouse=True)
def registered():
    register(FLAT)
    register(GREEDY)
    yield
    unregister(FLAT)
    unregister(GREEDY)


def test_it_is_named_like_any_other_player():
    game = game_named("connect4")
    assert (
        player_named("flat70", game).settings == player_named("Flat:games=70", game).settings == {"games": 70}
    )
    with pytest.raises(InputError, match="games must be a whole number from 1 to 1,000"):
        player_named("flat:games=0", game)
    with pytest.raises(InputError, match="unknown player 'greedy3'"):
        player_named("greedy3", game)


@pytest.mark.parametrize(("name", "cause"), [("mcts", "already"), ("Flat-MC", "lower-case")])
def test_a_name_that_is_taken_or_could_never_be_typed_is_refused(name, cause):
    with pytest.raises(ValueError, match=cause):
        register(replace(FLAT, name=name))


def test_analyse_prints_its_moves_as_text_and_as_json(plyscope):
    lines = plyscope(*ANALYSE, "flat").out.splitlines()
    assert "Flat plays c1, which scored 1.00 (8/8)." in lines and "* c1  1.00 (8/8)" in lines
    assert lines[-1] == "6 nodes, 40 trials, depth 1, 0.000 s"
    report = json.loads(plyscope(*ANALYSE, "flat", "--json").out)
    assert (report["move"], report["score"], report["trials"], report["steps"]) == ("c1", 1, 40, 40)
    assert report["children"][0] == {"move": "c1", "wins": 8, "visits": 8}

    lines = plyscope(*ANALYSE, "greedy").out.splitlines()
    assert "Greedy plays c1, scoring 0.00." in lines and "  c2  -4.00" in lines
    report = json.loads(plyscope(*ANALYSE, "greedy", "--json").out)
    assert [child["score"] for child in report["children"]] == [0, -4, -4, -4, -4]


@pytest.mark.parametrize(("name", "shown"), [("flat", "8/8"), ("greedy", "-4.00")])
@pytest.mark.parametrize("suffix", [each.suffix for each in FORMATS])
def test_its_tree_is_exported_in_every_format(plyscope, tmp_path, name, shown, suffix):
    path = tmp_path / f"tree{suffix}"
    assert "6 nodes in 1 level" in plyscope(*ANALYSE, name, "--export", path).err
    if suffix == ".png":
        assert pygame.image.load(path).width > 400
    else:
        assert shown in path.read_text(encoding="utf-8").replace("{-}", "-")  # as TeX has it


def test_an_export_names_the_command_that_repeats_it(plyscope, tmp_path):
    first, second = tmp_path / "first.json", tmp_path / "second.json"
    plyscope(*ANALYSE, "flat", "--steps", 7, "--export", first)
    tree = json.loads(first.read_text())
    plyscope("", *shlex.split(tree["command"])[1:], "--export", second)
    assert tree["root"]["visits"] == 7 and json.loads(second.read_text()) == tree


def test_it_plays_matches_with_dice_and_serves_the_api(plyscope):
    outcome = plyscope("simulate backgammon -p flat:games=1 -p greedy -n 1 --seed 1")
    assert outcome.status == 0 and "flat" in outcome.out
    game = load_game("tictactoe")
    assert [child.visits for child in run_search(game, game.start(), "flat90").root.children] == [10] * 9


def test_the_window_offers_it_shows_its_tree_and_steps_through_it(open_window):
    ui = open_window("tictactoe", ("human", "human"), moves=MOVES)
    ui.explorer.playback.pace = INSTANT
    ui.screen.ui.open(PlayerDialog(ui.screen.ui, ui.session, 0))
    ui.frame()
    ui.press("Flat")
    assert [option.label for option, _ in ui.screen.dialog._rows] == ["Games"]
    ui.press("Done")
    ui.settle()
    assert ui.moves[-1] == "c1" and ui.explorer.search.player.algorithm is FLAT

    inspector, c1 = ui.screen.tree.tab.inspector, ui.node().children[0]
    ui.click(ui.card(*c1.path).center)
    ui.settle()
    assert (inspector.description.title, inspector.description.text) == (
        "After c1",
        "Its result is 1.00 (8/8).",
    )
    assert inspector.description.facts == [("Mean", "1.00"), ("Visits", "8")]

    ui.press("start")
    ui.press("step")
    ui.press("Next trial")
    ui.settle()
    assert [child.stats.samples for child in ui.node().children] == [1, 1, 1, 0, 0]
    assert inspector.description.title == f"Play out: After {ui.node().children[2].name}"
    assert inspector.shows_code and "play out" in inspector.listing.lines[inspector.listing.lit]


@pytest.mark.parametrize(
    ("name", "cells", "measure"),
    [
        ("flat", ("1.00", "8", "20%"), "Visits to each move"),
        ("greedy", ("0.00", "", ""), "Score of each move, for X"),
    ],
)
def test_the_moves_tab_ranks_and_charts_its_moves(open_window, name, cells, measure):
    ui = open_window("tictactoe", (name, "human"), moves=MOVES)
    ui.explorer.playback.pace = INSTANT
    ui.settle()
    ui.press("Moves")
    ui.settle()
    tab = ui.screen.tree.tab
    assert tab.table.cells(tab.table.moves[0]) == ("1", "c1", *cells, "chosen")
    assert (len(tab.chart.plot.lines), tab.chart.plot.y.title) == (5, measure)
