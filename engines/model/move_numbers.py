"""Checks the numbers in a list of moves. If a line is lost, the moves may stay legal, but numbers skip."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from engines.errors import UnreadableError

NUMBER = re.compile(r"(?<![\w/:×–$-])([0-9]{1,6})(\.+| \.(?=[A-Za-z]))")


class MoveNumber(NamedTuple):
    value: int
    ply: int  # how many come before it
    marks_reply: bool  # as in "5..."


class Misnumbering(NamedTuple):
    ply: int
    cause: str
    is_skip: bool  # the numbers run ahead of the moves, and not behind them


@dataclass
class MoveNumbers:
    """The move numbers found in the text of a game in which two sides take turns."""

    usual_first: int  # the number that the game gives to its first move
    is_set_up: bool  # it starts from a position other than the usual one
    second_player_begins: bool
    found: list[MoveNumber] = field(default_factory=list)

    def add(self, number: re.Match[str], ply: int) -> None:
        self.found.append(MoveNumber(int(number[1]), ply, number[2].endswith("..")))

    @property
    def are_all_one(self) -> bool:
        """As in a Markdown list. Such numbers say nothing."""
        return all(number.value == 1 for number in self.found)

    def number_each_ply(self, plies: int) -> bool:
        """Whether each side's move has a number of its own: 1, 2, 3 and so on."""
        return [(number.value, number.ply) for number in self.found] == [(n + 1, n) for n in range(plies)]

    def first(self, offset: int) -> int:
        """The number of the first move. From a position that was set up, a list may begin at any."""
        if not self.found or not self.is_set_up:
            return self.usual_first
        return self.found[0].value - (self.found[0].ply + offset) // 2

    def fault(self) -> Misnumbering | None:
        """Where the numbers stop matching the moves. If they match again later, it was only a typo."""
        if self.are_all_one:
            return None
        fault = self._fault(offset=int(self.second_player_begins))
        # When the second player begins, some number the moves in pairs from that one.
        if fault and not self.found[0].marks_reply and not self._fault(offset=0):
            return None
        return fault

    def check_typed(self, text: str, split_moves: Callable[[str], list[str]]) -> None:
        """Raises UnreadableError if the numbers in a typed list of moves do not fit the moves."""
        if any(map(str.isdigit, split_moves(text))) and not re.match(r"\s*1\.\s", text):
            return  # where moves are digits, as in "4.4.5", a dot need not mark a move number
        plies = 0
        for number, part in numbered_parts(re.sub(r"\{[^{}]*\}", " ", text)):
            if number:
                self.add(number, plies)
            plies += len(split_moves(part))
        if not self.number_each_ply(plies) and (fault := self.fault()):
            raise UnreadableError(f"move {fault.ply + 1}: {fault.cause}")

    def _fault(self, offset: int) -> Misnumbering | None:
        first, fault = self.first(offset), None
        for value, ply, _ in self.found:
            due = first + (ply + offset) // 2
            if value == due:
                fault = None
            elif value > due and not (fault and fault.is_skip):
                fault = Misnumbering(ply, f"the move numbers skip to {value}, so moves are missing", True)
            elif not fault:
                fault = Misnumbering(ply, f"the move numbers go back to {value}, where {due} is due", False)
        return fault


def numbered_parts(text: str) -> list[tuple[re.Match[str] | None, str]]:
    """Each number with the text up to the next. The first part has no number."""
    numbers = list(NUMBER.finditer(text))
    starts = [0, *(number.end() for number in numbers)]
    ends = [*(number.start() for number in numbers), len(text)]
    parts = (text[start:end] for start, end in zip(starts, ends, strict=True))
    return list(zip([None, *numbers], parts, strict=True))
