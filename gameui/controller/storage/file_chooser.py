"""Choosing a file to save or to open: the folder on show, and what a typed name means there."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from platformdirs import user_documents_dir

from engines.errors import InputError, quoted
from engines.plugins.loading import unquoted
from engines.system.files import check_writable
from gameui.showable import showable

MAX_READ = 50_000  # of a folder's entries; any other file can still be typed
UP = ".."

GAME_SUFFIXES = (".pgn", ".pdn")
PROGRAM_FOLDER = Path(__file__).parents[3]


@dataclass(frozen=True)
class Listed:
    name: str  # as the system has it, which need not be valid text
    is_folder: bool

    @property
    def label(self) -> str:
        return showable(self.name) + (os.sep if self.is_folder else "")


class FileChooser:
    """Its methods raise InputError with the cause, and then change nothing."""

    def __init__(self, folder: Path | None, suffixes: Sequence[str], saving: bool) -> None:
        """`suffixes` are in lower case. A name to save under gets the first, unless it has one of them.

        With no suffixes, it names a new folder.
        """
        self._suffixes, self._saving = tuple(suffixes), saving
        self.folder, self.is_cut_short = Path(os.sep), False
        self.listing: list[Listed] = []
        # A double click starts in the program's own folder, which is no place for people's files.
        here = None if Path(os.curdir).absolute() == PROGRAM_FOLDER else os.curdir
        for candidate in filter(None, (folder, here, _documents_folder(), "~", os.sep)):
            try:
                self.go_to(_expanded(str(candidate)))
                break
            except InputError:
                continue

    def go_to(self, folder: Path) -> None:
        try:
            folder = folder.resolve()
            with os.scandir(folder) as entries:
                found = [Listed(each.name, _is_folder(each)) for each in islice(entries, MAX_READ + 1)]
        except (OSError, RuntimeError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(
                f"cannot open the folder {quoted(folder.name or str(folder))}: {cause}"
            ) from None
        wanted = (
            each
            for each in found
            if not each.name.startswith(".") and (each.is_folder or self._has_suffix(each.name))
        )
        self.folder, self.is_cut_short = folder, len(found) > MAX_READ
        self.listing = [Listed(UP, True)] if folder.parent != folder else []
        self.listing += sorted(wanted, key=lambda each: (not each.is_folder, each.name.casefold(), each.name))

    def first_starting(self, text: str) -> int | None:
        start = text.casefold()
        return next(
            (index for index, each in enumerate(self.listing) if each.name.casefold().startswith(start)), None
        )

    def path_typed(self, text: str) -> Path:
        """With no text, it is the folder on show."""
        return self.folder / _expanded(unquoted(text))

    def take_typed(self, text: str) -> Path | None:
        """The file that a name or a path means. If it means a folder, go there instead."""
        name = unquoted(text)
        if not name:
            raise InputError("type a name" if self._saving else "choose a file, or type its name")
        return self._take(self.path_typed(text), is_folder=name.endswith(("/", os.sep)))

    def take_listed(self, listed: Listed) -> Path | None:
        return self._take(self.folder / listed.name, listed.is_folder)

    def _take(self, path: Path, is_folder: bool) -> Path | None:
        if is_folder or _is_folder(path):
            self.go_to(path)
            return None
        if self._saving:
            if self._suffixes and path.suffix.lower() in GAME_SUFFIXES and not self._has_suffix(path.name):
                raise InputError(f"this cannot be saved as {path.suffix}, but as {', '.join(self._suffixes)}")
            if self._suffixes and not self._has_suffix(path.name):
                path = path.with_name(path.name + self._suffixes[0])
            check_writable(path)
            return path
        for candidate in (path, *(path.with_name(path.name + suffix) for suffix in self._suffixes)):
            if os.path.isfile(candidate):  # noqa: PTH113  # Path's own raises where it may not look
                return candidate
        raise InputError(f"there is no file {quoted(path.name)} in that folder")

    def _has_suffix(self, name: str) -> bool:
        return name.lower().endswith(self._suffixes)


def _documents_folder() -> str | None:
    try:
        return user_documents_dir()
    except RuntimeError:  # there is no home folder
        return None


def _expanded(name: str) -> Path:
    try:
        return Path(name).expanduser()
    except RuntimeError:  # no such user, so it is just a name
        return Path(name)


def _is_folder(entry: Path | os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False
