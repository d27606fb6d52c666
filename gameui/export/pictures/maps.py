"""Maps as PNG and SVG, one under another, each with its heading. Both are drawn by the window's own code."""

from dataclasses import replace
from itertools import pairwise
from xml.etree.ElementTree import fromstring

from pygame import Rect, Surface

from engines.algorithms.base import Search
from engines.inspection.snapshot import OpenNodes, with_unvisited
from engines.inspection.words import move_list
from engines.records.saved_searches import comparison_with_history
from gameui.export.exported_maps import ExportedMap, ExportedMaps
from gameui.export.exported_tree import ExportedTree
from gameui.export.pictures.png import encoded
from gameui.export.pictures.svg import add, add_group, finished, new_document
from gameui.export.pictures.svg_canvas import SvgCanvas
from gameui.layout.frame import TreeFrame
from gameui.layout.map.geometry import TRAIL_HEIGHT, curve
from gameui.layout.map.options import MapSize
from gameui.layout.tree import lay_out
from gameui.outputs import TREE_PICTURE_TEXT
from gameui.render import colours, fonts
from gameui.render.boards import view_for
from gameui.render.canvas import LINE_SPACING, Canvas, Point
from gameui.render.map.branches import paint_columns
from gameui.render.map.curves import curve_rows
from gameui.render.map.labels import MapLabels
from gameui.render.map.painter import MapPainter
from gameui.render.map.picture import MapPicture, paint_map

SCALE = 2  # pixels to a point
# In points. One map, with its heading and margins, has a slide's shape.
WIDTH, MARGIN, HEADING, GAP = 1120, 24, 52, 20
HEIGHT_ALONE, HEIGHT_STACKED = 530, 360
NOTE_SIZE = 13
WHOLE_MAP = MapSize((WIDTH - 2 * MARGIN) * SCALE, HEIGHT_ALONE * SCALE, SCALE)


def whole_map_of(search: Search) -> TreeFrame:
    """Of a search that has ended."""
    open_nodes = OpenNodes(frozenset({()}), map_root=())
    read = MapPainter(WHOLE_MAP).read(search, open_nodes, None, complete=True)
    assert read is not None
    snapshot = with_unvisited(read[0], open_nodes)
    return TreeFrame(search, snapshot, lay_out(snapshot.root), final=True, picture=read[1])


class MapFigure:
    def __init__(self, exported: ExportedMaps) -> None:
        self._exported, self._inner = exported, (WIDTH - 2 * MARGIN) * SCALE
        self._map_height = HEIGHT_ALONE if len(exported.maps) == 1 else HEIGHT_STACKED
        self._pitch = HEADING + self._map_height + GAP
        self._note_top = MARGIN + len(exported.maps) * self._pitch - GAP
        lines = len(fonts.wrapped(exported.note, NOTE_SIZE * SCALE, self._inner)) if exported.note else 0
        self._note_height = round((lines + 0.5) * NOTE_SIZE * LINE_SPACING) if lines else 0
        self._size = WIDTH, self._note_top + self._note_height + MARGIN

    def as_png(self) -> bytes:
        return encoded(self.painted(), TREE_PICTURE_TEXT)

    def painted(self) -> Surface:
        canvas = UncachedCanvas(Surface([side * SCALE for side in self._size], depth=32), SCALE)
        canvas.surface.fill(colours.PANEL)
        for each, picture, origin in self._placed():
            canvas.put(picture.branches, origin, "topleft")
            self._draw_over_branches(canvas, each, picture, origin)
        self._draw_note(canvas)
        return canvas.surface

    def as_svg(self) -> bytes:
        root = new_document(self._size, self._exported.title)
        pixels = add(root, "g", transform=f"scale({1 / SCALE})")
        for each, picture, origin in self._placed():
            group, root_position = add_group(pixels, origin, class_="map"), picture.search.position
            canvas = SvgCanvas(group, SCALE)
            sides = view_for(root_position.game).branch_colours[: len(root_position.sides)]
            canvas.put(paint_columns(picture.geometry, sides), (0, 0), "topleft")
            curves = "".join(row.svg for row in curve_rows(picture.geometry, sides, picture.line))
            group.append(fromstring(f"<g>{curves}</g>"))
            self._draw_over_branches(canvas, each, picture, (0, 0))
        self._draw_note(SvgCanvas(pixels, SCALE))
        return finished(root)

    def _placed(self) -> list[tuple[ExportedMap, MapPicture, Point]]:
        return [
            (each, self._resized(each), (MARGIN * SCALE, (MARGIN + HEADING + index * self._pitch) * SCALE))
            for index, each in enumerate(self._exported.maps)
        ]

    def _resized(self, each: ExportedMap) -> MapPicture:
        frame, shown = each.frame, each.frame.picture
        assert isinstance(shown, MapPicture)
        height = self._map_height * SCALE
        size = replace(
            shown.geometry.size,
            width=self._inner,
            height=height,
            scale=SCALE,
            has_legend=True,
            is_stacked=False,
        )
        picture = paint_map(frame.search, frame.snapshot, shown.geometry.tree, size, frame.final)
        return replace(picture, heading=shown.heading)

    def _draw_over_branches(
        self, canvas: Canvas, each: ExportedMap, picture: MapPicture, origin: Point
    ) -> None:
        (left, top), px, frame, (fact, key) = origin, canvas.px, each.frame, picture.heading
        title = f"{each.name}. {fact[:1].upper()}{fact[1:]}" if fact else each.name
        canvas.text(title, (left, top - px(HEADING - 8)), 20, anchor="midleft", bold=True, width=self._inner)
        # Without a fact, the heading's second line holds a time, which would make the export unrepeatable.
        detail = [key if fact else "", "" if fact and frame.final else ExportedTree(frame).subtitle]
        if frame.search.stored:
            detail.insert(0, f"{comparison_with_history(frame.search)}.")
        at = (left, top - px(HEADING - 33))
        canvas.text(" ".join(filter(None, detail)), at, 13, colours.MUTED, "midleft", width=self._inner)
        geometry = picture.geometry
        if path := geometry.tree.path:
            names = [position.last_move_name for position in geometry.top.position.lineage()[-len(path) :]]
            words = f"The branch after {move_list(names)}"
            if geometry.top.revealed:
                words += ": pruned, and searched afterwards to be shown"
            at = (left, top + px(TRAIL_HEIGHT / 2 - 4))
            canvas.text(words, at, 13, colours.SELECTION, "midleft", width=self._inner)
        if frame.follows_search and (now := frame.snapshot.now):
            points = [(left + x, top + y) for x, y in geometry.points_along(now.path)]
            for start, end in pairwise(points):
                canvas.stroke(curve(start, end, every=1), colours.TEXT, 2.2)
        MapLabels(canvas, origin, picture, self._exported.raw, self._exported.flipped).draw()

    def _draw_note(self, canvas: Canvas) -> None:
        if self._exported.note:
            px = canvas.px
            rect = Rect(px(MARGIN), px(self._note_top + 8), self._inner, px(self._note_height))
            canvas.paragraph(self._exported.note, rect, NOTE_SIZE)


class UncachedCanvas(Canvas):
    """It avoids the cache of rendered text, whose surfaces the window's thread may have locked."""

    def _write(self, text: str, at: Point, pixels: int, colour: str, anchor: str, bold: bool) -> Rect:
        return self.put(fonts.rendered.__wrapped__(text, pixels, colour, bold), at, anchor)
