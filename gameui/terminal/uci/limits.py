"""What a `go` command asks for, and how much of a clock to spend on one move."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile
from typing import NamedTuple

from engines.rules import FIRST

NUMBER_WORDS = ("wtime", "btime", "winc", "binc", "movestogo", "depth", "nodes", "mate", "movetime")
WORDS = (*NUMBER_WORDS, "searchmoves", "ponder", "infinite")
NUMBER = re.compile(r"[-+]?\d{1,15}(\.\d*)?")  # a clock that has run out may be negative
USUAL_MOVES_TO_GO = 25  # if the clock is for the whole game


class Allowance(NamedTuple):
    """Seconds for one move."""

    last_start: float  # no new depth is begun after this, since it would hardly finish
    end: float


@dataclass(frozen=True)
class Limits:
    numbers: dict[str, int]  # by their words; times are in milliseconds
    search_moves: tuple[str, ...]
    ponders: bool
    is_infinite: bool

    @classmethod
    def read(cls, words: Sequence[str]) -> "Limits":
        """Words that are unknown, and those that lack their number, are ignored."""
        pairs = pairwise(words)
        numbers = {
            word: int(float(text)) for word, text in pairs if word in NUMBER_WORDS and NUMBER.fullmatch(text)
        }
        listed = words[words.index("searchmoves") + 1 :] if "searchmoves" in words else ()
        moves = tuple(takewhile(lambda word: word not in WORDS, listed))
        return cls(numbers, moves, "ponder" in words, "infinite" in words)

    def count(self, word: str) -> int | None:
        """Of plies, nodes or moves. Some programs send 0 for no limit."""
        return number if (number := self.numbers.get(word, 0)) > 0 else None

    def has_end(self, side: int) -> bool:
        """Whether a search for this side to move will end with no `stop`."""
        has_limit = any(map(self.count, ("depth", "nodes", "mate"))) or self.allowance(side, 0) is not None
        return has_limit and not self.is_infinite

    def allowance(self, side: int, overhead: float) -> Allowance | None:
        """`overhead` is the time that a move takes outside the search, in seconds."""
        allowances = []
        if "movetime" in self.numbers:
            seconds = self.numbers["movetime"] / 1000
            seconds -= min(overhead, seconds / 10)
            allowances.append(Allowance(seconds, seconds))
        clock, increment = ("wtime", "winc") if side == FIRST else ("btime", "binc")
        if clock in self.numbers:
            left, gain = self.numbers[clock] / 1000, self.numbers.get(increment, 0) / 1000
            allowances.append(
                share_of_clock(left, gain, self.count("movestogo") or USUAL_MOVES_TO_GO, overhead)
            )
        return (
            Allowance(*map(min, zip(*allowances, strict=True)))
            if allowances and not self.is_infinite
            else None
        )


def share_of_clock(left: float, increment: float, moves_to_go: int, overhead: float) -> Allowance:
    """An equal share of the time for the moves to come, once the overhead of each is put aside."""
    share = max(0.0, left + (moves_to_go - 1) * increment - moves_to_go * overhead) / moves_to_go
    end = min(2.5 * share, 0.7 * max(0.0, left - overhead))
    return Allowance(min(0.6 * share, end), end)
