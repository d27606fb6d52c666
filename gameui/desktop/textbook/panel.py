"""The panel that edits a textbook tree: its text, the selected node's value, and one of several pages."""

from collections.abc import Callable
from functools import partial

from pygame import Event, Rect

from engines.errors import InputError
from engines.model.game import LONGEST_TEXT
from gameui.controller.play.notices import Notice, as_sentence
from gameui.controller.session import Session
from gameui.controller.textbook.editor import EXAMPLES, TreeEditor
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.textbook.node_page import NodePage
from gameui.desktop.textbook.page import GAP, LABEL_SIZE, ROW, ROWS
from gameui.desktop.textbook.question_pages import CasesPage, OrdersPage
from gameui.desktop.textbook.random_page import SHAPES, RandomPage
from gameui.desktop.textbook.search_page import SearchPage, cycling_actions, show_options
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.menu import Item, Menu
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import weighted_cells
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours

PAGES = (SearchPage, NodePage, RandomPage, CasesPage, OrdersPage)
SECTION_GAP, MESSAGE_HEIGHT, VALUE_LABEL_WIDTH, VALUE_WIDTH = 14, 56, 56, 96
HOW_TO_WRITE = (
    "A list is a choice and a number is a leaf. MAX ▲ starts, then MIN ▼. "
    "Examples… shows names, chance ●, payoffs and more."
)


class EditorPanel(Part):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, session: Session, editor: TreeEditor) -> None:
        self._ui, self._layer, self._rect, self._session, self.editor = ui, layer, rect, session, editor
        # Rows are taken from its foot, and the text gets the rest.
        self._free = rect.inflate(-ui.px(32), -ui.px(28))
        self._add_pages()
        self._add_tree()

    def _row(self, height: float = ROW, gap: float = GAP) -> Rect:
        row = Rect(0, 0, self._free.width, self._ui.px(height))
        row.bottomleft = self._free.bottomleft
        self._free.height -= row.height + self._ui.px(gap)
        return row

    def _add_pages(self) -> None:
        layer, px = self._layer, self._ui.px
        area = self._row(ROWS * (ROW + GAP) - GAP, gap=SECTION_GAP)
        self.page = PAGES[self.editor.draft.page](self._ui, layer, area, self.editor)
        self._tabs_row = row = self._row(gap=SECTION_GAP)
        cells = weighted_cells(row, [layer.button_width(page.title) - px(10) for page in PAGES], px(2))
        self._tabs = [
            layer.button(cell, page.title, partial(self._turn_to, index), page.tip)
            for index, (page, cell) in enumerate(zip(PAGES, cells, strict=True))
        ]

    def _turn_to(self, page: int) -> None:
        self.editor.draft.page = page

    def _add_tree(self) -> None:
        layer, px, free, editor = self._layer, self._ui.px, self._free, self.editor
        self._value_row = row = self._row()
        place = Rect(row.left + px(VALUE_LABEL_WIDTH), row.top, px(VALUE_WIDTH), row.height)
        tip = "A leaf's number, inf, x or <3, 8>; or the static value of another node"
        self.value = layer.entry(place, "", 100, partial(editor.type_field, "value"), tip)
        self.value.on_done = partial(editor.leave_field, "value")
        self._message = self._row(MESSAGE_HEIGHT)
        self._heading = Rect(free.topleft, (free.width, px(ROW)))
        place = self._heading.move(free.width - layer.button_width("Examples…"), 0).clip(self._heading)
        self._examples = layer.button(place, "Examples…", self._show_examples, "Ready-made trees (Ctrl+B)")
        width = layer.button_width("Exercise")
        place = Rect(place.left - px(GAP) - width, place.top, width, place.height)
        layer.button(
            place, "Exercise", self._make_exercise, "Work this search out by hand, or print it as a sheet"
        )
        place = free.move(0, px(ROW + GAP)).clip(free)
        # One character over the limit, so that a longer paste is refused and not quietly cut short.
        self.text = layer.entry(place, editor.draft.text, LONGEST_TEXT + 1, editor.type_tree)

    def _show_examples(self) -> None:
        items = [Item(name, partial(self.editor.load_example, name)) for name in EXAMPLES]
        self._ui.open(Menu(self._ui, self._examples.rect, items))

    def _make_exercise(self) -> None:
        from gameui.desktop.exercises.page import open_exercise_on

        try:
            open_exercise_on(self._ui, self.editor.root, self.editor.player)
        except InputError as error:
            self._session.notices.current = Notice(as_sentence(error), is_error=True)

    def shortcuts(self) -> list[Shortcut]:
        editor = self.editor
        starts = "" if editor.root.at(editor.selected).children else "0123456789-x"
        digits = {each: partial(self.value.begin_with, each) for each in starts}
        text: dict[str, Callable[[], None]] = {"ctrl+e": self.text.focus}
        buttons: list[Callable[[], None]] = [
            *cycling_actions(editor),
            *(partial(editor.toggle_shape, name) for name in SHAPES),
            partial(show_options, self._ui, editor),
        ]
        numbered = {f"ctrl+{key}": action for key, action in enumerate(buttons, start=1)}
        others: dict[str, Callable[[], None]] = {"ctrl+g": editor.generate, "ctrl+b": self._show_examples}
        return [
            Shortcut("0 – 9, X", "Give the selected leaf a number, or x", digits),
            Shortcut("Ctrl+E", "Edit the tree's text", text),
            Shortcut("Ctrl+G, B", "Generate a tree, or pick an example", others),
            Shortcut("Ctrl+1 – 7", "The algorithm, and its switches", numbered),
        ]

    def handle(self, event: Event) -> bool:
        return self.page.handle(event)

    def update(self, seconds: float) -> bool:
        self.editor.catch_up()
        draft = self.editor.draft
        self.text.text = draft.text
        if not self.value.is_focused:
            self.value.text = self.editor.field_text("value") or ""
        for name, entry in {"tree": self.text, "value": self.value, **self.page.entries}.items():
            entry.is_wrong = name == draft.error_in
        for index, tab in enumerate(self._tabs):
            tab.set(lit=index == draft.page)
        return self.page.update(seconds)

    def draw(self) -> None:
        canvas, px, editor, row = self._ui.canvas, self._ui.px, self.editor, self._value_row
        canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        canvas.text("Tree", self._heading.midleft, 16, anchor="midleft", bold=True)
        message, colour = self.message
        canvas.paragraph(message, self._message, canvas.size_to_hold(message, self._message, 12.5), colour)
        is_leaf = not editor.root.at(editor.selected).children
        canvas.text("Value" if is_leaf else "Static", row.midleft, LABEL_SIZE, anchor="midleft")
        note = f"of {editor.selected_name}" if editor.selected else "of the root, or click a node"
        note = note if is_leaf else f"value {note}"
        left = self.value.rect.right + px(10)
        canvas.text(note, (left, row.centery), 12.5, colours.MUTED, "midleft", width=row.right - left)
        tabs = self._tabs_row
        canvas.fill(Rect(tabs.left, tabs.bottom + px(SECTION_GAP / 2), tabs.width, 1), colours.LINE)
        self.page.draw()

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
        if remark := self.editor.remark:
            return remark, colours.TEXT
        if moves := [each.last_move_name for each in position.lineage()[1:]]:
            return f"This is the part of the tree that lies after {', '.join(moves)}.", colours.TEXT
        return HOW_TO_WRITE, colours.MUTED
