"""What the trained player reads from its database, and the cases by which it chooses."""

from dataclasses import dataclass, field
from typing import Any

from engines.algorithms.decision import Decision
from engines.algorithms.trained.database import is_from_start
from engines.inspection.snapshot import Snapshot
from engines.inspection.statistics import Tally
from engines.model.game import Position, Rule


@dataclass(frozen=True, slots=True)
class Results(Tally):
    """The stored games that took a move, for the side that made it. Here `wins` are outright ones."""

    losses: int = 0
    ties: int = 0
    tie_is_win: bool = False  # a tie counts as a win for the second player, and as a loss for the first

    unit = "game"
    columns = ("Score", "Games", "Wins, losses, ties")
    least_card_width = 100  # to hold wins, losses and ties
    has_means_chart = False

    @classmethod
    def of(cls, wins: int, losses: int, ties: int, tie_is_win: bool) -> "Results":
        return cls(wins, wins + losses + ties, None, losses, ties, tie_is_win)

    @classmethod
    def sum_of(cls, moves: "list[Results]") -> "Results":
        """The total of some moves of one side."""
        wins, losses, ties = map(
            sum, zip(*((each.wins, each.losses, each.ties) for each in moves), strict=True)
        )
        return cls.of(wins, losses, ties, moves[0].tie_is_win)

    @property
    def score(self) -> float:
        """From -1 to +1: what the trained player chooses by."""
        return (self.wins - self.losses + (self.ties if self.tie_is_win else -self.ties)) / self.visits

    @property
    def mean(self) -> float:
        return (self.wins + self.ties / 2) / self.visits

    @property
    def number(self) -> float:
        return self.score

    def merit(self, for_max: bool = True) -> float:
        return 1 + self.score

    def headline(self, raw: bool = False) -> str:
        return self.score_text(2)

    def table_cell(self, raw: bool) -> str:
        return self.headline()

    def as_json(self) -> dict[str, Any]:
        return {"wins": self.wins, "visits": self.visits, "losses": self.losses, "ties": self.ties}

    def score_text(self, decimals: int) -> str:
        rounded = round(self.score, decimals)
        return f"{rounded:+.{decimals}f}".replace("-", "−") if rounded else f"{0:.{decimals}f}"

    def text(self) -> str:
        """As on a card: "12W 3L 1T"."""
        return f"{self.wins:.0f}W {self.losses}L {self.ties}T"


def best_moves(known: dict[int, Results], threshold: float) -> list[int]:
    """The moves that share the highest score, if that is above the threshold."""
    highest = max((each.score for each in known.values()), default=threshold)
    return [move for move, each in known.items() if each.score == highest > threshold]


def _any_move(position: Position) -> list[int]:
    return list(position.moves)


def _case(name: str, reason: str) -> Rule:
    return Rule(name, reason, _any_move)


BEST_KNOWN = _case("best known move", "No stored move scores more, and it is above the threshold.")
NONE_GOOD = _case("none above the threshold", "No stored move scores enough, so the move is random.")
UNKNOWN = _case("unknown position", "No training game began with these moves, so the move is random.")
SET_UP = _case(
    "not reached from the start",
    "The database knows a position only by the moves that led to it, so this one is unknown, "
    "and the move is random.",
)
CASES = {case.name: case for case in (BEST_KNOWN, NONE_GOOD, UNKNOWN, SET_UP)}


def why_at_random(position: Position, known: dict[int, Results]) -> Rule:
    if known:
        return NONE_GOOD
    return UNKNOWN if is_from_start(position) else SET_UP


@dataclass(frozen=True)
class TrainedDecision(Decision):
    """A decision with the numbers that made it, which more training would change in the database."""

    case_name: str = UNKNOWN.name
    known: dict[int, Results] = field(default_factory=dict)
    replies: dict[int, int] = field(default_factory=dict)  # how many are stored after each known move
    games: int = 0  # in the whole database

    @property
    def case(self) -> Rule:
        return CASES[self.case_name]


@dataclass(frozen=True, eq=False)
class StoredSnapshot(Snapshot):
    """The root's moves show the numbers that chose the move, and the levels below them are read afresh."""

    games_then: int = 0  # in the database, when the move was chosen
    games_now: int = 0  # when the lower levels were read

    @property
    def has_changed(self) -> bool:
        return self.games_now != self.games_then
