"""The two rows of controls that choose an exercise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from pygame import Rect

from engines.algorithms.depth_first.algorithm import EQUALITY, FAIL
from engines.teaching.exercises.exercise import ALGORITHMS, BRANCHINGS, DEPTHS, MAX_LEAVES
from gameui.controller.exercises.practice import Practice
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button, Layer
from gameui.render import colours

MARGIN, FIRST_ROW, SECOND_ROW, HEIGHT = 16, 10, 50, 92


@dataclass(frozen=True)
class Setting:
    name: str
    label: str
    choices: Sequence[str | int]
    key: str
    help: str
    is_convention: bool = False


FITTING = f"A tree has at most {MAX_LEAVES} leaves"
ALGORITHM = Setting("algorithm", "", tuple(ALGORITHMS), "a", "What to practise")
DETAILS = (
    Setting("depth", "Depth", DEPTHS, "d", f"Moves from the root to a leaf. {FITTING}"),
    Setting("branching", "Branching", BRANCHINGS, "b", f"Moves at each node. {FITTING}"),
    Setting(EQUALITY.name, EQUALITY.label, EQUALITY.choices, "e", EQUALITY.help, is_convention=True),
    Setting(FAIL.name, FAIL.label, FAIL.choices, "f", FAIL.help, is_convention=True),
)


class SettingsBar:
    def __init__(self, ui: Ui, layer: Layer, practice: Practice, close: Callable[[], None]) -> None:
        self._ui, self._layer, self._practice = ui, layer, practice
        self._choices: list[tuple[Setting, str | int, Button]] = []
        self._labels: list[tuple[Setting, tuple[int, int]]] = []
        px = ui.px
        self._add(ALGORITHM, px(MARGIN + 112), px(FIRST_ROW))
        left = px(MARGIN)
        for setting in DETAILS:
            left = self._add(setting, left, px(SECOND_ROW)) + px(22)

        place = Rect(ui.size[0] - px(MARGIN + 68), px(FIRST_ROW), px(68), px(BUTTON_HEIGHT))
        layer.button(place, "Close", close, "Back to the game; your work is kept (Esc)")
        place = place.move(-px(92), 0)
        layer.button(place, "New", practice.new, "Another tree of this kind (N)")
        place = Rect(place.left - px(118), place.top, px(110), place.height)
        self.seed = layer.button(place, "", practice.begin_seed, "Type a seed, such as a printed sheet's (G)")

    def _add(self, setting: Setting, left: int, top: int) -> int:
        """A label and a button for each choice. Returns the x where they end."""
        px, height = self._ui.px, self._ui.px(BUTTON_HEIGHT)
        if setting.label:
            self._labels.append((setting, (left, top + height // 2)))
            left += self._ui.canvas.width_of(setting.label, 14) + px(10)
        for choice in setting.choices:
            label = ALGORITHMS.get(str(choice), str(choice))
            place = Rect(left, top, self._layer.button_width(label), height)
            tip = f"{setting.help.removesuffix('.')} ({setting.key.upper()})"
            action = partial(self._practice.change, setting.name, choice)
            self._choices.append((setting, choice, self._layer.button(place, label, action, tip)))
            left = place.right + px(4)
        return left

    def keys(self) -> dict[str, Callable[[], None]]:
        return {setting.key: partial(self._cycle, setting) for setting in (ALGORITHM, *DETAILS)}

    def _applies(self, setting: Setting) -> bool:
        return self._practice.spec.prunes or not setting.is_convention

    def _cycle(self, setting: Setting) -> None:
        if self._applies(setting):
            index = setting.choices.index(getattr(self._practice.spec, setting.name))
            self._practice.change(setting.name, setting.choices[(index + 1) % len(setting.choices)])

    def update(self) -> None:
        spec, typed = self._practice.spec, self._practice.seed_text
        for setting, choice, button in self._choices:
            applies = self._applies(setting)
            button.set(enabled=applies, lit=applies and getattr(spec, setting.name) == choice)
        self.seed.label = str(spec.seed) if typed is None else f"{typed}|"
        self.seed.set(lit=typed is not None)

    def draw(self) -> None:
        canvas, px, seed = self._ui.canvas, self._ui.px, self.seed.rect
        canvas.fill(Rect(0, 0, self._ui.size[0], px(HEIGHT)), colours.PANEL)
        canvas.text("Exercises", (px(MARGIN), seed.centery), 19, anchor="midleft", bold=True)
        canvas.text("Seed", (seed.left - px(10), seed.centery), 14, colours.MUTED, "midright")
        for setting, at in self._labels:
            colour = colours.MUTED if self._applies(setting) else colours.FAINT
            canvas.text(setting.label, at, 14, colour, "midleft")
