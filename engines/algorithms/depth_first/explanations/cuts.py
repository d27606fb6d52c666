"""Why some moves were never searched, and why they could not have mattered."""

from math import inf
from typing import NamedTuple

from engines.algorithms.base import Search
from engines.algorithms.depth_first.explanations.techniques import explain_gamble
from engines.algorithms.depth_first.statistics import (
    NARROW_ATTEMPTS,
    Attempt,
    Cut,
    score_of,
    stats_of,
    window_of,
)
from engines.inspection.description import Description
from engines.inspection.score import Bound, Score
from engines.inspection.snapshot import Node, Snapshot, Status
from engines.inspection.words import (
    chooser_at,
    count_of,
    max_side,
    move_name,
    place_of,
    role_of,
    side_at,
    spoken,
    spoken_node,
)
from engines.model.values import away_from_zero, toward_zero
from engines.rules import CHANCE

ALPHA, BETA = 0, 1  # places in a window


class Limit(NamedTuple):
    """The α or β that a node ran into, and where it came from."""

    name: str
    value: Score  # as it was on reaching the node
    setter: Node  # the ancestor that raised α, or lowered β
    by: Node | None  # the child of that ancestor whose score did it, if one did
    below: Node  # the child of that ancestor which was handed the limit


def limit_reached(search: Search, snapshot: Snapshot, node: Node) -> Limit:
    """Going up from a cut node, find the first ancestor that handed down a tighter limit than it got."""
    end = BETA if _is_too_high(search, node) else ALPHA
    below = node
    while True:
        ancestor = snapshot.parent_of(below)
        assert ancestor, "only an ancestor can have narrowed the window"
        handed_down = window_of(below)[end].value
        is_chance = role_of(search, ancestor) == "chance"
        if is_chance or handed_down != away_from_zero(window_of(ancestor)[end].value):
            elder = ancestor.children[: ancestor.children.index(below)]
            answers = (
                each for each in elder if each.stats.has_result and not stats_of(each).is_searched_again
            )
            by = next((each for each in answers if score_of(each).value == handed_down), None)
            return Limit("αβ"[end], window_of(node)[end], ancestor, None if is_chance else by, below)
        below = ancestor


def _is_too_high(search: Search, node: Node) -> bool:
    """Whether a cut node reached β, and not α."""
    role = role_of(search, node)
    return score_of(node).bound is Bound.LOWER if role == "chance" else role == "MAX"


def _is_unbeatable(search: Search, node: Node) -> bool:
    """Whether a cut node found an infinite value, which closes even a window that nobody has narrowed."""
    if not search.position.game.has_payoffs or role_of(search, node) == "chance":
        return False
    return score_of(node).value == (inf if role_of(search, node) == "MAX" else -inf)


def explain_cut(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    description.title = f"Why was the search of {spoken_node(node)} cut short?"
    cut = stats_of(node).cut
    if cut and cut.is_gamble:
        explain_gamble(description, search, node)
        return
    if cut is Cut.MATE_DISTANCE:
        description.sentences.append(
            "Mate distance: the window asks for a quicker win than one that is known already, and no win "
            "from here could be that quick. Nothing is risked."
        )
        return
    if _is_unbeatable(search, node):
        found = f"{side_at(node)} has found {description.number(score_of(node), bare=True)}"
        description.sentences.append(f"{found}, which nothing can beat, so it looks no further.")
        return
    if cut in (Cut.WINS_AT_ONCE, Cut.FOUND_A_WIN):
        description.sentences.append(_shortcut(node))
        return
    limit = limit_reached(search, snapshot, node)
    if cut is Cut.STAR1:
        found, saved = _what_the_rolls_allow(description, search, node), "the other rolls"
    else:
        moves = count_of(len(node.skipped), "other move") if node.skipped else "other moves"
        found = _what_it_found(description, search, node)
        saved = f"{side_at(node)}'s {'moves' if cut is Cut.STOOD_PAT else moves}"
    sure = _what_was_sure(description, search, limit)
    outcome = "the choice" if _is_a_sure_score(search, limit) else "the answer"
    description.sentences += [found, f"{sure}, so {saved} cannot change {outcome}."]


def explain_unsearched(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    parent = snapshot.parent_of(node)
    while parent and parent.is_unsearched:  # a textbook's tree shows all that lies below a cut
        parent = snapshot.parent_of(parent)
    if parent is None or stats_of(parent).cut is None:
        description.sentences.append(_why_not_reached(search, snapshot, parent))
        return
    explain_cut(description, search, snapshot, parent)
    description.title = (
        f"Why was {spoken_node(node)} {'pruned' if node.status is Status.PRUNED else 'skipped'}?"
    )


def _why_not_reached(search: Search, snapshot: Snapshot, nearest: Node | None) -> str:
    if nearest and nearest.status is Status.SEARCHED:
        return f"The search went no deeper than {spoken(nearest.position)}: that was its depth limit."
    if search.is_last(snapshot):
        return "The search was stopped before it got this far."
    return "The search has not come here yet."


def explain_revealed(description: Description, search: Search, snapshot: Snapshot, node: Node) -> None:
    """For the top of a branch that was searched afterwards."""
    parent, number, sentences = snapshot.parent_of(node), description.number, description.sentences
    assert parent is not None
    description.title = f"Could {spoken_node(node)} have mattered?"
    score, best_score, cut = stats_of(node).score, stats_of(parent).best_score, stats_of(parent).cut
    if cut and (cut.is_gamble or cut is Cut.STAR1):
        sentences.append(_verdict_on_skipped(description, search, parent, node))
        return
    assert parent.best_move is not None and best_score is not None
    best = f"{move_name(parent, parent.best_move)} ({number(best_score)})"
    if score is None or node.status is Status.SEARCHING:
        sentences.append(
            f"This branch is too big to finish. Whatever it holds, {side_at(parent)} has {best}."
        )
        is_better = True
    else:
        sign = 1 if role_of(search, parent) == "MAX" else -1
        is_better = sign * score.value > sign * best_score.value
        preferred = f"{'would' if best_score.is_exact else 'might'} have preferred it to"
        verdict = preferred if is_better else "would have had no reason to prefer it to"
        sentences.append(
            f"The real search never came here. Searched now, it scores {number(score)}: "
            f"{chooser_at(search, parent)} {verdict} {best}."
        )
    if cut is not Cut.WINDOW_CLOSED or _is_unbeatable(search, parent):
        sentences.append(
            "At best it is a quicker win; who wins is the same." if is_better else "Nothing is lost."
        )
        return
    limit = limit_reached(search, snapshot, parent)
    worse = (
        f"That could only make {spoken(parent.position)} worse for {side_at(limit.setter)}. "
        if is_better and _is_a_sure_score(search, limit)
        else ""
    )
    sentences.append(f"{worse}{_what_was_sure(description, search, limit)}, so the choice stands.")


def _verdict_on_skipped(description: Description, search: Search, parent: Node, node: Node) -> str:
    """For a revealed move or roll that a technique skipped."""
    score, taken, number = stats_of(node).score, score_of(parent), description.number
    if score is None or node.status is Status.SEARCHING:
        return "This branch is too big to finish."
    found = f"The real search never came here. Searched now, it scores {number(score)}"
    if stats_of(parent).cut is Cut.STAR1:
        return f"{found}, which Star1 allowed for: the mean is still {number(taken)}."
    end, sign = (ALPHA, 1) if role_of(search, parent) == "MAX" else (BETA, -1)
    had = max(taken, window_of(parent)[end], key=lambda each: sign * each.value)
    if sign * toward_zero(score.value) > sign * had.value:
        return (
            f"{found}: better for {side_at(parent)} than {number(had, bare=True)}, so the gamble was wrong."
        )
    return (
        f"{found}: no better for {side_at(parent)} than {number(had, bare=True)}, so the gamble lost nothing."
    )


def _what_the_rolls_allow(description: Description, search: Search, node: Node) -> str:
    luck, reach = ("badly", "at least") if _is_too_high(search, node) else ("well", "at most")
    return (
        f"Star1: even if all the other rolls went as {luck} as they can for {max_side(search)}, the mean "
        f"would be {reach} {description.number(score_of(node), bare=True)}. Nothing is risked."
    )


def _shortcut(node: Node) -> str:
    side = side_at(node)
    best = "one of its moves" if node.best_move is None else move_name(node, node.best_move)
    if stats_of(node).cut is Cut.WINS_AT_ONCE:
        return f"Shortcut “win at once”: {side} wins with {best}, so no other move was searched."
    return f"Shortcut “first win”: {side} can force a win with {best}, so no quicker one was looked for."


def _what_it_found(description: Description, search: Search, node: Node) -> str:
    number, score, child = description.number, score_of(node), stats_of(node).best_score
    reach = "at least" if role_of(search, node) == "MAX" else "at most"
    worth = f"{spoken_node(node)} is worth {reach} {number(score, bare=True)} to {max_side(search)}"
    if stats_of(node).cut is Cut.STOOD_PAT:
        return f"{side_at(node)} need not make a forcing move, so by the evaluation alone {worth}."
    if node.best_move is None or child is None:
        return f"{side_at(node)} found an answer by which {worth}."
    clamped = " (fail-hard reports the limit)" if toward_zero(child.value) != score.value else ""
    answer, before = move_name(node, node.best_move), node.position.previous
    # Where moves are only columns or cells, a move and its answer may have one name.
    if answer == spoken_node(node) and before and before.to_move not in (CHANCE, node.position.to_move):
        answer, worth = f"{answer} too", f"{before.game.sides[before.to_move]}'s {worth}"
    return f"{side_at(node)} can answer with {answer} ({number(child)}), so {worth}{clamped}."


def _is_a_sure_score(search: Search, limit: Limit) -> bool:
    """Whether the limit is a score that a side is sure of. If not, a technique chose it."""
    is_narrow = stats_of(limit.below).attempt in NARROW_ATTEMPTS
    return limit.by is not None or not (is_narrow or role_of(search, limit.setter) == "chance")


def _why_it_was_chosen(description: Description, search: Search, limit: Limit) -> str:
    move, bound = spoken_node(limit.below), f"{limit.name} = {description.number(limit.value)}"
    if role_of(search, limit.setter) == "chance":
        mean = f"the mean {place_of(search, limit.setter)}"
        return f"Star1 asks only whether {move} passes {bound}, which would settle {mean}"
    if stats_of(limit.below).attempt is Attempt.ASPIRATION:
        return f"The aspiration window for {move} ends at {bound}, and a score past that is only a bound"
    return f"The null window for {move} asks only whether it beats {description.number(limit.value)}"


def _what_was_sure(description: Description, search: Search, limit: Limit) -> str:
    setter, by, number = limit.setter, limit.by, description.number
    description.cited.append((by.path if by else setter.path, f"set {limit.name}"))
    if not _is_a_sure_score(search, limit):
        return _why_it_was_chosen(description, search, limit)
    if by:
        description.cited.append((setter.path, ""))
        had = f"already has {spoken(by.position)} ({number(score_of(by))})"
    else:
        had = "can stand on its evaluation"
    bound = f"{limit.name} = {number(limit.value)}"
    if by and score_of(by).value != limit.value.value:
        bound += " down here (a step further from 0 for each ply)"
    return f"{side_at(setter)} {had} {place_of(search, setter)}, which makes {bound}"
