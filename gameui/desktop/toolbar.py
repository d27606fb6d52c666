"""The bar along the top: the games on the left, and what can be done on the right."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from engines.catalog import GAMES, game_named
from gameui.controller.session import Session
from gameui.desktop import colours
from gameui.desktop.part import Part
from gameui.desktop.regions import MARGIN
from gameui.desktop.widgets import BUTTON_HEIGHT, Button, Layer, Ui


class Toolbar(Part):
    def __init__(
        self,
        ui: Ui,
        layer: Layer,
        rect: Rect,
        session: Session,
        toggle_tree: Callable[[], None],
        show_help: Callable[[], None],
    ) -> None:
        self._ui, self._rect, self._session = ui, rect, session
        height, gap = ui.px(BUTTON_HEIGHT), ui.px(8)
        top, left, right = rect.centery - height // 2, ui.px(MARGIN), rect.right - ui.px(MARGIN)

        self._games: dict[str, Button] = {}
        for name, title in GAMES.items():
            place = Rect(left, top, layer.button_width(title), height)
            self._games[name] = layer.button(place, title, partial(self._choose_game, name))
            left = place.right + gap

        def add(label: str, action: Callable[[], None], tip: str, as_wide_as: str = "") -> Button:
            nonlocal right
            width = layer.button_width(as_wide_as or label)
            right -= width + gap
            return layer.button(Rect(right + gap, top, width, height), label, action, tip)

        self._tree = add("Tree", toggle_tree, "Show or hide the search tree (T)")
        add("?", show_help, "Keys, and how to read the tree (?)")
        right -= gap
        self._move_now = add("Move now", session.move_now, "End the search and play the best move so far (M)")
        self._hint = add("Hint", session.hint, "Search for a move for you (H)", as_wide_as="Resume")
        # With two AIs nobody needs a hint, so Pause takes its place.
        self._pause = layer.button(
            self._hint.rect, "Pause", session.toggle_pause, "Hold the game, or let it go on (Space)"
        )
        self._redo = add("Redo", session.redo, "Make the moves again (Ctrl+Y)")
        self._undo = add("Undo", session.undo, "Go back to your last turn (Ctrl+Z)")
        add("New", session.new_game, "Start a new game (N)")

    def _choose_game(self, name: str) -> None:
        if name != self._session.game.name:
            self._session.switch_game(game_named(name))

    def update(self, seconds: float) -> bool:
        session = self._session
        for name, button in self._games.items():
            button.set(lit=name == session.game.name)
        self._tree.set(lit=session.explorer.visible)
        self._move_now.set(enabled=session.is_thinking and not session.paused)
        self._hint.set(enabled=session.can_hint, visible=session.has_human)
        self._pause.set(enabled=session.mover is not None, lit=session.paused, visible=not session.has_human)
        self._pause.label = "Resume" if session.paused else "Pause"
        self._redo.set(enabled=session.match.can_redo)
        self._undo.set(enabled=session.can_undo)
        return False

    def draw(self) -> None:
        self._ui.canvas.fill(self._rect, colours.PANEL)
