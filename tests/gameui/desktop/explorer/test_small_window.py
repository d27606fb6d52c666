"""In a small window the panel's words are whole, and keep clear of each other and of the map."""

from itertools import combinations

import pygame
import pytest

from gameui.render import colours

SMALL = (1024, 640)


@pytest.fixture
def searched(open_window):
    def open_one(player="alphabeta:depth=4", size=SMALL):
        ui = open_window(players=("human", player), moves="4", size=size, tab="Map", all_controls=False)
        ui.settle()
        return ui

    return open_one


def words_in_panel(ui, written):
    written.clear()
    ui.screen.tree.draw()
    return [(text, place) for text, _, place in written if text]


@pytest.mark.parametrize("player", ["alphabeta:depth=4", "deepening:depth=3", "mcts:trials=60"])
def test_the_maps_heading_has_its_fact_on_one_line(searched, written, player):
    ui = searched(player)
    fact = ui.screen.tree.tab.map.picture.heading[0]
    assert fact and any(fact.lower() in text.lower() for text, _ in words_in_panel(ui, written))


@pytest.mark.parametrize(("size", "with_count"), [(SMALL, 0), ((1440, 900), 7)])
def test_every_card_has_its_count_of_nodes_or_none_has(searched, written, size, with_count):
    ui = searched(size=size)
    view = ui.screen.tree.tab.view
    cards = [view.rect_of((move,)) for move in range(7)]
    texts = [text for text, place in words_in_panel(ui, written) if place.collidelist(cards) >= 0]
    assert sum(text.endswith(" nodes") for text in texts) == with_count
    assert {text for text in texts if text.isdecimal()} == set("1234567")


def test_the_box_of_a_pointed_node_hides_little_of_the_map(searched, monkeypatch):
    ui = searched()
    view, canvas, boxes = ui.screen.tree.tab.view, ui.screen.ui.canvas, []
    ui.hover(view.rect_of((0, 0)).center)
    ui.settle()
    monkeypatch.setattr(canvas, "box", lambda rect, *style: boxes.append((rect, style)))
    view.marks.draw_pointed(view.hovered, raw=False, flipped=False, is_selected=False)
    (box,) = (rect for rect, style in boxes if style == (colours.CARD, 8, colours.SELECTION, 1.5))
    area = pygame.Rect(view.picture.geometry.tree_area)
    assert box.width * box.height < 0.08 * area.width * area.height


def test_compare_has_a_whole_heading_and_margins_whose_words_do_not_touch(open_window, written):
    ui = open_window("tictactoe", ("human", "human"), "b2 a1 c3 a3", size=SMALL, tab="Compare")
    ui.settle()
    words = words_in_panel(ui, written)
    assert set(ui.screen.tree.tab.titles) <= {text for text, _ in words}
    stage = ui.screen.tree.tab.maps.lanes[0].stage
    margin = {tuple(place) for _, place in words if stage.move_to(width=85).collidepoint(place.center)}
    assert len(margin) > 4
    assert not any(pygame.Rect(one).colliderect(other) for one, other in combinations(margin, 2))


def test_the_map_takes_the_width_that_a_large_board_does_not_need(searched):
    assert searched(size=(1440, 900)).screen.tree.tab.view.picture.geometry.width >= 590
