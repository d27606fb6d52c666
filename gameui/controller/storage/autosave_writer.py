"""Writes to the desk in a thread of its own, so that no frame waits for the disk."""

import logging
import threading
from collections.abc import Callable

from engines.errors import InputError, PluginError
from engines.records.autosave_store import AutosaveStore
from engines.system.background import Task

log = logging.getLogger(__name__)

PATIENCE_AT_THE_END = 10  # seconds; a disk that does not answer must not keep a closed window alive

Chore = Callable[[AutosaveStore], object]


class AutosaveWriter:
    """Does chores at the desk, in order. One that fails holds up the rest until it is tried again."""

    def __init__(self) -> None:
        self.failure: str | None = None  # why nothing is being saved
        self._chores: list[tuple[object, Chore]] = []
        self._lock = threading.Lock()
        self._task: Task[None] | None = None
        self.desk: AutosaveStore | None = None
        try:
            self.desk = AutosaveStore()
        except InputError as error:
            self.failure = str(error)
        self.had_desk = self.desk is not None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def ask(self, chore: Chore, instead_of: object = None) -> None:
        """It replaces the last chore if that waits under the same key, so a slow disk builds up no queue."""
        with self._lock:
            is_waiting = len(self._chores) > self.busy
            if is_waiting and instead_of is not None and self._chores[-1][0] == instead_of:
                self._chores.pop()
            self._chores.append((instead_of, chore))
        self._start()

    def try_again(self) -> None:
        self._start()

    def _start(self) -> None:
        with self._lock:
            if self._task is None and self._chores:
                self._task = Task(self._work, "autosave")

    def finish(self, seconds: float = PATIENCE_AT_THE_END) -> None:
        self._start()
        if task := self._task:
            task.wait(seconds)

    def close(self) -> None:
        self.finish()
        if self.desk and not self.busy:
            self.desk.close()

    def _work(self) -> None:
        while True:
            failure, is_done_with = None, True
            try:
                self.desk = self.desk or AutosaveStore()
                self._chores[0][1](self.desk)
            except InputError as error:
                failure, is_done_with = str(error), isinstance(error, PluginError)
            except Exception as error:
                log.exception("A game could not be saved.")
                failure = type(error).__name__
            with self._lock:
                del self._chores[:is_done_with]
                if failure or not self._chores:
                    self.failure, self._task = failure, None
                    return
