"""The match lab's page: settings at the left, and beside them the score above the list of games."""

from collections.abc import Callable

import pygame
from pygame import Event, Rect

from gameui.controller.lab.lab import Lab, PlayedGame
from gameui.controller.play.notices import Notice
from gameui.desktop.lab.game_list import GameList
from gameui.desktop.lab.results import Results
from gameui.desktop.lab.settings import Settings
from gameui.desktop.regions import GAP, MARGIN, TOOLBAR_HEIGHT
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Page, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.render import colours

SETTINGS_WIDTH, LIST_SHARE = 310, 0.33
COPIED_SECONDS = 3


class LabPage(Page):
    def __init__(self, ui: Ui, lab: Lab, open_game: Callable[[PlayedGame], None]) -> None:
        self._open_game = open_game
        self.lab, self._copied_for = lab, 0.0
        lab.enter()
        super().__init__(ui)

    def build(self) -> None:
        ui, px, lab, gap = self.ui, self.ui.px, self.lab, self.ui.px(GAP)
        self._built_for = lab.game
        self._bar = Rect(0, 0, self.rect.width, px(TOOLBAR_HEIGHT))
        body = Rect(0, self._bar.bottom, self.rect.width, self.rect.height - self._bar.height)
        body.inflate_ip(-2 * px(MARGIN), -2 * px(MARGIN))
        column = Rect(body.topleft, (px(SETTINGS_WIDTH), body.height))
        games = Rect(0, 0, body.width - column.width - gap, round(body.height * LIST_SHARE))
        games.bottomright = body.bottomright
        self.settings = Settings(ui, self.layer, column, lab)
        self.results = Results(ui, Rect(games.left, body.top, games.width, games.top - gap - body.top), lab)
        self.games = GameList(ui, games, lab, self._open_chosen)
        place = Rect(0, 0, body.right, px(BUTTON_HEIGHT)).move_to(centery=self._bar.centery)
        add = ButtonRow(self.layer, place, px(8)).add_right
        add("Close", self.close, "Back to the board; the match waits until you return (Esc)")
        add("Copy command", self._copy, "The command that plays these games in a terminal, on all cores (C)")

    def close(self) -> None:
        self.lab.leave()
        super().close()

    def _open_chosen(self) -> None:
        if game := self.lab.chosen_game():
            self._open_game(game)
            self.close()

    def _copy(self) -> None:
        if command := self.lab.command():
            clipboard.copy(command)
            self.lab.notice, self._copied_for = Notice(f"Copied: {command}"), 0.0

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and not self.layer.focused_entry:
            keys = {**self.settings.keys(), **self.games.keys(), "c": self._copy, "escape": self.close}
            if action := keys.get(key_name(event)):
                self.ui.focus.clear()  # or the arrows would stay with the buttons, and never reach the list
                action()
        else:
            self.layer.handle(event)
            self.games.list.handle(event)
        return True

    def update(self, seconds: float) -> bool:
        if self._built_for is not self.lab.game:
            self.arrange(self.ui)
        has_news = self.lab.notice is not None and not self.lab.notice.is_error
        self._copied_for += seconds
        if has_news and self._copied_for > COPIED_SECONDS:
            self.lab.notice = None
        self.lab.update(seconds)
        self.settings.update()
        self.results.update()
        return super().update(seconds) or has_news or self.lab.is_running

    def draw_over_buttons(self) -> None:
        self.settings.draw_players()

    def draw_content(self) -> None:
        canvas = self.ui.canvas
        canvas.fill(self._bar, colours.PANEL)
        canvas.text("Match lab", (self.ui.px(MARGIN), self._bar.centery), 19, anchor="midleft", bold=True)
        self.settings.draw()
        self.games.draw()
        self.results.draw()
