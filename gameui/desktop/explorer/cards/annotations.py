"""What is written around the cards: α and β, the nodes that an explanation cites, and the search's notes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pygame import Rect

from engines.inspection.description import Description
from gameui.desktop.explorer.cards.drawing import TreeDrawing
from gameui.layout.tree import Slot
from gameui.render import colours
from gameui.render.canvas import Canvas

TAG_SIZE, LABEL_SIZE, LABEL_LINE = 11.5, 12, 15  # points


class Label(NamedTuple):
    """A node's α and β."""

    rect: Rect
    lines: tuple[str, ...]


def annotate(
    canvas: Canvas, drawing: TreeDrawing, focus: Slot, description: Description, stepping: bool
) -> None:
    citations = dict(description.cited if focus.parent else ())  # the best line already answers for the root
    taken = []
    for path, tag in citations.items():
        if cited := drawing.layout.by_path.get(path):
            taken += _draw_citation(canvas, drawing, cited, tag)
    slot: Slot | None = focus
    while slot:
        node = slot.node
        variables = node.stats.variables(description.raw, on_entry=not stepping)
        if variables and (stepping or (node.path and not node.revealed)):
            words = variables if stepping else ("on entry:", *variables)
            if label := place_label(canvas, drawing, slot, words, taken):
                _draw_label(canvas, label, colours.SELECTION if slot is focus else colours.TEXT)
                taken.append(label.rect)
        # While stepping, every node on the way down shows its window, so that they can be seen to narrow.
        slot = slot.parent if stepping else None


def _draw_citation(canvas: Canvas, drawing: TreeDrawing, slot: Slot, tag: str) -> list[Rect]:
    """Returns the place of its tag, if it has one."""
    card = drawing.cards.drawn_rect(drawing.card_rect(slot), slot)
    ring = card.inflate(2 * canvas.px(4), 2 * canvas.px(4))
    canvas.frame(ring, colours.CITED, 11, 2)
    drawing.draw_tags(canvas, drawing.card_rect(slot), slot)  # again, or the ring would cross them out
    above = ring.centerx, ring.top - canvas.px(6) - drawing.tags_height(canvas, slot)
    return [canvas.pill(tag, above, TAG_SIZE, colours.PAGE, colours.CITED)] if tag else []


def place_label(
    canvas: Canvas, drawing: TreeDrawing, slot: Slot, words: Sequence[str], taken: Sequence[Rect] = ()
) -> Label | None:
    """The first place that covers nothing else. Failing that, the first that covers no other card."""
    card, viewport = drawing.card_rect(slot), drawing.camera.viewport
    if not card.colliderect(viewport):
        return None
    rows = range(max(0, slot.row - 1), min(slot.row + 2, len(drawing.layout.rows)))
    cards = [rect for row in rows for each, rect in drawing.cards_in(row).items() if each is not slot]
    marks = [*taken, *(badge for row in rows for badge in drawing.badges_in(canvas, row))]
    labels = [
        each
        for each in _labels_around(canvas, drawing, slot, words)
        if viewport.contains(each.rect) and each.rect.collidelist(cards) < 0
    ]
    return min(labels, key=lambda each: each.rect.collidelist(marks) >= 0, default=None)


def _labels_around(canvas: Canvas, drawing: TreeDrawing, slot: Slot, words: Sequence[str]) -> Iterator[Label]:
    """On one line: above the card, or beside it. Then on several: beside it, or over its own board."""
    card, viewport = drawing.card_rect(slot), drawing.camera.viewport
    px, line = canvas.px, "   ".join(words)
    wide = Rect(0, 0, canvas.width_of(line, LABEL_SIZE) + px(12), px(LABEL_LINE + 2))
    width = max(canvas.width_of(each, LABEL_SIZE) for each in words) + px(2)
    tall = Rect(0, 0, width, px(LABEL_LINE) * len(words) + px(2))
    above = wide.move_to(midbottom=(card.centerx, card.top - px(2) - drawing.tags_height(canvas, slot)))
    yield Label(above.move_to(left=above.clamp(viewport).left), (line,))
    for rect, lines in ((wide, (line,)), (tall.inflate(px(8), 0), tuple(words))):
        yield Label(rect.move_to(midleft=(card.right + px(8), card.centery)), lines)
        yield Label(rect.move_to(midright=(card.left - px(8), card.centery)), lines)
    if not slot.node.position.game.textbook_style:  # there it would hide the node itself
        yield Label(tall.move_to(center=card.move(0, -px(3)).center).clamp(viewport), tuple(words))
    for rect in (wide.move_to(midbottom=card.midtop), wide.move_to(midtop=card.midbottom)):
        yield Label(rect.clamp(viewport), (line,))


def _draw_label(canvas: Canvas, label: Label, colour: str) -> None:
    canvas.box(label.rect, colours.PAGE, 7)
    for index, line in enumerate(label.lines):
        y = label.rect.top + canvas.px(1 + LABEL_LINE * (index + 0.5))
        canvas.text(line, (label.rect.centerx, y), LABEL_SIZE, colour)


def draw_notes(canvas: Canvas, corner: tuple[int, int], lines: tuple[str, ...]) -> None:
    px = canvas.px
    box = Rect(corner, (max(canvas.width_of(line, 12) for line in lines) + px(20), px(8 + 18 * len(lines))))
    canvas.box(box, colours.PAGE, 6)
    for index, line in enumerate(lines):
        canvas.text(line, (box.left + px(10), box.top + px(13 + 18 * index)), 12, colours.MUTED, "midleft")
