"""Why a node of the minimax family has the score that it has."""

from engines.algorithms.base import Search
from engines.algorithms.decision import Decision
from engines.algorithms.depth_first.explanations.cuts import explain_cut, explain_revealed, explain_unsearched
from engines.algorithms.depth_first.explanations.techniques import (
    explain_attempt,
    explain_failed_pass,
    explain_gamble,
)
from engines.algorithms.depth_first.statistics import GAMBLES, Cut, DepthReport, Mark, score_of, stats_of
from engines.inspection.description import Description
from engines.inspection.score import Bound, Score
from engines.inspection.snapshot import Node, Snapshot, Status
from engines.inspection.words import (
    amount,
    chooser_at,
    count_of,
    max_side,
    move_name,
    odds,
    percent,
    role_of,
    side_at,
    spoken_node,
)
from engines.model.values import toward_zero
from engines.rules import CHANCE, FIRST

MAX_ROLLS_SPELLED_OUT = 4


def explain_node(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    _explain_value(description, search, snapshot, node)
    if snapshot.depth and not node.path:
        description.sentences.append(f"This is the tree of depth {snapshot.depth}.")
        if _gambles(search) and not (stats_of(node).score and score_of(node).proven):
            description.sentences.append("The search gambles, so not every line is followed that far.")
    if not node.path and search.is_last(snapshot):
        description.sentences += _how_it_ended(search.finished, node)


def _how_it_ended(decision: Decision, root: Node) -> list[str]:
    finished = [each.nodes for each in decision.depths if isinstance(each, DepthReport)]
    if finished and (wasted := decision.nodes - sum(finished)):
        return [f"The next depth was stopped after {count_of(wasted, 'node')}, and thrown away."]
    if root.status is not Status.SEARCHING:
        return []
    move = move_name(root, decision.move)
    if root.best_move is None:
        return [f"The search was stopped before it had finished any move, so {move} is simply the first."]
    return [f"The search was stopped early; {move} is the best of the moves it had finished."]


def _explain_value(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    if node.is_unsearched:
        explain_unsearched(description, search, snapshot, node)
        return
    _list_facts(description, search, node)
    parent = snapshot.parent_of(node)
    if node.revealed and parent and stats_of(parent).cut and node.path[-1] in parent.skipped:
        explain_revealed(description, search, snapshot, node)
    elif node.status is Status.SEARCHING:
        _explain_unfinished(description, search, node)
        explain_attempt(description, snapshot, node)
    else:
        explain_score(description, search, snapshot, node)
    if node.revealed and parent and node.path[-1] not in parent.skipped:
        description.sentences.append("It lies in a revealed branch, which the real search never saw.")
    if not node.recorded and not node.children:
        description.sentences.append("Opening it runs the same search again: this level was too big to keep.")


def explain_score(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    """For a node that the search has left."""
    sentences, score = description.sentences, description.number(score_of(node))
    description.title = f"Why is {spoken_node(node)} worth {score}?"
    cut = stats_of(node).cut
    if cut and cut is not Cut.LOSING_EXCHANGES:
        explain_cut(description, search, snapshot, node)
    elif node.position.is_over:
        sentences.append(_ending(search, node, score))
    elif stats_of(node).mark is Mark.FROM_TABLE:
        sentences.append(f"This position had been searched before, so {score} came from the table.")
    elif role_of(search, node) == "chance" and node.child_count:
        _explain_mean(description, node)
    elif node.best_move is not None:
        _explain_choice(description, search, snapshot, node)
    elif node.recorded or node.children:
        _explain_evaluation(description, search, node)
    else:
        sentences.append(
            f"{chooser_at(search, node)} takes the best of {count_of(node.child_count, 'move')}."
        )
    if cut is Cut.STOOD_PAT:
        _add_terms(description, search, node)
    elif cut is Cut.LOSING_EXCHANGES:
        explain_gamble(description, search, node)
    explain_failed_pass(description, node)
    explain_attempt(description, snapshot, node)
    if stats_of(node).mark is Mark.QUIESCENCE:
        sentences.append("It lies past the depth limit, where only forcing moves are followed.")
    elif stats_of(node).mark is Mark.EXTENDED:
        sentences.append(f"{side_at(node)} is forced to respond here, so its move uses up no depth.")


def _list_facts(description: Description, search: Search, node: Node) -> None:
    score, facts = stats_of(node).score, description.facts
    if score:
        kind = "estimate" if score.estimated and not score.proven else "exact"
        facts.append((f"Score for {max_side(search)}", score.text()))
        facts.append(("Kind", kind if score.is_exact else f"{score.bound.value} bound"))
        if score.text(raw=True) != score.text():
            facts.append(("Raw value", score.text(raw=True)))
    stats, raw = stats_of(node), description.raw
    if stats.window and not node.revealed:  # the real search never gave a revealed node one
        facts.append(("Window on entry", "   ".join(stats.variables(raw, on_entry=True))))
    if stats.window_now != stats.window and not node.revealed:
        when = "now" if node.status is Status.SEARCHING else "on leaving"
        facts.append((f"Window {when}", "   ".join(stats.variables(raw, on_entry=False))))
    if node.nodes:
        facts.append(("Nodes searched", f"{node.nodes:,}"))


def _explain_unfinished(description: Description, search: Search, node: Node) -> None:
    description.title = f"What is known of {spoken_node(node)} so far?"
    description.sentences.append("At this step the search has not finished this node.")
    if node.stats.has_result and node.best_visit is not None:
        description.sentences.append(
            f"The best move so far for {chooser_at(search, node)} is {move_name(node, node.best_visit)}, "
            f"which makes it {description.number(score_of(node))}."
        )
        description.cited.append(((*node.path, node.best_visit), "best so far"))


def _ending(search: Search, node: Node, score: str) -> str:
    if score_of(node).plain:
        return f"It is a leaf, and {score} is its own number."
    result = "A draw" if score_of(node).value == 0 else f"A {'win' if score_of(node).value > 0 else 'loss'}"
    return f"{node.position.verdict}. {result} for {max_side(search)}, who is searching, scores {score}."


def _explain_choice(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    assert node.best_visit is not None
    sentences, number, score, child = (
        description.sentences,
        description.number,
        score_of(node),
        stats_of(node).best_score,
    )
    best, extreme = (
        move_name(node, node.best_visit),
        "highest" if role_of(search, node) == "MAX" else "lowest",
    )
    if not node.path:
        verb = "would" if search.is_review else "does"  # a review's choice was never played
        description.title = f"Why {verb} {side_at(node)} play {best}?"
    description.cited.append(((*node.path, node.best_visit), extreme))
    if child and child.bound is (Bound.UPPER if extreme == "highest" else Bound.LOWER):
        sentences.append(
            f"{chooser_at(search, node)} takes the {extreme} child, but pruning left that open: "
            f"none is {_beyond(child, reverse=True)} than the bound on {best}, {number(child)}."
        )
    elif node.position.game.textbook_style:
        taken = f"{chooser_at(search, node)} takes the {extreme} child: {best}"
        sentences.append(f"{taken}, with {number(child)}." if child else f"{taken}.")
    else:
        found = f"{side_at(node)}'s best move here is {best}" + (f", with {number(child)}" if child else "")
        sentences.append(f"{found}: as {role_of(search, node)}, it takes the {extreme} child.")
    if child and toward_zero(child.value) != score.value:
        sentences.append(f"That is outside the window, and fail-hard reports the limit: {number(score)}.")
    elif child and number(child, bare=True) != number(score, bare=True):
        sentences.append(
            f"The end is one ply further from here, so it moves a step toward 0: {number(score)}."
        )
    if (score.proven or not score.estimated) and not score.plain:
        sentences.append(f"For {max_side(search)} that is {score.meaning}.")
        # An iteration's root has no window and takes no shortcuts, so nothing else leaves a bound there.
        if snapshot.depth and not (node.path or score.is_exact):
            how = "while gambling" if _gambles(search) else "past the depth limit"
            sentences.append(f"It was proven {how}, so a quicker end may exist.")
    elif not score.is_exact:
        sentences.append(f"Pruning below leaves only a bound: the true value may be {_beyond(score)}.")


def _gambles(search: Search) -> bool:
    return any(search.player.settings.get(name) == "on" for name in GAMBLES)


def _beyond(score: Score, reverse: bool = False) -> str:
    return "lower" if (score.bound is Bound.UPPER) != reverse else "higher"


def _explain_mean(description: Description, node: Node) -> None:
    description.sentences.append(
        f"Nobody chooses here: it is the mean of {count_of(node.child_count, 'outcome')}, "
        "each weighted by its probability."
        if node.position.to_move == CHANCE
        else f"{side_at(node)} is taken to move at random, so this is the mean of its "
        f"{count_of(node.child_count, 'move')}: an expected value, which a good reply may not allow."
    )
    scores = [
        (1 / node.child_count if child.probability is None else child.probability, score_of(child))
        for child in node.children
        if child.stats.has_result
    ]
    if any(score.proven for _, score in scores):
        description.sentences.append("A won game counts as +1 in it, and a lost one as −1.")
    elif not scores:
        description.sentences.append("Open it to see them.")
    elif len(scores) <= MAX_ROLLS_SPELLED_OUT:
        products = " + ".join(f"{odds(chance)} × {score.text(raw=True)}" for chance, score in scores)
        description.sentences.append(f"{products} = {score_of(node).text(raw=True)}.")
    else:
        values = [score for _, score in scores]
        worst, best = (description.number(pick(values, key=lambda each: each.value)) for pick in (min, max))
        description.sentences.append(f"They run from {worst} to {best}.")


def _explain_evaluation(description: Description, search: Search, node: Node) -> None:
    assert search.evaluation is not None
    if search.evaluation.plain:
        description.sentences.append(
            "The search stops here, and takes its static value, or 0 if it has none."
        )
        return
    evaluation = f"the “{search.evaluation.name}” evaluation"
    description.sentences.append(
        f"No forcing move beats {evaluation}, so {side_at(node)} stands on that."
        if node.child_count
        else f"The search stops here, so {evaluation} scored it."
    )
    _add_terms(description, search, node)
    if not description.terms:
        return
    own, other = sum(term.first for term in description.terms), sum(term.second for term in description.terms)
    if search.position.max_player != FIRST:
        own, other = other, own
    opponent = search.position.game.sides[1 - search.position.max_player]
    if search.evaluation.is_winning_chance:
        description.sentences.append(
            f"It puts {max_side(search)}'s chance of winning at {percent(own)}, "
            f"and the score is that chance less {opponent}'s."
        )
        return
    card, raw = score_of(node).text(), Score(float(own - other), search.player.evaluation).text(raw=True)
    is_as_shown = description.number(score_of(node)) == raw
    description.sentences.append(
        f"{max_side(search)} has {amount(own)} and {opponent} {amount(other)}, a difference of {raw}"
        + ("." if is_as_shown else f", which is {card} on the cards' scale of −1 to +1.")
    )


def _add_terms(description: Description, search: Search, node: Node) -> None:
    assert search.evaluation is not None
    description.terms = search.evaluation.terms(node.position.state)
