"""One search, running in a thread of its own."""

import logging
import os
import sys
import threading
from collections.abc import Callable

from engines.algorithms.base import Search
from engines.algorithms.trained.database import DatabaseError
from engines.errors import PluginError

log = logging.getLogger(__name__)

SEARCH_NICENESS = 6


class Job:
    """Only its owner ever reads the answer, so a job that has been dropped cannot play a stale move."""

    def __init__(self, search: Search, work: Callable[[], object] | None = None) -> None:
        self.search = search
        self.error: Exception | None = None
        self._thread = threading.Thread(
            target=self._run, args=(work or search.run,), name="search", daemon=True
        )
        self._thread.start()

    @property
    def done(self) -> bool:
        return not self._thread.is_alive()

    def cancel(self) -> None:
        self.search.abandon()

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self, work: Callable[[], object]) -> None:
        give_way_to_drawing()
        try:
            work()
        except (DatabaseError, PluginError) as error:  # no fault of the program's, so nothing is logged
            self.error = error
        except Exception as error:
            log.exception("%s failed in position %r", self.search.player.title, self.search.position.text)
            self.error = error


def give_way_to_drawing() -> None:
    """On a machine with two cores, a frame should not wait for the search's turn on one to end."""
    if sys.platform == "linux":  # only there does a thread have a priority of its own
        os.nice(SEARCH_NICENESS)


def describe_error(error: BaseException) -> str:
    if isinstance(error, PluginError):
        return str(error)
    message = next(iter(str(error).splitlines()), "")
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
