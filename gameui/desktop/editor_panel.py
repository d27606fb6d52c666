"""The panel that edits a textbook tree: its text, the selected leaf, the generator and the search."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from engines.algorithms.depth_first.algorithm import EQUALITY, FAIL, ORDER
from engines.algorithms.options import Choice
from engines.catalog import algorithms_for
from engines.model.game import LONGEST_TEXT
from gameui.controller.session import Session
from gameui.controller.tree_editor import EXAMPLES, TreeEditor
from gameui.desktop.dialogs.player import PlayerChooser
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.toolkit.entry import Entry
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.menu import Item, Menu
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Button, Layer
from gameui.render import colours

ROW, GAP, SECTION_GAP, MESSAGE_HEIGHT, LABEL_WIDTH = 30, 6, 14, 56, 92
SWITCHES = {
    ORDER: ("Left to right", "Each node's best move first", "Shuffled"),
    EQUALITY: ("A tie is enough to cut", "Cut only when α > β"),
    FAIL: ("Return the best value seen", "Never return a value outside α and β"),
}
NUMBERS = {
    "seed": "The same seed gives the same tree",
    "depth": "Moves from the root to the leaves",
    "branching": "Moves at each node",
}
SHAPES = {"chance": "Put chance nodes in it (Ctrl+5)", "uneven": "End some branches early (Ctrl+6)"}
HOW_TO_WRITE = (
    "A list is a choice and a number is a leaf. MAX ▲ starts, then MIN ▼. "
    'Chance ● is {"chance": [[0.5, 10], [0.5, 8]]}.'
)


class EditorPanel(Part):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, session: Session, editor: TreeEditor) -> None:
        self._ui, self._layer, self._rect, self._session, self.editor = ui, layer, rect, session, editor
        # Rows are taken from its foot, and the text gets the rest.
        self._free = rect.inflate(-ui.px(32), -ui.px(28))
        self._labels: list[tuple[str, Rect, bool]] = []
        self._add_search()
        self._add_generator()
        self._add_tree()

    def _row(self, height: float = ROW, gap: float = GAP) -> Rect:
        row = Rect(0, 0, self._free.width, self._ui.px(height))
        row.bottomleft = self._free.bottomleft
        self._free.height -= row.height + self._ui.px(gap)
        return row

    def _cells(self, row: Rect, weights: Sequence[float]) -> list[Rect]:
        gap, cells, left = self._ui.px(GAP), [], float(row.left)
        for weight in weights:
            width = (row.width + gap) * weight / sum(weights)
            cells.append(Rect(round(left), row.top, round(width) - gap, row.height))
            left += width
        return cells

    def _after_label(self, row: Rect, label: str, width: int, is_heading: bool = False) -> Rect:
        self._labels.append((label, row, is_heading))
        return Rect(row.left + width, row.top, row.width - width, row.height)

    def _heading(self, row: Rect, title: str, label: str, action: Callable[[], None], tip: str) -> Button:
        place = self._after_label(row, title, row.width - self._layer.button_width("Examples…"), True)
        return self._layer.button(place, label, action, tip)

    def _add_search(self) -> None:
        layer, px = self._layer, self._ui.px
        self._switches: dict[tuple[str, str], Button] = {}
        self._switch_rows = {option: self._row() for option in reversed(SWITCHES)}
        for key, (option, tips) in enumerate(SWITCHES.items(), start=2):
            row = self._switch_rows[option]
            cells = self._cells(row.move(px(LABEL_WIDTH), 0).clip(row), [1, 1, 1])
            for cell, choice, tip in zip(cells, option.choices, tips, strict=False):
                action = partial(self.editor.switch, option.name, choice)
                self._switches[option.name, choice] = layer.button(
                    cell, choice, action, f"{tip} (Ctrl+{key})"
                )
        algorithms = [algorithm for algorithm in algorithms_for(self._session.game) if algorithm.looks_ahead]
        cells = self._cells(
            self._row(), [layer.button_width(algorithm.title) - px(14) for algorithm in algorithms]
        )
        self._algorithms = {
            algorithm.name: layer.button(
                cell,
                algorithm.title,
                partial(self.editor.choose_algorithm, algorithm.name),
                f"{algorithm.description} (Ctrl+1)",
            )
            for algorithm, cell in zip(algorithms, cells, strict=True)
        }
        row = self._row(gap=SECTION_GAP)
        self._heading(row, "Search", "Options…", self._show_options, "Depth, trials and the rest (Ctrl+7)")

    def _add_generator(self) -> None:
        layer, canvas, px = self._layer, self._ui.canvas, self._ui.px
        self.numbers: dict[str, Entry] = {}
        for (name, tip), cell in zip(NUMBERS.items(), self._cells(self._row(), [1.1, 0.9, 1.1]), strict=True):
            label = name.capitalize()
            cell = cell.move(px(GAP) if self.numbers else 0, 0).clip(cell)
            place = self._after_label(cell, label, canvas.width_of(label, 13.5) + px(8))
            self.numbers[name] = layer.entry(place, "", 12, partial(self.editor.set_number, name), tip)
        row = self._row(gap=SECTION_GAP)
        tip = "Make a tree from the seed; again for the next (Ctrl+G)"
        place = self._heading(row, "Random tree", "Generate", self.editor.generate, tip).rect
        self._shapes = {}
        for name, tip in reversed(SHAPES.items()):
            width = layer.button_width(name) - px(4)
            place = Rect(place.left - px(GAP) - width, row.top, width, row.height)
            self._shapes[name] = layer.button(place, name, partial(self.editor.toggle_shape, name), tip)

    def _add_tree(self) -> None:
        layer, px, free = self._layer, self._ui.px, self._free
        place = self._after_label(self._row(), "Leaf", px(40))
        self._leaf_note = place.move(px(100), 0).clip(place)
        place.width = px(90)
        self.leaf = layer.entry(place, "", 24, self.editor.type_leaf, "The selected leaf's number")
        self.leaf.on_done = self._leave_leaf
        self._message = self._row(MESSAGE_HEIGHT)
        top = Rect(free.topleft, (free.width, px(ROW)))
        self._examples = self._heading(
            top, "Tree", "Examples…", self._show_examples, "Ready-made trees (Ctrl+B)"
        )
        place = free.move(0, px(ROW + GAP)).clip(free)
        # One character over the limit, so that a longer paste is refused and not quietly cut short.
        self.text = layer.entry(place, self.editor.draft.text, LONGEST_TEXT + 1, self.editor.type_tree)

    def _leave_leaf(self) -> None:
        if self.editor.draft.error_in == "leaf":
            self.editor.clear_error()

    def _show_examples(self) -> None:
        items = [Item(name, partial(self.editor.load_example, name)) for name in EXAMPLES]
        self._ui.open(Menu(self._ui, self._examples.rect, items))

    def _show_options(self) -> None:
        self._ui.open(
            PlayerChooser(self._ui, "What searches the tree?", self.editor.player, self.editor.seat)
        )

    def _next_algorithm(self) -> None:
        self.editor.choose_algorithm(_next_of(list(self._algorithms), self.editor.player.algorithm.name))

    def _next_choice(self, option: Choice) -> None:
        if current := self.editor.player.settings.get(option.name):
            self.editor.switch(option.name, _next_of(option.choices, current))

    def shortcuts(self) -> list[Shortcut]:
        starts = "0123456789-" if self.editor.selected_leaf else ""
        digits = {each: partial(self.leaf.begin_with, each) for each in starts}
        text: dict[str, Callable[[], None]] = {"ctrl+e": self.text.focus}
        buttons: list[Callable[[], None]] = [
            self._next_algorithm,
            *(partial(self._next_choice, option) for option in SWITCHES),
            *(partial(self.editor.toggle_shape, name) for name in SHAPES),
            self._show_options,
        ]
        numbered: dict[str, Callable[[], None]] = {
            f"ctrl+{key}": action for key, action in enumerate(buttons, start=1)
        }
        others: dict[str, Callable[[], None]] = {
            "ctrl+g": self.editor.generate,
            "ctrl+b": self._show_examples,
        }
        return [
            Shortcut("0 – 9", "Give the selected leaf a number", digits),
            Shortcut("Ctrl+E", "Edit the tree's text", text),
            Shortcut("Ctrl+G, B", "Generate a tree, or pick an example", others),
            Shortcut("Ctrl+1 – 7", "The algorithm, and its switches", numbered),
        ]

    def update(self, seconds: float) -> bool:
        self.editor.catch_up()
        draft, player, leaf = self.editor.draft, self.editor.player, self.editor.selected_leaf
        self.text.text = draft.text
        self.leaf.enabled = leaf is not None
        if not self.leaf.is_focused:
            self.leaf.text = leaf[1] if leaf else ""
        for name, entry in self.numbers.items():
            entry.text = draft.numbers[name]
        for name, entry in {"tree": self.text, "leaf": self.leaf, **self.numbers}.items():
            entry.is_wrong = name == draft.error_in
        for name, button in self._shapes.items():
            button.set(lit=draft.shape[name])
        for name, button in self._algorithms.items():
            button.set(lit=name == player.algorithm.name)
        for (name, choice), button in self._switches.items():
            button.set(lit=player.settings.get(name) == choice, visible=name in player.settings)
        return False

    def draw(self) -> None:
        canvas, px, player = self._ui.canvas, self._ui.px, self.editor.player
        canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        for label, row, is_heading in self._labels:
            canvas.text(label, row.midleft, 16 if is_heading else 13.5, anchor="midleft", bold=is_heading)
        message, colour = self.message
        canvas.paragraph(message, self._message, 12.5, colour)
        note = "Type a number to change it." if self.leaf.enabled else "Click a leaf, then type a number."
        canvas.text(
            note, self._leaf_note.midleft, 12.5, colours.MUTED, "midleft", width=self._leaf_note.width
        )
        if ORDER.name in player.settings:
            for option, row in self._switch_rows.items():
                canvas.text(option.label, row.midleft, 13.5, anchor="midleft")
        else:
            words = f"{player.description} Now: {player.summary or player.title}."
            words = f"{words} {player.algorithm.payoff_note}".rstrip()
            area = self._switch_rows[ORDER].union(self._switch_rows[FAIL])
            canvas.paragraph(words, area.move(0, px(4)), 13, colours.MUTED)

    @property
    def message(self) -> tuple[str, str]:
        """What stands under the text, and its colour."""
        position, notice = self._session.game_tree.position, self._session.notices.current
        if self.editor.draft.error:
            return self.editor.draft.error, colours.ERROR
        if notice:
            return notice.text, colours.ERROR if notice.is_error else colours.TEXT
        if position.is_over:
            return f"{position.verdict}. There is nothing to search.", colours.TEXT
        if moves := [each.last_move_name for each in position.lineage()[1:]]:
            return f"This is the part of the tree that lies after {', '.join(moves)}.", colours.TEXT
        return HOW_TO_WRITE, colours.MUTED


def _next_of(names: Sequence[str], current: str) -> str:
    return names[(names.index(current) + 1) % len(names)] if current in names else names[0]
