"""A canvas that writes SVG elements, for drawing code that uses only boxes, text, lines and pictures."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element

from pygame import Rect, Surface

from gameui.export.pictures.svg import BASELINE, add, embed
from gameui.render import fonts
from gameui.render.canvas import Canvas, Point

LINE_HEIGHT = 1.21  # of the typeface, as a share of its size


class SvgCanvas(Canvas):
    def __init__(self, parent: Element, scale: float) -> None:
        super().__init__(Surface((0, 0)), scale)
        self.parent = parent

    def put(self, picture: Surface, at: Point, anchor: str = "center") -> Rect:
        rect, alpha = picture.get_rect(**{anchor: (round(at[0]), round(at[1]))}), picture.get_alpha()
        opacity = alpha / 255 if alpha is not None and alpha < 255 else None
        image = add(
            self.parent, "image", x=rect.x, y=rect.y, width=rect.width, height=rect.height, opacity=opacity
        )
        embed(image, picture)
        return rect

    def _write(self, text: str, at: Point, pixels: int, colour: str, anchor: str, bold: bool) -> Rect:
        rect = Rect(0, 0, fonts.width_of(text, pixels, bold), round(pixels * LINE_HEIGHT))
        rect = rect.move_to(**{anchor: (round(at[0]), round(at[1]))})
        # The anchored end stays in place in a viewer that has another typeface.
        x, side = rect.centerx, "middle"
        if anchor.endswith(("left", "right")):
            x, side = (rect.left, "start") if anchor.endswith("left") else (rect.right, "end")
        if text:
            style = {"font_weight": "600" if bold else None, "text_anchor": side}
            y = rect.centery + BASELINE * pixels
            element = add(self.parent, "text", x=x, y=y, font_size=pixels, fill=colour, **style)
            element.text = fonts.drawable(text)
        return rect

    def box(
        self, rect: Rect, colour: str, radius: float, border: str | None = None, width: float = 1
    ) -> None:
        edge = max(1, self.px(width)) if border else 0  # SVG centres it on the outline; ours is inside
        add(
            self.parent,
            "rect",
            x=rect.x + edge / 2,
            y=rect.y + edge / 2,
            width=rect.width - edge,
            height=rect.height - edge,
            rx=max(0, min(self.px(radius), rect.width / 2, rect.height / 2) - edge / 2),
            fill=colour,
            stroke=border,
            stroke_width=edge or None,
        )

    def stroke(self, points: Sequence[Point], colour: str, width: float, round_ends: bool = False) -> None:
        add(
            self.parent,
            "polyline",
            points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points),
            fill="none",
            stroke=colour,
            stroke_width=width * self.scale,
            stroke_linecap="round" if round_ends else None,
        )
