"""Nodes as a textbook draws them: ▲ for MAX, ▼ for MIN, ● for chance, and a box for each leaf."""

from collections.abc import Sequence

from pygame import Rect, Vector2

from engines.algorithms.base import Search
from engines.games.tree.rules import node_of
from engines.inspection.score import payoffs_text, plain_number
from gameui.layout.card_words import branch_label, is_cut
from gameui.layout.tree import Slot
from gameui.render import art, colours, fonts
from gameui.render.canvas import Canvas, Point
from gameui.render.cards import SMALLEST_WITH_TEXT, Cards, fitted
from gameui.render.node_style import LEAF_TEXT, leaf_style, symbol_lines, symbol_style

# In points, at a zoom of 1.
SYMBOL, LEAF_MARGIN, WIDEST_LEAF, GAP_ACROSS, GAP_DOWN = 24, 6, 96, 3, 42
HEIGHT, VISITS_HEIGHT = 43, 13  # of a symbol with its value below it; of one more line
FEW_LEAVES, FEW_LEVELS, MAGNIFIED = 14, 3, 1.4  # a tree this small is drawn larger
LETTER_ASIDE = -23  # from the middle of a symbol to the middle of its letter
CUT_ABOVE, CUT_LENGTH = 0.3, 6  # a share of the edge from its lower end; points to each side


class TextbookCards(Cards):
    edge_gap = 2

    def __init__(self, search: Search, scale: float) -> None:
        super().__init__(search, scale)
        self._role_at = search.role_at
        leaves = dict(node_of(search.position.state).leaves())
        separate = (
            payoffs_text(node.payoffs) for _, node in node_of(search.position.state).walk() if node.payoffs
        )
        longest = max([*map(plain_number, leaves.values()), *(text[1:-1] for text in separate)], key=len)
        width = min(max(SYMBOL, fonts.width_of(longest, LEAF_TEXT, bold=True) + LEAF_MARGIN), WIDEST_LEAF)
        is_small = len(leaves) * width <= FEW_LEAVES * SYMBOL and max(map(len, leaves)) <= FEW_LEVELS
        self._magnified = times = MAGNIFIED if is_small else 1
        below = VISITS_HEIGHT if search.statistics.has_detail_line else 0
        self.size = (round(width * times), round((HEIGHT + below) * times))
        self.cell = (self.size[0] + round(GAP_ACROSS * times), self.size[1] + round(GAP_DOWN * times))

    def draw(
        self, canvas: Canvas, rect: Rect, slot: Slot, zoom: float, selected: bool, hovered: bool
    ) -> None:
        canvas = Canvas(canvas.surface, canvas.scale * self._magnified)
        node, px = slot.node, canvas.px
        head = Rect(rect.topleft, (rect.width, px(SYMBOL)))
        lines = symbol_lines(node, self.view)
        if selected or hovered:
            frame = head.inflate(px(7), px(6))
            canvas.box(frame, colours.HOVER, 8, colours.SELECTION if selected else None, 2)
        if node.position.payoff is not None:
            box, number = leaf_style(node)
            canvas.box(head, *box)
            if zoom >= SMALLEST_WITH_TEXT:
                canvas.put(fitted(number, canvas.scale, head.width + px(3)), head.center)
        else:
            canvas.put(
                art.symbol(self._role_at(node.position), head.height, *symbol_style(node, self.view)),
                head.center,
            )
            if zoom >= SMALLEST_WITH_TEXT:
                letter = node.position.game.node_letter(node.position)
                canvas.text(
                    letter, (head.centerx + px(LETTER_ASIDE), head.centery), 11, colours.MUTED, bold=True
                )
            if slot.children and not (lines and zoom >= SMALLEST_WITH_TEXT):  # no value joins it to its edges
                canvas.dashes((head.midbottom, rect.midbottom), colours.FAINT)
        if zoom >= SMALLEST_WITH_TEXT:
            # Above two or more children there is room to spread.
            room = rect.width * (2 if len(slot.children) > 1 else 1) + px(8)
            for index, line in enumerate(lines):
                y = head.bottom + px(12 + VISITS_HEIGHT * index)
                canvas.put(fitted(line, canvas.scale, room), (head.centerx, y))

    def drawn_rect(self, rect: Rect, slot: Slot) -> Rect:
        if symbol_lines(slot.node, self.view):
            return rect
        return Rect(rect.topleft, (rect.width, rect.height * SYMBOL * self._magnified / self.size[1]))

    def edge(self, start: Point, end: Point) -> Sequence[Point]:
        return start, end

    def mark_edge(self, canvas: Canvas, slot: Slot, start: Point, end: Point) -> None:
        """Two strokes across a branch that was cut; a probability; the number of a first move."""
        node, top, bottom = slot.node, Vector2(start), Vector2(end)
        if top == bottom:
            return
        if is_cut(slot):
            along = (bottom - top).normalize() * canvas.scale
            across = along.rotate(90) * CUT_LENGTH
            for offset in (-2, 2):
                middle = bottom.lerp(top, CUT_ABOVE) + along * offset
                ends = (middle - across, middle + across)
                canvas.stroke([(each.x, each.y) for each in ends], colours.ERROR, 1.8)
            return
        label, middle = branch_label(node), top.lerp(bottom, 0.5)
        if label and canvas.scale >= SMALLEST_WITH_TEXT * self._scale:
            canvas.pill(label, (middle.x, middle.y), 11.5, colours.MUTED, colours.PANEL)


def cards_for(search: Search, scale: float) -> Cards:
    return (TextbookCards if search.position.game.textbook_style else Cards)(search, scale)
