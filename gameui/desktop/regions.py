"""Where each part of the screen goes."""

from dataclasses import dataclass

from pygame import Rect

from gameui.arguments import SMALLEST_WINDOW
from gameui.controller.storage.preferences import TEXT_SIZE
from gameui.desktop import appearance
from gameui.render import colours
from gameui.render.canvas import Canvas

DESIGN_SIZE = (1440, 900)
SMALLEST_SCALE = 0.875  # below this, text is hard to read; a small window gives up room instead
SCALE_STEP = 0.125
TOOLBAR_HEIGHT, SEAT_HEIGHT, MARGIN, GAP = 56, 56, 16, 12
LESSON_BAR_HEIGHT = 76
PANEL_RADIUS = 12


def scale_for(size: tuple[int, int], pixel_ratio: float) -> float:
    """Pixels to a point, at the text size that was chosen, or the largest that there is room for."""
    percent = min(appearance.preferences[TEXT_SIZE], largest_text_size(size, pixel_ratio))
    return _usual_scale(size, pixel_ratio) * percent / 100


def largest_text_size(size: tuple[int, int], pixel_ratio: float) -> int:
    """In percent. Every screen is made to fit the smallest window, so none may get fewer points than that."""
    room = min(size[0] / SMALLEST_WINDOW[0], size[1] / SMALLEST_WINDOW[1]) * SMALLEST_SCALE
    return max(100, int(10 * room / _usual_scale(size, pixel_ratio)) * 10)


def _usual_scale(size: tuple[int, int], pixel_ratio: float) -> float:
    """A bigger window gets bigger text, and so does a denser screen."""
    fitting = min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1])
    return max(SMALLEST_SCALE * pixel_ratio, int(fitting / SCALE_STEP + 0.25) * SCALE_STEP)


@dataclass(frozen=True)
class Regions:
    toolbar: Rect
    seats: tuple[Rect, Rect]
    board: Rect
    moves: Rect
    chart: Rect  # inside `moves`, at the bottom
    tree: Rect | None


def regions_for(canvas: Canvas, tree_visible: bool, in_lesson: bool = False) -> Regions:
    px, window = canvas.px, canvas.surface.get_rect()
    toolbar = Rect(0, 0, window.width, px(LESSON_BAR_HEIGHT if in_lesson else TOOLBAR_HEIGHT))
    body = Rect(0, toolbar.bottom, window.width, window.height - toolbar.bottom)
    body.inflate_ip(-2 * px(MARGIN), -2 * px(MARGIN))
    gap, seat_height = px(GAP), px(SEAT_HEIGHT)

    if not tree_visible:
        side = Rect(body.right - px(300), body.top, px(300), seat_height)
        moves = Rect(side.left, body.top + 2 * (seat_height + gap), side.width, 0)
        moves.height = body.bottom - moves.top
        board = Rect(body.topleft, (side.left - px(MARGIN) - body.left, body.height))
        return Regions(
            toolbar,
            (side, side.move(0, seat_height + gap)),
            board,
            moves,
            _chart_in(canvas, moves, px(160)),
            None,
        )

    width = round(min(body.width * 0.35, body.height * 0.7))
    seat = Rect(body.topleft, ((width - gap) // 2, seat_height))
    moves_height = max(px(162), round(body.height * 0.235))
    moves = Rect(body.left, body.bottom - moves_height, width, moves_height)
    board = Rect(body.left, seat.bottom + gap, width, moves.top - seat.bottom - 2 * gap)
    tree = Rect(board.right + px(MARGIN), body.top, body.width - width - px(MARGIN), body.height)
    chart = _chart_in(canvas, moves, moves_height - px(92))
    return Regions(toolbar, (seat, seat.move(width - seat.width, 0)), board, moves, chart, tree)


def _chart_in(canvas: Canvas, moves: Rect, height: int) -> Rect:
    inner = moves.inflate(-canvas.px(32), -canvas.px(20))
    return Rect(inner.left, inner.bottom - height, inner.width, height)


def board_area(canvas: Canvas, panel: Rect) -> Rect:
    """The board's part of its panel: below the status line, and above the caption."""
    return Rect(
        panel.left + canvas.px(12),
        panel.top + canvas.px(42),
        panel.width - canvas.px(24),
        panel.height - canvas.px(76),
    )


def draw_warning(canvas: Canvas, text: str) -> None:
    """A lasting warning, in the window's bottom margin so that play goes on above it."""
    if text:
        window, height = canvas.surface.get_rect(), canvas.px(MARGIN)
        bar = Rect(0, window.bottom - height, window.width, height)
        canvas.fill(bar, colours.ERROR)
        canvas.text(text, bar.center, 12, colours.PAGE, bold=True, width=bar.width - 2 * height)
