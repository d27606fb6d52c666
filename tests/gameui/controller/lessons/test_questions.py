"""The answers come from the searches: on other trees and seeds, they agree with sums done here."""

import json
from math import inf, log, sqrt
from random import Random

import pytest

from engines.algorithms.puct.network import predict
from engines.algorithms.puct.network_file import read_network
from engines.catalog import game_named
from gameui.controller.lessons import syllabus
from gameui.controller.lessons.mcts_questions import which_bonus, which_child_next, which_counts
from gameui.controller.lessons.minimax_questions import which_alpha, which_value, will_it_be_cut
from gameui.controller.lessons.network_questions import (
    which_move_first,
    which_prior_bonus,
    which_prior_rises,
    which_value_is_added,
)
from gameui.controller.lessons.question import node_at
from gameui.controller.lessons.syllabus import LESSONS, ExerciseStep, GameStep, LearningStep
from gameui.controller.storage.preferences import STEPS_DONE
from tests.engines.helpers import searched
from tests.gameui.controller.learning.fake_run import write_random_network


def random_tree(random, depth):
    return (
        [random_tree(random, depth - 1) for _ in range(random.randint(2, 3))]
        if depth
        else random.randrange(20)
    )


def search_of(tree, spec):
    return searched(game_named("tree").read_position(json.dumps(tree)), spec)


def value_of(tree, is_max):
    return (
        tree
        if isinstance(tree, int)
        else (max if is_max else min)(value_of(each, not is_max) for each in tree)
    )


def decisions(tree, found, path=(), alpha=-inf, beta=inf):
    """Alpha-beta, noting for each branch after a finished one whether it is cut."""
    if isinstance(tree, int):
        return tree
    is_max, values = len(path) % 2 == 0, []
    for index, child in enumerate(tree, 1):
        if values:
            found[*path, index] = alpha >= beta
        if alpha >= beta:
            break
        values.append(decisions(child, found, (*path, index), alpha, beta))
        alpha, beta = (max(alpha, values[-1]), beta) if is_max else (alpha, min(beta, values[-1]))
    return (max if is_max else min)(values)


@pytest.mark.parametrize("seed", range(8))
def test_values_alpha_and_cuts_on_random_trees(seed):
    random, found, depth = Random(seed), {}, 3 + seed % 2
    tree = random_tree(random, depth)
    decisions(tree, found)
    pruning = search_of(tree, "alphabeta")
    for path, is_cut in found.items():
        if len(path) == depth:
            assert will_it_be_cut(" ".join(map(str, path)), pruning).answer.startswith("Yes") == is_cut
    leaves = random.sample(range(50), 9)
    small = [leaves[:3], leaves[3:6], leaves[6:]]
    assert which_value("", search_of(small, "minimax")).answer == str(value_of(small, True))
    assert which_value("2", search_of(small, "minimax")).answer == str(min(small[1]))
    assert which_alpha("1", search_of(small, "alphabeta")).answer == str(min(small[0]))


def test_a_chance_node_is_a_weighted_mean():
    question = which_value("2", search_of([1, {"chance": [[0.1, 30], [0.9, 10]]}], "minimax"))
    assert (question.answer, question.explanation) == ("12", "1/10 × 30 + 9/10 × 10 = 12.")


@pytest.mark.parametrize("trial", range(12, 20))
def test_uct_by_hand(trial):
    search = searched(syllabus.TRIALS.start, syllabus.TRIALS.specs[0], syllabus.SEED)
    before, after = (
        {each.name: each.stats for each in node_at(search, 4 * done).children} for done in (trial - 1, trial)
    )
    bonus = {name: 1.4 * sqrt(log(trial - 1) / tally.visits) for name, tally in before.items()}
    chosen = max(before, key=lambda name: before[name].wins / before[name].visits + bonus[name])
    assert which_child_next(trial, search).answer == chosen
    assert which_bonus(trial, search).answer == f"{max(bonus.values()):.2f}"
    assert which_counts(trial, search).answer == f"{after[chosen].wins:g}/{before[chosen].visits + 1}"


@pytest.mark.parametrize("seed", range(4))
def test_puct_by_hand_whatever_the_network(seed, tmp_path):
    start = game_named("tictactoe").start()
    path = write_random_network(start.game, tmp_path / "random.npz", seed)
    search = searched(start, f"puct:trials=12,c=1.5,network={path}")
    priors = {each.name: each.stats.prior for each in node_at(search, 1).children}
    favourite = max(priors, key=priors.get)
    assert which_move_first(search).answer == favourite

    visits = {each.name: each.stats.samples for each in node_at(search, 4 * 9).children}
    bonus = 1.5 * priors[favourite] * 3 / (1 + visits[favourite])
    assert which_prior_bonus(10, search).answer == f"{bonus:.2f}"

    value = 1 - predict(read_network(start.game, path), start.game.play_moves(start, favourite))[1]
    assert which_value_is_added(1, search).answer == f"{round(value, 1):g}/1"

    shares = {each.name: each.stats.samples / 12 for each in node_at(search, 48).children}
    assert which_prior_rises(search).answer == max(priors, key=lambda name: shares[name] - priors[name])


def test_an_untrained_networks_search_teaches_it_to_block():
    step = syllabus.NETWORK.steps[4]
    assert step.ask(searched(step.setup.start, step.setup.specs[0])).answer == "c1"


def test_alpha_beta_teaches_each_kind_of_cut():
    said = {}
    for step in syllabus.ALPHA_BETA.steps[1:5]:
        said[step.point] = step.ask(searched(step.setup.start, step.setup.specs[0])).explanation
    kinds = {
        "an α cut": "α was set at the root, 1 level up",
        "only once": "reads on",
        "a β cut": "β was set at node B, 1 level up",
        "a deep cut": "3 levels up",
    }
    for (kind, fact), (point, explanation) in zip(kinds.items(), said.items(), strict=True):
        assert kind in point and fact in explanation


def test_the_win_that_the_first_lesson_promises_is_there():
    assert searched(syllabus.MINIMAX.steps[-1].setup.start, "alphabeta").decision.score.win_in > 0


def test_every_lesson_has_a_setting_and_ends_with_an_exercise_and_a_game():
    assert [lesson.name for lesson in LESSONS] == list(STEPS_DONE)
    assert {tuple(map(type, lesson.steps[-2:])) for lesson in LESSONS} == {
        (ExerciseStep, GameStep),
        (LearningStep, GameStep),
    }
