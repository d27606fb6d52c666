"""The solver's results for a position's moves, compared with the move that was chosen there."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engines.inspection.words import listed, spoken
from engines.model.game import Position

if TYPE_CHECKING:  # start-up need not wait for the solver
    from engines.algorithms.solver.results import ExactResult

OUTCOMES = {1: "Win", 0: "Draw", -1: "Loss"}
MAX_MOVES_NAMED = 3


def short_result(result: ExactResult) -> str:
    """Such as "Win in 3" or "Draw". As on the solver's own cards, it counts plies, the move included."""
    return f"{OUTCOMES[result.outcome]} in {result.plies}" if result.outcome else OUTCOMES[0]


def what_it_does(result: ExactResult) -> str:
    """Such as "wins in 3 plies", to follow a move's name."""
    if not result.outcome:
        return "draws"
    if result.plies <= 2:
        return "wins at once" if result.outcome > 0 else "loses next move"
    return f"{'wins' if result.outcome > 0 else 'loses'} in {result.plies} plies"


@dataclass(frozen=True)
class Truth:
    position: Position
    results: Mapping[int, ExactResult]  # for the side to move; empty until the solver has finished
    chosen: int | None = None

    @property
    def best_move(self) -> int:
        """The quickest win, or the slowest loss. The chosen move wins a tie."""
        return max(self.results, key=lambda move: (self.results[move].rank, move == self.chosen))

    def keeps_result(self, move: int) -> bool:
        """Whether no other move has a better outcome. A slower win is still a win."""
        return self.results[move].outcome == self.results[self.best_move].outcome

    def is_good(self, move: int) -> bool:
        """Whether it keeps a win or a draw or, if every move loses, holds out longest."""
        result, best = self.results[move], self.results[self.best_move]
        return result == best if best.outcome < 0 else self.keeps_result(move)

    def is_error(self, move: int) -> bool:
        """Whether this is the chosen move, and it worsens the result."""
        return move == self.chosen and not self.keeps_result(move)

    def name(self, move: int) -> str:
        return spoken(self.position.after(move))

    @property
    def keeping_moves(self) -> str:
        """Such as "column 4 or column 3", the best first."""
        moves = sorted(filter(self.keeps_result, self.results), key=lambda move: self.results[move].rank)
        best, *others = dict.fromkeys([self.best_move, *reversed(moves)])
        if len(others) >= MAX_MOVES_NAMED:
            return f"{self.name(best)} or any of {len(others)} other moves"
        return listed(map(self.name, [best, *others]), "or")

    @property
    def sentence(self) -> str:
        best, chosen, results = self.best_move, self.chosen, self.results
        about_best = f"{self.name(best)} {what_it_does(results[best])}"
        if chosen is None:
            return f"By the solver, {about_best}, and no move does better."
        about_chosen = f"{self.name(chosen)} {what_it_does(results[chosen])}"
        if self.is_error(chosen):
            return f"The solver disagrees: the chosen {about_chosen}, but {about_best}."
        agreement = "By the solver, every move loses" if results[best].outcome < 0 else "The solver agrees"
        if chosen == best:
            return f"{agreement}: {about_chosen}, and no move does better."
        return f"{agreement}: {about_chosen}, though {about_best}."


def compared_choices(truths: Mapping[str, Truth]) -> str:
    """For several searches of one position, each under its name."""
    first, *_ = truths.values()
    choices = [
        f"{name}'s {truth.name(truth.chosen)} {what_it_does(truth.results[truth.chosen])}"
        for name, truth in truths.items()
        if truth.chosen is not None
    ]
    if not choices:
        return first.sentence
    if any(truth.chosen is not None and truth.keeps_result(truth.chosen) for truth in truths.values()):
        return f"By the solver, {listed(choices)}."
    best = first.best_move
    return f"By the solver, {listed(choices)}, but {first.name(best)} {what_it_does(first.results[best])}."
