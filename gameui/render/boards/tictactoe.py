"""The tic-tac-toe board."""

from math import cos, pi, sin
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from engines.games.tictactoe.notation import GAME, owners
from engines.games.tictactoe.rules import CROSSES, NOUGHTS
from engines.inspection.words import share_text
from engines.model.game import Position
from gameui.render import art, colours
from gameui.render.boards.marks import draw_number
from gameui.render.boards.view import EditableBoardView, Scene
from gameui.render.canvas import Canvas, Point

if TYPE_CHECKING:  # the first frame does not need it
    from engines.model.editing import Draft

LABEL_ROOM = 0.2  # in cells
DRAWING_FRAMES = 16


def mark(side: int, size: int, drawn: float = 1, thickness: float = 7) -> Surface:
    """An X or an O, or the part of it that a pen has drawn so far."""
    drawn = max(1, round(drawn * DRAWING_FRAMES)) / DRAWING_FRAMES
    if side == 0:
        first, second = 52 * min(1, 2 * drawn), 52 * (2 * drawn - 1)
        path = f"M24 24l{first} {first}" + (f"M76 24l{-second} {second}" if second > 0 else "")
    else:
        angles = (min(drawn, 0.5) * 2 * pi, drawn * 2 * pi)
        path = "M50 21" + "".join(
            f"A29 29 0 0 0 {50 - 29 * sin(a):.3f} {50 - 29 * cos(a):.3f}" for a in angles
        )
    pen = f'stroke="{View.branch_colours[side]}" stroke-width="{thickness}" stroke-linecap="round"'
    return art.sprite(f'<path d="{path}" fill="none" {pen}/>', size)


def cells_within(area: Rect) -> list[Rect]:
    size = int(min(area.width, area.height) / (3 + 2 * LABEL_ROOM))
    left, top = area.centerx - size * 3 // 2, area.centery - size * 3 // 2
    return [
        Rect(left + column * size, top + row * size, size, size) for row in range(3) for column in range(3)
    ]


class View(EditableBoardView):
    instruction = "click an empty cell"
    keys = ("123456789", "Mark a cell, counting row by row")
    mini_size = (51, 51)

    def square_at(self, area: Rect, scene: Scene, point: Point) -> int | None:
        return next((cell for cell, rect in enumerate(cells_within(area)) if rect.collidepoint(point)), None)

    def animation_seconds(self, scene: Scene) -> float:
        return 0.3

    def token(self, side: int, size: int) -> Surface:
        margin = size // 5
        return mark(side, size + 2 * margin, thickness=12).subsurface(margin, margin, size, size)

    def draw(self, canvas: Canvas, area: Rect, scene: Scene) -> None:
        cells, position = cells_within(area), scene.position
        size = cells[0].width
        self._draw_grid(canvas, cells)
        inset = -round(size * 0.12)
        if position.last_move is not None:
            canvas.box(cells[position.last_move].inflate(inset, inset), colours.CARD, 10)
        if scene.hint is not None:
            canvas.box(cells[scene.hint].inflate(inset, inset), colours.PANEL, 10, colours.BEST, 2)

        marks = owners(position.state)
        lines = position.game.winning_lines(position) if scene.progress == 1 else []
        for cell, side in enumerate(marks):
            if side is not None:
                drawn = scene.progress if cell == position.last_move else 1
                picture, is_faded = mark(side, size, drawn), lines and not any(cell in line for line in lines)
                canvas.put(art.faded(picture, 0.4) if is_faded else picture, cells[cell].center)
        if scene.hovered is not None and scene.hovered in scene.targets:
            canvas.put(art.faded(mark(position.to_move, size), 0.3), cells[scene.hovered].center)
        for (number, side, _), cell in zip(scene.numbered_line(), scene.line, strict=False):
            canvas.put(art.faded(mark(side, size), 0.4), cells[cell].center)
            draw_number(canvas, number, cells[cell].center)
        for rating in scene.ratings:
            lit = (colours.PAGE, colours.BEST) if rating.best else (colours.MUTED, colours.CARD)
            if scene.ratings_are_past:
                corner = (cells[rating.move].right - size * 0.16, cells[rating.move].bottom - size * 0.16)
                canvas.pill(rating.label, corner if rating.best else cells[rating.move].center, 12, *lit)
            else:
                canvas.pill(rating.label, cells[rating.move].center, 17, *lit, bold=True)
            if rating.prior is not None:
                (x, y), is_past = cells[rating.move].center, scene.ratings_are_past
                rise = size * 0.38 if is_past and rating.best else canvas.px(20 if is_past else 27)
                canvas.text(
                    f"prior {share_text(rating.prior)}", (x, y - rise), 12 if is_past else 15, colours.PRIOR
                )
        for first, *_, last in lines:
            start, end = pygame.Vector2(cells[first].center), pygame.Vector2(cells[last].center)
            ends = [(x, y) for x, y in (start + (start - end) * 0.16, end + (end - start) * 0.16)]
            canvas.stroke(ends, colours.TEXT, size * 0.05 / canvas.scale, round_ends=True)

    def _draw_grid(self, canvas: Canvas, cells: list[Rect]) -> None:
        board, size = cells[0].union(cells[-1]), cells[0].width
        thickness = max(2, round(size * 0.03))
        for line in (1, 2):
            offset = line * size - thickness // 2
            canvas.box(Rect(board.left + offset, board.top, thickness, board.height), colours.LINE, 2)
            canvas.box(Rect(board.left, board.top + offset, board.width, thickness), colours.LINE, 2)
        away = size * LABEL_ROOM / 2
        for index in range(3):
            canvas.text("abc"[index], (cells[index].centerx, board.top - away), 14, colours.MUTED)
            canvas.text("123"[index], (board.left - away, cells[3 * index].centery), 14, colours.MUTED)

    def draft_squares(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        return dict(enumerate(cells_within(area)))

    def draw_draft(self, canvas: Canvas, area: Rect, flipped: bool, draft: "Draft") -> None:
        marks = (draft.squares_of(CROSSES), draft.squares_of(NOUGHTS))
        self.draw(canvas, area, Scene(Position(GAME, (*marks, CROSSES))))

    def mini(self, position: Position, size: tuple[int, int], flipped: bool = False) -> Surface:
        cell = max(2, min(size) // 3)
        picture = Surface((3 * cell, 3 * cell), pygame.SRCALPHA)
        for line in (cell, 2 * cell):
            picture.fill(colours.LINE, (line, 0, 1, 3 * cell))
            picture.fill(colours.LINE, (0, line, 3 * cell, 1))
        for index, side in enumerate(owners(position.state)):
            rect = Rect(index % 3 * cell + 1, index // 3 * cell + 1, cell - 1, cell - 1)
            if index == position.last_move:
                picture.fill(colours.mix(colours.CARD, colours.FAINT, 0.5), rect)
            if side is not None:
                picture.blit(mark(side, cell - 1, thickness=12), rect)
        return picture
