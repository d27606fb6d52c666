import ast
from itertools import product
from pathlib import Path

import pygame
import pytest

from engines.catalog import GAME_NAMES, game_named
from gameui.controller.storage.preferences import THEME
from gameui.desktop import appearance
from gameui.desktop.play.review_marks import mark_colour
from gameui.launch import main
from gameui.render import colours
from gameui.render.boards import view_for
from gameui.render.boards.plugin.text import grid_of, picture_of

SOURCE = Path(colours.__file__).parent.parent
INKS = (
    "TEXT",
    "MUTED",
    "BEST",
    "SELECTION",
    "RED",
    "YELLOW",
    "TABLE",
    "QUIESCENCE",
    "CITED",
    "REVEALED",
    "ERROR",
)
CHANGING = {*vars(colours.DARK), "readable", "theme"}


@pytest.fixture(params=colours.PALETTES)
def theme(request):
    appearance.choose(THEME, request.param)
    yield request.param
    appearance.end()


def test_contrast_is_as_wcag_defines_it():
    assert colours.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert colours.contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


def test_text_can_be_read_on_every_ground(theme):
    palette = vars(colours.PALETTES[theme])
    sides = [ink for name in GAME_NAMES for ink in view_for(game_named(name)).side_colours]
    inks = [*(palette[name] for name in INKS), *sides, *map(colours.readable, colours.SIDES)]
    pairs = [*product(inks, (colours.PAGE, colours.PANEL, colours.CARD))]
    pairs += product((colours.TEXT, colours.MUTED), (colours.HOVER, colours.BUTTON))
    pairs += [(colours.TEXT, colours.LINE)]
    assert [pair for pair in pairs if colours.contrast(*pair) < colours.READABLE] == []
    marks = (colours.FAINT, colours.POINTER, *sides)
    assert min(colours.contrast(mark, colours.PANEL) for mark in marks) > 2.9


def kept_colours(node):
    """The lines that read the theme's colours once and for all: at import, or into a cache with no limit."""
    if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "colours" and node.attr in CHANGING:
        return [node.lineno]
    if isinstance(node, ast.ImportFrom) and str(node.module).endswith(".colours"):
        return [node.lineno for each in node.names if each.name in CHANGING]
    parts = ast.iter_child_nodes(node)
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        decorators = {ast.unparse(each) for each in getattr(node, "decorator_list", ())}
        parts = parts if decorators & {"cache", "lru_cache(maxsize=None)"} else [node.args]
    return [line for part in parts for line in kept_colours(part)]


@pytest.mark.parametrize(
    ("source", "is_kept"),
    [
        ("INKS = {1: colours.RED}", True),
        ("def draw(ink=colours.TEXT): ...", True),
        ("class View:\n ink = colours.mix(colours.RED, 'white', 0.5)", True),
        ("@cache\ndef picture(): return colours.TEXT", True),
        ("from gameui.render.colours import TEXT", True),
        ("def draw(): return colours.TEXT", False),
        ("DISC = colours.FIXED.RED", False),
    ],
)
def test_a_kept_colour_is_noticed(source, is_kept):
    assert bool(kept_colours(ast.parse(source))) == is_kept


def test_no_colour_of_the_theme_is_kept():
    """Read it when drawing; or, for a board or a piece, take it from `colours.FIXED`."""
    sources = {path: path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py")}
    kept = [
        f"{path.relative_to(SOURCE)}:{line}"
        for path, text in sources.items()
        if "colours" in text
        for line in kept_colours(ast.parse(text))
    ]
    assert kept == []


def test_switching_live_leaves_nothing_of_the_other_theme(open_window):
    driver = open_window("tictactoe", moves="b2 a1 c3 a3 a2")
    driver.settle()
    surface, pictures = driver.window.native.get_surface(), []
    for name in ("dark", "light"):
        appearance.choose(THEME, name)
        driver.settle()
        pictures.append(surface.copy())
    appearance.end()
    for name in ("PAGE", "PANEL", "CARD", "SELECTION", "BEST", "YELLOW"):
        dark, light = (
            pygame.mask.from_threshold(each, getattr(colours.DARK, name), (1, 1, 1)).count()
            for each in pictures
        )
        assert light < dark / 100, name  # the smooth edge of a letter may happen on any shade


def test_buttons_under_the_settings_dialog_get_the_new_theme(open_window):
    driver = open_window()
    driver.choose("Settings…")
    driver.press("Light")
    driver.settle()
    appearance.end()
    surface, faces = driver.window.native.get_surface(), set()
    for button in driver.screen.layer.buttons:
        if button.label in ("New", "Connect Four"):
            faces.add(tuple(surface.get_at((button.rect.left + 4, button.rect.centery))))
    assert len(faces - {tuple(surface.get_at((2, 2)))}) == 2  # lit and unlit


def test_an_export_takes_the_theme_that_is_asked_for(theme, tmp_path):
    other, path = "dark" if theme == "light" else "light", tmp_path / "tree.html"
    analyse = ["analyse", "tictactoe", "-p", "random", "--theme", other.title()]
    assert main([*analyse, "--export", str(path)]) == 0
    page = path.read_text(encoding="utf-8")
    assert colours.PALETTES[other].TEXT in page
    assert f"color-scheme: {other}" in page
    assert colours.PALETTES[theme].TEXT not in page
    assert main(analyse) == 2


def test_a_cached_picture_is_drawn_again_in_a_new_theme(open_window):
    open_window()
    dark = picture_of(grid_of("x"), 20)
    try:
        colours.use("light")
        assert picture_of(grid_of("x"), 20).get_buffer().raw != dark.get_buffer().raw
    finally:
        colours.use("dark")


def test_no_mark_of_a_review_is_brown_in_the_light_theme():
    colours.use("light")
    hues = [pygame.Color(mark_colour(mark)).hsla[0] for mark in ("?!", "?", "??")]
    colours.use("dark")
    assert not any(15 < hue < 65 for hue in hues) and len({round(hue / 30) for hue in hues}) == 3
