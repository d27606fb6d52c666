"""Checks a user's own search in the background, and puts the fault that it finds on show."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from engines.algorithms.base import Player
from engines.catalog import player_named
from engines.errors import describe_error
from engines.model.game import Position
from engines.system.background import CancelToken, Task
from gameui.controller.play.open_game import OpenGame
from gameui.controller.play.open_games import OpenGames
from gameui.controller.play.own_files import files_of
from gameui.controller.play.searches import Searches

if TYPE_CHECKING:  # start-up does not need these
    from engines.teaching.diagnosis.result import Diagnosis
    from engines.teaching.diagnosis.shown import FaultySearch


class SearchCheck:
    """`show_position` puts a position on the board, with these players, while the user's game waits."""

    def __init__(
        self, games: OpenGames, searches: Searches, show_position: Callable[[Position, list[Player]], None]
    ) -> None:
        self._games, self._searches, self._show_position = games, searches, show_position
        self._task: Task[Diagnosis] | None = None
        self._checked: Player | None = None  # the player that the task, or its result, is about
        self._reloads = searches.reloads
        self._shown: FaultySearch | None = None
        self._fault_game: OpenGame | None = None
        self._wants_selection = False
        self.found: Diagnosis | None = None
        self.progress = 0, 0.0  # the positions tried, and the share of the work

    @property
    def player(self) -> Player | None:
        """The file that can be checked: one that is seated or analysing, or whose fault is on the board."""
        game = self._games.current
        candidates = [*([game.analyst] if game.place and game.analyst else []), *game.players[::-1]]
        if seated := next((each for each in candidates if files_of([each])), None):
            return seated
        return self._checked if game is self._fault_game else None

    @property
    def is_running(self) -> bool:
        return self._task is not None

    @property
    def busy(self) -> bool:
        return self.is_running or self._wants_selection

    def start(self) -> None:
        from engines.teaching.diagnosis.checking import diagnose

        if (player := self.player) is None:
            return
        self.dismiss()
        token, self._checked, self.progress = CancelToken(), player, (0, 0.0)

        def note(positions: int, share: float) -> None:
            if not token.is_cancelled():
                self.progress = positions, share

        work = partial(diagnose, files_of([player])[0].spec, player.game, progress=note, token=token)
        self._task = Task(work, "checking a search", token=token, low_priority=True)

    def dismiss(self) -> None:
        """Cancel the check, or put away what it found."""
        if self._task:
            self._task.cancel()
        self._task = self.found = self._shown = None
        self._wants_selection = False

    def update(self) -> None:
        if self._reloads != self._searches.reloads or (self._checked and self._checked != self.player):
            self.dismiss()  # it would be about another file, or about lines that have changed
            self._reloads = self._searches.reloads
        if (task := self._task) and task.done():
            from engines.teaching.diagnosis.result import Diagnosis

            self._task = None
            self.found = Diagnosis("unknown", describe_error(task.error)) if task.error else task.result()
            self.show_fault()
        explorer = self._searches.explorer
        if (
            self._wants_selection
            and self._shown
            and (explorer.search is not self._shown or explorer.complete)
        ):
            self._wants_selection = False
            if explorer.search is self._shown:
                explorer.playback.skip_to_end()
                explorer.select(self._shown.faulty_path)

    @property
    def has_position(self) -> bool:
        return self.found is not None and self.found.position is not None

    def show_fault(self) -> None:
        from engines.teaching.diagnosis.shown import FaultySearch

        found, player = self.found, self._checked
        if found is None or found.position is None or player is None:
            return
        position = player.game.read_position(found.position)
        self._show_position(position, [player_named("human", player.game)] * len(player.game.sides))
        self._fault_game = self._games.current
        if found.trace:  # its rules may have been found wrong before any search
            self._shown = FaultySearch(found, position, player, self._searches.kernels)
            self._searches.cancel()
            self._searches.think(self._shown)
            explorer = self._searches.explorer
            explorer.visible = explorer.shows_details = explorer.prefers_code = self._wants_selection = True
