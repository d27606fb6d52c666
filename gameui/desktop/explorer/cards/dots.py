"""A tree seen from far off. Its dots are painted once, so that dragging it only moves a picture."""

from itertools import pairwise

import pygame
from pygame import Rect, Surface

from engines.inspection.snapshot import Node
from engines.rules import CHANCE
from gameui.desktop.explorer.cards.camera import Camera
from gameui.layout.tree import Layout, Slot
from gameui.render import art, colours
from gameui.render.canvas import Canvas, Point

DOT_HEIGHT = 0.4  # in rows, from the top of a cell
SMALLEST_DOT, LARGEST_DOT = 3, 11  # points
THICKEST_EDGE = 14


def thickness(node: Node, most_nodes: int) -> float:
    """Of the edge down to a node, in step with the nodes visited there and below."""
    return THICKEST_EDGE * min(1, node.nodes / most_nodes)


class Dots:
    def __init__(self, camera: Camera, side_colours: tuple[str, ...]) -> None:
        self._camera, self._sides = camera, side_colours
        self._painted_for: object = None
        self._picture = Surface((0, 0))
        self._corner = (0, 0)  # of the picture, in pixels from the layout's origin

    def draw(self, canvas: Canvas, layout: Layout, selected: Slot, most_nodes: int = 0) -> None:
        camera, px, self._root = self._camera, canvas.px, layout.rows[0][0]
        x, y = (round(each) for each in camera.to_screen(0, 0))
        left, right = (camera.to_screen(each, 0)[0] for each in (layout.left, layout.right))
        whole = Rect(left, y, right - left, len(layout.rows) * camera.pitch[1]).inflate(
            px(2 * LARGEST_DOT), 0
        )
        area, key = self._picture.get_rect().move(self._corner).move(x, y), (layout, camera.pitch, most_nodes)
        needed = whole.clip(camera.viewport)
        if key != self._painted_for or not area.inflate(4, 4).contains(needed):
            # While it is zoomed or grows, every frame is new, and a margin would only be thrown away.
            is_dragged = key == self._painted_for
            area = whole.clip(camera.viewport.inflate(camera.viewport.size)) if is_dragged else needed
            self._paint(canvas, layout, area, most_nodes)
            self._painted_for, self._corner = key, (area.left - x, area.top - y)
        canvas.surface.blit(self._picture, area)

        line = [self._root]
        while best := [each for each in line[-1].children if each.node.on_best_line and not each.hidden]:
            line.append(best[0])
        for above, below in pairwise(line):
            canvas.stroke([self._centre(above), self._centre(below)], colours.BEST, 2)
        for slot in line:
            canvas.put(art.circle(colours.BEST, px(LARGEST_DOT)), self._centre(slot))
        canvas.put(art.ring(colours.SELECTION, px(20), px(2)), self._centre(selected))

    def _centre(self, slot: Slot) -> Point:
        return self._camera.to_screen(slot.x, slot.row + DOT_HEIGHT)

    def _paint(self, canvas: Canvas, layout: Layout, area: Rect, most_nodes: int) -> None:
        camera, px, edge_colour, dots = self._camera, canvas.px, pygame.Color(colours.LINE), []
        self._picture = picture = Surface(area.size)
        picture.fill(colours.PANEL)
        (across, down), origin = camera.pitch, camera.to_screen(0, DOT_HEIGHT)
        left, top = origin[0] - area.left, origin[1] - area.top
        for row, slots in enumerate(layout.rows):
            y = top + row * down
            if not -down <= y <= area.height + down:
                continue
            spacing = across * (layout.right - layout.left + 1) / len(slots)
            size = round(
                min(max(min(spacing / 2, across * 3), px(SMALLEST_DOT), spacing * 0.08), px(LARGEST_DOT))
            )
            for slot in layout.between(row, *camera.columns_in(area), apart=px(SMALLEST_DOT) / across):
                x = left + slot.x * across
                if (
                    slot.parent
                    and most_nodes
                    and not slot.hidden
                    and (width := thickness(slot.node, most_nodes)) > 1
                ):
                    ends = [(left + slot.parent.x * across, y - down), (x, y)]
                    Canvas(picture, canvas.scale).stroke(ends, colours.FAINT, width)
                elif slot.parent:
                    pygame.draw.aaline(
                        picture, edge_colour, (left + slot.parent.x * across, y - down), (x, y)
                    )
                corner = round(x) - size // 2, round(y) - size // 2  # as `Canvas.put` places the best line's
                dots.append((art.circle(self._dot_colour(slot), size), corner))
        picture.fblits(dots)

    def _dot_colour(self, slot: Slot) -> str:
        """The colour of the side that a node's result favours; grey if a bound leaves that open."""
        node, sides = slot.node, self._sides
        if slot.hidden or node.is_unsearched:
            return colours.LINE
        mover = slot.parent.node.position.to_move if slot.parent else CHANCE
        searcher, count = self._root.node.position.max_player, len(node.position.game.sides)
        side = node.stats.favoured_side(mover, searcher, count)
        return colours.MUTED if side is None else sides[side]
