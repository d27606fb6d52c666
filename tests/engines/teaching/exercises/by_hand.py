"""Random trees, and the searches as a textbook gives them. Nothing here uses Plyscope's own."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import inf

from engines.teaching.exercises.answer import Answer, Blank, Field
from engines.teaching.exercises.registry import exercise_for
from engines.teaching.exercises.spec import ExerciseSpec


@dataclass
class Tree:
    role: str  # MAX, MIN, CHANCE or leaf
    value: object = None
    children: list = field(default_factory=list)
    notes: str = ""
    static: int | None = None
    name: str = ""

    def __str__(self):
        body = f"{self.role} [{', '.join(map(str, self.children))}]" if self.children else str(self.value)
        static = "" if self.static is None else f" ~ {self.static}"
        return f"{self.name}: {body}{static}{self.notes}".removeprefix(": ")

    def walk(self, path=()):
        yield path, self
        for move, child in enumerate(self.children):
            yield from child.walk((*path, move))


def random_tree(random, levels=3, roles=("MAX", "MIN"), values=range(-3, 5), widest=3, is_root=True):
    """Few values, so that ties are common."""
    if not levels or (not is_root and random.random() < 0.15):
        return Tree("leaf", random.choice(values))
    count = random.randint(2 if is_root else 1, widest)
    children = [random_tree(random, levels - 1, roles, values, widest, False) for _ in range(count)]
    name = f"n{random.randrange(10**6)}" if random.random() < 0.2 else ""
    return Tree(random.choice(roles), children=children, name=name)


class Search:
    """Minimax or alpha-beta. CHANCE nodes are uniform, and so is `random_side`."""

    def __init__(
        self, tree, prunes=True, equality="prune", fail="soft", limit=99, order=None, random_side=""
    ):
        self.prunes, self.equality, self.fail, self.random_side = prunes, equality, fail, random_side
        self.order = order or (lambda path, node: range(len(node.children)))
        self.values, self.entering, self.leaving, self.cuts, self.read = {}, {}, {}, {}, set()
        self.value = self.search(tree, (), limit, (-inf, None), (inf, None))

    def search(self, node, path, depth, alpha, beta):
        """Alpha and beta each come with the node that set them."""
        if not node.children or depth == 0:
            self.read.add(path)
            return node.static if node.children else node.value
        if node.role in ("CHANCE", self.random_side):
            below = depth - (node.role != "CHANCE")
            seen = [
                self.search(each, (*path, move), below, (-inf, None), (inf, None))
                for move, each in enumerate(node.children)
            ]
            self.values[path] = Fraction(sum(seen)) / len(seen)
            return self.values[path]
        best_of, seen = max if node.role == "MAX" else min, []
        low, high = self.entering[path] = alpha[0], beta[0]
        for move in self.order(path, node):
            if self.prunes and (alpha[0] > beta[0] or (alpha[0] == beta[0] and self.equality == "prune")):
                self.cuts[(*path, move)] = (beta if node.role == "MAX" else alpha)[1]
                continue
            seen.append(self.search(node.children[move], (*path, move), depth - 1, alpha, beta))
            if node.role == "MAX" and seen[-1] > alpha[0]:
                alpha = seen[-1], path
            if node.role == "MIN" and seen[-1] < beta[0]:
                beta = seen[-1], path
        self.leaving[path] = alpha[0], beta[0]
        is_hard = self.prunes and self.fail == "hard"
        self.values[path] = min(max(best_of(seen), low), high) if is_hard else best_of(seen)
        return self.values[path]

    def answer(self, window="off"):
        texts = {Blank(path): str(value) for path, value in self.values.items()}
        for path, (alpha, beta) in (getattr(self, window, {}) if self.prunes else {}).items():
            texts |= {Blank(path, Field.ALPHA): str(alpha), Blank(path, Field.BETA): str(beta)}
        return Answer(texts, frozenset(self.cuts))


def exercise_on(tree, kind="alphabeta", **settings):
    return exercise_for(ExerciseSpec(algorithm=kind, tree=str(tree), **settings))


def place_of(mistake):
    return mistake and (mistake.fault, mistake.at)
