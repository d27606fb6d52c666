"""The window's training: what is kept, what is shown, and the games against the network."""

import shutil
import time
from pathlib import Path

import psutil
import pytest

from engines.algorithms.base import spec_text
from engines.algorithms.puct.locations import make_networks_folder
from engines.algorithms.puct.network_file import read_network
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.records.saved_searches import stored_player
from engines.runtime.kernels import can_compile, plain_kernel
from gameui.controller.learning import games, kept
from gameui.controller.learning.learning import Activity, Learning
from tests.gameui.controller.learning.fake_run import use_fake_runs, write_random_network

GAME = game_named("tictactoe")
SAMPLE = Path(__file__).parents[3] / "samples" / "learning-curve-1.json"
PATIENCE = 300  # seconds; only so that a hang ends


@pytest.fixture
def begin_real():
    opened = []

    def begin(game=GAME):
        opened.append(Learning(game, plain_kernel, wake=lambda: None))
        return opened[-1]

    yield begin
    for each in opened:
        each.close()


@pytest.fixture
def begin(begin_real, monkeypatch):
    use_fake_runs(monkeypatch)
    monkeypatch.setattr(games, "JUDGE_TRIALS", 5)
    return begin_real


def report(learning, times=1):
    learning.training.run.report(times)
    learning.update(0, True)
    return learning


def until(learning, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline and not learning.error
        learning.update(0.5, True)
        time.sleep(0.002)


def kept_games():
    path = kept.network_path(GAME)
    return read_network(GAME, path).games if path.exists() else None


@pytest.mark.skipif(not can_compile(), reason="uncompiled, learning takes minutes")
def test_a_real_network_learns_in_a_process_that_ends_and_goes_on_next_time(begin_real):
    others = psutil.Process().children(recursive=True)
    learning = begin_real()
    training = learning.training
    until(learning, lambda: training.latest)
    assert training.games == 0 and not training.is_running
    children = [each for each in psutil.Process().children(recursive=True) if each not in others]
    training.start_or_stop()
    until(learning, lambda: training.curve[-1].guess_mistakes < training.curve[0].guess_mistakes / 2)
    until(learning, lambda: learning.replay.position.is_over)
    learning.close()
    assert children and psutil.wait_procs(children, timeout=10)[1] == []

    again = begin_real()
    until(again, lambda: again.training.latest)
    assert again.training.games == training.games == kept_games()
    assert again.training.curve == training.curve


def test_it_says_that_it_is_compiling_and_a_start_meanwhile_holds(begin):
    learning = begin()
    assert "compiled" in learning.explanation and not learning.training.is_running
    learning.show(Activity.PLAY)
    assert learning.activity is Activity.SELF_PLAY
    learning.training.start_or_stop()
    assert report(learning, 2).training.is_running and learning.headline == "128 games in 0:04"


def test_a_game_with_no_network_gives_way_to_connect_four(begin):
    assert begin(game_named("chess")).game.name == "connect4"


def test_the_network_is_kept_as_it_learns_at_a_stop_and_at_the_end(begin):
    learning = report(begin())
    learning.training.start_or_stop()
    assert report(learning, 2) and kept_games() is None
    report(learning)
    until(learning, lambda: kept_games() == 384)
    report(learning).training.start_or_stop()
    until(learning, lambda: kept_games() == 512)
    learning.training.run.report()  # one that was on its way
    learning.close()
    assert kept_games() == 640
    assert [each.games for each in report(begin()).training.curve] == [0, 128, 256, 384, 512, 640]


def test_each_game_has_its_own_network_and_start_again_forgets_only_that(begin, tmp_path):
    learning = report(begin(), 3)
    learning.training.save(tmp_path / "lecture.npz")
    learning.switch_game(game_named("connect4"))
    assert report(learning).training.games == 0
    report(learning).start_again()
    assert not kept.network_path(learning.game).exists() and kept_games() == 256
    learning.switch_game(GAME)
    report(learning).start_again()
    assert kept_games() is None and len(report(learning).training.curve) == 1
    assert read_network(GAME, tmp_path / "lecture.npz").games == 256


def test_a_damaged_network_is_named_and_stays_until_start_again(begin):
    make_networks_folder()
    kept.network_path(GAME).write_bytes(b"no network")
    learning = report(begin())
    assert "is not a Plyscope network" in learning.error and "Start again" in learning.error
    learning.close()
    assert kept.network_path(GAME).read_bytes() == b"no network"
    learning.start_again()
    assert not report(learning).error


def test_a_network_that_cannot_be_kept_goes_on_learning_and_says_so(begin, home):
    home.mkdir()
    (home / "networks").write_text("a file in the folder's place")
    learning = report(begin())
    learning.training.start_or_stop()
    report(learning, 3).training._keeping.wait()
    assert "Cannot write" in learning.error and learning.training.is_running


def test_a_stored_curve_is_read_and_a_damaged_one_is_left_out():
    path = make_networks_folder() / "tictactoe-window.json"
    shutil.copy(SAMPLE, path)
    assert kept.read_curve(GAME) == [(0, 0.5, 0.75), (256, 0.25, 0.5)]
    good = SAMPLE.read_bytes()
    for data in (
        b"",
        b"[]",
        b"[" * 50_000,
        good[:-9],
        good.replace(b"256", b"1e999"),
        good.replace(b": 1", b": 2"),
    ):
        path.write_bytes(data)
        assert kept.read_curve(GAME) == []


def test_self_play_is_shown_to_its_end_and_then_the_latest_game_is(begin):
    learning = report(begin(), 2)
    replay, first = learning.replay, learning.training.latest
    report(learning, 2)
    until(learning, lambda: replay.position.is_over)
    assert tuple(each.last_move for each in replay.position.lineage()[1:]) == first.game
    until(learning, lambda: replay.report is learning.training.latest and replay.position.is_over)
    assert not learning.update(10, True)


def test_a_person_plays_the_network_as_it_was_when_the_game_began(begin):
    learning = report(begin(), 2)
    learning.show(Activity.PLAY)
    played = report(learning, 2).games

    def games_of_network():
        return read_network(GAME, Path(played.session.players[played.side].settings["network"])).games

    played.session.mode.play(4)
    until(learning, lambda: len(played.session.game_tree.turns) == 2)
    assert games_of_network() == played.games_learned == 128
    played.swap_sides()
    assert games_of_network() == 384 and played.session.players[1].is_human
    folder = Path(played.session.players[0].settings["network"]).parent
    assert len(list(folder.iterdir())) == 1
    learning.show(Activity.SELF_PLAY)
    assert not folder.exists()


def test_a_match_gives_each_network_both_sides_of_an_opening_and_counts_the_results(begin):
    learning = report(begin(), 4)
    learning.show(Activity.MATCH)
    match, ends = learning.games, []
    for count in (1, 2):
        until(learning, lambda count=count: match.wins + match.draws + match.losses == count)
        ends.append((match.side, match.session.game_tree.position))
    assert [side for side, _ in ends] == [0, 1]
    assert len({end.lineage()[1].last_move for _, end in ends}) == 1
    assert match.wins == sum(end.winner == side for side, end in ends)
    assert match.losses == sum(end.winner == 1 - side for side, end in ends)

    assert match.session.players[0].settings["network"] == "none" and not match.can_choose(-1)
    for _ in range(3):
        match.choose(1)
    assert (match.earlier_games, match.wins + match.draws + match.losses) == (256, 0)
    assert read_network(GAME, Path(match.session.players[1].settings["network"])).games == 256


def test_a_chosen_file_is_copied_to_where_a_saved_game_may_name_it(tmp_path):
    path = write_random_network(GAME, tmp_path / "Zoë's, 2nd try.npz")
    copy = kept.adopt(GAME, path)
    assert kept.adopt(GAME, copy) == copy
    player = player_named("puct", GAME).with_setting("network", str(copy))
    assert stored_player(spec_text(player), GAME) == player
    with pytest.raises(InputError, match="tictactoe"):
        kept.adopt(game_named("connect4"), path)
