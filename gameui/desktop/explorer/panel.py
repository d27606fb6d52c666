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

ROOM_FOR_A_TITLE = 700  # points; in a narrower panel the title goes under the tabs, and not beside them


class ExplorerPanel(Part):
    """Holds the tab called `name`. The screen makes a new panel when another tab is chosen."""

    def __init__(
        self, ui: Ui, layer: Layer, rect: Rect, tabs: Sequence[type[Tab]], name: str, context: TabContext
    ) -> None:
        self._ui, self._rect, self._session = ui, rect, context.session
        self._tabs, self.name, self._choose = tabs, name, context.choose_tab
        px, inner = ui.px, rect.inflate(-ui.px(32), -ui.px(24))
        row, line_below = inner.move_to(height=px(36)), None
        if inner.width < px(ROOM_FOR_A_TITLE):
            row = row.move_to(top=rect.top + px(8), height=px(30))
            line_below = row.move_to(top=row.bottom + px(3), height=px(18))
        self._heading = heading = Heading(ui, layer, row, line_below)
        self._buttons = [
            heading.button(tab.name, partial(self._choose, tab.name), f"{tab.tip} (Tab)", at_left=True)
            for tab in tabs
        ]
        top = line_below.bottom + px(2) if line_below else row.bottom + px(4)
        body = inner.move_to(top=top, height=inner.bottom - top)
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
