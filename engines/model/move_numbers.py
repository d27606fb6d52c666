"""The numbers in a list of moves. Where a line is lost, the moves may stay legal, but the numbers skip."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from engines.model.position import Position
from engines.rules import FIRST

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
    """Those of a game from `start` in which two sides take turns."""

    start: Position
    found: list[MoveNumber] = field(default_factory=list)

    def add(self, number: re.Match[str], ply: int) -> None:
        self.found.append(MoveNumber(int(number[1]), ply, number[2].endswith("..")))

    @property
    def are_all_one(self) -> bool:
        """As in a Markdown list. Such numbers say nothing."""
        return all(number.value == 1 for number in self.found)

    def count_plies(self, plies: int) -> bool:
        """Whether each side's move has a number of its own: 1, 2, 3 and so on."""
        return [(number.value, number.ply) for number in self.found] == [(n + 1, n) for n in range(plies)]

    def first(self, offset: int) -> int:
        """The number of the first move. From a position that was set up, a list may begin at any."""
        game = self.start.game
        if not self.found or self.start.state == game.start_state:
            return game.first_move_number(self.start)
        return self.found[0].value - (self.found[0].ply + offset) // 2

    def fault(self) -> Misnumbering | None:
        """Where the numbers part from the moves for good. If they agree again later, it was only a slip."""
        if self.are_all_one:
            return None
        fault = self._fault(offset=int(self.start.to_move != FIRST))
        # When the second player begins, some number the moves in pairs from that one.
        if fault and not self.found[0].marks_reply and not self._fault(offset=0):
            return None
        return fault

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


def typed_misnumbering(start: Position, text: str) -> Misnumbering | None:
    numbers, plies = MoveNumbers(start), 0
    for number, part in numbered_parts(re.sub(r"\{[^{}]*\}", " ", text)):
        if number:
            numbers.add(number, plies)
        plies += len(start.game.split_moves(part))
    return None if numbers.count_plies(plies) else numbers.fault()
