"""What a figure is made of. SVG and PNG both draw these, so they cannot differ. Sizes are in points."""

from dataclasses import dataclass, field
from math import atan2, degrees

from engines.model.game import Position
from gameui.render import colours, fonts
from gameui.render.canvas import Point

MEASURED_AT = 40  # pixels; small text is fitted to the pixel grid, which changes its width


@dataclass(frozen=True)
class Box:
    centre: Point
    size: Point
    fill: str
    radius: float
    border: str | None = None
    border_width: float = 1


@dataclass(frozen=True)
class Text:
    text: str
    at: Point  # its middle or, if it is not centred, the middle of its left end
    size: float
    colour: str = field(default_factory=lambda: colours.TEXT)
    bold: bool = False
    centred: bool = True


@dataclass(frozen=True)
class Symbol:
    """▲, ▼ or ●."""

    role: str
    centre: Point
    size: float
    fill: str
    border: str


@dataclass(frozen=True)
class Stroke:
    start: Point
    end: Point
    colour: str
    width: float = 1
    dashed: bool = False
    curved: bool = False  # it leaves and arrives vertically

    def point_at(self, share: float) -> Point:
        (x0, y0), (x1, y1) = self.start, self.end
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    @property
    def angle(self) -> float:
        return degrees(atan2(self.end[1] - self.start[1], self.end[0] - self.start[0]))


@dataclass(frozen=True)
class Board:
    position: Position
    centre: Point
    opacity: float


Shape = Box | Text | Symbol | Stroke | Board


@dataclass(frozen=True)
class Edge:
    stroke: Stroke
    mark: tuple[Shape, ...] = ()  # drawn around a point on the stroke
    along: float = 0.5  # how far down the stroke that point is
    turns: bool = False  # the mark is made of strokes, whose x axis runs along the edge


def width_of(text: str, size: float, bold: bool = False) -> float:
    return fonts.width_of(text, MEASURED_AT, bold) * size / MEASURED_AT


def fitted(
    text: str, at: Point, size: float, colour: str, bold: bool, room: float, centred: bool = True
) -> Text:
    """Text that is made smaller if it would be wider than `room`."""
    return Text(text, at, size * min(1, room / max(1, width_of(text, size, bold))), colour, bold, centred)


def pill(text: str, centre: Point, size: float, colour: str, background: str) -> tuple[Shape, ...]:
    box = Box(centre, (width_of(text, size) + size * 1.2, size * 1.6), background, size * 0.8)
    return box, Text(text, centre, size, colour)
