"""Moves that are chosen without looking ahead: by a rule, at random, or for want of another."""

from collections.abc import Sequence
from functools import partial
from random import Random
from time import perf_counter

from engines.algorithms.base import Algorithm, Player, Search
from engines.algorithms.decision import Decision
from engines.algorithms.options import NAME
from engines.inspection.description import Description, Listing
from engines.inspection.snapshot import Moment, Node, OpenNodes, Snapshot, Status
from engines.inspection.words import move_name, spoken
from engines.model.game import Position, Rule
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
        self._rule = rule

    @property
    def rule(self) -> Rule:
        return self._rule

    def _decide(self, steps: int | None) -> Decision:
        started = perf_counter()
        move = Random(str(self.seed)).choice(self.rule.suggest(self.position))
        return Decision(move, (move,), seconds=perf_counter() - started)

    @property
    def steps(self) -> int:
        return 0

    def snapshot(self, open_nodes: OpenNodes, step: int | None = None) -> Snapshot | None:
        return snapshot_of_choice(self.position, self.decision.move, open_nodes) if self.decision else None

    def _explain(self, description: Description, snapshot: Snapshot, node: Node) -> None:
        root, rule = snapshot.root, self.rule
        chosen = move_name(root, snapshot.line[0])
        description.title = (
            f"Why {chosen}{'' if node.on_best_line else f', and not {spoken(node.position)}'}?"
        )
        description.sentences.append(f"The rule “{rule.name}” chose {chosen}, with no search. {rule.reason}")
        if not node.on_best_line and node.move in rule.suggest(root.position):
            description.sentences.append(
                f"It allows {spoken(node.position)} too; the seed picked between them."
            )
        description.facts += [("Rule", rule.name), ("Move", chosen)]
        rules = self.position.game.strategy
        if rule in rules and (earlier := rules[: rules.index(rule)]):
            names = ", ".join(each.name for each in earlier)
            description.sentences.append(f"The rules before it ({names}) do not apply here.")

    def pseudocode(self, snapshot: Snapshot, node: Node, now: Moment | None) -> Listing | None:
        rules = self.position.game.strategy
        if self.rule not in rules:
            return None
        lines = [f"{number}. {each.name}" for number, each in enumerate(rules, 1)]
        return Listing(lines, rules.index(self.rule))

    def work_done(self, snapshot: Snapshot, final: bool) -> str:
        return "chosen by a rule, with no search"

    def subtitle(self, snapshot: Snapshot, final: bool) -> str:
        return f"Chosen by the rule “{self.rule.name}”, with no search"

    def report_lines(self, root: Node) -> list[str]:
        return []

    def text_tree_key(self, root: Node) -> str:
        return f"* is the choice ({self.rule.name}). {self.rule.reason}"


def snapshot_of_choice(position: Position, chosen: int, open_nodes: OpenNodes) -> Snapshot:
    """The tree of a move that has no search behind it."""
    children = tuple(
        Node(
            position.after(move),
            (move,),
            Status.SEARCHED if move == chosen else Status.SKIPPED,
            on_best_line=move == chosen,
        )
        for move in position.moves
    )
    root = Node(
        position,
        (),
        Status.SEARCHED,
        child_count=len(children),
        children=children if open_nodes.is_open((), leads=True) else (),
        best_visit=chosen,
        on_best_line=True,
    )
    return Snapshot(root, 0, (chosen,))


def _by_strategy(position: Position, player: Player, seed: int, kernels: KernelSupplier) -> Search:
    rule = first_that_applies(player.game.strategy, position)
    assert rule is not None
    return DirectChoice(position, player, seed, kernels, rule)


HUMAN = Algorithm(
    "human", "You", "A person at the mouse or keyboard.", None, lambda _game: [NAME], looks_ahead=False
)
RANDOM = Algorithm(
    "random", "Random", "Plays any legal move.", partial(DirectChoice, rule=ANY_MOVE), looks_ahead=False
)
PERFECT = Algorithm(
    "perfect",
    "Perfect",
    "Follows eight rules of thumb, in order, and never loses.",
    _by_strategy,
    fits=lambda game: bool(game.strategy),
    looks_ahead=False,
)
