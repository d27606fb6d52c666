"""The settings file: TOML that people may edit, with a table for each part of the program.

Nothing here raises because of the file. Each problem is reported in one line, and the defaults are used.
"""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

from engines.errors import InputError, quoted, unknown_name
from engines.system.files import decode_text, home, with_retries, write_atomically

VERSION = 1
LARGEST_FILE = 2**20
HEADER = f"""\
# Plyscope's settings. Edit them freely: your comments are kept.
# Delete a line to get its default back, or the whole file to get them all.

version = {VERSION}
"""
KIND_WORDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text in quotes"}

T = TypeVar("T", bool, int, float, str)


@dataclass(frozen=True)
class Setting(Generic[T]):
    """One value, which has the type of its default."""

    table: str
    name: str
    default: T
    comment: str = ""  # written above it in the file
    check: Callable[[T], T] = lambda value: value  # tidies a value, or raises InputError with the reason

    def read(self, value: Any) -> T:
        kind = type(self.default)
        value = value if kind is str else _unquoted(value)
        if type(value) is not kind and not (kind is float and type(value) is int and abs(value) < 2**63):
            raise InputError(f"it must be {KIND_WORDS[kind]}")
        return self.check(kind(value))


def _unquoted(value: Any) -> Any:
    """A number, true or false that somebody has put in quotes. Anything else is returned as it is."""
    if isinstance(value, str) and re.fullmatch(r"true|false|[0-9]{1,9}(\.[0-9]+)?", value.strip().lower()):
        with suppress(ValueError):  # a leading zero
            return tomllib.loads(f"value = {value.strip().lower()}")["value"]
    return value


def one_of(*choices: str) -> Callable[[str], str]:
    def check(text: str) -> str:
        plain = " ".join(unicodedata.normalize("NFKC", text).lower().split()).removesuffix(".")
        if plain not in choices:
            raise unknown_name("value", text, choices)
        return plain

    return check


class DamagedError(InputError):
    """The file is not TOML, or not a settings file."""


class Settings:
    """The values of some settings, as the file had them when this was made."""

    def __init__(self, known: Sequence[Setting[Any]], report: Callable[[str], None]) -> None:
        self.path = home() / "settings.toml"
        self._known = known
        self._report = report
        self._reported: set[str] = set()
        self._values: dict[Setting[Any], Any] = {}
        found = self._load()
        self._lacks_a_table = found is not None and any(
            _key_in(found[1], each.table) not in found[1] for each in known
        )
        for table in dict.fromkeys(each.table for each in known):
            self._read_table(table, found[1].get(_key_in(found[1], table), {}) if found else {})

    def __getitem__(self, setting: Setting[T]) -> T:
        value: T = self._values.get(setting, setting.default)
        return value

    def write_missing_tables(self) -> None:
        """Write out any table that the file lacks, with its comments, so that people can find and edit it."""
        if self._lacks_a_table:
            self.change({})

    def change(self, values: Mapping[Setting[Any], Any]) -> None:
        """Use these values, and save them if that can be done. Raises InputError for a bad one."""
        values = {setting: setting.read(value) for setting, value in values.items()}
        self._values |= values
        # Read again, since a person or another Plyscope may have changed something else meanwhile.
        if (found := self._load()) is None:
            return
        try:
            text = self._edited(found[0], values)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self.path, text.encode())
            self._lacks_a_table = False
        except OSError as error:
            self._report_once(
                f"settings are not saved: cannot make {str(self.path.parent)!r}: {error.strerror}"
            )
        except InputError as error:
            self._report_once(f"settings are not saved: {error}")

    def _load(self) -> tuple[str, dict[str, Any]] | None:
        """The file's text and its tables, or None if it must be neither used nor written."""
        try:
            text, tables = _parse(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return "", {}
        except OSError as error:
            self._report_once(f"cannot read {self._name}: {error.strerror}; using the defaults")
            return None
        except DamagedError as error:
            return ("", {}) if self._set_aside(str(error)) else None
        if tables.get("version", VERSION) > VERSION:
            self._report_once(
                f"{self._name} is from a newer Plyscope, so it is left alone; using the defaults"
            )
            return None
        return text, tables

    def _read_table(self, table: str, entries: Any) -> None:
        if not isinstance(entries, dict):
            self._report_once(f"{self._name}: {table} must be a table, headed [{table}]; using its defaults")
            return
        for setting in self._known:
            if setting.table == table and (key := _key_in(entries, setting.name)) in entries:
                try:
                    self._values[setting] = setting.read(entries[key])
                except InputError as error:
                    default = str(setting.default)
                    shown = quoted(default) if isinstance(setting.default, str) else default.lower()
                    self._report_once(f"{self._name}: {table}.{setting.name}: {error} (using {shown})")

    def _edited(self, text: str, values: Mapping[Setting[Any], Any]) -> str:
        import tomlkit  # slow to import and to parse with, but it keeps comments
        from tomlkit.exceptions import TOMLKitError

        try:
            document = tomlkit.parse(text.replace("\r\n", "\n") if text.strip() else HEADER)
        except TOMLKitError as error:
            raise InputError(f"cannot edit {self._name}: {error}") from None
        document.setdefault("version", VERSION)
        for name in dict.fromkeys(
            each.table for each in self._known if _key_in(document, each.table) not in document
        ):
            table = tomlkit.table()
            for setting in (each for each in self._known if each.table == name):
                if setting.comment and table:
                    table.add(tomlkit.nl())
                for line in setting.comment.splitlines():
                    table.add(tomlkit.comment(line))
                table.add(setting.name, setting.default)
            document.add(name, table)
        for setting, value in values.items():
            entries = document.setdefault(_key_in(document, setting.table), {})
            if not isinstance(entries, MutableMapping):
                raise InputError(f"{setting.table} in {self._name} is not a table")
            entries[_key_in(entries, setting.name)] = value
        return document.as_string().replace("\n", "\r\n" if "\r\n" in text else "\n")

    def _set_aside(self, damage: str) -> bool:
        names = (self.path.with_name(f"settings.damaged-{number}.toml") for number in count(1))
        try:
            kept = with_retries(self.path.rename, next(name for name in names if not name.exists()))
        except OSError:
            self._report_once(f"{self._name} is damaged ({damage}), and is left alone; using the defaults")
            return False
        self._report(f"{self._name} is damaged ({damage}), and is kept as {kept.name}; using the defaults")
        return True

    @property
    def _name(self) -> str:
        return repr(str(self.path))

    def _report_once(self, message: str) -> None:
        """Once only: a window may try to save at every click."""
        if message not in self._reported:
            self._reported.add(message)
            self._report(message)


def _key_in(entries: Mapping[str, Any], name: str) -> str:
    """The name of a setting or a table, as the person spelled it."""
    alike = (key for key in entries if key.lower().replace("-", "_") == name)
    return name if name in entries else next(alike, name)


def _toml_in(text: str) -> tuple[str, dict[str, Any]]:
    """Text from a web page or a chat may have no-break spaces, or a Markdown fence, which TOML forbids."""
    try:
        return text, tomllib.loads(text)
    except ValueError:
        tidied = re.sub(r"(?m)^```\w*[ \t]*(?=\r?$)", "", text).replace("\xa0", " ")
        return tidied, tomllib.loads(tidied)


def _parse(path: Path) -> tuple[str, dict[str, Any]]:
    with path.open("rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise DamagedError(f"it is larger than {LARGEST_FILE // 2**20} MB")
    # This is read at every start. ASCII, which is what we write, need not wait for the library's import.
    text = data.decode("ascii") if data.isascii() else decode_text(data)
    if "\0" in text:
        raise DamagedError("it is not text")
    text = text.rstrip("\x1a") if "\n" in text else text.replace("\r", "\n")
    try:
        text, tables = _toml_in(text)
    except (ValueError, RecursionError) as error:
        raise DamagedError(str(error)) from None
    version = tables["version"] = _unquoted(tables.get("version", VERSION))
    if type(version) is not int or version < 1:
        raise DamagedError("its version is not a whole number from 1 up")
    return text, tables
