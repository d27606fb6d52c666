"""`plyscope tournament`: files and built-in players meet in all pairs."""

import argparse
import json
import sys
import threading
from argparse import Namespace
from random import getrandbits
from time import perf_counter

from engines.arena import MAX_OPENING_MOVES
from engines.errors import InputError
from engines.inspection.words import count_of
from engines.system.background import CancelToken, interruptibly
from engines.system.cores import core_count
from engines.system.files import check_replaceable
from engines.tournament.config import (
    DEFAULT_GAMES_PER_PAIR,
    DEFAULT_MOVE_TIME,
    DEFAULT_OPENING_MOVES,
    MAX_TOURNAMENT_GAMES,
    TournamentConfig,
    read_move_time,
)
from engines.tournament.files import STANDINGS_CSV, ResultsFolder, write_standings
from engines.tournament.running import TournamentPlan, admit, play_games, workers
from engines.tournament.standings import GameResult, Scoreboard
from gameui.arguments import Parser, typed_path, whole_number
from gameui.showable import print_text
from gameui.terminal.commands.simulate import add_worker_arguments, check_worker_arguments
from gameui.terminal.match.progress import progress
from gameui.terminal.match.tournament_tables import standings_as_json, tables

SECONDS_TO_STOP = 10.0


def add_arguments(parser: Parser) -> None:
    parser.takes_list = True
    parser.add_argument("game", metavar="GAME")
    parser.add_argument(
        "entries", nargs="+", metavar="ENTRY", help="a player, a Python file, or a folder of them"
    )
    parser.add_argument(
        "-n",
        "--nruns",
        type=whole_number(1, MAX_TOURNAMENT_GAMES),
        default=DEFAULT_GAMES_PER_PAIR,
        metavar="GAMES",
        help=f"for each pair; they swap seats after each (default: {DEFAULT_GAMES_PER_PAIR})",
    )
    parser.add_argument(
        "--move-time",
        type=_seconds,
        default=DEFAULT_MOVE_TIME,
        metavar="S",
        help=f"a move that takes more seconds forfeits its game (default: {DEFAULT_MOVE_TIME:g})",
    )
    parser.add_argument(
        "--opening-moves",
        type=whole_number(0, MAX_OPENING_MOVES),
        metavar="K",
        help=f"random moves that begin a pair's games after its first two (default: {DEFAULT_OPENING_MOVES})",
    )
    parser.add_argument("--seed", type=int, metavar="N", help="makes every random choice repeatable")
    add_worker_arguments(parser, "how many games to play at once (default, and at most: one a core)")
    parser.add_argument("--quiet", action="store_true", help="show no progress")
    parser.add_argument("--json", action="store_true", help="print only one JSON object")
    parser.add_argument(
        "--csv", type=typed_path, metavar="OUT", help="write the standings and the cross-table"
    )
    parser.add_argument(
        "--out",
        type=typed_path,
        metavar="FOLDER",
        help="write the standings, a table of the games, and each game",
    )


def _seconds(text: str) -> float:
    try:
        return read_move_time(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def run(options: Namespace) -> None:
    check_worker_arguments(options)
    tournament = Tournament(options)
    try:
        tournament.play()
    except (KeyboardInterrupt, InputError):
        if tournament.results:  # they may have taken hours
            tournament.report()
        raise
    tournament.report()


class Tournament:
    """A second thread plays and counts, so that Ctrl+C never leaves a game half counted."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._plan = TournamentPlan(
            options.game,
            options.entries,
            options.nruns,
            options.move_time,
            getrandbits(31) if options.seed is None else options.seed,
            options.opening_moves,
            keeps_games=options.out is not None,
        )
        self._config: TournamentConfig = self._plan.candidates()
        self._folder = ResultsFolder(options.out) if options.out else None
        if options.csv:
            check_replaceable(options.csv, STANDINGS_CSV)
        self.results: list[GameResult] = []
        self._scoreboard = Scoreboard(self._config.entries)
        self._notices: list[str] = []
        self._token = CancelToken()
        self._started = perf_counter()

    def play(self) -> None:
        ended = threading.Event()

        def play_to_the_end() -> None:
            try:
                self._play()
            finally:
                ended.set()

        try:
            interruptibly(play_to_the_end)
        finally:
            self._token.cancel()
            ended.wait(SECONDS_TO_STOP)

    def _play(self) -> None:
        options = self._options
        if options.jobs and options.jobs > core_count():
            self._notices.append(f"Playing {core_count()} at once, one a core, since moves are timed")
        if not options.quiet and sys.stderr.isatty():  # the first time, compiling takes a while
            print_text("Getting the entries ready…", file=sys.stderr)
        with workers(options.jobs, options.scheduler) as pool:
            try:
                config = admit(self._plan, pool, self._token, self._notices)
            finally:
                for notice in self._notices:
                    print_text(notice, file=sys.stderr)
            if config is None:
                return
            self._config, self._scoreboard = config, Scoreboard(config.entries)
            with progress(config.games, is_wanted=not options.quiet) as show:
                for result in play_games(config, pool, self._token):
                    if self._folder:
                        self._folder.add_game(config, result)
                    self.results.append(result._replace(saved=""))
                    self._scoreboard.add(result)
                    show(len(self.results), self._leader)

    def _leader(self) -> str:
        return f"{self._scoreboard.standings()[0].player} leads"

    def report(self) -> None:
        """The tables are printed first, so that a file that cannot be written loses nothing."""
        config, played, standings = self._config, len(self.results), self._scoreboard.standings()
        seconds, planned = perf_counter() - self._started, count_of(config.games, "game")
        heading = planned if played == config.games else f"Stopped after {played:,} of {planned}"
        print_text(f"{heading} in {seconds:.1f} s; seed {config.seed}", file=sys.stderr)
        if warning := self._scoreboard.warning:
            self._notices.append(warning)
            print_text(warning, file=sys.stderr)
        try:
            if self._options.json:
                facts = {
                    **standings_as_json(standings),
                    "games": played,
                    "seconds": seconds,
                    "seed": config.seed,
                    "interrupted": played < config.games,
                    "notices": self._notices,
                }
                print_text(json.dumps(facts), flush=True)
            else:
                print_text(tables(standings), flush=True)
        finally:  # the reader of the output may have gone
            if self._folder:
                self._folder.write_tables(config, standings, self.results)
            if self._options.csv:
                write_standings(self._options.csv, standings)
