"""Files: writing one so that nothing is lost, decoding one, and the folder that holds a person's own."""

import logging
import os
import re
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePath
from secrets import token_hex
from typing import BinaryIO, TypeVar

from platformdirs import user_data_path

from engines.errors import InputError

TEMPORARY_FILES = ".plyscope-*.tmp"
READ_BYTES = 2**20
HEADER_BYTES = 65_536  # enough to recognise a file's kind
# Tried in order, unless a byte-order mark names the encoding. Latin-1 has a letter for every byte, so a
# name in some other code page cannot cost a file its moves.
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]

IS_WINDOWS = sys.platform == "win32"
NOT_IN_WINDOWS_NAMES = re.compile(r'[<>:"|?*\x00-\x1f]')
WINDOWS_DEVICES = re.compile(
    r"(CON|CONIN\$|CONOUT\$|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³]) *(?:\..*)?", re.IGNORECASE
)
LONGEST_WINDOWS_NAME = 255
RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)

T = TypeVar("T")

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
        raise write_error(path, cause_of(error)) from None
    if header and not kind.recognises(header):
        raise write_error(
            path, f"it is not {kind.name}, and what it holds would be lost; choose another name"
        )


def check_writable(path: Path) -> None:
    """Raise the InputError that writing would, as far as that can be known beforehand."""
    check_name(path)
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


def check_name(path: PurePath) -> None:
    """Windows takes some names for a device or for a hidden part of a file, and the data would be lost."""
    if not IS_WINDOWS:
        return
    for name in path.parts[1:] if path.anchor else path.parts:
        if sign := NOT_IN_WINDOWS_NAMES.search(name):
            raise write_error(path, f"Windows does not allow {sign[0]!r} in a name")
        if len(name) > LONGEST_WINDOWS_NAME:
            raise write_error(path, "the name is too long")
        if device := WINDOWS_DEVICES.fullmatch(name):
            raise write_error(path, f"Windows keeps the name {device[1].upper()} for a device")
    if path.name.endswith((".", " ")) and path.name != "..":
        raise write_error(path, "Windows does not allow a name to end in a dot or a space")


def with_retries(action: Callable[..., T], *arguments: object) -> T:
    """For moving or deleting a file, which Windows refuses while any program has it open.

    Antivirus and sync programs open every new file for a moment.
    """
    for seconds in RETRY_SECONDS if IS_WINDOWS else ():
        with suppress(PermissionError):
            return action(*arguments)
        time.sleep(seconds)
    return action(*arguments)


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards the file holds all of `data` or, if InputError is raised, what it held before."""
    check_writable(path)
    target = path.resolve()  # a link stays a link
    temporary = target.with_name(TEMPORARY_FILES.replace("*", token_hex(6)))
    try:
        with temporary.open("xb") as file:
            _fill(file, data)
        with suppress(OSError):  # the file may be new, and not every disk keeps permissions
            shutil.copymode(target, temporary)
        try:
            with_retries(temporary.replace, target)
        except PermissionError:
            if not (IS_WINDOWS and target.exists()):
                raise
            _overwrite(target, data)
    except OSError as error:
        raise write_error(path, cause_of(error)) from None
    finally:
        with suppress(OSError):
            with_retries(temporary.unlink)


def _overwrite(path: Path, data: bytes) -> None:
    """A program that keeps a file open for reading stops it being replaced, but not being written to."""
    with path.open("r+b") as file:
        before = file.read()
    try:
        with path.open("r+b") as file:
            _fill(file, data)
    except OSError:
        with path.open("r+b") as file:
            _fill(file, before)
        raise


def _fill(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.truncate()
    file.flush()
    os.fsync(file.fileno())


def cause_of(error: OSError) -> str:
    """Why a file could not be written. Windows says only "Permission denied" of one that Excel has open."""
    cause = error.strerror or str(error)
    is_in_use = IS_WINDOWS and isinstance(error, PermissionError) and Path(error.filename or "").is_file()
    return f"{cause}; close it in any other program" if is_in_use else cause


def write_error(path: PurePath, cause: str) -> InputError:
    return InputError(f"cannot write {str(path)!r}: {cause}")


def home() -> Path:
    """The folder, which may not exist yet. PLYSCOPE_HOME moves it."""
    moved = os.environ.get("PLYSCOPE_HOME")
    try:
        return Path(moved).expanduser().absolute() if moved else user_data_path("plyscope", appauthor=False)
    except RuntimeError:
        raise InputError("there is no home folder: set PLYSCOPE_HOME to the full path of a folder") from None


def read_at_most(file: BinaryIO, size: int) -> bytes:
    """`file.read(size)` would first set aside that many bytes, which Windows counts as memory in use."""
    pieces = []
    for start in range(0, size, READ_BYTES):
        pieces.append(file.read(min(size - start, READ_BYTES)))
        if len(pieces[-1]) < READ_BYTES:
            break
    return b"".join(pieces)


def decode_text(data: bytes) -> str:
    from bs4 import UnicodeDammit  # a start that reads no file need not wait for it

    return UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""
