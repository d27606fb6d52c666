"""Stops a game from another thread, even in the middle of a search."""

from engines.algorithms.base import Search


class CancelToken:
    """Give `play_game` its `is_on` as `should_stop`, and its `watch` as `before_search`."""

    def __init__(self, within: "CancelToken | None" = None) -> None:
        """`within`: a cancel_token that stops the same games, and others too."""
        self._within = within
        self._on = False
        self._search: Search | None = None

    def is_on(self) -> bool:
        return self._on or (self._within is not None and self._within.is_on())

    def watch(self, search: Search) -> None:
        self._search = search
        if self._within:
            self._within.watch(search)

    def pull(self) -> None:
        self._on = True
        if search := self._search:
            search.abandon()
