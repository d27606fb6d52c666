"""The bar along the top: the games on the left, and what can be done on the right."""

from collections.abc import Callable, Mapping
from functools import partial
from math import ceil

from pygame import Rect

from engines.catalog import GAMES, STUDIES, game_named
from gameui.controller.session import Session
from gameui.desktop.regions import MARGIN
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.menu import Item, Menu
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, BUTTON_TEXT, SWITCH_SIZE, Button, Layer
from gameui.render import colours, fonts

GAP, WIDEST_TITLE, MAX_SQUEEZE = 5, 130, 8
MENU_TIPS = {"Learn": "Lessons and exercises", "Menu": "Files, positions, the lab, settings and help"}

Menus = Mapping[tuple[str, str], Callable[[], list[Item]]]  # by title and key


class Toolbar(Part):
    def __init__(
        self,
        ui: Ui,
        layer: Layer,
        rect: Rect,
        session: Session,
        menus: Menus,
        toggle_tree: Callable[[], None],
    ) -> None:
        self._ui, self._layer, self._rect, self._session = ui, layer, rect, session
        place = Rect(ui.px(MARGIN), 0, rect.width - 2 * ui.px(MARGIN), ui.px(BUTTON_HEIGHT))
        self._row = ButtonRow(layer, place.move_to(centery=rect.centery), ui.px(GAP))
        self._shortcuts: list[Shortcut] = []
        add = self._row.add_right
        for (title, key), items in reversed(list(menus.items())):
            drop = partial(self._drop, title, items)
            add(title, drop, f"{MENU_TIPS[title]} ({key.title()})", icon="down")
            self._shortcuts.insert(0, Shortcut(key.title(), MENU_TIPS[title], {key: drop}))
        tip = "Show or hide the computer's thinking (T)"
        self._thinking = self._row.add_switch("Thinking", toggle_tree, tip, ui.px(SWITCH_SIZE[0] + 4))
        self._row.free.width -= ui.px(GAP)
        self._analyse = add(
            "Analyse", self._toggle_analysis, "Try moves for both sides; the game is kept (A)"
        )
        # With two AIs nobody needs a hint, so Pause takes its place.
        self._pause = add("Resume", session.play_mode.toggle_pause, "Pause the game, or let it go on (Space)")
        self._hint = layer.button(
            self._pause.rect, "Hint", session.play_mode.hint, "Search for a move for you (H)"
        )
        self._undo = add("Undo", session.editor.undo, "Take back your last move, or your last edit (Ctrl+Z)")
        add("New", session.new_game, "Start a new game (N)")
        # These two are seldom needed. They share a place at the end, so that nothing moves when one appears.
        self._move_now = add(
            "Move now", session.mode.move_now, "End the search and play the best move so far (M)"
        )
        place = Rect(0, 0, layer.button_width("Redo"), place.height)
        place.topright = self._move_now.rect.topright
        self._redo = layer.button(place, "Redo", session.editor.redo, "Bring back what was undone (Ctrl+Y)")
        self._games: dict[str, Button] = {}
        self._own = {game.spec: game for game in session.games.plugins}
        size, widest = ui.px(BUTTON_TEXT), ui.px(WIDEST_TITLE)
        own = {spec: fonts.shortened(game.title, size, widest) for spec, game in self._own.items()}
        self._titles = {**GAMES, **own}
        self._add_games()

    def _add_games(self) -> None:
        """A button for each or, in a narrow window, one that drops a menu of them."""
        layer, gap, place = self._layer, self._ui.px(GAP), self._row.free.copy()
        excess = sum(layer.button_width(title) + gap for title in self._titles.values()) - place.width
        squeeze = max(0, ceil(excess / len(self._titles)))  # from each button's padding
        if squeeze > self._ui.px(MAX_SQUEEZE):
            name = self._session.game.spec
            label = {**self._titles, **STUDIES}[name]
            items = [Item(title, partial(self._choose_game, each)) for each, title in self._titles.items()]
            place.width = layer.button_width(label, "down")
            self._games[name] = layer.button(
                place, label, partial(self._drop, label, lambda: items), "Choose a game (G)", "down"
            )
            return
        for name, title in self._titles.items():
            place.width = layer.button_width(title) - squeeze
            tip = "The game you leave is kept (G for the next)"
            self._games[name] = layer.button(place.copy(), title, partial(self._choose_game, name), tip)
            place.left = place.right + gap

    def _drop(self, label: str, items: Callable[[], list[Item]]) -> None:
        button = next(each for each in self._layer.buttons if each.label == label)
        self._ui.open(Menu(self._ui, button.rect, items()))

    def _choose_game(self, name: str) -> None:
        if name != self._session.game.spec:
            self._session.switch_game(self._own.get(name) or game_named(name))

    def _next_game(self) -> None:
        names = [*self._titles, *STUDIES]
        self._choose_game(names[(names.index(self._session.game.spec) + 1) % len(names)])

    def _toggle_analysis(self) -> None:
        (self._session.back_to_game if self._session.is_analysing else self._session.analyse)()

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("G", "Switch to the next game", {"g": self._next_game}),
            Shortcut("A", "Analyse, or go back to the game", {"a": self._toggle_analysis}),
            *self._shortcuts,
        ]

    def update(self, seconds: float) -> bool:
        session, is_played = self._session, self._session.game.is_playable
        for name, button in self._games.items():
            button.set(lit=name == session.game.spec)
        self._thinking.set(enabled=is_played)
        self._thinking.is_on = session.explorer.visible
        self._analyse.set(session.can_analyse, lit=session.is_analysing)
        is_played = session.mode is session.play_mode
        can_hurry = is_played and (
            session.mode.is_halted or (session.mode.is_thinking and not session.mode.paused)
        )
        self._move_now.set(visible=can_hurry)
        # An opened game may wait for its AI.
        can_pause = session.mode.paused or not session.games.current.has_human
        self._hint.set(enabled=is_played and session.play_mode.can_hint, visible=not can_pause)
        self._pause.set(is_played and session.mode.mover is not None, session.mode.paused, visible=can_pause)
        self._pause.label = "Resume" if session.mode.paused else "Pause"
        self._redo.set(visible=session.editor.can_redo and not can_hurry)
        self._undo.set(enabled=session.editor.can_undo)
        return False

    def draw(self) -> None:
        self._ui.canvas.fill(self._rect, colours.PANEL)
