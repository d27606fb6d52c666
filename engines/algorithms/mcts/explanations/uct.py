"""The sums by which UCT chooses among a node's moves, as bars and in words."""

from math import log, sqrt

from engines.algorithms.sampling import SamplingSearch, tally_at
from engines.inspection.description import Bar, BarChart, Description
from engines.inspection.score import Score
from engines.inspection.snapshot import Node
from engines.inspection.statistics import Tally
from engines.inspection.words import amount, side_at, spoken
from engines.rules import CHANCE

WIDEST_SUM = "0.0000 + 0.0000 = 0.0000"


def bonus_of(search: SamplingSearch, parent: Tally, child: Tally) -> float:
    return float(search.player.settings["c"] * sqrt(log(parent.visits) / child.visits))


def proof_at(node: Node) -> Score | None:
    tally = tally_at(node)
    return tally.proof if tally else None


def is_proven_loss(node: Node) -> bool:
    proof = proof_at(node)
    return proof is not None and proof.value < 0


def untried_moves(node: Node) -> list[Node]:
    return [child for child in node.children if tally_at(child) is None]


def uct_choice(search: SamplingSearch, node: Node) -> Node | None:
    """Where a trial goes from this open node, if that is certain: not if it is left to chance."""
    if not node.children or node.position.to_move == CHANCE or proof_at(node):
        return None
    if untried := untried_moves(node):
        return untried[0] if len(untried) == 1 else None

    def score(child: Node) -> float:
        return tally_of(child).mean + bonus_of(search, tally_of(node), tally_of(child))

    return max((child for child in node.children if not is_proven_loss(child)), key=score, default=None)


def add_bars(description: Description, search: SamplingSearch, node: Node) -> None:
    """A bar for each of the moves at this node, if it is open and a side chooses there."""
    if not node.children or node.position.to_move == CHANCE:
        return
    choice, bars = uct_choice(search, node), []
    for child in node.children:
        parts: tuple[float, ...] = ()
        label = "not tried yet"
        if tally := tally_at(child):
            parts, label = (tally.mean, bonus_of(search, tally_of(node), tally)), uct_sum(search, node, child)
        label = "proven loss" if is_proven_loss(child) else label
        bars.append(Bar(child.path, child.name, parts, label, is_chosen=child is choice))
    description.chart = BarChart(tuple(bars), "= UCT", node.position.to_move, ("mean", "bonus"), WIDEST_SUM)


def tally_of(node: Node) -> Tally:
    """For a node that is known to have one."""
    assert isinstance(node.stats, Tally)
    return node.stats


def uct_sum(search: SamplingSearch, parent: Node, node: Node) -> str:
    mean, bonus = tally_of(node).mean, bonus_of(search, tally_of(parent), tally_of(node))
    return f"{mean:.4f} + {bonus:.4f} = {mean + bonus:.4f}"


def uct_formula(search: SamplingSearch, parent: Node, node: Node) -> str:
    """The formula with this node's numbers, and what each letter stands for."""
    tally, total, c = tally_of(node), tally_of(parent).visits, search.player.settings["c"]
    return (
        f"UCT = w/n + c·√(ln N / n) = {amount(tally.wins)}/{tally.visits:,} + "
        f"{c:g}·√(ln {total:,} / {tally.visits:,}) = {uct_sum(search, parent, node)} "
        "(w: wins, n: visits, N: parent's visits, c: exploration)."
    )


def why_chosen(search: SamplingSearch, node: Node) -> list[str]:
    """Where a trial goes from this node, and why."""
    if untried_moves(node):
        return [untried_go_first(node)]
    if (choice := uct_choice(search, node)) is None:
        return []
    rivals = [child for child in node.children if not is_proven_loss(child)]
    name = spoken(choice.position)
    if len(rivals) == 1:
        return [f"{side_at(node)} has only {name}{' left unrefuted' if len(node.children) > 1 else ''}."]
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
