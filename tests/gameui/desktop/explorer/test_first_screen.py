"""The tree panel shows little at first, and the rest when it is asked for."""

import pygame
import pytest

from engines.inspection.words import amount
from gameui.desktop.explorer.cards.annotations import place_label
from gameui.desktop.explorer.inspector import Inspector
from gameui.render import cards, fonts
from gameui.render.canvas import Canvas


def labels(ui):
    layer = ui.screen.dialog.layer if ui.screen.dialog else ui.screen.layer
    return {each.label or each.icon for each in layer.buttons if each.element.visible}


@pytest.fixture
def ui(open_window):
    ui = open_window(moves="4 4 3", tab="Map", all_controls=False, size=(896, 640))
    ui.settle()
    return ui


def test_one_button_shows_and_hides_the_controls_for_stepping(ui):
    assert not labels(ui) & {"step", "Raw", "Code", "Widths", "Analyse this"}
    ui.press("Step through it")
    ui.settle()
    assert "step" in labels(ui) and ui.explorer.playback.step == 1
    ui.press("Step through it")
    ui.settle()
    assert "step" not in labels(ui) and ui.explorer.frame.final


def test_a_step_by_key_brings_the_controls(ui):
    ui.key(",")
    ui.settle()
    assert "step" in labels(ui)


def test_the_reason_comes_alone_and_details_add_to_it(ui):
    reason = ui.explorer.search.reason()
    assert ui.screen.tree.tab.inspector.text == reason != ""
    ui.press("Details")
    ui.settle()
    assert ui.screen.tree.tab.inspector.text.startswith(f"{reason} Yellow's best move here")
    assert {"Raw", "Code"} <= labels(ui)


def test_the_map_stays_still_when_a_branch_is_clicked(ui):
    place = ui.screen.tree.tab.rect_of((1,))
    ui.click(place.center)
    ui.settle()
    assert ui.explorer.selected == (1,) and ui.screen.tree.tab.rect_of((1,)) == place


def test_the_best_line_is_drawn_on_the_board_from_any_of_its_moves(ui):
    line, links = ui.explorer.frame.snapshot.line, ui.screen.tree.tab.best_line.links
    assert len(links) == 1 + len(line)
    for length, (_, _, place) in enumerate(links):
        ui.click(place.center)
        ui.settle()
        assert (ui.explorer.selected, ui.screen.board.scene().line) == (line[:length], line[length:])
    ui.hover(ui.screen.board.area.center)
    assert ui.screen.board.scene().position is ui.session.game_tree.position


def test_uct_is_worked_out_with_the_selected_node_s_numbers(open_window):
    ui = open_window(players=("mcts:trials=50,c=2", "human"))
    ui.settle()
    for move in ui.explorer.frame.snapshot.root.children:
        ui.explorer.select(move.path)
        ui.settle()
        w, n = amount(move.stats.wins), move.stats.visits
        assert f"= {w}/{n} + 2·√(ln 50 / {n}) =" in ui.screen.tree.tab.inspector.text


@pytest.mark.parametrize("spec", ["minimax:depth=2", "alphabeta:depth=3"])
def test_the_cards_legend_explains_only_what_is_on_show(open_window, spec):
    ui = open_window(players=("human", spec), moves="4")
    ui.settle()
    assert ("≤ ≥" in dict(ui.screen.tree.tab.legend.marks)) == spec.startswith("alphabeta")


CROWDED = [
    ("connect4", "4", ""),
    ("tictactoe", "b2", ""),
    ("tree", "", "[[[3,5,1],[6,9,2]],[[1,2,8],[7,4,0]],[[1,3],[2,4]]]"),
]


def crowded_cards(open_window, game, moves, position):
    ui = open_window(game, moves=moves, position=position, size=(896, 640))
    ui.settle()
    return ui


@pytest.mark.parametrize(("game", "moves", "position"), CROWDED)
def test_alpha_and_beta_cover_no_other_card(open_window, game, moves, position):
    ui = crowded_cards(open_window, game, moves, position)
    canvas, drawing = ui.screen.ui.canvas, ui.screen.tree.tab.view.drawing
    drawn = {slot: rect for row in drawing.rows_in_view() for slot, rect in drawing.cards_in(row).items()}
    in_view = [slot for slot, rect in drawn.items() if drawing.camera.viewport.contains(rect)]
    assert len(in_view) > 5
    for slot in in_view:
        for words in (("α = −∞", "β = 3"), ("on entry:", "α = −0.22", "β = +0.17")):
            label = place_label(canvas, drawing, slot, words)
            assert label.rect.collidelist([rect for each, rect in drawn.items() if each is not slot]) < 0


@pytest.mark.parametrize(("game", "moves", "position"), CROWDED)
def test_no_text_on_the_cards_is_under_eleven_pixels(open_window, monkeypatch, game, moves, position):
    sizes, rendered = set(), fonts.rendered
    cards.fitted.cache_clear()
    cards._badge.cache_clear()
    monkeypatch.setattr(
        fonts, "rendered", lambda text, size, *more: sizes.add(size) or rendered(text, size, *more)
    )
    crowded_cards(open_window, game, moves, position)
    assert min(sizes) == 11


def test_review_is_offered_once_there_are_moves_and_starts_by_itself(open_window):
    ui = open_window("tictactoe", ("human", "human"))
    assert "Review" not in labels(ui)
    ui.play("b2")
    ui.settle()
    ui.press("Review")
    ui.settle()
    assert not ui.session.review.unjudged and not labels(ui) & {"Start", "Stop", "Resume"}


def test_a_finished_game_does_not_point_at_hint(open_window):
    ui = open_window("tictactoe", ("human", "human"), moves="a1 b1 a2 b2 a3")
    ui.settle()
    assert ui.screen.tree.tab.why_empty.startswith("This game is over. Review")


def test_rare_options_are_behind_advanced(ui):
    ui.key("o")
    ui.frame()
    assert "soft" not in labels(ui)
    ui.press("Advanced")
    ui.frame()
    ui.press("hard")
    ui.key(pygame.K_ESCAPE)
    ui.key("o")
    assert "hard" in labels(ui)


def a_cut_in_chess(open_window):
    """The root's second move is selected. Its explanation cites the first, which has a tag."""
    ui = open_window(
        "chess", ("deepening:depth=3,aspiration=on,pvs=on,null_move=on", "human"), size=(896, 640)
    )
    ui.settle()
    ui.explorer.select(ui.node().children[1].path)
    ui.settle()
    return ui


def test_a_citation_does_not_cover_a_technique_s_tag(open_window, monkeypatch):
    pills, pill = {}, Canvas.pill

    def noted(canvas, text, *more, **options):
        pills[text] = pill(canvas, text, *more, **options)
        return pills[text]

    monkeypatch.setattr(Canvas, "pill", noted)
    a_cut_in_chess(open_window)
    assert pills["set α"].centerx == pills["aspiration"].centerx
    assert not pills["set α"].colliderect(pills["aspiration"])


def test_pointing_at_an_explanation_that_does_not_fit_shows_all_of_it(open_window, monkeypatch):
    monkeypatch.setattr(Inspector, "text", "A long explanation. " * 20 + "The end.")
    ui = a_cut_in_chess(open_window)
    drawn, rendered = [], fonts.rendered
    monkeypatch.setattr(fonts, "rendered", lambda text, *more: drawn.append(text) or rendered(text, *more))
    ui.hover(ui.screen.tree.tab.inspector.body.center)
    assert any(line.endswith("end.") for line in drawn)
