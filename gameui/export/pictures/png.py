"""A figure as PNG, at a size where every card can be read."""

import struct
import zlib
from collections.abc import Iterable
from math import ceil

import pygame
from pygame import Rect, Surface, Vector2

from engines.errors import InputError
from gameui.export.pictures.figure import Figure
from gameui.export.pictures.shapes import Board, Box, Shape, Stroke, Symbol, Text
from gameui.outputs import TREE_PICTURE_TEXT
from gameui.render import art, colours, fonts
from gameui.render.art import symbol
from gameui.render.canvas import Canvas, Point

SCALES = (4, 3, 2, 1.5, 1)  # pixels to a point; at 1, cards are as large as in the window
SLIDE_WIDTH = 2400  # pixels; past this, more than two to a point are a waste
LONGEST_SIDE, MAX_PIXELS = 16_000, 32_000_000
SIGNATURE, NO_FILTER, OPAQUE, WITH_ALPHA = b"\x89PNG\r\n\x1a\n", b"\0", 2, 6  # the format's own codes


def scale_for(figure: Figure) -> float:
    width, height = figure.size
    for scale in SCALES:
        fits = max(width, height) * scale <= LONGEST_SIDE and width * height * scale**2 <= MAX_PIXELS
        if fits and (scale <= 2 or max(width, height) * scale <= SLIDE_WIDTH):
            return scale
    raise InputError(
        f"a readable PNG of this tree would be {width:,} × {height:,} pixels, and the limit is "
        f"{LONGEST_SIDE:,} a side and {MAX_PIXELS // 10**6} million in all; "
        "open less of it, or use SVG or HTML"
    )


def as_png(figure: Figure) -> bytes:
    return encoded(paint_figure(figure, scale_for(figure)), TREE_PICTURE_TEXT)


def paint_figure(figure: Figure, scale: float) -> Surface:
    canvas = Canvas(Surface([ceil(side * scale) for side in figure.size], depth=32), scale)
    canvas.surface.fill(colours.PANEL)
    edges = figure.edges()
    _paint(canvas, figure, [*figure.texts(), *(edge.stroke for edge in edges)])
    for edge in edges:
        angle = edge.stroke.angle if edge.turns else 0
        _paint(canvas, figure, edge.mark, edge.stroke.point_at(edge.along), angle)
    for slot in figure.layout:
        _paint(canvas, figure, figure.shapes(slot), figure.place(slot))
    return canvas.surface


def encoded(picture: Surface, text: bytes = b"") -> bytes:
    """A PNG file. pygame's encoder holds the GIL, which would stop the window for seconds; zlib does not."""
    has_alpha = bool(picture.get_flags() & pygame.SRCALPHA)
    packer, packed = zlib.compressobj(), []
    for y in range(picture.height):
        row = pygame.image.tobytes(picture.subsurface(0, y, picture.width, 1), "RGBA" if has_alpha else "RGB")
        packed.append(packer.compress(NO_FILTER + row))
    header = struct.pack(">2I5B", *picture.size, 8, WITH_ALPHA if has_alpha else OPAQUE, 0, 0, 0)
    label = [b"tEXt" + text] if text else []
    chunks = (b"IHDR" + header, *label, b"IDAT" + b"".join(packed) + packer.flush(), b"IEND")
    return SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def _paint(
    canvas: Canvas, figure: Figure, shapes: Iterable[Shape], origin: Point = (0, 0), turn: float = 0
) -> None:
    def pixel(point: Point) -> Point:
        x, y = (Vector2(origin) + Vector2(point).rotate(turn)) * canvas.scale
        return x, y

    for shape in shapes:
        match shape:
            case Box(centre, (width, height), fill, radius, border, thickness):
                rect = Rect(0, 0, canvas.px(width), canvas.px(height))
                rect.center = pixel(centre)
                canvas.box(rect, fill, radius, border, thickness)
            case Text(text, at, size, colour, bold, centred):
                # Not through the cache: the window's thread may have a picture from there locked.
                words = fonts.rendered.__wrapped__(text, int(size * canvas.scale), colour, bold)
                canvas.put(words, pixel(at), "center" if centred else "midleft")
            case Symbol(role, centre, size, fill, border):
                canvas.put(symbol(role, canvas.px(size), fill, border), pixel(centre))
            case Stroke():
                _paint_stroke(canvas, shape, pixel(shape.start), pixel(shape.end))
            case Board(position, centre, opacity):
                canvas.put(art.faded(figure.nodes.mini(position, canvas.scale), opacity), pixel(centre))


def _paint_stroke(canvas: Canvas, stroke: Stroke, start: Point, end: Point) -> None:
    """Draw a line as an SVG sprite, since pygame's own lines show their joints when they are this thick."""
    margin = canvas.px(stroke.width) + 2
    left, top = (int(min(ends)) - margin for ends in zip(start, end, strict=True))
    width, height = (int(abs(b - a)) + 2 * margin for a, b in zip(start, end, strict=True))
    (x0, y0), (x1, y1) = ((x - left, y - top) for x, y in (start, end))
    bend = f"C{x0},{(y0 + y1) / 2} {x1},{(y0 + y1) / 2} " if stroke.curved else "L"
    dashes = f' stroke-dasharray="{4 * canvas.scale}"' if stroke.dashed else ""
    paint = f'fill="none" stroke="{stroke.colour}" stroke-width="{stroke.width * canvas.scale}"{dashes}'
    path = f'<path d="M{x0},{y0} {bend}{x1},{y1}" {paint}/>'
    canvas.put(art.sprite.__wrapped__(path, width, height, (width, height)), (left, top), "topleft")
