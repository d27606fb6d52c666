"""The palette. No meaning rests on colour alone: each has a shape, a mark or a word as well."""

from functools import lru_cache

from pygame import Color

PAGE = "#12151c"
PANEL = "#1a1f2a"
CARD = "#252c3b"
HOVER = "#303950"
LINE = "#3a4458"
FAINT = "#5d6880"
MUTED = "#8d97ab"
TEXT = "#e8ebf2"
BEST = "#57d0a2"
SELECTION = "#6cb2ff"
RED = "#ef5f55"
YELLOW = "#f5c84b"
TABLE = "#c3a6ff"
QUIESCENCE = "#ffb27a"
CITED = "#f5a3d7"
REVEALED = "#7fdbe8"
POINTER = "#ffd76a"
ERROR = "#ff9088"
SIDES = (RED, YELLOW, "#7fb0ff", TABLE, REVEALED, CITED, QUIESCENCE, "#b5d97a") * 2  # for a plug-in's


@lru_cache(maxsize=512)
def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` in it."""
    red, green, blue, _ = Color(colour).lerp(other, share)
    return f"#{red:02x}{green:02x}{blue:02x}"
