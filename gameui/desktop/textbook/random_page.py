"""The tree editor's page for making a random tree."""

from functools import partial

from gameui.desktop.textbook.page import EditorPage

NUMBERS = {
    "seed": "The same seed gives the same tree",
    "depth": "Moves from the root to the leaves",
    "branching": "Moves at each node",
}
SHAPES = {"chance": "Put chance nodes in it (Ctrl+5)", "uneven": "End some branches early (Ctrl+6)"}
LABEL_WIDTH = 84


class RandomPage(EditorPage):
    title, tip = "Random", "Make a random tree to practise on"

    def build(self) -> None:
        layer, editor = self.layer, self.editor
        for index, (name, tip) in enumerate(NUMBERS.items()):
            place = self.after_label(self.row(index), name.capitalize(), LABEL_WIDTH)
            self.entries[name] = layer.entry(place, "", 12, partial(editor.set_number, name), tip)
        cells = self.cells(self.after_label(self.row(3), "Shape", LABEL_WIDTH), [1, 1])
        self._shapes = {
            name: layer.button(cell, name, partial(editor.toggle_shape, name), tip)
            for (name, tip), cell in zip(SHAPES.items(), cells, strict=True)
        }
        tip = "Make a tree from the seed; again for the next (Ctrl+G)"
        layer.button(self.row(4), "Generate", editor.generate, tip)

    def update(self, seconds: float) -> bool:
        draft = self.editor.draft
        for name, entry in self.entries.items():
            entry.text = draft.numbers[name]
        for name, button in self._shapes.items():
            button.set(lit=draft.shape[name])
        return False
