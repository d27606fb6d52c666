"""The Moves tab, the move list and the charts, worked as a person would."""

from itertools import pairwise

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.inspection.chart import Axis, Sample, round_ticks
from engines.inspection.score import Bound
from gameui.controller.explorer.playback import INSTANT
from gameui.desktop.explorer.move_table import MOVE
from gameui.desktop.toolkit.chart import Chart, Line, Plot
from gameui.render import colours, fonts

SMALL = (896, 640)


def on_tab(open_window, tab, *arguments, **options):
    ui = open_window(*arguments, size=SMALL, **options)
    ui.explorer.playback.pace = INSTANT
    ui.settle()
    ui.press(tab)
    ui.settle()
    return ui, ui.screen.tree.tab


@given(st.floats(-1e6, 1e6), st.floats(0.01, 1e9), st.integers(2, 12))
def test_ticks_are_round_even_and_few(low, span, most):
    ticks = round_ticks(low, low + span, most)
    assert len(ticks) <= most + 1
    assert all(low - span * 1e-6 <= tick <= low + span * (1 + 1e-6) for tick in ticks)
    assert {f"{after - before:.2e}"[:4] for before, after in pairwise(ticks)} in (
        {"1.00"},
        {"2.00"},
        {"5.00"},
        set(),
    )


def test_a_chart_shades_its_band_and_finds_the_sample_under_the_mouse(open_window):
    canvas = open_window(players=("human", "human"), size=SMALL).screen.ui.canvas
    chart, samples = Chart(canvas, pygame.Rect(50, 50, 400, 300)), (Sample(0, 5), Sample(10, 5))
    chart.plot = Plot(
        (Line("a", colours.RED, samples, band=((0, 2, 8), (10, 2, 8))),), Axis(0, 10), Axis(0, 10)
    )
    chart.draw((-1, -1))
    inside, outside = (
        canvas.surface.get_at([round(each) for each in chart.place_of(5, y)]) for y in (6.7, 8.7)
    )
    assert outside == pygame.Color(colours.PANEL) != inside
    assert (chart.sample_at(chart.place_of(8, 3))[1], chart.sample_at((0, 0))) == (samples[1], None)


def test_a_key_cycles_the_tabs_and_the_choice_survives_a_resize(open_window):
    ui = open_window("tictactoe", ("human", "human"), moves="a1 b2 c3 a3", size=SMALL)
    seen = []
    for mod in (0, 0, 0, pygame.KMOD_SHIFT):
        ui.key(pygame.K_TAB, mod)
        seen.append(ui.screen.tree.name)
    assert seen == ["Moves", "Compare", "Review", "Compare"]
    ui.screen.tab, ui.window.native.size = "Moves", (1200, 700)
    ui.settle()
    assert ui.button("Moves").lit and not ui.button("Compare").lit


def test_the_moves_tab_shows_only_what_is_known_at_the_step(open_window):
    ui, tab = on_tab(open_window, "Moves", "tree", ("human", "alphabeta"))
    assert [tab.table.cells(move)[1:4] for move in tab.table.moves] == [
        ("1", "3", "4"),
        ("3", "2", "4"),
        ("2", "≤ 2", "2"),
    ]
    assert {line.label: line.samples[-1].bound for line in tab.chart.plot.lines}["2"] is Bound.UPPER
    ui.click(tab.table.heading(MOVE).center)
    assert [move.path for move in tab.table.moves] == [(0,), (1,), (2,)]
    ui.explorer.go_to(9)  # the first move has just been left
    ui.settle()
    assert [tab.table.cells(move)[-1] for move in tab.table.moves] == [
        "best so far",
        "not reached",
        "not reached",
    ]
    assert [(line.label, line.samples[-1].x) for line in tab.chart.plot.lines] == [("1", 9)]


def test_a_long_table_scrolls_previews_and_selects(open_window):
    ui, tab = on_tab(open_window, "Moves", "chess", ("human", "mcts:trials=30,cutoff=0"), moves="e4")
    assert sum(line.samples[-1].x == 30 for line in tab.chart.plot.lines) == 7
    ui.wheel(tab.table.rect.center, -99)
    index, row = list(tab.table.list.rows.items())[-1]
    move = tab.table.moves[index]
    assert move is tab.table.moves[19]
    ui.hover(row.center)
    assert ui.screen.board.scene().position is move.position
    assert move.position.last_move_name in [line.label for line in tab.chart.plot.lines]
    ui.click(row.center)
    ui.key(pygame.K_RETURN)
    assert (ui.explorer.selected, ui.screen.tab) == (move.path, "Cards")


def test_a_click_on_the_game_chart_looks_back(open_window):
    ui, _ = on_tab(open_window, "Cards", "connect4", ("human", "alphabeta:depth=2"), moves="4 4 3")
    verdicts = ui.screen.chart.chart.plot.lines[0].samples
    assert [(each.x, each.y) for each in verdicts] == [(4, -ui.explorer.search.decision.score.card)]
    ui.play("1")
    ui.settle()
    ui.click(ui.screen.chart.chart.place_of(4, 0))
    assert ui.session.game_tree.cursor.turn is ui.session.game_tree.turns[3]


def test_the_move_list_follows_a_fens_number(open_window):
    ui = open_window("chess", ("human", "human"), "Kd7 Ra2", "4k3/8/8/8/8/8/8/R3K3 b - - 0 41", size=SMALL)
    assert [piece.text for piece, _ in ui.screen.moves.pieces] == ["41…", "Kd7", "42.", "Ra2"]


def test_a_long_backgammon_turn_is_shown_whole(open_window):
    ui = open_window("backgammon", ("human", "human"), "31 8/5 6/5 22 24/22 13/11 8/6 6/4", size=SMALL)
    for _ in range(2):
        cells, canvas = ui.move_cells, ui.screen.ui.canvas
        assert len(cells) == 2
        assert all(
            canvas.width_of(turn.label, 14) <= cell.width - canvas.px(8) for turn, cell in cells.items()
        )
        ui.key("t")


@pytest.mark.parametrize("tab", ["Map", "Moves"])
def test_why_there_is_no_tree_is_said_in_full_in_a_small_window(open_window, monkeypatch, tab):
    drawn, rendered = [], fonts.rendered
    monkeypatch.setattr(fonts, "rendered", lambda text, *more: drawn.append(text) or rendered(text, *more))
    driver = open_window(players=("human", "human"), tab=tab, size=(896, 640), all_controls=False)
    driver.session.mode.play(driver.session.game_tree.position.moves[0])
    driver.session.mode.look_back(driver.session.game_tree.turns[0])
    driver.settle()
    words = "No search chose this move, so it has no tree. Analyse searches this position."
    assert words in " ".join(drawn) and words not in drawn  # it takes two lines
