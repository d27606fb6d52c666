"""The window: only a loop."""

import gc
import sys

import pygame
from pygame import Event

from gameui.arguments import SMALLEST_WINDOW
from gameui.controller.session import Session
from gameui.desktop.art import ASSETS
from gameui.desktop.canvas import Canvas
from gameui.desktop.regions import scale_for
from gameui.desktop.screen import Screen
from gameui.desktop.widgets import Ui

FRAMES_A_SECOND = 60
LONGEST_FRAME = 0.05  # after a stall, animations go on from where they were
SETTLING_FRAMES = 4  # pygame-gui shows a change a few frames after its cause
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


class Window:
    def __init__(self, session: Session, size: tuple[int, int]) -> None:
        self.native = pygame.Window("Plyscope", size, resizable=True, allow_high_dpi=True)
        self.native.minimum_size = SMALLEST_WINDOW
        self.native.set_icon(pygame.image.load(ASSETS / "icon.svg"))
        self.screen = Screen(self._new_ui(), session)
        self.is_open = True
        self.frames_drawn = 0
        self._frames_owed = SETTLING_FRAMES
        self._clock = pygame.Clock()

    @property
    def is_idle(self) -> bool:
        return self._frames_owed == 0

    def run(self) -> None:
        # With Python's default of 5 ms, an uncompiled search in another thread would cost frames.
        sys.setswitchinterval(0.0005)
        self.frame(pygame.event.get(), 0)
        self.screen.session.warm_up()
        gc.freeze()  # what exists by now lasts, and the collector need not walk it in mid-animation
        while self.is_open:
            self.turn()

    def turn(self) -> None:
        """One turn of the loop. With nothing to show, it sleeps until something happens."""
        events = []
        if self.is_idle:
            event = pygame.event.wait(timeout=500)  # Python sees Ctrl+C only between waits
            if event.type == pygame.NOEVENT:
                return
            events.append(event)
            self._clock.tick()
        seconds = min(self._clock.tick(FRAMES_A_SECOND) / 1000, LONGEST_FRAME)
        self.frame(events + pygame.event.get(), seconds)

    def frame(self, events: list[Event], seconds: float) -> None:
        self._fit_screen()
        for event in events:
            self._handle(event)
        if self.screen.update(seconds) or events:
            self._frames_owed = SETTLING_FRAMES
        if self._frames_owed:
            self._frames_owed -= 1
            self.screen.draw()
            self.native.flip()
            self.frames_drawn += 1

    def _handle(self, event: Event) -> None:
        ui = self.screen.ui
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        elif event.type in MOUSE_EVENTS:
            ui.pointer = (event.pos[0] * ui.pixel_ratio, event.pos[1] * ui.pixel_ratio)
        elif event.type == pygame.WINDOWLEAVE:
            ui.pointer = (-1, -1)
        self.screen.handle(event)

    def _fit_screen(self) -> None:
        ui = self._new_ui()
        if (ui.size, ui.pixel_ratio) != (self.screen.ui.size, self.screen.ui.pixel_ratio):
            self.screen.arrange(ui)
            self._frames_owed = SETTLING_FRAMES
        self.screen.ui.canvas.surface = ui.canvas.surface

    def _new_ui(self) -> Ui:
        surface = self.native.get_surface()
        pixel_ratio = surface.width / self.native.size[0]
        return Ui(Canvas(surface, scale_for(surface.size, pixel_ratio)), pixel_ratio)
