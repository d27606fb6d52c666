"""What is exported: a `TreeFrame` of a search, and the words that head it."""

from dataclasses import dataclass, replace

from engines.algorithms.base import Search
from engines.catalog import GAMES, STUDIES
from engines.errors import InputError
from engines.inspection.snapshot import Node, OpenNodes, Snapshot, with_unvisited
from engines.inspection.words import line_from, role_of
from engines.records.saved_searches import comparison_with_history
from gameui.layout.card_words import name_of
from gameui.layout.frame import TreeFrame, open_at_first
from gameui.layout.tree import lay_out

LINE_LEVELS = 3  # of the best line that are open, unless whole levels are asked for
MAX_SEARCHES_AGAIN = 50  # each node whose moves were not recorded costs one


@dataclass(frozen=True)
class ExportedTree:
    frame: TreeFrame
    raw: bool = False  # estimates are in the evaluation's own units
    flipped: bool = False  # the second player's side is at the bottom of the boards
    theme: str = ""  # of a picture; by default, the window's

    @property
    def search(self) -> Search:
        return self.frame.search

    @property
    def is_textbook(self) -> bool:
        return self.search.position.game.textbook_style

    @property
    def title(self) -> str:
        position, algorithm = self.search.position, self.search.player.algorithm
        game = (GAMES | STUDIES).get(position.game.name) or position.game.title
        title = f"{game}: {algorithm.title}"
        if not self.is_textbook:
            title += f" for {position.sides[position.to_move]}"
        if self.search.is_example:
            return f"Example · {title}"
        return f"Searched again · {title}" if self.search.stored else title

    @property
    def subtitle(self) -> str:
        return self.search.subtitle(self.frame.snapshot, self.frame.final)

    @property
    def notes(self) -> list[str]:
        """The lines under the tree."""
        search, snapshot, final = self.search, self.frame.snapshot, self.frame.final
        line = line_from(search.position, snapshot.line)
        label = "Move" if search.rule else "Best line" if final else "Best line so far"
        notes = [
            f"{label}: {line}" if line else "",
            search.why_played(snapshot.root) if final and snapshot.root.children else "",
            ". ".join(snapshot.notes),
            comparison_with_history(search) if search.stored else "",
        ]
        return [note for note in notes if note]

    def name_of(self, node: Node) -> str:
        return name_of(node, self.search.dice_are_fixed)

    def role_of(self, node: Node) -> str | None:
        """MAX, MIN or chance; None where the game is over."""
        return None if node.position.is_over else role_of(self.search, node)


def frame_of(search: Search, levels: int | None, most_nodes: int) -> TreeFrame:
    """A finished search as the window first shows it or, with `levels`, that many levels whole."""
    if levels is None:
        snapshot = _read(search, replace(open_at_first(search), line_levels=LINE_LEVELS))
        return TreeFrame(search, snapshot, lay_out(snapshot.root), final=True)
    # A level at a time, so that one which is too big is refused before it is read.
    snapshot = _read(search, OpenNodes(line_levels=0))
    for level in range(levels):
        nodes = list(snapshot.root.walk())
        closed = [node for node in nodes if len(node.path) == level and node.child_count]
        if not closed:
            break
        advice = f"the most that can be had here is --levels {level}"
        if (count := len(nodes) + sum(node.child_count for node in closed)) > most_nodes:
            raise InputError(
                f"{level + 1} levels hold {count:,} nodes, and the limit is {most_nodes:,}; {advice}"
            )
        if (count := sum(not node.recorded for node in nodes)) > MAX_SEARCHES_AGAIN:
            raise InputError(
                f"level {level + 1} was not recorded, and would take {count:,} more searches "
                f"(the limit is {MAX_SEARCHES_AGAIN}); {advice}"
            )
        snapshot = _read(search, OpenNodes(line_levels=0, whole_levels=level + 1))
    layout = lay_out(snapshot.root, in_full={node.path for node in snapshot.root.walk()})
    return TreeFrame(search, snapshot, layout, final=True)


def _read(search: Search, open_nodes: OpenNodes) -> Snapshot:
    snapshot = search.snapshot(open_nodes)
    assert snapshot is not None
    return with_unvisited(snapshot, open_nodes)
