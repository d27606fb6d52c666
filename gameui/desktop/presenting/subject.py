"""What is presented. The page has the keys and the layout; a subject has the tree and the words."""

from abc import abstractmethod
from dataclasses import replace
from math import ceil

from pygame import Event, Rect

from engines.model.game import Position
from engines.records.saved_searches import comparison_with_history
from gameui.controller.presenting import SearchToPresent
from gameui.controller.session import Session
from gameui.desktop.explorer.map.view import MapPresentation
from gameui.desktop.explorer.transport import Steps
from gameui.desktop.presenting.large_tree import LargeTree
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui


class Subject(Part):
    steps: Steps  # what the keys move through
    title = ""
    progress = ""  # such as "Step 12 of 38"
    caption = ("", "")  # a bold line, and the sentences under it
    caption_height = 92  # points

    @abstractmethod
    def arrange(self, ui: Ui, stage: Rect) -> None: ...

    @property
    @abstractmethod
    def position(self) -> Position:
        """For the small board."""

    def close(self) -> None:
        """Presenting is over."""


class OneSearch(Subject):
    def __init__(self, session: Session, as_cards: bool) -> None:
        self._session, self._as_cards = session, as_cards
        self.steps = self._explorer = session.explorer
        self._source = SearchToPresent(session)
        self._described: object = None

    def arrange(self, ui: Ui, stage: Rect) -> None:
        self.view = (LargeTree if self._as_cards else MapPresentation)(ui, stage, self._explorer)
        if isinstance(self.view, MapPresentation):
            self.view.size, self.view.hint = replace(self.view.size, has_legend=False), ""

    @property
    def position(self) -> Position:
        preview, search = self._session.preview.shown, self._explorer.search
        return (
            preview.position if preview else search.position if search else self._session.game_tree.position
        )

    def close(self) -> None:
        self._source.close()

    def handle(self, event: Event) -> bool:
        return self.view.handle(event)

    def update(self, seconds: float) -> bool:
        explorer = self._explorer
        self._source.update()
        self._session.truth.supply(explorer)
        verdict = self._session.truth.sentence(explorer)
        self.view.flipped = self._session.flipped
        moving = self.view.update(seconds) | self._session.preview.update(seconds)
        subject = explorer.frame, explorer.selections, explorer.is_too_fast_to_follow, self._source.obstacle
        if (subject, verdict) != self._described:
            self._described = subject, verdict
            self._choose_words(verdict)
        return moving or explorer.busy or self._session.truth.busy

    def _choose_words(self, verdict: str) -> None:
        """`verdict` is the solver's, while the truth is shown."""
        explorer, frame = self._explorer, self._explorer.frame
        if frame is None:
            obstacle = self._source.obstacle
            self.title, self.progress = "", ""
            self.caption = ("There is no search to show", obstacle) if obstacle else ("Searching…", "")
            return
        search, snapshot, raw = frame.search, frame.snapshot, explorer.raw_values
        picture = self.view.picture if isinstance(self.view, MapPresentation) else None
        fact, key = picture.heading if picture else ("", "")
        title = f"{search.player.algorithm.title} for {search.position.sides[search.position.to_move]}"
        title = f"Example: {title}" if search.is_example else title
        title = f"Searched again: {title}" if search.stored else title
        self.title = f"{title}: {fact}" if fact else title
        done, total = (ceil(step / search.stride) for step in (snapshot.step, search.steps))
        self.progress = f"{search.unit.capitalize()} {done:,} of {max(done, total):,}"
        self.progress += "" if explorer.complete else " so far"
        if explorer.is_too_fast_to_follow and not (frame.final or explorer.selected):
            self.caption = f"{search.player.algorithm.title} is searching…", key
        elif explorer.moment_in(frame):
            if picture:  # the map has room for α and β only at times
                variables = explorer.focus_in(frame).node.stats.variables(raw, on_entry=False)
                self.progress = "    ".join([*variables, self.progress])
            description = search.narrate(snapshot, raw)
            self.caption = description.title, description.text
        else:
            description = search.describe(snapshot, explorer.focus_in(frame).node, raw)
            sentences = (
                [description.text]
                if explorer.selected
                else [frame.reason or description.text, verdict or key]
            )
            if search.stored and not explorer.selected:
                sentences.insert(0, f"{comparison_with_history(search)}.")
            self.caption = description.title, " ".join(sentences).strip()

    def draw(self) -> None:
        self.view.draw()
