"""One game's network, as it learns in a child process. It goes on from where it was left."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import getrandbits

from engines.algorithms.puct.locations import make_networks_folder
from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.system.background import Task
from engines.system.cores import core_count
from engines.teaching.learning.report import Report
from engines.teaching.learning.run import LearningRun
from gameui.controller.learning import kept
from gameui.controller.learning.kept import CurvePoint
from gameui.controller.play.notices import as_sentence

SECONDS_BETWEEN_KEEPS = 10  # of learning: the most that a crash can lose
MAX_CURVE_POINTS = 120


class Training:
    """It begins stopped. The child process starts at once, to compile and to judge the network as it is."""

    def __init__(self, game: GameDefinition, wake: Callable[[], object]) -> None:
        """Another thread calls `wake` when `update` has something to do."""
        self.game, self._path, self._wake = game, kept.network_path(game), wake
        is_kept = self._path.is_file()
        self._earlier_points = kept.read_curve(game) if is_kept else []
        cores = max(1, core_count() - 1)  # one is left for the window and the display
        self.run = LearningRun(
            game, seed=getrandbits(31), start_from=self._path if is_kept else None, cores=cores, on_news=wake
        )
        self.run.pause()
        self.latest: Report | None = None  # until the child is ready. It changes only in `update`
        self.curve: list[CurvePoint] = []
        self._kept: Report | None = None
        self._keeping: Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return not (self.run.is_paused or self.run.error)

    @property
    def is_getting_ready(self) -> bool:
        return self.latest is None and not self.run.error

    @property
    def games(self) -> int:
        return self.latest.games if self.latest else 0

    @property
    def has_something_to_lose(self) -> bool:
        return self.games > 0 or self._path.is_file()

    @property
    def error(self) -> str:
        if self.run.error:
            return f"{as_sentence(self.run.error)} Start again makes a new network."
        return as_sentence(self._keeping.error) if self._keeping and self._keeping.error else ""

    def start_or_stop(self) -> None:
        (self.run.resume if self.run.is_paused else self.run.pause)()

    def update(self) -> None:
        reports = self.run.reports
        if reports and reports[-1] is not self.latest:
            self.latest, self._kept = reports[-1], self._kept or reports[0]
            earlier = [each for each in self._earlier_points if each.games < reports[0].games]
            self.curve = _thinned(
                earlier + [CurvePoint(r.games, r.mistakes, r.guess_mistakes) for r in reports]
            )
        is_keeping = self._keeping is not None and not self._keeping.done()
        if self.latest and self._kept and not is_keeping:
            is_due = self.latest.seconds - self._kept.seconds >= SECONDS_BETWEEN_KEEPS
            if is_due or not self.is_running:
                self._keep()

    def _keep(self) -> None:
        if self.latest and self.latest is not self._kept:
            self._kept, write = self.latest, partial(self._write, self.latest, self.curve)
            self._keeping = Task(write, "keeping the network", low_priority=True, finish_before_exit=True)
            self._keeping.add_done_callback(lambda _task: self._wake())

    def _write(self, report: Report, curve: list[CurvePoint]) -> None:
        make_networks_folder()
        self.run.keep(report, self._path)
        kept.write_curve(self.game, curve)

    def save(self, path: Path) -> None:
        """The network as it is now. Raises InputError."""
        if not self.run.playable:
            raise InputError("there is no network yet")
        self.run.keep(self.run.playable[-1], path)

    def close(self, keeps: bool = True) -> None:
        self._wait_for_keeping()
        if keeps:
            self.run.pause()
            self.update()
            self._wait_for_keeping()
        self.run.close()

    def _wait_for_keeping(self) -> None:
        if self._keeping:
            self._keeping.wait()


def _thinned(points: list[CurvePoint]) -> list[CurvePoint]:
    """The first, the last, and one for each equal stretch of games between them."""
    stretch = max(1, points[-1].games // MAX_CURVE_POINTS)
    firsts = {point.games // stretch: point for point in reversed(points)}
    return sorted({*firsts.values(), points[-1]})
