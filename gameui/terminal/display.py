"""Prints to the terminal, in the colours and characters that the settings choose and the console allows."""

import os
import re
import sys

from rich.console import Console
from rich.errors import StyleSyntaxError
from rich.style import Style
from rich.text import Text

from engines.errors import InputError, quoted
from gameui.settings import Setting, Settings, one_of
from gameui.stand_ins import STAND_INS

# Across, down, and then the joints of a grid, row by row.
BOXES = {
    "rounded": "─│╭┬╮├┼┤╰┴╯",
    "square": "─│┌┬┐├┼┤└┴┘",
    "heavy": "━┃┏┳┓┣╋┫┗┻┛",
    "double": "═║╔╦╗╠╬╣╚╩╝",
    "ascii": "-|+++++++++",
}
ASCII_REPLACEMENTS = str.maketrans(STAND_INS)
CONTROL_CODES = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
AUTOMATIC = "auto"


def read_box(text: str) -> str:
    if len(text) == len(BOXES["ascii"]) == Text(text).cell_len and text.isprintable() and not text.isalpha():
        return text
    return one_of(*BOXES)(text)


def read_colour(text: str) -> str:
    try:
        if not Style.parse(text).link:
            return text.strip().lower()
    except StyleSyntaxError:
        pass
    raise InputError(f"{quoted(text)} is not a colour, such as red, bold bright_blue or #ffaf00")


def read_side_colour(text: str) -> str:
    return AUTOMATIC if text.strip().lower() == AUTOMATIC else read_colour(text)


def read_background(text: str) -> str:
    read_colour(text)
    if len(text.split()) != 1 or Style.parse(text).color is None:
        raise InputError(f"{quoted(text)} is not a single colour, such as green or #af875f")
    return text.strip().lower()


BOX = Setting(
    "terminal",
    "box",
    "rounded",
    "The lines of a board: rounded, square, heavy, double or ascii.\n"
    'Or eleven characters of your own, such as "=|.-.|+|`-`": across, down,\n'
    "then the left, middle and right joints of the top, the inside and the bottom.",
    read_box,
)
PIECES = Setting("terminal", "pieces", "symbols", "Pieces: symbols or letters.", one_of("symbols", "letters"))
COLOUR = Setting("terminal", "colour", True, "false turns all colour off, as NO_COLOR does.")
FIRST_PLAYER = Setting(
    "terminal",
    "first_player",
    AUTOMATIC,
    'A colour is a name ("red", "bright_blue") or "#rrggbb", with "bold" or "dim" before it if you like.\n'
    '"auto" gives a player the colour of their side in each game.',
    read_side_colour,
)
SECOND_PLAYER = Setting("terminal", "second_player", AUTOMATIC, check=read_side_colour)
LINES = Setting("terminal", "lines", "#5f87d7", check=read_colour)
COORDINATES = Setting("terminal", "coordinates", "#8a8a8a", check=read_colour)
LAST_MOVE = Setting("terminal", "last_move", "bold green", check=read_colour)
ERROR = Setting("terminal", "error", "red", check=read_colour)
LIGHT_SQUARES = Setting(
    "terminal", "light_squares", "#af875f", "Backgrounds, in chess and checkers.", read_background
)
DARK_SQUARES = Setting("terminal", "dark_squares", "#875f5f", check=read_background)
MARKED_SQUARES = Setting("terminal", "marked_squares", "#5f875f", check=read_background)
TERMINAL = (
    *(BOX, PIECES, COLOUR, FIRST_PLAYER, SECOND_PLAYER, LINES, COORDINATES, LAST_MOVE, ERROR),
    *(LIGHT_SQUARES, DARK_SQUARES, MARKED_SQUARES),
)


class PipeableConsole(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # as in every other command; rich would exit with status 1


class Display:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        box = BOXES.get(settings[BOX], settings[BOX])
        self.box = box if _can_print(box) else BOXES["ascii"]
        self.is_ascii = settings[BOX] == "ascii" or not _can_print("●○♞≤←")
        self.has_symbols = settings[PIECES] == "symbols" and not self.is_ascii
        wants_colour = settings[COLOUR] and not os.environ.get("NO_COLOR")
        self._console = PipeableConsole(color_system="auto" if wants_colour else None, soft_wrap=True)
        self.has_colour = self._console.color_system is not None
        # Among only sixteen colours, the squares and the pieces on them could come out alike.
        self.has_backgrounds = self._console.color_system in ("256", "truecolor")

    def __getitem__(self, setting: Setting[str]) -> str:
        return self.settings[setting]

    @property
    def width(self) -> int:
        return self._console.width

    def side_colour(self, side: int, usual: str) -> str:
        chosen = self[(FIRST_PLAYER, SECOND_PLAYER)[side]] if side < 2 else AUTOMATIC
        return usual if chosen == AUTOMATIC else chosen

    def text(self, words: str, style: str = "") -> Text:
        """Untrusted text: neither markup nor escape codes in it have any effect."""
        return Text(self.printable(words), style)

    def printable(self, words: str) -> str:
        words = words.expandtabs().translate(ASCII_REPLACEMENTS) if self.is_ascii else words.expandtabs()
        return CONTROL_CODES.sub("?", words)

    def print_lines(self, *lines: str | Text, style: str = "") -> None:
        texts = (self.text(line, style) if isinstance(line, str) else line for line in lines)
        self._console.print(Text("\n").join(texts))

    def print_error(self, error: InputError) -> None:
        words = " ".join(str(error).splitlines())
        self.print_lines(
            f"{words[:1].upper()}{words[1:]}{'' if words.endswith(('?', '.')) else '.'}", style=self[ERROR]
        )

    def to_ansi(self, text: Text) -> str:
        """With the escape codes for its colours."""
        with self._console.capture() as capture:
            self._console.print(text, end="")
        return capture.get()


def _can_print(characters: str) -> bool:
    try:
        characters.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
