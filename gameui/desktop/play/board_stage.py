"""The changing part of a page, and the board of a game that a page has to itself."""

from functools import partial

from pygame import Event, Rect

from gameui.controller.session import Session
from gameui.desktop.play.animation import Animation
from gameui.desktop.play.board_panel import BoardPanel
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Keys, Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render.boards import view_for


class Stage(Part):
    @property
    def is_at_rest(self) -> bool:
        """Whether the computer may make its move."""
        return True

    def keys(self) -> Keys:
        return {}


class BoardStage(Stage):
    """The board of a game that a page has to itself."""

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, session: Session) -> None:
        self._ui, self._session, self._animation = ui, session, Animation(session)
        self.board = BoardPanel(ui, layer, rect, session, self._animation, open_review=lambda: None)

    @property
    def is_at_rest(self) -> bool:
        return self._animation.is_over

    def move_keys(self) -> Keys:
        digits, _ = view_for(self._session.game).keys
        return {digit: partial(self._click, square) for square, digit in enumerate(digits)}

    def _click(self, square: int) -> None:
        self._animation.finish_for_person()
        self.board.click(square)

    def handle(self, event: Event) -> bool:
        return self.board.handle(event)

    def update(self, seconds: float) -> bool:
        return self.board.update(seconds)
