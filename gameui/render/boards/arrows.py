"""A search's best few root moves, as arrows on the big board."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from pygame import Rect, Surface, Vector2

from gameui.render import art, colours
from gameui.render.boards.marks import draw_number
from gameui.render.boards.view import EditableBoardView, Scene
from gameui.render.canvas import Canvas, Point

MAX_ARROWS, MAX_LISTED_ARROWS = 3, 10

Route = Sequence[Point]  # where a piece starts, and each place it lands


class ArrowBoardView(EditableBoardView):
    """A board whose pieces go from place to place, so that moves are shown as arrows."""

    can_flip = True
    keeps_ratings = False
    unchecked_key = "Moves that were not fully checked have no arrow"
    seconds_between_ratings = 0.35


def draw_arrows(canvas: Canvas, scene: Scene, routes_of: Callable[[int], list[Route]], width: float) -> None:
    """`routes_of` gives a route for each piece that a move shifts; `width` is in pixels."""
    if scene.line:
        _draw_line(canvas, scene, routes_of, width)
        return
    ranked = [each for each in scene.ratings if each.best or each.strength is not None]
    most = MAX_LISTED_ARROWS if ranked and ranked[0].is_listed else MAX_ARROWS
    shown = [(each.move, each.text, each.best) for each in ranked[:most]]
    if scene.hint is not None:
        shown = [each for each in shown if each[0] == scene.hint] or [(scene.hint, "", True)]
    labels: list[Rect] = []
    for move, _, best in reversed(shown):
        for route in routes_of(move):
            colour = colours.FIXED.BEST if best else colours.FIXED.SELECTION
            draw_arrow(canvas, route, colour, width * (1 if best else 0.6))
    for move, text, best in shown:
        if text and (routes := routes_of(move)):
            # Just past the tip, since a label would hide all of a short arrow.
            tip = Vector2(routes[0][-1])
            centre = tip + (tip - routes[0][-2]).normalize() * canvas.px(10)
            place = Rect(0, 0, canvas.width_of(text, 12) + canvas.px(14), canvas.px(19))
            place.center = (round(centre.x), round(centre.y))
            while place.collidelist(labels) >= 0:
                place.y += canvas.px(5)
            colour, background = (
                (colours.FIXED.PAGE, colours.FIXED.BEST) if best else (colours.FIXED.TEXT, colours.FIXED.CARD)
            )
            labels.append(canvas.pill(text, place.center, 12, colour, background))


def _draw_line(canvas: Canvas, scene: Scene, routes_of: Callable[[int], list[Route]], width: float) -> None:
    """The mover's arrows are green, and the replies blue."""
    numbers: list[tuple[int, Vector2]] = []
    for (number, side, _), move in zip(scene.numbered_line(), scene.line, strict=False):
        colour = colours.FIXED.BEST if side == scene.position.to_move else colours.FIXED.SELECTION
        for route in routes_of(move):
            draw_arrow(canvas, route, colour, width * 0.7)
            centre = Vector2(route[0]).lerp(route[1], 0.35)
            while any(centre.distance_to(other) < canvas.px(19) for _, other in numbers):
                centre.x += canvas.px(5)
            numbers.append((number, centre))
    for number, centre in numbers:
        draw_number(canvas, number, (centre.x, centre.y))


def draw_arrow(canvas: Canvas, route: Route, colour: str, width: float) -> None:
    picture, corner = _arrow(tuple((round(x), round(y)) for x, y in route), colour, width)
    canvas.put(picture, corner, "topleft")


@lru_cache(maxsize=24)
def _arrow(route: tuple[tuple[int, int], ...], colour: str, width: float) -> tuple[Surface, Point]:
    margin = round(2 * width)
    left, top = (min(axis) - margin for axis in zip(*route, strict=True))
    right, bottom = (max(axis) + margin for axis in zip(*route, strict=True))
    *start, tip = (Vector2(point) - (left, top) for point in route)
    ahead = (tip - start[-1]).normalize() * width
    neck, aside = tip - 2.2 * ahead, ahead.rotate(90) * 1.4
    shaft, head = (
        " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        for points in ([*start, neck + ahead * 0.2], [tip, neck + aside, neck - aside])
    )
    shapes = (
        f'<polyline points="{shaft}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-linejoin="round" stroke-linecap="round"/><polygon points="{head}" fill="{colour}"/>'
    )
    size = (right - left, bottom - top)
    return art.faded(art.sprite.__wrapped__(shapes, *size, size), 0.82), (left, top)
