"""The formats that are drawn: SVG, PNG, HTML and TeX. They use `gameui.render`, but need no display."""

import gameui.render  # noqa: F401  # it tells pygame to start quietly

# isort: split
import os

import pygame

from gameui.export.exported_tree import ExportedTree
from gameui.export.pictures.figure import Figure
from gameui.export.pictures.page import as_html
from gameui.export.pictures.png import as_png, scale_for
from gameui.export.pictures.svg import as_svg
from gameui.export.pictures.tex import TexFigure, as_tex
from gameui.render import colours, fonts

RENDERERS = {"SVG": as_svg, "PNG": as_png, "HTML": as_html}


def render(name: str, exported: ExportedTree) -> bytes:
    start(exported.theme)
    return as_tex(exported) if name == "TeX" else RENDERERS[name](Figure(exported))


def check_size(name: str, exported: ExportedTree) -> None:
    """For PNG and TeX, whose pictures may be only so large."""
    start(exported.theme)
    if name == "TeX":
        TexFigure(exported)
    else:
        scale_for(Figure(exported))


def start(theme: str = "") -> None:
    """Get ready to draw, with or without a window. By default the theme stays as it is."""
    try:
        pygame.Surface((1, 1)).convert_alpha()
    except pygame.error:  # there is no window, and sprites take their pixel format from one
        os.environ["SDL_VIDEODRIVER"] = "dummy"
        pygame.display.init()
        pygame.display.set_mode((1, 1), pygame.HIDDEN)
    fonts.start()
    colours.use(theme or colours.theme)
