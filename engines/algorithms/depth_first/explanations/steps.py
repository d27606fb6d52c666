"""What one step of the minimax family does."""

from math import isinf

from engines.algorithms.base import Search
from engines.algorithms.depth_first.explanations.techniques import explain_attempt, is_trying_pass
from engines.algorithms.depth_first.explanations.values import explain_score
from engines.algorithms.depth_first.statistics import (
    NARROW_ATTEMPTS,
    Attempt,
    Cut,
    Phase,
    score_of,
    stats_of,
    window_of,
)
from engines.inspection.description import Description
from engines.inspection.snapshot import Node, Snapshot
from engines.inspection.words import chooser_at, count_of, move_name, place_of, role_of, side_at, spoken_node
from engines.model.values import toward_zero
from engines.rules import CHANCE


def narrate_step(description: Description, search: Search, snapshot: Snapshot) -> None:
    now = snapshot.now
    node = snapshot.root.find(now.path) if now else None
    assert now is not None and node is not None
    name, sentences = spoken_node(node), description.sentences
    if now.is_deeper and is_trying_pass(node):
        description.title = f"A null move after {name}"
        sentences.append(
            f"{side_at(node)} has passed, to see whether even that is good enough. "
            "The search that follows is counted but not drawn, since a pass is not a legal move."
        )
    elif now.is_deeper:
        description.title = f"Somewhere below {name}"
        again = "" if node.recorded else ", which runs the search again, since this level was too big to keep"
        sentences.append(f"This step is further down. Open the node to follow it{again}.")
    elif now.phase is Phase.ENTER:
        description.title = f"Enter {name}"
        sentences.append(_task(search, node))
        if stats_of(node).window:
            sentences.append(_inheritance(description, snapshot, node))
        explain_attempt(description, snapshot, node)
    else:
        explain_score(description, search, snapshot, node)
        verb = f"{search.key_step.capitalize()}: leave" if stats_of(node).cut else "Leave"
        description.title = f"{verb} {name} with {description.number(score_of(node))}"
        parent = snapshot.parent_of(node)
        if stats_of(node).is_searched_again:
            sentences.append("That answer is not enough, so the move is searched again.")
        elif parent and stats_of(node).cut not in (Cut.WINDOW_CLOSED, Cut.STOOD_PAT):
            sentences.append(_effect_on(description, search, parent, node))


def _task(search: Search, node: Node) -> str:
    if stats_of(node).tries_pass:
        return f"{chooser_at(search, node)} is far enough ahead to try a null move first."
    if not node.child_count:
        return "The search will go no deeper here, so the next step scores it."
    if node.position.to_move == CHANCE:
        outcomes = count_of(node.child_count, "outcome")
        if search.player.settings.get("star1") == "on":
            return f"Chance decides here, among {outcomes}."
        return f"Chance decides here, so each of its {outcomes} will be searched."
    if role_of(search, node) == "chance":
        moves = count_of(node.child_count, "move")
        return f"{side_at(node)} is taken to move at random here, so each of its {moves} will be searched."
    return f"{chooser_at(search, node)} chooses here, from {count_of(node.child_count, 'move')}."


def _inheritance(description: Description, snapshot: Snapshot, node: Node) -> str:
    parent, window = (
        snapshot.parent_of(node),
        " and ".join(node.stats.variables(description.raw, on_entry=True)),
    )
    if parent is None:
        return f"Nothing is known yet, so {window}."
    if stats_of(node).attempt in NARROW_ATTEMPTS:
        return f"It is given a narrow window: {window}."
    if parent.position.to_move == CHANCE and not all(isinf(limit.value) for limit in window_of(node)):
        return f"Star1 gives it a window outside which this roll alone settles the mean: {window}."
    if parent.position.to_move == CHANCE:
        return f"A mean needs exact values, so the window opens again: {window}."
    has_moved = any(limit.value != toward_zero(limit.value) for limit in window_of(node))
    nearer = " A win or loss is one ply nearer here than above." if has_moved else ""
    return f"It inherits {window}.{nearer}"


def _effect_on(description: Description, search: Search, parent: Node, node: Node) -> str:
    place = place_of(search, parent)
    if role_of(search, parent) == "chance":
        return f"That goes into the mean {place}."
    if parent.best_visit != node.path[-1]:
        rival = "its evaluation" if parent.best_move is None else move_name(parent, parent.best_move)
        return f"For {chooser_at(search, parent)} {place} that is no better than {rival}."
    effect = f"That is the best so far for {chooser_at(search, parent)} {place}"
    window, narrowed = stats_of(node).window, stats_of(parent).window_now
    if not (window and narrowed):
        return f"{effect}."
    end, change = (0, "α rises") if role_of(search, parent) == "MAX" else (1, "β falls")
    after = narrowed[end]
    if toward_zero(window[end].value) == after.value and stats_of(node).attempt is not Attempt.ASPIRATION:
        return f"{effect}, but {change[0]} stays at {description.number(after)}."
    return f"{effect}, so {change} to {description.number(after)}."
