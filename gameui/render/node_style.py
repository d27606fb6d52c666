"""How a node and the edge above it are styled. The window and exported pictures both draw from this.

Sizes are in points.
"""

from typing import NamedTuple

from engines.inspection.score import NOT_FULLY_CHECKED
from engines.inspection.snapshot import Node, Status
from engines.inspection.statistics import Tag, Tone
from engines.inspection.words import leaf_text
from gameui.layout.card_words import edge_share, result_of, under_more, under_symbol
from gameui.layout.tree import Slot
from gameui.render import colours
from gameui.render.boards.view import BoardView

MOVE_HEIGHT, SCORE_HEIGHT, DETAIL_HEIGHT, PRIOR_HEIGHT = 21, 26, 16, 17  # of a card's lines
LEAF_TEXT = 13

Line = tuple[str, float, str, bool]  # text, size, colour, bold


class BoxStyle(NamedTuple):
    """In the order of `Canvas.box`'s arguments."""

    fill: str
    radius: float
    border: str
    border_width: float


def emphasis(node: Node) -> str | None:
    """The colour for a node that is being searched, or that is on the best line."""
    if node.status is Status.SEARCHING:
        return colours.TEXT
    return colours.BEST if node.on_best_line else None


def card_box(node: Node) -> BoxStyle:
    fill, border = colours.PANEL if node.is_unsearched else colours.CARD, emphasis(node)
    return BoxStyle(fill, 8, border or colours.LINE, 2 if border else 1)


def board_opacity(node: Node) -> float:
    return 0.3 if node.is_unsearched else 1


def card_lines(
    node: Node, name: str, view: BoardView, raw: bool, has_note: bool = True
) -> list[tuple[Line, float]]:
    """The move above a card's board and the result below it, each with its distance from the card's top."""
    lines: list[Line] = [(name, 12.5, colours.MUTED if node.is_unsearched else colours.TEXT, False)]
    for text, tone in result_of(node, raw):
        if tone is Tone.MEAN:
            lines.append((text, 15, _colour_of_mover(node, view), True))
        else:
            lines.append((text, *_text_style(tone)))
    above, below = MOVE_HEIGHT / 2 + 1, MOVE_HEIGHT + view.mini_size[1] + SCORE_HEIGHT / 2
    heights = [above, below, below + DETAIL_HEIGHT]
    if node.stats.prior is not None:  # level with its siblings', whatever stands above it
        heights[len(lines) - 1 :] = [below + DETAIL_HEIGHT + PRIOR_HEIGHT]
    if node.is_not_fully_checked and has_note:  # two small lines in place of a large one
        lines.append((NOT_FULLY_CHECKED, 10, colours.MUTED, False))
        heights = [above, below - 4, below + 9]
    return list(zip(lines, heights, strict=False))


def more_lines(slot: Slot) -> list[tuple[Line, float]]:
    """The lines of a "+27 more" card, each with its distance below the card's middle."""
    notes = [(text, 10.5, colours.MUTED, False) for text in under_more(slot)]
    lines = [(f"+{slot.hidden}", 17, colours.TEXT, True), ("more", 13, colours.MUTED, False), *notes]
    return list(zip(lines, (-9, 11, 29, 43), strict=False))


def tags_of(node: Node) -> list[tuple[str, str]]:
    """The labels on a node's top edge, with their colours. The last matters most."""
    tags = [(tag.label, colour_of_tag(tag))] if (tag := node.stats.tag) else []
    return [*tags, ("revealed", colours.REVEALED)] if node.revealed else tags


def colour_of_tag(tag: Tag) -> str:
    return colours.TABLE if tag.is_looked_up else colours.QUIESCENCE


def edge_style(node: Node, parent: Node) -> tuple[str, float]:
    """The colour and width of the edge down to a searched node."""
    colour = emphasis(node)
    if share := edge_share(node, parent):
        return colour or colours.FAINT, 1 + 8 * share
    return colour or colours.FAINT, 2.5 if colour else 1.4


def leaf_style(node: Node) -> tuple[BoxStyle, Line]:
    """A textbook leaf's box, and the number in it."""
    number = leaf_text(node.position)
    if node.is_unsearched:
        return BoxStyle(colours.PANEL, 4, colours.LINE, 1), (number, LEAF_TEXT, colours.MUTED, False)
    border = emphasis(node)
    box = BoxStyle(colours.HOVER, 4, border or colours.FAINT, 2 if border else 1)
    return box, (number, LEAF_TEXT, colours.TEXT, True)


def symbol_style(node: Node, view: BoardView) -> tuple[str, str]:
    """The fill and outline of a textbook node's ▲, ▼ or ●."""
    colour = view.paint_of(node.position.to_move)
    if node.is_unsearched:
        return colours.PANEL, colours.mix(colour, colours.PANEL, 0.5)
    return colour, colours.TEXT if node.status is Status.SEARCHING else colour


def symbol_lines(node: Node, view: BoardView) -> list[Line]:
    """The lines under a textbook node."""
    lines: list[Line] = []
    for text, tone in under_symbol(node):
        if tone is Tone.MEAN:
            lines.append((text, 13, _colour_of_mover(node, view), True))
        elif tone is Tone.DETAIL:
            lines.append((text, 10.5, colours.MUTED, False))
        else:
            is_best = node.on_best_line and tone is Tone.RESULT
            lines.append((text, 14, colours.BEST if is_best else _text_style(tone)[1], True))
    return lines


def _text_style(tone: Tone) -> tuple[float, str, bool]:
    return {
        Tone.RESULT: (15, colours.TEXT, True),
        Tone.SO_FAR: (15, colours.MUTED, True),
        Tone.BOUND: (12, colours.MUTED, False),
        Tone.DETAIL: (11.5, colours.MUTED, False),
        Tone.PRIOR: (11.5, colours.PRIOR, False),
        Tone.UNSEARCHED: (12, colours.MUTED, False),
        Tone.CHOICE: (12, colours.BEST, False),
    }[tone]


def _colour_of_mover(node: Node, view: BoardView) -> str:
    assert node.position.previous is not None
    return view.colour_of(node.position.previous.to_move)
