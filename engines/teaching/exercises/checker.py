"""Goes through a student's answer in the order of the search, and names the first mistake."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from statistics import fmean

from engines.errors import quoted
from engines.inspection.score import BOUND_SIGNS, Bound
from engines.inspection.snapshot import Path, moves_along
from engines.teaching.exercises import words
from engines.teaching.exercises.answer import Answer, Written, number, read_value
from engines.teaching.exercises.exercise import Exercise, finishing_order


class Fault(Enum):
    """The values are headlines."""

    UNFINISHED = "Not finished"
    UNREADABLE = "Not a number"
    WRONG_VALUE = "Wrong value"
    WRONG_CHILD = "Wrong child taken"
    WRONG_PLAYER = "MAX and MIN mixed up"
    UNWEIGHTED = "The probabilities are left out"
    USED_PRUNED = "A pruned leaf was used"
    WRONG_FAIL = "Fail-soft and fail-hard mixed up"
    WRONG_SIGN = "Wrong sign on a bound"
    MISSED_CUT = "Missed cut"
    EXTRA_CUT = "Extra cut"
    VALUE_IN_PRUNED = "A value in a pruned node"


@dataclass(frozen=True)
class Mistake:
    fault: Fault
    path: Path  # the node; for a cut, the node below the edge
    why: str
    cause: Path | None = None  # the ancestor that set the bound, or the node that a wrong value is from


def first_mistake(exercise: Exercise, answer: Answer) -> Mistake | None:
    return next(_mistakes(exercise, answer, ()), None)


def _mistakes(exercise: Exercise, answer: Answer, path: Path) -> Iterator[Mistake]:
    for child in exercise.children(path):
        if child not in exercise.visited:
            yield from _mistakes_in_pruned(exercise, answer, child)
        elif child in answer.cuts:
            was_tested = exercise.spec.prunes and child != exercise.children(path)[0]
            setter = words.cut_test(exercise, child).setter if was_tested else None
            yield Mistake(Fault.EXTRA_CUT, child, words.why_searched(exercise, child), setter)
        elif not exercise.is_leaf(child):
            yield from _mistakes(exercise, answer, child)
    if mistake := _mistake_in_value(exercise, path, answer.values.get(path, "")):
        yield mistake


def _mistakes_in_pruned(exercise: Exercise, answer: Answer, top: Path) -> Iterator[Mistake]:
    why, setter = words.why_pruned(exercise, top), words.cut_test(exercise, top).setter
    branch = [node.path for node in exercise.nodes[top].walk()]
    # Crossing out the top edge, every edge, or just every leaf all say the same.
    if not all(answer.is_cut_off(path) for path in branch if exercise.is_leaf(path)):
        if any(finishing_order(path) >= moves_along(top) for path in (*answer.values, *answer.cuts)):
            yield Mistake(Fault.MISSED_CUT, top, why, setter)
        else:  # the student has not come this far, and would not want it given away
            yield _unfinished(exercise, top[:-1])
    for path in branch:
        if answer.values.get(path, "").strip():
            text = f"{exercise.letters[path]} returns no value, so leave it empty. {why}"
            yield Mistake(Fault.VALUE_IN_PRUNED, path, text, setter)


def _unfinished(exercise: Exercise, path: Path) -> Mistake:
    name = exercise.letters[path]
    start = "Start with" if path == exercise.blanks[0] else "All is right so far. Next comes"
    return Mistake(Fault.UNFINISHED, path, f"{start} {name}, which has no value yet.")


def _mistake_in_value(exercise: Exercise, path: Path, text: str) -> Mistake | None:
    name = exercise.letters[path]
    if not text.strip():
        return _unfinished(exercise, path)
    written = read_value(text)
    if written is None:
        why = f"{name} holds {quoted(text)}. Write a value like 4, −4, 3.5, 7/2 or <=4."
        return Mistake(Fault.UNREADABLE, path, why)
    if not written.means(exercise.value(path)):
        fault, slip, cause = _diagnose(exercise, path, written)
        why = f"You wrote {number(written.number)} at {name}{slip}. {words.why_value(exercise, path)}"
        return Mistake(fault, path, why, cause)
    if written.bound not in _fitting_signs(exercise, path):
        truth = {Bound.EXACT: "exactly", Bound.UPPER: "at most", Bound.LOWER: "at least"}
        why = (
            f"The number at {name} is right, but not the {BOUND_SIGNS[written.bound].strip()}. The search "
            f"shows that {name} is worth {truth[exercise.score(path).bound]} {number(exercise.value(path))}."
        )
        return Mistake(Fault.WRONG_SIGN, path, why)
    return None


def _fitting_signs(exercise: Exercise, path: Path) -> set[Bound]:
    signs = {Bound.EXACT, exercise.score(path).bound}
    if exercise.spec.prunes:
        # Textbooks call any value at or beyond the window a bound, even if nothing below it was cut.
        (alpha, beta), value, truth = exercise.window(path), exercise.value(path), exercise.true_value(path)
        if truth <= value <= alpha:
            signs.add(Bound.UPPER)
        if truth >= value >= beta:
            signs.add(Bound.LOWER)
    return signs


def _diagnose(exercise: Exercise, path: Path, written: Written) -> tuple[Fault, str, Path | None]:
    """The likeliest way to come by this wrong number: the fault, a clause, and the node it is from."""
    role, seen = exercise.roles[path], words.seen_by(exercise, path)
    searched = (child for child in exercise.children(path) if child in exercise.visited)
    source = next((child for child in searched if written.means(exercise.value(child))), None)
    if role == "chance":
        if written.means(fmean(seen)):
            return Fault.UNWEIGHTED, ", the plain mean of its children", None
        if source:
            return Fault.WRONG_CHILD, ", the value of one child, but nobody chooses here", source
        return Fault.WRONG_VALUE, "", None

    best = words.best_of(role, seen)
    if written.means(best):
        return Fault.WRONG_FAIL, ", as fail-soft would", source
    if exercise.spec.prunes:
        alpha, beta = exercise.window(path)
        if written.means(min(max(best, alpha), beta)):
            return Fault.WRONG_FAIL, f", which is {'α' if best < alpha else 'β'}, as fail-hard would", None
    if source:
        other = "MIN" if role == "MAX" else "MAX"
        if written.means(words.best_of(other, seen)):
            return Fault.WRONG_PLAYER, f", which is what {other} would take", source
        return Fault.WRONG_CHILD, f", which comes from {words.name_of(exercise, source)}", source
    for node in exercise.nodes[path].walk():
        unread = not node.children and node.path not in exercise.visited
        if unread and written.means(exercise.true_value(node.path)):
            leaf = words.name_of(exercise, node.path)
            return Fault.USED_PRUNED, f", but {leaf} is pruned, so the search never sees it", node.path
    return Fault.WRONG_VALUE, "", None
