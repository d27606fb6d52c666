"""The size and colour of a card's words."""

from engines.inspection.score import NOT_FULLY_CHECKED
from engines.inspection.snapshot import Node
from engines.inspection.statistics import Tag, Tone
from gameui.layout.card_words import result_of, under_symbol
from gameui.render import colours

Line = tuple[str, float, str, bool]  # text, size, colour, bold


def _look(tone: Tone) -> tuple[float, str, bool]:
    return {
        Tone.RESULT: (15, colours.TEXT, True),
        Tone.SO_FAR: (15, colours.MUTED, True),
        Tone.BOUND: (12, colours.MUTED, False),
        Tone.DETAIL: (11.5, colours.MUTED, False),
        Tone.GHOST: (12, colours.MUTED, False),
        Tone.CHOICE: (12, colours.BEST, False),
    }[tone]


def colour_of_tag(tag: Tag) -> str:
    return colours.TABLE if tag.is_looked_up else colours.QUIESCENCE


def result_lines(node: Node, side_colours: tuple[str, ...], raw: bool) -> list[Line]:
    lines = [
        (text, 15, _colour_of_mover(node, side_colours), True) if tone is Tone.MEAN else (text, *_look(tone))
        for text, tone in result_of(node, raw)
    ]
    return [*lines, (NOT_FULLY_CHECKED, 10, colours.MUTED, False)] if node.is_not_fully_checked else lines


def symbol_lines(node: Node, side_colours: tuple[str, ...]) -> list[Line]:
    """Under a textbook's node."""
    lines: list[Line] = []
    for text, tone in under_symbol(node):
        if tone is Tone.MEAN:
            lines.append((text, 13, _colour_of_mover(node, side_colours), True))
        elif tone is Tone.DETAIL:
            lines.append((text, 10.5, colours.MUTED, False))
        else:
            is_best = node.on_best_line and tone is Tone.RESULT
            lines.append((text, 14, colours.BEST if is_best else _look(tone)[1], True))
    return lines


def _colour_of_mover(node: Node, side_colours: tuple[str, ...]) -> str:
    assert node.position.previous is not None
    return side_colours[node.position.previous.to_move]
