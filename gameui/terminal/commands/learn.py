"""`plyscope learn`: trains a network by self-play."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from math import inf
from pathlib import Path
from random import getrandbits
from time import perf_counter
from typing import TYPE_CHECKING

from engines.algorithms.puct.locations import UNTRAINED, make_networks_folder, path_named
from engines.catalog import all_games, game_named
from engines.errors import InputError, quoted
from engines.inspection.words import count_of, listed
from engines.model.game import GameDefinition
from engines.runtime.kernels import best_kernel
from engines.system.background import CancelToken
from engines.system.files import check_writable
from engines.system.shell import shell_line
from engines.teaching.learning.report import JUDGE_POSITIONS, JUDGE_TRIALS
from gameui.arguments import Parser, whole_number
from gameui.showable import print_text
from gameui.terminal.commands.train import ctrl_c_cancels

if TYPE_CHECKING:
    from engines.algorithms.puct.learning.loop import Round
    from engines.algorithms.puct.network import Network

MOST_GAMES, MOST_SECONDS, MOST_JOBS = 10**9, 10**7, 256
SAVE_SECONDS = 5.0  # of learning, that a kill may lose
FIRST_ROW_SECONDS, LONGEST_ROW_SECONDS = 1.0, 30.0  # between rows, which come ever more slowly
MOST_JUDGING = 0.25  # seconds for each second of learning; uncompiled, a row takes several
HEADINGS = ("Seconds", "     Games", "Policy loss", "Value loss", "Mistakes")


def add_arguments(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME")
    budget = parser.add_mutually_exclusive_group(required=True)
    budget.add_argument("--seconds", type=seconds, metavar="S", help="how long to learn, once compiled")
    budget.add_argument(
        "-n", "--nruns", type=whole_number(1, MOST_GAMES), metavar="GAMES", help="how many games to play"
    )
    parser.add_argument(
        "--network",
        metavar="FILE.npz",
        help="if it exists, learning goes on from it (default: the game's own, in your data folder)",
    )
    parser.add_argument(
        "--jobs", type=whole_number(1, MOST_JOBS), metavar="J", help="how many cores to use (default: all)"
    )
    parser.add_argument("--seed", type=int, metavar="N", help="with -n, makes the network repeatable")


def seconds(text: str) -> float:
    try:
        if 0 < float(text) <= MOST_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a number above 0 and at most {MOST_SECONDS:,}, not {quoted(text)}")


def run(options: Namespace) -> None:
    # Before NumPy is imported: every core has its work, and NumPy's own threads would only get in the way.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from engines.algorithms.puct.learning.loop import learn
    from engines.algorithms.puct.network import untrained_network
    from engines.algorithms.puct.network_file import read_network
    from engines.teaching.learning.judge import search_with

    game, token = learnable_game(options.game), CancelToken()
    path = network_path(game, options.network)
    seed = getrandbits(31) if options.seed is None else options.seed
    start = read_network(game, path) if path.exists() else untrained_network(game, seed)
    if start.games:
        print_text(f"Going on from {count_of(start.games, 'game')}.", file=sys.stderr)
    rounds = learn(
        start,
        seed,
        games=options.nruns or inf,
        seconds=options.seconds or inf,
        should_stop=token.is_cancelled,
        cores=options.jobs,
    )
    first = next(rounds)  # while it compiles, Ctrl+C need not wait
    search_with(start, game.start(), 1, best_kernel)  # and the judge's search, before the table begins
    print_text(
        f"A mistake worsens the solver's result. They are counted in {JUDGE_POSITIONS} positions, at "
        f"{JUDGE_TRIALS} trials.",
        file=sys.stderr,
    )
    print_text("  ".join(HEADINGS), file=sys.stderr)
    judging_seconds = show_row(first)
    with ctrl_c_cancels(token):
        end = follow(rounds, start, path, judging_seconds / MOST_JUDGING)
    print_text(
        f"{'Stopped after' if token.is_cancelled() else 'Learned from'} "
        f"{count_of(end.games - start.games, 'game')} of {game.name} in {end.seconds - start.seconds:.1f} s; "
        f"the network has had {end.games:,}."
    )
    command = shell_line(["plyscope", "--game", game.name, "-p", f"puct:network={path}"])
    print_text(f"To play it: {command}", file=sys.stderr)
    if token.is_cancelled():
        raise KeyboardInterrupt


def learnable_game(name: str) -> GameDefinition:
    game = game_named(name)
    if game.network_rules is None:
        names = listed((each.name for each in all_games() if each.network_rules), "or")
        raise InputError(f"no network can learn {game.name}; choose {names}")
    return game


def network_path(game: GameDefinition, name: str | None) -> Path:
    if name is not None and name.strip().lower() in ("", UNTRAINED):
        raise InputError("--network needs a file's name; to start from nothing, name a new file")
    path = make_networks_folder() / f"{game.name}.npz" if name is None else path_named(name)
    check_writable(path)
    return path


def follow(rounds: Iterator[Round], start: Network, path: Path, least_gap: float) -> Network:
    """Print a row and save the network now and then, and both at the end."""
    from engines.algorithms.puct.network_file import write_network

    saved = shown = start
    for latest in rounds:
        network = latest.network
        if latest.is_last or network.seconds >= saved.seconds + SAVE_SECONDS:
            write_network(network, path)
            saved = network
        gap = min(max(FIRST_ROW_SECONDS, (shown.seconds - start.seconds) / 2), LONGEST_ROW_SECONDS)
        if latest.is_last or network.seconds >= shown.seconds + max(gap, least_gap):
            show_row(latest)
            shown = network
    return saved


def show_row(latest: Round) -> float:
    """Gives the seconds that it took."""
    from engines.teaching.learning.judge import problems_for, share_of_mistakes

    network, started = latest.network, perf_counter()
    losses = [f"{loss:.3f}" for loss in latest.losses] if latest.losses else ["", ""]
    mistakes = share_of_mistakes(network, problems_for(network.game), JUDGE_TRIALS)
    cells = (f"{network.seconds:,.0f}", f"{network.games:,}", *losses, f"{mistakes:.1%}")
    row = "  ".join(cell.rjust(len(heading)) for cell, heading in zip(cells, HEADINGS, strict=True))
    print_text(row, file=sys.stderr)
    return perf_counter() - started
