"""A box to type in. pygame-gui's reads its text as HTML, is slow when long, and crashes on some pastes."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Event, Rect

from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.double_click import DoubleClick
from gameui.desktop.toolkit.edited_text import EditedText
from gameui.desktop.toolkit.keys import key_name
from gameui.layout import key_labels
from gameui.render import colours, fonts
from gameui.render.canvas import Canvas, Point
from gameui.showable import without_unprintable

TEXT_SIZE, LINE_HEIGHT, PADDING = 14, 20, 8
REPEAT_AFTER, REPEAT_EVERY = 0.4, 0.035  # seconds
LONGEST_LINE = 400  # characters
# A Mac's editing keys, each with the PC's key that does the same. "ctrl" is its Cmd, and "alt" its Option.
MAC_KEYS = {
    "ctrl+left": "home",
    "ctrl+right": "end",
    "ctrl+up": "ctrl+home",
    "ctrl+down": "ctrl+end",
    "alt+left": "ctrl+left",
    "alt+right": "ctrl+right",
}


class Entry:
    """Calls `action` with the text after each edit by the user, and `on_done` when it loses the focus."""

    def __init__(
        self, canvas: Canvas, rect: Rect, text: str, longest: int, action: Callable[[str], None], tip: str
    ) -> None:
        self._canvas, self.rect, self._longest, self._action, self.tip = canvas, rect, longest, action, tip
        self.on_done: Callable[[], None] = lambda: None
        self.edited = EditedText(text)
        self.keeps_focus = False  # in a dialog where all typing is meant for it
        self.enabled, self.is_focused, self.is_wrong = True, False, False
        self._pitch = canvas.px(LINE_HEIGHT)
        self._rows = max(1, (rect.height - canvas.px(PADDING)) // self._pitch)
        self._inner = Rect(0, 0, rect.width - 2 * canvas.px(PADDING), self._rows * self._pitch)
        self._inner.center = rect.center
        self._first_row = self._shift = 0  # how far it is scrolled: in lines down, or in pixels across
        self._dragging, self._double_click = False, DoubleClick()
        self._held: Event | None = None
        self._until_repeat = 0.0

    @property
    def text(self) -> str:
        return self.edited.text

    @text.setter
    def text(self, text: str) -> None:
        if text != self.text:
            self.edited.select_all()
            self.edited.insert(text)
            self._first_row = self._shift = 0

    def focus(self) -> None:
        """Take the focus and select all, so that typing replaces the text."""
        self.is_focused = True
        self.edited.select_all()

    def begin_with(self, text: str) -> None:
        self.focus()
        self._insert(text)
        self._action(self.text)

    def finish(self) -> None:
        if self.is_focused and not self.keeps_focus:
            self.is_focused, self._held, self._shift = False, None, 0
            self.on_done()

    def handle(self, event: Event, pointer: Point) -> bool:
        before, is_inside = self.text, self.enabled and self.rect.collidepoint(pointer)
        if event.type == pygame.MOUSEWHEEL and is_inside:
            self._first_row = max(0, min(self._first_row - event.y, len(self._starts) - self._rows))
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            if not is_inside:
                self.finish()
                return False
            self._click(pointer)
        elif event.type == pygame.MOUSEMOTION and self._dragging:
            self.edited.move_to(self._place_at(pointer), selecting=True)
        elif event.type == pygame.TEXTINPUT and self.is_focused:
            self._insert(without_unprintable(event.text))
        elif event.type == pygame.KEYDOWN and self.is_focused:
            self._held, self._until_repeat = event, REPEAT_AFTER
            self._press(key_name(event))
        else:
            self._dragging &= event.type != pygame.MOUSEBUTTONUP
            return False
        self._scroll_to_caret()
        if self.text != before:
            self._action(self.text)
        return True

    def update(self, seconds: float) -> bool:
        """Repeat a key that is held down. Returns whether one is."""
        if self._held is None or not pygame.key.get_pressed()[self._held.key]:
            self._held = None
            return False
        self._until_repeat -= seconds
        if self._until_repeat <= 0:
            self.handle(self._held, (-1, -1))
            self._until_repeat = REPEAT_EVERY
        return True

    def _click(self, pointer: Point) -> None:
        place = self._place_at(pointer)
        self.edited.move_to(place, selecting=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        is_double = self._double_click.is_second(place)
        if is_double:
            self.edited.select_word()
        self.is_focused, self._dragging = True, not is_double

    def _press(self, name: str) -> None:
        edited = self.edited
        actions: dict[str, Callable[[], None]] = {
            "escape": self.finish,
            "enter": self.finish,
            "shift+enter": partial(self._insert, "\n") if self._rows > 1 else self.finish,
            "backspace": partial(edited.erase, -1),
            "shift+backspace": partial(edited.erase, -1),
            "delete": partial(edited.erase, 1),
            "ctrl+backspace": partial(self._erase_as_far_as, "ctrl+left"),
            "ctrl+delete": partial(self._erase_as_far_as, "ctrl+right"),
            "alt+backspace": partial(self._erase_as_far_as, "alt+left"),
            "alt+delete": partial(self._erase_as_far_as, "alt+right"),
            "ctrl+a": edited.select_all,
            "ctrl+c": self._copy,
            "ctrl+x": partial(self._copy, and_erase=True),
            "ctrl+v": lambda: self._insert(clipboard.paste()),
            "ctrl+z": edited.undo,
            "ctrl+y": edited.redo,
            "ctrl+shift+z": edited.redo,
        }
        if action := actions.get(name):
            action()
        elif (place := self._place_after(name.replace("shift+", ""), "shift+" in name)) is not None:
            edited.move_to(place, selecting="shift+" in name)

    def _erase_as_far_as(self, key: str) -> None:
        """Delete the selection, or else up to where this key would move the caret."""
        if not self.edited.selected and (place := self._place_after(key, selecting=True)) is not None:
            self.edited.move_to(place, selecting=True)
        self.edited.insert("")

    def _place_after(self, key: str, selecting: bool) -> int | None:
        edited, (x, y) = self.edited, self._point_of(self.edited.caret)
        start, end = edited.span
        collapses = start != end and not selecting
        return {
            "left": start if collapses else edited.caret - 1,
            "right": end if collapses else edited.caret + 1,
            "up": self._place_at((x, y - self._pitch)),
            "down": self._place_at((x, y + self._pitch)),
            "home": self._place_at((-1e6, y)),
            "end": self._place_at((1e6, y)),
            "ctrl+left": edited.word_edge(-1),
            "ctrl+right": edited.word_edge(1),
            "ctrl+home": 0,
            "ctrl+end": len(self.text),
        }.get(MAC_KEYS.get(key, key) if key_labels.IS_MAC else key)

    def _insert(self, text: str) -> None:
        room = self._longest - len(self.text) + len(self.edited.selected)
        if text := (text if self._rows > 1 else text.strip("\n").replace("\n", " "))[: max(0, room)]:
            self.edited.insert(text)

    def _copy(self, and_erase: bool = False) -> None:
        if self.edited.selected:
            clipboard.copy(self.edited.selected)
            if and_erase:
                self.edited.insert("")

    @property
    def _starts(self) -> list[int]:
        """Where in the text each line on the screen begins."""
        return _wrap(self.text, self._canvas.px(TEXT_SIZE), self._inner.width) if self._rows > 1 else [0]

    def _line(self, row: int) -> str:
        start, end = (*self._starts[row : row + 2], None)[:2]
        return self.text[start:end]

    def _width(self, text: str) -> int:
        return self._canvas.width_of(text.rstrip("\n"), TEXT_SIZE)

    def _point_of(self, place: int) -> tuple[int, int]:
        row = bisect_right(self._starts, place) - 1
        x = self._inner.left - self._shift + self._width(self.text[self._starts[row] : place])
        return x, self._inner.top + (row - self._first_row) * self._pitch

    def _place_at(self, point: Point) -> int:
        last = len(self._starts) - 1
        row = min(max(self._first_row + int((point[1] - self._inner.top) // self._pitch), 0), last)
        line, x = self._line(row), point[0] - self._inner.left + self._shift
        # The place after a line's last character is the start of the next line.
        places = range(len(line) - (row < last))
        return self._starts[row] + bisect_left(
            places, x, key=lambda place: (self._width(line[:place]) + self._width(line[: place + 1])) / 2
        )

    def _scroll_to_caret(self) -> None:
        row = bisect_right(self._starts, self.edited.caret) - 1
        self._first_row = max(
            0, row - self._rows + 1, min(self._first_row, row, len(self._starts) - self._rows)
        )
        if self._rows == 1 and self.is_focused:
            x = self._width(self.text[: self.edited.caret])
            self._shift = max(0, x - self._inner.width, min(self._shift, x - self._inner.width // 2))

    def draw(self) -> None:
        canvas, starts = self._canvas, self._starts
        border = colours.ERROR if self.is_wrong else colours.SELECTION if self.is_focused else colours.LINE
        canvas.box(self.rect, colours.PAGE if self.enabled else colours.PANEL, 7, border)
        with canvas.clipped(self._inner.inflate(canvas.px(4), 0)):
            for row in range(self._first_row, min(len(starts), self._first_row + self._rows)):
                self._draw_line(starts[row], self._line(row))
            if self.is_focused:
                canvas.fill(
                    Rect(self._point_of(self.edited.caret), (canvas.px(1.4), self._pitch)), colours.TEXT
                )
        if len(starts) > self._rows:
            canvas.scroll_bar(self._inner.move(canvas.px(5), 0), self._first_row / (len(starts) - self._rows))

    def _draw_line(self, start: int, line: str) -> None:
        x, y = self._point_of(start)
        if self.is_focused:
            left, right = (self._width(line[: max(0, end - start)]) for end in self.edited.span)
            background = colours.mix(colours.PAGE, colours.SELECTION, 0.4)
            self._canvas.fill(Rect(x + left, y, right - left, self._pitch), background)
        if self._width(line):
            self._canvas.text(line.rstrip("\n"), (x, y + self._pitch / 2), TEXT_SIZE, anchor="midleft")


@lru_cache(maxsize=4)
def _wrap(text: str, size: int, width: int) -> list[int]:
    """Where each line starts. Lines break after "]," if possible, and else after a space or a comma."""
    # Measured by the dozen, since the width of one character is rounded to whole pixels.
    widths = {each: fonts.width_of(each * 12, size) / 12 for each in set(text) - {"\n"}}
    starts, used, place = [0], 0.0, 0
    while place < len(text):
        start, used = starts[-1], used + widths.get(text[place], 0)
        if text[place] == "\n":
            place += 1
        elif (used > 0.97 * width and place > start) or place - start >= LONGEST_LINE:
            middle = (start + place) // 2
            breaks = ((text.rfind(sign, middle, place), len(sign)) for sign in ("]],", "],", " ", ","))
            place = next((found + length for found, length in breaks if found >= 0), place)
        else:
            place += 1
            continue
        starts.append(place)
        used = 0.0
    return starts
