"""What an exercise asks, and the reason for each part of its solution."""

from dataclasses import dataclass
from math import isinf

from engines.inspection.snapshot import Path
from engines.inspection.words import count_of, listed
from engines.teaching.exercises.answer import number
from engines.teaching.exercises.exercise import Exercise, ExerciseSpec

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def task(spec: ExerciseSpec) -> str:
    if spec.prunes:
        return (
            "Write in each node the value that alpha-beta returns from it, and cross out each edge "
            "that it never follows. Leave pruned nodes empty."
        )
    return f"Write in each node its {spec.algorithm} value."


def conventions(spec: ExerciseSpec) -> list[str]:
    players = "▲ MAX takes the highest value, ▼ MIN the lowest."
    if spec.has_chance:
        return [
            players,
            "● Chance takes the mean, weighted by the probabilities on its edges.",
            "A value may be a fraction, or rounded to two decimals.",
        ]
    if not spec.prunes:
        return [players, "Every node is searched; nothing is pruned."]
    equality = {
        "prune": "Cut when α ≥ β: a tie prunes.",
        "keep": "Cut only when α > β: a tie does not prune.",
    }
    fail = {
        "soft": "Fail-soft: a node returns the best value it saw, even outside α and β.",
        "hard": "Fail-hard: a node returns α or β in place of a value beyond it; a leaf returns its number.",
    }
    return [
        players,
        f"Search from left to right. {equality[spec.equality]}",
        fail[spec.fail],
        "A bound may have its sign (≤ 4) or not (4).",
    ]


def name_of(exercise: Exercise, path: Path) -> str:
    """ "C", or "C's second leaf (4)"."""
    if not exercise.is_leaf(path):
        return exercise.letters[path]
    place = ORDINALS[exercise.children(path[:-1]).index(path)]
    return f"{exercise.letters[path[:-1]]}'s {place} leaf ({number(exercise.true_value(path))})"


def seen_by(exercise: Exercise, path: Path) -> list[float]:
    """The values that a node's children returned to it."""
    return [exercise.value(child) for child in exercise.children(path) if child in exercise.visited]


def best_of(role: str, values: list[float]) -> float:
    return max(values) if role == "MAX" else min(values)


@dataclass(frozen=True)
class CutTest:
    """The comparison that decides whether a node goes on to one of its later children."""

    best: float  # of the children before that one
    limit: float  # β at a MAX node, α at a MIN node
    letter: str
    holder: Path | None  # the child of an ancestor whose value the limit is; None while it is infinite

    @property
    def setter(self) -> Path | None:
        return None if self.holder is None else self.holder[:-1]

    @property
    def text(self) -> str:
        """ "2 < α = 3"."""
        sign = "<" if self.best < self.limit else ">" if self.best > self.limit else "="
        return f"{number(self.best)} {sign} {self.letter} = {number(self.limit)}"


def cut_test(exercise: Exercise, child: Path) -> CutTest:
    """For any child, but the first, of a node that alpha-beta visited."""
    path, role = child[:-1], exercise.roles[child[:-1]]
    alpha, beta = exercise.window(path)
    limit, letter = (beta, "β") if role == "MAX" else (alpha, "α")
    # The highest ancestor to hold the limit set it; those below only passed it on.
    holders = (
        earlier
        for level in range(len(path))
        if exercise.roles[path[:level]] != role
        for earlier in exercise.children(path[:level])
        if earlier < path[: level + 1] and exercise.value(earlier) == limit
    )
    seen = seen_by(exercise, path)[: exercise.children(path).index(child)]
    return CutTest(best_of(role, seen), limit, letter, None if isinf(limit) else next(holders))


def why_pruned(exercise: Exercise, top: Path) -> str:
    """For one of the exercise's cuts."""
    test, name, role = cut_test(exercise, top), exercise.letters[top[:-1]], exercise.roles[top[:-1]]
    assert test.holder is not None
    reach, other = ("at least", "MIN") if role == "MAX" else ("at most", "MAX")
    tie = ", and here a tie prunes" if test.best == test.limit else ""
    return (
        f"{name} ({role}) has seen {number(test.best)}, so it is worth {reach} that. {other} is already sure "
        f"of {number(test.limit)} at {exercise.letters[test.holder[:-1]]}, through "
        f"{name_of(exercise, test.holder)}. Since {test.text}{tie}, {name} stops, "
        f"and {name_of(exercise, top)} is never searched."
    )


def why_searched(exercise: Exercise, child: Path) -> str:
    """For any visited node but the root."""
    path, target = child[:-1], name_of(exercise, child)
    name, role = exercise.letters[path], exercise.roles[path]
    if not exercise.spec.prunes:
        return f"{exercise.spec.algorithm.capitalize()} prunes nothing, so {target} is searched."
    if child == exercise.children(path)[0]:
        return f"The search enters {name}, and a node always searches its first child, here {target}."
    test = cut_test(exercise, child)
    if test.setter is None:
        return (
            f"At {name} ({role}), {test.letter} is still {number(test.limit)}: no node above has set it. "
            f"So nothing is cut there, and {target} is searched."
        )
    verdict = "Here a tie does not prune" if test.best == test.limit else "That is not enough to cut"
    return (
        f"So far {name} ({role}) has {number(test.best)}, and {test.text}, which "
        f"{exercise.letters[test.setter]} set. {verdict}, so {target} is searched."
    )


def why_value(exercise: Exercise, path: Path) -> str:
    """For a visited node that is not a leaf."""
    name, role, seen = exercise.letters[path], exercise.roles[path], seen_by(exercise, path)
    value = number(exercise.value(path))
    if role == "chance":
        chances = (number(child.probability or 0) for child in exercise.nodes[path].children)
        terms = (f"{chance} × {number(each)}" for chance, each in zip(chances, seen, strict=True))
        return f"{name} is a chance node, and takes the weighted mean: {' + '.join(terms)} = {value}."
    best, extreme = best_of(role, seen), "highest" if role == "MAX" else "lowest"
    choice = (
        f"the {extreme} of {listed(map(number, seen))}, which is"
        if len(seen) > 1
        else "the only value it has seen,"
    )
    text = f"{name} is a {role} node, and takes {choice} {number(best)}."
    if best != exercise.value(path):
        side = "below α" if best < exercise.value(path) else "above β"
        text += f" That is {side} = {value}, so fail-hard returns {value}."
    return text


def explain(exercise: Exercise, path: Path) -> str:
    """Why the solution has what it has at this node."""
    if path not in exercise.visited:
        return why_pruned(exercise, next(top for top in exercise.cuts if path[: len(top)] == top))
    if exercise.is_leaf(path):
        return why_searched(exercise, path)
    if not exercise.spec.prunes:
        return why_value(exercise, path)
    alpha, beta = map(number, exercise.window(path))
    return f"{why_value(exercise, path)} It was entered with α = {alpha} and β = {beta}."


def outcome(exercise: Exercise) -> str:
    leaves = [path for path in exercise.nodes if exercise.is_leaf(path)]
    read = sum(path in exercise.visited for path in leaves)
    best = exercise.visited[()].best_move
    assert best is not None
    equals = [child for child in exercise.children(()) if exercise.true_value(child) == exercise.value(())]
    move = name_of(exercise, (best,)) + (", the first of its best moves" if len(equals) > 1 else "")
    return (
        f"The root is worth {number(exercise.value(()))}, and MAX moves to {move}. "
        f"The search reads {read} of {count_of(len(leaves), 'leaf', 'leaves')}."
    )
