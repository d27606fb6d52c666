"""The networks' strength and speed, as the table in docs/algorithms/puct.md.

    python -m benchmarks learning [shipped] [minute] [tictactoe] [speed]

`minute` and `tictactoe` run `plyscope learn` itself, on two cores. Counting mistakes needs
connect4/connect4_moves.tsv in PLYSCOPE_TEST_DATA.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Figure, Row, at_least, at_most, finish, number, print_table
from benchmarks.searches import our_jobs
from benchmarks.strength.matches import config_of, result_of
from benchmarks.strength.positions import keeps_result, read_table
from benchmarks.strength.strength import NoReferenceError, reference, standings_of
from benchmarks.timing import race
from engines.algorithms.base import Player
from engines.arena import Standings, play_game
from engines.catalog import game_named, player_named

CONNECT4, TICTACTOE = game_named("connect4"), game_named("tictactoe")
TRIALS, TICTACTOE_TRIALS, SPEED_TRIALS = 600, 100, 100_000
MATCH_GAMES, TICTACTOE_GAMES = 200, 1000
CORES = 2
LAUNCH = "import sys; from gameui.launch import main; sys.exit(main())"


def learned(game_name: str, seconds: int, trials: int, folder: str) -> tuple[Player, str]:
    """The player, and what the command said of its run."""
    path = Path(folder, f"{game_name}.npz")
    words = ["learn", game_name, "--seconds", str(seconds), "--jobs", str(CORES), "--network", str(path)]
    said = subprocess.run([sys.executable, "-c", LAUNCH, *words], capture_output=True, text=True, check=True)
    player = player_named(f"puct:trials={trials}", game_named(game_name)).with_setting("network", str(path))
    return player, said.stdout.partition(";")[0]


def mistakes_row(title: str, player: Player, most_percent: float | None) -> Row:
    try:
        rows = read_table(reference("connect4/connect4_moves.tsv"))
    except NoReferenceError as error:
        return title, f"Skipped: {error}"
    mistakes = 0
    for row in rows:
        position = CONNECT4.read_position(row["moves"])
        mistakes += not keeps_result(row, position.after(player.search(position, seed=0).run().move))
    percent, count = 100 * mistakes / len(rows), f"{mistakes} of {len(rows)}"
    return (
        title,
        count,
        f"{number(percent)}%" if most_percent is None else Figure(percent, at_most(most_percent, "%")),
    )


def match(player: Player, opponent: str, games: int) -> Standings:
    config = config_of(player, player_named(opponent, player.game), games)
    return standings_of(play_game(config, index).winner for index in range(games))


def shipped() -> Iterator[Row]:
    for title, spec, target in (
        ("the shipped network", f"puct:trials={TRIALS}", 3),
        ("its first guess, with no search", "puct:trials=1", None),
        ("an untrained network", f"puct:trials={TRIALS},network=none", None),
        ("plain MCTS", f"mcts:trials={TRIALS}", None),
    ):
        yield mistakes_row(f"Mistakes of {title}", player_named(spec, CONNECT4), target)


def minute() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        player, said = learned("connect4", 60, TRIALS, folder)
        yield "One minute of `learn connect4`", said
        yield mistakes_row("Its mistakes", player, 6)
        standings = match(player, f"mcts:trials={TRIALS}", MATCH_GAMES)
        points = Figure(100 * standings.score().value, at_least(70, "%"))
        yield "Its points against plain MCTS", result_of(standings), points


def tictactoe() -> Iterator[Row]:
    with TemporaryDirectory() as folder:
        player, said = learned("tictactoe", 20, TICTACTOE_TRIALS, folder)
        yield "20 seconds of `learn tictactoe`", said
        for opponent in ("perfect", "random"):
            standings = match(player, opponent, TICTACTOE_GAMES)
            yield (
                f"Its losses to `{opponent}`",
                result_of(standings),
                Figure(standings.wins[1], at_most(0, "")),
            )


def speed() -> Iterator[Row]:
    player = player_named(f"puct:trials={SPEED_TRIALS}", CONNECT4)

    def puct(seed: int) -> int:
        return player.search(CONNECT4.start(), seed).run().trials or 0

    plain = our_jobs.mcts("connect4", SPEED_TRIALS)
    for job in (puct, plain):
        job(0)
    rates = race(puct, plain, rounds=5)
    details = f"{number(rates.ours)} and {number(rates.theirs)} a second"
    yield "Trials for each million of plain MCTS", details, Figure(rates.ratio * 10**6, at_least(100_000, ""))


SECTIONS = {section.__name__: section for section in (shipped, minute, tictactoe, speed)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help="default: all")
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := set(names) - set(SECTIONS):
        parser.error(f"{min(unknown)!r} is not a section; choose from {', '.join(SECTIONS)}")
    rows = (row for name in names for row in SECTIONS[name]())
    finish(print_table(("What", "In detail", "Result", "Target"), rows))
