"""The search for the side to move, an AI's or a person's hint, from its start until its answer is due."""

from engines.algorithms.base import Search
from engines.runtime.kernels import BackgroundCompiler, KernelSupplier
from gameui.controller.explorer.explorer import Explorer
from gameui.controller.search_task import SearchTask

LINGER_SECONDS = 0.4  # a finished tree stays beside its position for this long before the move is made


class Thinking:
    def __init__(self, search: Search, explorer: Explorer, is_hint: bool) -> None:
        self.task = SearchTask(search)
        self.is_hint = is_hint
        self.is_unshowable = False  # its tree could not be read, which must not hold up the game
        self._explorer = explorer
        self._lingered = 0.0
        explorer.show(search, grow=True)

    @property
    def search(self) -> Search:
        return self.task.search

    @property
    def has_answer(self) -> bool:
        """Whether the search is over, and has been shown."""
        is_shown = self._explorer.seen_to_the_end or self.is_unshowable
        return self.search.decision is not None and is_shown

    def linger(self, seconds: float) -> bool:
        """Let time pass, and say whether the move is due."""
        if not self.has_answer:
            return False
        self._lingered += seconds
        is_watched = self._explorer.visible and self._explorer.playback.pace.seconds != 0
        return self._lingered >= LINGER_SECONDS or not is_watched

    def hurry(self) -> None:
        self.search.stop()
        self._explorer.playback.skip_to_end()
        self._lingered = LINGER_SECONDS

    def switch_to_compiled(self, compiler: BackgroundCompiler, kernels: KernelSupplier) -> None:
        """A long search that began uncompiled starts again, far faster, once its code is ready."""
        search, player = self.search, self.search.player
        if self.task.done() or not search.is_uncompiled or self._lingered or player.time_limit:
            return
        if player.source and compiler.has_loaded(player.source):
            self.task.cancel()
            self.task = SearchTask(player.search(search.position, search.seed, kernels))
            if self._explorer.search is search:
                self._explorer.show(self.search, grow=True)
