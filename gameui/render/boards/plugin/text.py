"""A plug-in's `show` text as a picture: each character in its own cell, as a terminal would place it."""

import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from textwrap import dedent

import pygame
from pygame import Surface

from gameui.render import colours, fonts
from gameui.showable import TERMINAL_COLOUR

CELL_WIDTH, CELL_HEIGHT = 0.6, 1.2  # for a font size of 1; box-drawing characters then join up
BASELINE = 0.9
MAX_COLUMNS, MAX_ROWS = 120, 60  # more than this could not be read
WRAP_COLUMNS = 40  # for a text of one line
SMALLEST_DRAWN = 14  # pixels; smaller text keeps its columns only if it is drawn large and then shrunk


@dataclass(frozen=True)
class Grid:
    cells: tuple[tuple[str, int, int], ...]  # a character, its column and its row
    columns: int
    rows: int

    def size_within(self, width: float, height: float) -> float:
        """The largest font size at which it fits."""
        return min(width / (self.columns * CELL_WIDTH), height / (self.rows * CELL_HEIGHT))


def cells_taken(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def lines_of(text: str) -> list[str]:
    lines = dedent(TERMINAL_COLOUR.sub("", text).replace("\r\n", "\n")).strip("\n").splitlines() or [""]
    if len(lines) == 1 and len(line := lines[0]) > WRAP_COLUMNS * 3 // 2:
        starts = range(0, min(len(line), WRAP_COLUMNS * (MAX_ROWS + 1)), WRAP_COLUMNS)
        lines = [line[start : start + WRAP_COLUMNS] for start in starts]
    if len(lines) > MAX_ROWS:
        lines[MAX_ROWS - 1 :] = ["…"]
    lines = [fonts.drawable(line[: 4 * MAX_COLUMNS].expandtabs().rstrip()) for line in lines]
    return [line if len(line) <= MAX_COLUMNS else line[: MAX_COLUMNS - 1] + "…" for line in lines]


def grid_of(text: str) -> Grid:
    lines, cells, columns = lines_of(text), [], 1
    for row, line in enumerate(lines):
        column = 0
        for character in unicodedata.normalize("NFC", line):
            if (taken := cells_taken(character)) and not character.isspace():
                cells.append((character, column, row))
            column += taken
        columns = max(columns, column)
    return Grid(tuple(cells), columns, len(lines))


@lru_cache(maxsize=8)
def picture_of(grid: Grid, size: float, colour: str = "") -> Surface:
    """`size` is the font's, in pixels."""
    colour = colour or colours.TEXT
    drawn = max(SMALLEST_DRAWN, int(size))
    across, down = int(drawn * CELL_WIDTH), int(drawn * CELL_HEIGHT)
    picture = Surface((grid.columns * across, grid.rows * down), pygame.SRCALPHA)
    picture.fill((*pygame.Color(colour)[:3], 0))  # or shrinking would darken the letters' edges
    for character, column, row in grid.cells:
        glyph, (x, y) = fonts.glyph(character, drawn, colour)
        middle = column * across + cells_taken(character) * across // 2
        picture.blit(glyph, (middle + round(x), row * down + round(BASELINE * drawn) + y))
    if size >= SMALLEST_DRAWN:
        return picture
    return pygame.transform.smoothscale(picture, [ceil(side * size / drawn) for side in picture.size])
