"""A question about a search, and what may be seen of that search before and after it is answered."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import dataclass

from engines.algorithms.base import Search
from engines.inspection.snapshot import Node, OpenNodes, Path, Snapshot


@dataclass(frozen=True)
class View:
    """A search at one step. Nothing later than that step can be reached from it."""

    search: Search
    step: int
    subject: Path = ()  # in a game's tree, only the nodes on the way to this one are open
    hides_subject: bool = False  # its result is what is asked for
    as_map: bool = False


@dataclass(frozen=True)
class Choice:
    label: str
    why_not: str  # said if it is picked and is wrong
    path: Path | None = None  # a click on this node picks it too


@dataclass(frozen=True)
class Question:
    text: str
    choices: tuple[Choice, ...]
    answer: str  # the label of the right choice
    explanation: str
    before: View
    after: View
    marked: Path | None = None  # the node that gets a question mark

    def __post_init__(self) -> None:
        labels = [choice.label for choice in self.choices]
        assert len(set(labels)) == len(labels) > 1 and self.answer in labels, (labels, self.answer)


def path_of(search: Search, moves: str) -> Path:
    root = search.position
    positions = root.game.play_moves(root, moves).lineage()[len(root.lineage()) :]
    return tuple(position.last_move for position in positions if position.last_move is not None)


def way_to(path: Path) -> list[Path]:
    """The root, this node, and every node between them."""
    return [path[:end] for end in range(len(path) + 1)]


def snapshot_at(search: Search, step: int, path: Path = ()) -> Snapshot:
    """With the node at `path` open."""
    snapshot = search.snapshot(OpenNodes(frozenset(way_to(path)), follows_search=True), step)
    assert snapshot is not None, "the search has been run"
    return snapshot


def node_at(search: Search, step: int, path: Path = ()) -> Node:
    node = snapshot_at(search, step, path).root.find(path)
    assert node is not None, "the search has come this far"
    return node


def first_step(search: Search, path: Path, holds: Callable[[Node], bool]) -> int:
    """The step from which something is true of a node."""

    def holds_at(step: int) -> bool:
        node = snapshot_at(search, step, path).root.find(path)
        return node is not None and holds(node)

    return bisect_left(range(search.steps + 1), True, lo=1, key=holds_at)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
