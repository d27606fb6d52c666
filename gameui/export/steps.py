"""A search's steps as an animated GIF, or as a folder with one picture for each."""

import re
import shutil
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path
from secrets import token_hex

from engines.errors import quoted
from engines.system.background import CancelToken
from engines.system.files import (
    HEADER_BYTES,
    TEMPORARY_FILES,
    cause_of,
    check_replaceable,
    check_writable,
    with_retries,
    write_atomically,
    write_error,
)
from gameui import outputs
from gameui.export.exported_steps import ExportedSteps

FRAME_NAME = re.compile(r"frame-\d{4}\.png")
FILE_MANAGERS_FILES = ("thumbs.db", "desktop.ini", ".ds_store")  # they appear in any folder that is opened


@dataclass(frozen=True)
class StepFormat:
    name: str
    purpose: str
    suffix: str  # a folder has none
    check_target: Callable[[Path], None]
    write: Callable[[ExportedSteps, Path, CancelToken], Iterator[int]]

    def check(self, steps: ExportedSteps) -> None:
        from gameui.export.pictures.steps import check_size  # it loads pygame

        check_size(steps)

    def save(self, steps: ExportedSteps, path: Path, token: CancelToken) -> Generator[int, None, None]:
        """Yields how many frames are drawn so far. If it is cancelled, what was at `path` is kept."""
        self.check(steps)
        self.check_target(path)
        yield from self.write(steps, path, token)


def _write_gif(steps: ExportedSteps, path: Path, token: CancelToken) -> Iterator[int]:
    from gameui.export.pictures.animation import GifWriter, frames_of

    gif, count = GifWriter(len(steps.numbers)), 0
    for count, frame in enumerate(frames_of(steps, token), 1):
        gif.add(frame)
        yield count
    if count == len(steps.numbers):
        write_atomically(path, gif.finished())


def _write_frames(steps: ExportedSteps, folder: Path, token: CancelToken) -> Iterator[int]:
    """They are drawn in a temporary folder, so that those of two exports are never mixed."""
    from gameui.export.pictures.animation import as_png, frames_of

    is_new, temporary = not folder.exists(), folder / TEMPORARY_FILES.replace("*", token_hex(6))
    try:
        temporary.mkdir(parents=True)
        count = 0
        for count, frame in enumerate(frames_of(steps, token), 1):
            (temporary / f"frame-{count:04}.png").write_bytes(as_png(frame))
            yield count
        if count == len(steps.numbers):
            for earlier in earlier_frames(folder):
                with_retries(earlier.unlink)
            for new in temporary.iterdir():
                with_retries(new.rename, folder / new.name)
    except OSError as error:
        raise write_error(folder, cause_of(error)) from None
    finally:
        shutil.rmtree(temporary, ignore_errors=True)
        if is_new:
            with suppress(OSError):  # this fails, as it should, if the frames are in it
                folder.rmdir()


def earlier_frames(folder: Path) -> list[Path]:
    """The files that new frames would replace. A folder that holds anything else is refused."""
    try:
        if not folder.is_dir():
            check_writable(folder)
            if folder.exists():
                raise write_error(folder, "it is a file, and frames need a folder")
            return []
        check_writable(folder / "frame-0001.png")
        files = [each for each in sorted(folder.iterdir()) if not _is_ignored(each.name)]
        other = next((each for each in files if not _is_frame(each)), None)
    except OSError as error:
        raise write_error(folder, cause_of(error)) from None
    if other:
        name = quoted(other.name)
        raise write_error(
            folder, f"it holds {name}, which is no exported frame; choose a new or empty folder"
        )
    return files


def _check_folder(folder: Path) -> None:
    earlier_frames(folder)


def _is_ignored(name: str) -> bool:
    return name.lower() in FILE_MANAGERS_FILES or fnmatch(name, TEMPORARY_FILES)


def _is_frame(path: Path) -> bool:
    if not (FRAME_NAME.fullmatch(path.name) and path.is_file()):
        return False
    with path.open("rb") as file:
        return bool(outputs.FRAME_PNG.recognises(file.read(HEADER_BYTES)))


GIF = StepFormat(
    "GIF",
    "A moving picture of the steps, each with a caption.",
    ".gif",
    lambda path: check_replaceable(path, outputs.STEPS_GIF),
    _write_gif,
)
FRAMES = StepFormat(
    "Frames", "A new folder with a PNG for each step, all of one size.", "", _check_folder, _write_frames
)
