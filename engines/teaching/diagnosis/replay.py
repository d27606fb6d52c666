"""Runs a search within a limit of nodes, and can note each line that ran on the way to one node."""

import ast
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from types import CodeType, FrameType
from typing import Any, NamedTuple

from engines.model.game import Position
from engines.traced.program import Program
from engines.traced.running.guard import Stop
from engines.traced.running.tracer import PLAIN, Tracer, Watched, plain
from engines.traced.trace import Trace

TOO_MANY_NODES = "it visited more positions than were allowed"


class Step(NamedTuple):
    line: int
    variables: dict[str, Any]  # just before it ran; anything but a plain value is there as its text


class HelperCall(NamedTuple):
    code: CodeType
    result: Any
    line: int  # that returned


@dataclass
class Run:
    """One call of a search function."""

    code: CodeType
    path: tuple[int, ...]
    steps: list[Step] = field(default_factory=list)  # the last is its return, after that line has run
    calls: list[tuple[int, int]] = field(default_factory=list)  # for each child: a step, and the move
    helpers: list[HelperCall] = field(default_factory=list)  # in the order that they returned

    def changes(self, name: str) -> list[int]:
        """The steps that gave a variable a new value."""
        values = [step.variables.get(name, self) for step in self.steps]
        return [index for index in range(len(values) - 1) if values[index] != values[index + 1]]


class LimitedTracer(Tracer):
    def __init__(self, most_nodes: int, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._most_nodes = most_nodes

    def _enter(self, frame: FrameType, watched: Watched, is_retry: bool = False) -> Any:
        if len(self.trace.parent) + self.trace.lost_calls > self._most_nodes:
            raise Stop("time", TOO_MANY_NODES)
        return super()._enter(frame, watched, is_retry)


class LineTracer(LimitedTracer):
    """Adds a `Run` to `runs` for each call at `path`, or on the way there."""

    def __init__(self, runs: list[Run], path: tuple[int, ...], files: Iterable[str], *arguments: Any) -> None:
        super().__init__(*arguments)
        self._runs, self._path, self._files = runs, path, set(files)
        self._open: dict[FrameType | None, Run] = {}

    @contextmanager
    def following(self) -> Iterator[None]:
        with super().following():
            sys.setprofile(self._note_helper)
            try:
                yield
            finally:
                sys.setprofile(None)

    def _enter(self, frame: FrameType, watched: Watched, is_retry: bool = False) -> Any:
        caller = self._stack[-1]
        on_event, node = super()._enter(frame, watched, is_retry), self._stack[-1].node
        if self._stack[-1].frame is not frame or frame in self._open or node < 0:
            return on_event
        if node != caller.node and (above := self._open.get(caller.frame)):
            above.calls.append((len(above.steps) - 1, self.trace.move[node]))
        path = self.trace.path(node)
        if path != self._path[: len(path)]:
            return on_event
        run = self._open[frame] = Run(frame.f_code, path)
        self._runs.append(run)
        frame.f_trace_lines = True
        return partial(self._note_line, run, on_event)

    def _note_line(
        self, run: Run, on_event: Callable[..., Any], frame: FrameType, event: str, result: Any
    ) -> Any:
        if event != "exception":
            variables = {name: _kept(value) for name, value in frame.f_locals.items()}
            run.steps.append(Step(frame.f_lineno, variables))
        if event != "line":
            on_event(frame, event, result)
        return frame.f_trace

    def _note_helper(self, frame: FrameType, event: str, result: Any) -> None:
        code = frame.f_code
        if event == "return" and code.co_filename in self._files and not code.co_name.startswith("<"):
            run, watched = self._open.get(self._stack[-1].frame), self._watched.get(id(code))
            if run and not (watched and watched.is_search):
                run.helpers.append(HelperCall(code, plain(result), frame.f_lineno))


def limited_search(program: Program, position: Position, seed: int, most_nodes: int, seconds: float) -> Trace:
    with program.traced_by(partial(LimitedTracer, most_nodes)):
        return program.search(position, seed, seconds=seconds)


def replay(program: Program, position: Position, seed: int, trace: Trace, node: int) -> list[Run]:
    """Search again, and give the calls on the way to a node of `trace`."""
    runs: list[Run] = []
    most_nodes = 3 * len(trace) + trace.lost_calls + 100
    with program.traced_by(partial(LineTracer, runs, trace.path(node), program.file.sources, most_nodes)):
        program.search(position, seed, seconds=10 + 20 * trace.seconds)
    return runs


def _kept(value: Any) -> Any:
    """A copy of a variable, good enough to tell later whether it has changed."""
    value = plain(value)
    if type(value) in PLAIN:
        return value
    return repr(value) if isinstance(value, list | tuple | dict) else id(value)


class Syntax:
    """The statements of one file, by line."""

    def __init__(self, tree: ast.Module) -> None:
        self._parents = {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}
        self._at: dict[int, ast.stmt] = {}
        for node in ast.walk(tree):  # outer statements come first, and are overwritten
            if isinstance(node, ast.stmt):
                self._at.update(dict.fromkeys(range(node.lineno, (node.end_lineno or 0) + 1), node))

    def at(self, line: int) -> ast.stmt | None:
        return self._at.get(line)

    def around(self, line: int) -> Iterator[ast.AST]:
        """The statement at a line and those that hold it, out to its function."""
        node: ast.AST | None = self.at(line)
        while node:
            yield node
            node = None if isinstance(node, ast.FunctionDef) else self._parents.get(node)

    def loops_around(self, line: int) -> list[ast.For | ast.While]:
        """The innermost first."""
        return [each for each in self.around(line) if isinstance(each, ast.For | ast.While)]

    def condition_of(self, line: int) -> ast.If | None:
        """The `if` that a line's statement is directly under."""
        parent = self._parents.get(statement) if (statement := self.at(line)) else None
        return parent if isinstance(parent, ast.If) and statement in parent.body else None

    def names(self, line: int) -> list[str]:
        """Those in a simple statement, or in the head of a compound one."""
        node: ast.AST | None = self.at(line)
        node = getattr(node, "test", None) or getattr(node, "iter", None) or node
        return [each.id for each in ast.walk(node) if isinstance(each, ast.Name)] if node else []
