"""Questions about whole searches. The map shows one, and the student predicts the next."""

from math import log10

from engines.algorithms.base import Search
from engines.algorithms.depth_first.statistics import score_of
from engines.inspection.words import percent
from gameui.controller.lessons.question import Choice, Question, View, node_at


def same_score(shown: Search, other: Search) -> Question:
    scores = [score_of(node_at(each, each.steps)) for each in (shown, other)]
    name, nodes, all_nodes = other.player.algorithm.title, other.finished.nodes, shown.finished.nodes
    facts = f"{name} skips {percent(1 - nodes / all_nodes)} of the {all_nodes:,} nodes"
    return _prediction(
        f"It scores this position {scores[0].text()}. What will {name.lower()} find?",
        ("A lower score", "The same score", "A higher score"),
        _order(scores[1].value, scores[0].value),
        f"{facts}, but only branches that one side would avoid anyway. Can those change the root?",
        f"{facts}, and finds {scores[1].text()}.",
        shown,
        other,
    )


def more_nodes(how: str, shown: Search, other: Search) -> Question:
    """`how` says what is different about the other search."""
    before, after = shown.finished.nodes, other.finished.nodes
    parts = [max(node_at(each, each.steps).children, key=lambda node: node.nodes) for each in (shown, other)]
    return _prediction(
        f"This search visited {before:,} nodes. How many will it take {how}?",
        ("Fewer", "Just as many", "More"),
        _order(after, before),
        f"Here the largest branch has {parts[0].nodes:,} nodes. In the other search, the largest has "
        f"{parts[1].nodes:,}.",
        f"It takes {after:,} nodes in all, against {before:,}.",
        shown,
        other,
    )


def how_deep(shown: Search, other: Search) -> Question:
    c, other_c = shown.player.settings["c"], other.player.settings["c"]
    return _depths(f"c = {c:g}", f"c = {other_c:g}", shown, other)


def how_deep_when_trained(shown: Search, other: Search) -> Question:
    return _depths("an untrained network", "a trained one", shown, other)


def _depths(setting: str, other_setting: str, shown: Search, other: Search) -> Question:
    shares = [
        percent(max(move.stats.samples for move in root.children) / root.stats.samples)
        for root in (node_at(each, each.steps) for each in (shown, other))
    ]
    depth = shown.finished.depth
    return _prediction(
        f"With {setting} the tree reaches ply {depth}. How deep will it grow with {other_setting}?",
        ("Less deep", "Just as deep", "Deeper"),
        _order(other.finished.depth, depth),
        f"The favourite move gets {shares[0]} of the trials here, and {shares[1]} with {other_setting}. "
        "A line grows deep only if it is tried often.",
        f"It reaches ply {other.finished.depth}. "
        f"The favourite gets {shares[1]} of the trials, against {shares[0]} before.",
        shown,
        other,
    )


def how_many_times(shown: Search, other: Search) -> Question:
    """The other search looks one move further, past a roll."""
    before, after = shown.finished.nodes, other.finished.nodes
    move = node_at(other, other.steps).children[0]
    return _prediction(
        f"Looking one move ahead takes {before:,} nodes. How many times as many do two moves take?",
        ("Under 10", "10 to 100", "100 to 1,000", "Over 1,000"),
        min(3, int(log10(after / before))),
        f"{move.name} alone is followed by {move.child_count} rolls, each with its own replies: "
        f"{move.nodes:,} nodes in place of one.",
        f"They take {after:,} nodes, which is {after / before:,.0f} times as many.",
        shown,
        other,
    )


def _order(one: float, other: float) -> int:
    """0 if it is less, 1 if they are equal, and 2 if it is more."""
    return (one >= other) + (one > other)


def _prediction(
    text: str,
    labels: tuple[str, ...],
    right: int,
    why_not: str,
    explanation: str,
    shown: Search,
    other: Search,
) -> Question:
    return Question(
        text,
        tuple(Choice(label, why_not) for label in labels),
        labels[right],
        f"{explanation} The map now shows that search.",
        View(shown, shown.steps, as_map=True),
        View(other, other.steps, as_map=True),
    )
