"""What the lab's two pages share: the bar at the top, and the places of three panels."""

from collections.abc import Callable
from typing import ClassVar

from pygame import Rect

from gameui.controller.play.notices import Notice
from gameui.desktop.regions import GAP, MARGIN, TOOLBAR_HEIGHT
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Keys, Page, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.render import colours

SETTINGS_WIDTH, LIST_SHARE, TITLE_WIDTH = 310, 0.33, 54
NEWS_SECONDS = 3
PAGES = {"Match": "Many games between the same players", "Tournament": "A folder of entries, in all pairs"}


class LabFrame(Page):
    name: ClassVar[str]  # one of PAGES

    def __init__(self, ui: Ui, open_other: Callable[[], None]) -> None:
        self._open_other = open_other
        self._news: Notice | None = None
        self._news_age = 0.0
        super().__init__(ui)

    def lay_out(self) -> tuple[Rect, Rect, Rect, ButtonRow]:
        """The places of the settings, the results and the games, and the bar's row for further buttons."""
        px, gap = self.ui.px, self.ui.px(GAP)
        self._bar = Rect(0, 0, self.rect.width, px(TOOLBAR_HEIGHT))
        body = Rect(0, self._bar.bottom, self.rect.width, self.rect.height - self._bar.height)
        body.inflate_ip(-2 * px(MARGIN), -2 * px(MARGIN))
        column = Rect(body.topleft, (px(SETTINGS_WIDTH), body.height))
        games = Rect(0, 0, body.width - column.width - gap, round(body.height * LIST_SHARE))
        games.bottomright = body.bottomright
        results = Rect(games.left, body.top, games.width, games.top - gap - body.top)
        place = Rect(0, 0, body.width - px(TITLE_WIDTH), px(BUTTON_HEIGHT))
        buttons = ButtonRow(self.layer, place.move_to(right=body.right, centery=self._bar.centery), px(8))
        for name, tip in PAGES.items():
            if name == self.name:
                self._own_tab = buttons.add_left(name, lambda: None, tip)
            else:
                buttons.add_left(name, self._switch, f"{tip} (T)")
        buttons.add_right("Close", self.close, "Back to the board; the games wait until you return (Esc)")
        return column, results, games, buttons

    def keys(self) -> Keys:
        return {"t": self._switch, "escape": self.close}

    def _switch(self) -> None:
        self.close()
        self._open_other()

    def news_is_fresh(self, notice: Notice | None, seconds: float) -> bool:
        """Call once a frame. News is shown for a few seconds, unlike an error."""
        self._news, self._news_age = notice, self._news_age + seconds if notice is self._news else 0.0
        return notice is not None and not notice.is_error and self._news_age <= NEWS_SECONDS

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        self._own_tab.set(lit=True)
        return moving

    def draw_content(self) -> None:
        self.ui.canvas.fill(self._bar, colours.PANEL)
        self.ui.canvas.text("Lab", (self.ui.px(MARGIN), self._bar.centery), 19, anchor="midleft", bold=True)
