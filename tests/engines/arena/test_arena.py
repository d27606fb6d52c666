from dataclasses import replace
from math import comb, inf, sqrt
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engines.algorithms.mcts.transcript import trial_averages
from engines.arena import MatchConfigText, Standings, StoppedError, parallel, play_game, play_match
from engines.errors import InputError
from engines.inspection.snapshot import OpenNodes
from engines.model.game_tree import GameTree
from engines.rules import CHANCE
from engines.runtime.kernels import plain_kernel
from engines.system.background import CancelToken, Task
from tests.engines.helpers import TICTACTOE, searched

COUNTS = st.integers(0, 2000)


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")


def config(game="tictactoe", players=("random", "random"), games=10, **more):
    return MatchConfigText(game, players, games, **more).read()


def winner_of(match, index, _cancel_token):
    return play_game(match, index).winner


def standings_of(match):
    standings = Standings()
    for index in range(match.games):
        standings = standings.after(play_game(match, index).winner)
    return standings


def test_a_game_depends_on_the_seed_and_its_index_alone():
    match = config(players=("mcts10", "random"), seed=3)
    forwards = [play_game(match, index).moves for index in range(8)]
    assert [play_game(replace(match, games=99), index).moves for index in range(7, -1, -1)] == forwards[::-1]
    assert len(set(forwards)) == 8
    assert play_game(replace(match, seed=-3), 0).moves != forwards[0]


def test_a_swapped_pair_shares_its_opening_and_its_dice():
    match = config("backgammon", swap=True, opening_moves=2)
    records = [play_game(match, index) for index in range(3)]
    first, second, third = (
        [each.last_move for each in record.final_position(match.start).lineage()[1:][:40:2]]
        for record in records
    )
    assert match.start.to_move == CHANCE and first == second != third
    assert records[0].moves[:4] == records[1].moves[:4] and records[0].moves != records[1].moves
    assert [record.seating for record in records] == [(0, 1), (1, 0), (0, 1)]


def test_wins_go_to_players_and_not_to_seats():
    match = config(players=("perfect", "perfect"), position="XX./OO./...", swap=True)
    assert [play_game(match, index).winner for index in range(4)] == [0, 1, 0, 1]


def test_a_random_opening_leaves_a_game_to_play():
    match = config(opening_moves=1000)
    assert all(play_game(match, index).search_runs[-1] is not None for index in range(20))


def test_a_record_brings_back_every_search():
    match = config(players=("mcts20", "alphabeta:depth=2"), moves="b2", opening_moves=1, swap=True)
    record = play_game(match, 1)
    turns = GameTree(record.final_position(match.start)).turns[1:]
    assert record.search_runs[0] is None
    for turn, search_run in list(zip(turns, record.search_runs, strict=True))[1:]:
        player = match.players[record.seating[turn.before.to_move]]
        again = player.search(turn.before, search_run.seed, plain_kernel).run(search_run.steps)
        assert (again.move, again.nodes) == (turn.after.last_move, search_run.decision.nodes)


def test_cancelling_stops_a_search_that_would_never_end():
    token = CancelToken()
    Task(token.cancel, "cancel", delay=0.05)
    match = config("connect4", ("minimax:depth=40", "random"))
    with pytest.raises(StoppedError):
        play_game(match, 0, token=token)


def test_a_short_match_starts_no_workers(monkeypatch):
    monkeypatch.setattr(parallel, "SECONDS_WORTH_WORKERS", 1000)
    monkeypatch.setattr(parallel, "local_pool", lambda _size: pytest.fail("workers were started"))
    assert len(list(play_match(MatchConfigText("tictactoe", ("random", "random"), 20), winner_of))) == 20


def test_a_long_match_moves_to_workers_with_no_game_lost_or_repeated(monkeypatch):
    text, pools, local_pool = (
        MatchConfigText("tictactoe", ("random", "random"), 60),
        [],
        parallel.local_pool,
    )
    monkeypatch.setattr(parallel, "SECONDS_TO_ESTIMATE", 0)
    monkeypatch.setattr(parallel, "SECONDS_WORTH_WORKERS", 0.001)
    monkeypatch.setattr(parallel, "core_count", lambda: 2)
    monkeypatch.setattr(parallel, "local_pool", lambda size: pools.append(size) or local_pool(size))
    assert list(play_match(text, winner_of)) == list(play_match(text, winner_of, jobs=1))
    assert pools == [2]


@pytest.mark.parametrize("limits", [{"games": 0}, {"opening_moves": -1}, {"players": ("random",)}])
def test_an_impossible_match_is_refused(limits):
    with pytest.raises(InputError):
        config(**limits)


@given(COUNTS, COUNTS, COUNTS)
def test_the_intervals_ends_are_just_far_enough_to_be_rejected(won, lost, drawn):
    standings = Standings((won + 1, lost), drawn)
    score, games = standings.score(), won + 1 + lost + drawn
    assert score.value == approx((won + 1 + drawn / 2) / games)
    assert 0 < score.low < score.value <= score.high <= 1
    for end in {score.low, score.high} - {1.0}:
        assert NormalDist().cdf(abs(score.value - end) / sqrt(end * (1 - end) / games)) == approx(0.975)
    assert standings.score(1).low == approx(1 - score.high, abs=1e-12)


@pytest.mark.parametrize("games", [1, 5, 20, 100])
def test_the_interval_holds_the_truth_about_95_times_in_100(games):
    scores = [Standings((won, games - won)).score() for won in range(games + 1)]
    coverage = [
        sum(
            comb(games, won) * truth**won * (1 - truth) ** (games - won)
            for won, score in enumerate(scores)
            if score.low <= truth <= score.high
        )
        for truth in (percent / 100 for percent in range(1, 100))
    ]
    assert sum(coverage) / len(coverage) == approx(0.95, abs=0.01)


@given(COUNTS, COUNTS)
def test_the_elo_difference_predicts_the_score(won, lost):
    standings = Standings((won, lost), 1)
    for score, elo in zip(vars(standings.score()).values(), vars(standings.elo()).values(), strict=True):
        assert 1 / (1 + 10 ** (-elo / 400)) == approx(score)


def test_a_clean_sweep_has_only_a_lower_bound():
    assert Standings((10, 0)).score().low == approx(10 / (10 + 1.96**2), abs=1e-4)
    assert (Standings((10, 0)).elo().high, Standings((0, 10)).elo().low) == (inf, -inf)


@pytest.mark.parametrize(
    ("game", "spec"), [("tictactoe", "mcts30"), ("backgammon", "mcts:trials=9,cutoff=3")]
)
def test_the_averages_are_those_of_the_trials_that_the_explorer_shows(game, spec):
    search = searched(GameTree(config(game).start).position, spec)
    trials = []
    for step in range(search.stride, search.steps + 1, search.stride):
        moment, position, choices = search.snapshot(OpenNodes(), step).now, search.position, []
        for move in (*moment.path, *moment.playout):
            choices.append(0 if position.to_move == CHANCE else len(position.moves))
            position = position.after(move)
        in_tree, plies = (sum(map(bool, part)) for part in (choices[: len(moment.path)], choices))
        trials.append((in_tree, plies, sum(choices) / plies))
    expected = [sum(column) / len(trials) for column in zip(*trials, strict=True)]
    assert list(vars(trial_averages(search, plain_kernel)).values()) == approx(expected)


@pytest.mark.parametrize(("opponent", "games"), [("random", 1000), ("mcts10", 40), ("mcts300", 4)])
def test_perfect_never_loses(opponent, games):
    standings = standings_of(config(TICTACTOE.name, ("perfect", opponent), games, swap=True))
    assert standings.games == games and standings.wins[1] == 0


@pytest.mark.parametrize(("game", "more", "games"), [("tictactoe", "mcts40", 20), ("connect4", "mcts40", 12)])
def test_more_trials_beat_fewer(game, more, games):
    assert standings_of(config(game, (more, "mcts2"), games, swap=True)).score().low > 0.5
