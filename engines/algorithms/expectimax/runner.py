"""Runs expectimax, and explains what sets it apart from minimax."""

from dataclasses import replace
from functools import cached_property

from engines.algorithms.depth_first.bounds import MAX, MIN
from engines.algorithms.depth_first.explanations.pseudocode import Action, CodeLine
from engines.algorithms.depth_first.nodes import DepthFirst
from engines.algorithms.depth_first.runner import DepthFirstSearch
from engines.algorithms.depth_first.statistics import score_of
from engines.algorithms.expectimax.search import Expectimax, expectimax
from engines.inspection.reasons import obvious_reason, opening_words, stopped_note
from engines.inspection.snapshot import Node, OpenNodes
from engines.inspection.words import count_of, side_at, spoken
from engines.model.evaluation import Evaluation
from engines.model.game import Position
from engines.rules import CHANCE
from engines.runtime.kernels import Kernel


class ExpectimaxSearch(DepthFirstSearch):
    algorithm = expectimax

    @cached_property
    def evaluation(self) -> Evaluation:
        """The player's, on the scale from -1 to +1 that the means are taken on."""
        own = self.player.evaluation
        if not own.half:
            return own
        return replace(own, function=lambda state: own.to_card(own.function(state)), half=0, slope=0)

    @property
    def _own_side(self) -> int:
        return self.position.max_player if self.position.to_move == CHANCE else self.position.to_move

    def role_at(self, position: Position) -> str:
        return super().role_at(position) if position.to_move == self._own_side else "chance"

    def _new_memory(self, kernel: Kernel) -> DepthFirst:
        memory = kernel.new(Expectimax)
        memory.own_role = MAX if self._own_side == self.position.max_player else MIN
        memory.half = float(self.player.evaluation.half)
        return memory

    def _code_lines(self) -> list[CodeLine]:
        best = "max" if self._own_side == self.position.max_player else "min"
        return [
            ("def expectimax(node):", {Action.CALL}),
            ("  if leaf: return its score", {Action.SCORE}),
            ("  for each child:", set()),
            ("    v = expectimax(child)", {Action.DESCEND}),
            (f"    {best.upper()}: value = {best}(value, v)", {Action.MAXIMISE, Action.MINIMISE}),
            ("    chance: value += P(child) × v", {Action.AVERAGE}),
            ("  return value", {Action.RETURN}),
        ]

    def reason(self) -> str:
        snapshot = self.snapshot(OpenNodes(line_levels=2))
        if snapshot is None or snapshot.root.best_visit is None or self.evaluation.plain:
            return ""
        root = snapshot.root
        chosen = root.nearest((snapshot.line[0],))
        if obvious := obvious_reason(root, chosen):
            return obvious
        score, opponent = score_of(chosen), self.position.game.sides[1 - self._own_side]
        reason = f"{opening_words(chosen)} has the best expected score, {score.text()}, "
        reason += f"if {opponent} moves at random"
        if others := [each for each in root.children if each.is_finished and each is not chosen]:
            rival = max(others, key=lambda each: score_of(each).value)
            other = score_of(rival).text()
            reason += f"; {spoken(rival.position)} has {'about the same' if other == score.text() else other}"
        return f"{reason}.{_risk(root, chosen)}{stopped_note(root)}"


def _risk(root: Node, chosen: Node) -> str:
    """What the mean hides: the reply that is worst for the side that searched."""
    if chosen.position.to_move in (CHANCE, root.position.to_move):
        return ""
    if len({score_of(each).text() for each in chosen.children}) < 2:
        return ""
    worst = min(chosen.children, key=lambda each: score_of(each).value)
    replies = count_of(len(chosen.children), "reply", "replies")
    outcome = "would end the game in a loss" if _is_lost(worst) else f"leaves {score_of(worst).text()}"
    return (
        f" That is a mean, not a promise: of {side_at(chosen)}'s {replies}, "
        f"{spoken(worst.position)} {outcome}."
    )


def _is_lost(node: Node) -> bool:
    return node.position.is_over and score_of(node).value < 0
