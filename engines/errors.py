"""The errors that bad input causes, and helpers to word them."""

from collections.abc import Iterable
from difflib import get_close_matches

LONGEST_QUOTE = 60


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""


class UnreadableError(InputError):
    """The text is not in the game's notation at all."""


class IllegalError(InputError):
    """The text can be read, but the rules do not allow that move or position."""


class AmbiguousError(IllegalError):
    """The text fits more than one legal move."""


class PlayerFileError(InputError):
    """A file that a player needs cannot be used."""


class NetworkError(PlayerFileError):
    """A player's network cannot be used."""


class DatabaseError(PlayerFileError):
    """A player's database of training games cannot be used."""


class NoDatabaseError(DatabaseError):
    """No games have been trained yet."""


class PluginError(InputError):
    """A plug-in raised an exception or did not follow the interface. The message says where, and why."""


def quoted(text: str) -> str:
    """The user's text in quotes, shortened and escaped for a one-line message."""
    return repr(text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…")


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not in a list, with the nearest one if it looks like a typo."""
    names = list(known)
    nearest = get_close_matches(name[:LONGEST_QUOTE].lower(), names, n=1)
    advice = f"did you mean {nearest[0]}?" if nearest else f"choose from {', '.join(names)}"
    return InputError(f"unknown {kind} {quoted(name)}; {advice}")


def describe_error(error: BaseException) -> str:
    """One line about any exception, to show to the user."""
    if isinstance(error, PluginError | NetworkError):
        return str(error)
    message = next(iter(str(error).splitlines()), "")
    return f"{type(error).__name__}: {message}" if message else type(error).__name__
