"""One match in the lab: the process that plays it, and all that it has reported."""

from base64 import b64decode
from dataclasses import dataclass
from functools import partial
from typing import Any

from engines.arena import MatchConfigText, Standings
from engines.system.background import CancelToken, Task
from engines.system.child_process import ChildProcess
from gameui.controller.lab import worker
from gameui.controller.lab.games import GameStore

MAX_POINTS = 128  # on the chart
READING_PAUSE = 0.01  # seconds; messages are read in batches, so that this thread seldom asks for the GIL
NICENESS = 6
REFRESH_SECONDS = 0.2  # figures that changed every frame could not be read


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
        if len(history) == MAX_POINTS:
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
        self.store = GameStore()
        self.stage = "starting"  # then perhaps "compiling", and then "playing"
        self.is_compiled = True
        self.error = ""
        self._child: ChildProcess | None = None
        self._reader: Task[None] | None = None

    @property
    def played(self) -> int:
        return self.progress.standings.games

    @property
    def is_running(self) -> bool:
        return self._reader is not None and not self._reader.done()

    @property
    def can_go_on(self) -> bool:
        return not self.is_running and self.played < self.config.games

    def go_on(self) -> None:
        if not self.can_go_on:
            return
        self.stage, self.error = "starting", ""
        try:
            self._child = child = ChildProcess(
                worker.main, self.text.to_json(), self.played, niceness=NICENESS
            )
        except OSError as error:
            self.error = f"no process could be started to play it: {error}"
            return
        token = CancelToken()
        self._reader = Task(partial(self._read, child, token), "lab", token=token, on_cancel=child.kill)

    def stop(self) -> None:
        if self._reader:
            self._reader.cancel()
            self._reader.wait()

    def close(self) -> None:
        self.stop()
        self.store.close()

    def _read(self, child: ChildProcess, token: CancelToken) -> None:
        with child:
            try:
                for messages in child.message_batches():
                    self._take(messages)
                    token.wait(READING_PAUSE)
            except (OSError, ValueError) as error:
                self.error = f"its games could not be kept: {error}"
                return
            status = child.wait()
        if self.played < self.config.games and not (token.is_cancelled() or self.error):
            self.error = f"the process that played it ended with status {status}"

    def _take(self, messages: list[list[Any]]) -> None:
        progress, games = self.progress, []
        for kind, *details in messages:
            if kind == "game":
                progress = progress.after(*details[:2])
                games.append(b64decode(details[2]))
            elif kind == "failed":
                self.error = details[0]
            else:
                self.stage, self.is_compiled = kind, self.is_compiled and all(details)
        self.store.add(games)  # first, so that every game that is counted can be read
        self.progress = progress
