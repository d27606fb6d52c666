"""The best line, as a row of moves that can be clicked."""

from itertools import accumulate

from pygame import Event, Rect

from engines.inspection.snapshot import Line, moves_along
from engines.inspection.words import LONGEST_LINE, spoken
from engines.model.game import Position
from gameui.controller.session import Session
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import is_click
from gameui.layout.frame import TreeFrame
from gameui.render import colours

LABEL = "Best line"
TEXT_SIZE = 13


class BestLine(Part):
    """A click on the label draws the line on the board. A click on a move selects its node."""

    def __init__(self, ui: Ui, rect: Rect, session: Session) -> None:
        self._ui, self._rect, self._explorer, self._preview = ui, rect, session.explorer, session.preview
        self.links: list[tuple[Line, str, Rect]] = []  # the moves to a node, its text, and its place
        self._frame: TreeFrame | None = None

    def update(self, seconds: float) -> bool:
        if (frame := self._explorer.frame) is not self._frame:
            self._frame = frame
            self.links = self._lay_out(frame) if frame and frame.final and not frame.search.rule else []
        return False

    def _lay_out(self, frame: TreeFrame) -> list[tuple[Line, str, Rect]]:
        px, line, left, links = self._ui.px, frame.snapshot.line[:LONGEST_LINE], self._rect.left, []
        positions = list(accumulate(line, Position.after, initial=frame.search.position))[1:]
        names = [spoken(each) if each.game.textbook_style else each.last_move_name for each in positions]
        for length, text in enumerate([LABEL, *names]):
            place = Rect(left, 0, self._ui.canvas.width_of(text, TEXT_SIZE) + px(14), px(24))
            place.centery, left = self._rect.centery, place.right + px(3)
            if place.right > self._rect.right:
                break
            links.append((line[:length], text, place))
        return links if line else []

    def _pointed(self) -> Line | None:
        return next((moves for moves, _, place in self.links if place.collidepoint(self._ui.pointer)), None)

    def handle(self, event: Event) -> bool:
        if not is_click(event) or (moves := self._pointed()) is None:
            return False
        if moves and self._frame:
            self._explorer.select(self._frame.snapshot.path_along(moves))
        else:
            self._preview.show_best_line()
        self._explorer.map_root = ()
        return True

    def draw(self) -> None:
        canvas, pointed, selected = self._ui.canvas, self._pointed(), moves_along(self._explorer.selected)
        for moves, text, place in self.links:
            is_shown = moves == selected and self._preview.shown is not None
            fill = colours.HOVER if moves == pointed else colours.CARD
            canvas.box(place, fill, 6, colours.BEST if is_shown else None)
            canvas.text(text, place.center, TEXT_SIZE, colours.TEXT if moves else colours.BEST)
