"""Learning in a child process, and the positions that judge it."""

import time
from dataclasses import replace

import pytest
from pytest import approx

from engines.algorithms.puct.locations import networks_folder
from engines.algorithms.puct.network import predict
from engines.algorithms.puct.network_file import read_network
from engines.algorithms.solver.results import exact_results
from engines.errors import InputError
from engines.runtime.kernels import plain_kernel
from engines.teaching.learning import run as learning
from engines.teaching.learning.judge import problems_for
from engines.teaching.learning.report import JUDGE_POSITIONS, Report
from engines.teaching.learning.run import LearningRun
from tests.engines.helpers import CONNECT4, TICTACTOE, needs_numba, run_python


@pytest.fixture(autouse=True)
def usual_priority(monkeypatch):
    """At the lowest, the child would get no time while other tests run."""
    monkeypatch.setattr(learning, "LOWEST_PRIORITY", 0)


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("game", [TICTACTOE, CONNECT4], ids=lambda game: game.name)
def test_the_judges_labels_are_the_solvers(game):
    problems = problems_for(game)
    assert len({each.position.state for each in problems}) == JUDGE_POSITIONS
    assert all(set() < each.good_moves < set(each.position.moves) for each in problems)
    for position, good_moves in problems[-6:]:  # the longest, which are quick to solve uncompiled
        outcomes = {
            move: each.outcome for move, each in exact_results(position, kernels=plain_kernel).items()
        }
        assert good_moves == {move for move in outcomes if outcomes[move] == max(outcomes.values())}


@needs_numba
def test_a_run_reports_and_any_playable_network_can_be_kept():
    run = LearningRun(CONNECT4, cores=1)
    try:
        wait_until(lambda: run.error or len(run.reports) >= 2)
        assert not run.error
        first, second = run.reports[:2]
        assert (first.games, first.game, first.policy_loss, first.priors) == (
            0,
            (),
            None,
            approx([1 / 7] * 7),
        )
        assert 0 < first.mistakes < first.guess_mistakes < 1
        assert CONNECT4.start().name_line(second.game) and second.games > 0
        path = run.keep(second)
        network = read_network(CONNECT4, path)
        assert path.parent == networks_folder()
        assert (network.games, predict(network, CONNECT4.start())[0]) == (second.games, approx(second.priors))
    finally:
        run.close()
    wait_until(lambda: not run.playable)
    assert not run.error
    with pytest.raises(InputError, match="no longer there"):
        run.keep(first)


def test_a_run_that_cannot_start_says_why(tmp_path):
    run = LearningRun(TICTACTOE, start_from=tmp_path / "gone.npz")
    wait_until(lambda: run.error)
    run.close()
    assert run.error.startswith("there is no network")


def test_a_long_run_keeps_few_reports_and_fewer_networks():
    report, reports, playable = Report(0, 0, 0, None, None, (), 0, (), 0, 0, 0), (), ()
    for number in range(5000):
        reports = (*learning._thinned(reports), replace(report, number=number))
        playable = learning._still_playable((*playable, reports[-1]))
    assert 400 < len(reports) <= learning.MOST_REPORTS and reports[299].number == 299
    assert [each.number for each in playable[:8]] == [0, 1, 2, 3, 4, 6, 8, 12]
    assert len(playable) < 32 and playable[-1].number == 4999


def test_the_window_need_not_load_numpy_to_start_a_run():
    run_python("-c", f"import sys, {learning.__name__}; assert 'numpy' not in sys.modules")
