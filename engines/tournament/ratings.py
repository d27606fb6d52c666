"""Elo ratings of many players at once, by the Bradley-Terry model. docs/tournament.md gives the method."""

from collections.abc import Sequence
from math import log

import numpy as np

from engines.arena.standings import Z_95, Estimate

ELO_PER_LOGIT = 400 / log(10)
TOLERANCE = 1e-9
MAX_STEPS = 200

Matrix = Sequence[Sequence[float]]


def elo_ratings(points: Matrix) -> list[Estimate]:
    """The ratings that make the results most likely, with a mean of 0. `points[i][j]` is i's score against j.

    Each player is also given one draw against a player rated 0. That keeps the rating of a perfect score
    finite, and of a player that has not played.
    """
    scored = np.array(points, dtype=float)
    games, count = scored + scored.T, len(scored)
    strengths = np.zeros(count)  # in logits
    for _ in range(MAX_STEPS):  # Newton's method
        expected = _expected_score(strengths[:, None] - strengths)
        against_zero = _expected_score(strengths)
        gradient = (scored - games * expected).sum(axis=1) + 0.5 - against_zero
        variances = games * expected * (1 - expected)
        information = np.diag(variances.sum(axis=1) + against_zero * (1 - against_zero)) - variances
        step = np.linalg.solve(information, gradient)
        strengths += step / max(1.0, np.abs(step).max())  # a longer one may overshoot
        if np.abs(step).max() < TOLERANCE:
            break
    # Only differences are measured, so each rating is taken from the mean, and so is its error.
    from_mean = np.eye(count) - 1 / count
    errors = np.sqrt(np.diag(from_mean @ np.linalg.inv(information) @ from_mean))
    ratings, margins = ELO_PER_LOGIT * from_mean @ strengths, ELO_PER_LOGIT * Z_95 * errors
    return [
        Estimate(rating, rating - margin, rating + margin)
        for rating, margin in zip(ratings.tolist(), margins.tolist(), strict=True)
    ]


def _expected_score(lead: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-lead)))
