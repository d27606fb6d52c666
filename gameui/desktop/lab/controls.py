"""What the settings of a match and of a tournament share."""

from collections.abc import Callable

from pygame import Rect

from gameui.controller.lab.lab import Lab
from gameui.controller.lab.tournament import Tournament
from gameui.desktop.toolkit.rows import cells_of
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Button, Layer
from gameui.render import colours

PADDING, PITCH, ENTRY_WIDTH = 14, 38, 96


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


def draw_on_button(ui: Ui, button: Button, name: str, colour: str, details: str) -> None:
    inner = button.rect.inflate(-ui.px(24), 0)
    drawn = ui.canvas.text(name, inner.midleft, 14, colour, "midleft", True, inner.width)
    room = inner.right - drawn.right - ui.px(10)
    ui.canvas.text(details, inner.midright, 12.5, colours.MUTED, "midright", width=room)


class StartButtons:
    """Start, which is Stop while games are being played, and Continue."""

    def __init__(
        self, ui: Ui, layer: Layer, row: Rect, noun: str, games: Lab | Tournament, start: Callable[[], None]
    ) -> None:
        self._noun, self._games, self._start = noun, games, start
        left, right = cells_of(row, 2, ui.px(8))
        self._first = layer.button(left, "Start", self._start_or_stop)
        self._go_on = layer.button(
            right, "Continue", games.go_on, f"Play the rest of the stopped {noun} (Space)"
        )

    def keys(self) -> dict[str, Callable[[], None]]:
        return {"s": self._start_or_stop, " ": self._stop_or_go_on}

    def _start_or_stop(self) -> None:
        (self._games.stop if self._games.is_running else self._start)()

    def _stop_or_go_on(self) -> None:
        """Unlike Start, this never throws results away."""
        games = self._games
        (games.stop if games.is_running else games.go_on if games.run else self._start)()

    def update(self) -> None:
        run, idle = self._games.run, not self._games.is_running
        self._first.label = "Stop" if not idle else "Start afresh" if run else "Start"
        self._first.tip = (
            f"Play a new {self._noun} (S)" if idle else "Stop at once, and keep the finished games (S)"
        )
        self._first.set(lit=not idle or run is None)
        self._go_on.set(enabled=run is not None and run.can_go_on)
