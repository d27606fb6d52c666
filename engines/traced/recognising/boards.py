"""Makes the file's own kind of board for any position of ours.

It starts from an empty board that the file itself makes. A plain container has its cells filled in. An
object may keep more than its cells, such as whose turn it is, so its own method plays the moves.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

from engines.model.game import Position
from engines.traced.running.forms import BoardForm, attributes_of
from engines.traced.running.grids import Cells, Grid, GridForm, Shape
from engines.traced.running.loading import LoadedFile

TURN_NAME = re.compile(
    r"turn|to_?(move|play)|(cur|next|active)\w*(player|mark|piece|symbol)|^_?(player|current|side)$", re.I
)


class BoardMaker(ABC):
    @abstractmethod
    def make(self, file: LoadedFile, position: Position) -> tuple[BoardForm, dict[str, Any]]:
        """The board's form, and the variables for a call: at least `board`, `mover` and `waiting`.

        This runs the file's code, so call it within the guard's limits.
        """


@dataclass(frozen=True)
class Template:
    """How to make an empty board of the file's own kind."""

    expression: str
    path: tuple[str, ...]  # the attributes that lead to its cells
    shape: Shape
    game: str = ""  # an expression for the object that holds the rules, which `expression` may use
    classes: frozenset[str] = frozenset()  # the names of its class and their bases
    game_classes: frozenset[str] = frozenset()
    global_names: set[str] = field(default_factory=set, compare=False)  # that the file keeps such a board in

    def empty(self, file: LoadedFile) -> dict[str, Any]:
        variables = {"game": file.evaluate(self.game)} if self.game else {}
        board = file.evaluate(self.expression, variables)
        return variables | {"board": deepcopy(board) if self.expression.isidentifier() else board}

    def cells_in(self, board: Any) -> Any:
        for name in self.path:
            board = getattr(board, name)
        return board


@dataclass(frozen=True)
class GridMaker(BoardMaker):
    grid: Grid
    template: Template
    layout: tuple[int, ...]
    marks: tuple[str, str]  # expressions: the first player's and the second's
    play: str = ""  # an expression in `board`, `move` and `mover`; without one, the cells are filled in
    way: str = ""  # how `move` is written; a key of `GridForm.ways_to_write`

    def make(self, file: LoadedFile, position: Position) -> tuple[GridForm, dict[str, Any]]:
        template, variables = self.template, self.template.empty(file)
        marks = file.evaluate(self.marks[0]), file.evaluate(self.marks[1])
        board, shape = variables["board"], template.shape
        blanks = blanks_of(shape.reader()(template.cells_in(board)))
        form = GridForm(self.grid, shape, self.layout, blanks or (None,) * self.grid.size, marks)
        if self.play:
            board, write = _with_turn(board, marks, 0), form.ways_to_write()[self.way]
            for ply, cell in enumerate(self.grid.cells_played(position)):
                step = {"board": board, "move": write(cell), "mover": marks[ply % 2]}
                result = file.evaluate(self.play, variables | step)
                board = _with_turn(result if type(result) is type(board) else board, marks, (ply + 1) % 2)
        else:
            cells = shape.filled(template.cells_in(board), form.cells_of(position))
            board = _with_turn(_replaced(board, template.path, cells), marks, position.to_move)
        mover, waiting = marks[position.to_move], marks[1 - position.to_move]
        _set_globals(file, template.global_names, board)
        for module in file.modules.values():
            vars(module).update(
                {n: mover for n in _turn_names(vars(module), marks) if _is_reassigned(file, n)}
            )
        return form, variables | {"board": board, "mover": mover, "waiting": waiting}

    def makes_correctly(self, file: LoadedFile, position: Position) -> bool:
        form, variables = self.make(file, position)
        cells = self.template.shape.reader()(self.template.cells_in(variables["board"]))
        return bool(cells == form.cells_of(position))

    def with_marks_played(self, file: LoadedFile, position: Position) -> "GridMaker":
        """This maker, with the marks that the board itself puts down when a position is played out."""
        if "mover" in self.play:
            return self
        board = self.make(file, position)[1]["board"]
        cells, sides = (
            self.template.shape.reader()(self.template.cells_in(board)),
            self.grid.sides_in(position),
        )
        marks = [cells[self.layout.index(sides.index(side))] for side in (0, 1)]
        is_plain = marks[0] != marks[1] and all(type(mark) in (str, int, float) for mark in marks)
        return replace(self, marks=(repr(marks[0]), repr(marks[1]))) if is_plain else self

    def with_plays(self, plays: list[str]) -> Iterator["GridMaker"]:
        form = GridForm(self.grid, self.template.shape, self.layout, (), (0, 1))
        for play in plays:
            for way, write in form.ways_to_write().items():
                if "*move" not in play or isinstance(write(0), tuple):
                    yield replace(self, play=play, way=way)


@dataclass(frozen=True)
class ChessMaker(BoardMaker):
    global_names: frozenset[str]

    def make(self, file: LoadedFile, position: Position) -> tuple[BoardForm, dict[str, Any]]:
        from engines.traced.running.chess_boards import ChessForm, library_board  # slow to import

        board = library_board(position)
        _set_globals(file, set(self.global_names), board)
        return ChessForm(), {"board": board, "mover": board.turn, "waiting": not board.turn}


def blanks_of(cells: Cells) -> Cells | None:
    """What each cell holds when it is empty, if these cells look like a board's."""
    distinct = set(cells)
    if len(distinct) == 1:
        return cells
    for numbers in (range(len(cells)), range(1, len(cells) + 1)):
        if sorted(map(str, cells)) == sorted(map(str, numbers)):
            return cells
    usual = [blank for blank in (None, " ", "", "_", "-", ".", 0) if blank in distinct]
    return (usual[0],) * len(cells) if usual and len(distinct) <= 3 else None


def _replaced(holder: Any, path: tuple[str, ...], value: Any) -> Any:
    if not path:
        return value
    value = _replaced(getattr(holder, path[0]), path[1:], value)
    if isinstance(holder, tuple):
        return holder._replace(**{path[0]: value})  # type: ignore[attr-defined]
    object.__setattr__(holder, path[0], value)
    return holder


def _turn_names(variables: dict[str, Any], marks: tuple[Any, Any]) -> list[str]:
    return [
        name
        for name, value in variables.items()
        if TURN_NAME.search(name) and any(type(value) is type(mark) and value == mark for mark in marks)
    ]


def _with_turn(board: Any, marks: tuple[Any, Any], side: int) -> Any:
    attributes = attributes_of(board)
    names = _turn_names(attributes, marks)
    for name in names:
        # Beside `ai = "O"`, `player = "X"` names the person's piece; and a count of turns is no piece.
        is_piece = name == "player" and any(
            n != name and v is marks[1 - marks.index(attributes[name])] for n, v in attributes.items()
        )
        if not is_piece and not re.search("count|num|turns", name):
            board = _replaced(board, (name,), marks[side])
    return board


def _set_globals(file: LoadedFile, names: set[str], board: Any) -> None:
    for module in file.modules.values():
        vars(module).update({name: board for name in names if name in vars(module) or module is file.module})


def _is_reassigned(file: LoadedFile, name: str) -> bool:
    return name != "player" and file.outline.stores[name] > 1
