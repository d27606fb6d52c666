"""Writing a file so that a failure loses nothing."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from engines.errors import InputError

DRAFTS = ".plyscope-*.tmp"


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
    raise _refusal(path, cause)


def write_atomically(path: Path, data: bytes) -> None:
    """Afterwards the file holds all of `data` or, if InputError is raised, what it held before."""
    check_writable(path)
    target = path.resolve()  # a link stays a link
    draft = target.with_name(DRAFTS.replace("*", token_hex(6)))
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # the file may be new, and not every disk keeps permissions
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _refusal(path, error.strerror or str(error)) from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _refusal(path: Path, cause: str) -> InputError:
    return InputError(f"cannot write {str(path)!r}: {cause}")
