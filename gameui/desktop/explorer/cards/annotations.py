"""What is written around the cards: α and β, the nodes that an explanation cites, and the search's notes."""

from pygame import Rect

from engines.inspection.description import Description
from gameui.desktop.explorer.cards.drawing import TreeDrawing
from gameui.layout.tree import Slot
from gameui.render import colours
from gameui.render.canvas import Canvas

TAG_SIZE = 11.5


def annotate(
    canvas: Canvas, drawing: TreeDrawing, focus: Slot, description: Description, stepping: bool
) -> None:
    citations = dict(description.cited if focus.parent else ())  # the best line already answers for the root
    for path, tag in citations.items():
        if cited := drawing.layout.by_path.get(path):
            card = drawing.card_rect(cited)
            _draw_citation(canvas, drawing.cards.drawn_rect(card, cited), tag)
    slot: Slot | None = focus
    while slot:
        node = slot.node
        variables = node.stats.variables(description.raw, on_entry=not stepping)
        if variables and (stepping or (node.path and not node.revealed)):
            is_tagged = bool(node.stats.tag or node.revealed or citations.get(node.path))
            text = ("" if stepping else "on entry: ") + "   ".join(variables)
            _draw_window(canvas, drawing, slot, text, slot is focus, is_tagged)
        # While stepping, every node on the way down shows its window, so that they can be seen to narrow.
        slot = slot.parent if stepping else None


def _draw_citation(canvas: Canvas, card: Rect, tag: str) -> None:
    ring = card.inflate(2 * canvas.px(4), 2 * canvas.px(4))
    canvas.frame(ring, colours.CITED, 11, 2)
    if tag:
        canvas.pill(tag, (ring.centerx, ring.top - canvas.px(6)), TAG_SIZE, colours.PAGE, colours.CITED)


def window_place(canvas: Canvas, drawing: TreeDrawing, slot: Slot, width: int, is_tagged: bool) -> Rect:
    """Above a card or, where that would cover a badge of the row above, beside it."""
    card, viewport, px = drawing.card_rect(slot), drawing.camera.viewport, canvas.px
    place = Rect(0, 0, width, px(20))
    place.center = (card.centerx, card.top - px(26 if is_tagged else 11))
    if card.colliderect(viewport):
        place.x = place.clamp(viewport).x
    if slot.parent and place.collidelist(drawing.badges_in(canvas, slot.row - 1)) < 0:
        return place
    place.midleft = (card.right + px(8), card.centery)
    if place.right > viewport.right:
        place.right = card.left - px(8)
    return place


def _draw_window(
    canvas: Canvas, drawing: TreeDrawing, slot: Slot, text: str, is_focus: bool, is_tagged: bool
) -> None:
    place = window_place(canvas, drawing, slot, canvas.width_of(text, 12) + canvas.px(16), is_tagged)
    canvas.pill(text, place.center, 12, colours.SELECTION if is_focus else colours.TEXT, colours.PAGE)


def draw_notes(canvas: Canvas, corner: tuple[int, int], lines: tuple[str, ...]) -> None:
    px = canvas.px
    box = Rect(corner, (max(canvas.width_of(line, 12) for line in lines) + px(20), px(8 + 18 * len(lines))))
    canvas.box(box, colours.PAGE, 6)
    for index, line in enumerate(lines):
        canvas.text(line, (box.left + px(10), box.top + px(13 + 18 * index)), 12, colours.MUTED, "midleft")
