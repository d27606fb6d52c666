"""A search's tree at one step, laid out and ready to draw."""

from dataclasses import dataclass
from typing import Protocol

from engines.algorithms.base import Search
from engines.inspection.best_lines import BestLine
from engines.inspection.snapshot import MAX_LEVELS, OpenNodes, Snapshot
from gameui.layout.tree import Layout

FEW_REPLIES = 12  # with no more than this, they all start open


@dataclass(frozen=True, eq=False)
class TreeFrame:
    """Everything needed to draw a tree. It never changes; the next one replaces it whole."""

    search: Search
    snapshot: Snapshot
    layout: Layout
    final: bool  # the search is over, and this is its last step
    follows_search: bool = False  # the path to the step on show is open
    picture: object = None  # what the request's `Painter` made, if it had one
    reason: str = ""  # for the move, once the search has ended
    lines: tuple[BestLine, ...] = ()  # if they were asked for


class Painter(Protocol):
    """Paints the whole tree. It runs in the viewer's thread, and equal painters give equal pictures."""

    def read(
        self, search: Search, open_nodes: OpenNodes, step: int | None, complete: bool
    ) -> tuple[Snapshot, object] | None: ...


def open_at_first(search: Search | None) -> OpenNodes:
    """Which nodes start open: all of a textbook tree, and near the end of a game every reply."""
    if search and search.position.game.textbook_style:
        return OpenNodes(whole_levels=MAX_LEVELS)
    if search is None or len(search.position.moves) > FEW_REPLIES:
        return OpenNodes()
    replies = sum(len(search.position.after(move).moves) for move in search.position.moves)
    return OpenNodes(whole_levels=2 if replies <= FEW_REPLIES else 0)
