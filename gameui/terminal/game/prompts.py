"""Questions, and their answers as plain lines: from a pipe, a file or a terminal with no cursor control."""

import codecs
import io
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rich.text import Text

from engines.errors import InputError
from gameui.terminal.display import Display

LONGEST_LINE = 1000

T = TypeVar("T")


@dataclass(frozen=True)
class MoveOption:
    """A legal move, for the arrow keys to pick."""

    name: str
    board: Callable[[], list[Text]]  # as it would be afterwards
    place: tuple[int, int] | None


class Prompter:
    """Every question raises EOFError once there is no more input."""

    is_interactive = False  # whether a person is there, to be asked what a script could not foresee

    def __init__(self, display: Display) -> None:
        self.display = display
        self._lines: io.TextIOWrapper | None = None

    def choose(self, question: str, options: Mapping[str, str], read: Callable[[str], T], usual: str) -> T:
        """A menu of names, each with its description. `read` takes a name, or whatever else was typed."""
        names = list(options)
        self.display.print_lines(
            *(f"{number:>3}  {line}" for number, line in enumerate(menu_lines(options), start=1))
        )

        def read_name_or_number(answer: str) -> T:
            if not answer.isdecimal():
                return read(answer)
            if not 1 <= int(answer) <= len(names):
                raise InputError(f"choose a number from 1 to {len(names)}")
            return read(names[int(answer) - 1])

        return self.ask_until_valid(question, read_name_or_number)

    def ask_until_valid(self, question: str, read: Callable[[str], T], may_be_blank: bool = False) -> T:
        """Ask until `read` accepts the answer."""
        while True:
            try:
                return read(self.line(question, may_be_blank))
            except InputError as error:
                self.display.print_error(error)

    def move(
        self, question: str, board: list[Text], options: Sequence[MoveOption], is_first_time: bool
    ) -> str:
        if is_first_time:
            self.display.print_lines(*board)
        return self.line(question)

    def line(self, question: str, may_be_blank: bool = False) -> str:
        print(self.display.printable(question), end=": ", flush=True)
        while not (answer := self._next_line()) and not may_be_blank:
            pass
        if not (sys.stdin.isatty() and sys.stdout.isatty()):  # or the terminal has shown it already
            self.display.print_lines(answer[:LONGEST_LINE])
        return within_limit(answer)

    def _next_line(self) -> str:
        if sys.stdin is None:
            raise EOFError
        self._lines = self._lines or _standard_input()
        line = rest = self._lines.readline(LONGEST_LINE + 1)
        if not line:
            raise EOFError
        while rest and not rest.endswith("\n"):
            rest = self._lines.readline(LONGEST_LINE + 1)
        return line.strip().strip("\ufeff\x1a").strip()


def within_limit(answer: str) -> str:
    if len(answer) > LONGEST_LINE:
        raise InputError(f"that line is longer than the limit of {LONGEST_LINE:,} characters")
    return answer


def menu_lines(options: Mapping[str, str]) -> list[str]:
    width = max(map(len, options))
    return [f"{name:<{width}}  {description}".rstrip() for name, description in options.items()]


def _standard_input() -> io.TextIOWrapper:
    """Read as it comes, since another program may be waiting for each reply. PowerShell writes UTF-16."""
    stream = sys.stdin.buffer
    start = stream.peek(2)[:2] if isinstance(stream, io.BufferedReader) else b""
    is_wide = start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    assert isinstance(sys.stdin, io.TextIOWrapper)
    sys.stdin.reconfigure(encoding="utf-16" if is_wide else "utf-8", errors="replace", newline=None)
    return sys.stdin
