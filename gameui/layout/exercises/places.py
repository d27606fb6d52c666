"""Fits an exercise's tree, its blanks and its questions into a rectangle."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from math import dist, hypot, inf

from engines.inspection.snapshot import Line
from engines.teaching.exercises.answer import Blank, Field, Spot
from engines.teaching.exercises.exercise import Exercise
from engines.teaching.exercises.tree import CHANCE_ROLE, ExerciseTree
from gameui.layout.symbols import TRIANGLES
from gameui.layout.tree import FAMILY_GAP

Point = tuple[float, float]

# In points.
LARGEST_SYMBOL = 46
WIDEST_PITCH = 110
LONGEST_EDGE = 115
NARROWEST_LEAF = 18  # with less room each, leaves take turns in two rows
WIDTH_OF_CHARACTER = 5.5  # the least, for a leaf with a long text
ROOM_FOR_TWO = 60  # with less, α stands above β and not beside it
QUESTION_HEIGHT, ANSWER_WIDTH = 32, 250

# As shares of a symbol's width.
SYMBOL_HEIGHT, LEAF_HEIGHT, NOTE_HEIGHT, BLANK_HEIGHT, SMALL_HEIGHT, SPACING = 0.9, 0.8, 0.46, 0.68, 0.5, 0.06
EDGE_HEIGHT, EDGE_HEIGHT_WITH_BLANKS = 0.85, 1.6
BLANK_ON_EDGE = 0.66  # how far along


@dataclass(frozen=True)
class Box:
    x: float  # of the middle
    top: float
    width: float
    height: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> Point:
        return self.x, self.top + self.height / 2

    def split(self, share: float) -> tuple["Box", "Box"]:
        """Into a left part with this share of the width, and the rest."""
        left, right = self.width * share, self.width * (1 - share)
        return Box(self.x - right / 2, self.top, left, self.height), Box(
            self.x + left / 2, self.top, right, self.height
        )

    def holds(self, point: Point) -> bool:
        return abs(point[0] - self.x) <= self.width / 2 and self.top <= point[1] <= self.bottom


@dataclass(frozen=True)
class Place:
    """A node, and its edge from above."""

    shape: Box  # its ▲, ▼ or ●, or a leaf's number
    letter: str  # its name, if that is short enough to stand in its symbol
    note: str  # any other name, and what the exercise gives about it
    note_box: Box
    foot: Point  # where the edges to its children start
    edge: tuple[Point, ...]  # empty at the root
    cut_share: float  # how far along the edge a cut is drawn, clear of anything that is written there

    def along_edge(self, share: float) -> Point:
        (x0, y0), (x1, y1) = self.edge[:2]
        return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share

    def cut_strokes(self, reach: float) -> list[tuple[Point, Point]]:
        """The two strokes across the edge that mark a cut, each `reach` to either side."""
        (x0, y0), (x1, y1) = self.edge[:2]
        length = hypot(x1 - x0, y1 - y0)
        dx, dy = reach * (x1 - x0) / length, reach * (y1 - y0) / length
        x, y = self.along_edge(self.cut_share)
        middles = [(x + dx * side, y + dy * side) for side in (-0.32, 0.32)]
        return [((mx - dy, my + dx), (mx + dy, my - dx)) for mx, my in middles]

    def distance_to_edge(self, point: Point) -> float:
        return min((_distance(point, *ends) for ends in pairwise(self.edge)), default=inf)


class ExerciseLayout:
    """`area` has `scale` units to the point. In `places`, parents come before their children."""

    def __init__(self, exercise: Exercise, area: Box, scale: float = 1) -> None:
        self._exercise, self._scale, tree = exercise, scale, exercise.tree
        self.places: dict[Line, Place] = {}
        self.blanks: dict[Blank, Box] = {}
        self._fields: dict[tuple[Line, Spot], list[Field]] = defaultdict(list)
        for path, field in exercise.blanks:
            self._fields[path, field.spot].append(field)
        height = area.height - self._place_questions(area)

        columns = _columns(tree)
        widest = max(columns.values())
        self._pitch = min(area.width / (widest + 1.7), WIDEST_PITCH * scale)
        self._xs = {path: area.x + self._pitch * (column - widest / 2) for path, column in columns.items()}
        levels = range(max(map(len, tree.leaves)) + 1)
        self.rows = [[path for path in tree.nodes if len(path) == level] for level in levels]
        self._rooms = [
            min((self._xs[right] - self._xs[left] for left, right in pairwise(row)), default=area.width)
            for row in self.rows
        ]
        self._notes = {path: self._note(path) for path in tree.nodes}
        longest = max(len(tree.leaf_text(leaf)) for leaf in tree.leaves)
        is_bare = not any(self._notes[leaf] or self._fields[leaf, Spot.NODE] for leaf in tree.leaves)
        self._staggers = is_bare and self._pitch < max(NARROWEST_LEAF, WIDTH_OF_CHARACTER * longest) * scale
        self._leaf_width = max(1, 0.26 * longest)  # in symbols

        edges = [
            EDGE_HEIGHT_WITH_BLANKS if any(self._fields[path, Spot.EDGE] for path in row) else EDGE_HEIGHT
            for row in self.rows[1:]
        ]
        # A narrow row has small symbols, which leaves more for the others.
        self._size = LARGEST_SYMBOL * scale
        while self._size > 1 and self._nodes_height() + self._size * sum(edges) > height:
            self._size *= 0.97
        stretch = min(
            (height - self._nodes_height()) / sum(edges),
            LONGEST_EDGE * scale / EDGE_HEIGHT,
            LONGEST_EDGE * scale * 1.4 / max(edges),
        )
        top = area.top + (height - self._nodes_height() - stretch * sum(edges)) / 2
        for row, edge in zip(self.rows, [*edges, 0], strict=True):
            for index, path in enumerate(row):
                self._place(path, top, is_lowered=index % 2 == 1)
            top += self._row_height(row) + stretch * edge

    def _place_questions(self, area: Box) -> float:
        """Returns the height that they take."""
        questions = [blank for blank in self._exercise.blanks if blank.field.spot is Spot.QUESTION]
        pitch, width = QUESTION_HEIGHT * self._scale, ANSWER_WIDTH * self._scale
        for index, blank in enumerate(questions):
            top = area.bottom - pitch * (len(questions) - index - 0.15)
            self.blanks[blank] = Box(area.x + 0.6 * width, top, width, 0.85 * pitch)
        return pitch * (len(questions) + 0.4) if questions else 0

    def _letter(self, path: Line) -> str:
        tree = self._exercise.tree
        return "" if tree.is_leaf(path) or len(tree.letters[path]) > 2 else tree.letters[path]

    def _note(self, path: Line) -> str:
        tree = self._exercise.tree
        name = "" if self._letter(path) else tree.letters.get(path, "")
        # Several players all have square symbols. In a row that mixes them, each node names its player.
        inner = [each for each in self.rows[len(path)] if not tree.is_leaf(each)]
        needs_player = tree.root.payoff_count and path in inner and len(set(map(tree.role, inner))) > 1
        return " ".join(
            filter(None, (name, tree.role(path) if needs_player else "", self._exercise.note(path)))
        )

    def _nodes_height(self) -> float:
        return sum(map(self._row_height, self.rows))

    def _row_height(self, row: list[Line]) -> float:
        return max(self._stack(path, 0, is_lowered=True)[-1][1].bottom for path in row)

    def _stack(self, path: Line, top: float, is_lowered: bool) -> list[tuple[Field | None, Box]]:
        """From the top down: the node's shape, its note, and its blanks."""
        x, room, size = self._xs[path], self._rooms[len(path)], self._size
        side = min(size, 0.85 * room)
        if self._exercise.tree.is_leaf(path):
            staggers = self._staggers and len(path) == len(self.rows) - 1
            width = min(size * self._leaf_width, self._pitch * (1.62 if staggers else 0.9))
            height = min(LEAF_HEIGHT * size, 1.1 * width)
            shape = Box(x, top + (1.15 * height if staggers and is_lowered else 0), width, height)
        else:
            shape = Box(x, top, side, SYMBOL_HEIGHT * side)
        line = max(side, min(size, 30 * self._scale))  # text keeps its height where symbols are narrow
        note = Box(
            x, shape.bottom, min(0.96 * room, 2.6 * size), NOTE_HEIGHT * line if self._notes[path] else 0
        )
        stack: list[tuple[Field | None, Box]] = [(None, shape), (None, note)]
        width = min(max(1.55, self._leaf_width) * size, 0.92 * room)
        for field in self._fields[path, Spot.NODE]:
            stack.append((field, Box(x, stack[-1][1].bottom + SPACING * side, width, BLANK_HEIGHT * line)))
        small, below = self._fields[path, Spot.SMALL], stack[-1][1].bottom + SPACING * side
        for index, field in enumerate(small):
            if room >= ROOM_FOR_TWO * self._scale:
                width = min(1.2 * size, 0.46 * room)
                shift = (index - (len(small) - 1) / 2) * (width + SPACING * side / 2)
                stack.append((field, Box(x + shift, below, width, SMALL_HEIGHT * line)))
            else:
                stack.append(
                    (field, Box(x, below + index * (SMALL_HEIGHT + 0.03) * line, width, SMALL_HEIGHT * line))
                )
        return stack

    def _place(self, path: Line, top: float, is_lowered: bool) -> None:
        (_, shape), (_, note), *blanks = stack = self._stack(path, top, is_lowered)
        self.blanks |= {Blank(path, field): box for field, box in blanks if field}
        edge = (self.places[path[:-1]].foot, (shape.x, top)) if path else ()
        drop = ((shape.x, shape.top),) if shape.top > top else ()
        on_edge = self._fields[path, Spot.EDGE]
        foot = shape.x, stack[-1][1].bottom
        place = Place(
            shape, self._letter(path), self._notes[path], note, foot, (*edge, *drop), 0.34 if on_edge else 0.7
        )
        self.places[path] = place
        for field in on_edge:
            (x, y), height = place.along_edge(BLANK_ON_EDGE), 0.54 * self._size
            width = min(
                (1.25 if field is Field.UCT else 0.6) * self._size,
                0.94 * BLANK_ON_EDGE * self._rooms[len(path)],
            )
            self.blanks[Blank(path, field)] = Box(x, y - height / 2, width, height)

    def row_labels(self) -> list[tuple[str, float]]:
        """Who chooses in each row that has one role throughout, and the row's y."""
        tree, labels = self._exercise.tree, []
        for row in self.rows:
            inner = [path for path in row if not tree.is_leaf(path)]
            if len(set(map(tree.role, inner))) == 1:
                labels.append((tree.role(inner[0]), self.places[inner[0]].shape.centre[1]))
        return labels


def _columns(tree: ExerciseTree) -> dict[Line, float]:
    """Each leaf has its own, counted from 0, and each parent stands over its children."""
    columns = {tree.leaves[0]: 0.0}
    for left, right in pairwise(tree.leaves):
        columns[right] = columns[left] + 1 + (FAMILY_GAP if left[:-1] != right[:-1] else 0)
    for path in tree.finishing_order:
        if children := tree.children(path):
            columns[path] = (columns[children[0]] + columns[children[-1]]) / 2
    return columns


def letter_centre(symbol: Box, role: str) -> Point:
    """A triangle has most room near its base."""
    return symbol.x, symbol.top + symbol.height * {"MAX": 0.68, "MIN": 0.33}.get(role, 0.5)


def symbol_shape(symbol: Box, role: str, style: str) -> str:
    """The symbol as an SVG element with these attributes."""
    if role not in (*TRIANGLES, CHANCE_ROLE):  # one of several players
        size = f'width="{symbol.height:.1f}" height="{symbol.height:.1f}" rx="{symbol.height / 6:.1f}"'
        return f'<rect x="{symbol.x - symbol.height / 2:.1f}" y="{symbol.top:.1f}" {size} {style}/>'
    if role == CHANCE_ROLE:
        x, y = symbol.centre
        return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{symbol.height / 2:.1f}" {style}/>'
    highest = min(y for _, y in TRIANGLES[role])
    half = symbol.width / 2
    corners = (
        f"{symbol.x + x * half:.1f},{symbol.top + (y - highest) * half:.1f}" for x, y in TRIANGLES[role]
    )
    return f'<polygon points="{" ".join(corners)}" stroke-linejoin="round" {style}/>'


def _distance(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = min(max(((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy), 0), 1)
    return dist(point, (start[0] + dx * share, start[1] + dy * share))
