"""Every right way of writing an answer is read, and anything else is refused."""

from math import inf

import pytest

from engines.teaching.exercises.numbers import number, read_counts, read_value, read_values
from engines.teaching.exercises.ranges import read_ranges


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (-3.5, ["-3.5", "−3,5", "– 7/2", "-3 1/2", "-3½", "≤ −3.50"]),
        (inf, ["inf", "+INF", "∞", "+∞", "Infinity", "oo"]),
        (-inf, ["-inf", "−∞", "- infinity", "<= -oo"]),
        (22 / 3, ["22/3", "7.33", "7,333", "7 1/3", number(22 / 3)]),
    ],
)
def test_numbers(value, texts):
    assert [text for text in texts if not read_value(text).means(value)] == []


def test_what_is_no_number_or_another_one():
    assert not read_value("3.1").means(3.125)
    assert not read_value("inf").means(-inf)
    assert [read_value(text) for text in ("1/0", "1 2", "nan", "-", "<2", "9" * 400, "1 1/0")] == [None] * 7


@pytest.mark.parametrize("text", ["<2.5, −8>", "(2,5; -8)", "2,5 -8", "5/2,-8", "[2,5, -8]", "⟨2.5 , -8,⟩"])
def test_payoffs(text):
    assert [each.number for each in read_values(text, 2)] == [2.5, -8]
    assert read_values(text, 4) is None


@pytest.mark.parametrize("text", ["6.5/11", "6,5 / 11", "6.5 of 11", "Won 6½ of 11", "13/2 of 11"])
def test_counts(text):
    assert [each.number for each in read_counts(text)] == [6.5, 11]


@pytest.mark.parametrize(
    ("members", "texts"),
    [
        (
            [2.5, 3],
            ["2<x<=3", "3 ≥ X > 2", "(2,3]", "x ∈ ]2; 3]", "x>2 and x=<3", "[2,5; 3]", "x in (2,25, 3]"],
        ),
        (
            [-1, 4],
            ["x<2 or x>3", "x<2, x>3", "x<2, 3<x", "(-inf,2) U (3,∞)", "(−∞, 2) ∪ (3, +inf)", "<2 or >3"],
        ),
        ([3], ["x=3", "3", "{3}", "[3,3]", "6/2 = x"]),
        ([-1, 2, 2.5, 4], ["x != 3", "x≠3"]),
        ([-1, 2], ["x < 2,5", "x ≤ 9/4"]),
        ([-1, 2, 2.5, 3, 4], ["all", "any x", "ℝ", "(-inf, inf)", "Always."]),
        ([], ["none", "never", "no x", "∅", "{}"]),
    ],
)
def test_ranges(members, texts):
    for text in texts:
        assert [x for x in (-1, 2, 2.5, 3, 4) if read_ranges(text).holds(x)] == members, text


@pytest.mark.parametrize("text", ["x", "x<", "y<3", "x<3 or", "(1,2,3,4)", "3x", "x<x", "<", "or"])
def test_what_is_no_range(text):
    assert read_ranges(text) is None
