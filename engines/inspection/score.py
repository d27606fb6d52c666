"""Scores as people see them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from math import copysign, isinf

from engines.model.evaluation import Evaluation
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


def payoffs_text(payoffs: Sequence[float]) -> str:
    """A payoff for each player, as a textbook tree is written: "<1, 2, 6>"."""
    return f"<{', '.join(map(plain_number, payoffs))}>"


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
