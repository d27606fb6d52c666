"""The eight by eight board that checkers and chess share."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from pygame import BLEND_RGBA_MULT, Rect, Surface

from gameui.render import art, colours
from gameui.render.canvas import Canvas, Point

SIDE = 8
FADE = 6  # pixels
LIGHT, DARK = "#d5dae6", "#71819f"
LAST_MOVE, HELD = colours.FIXED.YELLOW, colours.FIXED.SELECTION

Place = tuple[int, int]  # column from the left and row from the bottom, with the first player at the bottom


def shade_of(place: Place, tint: str | None = None) -> str:
    shade = LIGHT if sum(place) % 2 else DARK
    return colours.mix(shade, tint, 0.45) if tint else shade


@dataclass(frozen=True)
class Squares:
    rect: Rect
    flipped: bool = False

    @classmethod
    def within(cls, area: Rect, flipped: bool) -> "Squares":
        size = min(area.size) // SIDE * SIDE
        return cls(Rect(area.centerx - size // 2, area.centery - size // 2, size, size), flipped)

    @property
    def cell(self) -> int:
        return self.rect.width // SIDE

    def rect_of(self, place: Place) -> Rect:
        across, down = (SIDE - 1 - place[0], place[1]) if self.flipped else (place[0], SIDE - 1 - place[1])
        return Rect(
            self.rect.left + across * self.cell, self.rect.top + down * self.cell, self.cell, self.cell
        )

    def place_at(self, point: Point) -> Place | None:
        if not self.rect.collidepoint(point):
            return None
        across, down = int(point[0] - self.rect.left) // self.cell, int(point[1] - self.rect.top) // self.cell
        return (SIDE - 1 - across, down) if self.flipped else (across, SIDE - 1 - down)

    def paint(self, surface: Surface, tints: dict[Place, str]) -> None:
        """The empty board, with some squares tinted."""
        for column in range(SIDE):
            for row in range(SIDE):
                surface.fill(shade_of((column, row), tints.get((column, row))), self.rect_of((column, row)))

    def mark_target(self, canvas: Canvas, place: Place, occupied: bool) -> None:
        """A dot where a piece may go, or a ring round a piece that may be taken or picked up."""
        colour = colours.mix(shade_of(place), colours.FIXED.PAGE, 0.45)
        mark = (
            art.ring(colour, self.cell, self.cell * 0.08)
            if occupied
            else art.circle(colour, self.cell * 3 // 10)
        )
        canvas.put(mark, self.rect_of(place).center)


@lru_cache(maxsize=8)
def empty_mini(cell: int, shades: tuple[str, str]) -> Surface:
    """The small board of a card. The dark shade comes first."""
    picture = Surface((SIDE * cell, SIDE * cell))
    board = Squares(picture.get_rect())
    for column, row in product(range(SIDE), repeat=2):
        picture.fill(shades[(column + row) % 2], board.rect_of((column, row)))
    return picture


def close_up(board: Surface, subject: Rect, width: int) -> Surface:
    """The part of a board's picture around `subject`. It fades out at each edge where the board goes on."""
    whole = board.get_rect()
    part = Rect(0, 0, width, width).move_to(center=subject.center).clamp(whole).clip(whole)
    picture, (across, down) = board.subsurface(part).convert_alpha(), part.size
    for depth in range(FADE):
        edges = (
            (part.left > whole.left, (depth, 0, 1, down)),
            (part.right < whole.right, (across - 1 - depth, 0, 1, down)),
            (part.top > whole.top, (0, depth, across, 1)),
            (part.bottom < whole.bottom, (0, down - 1 - depth, across, 1)),
        )
        for is_cut, line in edges:
            if is_cut:
                picture.fill((255, 255, 255, 255 * (depth + 1) // (FADE + 1)), line, BLEND_RGBA_MULT)
    return picture


def eased(progress: float) -> float:
    """A slide that starts and stops gently."""
    return progress * progress * (3 - 2 * progress)
