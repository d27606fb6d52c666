"""What every computer player's search offers: run it, stop it, and look at its tree at any step."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from engines.algorithms.options import UNSET, Choice, Option, Value
from engines.inspection.score import Bound, Score, Tally
from engines.inspection.snapshot import DepthReport, Line, Snapshot, Trends, Unfolding
from engines.model.definition import Evaluation, GameDefinition
from engines.model.position import Position
from engines.model.repetition import History
from engines.runtime.binding import Binding
from engines.runtime.kernels import KernelSupplier, Source, best_kernel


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


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    description: str
    # Makes the search for one move; None for a person.
    search: Callable[[Position, Player, int, KernelSupplier], Search] | None
    options: Callable[[GameDefinition], Sequence[Option]] = lambda _game: ()
    summary: Callable[[Player], str] = lambda _player: ""
    source: Callable[[Player], Source | None] = lambda _player: None  # the code it needs compiled
    fits: Callable[[GameDefinition], bool] = lambda _game: True
    # Used in a game in place of `search` when there is one legal move, so that nobody is kept waiting.
    only_move_search: Callable[[Position, Player, int, KernelSupplier], Search] | None = None


@dataclass(frozen=True)
class Player:
    algorithm: Algorithm
    game: GameDefinition
    settings: Mapping[str, Any]  # a value for every option
    level: str = ""  # such as "easy", if it was chosen by that name
    own_evaluation: Evaluation | None = None  # a plug-in, which is one more choice for `eval`

    @property
    def is_human(self) -> bool:
        return self.algorithm.search is None

    @property
    def title(self) -> str:
        return str(self.settings.get("name") or self.level.capitalize() or self.algorithm.title)

    @property
    def summary(self) -> str:
        """Its main settings, in a few words."""
        return self.algorithm.title if self.level else self.algorithm.summary(self)

    @property
    def description(self) -> str:
        if self.level:
            settings = self.algorithm.summary(self)
            return f"The {self.level} level of this game: {self.algorithm.title}, {settings}."
        return self.algorithm.description

    @property
    def options(self) -> Sequence[Option]:
        options, own = self.algorithm.options(self.game), self.own_evaluation
        return [
            replace(each, choices=(*each.choices, own.name))
            if own and isinstance(each, Choice) and each.name == "eval"
            else each
            for each in options
        ]

    @property
    def evaluation(self) -> Evaluation:
        """For a player that has an `eval` option."""
        if self.own_evaluation and self.own_evaluation.name == self.settings["eval"]:
            return self.own_evaluation
        return self.game.evaluation(self.settings["eval"])

    @property
    def binding(self) -> Binding:
        """The game's rules, with this player's evaluation."""
        return Binding(self.game.rules, self.evaluation.function)

    @property
    def source(self) -> Source | None:
        return self.algorithm.source(self)

    def with_setting(self, name: str, value: Value) -> Player:
        return replace(self, settings={**self.settings, name: value}, level="")

    def search(self, position: Position, seed: int, kernels: KernelSupplier = best_kernel) -> Search:
        """This player's search of an unfinished position, not yet started."""
        assert self.algorithm.search is not None
        return self.algorithm.search(position, self, seed, kernels)

    def search_in_game(self, position: Position, seed: int, kernels: KernelSupplier = best_kernel) -> Search:
        """Like `search`, when it is the move that is wanted and not the position's value."""
        if self.algorithm.only_move_search and len(position.moves) == 1:
            return self.algorithm.only_move_search(position, self, seed, kernels)
        return self.search(position, seed, kernels)


def spec_text(player: Player) -> str:
    """Every option is spelt out, and so is a level, since defaults and levels may change.

    A person's name is left out: it may hold a comma, which would end the option. A plug-in is
    written as its file's path, which only the person who named it should be allowed to run.
    """
    written = []
    for option in player.options:
        value = player.settings[option.name]
        if option.name == "eval" and player.evaluation.path:
            value = player.evaluation.path
        if value != "" and not player.is_human:
            written.append(f"{option.name}={UNSET if value is None else value}")
    return f"{player.algorithm.name}:{','.join(written)}" if written else player.algorithm.name
