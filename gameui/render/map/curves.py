"""The curved branches of a map, as SVG, one row at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from pygame import Rect

from engines.inspection.columns import Array, is_cut, is_visited
from engines.inspection.snapshot import Path
from gameui.layout.map.geometry import MapGeometry
from gameui.render import colours
from gameui.render.map.shades import palette_of, places_in_palette

THINNEST_CURVE = 0.7  # pixels; a thinner one fades instead
LEAST_BEND = 1.5  # pixels across; any less is drawn straight
NARROWEST_UNSEARCHED = 1.6  # points of interval, for a dashed branch


class CurveRow:
    """Curves that run from one height down to another."""

    def __init__(self, top: float, bottom: float) -> None:
        self._top, self._bottom = top, bottom
        self._paths: list[str] = []
        self._areas: list[Rect] = []

    def add(self, ends: Sequence[Sequence[float]], colour: str, thickness: float, more: str = "") -> None:
        """`ends` has each curve's x at the top and at the bottom. Later curves lie over earlier ones."""
        if not ends:
            return
        top, bottom = self._top, self._bottom
        middle = f"{(top + bottom) / 2:.1f}"
        course = f"M{{0:.1f}} {top:.1f}C{{0:.1f}} {middle} {{1:.1f}} {middle} {{1:.1f}} {bottom:.1f}"
        style = f'fill="none" stroke="{colour}" stroke-width="{thickness:.2f}" {more}'
        self._paths.append(f'<path d="{"".join([course.format(*each) for each in ends])}" {style}/>')
        left, right = min(map(min, ends)), max(map(max, ends))
        self._areas.append(Rect(left, top, right - left, bottom - top).inflate(thickness + 6, thickness + 6))

    def add_faded(self, ends: Sequence[Sequence[float]], colour: str, thickness: float) -> None:
        opacity = min(1, thickness / THINNEST_CURVE) ** 0.65
        self.add(ends, colour, max(thickness, THINNEST_CURVE), f'stroke-opacity="{opacity:.2f}"')

    @property
    def svg(self) -> str:
        return "".join(self._paths)

    @property
    def area(self) -> Rect:
        """All that the curves cover. It is empty if there are none."""
        return self._areas[0].unionall(self._areas) if self._areas else Rect()


def is_curve(geometry: MapGeometry, number: int) -> Array:
    bend = np.abs(geometry.xs[number] - geometry.starts(number))
    return np.asarray((bend >= LEAST_BEND) | (geometry.thickness(number) > 1.2))


def curve_rows(geometry: MapGeometry, side_colours: Sequence[str], line: Path) -> Iterator[CurveRow]:
    """Thicker branches lie over thinner ones, and the best line over all."""
    palette, best = palette_of(side_colours), _best_line(geometry, line)
    for number, (top, bottom) in enumerate(pairwise([geometry.cards_bottom, *geometry.rows])):
        row = CurveRow(top, bottom)
        if 0 < number < len(geometry.xs):
            _add_unsearched(row, geometry, number)
            _add_searched(row, geometry, number, palette)
        elif number == 0 and geometry.has_label_row and geometry.cards:
            _add_links_to_cards(row, geometry, palette)
        if number in best:
            start, end, thickness = best[number]
            row.add([(start, end)], colours.BEST, max(thickness, 2 * geometry.size.scale))
        yield row


def _add_unsearched(row: CurveRow, geometry: MapGeometry, number: int) -> None:
    """Those that never will be searched are dashed."""
    level, scale = geometry.tree.levels[number], geometry.size.scale
    is_wide = ~is_visited(level.status) & (level.share * geometry.width >= NARROWEST_UNSEARCHED * scale)
    ends, was_cut = np.stack([geometry.starts(number), geometry.xs[number]]).T, is_cut(level.status)
    row.add(ends[is_wide & ~was_cut].tolist(), colours.LINE, 0.8 * scale)
    row.add(ends[is_wide & was_cut].tolist(), colours.FAINT, 0.7 * scale, f'stroke-dasharray="{2.5 * scale}"')


def _add_searched(row: CurveRow, geometry: MapGeometry, number: int, palette: list[str]) -> None:
    level = geometry.tree.levels[number]
    steps = np.round(3 * np.log2(np.maximum(geometry.thickness(number), 0.2))) / 3
    table = np.stack(
        [geometry.starts(number), geometry.xs[number], 2**steps, places_in_palette(level.details)]
    )
    styles: dict[tuple[float, int], list[tuple[float, float]]] = defaultdict(list)
    for start, end, thickness, paint in table.T[
        is_visited(level.status) & is_curve(geometry, number)
    ].tolist():
        styles[thickness, int(paint)].append((start, end))
    for (thickness, paint), ends in sorted(styles.items()):
        row.add_faded(ends, palette[paint], thickness)


def _add_links_to_cards(row: CurveRow, geometry: MapGeometry, palette: list[str]) -> None:
    thickness, paints = geometry.thickness(0), places_in_palette(geometry.tree.levels[0].details)
    for card in sorted(geometry.cards, key=lambda card: thickness[card.place]):
        ends = (card.x, geometry.xs[0][card.place])
        row.add([ends], palette[paints[card.place]], max(1.2 * geometry.size.scale, thickness[card.place]))


def _best_line(geometry: MapGeometry, line: Path) -> dict[int, tuple[float, float, float]]:
    """For each row that it crosses: its x at the top and at the bottom, and its thickness."""
    places = geometry.tree.places_along(line, by_moves=True)
    xs, first = [x for x, _ in geometry.points_along(line, by_moves=True)], 1
    card = next((card for card in geometry.cards if [card.place] == places[:1]), None)
    if card and geometry.has_label_row:
        xs, first = [card.x, *xs], 0
    return {
        number: (start, end, geometry.thickness(number)[places[number]] if number < len(places) else 0)
        for number, (start, end) in enumerate(pairwise(xs), first)
    }
