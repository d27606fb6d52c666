"""One node, drawn as a card: its move, a small board and its score."""

from collections.abc import Sequence
from functools import lru_cache
from time import perf_counter

import pygame
from pygame import Rect, Surface

from engines.algorithms.base import Search
from engines.inspection.score import NOT_FULLY_CHECKED
from engines.inspection.snapshot import Node
from engines.teaching.truth import Truth
from gameui.layout.card_words import name_of
from gameui.layout.tree import Slot
from gameui.render import art, colours, fonts
from gameui.render.boards import view_for
from gameui.render.canvas import Canvas, Point
from gameui.render.node_style import (
    DETAIL_HEIGHT,
    MOVE_HEIGHT,
    PRIOR_HEIGHT,
    SCORE_HEIGHT,
    Line,
    board_opacity,
    card_box,
    card_lines,
    emphasis,
    more_lines,
)
from gameui.render.truth import draw_result

# In points, at a zoom of 1.
MARGIN = 9
BOUND_HEIGHT = 5  # more, so that there is room for "not fully checked"
BADGE_HEIGHT, BADGE_MIDDLE = 17, 12  # the middle is that far below the card
GAP_ACROSS, GAP_DOWN = 12, 44
SMALLEST_WITH_TEXT, SMALLEST_CARD = 0.55, 0.3  # zooms
SMALLEST_TEXT = 11  # pixels
SMALLEST_BADGE = 0.8  # the scale at which a badge still holds text of that size
NARROWEST = 0.8  # of their usual width, for letters that need not be shown
CACHED_PIXELS = 3_000_000  # at a scale of 1
SECONDS_FOR_NEW_FACES = 0.002  # in one frame


class Cards:
    """Draws the cards of one search."""

    edge_gap = BADGE_MIDDLE  # how far below a card its edges start

    def __init__(self, search: Search, scale: float) -> None:
        self._scale, self._flipped, self._seconds_left = scale, False, SECONDS_FOR_NEW_FACES
        self.view = view_for(search.position.game)
        self.raw_values = False
        self.truth: Truth | None = None
        self._dice_are_fixed = search.dice_are_fixed
        below = DETAIL_HEIGHT if search.statistics.has_detail_line else BOUND_HEIGHT
        below += PRIOR_HEIGHT if search.statistics.has_priors else 0
        self.size = (
            max(self.view.mini_size[0] + 2 * MARGIN, search.statistics.least_card_width),
            MOVE_HEIGHT + self.view.mini_size[1] + SCORE_HEIGHT + below,
        )
        self.cell = (self.size[0] + GAP_ACROSS, self.size[1] + GAP_DOWN)
        self._faces: dict[object, Surface] = {}
        self._minis: dict[object, Surface] = {}

    @property
    def is_behind(self) -> bool:
        """Whether the last frame may have left some cards blank, for the next to fill in."""
        return self._seconds_left <= 0

    def begin_frame(self, flipped: bool) -> None:
        self._seconds_left = SECONDS_FOR_NEW_FACES
        if flipped != self._flipped:
            self._flipped, self._faces, self._minis = flipped, {}, {}

    def drawn_rect(self, rect: Rect, slot: Slot) -> Rect:
        """The part of a card's rectangle that is drawn on."""
        return rect

    def draw(
        self, canvas: Canvas, rect: Rect, slot: Slot, zoom: float, selected: bool, hovered: bool
    ) -> None:
        """`canvas` is already scaled by `zoom`."""
        node, scale, has_text = slot.node, canvas.scale, zoom >= SMALLEST_WITH_TEXT
        if slot.hidden:
            canvas.box(rect, colours.HOVER if hovered else colours.PANEL, 8, colours.LINE)
            for index, (line, y) in enumerate(more_lines(slot)):
                centre, (text, size, colour, bold) = (rect.centerx, rect.centery + y * scale), line
                if index < 2:  # the count shows at any zoom
                    canvas.text(text, centre, size, colour, bold=bold)
                elif has_text:
                    canvas.put(fitted(line, scale, rect.width), centre)
            return
        if selected:
            canvas.box(
                rect.inflate(2 * canvas.px(4), 2 * canvas.px(4)), colours.PANEL, 12, colours.SELECTION, 2
            )
        state, move = node.position.state, node.position.last_move
        key = (state, move, rect.size, has_text, hovered, node.is_unsearched, emphasis(node))
        if key not in self._faces and self._seconds_left > 0:
            started = perf_counter()
            if len(self._faces) * rect.width * rect.height > CACHED_PIXELS * self._scale**2:
                self._faces, self._minis = {}, {}
            self._faces[key] = self._face(
                Canvas(Surface(rect.size, pygame.SRCALPHA), scale), node, has_text, hovered
            )
            self._seconds_left -= perf_counter() - started
        if key in self._faces:
            canvas.surface.blit(self._faces[key], rect)
        else:
            canvas.box(rect, colours.CARD, 8, colours.LINE)
        if has_text:
            name = name_of(node, self._dice_are_fixed)
            note_width = fonts.width_of(NOT_FULLY_CHECKED, SMALLEST_TEXT) * NARROWEST
            has_note = note_width <= _room_on(rect.width, scale)  # the legend explains ≤ too
            lines = card_lines(node, name, self.view, self.raw_values, has_note)
            if self.truth and len(node.path) == 1:
                self._draw_name_and_truth(canvas, rect, lines.pop(0)[0], self.truth, node.move)
            for line, y in lines:
                picture = fitted(line, scale, rect.width)
                canvas.surface.blit(picture, picture.get_rect(center=(rect.centerx, rect.top + y * scale)))

    def _draw_name_and_truth(self, canvas: Canvas, card: Rect, name: Line, truth: Truth, move: int) -> None:
        """They share the card's top line."""
        row = Rect(card.topleft, (card.width, canvas.px(MOVE_HEIGHT))).inflate(-canvas.px(8), -canvas.px(6))
        row.y += canvas.px(0.5)
        named = canvas.put(
            fitted(name, canvas.scale, card.width), row.move(canvas.px(2), 0).midleft, "midleft"
        )
        left = named.right + canvas.px(4)
        draw_result(canvas, Rect(left, row.top, row.right - left, row.height), truth, move)

    def edge(self, start: Point, end: Point) -> Sequence[Point] | None:
        """The points of an edge, if it is not the usual curve."""
        return None

    def mark_edge(self, canvas: Canvas, slot: Slot, start: Point, end: Point) -> None:
        """Draw whatever belongs on the edge down to `slot`. Plain cards have nothing there."""

    def _face(self, canvas: Canvas, node: Node, has_text: bool, hovered: bool) -> Surface:
        """All of a card but its words, which change more often."""
        rect, box = canvas.surface.get_rect(), card_box(node)
        canvas.box(rect, *(box._replace(fill=colours.HOVER) if hovered else box))
        width, height = (canvas.px(side) for side in self.view.mini_size)
        key = (node.position.state, node.position.last_move, width, height)
        if key not in self._minis:
            self._minis[key] = self.view.mini(node.position, (width, height), self._flipped)
        mini = art.faded(self._minis[key], board_opacity(node)) if node.is_unsearched else self._minis[key]
        canvas.put(mini, (rect.centerx, canvas.px(MOVE_HEIGHT) + height / 2) if has_text else rect.center)
        return canvas.surface


@lru_cache(maxsize=1024)
def fitted(line: Line, scale: float, card_width: int) -> Surface:
    """A line that is too wide gets smaller text and then, at the smallest, narrower letters."""
    text, size, colour, bold = line
    pixels, room = max(SMALLEST_TEXT, round(size * scale)), _room_on(card_width, scale)
    pixels = max(SMALLEST_TEXT, min(pixels, pixels * room // max(1, fonts.width_of(text, pixels, bold))))
    picture = fonts.rendered(text, pixels, colour, bold)
    return pygame.transform.smoothscale(picture, (room, picture.height)) if picture.width > room else picture


def _room_on(card_width: int, scale: float) -> int:
    return round(card_width - 6 * scale)


def badge_rect(canvas: Canvas, card: Rect, slot: Slot) -> Rect | None:
    """Where the button that opens or closes a card is, if it has one."""
    if slot.hidden or not slot.node.child_count:
        return None
    if slot.children and slot.node.position.game.textbook_style:  # such a tree is meant to be seen whole
        return None
    width = 22 if slot.children else 24 + 7 * len(str(slot.node.child_count))
    scale = max(canvas.scale, SMALLEST_BADGE)
    rect = Rect(0, 0, width * scale, BADGE_HEIGHT * scale)
    rect.center = (card.centerx, card.bottom + round(BADGE_MIDDLE * canvas.scale))
    return rect


def draw_badge(canvas: Canvas, rect: Rect, slot: Slot, hovered: bool) -> None:
    count = None if slot.children else slot.node.child_count
    canvas.surface.blit(_badge(rect.size, max(canvas.scale, SMALLEST_BADGE), count, hovered), rect)


@lru_cache(maxsize=128)
def _badge(size: tuple[int, int], scale: float, count: int | None, hovered: bool) -> Surface:
    canvas = Canvas(Surface(size, pygame.SRCALPHA), scale, SMALLEST_TEXT / scale)
    rect = canvas.surface.get_rect()
    canvas.box(rect, colours.SELECTION if hovered else colours.LINE if count else colours.CARD, BADGE_HEIGHT)
    colour, px = colours.PAGE if hovered else colours.TEXT, canvas.px
    if count:  # with no plus sign, since on a card +7 is a forced win
        canvas.text(str(count), (rect.left + px(7), rect.centery), 11.5, colour, "midleft")
        canvas.put(art.icon("down", colour, px(11)), (rect.right - px(4), rect.centery), "midright")
    else:
        canvas.text("−", rect.center, 11.5, colour)
    return canvas.surface
