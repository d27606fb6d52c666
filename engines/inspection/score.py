"""Scores as people see them."""

from dataclasses import dataclass
from enum import Enum
from math import copysign, isinf
from typing import ClassVar

from engines.model.definition import Evaluation
from engines.model.values import WIN, is_proven

CARD_WIN = 10
HIGHEST_ESTIMATE = 0.99  # an estimate must never round to the ±1 of a proven result


class Bound(Enum):
    EXACT = "exact"
    UPPER = "upper"  # the true value is at most this
    LOWER = "lower"


BOUND_SIGNS = {Bound.EXACT: "", Bound.UPPER: "≤ ", Bound.LOWER: "≥ "}
BOUND_WORDS = {Bound.EXACT: "", Bound.UPPER: ", or worse", Bound.LOWER: ", or better"}
PLAIN_BOUND_WORDS = {Bound.EXACT: "", Bound.UPPER: "at most ", Bound.LOWER: "at least "}
NOT_FULLY_CHECKED = "not fully checked"  # what a move with only a bound is called on screen


def plain_number(value: float) -> str:
    """A game's own number, in full. One with no end to its digits, as a mean may be, is rounded."""
    if isinf(value):
        return "+∞" if value > 0 else "−∞"
    if float(f"{value:.12g}") != float(f"{value:.15g}") or round(value, 12) != value:
        value = round(value, 3) if abs(value) >= 0.1 else float(f"{value:.3g}")
    return f"{value + 0.0:.12g}".replace("-", "−")


@dataclass(frozen=True, slots=True)
class Score:
    """A minimax value, from the viewpoint of the side that searched (MAX)."""

    value: float
    evaluation: Evaluation
    bound: Bound = Bound.EXACT
    estimated: bool = True  # False if every line below was followed to the end of the game

    @property
    def is_exact(self) -> bool:
        return self.bound is Bound.EXACT

    @property
    def sign(self) -> int | None:
        """+1 if MAX is ahead, -1 if MIN is, and 0 if neither. None if a bound leaves that open."""
        sign = (self.value > 0) - (self.value < 0)
        return sign if self.is_exact or sign == (1 if self.bound is Bound.LOWER else -1) else None

    @property
    def is_mere_bound(self) -> bool:
        """Whether the true value may be far from this. "A loss, or worse" is a bound, but surely a loss."""
        return not self.is_exact and not (self.proven and self.sign is not None)

    @property
    def plain(self) -> bool:
        """Whether this is a game's own number, such as a textbook tree's: no win, draw or guess at one."""
        return self.evaluation.plain

    @property
    def proven(self) -> bool:
        """Whether this stands for a win or a loss, and not for a draw or an estimate."""
        return is_proven(self.value) and not isinf(self.value)

    @property
    def plies_to_end(self) -> int:
        """Negative for a limit of alpha-beta's window that asks for a win sooner than now."""
        return round(WIN - abs(self.value))

    @property
    def win_in(self) -> int | None:
        """Plies to a proven end; negative for a loss."""
        return int(copysign(max(0, self.plies_to_end), self.value)) if self.proven else None

    @property
    def card(self) -> float:
        """±10 less the plies left for a proven result, and between -1 and +1 for an estimate."""
        if self.plain:
            return self.raw
        if self.proven:
            return int(copysign(max(1, CARD_WIN - self.plies_to_end), self.value))
        if self.value == 0:
            return 0
        shown = round(self.evaluation.to_card(self.value), 2) or 0.0  # never a negative zero
        return max(-HIGHEST_ESTIMATE, min(shown, HIGHEST_ESTIMATE))

    @property
    def raw(self) -> float:
        """An estimate in its evaluation's own units. A proven result has none, and keeps its card's."""
        if self.proven:
            return self.card
        return int(self.value) if self.value.is_integer() else self.value

    @property
    def meaning(self) -> str:
        """In words, for MAX: "a win in 3 plies, or better"."""
        if self.plain:
            return f"worth {PLAIN_BOUND_WORDS[self.bound]}{plain_number(self.value)}"
        if self.proven:
            result, plies = "a win" if self.value > 0 else "a loss", self.plies_to_end
            words = f"{result} in {plies} {'ply' if plies == 1 else 'plies'}" if plies > 0 else result
        elif self.value == 0 and not self.estimated:
            words = "a draw"
        else:
            words = f"an estimated {Score(self.value, self.evaluation).text()}"
        return words + BOUND_WORDS[self.bound]

    def text(self, raw: bool = False) -> str:
        """As on a card: "+9", "≤ −9", "0" for a draw, "+0.42" for an estimate."""
        if self.plain or isinf(self.value):
            number = plain_number(self.value)
        elif self.value == 0:
            number = "0.00" if self.estimated and not raw else "0"
        elif raw or self.proven:
            number = f"{round(self.raw, 3):+,}"
        else:
            number = f"{self.card:+.2f}" if self.card else "0.00"
        return BOUND_SIGNS[self.bound] + number.replace("-", "−")


@dataclass(frozen=True, slots=True)
class Tally:
    """The results of the trials through a node, for the side that made its move.

    The root counts for the side that is searching. Nobody chooses a roll, so only its visits matter.
    """

    wins: float  # a draw is half a win
    visits: int
    proof: Score | None = None  # for that side too, once the solver has proven the result
    unit: ClassVar[str] = "visits"

    @property
    def mean(self) -> float:
        return self.wins / self.visits

    @property
    def score(self) -> float:
        """The number that a card leads with."""
        return self.mean

    @property
    def merit(self) -> float:
        """What moves are ranked by; never negative."""
        return self.visits

    @property
    def headline(self) -> str:
        """The mean, or the result if that is proven."""
        if self.proof is None:
            return f"{self.mean:.2f}"
        return "draw" if self.proof.value == 0 else "win" if self.proof.value > 0 else "loss"

    def text(self) -> str:
        """As on a card: "286.5/373"."""
        return f"{self.wins:.1f}".removesuffix(".0") + f"/{self.visits}"


@dataclass(frozen=True, slots=True)
class Results(Tally):
    """The stored games that took a move, for the side that made it. Here `wins` are outright ones."""

    losses: int = 0
    ties: int = 0
    likes_ties: bool = False  # the second player is content to draw, and the first is not
    unit: ClassVar[str] = "games"

    @classmethod
    def of(cls, wins: int, losses: int, ties: int, likes_ties: bool) -> "Results":
        return cls(wins, wins + losses + ties, None, losses, ties, likes_ties)

    @classmethod
    def sum_of(cls, moves: "list[Results]") -> "Results":
        """Of some moves of one side."""
        wins, losses, ties = map(
            sum, zip(*((each.wins, each.losses, each.ties) for each in moves), strict=True)
        )
        return cls.of(wins, losses, ties, moves[0].likes_ties)

    @property
    def score(self) -> float:
        """From -1 to +1: what the trained player chooses by."""
        return (self.wins - self.losses + (self.ties if self.likes_ties else -self.ties)) / self.visits

    @property
    def mean(self) -> float:
        return (self.wins + self.ties / 2) / self.visits

    @property
    def merit(self) -> float:
        return 1 + self.score

    @property
    def headline(self) -> str:
        return self.score_text(2)

    def score_text(self, decimals: int) -> str:
        rounded = round(self.score, decimals)
        return f"{rounded:+.{decimals}f}".replace("-", "−") if rounded else f"{0:.{decimals}f}"

    def text(self) -> str:
        """As on a card: "12W 3L 1T"."""
        return f"{self.wins:.0f}W {self.losses}L {self.ties}T"
