"""A network learns: a board on the left, and on the right its first guess and its mistakes.

The page is for a projector, so everything on it grows with the window.
"""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect

from engines.model.game import GameDefinition
from engines.runtime.kernels import KernelSupplier
from gameui.controller.learning.learning import Activity, Learning, learnable_games
from gameui.desktop import appearance
from gameui.desktop.learning.boards import board_for
from gameui.desktop.learning.charts import MistakesChart, PriorsChart
from gameui.desktop.regions import GAP, MARGIN, PANEL_RADIUS, TOOLBAR_HEIGHT
from gameui.desktop.storage.file_dialog import FileDialog
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import PADDING, Dialog, Keys, Page, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.render import art, colours
from gameui.showable import showable

TITLE = "Watch a network learn"
BOARD_SHARE = 0.43  # of the width
# In points.
SIZE = (1024, 640)  # the page is magnified until it has only this much room
CONTROLS_HEIGHT, PRIORS_HEIGHT, INSET, START_SIZE = 96, 204, 14, (136, 60)
ACTIVITY_TIPS = {
    Activity.SELF_PLAY: "The games that it learns from (S)",
    Activity.PLAY: "Play the network as it is now (P)",
    Activity.MATCH: "Watch it play an earlier version of itself (E)",
}


def open_learning(ui: Ui, game: GameDefinition, kernels: KernelSupplier) -> None:
    ui.open(LearningPage(ui, Learning(game, kernels, appearance.wake)))


class LearningPage(Page):
    has_background_work = True

    def __init__(self, ui: Ui, learning: Learning) -> None:
        self.learning = learning
        super().__init__(ui)

    def arrange(self, ui: Ui) -> None:
        scale = min(ui.size[0] / SIZE[0], ui.size[1] / SIZE[1])
        self._window_ui, large = ui, Ui(ui.canvas.zoomed(scale / ui.canvas.scale), ui.pixel_ratio)
        large.dialogs, large.focus, large.pointer = ui.dialogs, ui.focus, ui.pointer
        super().arrange(large)

    @property
    def _subject(self) -> object:
        """All that decides which widgets there are."""
        games = self.learning.games
        return self.learning.training, games and games.session

    def build(self) -> None:
        px, learning, self._built_for = self.ui.px, self.learning, self._subject
        self._bar = self.rect.move_to(height=px(TOOLBAR_HEIGHT))
        inner = self._bar.inflate(-2 * px(MARGIN), 0)
        self._build_bar(inner.move_to(height=px(BUTTON_HEIGHT), centery=inner.centery))
        body = inner.move_to(
            top=inner.bottom + px(GAP), height=self.rect.height - inner.height - px(GAP + MARGIN)
        )
        left = body.move_to(width=round(body.width * BOARD_SHARE))
        right = body.move_to(width=body.width - left.width - px(GAP), right=body.right)

        tabs = ButtonRow(self.layer, left.move_to(height=px(BUTTON_HEIGHT)), px(6))
        self._tabs = {
            each: tabs.add_left(each.value, partial(learning.show, each), ACTIVITY_TIPS[each])
            for each in Activity
        }
        below = left.height - px(BUTTON_HEIGHT + GAP)
        self.board = board_for(self.ui, self.layer, left.move_to(height=below, bottom=left.bottom), learning)

        self._controls = right.move_to(height=px(CONTROLS_HEIGHT))
        place = Rect(0, 0, *map(px, START_SIZE)).move_to(
            midleft=self._controls.move(px(INSET + 4), 0).midleft
        )
        self.start = self.layer.button(place, "", self._start_or_stop, "Start or stop the learning (Space)")
        priors = right.move_to(top=self._controls.bottom + px(GAP), height=px(PRIORS_HEIGHT))
        mistakes = right.move_to(height=right.bottom - priors.bottom - px(GAP), bottom=right.bottom)
        self.priors = PriorsChart(self.ui, priors, learning.training)
        self.mistakes = MistakesChart(self.ui, mistakes, learning.training)

    def _build_bar(self, rect: Rect) -> None:
        px, self._title_at = self.ui.px, rect.midleft
        taken = self.ui.canvas.width_of(TITLE, 17, bold=True) + px(24)
        row = ButtonRow(self.layer, rect.move_to(width=rect.width - taken, right=rect.right), px(6))
        self._games = {
            game: row.add_left(
                game.title, partial(self.learning.switch_game, game), "Each has its own network (G)"
            )
            for game in learnable_games()
        }
        row.add_right("Leave", self.close, "Stop, and go back to your game. The network is kept (Esc)")
        self._save_button = row.add_right("Save…", self._save, "Save the network to a file (Ctrl+S)")
        self._again = row.add_right("Start again", self._start_again, "Forget all that it has learned (R)")

    def close(self) -> None:
        if self.is_open:
            self.learning.close()
        super().close()

    # Actions

    def _start_or_stop(self) -> None:
        self.learning.training.start_or_stop()

    def _start_again(self) -> None:
        if self.learning.training.has_something_to_lose:
            self.ui.open(StartAgainDialog(self._window_ui, self.learning.start_again))
        elif self.learning.error:
            self.learning.start_again()

    def _save(self) -> None:
        training = self.learning.training
        if training.latest:
            name = f"{training.game.name}-network.npz"
            self.ui.open(FileDialog(self._window_ui, "Save the network", (".npz",), training.save, name))

    def _next_game(self) -> None:
        games = learnable_games()
        self.learning.switch_game(games[(games.index(self.learning.game) + 1) % len(games)])

    def keys(self) -> Keys:
        tabs = {"tab": 1, "shift+tab": -1}
        return {
            **{key: partial(self.ui.focus.move, self, self.layer, by) for key, by in tabs.items()},
            **{key: partial(self.learning.show, each) for key, each in zip("spe", Activity, strict=True)},
            **dict.fromkeys((" ", "enter"), self._start_or_stop),
            **self.board.keys(),
            "g": self._next_game,
            "r": self._start_again,
            "ctrl+s": self._save,
            "escape": self.close,
        }

    def handle(self, event: Event) -> bool:
        self._keep_up()
        if event.type == pygame.KEYDOWN:
            if action := self.keys().get(key_name(event)):
                action()
        elif not self.layer.handle(event) and self.is_open and self._built_for == self._subject:
            self.board.handle(event)
        return True

    def _keep_up(self) -> None:
        if self._built_for != self._subject:
            self.arrange(self._window_ui)
        self.ui.pointer = self._window_ui.pointer if self.ui.top_dialog is self else (-1, -1)
        self.ui.canvas.surface = self._window_ui.canvas.surface

    def update(self, seconds: float) -> bool:
        learning = self.learning
        moving = learning.update(seconds, self.board.is_at_rest)
        self._keep_up()
        training = learning.training
        for game, button in self._games.items():
            button.set(lit=game is learning.game)
        for activity, button in self._tabs.items():
            button.set(
                training.latest is not None or activity is learning.activity, activity is learning.activity
            )
        self.start.set(enabled=not training.run.error, lit=not training.is_running)
        self._save_button.set(enabled=training.latest is not None)
        self._again.set(enabled=training.games > 0 or bool(learning.error))
        return moving | self.board.update(seconds) | self.priors.update(seconds) | self.layer.update(seconds)

    # Drawing

    def draw(self) -> None:
        self._keep_up()
        super().draw()

    def draw_content(self) -> None:
        canvas = self.ui.canvas
        canvas.fill(self._bar, colours.PANEL)
        canvas.text(TITLE, self._title_at, 17, anchor="midleft", bold=True)
        self._draw_status()
        for part in (self.board, self.priors, self.mistakes):
            part.draw()

    def _draw_status(self) -> None:
        canvas, px, learning, panel = self.ui.canvas, self.ui.px, self.learning, self._controls
        canvas.box(panel, colours.PANEL, PANEL_RADIUS)
        left = self.start.rect.right + px(INSET + 4)
        canvas.text(learning.headline, (left, panel.top + px(26)), 21, anchor="midleft", bold=True)
        words = Rect(left, panel.top + px(45), panel.right - px(INSET) - left, panel.height - px(47))
        text, colour = (
            (showable(learning.error), colours.ERROR)
            if learning.error
            else (learning.explanation, colours.MUTED)
        )
        canvas.paragraph(text, words, canvas.size_to_hold(text, words, 14.5), colour)

    @property
    def start_label(self) -> str:
        training = self.learning.training
        return "Stop" if training.is_running else "Resume" if training.games else "Start"

    def draw_over_buttons(self) -> None:
        """The one button that matters has a larger label than any other."""
        canvas, px, button = self.ui.canvas, self.ui.px, self.start
        colour = colours.FAINT if not button.enabled else colours.PAGE if button.lit else colours.TEXT
        icon = art.icon("pause" if self.learning.training.is_running else "play", colour, px(22))
        width = icon.width + px(6) + canvas.width_of(self.start_label, 20, bold=True)
        place = canvas.put(icon, (button.rect.centerx - width / 2 - px(2), button.rect.centery), "midleft")
        canvas.text(self.start_label, place.move(px(6), 0).midright, 20, colour, "midleft", bold=True)


class StartAgainDialog(Dialog):
    """Enter keeps the network, so that pressing it once too often loses nothing."""

    def __init__(self, ui: Ui, start_again: Callable[[], None]) -> None:
        self._start_again = start_again
        super().__init__(ui)

    def build(self) -> None:
        place = self.place(130, bottomright=self.centre(460, 150).bottomright)
        self.layer.button(place, "Keep it", self.close, "Go back (Enter or Esc)").set(lit=True)
        self.layer.button(place.move(-self.ui.px(138), 0), "Forget it (F)", self._forget)

    def _forget(self) -> None:
        self.close()
        self._start_again()

    def keys(self) -> Keys:
        return {"f": self._forget}

    def draw_content(self) -> None:
        canvas, px, left = self.ui.canvas, self.ui.px, self.rect.left + self.ui.px(PADDING)
        canvas.text(
            "Forget all that it has learned?", (left, self.rect.top + px(30)), 17, anchor="midleft", bold=True
        )
        text = "Networks that you have saved to files stay as they are."
        canvas.text(text, (left, self.rect.top + px(62)), 14, colours.MUTED, "midleft")
