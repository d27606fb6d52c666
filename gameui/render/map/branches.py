"""The branches of a map. Curves are drawn as SVG; the many that are thin and straight only tint columns.

Nothing here touches the window, so any thread may call it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import pairwise

import numpy as np
import pygame
from pygame import Color, Rect, Surface

from engines.inspection.columns import NOBODY, Array, is_cut, is_visited
from engines.inspection.snapshot import Path
from gameui.layout.map.geometry import MapGeometry
from gameui.render import colours

SHADES = 6  # from grey to a side's colour; branches of one shade and width are drawn together
THINNEST_CURVE = 0.7  # pixels; a thinner one fades instead
LEAST_BEND = 1.5  # pixels across; any less is drawn straight
NARROWEST_UNSEARCHED = 1.6  # points of interval, for a dashed branch
NARROWEST_GAP = 0.5  # pixels
LOWEST_RULED_ROW = 12  # points
ROWS_A_BLIT = 48  # a blit keeps every other thread waiting


def shade(side_colour: str, strength: float) -> str:
    return colours.mix(colours.NEUTRAL, side_colour, strength)


def paint_branches(geometry: MapGeometry, side_colours: Sequence[str], line: Path) -> Surface:
    picture, (width, height) = paint_columns(geometry, side_colours), geometry.size.pixels
    svg = f'<svg width="{width}" height="{height}">{curves_as_svg(geometry, side_colours, line)}</svg>'
    curves = pygame.image.load(BytesIO(svg.encode()), "branches.svg")
    in_our_order = Surface((1, 1), pygame.SRCALPHA, 32)
    for y in range(round(geometry.cards_bottom), round(geometry.bottom) + 8, ROWS_A_BLIT):
        if strip := Rect(0, y, width, ROWS_A_BLIT).clip(curves.get_rect()):
            # Blending is several times quicker once the channels are in the same order.
            picture.blit(curves.subsurface(strip).convert(in_our_order), strip)
    return picture


def paint_columns(geometry: MapGeometry, side_colours: Sequence[str]) -> Surface:
    """The background, darker under what was pruned, with the thin straight branches on it."""
    picture, width = Surface(geometry.size.pixels, depth=32), geometry.size.width
    picture.fill(colours.PANEL)
    palette = np.array([Color(each)[:3] for each in _palette(side_colours)], dtype=float)
    panel, gap = (np.array(Color(each)[:3], dtype=float) for each in (colours.PANEL, colours.GAP))
    is_gap = np.zeros(width, dtype=bool)
    unkept = np.zeros((4, 0))  # for each column of unrecorded nodes: x, thickness, shade, and its last level
    for number, (top, bottom) in enumerate(pairwise(geometry.rows), 1):
        lines = np.zeros((3, 0))
        if number <= len(geometry.xs):
            above = geometry.tree.levels[number - 1]
            is_shown = is_cut(above.status) & (above.share * geometry.width >= NARROWEST_GAP)
            edges = np.round(
                geometry.left + geometry.width * np.stack([above.left, above.right])[:, is_shown]
            )
            starts, ends = (np.bincount(each.astype(int), minlength=width + 1)[:width] for each in edges)
            is_gap |= np.cumsum(starts - ends) > 0
            columns = np.vstack([_lines(geometry, number - 1), number - 1 + above.details.unkept_levels])
            columns[0] = geometry.left + above.middle * geometry.width
            unkept = np.hstack([unkept, columns[:, above.details.unkept_levels > 0]])
        if number < len(geometry.xs):
            is_straight = is_visited(geometry.tree.levels[number].status) & ~_is_curve(geometry, number)
            lines = _lines(geometry, number)[:, is_straight]
        x, thickness, shades = np.hstack([lines, unkept[:3, unkept[3] >= number]])
        row = _tinted(np.where(is_gap[:, None], gap, panel), x, thickness, palette[shades.astype(int)])
        strip = pygame.image.frombytes(row.astype(np.uint8).tobytes(), (width, 1), "RGB")
        one_row = Surface((width, 1), depth=32)
        one_row.blit(strip)
        band = picture.subsurface(0, round(top), width, round(bottom) - round(top))
        pygame.transform.scale(one_row, band.size, band)
    return picture


def _lines(geometry: MapGeometry, number: int) -> Array:
    """Three rows: each branch's x, thickness and shade."""
    thickness = geometry.thickness(number) * np.sqrt(geometry.tree.levels[number].density)
    return np.stack([geometry.xs[number], np.minimum(thickness, 2), _shades(geometry, number)])


def _tinted(row: Array, x: Array, thickness: Array, paints: Array) -> Array:
    """Each line covers part of the two pixels nearest to it."""
    pixel = np.clip(np.floor(x - 0.5).astype(int), 0, len(row) - 2)
    to_right = np.clip(x - 0.5 - pixel, 0, 1)
    pixels, covers = (
        np.hstack([pixel, pixel + 1]),
        np.hstack([1 - to_right, to_right]) * np.tile(thickness, 2),
    )
    cover = np.bincount(pixels, covers, len(row))[:, None]
    paint = np.stack([np.bincount(pixels, covers * np.tile(each, 2), len(row)) for each in paints.T], axis=1)
    opacity = 0.78 * np.minimum(cover, 1) ** 0.5  # so that a lone thread can still be seen
    return np.asarray(row + (paint / np.maximum(cover, 1e-9) - row) * opacity)


def curves_as_svg(geometry: MapGeometry, side_colours: Sequence[str], line: Path) -> str:
    """The curved branches as SVG paths. Thicker ones lie over thinner ones, and the best line over all."""
    palette, scale = _palette(side_colours), geometry.size.scale
    styles: dict[tuple[float, int], list[str]] = defaultdict(list)
    unsearched: dict[bool, list[str]] = {False: [], True: []}  # by whether it never will be
    for number in range(1, len(geometry.xs)):
        level, (top, bottom) = geometry.tree.levels[number], geometry.rows[number - 1 : number + 1]
        course = _course_from(top, bottom)
        visited, starts, ends = is_visited(level.status), geometry.starts(number), geometry.xs[number]
        steps = np.round(3 * np.log2(np.maximum(geometry.thickness(number), 0.2))) / 3
        rows = np.stack([starts, ends, 2**steps, _shades(geometry, number)]).T
        for start, end, thickness, paint in rows[visited & _is_curve(geometry, number)].tolist():
            styles[thickness, int(paint)].append(course.format(start, end))
        is_wide = ~visited & (level.share * geometry.width >= NARROWEST_UNSEARCHED * scale)
        for start, end, was_cut in np.stack([starts, ends, is_cut(level.status)]).T[is_wide].tolist():
            unsearched[bool(was_cut)].append(course.format(start, end))
    for card in geometry.cards if geometry.has_label_row else ():
        course = _course_from(geometry.cards_bottom, geometry.rows[0]).format(
            card.x, geometry.xs[0][card.place]
        )
        styles[max(1.2 * scale, geometry.thickness(0)[card.place]), _shades(geometry, 0)[card.place]].append(
            course
        )
    rules = "".join(
        f"M{geometry.left - 8 * scale:.1f} {round(y) + 0.5}h{geometry.width + 8 * scale:.1f}"
        for above, y in pairwise(geometry.rows)
        if y - above >= LOWEST_RULED_ROW * scale
    )
    return "".join(
        [
            _path([rules], colours.LINE, 1, 'stroke-opacity="0.3"'),
            _path(unsearched[False], colours.LINE, 0.8 * scale),
            _path(unsearched[True], colours.FAINT, 0.7 * scale, f'stroke-dasharray="{2.5 * scale}"'),
            *(_faded_path(styles[key], palette[key[1]], key[0]) for key in sorted(styles)),
            *_best_line(geometry, line),
        ]
    )


def _best_line(geometry: MapGeometry, line: Path) -> Iterator[str]:
    places, points = (
        geometry.tree.places_along(line, by_moves=True),
        geometry.points_along(line, by_moves=True),
    )
    card = next((card for card in geometry.cards if [card.place] == places[:1]), None)
    first = 1
    if card and geometry.has_label_row:
        points, first = [(card.x, geometry.cards_bottom), *points], 0
    for number, ((x0, y0), (x1, y1)) in enumerate(pairwise(points), first):
        thickness = geometry.thickness(number)[places[number]] if number < len(places) else 0
        yield _path(
            [_course_from(y0, y1).format(x0, x1)], colours.BEST, max(thickness, 2 * geometry.size.scale)
        )


def _is_curve(geometry: MapGeometry, number: int) -> Array:
    bend = np.abs(geometry.xs[number] - geometry.starts(number))
    return np.asarray((bend >= LEAST_BEND) | (geometry.thickness(number) > 1.2))


def _palette(side_colours: Sequence[str]) -> list[str]:
    """Grey, and then each side's shades."""
    return [
        colours.NEUTRAL,
        *(shade(each, step / SHADES) for each in side_colours for step in range(1, SHADES + 1)),
    ]


def _shades(geometry: MapGeometry, number: int) -> Array:
    """Places in the palette."""
    details = geometry.tree.levels[number].details
    step = np.round(details.strength * SHADES).astype(int)
    return np.where((details.side == NOBODY) | (step == 0), 0, details.side.astype(int) * SHADES + step)


def _course_from(top: float, bottom: float) -> str:
    """A format for the two xs of a branch."""
    middle = f"{(top + bottom) / 2:.1f}"
    return f"M{{0:.1f}} {top:.1f}C{{0:.1f}} {middle} {{1:.1f}} {middle} {{1:.1f}} {bottom:.1f}"


def _faded_path(courses: list[str], colour: str, thickness: float) -> str:
    opacity = min(1, thickness / THINNEST_CURVE) ** 0.65
    return _path(courses, colour, max(thickness, THINNEST_CURVE), f'stroke-opacity="{opacity:.2f}"')


def _path(courses: list[str], colour: str, thickness: float, more: str = "") -> str:
    style = f'fill="none" stroke="{colour}" stroke-width="{thickness:.2f}" {more}'
    return f'<path d="{"".join(courses)}" {style}/>' if any(courses) else ""
