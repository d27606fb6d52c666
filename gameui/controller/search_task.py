"""One search, running in the background."""

from collections.abc import Callable
from typing import Any

from engines.algorithms.base import Search
from engines.runtime.warm_up.background_compiler import ahead_of_compiling
from engines.system.background import Task


class SearchTask(Task[object]):
    """Only its owner ever reads the answer, so a task that has been cancelled cannot play a stale move."""

    def __init__(self, search: Search, work: Callable[[], object] | None = None, **options: Any) -> None:
        """`work` runs the search in some other way than `search.run()`. The `options` are those of `Task`."""
        self.search = search

        def run() -> object:
            try:
                with ahead_of_compiling(search.player.source):
                    return (work or search.run)()
            except Exception as error:
                error.add_note(f"{search.player.title} was searching {search.position!r}")  # for the log
                raise

        super().__init__(run, "search", on_cancel=search.abandon, low_priority=True, **options)
