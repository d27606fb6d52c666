"""The frames round the cells that earn or cost each side a term of the evaluation.

The first side's is solid and has a ■, the second's is dashed and has a ◆. They are square, so that
neither is taken for the ring of a last move, and both can be seen on a cell that the sides share.
"""

from collections.abc import Callable
from functools import lru_cache

from pygame import Rect, Surface

from gameui.render import art, colours
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas, Point

MARK_COLOURS = ("#3ee6dc", "#ff7ad9")  # unlike any piece, square or other mark
# In hundredths of a cell's width.
INSET, CORNER, LINE, EDGE, DASH = 6, 13, 6, 1.5, 11


def draw_marks(canvas: Canvas, scene: Scene, rect_of: Callable[[int, int], Rect]) -> None:
    """`rect_of` is given a side and one of its cells."""
    marks = [(side, rect_of(side, cell)) for side, cells in enumerate(scene.marked) for cell in sorted(cells)]
    for side, rect in marks:
        canvas.put(frame(side, *rect.size), rect.topleft, "topleft")
    for side, rect in marks:
        corner = "bottomleft" if side else "topright"
        canvas.put(badge(side, rect.width // 3), getattr(rect, corner), corner)


def draw_number(canvas: Canvas, number: int, centre: Point) -> None:
    """A move's place in the best line."""
    canvas.pill(str(number), centre, 12, colours.FIXED.PAGE, colours.FIXED.BEST, bold=True)


@lru_cache(maxsize=32)
def frame(side: int, width: int, height: int) -> Surface:
    """A side's frame, with a dark edge so that it stands out on any square or piece."""
    tall = 100 * height / max(1, width)
    near, right, bottom = INSET, 100 - INSET, tall - INSET
    arc = f"A{CORNER} {CORNER} 0 0 1"
    corners = [
        (f"{near} {near + CORNER}", f"{near + CORNER} {near}"),
        (f"{right - CORNER} {near}", f"{right} {near + CORNER}"),
        (f"{right} {bottom - CORNER}", f"{right - CORNER} {bottom}"),
        (f"{near + CORNER} {bottom}", f"{near} {bottom - CORNER}"),
    ]
    if side == 0:
        path = "M" + "L".join(f"{start}{arc} {end}" for start, end in corners) + "Z"
    else:
        path = "".join(f"M{start}{arc} {end}" for start, end in corners)
        path += "".join(f"M{x} {y}h{DASH}" for x in _dashes_along(100) for y in (near, bottom))
        path += "".join(f"M{x} {y}v{DASH}" for y in _dashes_along(tall) for x in (near, right))
    shapes = "".join(
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{thickness}" stroke-linecap="round"/>'
        for colour, thickness in ((colours.FIXED.PAGE, LINE + 2 * EDGE), (MARK_COLOURS[side], LINE))
    )
    return art.sprite.__wrapped__(shapes, width, height, (100, tall))


def badge(side: int, size: int) -> Surface:
    """■ or ◆ on a disc. ▲ and ▼ would mean MAX and MIN, and either side may be MAX."""
    emblem = "M50 17L74 50L50 83L26 50Z" if side else "M30 30H70V70H30Z"
    paint = f'fill="{MARK_COLOURS[side]}" stroke="{colours.FIXED.PAGE}" stroke-width="6"'
    disc = f'<circle cx="50" cy="50" r="47" {paint}/>'
    return art.sprite(f'{disc}<path d="{emblem}" fill="{colours.FIXED.PAGE}"/>', size)


def _dashes_along(length: float) -> list[float]:
    """Where the dashes start, evenly spaced between two corners."""
    straight = length - 2 * (INSET + CORNER)
    count = max(0, round((straight - DASH) / (2.2 * DASH)))
    gap = (straight - count * DASH) / (count + 1)
    return [INSET + CORNER + gap + index * (DASH + gap) for index in range(count)]
