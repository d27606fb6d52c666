"""What the inspector says about one node."""

from dataclasses import dataclass, field
from math import log, sqrt

from engines.definition import Term
from engines.players.search import Search
from engines.rules import CHANCE
from engines.score import Bound
from engines.snapshot import Cut, Node, Snapshot, Status

LONGEST_LINE = 12


@dataclass
class Description:
    title: str
    sentences: list[str] = field(default_factory=list)
    line: str = ""  # the rest of the best line, if the node is on it
    facts: list[tuple[str, str]] = field(default_factory=list)
    terms: list[Term] = field(default_factory=list)  # of the evaluation, at a leaf


def role_of(search: Search, node: Node) -> str:
    """MAX, MIN or chance: who chooses at this node."""
    if node.position.to_move == CHANCE:
        return "chance"
    return "MAX" if node.position.to_move == search.position.to_move else "MIN"


def count_of(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def describe(search: Search, snapshot: Snapshot, node: Node) -> Description:
    parent = snapshot.root.find(node.path[:-1]) if node.path else None
    moves = ", ".join(search.position.name_line(node.path))
    description = Description(f"After {moves}" if node.path else "The position searched")
    if node.position.is_over:
        description.sentences.append(f"{node.position.verdict}.")

    if rule := snapshot.root.rule:
        chosen = search.position.name_line(snapshot.line)[0]
        description.sentences.append(f"The rule “{rule.name}” chose {chosen}, with no search. {rule.reason}")
        description.facts += [("Rule", rule.name), ("Move", chosen)]
    elif node.is_ghost:
        description.sentences.append(_why_unvisited(search, parent, node))
    elif node.tally:
        _describe_trials(description, search, parent, node)
    else:
        _describe_value(description, search, node)

    line = snapshot.line[len(node.path) :] if node.on_best_line and not snapshot.root.rule else ()
    if line:
        names = node.position.name_line(line[:LONGEST_LINE]) + ["…"] * (len(line) > LONGEST_LINE)
        description.line = ", ".join(names)
    return description


def _side(node: Node) -> str:
    return node.position.game.sides[node.position.to_move]


def _best_move_name(node: Node) -> str:
    assert node.best_move is not None
    return node.position.after(node.best_move).last_move_name


def _why_unvisited(search: Search, parent: Node | None, node: Node) -> str:
    if parent is None or parent.cut is None:
        stopped = search.decision is not None and search.decision.stopped_early
        if parent and parent.tally:
            return "No trial has tried this move yet."
        return "The search did not get this far." if stopped else "The search has not come here yet."
    if parent.cut is Cut.WINDOW_CLOSED:
        return (
            f"Pruned: never searched. {_side(parent)} had already found {_best_move_name(parent)}, which is "
            "good enough that the other side gains nothing by letting the game come this way."
        )
    return f"Skipped: {_side(parent)} had already found a winning move, {_best_move_name(parent)}."


def _describe_value(description: Description, search: Search, node: Node) -> None:
    searcher, score, role = (
        search.position.game.sides[search.position.to_move],
        node.score,
        role_of(search, node),
    )
    sentences, facts = description.sentences, description.facts
    if node.status is Status.SEARCHING:
        sentences.append("The search is inside this node, so its score is not final.")
    if score:
        sentences.append(f"For {searcher} this is {score.meaning}.")
        kind = "estimate" if score.estimated and not score.proven else "proven"
        facts.append((f"Score for {searcher}", score.text()))
        facts.append(("Kind", kind if score.bound is Bound.EXACT else f"{score.bound.value} bound"))
        if kind == "estimate":
            facts.append(("Raw value", score.text(raw=True)))
    if node.window:
        alpha, beta = node.window
        facts.append(("Window on entry", f"α = {alpha.text()}   β = {beta.text()}"))
    if node.nodes:
        facts.append(("Nodes searched", f"{node.nodes:,}"))

    if node.status is Status.SEARCHED and node.child_count == 0 and not node.position.is_over:
        assert search.evaluation is not None
        sentences.append(f"The search stops here, so the “{search.evaluation.name}” evaluation scored it.")
        description.terms = search.evaluation.terms(node.position.state)
    elif role == "chance" and node.child_count:
        sentences.append(f"It is the mean of {node.child_count} rolls, each weighted by its probability.")
    elif node.best_move is not None and node.status is Status.SEARCHED:
        sentences.append(_how_chosen(node, role))
    if not node.recorded:
        sentences.append("Opening it runs the same search again, since this level was too big to keep.")


def _how_chosen(node: Node, role: str) -> str:
    side, best = _side(node), _best_move_name(node)
    if node.cut is Cut.WINS_AT_ONCE:
        return f"Shortcut: {side} wins at once with {best}, so no other move was searched."
    if node.cut is Cut.FOUND_A_WIN:
        return f"Shortcut: {best} wins for {side}, so the search did not look for a quicker win."
    if node.cut is Cut.WINDOW_CLOSED:
        limit = "β" if role == "MAX" else "α"
        return f"{side}'s move {best} reached {limit}, so the remaining moves were pruned."
    extreme = "highest" if role == "MAX" else "lowest"
    return f"{side} ({role}) takes the {extreme} child, {best}."


def _describe_trials(description: Description, search: Search, parent: Node | None, node: Node) -> None:
    assert node.tally is not None
    tally, facts = node.tally, description.facts
    facts.append(("Visits, n", f"{tally.visits:,}"))
    if parent is None or parent.tally is None:
        rule = "has the best mean" if search.player.settings["final"] == "mean" else "was visited most"
        facts += [("Moves", str(node.child_count)), ("Exploration, c", f"{search.player.settings['c']:g}")]
        description.sentences.append(
            f"Every trial starts here, walks down the tree, adds a node and plays on at random to the end. "
            f"{_side(node)} plays the move that {rule}."
        )
        return
    share = f"{tally.visits / parent.tally.visits:.0%} of its parent's"
    if parent.position.to_move == CHANCE:
        description.sentences.append(f"The dice fell this way in {count_of(tally.visits, 'trial')}, {share}.")
        return
    bonus = search.player.settings["c"] * sqrt(log(parent.tally.visits) / tally.visits)
    description.sentences.append(
        f"{count_of(tally.visits, 'trial')} came this way, {share}. {_side(parent)}, who made this move, "
        f"scored {tally.text().partition('/')[0]} from them: 1 for a win, ½ for a draw. "
        "This is an estimate, not a proof."
    )
    facts += [
        (f"Mean for {_side(parent)}, w/n", f"{tally.mean:.3f}"),
        ("Bonus, c·√(ln N / n)", f"{bonus:.3f}"),
        ("UCT = mean + bonus", f"{tally.mean + bonus:.3f}"),
    ]
