"""The column of controls that describe the next match."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from gameui.controller.lab.lab import GAMES, OPENING, SEED, Lab
from gameui.controller.lab.words import LETTERS, details_of, is_timed, names_of
from gameui.desktop.dialogs.player import PlayerChooser
from gameui.desktop.toolkit.menu import Item, Menu
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button, Layer
from gameui.render import colours

PADDING, PITCH, ENTRY_WIDTH = 14, 38, 96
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


def colour_of_player(player: int) -> str:
    palette = (
        colours.SELECTION,
        colours.QUIESCENCE,
        colours.TABLE,
        colours.BEST,
        colours.CITED,
        colours.YELLOW,
    )
    return palette[player % len(palette)]


class Settings:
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
        place = next_row(10)
        place.width = (row.width - px(8)) // 2
        self._start = layer.button(place, "Start", self._start_or_stop)
        place = place.move(row.width - place.width, 0)
        self._go_on = layer.button(place, "Continue", lab.go_on, "Play the rest of the stopped match (Space)")
        self._notes = Rect(row.left, row.bottom + px(16), row.width, rect.bottom - row.bottom - px(20))

    def keys(self) -> dict[str, Callable[[], None]]:
        lab = self._lab
        running = {"s": self._start_or_stop, " ": self._stop_or_go_on}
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

    def _start_or_stop(self) -> None:
        (self._lab.stop if self._lab.is_running else self._lab.start)()

    def _stop_or_go_on(self) -> None:
        """Unlike Start, this never throws results away."""
        lab = self._lab
        (lab.stop if lab.is_running else lab.go_on if lab.run else lab.start)()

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
        self._start.label = "Stop" if not idle else "Start afresh" if lab.run else "Start"
        self._start.tip = "Play a new match (S)" if idle else "Stop at once, and keep the finished games (S)"
        self._start.set(lit=not idle or lab.run is None)
        self._go_on.set(enabled=lab.run is not None and lab.run.can_go_on)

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
        canvas, px, players = self._ui.canvas, self._ui.px, self._lab.players
        rows = zip(self._players, players, names_of(players), strict=False)
        for index, (button, player, name) in enumerate(rows):
            inner = button.rect.inflate(-px(24), 0)
            drawn = canvas.text(
                name, inner.midleft, 14, colour_of_player(index), "midleft", True, inner.width
            )
            room = inner.right - drawn.right - px(10)
            canvas.text(details_of(player), inner.midright, 12.5, colours.MUTED, "midright", width=room)
