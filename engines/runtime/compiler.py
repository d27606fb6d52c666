"""Compiles a search and a game together into machine code. Importing this module imports Numba."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, get_type_hints
from uuid import uuid4

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import event
from numba.extending import intrinsic, overload_method

from engines import bits
from engines.runtime import cache as disk
from engines.runtime.binding import Binder, Binding
from engines.runtime.compiled_vectors import COMPILED_VECTOR_FUNCTIONS
from engines.structs import NOT_INLINED, S, byte_at, c_layout, new_c_struct, prefetch
from engines.vectors import StoredMatrix

log = logging.getLogger(__name__)

NUMBER_TYPES = {int: types.int64, float: types.float64}
# Searches never allocate, so Numba's reference counting ("nrt") would be pure cost.
OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}

_one_at_a_time = threading.Lock()  # Numba's cache folder is a global setting
# A game's own functions are the same in every search, so a process compiles each of them only once.
_game_functions: dict[tuple[ModuleType, FunctionType], Any] = {}
_THIS_PROCESS = uuid4().hex[:12]  # in their names, to tell them from those in code that was cached earlier


def check_numba() -> None:
    """Raises if this Numba does not take our options, some of which are private to it."""
    numba.njit(lambda: 0, no_cpython_wrapper=True, forceinline=True, **OPTIONS).compile(())


@contextmanager
def between_steps(callback: Callable[[], None]) -> Iterator[None]:
    """In this block, compiling calls `callback` many times a second, and waits for it."""

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: Any) -> None:
            callback()

        def on_end(self, _event: Any) -> None:
            pass

    with (
        event.install_listener("numba:run_pass", Listener()),
        event.install_listener("numba:llvm_lock", Listener()),
    ):
        yield


class CompiledKernel:
    compiled = True

    def __init__(self, function: Callable[..., Any], binding: Binding, folder: Path) -> None:
        """Loads the machine code from `folder`, or compiles it and keeps it there."""
        self._sizes = binding.sizes
        hints = get_type_hints(function)
        del hints["return"]
        struct, *numbers = hints.values()
        layout = np.dtype(c_layout(struct, self._sizes))
        signature = (numba.from_dtype(layout), *(NUMBER_TYPES[number] for number in numbers))
        with _one_at_a_time:
            self._dispatcher = _compile(function, binding, folder, signature)
        # Calling the machine code directly spares Numba the work of choosing it by the arguments' types.
        self._function = self._dispatcher.overloads[signature].entry_point

    def new(self, struct: type[S]) -> S:
        return new_c_struct(struct, self._sizes)

    def run(self, memory: Any, *arguments: float) -> Any:
        # Only the address is needed. Given a record, NumPy would spell out its every field at each call.
        return self._function(np.frombuffer(memory, np.uint8), *arguments)


class _CompilingBinder(Binder):
    def __init__(self, entry: Callable[..., Any], binding: Binding, suffix: str) -> None:
        super().__init__(binding)
        self._entry = entry  # the one function that Python calls
        self._suffix = suffix

    def bind(self, function: Any) -> Any:
        if function in INTRINSICS:
            return INTRINSICS[function]
        if not self._belongs_to_game(function):
            return super().bind(function)
        key = (self.binding.rules, function)
        if key not in _game_functions:
            _game_functions[key] = super().bind(function)
        return _game_functions[key]

    def _belongs_to_game(self, function: FunctionType) -> bool:
        is_in_folder = function.__module__.startswith(f"{self.binding.rules.__package__}.")
        return is_in_folder and function.__module__ != self._entry.__module__

    def finish_function(self, copy: FunctionType) -> Any:
        # Machine code is linked by name, and two games' copies of a function must not be confused.
        copy.__qualname__ += f"_{_THIS_PROCESS if self._belongs_to_game(copy) else self._suffix}"
        if copy.__code__ is self._entry.__code__:
            return numba.njit(copy, nogil=True, **OPTIONS)
        if _calls(copy, self._entry):
            # Numba cannot cache functions that call each other, so a helper is pasted into the search.
            return numba.njit(copy, inline="always", no_cpython_wrapper=True, **OPTIONS)
        # Code with bounds checks is only for testing, where time to compile matters more than speed.
        inlines = not (numba.config.BOUNDSCHECK or copy.__code__ in NOT_INLINED)
        return numba.njit(copy, no_cpython_wrapper=True, forceinline=inlines, **OPTIONS)

    def finish_constant(self, value: object) -> object:
        if isinstance(value, StoredMatrix):
            return value.numbers
        # Python indexes a tuple fastest, and machine code an array.
        return np.array(value) if isinstance(value, tuple) else value


def _calls(helper: FunctionType, search: Callable[..., Any]) -> bool:
    """Whether a function leads back to the search, by itself or through others in the search's file."""
    in_file = {
        name: each
        for name, each in search.__globals__.items()
        if isinstance(each, FunctionType) and each.__module__ == search.__module__
    }
    called: set[str] = set()
    waiting = [helper] if helper.__module__ == search.__module__ else []
    while waiting:
        names = {name for name in waiting.pop().__code__.co_names if name in in_file} - called
        called |= names
        waiting += [in_file[name] for name in names]
    return search.__name__ in called


def _compile(entry: Callable[..., Any], binding: Binding, folder: Path, signature: tuple[Any, ...]) -> Any:
    def bound() -> Any:
        return _CompilingBinder(entry, binding, folder.name).bind(entry)

    try:
        return _load_or_compile(bound(), folder, signature)
    except OSError as error:
        log.warning("Compiled code cannot be kept for next time: %s", error)
    function = bound()
    function.compile(signature)
    return function


def _load_or_compile(function: Any, folder: Path, signature: tuple[Any, ...]) -> Any:
    folder.mkdir(parents=True, exist_ok=True)
    if not disk.is_ready(folder):
        disk.discard_code(folder)
    numba.config.CACHE_DIR = str(folder)
    function.enable_caching()
    function.compile(signature)
    if not disk.is_ready(folder):
        disk.mark_ready(folder)
        disk.prune_versions_of(folder)
    return function


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(_context: Any, column: Any, _index: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        entries = context.make_array(column)(context, builder, values[0]).data
        address = builder.bitcast(builder.gep(entries, [values[1]]), ir.IntType(8).as_pointer())
        # In LLVM's terms: for reading, into every level of cache, as data.
        arguments = [address, *map(ir.IntType(32), (0, 3, 1))]
        kind = ir.FunctionType(ir.VoidType(), [argument.type for argument in arguments])
        builder.call(builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind), arguments)
        return context.get_dummy_value()

    return types.none(column, types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def _byte_at(_context: Any, _address: Any, _index: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        address = builder.inttoptr(builder.add(*values), ir.IntType(8).as_pointer())
        return builder.zext(builder.load(address), ir.IntType(64))

    return types.int64(types.int64, types.int64), generate


# Numba does not know these two methods of `int`; each is one machine instruction.


@intrinsic  # type: ignore[untyped-decorator]
def _count_ones(_context: Any, _number: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, values: builder.ctpop(values[0])


@intrinsic  # type: ignore[untyped-decorator]
def _leading_zeros(_context: Any, _number: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.ctlz(values[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


overload_method(types.Integer, "bit_count")(lambda number: lambda number: _count_ones(number))
overload_method(types.Integer, "bit_length")(lambda number: lambda number: 64 - _leading_zeros(number))


@intrinsic  # type: ignore[untyped-decorator]
def _trailing_zeros(_context: Any, _number: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), generate


@intrinsic  # type: ignore[untyped-decorator]
def _without_lowest_bit(_context: Any, _number: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        return builder.and_(values[0], builder.sub(values[0], context.get_constant(types.int64, 1)))

    return types.int64(types.int64), generate


# The functions that have machine code of their own, in place of their Python.
INTRINSICS: dict[object, Any] = {
    prefetch: _prefetch,
    byte_at: _byte_at,
    bits.count_of: _count_ones,
    bits.first_of: _trailing_zeros,
    bits.without_first: _without_lowest_bit,
    **COMPILED_VECTOR_FUNCTIONS,
}
