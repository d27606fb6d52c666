import csv
import errno
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress

import pytest

from engines.arena import workers
from engines.catalog import GAMES, game_named
from engines.system.background import interruptibly
from tests.engines.helpers import PROJECT

RANDOM = "simulate tictactoe -p random -p random"
SPREAD = "simulate tictactoe -p mcts5 -p random -n 40 --seed 7 --swap --opening-moves 1"
BLOCK = re.compile(
    r"currentTurn 1 currentPlayer 1\n\[50 trials; \d+ msecs\]\n"
    r"((?:[ *] [abc][123] [01]\.\d\d \(\d+(?:\.5)?/\d+\)\n){9})"
    r"avgSearchDepth \d\.\d{4}\navgGameDepth \d\.\d{4}\navgBranchingFactor \d\.\d{4}\n"
    r"X \(mcts50\) plays (..)\n"
)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs process groups")


def rows_of(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def games_and_words(plyscope, path, *how):
    outcome = plyscope(SPREAD, "--csv", path, *how)
    assert outcome.status == 0, outcome.err
    return rows_of(path), re.sub(r"\d+ msecs", "", outcome.out)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_block_and_the_closing_table(plyscope):
    out = plyscope("simulate tictactoe -p mcts50 -p perfect -n 1 --seed 1").out
    moves, played = BLOCK.search(out).groups()
    assert re.findall(r"\* (..)", moves) == [played]
    assert sum(map(int, re.findall(r"/(\d+)", moves))) == 50
    assert out.count("  a b c\n") == out.count(" plays ") == 9
    assert out.endswith("\ndraw,mcts50,perfect\n1,0,0\n1.00,0.00,0.00\n")


def test_a_forced_move_says_so(plyscope):
    out = plyscope("simulate tictactoe -p mcts9 -p mcts9 --moves", "a1 b2 c3 b1 b3 a3 c1 c2").out
    assert "currentTurn 9 currentPlayer 1\n[forced move; no trials]\n* a2\n" in out
    assert "nan" not in out.lower()


def test_quiet_prints_only_the_table_and_quotes_commas(plyscope):
    outcome = plyscope("simulate tictactoe -p mcts:trials=3,c=1 -p perfect -n 8 --quiet --seed 1 --swap")
    names, counts, fractions = csv.reader(outcome.out.splitlines())
    assert names == ["draw", "mcts:trials=3,c=1", "perfect"]
    assert sum(map(int, counts)) == 8 and fractions == [f"{int(count) / 8:.2f}" for count in counts]
    assert "95% interval" in outcome.err and "Elo difference" in outcome.err and "seed 1" in outcome.err


def test_json_counts_wins_by_player_and_has_no_infinity(plyscope):
    match = "simulate tictactoe -p perfect -p perfect -n 6 --position XX./OO./... --json"
    (swapped,), (sweep,) = plyscope(match, "--swap").reports, plyscope(match).reports
    assert (swapped["players"], swapped["games"], swapped["draws"]) == (["perfect", "perfect"], 6, 0)
    assert (swapped["wins"], swapped["elo"]) == ([3, 3], 0) and swapped["seconds"] > 0
    assert (sweep["wins"], sweep["elo"], sweep["elo_interval"]) == ([6, 0], None, None)
    (clean,) = plyscope("simulate connect4 -p medium -p random -n 2 --swap --seed 1 --json").reports
    assert (clean["wins"], clean["elo"], clean["elo_interval"][1]) == ([2, 0], None, None)


def test_with_fixed_seats_results_go_by_side_and_there_is_no_elo(plyscope):
    match = "simulate connect4 -p random -p random -n 200 --seed 3 --jobs 1"
    (report,), said = plyscope(match, "--json").reports, plyscope(match, "--quiet").err
    assert (report["elo"], report["elo_interval"]) == (None, None)
    assert f"Red (random): {report['wins'][0]} wins" in said and "Elo" not in said


def test_a_match_of_one_game_repeated_gets_a_caution(plyscope):
    match = "simulate tictactoe -p minimax:depth=1 -p minimax:depth=1 -n 8 --quiet --seed 1 --swap"
    assert "--opening-moves" in plyscope(match).err
    assert "--opening-moves" not in plyscope(match, "--opening-moves", 2).err


@pytest.mark.parametrize("name", GAMES)
def test_the_csv_holds_games_that_can_be_played_again(plyscope, tmp_path, name):
    path, game = tmp_path / "games.csv", game_named(name)
    assert plyscope(f"simulate {name} -p random -p random --quiet --seed 2 --csv", path).status == 0
    (row,) = rows_of(path)
    final = game.play_moves(game.read_position(row["position"]), row["moves"])
    assert final.is_over and row["ending"] == game.ending(final)
    assert row["winning_seat"] == ("" if row["winner"] == "draw" else str(final.winner + 1))


def test_a_name_that_looks_like_a_formula_stays_text(plyscope, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(PROJECT / "examples/heuristic_player.py", "=1+1,é.py")
    out = plyscope("simulate tictactoe -p =1+1,é.py -p random --quiet --csv games.csv").out
    assert (
        next(csv.reader(out.splitlines()))[1] == rows_of(tmp_path / "games.csv")[0]["seat1"] == "'=1+1,é.py"
    )


def test_three_players_take_every_seat_in_turn(plyscope, tmp_path):
    game, path = tmp_path / "three.py", tmp_path / "games.csv"
    game.write_text(
        (PROJECT / "examples/pig.py").read_text("utf-8").replace("players = 2", "players = 3"), "utf-8"
    )
    match = "simulate -p mcts2 -p random -p Random -n 3 --swap --seed 1 --json"
    (report,) = plyscope(match, game, "--csv", path).reports
    assert [row["seat1"] for row in rows_of(path)] == ["mcts2", "random", "Random"]
    assert report["wins"] == [
        [row["winner"] for row in rows_of(path)].count(name) for name in report["players"]
    ]
    assert report["elo"] is None and sum(report["scores"]) == pytest.approx(1)


def test_a_plug_in_game_with_dice_gets_the_block(plyscope):
    out = plyscope("simulate -p mcts2 -p random --seed 1", PROJECT / "examples/pig.py").out
    assert "avgBranchingFactor" in out and out.splitlines()[-3] == "draw,mcts2,random"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("simulate tictactoe -p random", "takes 2 players"),
        ("simulate tictactoe -p random -p human", "computer players"),
        ("simulate chess -p random -p perfect", "does not play chess"),
        ("simulate tree -p random -p random", "for studying"),
        (f"{RANDOM} -n 0", "from 1 to"),
        (f"{RANDOM} --jobs 0", "from 1 to"),
        (f"{RANDOM} --position XXX/OO./...", "the game is over"),
        (f"{RANDOM} --jobs 2 --scheduler 127.0.0.1:1", "not both"),
        (f"{RANDOM} --scheduler=", "like tcp://host:8786"),
        (f"{RANDOM} --scheduler http://127.0.0.1:1", "like tcp://host:8786"),
        (f"{RANDOM} -n 1000000000 --csv .", "it is a folder"),
    ],
)
def test_bad_input_is_refused_before_any_game(plyscope, words, cause):
    outcome = plyscope(words)
    assert cause in outcome.complaint and outcome.out == ""


def test_two_jobs_play_the_same_games_as_one(plyscope, tmp_path):
    one, two = (games_and_words(plyscope, tmp_path / "games.csv", "--jobs", jobs) for jobs in (1, 2))
    assert one == two and len({row["moves"] for row in one[0]}) > 30


def test_workers_are_ended_in_mid_task_with_no_other_program(monkeypatch):
    monkeypatch.setenv("PATH", "")
    started, popen = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: started.append(popen(*a, **k)) or started[-1])
    with workers.local_pool(1) as pool:
        with pytest.raises(ChildProcessError, match="ZeroDivisionError"):
            pool.submit(divmod, 1, 0).result()
        endless = [pool.submit(time.sleep, 1000) for _ in range(2)]
    assert all(isinstance(task.exception(), ChildProcessError) for task in endless)
    assert [process.returncode is not None for process in started] == [True]


def test_a_worker_that_dies_is_reported(plyscope, tmp_path):
    evaluation = tmp_path / "dies.py"  # unlike a player's file, it runs in the worker itself
    evaluation.write_text(
        f"import os\ndef evaluate(*_): return 0 if os.getpid() == {os.getpid()} else os._exit(3)"
    )
    player = f"alphabeta:depth=1,eval={evaluation}"
    assert "(it crashed" in plyscope("simulate tictactoe -n 4 --jobs 2 -p random -p", player).complaint


def test_workers_that_cannot_be_started_are_reported(plyscope, monkeypatch):
    def refuse(*_arguments, **_options):
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr(subprocess, "Popen", refuse)
    assert "cannot start 3 workers (Too many open files)" in plyscope(RANDOM, "-n", 9, "--jobs", 3).complaint


def test_ctrl_c_in_the_working_thread_is_not_waited_out():
    def interrupted():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interruptibly(interrupted)


def test_a_cluster_plays_the_same_games(plyscope, tmp_path):
    distributed = pytest.importorskip("distributed")
    path = tmp_path / "games.csv"
    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
    ) as dask:
        spread = games_and_words(plyscope, path, "--scheduler", dask.scheduler_address)
        with dask.get_client() as client:
            tasks_done = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(tasks_done) == 2 and all(tasks_done.values())
    assert spread == games_and_words(plyscope, path, "--jobs", 1)


def test_a_silent_scheduler_is_named_and_an_earlier_csv_is_kept(plyscope, tmp_path, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "SECONDS_TO_ANSWER", 0.2)
    path = tmp_path / "games.csv"
    plyscope(RANDOM, "-n", 1, "--csv", path)
    earlier_games = path.read_text()
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        assert f"answers at '{address}'" in plyscope(RANDOM, "--scheduler", address, "--csv", path).complaint
    assert path.read_text() == earlier_games


def test_without_dask_the_extra_is_named(plyscope, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "-m pip install distributed" in plyscope(RANDOM, "--scheduler", "127.0.0.1:1").complaint


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_reports_the_finished_games_and_leaves_no_workers(tmp_path, jobs):
    path = tmp_path / "games.csv"
    program = (
        "import signal, sys; from gameui.launch import main\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"  # a shell's background jobs ignore it
        "status = main(); assert 'pygame' not in sys.modules; sys.exit(status)"
    )
    flags = ["-n", "1000000000", "--quiet", "--jobs", jobs, "--csv", path]
    with subprocess.Popen(
        [sys.executable, "-c", program, *RANDOM.split(), *flags],
        cwd=PROJECT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            wait_until(lambda: path.exists() and path.stat().st_size > 1000)
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does
            out, err = process.communicate(timeout=60)  # workers share the pipes, so this waits for them too
        except BaseException:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            raise
    games = [int(row["game"]) for row in rows_of(path)]
    assert process.returncode == 130 and "Traceback" not in err and "Warning" not in err, err
    assert games == list(range(1, len(games) + 1)) and f"Stopped after {len(games):,} of" in err
    assert sum(map(int, out.splitlines()[1].split(","))) == len(games)
