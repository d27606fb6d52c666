"""The chess board and its pieces."""

from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from math import dist
from typing import TYPE_CHECKING

import chess
import chess.svg
import pygame
from pygame import Rect, Surface, Vector2

from engines.games.chess.bitboards import SQUARES, file_of, rank_of
from engines.games.chess.board import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE, promotion_of
from engines.games.chess.evaluation.scores import material
from engines.games.chess.notation import PROMOTE_TO
from engines.games.chess.pieces import Piece, captured, journeys, king_in_check, letter_of, pieces_on
from engines.model.game import Position
from gameui.render import art, colours
from gameui.render.boards.arrows import ArrowBoardView, Route, draw_arrow, draw_arrows
from gameui.render.boards.marks import draw_marks
from gameui.render.boards.squares import (
    DARK,
    HELD,
    LAST_MOVE,
    LIGHT,
    SIDE,
    Place,
    Squares,
    close_up,
    eased,
    empty_mini,
    shade_of,
)
from gameui.render.boards.view import Scene
from gameui.render.canvas import Canvas, Point
from gameui.render.sounds import Cue, Sound

if TYPE_CHECKING:  # the first frame does not need it
    from engines.model.editing import Draft

PROMOTIONS = (QUEEN, KNIGHT, ROOK, BISHOP)
TRAY, TRAY_GAP, LETTERS = 0.44, 0.07, 0.36  # in cells
# Middling shades, on which both plain white and plain black shapes stand out.
MINI_SHADES, MINI_LAST_MOVE, CHECK = ("#6b7a97", "#8391ac"), "#b8922a", "#e0483e"
SMALLEST_DRAWING, SMALLEST_MINI_CELL, CLOSE_UP_CELL = 18, 9, 12  # pixels
SILHOUETTE_COLOURS = ("#ffffff", "#0b0d12")
# On a grid of ten by ten, so that their edges are sharp on a card.
SILHOUETTES = {
    PAWN: "M4 4H6V7H7V9H3V7H4ZM5 2.9A1.5 1.5 0 0 1 5 5.9A1.5 1.5 0 0 1 5 2.9Z",
    KNIGHT: "M4 1H5.5L8 3L8.5 9H3L5.2 5L2 6.3L1 5Z",
    BISHOP: "M5 0.3L7.4 4.5L6 7V8H8V9H2V8H4V7L2.6 4.5Z",
    ROOK: "M2 2H3V3H4V2H6V3H7V2H8V5H7V7H8V9H2V7H3V5H2Z",
    QUEEN: "M0.3 1.5L3.4 5L5 0.3L6.6 5L9.7 1.5L8 9H2Z",
    KING: "M4 0H6V1H7V3H6V4H9V6L8 9H2L1 6V4H4V3H3V1H4Z",
}
CHECK_GLOW = (
    '<radialGradient id="glow" gradientUnits="userSpaceOnUse" cx="50" cy="50" r="62">'
    '<stop offset="0.3" stop-color="#ff2d20"/><stop offset="1" stop-color="#ff2d20" stop-opacity="0"/>'
    '</radialGradient><rect width="100" height="100" fill="url(#glow)"/>'
)


def place_of(square: int) -> Place:
    return file_of(square), rank_of(square)


@dataclass(frozen=True)
class Layout:
    """The board, with a tray for captured pieces on either side and the files' letters below."""

    board: Squares

    @classmethod
    def within(cls, area: Rect, flipped: bool) -> "Layout":
        cell = min(area.width / (SIDE + 2 * (TRAY + TRAY_GAP)), area.height / (SIDE + LETTERS))
        inner = Rect(0, 0, cell * SIDE, cell * SIDE).move_to(center=area.center)
        return cls(Squares.within(inner.move(0, -cell * LETTERS / 2), flipped))

    def rect_of(self, square: int) -> Rect:
        return self.board.rect_of(place_of(square))

    def choices(self, scene: Scene) -> dict[int, Rect]:
        """The promotion picker, if it is open. It hangs from the pawn, which it must not cover."""
        if len(scene.clicks) < 2:
            return {}
        square = scene.clicks[1]
        inward = -SIDE if rank_of(square) else SIDE
        return {
            PROMOTE_TO + kind: self.rect_of(square + index * inward)
            for index, kind in enumerate(PROMOTIONS, start=1)
        }


class View(ArrowBoardView):
    instruction = "click or drag a piece"
    side_colours = colours.SideColours("#f3e6c8", "#9db4e6")
    branch_colours = colours.branch_colours("#f5d58c", "#5b8ff5")
    mini_size = (80, 80)

    def instruction_for(self, scene: Scene) -> str:
        if len(scene.clicks) == 2:
            return "choose the pawn's new piece"
        if king_in_check(scene.position.state) is not None:
            return "get out of check"
        return "choose where it goes" if scene.clicks else self.instruction

    def square_at(self, area: Rect, scene: Scene, point: Point) -> int | None:
        layout = Layout.within(area, scene.flipped)
        for choice, rect in layout.choices(scene).items():
            if rect.collidepoint(point):
                return choice
        place = layout.board.place_at(point)
        return None if place is None else place[0] + SIDE * place[1]

    def animation_seconds(self, scene: Scene) -> float:
        return max((0.16 + 0.03 * dist(*map(place_of, each)) for each in unseen_journeys(scene)), default=0)

    def sounds(self, scene: Scene) -> list[Cue]:
        before = scene.position.previous or scene.position
        takes = len(pieces_on(scene.position.state)) < len(pieces_on(before.state))
        return [(self.animation_seconds(scene), Sound.CAPTURE if takes else Sound.MOVE)]

    def token(self, side: int, size: int) -> Surface:
        # A black piece needs something light behind it.
        picture = art.circle(DARK if side == WHITE else LIGHT, size).copy()
        king = picture_of((side, KING), round(size * 0.8))
        picture.blit(king, king.get_rect(center=picture.get_rect().center))
        return picture

    def draw(self, canvas: Canvas, area: Rect, scene: Scene) -> None:
        layout = Layout.within(area, scene.flipped)
        self._draw_squares(canvas, layout, scene)
        for side in (WHITE, BLACK):
            self._draw_captures(canvas, layout, scene, side)
        self._draw_pieces(canvas, layout, scene)
        draw_marks(canvas, scene, lambda _, square: layout.rect_of(square))

        def routes_of(move: int) -> list[Route]:
            return [[layout.rect_of(square).center for square in journeys(move)[0]]]

        if len(scene.clicks) == 2:
            self._draw_picker(canvas, layout, scene)
        elif scene.progress == 1:
            draw_arrows(canvas, scene, routes_of, layout.board.cell * 0.17)
        if scene.dragged_to and len(scene.clicks) == 1:
            held = pieces_on(scene.position.state)[scene.clicks[0]]
            canvas.put(picture_of(held, round(layout.board.cell * 1.12)), scene.dragged_to)

    def _draw_squares(self, canvas: Canvas, layout: Layout, scene: Scene) -> None:
        board, position = layout.board, scene.position
        tints = dict.fromkeys(last_squares(position), LAST_MOVE) | dict.fromkeys(scene.clicks, HELD)
        if scene.clicks and scene.hovered in scene.targets and scene.hovered in SQUARES:
            tints[scene.hovered] = HELD
        canvas.put(
            empty_board(board.rect.width, board.flipped, tuple(tints.items()), canvas.scale),
            board.rect.center,
        )
        draw_file_letters(canvas, board)
        if scene.progress == 1 and (king := king_in_check(position.state)) is not None:
            canvas.put(art.sprite(CHECK_GLOW, board.cell), layout.rect_of(king).center)
            for line in position.game.winning_lines(position):
                route = [layout.rect_of(square).center for square in line]
                draw_arrow(canvas, route, CHECK, board.cell * 0.13)
        if len(scene.clicks) == 1:
            for square in scene.targets:
                board.mark_target(canvas, place_of(square), square in pieces_on(position.state))

    def _draw_pieces(self, canvas: Canvas, layout: Layout, scene: Scene) -> None:
        position, cell = scene.position, layout.board.cell
        standing = dict(pieces_on(position.state))
        sliding: list[tuple[Piece, Vector2]] = []
        if scene.progress < 1 and position.previous:
            before, share = pieces_on(position.previous.state), eased(scene.progress)
            for square, piece in before.items():
                if piece[0] == position.to_move and standing.get(square) != piece:
                    canvas.put(
                        art.faded(picture_of(piece, cell), 1 - share**3), layout.rect_of(square).center
                    )
            for origin, target in unseen_journeys(scene):
                del standing[target]
                start, end = layout.rect_of(origin).center, layout.rect_of(target).center
                sliding.append((before[origin], Vector2(start).lerp(end, share)))
        if len(scene.clicks) == 2:
            standing[scene.clicks[1]] = standing.pop(scene.clicks[0])

        for square, piece in standing.items():
            picture = picture_of(piece, cell)
            lifted = scene.dragged_to is not None and scene.clicks == (square,)
            canvas.put(art.faded(picture, 0.3) if lifted else picture, layout.rect_of(square).center)
        for piece, centre in reversed(sliding):
            canvas.put(picture_of(piece, cell), (centre.x, centre.y))

    def _draw_picker(self, canvas: Canvas, layout: Layout, scene: Scene) -> None:
        board, choices = layout.board, layout.choices(scene)
        canvas.put(dimmer(board.rect.size), board.rect.center)
        pawn = layout.rect_of(scene.clicks[1])
        canvas.fill(pawn, shade_of(place_of(scene.clicks[1]), HELD))
        canvas.put(picture_of((scene.position.to_move, PAWN), board.cell), pawn.center)
        for choice, rect in choices.items():
            hovered = choice == scene.hovered
            hinted = scene.hint is not None and choice == PROMOTE_TO + promotion_of(scene.hint)
            border = colours.FIXED.SELECTION if hovered else colours.FIXED.BEST if hinted else None
            canvas.box(rect.inflate(-canvas.px(3), -canvas.px(3)), colours.FIXED.TEXT, 9, border, 3)
            piece = (scene.position.to_move, choice - PROMOTE_TO)
            canvas.put(picture_of(piece, round(board.cell * (0.92 if hovered else 0.8))), rect.center)

    def _draw_captures(self, canvas: Canvas, layout: Layout, scene: Scene, side: int) -> None:
        """The pieces that `side` has taken, at its own end of the board, and its lead if it has one."""
        position = (scene.progress < 1 and scene.position.previous) or scene.position
        kinds, board = captured(position.state, 1 - side), layout.board
        size, gap = round(board.cell * TRAY), round(board.cell * TRAY_GAP)
        near, out = (side == WHITE) != board.flipped, gap + size / 2
        if near:
            start, along = Vector2(board.rect.right + out, board.rect.bottom - size / 2), Vector2(0, -1)
        else:
            start, along = Vector2(board.rect.left - out, board.rect.top + size / 2), Vector2(0, 1)

        centres = [start + along * size * 0.85 * index for index in range(len(kinds) + 1)]
        if kinds:
            first, last = (Rect(each - (size / 2, size / 2), (size, size)) for each in (start, centres[-2]))
            canvas.box(first.union(last), DARK, 5)
        for kind, centre in zip(kinds, centres, strict=False):
            canvas.put(picture_of((1 - side, kind), round(size * 0.92)), (centre.x, centre.y))
        lead = round(material(position.state)) * (1 if side == WHITE else -1)
        if lead > 0:
            x, y = centres[-1] + along * size * 0.3
            canvas.text(f"+{lead}", (x, y), min(15, size * 0.55 / canvas.scale), colours.MUTED, bold=True)

    def draft_squares(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        board = Layout.within(area, flipped).board
        return {square: board.rect_of(place_of(square)) for square in SQUARES}

    def draw_draft(self, canvas: Canvas, area: Rect, flipped: bool, draft: "Draft") -> None:
        board = Layout.within(area, flipped).board
        canvas.put(empty_board(board.rect.width, flipped, (), canvas.scale), board.rect.center)
        draw_file_letters(canvas, board)
        for square, piece in draft.pieces.items():
            canvas.put(picture_of(piece, board.cell), board.rect_of(place_of(square)).center)

    def draft_piece(self, piece: Piece, size: int) -> Surface:
        return picture_of(piece, size)

    def mini(self, position: Position, size: tuple[int, int], flipped: bool = False) -> Surface:
        """Where the whole board's pieces would be specks, it shows only the squares around the last move."""
        width, squares = min(size), last_squares(position)
        if width // SIDE >= SMALLEST_MINI_CELL or not squares:
            return self._whole_mini(position, max(1, width // SIDE), flipped)
        reach = 1 + max(abs(one - other) for one, other in zip(*map(place_of, squares), strict=True))
        picture = self._whole_mini(position, max(1, min(CLOSE_UP_CELL, width // reach)), flipped)
        start, end = (Squares(picture.get_rect(), flipped).rect_of(place_of(each)) for each in squares)
        return close_up(picture, start.union(end), width)

    def _whole_mini(self, position: Position, cell: int, flipped: bool) -> Surface:
        picture = empty_mini(cell, MINI_SHADES).copy()
        board = Squares(picture.get_rect(), flipped)
        for square in last_squares(position):
            picture.fill(MINI_LAST_MOVE, board.rect_of(place_of(square)))
        if (king := king_in_check(position.state)) is not None:
            picture.fill(CHECK, board.rect_of(place_of(king)))
        for square, piece in pieces_on(position.state).items():
            picture.blit(picture_of(piece, cell), board.rect_of(place_of(square)))
        return picture


def last_squares(position: Position) -> tuple[int, ...]:
    return () if position.last_move is None else journeys(position.last_move)[0]


def unseen_journeys(scene: Scene) -> list[tuple[int, int]]:
    """The (from, to) squares to animate. A piece that was dragged or promoted has already arrived."""
    if scene.position.last_move is None:
        return []
    arrived = scene.dropped or len(scene.entered) > 2
    return journeys(scene.position.last_move)[1 if arrived else 0 :]


@lru_cache(maxsize=3)
def empty_board(width: int, flipped: bool, tints: tuple[tuple[int, str], ...], scale: float) -> Surface:
    """The empty board with the ranks' numbers, and some squares tinted."""
    canvas, board = Canvas(Surface((width, width)), scale), Squares(Rect(0, 0, width, width), flipped)
    board.paint(canvas.surface, {place_of(square): tint for square, tint in tints})
    size, inset = min(14, max(12.5, board.cell * 0.18 / canvas.scale)), board.cell // 40 + 1
    edge = SIDE - 1 if board.flipped else 0
    for index in range(SIDE):
        rank, colour = board.rect_of((edge, index)), shade_of((index + 1, edge))
        canvas.text(str(index + 1), (rank.left + inset, rank.top + 1), size, colour, "topleft", True)
    return canvas.surface


def draw_file_letters(canvas: Canvas, board: Squares) -> None:
    """Below the board, since a piece's base fills the foot of its square."""
    size, y = min(14, board.cell * 0.26 / canvas.scale), board.rect.bottom + board.cell * LETTERS / 2
    for file, letter in enumerate("abcdefgh"):
        canvas.text(letter, (board.rect_of((file, 0)).centerx, y), size, colours.MUTED)


@lru_cache(maxsize=1)
def dimmer(size: tuple[int, int]) -> Surface:
    picture = Surface(size)
    picture.fill(colours.FIXED.PAGE)
    return art.faded(picture, 0.55)


@lru_cache(maxsize=128)
def picture_of(piece: Piece, size: int) -> Surface:
    """python-chess's drawing, or a plainer shape on a board too small to show that."""
    if size < SMALLEST_DRAWING:
        side, kind = piece
        return art.sprite(
            f'<path d="{SILHOUETTES[kind]}" fill="{SILHOUETTE_COLOURS[side]}"/>', size, box=(10, 10)
        )
    svg = chess.svg.piece(chess.Piece.from_symbol(letter_of(piece)), size)
    return pygame.image.load(BytesIO(svg.encode()), "piece.svg").convert_alpha()
