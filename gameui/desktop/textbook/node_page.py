"""The tree editor's page for building a tree with the mouse, one selected node at a time."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from engines.rules import CHANCE, FIRST, SECOND
from gameui.desktop.textbook.page import GAP, EditorPage
from gameui.render import colours

LABEL_WIDTH, SECOND_LABEL_WIDTH = 56, 76
PAYOFF_COUNTS = {
    0: ("numbers", "One number at each leaf: MAX wants it high, and MIN low"),
    2: ("2 payoffs", "A payoff for each of two players at each leaf"),
    3: ("3 payoffs", "A payoff for each of three players at each leaf"),
}


class NodePage(EditorPage):
    title, tip = "Build", "Add, remove, name and reorder nodes"

    def build(self) -> None:
        layer, editor = self.layer, self.editor
        actions: dict[str, tuple[Callable[[], None], str]] = {
            "Add child": (editor.add_child, "Give the selected node one more child"),
            "Remove": (editor.remove_node, "Remove the selected node, and all below it"),
            "Left": (partial(editor.move_node, -1), "Swap it with the sibling on its left"),
            "Right": (partial(editor.move_node, 1), "Swap it with the sibling on its right"),
        }
        _, self._remove, self._left, self._right = (
            layer.button(cell, label, *actions[label])
            for label, cell in zip(actions, self.cells_for(self.row(0), list(actions)), strict=True)
        )
        self._add_kinds()
        name, probability = self.cells(self.row(2), [1.15, 1])
        self._add_field("name", self.after_label(name, "Name", LABEL_WIDTH), "Also its move's name")
        probability = probability.move(self.ui.px(GAP), 0).clip(probability)
        place = self.after_label(probability, "Probability", SECOND_LABEL_WIDTH)
        self._add_field("probability", place, "Of an outcome of a chance node; the others share the rest")
        counts, self._counts_note = self.cells(self.row(3), [1.15, 1])
        tip = "The wins of the side that moved here, and the visits, for MCTS to start from"
        self._add_field("counts", self.after_label(counts, "Won", LABEL_WIDTH), tip)
        labels = [label for label, _ in PAYOFF_COUNTS.values()]
        cells = self.cells_for(self.after_label(self.row(4), "Leaves", LABEL_WIDTH), labels)
        self._payoff_counts = {
            count: layer.button(cell, label, partial(editor.set_payoff_count, count), tip)
            for (count, (label, tip)), cell in zip(PAYOFF_COUNTS.items(), cells, strict=True)
        }

    def _add_kinds(self) -> None:
        editor = self.editor
        kinds = {FIRST: ("MAX", "MAX chooses here"), SECOND: ("MIN", "MIN chooses here")}
        if count := editor.root.payoff_count:
            kinds = {turn: (f"P{turn + 1}", f"Player {turn + 1} chooses here") for turn in range(count)}
        kinds[CHANCE] = ("Chance", "Chance decides here")
        labels = [label for label, _ in kinds.values()] + ([] if count else ["x"])
        cells = self.cells_for(self.after_label(self.row(1), "Kind", LABEL_WIDTH), labels)
        self._kinds = {
            kind: self.layer.button(cell, label, partial(editor.set_chooser, kind), tip)
            for (kind, (label, tip)), cell in zip(kinds.items(), cells, strict=False)
        }
        tip = "Make the selected leaf the unknown, x"
        self._x = None if count else self.layer.button(cells[-1], "x", editor.toggle_unknown, tip)

    def _add_field(self, name: str, place: Rect, tip: str) -> None:
        self.entries[name] = entry = self.layer.entry(
            place, "", 60, partial(self.editor.type_field, name), tip
        )
        entry.on_done = partial(self.editor.leave_field, name)

    def update(self, seconds: float) -> bool:
        root, path = self.editor.root, self.editor.selected
        node, siblings = root.at(path), len(root.at(path[:-1]).children)
        self._remove.set(enabled=len(path) > 1 or (bool(path) and siblings > 1))
        self._left.set(enabled=bool(path) and path[-1] > 0)
        self._right.set(enabled=bool(path) and path[-1] < siblings - 1)
        chooser = CHANCE if node.probabilities else node.turn
        for kind, button in self._kinds.items():
            is_possible = bool(node.children)
            button.set(enabled=is_possible, lit=is_possible and kind == chooser)
        if self._x:
            self._x.set(enabled=not node.children, lit=node.is_unknown)
        for count, button in self._payoff_counts.items():
            button.set(lit=count == root.payoff_count)
        for name, entry in self.entries.items():
            text = self.editor.field_text(name)
            entry.enabled = text is not None
            if not entry.is_focused:
                entry.text = text or ""
        return False

    def draw(self) -> None:
        super().draw()
        place = self._counts_note.move(self.ui.px(GAP), 0).clip(self._counts_note)
        self.ui.canvas.text(
            "like 60 of 79, for MCTS", place.midleft, 12.5, colours.MUTED, "midleft", width=place.width
        )
