"""The solver's result for a move, drawn in a colour of its own so that nobody takes it for the search's."""

from pygame import Rect

from engines.teaching.truth import OUTCOMES, Truth, short_result
from gameui.render import colours
from gameui.render.canvas import Canvas

LABEL = "Solver"
ERROR_MARK = "×"
TEXT, SMALLEST_TEXT = 11.5, 10.5  # points


def draw_result(canvas: Canvas, rect: Rect, truth: Truth, move: int) -> None:
    """Filled for a good move and outlined for another. A chosen move that worsens the result is crossed."""
    if move not in truth.results:
        canvas.box(rect, colours.PANEL, 5, colours.LINE)
        canvas.text("…", rect.center, TEXT, colours.MUTED)
        return
    result, is_error = truth.results[move], truth.is_error(move)
    is_filled, room = is_error or truth.is_good(move), rect.width - canvas.px(4)
    paint, mark = (colours.ERROR, f"{ERROR_MARK} ") if is_error else (colours.REVEALED, "")
    canvas.box(rect, paint if is_filled else colours.PANEL, 5, paint)
    whole, outcome = short_result(result), OUTCOMES[result.outcome]
    texts = [mark + each for each in (whole, whole.replace(" in ", " "), outcome, outcome[0])]
    text = next(
        (each for each in texts if canvas.width_of(each, SMALLEST_TEXT, is_filled) <= room), texts[-1]
    )
    size = max(SMALLEST_TEXT, canvas.fitting_size(text, TEXT, room, is_filled))
    canvas.text(text, rect.center, size, colours.PAGE if is_filled else paint, bold=is_filled)
