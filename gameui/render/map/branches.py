"""The branches of a map. Curves are drawn as SVG; the many that are thin and straight only tint columns.

Nothing here touches the window, so any thread may call it.
"""

from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise

import numpy as np
import pygame
from pygame import Color, Surface

from engines.inspection.columns import Array, is_cut, is_visited
from engines.inspection.snapshot import Path
from engines.system.giving_way import give_way
from gameui.layout.map.geometry import MapGeometry
from gameui.render import colours
from gameui.render.map.curves import curve_rows, is_curve
from gameui.render.map.shades import palette_of, places_in_palette

NARROWEST_GAP = 0.5  # pixels
LOWEST_RULED_ROW = 12  # points


def paint_branches(geometry: MapGeometry, side_colours: Sequence[str], line: Path) -> Surface:
    picture, in_our_order = paint_columns(geometry, side_colours), Surface((1, 1), pygame.SRCALPHA, 32)
    for row in curve_rows(geometry, side_colours, line):
        give_way()
        if area := row.area.clip(picture.get_rect()):
            moved = f'<g transform="translate({-area.left} {-area.top})">{row.svg}</g>'
            svg = f'<svg width="{area.width}" height="{area.height}">{moved}</svg>'
            curves = pygame.image.load(BytesIO(svg.encode()), "curves.svg")
            give_way()
            # Blending is several times quicker once the channels are in the same order.
            picture.blit(curves.convert(in_our_order), area)
    return picture


def paint_columns(geometry: MapGeometry, side_colours: Sequence[str]) -> Surface:
    """The background, darker under what was pruned, with the thin straight branches on it."""
    picture, width = Surface(geometry.size.pixels, depth=32), geometry.size.width
    picture.fill(colours.PANEL)
    palette = np.array([Color(each)[:3] for each in palette_of(side_colours)], dtype=float)
    panel, gap = (np.array(Color(each)[:3], dtype=float) for each in (colours.PANEL, colours.GAP))
    is_gap = np.zeros(width, dtype=bool)
    unkept = np.zeros((4, 0))  # for each column of unrecorded nodes: x, thickness, shade, and its last level
    for number, (top, bottom) in enumerate(pairwise(geometry.rows), 1):
        give_way()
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
            is_straight = is_visited(geometry.tree.levels[number].status) & ~is_curve(geometry, number)
            lines = _lines(geometry, number)[:, is_straight]
        x, thickness, shades = np.hstack([lines, unkept[:3, unkept[3] >= number]])
        row = _tinted(np.where(is_gap[:, None], gap, panel), x, thickness, palette[shades.astype(int)])
        strip = pygame.image.frombytes(row.astype(np.uint8).tobytes(), (width, 1), "RGB")
        one_row = Surface((width, 1), depth=32)
        one_row.blit(strip)
        band = picture.subsurface(0, round(top), width, round(bottom) - round(top))
        pygame.transform.scale(one_row, band.size, band)
    _draw_rules(picture, geometry)
    return picture


def _draw_rules(picture: Surface, geometry: MapGeometry) -> None:
    """A faint line across each row that has room for one."""
    overhang = 8 * geometry.size.scale
    rule = Surface((geometry.width + overhang, 1), pygame.SRCALPHA)
    rule.fill((*Color(colours.LINE)[:3], 76))
    for above, y in pairwise(geometry.rows):
        if y - above >= LOWEST_RULED_ROW * geometry.size.scale:
            picture.blit(rule, (geometry.left - overhang, round(y)))


def _lines(geometry: MapGeometry, number: int) -> Array:
    """Three rows: each branch's x, thickness and shade."""
    level = geometry.tree.levels[number]
    thickness, shades = geometry.thickness(number) * np.sqrt(level.density), places_in_palette(level.details)
    return np.stack([geometry.xs[number], np.minimum(thickness, 2), shades])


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
