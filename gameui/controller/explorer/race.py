"""Several searches on show at once: one step, one selection and one branch for all of them."""

from collections.abc import Sequence

from engines.algorithms.base import Search
from engines.inspection.snapshot import Path, moves_along
from engines.teaching.race import RaceClock
from gameui.controller.explorer.explorer import Explorer
from gameui.controller.explorer.playback import FIVE_SECONDS, Follower, Playback


class Race:
    """Its playback counts the clock's ticks, and each search's explorer follows that."""

    def __init__(self) -> None:
        self.playback = Playback()
        self.playback.pace = FIVE_SECONDS
        self.clock: RaceClock | None = None
        self._explorers: list[tuple[Explorer, Follower]] = []

    def explorer(self, index: int) -> Explorer:
        """Each has a thread, so they are not made until they are needed."""
        while len(self._explorers) <= index:
            follower = Follower()
            self._explorers.append((Explorer(follower), follower))
        return self._explorers[index][0]

    @property
    def explorers(self) -> list[Explorer]:
        """Those that have a search."""
        return [explorer for explorer, _ in self._explorers if explorer.search]

    @property
    def busy(self) -> bool:
        is_playing = self.clock is not None and self.playback.playing
        return is_playing or any(explorer.busy or explorer.viewer.busy for explorer in self.explorers)

    def show(self, searches: Sequence[Search]) -> None:
        """Finished searches, which start to grow. With none, nothing is on show."""
        self.clock = RaceClock(searches) if searches else None
        for explorer in self.explorers:
            explorer.show(None)
            explorer.map_by_work = None
        for index, search in enumerate(searches):
            self.explorer(index).show(search)
        self.playback.restart()

    def update(self, seconds: float, visible: bool) -> None:
        """While it is hidden, it stands still."""
        if self.clock:
            self.playback.advance(seconds if visible else 0, self.clock.ticks, complete=True)
            self._lead()
        for explorer, _ in self._explorers:
            explorer.update(seconds)
            if visible:
                explorer.ask_for_frame()

    def close(self) -> None:
        for explorer, _ in self._explorers:
            explorer.close()

    def _lead(self) -> None:
        for index, search in enumerate(self.clock.searches if self.clock else ()):
            self._explorers[index][1].follow(self.playback, self._step_of(index), search.steps)

    def _step_of(self, index: int) -> int:
        return self.clock.step_at(index, self.playback.step) if self.clock else 0

    # Stepping

    @property
    def has_steps(self) -> bool:
        return self.clock is not None and self.playback.total > 0

    @property
    def key_step(self) -> str:
        return self.clock.key_step if self.clock else ""

    @property
    def progress(self) -> str:
        if self.clock is None:
            return ""
        return (
            f"Node {self.clock.nodes_at(self.playback.step):,} of {self.clock.nodes_at(self.clock.ticks):,}"
        )

    def play_or_pause(self) -> None:
        if self.clock:
            self.playback.toggle(complete=True)
            self._follow_the_searches()

    def go_to(self, step: int) -> None:
        self.playback.seek(step)
        self._follow_the_searches()

    def go_to_key_step(self) -> None:
        if self.clock:
            after = 0 if self.playback.at_end else self.playback.step
            self.go_to(self.clock.next_key_tick(after) or self.clock.ticks)

    def _follow_the_searches(self) -> None:
        for explorer in self.explorers:
            explorer.follow_the_search()
        self._lead()

    # Exploring

    def take_along(self, leader: Explorer, selection: bool) -> None:
        """Put the others in the branch that one has gone into and, if asked, select the same node."""
        for explorer in self.explorers:
            if explorer is not leader:
                explorer.map_root = moves_along(leader.map_root)
                if selection:
                    explorer.select(moves_along(leader.selected))

    def go_into(self, path: Path) -> None:
        for explorer in self.explorers:
            explorer.map_root = path

    def set_widths(self, by_work: bool) -> None:
        for explorer in self.explorers:
            explorer.map_by_work = by_work
