"""The shapes of one node and of the edge above it: as a card, or as a textbook's symbol."""

from pygame import Surface

from engines.inspection.score import plain_number
from engines.inspection.snapshot import Node, Status
from engines.model.position import Position
from engines.rules import CHANCE
from gameui.export.exhibit import Exhibit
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
from gameui.layout.card_words import branch_label, edge_share, is_cut, under_more
from gameui.layout.tree import Slot
from gameui.render import cards, colours, textbook_cards
from gameui.render.boards import view_for
from gameui.render.canvas import Point
from gameui.render.card_style import colour_of_tag, result_lines, symbol_lines


class CardLook:
    """A node's shapes are placed from the middle of its top edge."""

    def __init__(self, exhibit: Exhibit) -> None:
        self.exhibit, self.view = exhibit, view_for(exhibit.search.position.game)
        sizes = cards.Cards(exhibit.search, 1)
        self.size: Point = sizes.size
        self.cell: Point = sizes.cell
        self.foot: float = self.size[1]  # where a node's edges start

    def mini(self, position: Position, scale: float) -> Surface:
        width, height = (round(side * scale) for side in self.view.mini_size)
        return self.view.mini(position, (width, height), self.exhibit.flipped)

    def shapes(self, slot: Slot) -> list[Shape]:
        node = slot.node
        if slot.hidden:
            middle = self.size[1] / 2
            return [
                Box((0, middle), self.size, colours.PANEL, 8, colours.LINE),
                Text(f"+{slot.hidden}", (0, middle - 9), 17, bold=True),
                Text("more", (0, middle + 11), 13, colours.MUTED),
                *(
                    Text(text, (0, middle + y), 10.5, colours.MUTED)
                    for text, y in zip(under_more(slot), cards.UNDER_MORE, strict=False)
                ),
            ]
        shapes = self._body(slot)
        if node.revealed:
            shapes += pill("revealed", (0, -5), 10.5, colours.PAGE, colours.REVEALED)
        elif tag := node.stats.tag:
            shapes += pill(tag.label, (0, -5), 10.5, colours.PAGE, colour_of_tag(tag))
        if node.child_count and not slot.children:
            shapes += self.badge(f"+{node.child_count}")
        return shapes

    def badge(self, text: str, ground: str = "") -> tuple[Shape, ...]:
        return pill(text, (0, self.size[1] + cards.BADGE_MIDDLE), 11, colours.TEXT, ground or colours.LINE)

    def _body(self, slot: Slot) -> list[Shape]:
        node, board_height, border = slot.node, self.view.mini_size[1], cards.emphasis(slot.node)
        ground, ink = (colours.PANEL, colours.MUTED) if node.is_ghost else (colours.CARD, colours.TEXT)
        lines = [
            (self.exhibit.name_of(node), 12.5, ink, False),
            *result_lines(node, self.view.side_colours, self.exhibit.raw),
        ]
        heights = cards.line_heights(node, board_height)
        return [
            Box((0, self.size[1] / 2), self.size, ground, 8, border or colours.LINE, 2 if border else 1),
            Board(node.position, (0, cards.MOVE_HEIGHT + board_height / 2), 0.3 if node.is_ghost else 1),
            *(
                fitted(text, (0, y), size, colour, bold, self.size[0] - 8)
                for (text, size, colour, bold), y in zip(lines, heights, strict=False)
            ),
        ]

    def edge(self, slot: Slot, start: Point, end: Point) -> Edge:
        return Edge(self._stroke(slot, start, end, curved=True))

    def _stroke(self, slot: Slot, start: Point, end: Point, curved: bool) -> Stroke:
        assert slot.parent is not None
        node, parent = slot.node, slot.parent.node
        if slot.hidden or node.is_ghost or node.revealed:
            colour = colours.FAINT if slot.hidden or node.is_ghost else colours.REVEALED
            return Stroke(start, end, colour, dashed=True, curved=curved)
        width = 2.5 if cards.emphasis(node) else 1.4
        if share := edge_share(node, parent):
            width = 1 + 8 * share
        return Stroke(start, end, cards.emphasis(node) or colours.FAINT, width, curved=curved)


class TextbookLook(CardLook):
    def __init__(self, exhibit: Exhibit) -> None:
        super().__init__(exhibit)
        nodes = [slot.node for slot in exhibit.picture.layout]
        widths = [
            width_of(text, size, bold) for node in nodes for text, size, _, bold in self._lines(node)[-1:]
        ]
        leaves = {plain_number(each.position.payoff) for each in nodes if each.position.payoff is not None}
        widest = max((width_of(text, textbook_cards.LEAF_TEXT, bold=True) for text in leaves), default=0)
        width = max(textbook_cards.SYMBOL + 4, widest + 10)
        height = textbook_cards.HEIGHT + (
            textbook_cards.VISITS_HEIGHT if exhibit.search.statistics.has_detail_line else 0
        )
        pitch = max(width + 8, *(each * 0.8 for each in widths), 62 * any(each.revealed for each in nodes))
        self.size, self.cell, self.foot = (
            (width, height),
            (pitch, height + textbook_cards.GAP_DOWN),
            height + 2,
        )

    def _lines(self, node: Node) -> list[tuple[str, float, str, bool]]:
        return symbol_lines(node, self.view.side_colours)

    def _body(self, slot: Slot) -> list[Shape]:
        node, side, lines = slot.node, textbook_cards.SYMBOL, self._lines(slot.node)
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
        side, emphasis, player = textbook_cards.SYMBOL, cards.emphasis(node), node.position.to_move
        if (payoff := node.position.payoff) is not None:
            ground, ink = (colours.PANEL, colours.MUTED) if node.is_ghost else (colours.HOVER, colours.TEXT)
            border = colours.LINE if node.is_ghost else emphasis or colours.FAINT
            return [
                Box(centre, (self.size[0], side), ground, 4, border, 2 if emphasis else 1),
                Text(plain_number(payoff), centre, textbook_cards.LEAF_TEXT, ink, not node.is_ghost),
            ]
        fill = border = colours.MUTED if player == CHANCE else self.view.side_colours[player]
        if node.is_ghost:
            fill, border = colours.PANEL, colours.mix(fill, colours.PANEL, 0.5)
        elif node.status is Status.SEARCHING:
            border = colours.TEXT
        return [Symbol(self.exhibit.role_of(node) or "chance", centre, side, fill, border)]

    def edge(self, slot: Slot, start: Point, end: Point) -> Edge:
        stroke, reach = self._stroke(slot, start, end, curved=False), textbook_cards.CUT_LENGTH
        if is_cut(slot):
            bars = tuple(Stroke((x, -reach), (x, reach), colours.ERROR, 1.8) for x in (-2, 2))
            return Edge(stroke, bars, 1 - textbook_cards.CUT_ABOVE, turns=True)
        label = branch_label(slot.node)
        return Edge(stroke, pill(label, (0, 0), 11.5, colours.MUTED, colours.PANEL) if label else ())
