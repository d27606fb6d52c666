"""The textbook tree's editor_panel, and the text entries that it is made of."""

import pygame
import pytest

from engines.algorithms.depth_first.statistics import stats_of
from engines.games.tree.generating import random_tree
from gameui.controller.textbook.editor import EXAMPLES
from gameui.render import colours

CTRL = pygame.KMOD_CTRL


@pytest.fixture
def ui(open_window):
    driver = open_window("tree", ("human", "alphabeta"), size=(1024, 640))
    driver.settle()
    return driver


def type_in(ui, text):
    for letter in text:
        press = pygame.Event(pygame.KEYDOWN, key=ord(letter), unicode=letter, mod=0)
        ui.frame(press, pygame.Event(pygame.TEXTINPUT, text=letter))


def result(ui):
    ui.settle()
    decision = ui.explorer.search.decision
    return decision.score.text(), decision.leaves


def test_a_typed_tree_is_searched_and_a_broken_one_is_explained(ui):
    panel = ui.screen.editor_panel
    assert result(ui) == ("3", 7)
    ui.key("e", CTRL)
    type_in(ui, "[[5,7],[2,9]")
    assert panel.message == ("This [ is never closed (at character 1).", colours.ERROR)
    assert result(ui) == ("3", 7)
    ui.screen.arrange(ui.screen.ui)  # as a resize does
    panel = ui.screen.editor_panel
    ui.click(panel.text.rect.center)
    type_in(ui, "]")
    assert (result(ui), panel.message[1]) == (("5", 3), colours.MUTED)
    ui.click(ui.card().center)
    assert not ui.screen.layer.focused_entry


def test_select_a_leaf_and_type_a_number(ui):
    ui.click(ui.card(1, 1).center)  # a pruned one
    type_in(ui, "-4.5")
    ui.key(pygame.K_RETURN)
    assert ui.screen.editor_panel.text.text == "[[3,12,8],[2,-4.5,6],[14,5,2]]"
    ui.settle()
    ui.click(ui.card(0, 0).center)
    type_in(ui, "7x")
    assert "'7x'" in ui.screen.editor_panel.message[0]
    ui.key(pygame.K_ESCAPE)
    assert (result(ui)[0], ui.screen.editor_panel.value.text, ui.explorer.selected) == ("7", "7", (0, 0))


def test_the_switches_change_the_search(ui):
    ui.screen.editor_panel.editor.type_tree("[[4,6],[4,1,0],[2,9]]")
    assert result(ui) == ("4", 4)
    ui.press("keep")
    assert result(ui) == ("4", 5)
    ui.press("hard")
    ui.settle()
    assert stats_of(ui.node(2)).score.text() == "≤ 4"
    ui.key("2", CTRL)
    assert result(ui) == ("4", 4)
    ui.press("Minimax")
    assert result(ui) == ("4", 7)
    ui.press("Options…")
    ui.press("Alpha-beta")
    assert result(ui) == ("4", 4)


def test_generating_goes_on_to_the_next_seed_and_refuses_a_huge_tree(ui):
    ui.press("Random")
    ui.settle()
    panel = ui.screen.editor_panel
    for seed in (1, 2):
        ui.press("Generate")
        assert ui.session.game_tree.position.text == random_tree(seed, 3, 3)
    ui.settle()
    assert ui.shows_every_card
    ui.press("chance")
    ui.click(panel.page.entries["seed"].rect.center)
    ui.key(pygame.K_TAB)
    type_in(ui, "20")
    assert "limit of 20,000 nodes" in panel.message[0]
    assert ui.session.game_tree.position.text == random_tree(2, 2, 3, chance=True)


def test_generating_names_a_bad_seed_even_after_the_tree_was_typed_again(ui):
    panel = ui.screen.editor_panel.editor
    panel.generate()
    panel.set_number("seed", "x")
    panel.type_tree(panel.draft.text)
    panel.generate()
    assert panel.draft.error == "Seed must be a whole number, not 'x'."


def test_pasting_editing_and_undoing(ui, monkeypatch):
    entry, before = ui.screen.editor_panel.text, ui.session.game_tree.position.text
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "[\u200b[1,\xa02],\r\n\t[−3,4]\x00]")
    ui.key("e", CTRL)
    ui.key("v", CTRL)
    assert ui.session.game_tree.position.text == "[[1,2],[-3,4]]"
    for key in (pygame.K_UP, pygame.K_HOME, pygame.K_RIGHT, pygame.K_RIGHT):
        ui.key(key)
    ui.key(pygame.K_RIGHT, pygame.KMOD_SHIFT)
    type_in(ui, "9")
    assert ui.session.game_tree.position.text == "[[9,2],[-3,4]]"
    ui.key("z", CTRL)
    ui.key("z", CTRL)
    assert entry.text == ui.session.game_tree.position.text == before


@pytest.mark.parametrize("text", ["", "5"])
def test_a_tree_with_no_choice_at_its_root_is_not_searched(ui, text):
    ui.screen.editor_panel.editor.type_tree(text)
    assert (ui.screen.editor_panel.message[1], result(ui)) == (colours.ERROR, ("3", 7))


def test_chance_at_the_root_is_searched_below_an_added_root(ui):
    panel = ui.screen.editor_panel
    panel.editor.type_tree("CHANCE [8, 2, 5]")
    assert (result(ui), panel.text.text) == (("5", 3), "CHANCE [8, 2, 5]")
    assert "a root with one branch" in panel.message[0]
    panel.editor.type_tree("[[3,12],5]")
    turn_to(ui, "Build")
    ui.press("Chance")
    assert (result(ui), panel.editor.selected) == (("8.5", 3), (0,))


def test_chance_at_the_root_of_a_tree_from_outside_the_editor_is_not_rolled(ui):
    ui.session.mode.set_position(ui.session.game.read_position("CHANCE [[8,1],[2,3],[4,0]]"))
    assert result(ui) == ("5", 6)


def test_every_example_and_algorithm_is_drawn(ui):
    seen = set()
    for name, text in EXAMPLES.items():
        ui.key("1", CTRL)
        ui.press("Examples…")
        ui.click(ui.screen.dialog.rows[name].center)
        ui.explorer.playback.skip_to_end()
        ui.settle()
        assert ui.explorer.frame.search.position.state == ui.session.game.read_position(text).state
        assert ui.session.notices.current is None
        seen.add(ui.explorer.search.player.algorithm.name)
    assert seen == {algorithm.name for algorithm in ui.screen.editor_panel.editor.algorithms}


def turn_to(ui, page):
    ui.press(page)
    ui.settle()
    return ui.screen.editor_panel.page


def fill(ui, entry, text):
    ui.click(entry.rect.center)
    ui.key("a", CTRL)
    type_in(ui, text)
    ui.key(pygame.K_RETURN)
    ui.settle()


def select(ui, *path):
    ui.settle()
    ui.click(ui.card(*path).center)
    ui.settle()


def test_a_tree_is_built_with_the_mouse_and_each_step_can_be_undone(ui):
    ui.screen.editor_panel.editor.type_tree("[[3,12],5]")
    page, panel, texts = turn_to(ui, "Build"), ui.screen.editor_panel, ["[[3,12],5]"]
    select(ui, 1)
    for button, text in [
        ("Add child", "[[3,12],[5]]"),
        ("Add child", "[[3,12],[5,0]]"),
        ("MAX", "[[3,12],MAX [5,0]]"),
        ("Left", "[MAX [5,0],[3,12]]"),
        ("Chance", "[CHANCE [5,0],[3,12]]"),
    ]:
        ui.press(button)
        ui.settle()
        assert panel.text.text == text
        texts.append(text)
    for button, steps in (("z", texts[-2::-1]), ("y", texts[1:])):
        for text in steps:
            ui.key(button, CTRL)
            ui.settle()
            assert panel.text.text == text
    select(ui, 0)
    fill(ui, page.entries["name"], "a_%")
    fill(ui, panel.value, "4")
    select(ui, 0, 1)
    ui.press("x")
    fill(ui, page.entries["probability"], "1/4")
    fill(ui, page.entries["counts"], "2 of 3")
    select(ui, 1, 0)
    ui.press("Remove")
    ui.settle()
    assert panel.text.text == '["a_%": {"chance":[[0.75,5],[0.25,x won 2 of 3]]} ~ 4,[12]]'


def test_an_edit_that_makes_no_tree_changes_nothing(ui):
    ui.screen.editor_panel.editor.type_tree("[[3,inf],5]")
    turn_to(ui, "Build")
    select(ui, 0)
    ui.press("Chance")
    panel = ui.screen.editor_panel
    assert panel.message[0] == "A chance node takes a mean, so no leaf below it can be infinite."
    assert panel.text.text == "[[3,inf],5]"


def test_payoffs_are_searched_by_an_algorithm_that_can(ui):
    turn_to(ui, "Build")
    ui.press("3 payoffs")
    select(ui, 1)
    ui.press("P3")
    ui.settle()
    assert "PLAYER 3 [<2,-2,0>" in ui.screen.editor_panel.text.text
    assert ui.screen.editor_panel.message[0].endswith("Max-n searches this tree instead.")
    for tab in ("Map", "Compare"):
        ui.press(tab)
        ui.settle()
    ui.press("numbers")
    assert result(ui) == ("6", 8)


def test_the_slider_moves_x_and_one_undo_takes_it_back(ui):
    select(ui, 1, 0)
    type_in(ui, "x")
    ui.key(pygame.K_RETURN)
    page = turn_to(ui, "Which x?")
    ui.until(lambda: page.cases)
    assert [case.condition for case in page.cases] == ["x ≤ 3", "x > 3"]
    ui.click(page.list.rows[1].center)
    assert result(ui) == ("4", 9)
    ui.click(page.slider.rect.move(2, 0).midleft)
    assert result(ui) == ("3", 7) and page.editor.x < 2
    ui.key("z", CTRL)
    ui.settle()
    assert ui.screen.editor_panel.text.text == "[[3,12,8],[x,4,6],[14,5,2]]"


def test_the_best_and_the_worst_order_can_be_applied(ui):
    turn_to(ui, "Order")
    for name, leaves in (("best", 5), ("worst", 9)):
        ui.until(lambda name=name: ui.button(f"Apply the {name}").enabled)
        ui.press(f"Apply the {name}")
        assert result(ui) == ("3", leaves)


@pytest.mark.filterwarnings("error")
def test_infinite_values_can_be_mapped_and_charted(ui):
    ui.screen.editor_panel.editor.type_tree("[[-inf], 3, [inf]]")
    for tab in ("Map", "Moves"):
        ui.press(tab)
        ui.settle()
    assert {"+∞", "−∞"} <= {name for _, name in ui.screen.tree.tab.chart.plot.y.named}
