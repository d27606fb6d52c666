"""The palette. No meaning rests on colour alone: each has a shape, a mark or a word as well.

`colours.TEXT` and the rest change with the theme, so read them when drawing, and never at import: not in a
default argument, a class attribute or a table. `colours.FIXED.TEXT` is for boards and pieces, which stay
the same in every theme.
"""

import sys
from dataclasses import asdict, dataclass
from functools import lru_cache

from pygame import Color

READABLE = 4.5  # the contrast that WCAG asks of text
VISIBLE = 1.7  # enough for a line; at any more, yellow turns brown
YELLOW_HUES = (35, 65)  # degrees


@dataclass(frozen=True)
class Palette:
    PAGE: str  # also the colour of text on any of the bright colours
    PANEL: str
    CARD: str
    HOVER: str
    LINE: str
    BUTTON: str
    DISABLED: str
    FAINT: str
    MUTED: str
    TEXT: str
    BEST: str
    SELECTION: str
    RED: str
    YELLOW: str
    TABLE: str
    QUIESCENCE: str
    CITED: str
    REVEALED: str
    POINTER: str
    ERROR: str
    PRIOR: str  # a network's first guess, before any search
    NEUTRAL: str  # a branch that favours nobody
    GAP: str  # where pruned branches would have been


DARK = FIXED = Palette(
    PAGE="#12151c", PANEL="#1a1f2a", CARD="#252c3b", HOVER="#303950", LINE="#3a4458",
    BUTTON="#252c3b", DISABLED="#1f2532", FAINT="#5d6880", MUTED="#9aa4b8", TEXT="#e8ebf2",
    BEST="#57d0a2", SELECTION="#6cb2ff", RED="#f2665c", YELLOW="#f5c84b", TABLE="#c3a6ff",
    QUIESCENCE="#ffb27a", CITED="#f5a3d7", REVEALED="#7fdbe8", POINTER="#ffd76a", ERROR="#ff9088",
    PRIOR="#c3a6ff", NEUTRAL="#8d99b3", GAP="#141821",
)  # fmt: skip
LIGHT = Palette(
    PAGE="#e9edf4", PANEL="#ffffff", CARD="#f0f3f8", HOVER="#d8e0ed", LINE="#bcc6d7",
    BUTTON="#e1e7f1", DISABLED="#f2f4f8", FAINT="#8591a8", MUTED="#4f5b72", TEXT="#161b26",
    BEST="#04724d", SELECTION="#145ec4", RED="#bf2a20", YELLOW="#856000", TABLE="#6d3fc9",
    QUIESCENCE="#a84a08", CITED="#b0287f", REVEALED="#096c80", POINTER="#c76a00", ERROR="#b8231a",
    PRIOR="#6d3fc9", NEUTRAL="#8591a8", GAP="#eef1f6",
)  # fmt: skip
PALETTES = {"dark": DARK, "light": LIGHT}
SIDES = (  # for a plug-in's
    FIXED.RED, FIXED.YELLOW, "#7fb0ff", FIXED.TABLE, FIXED.REVEALED, FIXED.CITED, FIXED.QUIESCENCE, "#b5d97a",
) * 2  # fmt: skip

theme = ""
PAGE = PANEL = CARD = HOVER = LINE = BUTTON = DISABLED = FAINT = MUTED = TEXT = PRIOR = ""
BEST = SELECTION = RED = YELLOW = TABLE = QUIESCENCE = CITED = REVEALED = POINTER = ERROR = NEUTRAL = GAP = ""


def use(name: str) -> None:
    if name != theme:
        globals().update(asdict(PALETTES[name]), theme=name)
        _forget_pictures()


def _forget_pictures() -> None:
    """Clear every bounded `lru_cache` of the drawing code, since any may hold the old theme's colours."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("gameui.render.", "gameui.desktop.")):
            for each in list(vars(module).values()):
                if hasattr(each, "cache_parameters") and each.cache_parameters()["maxsize"]:
                    each.cache_clear()


@lru_cache(maxsize=512)
def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` in it."""
    red, green, blue, _ = Color(colour).lerp(other, share)
    return f"#{red:02x}{green:02x}{blue:02x}"


def contrast(colour: str, other: str) -> float:
    """WCAG's ratio, from 1 for the same brightness to 21 for black and white."""
    darker, lighter = sorted((_luminance(colour), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4
        for each in Color(colour).normalized[:3]
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@lru_cache(maxsize=64)
def readable(paint: str, least_contrast: float = READABLE) -> str:
    """A piece's colour as text: of the same hue, and dark enough for a light theme's panels.

    A yellow that is dark enough to read is brown, which is nobody's colour, so that side gets plain text.
    """
    if PALETTES[theme] is FIXED:
        return paint
    shade, (hue, saturation, lightness, _) = Color(paint), Color(paint).hsla
    is_text = least_contrast >= READABLE
    if is_text and YELLOW_HUES[0] <= hue <= YELLOW_HUES[1]:
        return TEXT
    ground = HOVER if is_text else PANEL  # the darkest that it is drawn on
    while contrast(darkened := f"#{shade.r:02x}{shade.g:02x}{shade.b:02x}", ground) < least_contrast:
        lightness -= 1
        shade.hsla = (hue, min(saturation, 100), lightness, 100)
    return darkened


def text_on(paint: str) -> str:
    return max(DARK.PAGE, LIGHT.PANEL, key=lambda each: contrast(each, paint))


class SideColours:
    """A board view's `side_colours`: given as its pieces are painted, and read as the theme needs them."""

    def __init__(self, *paints: str, least_contrast: float = READABLE) -> None:
        self._paints, self._least_contrast = paints, least_contrast

    def __get__(self, view: object, kind: type) -> tuple[str, ...]:
        return tuple(readable(paint, self._least_contrast) for paint in self._paints)


def branch_colours(*paints: str) -> SideColours:
    """For lines and discs, which need less contrast than text."""
    return SideColours(*paints, least_contrast=VISIBLE)


use("dark")
