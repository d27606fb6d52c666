"""A search's tree at one moment, in a form that never changes and that any thread may read."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from engines.inspection.score import Score, Tally
from engines.model.definition import Rule
from engines.model.position import Position
from engines.rules import CHANCE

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


class Cut(Enum):
    """Why some of a node's moves were not searched."""

    WINDOW_CLOSED = auto()
    WINS_AT_ONCE = auto()
    FOUND_A_WIN = auto()
    STOOD_PAT = auto()  # in quiescence, the evaluation alone closed the window


class Mark(Enum):
    FROM_TABLE = "table"
    QUIESCENCE = "quiescence"
    EXTENDED = "extended"  # its moves are forced replies, and use up no depth


class Phase(Enum):
    """What one step of a search does."""

    ENTER = "enter"
    LEAVE = "leave"
    SELECT = "select"
    EXPAND = "expand"
    PLAY_OUT = "play out"
    BACK_UP = "back up"


@dataclass(frozen=True)
class Moment:
    """The step that a snapshot is of."""

    phase: Phase
    path: Path  # the node entered or left; for MCTS, as far as the trial has come in the tree
    is_deeper: bool = False  # the step is somewhere below `path`, in levels that were not recorded
    trial: int = 0  # counting from 1
    playout: Line = ()  # the moves and rolls that follow `path`, once they have been played
    result: float | None = None  # of the playout, for the searching side: 1 for a win, ½ for a draw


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

    # The minimax family. While a node is being searched its score is the best found so far.
    score: Score | None = None
    best_score: Score | None = None  # of the child that `best_visit` names
    window: tuple[Score, Score] | None = None  # alpha and beta, as they were on entry
    window_now: tuple[Score, Score] | None = None  # as its children have narrowed them since
    cut: Cut | None = None
    passed_by: tuple[int, ...] = ()  # the moves that the cut saved, where they were recorded
    revealed: bool = False  # the search passed this branch by; it was searched afterwards, to be shown
    mark: Mark | None = None
    nodes: int = 0  # visited here and below

    tally: Tally | None = None  # MCTS; or the `Results` that a move database holds
    rule: Rule | None = None  # at the root, if a rule chose the move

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
    def is_ghost(self) -> bool:
        return self.status in (Status.WAITING, Status.PRUNED, Status.SKIPPED)

    @property
    def has_bound(self) -> bool:
        """Whether its score is a bound, which must not be ranked among values."""
        return self.score is not None and not self.score.is_exact

    @property
    def is_not_fully_checked(self) -> bool:
        """Whether the search left it with a mere bound."""
        return self.status is Status.SEARCHED and self.score is not None and self.score.is_mere_bound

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
class Unfolding:
    """Which nodes are open: those a person chose, and otherwise the first few of the best line."""

    opened: frozenset[Path] = frozenset()
    closed: frozenset[Path] = frozenset()
    line_levels: int = 1
    follows_search: bool = False  # open the whole way to the node being searched
    revealed: frozenset[Path] = frozenset()  # pruned or skipped nodes that are to be searched after all
    whole_levels: int = 0  # so many levels below the root are open throughout

    def is_open(self, path: Path, leads: bool) -> bool:
        """`leads`: whether the node is on the best line or, in mid-search, on the way being searched."""
        levels = max(self.whole_levels, self.line_levels if leads else 0)
        return path in self.opened or (len(path) < levels and path not in self.closed)


@dataclass(frozen=True)
class DepthReport:
    """One finished depth of iterative deepening."""

    depth: int
    line: Line
    after: Position = field(compare=False)  # its move
    score: Score
    nodes: int
    seconds: float = field(compare=False)
    last_step: int
    deepest: int = field(default=0, compare=False)  # the level reached, counting rolls and quiescence

    @property
    def move_name(self) -> str:
        return self.after.last_move_name


@dataclass(frozen=True)
class FixedDice:
    """The determinization that the tree below the root moves was grown under."""

    seed: int
    rolls: tuple[str, ...]  # the first few
    number: int  # counting seeds from 1


@dataclass(frozen=True)
class Memory:
    """The move database that a tree was read from, by how many games it held."""

    games_then: int  # when the move was chosen; the root's moves show the numbers of that time
    games_now: int  # when the levels below them were read

    @property
    def has_changed(self) -> bool:
        return self.games_now != self.games_then


@dataclass(frozen=True, eq=False)
class Snapshot:
    root: Node
    step: int
    line: Line  # the best line, which may go on below what is open
    depth: int | None = None  # of iterative deepening, that this tree is from
    depths: tuple[DepthReport, ...] = ()
    fixed_dice: FixedDice | None = None
    now: Moment | None = None  # given at least when the unfolding follows the search
    memory: Memory | None = None  # of the trained player

    def parent_of(self, node: Node) -> Node | None:
        return self.root.find(node.path[:-1]) if node.path else None


# For each root move, its score or tally whenever that was noted: (step, result), in order of step.
Trends = dict[int, list[tuple[int, Score | Tally]]]
