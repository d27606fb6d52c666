"""Files: writing one so that nothing is lost, decoding one, and the folder that holds a person's own."""

import logging
import os
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from secrets import token_hex

from platformdirs import user_data_path

from engines.errors import InputError

TEMPORARY_FILES = ".plyscope-*.tmp"
HEADER_BYTES = 65_536  # enough to recognise a file's kind
# Tried in order, unless a byte-order mark names the encoding. Latin-1 has a letter for every byte, so a
# name in some other code page cannot cost a file its moves.
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]

# The library warns that an empty file has characters that it could not decode.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass(frozen=True)
class FileKind:
    name: str  # as in "it is not a saved game"
    recognises: Callable[[bytes], object]  # given a file's first bytes

    @staticmethod
    def starting_with(name: str, pattern: bytes) -> "FileKind":
        """Text that starts with this pattern, after the byte-order mark that an editor may have added."""
        return FileKind(name, re.compile(rb"(?:\xef\xbb\xbf)?" + pattern, re.DOTALL).match)


def check_replaceable(path: Path, kind: FileKind) -> None:
    """As `check_writable`, and refuse a file that holds anything but an earlier output of this kind."""
    check_writable(path)
    try:
        with path.open("rb") as file:
            header = file.read(HEADER_BYTES)
    except FileNotFoundError:
        return
    except OSError as error:
        raise write_error(path, error.strerror or str(error)) from None
    if header and not kind.recognises(header):
        raise write_error(
            path, f"it is not {kind.name}, and what it holds would be lost; choose another name"
        )


def check_writable(path: Path) -> None:
    """Raise the InputError that writing would, as far as that can be known beforehand."""
    try:
        target = path.resolve()
        if target.is_dir():
            cause = "it is a folder"
        elif not target.parent.is_dir():
            cause = "its folder does not exist"
        elif target.exists() and not target.is_file():
            cause = "it is not an ordinary file"
        elif target.exists() and not os.access(target, os.W_OK):
            cause = "it is read-only"
        elif not os.access(target.parent, os.W_OK):
            cause = "its folder is read-only"
        else:
            return
    except (OSError, ValueError, RuntimeError) as error:  # a name too long or with a NUL; a loop of links
        cause = getattr(error, "strerror", None) or str(error)
    raise write_error(path, cause)


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards the file holds all of `data` or, if InputError is raised, what it held before."""
    check_writable(path)
    target = path.resolve()  # a link stays a link
    temporary = target.with_name(TEMPORARY_FILES.replace("*", token_hex(6)))
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # the file may be new, and not every disk keeps permissions
            shutil.copymode(target, temporary)
        temporary.replace(target)
    except OSError as error:
        raise write_error(path, error.strerror or str(error)) from None
    finally:
        with suppress(OSError):
            temporary.unlink()


def write_error(path: Path, cause: str) -> InputError:
    return InputError(f"cannot write {str(path)!r}: {cause}")


def home() -> Path:
    """The folder, which may not exist yet. PLYSCOPE_HOME moves it."""
    moved = os.environ.get("PLYSCOPE_HOME")
    try:
        return Path(moved).expanduser().absolute() if moved else user_data_path("plyscope", appauthor=False)
    except RuntimeError:
        raise InputError("there is no home folder: set PLYSCOPE_HOME to the full path of a folder") from None


def decode_text(data: bytes) -> str:
    from bs4 import UnicodeDammit  # a start that reads no file need not wait for it

    return UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""
