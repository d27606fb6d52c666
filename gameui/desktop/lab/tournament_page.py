"""The lab's page for a tournament: settings at the left, and beside them the standings above the games."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame import Event

from engines.errors import InputError
from engines.records.saved_game import SavedGame
from gameui.controller.lab.lab import Lab
from gameui.controller.play.notices import Notice, as_sentence
from gameui.desktop.lab.frame import LabFrame
from gameui.desktop.lab.game_list import Cell, PlayedGamesList
from gameui.desktop.lab.standings_table import StandingsTable
from gameui.desktop.lab.tournament_settings import TournamentSettings
from gameui.desktop.storage.file_dialog import ReplaceDialog
from gameui.desktop.storage.folder_dialog import FolderDialog
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.ui import Ui
from gameui.render import colours
from gameui.showable import showable

COLUMNS = {"Game": 0, "First seat": 0.08, "Second seat": 0.25, "Points": 0.42, "Why": 0.505, "": 0.86}
POINTS = {0.0: "0", 0.5: "½", 1.0: "1"}


class TournamentPage(LabFrame):
    name = "Tournament"

    def __init__(
        self, ui: Ui, lab: Lab, open_game: Callable[[SavedGame], None], open_other: Callable[[], None]
    ) -> None:
        self._lab, self.tournament, self._open_game = lab, lab.tournament, open_game
        lab.follow_board()
        self.tournament.enter()
        super().__init__(ui, open_other)

    def build(self) -> None:
        tournament = self.tournament
        self._built_for = self._shape
        column, table, games, buttons = self.lay_out()
        self.settings = TournamentSettings(self.ui, self.layer, column, tournament, self._lab.games)
        self.table = StandingsTable(self.ui, self.layer, table, tournament)
        self.games = PlayedGamesList(
            self.ui, games, tournament, tournament.games_scroll, COLUMNS, self._cells_of, self._open_chosen
        )
        buttons.add_right(
            "Copy command", self._copy, "The command that plays this tournament in a terminal (C)"
        )
        self._save = buttons.add_right(
            "Save results…", self._ask_where, "Tables for a spreadsheet, and every game (V)"
        )

    @property
    def _shape(self) -> tuple[object, ...]:
        return self.tournament.game, len(self.tournament.players)

    def close(self) -> None:
        self.tournament.leave()
        super().close()

    def _cells_of(self, place: int) -> list[Cell]:
        run = self.tournament.run
        assert run is not None and run.config is not None
        result = run.results[self.tournament.listed[place]]
        names = [
            (showable(run.config.entries[each].name), colours.BEST if each == result.winner else colours.TEXT)
            for each in result.seating
        ]
        return [
            (f"{result.number:,}", colours.MUTED),
            *names,
            ("–".join(POINTS[result.points_of(each)] for each in result.seating), colours.TEXT),
            (showable(f"Forfeit: {result.ending}"), colours.ERROR)
            if result.forfeited
            else (result.ending, colours.TEXT),
        ]

    def _open_chosen(self) -> None:
        if game := self.tournament.chosen_game():
            self.close()
            self._open_game(game)

    def _copy(self) -> None:
        if command := self.tournament.command():
            clipboard.copy(command)
            self.tournament.notice = Notice(f"Copied: {command}")

    def _ask_where(self) -> None:
        if self.tournament.table.played:
            self.ui.open(
                FolderDialog(self.ui, "Save the results", [".csv"], self._save_in, "tournament results")
            )

    def _save_in(self, folder: Path) -> None:
        if (earlier := folder / "standings.csv").exists():
            self.ui.open(ReplaceDialog(self.ui, earlier, partial(self._replace_in, folder), is_kept=False))
        else:
            self.tournament.save(folder)

    def _replace_in(self, folder: Path) -> None:
        try:
            self.tournament.save(folder)
        except InputError as error:
            self.tournament.notice = Notice(as_sentence(error), is_error=True)

    def handle(self, event: Event) -> bool:
        if event.type == pygame.KEYDOWN and not self.layer.focused_entry:
            own = {"c": self._copy, "v": self._ask_where}
            keys = {**self.keys(), **self.settings.keys(), **self.table.keys(), **self.games.keys(), **own}
            if action := keys.get(key_name(event)):
                self.ui.focus.clear()
                action()
        else:
            self.layer.handle(event)
            self.table.list.handle(event)
            self.games.list.handle(event)
        return True

    def update(self, seconds: float) -> bool:
        tournament = self.tournament
        if self._built_for != self._shape:
            self.arrange(self.ui)
        has_news = self.news_is_fresh(tournament.notice, seconds)
        if tournament.notice and not (has_news or tournament.notice.is_error):
            tournament.notice = None
        tournament.update(seconds)
        self.settings.update()
        self.table.update()
        self._save.set(enabled=tournament.table.played > 0)
        return super().update(seconds) or has_news or tournament.is_busy

    def draw_over_buttons(self) -> None:
        self.settings.draw_players()

    def draw_content(self) -> None:
        super().draw_content()
        self.settings.draw()
        self.table.draw()
        self.games.draw("Click a finished game here to see it on the board.")
