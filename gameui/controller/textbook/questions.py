"""Answers "for which x?" and "which order?" in the background, for the tree and the search on show."""

from collections.abc import Callable, Hashable
from math import ceil, floor, log10
from typing import Generic, TypeVar

from engines.algorithms.base import Player, spec_text
from engines.errors import InputError, describe_error
from engines.games.tree.nodes import LARGEST_LEAF
from engines.model.game import Position
from engines.system.background import CancelToken, Task
from engines.teaching.textbook.cases import Case, cases_of, with_x
from engines.teaching.textbook.orders import Orders, orders_of
from gameui.controller.play.notices import as_sentence

T = TypeVar("T")
MAX_EVEN_STOPS = 40


class Answer(Generic[T]):
    """The answer to the latest question. Asking another gives up the work on the one before."""

    def __init__(self) -> None:
        self._question: Hashable = None
        self._task: Task[T] | None = None

    def ask(self, question: Hashable, work: Callable[[CancelToken], T]) -> None:
        if question != self._question:
            self.forget()
            token, self._question = CancelToken(), question
            self._task = Task(lambda: work(token), "tree question", token=token, low_priority=True)

    def forget(self) -> None:
        if self._task:
            self._task.cancel()
        self._question = self._task = None

    @property
    def is_pending(self) -> bool:
        return self._task is not None and not self._task.done()

    @property
    def result(self) -> T | None:
        task = self._task
        return task.result() if task and task.done() and not task.error else None

    @property
    def error(self) -> str:
        if (error := self._task.error if self._task else None) is None:
            return ""
        return as_sentence(error) if isinstance(error, InputError) else describe_error(error)


class Questions:
    def __init__(self) -> None:
        self.cases = Answer[list[Case]]()
        self.orders = Answer[Orders]()

    def close(self) -> None:
        self.cases.forget()
        self.orders.forget()

    def ask_cases(self, position: Position, player: Player, seed: int) -> None:
        """The ranges are the same whatever x is now, so moving x asks nothing new."""
        question = with_x(position, 0.0).state, spec_text(player), seed
        self.cases.ask(question, lambda token: cases_of(position, player, seed, token))

    def ask_orders(self, position: Position, player: Player) -> None:
        self.orders.ask((position.state, spec_text(player)), lambda token: orders_of(position, player, token))


def slider_stops(cases: list[Case], values: list[float]) -> list[float]:
    """Round numbers that span the tree's `values` and the boundaries, and an x in each of the ranges."""
    needed = [case.example for case in cases] + [float(case.low) for case in cases if case.low is not None]
    low, high = min([*needed, *values], default=0) - 1, max([*needed, *values], default=0) + 1
    step = 10.0 ** ceil(log10((high - low) / MAX_EVEN_STOPS))
    even = (round(count * step, 6) + 0.0 for count in range(floor(low / step), ceil(high / step) + 1))
    return sorted({*needed, *(each for each in even if abs(each) <= LARGEST_LEAF)})
