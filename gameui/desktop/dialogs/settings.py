"""The Settings dialog. Each choice takes effect at once."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from pygame import Rect

from gameui.controller.session import Session
from gameui.controller.storage.preferences import REDUCED_MOTION, SOUND, TEXT_SIZE, TEXT_SIZES, THEME
from gameui.desktop import appearance
from gameui.desktop.regions import has_room_for_larger_text
from gameui.desktop.toolkit.keys import ARROWS, Shortcut
from gameui.desktop.toolkit.ui import PADDING, Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button
from gameui.render import colours
from gameui.settings import Setting

WIDTH, HEADING_HEIGHT, ROW_HEIGHT, FOOT_HEIGHT, LABEL_WIDTH, GAP = 580, 52, 76, 40, 130, 8
MUTE_KEY = "ctrl+u"
SIZE_NAMES = ("Normal", "Large", "Larger", "Largest")


@dataclass(frozen=True)
class Row:
    title: str
    setting: Setting[Any]
    choices: dict[str, Any]  # by label
    about: str


ROWS = (
    Row("Theme", THEME, {"Dark": "dark", "Light": "light"}, "Light suits a projector. Exports follow it."),
    Row("Text size", TEXT_SIZE, dict(zip(SIZE_NAMES, TEXT_SIZES, strict=True)), "For the back of the room."),
    Row(
        "Motion",
        REDUCED_MOTION,
        {"Full": False, "Reduced": True},
        "Reduced: nothing falls, slides or glides.",
    ),
    Row("Sound", SOUND, {"On": True, "Off": False}, f"{MUTE_KEY.title()} mutes it during a game."),
)


def settings_shortcuts(ui: Ui, session: Session) -> list[Shortcut]:
    def toggle_sound() -> None:
        appearance.choose(SOUND, not appearance.preferences[SOUND])
        session.notices.confirm(f"Sound is {'on' if appearance.preferences[SOUND] else 'off'}.")

    return [
        Shortcut("Ctrl+,", "Settings", {"ctrl+,": lambda: ui.open(SettingsDialog(ui))}),
        Shortcut(MUTE_KEY.title(), "Mute or unmute", {MUTE_KEY: toggle_sound}),
    ]


class SettingsDialog(Dialog):
    def __init__(self, ui: Ui) -> None:
        self._row = 0  # the one that the arrow keys change
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        height = 2 * PADDING + HEADING_HEIGHT + len(ROWS) * ROW_HEIGHT + FOOT_HEIGHT
        self._inner = inner = self.centre(WIDTH, height).inflate(-px(8), 0)
        self._largest = TEXT_SIZES[-1 if has_room_for_larger_text(self.ui.size, self.ui.pixel_ratio) else 0]
        self._buttons: list[tuple[Row, Any, Button]] = []
        pitch = (inner.width - px(LABEL_WIDTH - GAP)) // len(TEXT_SIZES)
        for index, row in enumerate(ROWS):
            for column, (label, value) in enumerate(row.choices.items()):
                left = inner.left + px(LABEL_WIDTH) + column * pitch
                place = Rect(left, self._top_of(index), pitch - px(GAP), px(BUTTON_HEIGHT))
                fits = value in self._offered(row)
                tip = f"{row.title}: {label.lower()} (arrow keys)" if fits else "This needs a larger window"
                button = self.layer.button(place, label, partial(self._choose, index, value), tip)
                self._buttons.append((row, value, button))
        self.layer.button(
            self.place(80, topright=inner.topright), "Close", self.close, "Back to the game (Esc)"
        )

    def _top_of(self, index: int) -> int:
        return self._inner.top + self.ui.px(HEADING_HEIGHT + index * ROW_HEIGHT)

    def _offered(self, row: Row) -> list[Any]:
        return [
            each for each in row.choices.values() if row.setting is not TEXT_SIZE or each <= self._largest
        ]

    def _in_force(self, row: Row) -> Any:
        value = appearance.preferences[row.setting]
        if row.setting is TEXT_SIZE:
            return max(each for each in self._offered(row) if each <= value)
        return value

    def _choose(self, index: int, value: Any) -> None:
        self._row = index
        appearance.choose(ROWS[index].setting, value)

    def keys(self) -> Keys:
        return {key: partial(self._step, *step) for key, step in ARROWS.items()}

    def _step(self, across: int, down: int) -> None:
        self._row = (self._row + down) % len(ROWS)
        if across:
            offered = self._offered(ROWS[self._row])
            at = offered.index(self._in_force(ROWS[self._row]))
            self._choose(self._row, offered[(at + across) % len(offered)])

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        for row, value, button in self._buttons:
            button.set(enabled=value in self._offered(row), lit=value == self._in_force(row))
        return moving

    def _about(self, row: Row) -> str:
        if row.setting is not TEXT_SIZE or self._largest >= TEXT_SIZES[-1]:
            return row.about
        return "Enlarge the window for larger text."

    def draw_content(self) -> None:
        canvas, px, inner = self.ui.canvas, self.ui.px, self._inner
        canvas.text("Settings", (inner.left, inner.top + px(16)), 17, anchor="midleft", bold=True)
        for index, row in enumerate(ROWS):
            top, left = self._top_of(index), inner.left + px(LABEL_WIDTH)
            if index == self._row:
                canvas.box(Rect(inner.left - px(12), top + px(4), px(4), px(24)), colours.SELECTION, 2)
            canvas.text(row.title, (inner.left, top + px(16)), 14.5, anchor="midleft")
            canvas.text(self._about(row), (left, top + px(48)), 12.5, colours.MUTED, "midleft")
        foot = Rect(inner.left, self._top_of(len(ROWS)), inner.width, px(FOOT_HEIGHT))
        canvas.fill(Rect(foot.left, foot.top - px(6), foot.width, 1), colours.LINE)
        path = appearance.preferences.path
        words = "↑ ↓ choose a row, and ← → change it." + (f" Kept in {path}" if path else "")
        canvas.paragraph(words, foot.move(0, px(6)), 12.5, colours.MUTED)
