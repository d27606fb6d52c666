"""Reads and lays out the open part of a tree in a thread of its own, so that no frame waits for it."""

import logging
import threading
from dataclasses import dataclass
from itertools import islice
from queue import SimpleQueue
from weakref import WeakKeyDictionary

from engines.algorithms.base import Search
from engines.inspection.snapshot import OpenNodes, Path, Snapshot, with_unvisited
from engines.system.background import Task
from engines.system.giving_way import give_way
from gameui.layout.frame import Painter, TreeFrame
from gameui.layout.tree import Layout, lay_out

log = logging.getLogger(__name__)

MAX_LABELS = 120


@dataclass(frozen=True)
class Request:
    search: Search
    step: int
    follows: bool  # show the latest step, which will be past `step` by the time this is read
    complete: bool
    open_nodes: OpenNodes
    in_full: frozenset[Path]
    selected: Path
    painter: Painter | None = None
    wants_lines: bool = False


def work_out_labels(layout: Layout) -> None:
    """Compute the labels that positions cache. In chess they are too slow to leave to a frame."""
    for slot in islice(layout, MAX_LABELS):
        give_way()
        _ = slot.node.position.last_move_name, slot.node.position.winner


class Viewer:
    def __init__(self) -> None:
        self.frame: TreeFrame | None = None
        self.error: Exception | None = None
        self.busy = False
        self._is_free = threading.Event()
        self._answered: Request | None = None
        self._painted: object = None  # all that `frame.picture` depends on
        self._reasons: WeakKeyDictionary[Search, str] = WeakKeyDictionary()
        self._requests: SimpleQueue[Request | None] = SimpleQueue()
        self._task = Task(self._work, "viewer", low_priority=True)

    def ask(self, request: Request) -> None:
        """Call this every frame. A request is dropped while an earlier one is being worked on."""
        if not self.busy and request != self._answered:
            self.busy = True
            self._is_free.clear()
            self._requests.put(request)

    def wait(self, seconds: float) -> None:
        if self.busy:
            self._is_free.wait(seconds)

    def has_answered(self, request: Request | None) -> bool:
        return not self.busy and request in (None, self._answered)

    def forget(self) -> None:
        """Let go of the last search, so that its memory can be freed."""
        if not self.busy:
            self.frame = self._answered = self._painted = None

    def close(self) -> None:
        self._requests.put(None)
        self._task.wait(0.5)

    def _work(self) -> None:
        while request := self._requests.get():
            try:
                with request.search.reading:
                    self._answer(request)
            except Exception as error:
                log.exception("The tree could not be read")
                self.error, self._answered, self._painted = error, request, None
            del request
            self._is_free.set()
            self.busy = False

    def _answer(self, request: Request) -> None:
        search = request.search
        give_way()
        step = None if request.follows else search.catch_up(request.step)
        snapshot, picture = self._read(request, step)
        if snapshot is not None:
            snapshot = with_unvisited(snapshot, request.open_nodes)
            follows = request.open_nodes.follows_search
            kept = [request.selected, *([snapshot.now.path] if follows and snapshot.now else [])]
            layout = lay_out(snapshot.root, request.in_full, kept)
            work_out_labels(layout)
            final = request.complete and snapshot.step == search.steps
            reason = self._reason_of(search) if final else ""
            lines = search.best_lines(step) if request.wants_lines else ()
            self.frame = TreeFrame(search, snapshot, layout, final, follows, picture, reason, lines=lines)
        caught_up = step is None or step >= request.step
        finished_with = caught_up and (snapshot is not None or not request.complete)
        self._answered = request if finished_with else None

    def _reason_of(self, search: Search) -> str:
        """It takes several snapshots, so it is worked out in this thread, and once for each search."""
        if search not in self._reasons:
            self._reasons[search] = search.reason()
        return self._reasons[search]

    def _read(self, request: Request, step: int | None) -> tuple[Snapshot | None, object]:
        """Pointing and selecting open other nodes, but leave the picture as it is."""
        search, open_nodes, painter = request.search, request.open_nodes, request.painter
        subject = search, painter, open_nodes.map_root, open_nodes.revealed, open_nodes.follows_search
        known_step = search.steps if step is None and request.complete else step
        if painter is None:
            self._painted = None
            return search.snapshot(open_nodes, step), None
        if self.frame and self._painted == (*subject, known_step, request.complete):
            return search.snapshot(open_nodes, step), self.frame.picture
        if (read := painter.read(search, open_nodes, step, request.complete)) is None:
            return None, None
        self._painted = (*subject, read[0].step, request.complete)
        return read
