"""Text as pictures. Sizes here are in pixels."""

from functools import lru_cache
from importlib.resources import files

import fontpkg_inter
import pygame
import pygame.freetype

FONT_FILE = str(fontpkg_inter.ROOT / "files" / "Inter[opsz,wght].ttf")
SEMIBOLD = 6 << 16  # FreeType's way to name the sixth weight of a variable font


def start() -> None:
    pygame.font.init()
    pygame.freetype.init()


@lru_cache(maxsize=48)
def _regular(size: int) -> pygame.Font:
    return pygame.Font(FONT_FILE, max(1, size))


@lru_cache(maxsize=48)
def _bold(size: int) -> pygame.freetype.Font:
    # pygame.Font, which kerns, cannot choose a weight; it can only smear the regular one.
    face = pygame.freetype.Font(FONT_FILE, max(1, size), font_index=SEMIBOLD)
    face.pad = True
    return face


@lru_cache(maxsize=128)
def rendered_code(text: str, size: int, colour: str) -> pygame.Surface:
    """In the fixed-width font that comes with pygame-gui."""
    font = pygame.Font(str(files("pygame_gui.data") / "FiraCode-Regular.ttf"), max(1, size))
    return font.render(text, True, colour)


def _measure(text: str, size: int, bold: bool) -> int:
    return _bold(size).get_rect(text).width if bold else _regular(size).size(text)[0]


@lru_cache(maxsize=1024)
def rendered(text: str, size: int, colour: str, bold: bool = False) -> pygame.Surface:
    return _bold(size).render(text, colour)[0] if bold else _regular(size).render(text, True, colour)


@lru_cache(maxsize=2048)
def width_of(text: str, size: int, bold: bool = False) -> int:
    return _measure(text, size, bold)


@lru_cache(maxsize=512)
def shortened(text: str, size: int, width: int, bold: bool = False) -> str:
    """The text, cut short with an ellipsis if it is wider than `width`."""
    whole = width_of(text, size, bold)
    if whole <= width:
        return text
    text = text[: max(0, len(text) * width // whole + 8)]
    while text and _measure(text + "…", size, bold) > width:
        text = text[:-1]
    return text.rstrip() + "…"


@lru_cache(maxsize=128)
def wrapped(text: str, size: int, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split(" "):
        if lines and _measure(f"{lines[-1]} {word}", size, bold=False) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
