"""How a game ended, and the running score between its players."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engines.algorithms.base import Player
from engines.model.game_tree import GameNode
from engines.rules import DRAW


@dataclass(frozen=True)
class Result:
    players: tuple[Player, ...]  # by seat
    winner: int  # a seat, or DRAW

    def swapped(self) -> "Result":
        """The same result, after the two players have changed seats."""
        return Result(self.players[::-1], self.winner if self.winner == DRAW else 1 - self.winner)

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
    """The results of the games of one kind since the window was opened.

    The present game's is kept apart, so that Undo takes it back and no game is counted twice.
    """

    earlier: list[Result] = field(default_factory=list)
    present: Result | None = None
    _end: GameNode | None = None
    _was_in_play: bool = False  # a game that was already over when it was opened does not count

    def follow(self, end: GameNode, players: Sequence[Player]) -> None:
        """Take note of where the present game stands. A result stays with those who played for it."""
        if (winner := winner_at(end)) is None:
            self.present, self._was_in_play = None, True
        elif self.present is None or end is not self._end:
            self.present = Result(tuple(players), winner)
        self._end = end

    def swap_sides(self) -> None:
        self.earlier = [each.swapped() for each in self.earlier]
        self.present = self.present and self.present.swapped()

    def for_next_game(self) -> "RunningScore":
        return RunningScore(self._counted)

    @property
    def _counted(self) -> list[Result]:
        return [*self.earlier, self.present] if self.present and self._was_in_play else list(self.earlier)

    def between(self, players: Sequence[Player]) -> Score:
        """Of the games that just these players had, in these seats or the other way round."""
        seated = tuple(players)
        results = [
            each.swapped() if len(seated) == 2 and each.players != seated else each for each in self._counted
        ]
        winners = [each.winner for each in results if each.players == seated]
        return Score(tuple(map(winners.count, range(len(seated)))), winners.count(DRAW))
