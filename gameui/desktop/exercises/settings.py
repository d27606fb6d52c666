"""The dialog with the settings of the exercise on show."""

from functools import partial

from pygame import Rect

from engines.errors import InputError
from engines.teaching.exercises.registry import settings_of
from engines.teaching.exercises.spec import Setting
from gameui.controller.exercises.practice import Practice
from gameui.controller.play.notices import as_sentence
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Dialog, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button
from gameui.render import colours

WIDTH, ROW, LABEL_WIDTH, HEAD, FOOT = 600, 58, 116, 34, 40


class ExerciseSettingsDialog(Dialog):
    """A change takes effect at once, on the page behind it."""

    dims = False

    def __init__(self, ui: Ui, practice: Practice) -> None:
        self._practice, self.problem = practice, ""
        super().__init__(ui)

    def build(self) -> None:
        px, self._settings = self.ui.px, settings_of(self._practice.spec)
        self._inner = inner = self.centre(WIDTH, 40 + HEAD + ROW * len(self._settings) + FOOT)
        self._choices: list[tuple[Setting, object, Button]] = []
        for index, setting in enumerate(self._settings):
            place = Rect(inner.left + px(LABEL_WIDTH), self._top_of(index), inner.width, px(BUTTON_HEIGHT))
            row = ButtonRow(self.layer, place, px(4))
            for choice in setting.choices:
                label = choice if isinstance(choice, str) else f"{choice:g}"
                self._choices.append(
                    (setting, choice, row.add_left(label, partial(self._change, setting, choice), ""))
                )
        self.layer.button(
            self.place(84, bottomright=inner.bottomright), "Done", self.close, "Back to the exercise (Esc)"
        )

    def _top_of(self, row: int) -> int:
        return self._inner.top + self.ui.px(HEAD + ROW * row)

    def _change(self, setting: Setting, choice: object) -> None:
        try:
            self._practice.change(setting.name, choice)
            self.problem = ""
        except InputError as error:
            self.problem = as_sentence(error)
        if settings_of(self._practice.spec) != self._settings:
            self.arrange(self.ui)

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        for setting, choice, button in self._choices:
            button.set(lit=getattr(self._practice.spec, setting.name) == choice)
        return moving

    def draw_content(self) -> None:
        canvas, px, inner = self.ui.canvas, self.ui.px, self._inner
        canvas.text(
            f"Settings: {self._practice.exercise.title}",
            (inner.left, inner.top + px(8)),
            17,
            anchor="midleft",
            bold=True,
        )
        for index, setting in enumerate(self._settings):
            top, left = self._top_of(index), inner.left + px(LABEL_WIDTH)
            canvas.text(setting.label, (inner.left, top + px(BUTTON_HEIGHT / 2)), 14, anchor="midleft")
            at = (left, top + px(BUTTON_HEIGHT + 11))
            canvas.text(setting.help, at, 12, colours.MUTED, "midleft", width=inner.right - left)
        place = Rect(inner.left, inner.bottom - px(FOOT - 4), inner.width - px(96), px(FOOT + 12))
        canvas.paragraph(self.problem, place, 12, colours.ERROR)
