"""A new tab, or a new way to show the tree, needs nothing but its own class."""

from dataclasses import replace

import pygame
from pygame import Rect

from gameui.desktop.app import screen
from gameui.desktop.explorer.presentation import TreePresentation
from gameui.desktop.explorer.tab import Tab


class NotesTab(Tab):
    name, tip, titles = "Notes", "Something new", ("Notes", "")
    frames_drawn = 0

    def draw(self):
        self.frames_drawn += 1


class Stripes(TreePresentation):
    """The root's moves, side by side."""

    places = ()

    def lay_out(self, picture, seconds):
        moves, rect = picture.snapshot.root.children if picture else (), self._rect
        self.places = [(move, Rect(rect.left + 20 * at, rect.top, 20, 20)) for at, move in enumerate(moves)]
        return False

    def draw(self):
        for _, place in self.places:
            self._ui.canvas.fill(place, "orange")

    def node_at(self, point):
        return next((move for move, place in self.places if place.collidepoint(point)), None)

    def rect_of(self, path):
        return next((place for move, place in self.places if move.path == path), None)

    def neighbour(self, across, down):
        return self.places[-1][0].path if across > 0 else None

    def fit(self):
        """It always fits."""

    def zoom(self, notches):
        """It has one size."""


def test_a_tab_is_one_class_and_one_entry(open_window, monkeypatch):
    monkeypatch.setattr(screen, "TABS", (*screen.TABS, NotesTab))
    ui = open_window("tictactoe", tab="Map", moves="a1 b2")
    ui.key(pygame.K_TAB, pygame.KMOD_SHIFT)
    ui.settle()
    assert ui.screen.tree.tab.frames_drawn > 0
    assert ui.button("Notes").lit
    assert ui.screen.tree.shortcuts()[0].purpose == "Map, Cards, Moves, Compare, Review or Notes"


def test_the_tree_tab_works_with_another_presentation(open_window):
    ui = open_window("tictactoe", ("human", "alphabeta:depth=2"), moves="a1 b2 c3 a2")
    ui.screen.tab_context = replace(ui.screen.tab_context, present_tree=Stripes)
    ui.screen.arrange(ui.screen.ui)
    ui.key("h")
    ui.settle()
    last = ui.node().children[-1]
    ui.key(pygame.K_RIGHT)
    assert ui.explorer.selected == last.path
    ui.hover(ui.screen.tree.tab.rect_of(last.path).center)
    assert ui.screen.board.previewed.path == last.path
    ui.frame()
    place = ui.screen.tree.tab.view.places[0][1]
    assert ui.screen.ui.canvas.surface.get_at(place.center) == pygame.Color("orange")
