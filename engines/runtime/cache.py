"""Where compiled code is kept between runs.

Numba notices a change only in the file of the function it was asked for, and would go on playing
by the old rules after an edit to a game. So every version of the sources gets its own folder.
"""

import hashlib
import os
import platform
import shutil
import sys
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent.parent
SHARED_SOURCES = (PACKAGE, PACKAGE / "runtime", PACKAGE / "search")
VERSIONS_KEPT = 3  # a few, so that two copies of Plyscope do not evict each other


def folder_for(name: object, own_sources: Iterable[Path]) -> Path:
    """The folder for one kernel, as made from today's text of the files in these folders."""
    root = Path(os.environ.get("PLYSCOPE_CACHE") or user_cache_path("plyscope", appauthor=False))
    sources = [_fingerprint_of_sources(folder) for folder in (*SHARED_SOURCES, *own_sources)]
    return root.absolute() / "compiled" / f"{_fingerprint(name)}_{_fingerprint(sources, _toolchain())}"


def prune_versions_of(folder: Path) -> None:
    """Delete all but the newest versions of the kernel in `folder`."""
    name = folder.name.partition("_")[0]
    versions = sorted(folder.parent.glob(f"{name}_*"), key=lambda each: each.stat().st_mtime, reverse=True)
    for old in versions[VERSIONS_KEPT:]:
        shutil.rmtree(old, ignore_errors=True)


def _fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


@cache
def _fingerprint_of_sources(folder: Path) -> str:
    return _fingerprint(folder, [path.read_bytes() for path in sorted(folder.glob("*.py"))])


@cache
def _toolchain() -> object:
    """Everything besides the sources that makes Numba compile afresh, or that should."""
    numba = find_spec("numba")
    numba_installed = Path(numba.origin).stat().st_mtime if numba and numba.origin else None
    flags = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    return numba_installed, flags, sys.version, platform.machine()
