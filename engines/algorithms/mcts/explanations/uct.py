"""The sums by which UCT chooses among a node's moves, as bars and in words."""

from dataclasses import replace
from math import log, sqrt

from engines.algorithms.base import Search
from engines.inspection.description import Description, UctBar
from engines.inspection.score import Tally
from engines.inspection.snapshot import Node
from engines.inspection.words import side_at, spoken
from engines.rules import CHANCE


def bonus_of(search: Search, parent: Tally, child: Tally) -> float:
    return float(search.player.settings["c"] * sqrt(log(parent.visits) / child.visits))


def goes_by_mean(search: Search) -> bool:
    """Whether the move with the best mean is played, and not the most visited one."""
    return search.player.settings.get("final") == "mean"


def is_proven_loss(node: Node) -> bool:
    return bool(node.tally and node.tally.proof and node.tally.proof.value < 0)


def untried_moves(node: Node) -> list[Node]:
    return [child for child in node.children if child.tally is None]


def uct_choice(search: Search, node: Node) -> Node | None:
    """Where a trial goes from this open node, if that is certain: not if it is left to chance."""
    if not node.children or node.position.to_move == CHANCE or (node.tally and node.tally.proof):
        return None
    if untried := untried_moves(node):
        return untried[0] if len(untried) == 1 else None
    exploration_scale = search.player.settings["c"] * sqrt(log(tally_of(node).visits))

    def score(child: Node) -> float:
        # Arranged as the search arranges it, so that rounding breaks a near tie the same way.
        tally = tally_of(child)
        return float((tally.wins + exploration_scale * sqrt(tally.visits)) / tally.visits)

    return max((child for child in node.children if not is_proven_loss(child)), key=score, default=None)


def add_bars(description: Description, search: Search, node: Node) -> None:
    """A bar for each of the moves at this node, if it is open and a side chooses there."""
    if not node.children or node.position.to_move == CHANCE:
        return
    choice, description.chooser = uct_choice(search, node), node.position.to_move
    for child in node.children:
        bar = UctBar(child.path, child.position.last_move_name, None, 0.0, is_next=child is choice)
        if node.tally and child.tally:
            bar = replace(bar, mean=child.tally.mean, bonus=bonus_of(search, node.tally, child.tally))
        description.bars.append(replace(bar, note="proven loss") if is_proven_loss(child) else bar)


def tally_of(node: Node) -> Tally:
    assert node.tally is not None
    return node.tally


def uct_sum(search: Search, parent: Node, node: Node) -> str:
    mean, bonus = tally_of(node).mean, bonus_of(search, tally_of(parent), tally_of(node))
    return f"{mean:.4f} + {bonus:.4f} = {mean + bonus:.4f}"


def why_chosen(search: Search, node: Node) -> list[str]:
    """Where a trial goes from this node, and why."""
    if untried_moves(node):
        return [untried_go_first(node)]
    if (choice := uct_choice(search, node)) is None:
        return []
    rivals = [child for child in node.children if not is_proven_loss(child)]
    name = spoken(choice.position)
    if len(rivals) == 1:
        return [f"{side_at(node)} has only {name}{' left unrefuted' * (len(node.children) > 1)}."]
    text = f"For {side_at(node)}, {name} has the highest mean + bonus, {uct_sum(search, node, choice)}"
    if sum(tally_of(child) == tally_of(choice) for child in rivals) > 1:
        return [f"{text}, and comes first of those that tie."]
    if any(tally_of(child).mean > tally_of(choice).mean for child in rivals):
        return [f"{text}: not the best mean, but fewer visits earn a bigger bonus."]
    return [f"{text}."]


def untried_go_first(node: Node) -> str:
    first, *others = untried_moves(node)
    if others:
        return f"Untried moves go first, in random order: {side_at(node)} has {1 + len(others)} here."
    return f"Untried moves go first, and {spoken(first.position)} is {side_at(node)}'s last one here."
