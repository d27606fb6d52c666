"""Guesses which slip led a student to a wrong value in a depth-first search."""

from typing import NamedTuple

from engines.inspection.score import Bound
from engines.inspection.snapshot import Line
from engines.teaching.exercises.exercise import Fault
from engines.teaching.exercises.numbers import Written
from engines.teaching.exercises.reasons import OTHER, best_of
from engines.teaching.exercises.trace import Trace
from engines.teaching.exercises.tree import CHANCE_ROLE


class Slip(NamedTuple):
    fault: Fault = Fault.WRONG_VALUE
    clause: str = ""  # to follow "You wrote 4 at B"
    source: Line | None = None  # the node that the number is from


def likeliest_slip(trace: Trace, path: Line, written: Written) -> Slip:
    if trace.stops_at(path):
        below = (leaf for leaf in trace.tree.leaves if leaf[: len(path)] == path)
        leaf = next((leaf for leaf in below if written.means(trace.tree.nodes[leaf].value)), None)
        return Slip(Fault.PAST_LIMIT, f", which comes from {trace.tree.name(leaf)}", leaf) if leaf else Slip()
    source = next((child for child in trace.searched(path) if written.means(trace.value(child))), None)
    slip_at = _slip_at_chance if trace.role(path) == CHANCE_ROLE else _slip_at_choice
    return slip_at(trace, path, written, source)


def _slip_at_chance(trace: Trace, path: Line, written: Written, source: Line | None) -> Slip:
    seen, role = trace.seen(path), trace.tree.role(path)
    if role != CHANCE_ROLE and written.means(best_of(role, seen)):
        return Slip(Fault.WRONG_PLAYER, f", which {role} would take if it played its best", source)
    if written.means(sum(seen) / len(seen)):
        return Slip(Fault.UNWEIGHTED, ", the plain mean of its children")
    if source:
        return Slip(Fault.WRONG_CHILD, ", the value of one child, but nobody chooses here", source)
    return Slip()


def _slip_at_choice(trace: Trace, path: Line, written: Written, source: Line | None) -> Slip:
    role, seen, name_of = trace.role(path), trace.seen(path), trace.tree.name
    best = best_of(role, seen)
    if written.means(best):
        return Slip(Fault.WRONG_FAIL, ", as fail-soft would", source)
    if trace.prunes:
        alpha, beta = trace.window(path)
        if written.means(min(max(best, alpha), beta)):
            return Slip(Fault.WRONG_FAIL, f", which is {'α' if best < alpha else 'β'}, as fail-hard would")
    if source and written.means(best_of(OTHER[role], seen)):
        return Slip(Fault.WRONG_PLAYER, f", which is what {OTHER[role]} would take", source)
    if source:
        return Slip(Fault.WRONG_CHILD, f", which comes from {name_of(source)}", source)
    for each in trace.in_reach:
        is_unread = each[: len(path)] == path and trace.stops_at(each) and each not in trace.visited
        if is_unread and written.means(trace.true_value(each)):
            return Slip(
                Fault.USED_PRUNED, f", but {name_of(each)} is pruned, so the search never sees it", each
            )
    return Slip()


def fitting_signs(trace: Trace, path: Line) -> set[Bound]:
    """The signs that may stand before a node's value. EXACT is no sign."""
    signs = {Bound.EXACT, trace.score(path).bound}
    if trace.prunes:
        # Textbooks call any value at or beyond the window a bound, even if nothing below it was cut.
        (alpha, beta), value, truth = trace.window(path), trace.value(path), trace.true_value(path)
        if truth <= value <= alpha:
            signs.add(Bound.UPPER)
        if truth >= value >= beta:
            signs.add(Bound.LOWER)
    return signs
