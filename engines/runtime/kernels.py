"""A kernel is a search function tied to a game and ready to run, compiled or not."""

import logging
import os
import textwrap
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, Protocol

from engines.runtime import cache as disk
from engines.runtime.binding import Binder, Binding
from engines.runtime.visual_cpp import missing_runtime
from engines.structs import S, Struct, new_object
from engines.system.background import CancelToken, Task
from engines.system.child_process import ChildProcess, Parent, importable_name

log = logging.getLogger(__name__)

COMPILER_NICENESS = 10  # the window and its search come first
LONGEST_CAUSE = 200  # characters; Numba's messages run to pages


@dataclass(frozen=True)
class Source:
    """A function whose first argument is a struct, and the game it is to be tied to."""

    function: Callable[..., Any]
    binding: Binding

    @property
    def arguments(self) -> list[str]:
        """This source as text, for the process that compiles it."""
        functions = (self.function, self.binding.evaluate)
        return [self.binding.rules.__name__, *map(importable_name, functions)]

    @classmethod
    def from_arguments(cls, rules: str, function: str, evaluate: str) -> "Source":
        return cls(resolve_name(function), Binding(import_module(rules), resolve_name(evaluate)))

    @property
    def is_compilable(self) -> bool:
        """Whether the game's rules allow compiling, and this machine does too."""
        return bool(self.binding.look_up("COMPILABLE")) and can_compile()

    @property
    def folder(self) -> Path:
        modules = (self.binding.rules.__name__, self.binding.evaluate.__module__, self.function.__module__)
        return disk.folder_for(self.arguments, modules)

    @property
    def is_cached(self) -> bool:
        """Whether the compiled code is on disk, whole."""
        try:
            return disk.is_ready(self.folder)
        except RuntimeError:  # there is no home folder, and so no cache
            return False


class Kernel(Protocol):
    compiled: bool

    def new(self, struct: type[S]) -> S:
        """Fresh working memory of the kind this kernel needs."""

    def run(self, memory: Struct, *arguments: float) -> Any: ...


class PlainKernel:
    compiled = False

    def __init__(self, source: Source) -> None:
        self._sizes = source.binding.sizes
        self._function = Binder(source.binding).bind(source.function)

    def new(self, struct: type[S]) -> S:
        return new_object(struct, self._sizes)

    def run(self, memory: Struct, *arguments: float) -> Any:
        return self._function(memory, *arguments)


KernelSupplier = Callable[[Source], Kernel]


def can_compile() -> bool:
    return _is_numba_wanted() and not missing_runtime()


def _is_numba_wanted() -> bool:
    switched_off = os.environ.get("PLYSCOPE_COMPILE") == "0" or os.environ.get("NUMBA_DISABLE_JIT") == "1"
    return not switched_off and find_spec("numba") is not None


@cache
def plain_kernel(source: Source) -> Kernel:
    return PlainKernel(source)


def best_kernel(source: Source) -> Kernel:
    """The compiled kernel if there can be one, however long that takes."""
    if source.is_compilable:
        return _compiled_kernel(source)
    if _is_numba_wanted() and source.binding.look_up("COMPILABLE"):
        _advise_once()
    return plain_kernel(source)


@cache
def _advise_once() -> None:
    log.info("%s", missing_runtime())  # as a warning, every worker of a match would repeat it


@cache
def _compiled_kernel(source: Source) -> Kernel:
    try:
        return _load_or_compile(source)
    except Exception as error:  # Numba can fail in any way: too new a NumPy, say, or a changed option
        _warn_once(_cause_of(error))
        return plain_kernel(source)


def _load_or_compile(source: Source) -> Kernel:
    from engines.runtime.compiler import CompiledKernel, check_numba

    folder = source.folder
    if not source.is_cached:
        check_numba()
        log.info("Compiling; this takes a few seconds, the first time only.")
    return CompiledKernel(source.function, source.binding, folder)


def _cause_of(error: Exception) -> str:
    return textwrap.shorten(f"{type(error).__name__}: {error}", LONGEST_CAUSE)


@cache
def _warn_once(cause: str) -> None:
    log.warning("Searching uncompiled, because compiling failed: %s", cause)


class BackgroundCompiler:
    """Supplies kernels without making anyone wait for the compiler.

    Compiling holds the GIL and would make a window stutter, so a child process does it and leaves the
    result in the disk cache. Until then the plain kernel is supplied.
    """

    def __init__(self) -> None:
        self._wanted: list[Source] = []
        self._attempted: set[Source] = set()
        self._loaded: set[Source] = set()
        self._lock = threading.Lock()
        self._task: Task[None] | None = None
        self._token = CancelToken()

    @property
    def busy(self) -> bool:
        return self._task is not None

    def kernel(self, source: Source) -> Kernel:
        if source.is_compilable and (self.has_loaded(source) or source.is_cached):
            return best_kernel(source)
        self.prepare(source)
        return plain_kernel(source)

    def has_loaded(self, source: Source) -> bool:
        return source in self._loaded

    def prepare(self, source: Source) -> None:
        """Have `source` compiled and loaded soon, ahead of whatever was asked for earlier."""
        with self._lock:
            if self._token.is_cancelled() or source in self._attempted or not source.is_compilable:
                return
            self._wanted = [*(other for other in self._wanted if other != source), source]
            if self._task is None:
                self._task = Task(self._work, "compiler", token=self._token)

    def close(self) -> None:
        self._token.cancel()
        with self._lock:
            task = self._task
        if task:
            task.wait()

    def _work(self) -> None:
        while source := self._next_source():
            try:
                if not source.is_cached:
                    self._compile_in_child(source)
                if source.is_cached and not self._token.is_cancelled() and best_kernel(source).compiled:
                    self._loaded.add(source)
            except Exception as error:
                _warn_once(_cause_of(error))

    def _next_source(self) -> Source | None:
        with self._lock:
            if self._token.is_cancelled() or not self._wanted:
                self._task = None
                return None
            self._attempted.add(self._wanted[-1])
            return self._wanted.pop()

    def _compile_in_child(self, source: Source) -> None:
        child = ChildProcess(_compile_to_disk, source.arguments, niceness=COMPILER_NICENESS, quiet=True)
        with child, self._token.on_cancel(child.kill):
            details, status = "".join(child.messages()), child.wait()
        if (details or status) and not self._token.is_cancelled():
            _warn_once(details or f"status {status}")


def _compile_to_disk(parent: Parent, arguments: list[str]) -> None:
    """Runs in the child process. If it fails, it sends the cause."""
    try:
        _load_or_compile(Source.from_arguments(*arguments))
    except Exception as error:
        parent.send(_cause_of(error))
