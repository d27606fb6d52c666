"""Why a node of max-n has the payoffs that it has, and what each step does."""

from engines.algorithms.base import Search
from engines.algorithms.depth_first.explanations.pseudocode import Action, CodeLine
from engines.algorithms.maxn.search import Payoffs
from engines.algorithms.maxn.statistics import PayoffStatistics
from engines.inspection.description import Description
from engines.inspection.score import plain_number
from engines.inspection.snapshot import Node
from engines.inspection.words import count_of, listed, move_name, odds, place_of, side_at, spoken, spoken_node
from engines.rules import CHANCE

MAX_SPELLED_OUT = 4  # children


def code_lines(search: Search) -> list[CodeLine]:
    dice = [("  if chance: return weighted means", {Action.AVERAGE})] if search.position.game.has_dice else []
    return [
        ("def maxn(node):  # a payoff each", {Action.CALL}),
        ("  if leaf: return its payoffs", {Action.SCORE}),
        *dice,
        ("  p = the player to move", set()),
        ("  for each child:", set()),
        ("    v = maxn(child)", {Action.DESCEND}),
        ("    if v[p] > best[p]: best = v", {Action.MAXIMISE, Action.MINIMISE}),
        ("  return best  # first of any tie", {Action.RETURN}),
    ]


def payoffs_of(node: Node) -> Payoffs:
    """Empty if it has none yet."""
    return node.stats.payoffs if isinstance(node.stats, PayoffStatistics) else ()


def explain_payoffs(description: Description, node: Node) -> None:
    """For a node that the search has entered."""
    sentences, payoffs, name = description.sentences, payoffs_of(node), spoken_node(node)
    description.facts += [
        (f"Payoff for {side}", plain_number(payoff))
        for side, payoff in zip(node.position.sides, payoffs, strict=False)
    ]
    if not node.is_finished:
        description.title = f"What is known of {name} so far?"
        sentences.append("At this step the search has not finished this node.")
        if node.best_visit is not None and payoffs:
            best = move_name(node, node.best_visit)
            sentences.append(f"The best so far for {side_at(node)} is {best}, with {node.stats.headline()}.")
        return
    description.facts.append(("Nodes searched", f"{node.nodes:,}"))
    description.title = f"Why is {name} worth {node.stats.headline()}?"
    if not node.child_count:
        sentences.append(_leaf(node))
    elif node.position.to_move == CHANCE:
        sentences.append(_means(node))
    else:
        _explain_choice(description, node)


def _leaf(node: Node) -> str:
    position = node.position
    if not position.game.has_payoffs:
        if position.is_over:
            return f"{position.verdict}. A win pays 1 to the winner, and a draw is shared equally."
        return "The search stops here, so these are estimates of each player's share of the win."
    what = "It is a leaf" if position.is_over else "The search stops here"
    if not position.separate_payoffs:
        return f"{what}. Its number is MAX's payoff, and MIN gets the negative."
    return (
        f"{what}, and these are its {'own' if position.is_over else 'static'} payoffs, in the players' order."
    )


def _means(node: Node) -> str:
    words = f"Nobody chooses here: each payoff is the mean over {count_of(node.child_count, 'outcome')}"
    if not 0 < len(node.children) <= MAX_SPELLED_OUT:
        return f"{words}, weighted by their probabilities."
    products = (f"{odds(each.probability or 0)} × {each.stats.headline()}" for each in node.children)
    return f"{words}: {' + '.join(products)} = {node.stats.headline()}."


def _explain_choice(description: Description, node: Node) -> None:
    player, side, sentences = node.position.to_move, side_at(node), description.sentences
    most = payoffs_of(node)[player]
    if node.best_visit is None:  # its children were not recorded
        sentences.append(f"{side} takes the move that pays it most: {plain_number(most)}.")
        return
    best = move_name(node, node.best_visit)
    if not node.path:
        description.title = f"Why does {side} play {best}?"
    description.cited.append(((*node.path, node.best_visit), "pays most"))
    offers = [plain_number(payoffs_of(each)[player]) for each in node.children]
    among = f" of {listed(offers)}" if len(set(offers)) > 1 and len(offers) <= MAX_SPELLED_OUT else ""
    sentences.append(
        f"{side} looks only at its own payoff, and the highest{among} is {plain_number(most)}, from {best}. "
        f"So all of that child's payoffs come up: {node.stats.headline()}."
    )
    ties = [each for each in node.children if payoffs_of(each)[player] == most]
    if len(ties) > 1:
        sentences.append(
            f"{side} would get the same from {spoken(ties[1].position)}; a tie goes to the first."
        )
        if any(payoffs_of(each) != payoffs_of(node) for each in ties):
            sentences.append("Another rule for ties would change what the others get.")


def effect_on(search: Search, parent: Node, node: Node) -> str:
    """What the parent does with the payoffs of a child that has just been left."""
    place, player = place_of(search, parent), parent.position.to_move
    if player == CHANCE:
        return f"That goes into the means {place}."
    gets = f"{side_at(parent)}, who chooses {place}, gets {plain_number(payoffs_of(node)[player])} from it"
    if parent.best_visit in (None, node.path[-1]):
        return f"{gets}: the best so far."
    best, rival = payoffs_of(parent)[player], move_name(parent, parent.best_visit)
    if best == payoffs_of(node)[player]:
        return f"{gets}, the same as from {rival}; a tie goes to the first."
    return f"{gets}, less than the {plain_number(best)} from {rival}."
