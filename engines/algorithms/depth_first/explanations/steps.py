"""What one step of the minimax family does."""

from engines.algorithms.base import Search
from engines.algorithms.depth_first.explanations.values import explain_score
from engines.inspection.description import Description
from engines.inspection.snapshot import Cut, Node, Phase, Snapshot
from engines.inspection.words import chooser_at, count_of, move_name, place_of, role_of, spoken
from engines.model.values import toward_zero
from engines.rules import CHANCE


def narrate_step(description: Description, search: Search, snapshot: Snapshot) -> None:
    now = snapshot.now
    node = snapshot.root.find(now.path) if now else None
    assert now is not None and node is not None
    name, sentences = spoken(node.position), description.sentences
    if now.is_deeper:
        description.title = f"Somewhere below {name}"
        again = "" if node.recorded else ", which runs the search again, since this level was too big to keep"
        sentences.append(f"This step is further down. Open the node to follow it{again}.")
    elif now.phase is Phase.ENTER:
        description.title = f"Enter {name}"
        sentences.append(_task(search, node))
        if node.window:
            sentences.append(_inheritance(description, snapshot, node))
    else:
        assert node.score is not None
        explain_score(description, search, snapshot, node)
        verb = f"{search.landmark.capitalize()}: leave" if node.cut else "Leave"
        description.title = f"{verb} {name} with {description.number(node.score)}"
        if (parent := snapshot.parent_of(node)) and node.cut not in (Cut.WINDOW_CLOSED, Cut.STOOD_PAT):
            sentences.append(_effect_on(description, search, parent, node))


def _task(search: Search, node: Node) -> str:
    if not node.child_count:
        return "The search will go no deeper here, so the next step scores it."
    if node.position.to_move == CHANCE:
        return (
            f"Chance decides here, so each of its {count_of(node.child_count, 'outcome')} will be searched."
        )
    return f"{chooser_at(search, node)} chooses here, from {count_of(node.child_count, 'move')}."


def _inheritance(description: Description, snapshot: Snapshot, node: Node) -> str:
    assert node.window is not None
    parent, window = snapshot.parent_of(node), description.window(node.window, " and ")
    if parent is None:
        return f"Nothing is known yet, so {window}."
    if parent.position.to_move == CHANCE:
        return f"A mean needs exact values, so the window opens again: {window}."
    has_moved = any(limit.value != toward_zero(limit.value) for limit in node.window)
    return f"It inherits {window}." + " A win or loss is one ply nearer here than above." * has_moved


def _effect_on(description: Description, search: Search, parent: Node, node: Node) -> str:
    place = place_of(search, parent)
    if parent.position.to_move == CHANCE:
        return f"That goes into the mean {place}."
    if parent.best_visit != node.path[-1]:
        rival = "its evaluation" if parent.best_move is None else move_name(parent, parent.best_move)
        return f"For {chooser_at(search, parent)} {place} that is no better than {rival}."
    effect = f"That is the best so far for {chooser_at(search, parent)} {place}"
    if not (node.window and parent.window_now):
        return f"{effect}."
    end, change = (0, "α rises") if role_of(search, parent) == "MAX" else (1, "β falls")
    after = parent.window_now[end]
    if toward_zero(node.window[end].value) == after.value:
        return f"{effect}, but {change[0]} stays at {description.number(after)}."
    return f"{effect}, so {change} to {description.number(after)}."
