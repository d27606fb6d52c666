"""What each phase of an MCTS trial does."""

from functools import reduce
from itertools import pairwise

from engines.algorithms.mcts.explanations.uct import add_bars, proof_at, tally_of, untried_moves, why_chosen
from engines.algorithms.mcts.snapshot import Phase, TrialMoment, TrialSnapshot
from engines.algorithms.sampling import SamplingSearch, tally_at
from engines.inspection.description import Description
from engines.inspection.snapshot import Node, Snapshot
from engines.inspection.statistics import Tally
from engines.inspection.words import amount, count_of, last_moves, listed, place_of, side_at, spoken
from engines.model.game import Position
from engines.rules import CHANCE, FIRST


def narrate_trial(description: Description, search: SamplingSearch, snapshot: Snapshot) -> None:
    """What this step's phase does. The snapshot must have followed the search."""
    now, route = snapshot.now, route_of(snapshot)
    assert isinstance(now, TrialMoment)
    if now.phase is Phase.SELECT:
        _narrate_selection(description, search, snapshot, route)
    elif now.phase is Phase.EXPAND:
        _narrate_expansion(description, search, route)
    elif now.phase is Phase.PLAY_OUT:
        _narrate_playout(description, search, now, route[-1])
    else:
        narrate_back_up(description, search, now, route)


def route_of(snapshot: Snapshot) -> list[Node]:
    """From the root, as far as the trial has come."""
    assert snapshot.now is not None
    route = [snapshot.root]
    for move in snapshot.now.path:
        route.append(next(child for child in route[-1].children if child.path[-1] == move))
    return route


def _narrate_selection(
    description: Description, search: SamplingSearch, snapshot: Snapshot, route: list[Node]
) -> None:
    leaf, sentences = route[-1], description.sentences
    description.title = f"Select: down to {last_moves(leaf)}" if leaf.path else "Select: stay at the root"
    dice = snapshot.fixed_dice if isinstance(snapshot, TrialSnapshot) else None
    is_bare = not any(child.child_count for child in snapshot.root.children)
    if is_bare and leaf.path and dice and dice.number > 1:
        sentences.append("The dice have a new seed, so what grew below the root moves is dropped.")
    choosers = [node for node in route[:-1] if node.position.to_move != CHANCE]
    add_bars(description, search, choosers[-1] if choosers else leaf)
    if len(choosers) > 1:
        sentences.append(f"UCT chose at {len(choosers)} nodes, the last {place_of(search, choosers[-1])}.")
    if choosers:
        sentences += why_chosen(search, choosers[-1])
    sentences.append(f"Selection stops here: {_why_selection_stops(leaf)}.")


def _why_selection_stops(leaf: Node) -> str:
    if leaf.position.is_over:
        return "the game is over"
    if proof_at(leaf):
        return "the result is already proven"
    if leaf.position.to_move == CHANCE:
        return "the next roll is not in the tree yet"
    untried = len(untried_moves(leaf) if leaf.child_count else leaf.position.moves)
    return f"{side_at(leaf)} has {count_of(untried, 'move')} not yet tried"


def _narrate_expansion(description: Description, search: SamplingSearch, route: list[Node]) -> None:
    leaf, sentences = route[-1], description.sentences
    if tally_at(leaf):
        description.title = "Expand: nothing to add"
        if leaf.position.is_over or proof_at(leaf):
            sentences.append(f"No node is added, since {_why_selection_stops(leaf)}.")
        else:
            sentences.append("The tree has no room for more here, so the trial goes on without a new node.")
        return
    parent, name = route[-2], spoken(leaf.position)
    description.title = f"Expand: add {name}"
    if parent.position.to_move == CHANCE:
        how = "The seed fixes the roll" if search.dice_are_fixed else "The search throws its own dice"
        sentences.append(f"{how}, and gets {name}.")
    elif (untried := len(untried_moves(parent))) > 1:
        sentences.append(f"Of {side_at(parent)}'s {untried} untried moves, {name} is drawn at random.")
    else:
        sentences.append(f"{side_at(parent)} has one untried move here, {name}.")
    sentences.append("It joins the tree with no visits; the numbers change only at back up.")


def _narrate_playout(description: Description, search: SamplingSearch, now: TrialMoment, leaf: Node) -> None:
    assert now.result is not None
    end, moves, sentences = leaf.position, 0, description.sentences
    for move in now.playout:
        moves, end = moves + (end.to_move != CHANCE), end.after(move)
    rolls = len(now.playout) - moves
    played = count_of(moves, "random move") + (f" and {count_of(rolls, 'roll')}" if rolls else "")
    description.title = f"Play out: {played}" if now.playout else "Play out: no moves needed"
    if now.playout:
        movers = "Both sides" if len(end.game.sides) == 2 else "All the players"
        sentences.append(f"{movers} move at random, and none of it is kept in the tree.")
    if end.is_over:
        sentences.append(f"{end.verdict}.")
    elif proof_at(leaf):
        sentences.append("The solver has already proven the result here.")
    elif search.player.evaluation.plain:
        sentences.append("At the cutoff, the node's static value is used, or a half if it has none.")
    elif search.player.settings["cutoff"] is not None:
        sentences.append(
            f"At the cutoff, the “{search.player.evaluation.name}” evaluation judges the position."
        )
    sentences.append(f"That counts {shares_in_words(search.position, now, leaf)}.")
    if search.position.game.has_payoffs:
        sentences.append("Leaves are scaled from 0 for a side's worst to 1 for its best.")


def narrate_back_up(
    description: Description, search: SamplingSearch, now: TrialMoment, route: list[Node]
) -> None:
    assert now.result is not None
    shares = _shares(search.position, now, route[-1])
    description.title = f"Back up: {amount(now.result)} for {side_at(route[0])}"
    description.sentences.append(
        f"Each of the {len(route)} nodes on the route gains a visit, and the result for the side that moved "
        f"there: {shares_in_words(search.position, now, route[-1])}."
    )
    changes = []
    for parent, node in pairwise(route):
        if parent.position.to_move != CHANCE:
            gain = shares[parent.position.to_move]
            tally = tally_of(node)
            change = f"{_ratio(Tally(tally.wins - gain, tally.visits - 1))} → {_ratio(tally)}"
            description.facts.append((f"{side_at(parent)}: {node.position.last_move_name}", change))
            changes.append(f"{spoken(node.position)} goes {change}")
    if changes:
        description.sentences.append(f"At the top, {changes[0]}.")
    if proven := next((node for node in route if tally_of(node).proof), None):
        description.sentences.append(f"The result is proven {place_of(search, proven)}.")


def _shares(root: Position, now: TrialMoment, leaf: Node) -> list[float]:
    """Each side's share of the trial. The moment holds only the searching side's."""
    assert now.result is not None
    sides, others = range(len(root.game.sides)), len(root.game.sides) - 1
    if others > 1 and (winner := reduce(Position.after, now.playout, leaf.position).winner) in sides:
        return [float(side == winner) for side in sides]
    first = now.result if root.to_move == FIRST else max(0.0, 1 - now.result * others)
    return [first if side == FIRST else (1 - first) / others for side in sides]


def shares_in_words(root: Position, now: TrialMoment, leaf: Node) -> str:
    shares = _shares(root, now, leaf)
    searcher_first = sorted(range(len(shares)), key=lambda side: side != root.to_move)
    return listed(f"{amount(shares[side])} for {root.game.sides[side]}" for side in searcher_first)


def _ratio(tally: Tally) -> str:
    return f"{amount(tally.wins)}/{tally.visits:,}"
