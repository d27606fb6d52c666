"""Each algorithm in a few lines, and which of them a step or a node belongs to."""

from dataclasses import dataclass
from enum import Enum, auto

from engines.algorithms.base import Search
from engines.inspection.snapshot import Cut, Mark, Moment, Node, Phase, Snapshot, Status
from engines.inspection.words import role_of
from engines.rules import CHANCE


class PseudocodeStep(Enum):
    CALL = auto()
    SCORE = auto()
    LOOK_UP = auto()
    QUIESCE = auto()
    AVERAGE = auto()
    WIN_AT_ONCE = auto()
    DESCEND = auto()
    MAXIMISE = auto()
    MINIMISE = auto()
    CUT = auto()
    RETURN = auto()


Line = tuple[str, set[PseudocodeStep | Phase]]


@dataclass(frozen=True)
class Listing:
    lines: list[str]
    lit: int | None = None  # the line that this step carries out
    next: int | None = None  # and the one that then takes its result


def listing_for(search: Search, snapshot: Snapshot, node: Node, now: Moment | None) -> Listing | None:
    """Lit for the step `now` or, without one, for what gave `node` its score."""
    if rule := snapshot.root.rule:
        rules = search.position.game.strategy
        if rule not in rules:
            return None
        return Listing([f"{number}. {each.name}" for number, each in enumerate(rules, 1)], rules.index(rule))
    deed: PseudocodeStep | Phase | None
    if search.counts_trials:
        lines, deed, then = _mcts(search), now.phase if now else Phase.SELECT, None
    else:
        lines = _negamax(search) if search.player.algorithm.name == "negamax" else _minimax(search)
        deed, then = _deeds(search, snapshot, node, now)
    lit, following = (
        next((index for index, (_, deeds) in enumerate(lines) if each in deeds), None)
        for each in (deed, then)
    )
    return Listing([text for text, _ in lines], lit, following)


def _deeds(
    search: Search, snapshot: Snapshot, node: Node, now: Moment | None
) -> tuple[PseudocodeStep, PseudocodeStep | None]:
    parent = snapshot.parent_of(node)
    if node.is_ghost:
        return _way_out(search, parent) if parent and parent.cut else PseudocodeStep.DESCEND, None
    if now and now.phase is Phase.ENTER and not now.is_deeper:
        return PseudocodeStep.CALL, None
    if node.status is Status.SEARCHING:
        return PseudocodeStep.AVERAGE if node.position.to_move == CHANCE else PseudocodeStep.DESCEND, None
    taking = {
        "MAX": PseudocodeStep.MAXIMISE,
        "MIN": PseudocodeStep.MINIMISE,
        "chance": PseudocodeStep.AVERAGE,
    }
    return _way_out(search, node), taking[role_of(search, parent)] if now and parent else None


def _way_out(search: Search, node: Node) -> PseudocodeStep:
    if node.mark is Mark.FROM_TABLE:
        return PseudocodeStep.LOOK_UP
    if node.cut is Cut.WINS_AT_ONCE:
        return PseudocodeStep.WIN_AT_ONCE
    if node.cut:
        return PseudocodeStep.QUIESCE if node.cut is Cut.STOOD_PAT else PseudocodeStep.CUT
    if node.child_count:
        return PseudocodeStep.AVERAGE if node.position.to_move == CHANCE else PseudocodeStep.RETURN
    quiesces = search.player.settings.get("quiescence") == "on" and not node.position.is_over
    return PseudocodeStep.QUIESCE if quiesces else PseudocodeStep.SCORE


def _dice(search: Search) -> list[Line]:
    has_dice = search.position.game.binding.look_up("HAS_DICE")
    return [("  if chance: return weighted mean", {PseudocodeStep.AVERAGE})] if has_dice else []


def _last_line(search: Search) -> Line:
    clamped = ", kept in α…β" if search.player.settings.get("fail") == "hard" else ""
    shrinks = "" if search.position.game.textbook_style else ", a step nearer 0"
    return f"  return best{clamped}{shrinks}", {PseudocodeStep.RETURN}


def _minimax(search: Search) -> list[Line]:
    settings = search.player.settings
    prunes = search.landmark == "cut"
    call = "alphabeta({}, α, β)" if prunes else "minimax({})"
    lines: list[Line] = [(f"def {call.format('node')}:", {PseudocodeStep.CALL})]
    if settings.get("quiescence") == "on":
        lines.append(("  if leaf: return score, once quiet", {PseudocodeStep.SCORE, PseudocodeStep.QUIESCE}))
    else:
        lines.append(("  if leaf: return its score", {PseudocodeStep.SCORE}))
    lines += _dice(search)
    if settings.get("table") == "on":
        lines.append(("  if in the table: return that", {PseudocodeStep.LOOK_UP}))
    if settings.get("extension") == "on":
        lines.append(("  if forced to respond: go 1 deeper", set()))
    lines += [
        (f"  for each child{', likeliest first' * (settings.get('ordering') == 'on')}:", set()),
        (f"    v = {call.format('child')}", {PseudocodeStep.DESCEND}),
        (f"    MAX: best = max(best, v){'; α = max(α, v)' * prunes}", {PseudocodeStep.MAXIMISE}),
        (f"    MIN: best = min(best, v){'; β = min(β, v)' * prunes}", {PseudocodeStep.MINIMISE}),
    ]
    if prunes:
        lines.append(
            (
                f"    if α {'>' if settings.get('equality') == 'keep' else '≥'} β: break  # cut",
                {PseudocodeStep.CUT},
            )
        )
    return [*lines, _last_line(search)]


def _negamax(search: Search) -> list[Line]:
    return [
        ("def negamax(node):  # for the mover", {PseudocodeStep.CALL}),
        ("  if leaf: return its score", {PseudocodeStep.SCORE}),
        *_dice(search),
        ("  if a move wins at once: take it", {PseudocodeStep.WIN_AT_ONCE}),
        ("  for each child:", set()),
        ("    v = −negamax(child)", {PseudocodeStep.DESCEND}),
        ("    best = max(best, v)", {PseudocodeStep.MAXIMISE, PseudocodeStep.MINIMISE}),
        ("    if best is a win: break", {PseudocodeStep.CUT}),
        _last_line(search),
    ]


def _mcts(search: Search) -> list[Line]:
    settings = search.player.settings
    playout = "random playout" if settings["cutoff"] is None else "short playout, evaluated"
    return [
        ("repeat until the budget is spent:", set()),
        ("  node = select(root)  # highest UCT", {Phase.SELECT}),
        ("  node = expand(node)  # a new move", {Phase.EXPAND}),
        (f"  result = {playout}", {Phase.PLAY_OUT}),
        ("  back up result to the root", {Phase.BACK_UP}),
        (f"return the {'best-scoring' if settings['final'] == 'mean' else 'most visited'} move", set()),
        ("", set()),
        ("UCT = w/n + c·√(ln N / n)", set()),
    ]
