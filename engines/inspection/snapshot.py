"""A search's tree at one moment, in a form that never changes and that any thread may read."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, ClassVar

from engines.inspection.statistics import NO_STATISTICS, Statistics
from engines.model.game import Position
from engines.rules import CHANCE

MAX_LEVELS = 160  # that can be asked for whole; no depth-first search goes deeper

Line = tuple[int, ...]  # moves, one after another


@dataclass(frozen=True)
class Revisit:
    """A second or later search of one move from one node, as when a narrow window has failed."""

    move: int
    number: int  # 2 for the second visit


# A node is a visit, and not a move. The first visit is named by its move alone.
Visit = int | Revisit
Path = tuple[Visit, ...]  # from the root to a node


def move_of(visit: Visit) -> int:
    return visit.move if isinstance(visit, Revisit) else visit


def moves_along(path: Path) -> Line:
    return tuple(map(move_of, path))


class Status(Enum):
    WAITING = auto()  # not reached yet
    SEARCHING = auto()  # entered, and not yet left
    SEARCHED = auto()
    PRUNED = auto()
    SKIPPED = auto()  # passed over by a shortcut or a rule


@dataclass(frozen=True)
class Moment:
    """The step that a snapshot is of."""

    phase: str  # what the step does, in the algorithm's own word, such as "enter" or "select"
    path: Path  # the node that it does that to
    is_deeper: bool = False  # the step is somewhere below `path`, in levels that were not recorded
    playout: Line = ()  # moves and rolls that were played on from `path`, outside the tree
    is_playing_out: bool = False  # it is this step that plays them
    passes: tuple[int, int] | None = None  # the plies that the search, or a result, goes from and to


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    position: Position
    path: Path
    status: Status
    child_count: int = 0
    children: tuple[Node, ...] = ()  # empty unless the node is open
    best_visit: Visit | None = None  # the best child so far
    on_best_line: bool = False
    recorded: bool = True  # False if opening it means running the search again
    skipped: tuple[int, ...] = ()  # the moves that the search skipped here, which can be revealed
    revealed: bool = False  # the search skipped this branch; it was searched afterwards, to be shown
    nodes: int = 0  # visited here and below, if the search counts them
    stats: Statistics = NO_STATISTICS

    @property
    def name(self) -> str:
        """Of the move or roll that leads here."""
        return self.position.last_move_name

    @property
    def move(self) -> int:
        """The move or roll that leads here. The root has none."""
        return move_of(self.path[-1])

    @property
    def best_move(self) -> int | None:
        return None if self.best_visit is None else move_of(self.best_visit)

    @property
    def is_unsearched(self) -> bool:
        return self.status in (Status.WAITING, Status.PRUNED, Status.SKIPPED)

    @property
    def is_finished(self) -> bool:
        return self.status is Status.SEARCHED

    @property
    def is_not_fully_checked(self) -> bool:
        """Whether the search left it with a mere bound."""
        return self.status is Status.SEARCHED and self.stats.is_mere_bound

    @property
    def probability(self) -> float | None:
        """How likely the roll was that led here, if one did."""
        before = self.position.previous
        return before.probability(self.move) if self.path and before and before.to_move == CHANCE else None

    def walk(self) -> Iterator[Node]:
        """This node and all that is open below it, parents first."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending.extend(reversed(node.children))

    def nearest(self, path: Path) -> Node:
        """The open descendant that is furthest along this path."""
        return next(filter(None, (self.find(path[:end]) for end in range(len(path), -1, -1))))

    def find(self, path: Path) -> Node | None:
        """The open descendant that this path leads to."""
        node = self
        for visit in path:
            child = next((child for child in node.children if child.path[-1] == visit), None)
            if child is None:
                return None
            node = child
        return node


@dataclass(frozen=True)
class OpenNodes:
    """Which nodes are open: those a person chose, and otherwise the first few of the best line."""

    opened: frozenset[Path] = frozenset()
    closed: frozenset[Path] = frozenset()
    line_levels: int = 1
    follows_search: bool = False  # open the whole path to the node being searched
    revealed: frozenset[Path] = frozenset()  # pruned or skipped nodes that are to be searched after all
    whole_levels: int = 0  # so many levels below the root are open throughout
    map_root: Path | None = None  # the node whose whole subtree is wanted too; the path to it must be open

    def is_open(self, path: Path, leads: bool) -> bool:
        """`leads`: whether the node is on the best line or, in mid-search, on the path being searched."""
        levels = max(self.whole_levels, self.line_levels if leads else 0)
        return path in self.opened or (len(path) < levels and path not in self.closed)


@dataclass(frozen=True)
class Iteration(ABC):
    """One finished pass of a search that starts again, deeper each time. It is a row in a table of passes."""

    depth: int
    last_step: int

    headings: ClassVar[tuple[str, ...]]

    @abstractmethod
    def cells(self, raw: bool) -> tuple[str, ...]:
        """One under each of `headings`. `raw`: scores in the evaluation's own units."""

    @abstractmethod
    def summary(self) -> str:
        """A line for the terminal."""

    @abstractmethod
    def as_json(self) -> dict[str, Any]: ...


@dataclass(frozen=True, eq=False)
class Snapshot:
    root: Node
    step: int
    line: Line  # the best line, which may go on below what is open
    now: Moment | None = None  # given at least when `OpenNodes.follows_search`
    depth: int | None = None  # of the iteration that this tree is from, if the search has iterations
    depths: tuple[Iteration, ...] = ()  # those that are finished

    @property
    def notes(self) -> tuple[str, ...]:
        """What must be known to read this tree, in short lines to be shown beside it."""
        return ()

    def as_json(self) -> dict[str, Any]:
        """What it adds to an exported tree."""
        return {}

    def path_along(self, moves: Line) -> Path:
        """The path that these moves take.

        Where a move was searched more than once, it takes the best visit.
        """
        path, node = list[Visit](), self.root
        for move in moves:
            is_best = len(node.path) == len(path) and node.best_move == move
            path.append(node.best_visit if is_best and node.best_visit is not None else move)
            node = self.root.find(tuple(path)) or node
        return tuple(path)

    def parent_of(self, node: Node) -> Node | None:
        return self.root.find(node.path[:-1]) if node.path else None


# For each root move, its statistics whenever they were noted: (step, statistics), in order of step.
Trends = dict[int, list[tuple[int, Statistics]]]


def with_unvisited(snapshot: Snapshot, open_nodes: OpenNodes) -> Snapshot:
    """Add the nodes that the search never listed: a textbook prints its whole tree. Other games get none."""
    if not snapshot.root.position.game.textbook_style:
        return snapshot
    return replace(snapshot, root=_filled(snapshot.root, open_nodes))


def _filled(node: Node, open_nodes: OpenNodes) -> Node:
    moves = node.position.moves
    if node.is_unsearched:
        node = replace(node, child_count=len(moves))
    if not moves or not (node.children or open_nodes.is_open(node.path, leads=False)):
        return node
    # What lies under a pruned node is pruned with it. Under any other, it has not been reached.
    status = node.status if node.is_unsearched else Status.WAITING
    listed = {child.move for child in node.children}
    added = (
        Node(node.position.after(move), (*node.path, move), status) for move in moves if move not in listed
    )
    return replace(node, children=tuple(_filled(child, open_nodes) for child in (*node.children, *added)))
