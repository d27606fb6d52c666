"""Where the buttons for a plug-in's moves go, and which keys press them."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from pygame import Rect

from gameui.render import fonts

# In points.
TEXT_SIZE, GAP, PADDING, NARROWEST, SCROLL_BAR = 14, 6, 30, 44, 10
TALLEST, LOWEST = 42, 34
DIGITS = "123456789"


@dataclass(frozen=True)
class Keypad:
    """Equal buttons in rows. If there are more rows than fit, it scrolls."""

    rect: Rect
    count: int
    across: int
    pitch: tuple[int, int]
    gap: int

    @property
    def rows_shown(self) -> int:
        return (self.rect.height + self.gap) // self.pitch[1]

    @property
    def hidden_rows(self) -> int:
        return max(0, ceil(self.count / self.across) - self.rows_shown)

    def buttons(self, top_row: int) -> dict[int, Rect]:
        """Those in view, by their place in the list of moves."""
        first, (across, down) = top_row * self.across, self.pitch
        left = self.rect.centerx - (self.across * across - self.gap) // 2
        return {
            index: Rect(
                left + index % self.across * across,
                self.rect.top + (index - first) // self.across * down,
                across - self.gap,
                down - self.gap,
            )
            for index in range(first, min(self.count, first + self.rows_shown * self.across))
        }


def keypad_for(names: Sequence[str], room: Rect, scale: float) -> Keypad:
    """It stands at the top of `room`."""
    gap, count, width = round(GAP * scale), max(1, len(names)), room.width - round(2 * SCROLL_BAR * scale)
    widest = fonts.width_of(max(names, key=len, default=""), round(TEXT_SIZE * scale))
    wanted = min(width // 2, round(max(NARROWEST * scale, widest + PADDING * scale)) + gap)
    rows = ceil(count / max(1, width // wanted))
    across = ceil(count / rows)  # so that the last row is not nearly empty
    down = round(min(max((room.height + gap) // rows, LOWEST * scale + gap), TALLEST * scale + gap))
    height = min(rows, max(1, (room.height + gap) // down)) * down - gap
    pitch = (min(width // across, round(wanted * 1.6)), down)
    return Keypad(Rect(room.topleft, (room.width, height)), len(names), across, pitch, gap)


def digit_keys(names: Sequence[str]) -> dict[str, int]:
    """The button that each digit presses: the one with that name if moves are numbers, or else in order."""
    if any(name.isdecimal() for name in names):
        return {name: index for index, name in enumerate(names) if len(name) == 1 and name.isdecimal()}
    return dict(zip(DIGITS, range(len(names)), strict=False))
