"""Where compiled code is kept between runs.

Numba notices a change only in the file of the function it was asked for, and would go on playing
by the old rules after an edit to a game. So every version of the sources gets its own folder.
"""

import ast
import hashlib
import os
import platform
import shutil
import sys
import sysconfig
import threading
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path

from platformdirs import user_cache_path

from engines.vectors import StoredMatrix

RUNTIME = Path(__file__).parent  # its files decide how everything is compiled
LIBRARIES = Path(sysconfig.get_path("purelib"))
READY_MARKER = "ready"  # holds a checksum of the compiled code in its folder, once that is complete
VERSIONS_KEPT = 3  # a few, so that two copies of Plyscope do not evict each other

# In Python 3.11.5 to 3.11.7, `ast.parse` may raise SystemError if another thread is in it too.
_parsing = threading.Lock()


def root() -> Path:
    """Raises RuntimeError if there is no home folder."""
    folder = Path(os.environ.get("PLYSCOPE_CACHE") or user_cache_path("plyscope", appauthor=False))
    return folder.absolute() / "compiled"


def folder_for(name: object, modules: Iterable[str]) -> Path:
    """The folder for one kernel, as made from today's text of these modules and all that they import."""
    version = fingerprint(_fingerprint_of_sources(tuple(modules)), toolchain())
    return root() / f"{fingerprint(name)}_{version}"


def is_ready(folder: Path) -> bool:
    """Whether the code is all there, and undamaged. Numba does not check, and damaged code crashes Python."""
    try:
        return (folder / READY_MARKER).read_bytes() == _checksum(folder)
    except OSError:
        return False


def mark_ready(folder: Path) -> None:
    (folder / READY_MARKER).write_bytes(_checksum(folder))


def discard_code(folder: Path) -> None:
    """The folder itself stays, since another process may be compiling into it."""
    for file in (folder / READY_MARKER, *_code_files(folder)):
        file.unlink(missing_ok=True)


def _code_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.nb[ci]"))  # Numba's code, and its index


def _checksum(folder: Path) -> bytes:
    return b"sha256" + b"".join(hashlib.sha256(file.read_bytes()).digest() for file in _code_files(folder))


def prune_versions_of(folder: Path) -> None:
    """Delete all but the newest versions of the kernel in `folder`."""
    name = folder.name.partition("_")[0]
    versions = sorted(folder.parent.glob(f"{name}_*"), key=lambda each: each.stat().st_mtime, reverse=True)
    for old in versions[VERSIONS_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@cache
def _fingerprint_of_sources(modules: tuple[str, ...]) -> str:
    files = {*RUNTIME.glob("*.py"), *files_reached_from(modules)}
    return fingerprint([(str(file), file.read_bytes()) for file in sorted(files)])


def files_reached_from(modules: Iterable[str]) -> set[Path]:
    """The source of these loaded modules and of their imports, and so on, except Python's own.

    Imports are followed, and not calls, because a constant leaves no trace of where it came from.
    The file of a stored matrix counts too, since compiled code has its numbers built in.
    """
    files, pending = set[Path](), list(modules)
    packages = {"engines", *(name.partition(".")[0] for name in pending)}
    while pending:
        name = pending.pop()
        package, file = name.partition(".")[0], getattr(sys.modules.get(name), "__file__", None)
        if package in sys.stdlib_module_names or file is None or Path(file) in files:
            continue
        files.add(Path(file))
        # A library's first file changes with its version, and following all of it would take seconds.
        if file.endswith(".py") and (package in packages or not Path(file).is_relative_to(LIBRARIES)):
            pending += _imports_of(name, Path(file))
            constants = list(vars(sys.modules[name]).values())
            files.update(each.path for each in constants if isinstance(each, StoredMatrix))
    return files


@cache
def _imports_of(module: str, file: Path) -> list[str]:
    """Some of these names are of functions or constants, and not of modules."""
    source, names = file.read_bytes(), []
    with _parsing:
        syntax = ast.parse(source)
    for node in _run_on_import(syntax):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            origin = resolve_name("." * node.level + (node.module or ""), sys.modules[module].__package__)
            names += [origin, *(f"{origin}.{alias.name}" for alias in node.names)]
    return names


def _run_on_import(block: ast.AST) -> Iterator[ast.AST]:
    """Only those imports count, since they are loaded in every process and so give one fingerprint."""
    for node in ast.iter_child_nodes(block):
        is_for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
        if isinstance(node, ast.stmt | ast.ExceptHandler) and not isinstance(node, ast.FunctionDef):
            yield from () if is_for_types else (node, *_run_on_import(node))


@cache
def toolchain() -> object:
    """Everything besides the sources that makes Numba compile afresh, or that should."""
    numba = find_spec("numba")
    numba_installed = Path(numba.origin).stat().st_mtime if numba and numba.origin else None
    flags = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    return numba_installed, flags, sys.version, platform.machine()
