"""The shapes of one node and of the edge above it: as a card, or as a textbook's symbol."""

from pygame import Surface

from engines.games.tree.rules import node_of
from engines.inspection.snapshot import Node
from engines.inspection.words import leaf_text, what_is_below
from engines.model.game import Position
from gameui.export.exported_tree import ExportedTree
from gameui.export.pictures.shapes import (
    Board,
    Box,
    Edge,
    Shape,
    Stroke,
    Symbol,
    Text,
    fitted,
    pill,
    width_of,
)
from gameui.layout.card_words import branch_label, is_cut
from gameui.layout.tree import Slot
from gameui.render import cards, colours, textbook_cards
from gameui.render import node_style as style
from gameui.render.boards import view_for
from gameui.render.canvas import Point


class CardShapes:
    """A node's shapes are placed from the middle of its top edge."""

    def __init__(self, exported: ExportedTree) -> None:
        self.exported, self.view = exported, view_for(exported.search.position.game)
        sizes = cards.Cards(exported.search, 1)
        self.size: Point = sizes.size
        self.cell: Point = sizes.cell
        self.foot: float = self.size[1]  # where a node's edges start

    def head_size(self, node: Node) -> Point:
        """Of what stands for the node itself, without any lines under it."""
        return self.size

    def mini(self, position: Position, scale: float) -> Surface:
        width, height = (round(side * scale) for side in self.view.mini_size)
        return self.view.mini(position, (width, height), self.exported.flipped)

    def shapes(self, slot: Slot) -> list[Shape]:
        node = slot.node
        if slot.hidden:
            middle = self.size[1] / 2
            texts = (Text(line[0], (0, middle + y), *line[1:]) for line, y in style.more_lines(slot))
            return [Box((0, middle), self.size, colours.PANEL, 8, colours.LINE), *texts]
        shapes = self._body(slot)
        for label, colour in style.tags_of(node)[-1:]:
            shapes += pill(label, (0, -5), 10.5, colours.PAGE, colour)
        if node.child_count and not slot.children:
            shapes += self.badge(what_is_below(node))
        return shapes

    def badge(self, text: str, background: str = "") -> tuple[Shape, ...]:
        return pill(
            text, (0, self.size[1] + cards.BADGE_MIDDLE), 11, colours.TEXT, background or colours.LINE
        )

    def _body(self, slot: Slot) -> list[Shape]:
        node, (width, height) = slot.node, self.size
        lines = style.card_lines(node, self.exported.name_of(node), self.view, self.exported.raw)
        return [
            Box((0, height / 2), self.size, *style.card_box(node)),
            Board(
                node.position, (0, style.MOVE_HEIGHT + self.view.mini_size[1] / 2), style.board_opacity(node)
            ),
            *(fitted(text, (0, y), size, colour, bold, width - 8) for (text, size, colour, bold), y in lines),
        ]

    def edge(self, slot: Slot, start: Point, end: Point) -> Edge:
        return Edge(self._stroke(slot, start, end, curved=True))

    def _stroke(self, slot: Slot, start: Point, end: Point, curved: bool) -> Stroke:
        assert slot.parent is not None
        node, parent = slot.node, slot.parent.node
        if slot.hidden or node.is_unsearched or node.revealed:
            colour = colours.FAINT if slot.hidden or node.is_unsearched else colours.REVEALED
            return Stroke(start, end, colour, dashed=True, curved=curved)
        return Stroke(start, end, *style.edge_style(node, parent), curved=curved)


class TextbookShapes(CardShapes):
    def __init__(self, exported: ExportedTree) -> None:
        super().__init__(exported)
        nodes = [slot.node for slot in exported.frame.layout]
        last_lines = [line for node in nodes for line in style.symbol_lines(node, self.view)[-1:]]
        widths = [width_of(text, size, bold) for text, size, _, bold in last_lines]
        leaves = {leaf_text(each.position) for each in nodes}
        widest = max((width_of(text, style.LEAF_TEXT, bold=True) for text in leaves), default=0)
        width = max(textbook_cards.SYMBOL + 4, widest + 10)
        has_detail = exported.search.statistics.has_detail_line
        height = textbook_cards.HEIGHT + (textbook_cards.VISITS_HEIGHT if has_detail else 0)
        tag_width = 62 if any(each.revealed for each in nodes) else 0
        closed = [each for each in nodes if each.child_count and not each.children]
        badge_widths = [width_of(what_is_below(each), 11) + 16 for each in closed]
        for_labels = textbook_cards.width_for_labels(node_of(exported.search.position.state))
        pitch = max(width + 8, for_labels + 4, *badge_widths, *(each * 0.8 for each in widths), tag_width)
        self.size, self.cell = (width, height), (pitch, height + textbook_cards.GAP_DOWN)
        self.foot = height + 2

    def head_size(self, node: Node) -> Point:
        side = textbook_cards.SYMBOL
        return self.size[0] if node.position.is_over else side, side

    def _body(self, slot: Slot) -> list[Shape]:
        node, side, lines = slot.node, textbook_cards.SYMBOL, style.symbol_lines(slot.node, self.view)
        shapes = self._head(node, (0, side / 2))
        if slot.children and not lines:  # no value joins it to its edges
            shapes.append(Stroke((0, side), (0, self.foot), colours.FAINT, dashed=True))
        room = self.cell[0] * (2 if len(slot.children) > 1 else 1) - 2
        for index, (text, size, colour, bold) in enumerate(lines):
            shapes.append(
                fitted(text, (0, side + 11 + textbook_cards.VISITS_HEIGHT * index), size, colour, bold, room)
            )
        return shapes

    def _head(self, node: Node, centre: Point) -> list[Shape]:
        side = textbook_cards.SYMBOL
        if node.position.payoff is not None:
            box, number = style.leaf_style(node)
            return [Box(centre, (self.size[0], side), *box), Text(number[0], centre, *number[1:])]
        return [
            Symbol(
                self.exported.role_of(node) or "chance", centre, side, *style.symbol_style(node, self.view)
            ),
            *(
                Text(text, (centre[0] + across, centre[1]), textbook_cards.LABEL_TEXT, colours.MUTED, True)
                for text, across in textbook_cards.side_labels(node.position)
            ),
        ]

    def edge(self, slot: Slot, start: Point, end: Point) -> Edge:
        stroke, reach = self._stroke(slot, start, end, curved=False), textbook_cards.CUT_LENGTH
        if is_cut(slot):
            bars = tuple(Stroke((x, -reach), (x, reach), colours.ERROR, 1.8) for x in (-2, 2))
            return Edge(stroke, bars, 1 - textbook_cards.CUT_ABOVE, turns=True)
        label = branch_label(slot.node)
        return Edge(stroke, pill(label, (0, 0), 11.5, colours.MUTED, colours.PANEL) if label else ())
