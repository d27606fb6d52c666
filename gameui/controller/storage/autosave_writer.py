"""Writes autosave files on a background thread, so that no frame waits for the disk."""

import logging
import threading
from collections.abc import Callable

from engines.errors import InputError, PluginError
from engines.records.autosave_store import AutosaveStore
from engines.system.background import Task

log = logging.getLogger(__name__)

SECONDS_TO_FINISH = 10  # a disk that does not answer must not keep a closed window alive

Operation = Callable[[AutosaveStore], object]


class AutosaveWriter:
    """Applies operations to the store, in order. One that fails holds up the rest until it is tried again."""

    def __init__(self) -> None:
        self.failure: str | None = None  # why nothing is being saved
        self._operations: list[tuple[object, Operation]] = []
        self._lock = threading.Lock()
        self._task: Task[None] | None = None
        self.store: AutosaveStore | None = None
        try:
            self.store = AutosaveStore()
        except InputError as error:
            self.failure = str(error)
        self.had_store = self.store is not None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def ask(self, operation: Operation, instead_of: object = None) -> None:
        """Queue it, in place of the last one if that waits under the same key. So no long queue builds up."""
        with self._lock:
            is_waiting = len(self._operations) > (1 if self.busy else 0)
            if is_waiting and instead_of is not None and self._operations[-1][0] == instead_of:
                self._operations.pop()
            self._operations.append((instead_of, operation))
        self.start()

    def start(self) -> None:
        """Work through the queue, unless that is under way. After a failure, this tries again."""
        with self._lock:
            if self._task is None and self._operations:
                self._task = Task(self._work, "autosave")

    def finish(self, seconds: float = SECONDS_TO_FINISH) -> None:
        self.start()
        if task := self._task:
            task.wait(seconds)

    def close(self) -> None:
        self.finish()
        if self.store and not self.busy:
            self.store.close()

    def _work(self) -> None:
        while True:
            failure, is_done_with = None, True
            try:
                self.store = self.store or AutosaveStore()
                self._operations[0][1](self.store)
            except InputError as error:
                failure, is_done_with = str(error), isinstance(error, PluginError)
            except Exception as error:
                log.exception("A game could not be saved.")
                failure = type(error).__name__
            with self._lock:
                if is_done_with:
                    del self._operations[0]
                if failure or not self._operations:
                    self.failure, self._task = failure, None
                    return
