"""The column of controls that describe the next match."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from gameui.controller.lab.fields import SEED
from gameui.controller.lab.lab import GAMES, OPENING, Lab
from gameui.controller.lab.words import LETTERS, details_of, is_timed, names_of
from gameui.desktop.dialogs.player import PlayerChooser
from gameui.desktop.lab.controls import (
    ENTRY_WIDTH,
    PADDING,
    PITCH,
    StartButtons,
    colour_of_player,
    draw_on_button,
)
from gameui.desktop.toolkit.menu import Item, Menu
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button, Layer
from gameui.render import colours

MAX_PLAYER_ROWS, PLAYER_KEYS = 6, "1234567890-="
FIELDS = {
    GAMES: ("n", f"How many games to play, up to {GAMES.highest:,}"),
    OPENING: ("r", "Moves made at random before the players take over"),
    SEED: ("e", "The same seed gives the same games"),
}
WHY_OPENINGS = (
    "Players that leave nothing to chance play the same game every time. A few random opening moves make "
    "the games differ. With swapped seats, each opening is played from every side, so it favours nobody."
)
WHY_UNREPEATABLE = "A player with a time limit may play differently next time, whatever the seed."


class MatchSettings:
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, lab: Lab) -> None:
        self._ui, self._rect, self._lab = ui, rect, lab
        px = ui.px
        row = Rect(rect.left + px(PADDING), rect.top, rect.width - 2 * px(PADDING), px(BUTTON_HEIGHT))

        def next_row(extra: int = 0) -> Rect:
            row.top += px(PITCH + extra)
            return row.copy()

        self._game = layer.button(next_row(), lab.game.title, self._drop_games, "The game (G)", "down")
        row.top += px(8)
        self._players: list[Button] = []
        across = -(-len(lab.players) // MAX_PLAYER_ROWS)
        for index in range(len(lab.players)):
            place, pitch = row.copy() if index % across else next_row(), (row.width + px(6)) // across
            place.update(place.left + index % across * pitch, place.top, pitch - px(6), place.height)
            tip = f"Choose this player ({PLAYER_KEYS[index]})"
            self._players.append(layer.button(place, "", partial(self._choose, index), tip))
        row.top += px(8)
        self._entries = {}
        for field, (key, tip) in FIELDS.items():
            place = Rect(row.right - px(ENTRY_WIDTH), next_row().top, px(ENTRY_WIDTH), row.height)
            action = partial(lab.type, field)
            self._entries[field] = layer.entry(place, lab.typed[field], 25, action, f"{tip} ({key.upper()})")
        place = Rect(row.right - px(ENTRY_WIDTH), next_row().top, px(ENTRY_WIDTH), row.height)
        self._swap = layer.button(place, "", lab.toggle_swap, "The players take turns to begin (W)")
        self._start_buttons = StartButtons(ui, layer, next_row(10), "match", lab, lab.start)
        self._notes = Rect(row.left, row.bottom + px(16), row.width, rect.bottom - row.bottom - px(20))

    def keys(self) -> dict[str, Callable[[], None]]:
        lab = self._lab
        running = self._start_buttons.keys()
        if lab.is_running:
            return running
        return {
            **running,
            **{key: self._entries[field].focus for field, (key, _) in FIELDS.items()},
            **{PLAYER_KEYS[index]: partial(self._choose, index) for index in range(len(lab.players))},
            "tab": self._entries[GAMES].focus,
            "g": self._drop_games,
            "w": lab.toggle_swap,
        }

    def _drop_games(self) -> None:
        items = [Item(game.title, partial(self._lab.choose_game, game)) for game in self._lab.games]
        self._ui.open(Menu(self._ui, self._game.rect, items))

    def _choose(self, index: int) -> None:
        title, on_change = f"Who is player {LETTERS[index]}?", partial(self._lab.set_player, index)
        self._ui.open(PlayerChooser(self._ui, title, self._lab.players[index], on_change, at_left=False))

    def update(self) -> None:
        lab, idle = self._lab, not self._lab.is_running
        for button in (self._game, *self._players):
            button.set(enabled=idle)
        for field, entry in self._entries.items():
            entry.enabled, entry.is_wrong = idle, lab.is_wrong(field)
        self._swap.label = "Yes" if lab.swap else "No"
        self._swap.set(enabled=idle)
        self._start_buttons.update()

    def draw(self) -> None:
        canvas, px, left = self._ui.canvas, self._ui.px, self._notes.left
        canvas.box(self._rect, colours.PANEL, 12)
        canvas.text("Settings", (left, self._rect.top + px(20)), 13, colours.MUTED, "midleft")
        labelled = [(field.label, entry.rect) for field, entry in self._entries.items()]
        for label, rect in (*labelled, ("Swap seats", self._swap.rect)):
            canvas.text(label, (left, rect.centery), 14, anchor="midleft")
        notes = self._notes.copy()
        for text in (WHY_UNREPEATABLE, WHY_OPENINGS) if is_timed(self._lab.players) else (WHY_OPENINGS,):
            end = canvas.paragraph(text, notes, 12.5, colours.MUTED) + px(10)
            notes.update(left, end, notes.width, notes.bottom - end)

    def draw_players(self) -> None:
        """Draw the players' names over their buttons."""
        players = self._lab.players
        rows = zip(self._players, players, names_of(players), strict=False)
        for index, (button, player, name) in enumerate(rows):
            draw_on_button(self._ui, button, name, colour_of_player(index), details_of(player))
