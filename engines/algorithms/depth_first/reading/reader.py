"""Turns the columns of a depth-first search into a snapshot of one step."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from engines.algorithms.depth_first import recorder as codes
from engines.algorithms.depth_first.reading.record import Record
from engines.algorithms.depth_first.recorder import Tree
from engines.algorithms.depth_first.statistics import (
    NARROW_ATTEMPTS,
    Attempt,
    Cut,
    DepthFirstStatistics,
    Mark,
    Phase,
)
from engines.inspection.score import Score
from engines.inspection.snapshot import Line, Moment, Node, OpenNodes, Path, Revisit, Snapshot, Status
from engines.inspection.statistics import Statistics
from engines.model.game import Position
from engines.model.values import away_from_zero, toward_zero
from engines.rules import CHANCE

# The recorder has a number for each, under the same name.
CUTS = {getattr(codes, cut.name): cut for cut in Cut}
MARKS = {getattr(codes, mark.name): mark for mark in Mark}
ATTEMPTS = {getattr(codes, attempt.name): attempt for attempt in Attempt}
EVERY_STEP = 2**62


@dataclass(frozen=True)
class Branch:
    """A pruned node, as the start of a search of its own."""

    path: Path
    depth: int  # negative in quiescence


class Rerun(Protocol):
    def __call__(self, branch: Branch | None, focus: Path, until: int) -> tuple[Tree, int]:
        """The search, or that of a branch, run again up to a step: its tree, and the root in that."""


class Subtree(NamedTuple):
    record: Record
    node: int
    path: Path
    depth: int  # that is left to search there


@dataclass(frozen=True, eq=False)
class DepthFirstSnapshot(Snapshot):
    mapped: Subtree = field(kw_only=True)  # as near to `OpenNodes.map_root` as the search has come


@dataclass
class TreeReader:
    open_nodes: OpenNodes
    depth: int  # that the root was searched to
    has_window: bool
    rerun: Rerun
    lines_wanted: int = 1  # the root's window narrows only to the last of so many best moves
    branch: Branch | None = None
    line: Line = ()
    best_path: Path = ()  # as far along `line` as the nodes have been read
    now: Moment | None = None
    on_map_path: list[Subtree] = field(default_factory=list)

    def snapshot(self, position: Position, record: Record, root: int, line: Line | None = None) -> Snapshot:
        """`line` is the whole best line, where that is known; the tree may hold only its start."""
        self.line = record.line_so_far(root) if line is None else line
        node = self._node(record, root, position, (), self.depth, leads=True)
        mapped = self.on_map_path[-1] if self.on_map_path else Subtree(record, root, (), self.depth)
        return DepthFirstSnapshot(node, record.step, self.line, now=self.now, mapped=mapped)

    def _node(
        self, record: Record, node: int, position: Position, path: Path, depth: int, leads: bool
    ) -> Node:
        if not record.has_entered(node):
            return Node(position, path, Status.WAITING)
        finished, recorded = record.has_left(node), record.holds_children(node)
        is_current = self._note_step(record, node, path)
        is_followed = self.open_nodes.follows_search and is_current and path not in self.open_nodes.closed
        # A second search is worth its time only if a person asked for this node.
        is_open = self.open_nodes.is_open(path, leads and recorded) or (is_followed and recorded)
        map_root = self.open_nodes.map_root
        is_thin_map = bool(path) and path == map_root and not record.holds_grandchildren(node)
        if is_thin_map or (is_open and not recorded):
            record, node = self._in_focus(record, node, path)
        if map_root is not None and path == map_root[: len(path)] and record.first_visits(node):
            self.on_map_path.append(Subtree(record, node, path, depth))

        tree, best = record.tree, record.best_child(node)
        on_best_line = self.branch is None and path == self.best_path
        best_visit = None if best is None else record.visit_of(node, best)
        if on_best_line and len(self.line) > len(path):
            best_visit = record.latest_visit(node, self.line[len(path)])
            self.best_path = (*path, best_visit)
        cut = CUTS.get(tree.cut[node]) if finished else None
        is_extended = tree.mark[node] in (codes.EXTENDED, codes.THREATENED)
        depth -= tree.reduction[node] + (position.to_move != CHANCE and not is_extended)
        return Node(
            position,
            path,
            Status.SEARCHED if finished else Status.SEARCHING,
            child_count=tree.child_count[node],
            children=self._children(record, node, position, path, depth, leads) if is_open else (),
            best_visit=best_visit,
            on_best_line=on_best_line,
            recorded=recorded,
            skipped=record.never_entered(node) if cut else (),
            revealed=self.branch is not None,
            nodes=(tree.left[node] - tree.entered[node] + 1) // 2 if finished else 0,
            stats=self._statistics(record, node, position, path, best, cut),
        )

    def _statistics(
        self, record: Record, node: int, position: Position, path: Path, best: int | None, cut: Cut | None
    ) -> Statistics:
        tree = record.tree
        return DepthFirstStatistics(
            score=record.score(node) if record.has_left(node) else record.sure_of(best, position),
            best_score=None if best is None else record.score(best),
            window=record.limits(tree.alpha[node], tree.beta[node]) if self.has_window else None,
            window_now=self._window_now(record, node, position) if self.has_window else None,
            cut=cut,
            mark=MARKS.get(tree.mark[node]),
            attempt=ATTEMPTS.get(tree.attempt[node]),
            reduction=tree.reduction[node],
            is_revisit=bool(path) and isinstance(path[-1], Revisit),
            is_searched_again=record.has_left(node) and tree.next_visit[node] != 0,
        )

    def _note_step(self, record: Record, node: int, path: Path) -> bool:
        """Say whether the step on show is at or below this node. Parents come first, so the deepest wins."""
        entered, left, step = record.tree.entered[node], record.tree.left[node], record.step
        if self.branch or 0 < left < step:
            return False
        ply, is_deeper = len(path), step not in (entered, left)
        phase, passes = (Phase.LEAVE, (ply, ply - 1)) if left == step else (Phase.ENTER, (ply - 1, ply))
        self.now = Moment(phase, path, is_deeper, passes=passes if path and not is_deeper else None)
        return True

    def _children(
        self, record: Record, node: int, position: Position, path: Path, depth: int, leads: bool
    ) -> tuple[Node, ...]:
        finished = record.has_left(node)
        leader = record.best_child(node) if finished else record.latest_child(node)
        skipped = Status.PRUNED if record.tree.cut[node] in codes.PROVEN_CUTS else Status.SKIPPED
        children = []
        for child, visit in record.visits(node).items():
            after, way = position.after(record.tree.move[child]), (*path, visit)
            if record.has_entered(child) or not finished:
                children.append(self._node(record, child, after, way, depth, leads and child == leader))
            elif way in self.open_nodes.revealed:
                children.append(self._revealed(record, after, Branch(way, depth)))
            else:
                children.append(Node(after, way, skipped))
        return tuple(children)

    def _revealed(self, record: Record, position: Position, branch: Branch) -> Node:
        tree, root = self.rerun(branch, (), EVERY_STEP)
        record = replace(record, tree=tree, step=EVERY_STEP)
        return replace(self, branch=branch)._node(record, root, position, branch.path, branch.depth, False)

    def _in_focus(self, record: Record, node: int, path: Path) -> tuple[Record, int]:
        """The same node in a tree that holds its children, once it is known where that search can stop."""
        if until := record.tree.left[node]:
            focus = path[len(self.branch.path) :] if self.branch else path
            tree, root = self.rerun(self.branch, focus, until)
            focused = replace(record, tree=tree)
            if (same_node := focused.find(root, focus)) is not None:
                return focused, same_node
        return record, node

    def _window_now(self, record: Record, node: int, position: Position) -> tuple[Score, Score]:
        """What the latest child was handed, narrowed by the answers so far."""
        tree, child = record.tree, record.latest_child(node)
        if child is None or position.to_move == CHANCE:
            return record.limits(tree.alpha[node], tree.beta[node])
        alpha, beta = tree.alpha[child], tree.beta[child]
        if is_narrow := ATTEMPTS.get(tree.attempt[child]) in NARROW_ATTEMPTS:
            alpha, beta = away_from_zero(tree.alpha[node]), away_from_zero(tree.beta[node])
        wanted = self.lines_wanted if tree.ply[node] == 0 and self.branch is None else 1
        answers = filter(record.has_left, record.children(node) if wanted > 1 or is_narrow else [child])
        values = sorted(tree.value[each] for each in answers if not tree.next_visit[each])
        if len(values) >= wanted and position.to_move == record.max_player:
            alpha = max(alpha, values[-wanted])
        elif len(values) >= wanted:
            beta = min(beta, values[wanted - 1])
        return record.limits(toward_zero(alpha), toward_zero(beta))
