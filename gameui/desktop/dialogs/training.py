"""Fill the trained player's move database by self-play."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Event, Rect

from engines.algorithms.base import Player
from engines.algorithms.trained.database import database_path, games_in
from engines.algorithms.trained.runner import database_of
from engines.algorithms.trained.training import why_untrainable
from engines.errors import InputError
from engines.inspection.words import count_of
from engines.model.game import GameDefinition
from gameui.controller.lab.training import TrainingRun
from gameui.controller.session import Session
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.ui import Dialog, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, is_click
from gameui.render import colours

WIDTH, HEIGHT, LABEL_WIDTH = 560, 376, 96
COUNTS = (150, 1_000, 10_000, 100_000, 1_000_000)
ABOUT = (
    "The computer plays itself at random, and stores every move with its wins, losses and ties. "
    "The Trained player plays from that memory alone."
)


class Trainer(Dialog):
    """Trains into one file. Closing it stops the training, and then calls `when_closed`."""

    def __init__(self, ui: Ui, game: GameDefinition, path: Path, when_closed: Callable[[], None]) -> None:
        self._game, self._path, self._when_closed = game, path, when_closed
        self.count, self.games = 10_000, 0
        self.run: TrainingRun | None = None
        self._refusal = why_untrainable(game) or ""
        try:
            self.games = 0 if self._refusal else games_in(game, path)
        except InputError as error:
            self._refusal = str(error)
        self._was_running = False
        super().__init__(ui)

    @property
    def is_running(self) -> bool:
        return self.run is not None and not self.run.done

    def build(self) -> None:
        px = self.ui.px
        self._inner = inner = self.centre(WIDTH, HEIGHT)
        pitch = (inner.width - px(LABEL_WIDTH - 6)) // len(COUNTS)
        self._counts = {}
        for index, count in enumerate(COUNTS):
            place = self._row(164, BUTTON_HEIGHT)
            place.left, place.width = inner.left + px(LABEL_WIDTH) + index * pitch, pitch - px(6)
            tip = "How many games to add (Left, Right)"
            self._counts[count] = self.layer.button(place, f"{count:,}", partial(self._choose, count), tip)
        last = self.place(88, bottomright=inner.bottomright)
        self.layer.button(last, "Close", self.close, "Stop, keep what was trained, and close (Esc)")
        self._stop = self.layer.button(
            last.move(-px(96), 0), "Stop", self.stop, "Stop, and keep what was trained (Enter)"
        )
        self._start = self.layer.button(last.move(-px(192), 0), "Train", self.start, "Add the games (Enter)")

    def _row(self, top: int, height: int) -> Rect:
        return Rect(
            self._inner.left, self._inner.top + self.ui.px(top), self._inner.width, self.ui.px(height)
        )

    def _choose(self, count: int) -> None:
        if not (self.is_running or self._refusal):
            self.count = count

    def start(self) -> None:
        if not (self.is_running or self._refusal):
            self.run = TrainingRun(self._game, self._path, self.count)

    def stop(self) -> None:
        if self.run:
            self.run.stop()

    def close(self) -> None:
        self.stop()
        super().close()
        self._when_closed()

    def handle(self, event: Event) -> bool:
        key = key_name(event) if event.type == pygame.KEYDOWN else ""
        if key in ("enter", " "):
            (self.stop if self.is_running else self.start)()
        elif key in ("left", "right"):
            index = COUNTS.index(self.count) + (1 if key == "right" else -1)
            self._choose(COUNTS[min(max(index, 0), len(COUNTS) - 1)])
        elif self.is_running and is_click(event):
            self.layer.handle(event)  # a stray click outside must not end a long run
        else:
            super().handle(event)
        return True

    def update(self, seconds: float) -> bool:
        was_running, self._was_running = self._was_running, self.is_running
        if self.run and self.run.progress:
            self.games = self.run.progress.total
        is_ready = not (self._was_running or self._refusal)
        for count, button in self._counts.items():
            button.set(enabled=is_ready, lit=is_ready and count == self.count)
        self._start.set(enabled=is_ready)
        self._stop.set(enabled=self._was_running)
        return super().update(seconds) or was_running or self._was_running

    @property
    def problem(self) -> str:
        return self._refusal or (self.run.error if self.run else "")

    @property
    def status(self) -> str:
        if self.problem:
            return f"Cannot train: {self.problem}."
        if (run := self.run) is None:
            return (
                "More training adds to what is there."
                if self.games
                else "Trained cannot play until it has some games."
            )
        added = run.progress.added if run.progress else 0
        if run.done:
            return f"{'Added' if added == run.count else 'Stopped, and kept'} {count_of(added, 'game')}."
        if run.progress is None:
            return "Getting ready. The first time, this takes some seconds."
        return f"Training: {added:,} of {run.count:,} games."

    def draw_content(self) -> None:
        canvas, px = self.ui.canvas, self.ui.px
        canvas.text("Train by self-play", self._row(0, 18).midleft, 17, anchor="midleft", bold=True)
        canvas.paragraph(ABOUT, self._row(36, 56), 13.5, colours.MUTED)
        for label, top in (("Stored", 92), ("File", 126), ("Add", 164)):
            canvas.text(label, self._row(top, BUTTON_HEIGHT).midleft, 14, anchor="midleft")
        left, room = self._inner.left + px(LABEL_WIDTH), self._inner.width - px(LABEL_WIDTH)
        stored = "–" if self._refusal else f"{count_of(self.games, 'game')} of {self._game.title}"
        canvas.text(
            stored, (left, self._row(92, BUTTON_HEIGHT).centery), 15, colours.TEXT, "midleft", True, room
        )
        file = str(self._path)
        while len(file) > 2 and canvas.width_of(file, 12.5) > room:
            file = "…" + file[max(2, len(file) // 16) :]
        canvas.text(file, (left, self._row(126, BUTTON_HEIGHT).centery), 12.5, colours.MUTED, "midleft")

        bar = self._row(218, 8)
        canvas.box(bar, colours.LINE, 4)
        if self.run and self.run.progress and self.run.progress.added:
            bar.width = max(bar.height, bar.width * self.run.progress.added // self.run.count)
            canvas.box(bar, colours.BEST, 4)
        words = self._row(238, 62)
        size = canvas.size_to_hold(self.status, words, 13.5)
        canvas.paragraph(self.status, words, size, colours.ERROR if self.problem else colours.TEXT)


class TrainingDialog(Trainer):
    """For the game on the board: the database of a trained player who is seated, or else the usual one."""

    def __init__(self, ui: Ui, session: Session) -> None:
        seated = [each for each in (session.mode.mover, *session.players) if each and each.database]
        path = database_of(seated[0]) if seated else database_path(session.game)
        super().__init__(ui, session.game, path, partial(self._resume, session))

    def _resume(self, session: Session) -> None:
        """A player who had nothing to play from is seated afresh, and so tries again."""
        if self.run and self.games and session.mode.mover and session.mode.mover.database:
            session.mode.set_player(session.game_tree.position.to_move, session.mode.mover)


def database_status(player: Player) -> tuple[str, str]:
    """What a trained player has to play from, in words, and their colour."""
    try:
        games = games_in(player.game, database_of(player))
    except InputError as error:
        return f"{error}.", colours.ERROR
    if not games:
        return "There are no games to play from yet. Train it first.", colours.YELLOW
    return f"It has {count_of(games, 'game')} to play from.", colours.TEXT
