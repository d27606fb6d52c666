"""Who takes part: the entries that a list of players, files and folders stands for."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engines.catalog import player_named
from engines.errors import InputError, quoted
from engines.model.game import GameDefinition
from engines.plugins.loading import is_plugin_path, unquoted
from engines.traced.source import FileSpec, names_a_file

MAX_FILES = 1000
NOT_ENTRIES = ("__pycache__", "__MACOSX", "site-packages", "__init__.py")


class Entry(NamedTuple):
    name: str  # no two in a tournament have the same
    spec: str  # as `player_named` reads it; for a file, with its full path
    is_file: bool = False
    failure: str = ""  # why it could not be loaded, in which case it forfeits every game


def entries_in(words: Sequence[str], game: GameDefinition) -> list[Entry]:
    """In the order given, and a folder's files by name. No entry's file is run here."""
    entries: list[Entry] = []
    for word in words:
        entries += _entries_of(word, game)
    # A file that is named twice plays once. A built-in player may meet itself.
    distinct = {entry.spec if entry.is_file else place: entry for place, entry in enumerate(entries)}
    return _with_distinct_names(list(distinct.values()))


def files_in(folder: Path) -> list[Path]:
    """The Python files in a folder and in those below it, since a class often has a folder for each."""
    files = []
    for file in _walk(folder):
        files.append(file)
        if len(files) > MAX_FILES:
            raise InputError(f"the folder {quoted(folder.name)} has more than {MAX_FILES:,} Python files")
    if not files:
        raise InputError(f"the folder {quoted(folder.name or str(folder))} has no Python files")
    return sorted(files, key=lambda file: (file.as_posix().casefold(), file))


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read the folder {quoted(str(error.filename))}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        is_environment = "pyvenv.cfg" in names
        folders[:] = [] if is_environment else filter(_may_be_entry, folders)
        if not is_environment:
            files = (Path(parent, name) for name in names if is_plugin_path(name) and _may_be_entry(name))
            yield from filter(os.path.isfile, files)


def _may_be_entry(name: str) -> bool:
    return not name.startswith(".") and name not in NOT_ENTRIES


def _entries_of(word: str, game: GameDefinition) -> list[Entry]:
    if not unquoted(word):
        raise InputError("an entry needs a name")
    path = Path(os.path.abspath(os.path.expanduser(unquoted(word))))  # noqa: PTH100, PTH111  # Path's may raise
    is_folder = os.path.isdir(path)  # noqa: PTH112
    if names_a_file(word) and not is_folder:
        file = FileSpec.read(word)
        return [Entry(str(file._replace(path=Path(file.path.name))), str(file), is_file=True)]
    try:
        if not names_a_file(word):
            if player_named(word, game).is_human:
                raise InputError("a tournament needs computer players, not human")
            return [Entry(" ".join(word.split()), word)]
    except InputError:
        if not is_folder and ":" not in word[2:] and ("/" in word or os.sep in word):
            kind = "Python file" if os.path.exists(path) else "file"  # noqa: PTH110
            raise InputError(f"there is no {kind} or folder {unquoted(word)!r}") from None
        if not is_folder:
            raise
    return [
        Entry(file.relative_to(path).as_posix(), str(file.resolve()), is_file=True) for file in files_in(path)
    ]


def _with_distinct_names(entries: list[Entry]) -> list[Entry]:
    """Files of one name get as many of their folders as tell them apart. What is left is numbered."""

    def with_one_more_folder(entry: Entry) -> Entry:
        parts = Path(entry.spec).parts[1:]
        return entry._replace(name="/".join(parts[-entry.name.count("/") - 2 :]))

    while True:
        counts = Counter(entry.name for entry in entries)
        longer = [
            with_one_more_folder(each) if each.is_file and counts[each.name] > 1 else each for each in entries
        ]
        if longer == entries:
            break
        entries = longer
    seen = Counter[str]()
    for place, entry in enumerate(entries):
        seen[entry.name] += 1
        if seen[entry.name] > 1:
            entries[place] = entry._replace(name=f"{entry.name} ({seen[entry.name]})")
    return entries
