"""The checkers board and its pieces."""

from functools import cache, lru_cache
from math import dist, pi, sin
from typing import TYPE_CHECKING, NamedTuple

from pygame import Rect, Surface, Vector2

from engines.games.checkers.board import NUMBERS, place_of
from engines.games.checkers.pieces import Piece, jumped_squares, path_of, pieces_on
from engines.model.game import Position
from gameui.render import art, colours, fonts
from gameui.render.boards.arrows import ArrowBoardView, Route, draw_arrows
from gameui.render.boards.marks import draw_marks
from gameui.render.boards.squares import HELD, LAST_MOVE, LIGHT, SIDE, Squares, eased, empty_mini, shade_of
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas, Point
from gameui.render.sounds import Cue, Sound

if TYPE_CHECKING:  # the first frame does not need it
    from engines.model import editing

# At a few pixels a square, a strong pattern would hide the pieces.
MINI_LIGHT, MINI_DARK = "#8c9ab5", "#71819f"
NUMBER_AT = {place_of(number): number for number in NUMBERS}
STEP_SECONDS, HOP_SECONDS, SETTLE_SECONDS = 0.22, 0.32, 0.25
JUMPED_OPACITY = 0.35  # a piece that has been jumped stays, faintly, until the move is over
# In cells.
PIECE, SMALLEST_PIECE, HOP_HEIGHT, HOP_GROWTH, ARROW_WIDTH = 0.78, 0.64, 0.22, 0.2, 0.15
RING = 1.08  # round a piece, as a multiple of its width


class Finish(NamedTuple):
    lit: str
    shaded: str
    edge: str
    groove: str
    crown: str


FINISHES = (
    Finish(lit="#434b5e", shaded="#1d222d", edge="#0b0d12", groove="#5f6a83", crown=colours.FIXED.YELLOW),
    Finish(lit="#fffaf0", shaded="#e6d8b8", edge="#a08f69", groove="#c4b48d", crown="#a8690c"),
)
CROWN = (
    '<path d="M35 53L31 36L42 44L50 30L58 44L69 36L65 53Z"/>'
    '<rect x="35" y="55.5" width="30" height="5" rx="2"/>'
    '<circle cx="31" cy="35" r="3"/><circle cx="50" cy="29" r="3"/><circle cx="69" cy="35" r="3"/>'
)


def piece_picture(piece: Piece, size: int, outlined: bool = False) -> Surface:
    """`outlined` makes the black piece visible on a dark background."""
    return art.sprite(_shapes(piece, outlined), size)


@cache
def _shapes(piece: Piece, outlined: bool) -> str:
    finish = FINISHES[piece.side]
    rim, rim_width = (colours.FIXED.MUTED, 4) if outlined else (finish.edge, 1.5)
    groove = f'cx="50" cy="47" fill="none" stroke="{finish.groove}" stroke-width="2"'
    if piece.is_king:
        face = f'<circle cx="50" cy="47" r="35" fill="none" stroke="{finish.crown}" stroke-width="2.5"/>'
        face += f'<g fill="{finish.crown}" transform="translate(0 2)">{CROWN}</g>'
    else:
        face = f'<circle r="33" {groove}/><circle r="21" {groove}/>'
    return (
        '<linearGradient id="top" gradientUnits="userSpaceOnUse" x1="30" y1="5" x2="70" y2="90">'
        f'<stop offset="0" stop-color="{finish.lit}"/><stop offset="1" stop-color="{finish.shaded}"/>'
        '</linearGradient><circle cx="50" cy="53" r="47" fill="#000" fill-opacity="0.22"/>'
        f'<circle cx="50" cy="52" r="45.5" fill="{rim}"/>'
        f'<circle cx="50" cy="47" r="45" fill="url(#top)" stroke="{rim}" stroke-width="{rim_width}"/>'
        f"{face}"
    )


def mini_piece(piece: Piece | None, size: int) -> Surface:
    """A plain disc, with a diamond for a king; or a cross, for a piece just taken."""
    if piece is None:
        return art.sprite(
            f'<path d="M18 18L82 82M82 18L18 82" stroke="{colours.FIXED.YELLOW}" stroke-width="18"/>', size
        )
    finish = FINISHES[piece.side]
    disc = f'<circle cx="50" cy="50" r="46" fill="{(finish.edge, finish.lit)[piece.side]}"/>'
    diamond = f'<path d="M50 17L83 50L50 83L17 50Z" fill="{finish.crown}"/>'
    return art.sprite(disc + diamond if piece.is_king else disc, size)


def last_path(position: Position) -> tuple[int, ...]:
    return () if position.last_move is None else path_of(position.last_move)


def must_capture(position: Position) -> bool:
    return any(jumped_squares(path_of(move)) for move in position.moves)


def centre(board: Squares, number: int) -> Point:
    return board.rect_of(place_of(number)).center


def timing(scene: Scene) -> tuple[int, float, float]:
    """Of the last move: the hops already seen, and the seconds for the others and for settling down.

    Settling is when the pieces taken vanish and a new king gets its crown.
    """
    path, before = last_path(scene.position), scene.position.previous
    if before is None:
        return 0, 0, 0
    hops, is_jump = len(path) - 1, bool(jumped_squares(path))
    seen = hops - (not scene.dropped) if scene.entered else 0
    crowned = pieces_on(before.state)[path[0]] != pieces_on(scene.position.state)[path[-1]]
    travel = (hops - seen) * (HOP_SECONDS if is_jump else STEP_SECONDS)
    return seen, travel, SETTLE_SECONDS if is_jump or crowned else 0


def number_size(cell: int, scale: float) -> float:
    """Of the squares' numbers, in points."""
    return min(14, max(12.5, cell * 0.18 / scale))


def piece_width(cell: int, scale: float) -> float:
    """In pixels. The numbers keep their size on a small board, so there the pieces make room for them."""
    text = number_size(cell, scale) * scale
    to_number = dist((1 + fonts.width_of("28", round(text)), 0.9 * text), (cell / 2, cell / 2))
    return max(cell * SMALLEST_PIECE, min(cell * PIECE, 2 * (to_number - 1) / RING))


@lru_cache(maxsize=4)
def empty_board(size: int, scale: float, flipped: bool, tints: tuple[tuple[int, str], ...]) -> Surface:
    canvas, board = Canvas(Surface((size, size)), scale), Squares(Rect(0, 0, size, size), flipped)
    board.paint(canvas.surface, {place_of(number): tint for number, tint in tints})
    points, tinted = number_size(board.cell, scale), dict(tints)
    for place, number in NUMBER_AT.items():
        left, top = board.rect_of(place).topleft
        colour = colours.FIXED.PAGE if number in tinted else LIGHT
        canvas.text(str(number), (left + 1, top - 1), points, colour, "topleft")
    return canvas.surface


class View(ArrowBoardView):
    instruction = "click or drag a piece"
    side_colours = colours.SideColours("#a9bbdf", "#f3e7c9")
    branch_colours = colours.branch_colours("#5b8ff5", "#f5d58c")
    mini_size = (72, 72)

    def instruction_for(self, scene: Scene) -> str:
        if len(scene.clicks) > 1:
            return "jump on, or right-click to take back"
        if must_capture(scene.position):
            return "jump to a dot" if scene.clicks else "you must capture, with a ringed piece"
        return "move it to a dot" if scene.clicks else self.instruction

    def square_at(self, area: Rect, scene: Scene, point: Point) -> int | None:
        place = Squares.within(area, scene.flipped).place_at(point)
        return NUMBER_AT.get(place) if place else None

    def animation_seconds(self, scene: Scene) -> float:
        _, travel, settling = timing(scene)
        return travel + settling

    def sounds(self, scene: Scene) -> list[Cue]:
        path, (seen, travel, _) = last_path(scene.position), timing(scene)
        hops = max(1, len(path) - 1 - seen)
        sound = Sound.CAPTURE if jumped_squares(path) else Sound.MOVE
        return [(travel * (hop + 1) / hops, sound) for hop in range(hops)]

    def token(self, side: int, size: int) -> Surface:
        return piece_picture(Piece(side, is_king=False), size, outlined=True)

    def draw(self, canvas: Canvas, area: Rect, scene: Scene) -> None:
        board = Squares.within(area, scene.flipped)
        tints = dict.fromkeys(last_path(scene.position), LAST_MOVE) | dict.fromkeys(scene.clicks, HELD)
        background = empty_board(board.rect.width, canvas.scale, scene.flipped, tuple(tints.items()))
        canvas.put(background, board.rect.center)
        if scene.progress < 1 and scene.position.previous:
            self._draw_move(canvas, board, scene, pieces_on(scene.position.previous.state))
        else:
            self._draw_turn(canvas, board, scene)
        draw_marks(canvas, scene, lambda _, number: board.rect_of(place_of(number)))

    def _draw_turn(self, canvas: Canvas, board: Squares, scene: Scene) -> None:
        """The position at rest, with as much of the next move as has been entered."""
        pieces, clicks = pieces_on(scene.position.state), scene.clicks
        for number in jumped_squares(last_path(scene.position)):
            self._mark_capture(canvas, board, number)
        in_hand = pieces.pop(clicks[0]) if clicks else None
        self._draw_pieces(canvas, board, pieces, dict.fromkeys(jumped_squares(clicks), JUMPED_OPACITY))
        if in_hand and scene.dragged_to is None:
            self._draw_piece(canvas, board, in_hand, centre(board, clicks[-1]))
        self._mark_choices(canvas, board, scene)

        def routes_of(move: int) -> list[Route]:
            return [[centre(board, number) for number in path_of(move)]]

        draw_arrows(canvas, scene, routes_of, board.cell * ARROW_WIDTH)
        if in_hand and scene.dragged_to is not None:
            self._draw_piece(canvas, board, in_hand, scene.dragged_to, lift=0.5)

    def _mark_choices(self, canvas: Canvas, board: Squares, scene: Scene) -> None:
        compulsory = must_capture(scene.position)
        for number in scene.targets:
            if scene.clicks:
                board.mark_target(canvas, place_of(number), occupied=False)
            if number == scene.hovered or (compulsory and not scene.clicks):
                colour = colours.FIXED.TEXT if number == scene.hovered else colours.FIXED.ERROR
                width = round(piece_width(board.cell, canvas.scale) * RING / 2) * 2
                ring = art.ring(colour, width, board.cell * 0.06)
                canvas.put(ring, centre(board, number))

    def _mark_capture(self, canvas: Canvas, board: Squares, number: int) -> None:
        """A small cross where the last move took a piece."""
        shape = (
            f'<path d="M15 15L85 85M85 15L15 85" stroke="{shade_of(place_of(number), LAST_MOVE)}" '
            'stroke-width="20" stroke-linecap="round"/>'
        )
        canvas.put(art.sprite(shape, board.cell // 3), centre(board, number))

    def _draw_move(self, canvas: Canvas, board: Squares, scene: Scene, pieces: dict[int, Piece]) -> None:
        """The last move under way, among the pieces as they stood before it."""
        path, (seen, travel, settling) = last_path(scene.position), timing(scene)
        hops, seconds = len(path) - 1, scene.progress * (travel + settling)
        hops_done = seen + (hops - seen) * seconds / travel if seconds < travel else hops
        settled = max(0, seconds - travel) / settling if settling else 0
        mover, jumped = pieces.pop(path[0]), jumped_squares(path)

        # Each piece starts to fade as the mover passes over it.
        passed = [min(1, max(0, 2 * (hops_done - hop) - 1)) for hop in range(hops)]
        opacities = [(1 - share * (1 - JUMPED_OPACITY)) * (1 - settled) for share in passed]
        self._draw_pieces(canvas, board, pieces, dict(zip(jumped, opacities, strict=False)))

        hop = min(int(hops_done), hops - 1)
        x, y = Vector2(centre(board, path[hop])).lerp(centre(board, path[hop + 1]), eased(hops_done - hop))
        lift = sin(pi * (hops_done - hop)) if jumped else 0
        self._draw_piece(canvas, board, mover, (x, y - lift * HOP_HEIGHT * board.cell), lift)
        if (arrived := pieces_on(scene.position.state)[path[-1]]) != mover and settled:
            self._draw_piece(canvas, board, arrived, (x, y), lift=1 - settled, opacity=settled)

    def _draw_pieces(
        self, canvas: Canvas, board: Squares, pieces: dict[int, Piece], opacities: dict[int, float]
    ) -> None:
        for number, piece in pieces.items():
            self._draw_piece(canvas, board, piece, centre(board, number), opacity=opacities.get(number, 1))

    def _draw_piece(
        self, canvas: Canvas, board: Squares, piece: Piece, at: Point, lift: float = 0, opacity: float = 1
    ) -> None:
        """A piece lifted off the board looks bigger, in a few steps so that its pictures are reused."""
        growth = 1 + HOP_GROWTH * round(lift * 6) / 6
        picture = piece_picture(piece, round(piece_width(board.cell, canvas.scale) * growth / 2) * 2)
        canvas.put(picture if opacity == 1 else art.faded(picture, opacity), at)

    def draft_squares(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        board = Squares.within(area, flipped)
        return {number: board.rect_of(place_of(number)) for number in NUMBERS}

    def draw_draft(self, canvas: Canvas, area: Rect, flipped: bool, draft: "editing.Draft") -> None:
        board = Squares.within(area, flipped)
        canvas.put(empty_board(board.rect.width, canvas.scale, flipped, ()), board.rect.center)
        width = round(piece_width(board.cell, canvas.scale) / 2) * 2
        for number, piece in draft.pieces.items():
            canvas.put(self.draft_piece(piece, width), centre(board, number))

    def draft_piece(self, piece: "editing.Piece", size: int) -> Surface:
        return piece_picture(Piece(piece.side, bool(piece.kind)), size)

    def mini(self, position: Position, size: tuple[int, int], flipped: bool = False) -> Surface:
        cell = max(2, min(size) // SIDE)
        picture = empty_mini(cell, (MINI_DARK, MINI_LIGHT)).copy()
        board, path = Squares(picture.get_rect(), flipped), last_path(position)
        for number in path:
            picture.fill(colours.mix(MINI_DARK, LAST_MOVE, 0.85), board.rect_of(place_of(number)))
        for number in jumped_squares(path):
            picture.blit(mini_piece(None, cell), board.rect_of(place_of(number)))
        for number, piece in pieces_on(position.state).items():
            picture.blit(mini_piece(piece, cell), board.rect_of(place_of(number)))
        return picture
