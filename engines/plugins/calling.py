"""Calls a plug-in's code, and turns any error in it into one line that gives the file and line."""

import reprlib
from collections.abc import Callable
from pathlib import Path
from traceback import walk_tb
from typing import Any

from engines.errors import PluginError

LONGEST_CAUSE = 300
PLUGIN_FILES: set[str] = set()  # one plug-in may call another, as a player calls its game


def call_plugin(function: Callable[..., Any], *arguments: object) -> Any:
    """Call a plug-in's function. Whatever it raises becomes a PluginError."""
    try:
        return function(*arguments)
    except (KeyboardInterrupt, PluginError):
        raise
    except BaseException as error:  # even sys.exit() must not close the window
        raise _with_location(error, function) from error


def contract_error(function: Callable[..., Any], complaint: str) -> PluginError:
    """The error for a function that ran, but did not do what the interface requires."""
    return PluginError(f"{_location_of(function)}: {complaint}")


def short_repr(value: object) -> str:
    """A plug-in's value, made fit for a one-line message."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 80
    shortener.maxtuple = shortener.maxlist = 16
    return _one_line(shortener.repr(value))


def _with_location(error: BaseException, function: Callable[..., Any]) -> PluginError:
    place, cause = _location_of(function), message_of(error)
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    for frame, line in walk_tb(error.__traceback__):
        if (file := frame.f_code.co_filename) in PLUGIN_FILES or file == own_file:
            place = _location(file, line, frame.f_code.co_name)
    name = type(error).__name__
    return PluginError(f"{place}: {name}: {cause}" if cause else f"{place}: {name}")


def message_of(error: BaseException) -> str:
    try:
        return _one_line(str(error))
    except Exception:  # the plug-in's own kind of exception may be faulty too
        return ""


def _location_of(function: Callable[..., Any]) -> str:
    if code := getattr(function, "__code__", None):
        return _location(code.co_filename, code.co_firstlineno, code.co_name)
    return getattr(function, "__name__", None) or short_repr(function)


def _location(file: str, line: int, function: str) -> str:
    return f"{Path(file).name}, line {line}" + ("" if function.startswith("<") else f", in {function}")


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_CAUSE else text[:LONGEST_CAUSE] + "…"
