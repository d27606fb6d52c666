"""Turns whatever goes wrong in a plug-in into one line that says where."""

import reprlib
from collections.abc import Callable
from pathlib import Path
from traceback import walk_tb
from typing import Any

from engines.errors import PluginError

LONGEST_CAUSE = 300
PLUGIN_FILES: set[str] = set()  # one plug-in may call another, as a player calls its game


def call(function: Callable[..., Any], *arguments: object) -> Any:
    """Run a plug-in's code."""
    try:
        return function(*arguments)
    except (KeyboardInterrupt, PluginError):
        raise
    except BaseException as error:  # even sys.exit() must not close the window
        raise _located(error, function) from error


def broken(function: Callable[..., Any], complaint: str) -> PluginError:
    """The error for a function that ran, but did not keep its promise."""
    return PluginError(f"{_place_of(function)}: {complaint}")


def brief(value: object) -> str:
    """A plug-in's value, made fit for a one-line message."""
    shortener = reprlib.Repr()
    shortener.maxstring = shortener.maxother = 80
    shortener.maxtuple = shortener.maxlist = 16
    return _one_line(shortener.repr(value))


def _located(error: BaseException, function: Callable[..., Any]) -> PluginError:
    place, cause = _place_of(function), _words_of(error)
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    for frame, line in walk_tb(error.__traceback__):
        if (file := frame.f_code.co_filename) in PLUGIN_FILES or file == own_file:
            place = _place(file, line, frame.f_code.co_name)
    return PluginError(f"{place}: {type(error).__name__}{': ' * bool(cause)}{cause}")


def _words_of(error: BaseException) -> str:
    try:
        return _one_line(str(error))
    except Exception:  # the plug-in's own kind of exception may be faulty too
        return ""


def _place_of(function: Callable[..., Any]) -> str:
    if code := getattr(function, "__code__", None):
        return _place(code.co_filename, code.co_firstlineno, code.co_name)
    return getattr(function, "__name__", None) or brief(function)


def _place(file: str, line: int, function: str) -> str:
    return f"{Path(file).name}, line {line}" + ("" if function.startswith("<") else f", in {function}")


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_CAUSE else text[:LONGEST_CAUSE] + "…"
