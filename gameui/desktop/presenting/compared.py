"""Presents the Compare tab's maps."""

from pygame import Event, Rect

from engines.model.game import Position
from engines.teaching.comparison import NAMES
from gameui.controller.comparison import Comparison
from gameui.controller.session import Session
from gameui.desktop.explorer.compare.lane import Lane, verdict_on
from gameui.desktop.explorer.compare.maps import ComparedMaps
from gameui.desktop.presenting.subject import Subject
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer

NAME_TEXT = 12.5  # points


class ComparedSearches(Subject):
    caption_height = 70  # the maps need the rest

    def __init__(self, session: Session, comparison: Comparison) -> None:
        self._session, self._comparison = session, comparison
        self.steps = self._race = comparison.race
        self._described: object = None
        self._verdict = ""  # the solver's, while the truth is shown

    def arrange(self, ui: Ui, stage: Rect) -> None:
        # The layer is never drawn and gets no events, so the players' buttons are only places for names.
        self._canvas, self._maps = ui.canvas, ComparedMaps(ui, Layer(ui), stage, self._comparison)

    @property
    def position(self) -> Position:
        return self._comparison.position or self._session.game_tree.position

    def handle(self, event: Event) -> bool:
        return self._maps.handle(event)

    def update(self, seconds: float) -> bool:
        comparison, lanes = self._comparison, self._maps.lanes
        for lane in lanes:
            lane.view.flipped = self._session.flipped
            self._session.truth.supply(lane.explorer)
        moving = self._maps.update(seconds)
        self.title = comparison.preset.name if comparison.preset else "A comparison"
        self.progress = self._race.progress
        self._verdict = verdict_on(lanes, self._session.truth)
        subject = [lane.view.frame for lane in lanes], comparison.error, comparison.has_work, self._verdict
        if subject != self._described:
            self._described, self.caption = subject, self._words()
        return moving or self._session.truth.busy

    def _words(self) -> tuple[str, str]:
        comparison, active = self._comparison, self._maps.active
        if comparison.error or comparison.position is None:
            return "There is nothing to compare", comparison.error or "The game is over."
        if self._race.clock is None:
            return "Searching…" if comparison.has_work else "The searches were stopped", ""
        if (frame := active.view.frame) and active.explorer.selected:
            description = frame.search.describe(frame.snapshot, active.explorer.focus_in(frame).node)
            return description.title, description.text
        if self._race.playback.at_end:
            return "", self._verdict or comparison.summary
        steps = (f"{name}: {_step_of(lane)}" for name, lane in zip(NAMES, self._maps.lanes, strict=False))
        return "The searches are shown node for node", ". ".join(steps) + "."

    def draw(self) -> None:
        self._maps.draw()
        for lane in self._maps.lanes:
            place = lane.button.rect
            self._canvas.text(
                lane.title, place.midleft, NAME_TEXT, anchor="midleft", bold=True, width=place.width
            )


def _step_of(lane: Lane) -> str:
    frame = lane.view.frame
    if frame and lane.explorer.moment_in(frame):
        return frame.search.narrate(frame.snapshot, False).title
    return "finished" if lane.has_finished else "searching"
