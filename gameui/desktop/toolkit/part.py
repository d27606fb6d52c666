"""The base class of the parts of the screen."""

from abc import ABC, abstractmethod

from pygame import Event

from gameui.desktop.toolkit.keys import Shortcut


class Part(ABC):
    def handle(self, event: Event) -> bool:
        """Returns whether this part used the event."""
        return False

    def update(self, seconds: float) -> bool:
        """Returns whether the part is still moving, and so needs more frames."""
        return False

    def shortcuts(self) -> list[Shortcut]:
        return []

    @abstractmethod
    def draw(self) -> None: ...
