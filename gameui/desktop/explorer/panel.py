"""The explorer's panel: a heading and one tab under it. The tabs are listed in `app.screen.TABS`."""

from collections.abc import Sequence
from functools import partial

from pygame import Event, Rect

from gameui.desktop.explorer.tab import Tab, TabContext
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import Heading
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours


class ExplorerPanel(Part):
    """Holds the tab called `name`. The screen makes a new panel when another tab is chosen."""

    def __init__(
        self, ui: Ui, layer: Layer, rect: Rect, tabs: Sequence[type[Tab]], name: str, context: TabContext
    ) -> None:
        self._ui, self._rect, self._session = ui, rect, context.session
        self._names, self.name, self._choose = [tab.name for tab in tabs], name, context.choose_tab
        px, inner = ui.px, rect.inflate(-ui.px(32), -ui.px(24))
        self._heading = heading = Heading(ui, layer, Rect(inner.topleft, (inner.width, px(36))))
        self._buttons = [
            heading.button(tab.name, partial(self._choose, tab.name), f"{tab.tip} (Tab)", at_left=True)
            for tab in tabs
        ]
        body = Rect(inner.left, heading.rect.bottom + px(4), inner.width, inner.height - px(40))
        context.session.explorer.map_painter = None  # until a tab asks for a map
        self.tab = tabs[self._names.index(name)](ui, layer, body, heading, context)

    def shortcuts(self) -> list[Shortcut]:
        keys = {"tab": partial(self._choose_next, 1), "shift+tab": partial(self._choose_next, -1)}
        *others, last = self._names
        return [Shortcut("Tab", f"{', '.join(others)} or {last}", keys), *self.tab.shortcuts()]

    def _choose_next(self, step: int) -> None:
        self._choose(self._names[(self._names.index(self.name) + step) % len(self._names)])

    def handle(self, event: Event) -> bool:
        return self.tab.handle(event)

    def update(self, seconds: float) -> bool:
        for button in self._buttons:
            button.set(lit=button.label == self.name)
        if not self.tab.shows_steps:
            self._session.preview.dismiss()
        return self.tab.update(seconds)

    def draw(self) -> None:
        self._ui.canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        self._heading.draw(*self.tab.titles)
        self.tab.draw()
