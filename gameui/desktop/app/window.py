"""The window's event loop."""

import gc
import sys
import time
from functools import partial

import pygame
from pygame import Event

from engines.system.giving_way import expect_frame_at
from gameui.controller.session import Session
from gameui.controller.warm_up import USUAL_SOURCES
from gameui.desktop import appearance
from gameui.desktop.app.first_frame import canvas_of
from gameui.desktop.app.recovery import Recovery
from gameui.desktop.app.screen import Screen
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import FRAMES_TO_SETTLE

FRAME_SECONDS = 1 / 60
LONGEST_FRAME = 0.05  # after a stall, animations go on from where they were
# A full garbage collection takes several frames once Numba is loaded, so it waits for a window that is idle.
# These count the lesser collections since the last full one.
COLLECT_WHEN_IDLE_AFTER, COLLECT_ANYWAY_AFTER = 10, 200
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)


def tune_interpreter() -> None:
    """Call this after the imports, and before making the screen's parts, which must stay collectable."""
    sys.setswitchinterval(0.0005)  # with the usual 5 ms, an uncompiled search's thread would cost frames
    gc.freeze()  # what exists by now lasts, and the collector need not walk it in mid-animation
    gc.set_threshold(*gc.get_threshold()[:2], COLLECT_ANYWAY_AFTER)


class Pacer:
    """A frame clock. pygame's counts whole milliseconds, so its frames take 15, 16 or 17 of them."""

    def __init__(self) -> None:
        self._last_due = time.perf_counter()

    def wait(self) -> float:
        """Sleep until the next frame is due. Returns the seconds by which animations should advance."""
        now, before = time.perf_counter(), self._last_due
        self._last_due = max(before + FRAME_SECONDS, now)
        expect_frame_at(self._last_due)
        time.sleep(max(0, self._last_due - time.perf_counter()))
        return min(self._last_due - before, LONGEST_FRAME)


class Window:
    def __init__(self, native: pygame.Window, session: Session) -> None:
        self.native = native
        self.screen = Screen(Ui(*canvas_of(self.native)), session)
        self.recovery = Recovery(self.screen)
        self.is_open = True
        self._frames_owed = FRAMES_TO_SETTLE
        self._pacer = Pacer()
        self._seconds = 0.0
        self._size_before_presenting: tuple[int, int] | None = None

    @property
    def is_idle(self) -> bool:
        return self._frames_owed == 0

    def run(self) -> None:
        try:
            with self.recovery.watching():
                self.begin()
                self.screen.session.searches.compiler.compile_ahead(USUAL_SOURCES)
                while self.is_open:
                    self.turn()
        finally:
            self.screen.close()

    def begin(self) -> None:
        self.frame(pygame.event.get(), 0)
        self.native.flip()
        self.screen.session.play_mode.gives_examples = True
        self.screen.session.searches.warm_up(self.screen.session.players)

    def turn(self) -> None:
        """One turn of the loop. With nothing to show, it sleeps until something happens."""
        events = []
        if self.is_idle:
            event = pygame.event.wait(timeout=500)  # Python sees Ctrl+C only between waits
            if event.type == pygame.NOEVENT and not self.screen.session.file_watch.has_news:
                if gc.get_count()[2] >= COLLECT_WHEN_IDLE_AFTER:
                    gc.collect()
                return
            events.append(event)
        self.frame(events + pygame.event.get(), self._seconds)
        # Waiting before the flip, not after it, shows frames evenly however long each took to draw.
        self._seconds = self._pacer.wait()
        self.native.flip()

    def frame(self, events: list[Event], seconds: float) -> None:
        self.recovery.attempt(self._follow_presenting)
        self.recovery.attempt(self._fit_screen)
        for event in events:
            self.recovery.attempt(partial(self._handle, event))
        appearance.follow(self.screen.session, self._size_before_presenting or self.native.size)
        moving = self.recovery.show_frame(seconds)
        self._frames_owed = FRAMES_TO_SETTLE if moving or events else max(0, self._frames_owed - 1)
        # Requested now, the next tree is read while this thread sleeps, so they do not compete.
        self.screen.session.explorer.ask_for_frame()

    def _handle(self, event: Event) -> None:
        ui = self.screen.ui
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        elif event.type in MOUSE_EVENTS:
            ui.pointer = (event.pos[0] * ui.pixel_ratio, event.pos[1] * ui.pixel_ratio)
        elif event.type == pygame.WINDOWLEAVE:
            ui.pointer = (-1, -1)
        self.screen.handle(event)

    def _follow_presenting(self) -> None:
        """Go full screen, or come back. With no display, as for a screenshot, the size stays as it is."""
        is_full = self._size_before_presenting is not None
        if self.screen.is_presenting == is_full or pygame.display.get_driver() == "dummy":
            return
        self._size_before_presenting = None if is_full else self.native.size
        if is_full:
            self.native.set_windowed()
        else:
            self.native.set_fullscreen(desktop=True)

    def _fit_screen(self) -> None:
        ui = Ui(*canvas_of(self.native))
        shown = self.screen.ui
        if (ui.size, ui.pixel_ratio, ui.canvas.scale) != (shown.size, shown.pixel_ratio, shown.canvas.scale):
            self.screen.arrange(ui)
            self._frames_owed = FRAMES_TO_SETTLE
        self.screen.ui.canvas.surface = ui.canvas.surface
