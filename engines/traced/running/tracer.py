"""Follows a depth-first search by its call stack.

A call of the search with a board that is one move on from its caller's is a child. The board is copied on
entry, so it makes no difference whether the file copies boards, or makes and undoes moves on one.
"""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Real
from operator import itemgetter
from types import CodeType, FrameType
from typing import Any

from engines.model.game import Position
from engines.traced.running.forms import BoardForm, Reader, Step, attributes_of, readers_within
from engines.traced.trace import NO_FUNCTION, NO_MOVE, NO_PARENT, Flag, Function, Trace

MAX_NODES = 1_000_000
MAX_BOARDS_KEPT = 200
HELPER_CALLS_WATCHED = 100  # after so many calls without a new board, a helper is no longer watched
UNFINISHED, NOT_RESTORED, IRREGULAR, SCORED_BY_PARENT = (flag.value for flag in Flag)  # ints are quicker
LOST = -2  # in place of a node, below a call that could not be placed in the tree
VALUE_NAME = re.compile("score|val|util", re.IGNORECASE)
PLAIN = frozenset({int, float, bool, str, type(None)})
UNCHANGING = PLAIN | {tuple}


@dataclass(slots=True)
class Watched:
    """One of the file's functions."""

    code: CodeType
    is_search: bool
    index: int = NO_FUNCTION  # in `Trace.functions`, once it has been called with a board
    holder: str = ""  # the variable that is, or holds, the board
    is_global: bool = False
    read: Reader | None = None
    names: tuple[str, ...] = ()  # its other parameters
    get_arguments: Callable[[Any], Any] = tuple
    argument_sets: dict[Any, int] | None = None
    misses: int = 0
    wait: Any = None  # for one that plays its own move: the trace function that waits for that
    has_played: bool = False


@dataclass(slots=True)
class Call:
    """A call that has not returned."""

    frame: FrameType | None
    node: int
    key: Any  # of its board on entry
    side: int  # to move
    holder: Any = None
    read: Reader | None = None
    is_first: bool = True  # False if it was handed its caller's board, and so shares that node
    latest: Any = None  # the key that its last child left behind, if that was not restored


class Tracer:
    """Fills `trace` while in `following`. Values are left as they were returned, for `values.py`."""

    def __init__(
        self, form: BoardForm, root: Position, root_key: Any, codes: Iterable[CodeType], searches: set[str]
    ) -> None:
        """`searches` names the recursive functions."""
        self.plays_move_itself: set[str] = set()  # those that are handed a move, and not the board after it
        self.callers: set[str] = set()  # those that call a search, and are not recursive themselves
        self.looping: set[str] = set()  # all that have a loop
        self.trace = Trace([NO_PARENT], [NO_MOVE], [None], [NO_FUNCTION], [0], [0], [0], [UNFINISHED])
        self.trace.argument_sets.append({})
        self.has_helper_nodes = False
        self.root_calls = 0  # those that were given the root's board
        self._form = form
        self._has_recursion = bool(searches)
        self._watched = {
            id(code): Watched(code, code.co_name in searches)  # a code object is slow to hash
            for code in codes
            if not code.co_name.startswith(("<", "__")) and not code.co_flags & inspect.CO_GENERATOR
        }
        self._stack = [Call(None, 0, root_key, root.to_move)]
        self._raised_at: tuple[FrameType, int] | None = None
        self._on_event = self._leave

    @contextmanager
    def following(self) -> Iterator[None]:
        find, enter = self._watched.get, self._enter

        def on_call(frame: FrameType, _event: str, _argument: Any) -> Any:
            watched = find(id(frame.f_code))
            return watched and enter(frame, watched)

        sys.settrace(on_call)
        try:
            yield
        finally:
            sys.settrace(None)
            self._stack.clear()
            self._watched.clear()
            self._raised_at = None
            trace = self.trace  # a search that is stopped may leave a node half written
            for column in (trace.parent, trace.move, trace.value, trace.function, trace.call_line):
                del column[len(trace.flags) :]
            del trace.return_line[len(trace.flags) :], trace.argument_set[len(trace.flags) :]

    def hooks(self, codes: Iterable[tuple[CodeType, CodeType]]) -> tuple[Callable[..., Any], ...]:
        """For `hooks.py`, which gives the second code of each pair in place of the first."""
        find, stack, get_frame = self._watched.get, self._stack, sys._getframe
        on_call, on_return = self._enter, self._leave
        self._watched.update({id(new): watched for old, new in codes if (watched := find(id(old)))})

        def enter() -> None:
            if watched := find(id((frame := get_frame(1)).f_code)):
                on_call(frame, watched)

        def leave(result: Any) -> Any:
            if stack and stack[-1].frame is (frame := get_frame(1)):
                on_return(frame, "return", result)
            return result

        def unwind() -> None:
            if stack and stack[-1].frame is get_frame(1):
                stack.pop()

        return enter, leave, unwind

    def _enter(self, frame: FrameType, watched: Watched, is_retry: bool = False) -> Any:
        """Note a call of a watched function. Returns what `sys.settrace` should call for its later events."""
        caller, trace = self._stack[-1], self.trace
        if caller.node == LOST or not (watched.is_search or self._is_worth_a_look(frame, watched, caller)):
            return None
        variables = frame.f_locals
        if watched.read is None and not self._find_board(frame, watched, caller):
            return None
        try:
            holder = (frame.f_globals if watched.is_global else variables)[watched.holder]
            key = watched.read(holder)  # type: ignore[misc]
            is_same = key == caller.key
            step = None if is_same else self._form.step(caller.key, key, caller.side)
        except Exception:  # this time it was given something else
            if watched.has_played:  # its copy is not made yet
                return watched.wait
            watched.read = None
            return None if is_retry else self._enter(frame, watched, is_retry=True)
        if step is None:
            if is_same or self._form.is_same(caller.key, key):
                return self._enter_same_board(frame, watched, caller)
            if caller.latest is not None and (step := self._form.step(caller.latest, key, caller.side)):
                step = Step(step.move, is_regular=False)
            elif watched.is_search:
                trace.lost_calls += 1
                return self._push(frame, Call(frame, LOST, key, caller.side))
            else:
                return None
        is_caller = not watched.is_search and watched.code.co_name in self.callers
        if is_caller and watched.code.co_name not in self.looping:
            return None
        node, flags = len(trace.parent), UNFINISHED
        if node == MAX_NODES:
            trace.is_cut_short = True
            sys.settrace(None)
            self._watched.clear()
            return None
        if not (watched.is_search or is_caller):
            flags, watched.misses, self.has_helper_nodes = flags | SCORED_BY_PARENT, -sys.maxsize, True
        if not step.is_regular:
            flags |= IRREGULAR
            if len(trace.boards) < MAX_BOARDS_KEPT:
                trace.boards[node] = self._form.text(key)
        trace.parent.append(caller.node)
        trace.move.append(step.move)
        trace.value.append(None)
        trace.function.append(watched.index)
        trace.call_line.append((caller.frame or frame).f_lineno)
        trace.return_line.append(0)
        trace.argument_set.append(self._argument_set(watched, variables) if watched.names else 0)
        trace.flags.append(flags)
        self._stack.append(Call(frame, node, key, 1 - caller.side, holder, watched.read))
        frame.f_trace_lines = False
        return self._on_event

    def _enter_same_board(self, frame: FrameType, watched: Watched, caller: Call) -> Any:
        trace, node = self.trace, caller.node
        is_caller = node == 0 and watched.code.co_name in self.callers
        if not watched.is_search and caller.frame and not is_caller:
            return None
        if watched.code.co_name in self.plays_move_itself:
            return watched.wait or self._start_waiting(watched)
        self.root_calls += node == 0
        trace.function[node] = watched.index
        trace.argument_set[node] = self._argument_set(watched, frame.f_locals)
        trace.return_line[node] = 0
        return self._push(frame, Call(frame, node, caller.key, caller.side, is_first=False))

    def _start_waiting(self, watched: Watched) -> Any:
        """Looks at the function's board after each line, until it has played its move."""

        def wait(frame: FrameType, event: str, _argument: Any) -> Any:
            if event != "line":
                return None
            if not watched.has_played:  # it may play on a copy, in another variable
                watched.read = None
            depth = len(self._stack)
            follow = self._enter(frame, watched)
            if len(self._stack) > depth:
                watched.has_played, self._stack[-1].read = True, None  # it takes the move back, too
            return follow or wait

        watched.wait = wait
        return wait

    def _push(self, frame: FrameType, call: Call) -> Any:
        self._stack.append(call)
        frame.f_trace_lines = False
        return self._on_event

    def _leave(self, frame: FrameType, event: str, result: Any) -> Any:
        if event != "return":
            self._raised_at = frame, frame.f_lasti
            return self._on_event
        call, trace = self._stack.pop(), self.trace
        node = call.node
        if node == LOST or (result is None and self._raised_at == (frame, frame.f_lasti)):
            return None
        if not trace.return_line[node]:
            trace.return_line[node] = frame.f_lineno
        # The root's outer function returns the move, and an inner one may have returned its value.
        if call.is_first or (node == 0 and trace.functions[trace.function[0]].name == frame.f_code.co_name):
            trace.value[node] = result if type(result) in UNCHANGING else _frozen(result)
        if call.is_first:
            flags = trace.flags[node] & ~UNFINISHED
            try:
                key = call.read(call.holder) if call.read else call.key
                if key != call.key and not self._form.is_same(call.key, key):
                    flags |= NOT_RESTORED
            except Exception:  # it is no longer a board
                key, flags = call.key, flags | NOT_RESTORED
            trace.flags[node], self._stack[-1].latest = flags, key
        return None

    def _is_worth_a_look(self, frame: FrameType, watched: Watched, caller: Call) -> bool:
        """For a function that is not the search: whether its call may be a node even so.

        A search may score a move by handing the board to a helper, without calling itself.
        """
        if not self._has_recursion:
            return True
        if watched.code.co_name in self.callers:  # it chooses at the root, or else only passes a board on
            return caller.node == 0 or watched.code.co_name in self.looping
        watched.misses += 1
        if watched.misses > HELPER_CALLS_WATCHED:
            self._watched.pop(id(frame.f_code), None)
        back = frame.f_back
        while back and back.f_code.co_name.startswith("<"):
            back = back.f_back
        return back is caller.frame

    def _find_board(self, frame: FrameType, watched: Watched, caller: Call) -> bool:
        """Find the board among a function's variables, or else the globals.

        One a move on is the likeliest.
        """
        form, code, found = self._form, watched.code, []
        named = {name: frame.f_globals[name] for name in frame.f_globals if not name.startswith("__")}
        for is_global, variables in ((False, frame.f_locals), (True, named if watched.is_search else {})):
            for name, value in variables.items():
                for level, read in readers_within(form, value):
                    key = read(value)
                    is_child = form.step(caller.key, key, caller.side) is not None
                    fits = is_child or key == caller.key
                    rank = (
                        not is_child,
                        not fits,
                        is_global,
                        name == "self",
                        level,
                        name not in code.co_names,
                    )
                    found.append((rank, name, is_global, read))
        if not found:
            watched.misses += 10
            if watched.misses > HELPER_CALLS_WATCHED:
                self._watched.pop(id(code), None)
            return False
        _, watched.holder, watched.is_global, watched.read = min(found, key=itemgetter(0))
        if watched.index == NO_FUNCTION:
            watched.index = len(self.trace.functions)
            self.trace.functions.append(function_of(code))
            parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
            watched.names = tuple(
                name for name in parameters if name != watched.holder and _is_plain(frame.f_locals[name])
            )
            watched.get_arguments = itemgetter(*watched.names) if watched.names else lambda _variables: ()
            watched.argument_sets = {}
        return True

    def _argument_set(self, watched: Watched, variables: dict[str, Any]) -> int:
        values, known = watched.get_arguments(variables), watched.argument_sets
        assert known is not None
        try:
            return known[values]
        except TypeError:  # a list, where the first call had None
            return 0
        except KeyError:
            sets = self.trace.argument_sets
            sets.append(
                {name: plain(variables[name]) for name in watched.names if _is_plain(variables[name])}
            )
            return known.setdefault(values, len(sets) - 1)


def function_of(code: CodeType) -> Function:
    last_line = max((line or 0 for _, _, line in code.co_lines()), default=0)
    return Function(code.co_name, code.co_filename, code.co_firstlineno, last_line)


def plain(value: Any) -> Any:
    """NumPy's numbers as Python's."""
    return value.item() if type(value).__module__ == "numpy" and not value.shape else value


def _is_plain(value: Any) -> bool:
    value = plain(value)
    return type(value) in PLAIN and (not isinstance(value, str) or len(value) < 20)


def _frozen(result: Any) -> Any:
    """A copy of a result that cannot change, since the caller often alters a list or a dictionary."""
    if isinstance(result, tuple | Real):
        return result
    if isinstance(result, list):
        return tuple(result)
    if isinstance(result, dict):
        if named := [value for name, value in result.items() if VALUE_NAME.search(str(name))]:
            return named[0]
        return tuple(result[name] for name in sorted(result, key=str))
    return tuple(attributes_of(result).values()) or None
