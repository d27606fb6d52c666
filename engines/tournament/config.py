"""The configuration of a tournament: all that its games depend on, and the order that they come in."""

import json
import re
from dataclasses import asdict, dataclass
from functools import cached_property
from math import ceil
from typing import NamedTuple

from engines.errors import InputError, quoted
from engines.tournament.entries import Entry
from engines.tournament.openings import Opening

DEFAULT_GAMES_PER_PAIR = 10
DEFAULT_MOVE_TIME = 10.0
DEFAULT_OPENING_MOVES = 2
MAX_TOURNAMENT_GAMES = 1_000_000
FEWEST_BLOCKS, LARGEST_BLOCK = 64, 10
SHORTEST_MOVE_TIME, LONGEST_MOVE_TIME = 0.01, 86_400


class Pairing(NamedTuple):
    number: int  # of the game, from 1
    pair: tuple[int, int]  # indexes of entries, in the seats of their first game
    meeting: int  # how many games the two have played before

    @property
    def seating(self) -> tuple[int, int]:
        return self.pair[::-1] if self.meeting % 2 else self.pair


@dataclass(frozen=True)
class TournamentConfig:
    """It holds only JSON data, since it is sent to other processes."""

    game: str
    entries: tuple[Entry, ...]
    games_per_pair: int
    move_time: float  # in seconds
    seed: int
    openings: tuple[Opening, ...] = ((),)  # each is played from both sides, by every pair
    keeps_games: bool = False  # each result comes with its saved game

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return round_robin(len(self.entries))

    @property
    def games(self) -> int:
        return len(self.pairs) * self.games_per_pair

    @property
    def games_per_block(self) -> int:
        """A block is a few consecutive games of one pair, for which a worker loads their files once.

        Loading may take longer than a game. But a small tournament needs small blocks, to keep every core
        busy. The number of workers plays no part, so that it cannot change what an entry remembers.
        """
        return max(2, min(self.games // FEWEST_BLOCKS // 2 * 2, LARGEST_BLOCK))

    @property
    def blocks(self) -> int:
        return len(self.pairs) * ceil(self.games_per_pair / self.games_per_block)

    def block(self, index: int) -> list[Pairing]:
        """Every pair plays a block before any plays another, so a tournament that is cut short is even."""
        cycle, place = divmod(index, len(self.pairs))
        played = cycle * self.games_per_block
        size = min(self.games_per_block, self.games_per_pair - played)
        first = played * len(self.pairs) + place * size + 1
        return [Pairing(first + game, self.pairs[place], played + game) for game in range(size)]

    def opening(self, meeting: int) -> Opening:
        return self.openings[meeting // 2 % len(self.openings)]

    def to_json(self) -> str:
        return json.dumps(asdict(self))

    @classmethod
    def from_json(cls, text: str) -> "TournamentConfig":
        fields = json.loads(text)
        fields["entries"] = tuple(Entry(*each) for each in fields["entries"])
        fields["openings"] = tuple(map(tuple, fields["openings"]))
        return cls(**fields)


def round_robin(count: int) -> list[tuple[int, int]]:
    """Every pair once, in rounds in which nobody plays twice. Each is first in about half of its pairs.

    >>> round_robin(3)
    [(0, 1), (2, 0), (1, 2)]
    """
    pairs = [(low, high) for high in range(count) for low in range(high)]
    pairs.sort(key=lambda pair: (sum(pair) - 1) % count)
    return [(low, high) if (low + high) % 2 else (high, low) for low, high in pairs]


def read_move_time(text: str) -> float:
    """Seconds, such as "2", "0.5", "0,5" or "2 s"."""
    number = re.fullmatch(r"((?:\d+\.?\d*|\.\d+)(?:e-?\d+)?|\d+,\d\d?|0,\d+)\s*s?", text.strip())
    if number and SHORTEST_MOVE_TIME <= (seconds := float(number[1].replace(",", "."))) <= LONGEST_MOVE_TIME:
        return seconds
    raise InputError(
        f"must be from {SHORTEST_MOVE_TIME} to {LONGEST_MOVE_TIME:,} seconds, not {quoted(text)}"
    )
