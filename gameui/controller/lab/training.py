"""Training for the window. It has a process of its own, since a thread would hold up the frames."""

from collections.abc import Iterator
from pathlib import Path
from random import getrandbits

from engines.algorithms.trained.training import Progress, train
from engines.catalog import game_named
from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.system.background import ProgressTask, Task
from engines.system.child_process import ChildProcess, Parent

NICENESS = 10
SECONDS_TO_STOP = 2  # for the current batch, after which the process is killed


class TrainingRun:
    def __init__(self, game: GameDefinition, path: Path, count: int) -> None:
        self.count = count
        self.was_stopped = False
        self._child = ChildProcess(_train, game.spec, str(path), count, niceness=NICENESS)
        self._task: ProgressTask[Progress | None] = ProgressTask(self._reports(), "training", initial=None)

    @property
    def progress(self) -> Progress | None:
        """None while the code is being compiled."""
        return self._task.progress

    @property
    def done(self) -> bool:
        return self._task.done()

    @property
    def error(self) -> str:
        return str(self._task.error or "")

    def stop(self) -> None:
        """What has been trained is kept. This never blocks."""
        if self.done or self.was_stopped:
            return
        self.was_stopped = True
        self._child.send("stop")
        Task(self._child.kill, "time limit", delay=SECONDS_TO_STOP if self.progress else 0)

    def _reports(self) -> Iterator[Progress]:
        with self._child as child:
            for message in child.messages():
                if isinstance(message, str):
                    raise InputError(message)
                yield Progress(*message)
            status = child.wait()
        if status and not self.was_stopped:
            raise InputError(f"training ended unexpectedly, with status {status}")


def _train(parent: Parent, game: str, path: str, count: int) -> None:
    """Runs in the child process. It sends its progress after each commit, or the text of an error."""
    try:
        for progress in train(
            game_named(game), Path(path), count, getrandbits(31), should_stop=parent.has_message
        ):
            parent.send((progress.added, progress.total))
    except InputError as error:
        parent.send(str(error))
