"""Where each part of the screen goes."""

from dataclasses import dataclass

from pygame import Rect

from gameui.arguments import SMALLEST_WINDOW
from gameui.controller.storage.preferences import TEXT_SIZE, TEXT_SIZES
from gameui.desktop import appearance
from gameui.render import colours
from gameui.render.canvas import Canvas

DESIGN_SIZE = (1440, 900)
SMALLEST_SCALE = 0.875  # below this, text is hard to read; a small window gives up room instead
SCALE_STEP = 0.125
TOOLBAR_HEIGHT, SEAT_HEIGHT, MARGIN, GAP = 48, 44, 16, 8
SWAP_WIDTH = 32  # of the button between the seats
STATUS_HEIGHT, CAPTION_HEIGHT, BOARD_INSET = 40, 32, 10  # above the board, below it and beside it
LEFT_SHARE = 0.41  # of the width, at most, so that the tree keeps most of it
LESSON_BAR_HEIGHT = 76
PANEL_RADIUS = 12


def scale_for(size: tuple[int, int], pixel_ratio: float) -> float:
    """Pixels to a point. The text sizes share out evenly whatever room the window has for larger text."""
    usual = _usual_scale(size, pixel_ratio)
    largest = max(usual, min(usual * TEXT_SIZES[-1] / 100, _largest_scale(size)))
    share = (appearance.preferences[TEXT_SIZE] - TEXT_SIZES[0]) / (TEXT_SIZES[-1] - TEXT_SIZES[0])
    return usual + (largest - usual) * share


def has_room_for_larger_text(size: tuple[int, int], pixel_ratio: float) -> bool:
    return _largest_scale(size) > _usual_scale(size, pixel_ratio)


def _largest_scale(size: tuple[int, int]) -> float:
    """Every screen is made to fit the smallest window, so none may get fewer points than that."""
    return min(size[0] / SMALLEST_WINDOW[0], size[1] / SMALLEST_WINDOW[1]) * SMALLEST_SCALE


def _usual_scale(size: tuple[int, int], pixel_ratio: float) -> float:
    """A bigger window gets bigger text, and so does a denser screen."""
    fitting = min(size[0] / DESIGN_SIZE[0], size[1] / DESIGN_SIZE[1])
    least = min(SMALLEST_SCALE * pixel_ratio, _largest_scale(size))  # a small screen may be set to 150%
    return max(least, int(fitting / SCALE_STEP + 0.25) * SCALE_STEP)


@dataclass(frozen=True)
class Regions:
    toolbar: Rect
    seats: tuple[Rect, Rect]
    board: Rect
    moves: Rect
    chart: Rect  # inside `moves`: at the right or, if that is tall, at the bottom
    tree: Rect | None


def regions_for(canvas: Canvas, tree_visible: bool, in_lesson: bool = False) -> Regions:
    px, window = canvas.px, canvas.surface.get_rect()
    toolbar = Rect(0, 0, window.width, px(LESSON_BAR_HEIGHT if in_lesson else TOOLBAR_HEIGHT))
    gap, seat_height = px(GAP), px(SEAT_HEIGHT)
    body = Rect(px(MARGIN), toolbar.bottom + gap, window.width - 2 * px(MARGIN), 0)
    body.height = window.height - px(MARGIN) - body.top

    if not tree_visible:
        moves = Rect(body.right - px(300), body.top, px(300), body.height)
        column = Rect(body.topleft, (moves.left - gap - body.left, body.height))
        chart = Rect(moves.left + px(16), moves.bottom - px(170), moves.width - px(32), px(160))
        return Regions(toolbar, *_seats_and_board(canvas, column), moves, chart, None)

    # The board is about square. It gets all the height that the list can spare, and as much width.
    around_board = seat_height + 2 * gap + px(STATUS_HEIGHT + CAPTION_HEIGHT - 2 * BOARD_INSET)
    least_moves_height = px(132 if body.height >= px(760) else 108)
    board_height = body.height - around_board - least_moves_height
    width = round(min(body.width * LEFT_SHARE, board_height * 1.06))
    moves_height = max(least_moves_height, body.height - around_board - round(width * 1.15))
    moves = Rect(body.left, body.bottom - moves_height, width, moves_height)
    column = Rect(body.topleft, (width, moves.top - gap - body.top))
    chart = Rect(moves.centerx + px(12), moves.top + px(7), width // 2 - px(20), moves_height - px(14))
    tree = Rect(column.right + gap, body.top, body.width - width - gap, body.height)
    return Regions(toolbar, *_seats_and_board(canvas, column), moves, chart, tree)


def _seats_and_board(canvas: Canvas, column: Rect) -> tuple[tuple[Rect, Rect], Rect]:
    px = canvas.px
    width = min((column.width - px(SWAP_WIDTH + GAP)) // 2, px(300))
    first = Rect(0, column.top, width, px(SEAT_HEIGHT)).move_to(
        right=column.centerx - px(SWAP_WIDTH + GAP) // 2
    )
    second = first.move(width + px(SWAP_WIDTH + GAP), 0)
    top = first.bottom + px(GAP)
    return (first, second), Rect(column.left, top, column.width, column.bottom - top)


def board_area(canvas: Canvas, panel: Rect) -> Rect:
    """The board's part of its panel: below the status line, and above the caption."""
    return Rect(
        panel.left + canvas.px(BOARD_INSET),
        panel.top + canvas.px(STATUS_HEIGHT),
        panel.width - 2 * canvas.px(BOARD_INSET),
        panel.height - canvas.px(STATUS_HEIGHT + CAPTION_HEIGHT),
    )


def draw_warning(canvas: Canvas, text: str) -> None:
    """A lasting warning, in the window's bottom margin so that play goes on above it."""
    if text:
        window, height = canvas.surface.get_rect(), canvas.px(MARGIN)
        bar = Rect(0, window.bottom - height, window.width, height)
        canvas.fill(bar, colours.ERROR)
        canvas.text(text, bar.center, 12, colours.PAGE, bold=True, width=bar.width - 2 * height)
