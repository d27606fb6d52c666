"""Nodes as a textbook draws them: ▲ for MAX, ▼ for MIN, ● for chance, and a box for each leaf."""

from collections.abc import Sequence

from pygame import Rect, Vector2

from engines.algorithms.base import Search
from engines.games.tree.nodes import TreeNode
from engines.games.tree.rules import node_of
from engines.inspection.score import payoffs_text, plain_number
from engines.model.game import Position
from gameui.layout.card_words import branch_label, is_cut, leaf_caption, static_label
from gameui.layout.tree import Slot
from gameui.render import art, colours, fonts
from gameui.render.canvas import Canvas, Point
from gameui.render.cards import SMALLEST_WITH_TEXT, Cards, fitted
from gameui.render.node_style import LEAF_TEXT, leaf_style, symbol_lines, symbol_style

# In points, at a zoom of 1.
SYMBOL, LEAF_MARGIN, WIDEST_LEAF, GAP_ACROSS, GAP_DOWN = 24, 6, 96, 3, 42
HEIGHT, VISITS_HEIGHT = 43, 13  # of a symbol with its value below it; of one more line
FEW_LEAVES, FEW_LEVELS, MAGNIFIED = 14, 3, 1.4  # a tree this small is drawn larger
LABEL_ASIDE, LABEL_TEXT = 17, 11  # from the middle of a symbol to the near end of a label beside it
WIDEST_LABEL, CAPTION_TEXT, COUNTS_WIDTH = 72, 14, 44
CUT_ABOVE, CUT_LENGTH = 0.3, 6  # a share of the edge from its lower end; points to each side


def side_labels(position: Position) -> list[tuple[str, float]]:
    """An inner node's name on its left and its static value on its right, with the middle of each."""
    texts = {-1: position.game.node_letter(position), 1: static_label(node_of(position.state))}
    shown = {side: _shortened(text) for side, text in texts.items() if text}
    return [(text, side * (LABEL_ASIDE + _label_width(text) / 2)) for side, text in shown.items()]


def width_for_labels(root: TreeNode) -> int:
    """What each leaf needs, if names, static values and counts are to stay clear of their neighbours."""
    needed: list[float] = [COUNTS_WIDTH if root.visits else 0]
    for path, node in root.walk():
        if not node.children and (caption := leaf_caption(node)):
            needed.append(min(fonts.width_of(caption, CAPTION_TEXT, bold=True), WIDEST_LABEL))
        elif path and (node.name or node.has_static):
            widest = max(_label_width(_shortened(text)) for text in (node.name, static_label(node)))
            needed.append(2 * (LABEL_ASIDE + widest) / len(node.children))
    return round(max(needed))


def _label_width(text: str) -> int:
    return fonts.width_of(text, LABEL_TEXT, bold=True) if text else 0


def _shortened(text: str) -> str:
    while len(text) > 2 and _label_width(text) > WIDEST_LABEL:
        text = text[:-2] + "…"
    return text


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
        width = max(width, width_for_labels(node_of(search.position.state)))
        is_small = len(leaves) * width <= FEW_LEAVES * SYMBOL and max(map(len, leaves)) <= FEW_LEVELS
        self._magnified = times = MAGNIFIED if is_small else 1
        below = VISITS_HEIGHT if search.statistics.has_detail_line else 0
        self.size = (round(width * times), round((HEIGHT + below) * times))
        self.cell = (self.size[0] + round(GAP_ACROSS * times), self.size[1] + round(GAP_DOWN * times))

    def draw(
        self, canvas: Canvas, rect: Rect, slot: Slot, zoom: float, selected: bool, hovered: bool
    ) -> None:
        canvas = canvas.zoomed(self._magnified)
        node, px = slot.node, canvas.px
        head = Rect(rect.topleft, (rect.width, px(SYMBOL)))
        lines = symbol_lines(node, self.view)
        if selected or hovered:
            narrower = 0 if node.position.is_over else head.width - px(SYMBOL)  # to keep clear of its labels
            frame = head.inflate(px(7) - narrower, px(6))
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
                for text, across in side_labels(node.position):
                    at = (head.centerx + px(across), head.centery)
                    canvas.text(text, at, LABEL_TEXT, colours.MUTED, bold=True)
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
