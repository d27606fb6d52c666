"""The shape that all parts of the screen share."""

from abc import ABC, abstractmethod

from pygame import Event

from gameui.desktop.toolkit.keys import Shortcut


class Part(ABC):
    def handle(self, event: Event) -> bool:
        """Say whether the event was meant for this part."""
        return False

    def update(self, seconds: float) -> bool:
        """Say whether the part is in motion, and so needs more frames."""
        return False

    def shortcuts(self) -> list[Shortcut]:
        return []

    @abstractmethod
    def draw(self) -> None: ...
