"""Pictures: the files in `assets`, and smooth sprites described in SVG."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path

import pygame

from gameui.layout.symbols import TRIANGLES

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the assets inside the package; a checkout has them beside it.
ASSETS = _PACKAGE / "_assets" if (_PACKAGE / "_assets").is_dir() else _PACKAGE.parent / "assets"


@lru_cache(maxsize=256)
def sprite(shapes: str, width: int, height: int = 0, box: tuple[float, float] = (100, 100)) -> pygame.Surface:
    """SVG shapes, drawn in a box of the given units, at a size in pixels (square by default)."""
    width, height = max(1, width), max(1, height or width)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<g transform="scale({width / box[0]} {height / box[1]})">{shapes}</g></svg>'
    )
    return pygame.image.load(BytesIO(svg.encode()), "sprite.svg").convert_alpha()


def circle(colour: str, diameter: int) -> pygame.Surface:
    return sprite(f'<circle cx="50" cy="50" r="50" fill="{colour}"/>', diameter)


def ring(colour: str, diameter: int, thickness: float) -> pygame.Surface:
    width = 100 * thickness / max(1, diameter)
    shape = (
        f'<circle cx="50" cy="50" r="{50 - width / 2}" fill="none" stroke="{colour}" stroke-width="{width}"/>'
    )
    return sprite(shape, diameter)


@lru_cache(maxsize=128)
def icon(name: str, colour: str, size: int) -> pygame.Surface:
    svg = (ASSETS / "icons" / f"{name}.svg").read_text(encoding="utf-8").replace("currentColor", colour)
    return pygame.image.load_sized_svg(BytesIO(svg.encode()), (size, size)).convert_alpha()


def faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    copy = picture.copy()
    copy.set_alpha(round(255 * opacity))
    return copy


def symbol(role: str, size: int, fill: str, outline: str) -> pygame.Surface:
    """▲ for MAX, ▼ for MIN and ● for chance."""
    paint = f'fill="{fill}" stroke="{outline}" stroke-width="8" stroke-linejoin="round"'
    if role == "chance":
        return sprite(f'<circle cx="50" cy="50" r="42" {paint}/>', size)
    corners = " ".join(f"{50 + 45 * x},{50 + 45 * y}" for x, y in TRIANGLES[role])
    return sprite(f'<polygon points="{corners}" {paint}/>', size)
