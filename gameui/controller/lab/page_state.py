"""What the lab's two pages have in common: games that can be stopped and continued."""

from typing import Generic, TypeVar

from gameui.controller.lab.run import Run
from gameui.controller.lab.tournament_run import TournamentRun
from gameui.controller.play.notices import Notice

R = TypeVar("R", Run, TournamentRun)


class PageState(Generic[R]):
    """While the page is closed, its games are stopped to free the cores."""

    def __init__(self) -> None:
        self.run: R | None = None
        self.notice: Notice | None = None
        self._waits_for_page = False

    @property
    def is_running(self) -> bool:
        return self.run is not None and self.run.is_running

    def enter(self) -> None:
        if self._waits_for_page:
            self.go_on()
        self._waits_for_page, self.notice = False, None

    def leave(self) -> None:
        self._waits_for_page |= self.is_running
        self.stop()

    def go_on(self) -> None:
        if self.run:
            self.notice = None
            self.run.go_on()

    def stop(self) -> None:
        if self.run:
            self.notice = None
            self.run.stop()
