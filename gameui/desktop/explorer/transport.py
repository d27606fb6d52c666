"""The controls for moving through a search's steps."""

from collections.abc import Callable
from typing import Protocol

from pygame import Rect

from gameui.controller.explorer.playback import PACES, Playback
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button, Layer
from gameui.render import colours

MAX_NOTCHES = 50


class Steps(Protocol):
    """What is stepped through: an `Explorer`'s search, or a `Race` of several."""

    playback: Playback

    @property
    def has_steps(self) -> bool: ...

    @property
    def key_step(self) -> str: ...

    @property
    def progress(self) -> str: ...

    def play_or_pause(self) -> None: ...

    def go_to(self, step: int) -> None: ...

    def go_to_key_step(self) -> None: ...


class Stepper:
    """What the controls do. Their keys work while they are hidden."""

    def __init__(self, steps: Steps) -> None:
        self._steps, self._playback = steps, steps.playback

    def shortcuts(self) -> list[Shortcut]:
        paces = {"[": lambda: self._change_pace(-1), "]": lambda: self._change_pace(1)}
        return [
            Shortcut("Comma, period", "One step back, or on", {",": self.back, ".": self.step}),
            Shortcut(
                "Home, End", "First or last step", {"home": self.to_start, "end": self._playback.skip_to_end}
            ),
            Shortcut("/", "On to the next cut, or trial", {"/": self._steps.go_to_key_step}),
            Shortcut("[   ]", "Slower or faster", paces),
        ]

    def to_start(self) -> None:
        self._steps.go_to(1)

    def back(self) -> None:
        self._steps.go_to(self._playback.step - 1)

    def step(self) -> None:
        self._steps.go_to(self._playback.step + 1)

    def scrub(self, share: float) -> None:
        self._steps.go_to(round(share * self._playback.total))

    def set_pace(self, share: float) -> None:
        self._playback.set_pace(PACES[round(min(max(share, 0), 1) * (len(PACES) - 1))])

    def _change_pace(self, by: int) -> None:
        self.set_pace((PACES.index(self._playback.pace) + by) / (len(PACES) - 1))


class Transport(Part):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, steps: Steps) -> None:
        self._ui, self._rect, self._steps, self._playback = ui, rect, steps, steps.playback
        self._stepper = stepper = Stepper(steps)
        px, left = ui.px, rect.left
        top, height = rect.centery - px(BUTTON_HEIGHT) // 2, px(BUTTON_HEIGHT)

        def add(icon: str, action: Callable[[], None], tip: str) -> Button:
            nonlocal left
            left += px(40)
            return layer.button(Rect(left - px(40), top, px(36), height), "", action, tip, icon)

        self._backwards = [
            add("start", stepper.to_start, "Go to the first step (Home)"),
            add("back", stepper.back, "One step back (,)"),
        ]
        self._play = add("play", steps.play_or_pause, "Play or pause the search (Space)")
        self._forwards = [add("step", stepper.step, "One step on (.)")]
        place = Rect(left, top, layer.button_width("Next shortcut") - px(8), height)
        self._key_step, left = layer.button(place, "", steps.go_to_key_step), place.right + px(4)
        self._forwards.append(add("end", self._playback.skip_to_end, "Go to the last step (End)"))
        pace = Rect(rect.right - px(136), top + px(9), px(136), px(28))
        self._pace = layer.slider(
            pace, stepper.set_pace, "How fast a search is shown; the result is the same ([ and ])"
        )
        self._pace.notches = len(PACES) - 1
        self._scrubber = layer.slider(
            Rect(left + px(8), pace.top, pace.left - left - px(32), pace.height),
            stepper.scrub,
            "Drag through the search",
        )

    def shortcuts(self) -> list[Shortcut]:
        return self._stepper.shortcuts()

    def update(self, seconds: float) -> bool:
        playback = self._playback
        has_steps = self._steps.has_steps
        for button in self._backwards:
            button.set(enabled=has_steps and playback.step > 1)
        for button in self._forwards:
            button.set(enabled=has_steps and not playback.at_end)
        key_step = self._steps.key_step
        self._key_step.set(enabled=has_steps and bool(key_step))
        self._key_step.label = f"{'First' if playback.at_end and has_steps else 'Next'} {key_step or 'cut'}"
        self._key_step.tip = (
            f"Go from one {key_step} to the next (/)" if key_step else "This search makes no cuts"
        )
        self._play.set(enabled=has_steps)
        self._play.icon = "pause" if has_steps and playback.playing else "play"
        self._scrubber.enabled, self._scrubber.value = has_steps, playback.step / max(1, playback.total)
        self._scrubber.notches = min(max(playback.total, 1), MAX_NOTCHES)
        self._pace.value = PACES.index(playback.pace) / (len(PACES) - 1)
        return False

    def draw(self) -> None:
        canvas, px = self._ui.canvas, self._ui.px
        y = self._pace.rect.top - px(2)
        canvas.text(
            f"Speed: {self._playback.pace.label}",
            (self._pace.rect.left + px(7), y),
            12,
            colours.MUTED,
            "midleft",
        )
        if text := self._steps.progress:
            left = self._scrubber.rect.left + px(7)
            room = self._pace.rect.left - left
            text = text if canvas.width_of(text, 12) <= room else text.partition(" of ")[0]
            canvas.text(text, (left, y), 12, colours.MUTED, "midleft", width=room)
