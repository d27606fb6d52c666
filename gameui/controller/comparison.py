"""Two or three searches of one position, run one after another so that none slows another down."""

from engines.algorithms.base import Player, Search
from engines.errors import describe_error
from engines.model.game import Position
from engines.rules import CHANCE
from engines.runtime.kernels import is_loaded
from engines.teaching.comparison import Preset, another_player, presets_for, summary, technique_presets
from gameui.controller.explorer.race import Race
from gameui.controller.play.open_games import OpenGames
from gameui.controller.play.searches import Searches
from gameui.controller.search_task import SearchTask

SEED = 0  # the same for all and every time, so that a difference comes from the settings


class Comparison:
    """Starts its searches whenever its tab is on show and it has no result for the position."""

    def __init__(self, games: OpenGames, board_searches: Searches) -> None:
        self.given_players = board_searches.past.given_players  # plug-ins among them may be compared
        self._games, self._board = games, board_searches
        self.position: Position | None = None
        self.searches: list[Search] = []  # those that have ended, in order
        self.summary = ""  # once all have ended
        self.error = ""
        self.is_stopped = False
        # A cancelled one is kept until it ends, so that two never run at once.
        self._task: SearchTask | None = None
        self.race = Race()
        self._reloads = board_searches.reloads
        self._game = games.current.game
        self.preset: Preset | None = presets_for(self._game)[0]
        self.players = self.preset.players(self._game)

    @property
    def finished(self) -> bool:
        return len(self.searches) == len(self.players)

    @property
    def running(self) -> Search | None:
        return self._task.search if self._task and not self._task.token.is_cancelled() else None

    @property
    def has_work(self) -> bool:
        if self.running:
            return True
        return self.position is not None and not (self.finished or self.is_stopped or self.error)

    @property
    def must_wait(self) -> bool:
        """Whether the game's own search is running, which would make the times unfair."""
        explorer = self._board.explorer
        return self._board.is_running or (explorer.search is not None and not explorer.complete)

    def choose(self, name: str) -> None:
        """Compare the players of the preset with this name."""
        self._game = self._games.current.game
        self.preset = next(preset for preset in self._presets() if preset.name == name)
        self.players = self.preset.players(self._game)
        self.restart()

    def set_player(self, side: int, player: Player) -> None:
        self.players[side], self.preset = player, None
        self.restart()

    def add_player(self) -> None:
        self.players, self.preset = [*self.players, another_player(self.players)], None
        self.restart()

    def remove_player(self) -> None:
        self.players, self.preset = self.players[:-1], None
        self.restart()

    def restart(self) -> None:
        self._cancel_task()
        self.searches, self.summary, self.error, self.is_stopped = [], "", "", False
        self.race.show(())

    def stop(self) -> None:
        """Keep what has been searched so far, and start nothing more."""
        self.is_stopped = True
        if self.running:
            self.running.stop()

    def give_up(self, error: Exception) -> None:
        """Drop trees that cannot be drawn."""
        self.restart()
        self.error = f"That tree cannot be shown: {describe_error(error)}"

    def update(self, seconds: float, visible: bool) -> bool:
        """Call once a frame. Returns whether anything is going to change without being asked."""
        self._follow_board()
        if not visible:
            self._cancel_task()
        self._collect()
        if visible:
            self._switch_to_compiled()
            if self._task is None and self.has_work and not self.must_wait:
                self._start_next()
            # Reading a tree takes time, which must not be taken from another search.
            if self.searches and not self.has_work and self.race.clock is None:
                self.race.show(self.searches)
        self.race.update(seconds, visible)
        for explorer in self.race.explorers:
            if error := explorer.viewer.error:
                self.error = f"That tree cannot be shown: {describe_error(error)}"
                explorer.viewer.error = None
        return visible and (self.has_work or self.race.busy)

    def close(self) -> None:
        self.restart()
        self.race.close()
        if self._task:
            self._task.wait(seconds=1)

    def _presets(self) -> list[Preset]:
        return [*presets_for(self._games.current.game), *technique_presets(self._games.current.game)]

    def _follow_board(self) -> None:
        tree = self._games.current.tree
        if self._reloads != self._board.reloads and any(each.algorithm.is_plugin for each in self.players):
            self.restart()
        self._reloads = self._board.reloads
        if tree.game is not self._game:
            names = [each.name for each in self._presets()]
            self.choose(self.preset.name if self.preset and self.preset.name in names else names[0])
        turn = tree.cursor.turn
        board = turn.after if turn else tree.position
        if turn and (board.is_over or board.to_move == CHANCE):
            board = turn.before
        shown = self._board.explorer.search
        position = shown.position if shown else None if board.is_over else board
        if position is not self.position:
            self.position = position
            self.restart()

    def _start_next(self) -> None:
        assert self.position is not None
        if refusal := next(filter(None, (each.refusal(self.position) for each in self.players)), ""):
            self.error = f"These cannot be compared here: {refusal}."
            return
        self._board.warm_up(self.players)
        search = self.players[len(self.searches)].search(self.position, SEED, self._board.kernels)
        self._task = SearchTask(search)

    def _collect(self) -> None:
        if self._task is None or not self._task.done():
            return
        task, self._task = self._task, None
        if task.token.is_cancelled():
            return
        if task.error:
            self.error = f"{task.search.player.title} failed: {describe_error(task.error)}"
        else:
            self.searches.append(task.search)
            self.summary = summary(*self.searches) if self.finished else ""

    def _switch_to_compiled(self) -> None:
        """Searches that began uncompiled start again, far faster, once the code for all is ready."""
        if (
            self.running
            and not self.is_stopped
            and any(each.is_uncompiled for each in (*self.searches, self.running))
        ):
            sources = [player.source for player in self.players if player.source]
            if all(map(is_loaded, sources)):
                self.restart()

    def _cancel_task(self) -> None:
        if self._task and not self._task.token.is_cancelled():
            self._task.cancel()
