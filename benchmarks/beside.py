"""Is this checkout as fast and as strong as another commit?

    python -m benchmarks beside [COMMIT] [speed] [depth] [wac] [frames] [start]

The two programs take turns. Searches are asked for through `analyse --json`, which both understand.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Any

import chess

from benchmarks.environment import ROOT
from benchmarks.report import Figure, Row, at_least, at_most, finish, number, print_table
from benchmarks.strength.strength import NoReferenceError, reference
from benchmarks.window.start_up import seconds_to_flip, starting

NO_LESS, NO_MORE = at_least(0.95), at_most(1.05)
ROUNDS = 7
HEADINGS = ("Work", "This checkout", "The other commit", "Ratio", "Target")
SEARCHES = (
    ("tictactoe", "mcts100000"),
    ("connect4", "mcts100000"),
    ("chess", "mcts1000"),
    ("connect4", "alphabeta:depth=9"),
    ("chess", "alphabeta:depth=5"),
)
POSITIONS_FOR_DEPTH = {
    "chess": (
        "start",
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
        "8/5pk1/6p1/3Q4/7P/6P1/2q2PK1/8 w - - 0 1",
        "8/k7/3p4/p2P1p2/P2P1P2/8/8/K7 w - - 0 1",
        "8/8/8/4k3/8/8/8/1R2K3 w - - 0 1",
    ),
    "checkers": ("start", "W:WK10,K15,K20:BK27,K32"),
}
FRAME_CASES = ("connect4:mcts:time=5", "connect4:alphabeta:depth=11")

Measure = Callable[[Path], float]


def output_of(root: Path, *arguments: str, given: str = "") -> str:
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=root, input=given, capture_output=True, encoding="utf-8").stdout


def analyse(root: Path, game: str, player: str, positions: Sequence[str]) -> list[dict[str, Any]]:
    arguments = ("main.py", "analyse", game, "-p", player, "--positions", "-", "--seed", "1", "--json")
    reports = [
        json.loads(line) for line in output_of(root, *arguments, given="\n".join(positions)).splitlines()
    ]
    assert len(reports) == len(positions), f"`analyse` failed in {root}"
    return reports


def in_turns(measure: Measure, other: Path, rounds: int) -> tuple[list[float], list[float]]:
    pairs = [(measure(ROOT), measure(other)) for _ in range(rounds)]
    return [ours for ours, _ in pairs], [theirs for _, theirs in pairs]


def row(title: str, ours: float, theirs: float, less_is_better: bool = False) -> Row:
    return title, number(ours), number(theirs), Figure(ours / theirs, NO_MORE if less_is_better else NO_LESS)


def speed(other: Path) -> Iterator[Row]:
    """Whatever else the machine does can only slow a search, so each is given its best time."""
    for game, player in SEARCHES:

        def rate(root: Path, game: str = game, player: str = player) -> float:
            return max(
                each["leaves"] / each["seconds"] for each in analyse(root, game, player, ["start"] * 5)
            )

        yield row(f"{game}, `{player}`: leaves a second", *map(max, in_turns(rate, other, ROUNDS)))


def depth(other: Path) -> Iterator[Row]:
    for game, positions in POSITIONS_FOR_DEPTH.items():

        def reached(root: Path, game: str = game, positions: Sequence[str] = positions) -> float:
            return fmean(each["depth"] for each in analyse(root, game, "deepening:time=1", positions))

        yield row(f"{game}: mean depth in 1 s", *map(fmean, in_turns(reached, other, 3)))


def wac(other: Path) -> Iterator[Row]:
    try:
        lines = reference("chess/wac.epd").read_text(encoding="utf-8").strip().splitlines()
    except NoReferenceError as error:
        yield "*Win at Chess*", f"Skipped: {error}"
        return
    tests = [chess.Board.from_epd(line) for line in lines]
    solved = {ROOT: 0, other: 0}
    for first in range(0, len(tests), 30):
        batch = tests[first : first + 30]
        for root in solved:
            reports = analyse(root, "chess", "deepening:time=1", [board.fen() for board, _ in batch])
            for (board, operations), report in zip(batch, reports, strict=True):
                solved[root] += board.parse_san(report["move"]) in operations["bm"]
    yield row(f"*Win at Chess* in 1 s: solved of {len(tests)}", *solved.values())


def frames(other: Path) -> Iterator[Row]:
    for case in FRAME_CASES:

        def slow_frame(root: Path, case: str = case) -> float:
            table = output_of(root, "-m", "benchmarks", "--no-install", "frames", case)
            _idle, slow = re.findall(r"([\d.]+) ms", table)
            return float(slow)

        yield row(f"`{case}`: 99th-percentile frame, ms", *map(median, in_turns(slow_frame, other, 3)), True)


def start(other: Path) -> Iterator[Row]:
    for flip, moment in enumerate(("the board is shown", "the window takes clicks"), 1):

        def milliseconds(root: Path, flip: int = flip) -> float:
            return 1000 * seconds_to_flip(starting(root / "main.py"), flip)

        yield row(f"Until {moment}, ms", *map(median, in_turns(milliseconds, other, 15)), True)


ROWS = {each.__name__: each for each in (speed, depth, wac, frames, start)}


def unpack(commit: str, folder: Path) -> Path:
    archive = folder / "commit.zip"
    subprocess.run(["git", "archive", "--output", archive, commit], cwd=ROOT, check=True)
    zipfile.ZipFile(archive).extractall(folder / "commit")
    return folder / "commit"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("commit", nargs="?", default="HEAD")
    parser.add_argument("rows", nargs="*", default=list(ROWS))
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}; choose from {', '.join(ROWS)}")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a warm start has its bytecode
    with TemporaryDirectory() as scratch:
        unpacked = unpack(options.commit, Path(scratch))
        finish(print_table(HEADINGS, (each for name in options.rows for each in ROWS[name](unpacked))))
