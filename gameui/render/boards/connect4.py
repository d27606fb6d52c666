"""The Connect Four board."""

import re
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from engines.games.connect4.notation import GAME, Cell, discs
from engines.games.connect4.rules import ACROSS, COLUMNS, RED, ROWS, YELLOW
from engines.inspection.words import share_text
from engines.model.game import Position
from gameui.render import art, colours
from gameui.render.boards.marks import draw_marks
from gameui.render.boards.view import EditableBoardView, Rating, Scene
from gameui.render.canvas import Canvas, Point
from gameui.render.sounds import Cue, Sound

if TYPE_CHECKING:  # the first frame does not need it
    from engines.model.editing import Draft

FACE, FACE_LOW, FACE_SHADOW = "#2f5fc6", "#254ea8", "#1b3a80"
# In cells.
RIM, HOLE, DISC, HOVER_ROW, RATINGS_ROW = 0.13, 0.78, 0.84, 0.88, 0.85
GRAVITY = 70  # cells a second, each second
BESIDE_A_WIN = 0.72  # how opaque the discs are that have no part in the winning line
BOUNCE = 0.22  # the share of its speed that a disc keeps

# The two sides differ in their pattern as well as in colour.
DISC_SHAPES = (
    f'<circle cx="50" cy="50" r="50" fill="{colours.FIXED.RED}"/>'
    '<circle cx="50" cy="50" r="29" fill="none" stroke="#c9463e" stroke-width="5"/>',
    f'<circle cx="50" cy="50" r="50" fill="{colours.FIXED.YELLOW}"/>'
    '<circle cx="50" cy="50" r="12" fill="#c69c2b"/>',
)


@dataclass(frozen=True)
class Grid:
    cell: int
    face: Rect

    @classmethod
    def within(cls, area: Rect) -> "Grid":
        rows = HOVER_ROW + ROWS + 2 * RIM + RATINGS_ROW
        cell = int(min(area.width / (COLUMNS + 2 * RIM), area.height / rows))
        rim = round(cell * RIM)
        face = Rect(0, 0, COLUMNS * cell + 2 * rim, ROWS * cell + 2 * rim)
        face.midtop = (area.centerx, round(area.centery + (HOVER_ROW - rows / 2) * cell))
        return cls(cell, face)

    def centre(self, column: int, row: float) -> Point:
        return (
            self.face.centerx + (column - (COLUMNS - 1) / 2) * self.cell,
            self.face.centery - (row - (ROWS - 1) / 2) * self.cell,
        )

    def rect_of(self, column: int, row: int) -> Rect:
        x, y = self.centre(column, row)
        return Rect(round(x) - self.cell // 2, round(y) - self.cell // 2, self.cell, self.cell)


HOVER_HEIGHT = ROWS + RIM + (HOVER_ROW - 1) / 2  # the row that a disc is dropped from


def last_cell(position: Position) -> Cell | None:
    if position.last_move is None:
        return None
    return max(cell for cell in discs(position.state) if cell[0] == position.last_move)


def fall_seconds(row: int) -> float:
    return sqrt(2 * (HOVER_HEIGHT - row) / GRAVITY)


def height_in_fall(row: int, progress: float) -> float:
    """A free fall to `row`, then one small bounce."""
    fall = fall_seconds(row)
    seconds = progress * fall * (1 + 2 * BOUNCE)
    if seconds < fall:
        return HOVER_HEIGHT - GRAVITY * seconds**2 / 2
    since_landing = seconds - fall
    return row + BOUNCE * GRAVITY * fall * since_landing - GRAVITY * since_landing**2 / 2


@lru_cache(maxsize=2)
def face_picture(cell: int, width: int, height: int) -> Surface:
    """The blue front, with real holes for discs to show through."""
    rim, radius, corner = (width - COLUMNS * cell) / 2, cell * HOLE / 2, cell * 0.2
    centres = [(rim + (x + 0.5) * cell, rim + (y + 0.5) * cell) for x in range(COLUMNS) for y in range(ROWS)]
    arc, hole = f"a{corner} {corner} 0 0 1", f"a{radius} {radius} 0 0 0"
    outline = (
        f"M{corner} 0H{width - corner}{arc} {corner} {corner}V{height - corner}{arc} {-corner} {corner}"
        f"H{corner}{arc} {-corner} {-corner}V{corner}{arc} {corner} {-corner}Z"
    )
    holes = "".join(f"M{x - radius} {y}{hole} {2 * radius} 0{hole} {-2 * radius} 0Z" for x, y in centres)
    shapes = (
        f'<linearGradient id="blue" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{height}">'
        f'<stop offset="0" stop-color="{FACE}"/><stop offset="1" stop-color="{FACE_LOW}"/></linearGradient>'
        f'<path d="{outline}{holes}" fill="url(#blue)" fill-rule="evenodd"/>'
        f'<path d="{holes}" fill="none" stroke="{FACE_SHADOW}" stroke-width="{cell * 0.035}"/>'
    )
    return art.sprite.__wrapped__(shapes, width, height, (width, height))


@lru_cache(maxsize=4)
def empty_mini(cell: int) -> Surface:
    radius = cell * (0.39 if cell >= 8 else 0.3)  # on a tiny board the discs must stand out from the holes
    holes = "".join(
        f'<circle cx="{1 + x * cell + cell / 2}" cy="{1 + y * cell + cell / 2}" r="{radius}"/>'
        for x in range(COLUMNS)
        for y in range(ROWS)
    )
    width, height = COLUMNS * cell + 2, ROWS * cell + 2
    face = f'<rect width="{width}" height="{height}" rx="{cell * 0.35}" fill="{FACE_LOW}"/>'
    return art.sprite(f'{face}<g fill="{colours.PAGE}">{holes}</g>', width, height, (width, height))


class View(EditableBoardView):
    instruction = "click a column to drop a disc"
    keys = ("1234567", "Drop a disc in that column")
    mini_size = (65, 56)

    def square_at(self, area: Rect, scene: Scene, point: Point) -> int | None:
        grid = Grid.within(area)
        column = round((point[0] - grid.centre(0, 0)[0]) / grid.cell)
        return column if area.collidepoint(point) and 0 <= column < COLUMNS else None

    def animation_seconds(self, scene: Scene) -> float:
        cell = last_cell(scene.position)
        return fall_seconds(cell[1]) * (1 + 2 * BOUNCE) if cell else 0

    def sounds(self, scene: Scene) -> list[Cue]:
        cell = last_cell(scene.position)
        return [(fall_seconds(cell[1]), Sound.LANDING)] if cell else []

    def token(self, side: int, size: int) -> Surface:
        return art.sprite(DISC_SHAPES[side], size)

    def draw(self, canvas: Canvas, area: Rect, scene: Scene) -> None:
        grid, position, latest = Grid.within(area), scene.position, last_cell(scene.position)
        size = round(grid.cell * DISC / 2) * 2
        canvas.fill(grid.face.inflate(-grid.cell // 4, -grid.cell // 4), colours.PAGE)
        won_by = position.game.winning_lines(position) if scene.progress == 1 else []
        lines = [[divmod(bit, ACROSS) for bit in line] for line in won_by]
        winning = {cell for line in lines for cell in line}
        for (column, row), side in discs(position.state).items():
            height = height_in_fall(row, scene.progress) if (column, row) == latest else row
            disc, is_faded = self.token(side, size), winning and (column, row) not in winning
            canvas.put(art.faded(disc, BESIDE_A_WIN) if is_faded else disc, grid.centre(column, height))
        canvas.put(face_picture(grid.cell, *grid.face.size), grid.face.center)

        if scene.progress == 1:
            for cell in winning | ({latest} if latest else set()):
                canvas.put(art.ring(colours.FIXED.TEXT, size, grid.cell * 0.045), grid.centre(*cell))
            for line in lines:
                ends = [grid.centre(*line[0]), grid.centre(*line[-1])]
                canvas.stroke(ends, colours.FIXED.TEXT, grid.cell * 0.1 / canvas.scale, round_ends=True)
        draw_marks(canvas, scene, lambda _, bit: grid.rect_of(*divmod(bit, ACROSS)))
        for number, side, after in scene.numbered_line():
            if ghost := last_cell(after):
                canvas.put(art.faded(self.token(side, size), 0.5), grid.centre(*ghost))
                height = grid.cell * 0.45 / canvas.scale
                canvas.text(str(number), grid.centre(*ghost), height, colours.TEXT, bold=True)
        self._draw_above(canvas, grid, scene, size)
        self._draw_below(canvas, grid, scene)

    def _draw_above(self, canvas: Canvas, grid: Grid, scene: Scene, size: int) -> None:
        with_priors = [each for each in scene.ratings if each.prior is not None]
        for rating in with_priors:
            self._draw_pair_of_bars(canvas, grid, rating)
        if scene.hovered is not None:
            disc = self.token(scene.position.to_move, size)
            playable = scene.hovered in scene.targets
            canvas.put(disc if playable else art.faded(disc, 0.25), grid.centre(scene.hovered, HOVER_HEIGHT))
        leading = next(
            (
                each.move
                for each in scene.ratings
                if each.best and not (scene.ratings_are_past or with_priors)
            ),
            None,
        )
        column = leading if scene.hint is None else scene.hint
        if column is not None:
            colour = self.branch_colours[scene.position.to_move] if scene.hint is None else colours.BEST
            centre = grid.centre(column, HOVER_HEIGHT)
            canvas.put(art.ring(colour, size, grid.cell * 0.04), centre)
            if column != scene.hovered:
                canvas.put(art.icon("down", colour, size // 2), centre)

    def _draw_pair_of_bars(self, canvas: Canvas, grid: Grid, rating: Rating) -> None:
        """Above the column, where there is more room than below: the prior, and then the search's result."""
        width, full = round(grid.cell * 0.3), grid.cell * HOVER_ROW - canvas.px(6)
        foot = round(grid.centre(rating.move, 0)[0]), grid.face.top - canvas.px(4)
        prior, searched = (
            Rect(0, 0, width, max(canvas.px(2), round(full * height)))
            for height in (rating.prior_height, rating.strength or 0)
        )
        canvas.box(prior.move_to(bottomright=foot).move(-canvas.px(1), 0), colours.PRIOR, 3)
        colour = colours.BEST if rating.best else colours.FAINT
        canvas.box(searched.move_to(bottomleft=foot).move(canvas.px(1), 0), colour, 3)

    def _draw_below(self, canvas: Canvas, grid: Grid, scene: Scene) -> None:
        size = min(15, max(11.5, grid.cell * 0.19 / canvas.scale))
        top, bottom = grid.face.bottom + canvas.px(size), round(grid.face.bottom + grid.cell * RATINGS_ROW)
        pitch = min(canvas.px(size * 1.4), (bottom - grid.face.bottom) / 3)
        if any(each.prior is not None for each in scene.ratings):  # three lines: column, prior and result
            top = min(top, round(grid.face.bottom + 0.6 * pitch))
        for column in range(COLUMNS):
            colour = colours.TEXT if column == scene.hovered else colours.MUTED
            canvas.text(str(column + 1), (grid.centre(column, 0)[0], top), size, colour)
        for rating in scene.ratings:
            x = round(grid.centre(rating.move, 0)[0])
            if rating.prior is not None:
                canvas.text(share_text(rating.prior), (x, top + pitch), size, colours.PRIOR)
                colour = colours.TEXT if rating.best else colours.MUTED
                canvas.text(rating.label, (x, top + 2 * pitch), size, colour, bold=rating.best)
                continue
            room = Rect(x - grid.cell // 2, top + canvas.px(size * 0.8), grid.cell, 0)
            room.height = bottom - room.top
            self._draw_rating(canvas, room, rating, size)

    def _draw_rating(self, canvas: Canvas, room: Rect, rating: Rating, size: float) -> None:
        text = re.sub(r"(?<=[≤≥]) ", "", rating.label)  # so that a bound is not read as the next column's
        size = canvas.fitting_size(text, size, room.width - canvas.px(4))
        colour = colours.TEXT if rating.best else colours.MUTED
        label = canvas.text(text, room.midbottom, size, colour, "midbottom")
        if rating.strength is None:
            return
        height = max(canvas.px(3), round((label.top - room.top - canvas.px(2)) * rating.strength))
        bar = Rect(0, 0, room.width // 2, height)
        bar.midbottom = (room.centerx, label.top - canvas.px(2))
        canvas.box(bar, colours.BEST if rating.best else colours.LINE, 3)

    def draft_squares(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        grid = Grid.within(area)
        return {x * ACROSS + y: grid.rect_of(x, y) for x in range(COLUMNS) for y in range(ROWS)}

    def draw_draft(self, canvas: Canvas, area: Rect, flipped: bool, draft: "Draft") -> None:
        bits = (draft.squares_of(RED), draft.squares_of(YELLOW))
        self.draw(canvas, area, Scene(Position(GAME, (*bits, RED))))

    def mini(self, position: Position, size: tuple[int, int], flipped: bool = False) -> Surface:
        cell = max(2, min((size[0] - 2) // COLUMNS, (size[1] - 2) // ROWS))
        picture, latest = empty_mini(cell).copy(), last_cell(position)
        for (column, row), side in discs(position.state).items():
            edge = f' stroke="{colours.FIXED.TEXT}" stroke-width="16"' if (column, row) == latest else ""
            paint = colours.FIXED.YELLOW if side else colours.FIXED.RED
            shape = f'<circle cx="50" cy="50" r="42" fill="{paint}"{edge}/>'
            if side and cell >= 8:
                shape += '<circle cx="50" cy="50" r="12" fill="#a37e1c"/>'
            picture.blit(art.sprite(shape, cell), pygame.Vector2(column, ROWS - 1 - row) * cell + (1, 1))
        return picture
