"""Runs one search of a loaded file, within limits, and turns what happened into a `Trace`."""

import random
import sys
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from itertools import pairwise
from math import inf
from time import perf_counter
from types import CodeType
from typing import Any, NamedTuple

from engines.model.game import Position
from engines.plugins.calling import short_repr
from engines.traced.failure import FileError
from engines.traced.running.forms import BoardForm
from engines.traced.running.hooks import Hooks
from engines.traced.running.loading import LoadedFile
from engines.traced.running.node_objects import Counts, NodeWatcher
from engines.traced.running.tracer import Tracer
from engines.traced.running.values import ValueFinder
from engines.traced.trace import Flag, Trace

STALL_SECONDS = 10.0  # for a recursive search that visits no more positions
OTHER_STALL_SECONDS = 30.0  # for other code, which may think in ways that cannot be seen


class Prepared(NamedTuple):
    """A search that is ready to start."""

    start: Callable[[], Any]
    form: BoardForm
    key: Any  # of its board


class Outcome(NamedTuple):
    trace: Trace  # with no move chosen yet
    answer: Any
    is_root_value_the_answer: bool  # so the root has no value, if the answer turns out to be a move


class TryAgainError(Exception):
    """An experiment has shown that the file must be followed in another way."""


class Runner:
    def __init__(self, file: LoadedFile) -> None:
        self.file = file
        self.new_tracer: Callable[..., Tracer] = Tracer
        self.values = ValueFinder()
        self._plays_move_itself: set[str] = set()
        self._hooks: dict[str, Hooks] = {}  # by entry
        self._needs_helpers: bool | None = None  # an experiment had nodes that only a helper's call showed
        self._counts: Counts | None = None

    def run(
        self, search: Prepared, position: Position, seed: int, seconds: float, traced: bool, entry: str = ""
    ) -> Outcome:
        """It raises nothing: see `Trace.failure`. `entry` is the name of the function that is called."""
        guard, outline = self.file.guard, self.file.outline
        reach = outline.reach(entry) | {entry}
        is_known = any(each.name == entry for each in outline.functions)
        has_nodes = outline.node_classes and (not is_known or self._uses_nodes(reach))
        watcher = NodeWatcher(self._node_classes(), self._counts) if has_nodes else None
        codes: Iterable[CodeType] = self.file.code_objects() if traced and not watcher else ()
        searches = outline.recursive & reach if is_known else outline.recursive
        # A recursive function that returns nothing only builds a tree or undoes moves, and is not the search.
        searches = searches & {each.name for each in outline.functions if each.returns_something} or searches
        tracer = self.new_tracer(search.form, position, search.key, codes, searches)
        trace, answer, failure = tracer.trace, None, None
        tracer.plays_move_itself = self._plays_move_itself
        tracer.callers = (outline.searching & reach) - outline.recursive if searches else set()
        tracer.looping = {each.name for each in outline.functions if each.has_loop}
        guard.progress = lambda: (
            watcher.changes if watcher else (trace.is_cut_short and perf_counter()) or len(trace)
        )
        stall = inf if not traced else STALL_SECONDS if searches or watcher else OTHER_STALL_SECONDS
        random.seed(str(seed))
        if "numpy" in sys.modules:
            sys.modules["numpy"].random.seed(seed % 2**32)
        hooks = None
        if traced and searches and not watcher and type(tracer) is Tracer:
            hooks = self._hooks_for(entry, searches | (outline.searching & reach))
        started = perf_counter()
        try:
            with (
                guard.limits(seconds, stall),
                (watcher or tracer).following() if traced else nullcontext(),
                hooks.reporting_to(tracer) if hooks else nullcontext(),
            ):
                answer = search.start()
        except FileError as error:
            failure = error
        elapsed = perf_counter() - started
        if watcher and traced:
            trace = watcher.read(search.form, position, search.key) or trace
            self._counts = watcher.counts
        else:
            self.values.finish(trace, position, tracer.has_helper_nodes)
        if guard.has_fast_clock:
            self._needs_helpers = self._needs_helpers or any(
                flags & Flag.SCORED_BY_PARENT.value for flags in trace.flags
            )
        if guard.has_fast_clock and (
            names := _functions_that_play_moves(trace, tracer.root_calls) - self._plays_move_itself
        ):
            self._plays_move_itself |= names
            raise TryAgainError
        if not failure:  # the root has returned
            trace.flags[0] = 0
        trace.seconds, trace.failure, trace.answer = elapsed, failure, short_repr(answer)
        trace.sources = {each.file: self.file.sources.get(each.file, "") for each in trace.functions}
        return Outcome(trace, answer, tracer.root_calls == 1)

    def _hooks_for(self, entry: str, names: set[str]) -> Hooks | None:
        """Not until experiments have shown that the search functions' own calls tell everything."""
        if self.file.guard.has_fast_clock or self._needs_helpers is not False or self._plays_move_itself:
            return None
        if entry not in self._hooks:
            self._hooks[entry] = Hooks(self.file, names)
        return self._hooks[entry] if self._hooks[entry].are_possible else None

    def _uses_nodes(self, reach: set[str]) -> bool:
        outline = self.file.outline
        names = reach | {each.owner for each in outline.functions if each.name in reach}
        return bool(names & outline.node_classes)

    def _node_classes(self) -> list[type]:
        names = self.file.outline.node_classes
        values = (value for module in self.file.modules.values() for value in vars(module).values())
        return list({each: None for each in values if isinstance(each, type) and each.__name__ in names})


def _functions_that_play_moves(trace: Trace, root_calls: int) -> set[str]:
    """The root's function, if it is one that is handed a move and plays it itself.

    Such a function gets the root's board again and again, and so seems to try one move many times over.
    """
    if root_calls < 3:
        return set()
    children = [child for child in trace.children(0) if not trace.flags[child] & Flag.SCORED_BY_PARENT]
    repeats = sum(trace.move[one] == trace.move[other] for one, other in pairwise(children))
    return {trace.functions[trace.function[0]].name} if repeats > len(children) / 3 else set()
