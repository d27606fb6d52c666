"""Works the window with posted events, as a person would with mouse and keyboard."""

import time
from contextlib import contextmanager, nullcontext
from itertools import count
from unittest.mock import patch

import pygame

from engines.catalog import game_named, player_named
from engines.runtime.kernels import plain_kernel
from gameui.controller.session import Session
from gameui.desktop.app.first_frame import new_native_window, start_pygame
from gameui.desktop.app.window import Window
from gameui.layout.score_sheet import Kind
from gameui.render.boards import view_for
from tests.gameui.clicks import centre_of

PATIENCE = 60  # seconds; only so that a hang ends


def clicks_for(position, move, clicks=()):
    """A sequence of squares that makes `move`."""
    for square, completed in position.game.next_clicks(position, clicks).items():
        if completed == move:
            return (*clicks, square)
        if completed is None and (found := clicks_for(position, move, (*clicks, square))):
            return found
    return None


class DenseWindow:
    """A native window with two pixels to each unit of size, as on a screen at 200%."""

    def __init__(self, size):
        self._real = new_native_window(size)
        self._real.get_surface()
        self._surface = pygame.Surface((2 * size[0], 2 * size[1]))
        self.size, self.destroy = size, self._real.destroy

    def get_surface(self):
        return self._surface

    def flip(self):
        self._real.flip()


class Driver:
    def __init__(
        self,
        game="connect4",
        players=("human", "alphabeta:depth=3"),
        moves="",
        position="",
        size=(1440, 900),
        dense=False,
        tab="Cards",
        all_controls=True,
    ):
        start_pygame(unseen=True)
        game = game_named(game)
        start = game.play_moves(game.read_position(position), moves)
        self.session = Session(start, [player_named(spec, game) for spec in players], seed=1)
        self.session.searches.compiler.close()
        self.session.searches.kernels = plain_kernel
        self.window = Window(DenseWindow(size) if dense else new_native_window(size), self.session)
        self.screen, self.explorer = self.window.screen, self.session.explorer
        self.screen.tab = tab
        self.explorer.shows_transport = self.explorer.shows_details = all_controls
        pygame.event.clear()
        self.frame()

    def close(self):
        self.screen.close()
        self.session.close()
        self.window.native.destroy()

    @property
    def moves(self):
        return [turn.name for turn in self.session.game_tree.turns]

    @property
    def move_cells(self):
        return {piece.node: place for piece, place in self.screen.moves.pieces if piece.kind is Kind.MOVE}

    def frame(self, *events, seconds=0.0):
        self.window.frame(
            [*events, *(each for each in pygame.event.get() if each.type >= pygame.USEREVENT)], seconds
        )

    @contextmanager
    def unseen(self, skips=True):
        """Frames go by without being drawn, which is most of what they cost."""
        with patch.object(self.screen, "draw", lambda: None) if skips else nullcontext():
            yield

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        for frames in count():
            if condition():
                return
            assert time.monotonic() < deadline, "the window never got there"
            with self.unseen(skips=frames % 8 != 1):
                self.frame(seconds=0.25)
            time.sleep(
                0.001 if frames < 100 else 0.01
            )  # a long wait is for another thread, which needs the core

    def settle(self):
        with self.unseen():
            self.frame(pygame.Event(pygame.USEREVENT))
        self.until(lambda: self.window.is_idle)
        # Drawing can leave more to do, such as cards that one frame had no time for.
        self.frame()
        self.frame()
        deadline = time.monotonic() + PATIENCE
        while not self.window.is_idle:
            assert time.monotonic() < deadline, "the window never came to rest"
            self.frame(seconds=0.25)

    def mouse(self, kind, point, **details):
        ratio = self.screen.ui.pixel_ratio
        self.frame(pygame.Event(kind, pos=(int(point[0] / ratio), int(point[1] / ratio)), **details))

    def hover(self, point):
        self.mouse(pygame.MOUSEMOTION, point, rel=(0, 0), buttons=(0, 0, 0))

    def click(self, point, button=pygame.BUTTON_LEFT):
        with self.unseen():
            self.mouse(pygame.MOUSEBUTTONDOWN, point, button=button)
        self.mouse(pygame.MOUSEBUTTONUP, point, button=button)

    def drag(self, start, end):
        self.mouse(pygame.MOUSEBUTTONDOWN, start, button=pygame.BUTTON_LEFT)
        self.hover(end)
        self.mouse(pygame.MOUSEBUTTONUP, end, button=pygame.BUTTON_LEFT)

    def wheel(self, point, notches):
        self.hover(point)
        self.frame(pygame.Event(pygame.MOUSEWHEEL, x=0, y=notches, precise_x=0.0, precise_y=float(notches)))
        self.click(point, pygame.BUTTON_WHEELUP)

    def key(self, key, mod=0):
        code, text = (ord(key), key) if isinstance(key, str) else (key, "")
        self.frame(pygame.Event(pygame.KEYDOWN, key=code, unicode=text, mod=mod))

    def button(self, name):
        layer = self.screen.dialog.layer if self.screen.dialog else self.screen.layer
        return next(
            each for each in layer.buttons if name in (each.label, each.icon) and each.element.visible
        )

    def press(self, name):
        self.click(self.button(name).rect.center)

    def choose(self, entry, menu="Menu"):
        self.press(menu)
        self.click(self.screen.dialog.rows[entry].center)

    def square(self, square):
        board = self.screen.board
        return centre_of(view_for(self.session.game), board.area, board.scene(), square)

    def play(self, name):
        position = self.session.game_tree.position
        for square in clicks_for(position, position.game.read_move(position, name)):
            self.click(self.square(square))

    def node(self, *path):
        return self.explorer.frame.snapshot.root.find(path)

    def card(self, *path):
        drawing = self.screen.tree.tab.view.drawing
        return drawing.card_rect(drawing.layout.by_path[path])

    @property
    def shows_every_card(self):
        view = self.screen.tree.tab.view
        return all(view.rect_of(path) for path in view.drawing.layout.by_path)

    def open_node(self, *path):
        card, zoom = self.card(*path), self.screen.tree.tab.view.camera.pose.zoom
        self.click((card.centerx, card.bottom + self.screen.ui.px(12 * zoom)))
        self.settle()
