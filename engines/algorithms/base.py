"""What every computer player's search offers: run it, stop it, and look at its tree at any step."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from engines.algorithms.player import Player
from engines.inspection.score import Bound, Score, Tally
from engines.inspection.snapshot import DepthReport, Line, Snapshot, Trends, Unfolding
from engines.model.definition import Evaluation
from engines.model.position import Position
from engines.model.repetition import History
from engines.runtime.kernels import KernelSupplier


@dataclass(frozen=True)
class Decision:
    move: int
    line: Line
    score: Score | None = None
    tally: Tally | None = None  # of the move chosen
    nodes: int = 1  # visited, with the root
    leaves: int = 0
    depth: int = 0
    trials: int | None = None
    seconds: float = 0.0
    compiled: bool = False
    stopped_early: bool = False
    depths: tuple[DepthReport, ...] = ()  # of iterative deepening


@dataclass(frozen=True)
class StoredChoice:
    """What a saved game says of the search that chose a move. Its tree is not stored."""

    move: int
    nodes: int
    value: float | None  # from −1 to +1, for the first player
    bound: Bound


class Search(ABC):
    """A pure function of position, player, seed and a count of steps.

    So any moment of it can be brought back by running it again, and nothing shown is made up.
    One thread calls `run`; one other may call `catch_up` and `snapshot` meanwhile or afterwards.
    """

    counts_trials: ClassVar[bool] = False  # its steps belong to trials, and do not enter or leave nodes
    stride: ClassVar[int] = 1  # the steps in a trial; shown at speed, a search goes by whole ones
    landmark: ClassVar[str] = ""  # what `next_landmark` finds, such as "cut"
    starts_small: ClassVar[bool] = False  # its first steps change the tree far more than its last

    def __init__(self, position: Position, player: Player, seed: int, kernels: KernelSupplier) -> None:
        self.position = position
        self.player = player
        self.seed = seed
        self.decision: Decision | None = None
        self.stored: StoredChoice | None = None  # if this searches a saved game's move again
        self._kernels = kernels
        self.is_uncompiled = False  # known once it runs
        self.keeps_trends = True  # in a short search that nobody watches, they are much of the cost

    def run(self, steps: int | None = None) -> Decision:
        """Search and choose a move. Giving the `steps` of an earlier run repeats it exactly."""
        self.decision = self._decide(steps)
        return self.decision

    def repeat(self, steps: int, original: Decision) -> None:
        """Grow an earlier search's tree again. How long it took, and why it stopped, are the original's."""
        self._decide(steps)
        self.decision = original

    @abstractmethod
    def _decide(self, steps: int | None) -> Decision: ...

    @abstractmethod
    def stop(self) -> None:
        """Make `run` return soon, with the best move so far. This never blocks."""

    def abandon(self) -> None:
        """Stop, and give up any snapshot being made as well: nobody is waiting for either."""
        self.stop()

    @property
    @abstractmethod
    def steps(self) -> int:
        """How many steps are complete."""

    @property
    def footprint(self) -> int:
        """How many nodes it is holding in memory."""
        return 0

    @property
    def evaluation(self) -> Evaluation | None:
        return None

    def next_landmark(self, step: int) -> int | None:
        """The first step after this one at which a cut is made, or a trial ends."""
        return None

    def trends(self) -> Trends:
        """How the root moves have fared, over all the steps so far. Any thread may ask."""
        return {}

    def catch_up(self, step: int) -> int:
        """Work for a moment towards showing `step`, and say how far a snapshot can go without delay."""
        return min(step, self.steps)

    @abstractmethod
    def snapshot(self, unfolding: Unfolding, step: int | None = None) -> Snapshot | None:
        """The open part of the tree at `step` (by default the latest), or None if there is none yet."""


def load_history(history: History, position: Position) -> None:
    keys = position.earlier_keys()
    history.keys[: len(keys)] = keys
    history.played = len(keys)
    history.plays_on = position.plays_on
