"""What a board must do to be set up. A draft may be impossible, so no rule is asked about it."""

from abc import ABC, abstractmethod

from pygame import Rect, Surface

from engines.model.editing import Draft, Piece
from gameui.render.canvas import Canvas


class DraftView(ABC):
    @abstractmethod
    def places(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        """Where each of the editor's squares is. Those of one row have the same top."""

    @abstractmethod
    def draw(self, canvas: Canvas, area: Rect, flipped: bool, draft: Draft) -> None: ...

    @abstractmethod
    def picture(self, piece: Piece, size: int) -> Surface: ...
