"""What is said of the solver's results holds by a plain search that shares no code with it."""

import re
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from engines.algorithms.solver.results import exact_results
from engines.inspection.words import spoken
from engines.runtime.kernels import plain_kernel
from engines.teaching.truth import Truth, compared_choices, short_result
from tests.engines.helpers import late_position

CLAIM = r"(column \d|[abc]\d) (wins|loses|draws)(?: in (\d+) plies| (at once|next move))?"


def end_after(after, side):
    """For the side that moved: 100 less the plies to a win, the opposite for a loss, and 0 for a draw."""
    if after.is_over:
        return 99 if after.winner == side else 0
    reply = max(end_after(after.after(move), 1 - side) for move in after.moves)
    return -(reply - (reply > 0) + (reply < 0))


def sign(number):
    return (number > 0) - (number < 0)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(["tictactoe", "connect4"]), st.integers(0, 10**6))
def test_every_claim_is_true(name, seed):
    position = late_position(name, seed)
    chosen = Random(seed).choice(position.moves)
    truth = Truth(position, exact_results(position, kernels=plain_kernel), chosen)
    ends = {
        spoken(after): end_after(after, position.to_move) for after in map(position.after, position.moves)
    }
    own, best = ends[truth.name(chosen)], max(ends.values())
    for text in (truth.sentence, compared_choices({"A": truth}), Truth(position, truth.results).sentence):
        claims = re.findall(CLAIM, text)
        assert claims
        for move, verb, count, _ in claims:
            assert sign(ends[move]) == {"wins": 1, "draws": 0, "loses": -1}[verb]
            assert verb == "draws" or int(count or 1 + (verb == "loses")) == 100 - abs(ends[move])
    assert ("disagrees" in truth.sentence) == truth.is_error(chosen) == (sign(own) < sign(best))
    assert ("no move does better" in truth.sentence) == (own == best)
    assert ("every move loses" in truth.sentence) == (best < 0)
    assert short_result(truth.results[chosen]).startswith(["Draw", "Win", "Loss"][sign(own)])
