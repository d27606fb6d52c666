"""Expectimax as a player: its name and options."""

from engines.algorithms.base import Algorithm, Player, lazy_import
from engines.algorithms.depth_first.algorithm import (
    depth_and_evaluation,
    depth_refusal,
    depth_summary,
    has_two_sides,
)
from engines.model.game import Position

RUNNER = "engines.algorithms.expectimax.runner"


def refusal(player: Player, position: Position) -> str:
    if position.game.has_infinite_payoff(position):
        return "expectimax takes means, so it cannot search a tree with an infinite leaf; use a large number"
    return depth_refusal(player, position)


EXPECTIMAX = Algorithm(
    "expectimax",
    "Expectimax",
    "Assumes that the other side moves at random, so it sets traps and takes risks.",
    lazy_import(RUNNER, "ExpectimaxSearch"),
    depth_and_evaluation,
    depth_summary,
    lazy_import(RUNNER, "ExpectimaxSearch.source"),
    fits=has_two_sides,
    refusal=refusal,
    defaults_from="minimax",
)
