"""How a game ended, and the running score between its players."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engines.algorithms.base import Player, spec_text
from engines.model.game_tree import GameNode, Turn
from engines.records.scores import SavedResult, SavedScores
from engines.rules import DRAW


@dataclass(frozen=True)
class Result:
    players: tuple[Player, ...]  # by seat
    winner: int  # a seat, or DRAW

    def swapped(self) -> "Result":
        """The same result, after the two players have changed seats."""
        return Result(self.players[::-1], self.saved.swapped().winner)

    @cached_property
    def saved(self) -> SavedResult:
        return SavedResult(_identities(self.players), self.winner)

    @property
    def is_won_by_a_person(self) -> bool:
        return self.winner != DRAW and self.players[self.winner].is_human


@dataclass(frozen=True)
class Score:
    wins: tuple[int, ...]  # by seat
    draws: int

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws


def resigner_at(node: GameNode) -> int | None:
    """The side that gave up the game here, if one did."""
    return node.result.resigned if node.result else None


def winner_at(node: GameNode) -> int | None:
    """A side, DRAW, or None if the game goes on."""
    if node.position.is_over:
        return node.position.winner
    resigner = resigner_at(node)
    return None if resigner is None else 1 - resigner


@dataclass
class RunningScore:
    """The results of the games of one kind.

    The present game's is kept apart, so that Undo takes it back and no game is counted twice.
    """

    earlier: Counter[SavedResult] = field(default_factory=Counter)  # replaced, and never changed in place
    present: Result | None = None
    _end: GameNode | None = None
    _was_in_play: bool = False  # a game that was already over when it was opened does not count

    def follow(self, end: GameNode, players: Sequence[Player]) -> None:
        """Note where the present game stands. Its result keeps its players, even if the seats change."""
        if (winner := winner_at(end)) is None:
            self.present, self._was_in_play = None, True
        elif self.present is None or end is not self._end:
            self.present = Result(tuple(players), winner)
        self._end = end

    def swap_sides(self) -> None:
        self.earlier = Counter({result.swapped(): games for result, games in self.earlier.items()})
        self.present = self.present and self.present.swapped()

    def for_next_game(self) -> "RunningScore":
        return RunningScore(self._counted)

    @property
    def saved(self) -> SavedScores:
        end = self._end
        was_only_tried = isinstance(end, Turn) and end.was_tried and end.position.is_over
        counts = self._was_in_play and not was_only_tried
        return SavedScores(self.earlier, self.present.saved if self.present and counts else None)

    def resume(self, saved: SavedScores, end: GameNode | None, players: Sequence[Player]) -> None:
        """Add an earlier run's scores. `end` is where its last game stands, if that is the present one."""
        self.earlier = self.earlier + Counter(saved.earlier)
        if saved.present is None:
            return
        if end and winner_at(end) is not None and saved.present.players == _identities(players):
            self.present, self._end = Result(tuple(players), saved.present.winner), end
            self._was_in_play = True
        else:
            self.earlier = self.earlier + Counter([saved.present])

    @property
    def _counted(self) -> Counter[SavedResult]:
        return self.earlier + Counter(filter(None, [self.saved.present]))

    def between(self, players: Sequence[Player]) -> Score:
        """Of the games that just these players had, in these seats or the other way round."""
        seated, winners = _identities(players), Counter[int]()
        for result, games in self._counted.items():
            if result.players == seated:
                winners[result.winner] += games
            elif len(seated) == 2 and result.players == seated[::-1]:
                winners[result.swapped().winner] += games
        return Score(tuple(winners[seat] for seat in range(len(seated))), winners[DRAW])


def _identities(players: Sequence[Player]) -> tuple[tuple[str, str], ...]:
    return tuple((player.name, spec_text(player)) for player in players)
