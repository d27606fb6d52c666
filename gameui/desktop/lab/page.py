"""The match lab's page: settings at the left, and beside them the score above the list of games."""

from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Event

from gameui.controller.lab.lab import Lab, PlayedGame
from gameui.controller.lab.run import Run
from gameui.controller.lab.words import LETTERS, names_of
from gameui.controller.play.notices import Notice
from gameui.desktop.lab.controls import colour_of_player
from gameui.desktop.lab.frame import LabFrame
from gameui.desktop.lab.game_list import Cell, PlayedGamesList
from gameui.desktop.lab.results import Results
from gameui.desktop.lab.settings import MatchSettings
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.ui import Ui
from gameui.render import colours

COLUMNS = {"Game": 0, "Who began": 0.1, "Result": 0.31, "Why": 0.47, "Turns": 0.76, "": 0.84}
ROWS_KEPT = 128  # since each is read from the disk


class LabPage(LabFrame):
    name = "Match"

    def __init__(
        self, ui: Ui, lab: Lab, open_game: Callable[[PlayedGame], None], open_other: Callable[[], None]
    ) -> None:
        self.lab, self._open_game = lab, open_game
        lab.enter()
        super().__init__(ui, open_other)

    def build(self) -> None:
        ui, lab, cells_of = self.ui, self.lab, lru_cache(ROWS_KEPT)(_cells_of)
        self._built_for = lab.game
        column, results, games, buttons = self.lay_out()
        self.settings = MatchSettings(ui, self.layer, column, lab)
        self.results = Results(ui, results, lab)
        self.games = PlayedGamesList(
            ui, games, lab, lab.scroll, COLUMNS, lambda index: cells_of(lab.run, index), self._open_chosen
        )
        tip = "The command that plays these games in a terminal, on all cores (C)"
        buttons.add_right("Copy command", self._copy, tip)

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
            self.lab.notice = Notice(f"Copied: {command}")

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and not self.layer.focused_entry:
            keys = {**self.keys(), **self.settings.keys(), **self.games.keys(), "c": self._copy}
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
        has_news = self.news_is_fresh(self.lab.notice, seconds)
        if self.lab.notice and not (has_news or self.lab.notice.is_error):
            self.lab.notice = None
        self.lab.update(seconds)
        self.settings.update()
        self.results.update()
        return super().update(seconds) or has_news or self.lab.is_running

    def draw_over_buttons(self) -> None:
        self.settings.draw_players()

    def draw_content(self) -> None:
        super().draw_content()
        self.settings.draw()
        self.games.draw("Click a finished game here to see it with its trees.")
        self.results.draw()


def _cells_of(run: Run, index: int) -> list[Cell]:
    config, summary = run.config, run.store.summary(index)
    winner = summary.winner
    return [
        (f"{index + 1:,}", colours.MUTED),
        (names_of(config.players)[summary.began], colours.TEXT),
        ("Draw", colours.TEXT) if winner is None else (f"{LETTERS[winner]} wins", colour_of_player(winner)),
        (summary.ending, colours.TEXT),
        (f"{summary.turns:,}", colours.TEXT),
    ]
