"""Text as pictures. Sizes here are in pixels."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import chain
from math import ceil
from pathlib import Path

import fontpkg_inter
import pygame
import pygame.freetype

from gameui.showable import showable

FONT_FILE = str(fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf")
SEMIBOLD = 6 << 16  # FreeType's way to name the sixth weight of a variable font
SCRIPT_FONTS = (
    "segoeui", "microsoftyahei", "yugothic", "malgungothic", "nirmalaui", "leelawadeeui",  # Windows
    "arialunicodems", "notosanscjksc", "wenquanyizenhei", "notosans", "dejavusans",
)  # fmt: skip
SYMBOL_FONTS = ("dejavusans", "segoeuisymbol", "applesymbols", "notosanssymbols2", "symbola")
LONGEST_LINE = 600  # characters; more than the widest window holds
OVERSAMPLING, LARGEST_OVERSAMPLED = 4, 17  # times, and pixels


def start() -> None:
    pygame.font.init()
    pygame.freetype.init()


@cache
def _without_ligatures(file: str) -> bytes:
    """A font's contextual alternates would draw the x of 9x18 as a times sign, and -> as an arrow.

    pygame cannot switch that feature off, so its tag is changed to one that means nothing.
    """
    return Path(file).read_bytes().replace(b"calt", b"calx", 1)


@lru_cache(maxsize=48)
def _regular(size: int) -> pygame.Font:
    return pygame.Font(BytesIO(_without_ligatures(FONT_FILE)), max(1, size))


@cache
def _bold() -> pygame.freetype.Font:
    """One face serves every size, since FreeType spends a quarter of a frame on each that is opened."""
    # pygame.Font, which kerns, cannot choose a weight; it can only smear the regular one.
    face = pygame.freetype.Font(FONT_FILE, font_index=SEMIBOLD)
    face.pad = True
    return face


@cache
def _code_file() -> str:
    """The fixed-width font that comes with pygame-gui."""
    return str(files("pygame_gui.data") / "FiraCode-Regular.ttf")


@lru_cache(maxsize=16)
def _code(size: int) -> pygame.Font:
    return pygame.Font(BytesIO(_without_ligatures(_code_file())), max(1, size))


def drawable(text: str) -> str:
    """One line that any font can be given."""
    return showable(text[:LONGEST_LINE])


def _render(font: pygame.Font, text: str, colour: str) -> pygame.Surface:
    """Text with no width, such as an accent alone, is drawn as empty, since pygame refuses it."""
    return font.render(text if font.size(text)[0] else "", True, colour)


@lru_cache(maxsize=128)
def rendered_code(text: str, size: int, colour: str) -> pygame.Surface:
    return _render(_code(size), drawable(text), colour)


@lru_cache(maxsize=1024)
def _file_with(character: str) -> str:
    """The fixed-width font or, for a chess piece or a die, one that has it."""
    ours = (_code_file(), FONT_FILE)
    candidates = chain(ours, filter(None, map(pygame.font.match_font, SYMBOL_FONTS)))
    return next((file for file in candidates if _face(file).get_metrics(character)[0]), ours[0])


def face_with(character: str) -> pygame.freetype.Font | None:
    """The window's font or, for a letter that it lacks, one of the system's that has it."""
    files = chain([FONT_FILE], filter(None, map(pygame.font.match_font, (*SCRIPT_FONTS, *SYMBOL_FONTS))))
    return next((_face(file) for file in files if _face(file).get_metrics(character)[0]), None)


@cache
def _face(file: str) -> pygame.freetype.Font:
    return pygame.freetype.Font(file, 12)


@lru_cache(maxsize=1024)
def glyph(character: str, size: int, colour: str) -> tuple[pygame.Surface, tuple[float, float]]:
    """One character of fixed-width text, and where its corner goes, from the middle of its baseline."""
    face = _face(_file_with(character))
    picture, bounds = face.render(character, colour, size=size)
    metrics = face.get_metrics(character, size=size)[0]
    return picture, (bounds.x - metrics[4] / 2 if metrics else -bounds.width / 2, -bounds.y)


def _oversampling(size: int) -> int:
    """Fonts round each letter's width to whole pixels, which spaces small text unevenly.

    So small text is drawn several times too large, and shrunk.
    """
    return OVERSAMPLING if size <= LARGEST_OVERSAMPLED else 1


def _measure(text: str, size: int, bold: bool) -> int:
    text, times = drawable(text), _oversampling(size)
    large = max(1, size) * times
    return ceil((_bold().get_rect(text, size=large).width if bold else _regular(large).size(text)[0]) / times)


@lru_cache(maxsize=1024)
def rendered(text: str, size: int, colour: str, bold: bool = False) -> pygame.Surface:
    text, times = drawable(text), _oversampling(size)
    large = max(1, size) * times
    if bold:
        picture, bounds = _bold().render(text, colour, size=large)
        baseline = bounds.top
    else:
        picture, baseline = _render(_regular(large), text, colour), _regular(large).get_ascent()
    return picture if times == 1 else _shrunk(picture, times, baseline, colour)


def _shrunk(picture: pygame.Surface, times: int, baseline: int, colour: str) -> pygame.Surface:
    """The baseline is put on the edge of a pixel, so that the letters' feet stay sharp."""
    drop = -baseline % times
    width, height = ceil(picture.width / times), ceil((picture.height + drop) / times)
    padded = pygame.Surface((width * times, height * times), pygame.SRCALPHA)
    padded.fill((*pygame.Color(colour)[:3], 0))  # or the edges would go dark
    padded.blit(picture, (0, drop), special_flags=pygame.BLEND_RGBA_MAX)
    return pygame.transform.smoothscale(padded, (width, height))


@lru_cache(maxsize=2048)
def width_of(text: str, size: int, bold: bool = False) -> int:
    return _measure(text, size, bold)


@lru_cache(maxsize=512)
def shortened(text: str, size: int, width: int, bold: bool = False) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    text = drawable(text)
    whole = width_of(text, size, bold)
    if whole <= max(width, 0):
        return text
    text = text[: max(0, len(text) * width // whole + 8)]
    while text and _measure(text + "…", size, bold) > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=128)
def wrapped(text: str, size: int, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    used = 0
    for word in text.split(" "):
        # Words are measured alone, since most have been before. Each may be a pixel short by rounding.
        used += width_of(f" {word}", size) + 1
        if lines and used <= width:
            lines[-1] += f" {word}"
        else:
            lines += _pieces(drawable(word), size, width)
            used = width_of(lines[-1], size)
    return tuple(lines)


def _pieces(word: str, size: int, width: int) -> list[str]:
    """A word, such as a long path, broken into pieces that each fit a line."""
    if width_of(word, size) <= width:
        return [word]
    cut = max(1, len(shortened(word, size, width)) - 1)
    return [word[:cut], *(_pieces(word[cut:], size, width) if word[cut:] else ())]
