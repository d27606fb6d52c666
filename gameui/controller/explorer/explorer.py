"""The search on show: its step, which of its nodes are open, and which one is selected."""

from dataclasses import replace
from math import ceil

from engines.algorithms.base import Search
from engines.inspection.snapshot import Iteration, Moment, Node, OpenNodes, Path
from engines.teaching.truth import Truth
from gameui.controller.explorer.playback import Playback
from gameui.controller.explorer.viewer import Request, Viewer
from gameui.layout.frame import Painter, TreeFrame, open_at_first
from gameui.layout.tree import Slot

LEVELS_WHILE_GROWING = 2  # deeper than this, a growing tree changes too fast to follow
SECONDS_TO_WAIT_FOR_A_STEP = 0.04
MAX_REVEALED_AT_ONCE = 8  # each is a search of its own
SECONDS_BETWEEN_PICTURES = 0.08
SECONDS_BETWEEN_WHILE_SEARCHING = 0.4  # reading a tree takes time from its search


class Explorer:
    def __init__(self, playback: Playback | None = None) -> None:
        self.search: Search | None = None
        self.playback = playback or Playback()
        self.visible = True
        self.raw_values = False
        self.shows_transport = False  # the controls for stepping
        self.shows_details = False  # figures and pseudocode, beside the explanation
        self.prefers_code = False  # to figures, in the details of the search on show
        self.wants_lines = False  # the best few, in each frame, even while the tree is hidden
        self.truth: Truth | None = None  # about the root's moves, while it is shown
        self.line_levels = 2  # how much of the best line the view has room for
        self.selected: Path = ()
        self.selections = 0  # how many have been made
        self.map_painter: Painter | None = None  # while a map is on show
        self.map_root: Path = ()  # the branch that it has gone into
        self.map_by_work: bool | None = None  # the widths that a person chose for it
        self.pointed: Path = ()  # the branch under the mouse
        self.viewer = Viewer()
        self._frame: TreeFrame | None = None
        self._has_selected = False
        self._is_drawn_up_to_date = True
        self._since_asked = 0.0
        self._open_nodes = OpenNodes()
        self._in_full: frozenset[Path] = frozenset()

    @property
    def frame(self) -> TreeFrame | None:
        """The tree to draw now. For a moment after `show`, it is still of the search before."""
        return self._frame if self.search else None

    @property
    def complete(self) -> bool:
        return self.search is not None and self.search.decision is not None

    @property
    def seen_to_the_end(self) -> bool:
        frame = self.frame
        return frame is not None and frame.search is self.search and frame.final

    @property
    def is_held(self) -> bool:
        """Whether a person has stopped the showing of the search short of its end."""
        return self.search is not None and not (self.playback.playing or self.playback.at_end)

    @property
    def busy(self) -> bool:
        return not self._is_drawn_up_to_date or (self.search is not None and self.playback.playing)

    @property
    def selected_slot(self) -> Slot | None:
        frame = self.frame
        return self.focus_in(frame) if frame else None

    def focus_in(self, frame: TreeFrame) -> Slot:
        """The card to keep in view: the selected one or, when stepping, the one being searched."""
        now = self.moment_in(frame)
        return frame.layout.nearest(now.path if now else self.selected)

    def moment_in(self, frame: TreeFrame) -> Moment | None:
        """The step to follow and to tell of, unless a person has asked about a node instead."""
        return frame.snapshot.now if frame.follows_search and not self._has_selected else None

    @property
    def is_too_fast_to_follow(self) -> bool:
        """Whether the search is being shown too fast for its steps to be told apart."""
        return self.playback.playing and self.playback.pace.seconds is not None

    @property
    def _is_stepping(self) -> bool:
        playback = self.playback
        return not playback.at_end and (not playback.playing or playback.pace.seconds is None)

    @property
    def open_nodes(self) -> OpenNodes:
        """What is open on screen."""
        if self.map_painter:
            paths = (self.selected[:-1], self.pointed[:-1], self.map_root)
            opened = frozenset(path[:end] for path in paths for end in range(len(path) + 1))
            opened |= self._open_nodes.opened & {self.selected}
            revealed = self._open_nodes.revealed
            return OpenNodes(
                opened, follows_search=self._is_stepping, revealed=revealed, map_root=self.map_root
            )
        levels = (
            min(self.line_levels, LEVELS_WHILE_GROWING) if self.is_too_fast_to_follow else self.line_levels
        )
        if self._is_stepping and self.search and not self.search.opens_line_while_stepping:
            levels = 1
        return replace(self._open_nodes, line_levels=levels, follows_search=self._is_stepping)

    def show(self, search: Search | None, grow: bool = False) -> None:
        if search is self.search:
            return
        if self.search and self.complete:
            self.search.abandon()  # it may be searching again, to open a deep node
        self.search, self.prefers_code = search, False
        self.start_afresh(grow)

    def start_afresh(self, grow: bool = False) -> None:
        self.follow_the_search()
        self._open_nodes, self._in_full = open_at_first(self.search), frozenset()
        self.map_root = self.pointed = ()
        self.playback.restart(slow_start=self.search is not None and self.search.starts_small)
        if not grow:
            self.playback.skip_to_end()

    def update(self, seconds: float) -> None:
        self._since_asked += seconds
        self._is_drawn_up_to_date = self.viewer.has_answered(self._request())
        if self.search is None:
            self.viewer.forget()
        # Taken once per update, so that the tree and the words about it come from the same `TreeFrame`.
        self._frame = self.viewer.frame
        if self.search is None:
            return
        if not self.visible:
            self.playback.skip_to_end()
        complete = self.complete  # read before the steps, which may still be growing
        self.playback.advance(seconds, self.search.steps, complete)
        self.shows_transport |= self.is_held

    def ask_for_frame(self) -> None:
        # Numbers that change faster than this cannot be read, and each `TreeFrame` takes time to draw.
        is_first = self.frame is None or self.frame.search is not self.search
        pause = SECONDS_BETWEEN_PICTURES if self.complete or is_first else SECONDS_BETWEEN_WHILE_SEARCHING
        is_due = not self.playback.playing or self._since_asked >= pause
        if is_due and (request := self._request()):
            self._since_asked = 0
            self.viewer.ask(request)

    def _request(self) -> Request | None:
        if self.search is None or not (self.visible or self.complete or self.wants_lines):
            return None
        step, stride = self.playback.step, self.search.stride
        return Request(
            self.search,
            step if self._is_stepping else max(stride, step - step % stride),
            self.playback.at_end,
            self.complete,
            self.open_nodes,
            self._in_full,
            self.selected,
            self.map_painter if self.visible else None,
            self.wants_lines,
        )

    def close(self) -> None:
        self.show(None)
        self.viewer.close()

    @property
    def has_steps(self) -> bool:
        return self.search is not None and self.playback.total > 0

    @property
    def key_step(self) -> str:
        return self.search.key_step if self.search else ""

    @property
    def progress(self) -> str:
        """Such as "Trial 41 of 500 · select"."""
        if (frame := self.frame) is None or not self.playback.total:
            return ""
        step, stride, now = frame.snapshot.step, frame.search.stride, frame.snapshot.now
        total = f"{max(self.playback.total, step) // stride:,}{'' if self.complete else ' so far'}"
        phase = f" · {now.phase}" if now and frame.follows_search and stride > 1 else ""
        return f"{frame.search.unit.capitalize()} {ceil(step / stride):,} of {total}{phase}"

    def play_or_pause(self) -> None:
        if self.search:
            self.playback.toggle(self.complete)
            self.follow_the_search()

    def toggle_transport(self) -> None:
        """Start stepping, from the first step; or stop, and show the whole search."""
        self.shows_transport = not self.shows_transport
        if self.shows_transport:
            # Whoever steps through their own code wants to see its lines.
            self.shows_details |= self.search is not None and self.search.player.algorithm.is_plugin
            self.go_to(1)
        else:
            self.playback.skip_to_end()

    def toggle_details(self) -> None:
        self.shows_details = not self.shows_details

    def go_to(self, step: int) -> None:
        is_one_step = abs(step - self.playback.step) == 1
        self.playback.seek(step)
        self.follow_the_search()
        if is_one_step:  # a short wait shows it in this very frame, and the two threads need not take turns
            self.ask_for_frame()
            self.viewer.wait(SECONDS_TO_WAIT_FOR_A_STEP)

    def show_depth(self, report: Iteration) -> None:
        self.go_to(report.last_step)
        self.select(())

    def go_to_key_step(self) -> None:
        """The next cut, or the end of the next trial; failing that, the last step. Then the first again."""
        if self.search:
            after = 0 if self.playback.at_end else self.playback.step
            self.go_to(self.search.next_key_step(after) or self.playback.total)

    def follow_the_search(self) -> None:
        self.selected, self._has_selected = (), False

    def skipped(self) -> list[Path]:
        """The pruned or skipped nodes that the node in focus is, or has, and that are not yet revealed."""
        if (frame := self.frame) is None or frame.search is not self.search or not frame.search.can_reveal:
            return []
        node = self.focus_in(frame).node
        parent = frame.snapshot.parent_of(node)
        paths = [(*node.path, move) for move in node.skipped]
        if parent and node.is_unsearched and node.path[-1] in parent.skipped:
            paths = [node.path]
        return [path for path in paths if path not in self._open_nodes.revealed]

    def reveal(self, paths: list[Path] | None = None) -> None:
        if paths := paths or self.skipped()[:MAX_REVEALED_AT_ONCE]:
            self._open_nodes = replace(self._open_nodes, revealed=self._open_nodes.revealed.union(paths))
            self.select(paths[0])

    def select(self, path: Path) -> None:
        self.selected, self._has_selected = path, True
        self.selections += 1
        self.open([path[:length] for length in range(len(path))])

    def toggle(self, node: Node) -> None:
        """Open a closed node, or close an open one."""
        self.select(node.path)
        if not node.children:
            self.open([node.path])
            return
        opened = frozenset(path for path in self._open_nodes.opened if path[: len(node.path)] != node.path)
        self._open_nodes = replace(
            self._open_nodes, opened=opened, closed=self._open_nodes.closed | {node.path}
        )
        self._in_full -= {node.path}

    def show_all_children(self, node: Node) -> None:
        self.select(node.path)
        self.open([node.path])
        self.unhide_children(node.path)

    def unhide_children(self, path: Path) -> None:
        """Show all of a node's children, and not only the best few."""
        self._in_full |= {path}

    def open(self, paths: list[Path]) -> None:
        opened, closed = self._open_nodes.opened.union(paths), self._open_nodes.closed.difference(paths)
        self._open_nodes = replace(self._open_nodes, opened=opened, closed=closed)
