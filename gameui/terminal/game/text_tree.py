"""A finished search as an indented tree of text."""

from collections.abc import Iterator

from rich.text import Text

from engines.algorithms.base import Search
from engines.inspection.snapshot import Node, OpenNodes, Status
from engines.inspection.words import count_of, visit_name, with_prior
from engines.rules import CHANCE
from gameui.terminal.display import COORDINATES, LAST_MOVE, LINES, Display

MAX_NODES = 2000
NO_RESULT_WORDS = {Status.WAITING: "not tried", Status.PRUNED: "pruned", Status.SKIPPED: "skipped"}
USUAL = OpenNodes(line_levels=2)  # every move, and the replies to the best


def tree_lines(search: Search, levels: int | None, display: Display) -> list[Text]:
    """With `levels`, everything down to there, or as many whole levels as MAX_NODES allows."""
    root, shown = _opened(search, levels)
    lines = [
        Text.assemble(display.text(_side(root), "bold"), " ", display.text(_result(root))),
        *_branches(root, "", display),
    ]
    notes = [note for note in (search.why_played(root), search.text_tree_key(root)) if note]
    if levels and shown < levels:
        notes.append(f"Showing {count_of(shown, 'level')}: one more would pass {MAX_NODES:,} lines.")
    return [*lines, *(display.text(note, display[COORDINATES]) for note in notes)]


def _opened(search: Search, levels: int | None) -> tuple[Node, int]:
    # A level at a time, since each may be thirty times the last.
    shown = 1
    while True:
        snapshot = search.snapshot(OpenNodes(whole_levels=shown) if levels else USUAL)
        assert snapshot is not None
        nodes = list(snapshot.root.walk())
        more = sum(node.child_count for node in nodes if len(node.path) == shown and not node.is_unsearched)
        if not levels or shown == levels or not more:
            return snapshot.root, levels or shown
        if len(nodes) + more > MAX_NODES:
            return snapshot.root, shown
        shown += 1


def _branches(node: Node, indent: str, display: Display) -> Iterator[Text]:
    across, down, tee, corner = (display.box[index] for index in (0, 1, 5, 8))
    if display.box.isascii():
        corner = "`"
    names = [display.text(visit_name(child)) for child in node.children]
    width = max((name.cell_len for name in names), default=0)
    for child, name in zip(node.children, names, strict=True):
        is_last = child is node.children[-1]
        name.pad_right(width - name.cell_len)
        words = Text.assemble("*" if child.on_best_line else " ", name, "  ", display.text(_result(child)))
        if child.children:
            words.append_text(display.text(f"  {_side(child)}", display[COORDINATES]))
        words.rstrip()
        words.style = (
            display[LAST_MOVE] if child.on_best_line else display[COORDINATES] if child.is_unsearched else ""
        )
        yield Text.assemble((f"{indent}{corner if is_last else tee}{across}", display[LINES]), words)
        yield from _branches(child, f"{indent}{' ' if is_last else down}  ", display)


def _side(node: Node) -> str:
    mover = node.position.to_move
    return "(chance)" if mover == CHANCE else f"({node.position.sides[mover]} to move)"


def _result(node: Node) -> str:
    odds = "" if node.probability is None else f"p = {node.probability:.3f}  "
    if odds and node.stats.samples:
        return odds + count_of(node.stats.samples, "trial")
    if node.stats.has_result:
        return odds + node.stats.summary(node.is_finished, with_tag=True)
    return odds + with_prior(NO_RESULT_WORDS.get(node.status, ""), node.stats.prior)
