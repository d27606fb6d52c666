"""Detects that a move has been made, and times its animation and sounds."""

from dataclasses import replace

from gameui.controller.session import Session
from gameui.desktop import appearance
from gameui.desktop.toolkit.double_click import DOUBLE_CLICK_SECONDS
from gameui.render.boards import view_for
from gameui.render.boards.view import Scene
from gameui.render.sounds import Cue, Sound

BETWEEN_SOUNDS = 0.18  # seconds


class Animation:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._scene = Scene(session.game_tree.position)
        self._seconds, self._elapsed = 0.0, DOUBLE_CLICK_SECONDS
        self._entered: tuple[tuple[int, ...], bool] = ((), False)
        self._step: tuple[int, ...] = ()  # the clicks of an unfinished move, while the last is being shown
        self._step_seconds = self._step_elapsed = 0.0
        self._cues: list[Cue] = []  # still to be heard, each with the seconds until then

    @property
    def scene(self) -> Scene:
        return replace(
            self._scene,
            progress=min(1, self._elapsed / self._seconds) if self._seconds else 1,
            click_progress=self._step_elapsed / self._step_seconds if self._is_stepping else 1,
        )

    @property
    def _is_stepping(self) -> bool:
        return self._step_elapsed < self._step_seconds and self._step == self._session.mode.picker.clicks

    @property
    def is_moving(self) -> bool:
        """A person's own step is shown too, but never keeps their next click waiting."""
        return self._is_stepping or not self.is_over or bool(self._cues)

    @property
    def is_over(self) -> bool:
        """Even the quickest move holds the board long enough for a double-click to count as one."""
        caught_up = self._scene.position is self._session.game_tree.position
        return caught_up and self._elapsed >= max(self._seconds, DOUBLE_CLICK_SECONDS)

    def note_entry(self, clicks: tuple[int, ...], dropped: bool) -> None:
        """A person has just made a move by these clicks, and has seen part of it already."""
        self._entered = (clicks, dropped)

    def note_step(self) -> None:
        """A person's click, which was not the end of a drag, has taken their move a step further."""
        picker = self._session.mode.picker
        self._step, self._step_elapsed = picker.clicks, 0
        scene = Scene(picker.position, clicks=picker.clicks)
        seconds = view_for(picker.position.game).click_seconds(scene)
        self._step_seconds = 0 if appearance.is_motion_reduced() else seconds
        if seconds:
            self._cues.append((self._step_seconds, Sound.MOVE))

    def update(self, seconds: float) -> None:
        self._elapsed += seconds
        self._step_elapsed = self._step_elapsed + seconds if self._is_stepping else self._step_seconds
        self._cues = [(wait - seconds, sound) for wait, sound in self._cues]
        if self._session.game_tree.position is not self._scene.position:
            self._begin()
        for wait, sound in self._cues:
            if wait <= 0:
                appearance.play(sound)
        self._cues = [(wait, sound) for wait, sound in self._cues if wait > 0]

    def finish_for_person(self) -> None:
        """For a move made by a key. Unlike a second click, that is no accident, so it need not wait."""
        while self._session.mode.awaits_person and not self.is_over:
            self.update(seconds=1)

    def _begin(self) -> None:
        tree, before = self._session.game_tree, self._scene.position
        (entered, dropped), self._entered = self._entered, ((), False)
        self._scene = Scene(tree.position, entered=entered, dropped=dropped)
        opening_roll = not tree.turns and not tree.can_redo and tree.position.previous is not None
        if opening_roll or (tree.turns and tree.turns[-1].before is before):
            seconds = (
                0 if appearance.is_motion_reduced() else view_for(tree.game).animation_seconds(self._scene)
            )
            self._seconds, self._elapsed = seconds, 0
            self._cues += self._sounds()
        else:
            self._seconds, self._elapsed, self._cues = 0, DOUBLE_CLICK_SECONDS, []

    def _sounds(self) -> list[Cue]:
        position = self._scene.position
        cues = view_for(position.game).sounds(self._scene)
        if (
            appearance.is_motion_reduced()
        ):  # with no motion to keep time with, each kind is heard once, and soon
            kinds = dict.fromkeys(sound for _, sound in cues)
            cues = [(index * BETWEEN_SOUNDS, sound) for index, sound in enumerate(kinds)]
        return [*cues, (self._seconds + BETWEEN_SOUNDS, Sound.END)] if position.is_over else cues
