"""`plyscope train`: self-play into a move database."""

import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import getrandbits
from time import perf_counter

from rich import progress as bars
from rich.console import Console

from engines.algorithms.base import Player
from engines.algorithms.trained.database import database_path, games_in, no_database
from engines.algorithms.trained.training import MAX_GAMES, train
from engines.catalog import game_named
from engines.errors import InputError
from engines.inspection.words import count_of
from engines.system.background import CancelToken
from gameui.arguments import Parser, whole_number
from gameui.showable import print_text
from gameui.terminal.game.prompts import Prompter

OFFERED_GAMES = 10_000  # when a game cannot start for want of training


def add_arguments(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME")
    parser.add_argument(
        "-n",
        "--nruns",
        type=whole_number(1, MAX_GAMES),
        required=True,
        metavar="GAMES",
        help="how many games to add",
    )
    parser.add_argument("--database", metavar="FILE", help="default: the game's own, in your data folder")
    parser.add_argument("--seed", type=int, metavar="N", help="makes the games repeatable")


def run(options: Namespace) -> None:
    game = game_named(options.game)
    path = database_path(game, options.database)
    seed = getrandbits(31) if options.seed is None else options.seed
    token = CancelToken()
    batches = train(game, path, options.nruns, seed, should_stop=token.is_cancelled)
    done, started = next(batches), perf_counter()
    try:
        with ctrl_c_cancels(token), progress_bar() as bar:
            task = bar.add_task("Training", total=options.nruns)
            for done in batches:
                bar.update(task, completed=done.added)
    except InputError as error:
        raise InputError(f"{error} ({count_of(done.added, 'game')} of this run kept)") from None
    print_text(
        f"{'Stopped after' if done.added < options.nruns else 'Trained'} {count_of(done.added, 'game')} "
        f"of {game.name} in {perf_counter() - started:.1f} s; the database has {done.total:,}."
    )
    print_text(f"It is {path}", file=sys.stderr)
    if token.is_cancelled():
        raise KeyboardInterrupt


def progress_bar() -> bars.Progress:
    console = Console(stderr=True)
    return bars.Progress(
        bars.TextColumn("{task.description}"),
        bars.BarColumn(),
        bars.TextColumn("{task.completed:,} of {task.total:,} games"),
        bars.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )


@contextmanager
def ctrl_c_cancels(token: CancelToken) -> Iterator[None]:
    """The current batch is finished, so that the report is exact. A second Ctrl+C does not wait."""

    def on_signal(*_details: object) -> None:
        if token.is_cancelled():
            raise KeyboardInterrupt
        token.cancel()

    before = signal.signal(signal.SIGINT, on_signal)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def offer_training(player: Player, path: Path, seed: int, prompter: Prompter) -> None:
    """If it has nothing to play from. A script is not asked: its next line is meant as a move."""
    game = player.game
    if games_in(game, path):
        return
    question = f"{player.title} has no games of {game.name} yet. Train on {OFFERED_GAMES:,} now? (Y/n)"
    if not (
        prompter.is_interactive and prompter.ask_until_valid(question, read_yes_or_no, may_be_blank=True)
    ):
        raise no_database(game, path)
    run(Namespace(game=game.spec, database=str(path), nruns=OFFERED_GAMES, seed=seed))


def read_yes_or_no(answer: str) -> bool:
    if answer.lower() not in ("", "y", "yes", "n", "no"):
        raise InputError("answer yes or no")
    return not answer.lower().startswith("n")
