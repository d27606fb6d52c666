"""The backgammon board's pictures: the empty board, checkers, dice, and the small board for cards."""

from functools import lru_cache

import pygame
from pygame import Surface

from engines.games.backgammon.board import BAR, HOME, OFF, RED, WHITE, checkers_on
from engines.rules import State
from gameui.render import art, colours
from gameui.render.boards.backgammon.layout import POINT_LENGTH, SLAB, TRAY_WIDTH, Layout

IVORY = "#f3ecdc"
FACES, EDGES = (IVORY, colours.FIXED.RED), ("#a89f8a", "#a5352e")
PIP_COLOURS = (colours.FIXED.PAGE, "#ffffff")
FRAME, FRAME_LOW, FELT, WELL = "#3b4660", "#303a50", "#172238", "#141b2b"
POINT_SHADES = ("#2f5aa8", "#66789b")
NUMBERS, LAST_MOVE, WAS_HERE = "#aeb8cc", colours.FIXED.YELLOW, "#c9ad62"

# The two sides differ in their pattern as well as in colour.
PATTERNS = (
    '<circle cx="50" cy="50" r="11" fill="#cfc5ad"/>',
    '<circle cx="50" cy="50" r="28" fill="none" stroke="#c9463e" stroke-width="6"/>',
)
# A die's face is three by three; these are the cells that have a pip.
PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))

# The small board, in its own units.
MINI_SIZE = MINI_WIDTH, MINI_HEIGHT = (88, 64)
MINI_COLUMN, MINI_EDGE, MINI_STACK, MINI_DIE = 6.3, 1.5, 23, 15


def checker(side: int, size: int, plain: bool = False) -> Surface:
    disc = f'<circle cx="50" cy="50" r="48" fill="{FACES[side]}" stroke="{EDGES[side]}" stroke-width="4"/>'
    return art.sprite(disc if plain else disc + PATTERNS[side], size)


def slab(side: int, unit: int) -> Surface:
    shape = f'<rect y="2" width="100" height="31" rx="10" fill="{FACES[side]}"/>'
    return art.sprite(shape, round(unit * 0.86), round(unit * SLAB), (100, 35))


def die(side: int, number: int, size: int, spent: bool = False) -> Surface:
    face, pip_colour = (
        (colours.FIXED.LINE, colours.FIXED.MUTED) if spent else (FACES[side], PIP_COLOURS[side])
    )
    pips = "".join(
        f'<circle cx="{26 + cell % 3 * 24}" cy="{26 + cell // 3 * 24}" r="9.5" fill="{pip_colour}"/>'
        for cell in PIPS[number]
    )
    shapes = f'<rect width="100" height="100" rx="20" fill="{face}"/>{pips}'
    return art.sprite(shapes, round(size * 0.8) if spent else size)


def _box(x: float, y: float, width: float, height: float, fill: str, radius: float = 0) -> str:
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}"/>'


def _triangle(x: float, base: float, width: float, length: float, fill: str) -> str:
    return f'<path d="M{x - width / 2} {base}h{width}l{-width / 2} {length}Z" fill="{fill}"/>'


@lru_cache(maxsize=2)
def empty_board(layout: Layout) -> Surface:
    unit, frame = layout.unit, layout.frame
    shapes = [_box(*frame.topleft, *frame.size, "url(#frame)", unit * 0.3)]
    for half in (0, 1):
        left = layout.centre_of_half(half)[0] - unit * HOME / 2
        shapes.append(_box(left, layout.top, unit * HOME, layout.bottom - layout.top, FELT))
    for point in range(1, BAR):
        base, direction = layout.base_of(WHITE, point)
        shade = POINT_SHADES[point % 2]
        shapes.append(
            _triangle(layout.x_of(point), base, unit * 0.96, direction * unit * POINT_LENGTH, shade)
        )
    depth, left = unit * POINT_LENGTH, layout.x_of(OFF) - unit * TRAY_WIDTH / 2
    for top in (layout.top, layout.bottom - depth):
        shapes.append(_box(left, top - 1, unit * TRAY_WIDTH, depth + 2, WELL, unit * 0.12))
    picture = (
        f'<linearGradient id="frame" gradientUnits="userSpaceOnUse" x1="0" y1="{frame.top}" x2="0" '
        f'y2="{frame.bottom}"><stop offset="0" stop-color="{FRAME}"/>'
        f'<stop offset="1" stop-color="{FRAME_LOW}"/></linearGradient>'
        f'<g transform="translate({-frame.left} {-frame.top})">{"".join(shapes)}</g>'
    )
    return art.sprite.__wrapped__(picture, *frame.size, frame.size)


def _mini_x(place: int) -> float:
    if place == OFF:
        return MINI_WIDTH - 2.6
    column = HOME if place == BAR else 12 - place if place <= 12 else place - 13
    return MINI_EDGE + MINI_COLUMN * (column + 0.5 + (place != BAR and column >= HOME))


@lru_cache(maxsize=4)
def _empty_mini(size: tuple[int, int]) -> Surface:
    shapes = [_box(0, 0, *MINI_SIZE, FRAME, 3)]
    for point in (12, 6):
        left = _mini_x(point) - MINI_COLUMN / 2
        shapes.append(_box(left, MINI_EDGE, HOME * MINI_COLUMN, MINI_HEIGHT - 2 * MINI_EDGE, FELT))
    for point in range(1, BAR):
        base, direction = (MINI_HEIGHT - MINI_EDGE, -1) if point <= 12 else (MINI_EDGE, 1)
        shade = colours.mix(POINT_SHADES[point % 2], FELT, 0.45)
        shapes.append(_triangle(_mini_x(point), base, MINI_COLUMN, direction * MINI_STACK, shade))
    return art.sprite("".join(shapes), *size, MINI_SIZE)


def mini_board(
    state: State,
    size: tuple[int, int],
    arrivals: list[tuple[int, int]],
    dice: list[tuple[int, int]],
    flipped: bool,
) -> Surface:
    """`arrivals` are the checkers to mark, by side and place; `dice` are by side and number."""
    picture, scale = pygame.transform.flip(_empty_mini(size), False, flipped), size[0] / MINI_WIDTH

    def put(sprite: Surface, x: float, y: float) -> None:
        y = MINI_HEIGHT - y if flipped else y
        picture.blit(sprite, sprite.get_rect(center=(round(x * scale), round(y * scale))))

    diameter = max(2, round(MINI_COLUMN * scale))
    for side in (WHITE, RED):
        for place in range(BAR + 1):
            count = checkers_on(state, side, place)
            if not count:
                continue
            base, direction = (
                (MINI_HEIGHT - MINI_EDGE, -1) if (place <= 12) == (side == WHITE) else (MINI_EDGE, 1)
            )
            if place == BAR:
                base, direction = MINI_HEIGHT / 2 - 2 * direction, -direction
            elif place == OFF:
                length = 1.9 * count
                bar = art.sprite(_box(0, 0, 100, 100, FACES[side]), round(3 * scale), round(length * scale))
                put(bar, _mini_x(OFF), base + direction * length / 2)
                continue
            pitch = min(MINI_COLUMN, (MINI_STACK + 2 - MINI_COLUMN) / max(1, count - 1))
            for index in range(count):
                marked = index >= count - arrivals.count((side, place))
                y = base + direction * (MINI_COLUMN / 2 + index * pitch)
                put(_mini_checker(side, diameter, marked), _mini_x(place), y)
    for index, (side, number) in enumerate(dice):
        x = MINI_EDGE + MINI_COLUMN * 10 + (index - 0.5) * (MINI_DIE + 2)
        put(art.sprite(_box(0, 0, 100, 100, WELL, 24), round((MINI_DIE + 2) * scale)), x, MINI_HEIGHT / 2)
        put(die(side, number, round(MINI_DIE * scale)), x, MINI_HEIGHT / 2)
    return picture


def _mini_checker(side: int, size: int, marked: bool) -> Surface:
    if not marked:
        shape = (
            f'<circle cx="50" cy="50" r="46" fill="{FACES[side]}" stroke="{EDGES[side]}" stroke-width="8"/>'
        )
        return art.sprite(shape, size)
    shape = f'<circle cx="50" cy="50" r="40" fill="{FACES[side]}" stroke="{LAST_MOVE}" stroke-width="20"/>'
    return art.sprite(shape, size + 2)
