"""The tree that a file's search visited, as plain data that can be read without the file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntFlag
from functools import cached_property
from math import isinf
from typing import Any, NamedTuple

from engines.model.game import Position
from engines.system.giving_way import give_way
from engines.traced.failure import FileError

NO_PARENT = NO_MOVE = NO_FUNCTION = -1
ROWS_PER_MESSAGE = 4000  # one column of so many is read in well under a millisecond
WINDOW_NAMES = (("alpha", "beta"), ("a", "b"), ("α", "β"), ("lo", "hi"), ("low", "high"), ("lower", "upper"))


class Flag(IntFlag):
    UNFINISHED = 1  # the call never returned, or raised an exception
    NOT_RESTORED = 2  # when it returned, its board was not as it had been given
    IRREGULAR = 4  # its board is not what the rules give after this move; see `Trace.boards`
    SCORED_BY_PARENT = 8  # the search was not called here; its caller gave the board to another function


class Function(NamedTuple):
    name: str
    file: str
    first_line: int
    last_line: int


class Update(NamedTuple):
    """In MCTS, a node was made or its counts were changed."""

    node: int
    visits: int
    wins: float
    function: int
    line: int


@dataclass(eq=False)
class Trace:
    """One search. A node is a visit, and a number: the root is 0, and parents come before their children.

    The lists from `parent` to `flags` have an entry for each node, in the order that it was entered.

        for child in trace.children(0):
            print(trace.position(root, child).last_move_name, trace.value[child], trace.window(child))

    A call that passes its board on unchanged, as `minimax` may to `max_value`, makes no new node. The node
    then has the inner function, with its arguments and its line of return.
    """

    NODE_COLUMNS = (
        "parent",
        "move",
        "value",
        "function",
        "call_line",
        "return_line",
        "argument_set",
        "flags",
    )

    parent: list[int] = field(default_factory=list)
    move: list[int] = field(default_factory=list)  # as in `Position.moves`
    value: list[float | None] = field(default_factory=list)  # as returned; None if that held no number
    function: list[int] = field(default_factory=list)  # an index in `functions`
    call_line: list[int] = field(default_factory=list)  # in the parent's function; 0 at the root
    return_line: list[int] = field(default_factory=list)
    argument_set: list[int] = field(default_factory=list)  # an index in `argument_sets`
    flags: list[int] = field(default_factory=list)

    # Only for MCTS, whose nodes are read from its objects. They have no value; `call_line` made them.
    visits: list[int] = field(default_factory=list)
    wins: list[float] = field(default_factory=list)  # the total, in the file's own units and viewpoint
    updates: list[Update] = field(default_factory=list)  # in order

    functions: list[Function] = field(default_factory=list)
    argument_sets: list[dict[str, Any]] = field(default_factory=list)
    boards: dict[int, str] = field(default_factory=dict)  # of the first few irregular nodes, as they were
    sources: dict[str, str] = field(default_factory=dict)  # the text of each function's file, as it was run

    call: str = ""  # the expression that started the search
    answer: str = ""  # what it returned, shortened
    chosen: int | None = None  # a legal move, or else there is a `failure`
    is_choice_inferred: bool = False  # it returned only a value, so this is the first move with that value
    negates: bool = False  # each node's value is for the side to move there, as in negamax
    lost_calls: int = 0  # calls of the search on a board that was not one move on; they are not in the tree
    is_cut_short: bool = False  # the search went on after the most nodes that are kept
    seconds: float = 0.0
    output: str = ""  # the start of what it printed
    failure: FileError | None = None  # the tree is then what was visited until it failed

    def __len__(self) -> int:
        return len(self.parent)

    @property
    def is_mcts(self) -> bool:
        return bool(self.visits)

    def children(self, node: int) -> list[int]:
        """In the order searched. A move may be there twice."""
        return self._children.get(node, [])

    def path(self, node: int) -> tuple[int, ...]:
        """The moves from the root."""
        moves = []
        while node > 0:
            moves.append(self.move[node])
            node = self.parent[node]
        return tuple(reversed(moves))

    def position(self, root: Position, node: int) -> Position:
        """By our rules. A search that misses the end of the game has nodes beyond it."""
        for move in self.path(node):
            root = root.after(move)
        return root

    def arguments(self, node: int) -> dict[str, Any]:
        """Those of the call that are numbers, truth values, short strings or None, by name."""
        return self.argument_sets[self.argument_set[node]]

    def window(self, node: int) -> tuple[float, float] | None:
        """Alpha and beta as they were passed, if the function takes them."""
        return window_of(self.arguments(node), self.window_names.get(self.function[node]))

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        for node, parent in enumerate(self.parent):
            children.setdefault(parent, []).append(node)
        return children

    @cached_property
    def window_names(self) -> dict[int, tuple[str, str]]:
        """For each function, the parameters for α and β: known by name, or by an infinite first value."""
        found: dict[int, tuple[str, str]] = {}
        for node in range(min(len(self), 200)):
            if self.function[node] not in found and (names := _window_in(self.arguments(node))):
                found[self.function[node]] = names
        return found

    def clear(self) -> None:
        """Free the nodes a piece at a time. All at once, a big tree would hold up a frame of the window."""
        for name in (*self.NODE_COLUMNS, "updates"):
            while column := getattr(self, name):
                del column[-ROWS_PER_MESSAGE:]
                give_way()

    def as_messages(self) -> Iterator[tuple[str, Any]]:
        """Pieces that JSON can hold, each small enough to be read between two frames of the window."""
        for name in self.__dataclass_fields__:
            value = getattr(self, name)
            if isinstance(value, list):
                size = ROWS_PER_MESSAGE // (8 if name in ("updates", "argument_sets") else 1)
                yield from ((name, value[start : start + size]) for start in range(0, len(value), size))
            else:
                yield name, value.as_json() if isinstance(value, FileError) else value

    def add_message(self, name: str, value: Any) -> None:
        """The opposite of `as_messages`."""
        if name in ("functions", "updates"):
            getattr(self, name).extend(map((Function if name == "functions" else Update)._make, value))
        elif isinstance(value, list):
            getattr(self, name).extend(value)
        elif name == "boards":
            self.boards = {int(node): text for node, text in value.items()}
        else:
            setattr(self, name, FileError.from_json(value) if name == "failure" and value else value)


def window_of(arguments: dict[str, Any], names: tuple[str, str] | None) -> tuple[float, float] | None:
    if names and all(type(arguments.get(name)) in (int, float) for name in names):
        return arguments[names[0]], arguments[names[1]]
    return None


def _window_in(arguments: dict[str, Any]) -> tuple[str, str] | None:
    by_lower_case = {name.lower(): name for name in arguments}
    for low, high in WINDOW_NAMES:
        if low in by_lower_case and high in by_lower_case:
            return by_lower_case[low], by_lower_case[high]
    like = [[name for name in arguments if part in name.lower()] for part in ("alp", "bet")]
    if all(like):
        return like[0][0], like[1][0]
    infinite = {value: name for name, value in arguments.items() if isinstance(value, float) and isinf(value)}
    return (infinite[min(infinite)], infinite[max(infinite)]) if len(infinite) == 2 else None
