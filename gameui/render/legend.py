"""The help's pages on how to read the map, the cards and their labels."""

from pygame import Rect

from engines.algorithms.registry import all_algorithms
from gameui.render import colours
from gameui.render.canvas import Canvas
from gameui.render.node_style import colour_of_tag

TERM_WIDTH = 110  # points
MAP_ENTRIES = (
    ("Cards", "The moves that the computer is choosing among, each with its score."),
    ("Ply", "One move by one side. Each row is a ply, and its dot shows who moved."),
    ("Node", "A position that the search looked at. The margin counts those of each row."),
    ("Colour", "The side that a branch is good for. Grey is level, or not fully checked."),
    ("Green line", "The best line: what the search expects both sides to play."),
    ("Gaps", "Moves that were pruned: never searched, since they could not change the choice."),
    ("Width", "In MCTS, the wider a branch, the more it was tried."),
    ("Mouse", "Point at a branch to see its position, click to ask why, and double-click to go into it."),
)
# A sample as a card would show it, its kind, and what it means.
ENTRIES = (
    ("+9", "best", "A proven result for the side that searched (MAX): +10 is a win and −10 a loss, "
     "one nearer zero for each move until then. Green marks the best line."),
    ("+0.24", "plain", "An estimate, between −1 and +1, made where the search stops short of the end."),
    ("≤ 0", "plain", "Not fully checked: this move is no better than another, so the search left it. "
     "Its true score may be far lower."),
    ("pruned", "unsearched", "A move that was never searched, since it could not change the choice."),
    ("0.77", "plain", "In MCTS, the share of random games won by the side that made the move. "
     "A thicker edge has had more visits."),
    ("7", "badge", "The number of a node's moves: click to open them. Drag to pan, turn the wheel to zoom, "
     "and rest on a card to see it on the big board."),
)  # fmt: skip
TEXTBOOK_ENTRIES = (
    ("5", "best", "A node's value, in the leaves' own numbers. MAX takes the highest of its children, "
     "MIN the lowest, and a chance node their weighted mean. Green marks the best line."),
    ("≤ 2", "plain", "A bound: pruning cut the search short, so the true value is this or lower."),
    ("pruned", "unsearched", "A branch never searched, since it could not change the choice. "
     "Two red bars cut its edge."),
    ("3", "badge", "Click to open a node's children. Drag to pan, and turn the wheel to zoom."),
)  # fmt: skip


def draw_map_legend(canvas: Canvas, rect: Rect) -> None:
    for (term, meaning), row in zip(MAP_ENTRIES, _rows(canvas, rect, len(MAP_ENTRIES)), strict=True):
        canvas.text(term, row.topleft, 14, anchor="topleft", bold=True)
        canvas.paragraph(meaning, row.move(canvas.px(TERM_WIDTH), 0).clip(row), 14, colours.MUTED)


def draw_tags(canvas: Canvas, rect: Rect) -> None:
    tags = dict.fromkeys(tag for algorithm in all_algorithms() for tag in algorithm.tags)
    for tag, row in zip(tags, _rows(canvas, rect, len(tags)), strict=True):
        centre = row.left + canvas.px(TERM_WIDTH / 2 - 8), row.top + canvas.px(9)
        canvas.pill(tag.label, centre, 10.5, colours.PAGE, colour_of_tag(tag))
        words = row.move(canvas.px(TERM_WIDTH), 0).clip(row)
        canvas.paragraph(tag.meaning, words, canvas.size_to_hold(tag.meaning, words, 14), colours.MUTED)


def _rows(canvas: Canvas, rect: Rect, count: int) -> list[Rect]:
    pitch = min(canvas.px(46), rect.height // count)
    return [rect.move_to(top=rect.top + index * pitch, height=pitch) for index in range(count)]


def draw_legend(canvas: Canvas, rect: Rect, textbook: bool = False) -> None:
    px, entries = canvas.px, TEXTBOOK_ENTRIES if textbook else ENTRIES
    pitch = min(px(68), rect.height // len(entries))
    for index, (sample, kind, meaning) in enumerate(entries):
        card = Rect(rect.left, rect.top + index * pitch + px(2), px(68), px(34))
        if kind == "badge":
            canvas.pill(sample, card.center, 12, colours.TEXT, colours.LINE)
        elif kind == "unsearched":
            canvas.box(card, colours.PANEL, 8, colours.LINE)
            canvas.text(sample, card.center, 12, colours.MUTED)
        else:
            canvas.box(card, colours.CARD, 8, *((colours.BEST, 2) if kind == "best" else (colours.LINE, 1)))
            canvas.text(sample, card.center, 15, bold=True)
        words = Rect(card.right + px(16), card.top - px(1), rect.right - card.right - px(16), pitch)
        canvas.paragraph(meaning, words, 13, colours.MUTED)
