"""One tournament in the lab. A thread of the window hands out its games, and worker processes play them."""

import zlib
from dataclasses import dataclass, replace
from functools import partial

from engines.errors import InputError, describe_error
from engines.system.background import CancelToken, Task
from engines.system.cores import core_count
from engines.tournament.config import TournamentConfig
from engines.tournament.files import ResultsFolder
from engines.tournament.running import TournamentPlan, admit, play_games, workers
from engines.tournament.standings import GameResult, Scoreboard, Standing
from gameui.controller.lab.run import NICENESS


@dataclass(frozen=True)
class Leaderboard:
    """The standings at one moment."""

    played: int = 0
    standings: tuple[Standing, ...] = ()
    warning: str = ""


class TournamentRun:
    """A game depends only on its number. So stopping ends the workers, and going on starts others."""

    def __init__(self, plan: TournamentPlan) -> None:
        self.plan = replace(plan, keeps_games=True)
        self.config: TournamentConfig | None = None  # once the entries have been loaded
        self.results: list[GameResult] = []  # it only grows, and holds at least the table's games
        self.notices: list[str] = []
        self.error = ""
        self._saved_games: list[bytes] = []
        self._scoreboard: Scoreboard | None = None
        self._task: Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def can_go_on(self) -> bool:
        return not self.is_running and (self.config is None or len(self.results) < self.config.games)

    def go_on(self) -> None:
        if self.can_go_on:
            self.error, token = "", CancelToken()
            self._task = Task(partial(self._play, token), "tournament", token=token)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
            self._task.wait()

    def table(self) -> Leaderboard:
        """Of the games so far. Only the window's thread calls this."""
        if self.config is None:
            return Leaderboard()
        board = self._scoreboard = self._scoreboard or Scoreboard(self.config.entries)
        for result in self.results[board.games :]:
            board.add(result)
        return Leaderboard(board.games, tuple(board.standings()), board.warning)

    def saved_game(self, index: int) -> str:
        return zlib.decompress(self._saved_games[index]).decode()

    def write(self, folder: ResultsFolder, table: Leaderboard) -> None:
        assert self.config is not None
        results = self.results[: table.played]
        for index, result in enumerate(results):
            folder.add_game(self.config, result._replace(saved=self.saved_game(index)))
        folder.write_tables(self.config, table.standings, results)

    def _play(self, token: CancelToken) -> None:
        try:
            # The window keeps a core, so that drawing it takes nothing from a timed move.
            with workers(max(1, core_count() - 1), niceness=NICENESS) as pool:
                if self.config is None:
                    self.notices.clear()
                    if (config := admit(self.plan, pool, token, self.notices)) is None:
                        return
                    self.config = config
                for result in play_games(self.config, pool, token, len(self.results)):
                    self._saved_games.append(zlib.compress(result.saved.encode(), 1))
                    self.results.append(result._replace(saved=""))
        except Exception as error:  # a plug-in game's code runs here
            self.error = str(error) if isinstance(error, InputError) else describe_error(error)
