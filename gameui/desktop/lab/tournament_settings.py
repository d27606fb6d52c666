"""The column of controls that describe the next tournament."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from engines.inspection.words import count_of
from engines.model.game import GameDefinition
from gameui.controller.lab.fields import SEED
from gameui.controller.lab.tournament import GAMES_PER_PAIR, MAX_PLAYERS, MOVE_TIME, Tournament
from gameui.controller.lab.words import details_of
from gameui.desktop.dialogs.player import PlayerChooser
from gameui.desktop.lab.controls import ENTRY_WIDTH, PADDING, PITCH, StartButtons, draw_on_button
from gameui.desktop.storage.folder_dialog import FolderDialog
from gameui.desktop.toolkit.menu import Item, Menu
from gameui.desktop.toolkit.ui import Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button, Layer
from gameui.render import colours
from gameui.showable import showable

FIELDS = {
    GAMES_PER_PAIR.label: ("n", "The two swap seats after each game"),
    MOVE_TIME: ("m", "A move that takes longer forfeits its game"),
    SEED.label: ("e", "The same seed gives the same games"),
}
RULES = (
    "A crash, an illegal move or a late move forfeits that game. A pair plays two games from the start, "
    "and then two from each random opening."
)


class TournamentSettings:
    def __init__(
        self, ui: Ui, layer: Layer, rect: Rect, tournament: Tournament, games: Sequence[GameDefinition]
    ) -> None:
        self._ui, self._rect, self._tournament = ui, rect, tournament
        self._games = [game for game in games if len(game.sides) == 2]
        px = ui.px
        row = Rect(rect.left + px(PADDING), rect.top, rect.width - 2 * px(PADDING), px(BUTTON_HEIGHT))

        def next_row(extra: int = 0) -> Rect:
            row.top += px(PITCH + extra)
            return row.copy()

        def removable(
            place: Rect, choose: Callable[[], None], tip: str, remove: Callable[[], None]
        ) -> tuple[Button, Button]:
            wide = Rect(place.topleft, (place.width - place.height - px(6), place.height))
            square = Rect(place.right - place.height, place.top, place.height, place.height)
            return layer.button(wide, "", choose, tip), layer.button(square, "×", remove, "Leave it out")

        self._game = layer.button(next_row(), tournament.game.title, self._drop_games, "The game (G)", "down")
        tip = "Each Python file in it is an entry (F)"
        self._folder = removable(
            next_row(8), self._choose_folder, tip, partial(tournament.choose_folder, None)
        )
        self._players = [
            removable(
                next_row(),
                partial(self._choose_player, index),
                f"Choose this player ({index + 1})",
                partial(tournament.remove_player, index),
            )
            for index in range(len(tournament.players))
        ]
        self._idle_only = [
            self._game,
            self._folder[0],
            *(button for pair in self._players for button in pair),
        ]
        if len(tournament.players) < MAX_PLAYERS:
            tip = "One more of Plyscope's own players (A)"
            self._idle_only.append(layer.button(next_row(), "Add a player", self._add_player, tip))
        row.top += px(8)
        self._entries = {}
        for label, (key, tip) in FIELDS.items():
            place = Rect(row.right - px(ENTRY_WIDTH), next_row().top, px(ENTRY_WIDTH), row.height)
            action = partial(tournament.type, label)
            self._entries[label] = layer.entry(
                place, tournament.typed[label], 25, action, f"{tip} ({key.upper()})"
            )
        self._start_buttons = StartButtons(ui, layer, next_row(10), "tournament", tournament, self._start)
        self._notes = Rect(row.left, row.bottom + px(16), row.width, rect.bottom - row.bottom - px(20))

    def keys(self) -> Keys:
        tournament = self._tournament
        if tournament.is_running:
            return self._start_buttons.keys()
        return {
            **self._start_buttons.keys(),
            **{key: self._entries[label].focus for label, (key, _) in FIELDS.items()},
            **{
                str(index + 1): partial(self._choose_player, index)
                for index in range(len(tournament.players))
            },
            "tab": self._entries[GAMES_PER_PAIR.label].focus,
            "g": self._drop_games,
            "f": self._choose_folder,
            "a": self._add_player,
        }

    def _start(self, is_allowed: bool = False) -> None:
        if self._tournament.start(is_allowed):
            self._ui.open(RunFilesDialog(self._ui, self._tournament, partial(self._start, True)))

    def _drop_games(self) -> None:
        items = [Item(game.title, partial(self._tournament.choose_game, game)) for game in self._games]
        self._ui.open(Menu(self._ui, self._game.rect, items))

    def _choose_folder(self) -> None:
        self._ui.open(
            FolderDialog(self._ui, "Choose the folder of entries", [".py"], self._tournament.choose_folder)
        )

    def _add_player(self) -> None:
        if (count := len(self._tournament.players)) < MAX_PLAYERS:
            self._tournament.add_player()
            self._choose_player(count)

    def _choose_player(self, index: int) -> None:
        player, on_change = self._tournament.players[index], partial(self._tournament.set_player, index)
        self._ui.open(PlayerChooser(self._ui, "Who else plays?", player, on_change, at_left=False))

    def update(self) -> None:
        tournament, idle = self._tournament, not self._tournament.is_running
        for button in self._idle_only:
            button.set(enabled=idle)
        self._folder[0].label = "" if tournament.folder else "Choose a folder of entries…"
        self._folder[1].set(enabled=idle and tournament.folder is not None)
        for label, entry in self._entries.items():
            entry.enabled, entry.is_wrong = idle, tournament.is_wrong(label)
        self._start_buttons.update()

    def draw(self) -> None:
        canvas, px, left = self._ui.canvas, self._ui.px, self._notes.left
        canvas.box(self._rect, colours.PANEL, 12)
        canvas.text("Settings", (left, self._rect.top + px(20)), 13, colours.MUTED, "midleft")
        for label, entry in self._entries.items():
            canvas.text(label, (left, entry.rect.centery), 14, anchor="midleft")
        canvas.paragraph(RULES, self._notes, 12.5, colours.MUTED)

    def draw_players(self) -> None:
        tournament = self._tournament
        if folder := tournament.folder:
            files = count_of(len(tournament.files), "file")
            draw_on_button(
                self._ui, self._folder[0], showable(folder.name or str(folder)), colours.TEXT, files
            )
        for (button, _), player in zip(self._players, tournament.players, strict=False):
            draw_on_button(self._ui, button, player.title, colours.TEXT, details_of(player))


class RunFilesDialog(Dialog):
    """Enter runs nothing, so that pressing it once too often does no harm."""

    def __init__(self, ui: Ui, tournament: Tournament, run: Callable[[], None]) -> None:
        self._tournament, self._run = tournament, run
        super().__init__(ui)

    def build(self) -> None:
        self._inner = self.centre(500, 204)
        place = self.place(96, bottomright=self._inner.bottomright)
        self.layer.button(place, "Cancel", self.close, "Run nothing (Enter or Esc)")
        self.layer.button(place.move(-self.ui.px(104), 0), "Run (R)", self._agree, "Start the tournament")

    def keys(self) -> Keys:
        return {"r": self._agree}

    def _agree(self) -> None:
        self.close()
        self._run()

    def draw_content(self) -> None:
        canvas, px, inner = self.ui.canvas, self.ui.px, self._inner
        files = count_of(len(self._tournament.files), "Python file")
        canvas.text(f"Run {files}?", (inner.left, inner.top + px(10)), 17, anchor="midleft", bold=True)
        folder = showable(str(self._tournament.folder))
        canvas.text(folder, (inner.left, inner.top + px(38)), 13, colours.MUTED, "midleft", width=inner.width)
        warning = (
            "They are programs, and can do whatever you can on this computer. Plyscope guards against "
            "loops and crashes, but it is no sandbox. Run them only if you trust their authors."
        )
        canvas.paragraph(warning, Rect(inner.left, inner.top + px(58), inner.width, px(66)), 14)
