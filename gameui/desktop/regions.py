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
LEAST_TEXT_PIXELS = 11  # on a screen at 100%
SCALE_STEP = 0.125
TOOLBAR_HEIGHT, SEAT_HEIGHT, MARGIN, GAP = 48, 44, 16, 8
SWAP_WIDTH = 32  # of the button between the seats
STATUS_HEIGHT, CAPTION_HEIGHT, BOARD_INSET = 54, 32, 10  # above the board, below it and beside it
# How much taller than wide the column of the seats and a square board is.
AROUND_BOARD = SEAT_HEIGHT + GAP + STATUS_HEIGHT + CAPTION_HEIGHT - 2 * BOARD_INSET
NARROWEST_TREE, ROOMY_TREE = 590, 660  # the first still holds the seven cards of Connect Four
LARGE_BOARD, WIDE_TREE = 664, 736  # the board's column grows past the first only once the tree has the second
MOVES_WIDTH, SIDE_WIDTH = 220, 300  # of the column of moves, with the tree and without it
LOWEST_STRIP, TALLER_STRIP = 120, 126  # of the moves, when they are under something
LOW_WINDOW = 832  # a window that is less high has little room for a tree above that strip
CHART_SHARE = 0.4  # of that strip's width
BOARD_SHARE = 0.48  # of the width, at least, so that a low window does not give the tree the larger panel
SMALLER_BOARD_SHARE = 0.41  # of the width, at most, while the tree has the larger panel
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


def regions_for(canvas: Canvas, tree_visible: bool, tree_first: bool = False) -> Regions:
    """The board gets the larger panel, unless `tree_first`."""
    px, window = canvas.px, canvas.surface.get_rect()
    toolbar = Rect(0, 0, window.width, px(TOOLBAR_HEIGHT))
    body = Rect(px(MARGIN), toolbar.bottom + px(GAP), window.width - 2 * px(MARGIN), 0)
    body.height = window.height - px(MARGIN) - body.top
    if not tree_visible:
        return _board_alone(canvas, toolbar, body)
    return (_tree_first if tree_first else _board_first)(canvas, toolbar, body)


def _board_alone(canvas: Canvas, toolbar: Rect, body: Rect) -> Regions:
    """The board has the whole height. The seats and the moves share a column beside it."""
    px = canvas.px
    board, side = _split_across(canvas, body, body.width - px(SIDE_WIDTH + GAP))
    first = Rect(side.topleft, (side.width, px(SEAT_HEIGHT)))
    second = first.move(0, px(SEAT_HEIGHT + SWAP_WIDTH + GAP))
    moves = _split_down(canvas, side, second.bottom - side.top)[1]
    return Regions(toolbar, (first, second), board, moves, _chart_in(canvas, moves), None)


def _board_first(canvas: Canvas, toolbar: Rect, body: Rect) -> Regions:
    """The board has the whole height. The moves go beside it if there is room, or else under the tree."""
    px = canvas.px
    width = min(body.height - px(AROUND_BOARD), body.width - px(NARROWEST_TREE + GAP))
    column, rest = _split_across(canvas, body, width)
    if width < (body.height - px(AROUND_BOARD + LOWEST_STRIP + GAP)):  # a tall window
        column, moves = _split_down(canvas, column, width + px(AROUND_BOARD))
        tree = rest
    elif rest.width >= px(MOVES_WIDTH + GAP + ROOMY_TREE):
        moves, tree = _split_across(canvas, rest, px(MOVES_WIDTH))
    else:
        least = min(round(body.width * BOARD_SHARE), body.width - px(NARROWEST_TREE + GAP))
        most = max(px(LARGE_BOARD), body.width - px(WIDE_TREE + GAP))
        column, rest = _split_across(canvas, body, min(max(width, least), most))
        tree, moves = _split_down(canvas, rest, rest.height - _strip_height(canvas) - px(GAP))
    return Regions(toolbar, *_seats_and_board(canvas, column), moves, _chart_in(canvas, moves), tree)


def _tree_first(canvas: Canvas, toolbar: Rect, body: Rect) -> Regions:
    """The tree has the whole height and most of the width. The moves go under the board."""
    px = canvas.px
    tallest = body.height - _strip_height(canvas) - px(GAP)
    width = round(min(body.width * SMALLER_BOARD_SHARE, (tallest - px(AROUND_BOARD)) * 1.1))
    left, tree = _split_across(canvas, body, width)
    column, moves = _split_down(canvas, left, min(tallest, round(width * 1.15) + px(AROUND_BOARD)))
    return Regions(toolbar, *_seats_and_board(canvas, column), moves, _chart_in(canvas, moves), tree)


def _strip_height(canvas: Canvas) -> int:
    return canvas.px(LOWEST_STRIP if is_low(canvas) else TALLER_STRIP)


def is_low(canvas: Canvas) -> bool:
    return canvas.surface.height < canvas.px(LOW_WINDOW)


def _split_across(canvas: Canvas, rect: Rect, width: int) -> tuple[Rect, Rect]:
    """A left part of this width and, after a gap, the rest."""
    used = width + canvas.px(GAP)
    return rect.move_to(width=width), Rect(rect.left + used, rect.top, rect.width - used, rect.height)


def _split_down(canvas: Canvas, rect: Rect, height: int) -> tuple[Rect, Rect]:
    """A top part of this height and, after a gap, the rest."""
    used = height + canvas.px(GAP)
    return rect.move_to(height=height), Rect(rect.left, rect.top + used, rect.width, rect.height - used)


def _chart_in(canvas: Canvas, moves: Rect) -> Rect:
    px = canvas.px
    if moves.height > moves.width:
        return Rect(moves.left + px(12), moves.bottom - px(170), moves.width - px(24), px(160))
    width = round(moves.width * CHART_SHARE)
    return Rect(moves.right - px(8) - width, moves.top + px(7), width, moves.height - px(14))


def _seats_and_board(canvas: Canvas, column: Rect) -> tuple[tuple[Rect, Rect], Rect]:
    px = canvas.px
    width = min((column.width - px(SWAP_WIDTH + GAP)) // 2, px(340))
    first = Rect(0, column.top, width, px(SEAT_HEIGHT)).move_to(
        right=column.centerx - px(SWAP_WIDTH + GAP) // 2
    )
    second = first.move(width + px(SWAP_WIDTH + GAP), 0)
    top = first.bottom + px(GAP)
    return (first, second), Rect(column.left, top, column.width, column.bottom - top)


def status_area(canvas: Canvas, panel: Rect) -> Rect:
    """The top of the board's panel, which says what to do, or how the game ended."""
    inset = canvas.px(5)
    return Rect(
        panel.left + inset, panel.top + inset, panel.width - 2 * inset, canvas.px(STATUS_HEIGHT) - 2 * inset
    )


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
