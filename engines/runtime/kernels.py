"""A kernel is a search function tied to a game and ready to run, compiled or not."""

import logging
import os
import textwrap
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
from engines.system.child_process import importable_name

log = logging.getLogger(__name__)

LONGEST_CAUSE = 200  # characters; Numba's messages run to pages
INSTALL_NUMBA = "Searches will be much faster once you install the Python package numba."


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

_loaded: dict[Source, Kernel] = {}
_failures: dict[Source, str] = {}  # the cause of each


def can_compile() -> bool:
    return _is_numba_wanted() and not missing_runtime()


def what_to_install() -> str | None:
    """One sentence, if something that compiling needs is missing."""
    if _is_switched_off():
        return None
    return missing_runtime() if _is_numba_wanted() else INSTALL_NUMBA


def _is_numba_wanted() -> bool:
    return not _is_switched_off() and find_spec("numba") is not None


def _is_switched_off() -> bool:
    return os.environ.get("PLYSCOPE_COMPILE") == "0" or os.environ.get("NUMBA_DISABLE_JIT") == "1"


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


def is_loaded(source: Source | None) -> bool:
    """Whether this process has the compiled kernel, ready to run."""
    return source in _loaded


def failure_of(source: Source) -> str:
    """Why `best_kernel` could not compile it."""
    return _failures.get(source, "")


def _compiled_kernel(source: Source) -> Kernel:
    if source not in _loaded and source not in _failures:
        try:
            _loaded[source] = load_or_compile(source)
        except Exception as error:  # Numba can fail in any way: too new a NumPy, say, or a changed option
            _failures[source] = cause_of(error)
            _warn_once(_failures[source])
    return _loaded.get(source) or plain_kernel(source)


def load_or_compile(source: Source) -> Kernel:
    from engines.runtime.compiler import CompiledKernel, check_numba

    folder = source.folder
    if not source.is_cached:
        check_numba()
        log.info("Compiling; this takes a few seconds, the first time only.")
    return CompiledKernel(source.function, source.binding, folder)


def cause_of(error: Exception) -> str:
    return textwrap.shorten(f"{type(error).__name__}: {error}", LONGEST_CAUSE)


@cache
def _warn_once(cause: str) -> None:
    log.warning("Searching uncompiled, because compiling failed: %s", cause)
