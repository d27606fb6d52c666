"""The positions that --position, --moves and --positions describe."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from engines.errors import InputError, UnreadableError, quoted
from engines.inspection.words import count_of
from engines.model.game import GameDefinition, Position
from engines.system.files import decode_text, read_at_most
from gameui.showable import TERMINAL_COLOUR, print_text

LARGEST_FILE = 64 * 2**20
# No game's notation has a word in it, apart from chess rows like "rnbqkbnr", which have no vowel.
TITLE = re.compile(r"(?:^|\s)(?=[a-z]*[aeiu])[a-z]{4,}\b", re.IGNORECASE)


def one_position(game: GameDefinition, options: Namespace) -> Position:
    return _read(game, options.position or "", options.moves or "")


def answer_each_position(
    game: GameDefinition, options: Namespace, answer: Callable[[Position], None]
) -> None:
    """A line is bad if it cannot be read, or if `answer` raises InputError for it."""
    if options.positions is None:
        if options.keep_going:
            raise InputError("--keep-going skips the bad lines of a file, so it needs --positions")
        answer(one_position(game, options))
        return
    if options.position is not None:
        raise InputError("give either --position or --positions, not both")
    found, bad_lines = False, 0
    for number, line in enumerate(read_text(options.positions).splitlines(), start=1):
        text = _without_comment(line).strip(" \t\xa0,;\x1a\0\ufeff")
        if not text:
            continue
        place = f"line {number}: "
        try:
            position = _read(game, text, options.moves or "", place)
            found = True
            answer(position)
        except InputError as error:
            if not found and isinstance(error, UnreadableError) and TITLE.search(text):
                _report(f"{place}skipped {quoted(text)} as a title")
            elif options.keep_going:
                _report(f"{place}{error}")
                bad_lines += 1
            else:
                raise InputError(f"{place}{error}") from None
    if bad_lines:
        raise InputError(f"skipped {count_of(bad_lines, 'bad line')} of {source_name(options.positions)}")
    if not found:
        raise InputError(f"there are no positions in {source_name(options.positions)}")


def _read(game: GameDefinition, text: str, moves: str, place: str = "") -> Position:
    start = game.read_position(text)
    for notice in start.notices:
        _report(f"{place}{notice}")
    return game.play_moves(start, moves)


def _report(message: str) -> None:
    print_text("plyscope:", *message.splitlines(), file=sys.stderr)


def _without_comment(line: str) -> str:
    """In an EPD operation a # starts no comment: `bm Ra8#;`, `id "game #3";`."""
    if line.lstrip().startswith("#"):
        return ""
    last_operation_end = line.rfind(";")
    for mark in re.finditer(r'"[^"]*"|#\w*;|#', line):
        at = mark.start()
        if mark[0] == "#" and (at > last_operation_end or not line[at - 1].isalnum()):
            return line[:at]
    return line


def read_text(name: str) -> str:
    try:
        if name == "-":
            if sys.stdin is None:
                raise InputError("cannot read standard input: it is closed")
            data = read_at_most(sys.stdin.buffer, LARGEST_FILE + 1)
        else:
            with Path(name).open("rb") as file:
                data = read_at_most(file, LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read {source_name(name)}: {error.strerror}") from None
    if len(data) > LARGEST_FILE:
        raise InputError(f"{source_name(name)} is larger than the limit of {LARGEST_FILE // 2**20} MB")
    text = TERMINAL_COLOUR.sub("", decode_text(data))
    if re.search(r"\0[^\0\r\n]", text):  # some programs end each line with a zero
        raise InputError(f"{source_name(name)} is not text, or is UTF-16 with no byte-order mark")
    return text


def source_name(name: str) -> str:
    return "standard input" if name == "-" else repr(name)
