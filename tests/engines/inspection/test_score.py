from math import inf

import pytest

from engines.inspection.score import Bound, Score
from engines.inspection.statistics import Tally
from engines.model.values import WIN
from tests.engines.helpers import CONNECT4

RAYS = CONNECT4.evaluation("rays")


@pytest.mark.parametrize(
    ("score", "text", "win_in", "meaning"),
    [
        (Score(WIN, RAYS), "+10", 0, "a win"),
        (Score(1 - WIN, RAYS, Bound.UPPER), "≤ −9", -1, "a loss in 1 ply, or worse"),
        (Score(WIN - 14, RAYS), "+1", 14, "a win in 14 plies"),
        (Score(0.0, RAYS, estimated=False), "0", None, "a draw"),
        (Score(0.0, RAYS), "0.00", None, "an estimated 0.00"),
        (Score(25.0, RAYS, Bound.LOWER), "≥ +0.50", None, "an estimated +0.50, or better"),
        (Score(-20_000.0, RAYS), "−0.99", None, "an estimated −0.99"),
        (Score(-0.01, RAYS), "0.00", None, "an estimated 0.00"),
        # Failing hard, a node returns a limit of its window, which was found elsewhere in the tree.
        (Score(25.0, RAYS, Bound.UPPER, estimated=False), "≤ +0.50", None, "an estimated +0.50, or worse"),
        (Score(WIN + 1, RAYS, Bound.UPPER), "≤ +11", 0, "a win, or worse"),
    ],
)
def test_a_score_as_a_card_and_in_words(score, text, win_in, meaning):
    assert (score.text(), score.win_in, score.meaning) == (text, win_in, meaning)


def test_cards_keep_the_order_of_values():
    wins = [WIN - plies for plies in (30, 9, 8, 1, 0)]
    values = [1.0, 30.0, 2_500.0, 50_000.0, *wins]
    cards = [Score(value, RAYS).card for value in (*(-value for value in reversed(values)), 0.0, *values)]
    assert cards == sorted(cards)


def test_raw_values_are_the_evaluations_own_but_a_proof_keeps_its_card():
    texts = [Score(value, RAYS).text(raw=True) for value in (2_500.0, -0.125, WIN - 3, -inf)]
    assert texts == ["+2,500", "−0.125", "+7", "−∞"]


def test_a_tally_shows_halves_only_when_it_has_them():
    assert [Tally(286.5, 373).text(), Tally(10.0, 20).text()] == ["286.5/373", "10/20"]
