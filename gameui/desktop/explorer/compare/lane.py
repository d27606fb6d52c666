"""One of the compared searches: its player's button, its figures and its map."""

from dataclasses import replace
from functools import partial

from pygame import Event, Rect

from engines.algorithms.base import Search
from engines.inspection.snapshot import moves_along
from engines.inspection.words import count_of
from engines.teaching.comparison import NAMES, caption, effective_branching, measured_time
from engines.teaching.race import work_of
from engines.teaching.truth import compared_choices
from gameui.controller.comparison import Comparison
from gameui.controller.truth_switch import TruthSwitch
from gameui.desktop.dialogs.player import PlayerChooser
from gameui.desktop.explorer.map.view import MapPresentation
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours

HEADING_HEIGHT, BUTTON_WIDTH, TEXT = 24, 290, 12.5  # points
PLACES = ("Finished first", "Finished second", "Finished third")


class Lane(Part):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, comparison: Comparison, index: int) -> None:
        self._ui, self.rect, self._comparison, self._index, px = ui, rect, comparison, index, ui.px
        place = Rect(rect.topleft, (min(px(BUTTON_WIDTH), rect.width // 2), px(HEADING_HEIGHT)))
        self.button = layer.button(
            place, "", self.choose, f"Choose this player and its options ({NAMES[index]})"
        )
        self.stage = Rect(rect.left, place.bottom, rect.width, rect.bottom - place.bottom)
        self.explorer = comparison.race.explorer(index)
        self.view = MapPresentation(ui, self.stage, self.explorer)
        self.view.size = replace(self.view.size, has_legend=False, is_stacked=True)

    @property
    def title(self) -> str:
        players = self._comparison.players
        return f"{NAMES[self._index]}: {caption(players[self._index], players)}"

    def choose(self) -> None:
        player, title = self._comparison.players[self._index], f"Who searches as {NAMES[self._index]}?"
        on_change = partial(self._comparison.set_player, self._index)
        self._ui.open(PlayerChooser(self._ui, title, player, on_change, own=self._comparison.given_players))

    def handle(self, event: Event) -> bool:
        return self.view.handle(event)

    def update(self, seconds: float) -> bool:
        self.button.label = self.title
        return self.view.update(seconds)

    @property
    def _search(self) -> Search | None:
        """Once it has ended."""
        return next(iter(self._comparison.searches[self._index :]), None)

    @property
    def has_finished(self) -> bool:
        """At the step on show."""
        return self.view.frame is not None and self.view.frame.final

    @property
    def place(self) -> str:
        clock = self._comparison.race.clock
        place = clock.place_of(self._index) if clock and self.has_finished else None
        is_whole = not any(search.finished.stopped_early for search in self._comparison.searches)
        return PLACES[place] if place is not None and is_whole else ""

    @property
    def facts(self) -> list[str]:
        """The most telling first. Only what was known at the step on show."""
        frame, search, picture = self.view.frame, self._search, self.view.picture
        if frame is None or search is None:
            return []
        asked = moves_along(self.explorer.map_root)
        if picture and not self.explorer.busy and moves_along(picture.geometry.tree.path) != asked:
            return ["It searched nothing below that branch"]
        unit = "trial" if search.finished.trials else "node"
        if not frame.final:
            done = -(-work_of(search) * frame.snapshot.step // max(1, search.steps))
            return [f"{count_of(done, unit)} so far"]
        branching = effective_branching(*search.extent() or (0, 0))
        return [
            count_of(work_of(search), unit),
            measured_time(search),
            *([count_of(search.finished.nodes, "node")] if unit == "trial" else [search.finished.work]),
            *([f"effective branching {branching:.2f}"] if branching else []),
        ]

    @property
    def _state(self) -> str:
        comparison, running = self._comparison, self._comparison.running
        if self._search:
            return "Searched. Its map grows once the others have searched too." if comparison.has_work else ""
        if running and len(comparison.searches) == self._index:
            return f"Searching: {count_of(running.steps // running.stride, running.unit)}"
        return "Waiting its turn" if comparison.has_work else "Not searched"

    def draw(self) -> None:
        canvas, px, y = self._ui.canvas, self._ui.px, self.button.rect.centery
        if self.view.frame is None:
            canvas.text(self._state, self.stage.center, 13.5, colours.MUTED)
        self.view.draw()
        left, right = self.button.rect.right + px(10), self.rect.right
        if place := self.place:
            paints = (colours.PAGE, colours.BEST) if place == PLACES[0] else (colours.TEXT, colours.CARD)
            centre = (right - canvas.width_of(place, 12, True) / 2 - px(8), y)
            right = canvas.pill(place, centre, 12, *paints, bold=True).left - px(8)
        facts = self.facts
        while len(facts) > 1 and canvas.width_of(" · ".join(facts), TEXT) > right - left:
            facts.pop()
        canvas.text(" · ".join(facts), (left, y), TEXT, anchor="midleft", width=right - left)


def verdict_on(lanes: list[Lane], switch: TruthSwitch) -> str:
    """What the solver makes of each search's choice, while the truth is shown."""
    truths = {name: lane.explorer.truth for name, lane in zip(NAMES, lanes, strict=False)}
    solved = {name: truth for name, truth in truths.items() if truth and truth.results}
    return compared_choices(solved) if solved else switch.sentence(lanes[0].explorer)
