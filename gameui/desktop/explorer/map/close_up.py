"""An inset that shows the moves of one node, for a step that happens where the map is too fine to follow."""

from pygame import Rect

from engines.inspection.snapshot import Node, Path, Status
from engines.inspection.words import last_moves, share_text
from gameui.layout.card_words import result_of
from gameui.layout.map.geometry import curve
from gameui.render import art, colours
from gameui.render.canvas import Canvas
from gameui.render.map.labels import TEXT

PITCH, HEIGHT, PRIOR_HEIGHT, PADDING = 50, 118, 16, 10  # points
MAX_MOVES = 9


def draw_close_up(canvas: Canvas, room: Rect, node: Node, current: Path, raw: bool, at_left: bool) -> None:
    """At the bottom of `room`, at one side. With many moves, it shows those around the latest one."""
    px, count = canvas.px, max(2, min(MAX_MOVES, int(0.55 * room.width / canvas.px(PITCH))))
    latest = max((index for index, each in enumerate(node.children) if not each.is_unsearched), default=0)
    latest = next((index for index, each in enumerate(node.children) if each.path == current), latest)
    first = max(0, min(latest - count // 2, len(node.children) - count))
    moves = node.children[first : first + count]
    for_priors = px(PRIOR_HEIGHT) if any(move.stats.prior is not None for move in moves) else 0
    box = Rect(0, 0, max(4, len(moves)) * px(PITCH) + 2 * px(PADDING), px(HEIGHT) + for_priors)
    box.bottomleft = room.left if at_left else room.right - box.width, room.bottom
    canvas.box(box, colours.PAGE, 8, colours.FAINT)
    part = f" · {len(moves)} of {len(node.children)} moves" if len(moves) < len(node.children) else ""
    title, at = f"Close-up: after {last_moves(node)}{part}", (box.left + px(PADDING), box.top + px(14))
    canvas.text(title, at, TEXT, colours.MUTED, "midleft", width=box.width - 2 * px(PADDING))

    top, cut_at = (box.centerx, box.top + px(32)), []
    for index, move in enumerate(moves):
        end = (box.centerx + (index - (len(moves) - 1) / 2) * px(PITCH), box.bottom - px(40) - for_priors)
        course, is_current = curve(top, end), move.path == current
        is_cut = move.status in (Status.PRUNED, Status.SKIPPED)
        colour = (
            colours.TEXT
            if is_current
            else colours.BEST
            if move.path[-1] == node.best_visit
            else colours.FAINT
        )
        if is_cut:
            canvas.dashes(course, colours.ERROR)
            cut_at.append(course[-4])
        else:
            canvas.stroke(course, colours.LINE if move.is_unsearched else colour, 2.2 if is_current else 1.4)
        text_colour = colours.ERROR if is_cut else colours.MUTED if move.is_unsearched else colours.TEXT
        result = (
            "cut" if is_cut else "" if move.is_unsearched else result_of(move, raw)[0][0].replace(" ", "")
        )
        canvas.text(move.name, (end[0], end[1] + px(11)), TEXT, colours.MUTED, width=px(PITCH - 2))
        canvas.text(result, (end[0], end[1] + px(27)), TEXT, text_colour, bold=is_current, width=px(PITCH))
        if move.stats.prior is not None:
            canvas.text(share_text(move.stats.prior), (end[0], end[1] + px(43)), TEXT, colours.PRIOR)
    for x, y in cut_at:
        canvas.stroke([(x - px(6), y + px(3)), (x + px(6), y - px(3))], colours.ERROR, 2.5, round_ends=True)
    canvas.put(art.circle(colours.TEXT, px(9)), top)
