"""The reason for each thing that a depth-first search did, in words."""

from dataclasses import dataclass
from math import inf

from engines.inspection.snapshot import Line
from engines.inspection.words import count_of, listed
from engines.teaching.exercises.numbers import number
from engines.teaching.exercises.spec import ExerciseSpec
from engines.teaching.exercises.trace import Trace
from engines.teaching.exercises.tree import CHANCE_ROLE, ExerciseTree, Feature

OTHER = {"MAX": "MIN", "MIN": "MAX"}
OWN_LETTER = {"MAX": "α", "MIN": "β"}
PLAYERS = "▲ MAX takes the highest value, ▼ MIN the lowest."
CHANCE = "● Chance takes the mean, weighted by the probabilities on its edges."
ROUNDING = "A value may be a fraction, or rounded to two decimals."
EQUALITY = {"prune": "Cut when α ≥ β: a tie prunes.", "keep": "Cut only when α > β: a tie does not prune."}
FAILING = {
    "soft": "Fail-soft: a node returns the best value it saw, even outside α and β.",
    "hard": "Fail-hard: a node returns α or β in place of a value beyond it; a leaf returns its number.",
}


def cutting_conventions(
    tree: ExerciseTree, spec: ExerciseSpec, order: str = "from left to right", asks_values: bool = False
) -> list[str]:
    """The conventions that decide what alpha-beta prunes."""
    chance = [f"{CHANCE} Below it, α and β start afresh."] if Feature.CHANCE in tree.features else []
    # How a node fails makes a difference to the cuts only if a tie does not prune.
    fail = [FAILING[spec.fail]] if asks_values or spec.equality == "keep" else []
    return [PLAYERS, *chance, f"Search {order}. {EQUALITY[spec.equality]}", *fail]


def best_of(role: str, values: list[float]) -> float:
    return max(values) if role == "MAX" else min(values)


def holder_of(trace: Trace, path: Line, role: str, limit: float) -> Line | None:
    """The node whose value became `role`'s limit (α or β) at `path`. None if nothing has set it."""
    if limit == (-inf if role == "MAX" else inf):
        return None
    ancestors = [path[:level] for level in range(len(path) + 1)]
    # The window opens again at a chance node. The highest ancestor to hold the limit set it.
    start = max((len(each) + 1 for each in ancestors if trace.role(each) == CHANCE_ROLE), default=0)
    return next(
        child
        for ancestor in ancestors[start:]
        if trace.role(ancestor) == role
        for child in trace.searched(ancestor)
        if (ancestor == path or trace.turns(child) < trace.turns(path[: len(child)]))
        and trace.value(child) == limit
    )


@dataclass(frozen=True)
class CutTest:
    """The comparison that decides whether a node goes on to one of its later children."""

    best: float  # of the children before that one
    limit: float  # β at a MAX node, α at a MIN node
    letter: str
    holder: Line | None  # the child of an ancestor whose value the limit is; None while it is not set

    @property
    def setter(self) -> Line | None:
        return None if self.holder is None else self.holder[:-1]

    @property
    def text(self) -> str:
        """Such as "2 < α = 3"."""
        sign = "<" if self.best < self.limit else ">" if self.best > self.limit else "="
        return f"{number(self.best)} {sign} {self.letter} = {number(self.limit)}"


def cut_test(trace: Trace, child: Line) -> CutTest | None:
    """For a child of a visited node. None if the search goes on to it without a test."""
    path, role = child[:-1], trace.role(child[:-1])
    earlier = trace.children(path).index(child)
    if not trace.prunes or role == CHANCE_ROLE or not earlier:
        return None
    alpha, beta = trace.window(path)
    limit, best = beta if role == "MAX" else alpha, best_of(role, trace.seen(path)[:earlier])
    return CutTest(best, limit, OWN_LETTER[OTHER[role]], holder_of(trace, path, OTHER[role], limit))


def why_pruned(trace: Trace, path: Line) -> str:
    """For any node in a pruned branch."""
    top = next(top for top in trace.cuts if path[: len(top)] == top)
    test, name_of, role = cut_test(trace, top), trace.tree.name, trace.role(top[:-1])
    assert test is not None
    name, pruned = name_of(top[:-1]), [name_of(each) for each in trace.pruned_at(top[:-1])]
    result = f"{name} stops, and {listed(pruned)} {'is' if len(pruned) == 1 else 'are'} never searched."
    if test.holder is None:
        return f"{name} ({role}) has seen {number(test.best)}, which nothing can beat. So {result}"
    tie = ", and here a tie prunes" if test.best == test.limit else ""
    reach = "at least" if role == "MAX" else "at most"
    return (
        f"{name} ({role}) has seen {number(test.best)}, so it is worth {reach} that. "
        f"{OTHER[role]} is already sure of {number(test.limit)} at {name_of(test.holder[:-1])}, "
        f"through {name_of(test.holder)}. Since {test.text}{tie}, {result}"
    )


def why_searched(trace: Trace, child: Line) -> str:
    """For any visited node but the root."""
    name, role, target = trace.tree.name(child[:-1]), trace.role(child[:-1]), trace.tree.name(child)
    if not trace.prunes:
        return f"This search prunes nothing, so {target} is searched."
    if role == CHANCE_ROLE:
        return f"{name} is a chance node, whose mean needs every child. So {target} is searched."
    if (test := cut_test(trace, child)) is None:
        return f"The search enters {name}, and a node always searches its first child, here {target}."
    if test.setter is None:
        return (
            f"At {name} ({role}), {test.letter} is still {number(test.limit)}: no node above has set it. "
            f"So nothing is cut there, and {target} is searched."
        )
    verdict = "Here a tie does not prune" if test.best == test.limit else "That is not enough to cut"
    return (
        f"So far {name} ({role}) has {number(test.best)}, and {test.text}, which "
        f"{trace.tree.name(test.setter)} set. {verdict}, so {target} is searched."
    )


def why_value(trace: Trace, path: Line) -> str:
    """For a visited node that is not a leaf."""
    tree, role, seen, value = trace.tree, trace.role(path), trace.seen(path), number(trace.value(path))
    name = tree.name(path)
    if trace.stops_at(path):
        return (
            f"{name} is at the depth limit, so the search stops there, and takes its static value, {value}."
        )
    if odds := tree.nodes[path].probabilities:
        terms = (f"{number(chance)} × {number(each)}" for chance, each in zip(odds, seen, strict=True))
        return f"{name} is a chance node, and takes the weighted mean: {' + '.join(terms)} = {value}."
    if role == CHANCE_ROLE:
        mean = f"({' + '.join(map(number, seen))}) / {len(seen)}"
        return f"At {name}, {tree.role(path)} moves at random, so it is worth the mean: {mean} = {value}."
    best, extreme = best_of(role, seen), "highest" if role == "MAX" else "lowest"
    choice = (
        f"the {extreme} of {listed(map(number, seen))}, which is"
        if len(seen) > 1
        else "the only value it has seen,"
    )
    text = f"{name} is a {role} node, and takes {choice} {number(best)}."
    if best != trace.value(path):
        side = "below α" if best < trace.value(path) else "above β"
        text += f" That is {side} = {value}, so fail-hard returns {value}."
    return text


def why_limit(trace: Trace, path: Line, role: str, limit: float) -> str:
    """Why MAX's α, or MIN's β, has this value at a visited node."""
    letter, name_of = OWN_LETTER[role], trace.tree.name
    if (holder := holder_of(trace, path, role, limit)) is None:
        return f"{letter} = {number(limit)}, since {role} is sure of nothing yet."
    setter = name_of(holder[:-1])
    handed = "" if holder[:-1] == path else ", and hands that down"
    return f"{letter} = {number(limit)}, since {setter} ({role}) gets it from {name_of(holder)}{handed}."


def why_move(trace: Trace) -> str:
    """The root's value, and its choice if it has one."""
    text = f"The root is worth {number(trace.value(()))}"
    if trace.role(()) == CHANCE_ROLE:
        return f"{text}."
    others = [trace.tree.name(each) for each in trace.best_moves if each != trace.move]
    tie = f" ({listed(others, 'or')} is as good)" if others else ""
    return f"{text}, and {trace.role(())} moves to {trace.tree.name(trace.move)}{tie}."


def work_done(trace: Trace) -> str:
    ends = [path for path in trace.in_reach if trace.stops_at(path)]
    noun = (
        ("leaf", "leaves")
        if all(map(trace.tree.is_leaf, ends))
        else ("value at the limit", "values at the limit")
    )
    return f"The search reads {trace.leaves_read} of {count_of(len(ends), *noun)}."
