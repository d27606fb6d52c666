"""Moves that are chosen without looking ahead: by a rule, at random, or for want of another."""

from collections.abc import Sequence
from random import Random
from time import perf_counter

from engines.algorithms.base import Decision, Player, Search
from engines.inspection.snapshot import Node, Snapshot, Status, Unfolding
from engines.model.definition import Rule
from engines.model.position import Position
from engines.runtime.kernels import KernelSupplier

ANY_MOVE = Rule("any legal move", "Each move had the same chance.", lambda position: list(position.moves))
ONLY_MOVE = Rule(
    "forced move",
    "There is no other move, so there is nothing to search.",
    lambda position: list(position.moves) if len(position.moves) == 1 else [],
)


def first_that_applies(rules: Sequence[Rule], position: Position) -> Rule | None:
    return next((rule for rule in rules if rule.suggest(position)), None)


class DirectChoice(Search):
    """Plays one of the moves that a rule suggests; the seed picks which."""

    def __init__(
        self, position: Position, player: Player, seed: int, kernels: KernelSupplier, rule: Rule
    ) -> None:
        super().__init__(position, player, seed, kernels)
        self.rule = rule

    def _decide(self, steps: int | None) -> Decision:
        started = perf_counter()
        move = Random(str(self.seed)).choice(self.rule.suggest(self.position))
        return Decision(move, (move,), seconds=perf_counter() - started)

    def stop(self) -> None:
        """There is never anything to wait for."""

    @property
    def steps(self) -> int:
        return 0

    def snapshot(self, unfolding: Unfolding, step: int | None = None) -> Snapshot | None:
        if self.decision is None:
            return None
        chosen = self.decision.move
        children = tuple(
            Node(
                self.position.after(move),
                (move,),
                Status.SEARCHED if move == chosen else Status.SKIPPED,
                on_best_line=move == chosen,
            )
            for move in self.position.moves
        )
        root = Node(
            self.position,
            (),
            Status.SEARCHED,
            child_count=len(children),
            children=children if unfolding.is_open((), leads=True) else (),
            best_visit=chosen,
            on_best_line=True,
            rule=self.rule,
        )
        return Snapshot(root, 0, (chosen,))
