"""The ratings, against calculations that share no code or method with them."""

from itertools import combinations
from math import isfinite, log, log10, sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.tournament.ratings import elo_ratings


def by_zermelo(points):
    """His iteration of 1929, on the odds themselves. The extra draw is against odds of 1."""
    everyone, odds = range(len(points)), [1.0] * len(points)
    for _ in range(5000):
        for i in everyone:
            games = sum((points[i][j] + points[j][i]) / (odds[i] + odds[j]) for j in everyone)
            odds[i] = (sum(points[i]) + 0.5) / (games + 1 / (odds[i] + 1))
    return [400 * log10(each) for each in odds]


def log_likelihood(points, ratings):
    def expected(lead):
        return 1 / (1 + 10 ** (-lead / 400))

    extra_draws = sum(0.5 * log(expected(each) * expected(-each)) for each in ratings)
    pairs = [(i, j) for i in range(len(points)) for j in range(len(points))]
    return extra_draws + sum(points[i][j] * log(expected(ratings[i] - ratings[j])) for i, j in pairs)


def standard_error(points, ratings, player):
    """Adding t times a quantity to the log-likelihood moves its best value by t times its variance."""
    count, tilt, moved = len(ratings), 1e-6, list(ratings)

    def lead(values):
        return values[player] - sum(values) / count

    def tilted(index, change):
        values = [value + change * (at == index) for at, value in enumerate(moved)]
        return log_likelihood(points, values) + tilt * lead(values)

    for _ in range(300):  # climb along one rating at a time, by numerical derivatives
        for index in range(count):
            below, here, above = (tilted(index, change) for change in (-0.05, 0, 0.05))
            moved[index] -= 0.05 * (above - below) / (2 * (above - 2 * here + below))
    return sqrt((lead(moved) - lead(ratings)) / tilt)


@pytest.mark.parametrize(
    "points",
    [[[0, 7], [3, 0]], [[0, 4, 4], [0, 0, 4], [0, 0, 0]], [[0, 5.5, 2], [4.5, 0, 0.5], [0, 3.5, 0]]],
    ids=["two players", "a perfect score and none", "unequal numbers of games"],
)
def test_ratings_and_intervals_agree_with_another_calculation(points):
    theirs = by_zermelo(points)
    for player, ours in enumerate(elo_ratings(points)):
        assert ours.value == pytest.approx(theirs[player] - sum(theirs) / len(theirs), abs=0.01)
        margin = 1.96 * standard_error(points, theirs, player)
        assert (ours.value - ours.low, ours.high - ours.value) == pytest.approx((margin, margin), rel=0.005)


def test_a_long_match_gives_the_textbook_difference():
    first, second = elo_ratings([[0, 75_000], [25_000, 0]])
    assert first.value - second.value == pytest.approx(400 * log10(3), abs=0.01)


def test_the_intervals_hold_the_true_rating_about_19_times_in_20():
    random, truth, held = Random(1), [-200, -100, 0, 50, 250], []
    for _ in range(400):
        points = [[0] * 5 for _ in truth]
        for i, j in [*combinations(range(5), 2)] * 10:
            winner, loser = (
                (i, j) if random.random() < 1 / (1 + 10 ** ((truth[j] - truth[i]) / 400)) else (j, i)
            )
            points[winner][loser] += 1
        held += [each.low < true < each.high for each, true in zip(elo_ratings(points), truth, strict=True)]
    assert 0.935 < sum(held) / len(held) < 0.975


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([0, 0, 0.5, 3, 100_000]), min_size=36, max_size=36))
def test_any_results_give_finite_ratings_with_a_mean_of_zero(cells):
    ratings = elo_ratings([[cells[6 * i + j] * (i != j) for j in range(6)] for i in range(6)])
    assert all(isfinite(each.high) and each.low < each.value < each.high for each in ratings)
    assert sum(each.value for each in ratings) == pytest.approx(0, abs=1e-6)


def test_a_long_chain_of_clean_sweeps_is_rated_in_order():
    ratings = [each.value for each in elo_ratings([[1000 * (i < j) for j in range(60)] for i in range(60)])]
    assert ratings == sorted(ratings, reverse=True) and ratings[0] == pytest.approx(-ratings[-1])
