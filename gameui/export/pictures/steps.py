"""A picture of each step of a search, with a caption. All have one size, and a node keeps its place."""

from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import replace
from math import ceil

from pygame import Rect, Surface

from engines.errors import InputError
from engines.inspection.snapshot import Node, OpenNodes, Snapshot, Status, with_unvisited
from gameui.export.exported_maps import ExportedMap, ExportedMaps
from gameui.export.exported_steps import ExportedSteps
from gameui.export.exported_tree import ExportedTree
from gameui.export.pictures import maps, start
from gameui.export.pictures.figure import MARGIN, Figure
from gameui.export.pictures.png import LONGEST_SIDE, paint_figure
from gameui.export.pictures.shapes import Box, Shape, Text
from gameui.layout.frame import TreeFrame
from gameui.layout.map.earlier import lay_out_like
from gameui.layout.map.levels import TreeMap, lay_out_map
from gameui.layout.tree import Layout, Slot, lay_out
from gameui.render import colours
from gameui.render.map.picture import MapPicture, paint_map

# In points.
LEAST_WIDTH, WIDEST_CAPTION, CAPTION_HEIGHT, CAPTION_TEXT = 720, 1072, 122, 14
SCALES = (2, 1.5, 1)  # pixels to a point
USUAL_PIXELS, MAX_PIXELS = 3_500_000, 12_000_000  # of one frame


def pictures_of(steps: ExportedSteps) -> Callable[[int], Surface]:
    """A function from a step to its picture."""
    start(steps.last.theme)
    return (_MapSteps if steps.is_map else _CardSteps)(steps).picture


def check_size(steps: ExportedSteps) -> None:
    if not steps.is_map:
        start(steps.last.theme)
        _CardSteps(steps)


def caption_of(exported: ExportedTree) -> tuple[str, str]:
    """A title and some sentences, as the window has them at this step."""
    search, snapshot = exported.search, exported.frame.snapshot
    if snapshot.now:
        description = search.narrate(snapshot, exported.raw)
    else:
        description = search.describe(snapshot, snapshot.root, exported.raw)
    if not exported.frame.final:
        return description.title, description.text
    move = search.position.after(search.finished.move).last_move_name
    return f"{description.title}. The search is over: it plays {move}", description.text


def _add_caption(picture: Surface, scale: float, caption: tuple[str, str], note: str) -> Surface:
    """The same picture, with the caption in a strip of its own below."""
    size = picture.width, picture.height + round(CAPTION_HEIGHT * scale)
    canvas = maps.UncachedCanvas(Surface(size, depth=32), scale)
    canvas.surface.fill(colours.PANEL)
    canvas.put(picture, (0, 0), "topleft")
    px, top = canvas.px, picture.height
    left, across = px(MARGIN), picture.width - 2 * px(MARGIN)
    width = min(across, px(WIDEST_CAPTION))
    canvas.fill(Rect(left, top, across, px(1)), colours.LINE)
    canvas.text(caption[0], (left, top + px(20)), 16, anchor="midleft", bold=True, width=width)
    text = Rect(left, top + px(35), width, px(62))
    canvas.paragraph(caption[1], text, canvas.size_to_hold(caption[1], text, CAPTION_TEXT))
    canvas.text(note[:1].upper() + note[1:], (left, top + px(108)), 11.5, colours.MUTED, "midleft")
    return canvas.surface


def _at_step(last: ExportedTree, snapshot: Snapshot, layout: Layout, picture: object = None) -> ExportedTree:
    is_final = last.frame.final and snapshot.step == last.frame.snapshot.step
    return replace(last, frame=TreeFrame(last.search, snapshot, layout, is_final, not is_final, picture))


class _CardSteps:
    def __init__(self, steps: ExportedSteps) -> None:
        self._steps, self._figure = steps, Figure(steps.last, LEAST_WIDTH)
        width, height = self._figure.size[0], self._figure.bottom + CAPTION_HEIGHT
        if width > LONGEST_SIDE or width * height > MAX_PIXELS:
            raise InputError(
                f"each frame would be {width:,} × {ceil(height):,} pixels, and the limit is {LONGEST_SIDE:,} "
                f"a side and {MAX_PIXELS // 10**6} million in all; open less of the tree, or use the map"
            )
        self._scale = next((each for each in SCALES if width * height * each**2 <= USUAL_PIXELS), 1)
        opened = frozenset(slot.node.path for slot in steps.last.frame.layout if slot.children)
        self._open_nodes = OpenNodes(opened, line_levels=0, follows_search=True)

    def picture(self, step: int) -> Surface:
        last = self._steps.last
        with last.search.reading:
            if (snapshot := last.search.snapshot(self._open_nodes, step)) is None:
                raise InputError("the search was dropped before its steps were saved")
            snapshot = with_unvisited(snapshot, self._open_nodes)
            exported = _at_step(last, snapshot, layout_like(last.frame.layout, snapshot.root))
            caption = caption_of(exported)
        picture = paint_figure(_StepFigure(self._figure, exported), self._scale)
        return _add_caption(picture, self._scale, caption, self._steps.sampling_note)


def layout_like(later: Layout, root: Node) -> Layout:
    """The same slots in the same places, each with its node as it is in the tree below `root`."""
    known = {node.path: node for node in root.walk()}
    slots: dict[Slot, Slot] = {}
    for model in later:
        parent = slots[model.parent] if model.parent else None
        node = parent.node if parent and model.hidden else known.get(model.node.path)
        if node is None:
            status = parent.node.status if parent and parent.node.is_unsearched else Status.WAITING
            node = Node(model.node.position, model.node.path, status)
        slots[model] = Slot(node, model.row, parent, model.hidden, model.x)
        if parent:
            parent.children.append(slots[model])
    rows = [[slots[model] for model in row] for row in later.rows]
    return Layout(rows, {path: slots[model] for path, model in later.by_path.items()})


class _StepFigure(Figure):
    """It takes its sizes and places from the last step's figure. The caption replaces the notes."""

    def __init__(self, last: Figure, exported: ExportedTree) -> None:
        vars(self).update(vars(last))
        self.exported, self.layout, self.notes, self._last = exported, exported.frame.layout, [], last
        self.nodes = copy(last.nodes)
        self.nodes.exported = exported
        self.size = last.size[0], ceil(last.bottom)
        now = exported.frame.snapshot.now
        self._current = self.layout.nearest(now.path) if now and not exported.frame.final else None

    def row_labels(self, row: int) -> list[Text]:
        return self._last.row_labels(row)

    def shapes(self, slot: Slot) -> list[Shape]:
        return [*self._highlight(slot), *super().shapes(slot)]

    def _highlight(self, slot: Slot) -> Iterator[Shape]:
        if slot is self._current:
            width, height = self.nodes.head_size(slot.node)
            yield Box((0, height / 2), (width + 8, height + 7), colours.HOVER, 9, colours.SELECTION, 2)


class _MapSteps:
    def __init__(self, steps: ExportedSteps) -> None:
        shown = steps.last.frame.picture
        assert isinstance(shown, MapPicture)
        self._steps, self._by_work = steps, shown.geometry.tree.by_work
        self._open_nodes = OpenNodes(frozenset({()}), follows_search=True, map_root=())
        self._model: tuple[int, MapPicture] | None = None

    def picture(self, step: int) -> Surface:
        last = self._steps.last
        with last.search.reading:
            model_step = self._model_step(step)
            if self._model is None or self._model[0] != model_step:
                self._model = model_step, self._read(model_step, None)[1]
            snapshot, picture = self._read(step, self._model[1])
            exported = _at_step(last, snapshot, lay_out(snapshot.root), picture)
            caption = caption_of(exported)
        figure = _StepMapFigure(ExportedMaps([ExportedMap(exported.frame)], last.raw, last.flipped))
        return _add_caption(figure.painted(), maps.SCALE, caption, self._steps.sampling_note)

    def _model_step(self, step: int) -> int:
        """The last step of the tree that this step is in. Each depth of a deepening search has its own."""
        last = self._steps.last
        if last.search.dice_are_fixed:  # the tree below the root's moves is dropped at each new seed
            return step
        ends = (each.last_step for each in last.frame.snapshot.depths if each.last_step >= step)
        return min(ends, default=last.frame.snapshot.step)

    def _read(self, step: int, model: MapPicture | None) -> tuple[Snapshot, MapPicture]:
        last, size = self._steps.last, model.geometry.size if model else maps.WHOLE_MAP
        with last.search.columns(self._open_nodes, step) as whole:
            if whole is None:
                raise InputError("the search was dropped before its steps were saved")
            snapshot, columns = whole
            if model:
                tree = lay_out_like(model.geometry.tree, columns)
            else:
                tree = lay_out_map(columns, round(size.across), self._by_work)
                size = replace(size, full_work=_work_in(tree))  # so that branches thicken as they grow
        is_final = last.frame.final and step == last.frame.snapshot.step
        later = model.geometry if model else None
        return snapshot, paint_map(last.search, snapshot, tree, size, is_final, later)


def _work_in(tree: TreeMap) -> int:
    return int(tree.levels[0].work.sum()) if tree.levels else 0


class _StepMapFigure(maps.MapFigure):
    def _resized(self, each: ExportedMap) -> MapPicture:
        """It was painted at this size."""
        assert isinstance(each.frame.picture, MapPicture)
        return each.frame.picture
