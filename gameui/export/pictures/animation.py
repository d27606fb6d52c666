"""The pictures of a search's steps in one palette, as a GIF or as PNG files. One frame is held at a time."""

from collections.abc import Iterable, Iterator
from io import BytesIO

import numpy as np
import pygame
from PIL import GifImagePlugin, Image, PngImagePlugin
from pygame import Surface

from engines.inspection.columns import Array
from engines.system.background import CancelToken
from gameui.export.exported_steps import ExportedSteps
from gameui.export.pictures.steps import pictures_of
from gameui.outputs import FRAME_TEXT, GIF_COMMENT

UNCHANGED = 255  # a GIF's last colour is transparent, and so shows the frame before
EXACT_COLOURS = 48  # the commonest: backgrounds, fills and the middles of letters
PALETTE_SAMPLES = 6  # frames
COLOURS_AT_ONCE = 2048
# In milliseconds. The more frames, the quicker they go.
WHOLE_GIF, SHORTEST_FRAME, LONGEST_FRAME, LAST_FRAME = 40_000, 200, 1500, 4000


def frames_of(steps: ExportedSteps, token: CancelToken) -> Iterator[Image.Image]:
    """They end early if the token is cancelled."""
    picture_at, numbers = pictures_of(steps), steps.numbers
    sampled = {
        numbers[(len(numbers) - 1) * index // (PALETTE_SAMPLES - 1)] for index in range(PALETTE_SAMPLES)
    }
    palette = Palette(
        picture_at(step) for step in sorted(sampled) if step == numbers[0] or not token.is_cancelled()
    )
    for step in numbers:
        if token.is_cancelled():
            return
        yield palette.applied_to(picture_at(step))


class Palette:
    """255 colours for all the frames: with a palette for each, what has not changed would flicker."""

    def __init__(self, samples: Iterable[Surface]) -> None:
        found = [np.unique(_packed(each), return_counts=True) for each in samples]
        colours, places = np.unique(np.concatenate([each for each, _ in found]), return_inverse=True)
        counts = np.bincount(places, np.concatenate([each for _, each in found]))
        by_count = _channels(colours[np.argsort(-counts, kind="stable")])
        spread = Image.fromarray(by_count[None]).quantize(
            UNCHANGED - EXACT_COLOURS, Image.Quantize.MAXCOVERAGE
        )
        others = np.array(spread.getpalette(), dtype=np.uint8).reshape(-1, 3)
        self._colours = np.concatenate([by_count[:EXACT_COLOURS], others])[:UNCHANGED]
        # Pillow's own mapping drops each channel's lowest bits, which would turn white to grey.
        self._nearest = np.full(2**24, UNCHANGED, dtype=np.uint8)

    def applied_to(self, picture: Surface) -> Image.Image:
        pixels = _packed(picture)
        new = np.unique(pixels[self._nearest[pixels] == UNCHANGED])
        for start in range(0, len(new), COLOURS_AT_ONCE):
            some = new[start : start + COLOURS_AT_ONCE]
            differences = _channels(some).astype(np.int32)[:, None] - self._colours
            self._nearest[some] = (differences**2).sum(axis=2).argmin(axis=1)
        frame = Image.frombytes("P", picture.size, self._nearest[pixels].tobytes())
        frame.putpalette(self._colours.tobytes().ljust(256 * 3, b"\0"))
        return frame


def _packed(picture: Surface) -> Array:
    """One number for each pixel, with red in its lowest byte."""
    return np.asarray(np.frombuffer(pygame.image.tobytes(picture, "RGBX"), dtype="<u4") & 0xFFFFFF)


def _channels(packed: Array) -> Array:
    return np.stack([packed, packed >> 8, packed >> 16], axis=1).astype(np.uint8)


def as_png(frame: Image.Image) -> bytes:
    file, label = BytesIO(), PngImagePlugin.PngInfo()
    label.add(b"tEXt", FRAME_TEXT)
    frame.save(file, "PNG", pnginfo=label)
    return file.getvalue()


class GifWriter:
    """Packs each frame as it comes. Pillow's `save_all` would first collect them all, unpacked."""

    def __init__(self, count: int) -> None:
        self._left, self._packed = count, bytearray()
        self._duration = min(max(WHOLE_GIF // count, SHORTEST_FRAME), LONGEST_FRAME)
        self._before: Array | None = None

    def add(self, frame: Image.Image) -> None:
        pixels, self._left = np.asarray(frame), self._left - 1
        options = {"duration": self._duration if self._left else LAST_FRAME, "disposal": 1}
        if self._before is None:
            header, _ = GifImagePlugin.getheader(frame, info={"loop": 0, "comment": GIF_COMMENT})
            self._packed += b"".join(header)
        else:
            changes = np.where(pixels == self._before, np.uint8(UNCHANGED), pixels)
            frame = Image.frombytes("P", frame.size, changes.tobytes())
            options["transparency"] = UNCHANGED
        self._packed += b"".join(GifImagePlugin.getdata(frame, (0, 0), **options))
        self._before = pixels

    def finished(self) -> bytes:
        return bytes(self._packed + b";")  # the format's mark of the end
