"""The results of a tournament's games, and the standings and cross-table that they add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.arena.standings import Estimate
from engines.tournament.entries import Entry
from engines.tournament.ratings import elo_ratings

TOLERATED_REPEATS = 0.25  # as a share of the games


class GameResult(NamedTuple):
    number: int  # from 1
    seating: Sequence[int]  # for each side, the index of its entry
    winner: int | None  # an entry; None for a draw, or if both forfeited
    forfeited: Sequence[int]  # the entries that did: both, only if neither could be loaded
    ending: str  # such as "three in a row", or the reason for the forfeit
    plies: int  # with the opening's
    fingerprint: int  # the same for games with the same moves
    saved: str = ""  # as a saved game's JSON, if games are kept

    def points_of(self, entry: int) -> float:
        return 0.5 if self.winner is None and not self.forfeited else float(entry == self.winner)


@dataclass(frozen=True)
class Standing:
    """One entry's row of the table. A forfeit is counted among its losses too."""

    index: int  # of the entry
    player: str
    rank: int  # from 1; equal points share one
    points: float
    wins: int
    draws: int
    losses: int
    forfeits: int
    elo: Estimate
    against: tuple[float | None, ...]  # its points against each row of the table; None if they have not met
    forfeit_reasons: tuple[tuple[str, int], ...]  # each with its count, the commonest first
    failure: str  # why it could not be loaded

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def main_reason(self) -> str:
        return self.failure or next((reason for reason, _ in self.forfeit_reasons), "")


class Scoreboard:
    """Counts results as they come."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.games = 0
        self.repeats = 0  # games with the same seats and moves as an earlier one, forfeits apart
        self._points = [[0.0] * len(entries) for _ in entries]
        self._scores = [Counter[float]() for _ in entries]  # how often each scored 1, 0.5 and 0
        self._reasons = [Counter[str]() for _ in entries]
        self._met: set[tuple[int, int]] = set()
        self._seen: set[tuple[int, ...]] = set()

    def add(self, result: GameResult) -> None:
        first, second = result.seating
        for entry, opponent in ((first, second), (second, first)):
            self._points[entry][opponent] += result.points_of(entry)
            self._scores[entry][result.points_of(entry)] += 1
            self._met.add((entry, opponent))
        for entry in result.forfeited:
            self._reasons[entry][self._entries[entry].failure or result.ending] += 1
        if not result.forfeited:
            self.repeats += (game := (first, second, result.fingerprint)) in self._seen
            self._seen.add(game)
        self.games += 1

    @property
    def warning(self) -> str:
        if self.repeats <= self.games * TOLERATED_REPEATS:
            return ""
        return (
            f"{self.repeats:,} of the {self.games:,} games repeated an earlier one move for move, so the "
            "intervals are too narrow. More opening moves make the games differ."
        )

    def standings(self) -> list[Standing]:
        """Best first: by points, then by rating, and then in the order of the entries."""
        ratings, totals = elo_ratings(self._points), [sum(row) for row in self._points]
        order = sorted(
            range(len(totals)), key=lambda entry: (-totals[entry], -round(ratings[entry].value, 6))
        )
        return [
            Standing(
                index=entry,
                player=self._entries[entry].name,
                rank=1 + sum(total > totals[entry] for total in totals),
                points=totals[entry],
                wins=self._scores[entry][1],
                draws=self._scores[entry][0.5],
                losses=self._scores[entry][0],
                forfeits=self._reasons[entry].total(),
                elo=ratings[entry],
                against=tuple(
                    self._points[entry][each] if (entry, each) in self._met else None for each in order
                ),
                forfeit_reasons=tuple(self._reasons[entry].most_common()),
                failure=self._entries[entry].failure,
            )
            for entry in order
        ]


def points_text(points: float) -> str:
    return f"{points:.1f}".removesuffix(".0")
