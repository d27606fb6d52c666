"""The tree as rows of cards that can be panned, zoomed, opened and closed."""

from functools import partial
from math import hypot

import pygame
from pygame import Event, Rect

from engines.inspection.snapshot import Node, Path
from gameui.controller.explorer.explorer import Explorer
from gameui.desktop.explorer.cards.annotations import annotate, draw_notes
from gameui.desktop.explorer.cards.camera import READABLE_ZOOM, Camera, Framing
from gameui.desktop.explorer.cards.drawing import TreeDrawing
from gameui.desktop.explorer.presentation import TreePresentation
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import is_click, is_release
from gameui.layout.card_words import row_label
from gameui.layout.frame import TreeFrame
from gameui.layout.tree import Slot
from gameui.render import colours
from gameui.render.canvas import Point
from gameui.render.textbook_cards import cards_for

LABEL_WIDTH = 76
WHEEL_ZOOM = 1.18
DRAG_THRESHOLD = 5  # points; a smaller movement is still a click
TOO_BIG = "Too many cards to fit. Drag to see more, or open the Map."


class CardsPresentation(TreePresentation):
    def __init__(self, ui: Ui, rect: Rect, explorer: Explorer, camera: Camera | None = None) -> None:
        """Pass a `camera` to keep the same view when the presentation is made again, as after a resize."""
        super().__init__(ui, rect, explorer)
        self.camera = camera or Camera()
        self._viewport = Rect(
            rect.left + ui.px(LABEL_WIDTH), rect.top, rect.width - ui.px(LABEL_WIDTH), rect.height
        )
        self._cache = CachedSurface(ui.canvas, rect)
        self.drawing: TreeDrawing | None = None
        self._selected: Path = ()
        self._pressed_at: Point | None = None
        self._dragged_to: Point | None = None

    def node_at(self, point: Point) -> Node | None:
        slot, on_badge = self._slot_at(point)
        return slot.node if slot and not slot.hidden and not on_badge else None

    def rect_of(self, path: Path) -> Rect | None:
        slot = self.drawing.layout.by_path.get(path) if self.drawing else None
        card = self.drawing.card_rect(slot) if self.drawing and slot else None
        return card if card and self._viewport.collidepoint(card.center) else None

    def neighbour(self, across: int, down: int) -> Path | None:
        if (slot := self._explorer.selected_slot) is None:
            return None
        node = slot.node
        if across:
            beside = self._slot_beside(across)
            return beside.node.path if beside and not beside.hidden else None
        if down < 0:
            return node.path[:-1]
        if node.best_visit is not None:
            return (*node.path, node.best_visit)
        return slot.children[0].node.path if node.children else None

    def move_selection(self, across: int, down: int) -> None:
        """Moving onto a "+27 more" card shows those moves."""
        if across and (beside := self._slot_beside(across)) and beside.hidden:
            self._explorer.unhide_children(beside.node.path)
        else:
            super().move_selection(across, down)

    def _slot_beside(self, across: int) -> Slot | None:
        if (frame := self._explorer.frame) is None:
            return None
        slot = self._explorer.focus_in(frame)
        row = frame.layout.rows[slot.row]
        return row[min(max(row.index(slot) + across, 0), len(row) - 1)]

    def fit(self) -> None:
        self.camera.framing = Framing.WHOLE

    def zoom(self, notches: float, at: Point | None = None) -> None:
        if self.drawing:
            slot = self.drawing.layout.nearest(self._explorer.selected)
            self.camera.zoom_at(at or self.drawing.card_rect(slot).center, WHEEL_ZOOM**notches)

    def handle(self, event: Event) -> bool:
        pointer = self._ui.pointer
        if self.drawing is None:
            return False
        if event.type == pygame.MOUSEWHEEL and self._rect.collidepoint(pointer):
            if event.precise_y:
                self.zoom(event.precise_y, pointer)
            if event.precise_x:
                self.camera.pan(-event.precise_x * self._ui.px(40), 0)
        elif is_click(event) and self._rect.collidepoint(pointer):
            self._pressed_at = pointer
        elif event.type == pygame.MOUSEMOTION and self._pressed_at:
            self._drag()
        elif is_release(event) and self._pressed_at:
            if self._dragged_to is None:
                self._click()
            self._pressed_at = self._dragged_to = None
        else:
            return False
        return True

    def _drag(self) -> None:
        assert self._pressed_at is not None
        (x, y), (from_x, from_y) = self._ui.pointer, self._dragged_to or self._pressed_at
        if self._dragged_to or hypot(x - from_x, y - from_y) > self._ui.px(DRAG_THRESHOLD):
            self.camera.pan(x - from_x, y - from_y)
            self._dragged_to = (x, y)

    def _click(self) -> None:
        slot, on_badge = self._slot_at(self._ui.pointer)
        if slot is None:
            return
        if slot.hidden:
            self._explorer.show_all_children(slot.node)
        elif on_badge:
            self._explorer.toggle(slot.node)
        else:
            self._explorer.select(slot.node.path)

    def _slot_at(self, point: Point) -> tuple[Slot | None, bool]:
        """The card at a point, and whether the point is on its badge."""
        if self.drawing is None or self._dragged_to:
            return None, False
        return self.drawing.slot_at(self._ui.canvas, point)

    def lay_out(self, frame: TreeFrame | None, seconds: float) -> bool:
        before = self.frame
        if frame is None:
            self.drawing = None
            self._cache.forget()  # or it would keep the whole search alive
            self.camera.framing = Framing.READABLE
            return before is not None
        is_new = self.drawing is None or before is None or frame.search is not before.search
        focus = self._explorer.focus_in(frame)
        if self.drawing is None or is_new:
            self.drawing = self._new_drawing(frame, keep_framing=before is None)
        elif frame is not before:
            self._follow(self.drawing, frame, focus)
        if self._selected != focus.node.path:
            self._selected = focus.node.path
            self.camera.reveal(focus)
        cards, scale = self.drawing.cards, self._ui.canvas.scale
        cards.raw_values, cards.truth = self._explorer.raw_values, self._explorer.truth
        self.camera.show(
            frame.layout,
            self._viewport,
            (cards.cell[0] * scale, cards.cell[1] * scale),
            focus,
            not frame.final,
        )
        if is_new:
            self.camera.jump()
        is_changing = frame is not before or cards.is_behind
        cards.begin_frame(self.flipped)
        if is_moving := self.camera.update(seconds) | self.drawing.update(seconds) | is_changing:
            self._cache.forget()
        return is_moving

    def _new_drawing(self, frame: TreeFrame, keep_framing: bool) -> TreeDrawing:
        scale = self._ui.canvas.scale
        cards = cards_for(frame.search, scale)
        if not keep_framing:
            self.camera.framing = Framing.READABLE
        rows = int(self._viewport.height / (cards.cell[1] * scale * (READABLE_ZOOM + 0.1)))
        self._explorer.line_levels = max(2, rows - 1)
        return TreeDrawing(self.camera, cards, frame.layout, scale)

    def _follow(self, drawing: TreeDrawing, frame: TreeFrame, focus: Slot) -> None:
        """If the user has panned or zoomed, the selected card stays in place when the layout changes."""
        earlier = drawing.layout.by_path.get(focus.node.path)
        shift = focus.x - earlier.x if earlier and self.camera.framing is Framing.MANUAL else 0
        self.camera.shift(shift)
        drawing.change_to(frame.layout, shift)
        if earlier and focus.children and not earlier.children:
            self.camera.reveal(focus)

    def draw(self) -> None:
        if self.drawing and (frame := self.frame):
            focus = self._explorer.focus_in(frame), self._explorer.moment_in(frame), self.description
            hovered = self._slot_at(self._ui.pointer)
            cards = self.flipped, self.drawing.cards.raw_values, self.drawing.cards.truth, hovered
            paint = partial(self._paint, self.drawing, frame)
            self._cache.draw(paint, frame, self.camera.pose, self.camera.cannot_fit, focus, cards)

    def _paint(self, drawing: TreeDrawing, frame: TreeFrame) -> None:
        canvas, selected = self._ui.canvas, self._explorer.focus_in(frame)
        with canvas.clipped(self._viewport):
            drawing.draw(canvas, selected, self._slot_at(self._ui.pointer))
            if self.description:
                stepping = self._explorer.moment_in(frame) is not None
                annotate(canvas, drawing, selected, self.description, stepping)
        for row in drawing.rows_in_view():
            self._draw_row_label(drawing, frame, frame.layout.rows[row])
        if notes := frame.snapshot.notes:
            draw_notes(canvas, self._rect.topleft, notes)
        if self.camera.cannot_fit:
            at = (self._viewport.centerx, self._viewport.bottom - canvas.px(12))
            canvas.pill(TOO_BIG, at, 12, colours.TEXT, colours.HOVER)

    def _draw_row_label(self, drawing: TreeDrawing, frame: TreeFrame, row: list[Slot]) -> None:
        sample = [slot for slot in row[:: 1 + len(row) // 40] if not slot.hidden] or row
        player, title, detail = row_label(frame, sample)
        colour = drawing.cards.view.colour_of(player)
        canvas, y = self._ui.canvas, drawing.card_rect(sample[0]).centery
        left, room = self._rect.left, self._ui.px(LABEL_WIDTH - 2)
        canvas.text(title, (left, y), 13, colour, "bottomleft", bold=True, width=room)
        canvas.text(detail, (left, y), canvas.fitting_size(detail, 11.5, room), colours.MUTED, "topleft")
