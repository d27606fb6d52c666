"""What menu actions need of the screen, so that they need not import it."""

from typing import Protocol

from engines.model.game import Position
from gameui.controller.session import Session
from gameui.desktop.toolkit.ui import Ui


class Host(Protocol):
    ui: Ui  # replaced when the window is resized, so read it when the action runs
    session: Session

    @property
    def shown_position(self) -> Position: ...
