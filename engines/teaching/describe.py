"""What the inspector says about one node."""

from engines.players.search import Decision, Search
from engines.score import Bound
from engines.snapshot import Cut, Mark, Node, Snapshot, Status
from engines.teaching.description import Description
from engines.teaching.why_trials import explain_trials
from engines.teaching.words import count_of, last_moves, odds, role_of, side_at

LONGEST_LINE = 12  # moves


def describe(search: Search, snapshot: Snapshot, node: Node) -> Description:
    parent = snapshot.root.find(node.path[:-1]) if node.path else None
    moves = last_moves(search, node)
    description = Description(f"After {moves}" if node.path else "The position searched")
    if node.position.is_over:
        description.sentences.append(f"{node.position.verdict}.")

    if (probability := node.probability) is not None:
        description.facts.append(("Chance of this roll", odds(probability)))
    if snapshot.depth and not node.path:
        description.sentences.append(f"This is the tree of depth {snapshot.depth}.")
    if not node.path and search.decision and snapshot.step == search.steps:
        description.sentences += _how_it_ended(search.decision, node)

    if rule := snapshot.root.rule:
        chosen = search.position.name_line(snapshot.line)[0]
        description.sentences.append(f"The rule “{rule.name}” chose {chosen}, with no search. {rule.reason}")
        description.facts += [("Rule", rule.name), ("Move", chosen)]
    elif search.counts_trials:
        explain_trials(description, search, snapshot, node)
    elif node.is_ghost:
        description.sentences.append(_why_unvisited(search, parent, node))
    else:
        _describe_value(description, search, node)

    line = snapshot.line[len(node.path) :] if node.on_best_line and not snapshot.root.rule else ()
    if line:
        names = node.position.name_line(line[:LONGEST_LINE]) + ["…"] * (len(line) > LONGEST_LINE)
        description.line = ", ".join(names)
    return description


def _how_it_ended(decision: Decision, root: Node) -> list[str]:
    if decision.depths and (wasted := decision.nodes - sum(each.nodes for each in decision.depths)):
        return [f"The next depth was stopped after {count_of(wasted, 'node')}, and thrown away."]
    if root.status is not Status.SEARCHING:
        return []
    move = root.position.name_line(decision.line[:1])[0]
    if root.best_move is None:
        return [f"The search was stopped before it had finished any move, so {move} is simply the first."]
    return [f"The search was stopped early; {move} is the best of the moves it had finished."]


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
            f"Pruned: never searched. {side_at(parent)} had already found {_best_move_name(parent)}, "
            "which is good enough that the other side gains nothing by letting the game come this way."
        )
    return f"Skipped: {side_at(parent)} had already found a winning move, {_best_move_name(parent)}."


def _describe_value(description: Description, search: Search, node: Node) -> None:
    searcher, score, role = (
        search.position.game.sides[search.position.to_move],
        node.score,
        role_of(search, node),
    )
    sentences, facts = description.sentences, description.facts
    if node.status is Status.SEARCHING:
        sentences.append("At this step the search has not finished this node, so its score is not final.")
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

    if node.mark is Mark.QUIESCENCE:
        sentences.append("It lies past the depth limit, where only forcing moves are followed.")
    stands = (
        node.status is Status.SEARCHED
        and node.best_move is None
        and node.recorded
        and not node.position.is_over
    )
    if node.mark is Mark.FROM_TABLE:
        sentences.append("This position had been searched before, so its score came from the table.")
    elif stands and (role != "chance" or not node.child_count):
        assert search.evaluation is not None
        sentences.append(_why_evaluated(node, f"the “{search.evaluation.name}” evaluation"))
        description.terms = search.evaluation.terms(node.position.state)
    elif role == "chance" and node.child_count and node.status is Status.SEARCHED:
        sentences.append(
            f"That is the mean of {node.child_count} rolls, each weighted by its probability; "
            "a won game counts as +1 here, and a lost one as −1."
        )
    elif node.best_move is not None and node.status is Status.SEARCHED:
        sentences.append(_how_chosen(node, role))
    if not node.recorded:
        sentences.append("Opening it runs the same search again, since this level was too big to keep.")


def _why_evaluated(node: Node, evaluation: str) -> str:
    if node.cut is Cut.STOOD_PAT:
        return f"By {evaluation} alone, {side_at(node)} stands well enough to cut the search here."
    if node.child_count:
        return f"No forcing move beats {evaluation}, so {side_at(node)} stands on that."
    return f"The search stops here, so {evaluation} scored it."


def _how_chosen(node: Node, role: str) -> str:
    side, best = side_at(node), _best_move_name(node)
    if node.cut is Cut.WINS_AT_ONCE:
        return f"Shortcut: {side} wins at once with {best}, so no other move was searched."
    if node.cut is Cut.FOUND_A_WIN:
        return f"Shortcut: {best} wins for {side}, so the search did not look for a quicker win."
    if node.cut is Cut.WINDOW_CLOSED:
        limit = "β" if role == "MAX" else "α"
        return f"{side}'s move {best} reached {limit}, so the remaining moves were pruned."
    extreme = "highest" if role == "MAX" else "lowest"
    return f"{side} ({role}) takes the {extreme} child, {best}."
