"""Holds an evaluation's terms to a plain recomputation."""

import pytest


def assert_terms(evaluation, positions, recompute):
    """`recompute(position, side)` gives a score and a set of cells for each term, and each must come up."""
    names, scored = set(), set()
    for position in positions:
        terms = evaluation.terms(position.state)
        for side in (0, 1):
            for term, (score, cells) in zip(terms, recompute(position, side), strict=True):
                where = (term.name, side, position)
                assert (term.first, term.second)[side] == pytest.approx(score), where
                assert term.cells[side] == cells, where
                names.add((term.name, side))
                if score and cells:
                    scored.add((term.name, side))
    assert scored == names


def total(scores):
    """From pairs of a score and the cells that it is for."""
    scores = [(score, cells) for score, cells in scores if score]
    return sum(score for score, _ in scores), {cell for _, cells in scores for cell in cells}
