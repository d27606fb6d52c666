"""Where everything on the backgammon board is. The side at the bottom has its home on the right."""

from dataclasses import dataclass

from pygame import Rect

from engines.games.backgammon.board import BAR, CHECKERS, HOME, OFF, RED, WHITE, checkers_on
from engines.rules import State
from gameui.render.canvas import Point

# In units of one point's width.
EDGE, RIM, BAR_WIDTH, TRAY_WIDTH, CAPTION = 0.25, 0.62, 1.1, 1.0, 0.8
WIDTH = 2 * HOME + BAR_WIDTH + TRAY_WIDTH + 3 * EDGE
CHECKER, POINT_LENGTH = 0.94, 4.85
LEAST_FIELD, MAX_FIELD = 11.0, 12.6  # its height: the middle stretches when there is room
TALLEST_STACK, TALLEST_ON_BAR = 5, 3
FRAME_MARGIN = 0.08  # round a marked stack
SLAB = POINT_LENGTH / CHECKERS  # a checker on its edge, in the tray


@dataclass(frozen=True)
class Layout:
    unit: int
    left: int
    top: int  # of the field that the points lie in
    bottom: int
    near_side: int

    @classmethod
    def within(cls, area: Rect, flipped: bool) -> "Layout":
        margins = 2 * (RIM + CAPTION)
        unit = int(min(area.width / WIDTH, area.height / (LEAST_FIELD + margins)))
        half = int(min(MAX_FIELD * unit, area.height - margins * unit) / 2)
        left = area.centerx - round(unit * WIDTH / 2)
        return cls(unit, left, area.centery - half, area.centery + half, RED if flipped else WHITE)

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    @property
    def checker(self) -> int:
        return round(self.unit * CHECKER)

    @property
    def frame(self) -> Rect:
        rect = Rect(self.left, self.top, round(self.unit * WIDTH), self.bottom - self.top)
        return rect.inflate(0, 2 * round(self.unit * RIM))

    @property
    def confirm(self) -> Rect:
        rect = Rect(0, 0, round(self.unit * 4.2), round(self.unit * 1.1))
        rect.center = (round(self.centre_of_half(0)[0]), round(self.middle))
        return rect

    def centre_of_half(self, half: int) -> Point:
        return self.left + self.unit * (EDGE + HOME / 2 + half * (HOME + BAR_WIDTH)), self.middle

    def x_of(self, place: int) -> float:
        if place == OFF:
            return self.left + self.unit * (WIDTH - EDGE - TRAY_WIDTH / 2)
        if place == BAR:
            return self.left + self.unit * (EDGE + HOME + BAR_WIDTH / 2)
        column = 12 - place if place <= 12 else place - 13
        return self.left + self.unit * (EDGE + column + 0.5 + BAR_WIDTH * (column >= HOME))

    def base_of(self, side: int, place: int) -> tuple[float, int]:
        """The edge that a place's checkers are stacked from, and which way: 1 is down and -1 up."""
        is_low = (place <= 12) == (side == self.near_side)
        if place == BAR:  # from the middle towards the board that they must enter
            direction = 1 if is_low else -1
            return self.middle + direction * self.unit * 0.5, direction
        return (self.bottom, -1) if is_low else (self.top, 1)

    def spot(self, side: int, place: int, index: int) -> Point:
        """The centre of a checker, counting from 0 at the foot of its stack."""
        y, direction = self.base_of(side, place)
        if place == OFF:
            return self.x_of(place), y + direction * (index + 0.5) * SLAB * self.unit
        return self.x_of(place), y + direction * (min(index, tallest(place) - 1) + 0.5) * self.checker

    def stack(self, state: State, side: int, place: int) -> Rect:
        """What holds the checkers in one of a side's places, even if they are the other side's."""
        count = checkers_on(state, side, place)
        if place == OFF:
            length = count * SLAB * self.unit
        else:
            count = count or checkers_on(state, 1 - side, BAR - place)
            length = min(count, tallest(place)) * self.checker
        margin, (base, direction) = self.unit * FRAME_MARGIN, self.base_of(side, place)
        length = max(length, self.checker)
        rect = Rect(0, 0, round(self.checker + 2 * margin), round(length + 2 * margin))
        rect.center = (round(self.x_of(place)), round(base + direction * length / 2))
        return rect

    def column(self, side: int, place: int) -> Rect:
        """What a click on a place may hit."""
        x = round(self.x_of(place) - self.unit / 2)
        if place in (BAR, OFF):
            return Rect(x, self.top, self.unit, self.bottom - self.top)
        frame, is_low = self.frame, self.base_of(side, place)[1] < 0
        return Rect(x, frame.centery if is_low else frame.top, self.unit, frame.height // 2)


def tallest(place: int) -> int:
    return TALLEST_ON_BAR if place == BAR else TALLEST_STACK
