"""The kinds of question by name, and the specs that suit them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engines.algorithms.base import Player
from engines.errors import InputError
from engines.games.tree.nodes import TreeNode
from engines.games.tree.notation import GAME
from engines.games.tree.rules import node_of
from engines.games.tree.writing import write_tree
from engines.teaching.exercises.exercise import MAX_LEVELS, Exercise
from engines.teaching.exercises.kinds.best_order import BestOrder
from engines.teaching.exercises.kinds.mcts import MonteCarloTrial
from engines.teaching.exercises.kinds.payoffs import MaxN
from engines.teaching.exercises.kinds.static_values import DepthLimit, Ordering
from engines.teaching.exercises.kinds.unknown import ForWhichX
from engines.teaching.exercises.kinds.values import AlphaBeta, Expectimax, Expectiminimax, Minimax
from engines.teaching.exercises.spec import BRANCHING, EQUALITY, FAIL, C, ExerciseSpec, Setting
from engines.teaching.exercises.tree import ExerciseTree, Feature, features_of

_ALL: tuple[type[Exercise], ...] = (
    Minimax, AlphaBeta, DepthLimit, Ordering, BestOrder, ForWhichX,
    Expectiminimax, Expectimax, MaxN, MonteCarloTrial,
)  # fmt: skip
KINDS = {kind.name: kind for kind in _ALL}
# The question that a tree was most likely written for, by the first of these that it has.
USUAL_KINDS: dict[Feature, type[Exercise]] = {
    Feature.PAYOFFS: MaxN,
    Feature.UNKNOWN: ForWhichX,
    Feature.COUNTS: MonteCarloTrial,
    Feature.STATIC: DepthLimit,
    Feature.CHANCE: Expectiminimax,
}


def exercise_for(spec: ExerciseSpec) -> Exercise:
    """Raises InputError if the tree is too large, or does not suit the kind."""
    # What makes no difference is left out, so that one exercise has one spec, and its answer is found again.
    settings = {each.name: getattr(spec, each.name) for each in settings_of(spec)}
    essential = ExerciseSpec(0 if spec.tree else spec.seed, spec.algorithm, tree=spec.tree, **settings)
    return KINDS[spec.algorithm](essential)


def settings_of(spec: ExerciseSpec) -> list[Setting]:
    """The settings that make a difference to this exercise."""
    return [each for each in KINDS[spec.algorithm].settings(spec) if not (spec.tree and each.picks_tree)]


def seeded_spec(kind: str, seed: int, **settings: Any) -> ExerciseSpec:
    """The spec of a generated tree. A size that is not given is the kind's usual one, reduced to fit."""
    depth, branching = KINDS[kind].usual_size
    return fitted(replace(ExerciseSpec(seed, kind, depth, branching), **settings), keeping=settings)


def fitted(spec: ExerciseSpec, keeping: Collection[str] = ()) -> ExerciseSpec:
    """Made smaller until it fits a page, as far as that can be done without changing `keeping`."""
    kind = KINDS[spec.algorithm]
    for setting, least in (("branching", int(BRANCHING.choices[0])), ("depth", kind.least_depth)):
        while (
            setting not in keeping
            and kind.leaves_in(spec) > kind.most_leaves
            and getattr(spec, setting) > least
        ):
            spec = replace(spec, **{setting: getattr(spec, setting) - 1})
    return spec


def read_tree(text: str) -> TreeNode:
    if not text.strip():
        raise InputError("type or paste a tree, such as [[3, 12, 8], [2, 4, 6], [14, 5, 2]]")
    return node_of(GAME.read_position(text).state)


def usual_kind(root: TreeNode) -> str:
    features = features_of(root)
    return next((kind for feature, kind in USUAL_KINDS.items() if feature in features), AlphaBeta).name


def typed_spec(root: TreeNode, kind: str | None = None, **settings: Any) -> ExerciseSpec:
    """However the tree was typed, it gives the same spec."""
    return ExerciseSpec(algorithm=kind or usual_kind(root), tree=write_tree(root), **settings)


def kinds_for(root: TreeNode) -> list[str]:
    """The questions that can be asked of a tree, the usual one first. Raises InputError if there is none."""
    kinds = []
    for name in sorted(KINDS, key=lambda name: name != usual_kind(root)):
        with suppress(InputError):
            kinds.append(exercise_for(typed_spec(root, name)).name)
    return kinds or [exercise_for(typed_spec(root)).name]


def spec_like(root: TreeNode, player: Player) -> ExerciseSpec:
    """The question that is nearest to this player's search of the tree, under the same conventions."""
    kinds, name, options = kinds_for(root), player.algorithm.name, player.settings
    settings = {each.name: options[each.name] for each in (EQUALITY, FAIL, C) if each.name in options}
    tree = ExerciseTree(root)
    if options.get("order") == "static" and Ordering.name in kinds:
        return typed_spec(root, Ordering.name, **settings)
    if options.get("depth", MAX_LEVELS) < max(map(tree.moves_to, tree.leaves)) and DepthLimit.name in kinds:
        pruning = "on" if name == AlphaBeta.name else "off"
        return typed_spec(root, DepthLimit.name, limit=options["depth"], pruning=pruning, **settings)
    return typed_spec(root, name if name in kinds else kinds[0], **settings)
