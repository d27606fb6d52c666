"""How long `plyscope diagnose` takes on a CS50 solution without pruning, and how it judges the corpus.

python -m benchmarks diagnose [--corpus]
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from benchmarks.environment import ROOT
from benchmarks.report import Figure, Row, Verdict, at_most, duration, finish, print_table
from tests.engines.teaching.diagnosis.corpus import FAULTS, SOUND, STUDENTS

PLAIN = STUDENTS / "cs50" / "plain.py"
ROUNDS = 3


def diagnosed(file: Path) -> tuple[dict[str, Any], float]:
    """By the whole command, with the start of both its processes."""
    command = [
        sys.executable,
        "-c",
        "from gameui.launch import main; main()",
        "diagnose",
        str(file),
        "--json",
    ]
    started = perf_counter()
    answer = subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout
    return json.loads(answer), perf_counter() - started


def rows(with_corpus: bool) -> Iterator[Row]:
    runs = [diagnosed(PLAIN) for _ in range(ROUNDS)]
    found = runs[0][0]
    verdict = Verdict(f"{found['verdict']}, in {found['positions']} positions", found["verdict"] == "sound")
    yield "CS50, without pruning", verdict, Figure(median(each for _, each in runs), at_most(10, " s"))
    if not with_corpus:
        return
    sound = [diagnosed(STUDENTS / name) for name in SOUND]
    yield _row("Sound searches", "called sound", [(each["verdict"] == "sound", time) for each, time in sound])
    caught = []
    for fault in FAULTS:
        with TemporaryDirectory() as folder:
            file, (_, line) = fault.write(Path(folder))
            found, seconds = diagnosed(file)
        caught.append(((found["kind"], found["line"]) == (fault.kind, line), seconds))
    yield _row("Faulty searches", "named, at the right line", caught)


def _row(title: str, words: str, results: list[tuple[bool, float]]) -> Row:
    right, times = sum(each for each, _ in results), [each for _, each in results]
    verdict = Verdict(f"{right} of {len(results)} {words}", right == len(results))
    return title, verdict, f"{duration(median(times))}; at most {duration(max(times))}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", action="store_true", help="judge every file too, which takes minutes")
    finish(print_table(("Files", "Verdict", "Median time", "Target"), rows(parser.parse_args().corpus)))
