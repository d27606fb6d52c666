"""`plyscope simulate`: a match of many games between computer players."""

import json
import sys
import threading
from argparse import Namespace
from collections.abc import Generator
from contextlib import closing
from random import getrandbits
from time import perf_counter

from engines.arena import MAX_GAMES, MAX_OPENING_MOVES, MatchConfigText, Standings, play_match
from engines.errors import InputError
from engines.inspection.words import count_of
from engines.system.background import CancelToken, interruptibly
from gameui.arguments import Parser, add_player, add_start_arguments, typed_path, whole_number
from gameui.showable import print_text
from gameui.terminal.match.csv_file import GamesFile
from gameui.terminal.match.progress import progress
from gameui.terminal.match.report import GameReport, Reporter
from gameui.terminal.match.summary import closing_table, score_text, sentences, statistics

MAX_JOBS = 256
SECONDS_TO_STOP = 3.0  # a compiler or a plug-in may ignore the cancel token, and is not waited for longer


def add_arguments(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME")
    add_player(parser, "who plays; give it once for each seat", required=True)
    parser.add_argument(
        "-n",
        "--nruns",
        type=whole_number(1, MAX_GAMES),
        default=1,
        metavar="RUNS",
        help="how many games to play (default: 1)",
    )
    add_start_arguments(parser)
    parser.add_argument(
        "--swap", action="store_true", help="change seats after each game; a pair shares its opening and dice"
    )
    parser.add_argument(
        "--opening-moves",
        type=whole_number(0, MAX_OPENING_MOVES),
        default=0,
        metavar="K",
        help="begin each game with so many random moves",
    )
    add_worker_arguments(
        parser, "how many games to play at once (default: one a core, unless the match is short)"
    )
    parser.add_argument("--quiet", action="store_true", help="print only the closing table")
    parser.add_argument("--json", action="store_true", help="print only one JSON object")
    parser.add_argument(
        "--csv", type=typed_path, metavar="OUT", help="write a row for each game to this file"
    )


def add_worker_arguments(parser: Parser, jobs_help: str) -> None:
    parser.add_argument("--jobs", type=job_count, metavar="J", help=jobs_help)
    parser.add_argument("--scheduler", metavar="ADDRESS", help="play on the Dask cluster at this address")


def check_worker_arguments(options: Namespace) -> None:
    if options.scheduler is not None and options.jobs is not None:
        raise InputError("give either --jobs or --scheduler, not both")


def job_count(text: str) -> int | None:
    return None if text.strip() == "-1" else whole_number(1, MAX_JOBS)(text)  # -1 is "every core"


def run(options: Namespace) -> None:
    check_worker_arguments(options)
    simulation = Simulation(options)
    try:
        simulation.play()
    except KeyboardInterrupt:
        simulation.print_summary()
        raise
    except InputError:
        if simulation.standings.games:  # they may have taken hours
            simulation.print_summary()
        raise
    simulation.print_summary()


class Simulation:
    """A second thread plays and counts, so that Ctrl+C never leaves a game half counted."""

    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._names = tuple(" ".join(spec.split()) for spec in options.players)
        self._text = MatchConfigText(
            options.game,
            tuple(options.players),
            options.nruns,
            getrandbits(31) if options.seed is None else options.seed,
            options.swap,
            options.opening_moves,
            options.position or "",
            options.moves or "",
        )
        self._config = self._text.read()
        self._prints_games = not (options.quiet or options.json)
        self._file = GamesFile(options.csv, self._config, self._names) if options.csv else None
        self.standings = Standings.at_start(len(self._names))
        self._different_games: set[int] = set()  # only enough of them to tell that there is variety
        self._cancel_token = CancelToken()
        self._writing = threading.RLock()
        self._started = perf_counter()

    def play(self) -> None:
        ended = threading.Event()
        games_number_themselves = self._prints_games and sys.stdout.isatty()
        with progress(self._config.games, is_wanted=not games_number_themselves) as show:

            def play_and_count() -> None:
                try:
                    with closing(self._reports()) as reports:
                        for report in reports:
                            self._count(GameReport(*report))  # from a worker it comes as a list
                            show(self.standings.games, self._score)
                finally:
                    ended.set()

            try:
                interruptibly(play_and_count)
            finally:
                self._cancel_token.cancel()
                ended.wait(SECONDS_TO_STOP)
                with self._writing:
                    if self._file:
                        self._file.close()

    def _score(self) -> str:
        score = self.standings.score()
        if sys.stderr.isatty():  # beside the bar there is less room
            return f"player 1: {score.value:.1%} ({score.low:.1%} to {score.high:.1%})"
        return f"player 1 scores {score_text(score)}"

    def print_summary(self) -> None:
        standings, seconds, seed = self.standings, perf_counter() - self._started, self._text.seed
        is_cut_short = standings.games < self._config.games
        planned = count_of(self._config.games, "game")
        played = f"Stopped after {standings.games:,} of {planned}" if is_cut_short else planned
        heading = f"{played} in {seconds:.1f} s, {count_of(standings.draws, 'draw')}; seed {seed}"
        print_text(
            heading,
            *sentences(self._config, self._names, standings),
            *self._warnings(),
            sep="\n",
            file=sys.stderr,
        )
        if self._options.json:
            facts = {"seconds": seconds, "seed": seed, "interrupted": is_cut_short}
            print_text(
                json.dumps({"players": self._names, **statistics(self._config, standings), **facts}),
                flush=True,
            )
        else:
            print_text(closing_table(self._names, standings), end="", flush=True)

    def _reports(self) -> Generator[GameReport, None, None]:
        options, config = self._options, self._config
        is_here = options.scheduler is None and (options.jobs == 1 or config.games == 1)
        reporter = Reporter(
            self._names, bool(self._file), self._prints_games, self._print if is_here else None
        )
        makers = {player.algorithm.transcript_source for player in config.players}
        sources = [make(config.game) for make in makers if make and self._prints_games]
        return play_match(self._text, reporter, options.jobs, options.scheduler, self._cancel_token, sources)

    def _print(self, text: str) -> None:
        with self._writing:
            if text and not self._cancel_token.is_cancelled():
                print_text(text, end="", flush=True)

    def _count(self, report: GameReport) -> None:
        with self._writing:
            if self._cancel_token.is_cancelled():
                return
            self._print(report.transcript)
            if self._file:
                self._file.add(report)
            self.standings = self.standings.after(report.winner)
            if len(self._different_games) <= self._config.games_per_round:
                self._different_games.add(report.fingerprint)

    def _warnings(self) -> list[str]:
        per_round = self._config.games_per_round
        if len(self._different_games) > per_round or self.standings.games < 4 * per_round:
            return []
        return [
            "The same moves were played again and again, so the intervals mean little: try --opening-moves 2"
        ]
