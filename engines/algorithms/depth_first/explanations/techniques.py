"""What a technique of `deepening` did at a node, and whether that was a proof or a gamble."""

from engines.algorithms.base import Search
from engines.algorithms.depth_first.statistics import Attempt, Cut, Mark, score_of, stats_of, window_of
from engines.inspection.description import Description
from engines.inspection.score import Score
from engines.inspection.snapshot import Node, Snapshot, Status
from engines.inspection.words import count_of, max_side, role_of, side_at, spoken_node
from engines.rules import FIRST

GAMBLE = "This is a gamble, not a proof"
WHY_AGAIN = {
    Attempt.AFTER_ASPIRATION: "its score fell outside the aspiration window",
    Attempt.AFTER_NULL_WINDOW: "a null window showed that it beats the best move so far, but not by how much",
    Attempt.AFTER_REDUCED: "it did well at the reduced depth",
}


def explain_attempt(description: Description, snapshot: Snapshot, node: Node) -> None:
    """How the node's parent had it searched, if not in the usual way."""
    stats, parent, move = stats_of(node), snapshot.parent_of(node), spoken_node(node)
    if stats.attempt is None or parent is None:
        return
    if stats.attempt in WHY_AGAIN:
        words = f"This is {move} searched again, because {WHY_AGAIN[stats.attempt]}. Only this search counts."
    elif stats.attempt is Attempt.ASPIRATION:
        words = (
            "Aspiration window: the score is expected near the last depth's, so the window starts narrow. "
            "If the score falls outside it, the move is searched again, so nothing is risked."
        )
    elif stats.attempt is Attempt.NULL_WINDOW and stats.is_revisit:
        words = (
            f"This is {move} searched again at full depth, because {WHY_AGAIN[Attempt.AFTER_REDUCED]}. "
            f"Its null window still asks only whether it beats {side_at(parent)}'s best so far."
        )
    elif stats.attempt is Attempt.NULL_WINDOW:
        words = (
            f"Principal variation search: a null window asks only whether {move} beats "
            f"{side_at(parent)}'s best so far. If it does, it is searched again, so nothing is risked."
        )
    else:
        words = (
            f"Late move reduction: {move} is quiet and late in the order, so it is searched "
            f"{count_of(stats.reduction, 'ply', 'plies')} less deeply, and in full only if it does well. "
            f"{GAMBLE}: its point may lie deeper."
        )
    description.sentences.append(words)


def explain_gamble(description: Description, search: Search, node: Node) -> None:
    """For a node whose cut `is_gamble`."""
    side, cut, number = side_at(node), stats_of(node).cut, description.number
    if cut is Cut.LOSING_EXCHANGES:
        description.sentences.append(
            f"Exchange evaluation: {side} skips any capture that loses material if both sides go on "
            f"capturing on that square. {GAMBLE}: it could be a good sacrifice."
        )
        return
    if cut is Cut.REPEATED:
        description.sentences.append(
            "Repetition: this line has come back to an earlier position. If both sides meant that, "
            f"they would do it again, so it is scored as a draw. {GAMBLE}: the rules ask for a third time."
        )
        return
    alpha, beta = (f"{name} = {number(limit)}" for name, limit in zip("αβ", window_of(node), strict=True))
    own_limit, other_limit = (alpha, beta) if role_of(search, node) == "MAX" else (beta, alpha)
    estimate = f"the evaluation here, {number(_evaluation_at(search, node))} for {max_side(search)},"
    if cut is Cut.NULL_MOVE:
        score = number(score_of(node), bare=True)
        words = (
            f"Null move: {side} tried passing, and a shallow search still gave {score}, "
            f"which is enough for a cut at {other_limit}. A real move is taken to be better still, so none "
            f"is searched. {GAMBLE}: every move may do harm (zugzwang), or a threat may lie deeper."
        )
    elif cut is Cut.FAR_AHEAD:
        words = (
            f"Reverse futility: the depth limit is near, and {estimate} is so far past {other_limit} that "
            f"{side} is taken to keep enough for a cut. {GAMBLE}: the evaluation may be missing a threat."
        )
    elif cut is Cut.LATE_MOVES:
        words = (
            f"Futility by move count: the depth limit is near, and the likeliest moves did not beat "
            f"{own_limit}. So {side} skips the quiet moves that come late in the order or lose material. "
            f"{GAMBLE}: the order is only a guess."
        )
    else:
        words = (
            f"Futility: the depth limit is near, and {estimate} is so far short of {own_limit} that {side} "
            f"skips the quiet moves. {GAMBLE}: a quiet move may hold a strong threat."
        )
    description.sentences.append(words)


def explain_failed_pass(description: Description, node: Node) -> None:
    if stats_of(node).mark is Mark.THREATENED:
        description.sentences.append(
            f"{side_at(node)} first tried passing (a null move), and lost by force. So there is a threat to "
            "meet, and the reply uses up no depth."
        )
    elif stats_of(node).tries_pass and stats_of(node).cut is not Cut.NULL_MOVE:
        description.sentences.append(
            f"{side_at(node)} first tried passing (a null move), but that was not enough for a cut."
        )


def is_trying_pass(node: Node) -> bool:
    """For an open node that the search has not left: whether it has yet to start on the real moves."""
    has_begun = any(child.status is not Status.WAITING for child in node.children)
    is_known = node.children or not node.child_count
    return stats_of(node).tries_pass and bool(is_known) and not has_begun


def _evaluation_at(search: Search, node: Node) -> Score:
    assert search.evaluation is not None
    value = float(search.evaluation.function(node.position.state))
    return Score(value if search.position.max_player == FIRST else -value, search.evaluation)
