"""On Windows, Numba needs Microsoft's Visual C++ runtime, which neither Windows nor Python brings."""

import ctypes
import sys
from functools import cache
from importlib import import_module

LIBRARY = "msvcp140.dll"
ADVICE = "Searches will be much faster once you install the Microsoft Visual C++ Redistributable."


@cache
def missing_runtime() -> str | None:
    """One sentence that says what to install, or None if the runtime is there or is not needed."""
    if sys.platform != "win32":
        return None
    try:
        ctypes.CDLL(LIBRARY)
    except OSError:
        try:
            import_module("numba")  # some builds bring their own copy
        except (ImportError, OSError):
            return ADVICE
    return None
