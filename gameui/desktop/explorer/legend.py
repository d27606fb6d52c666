"""How to read the tree."""

from pygame import Rect

from gameui.desktop import colours
from gameui.desktop.canvas import Canvas

# A sample as a card would show it, its border, and what it means.
ENTRIES = (
    ("+9", colours.BEST, "A proven result for the side that searched (MAX): +10 is a win and −10 a loss, "
     "one nearer zero for each move until then. Green marks the best line."),
    ("+0.24", colours.LINE, "An estimate, between −1 and +1, made where the search stops short of the end."),
    ("≤ −9", colours.LINE, "A bound: pruning cut the search short, so the true score is this or lower."),
    ("pruned", colours.LINE, "A ghost: a move never searched, since it could not change the choice."),
    ("0.77", colours.LINE, "In MCTS, the share of random games won by the side that made the move. "
     "A thicker edge has had more visits."),
    ("+7", None, "Click to open a node's moves. Drag to pan, turn the wheel to zoom, "
     "and rest on a card to see it on the big board."),
)  # fmt: skip
TAGS = (
    ("table", colours.TABLE, "A position met before, whose score was remembered."),
    ("quiescence", colours.QUIESCENCE, "Past the depth limit, where only forcing moves are followed."),
)


def draw_tags(canvas: Canvas, rect: Rect) -> None:
    for index, (tag, colour, meaning) in enumerate(TAGS):
        y = rect.top + canvas.px(12 + 30 * index)
        canvas.pill(tag, (rect.left + canvas.px(34), y), 10.5, colours.PAGE, colour)
        canvas.text(meaning, (rect.left + canvas.px(84), y), 13, colours.MUTED, "midleft")


def draw_legend(canvas: Canvas, rect: Rect) -> None:
    px = canvas.px
    pitch = min(px(68), rect.height // len(ENTRIES))
    for index, (sample, border, meaning) in enumerate(ENTRIES):
        card = Rect(rect.left, rect.top + index * pitch + px(2), px(68), px(34))
        if border is None:
            canvas.pill(sample, card.center, 12, colours.TEXT, colours.LINE)
        elif sample.isalpha():
            canvas.box(card, colours.PANEL, 8, border)
            canvas.text(sample, card.center, 12, colours.MUTED)
        else:
            canvas.box(card, colours.CARD, 8, border, 2 if border == colours.BEST else 1)
            canvas.text(sample, card.center, 15, bold=True)
        words = Rect(card.right + px(16), card.top - px(1), rect.right - card.right - px(16), pitch)
        canvas.paragraph(meaning, words, 13, colours.MUTED)
