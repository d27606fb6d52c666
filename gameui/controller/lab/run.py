"""One match in the lab: the process that plays it, and all that it has reported."""

import json
import subprocess
import sys
import threading
import time
from base64 import b64decode
from dataclasses import asdict, dataclass
from typing import Any

from engines.arena import MatchConfigText, Standings
from engines.runtime.cache import PACKAGE
from gameui.controller.lab.games import Shelf

MOST_POINTS = 128  # on the chart
READING_PAUSE = 0.01  # seconds; news is read in heaps, so that this thread seldom asks for the GIL
WORKER = "import sys; sys.path[0] = sys.argv.pop(1); from gameui.controller.lab.worker import main; main()"


@dataclass(frozen=True)
class Progress:
    """Unchanging, so that one thread can publish it while another reads."""

    standings: Standings
    history: tuple[Standings, ...] = ()  # after every `stride` games
    stride: int = 1
    different: frozenset[int] = frozenset()  # fingerprints of games: enough to tell that they vary

    def after(self, winner: int | None, fingerprint: int) -> "Progress":
        standings, history, stride = self.standings.after(winner), self.history, self.stride
        if standings.games % stride == 0:
            history += (standings,)
        if len(history) == MOST_POINTS:
            history, stride = history[1::2], 2 * stride
        varies = len(self.different) > len(standings.wins)
        return Progress(
            standings, history, stride, self.different if varies else self.different | {fingerprint}
        )


class Run:
    """A game depends only on its number. So stopping ends the process, and going on starts another."""

    def __init__(self, text: MatchConfigText) -> None:
        self.text, self.config = text, text.read()
        self.progress = Progress(Standings.at_start(len(text.players)))
        self.shelf = Shelf()
        self.stage = "starting"  # then perhaps "compiling", and then "playing"
        self.is_compiled = True
        self.error = ""
        self._process: subprocess.Popen[bytes] | None = None
        self._reader: threading.Thread | None = None
        self._stopping = False

    @property
    def played(self) -> int:
        return self.progress.standings.games

    @property
    def is_running(self) -> bool:
        return self._reader is not None and self._reader.is_alive()

    @property
    def can_go_on(self) -> bool:
        return not self.is_running and self.played < self.config.games

    def go_on(self) -> None:
        if not self.can_go_on:
            return
        self.stage, self.error, self._stopping = "starting", "", False
        arguments = [str(PACKAGE.parent), json.dumps(asdict(self.text)), str(self.played)]
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-c", WORKER, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            self.error = f"no process could be started to play it: {error}"
            return
        self._reader = threading.Thread(target=self._read, args=(self._process,), name="lab", daemon=True)
        self._reader.start()

    def stop(self) -> None:
        if self._process and self._reader:
            self._stopping = True
            self._process.kill()
            self._reader.join()

    def close(self) -> None:
        self.stop()
        self.shelf.close()

    def _read(self, process: subprocess.Popen[bytes]) -> None:
        output: Any = process.stdout
        unfinished = b""
        with process:
            try:
                while heap := output.read1(1 << 16):
                    *lines, unfinished = (unfinished + heap).split(b"\n")
                    self._take([json.loads(line) for line in lines])
                    time.sleep(0 if self._stopping else READING_PAUSE)
            except (OSError, ValueError) as error:
                self.error = f"its games could not be kept: {error}"
                process.kill()
        if self.played < self.config.games and not (self._stopping or self.error):
            self.error = f"the process that played it ended with status {process.returncode}"

    def _take(self, news: list[list[Any]]) -> None:
        progress, games = self.progress, []
        for kind, *details in news:
            if kind == "game":
                progress = progress.after(*details[:2])
                games.append(b64decode(details[2]))
            elif kind == "failed":
                self.error = details[0]
            else:
                self.stage, self.is_compiled = kind, self.is_compiled and all(details)
        self.shelf.add(games)  # first, so that every game that is counted can be read
        self.progress = progress
