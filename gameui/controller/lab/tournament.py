"""The lab's tournament: the settings of the next one, the present one, and which of its games are listed."""

from functools import partial
from pathlib import Path

from engines.algorithms.base import Player
from engines.catalog import player_named
from engines.errors import InputError
from engines.inspection.words import count_of
from engines.model.game import GameDefinition
from engines.records.json_format import read_json
from engines.records.saved_game import SavedGame
from engines.system.background import Task
from engines.system.shell import shell_line
from engines.tournament.config import DEFAULT_GAMES_PER_PAIR, DEFAULT_MOVE_TIME, read_move_time
from engines.tournament.entries import files_in
from engines.tournament.files import ResultsFolder
from engines.tournament.running import TournamentPlan
from gameui.controller.lab.fields import SEED, Field
from gameui.controller.lab.page_state import PageState
from gameui.controller.lab.run import REFRESH_SECONDS
from gameui.controller.lab.tournament_run import Leaderboard, TournamentRun
from gameui.controller.lab.words import spec_of
from gameui.controller.play.notices import Notice, as_sentence
from gameui.layout.scroll import Scroll

MAX_PLAYERS = 4  # besides the folder's
GAMES_PER_PAIR = Field("Games for each pair", 1, 1000)
MOVE_TIME = "Seconds for a move"


class Tournament(PageState[TournamentRun]):
    """The state of the lab's tournament page."""

    def __init__(self, game: GameDefinition) -> None:
        super().__init__()
        self.game = game
        self.follows_board = True  # until a game is chosen here, or played
        self.folder: Path | None = None
        self.files: list[Path] = []  # of the folder, when it was last read
        self.typed = {
            GAMES_PER_PAIR.label: str(DEFAULT_GAMES_PER_PAIR),
            MOVE_TIME: f"{DEFAULT_MOVE_TIME:g}",
            SEED.label: "1",
        }
        self.table = Leaderboard()  # the run's, as far as it is on show
        self.shows_cross_table = False
        self.listed: list[int] = []  # indexes of the games in which all the `picked` entries play
        self.picked: tuple[int, ...] = ()
        self.chosen: int | None = None  # a place in `listed`
        self.rows_scroll = Scroll(lambda: len(self.table.standings))
        self.games_scroll = Scroll(lambda: len(self.listed))
        self._players: dict[GameDefinition, list[Player]] = {}
        self._allowed: set[Path] = set()  # the files that the person has agreed to run
        self._saving: Task[None] | None = None
        self._saved_news, self._shown_for = "", 0.0
        self._run_game = game

    @property
    def players(self) -> list[Player]:
        if self.game not in self._players:
            self._players[self.game] = [player_named(spec, self.game) for spec in ("random", "medium")]
        return self._players[self.game]

    @property
    def is_busy(self) -> bool:
        return self.is_running or self._saving is not None or self._is_table_old

    @property
    def _is_table_old(self) -> bool:
        if self.run is None or self.run.config is None:
            return False
        return not self.table.standings or self.table.played < len(self.run.results)

    @property
    def title(self) -> str:
        return self._run_game.title if self.run else "Standings"

    @property
    def status(self) -> Notice:
        run, played = self.run, self.table.played
        if self.notice or run is None:
            return self.notice or Notice("No tournament has been played yet.")
        if run.error:
            return Notice(as_sentence(run.error), is_error=True)
        if run.config is None:
            return Notice("Loading the entries…" if run.is_running else "Stopped before the first game.")
        if played == run.config.games:
            return Notice(f"Finished: {count_of(played, 'game')}.")
        planned = count_of(run.config.games, "game")
        return Notice(
            f"Played {played:,} of {planned}…"
            if run.is_running
            else f"Stopped after {played:,} of {planned}."
        )

    @property
    def remarks(self) -> list[str]:
        """Why the picked entry forfeited or, if none is picked, what the organiser should know."""
        if len(self.picked) == 1:
            row = next(each for each in self.table.standings if each.index == self.picked[0])
            if row.failure:
                return [f"{row.player} could not be loaded: {row.failure}"]
            if row.forfeits:
                return [f"Forfeited {count_of(count, 'game')}: {why}" for why, count in row.forfeit_reasons]
        return [*filter(None, [*(self.run.notices if self.run else ()), self.table.warning])]

    def update(self, seconds: float) -> None:
        """Take the run's table now and then, so that the whole page shows the same moment of it."""
        self._shown_for += seconds
        if self.run and self._is_table_old and (self._shown_for >= REFRESH_SECONDS or not self.is_running):
            table, self._shown_for = self.run.table(), 0.0
            self.listed += self._games_of_picked(self.table.played, table.played)
            self.table = table
        if self._saving and self._saving.done():
            error, self._saving = self._saving.error, None
            self.notice = (
                Notice(as_sentence(str(error)), is_error=True) if error else Notice(self._saved_news)
            )

    # Settings

    def choose_game(self, game: GameDefinition) -> None:
        self.game, self.follows_board, self.notice = game, False, None

    def choose_folder(self, folder: Path | None) -> None:
        """Its files are only listed. Raises InputError if it has none."""
        self.files = files_in(folder) if folder else []
        self.folder, self.notice = folder, None

    def add_player(self) -> None:
        self.players.append(player_named("easy", self.game))
        self.notice = None

    def set_player(self, index: int, player: Player) -> None:
        self.players[index], self.notice = player, None

    def remove_player(self, index: int) -> None:
        del self.players[index]
        self.notice = None

    def type(self, label: str, text: str) -> None:
        self.typed[label], self.notice = text, None

    def is_wrong(self, label: str) -> bool:
        try:
            self._read(label)
        except InputError:
            return True
        return False

    def command(self) -> str | None:
        """The command that plays the same games, or None with a notice of what is wrong."""
        if (plan := self._plan()) is None:
            return None
        words = ["plyscope", "tournament", plan.game, *plan.entries, "-n", str(plan.games_per_pair)]
        return shell_line([*words, "--move-time", f"{plan.move_time:g}", "--seed", str(plan.seed)])

    # Playing

    def start(self, is_allowed: bool = False) -> bool:
        """Returns True, and starts nothing, if the person must first be asked whether the files may run."""
        if (plan := self._plan()) is None:
            return False
        if is_allowed:
            self._allowed.update(self.files)
        try:
            self.choose_folder(self.folder)
            plan.candidates()
        except InputError as error:
            self.notice = Notice(as_sentence(error), is_error=True)
            return False
        if not self._allowed.issuperset(self.files):
            return True
        self.stop()
        self.run, self._run_game, self.table = TournamentRun(plan), self.game, Leaderboard()
        self.follows_board = False
        self.pick()
        self.rows_scroll.go_to(0)
        self.go_on()
        return False

    # Results

    def pick(self, *entries: int) -> None:
        """List only the games of this entry, or of this pair. Picking the same again lists them all."""
        self.picked = () if entries == self.picked else entries
        self.listed, self.chosen = self._games_of_picked(0, self.table.played), None
        self.games_scroll.go_to(0)

    def choose(self, place: int) -> None:
        if self.listed:
            self.chosen = min(max(place, 0), len(self.listed) - 1)
            self.games_scroll.reveal(self.chosen)

    def chosen_game(self) -> SavedGame | None:
        """None if none is chosen or, with a notice of the cause, if it cannot be played through."""
        if self.run is None or self.chosen is None:
            return None
        try:
            return read_json(self.run.saved_game(self.listed[self.chosen]), [self._run_game])
        except InputError as error:  # a plug-in game may have been edited
            self.notice = Notice(as_sentence(error), is_error=True)
            return None

    def save(self, path: Path) -> None:
        """Raises InputError if the folder cannot be used. The files are written in the background."""
        assert self.run is not None
        write = partial(self.run.write, ResultsFolder(path), self.table)
        self._saved_news = f"Saved the standings and {count_of(self.table.played, 'game')} in {path.name}."
        self._saving, self.notice = Task(write, "saving", finish_before_exit=True), Notice("Saving…")

    def _games_of_picked(self, first: int, stop: int) -> list[int]:
        results = self.run.results if self.run else []
        return [at for at in range(first, stop) if all(each in results[at].seating for each in self.picked)]

    def _read(self, label: str) -> float:
        if label != MOVE_TIME:
            return (SEED if label == SEED.label else GAMES_PER_PAIR).read(self.typed[label])
        try:
            return read_move_time(self.typed[label])
        except InputError as error:
            raise InputError(f"the time for a move {error}") from None

    def _plan(self) -> TournamentPlan | None:
        try:
            games, move_time, seed = map(self._read, self.typed)
        except InputError as error:
            self.notice = Notice(as_sentence(error), is_error=True)
            return None
        entries = [*([str(self.folder)] if self.folder else []), *map(spec_of, self.players)]
        return TournamentPlan(self.game.spec, entries, int(games), move_time, int(seed))
