"""What the inspector says: why one node is as it is, or what one step of the search does."""

from engines.algorithms.base import Decision, Search
from engines.algorithms.depth_first.explanations.steps import narrate_step
from engines.algorithms.depth_first.explanations.values import explain_value
from engines.algorithms.mcts.explanations.nodes import explain_trials
from engines.algorithms.mcts.explanations.steps import narrate_trial
from engines.algorithms.trained.explanations import explain_memory
from engines.inspection.description import Description
from engines.inspection.snapshot import Node, Snapshot, Status
from engines.inspection.words import count_of, last_moves, line_from, move_name, odds, spoken


def describe(search: Search, snapshot: Snapshot, node: Node, raw: bool = False) -> Description:
    """`raw`: give estimates in the evaluation's own units."""
    title = f"After {last_moves(node)}" if node.path else "The position searched"
    description = Description(title, raw=raw)
    if (probability := node.probability) is not None:
        description.facts.append(("Chance of this roll", odds(probability)))

    if snapshot.memory:
        explain_memory(description, search, snapshot, node)
        return description
    if snapshot.root.rule:
        _explain_rule(description, search, snapshot, node)
        return description
    if search.counts_trials:
        explain_trials(description, search, snapshot, node)
    else:
        explain_value(description, search, snapshot, node)
    if snapshot.depth and not node.path:
        description.sentences.append(f"This is the tree of depth {snapshot.depth}.")
    if not node.path and search.decision and snapshot.step == search.steps:
        description.sentences += _how_it_ended(search.decision, node)

    if node.on_best_line:
        description.line = line_from(node.position, snapshot.line[len(node.path) :])
    return description


def narrate(search: Search, snapshot: Snapshot, raw: bool = False) -> Description:
    """What the step on show does. The snapshot must have followed the search."""
    description = Description("", raw=raw)
    (narrate_trial if search.counts_trials else narrate_step)(description, search, snapshot)
    return description


def _explain_rule(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    root, rule = snapshot.root, snapshot.root.rule
    assert rule is not None
    chosen = move_name(root, snapshot.line[0])
    description.title = f"Why {chosen}{'' if node.on_best_line else f', and not {spoken(node.position)}'}?"
    description.sentences.append(f"The rule “{rule.name}” chose {chosen}, with no search. {rule.reason}")
    if not node.on_best_line and node.move in rule.suggest(root.position):
        description.sentences.append(f"It allows {spoken(node.position)} too; the seed picked between them.")
    description.facts += [("Rule", rule.name), ("Move", chosen)]
    rules = search.position.game.strategy
    if rule in rules and (earlier := rules[: rules.index(rule)]):
        names = ", ".join(each.name for each in earlier)
        description.sentences.append(f"The rules before it ({names}) do not apply here.")


def _how_it_ended(decision: Decision, root: Node) -> list[str]:
    if decision.depths and (wasted := decision.nodes - sum(each.nodes for each in decision.depths)):
        return [f"The next depth was stopped after {count_of(wasted, 'node')}, and thrown away."]
    if root.status is not Status.SEARCHING:
        return []
    move = move_name(root, decision.move)
    if root.best_move is None:
        return [f"The search was stopped before it had finished any move, so {move} is simply the first."]
    return [f"The search was stopped early; {move} is the best of the moves it had finished."]
