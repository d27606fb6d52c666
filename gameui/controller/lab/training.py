"""Training for the window. It has a process of its own, since a thread would hold up the frames.

`python -m gameui.controller.lab.training GAME FILE COUNT` is that process. It writes a line of JSON after
each commit, and stops when its standard input closes: so it cannot outlive the window, even a killed one.
"""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from random import getrandbits

from engines.algorithms.trained.training import Progress, train
from engines.catalog import game_named
from engines.errors import InputError
from engines.model.definition import GameDefinition
from engines.runtime.cache import PACKAGE

NICENESS = 10
SECONDS_TO_STOP = 2  # for the batch in hand, after which the process is killed


class TrainingRun:
    def __init__(self, game: GameDefinition, path: Path, count: int) -> None:
        self.count = count
        self.progress: Progress | None = None  # None while the code is being compiled
        self.error = ""
        self.was_stopped = False
        self._process = subprocess.Popen(
            [sys.executable, "-m", __name__, game.spec, str(path), str(count)],
            cwd=PACKAGE.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self._listener = threading.Thread(target=self._listen, name="training", daemon=True)
        self._listener.start()

    @property
    def done(self) -> bool:
        return not self._listener.is_alive()

    def stop(self) -> None:
        """What has been trained is kept. This never blocks."""
        if self.done or self.was_stopped:
            return
        self.was_stopped = True
        assert self._process.stdin is not None
        self._process.stdin.close()
        killer = threading.Timer(SECONDS_TO_STOP if self.progress else 0, self._process.kill)
        killer.daemon = True
        killer.start()

    def _listen(self) -> None:
        with self._process as process:
            for line in process.stdout or ():
                report = json.loads(line)
                if isinstance(report, str):
                    self.error = report
                else:
                    self.progress = Progress(*report)
        if process.returncode and not (self.was_stopped or self.error):
            self.error = f"training ended unexpectedly, with status {process.returncode}"


def _work(name: str, path: str, count: str) -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    # Whatever a game prints must not be taken for a report.
    reports = os.dup(sys.stdout.fileno())
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    input_is_open = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    input_is_open.start()

    def report(message: object) -> None:
        os.write(reports, json.dumps(message).encode() + b"\n")

    try:
        for progress in train(
            game_named(name),
            Path(path),
            int(count),
            getrandbits(31),
            should_stop=lambda: not input_is_open.is_alive(),
        ):
            report((progress.added, progress.total))
    except InputError as error:
        report(str(error))
    except (BrokenPipeError, KeyboardInterrupt):
        pass  # the window has gone


if __name__ == "__main__":
    _work(*sys.argv[1:])
