"""The things that a lesson can ask a student to do. Each can tell that it is done, and can do itself."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from engines.inspection.snapshot import Node, Path, Snapshot
from gameui.controller.comparison import Comparison
from gameui.controller.modes.mode import Mode


class LessonHost(Protocol):
    """The screen, as far as a lesson needs it."""

    comparison: Comparison
    tab: str

    @property
    def mode(self) -> Mode: ...


@dataclass(frozen=True)
class Task:
    do: Callable[[LessonHost], object]
    is_done: Callable[[LessonHost], bool]
    card: str | None = None  # the moves to a card that is to be pointed out
    on_badge: bool = False  # the one under that card, which opens it
    button: str = ""  # or part of the label or icon of a button
    tab: str = "Cards"  # that it starts from


def path_of(host: LessonHost, moves: str) -> Path:
    root = host.mode.tree.position
    positions = root.game.play_moves(root, moves).lineage()[len(root.lineage()) :]
    return tuple(position.last_move for position in positions if position.last_move is not None)


def _snapshot(host: LessonHost) -> Snapshot | None:
    explorer = host.mode.explorer
    return explorer.frame.snapshot if explorer.frame and explorer.frame.search is explorer.search else None


def _node(host: LessonHost, moves: str) -> Node | None:
    snapshot = _snapshot(host)
    return snapshot.root.find(path_of(host, moves)) if snapshot else None


def select(moves: str) -> Task:
    return Task(
        lambda host: host.mode.explorer.select(path_of(host, moves)),
        lambda host: host.mode.explorer.selected == path_of(host, moves),
        card=moves,
    )


def on_map(task: Task) -> Task:
    return replace(task, tab="Map")


def open_node(moves: str) -> Task:
    def do(host: LessonHost) -> None:
        select(moves).do(host)
        host.mode.explorer.open([path_of(host, moves)])

    return Task(do, lambda host: bool((node := _node(host, moves)) and node.children), moves, on_badge=True)


def reveal(moves: str) -> Task:
    """Reveal what was pruned under the node that these moves lead to."""

    def do(host: LessonHost) -> None:
        if node := _node(host, moves):
            host.mode.explorer.reveal([(*node.path, move) for move in node.skipped])

    def is_done(host: LessonHost) -> bool:
        node = _node(host, moves)
        return node is not None and any(child.revealed for child in node.children)

    return Task(do, is_done, button="Reveal")


def next_cut() -> Task:
    def is_at_a_cut(host: LessonHost) -> bool:
        snapshot = _snapshot(host)
        node = snapshot.root.find(snapshot.now.path) if snapshot and snapshot.now else None
        return node is not None and node.stats.was_cut

    return Task(lambda host: host.mode.explorer.go_to_key_step(), is_at_a_cut, button=" cut")


def step_to(step: int) -> Task:
    """With the Step button."""

    def is_there(host: LessonHost) -> bool:
        snapshot = _snapshot(host)
        if snapshot and snapshot.step > step:  # what is said next is about this very step
            host.mode.explorer.go_to(step)
        return snapshot is not None and snapshot.step == step

    return Task(lambda host: host.mode.explorer.go_to(step), is_there, button="step")


def step_to_phase(trial: int, phase: str) -> Task:
    phases = ["select", "expand", "play out", "back up"]
    return step_to((trial - 1) * len(phases) + phases.index(phase) + 1)


def show_depth(depth: int) -> Task:
    def do(host: LessonHost) -> None:
        search = host.mode.explorer.search
        if search and search.decision:
            host.mode.explorer.show_depth(search.decision.depths[depth - 1])

    return Task(do, lambda host: (snapshot := _snapshot(host)) is not None and snapshot.depth == depth)


def open_tab(name: str) -> Task:
    return Task(lambda host: setattr(host, "tab", name), lambda host: host.tab == name, button=name)


def compare(preset: str, after: str) -> Task:
    """With the menu of comparisons, whose button is named for the one on show: `after`."""

    def do(host: LessonHost) -> None:
        host.tab = "Compare"
        host.comparison.choose(preset)

    def is_shown(host: LessonHost) -> bool:
        chosen = host.comparison.preset
        return host.comparison.finished and chosen is not None and chosen.name == preset

    return Task(do, is_shown, button=after, tab="Compare")
