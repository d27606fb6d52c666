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
        self._tabs, self.name, self._choose = tabs, name, context.choose_tab
        px, inner = ui.px, rect.inflate(-ui.px(32), -ui.px(24))
        self._heading = heading = Heading(ui, layer, Rect(inner.topleft, (inner.width, px(36))))
        self._buttons = [
            heading.button(tab.name, partial(self._choose, tab.name), f"{tab.tip} (Tab)", at_left=True)
            for tab in tabs
        ]
        body = Rect(inner.left, heading.rect.bottom + px(4), inner.width, inner.height - px(40))
        context.session.explorer.map_painter = None  # until a tab asks for a map
        self.tab = next(tab for tab in tabs if tab.name == name)(ui, layer, body, heading, context)

    @property
    def _names(self) -> list[str]:
        """Of the tabs on offer, and of the open one."""
        return [tab.name for tab in self._tabs if tab.is_offered(self._session) or tab.name == self.name]

    def shortcuts(self) -> list[Shortcut]:
        keys = {"tab": partial(self._choose_next, 1), "shift+tab": partial(self._choose_next, -1)}
        *others, last = self._names
        return [Shortcut("Tab", f"{', '.join(others)} or {last}", keys), *self.tab.shortcuts()]

    def _choose_next(self, step: int) -> None:
        self._choose(self._names[(self._names.index(self.name) + step) % len(self._names)])

    def handle(self, event: Event) -> bool:
        return self.tab.handle(event)

    def update(self, seconds: float) -> bool:
        names = self._names
        for button in self._buttons:
            button.set(lit=button.label == self.name, visible=button.label in names)
        if not (self.tab.shows_steps or self._session.preview.pointed_line):
            self._session.preview.dismiss()
        return self.tab.update(seconds)

    def draw(self) -> None:
        self._ui.canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        self._heading.start_after([each for each in self._buttons if each.element.visible][-1])
        self._heading.draw(*self.tab.titles)
        self.tab.draw()
