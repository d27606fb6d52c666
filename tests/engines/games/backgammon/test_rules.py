"""Backgammon's rules and evaluations."""

import csv
from random import Random

import pytest

from engines.algorithms.perft import count_sequences
from engines.catalog import game_named, player_named
from engines.games.backgammon import features, rules
from engines.games.backgammon.board import (
    BAR,
    DICE,
    HELD,
    NOT_ROLLED,
    OFF,
    PLACES,
    RED,
    TURN,
    WHITE,
    checkers_on,
    new_state,
)
from engines.games.backgammon.evaluation import CONTACT_WEIGHTS, RACE_WEIGHTS
from engines.games.backgammon.position_id import write_id
from engines.games.backgammon.terms import PIPS, POSITIONAL
from engines.model.game import Position
from engines.random_numbers import Generator, seed_generator
from engines.rules import CHANCE
from engines.runtime.kernels import plain_kernel

GAME = game_named("backgammon")


def set_up(white, red, dice=NOT_ROLLED):
    """White on roll; each side's checkers are given as {its own point: how many}."""
    counts = ([side.get(place, 0) for place in range(1, PLACES)] for side in (white, red))
    return Position(GAME, new_state(*counts, dice))


def names(position):
    return sorted(position.after(move).last_move_name for move in position.moves)


def scattered(seed, count):
    """Positions with few checkers or many, often at home or on the bar, where the rules are most fiddly."""
    random = Random(seed)
    for _ in range(count):
        white, red = {}, {}
        furthest = random.choice((3, 6, 6, 8, 12, 25, 25))
        for _ in range(random.choice((1, 2, 3, 5, 9))):
            place = random.randint(1, furthest)
            white[place] = white.get(place, 0) + 1
        free = [point for point in range(max(1, 24 - furthest), 25) if BAR - point not in white]
        for point in random.sample(free, min(len(free), random.randint(0, 7))):
            red[point] = random.randint(1, 2)
        yield set_up(white, red or {BAR: 1}, random.choice(rules.ROLLS))


def random_game(seed):
    random, position = Random(seed), GAME.start()
    while not position.is_over:
        yield position
        position = position.after(random.choice(position.moves))


def results_by_brute_force(position):
    """Every order of steps, straight from the rule book, sharing no code with the real generator."""

    def extend(own, other, dice):
        ends = []
        for die in set(dice):
            rear = max(place for place in range(PLACES) if own[place])
            for source in [BAR] if own[BAR] else [place for place in range(1, BAR) if own[place]]:
                target = max(source - die, 0)
                if other[BAR - target] > 1 if target else rear > 6 or source not in (die, rear):
                    continue
                mine, theirs, left = list(own), list(other), list(dice)
                mine[source] -= 1
                mine[target] += 1
                if target and theirs[BAR - target]:
                    theirs[BAR - target] = 0
                    theirs[BAR] += 1
                left.remove(die)
                ends += extend(mine, theirs, left)
        return ends or [(sum(dice), len(dice), (*own, *other))]

    high, low = divmod(position.state[DICE], 10)
    ends = extend(position.state[:PLACES], position.state[PLACES:TURN], [high, low] * (1 + (high == low)))
    least_unplayed = min(end[:2] for end in ends)
    return {end[2] for end in ends if end[:2] == least_unplayed}


def test_the_opening_roll_is_no_double_and_later_rolls_are_weighted():
    start = GAME.start()
    later = GAME.play_moves(start, "31: 8/5 6/5")
    assert (start.to_move, later.to_move) == (CHANCE, CHANCE)
    assert (len(start.moves), len(later.moves)) == (15, 21)
    assert start.after(start.moves[0]).to_move == WHITE
    assert later.after(later.moves[0]).to_move == RED
    assert (later.probability(66), later.probability(65)) == (1 / 36, 2 / 36)
    for position in (start, later):
        assert sum(map(position.probability, position.moves)) == pytest.approx(1)


def test_plays_agree_with_the_reference(reference_data):
    with (reference_data / "backgammon" / "backgammon_moves.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 250
    for row in rows:
        position = GAME.read_position(f"{row['position_id']} {row['die1']}{row['die2']}")
        states = [list(position.after(move).state) for move in position.moves]
        for state in states:
            state[TURN] = WHITE  # the reference does not turn the board round
        assert sorted(map(write_id, states)) == (row["results"].split() or [row["position_id"]]), position


def test_each_result_of_the_rule_book_is_listed_once():
    for position in scattered(1, 3000):
        results = sorted(position.after(move).state[:TURN] for move in position.moves)
        assert results == sorted(results_by_brute_force(position)), position


def test_only_the_larger_die_is_played_when_both_cannot_be():
    assert names(GAME.read_position("/j8AAwD/PwAAIA 65")) == ["24/18"]


def test_no_more_checkers_come_off_than_the_dice_allow():
    position = GAME.read_position("/38AAABEAAAAAA 53")
    gone = checkers_on(position.state, WHITE, OFF)
    assert [checkers_on(position.after(move).state, WHITE, OFF) - gone for move in position.moves] == [1, 1]


def test_a_turn_with_no_move_is_one_pass():
    position = set_up({BAR: 1, 6: 3}, {6: 2, 5: 2}, 65)
    assert names(position) == ["pass"]
    assert position.after(position.moves[0]).state[:TURN] == position.state[:TURN]


def test_the_most_plays_fit_the_buffer():
    position = GAME.read_position("AAAAkVJKpZQAAA 11")  # fifteen blots, spread out
    results = {position.after(move).state for move in position.moves}
    assert len(results) == len(position.moves) == 2225
    assert len(results) <= rules.MAX_MOVES < 2**15


def test_random_moves_are_legal_and_reach_every_play():
    generator, buffer = Generator(), [0] * rules.MAX_MOVES
    seed_generator(generator, 1)
    for position in [*scattered(2, 2000), *random_game(1)]:
        for _ in range(4):
            assert rules.random_move(position.state, buffer, generator) in position.moves, position
    for position in (GAME.start(), GAME.read_position("4HPwATDgc/ABMA 31"), set_up({9: 2, 5: 1}, {1: 1}, 22)):
        assert {rules.random_move(position.state, buffer, generator) for _ in range(600)} == set(
            position.moves
        )


def test_the_sets_of_points_follow_the_counts_through_a_game():
    for position in random_game(2):
        state = position.state
        assert state[HELD:] == new_state(state[1:PLACES], state[PLACES + 1 : TURN], NOT_ROLLED)[HELD:]
        assert sum(state[:PLACES]) == sum(state[PLACES:TURN]) == 15


def test_keys_tell_positions_sides_and_dice_apart():
    positions = [position.after(move) for position in random_game(3) for move in position.moves]
    assert len({each.key for each in positions}) == len({each.state for each in positions})
    assert all(0 <= each.key < 2**63 for each in positions)


def test_a_hit_priorities_more_than_a_quiet_play():
    position = set_up({13: 2, 8: 3}, {20: 1, 1: 2}, 32)
    best = max(position.moves, key=lambda move: rules.move_priority(position.state, move))
    assert "*" in position.after(best).last_move_name


def test_compiled_perft_agrees_with_plain_python():
    assert count_sequences(GAME.start(), 3)[0] == 21 * count_sequences(GAME.start(), 2, plain_kernel)[0]
    for position in scattered(3, 25):
        assert count_sequences(position, 3)[0] == count_sequences(position, 3, plain_kernel)[0]


@pytest.mark.parametrize(
    ("red", "ending"),
    [
        ({24: 14}, "all checkers borne off"),
        ({6: 14, 18: 1}, "a gammon"),
        ({6: 14, 19: 1}, "a backgammon"),
        ({6: 14, BAR: 1}, "a backgammon"),
    ],
)
def test_the_ending_names_a_gammon(red, ending):
    assert set_up({2: 1}, red, 65).after_typed("2/off").verdict.startswith(f"White wins: {ending}")


@pytest.mark.parametrize("evaluation", [POSITIONAL, PIPS], ids=lambda each: each.name)
def test_an_evaluation_is_bounded_even_handed_and_the_sum_of_its_terms(evaluation):
    for position in random_game(4):
        state, value = position.state, evaluation.function(position.state)
        terms = evaluation.terms(state)
        assert -1 < value < 1
        assert len(terms) <= 6
        assert sum(term.first - term.second for term in terms) == pytest.approx(value)
        swapped = list(new_state(state[PLACES + 1 : TURN], state[1:PLACES], state[DICE]))
        swapped[TURN] = 1 - state[TURN]
        assert evaluation.function(swapped) == pytest.approx(-value)


@pytest.mark.parametrize("evaluation", [POSITIONAL, PIPS], ids=lambda each: each.name)
def test_an_even_race_favours_the_side_that_rolls_next(evaluation):
    assert evaluation.function(set_up({6: 5, 5: 5}, {6: 5, 5: 5}).state) > 0.1


def test_every_feature_has_a_weight():
    assert len(features.contact_features(GAME.start_state, WHITE)) == len(CONTACT_WEIGHTS)
    assert len(features.race_features(GAME.start_state, WHITE)) == len(RACE_WEIGHTS)


@pytest.mark.parametrize(
    ("distance", "rolls"), [(1, 11), (4, 15), (6, 17), (7, 6), (11, 2), (12, 3), (13, 0)]
)
def test_shots_are_counted(distance, rolls):
    state = set_up({24: 1}, {1 + distance: 1}).state
    assert features.shots(state, WHITE, 1 << 24 - distance)[0] == rolls / 36


@pytest.mark.parametrize(("roll", "play"), [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7")])
def test_positional_makes_the_classic_opening_points(roll, play):
    position = GAME.start().after_typed(roll)
    decision = player_named("alphabeta:depth=1", GAME).search(position, 1, plain_kernel).run()
    assert position.after(decision.move).last_move_name == play
