"""Boards for tic-tac-toe and Connect Four, in the many shapes that people give them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache
from itertools import chain, compress, count
from numbers import Integral, Real
from operator import ne
from typing import Any, NamedTuple

from engines.model.game import Position
from engines.traced.running.forms import BoardForm, Reader, Step

Cells = tuple[Any, ...]  # in the order that the file stores them, one inner list after another
STEPS_REMEMBERED = 40_000  # more than tic-tac-toe has


class Grid(NamedTuple):
    """Our cells are numbered along the rows, from the top left."""

    rows: int
    columns: int
    has_gravity: bool  # a move is then a column, and otherwise a cell

    @property
    def size(self) -> int:
        return self.rows * self.columns

    @lru_cache(64)  # noqa: B019  # there are only two grids, and they last
    def sides_in(self, position: Position) -> list[int | None]:
        """Whose piece is in each of our cells."""
        letters = [side[0] for side in position.game.sides]
        return [
            None if mark == "." else letters.index(mark) for mark in "".join(position.game.board(position))
        ]

    def cells_played(self, position: Position) -> list[int]:
        """In an order that leads to the position."""
        if not self.has_gravity:
            sides = self.sides_in(position)
            by_side = [[cell for cell, owner in enumerate(sides) if owner == side] for side in (0, 1)]
            return [by_side[ply % 2][ply // 2] for ply in range(sum(map(len, by_side)))]
        columns = [each.last_move or 0 for each in position.lineage()[1:]]
        return [
            (self.rows - 1 - columns[:ply].count(column)) * self.columns + column
            for ply, column in enumerate(columns)
        ]

    def layouts(self, inner_length: int | None) -> list[tuple[int, ...]]:
        """The orders in which a file may store the cells. Each gives our cell for each of its indexes."""
        across, down = range(self.columns), range(self.rows)
        if not self.has_gravity:
            return [tuple(range(self.size))]
        by_rows = [tuple(r * self.columns + c for r in rows for c in across) for rows in (down, down[::-1])]
        by_columns = [
            tuple(r * self.columns + c for c in across for r in rows) for rows in (down[::-1], down)
        ]
        return {self.columns: by_rows, self.rows: by_columns}.get(inner_length or 0, by_rows + by_columns)


GRIDS = {"tictactoe": Grid(3, 3, False), "connect4": Grid(6, 7, True)}


@dataclass(frozen=True)
class Shape:
    """How one container holds the cells."""

    kind: str  # "flat", "nested", "array", "dictionary", "sparse" (no key when empty) or "stacks" (of discs)
    inner_length: int | None = None
    skipped: int = 0  # places before the first cell, in a list that is counted from 1
    keys: tuple[Any, ...] = ()

    def reader(self) -> Reader:
        keys, height = self.keys, self.inner_length or 0
        readers: dict[str, Reader] = {
            "flat": (lambda board: tuple(board[1:])) if self.skipped else tuple,
            "nested": lambda board: tuple(chain(*board)),
            "array": lambda board: tuple(board.ravel().tolist()),
            "dictionary": lambda board: tuple(map(board.get, keys)),
            "sparse": lambda board: tuple(map(board.get, keys)),
            "stacks": lambda board: tuple(
                chain(*([*each, *[None] * (height - len(each))] for each in board))
            ),
        }
        return readers[self.kind]

    def filled(self, like: Any, cells: Sequence[Any]) -> Any:
        """A new container of the same type as `like`."""
        if self.kind == "array":
            board = like.copy()
            board.flat = list(cells)
            return board
        if self.kind in ("dictionary", "sparse"):
            board = like.copy()
            pairs = zip(self.keys, cells, strict=True)
            board.update(pair for pair in pairs if self.kind == "dictionary" or pair[1] is not None)
            return board
        if self.kind == "flat":
            return _same_type(like, [*like[: self.skipped], *cells])
        length = self.inner_length or 0
        parts = [cells[start : start + length] for start in range(0, len(cells), length)]
        if self.kind == "stacks":
            parts = [[cell for cell in part if cell is not None] for part in parts]
        return _same_type(like, [_same_type(like[0], part) for part in parts])


def shape_of(value: Any, grid: Grid) -> Shape | None:
    """If it has room for just this grid's cells. A sparse dictionary cannot be told by looking."""
    lengths = {(grid.rows, grid.columns), (grid.columns, grid.rows)}
    if type(value).__name__ == "ndarray":
        if value.shape not in {*lengths, (grid.size,)}:
            return None
        return Shape("array", value.shape[1] if value.ndim == 2 else None)
    if isinstance(value, dict) and len(value) == grid.size and all(map(is_cell, value.values())):
        keys = tuple(value) if all(isinstance(key, str) and len(key) > 1 for key in value) else None
        with suppress(TypeError):
            keys = keys or tuple(sorted(value))
            inner = sum(key[0] == keys[0][0] for key in keys) if isinstance(keys[0], tuple) else None
            return Shape("dictionary", inner, keys=keys)
    if not isinstance(value, list | tuple | str):
        return None
    if len(value) in (grid.size, grid.size + 1) and all(map(is_cell, value)):
        return Shape("flat", skipped=len(value) - grid.size)
    if len(value) in grid[:2] and all(isinstance(part, list | tuple | str) for part in value):
        if not all(map(is_cell, chain(*value))):
            return None
        if all((len(value), len(part)) in lengths for part in value):
            return Shape("nested", len(value[0]))
        if grid.has_gravity and len(value) == grid.columns and all(len(part) <= grid.rows for part in value):
            return None if isinstance(value[0], str) else Shape("stacks", grid.rows)
    return None


def is_cell(value: Any) -> bool:
    return value is None or isinstance(value, Real | Enum) or (isinstance(value, str) and len(value) < 16)


class GridForm(BoardForm):
    """A key is the cells. `marks` are the first player's and the second's; `layout` is one of `layouts`."""

    def __init__(
        self, grid: Grid, shape: Shape, layout: tuple[int, ...], blanks: Cells, marks: tuple[Any, Any]
    ) -> None:
        self.grid, self.shape, self.layout, self.blanks, self.marks = grid, shape, layout, blanks, marks
        self.other_marks: dict[Any, None] = {}  # that the file was seen to play: `marks` may be a wrong guess
        self._place_of = {cell: place for place, cell in enumerate(layout)}
        self._side_of = {mark: side for side, mark in enumerate(marks)}
        vars(self)["step"] = lru_cache(STEPS_REMEMBERED)(self.step)

    def cells_of(self, position: Position) -> Cells:
        sides = self.grid.sides_in(position)
        owners = (sides[cell] for cell in self.layout)
        return tuple(
            b if side is None else self.marks[side] for side, b in zip(owners, self.blanks, strict=True)
        )

    def reader(self, value: Any) -> Reader | None:
        if self.shape.kind == "sparse":
            is_board = isinstance(value, dict) and all(key in self.shape.keys for key in value)
            shape = self.shape if is_board else None
        else:
            shape = shape_of(value, self.grid)
            if shape and self.shape.kind == "stacks" and shape.kind == "nested":
                shape = self.shape
        if shape is None or (shape.kind == "stacks" and self.shape.kind != "stacks"):
            return None
        read = shape.reader()
        familiar = sum(cell in self.marks or cell in self.blanks for cell in read(value))
        return read if familiar > self.grid.size / 2 else None

    def step(self, before: Cells, after: Cells, side: int) -> Step | None:
        side_of = self._side_of.get
        changed = list(compress(count(), map(ne, before, after)))
        if len(changed) == 1 and side_of(before[changed[0]]) is None is side_of(after[changed[0]]):
            self.other_marks[after[changed[0]]] = None
        changed = [place for place in changed if side_of(before[place]) != side_of(after[place])]
        if len(changed) > 1:  # negamax may swap the pieces at each ply, so that the mover's never change
            swapped = {0: 1, 1: 0, None: None}
            changed = [p for p, cell in enumerate(after) if swapped[side_of(cell)] != side_of(before[p])]
            side = side_of(after[changed[0]], side) if changed else side
        if len(changed) != 1 or side_of(before[changed[0]]) is not None:
            return None
        cell, is_regular = self.layout[changed[0]], side_of(after[changed[0]]) == side
        if not self.grid.has_gravity:
            return Step(cell, is_regular)
        below, column = self._place_of.get(cell + self.grid.columns), cell % self.grid.columns
        if side_of(before[self._place_of[column]]) is not None:
            return None
        return Step(column, is_regular and (below is None or side_of(before[below]) is not None))

    def is_same(self, before: Cells, after: Cells) -> bool:
        """An undo may write another kind of blank than the board began with."""
        return list(map(self._side_of.get, before)) == list(map(self._side_of.get, after))

    def text(self, key: Cells) -> str:
        letters = {0: "R", 1: "Y"} if self.grid.has_gravity else {0: "X", 1: "O"}
        sides = (self._side_of.get(key[self._place_of[cell]], -1) for cell in range(self.grid.size))
        marks, width = "".join(letters.get(side, ".") for side in sides), self.grid.columns
        return "/".join(marks[start : start + width] for start in range(0, len(marks), width))

    def ways_to_write(self) -> dict[str, Callable[[int], Any]]:
        """Each gives a move as a file might write it, from the cell of ours that it fills."""
        rows, width, place_of = self.grid.rows, self.grid.columns, self._place_of
        inner = self.shape.inner_length or width
        ways: dict[str, Callable[[int], Any]] = {}
        if self.grid.has_gravity:
            ways |= {"column": lambda cell: cell % width, "column from 1": lambda cell: cell % width + 1}
        elif self.shape.skipped:
            ways["place from 1"] = lambda cell: cell + 1
        if self.shape.keys:
            ways["key"] = lambda cell: self.shape.keys[place_of[cell]]
        return ways | {
            "place": lambda cell: place_of[cell],
            "place from 1": lambda cell: place_of[cell] + 1,
            "pair": lambda cell: divmod(place_of[cell], inner),
            "reversed pair": lambda cell: divmod(place_of[cell], inner)[::-1],
            "pair from 1": lambda cell: tuple(part + 1 for part in divmod(place_of[cell], inner)),
            "keypad": lambda cell: (rows - 1 - cell // width) * width + cell % width + 1,
        }

    def moves_in(self, answer: Any, position: Position) -> Iterator[tuple[Hashable, int]]:
        if isinstance(answer, list | tuple) and len(answer) == 2 and all(map(_is_whole_number, answer)):
            answer = tuple(answer)
        elif isinstance(answer, str):
            answer = int(answer) if answer.isdecimal() and answer not in self.shape.keys else answer
        elif _is_whole_number(answer):
            answer = int(answer)
        else:
            return
        free = [cell for cell, side in enumerate(self.grid.sides_in(position)) if side is None]
        if self.grid.has_gravity:
            free = [cell for cell in free if cell + self.grid.columns not in free]
        for way, write in self.ways_to_write().items():
            for cell in free:
                if write(cell) == answer:
                    yield way, cell % self.grid.columns if self.grid.has_gravity else cell


def _is_whole_number(value: Any) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _same_type(like: Any, parts: Sequence[Any]) -> Any:
    return "".join(parts) if isinstance(like, str) else type(like)(parts)
