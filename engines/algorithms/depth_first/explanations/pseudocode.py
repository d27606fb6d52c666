"""Each depth-first search in a few lines, and which of them a step or a node belongs to."""

from enum import Enum, auto

from engines.algorithms.base import Search
from engines.algorithms.depth_first.explanations.techniques import is_trying_pass
from engines.algorithms.depth_first.statistics import Cut, Mark, Phase, stats_of
from engines.inspection.description import Listing
from engines.inspection.snapshot import Moment, Node, Snapshot, Status
from engines.inspection.words import role_of


class Action(Enum):
    CALL = auto()
    SCORE = auto()
    LOOK_UP = auto()
    QUIESCE = auto()
    AVERAGE = auto()
    WIN_AT_ONCE = auto()
    FAR_AHEAD = auto()
    PASS = auto()
    FUTILE = auto()
    DESCEND = auto()
    MAXIMISE = auto()
    MINIMISE = auto()
    CUT = auto()
    RETURN = auto()


CUT_ACTIONS = {
    Cut.WINS_AT_ONCE: Action.WIN_AT_ONCE,
    Cut.STOOD_PAT: Action.QUIESCE,
    Cut.LOSING_EXCHANGES: Action.QUIESCE,
    Cut.REPEATED: Action.SCORE,
    Cut.STAR1: Action.AVERAGE,
    Cut.FAR_AHEAD: Action.FAR_AHEAD,
    Cut.NULL_MOVE: Action.PASS,
    Cut.FUTILE: Action.FUTILE,
    Cut.LATE_MOVES: Action.FUTILE,
}
CodeLine = tuple[str, set[Action]]  # its text, and the actions that it is lit for


def listing_of(
    lines: list[CodeLine], search: Search, snapshot: Snapshot, node: Node, now: Moment | None
) -> Listing:
    """Lit for the step `now` or, without one, for what gave `node` its score."""
    lit, following = (
        next((index for index, (_, actions) in enumerate(lines) if action in actions), None)
        for action in _actions(search, snapshot, node, now)
    )
    return Listing([text for text, _ in lines], lit, following)


def _actions(
    search: Search, snapshot: Snapshot, node: Node, now: Moment | None
) -> tuple[Action, Action | None]:
    """What is done at the node, and what its parent then does with the result."""
    parent = snapshot.parent_of(node)
    if node.is_unsearched:
        return _exit_action(search, parent) if parent and stats_of(parent).cut else Action.DESCEND, None
    if now and now.phase is Phase.ENTER and not now.is_deeper:
        return Action.CALL, None
    if node.status is Status.SEARCHING and is_trying_pass(node):
        return Action.PASS, None
    if node.status is Status.SEARCHING:
        return Action.AVERAGE if role_of(search, node) == "chance" else Action.DESCEND, None
    taking = {
        "MAX": Action.MAXIMISE,
        "MIN": Action.MINIMISE,
        "chance": Action.AVERAGE,
    }
    return _exit_action(search, node), taking[role_of(search, parent)] if now and parent else None


def _exit_action(search: Search, node: Node) -> Action:
    if stats_of(node).mark is Mark.FROM_TABLE:
        return Action.LOOK_UP
    if cut := stats_of(node).cut:
        return CUT_ACTIONS.get(cut, Action.CUT)
    if node.child_count:
        return Action.AVERAGE if role_of(search, node) == "chance" else Action.RETURN
    quiesces = search.player.settings.get("quiescence") == "on" and not node.position.is_over
    return Action.QUIESCE if quiesces else Action.SCORE


def _dice(search: Search) -> list[CodeLine]:
    mean = "mean, or a bound" if search.player.settings.get("star1") == "on" else "weighted mean"
    return [(f"  if chance: return {mean}", {Action.AVERAGE})] if search.position.game.has_dice else []


def _last_line(search: Search) -> CodeLine:
    clamped = ", kept in α…β" if search.player.settings.get("fail") == "hard" else ""
    shrinks = "" if search.position.game.textbook_style else ", a step nearer 0"
    return f"  return best{clamped}{shrinks}", {Action.RETURN}


def minimax_lines(search: Search, prunes: bool) -> list[CodeLine]:
    settings = search.player.settings
    call = "alphabeta({}, α, β)" if prunes else "minimax({})"
    lines: list[CodeLine] = [(f"def {call.format('node')}:", {Action.CALL})]
    if settings.get("quiescence") == "on":
        lines.append(("  if leaf: return score, once quiet", {Action.SCORE, Action.QUIESCE}))
    else:
        lines.append(("  if leaf: return its score", {Action.SCORE}))
    lines += _dice(search)
    if settings.get("table") == "on":
        lines.append(("  if in the table: return that", {Action.LOOK_UP}))
    if settings.get("futility") == "on":
        lines.append(("  if far ahead: cut; skip futile moves", {Action.FAR_AHEAD, Action.FUTILE}))
    if settings.get("null_move") == "on":
        lines.append(("  if even a pass would do: cut", {Action.PASS}))
    if settings.get("extension") == "on":
        lines.append(("  if forced to respond: go 1 deeper", set()))
    is_cheap_first = any(settings.get(name) == "on" for name in ("pvs", "aspiration", "reductions"))
    order = ", likeliest first" if settings.get("ordering") == "on" else ""
    raise_alpha, lower_beta = ("; α = max(α, v)", "; β = min(β, v)") if prunes else ("", "")
    lines += [
        (f"  for each child{order}:", set()),
        (f"    v = {'cheap try, else ' if is_cheap_first else ''}{call.format('child')}", {Action.DESCEND}),
        (f"    MAX: best = max(best, v){raise_alpha}", {Action.MAXIMISE}),
        (f"    MIN: best = min(best, v){lower_beta}", {Action.MINIMISE}),
    ]
    if (wanted := settings.get("lines", 1)) != 1:
        lines.append((f"    root: α = {f'last of the best {wanted}' if wanted else '−∞ still'}", set()))
    if prunes:
        lines.append(
            (
                f"    if α {'>' if settings.get('equality') == 'keep' else '≥'} β: break  # cut",
                {Action.CUT},
            )
        )
    return [*lines, _last_line(search)]


def negamax_lines(search: Search) -> list[CodeLine]:
    return [
        ("def negamax(node):  # for the mover", {Action.CALL}),
        ("  if leaf: return its score", {Action.SCORE}),
        *_dice(search),
        ("  if a move wins at once: take it", {Action.WIN_AT_ONCE}),
        ("  for each child:", set()),
        ("    v = −negamax(child)", {Action.DESCEND}),
        ("    best = max(best, v)", {Action.MAXIMISE, Action.MINIMISE}),
        ("    if best is a win: break", {Action.CUT}),
        _last_line(search),
    ]
