"""The things that a lesson can ask a student to do. Each can tell that it is done, and can do itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from engines.inspection.snapshot import Node, Path, Phase, Snapshot
from gameui.controller.explorer.comparison import Comparison
from gameui.controller.play.session import Session


class Desk(Protocol):
    """The screen, as far as a lesson needs it."""

    session: Session
    comparison: Comparison
    tab: str


@dataclass(frozen=True)
class Task:
    do: Callable[[Desk], object]
    is_done: Callable[[Desk], bool]
    card: str | None = None  # the moves to a card that is to be pointed out
    on_badge: bool = False  # the one under that card, which opens it
    button: str = ""  # or part of the label or icon of a button
    tab: str = "Tree"  # that it starts from


def path_of(desk: Desk, moves: str) -> Path:
    root = desk.session.match.position
    way = root.game.play_moves(root, moves).lineage()[len(root.lineage()) :]
    return tuple(position.last_move for position in way if position.last_move is not None)


def _snapshot(desk: Desk) -> Snapshot | None:
    explorer = desk.session.explorer
    return (
        explorer.picture.snapshot if explorer.picture and explorer.picture.search is explorer.search else None
    )


def _node(desk: Desk, moves: str) -> Node | None:
    snapshot = _snapshot(desk)
    return snapshot.root.find(path_of(desk, moves)) if snapshot else None


def select(moves: str) -> Task:
    return Task(
        lambda desk: desk.session.explorer.select(path_of(desk, moves)),
        lambda desk: desk.session.explorer.selected == path_of(desk, moves),
        card=moves,
    )


def unfold(moves: str) -> Task:
    def do(desk: Desk) -> None:
        select(moves).do(desk)
        desk.session.explorer.open([path_of(desk, moves)])

    return Task(do, lambda desk: bool((node := _node(desk, moves)) and node.children), moves, on_badge=True)


def reveal(moves: str) -> Task:
    """Reveal what was pruned under the node that these moves lead to."""

    def do(desk: Desk) -> None:
        if node := _node(desk, moves):
            desk.session.explorer.reveal([(*node.path, move) for move in node.passed_by])

    def is_done(desk: Desk) -> bool:
        node = _node(desk, moves)
        return node is not None and any(child.revealed for child in node.children)

    return Task(do, is_done, button="Reveal")


def next_cut() -> Task:
    def is_at_a_cut(desk: Desk) -> bool:
        snapshot = _snapshot(desk)
        node = snapshot.root.find(snapshot.now.path) if snapshot and snapshot.now else None
        return node is not None and node.cut is not None

    return Task(lambda desk: desk.session.explorer.go_to_landmark(), is_at_a_cut, button=" cut")


def step_to(step: int) -> Task:
    """With the Step button."""

    def is_there(desk: Desk) -> bool:
        snapshot = _snapshot(desk)
        if snapshot and snapshot.step > step:  # what is said next is about this very step
            desk.session.explorer.go_to(step)
        return snapshot is not None and snapshot.step == step

    return Task(lambda desk: desk.session.explorer.go_to(step), is_there, button="step")


def step_to_phase(trial: int, phase: Phase) -> Task:
    phases = [Phase.SELECT, Phase.EXPAND, Phase.PLAY_OUT, Phase.BACK_UP]
    return step_to((trial - 1) * len(phases) + phases.index(phase) + 1)


def show_depth(depth: int) -> Task:
    def do(desk: Desk) -> None:
        search = desk.session.explorer.search
        if search and search.decision:
            desk.session.explorer.show_depth(search.decision.depths[depth - 1])

    return Task(do, lambda desk: (snapshot := _snapshot(desk)) is not None and snapshot.depth == depth)


def open_tab(name: str) -> Task:
    return Task(lambda desk: setattr(desk, "tab", name), lambda desk: desk.tab == name, button=name)


def compare(preset: str) -> Task:
    def do(desk: Desk) -> None:
        desk.tab = "Compare"
        desk.comparison.choose(preset)

    def is_shown(desk: Desk) -> bool:
        chosen = desk.comparison.preset
        return desk.comparison.finished and chosen is not None and chosen.name == preset

    return Task(do, is_shown, button=preset, tab="Compare")
