"""The searches of the game on the board, and which of them the explorer shows."""

from collections.abc import Sequence

from engines.algorithms.base import Player, Search
from engines.errors import PluginError, describe_error
from engines.model.game import Position
from engines.model.game_tree import Turn
from engines.runtime.kernels import KernelSupplier
from engines.runtime.warm_up.background_compiler import BackgroundCompiler
from gameui.controller.explorer.explorer import Explorer
from gameui.controller.explorer.preview import Preview
from gameui.controller.play.example_search import ExampleSearch
from gameui.controller.play.notices import Notices
from gameui.controller.play.past_searches import PastSearches
from gameui.controller.search_task import SearchTask
from gameui.showable import showable

PAUSE_SECONDS = 0.4  # a finished tree stays beside its position for this long before the move is made


class Thinking:
    """The search for the side to move, an AI's or a person's hint, from its start until its answer is due."""

    def __init__(self, search: Search, explorer: Explorer, is_hint: bool) -> None:
        self.task = SearchTask(search)
        self.is_hint = is_hint
        self.is_unshowable = False  # its tree could not be read, which must not hold up the game
        self._explorer = explorer
        self._waited = 0.0
        explorer.show(search, grow=True)

    @property
    def search(self) -> Search:
        return self.task.search

    @property
    def has_answer(self) -> bool:
        """Whether the search is over, and has been shown."""
        is_shown = self._explorer.seen_to_the_end or self.is_unshowable
        return self.search.decision is not None and is_shown

    def is_due_after(self, seconds: float) -> bool:
        """Count these seconds, and return whether the move should now be made."""
        if not self.has_answer:
            return False
        self._waited += seconds
        is_watched = self._explorer.visible and self._explorer.playback.pace.seconds != 0
        return self._waited >= PAUSE_SECONDS or not is_watched

    def hurry(self) -> None:
        self.search.stop()
        self._explorer.playback.skip_to_end()
        self._waited = PAUSE_SECONDS

    def switch_to_compiled(self, kernels: KernelSupplier) -> None:
        """A long search that began uncompiled starts again, far faster, once its code is ready."""
        search, player = self.search, self.search.player
        if search.could_be_faster and not (self.task.done() or self._waited or player.time_limit):
            self.task.cancel()
            self.task = SearchTask(player.search(search.position, search.seed, kernels))
            if self._explorer.search is search:
                self._explorer.show(self.search, grow=True)


class Searches:
    """At most two run at once: `thinking`, for the next move, and one in `past`, for an earlier move.

    An `example` runs only while there is neither to show.
    """

    def __init__(self, given_players: Sequence[Player], notices: Notices) -> None:
        self.explorer = Explorer()
        self.preview = Preview(self.explorer)
        self.compiler = BackgroundCompiler()
        self.kernels: KernelSupplier = self.compiler.kernel
        self.thinking: Thinking | None = None
        self.example: ExampleSearch | None = None
        self.past = PastSearches(given_players)
        self.reloads = 0  # how often a player's file has been saved, which puts its results out of date
        self._notices = notices

    @property
    def is_running(self) -> bool:
        """Whether the search for the next move is still running, whichever tree is on show."""
        return self.thinking is not None and not self.thinking.task.done()

    @property
    def busy(self) -> bool:
        has_work = self.past.task is not None or (self.example is not None and self.example.busy)
        return self.explorer.busy or has_work or self.is_running

    @property
    def wants_hint(self) -> bool:
        return self.thinking is not None and self.thinking.is_hint

    def warm_up(self, players: Sequence[Player]) -> None:
        """Have these players' searches compiled next, and then the rest of their game's."""
        self.compiler.prepare_game(players[0].game.rules, (player.source for player in players))

    def think(self, search: Search, is_hint: bool = False) -> None:
        """Start the search for the next move, and show its tree growing."""
        self.past.stop()
        self.past.make_room()
        self.thinking = Thinking(search, self.explorer, is_hint)

    def show_example(self, player: Player | None, position: Position) -> None:
        """Call once a frame: fill an empty explorer with this player's search, if any."""
        shown = self.explorer.search
        if self.example and (self.example.player != player or (shown and not shown.is_example)):
            self._end_example()
        if player and self.example is None and self.explorer.search is None and self.explorer.visible:
            self.example = ExampleSearch(player, position, self.kernels)
        if self.example:
            self.example.update(self.explorer)

    def _end_example(self) -> None:
        if self.example:
            self.example.cancel()
        self.example = None
        if self.explorer.search and self.explorer.search.is_example:
            self.explorer.show(None)

    def finish_thinking(self, turn: Turn) -> None:
        """Record that the search for the next move chose `turn`."""
        assert self.thinking is not None
        self.past.keep(turn, self.thinking.search)
        self.thinking = None

    def show_tree_of(self, turn: Turn | None) -> None:
        self._end_example()
        self.explorer.show(self.past.search_behind(turn, self.kernels))

    def show_latest(self, turns: list[Turn]) -> None:
        """Show the search for the next move, or else that of the last of `turns` that a search chose."""
        if self.thinking:
            self.past.stop()
            self.explorer.show(self.thinking.search)
        else:
            turn = next((turn for turn in reversed(turns) if turn.search), None)
            self.show_tree_of(None if turn and self.past.cannot_repeat(turn) else turn)

    def cancel(self) -> None:
        self._end_example()
        if self.thinking:
            self.thinking.task.cancel()
        self.thinking = None
        self.past.stop()

    def update(self) -> None:
        """Call once a frame. Reports trees that cannot be shown, and moves searches on to compiled code."""
        if failure := self.past.take_failure():
            self.explorer.show(None)
            self._notices.complain(f"That tree cannot be shown: {showable(failure).rstrip('.')}.")
        if error := self.explorer.viewer.error:
            self.explorer.viewer.error = None
            self._reading_failed(error)
        if self.thinking:
            self.thinking.switch_to_compiled(self.kernels)
        if turn := self.past.turn_to_restart():
            self.show_tree_of(turn)
        if obstacle := self.compiler.take_obstacle():
            self._notices.complain(showable(obstacle))

    def hide_broken_tree(self, error: Exception) -> None:
        """Go on without a tree whose positions a plug-in cannot give."""
        if self.thinking:
            self.thinking.is_unshowable = True
        self.past.stop()
        self.explorer.show(None)
        self.preview.dismiss()
        self._notices.report(error)

    def close(self) -> None:
        tasks = [task for task in (self.thinking.task if self.thinking else None, self.past.task) if task]
        self.cancel()
        self.explorer.close()
        self.compiler.close()
        for task in tasks:
            task.wait(seconds=0.3)

    def _reading_failed(self, error: Exception) -> None:
        if isinstance(error, PluginError):
            self.hide_broken_tree(error)
            return
        if self.thinking and self.thinking.search is self.explorer.search:
            self.thinking.is_unshowable = True
        self._notices.alert(f"That tree cannot be shown: {describe_error(error)}")
