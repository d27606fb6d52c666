"""The tree editor's pages for "for which x?" and "which order prunes most, and which least?"."""

from functools import partial
from math import isinf

from pygame import Event, Rect

from engines.inspection.score import plain_number
from engines.inspection.words import count_of
from engines.teaching.textbook.cases import Case
from gameui.controller.textbook.questions import slider_stops
from gameui.desktop.textbook.page import LABEL_SIZE, EditorPage
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.layout.scroll import Scroll
from gameui.render import colours

X_WIDTH, CASE_HEIGHT, CONDITION_SHARE = 84, 23, 0.3
NO_UNKNOWN = (
    "Click a leaf and type x. You then get the ranges of x in which the move, the leaves read and the cuts "
    "stay the same, and a slider that moves x."
)
WORKING = "Working it out…"


class CasesPage(EditorPage):
    title, tip = "Which x?", "For which values of an unknown leaf does the search go the same way?"

    def build(self) -> None:
        px, top = self.ui.px, self.row(0)
        self.slider = self.layer.slider(top.move(px(X_WIDTH), 0).clip(top), self._slide, "Move x")
        self._rest = rest = self.row(1, 4)
        self._scroll = Scroll(lambda: len(self.cases), rest.height // px(CASE_HEIGHT))
        first = Rect(rest.topleft, (rest.width, px(CASE_HEIGHT)))
        self.list = ScrollList(self.ui, self._scroll, first, self._choose, rest, rest.move(px(8), 0))
        self.cases: list[Case] = []
        self._stops: list[float] = []
        self._current: int | None = None

    def _slide(self, share: float) -> None:
        self.editor.move_x(self._stops[round(share * (len(self._stops) - 1))])

    def _choose(self, index: int) -> None:
        self.editor.move_x(self.cases[index].example)

    def handle(self, event: Event) -> bool:
        return self.list.handle(event)

    def update(self, seconds: float) -> bool:
        editor, answer = self.editor, self.editor.ask_cases()
        is_pending, cases, x = answer.is_pending, answer.result or [], editor.x
        self.slider.enabled = x is not None and not is_pending
        if cases != self.cases or not cases:
            leaves = editor.root.leaves()
            values = [value for path, value in leaves if path != editor.root.unknown and not isinf(value)]
            self.cases, self._stops = cases, slider_stops(cases, values)
        if x is not None:
            self.slider.notches = last = len(self._stops) - 1
            self.slider.value = min(range(last + 1), key=lambda stop: abs(self._stops[stop] - x)) / last
            current = next((index for index, case in enumerate(cases) if x in case), None)
            if current is not None and current != self._current:
                self._scroll.reveal(current)
            self._current = current
        return is_pending

    def draw(self) -> None:
        x, canvas = self.editor.x, self.ui.canvas
        label = "No x yet" if x is None else f"x = {plain_number(x)}"
        canvas.text(
            label, self.row(0).midleft, 14, anchor="midleft", bold=True, width=self.ui.px(X_WIDTH - 4)
        )
        if self.cases:
            self.list.draw(self._draw_case, self._current, colours.HOVER, colours.HOVER)
        else:
            self.note(
                NO_UNKNOWN if x is None else self.editor.draft.questions.cases.error or WORKING, self._rest
            )

    def _draw_case(self, index: int, row: Rect) -> None:
        case, canvas = self.cases[index], self.ui.canvas
        left, right = self.cells(row.inflate(-self.ui.px(12), 0), [CONDITION_SHARE, 1 - CONDITION_SHARE])
        size = canvas.fitting_size(case.condition, LABEL_SIZE, left.width)
        canvas.text(case.condition, left.midleft, size, anchor="midleft", width=left.width)
        canvas.text(case.summary, right.midleft, 12.5, colours.MUTED, "midleft", width=right.width)


class OrdersPage(EditorPage):
    title, tip = "Order", "Which order of the branches prunes most, and which least?"

    def build(self) -> None:
        self._rows = {"best": self.row(3), "worst": self.row(4)}
        self._buttons = {
            name: self.layer.button(
                self.cells(row, [1.2, 1])[1],
                f"Apply the {name}",
                partial(self._apply, name),
                f"Rearrange the tree in the {name} order; Undo brings it back",
            )
            for name, row in self._rows.items()
        }

    def _apply(self, name: str) -> None:
        if orders := self.editor.ask_orders().result:
            self.editor.apply_order(getattr(orders, name))

    def update(self, seconds: float) -> bool:
        answer = self.editor.ask_orders()
        is_pending, orders = answer.is_pending, answer.result
        for name, button in self._buttons.items():
            button.set(enabled=orders is not None and getattr(orders, name) is not orders.given)
        return is_pending

    def draw(self) -> None:
        answer = self.editor.draft.questions.orders
        if (orders := answer.result) is None:
            self.note(answer.error or WORKING, self.row(0, 3))
            return
        question = "How many leaves does alpha-beta read, from left to right, if the branches are rearranged?"
        self.note(question, self.row(0, 2).move(0, self.ui.px(4)))
        lines = {"This order": (orders.given, self.row(2))}
        lines |= {
            f"{name.capitalize()} order": (getattr(orders, name), row) for name, row in self._rows.items()
        }
        for label, (order, row) in lines.items():
            text = f"{label}: {count_of(order.leaves, 'leaf', 'leaves')}"
            self.ui.canvas.text(text, row.midleft, LABEL_SIZE, anchor="midleft")
