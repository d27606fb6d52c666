"""The solver, the cutoff and the two ways with dice."""

from collections import Counter
from random import Random

import pytest
from pytest import approx

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.mcts.xorshift import Xorshift, next_fraction, next_word, start_from
from engines.algorithms.sampling import tally_at
from engines.catalog import game_named
from engines.inspection.snapshot import OpenNodes
from engines.model.game_tree import GameTree
from engines.rules import CHANCE
from tests.engines.helpers import (
    CONNECT4,
    TICTACTOE,
    Oracle,
    all_tictactoe_positions,
    assert_score_is_true,
    move_name,
    random_positions,
    root_of,
    searched,
    whole_tree,
)
from tests.engines.toys import DICE

BACKGAMMON = game_named("backgammon")
OPENING = BACKGAMMON.read_position("4HPwATDgc/ABMA 31")
QUICK = "cutoff=2,eval=pips"


def published_xorshift(first, second):
    """xorshift128+ as Vigna's paper gives it, in whole 64-bit words."""
    while True:
        yield (first + second) % 2**64
        first ^= (first << 23) % 2**64
        first, second = second, first ^ second ^ (first >> 18) ^ (second >> 5)


@pytest.mark.parametrize("seed", range(5))
def test_xorshift_is_the_published_algorithm(seed):
    first, second = (Random(seed + offset).getrandbits(64) for offset in (0, 100))
    generator = Xorshift()
    generator.high_0, generator.low_0 = divmod(first, 2**32)
    generator.high_1, generator.low_1 = divmod(second, 2**32)
    for expected, _ in zip(published_xorshift(first, second), range(500), strict=False):
        assert next_word(generator) == divmod(expected, 2**32)


def test_the_first_roll_is_fair_even_for_neighbouring_seeds():
    generator, sixths = Xorshift(), Counter()
    for seed in range(6000):
        start_from(generator, seed)
        sixths[int(6 * next_fraction(generator))] += 1
    assert sorted(sixths) == list(range(6))
    assert all(900 < count < 1100 for count in sixths.values())


def test_every_proof_of_the_solver_is_true():
    proofs = 0
    for position in all_tictactoe_positions()[::61]:
        if len(position.moves) > 1:
            for node in whole_tree(searched(position, "mcts:trials=300,solver=on")).walk():
                if tally_at(node) and tally_at(node).proof:
                    mover = (node.position.previous if node.path else position).to_move
                    assert_score_is_true(tally_at(node).proof, Oracle(mover, None).value(node.position, 9))
                    proofs += 1
    assert proofs > 500


def test_the_solver_stops_at_a_proof_and_plays_it():
    search = searched(TICTACTOE.read_position("X../OX./O.."), "mcts:trials=5000,solver=on")
    assert search.decision.trials <= 5
    assert (move_name(search), search.decision.score.win_in, search.decision.stopped_early) == (
        "c3",
        1,
        False,
    )


def test_the_solver_never_picks_a_proven_loss_over_another_move():
    for seed in range(10):
        assert move_name(searched(CONNECT4.read_position("12121"), "mcts:trials=150,solver=on", seed)) == "1"


def test_a_cutoff_of_zero_scores_each_new_node_by_the_evaluation():
    position, rays = CONNECT4.read_position("445"), CONNECT4.evaluation("rays")
    for child in root_of(searched(position, "mcts:trials=7,cutoff=0,eval=rays")).children:
        assert tally_at(child).wins == approx((1 - rays.to_card(rays.function(child.position.state))) / 2)


@pytest.mark.parametrize("dice", ["determinize", "chance"])
def test_every_move_in_the_tree_is_legal_for_the_dice_showing(dice):
    for position in (OPENING, *random_positions(BACKGAMMON, 2)):
        for node in whole_tree(searched(position, f"mcts:trials=240,per_seed=80,dice={dice},{QUICK}")).walk():
            if node.children:
                assert {child.path[-1] for child in node.children} <= set(node.position.moves)


def test_determinized_dice_are_the_same_on_every_branch_and_are_the_ones_shown():
    search = searched(OPENING, f"mcts:trials=800,per_seed=400,c=0.1,{QUICK}")
    dice, rolls = search.snapshot(OpenNodes()).fixed_dice, {}
    for node in whole_tree(search).walk():
        if node.position.to_move == CHANCE and node.children:
            (only,) = node.children
            rolls.setdefault(len(node.path) // 2, set()).add(only.position.last_move_name)
    assert len(rolls) >= 2
    assert [rolls[0], rolls[1]] == [{name} for name in dice.rolls[:2]]
    assert dice.number == 2


def test_a_new_seed_keeps_the_root_totals_and_drops_the_rest():
    search = searched(OPENING, f"mcts:trials=300,{QUICK}")
    before, after = (whole_tree(search, step) for step in (240, 244))  # a tenth of the trials share a seed
    assert sum(tally_at(child).visits for child in after.children) == 61
    assert len(list(before.walk())) > 30
    assert len(list(after.walk())) == 1 + len(OPENING.moves) + 1
    assert len({search.snapshot(OpenNodes(), step).fixed_dice.seed for step in (124, 240, 244)}) == 2


def test_chance_nodes_are_sampled_by_their_probabilities():
    root = whole_tree(searched(random_positions(DICE, 1)[0], "mcts:trials=4000,dice=chance"))
    node = max(
        (each for each in root.walk() if each.position.to_move == CHANCE and tally_at(each)),
        key=lambda each: tally_at(each).visits,
    )
    for child in node.children:
        assert tally_at(child).visits / tally_at(node).visits == approx(child.probability, abs=0.05)


@pytest.mark.parametrize(
    "spec", [f"mcts:trials=60,{QUICK}", f"mcts:trials=60,dice=chance,{QUICK}", "minimax:depth=1"]
)
def test_a_search_neither_sees_nor_disturbs_the_real_dice(spec):
    def results(game_tree):
        return [
            (node.path, tally_at(node), stats_of(node).score)
            for node in whole_tree(searched(game_tree.position, spec)).walk()
        ]

    def next_rolls(game_tree):
        for _ in range(6):
            game_tree.play(game_tree.position.moves[0])
        return [turn.before.last_move for turn in game_tree.turns[1:]]

    searched_in, untouched, other_dice = GameTree(OPENING, 1), GameTree(OPENING, 1), GameTree(OPENING, 2)
    assert results(searched_in) == results(other_dice)
    assert next_rolls(searched_in) == next_rolls(untouched) != next_rolls(other_dice)
