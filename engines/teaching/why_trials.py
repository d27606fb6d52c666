"""Why MCTS went where it did."""

from math import log, sqrt

from engines.players.search import Search
from engines.rules import CHANCE
from engines.snapshot import Node, Snapshot
from engines.teaching.description import Description
from engines.teaching.words import count_of, side_at


def explain_trials(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    parent = snapshot.parent_of(node)
    if node.is_ghost:
        description.sentences.append("No trial has tried this move yet.")
        return
    assert node.tally is not None
    tally, facts = node.tally, description.facts
    facts.append(("Visits, n", f"{tally.visits:,}"))
    settings = search.player.settings
    if tally.proof:
        description.sentences.append(
            f"The solver has proven that for {_judged_for(parent, node)} this is {tally.proof.meaning}."
        )
        return
    if parent is None or parent.tally is None:
        if search.player.settings.get("dice") == "determinize":
            description.sentences.append("The root moves total all seeds; below them is just the latest.")
        rule = "has the best mean" if settings["final"] == "mean" else "was visited most"
        rule += ", unless it is a proven loss" if settings["solver"] == "on" else ""
        facts += [("Moves", str(node.child_count)), ("Exploration, c", f"{search.player.settings['c']:g}")]
        description.sentences.append(
            f"Every trial starts here, walks down the tree, adds a node and {_playout(search)}. "
            f"{side_at(node)} plays the move that {rule}."
        )
        return
    share = f"{tally.visits / parent.tally.visits:.0%} of its parent's"
    if parent.position.to_move == CHANCE:
        trials = count_of(tally.visits, "trial")
        fixed = f"The seed fixes this roll, and {trials} have come this way under it."
        sampled = f"The dice fell this way in {trials}, {share}."
        description.sentences.append(fixed if search.player.settings["dice"] == "determinize" else sampled)
        return
    bonus = search.player.settings["c"] * sqrt(log(parent.tally.visits) / tally.visits)
    description.sentences.append(
        f"{count_of(tally.visits, 'trial')} came this way, {share}. {side_at(parent)}, who made this move, "
        f"scored {tally.text().partition('/')[0]} from them: 1 for a win, ½ for a draw. "
        f"Each {_playout(search)}, so this is an estimate and not a proof."
    )
    facts += [
        (f"Mean for {side_at(parent)}, w/n", f"{tally.mean:.3f}"),
        ("Bonus, c·√(ln N / n)", f"{bonus:.3f}"),
        ("UCT = mean + bonus", f"{tally.mean + bonus:.3f}"),
    ]


def _playout(search: Search) -> str:
    cutoff = search.player.settings["cutoff"]
    if cutoff is None:
        return "plays on at random to the end"
    return f"plays up to {count_of(cutoff, 'random move')} before the evaluation gives it a share of a win"


def _judged_for(parent: Node | None, node: Node) -> str:
    """The side whose viewpoint an MCTS node takes: whoever moved there or, after a roll, moves next."""
    return side_at(parent if parent and parent.position.to_move != CHANCE else node)
