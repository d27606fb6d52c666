"""Where everything goes in a picture of a tree: the heading, the row labels, the nodes and the notes."""

from collections.abc import Iterator
from math import ceil

from engines.inspection.snapshot import Status
from engines.inspection.words import listed
from gameui.export.exported_tree import ExportedTree
from gameui.export.pictures.nodes import CardShapes, TextbookShapes
from gameui.export.pictures.shapes import Edge, Shape, Text, fitted, pill, width_of
from gameui.layout.card_words import row_label
from gameui.layout.tree import Slot
from gameui.render import colours
from gameui.render.canvas import Point

MARGIN, HEADING, LABEL_WIDTH, UNDER_TREE, NOTE_PITCH = 24, 66, 92, 30, 19


class Figure:
    def __init__(self, exported: ExportedTree, least_width: float = 0) -> None:
        self.exported, self.layout = exported, exported.frame.layout
        self.nodes = nodes = TextbookShapes(exported) if exported.is_textbook else CardShapes(exported)
        self.top = MARGIN + HEADING
        self.bottom = self.top + (len(self.layout.rows) - 1) * nodes.cell[1] + nodes.size[1] + UNDER_TREE
        self.notes = [*exported.notes, *self._key()]
        tree = LABEL_WIDTH + (self.layout.right - self.layout.left + 1) * nodes.cell[0]
        words = max(
            width_of(text.text, text.size, text.bold) * 1.04  # a viewer without our font uses a wider one
            for text in self.captions()
        )
        words = max(words, least_width - 2 * MARGIN)
        self.size = (
            ceil(max(tree, words) + 2 * MARGIN),
            ceil(self.bottom + len(self.notes) * NOTE_PITCH + MARGIN - 6),
        )
        self._left = MARGIN + LABEL_WIDTH + max(0, words - tree) / 2 + nodes.cell[0] / 2

    def place(self, slot: Slot) -> Point:
        """The middle of a node's top edge."""
        return self._left + (slot.x - self.layout.left) * self.nodes.cell[0], self._top_of(slot.row)

    def edge(self, slot: Slot) -> Edge:
        assert slot.parent is not None
        x, y = self.place(slot.parent)
        return self.nodes.edge(slot, (x, y + self.nodes.foot), self.place(slot))

    def edges(self) -> list[Edge]:
        """In the order to draw them, with the best line on top."""
        slots = (slot for slot in self.layout if slot.parent)
        return [
            self.edge(slot)
            for slot in sorted(slots, key=lambda slot: slot.node.on_best_line and not slot.hidden)
        ]

    def shapes(self, slot: Slot) -> list[Shape]:
        """A node, with α and β as they now stand if it is being searched."""
        shapes, node = self.nodes.shapes(slot), slot.node
        text = ", ".join(node.stats.variables(self.exported.raw, on_entry=False))
        if text and node.status is Status.SEARCHING and not slot.hidden:
            overhang = self.place(slot)[0] + width_of(text, 11) / 2 + 12 - self.size[0]
            shapes += pill(
                text, (-max(0, overhang), -25 if node.stats.tag else -12), 11, colours.SELECTION, colours.PAGE
            )
        return shapes

    def texts(self) -> list[Text]:
        """The captions, and the label of each row."""
        labels = (label for row in range(len(self.layout.rows)) for label in self.row_labels(row))
        return [*self.captions(), *labels]

    def captions(self) -> Iterator[Text]:
        yield Text(self.exported.title, (MARGIN, MARGIN + 8), 20, bold=True, centred=False)
        yield Text(self.exported.subtitle, (MARGIN, MARGIN + 33), 13, colours.MUTED, centred=False)
        for index, note in enumerate(self.notes):
            is_line = index == 0 and bool(self.exported.frame.snapshot.line)
            at = (MARGIN, self.bottom + (index + 0.5) * NOTE_PITCH)
            yield Text(
                note, at, 13 if is_line else 11.5, colours.BEST if is_line else colours.MUTED, centred=False
            )

    def row_labels(self, row: int) -> list[Text]:
        player, title, detail = row_label(self.exported.frame, self.layout.rows[row])
        colour = self.nodes.view.colour_of(player)
        y, room = self._top_of(row) + self.nodes.size[1] / 2, LABEL_WIDTH - 8
        return [
            fitted(text, (MARGIN, y + offset), size, text_colour, bold, room, centred=False)
            for text, offset, size, text_colour, bold in (
                (title, -8, 13, colour, True),
                (detail, 8, 11.5, colours.MUTED, False),
            )
            if text
        ]

    def _top_of(self, row: int) -> float:
        return self.top + row * self.nodes.cell[1]

    def _key(self) -> list[str]:
        """How to read it, for someone who has never seen the window. Only what is on show is explained."""
        search, nodes = self.exported.search, [slot.node for slot in self.layout]
        side = search.position.sides[search.position.max_player]
        for_mover = [node.stats.is_for_mover for node in nodes if node.stats.has_result]
        for_all = search.statistics.is_for_every_side
        meanings = {
            f"Payoffs are for {listed(search.position.sides)}, in that order": for_all,
            f"Scores are for {side}": not (all(for_mover) or for_all or self.exported.is_textbook),
            "Results are for the side that made the move": any(for_mover),
            "≤ or ≥: a bound, not fully checked": any(node.stats.is_bound for node in nodes),
            "dashed: not searched": any(node.is_unsearched for node in nodes),
        }
        key = " · ".join(meaning for meaning, applies in meanings.items() if applies)
        return [key[0].upper() + key[1:]] if key else []
