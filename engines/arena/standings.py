"""The score of a match so far, and how far it can be trusted."""

from dataclasses import dataclass
from math import inf, log10, sqrt

Z_95 = 1.959963984540054  # 95% of a normal distribution lies within so many standard deviations


@dataclass(frozen=True)
class Estimate:
    """A measured value, and its 95% confidence interval."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Standings:
    """Immutable, so that one thread can publish it while another reads."""

    wins: tuple[int, ...] = (0, 0)  # in the order of the players, whatever their seats
    draws: int = 0

    @classmethod
    def at_start(cls, players: int) -> "Standings":
        return cls((0,) * players)

    def after(self, winner: int | None) -> "Standings":
        """With one more game, which that player won; None is a draw."""
        wins = tuple(count + (player == winner) for player, count in enumerate(self.wins))
        return Standings(wins, self.draws + (winner is None))

    @property
    def games(self) -> int:
        return sum(self.wins) + self.draws

    def score(self, player: int = 0) -> Estimate:
        """The player's share of the points. A draw's point is shared by all."""
        if not self.games:
            return Estimate(1 / len(self.wins), 0.0, 1.0)
        return wilson((self.wins[player] + self.draws / len(self.wins)) / self.games, self.games)

    def elo(self, player: int = 0) -> Estimate:
        """How far the player is rated above the other of two. Infinite if either has no points."""
        score = self.score(player)
        return Estimate(*map(elo_difference, (score.value, score.low, score.high)))


def wilson(share: float, games: int) -> Estimate:
    """Wilson's interval: every true share from which the measured one is within Z_95 standard errors.

    Unlike "share ± error" it does not shrink to nothing at 0% and 100%. It takes the variance of
    games that are all won or lost, the greatest there can be, so with draws it errs on the wide side.
    """
    weight = Z_95**2 / games
    middle = (share + weight / 2) / (1 + weight)
    half_width = sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)
    return Estimate(
        share, middle - half_width if share > 0 else 0.0, middle + half_width if share < 1 else 1.0
    )


def elo_difference(share: float) -> float:
    """The lead in rating at which this share of the points is expected."""
    if share in (0, 1):
        return inf if share else -inf
    return 400 * log10(share / (1 - share))
