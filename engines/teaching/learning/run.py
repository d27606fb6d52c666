"""Learning in the background, for the window. Importing this loads neither NumPy nor Numba."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from engines.algorithms.base import lazy_import
from engines.algorithms.puct.locations import make_networks_folder
from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.system.background import CancelToken, Task
from engines.system.child_process import LOWEST_PRIORITY, ChildProcess, Parent
from engines.system.files import cause_of, write_atomically
from engines.teaching.learning.report import Report

MOST_REPORTS = 600
LATEST_PLAYABLE = 5


class LearningRun:
    """A network that learns in a child process, at the lowest priority, until `close` is called.

    `reports`, `playable` and `error` are replaced and never changed, so any thread may read them.
    `on_news` is called on another thread when they have been. Raises OSError if no process can start.
    """

    def __init__(
        self,
        game: GameDefinition,
        seed: int = 1,
        start_from: Path | None = None,
        cores: int | None = None,
        on_news: Callable[[], object] = lambda: None,
    ) -> None:
        self.game = game
        self.reports: tuple[Report, ...] = ()  # oldest first; thinned in a long run
        self.playable: tuple[Report, ...] = ()  # those whose networks can still be kept
        self.error = ""
        self.is_paused = False
        self._on_news = on_news
        self._closed = CancelToken()
        self._files_lock = Lock()
        self._folder = TemporaryDirectory(prefix="plyscope-learning-", ignore_cleanup_errors=True)
        arguments = game.name, seed, str(start_from or ""), cores, self._folder.name
        self._child = ChildProcess(_run_child, *arguments, niceness=LOWEST_PRIORITY, quiet=True)
        Task(self._listen, "learning", low_priority=True)

    def pause(self) -> None:
        self.is_paused = True
        self._child.send(True)

    def resume(self) -> None:
        self.is_paused = False
        self._child.send(False)

    def keep(self, report: Report, path: Path | None = None) -> Path:
        """Copy a playable report's network: by default to a file of its own, among the person's networks."""
        try:
            with self._files_lock:
                data = self._file_of(report).read_bytes()
        except OSError as error:
            raise InputError(f"that network is no longer there: {cause_of(error).lower()}") from None
        name = f"{self.game.name}-{report.games}-games-{sha256(data).hexdigest()[:6]}.npz"
        path = path or make_networks_folder() / name
        write_atomically(path, data)
        return path

    def close(self) -> None:
        """End the child, and delete the networks that were not kept. This does not wait for either."""
        self._closed.cancel()
        self._child.kill()

    def _listen(self) -> None:
        with self._child:
            for message in self._child.messages():
                if isinstance(message, str):
                    self.error = message
                else:
                    self._add(_report_from(message))
                self._on_news()
        if not (self.error or self._closed.is_cancelled()):
            self.error = "the process that was learning has ended"
            self._on_news()
        while not self._closed.wait(60):  # until then, what it has learned can still be kept
            pass
        with self._files_lock:
            self.playable = ()
            self._folder.cleanup()

    def _add(self, report: Report) -> None:
        with self._files_lock:
            earlier, self.playable = self.playable, _still_playable((*self.playable, report))
            for dropped in set(earlier) - set(self.playable):
                with suppress(OSError):  # a virus scanner has it open; it goes with the folder
                    self._file_of(dropped).unlink()
        self.reports = (*_thinned(self.reports), report)

    def _file_of(self, report: Report) -> Path:
        return Path(self._folder.name, f"{report.number}.npz")


def _run_child(parent: Parent, *arguments: object) -> None:
    lazy_import("engines.teaching.learning.child", "learn_and_report")(parent, *arguments)


def _report_from(message: dict[str, Any]) -> Report:
    message.update(game=tuple(message["game"]), priors=tuple(message["priors"]))  # JSON made them lists
    return Report(**message)


def _still_playable(reports: Sequence[Report]) -> tuple[Report, ...]:
    """The latest few, and those numbered 0, 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on."""

    def is_round(number: int) -> bool:
        return number <= 3 * (number & -number)

    latest = reports[-1].number
    return tuple(each for each in reports if is_round(each.number) or latest - each.number < LATEST_PLAYABLE)


def _thinned(reports: tuple[Report, ...]) -> tuple[Report, ...]:
    """With room for one more. The first half stay, since most is learned early."""
    half, spacing = MOST_REPORTS // 2, 1
    while len(reports) >= MOST_REPORTS:
        spacing *= 2
        reports = (*reports[:half], *(each for each in reports[half:] if each.number % spacing == 0))
    return reports
