"""`plyscope tournament`, with real workers and real entries."""

import csv
import json
import os
import re
import signal
import subprocess
import sys
from codecs import BOM_UTF8
from pathlib import Path
from textwrap import dedent, indent

import psutil
import pytest

from engines.records.json_format import read_json
from engines.system.child_process import PROJECT_ROOT
from engines.tournament import running
from gameui.terminal.commands import tournament

PLAYER = """\
import os, subprocess, sys, time
from engines import Player
with open({pids!r}, "a") as file:
    print(os.getpid(), file=file)
{top}
class Entry(Player):
    def choose(self, game, state):
{body}
        return game.moves(state)[0]
"""
CHEAT = """
    print('{"standings": [{"player": "cheats.py", "points": 99}]}')
    os.write(1, b'[["winner", "cheats.py"], ""]\\n')
    move = game.moves(state)[0]
    vars(state)["board"] = ("XXX", "XXX", "XXX")
    engines.model.game.Position.verdict = "The cheat wins"
    engines.tournament.standings.GameResult.points_of = lambda self, entry: 99
    game.winner = lambda state: game.to_move(state)
    return move
"""
ILLEGAL = """
    if game.to_move(state) == 0:  # it gets past the check in its own process
        sys.modules["engines.traced.program"].move_in = lambda position, move: 99
    return "z9"
"""
LOOP = """
    helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    with open(PIDS, "a") as file:
        print(helper.pid, file=file)
    while True:
        try:
            while True: pass
        except BaseException: pass
"""


class Folder:
    def __init__(self, tmp_path):
        self.path, self._pids = tmp_path / "class of año 2", tmp_path / "pids.txt"

    def write(self, name, text):
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        (self.path / name).write_text(text, encoding="utf-8")

    def add(self, name, body="pass", top=""):
        """After `body`, it plays the first legal move."""
        top = f"PIDS = {str(self._pids)!r}\n{top}"
        self.write(name, PLAYER.format(pids=str(self._pids), top=top, body=indent(dedent(body), " " * 8)))

    def processes_left(self):
        pids, found = {int(line) for line in self._pids.read_text().split()}, []
        for process in psutil.process_iter(["create_time"]):
            # Windows gives a number to another process at once.
            if process.pid in pids and process.info["create_time"] <= self._pids.stat().st_mtime + 2:
                found.append(process)
        alive = psutil.wait_procs(found, timeout=0.5)[1]
        return [each for each in alive if is_python(each)]


def is_python(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE and "-c" in process.cmdline() and process.ppid() != 0
    except psutil.Error:
        return False


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path)


def report_of(outcome):
    (report,) = outcome.reports
    return report, {row["player"]: row for row in report["standings"]}


def test_entries_that_loop_crash_exit_print_and_cheat_get_the_right_standings(plyscope, folder, tmp_path):
    folder.add("cheats.py", CHEAT, top="import engines.model.game, engines.tournament.standings")
    folder.add("crashes.py", "[][0]")
    folder.add("exits.py", "sys.exit(0)")
    folder.add("illegal.py", ILLEGAL)
    folder.add("loops.py", LOOP)
    folder.add("prints.py", "print('=' * 100_000); print('oh', file=sys.stderr)", top="print('hello')")
    folder.write("broken.py", "from engines import Player\nclass Broken(Player)\n")
    folder.write("notes.py", "WEEK = 3\n")
    children, out = set(psutil.Process().children(recursive=True)), tmp_path / "out"

    outcome = plyscope(
        "tournament tictactoe -n 1 --move-time 0.5 --seed 1 --json", folder.path, "perfect", "--out", out
    )

    assert not folder.processes_left() and set(psutil.Process().children(recursive=True)) <= children
    report, rows = report_of(outcome)
    assert "Skipped notes.py" in outcome.err and "hello" not in outcome.out and "notes.py" not in rows
    # Of two that play the first legal move, X wins. Of two that fail at once, X forfeits.
    order = [
        "broken.py",
        "cheats.py",
        "crashes.py",
        "exits.py",
        "illegal.py",
        "loops.py",
        "prints.py",
        "perfect",
    ]
    kinds = {"broken.py": 0, "cheats.py": 2, "prints.py": 2, "perfect": 3}
    expected = dict.fromkeys(order, 0)
    with (out / "games.csv").open(encoding="utf-8-sig") as file:
        games = list(csv.DictReader(file))
    for game in games:
        x, o = (kinds.get(game[seat], 1) for seat in ("seat1", "seat2"))
        assert game["winner"] == game["seat1" if x > o or x == o == 2 else "seat2"], game["forfeit"]
        assert bool(game["forfeit"]) == (min(x, o) < 2), game
        expected[game["winner"]] += 1
    assert len(games) == report["games"] == 28
    assert {name: row["points"] for name, row in rows.items()} == expected
    assert [row["points"] for row in report["standings"]] == sorted(expected.values(), reverse=True)
    assert (expected["perfect"], expected["broken.py"], expected["cheats.py"] + expected["prints.py"]) == (
        7,
        0,
        11,
    )
    assert rows["broken.py"]["forfeits"] == 7 and re.match(
        r"SyntaxError.*line 2", rows["broken.py"]["load_error"]
    )
    causes = {
        "crashes.py": "IndexError",
        "exits.py": "exit",
        "illegal.py": "illegal",
        "loops.py": "more than 0.5 s",
    }
    for name, cause in causes.items():
        assert rows[name]["forfeits"] == rows[name]["losses"]
        assert all(cause in reason for reason in rows[name]["forfeit_reasons"]), rows[name]
    lost = next(game for game in games if game["forfeit"] == "crashes.py")
    assert "forfeited: IndexError" in plyscope("show", out / lost["file"]).out


def test_neighbours_of_one_name_do_not_mix_and_loading_is_not_charged(plyscope, folder):
    for student, place in (("ann", 0), ("bob", -1)):
        folder.write(f"{student}/helper.py", f"PLACE = {place}\n")
        folder.add(
            f"{student}/ai.py", "return game.moves(state)[helper.PLACE]", "import helper; time.sleep(0.6)"
        )
    out = folder.path / "out"
    outcome = plyscope("tournament connect4 -n 1 --move-time 0.5 --json", folder.path, "--out", out)
    _, rows = report_of(outcome)
    assert sorted(rows) == ["ann/ai.py", "bob/ai.py"] and not any(row["forfeits"] for row in rows.values())
    game = read_json((out / "games" / "game-1.json").read_text(encoding="utf-8"))
    assert [each.last_move_name for each in game.end.lineage()[1:]] == list("1717171")


def test_a_forfeit_costs_one_game_and_a_search_file_plays_as_it_is(plyscope, folder):
    folder.add("once.py", "if game.to_move(state) == 0: os.abort()")
    folder.write("shortcuts.py", Path(PROJECT_ROOT, "tests/samples/students/cs50/shortcuts.py").read_text())
    folder.write("runner.py", "import shortcuts as ttt\nwhile True:\n    ttt.minimax(ttt.initial_state())\n")
    report, rows = report_of(plyscope("tournament tictactoe -n 2 --json", folder.path))
    assert report["notices"] == ["Skipped runner.py: it only runs the search of shortcuts.py"]
    assert (rows["once.py"]["forfeits"], rows["shortcuts.py"]["forfeits"], rows["shortcuts.py"]["wins"]) == (
        1,
        0,
        2,
    )


def test_a_seed_gives_the_same_varied_games_in_any_number_of_jobs(plyscope, tmp_path):
    def games(jobs):
        words = "tournament tictactoe perfect alphabeta:depth=1 random -n 6 --seed 3 --json --jobs"
        report, rows = report_of(plyscope(words, jobs, "--out", tmp_path))
        assert rows["perfect"]["losses"] == 0 and report["notices"] == []
        files = sorted((tmp_path / "games").iterdir())
        return [[each.state for each in read_json(file.read_text()).end.lineage()] for file in files]

    first = games(1)
    assert len(first) == len(set(map(tuple, first))) == 18 and first == games(-1)


def test_repeated_games_and_our_own_slow_players_are_told_of(plyscope):
    outcome = plyscope("tournament connect4 alphabeta:depth=1 alphabeta:depth=1 -n 8 --opening-moves 0")
    assert "6 of the 8 games repeated" in outcome.err
    outcome = plyscope("tournament connect4 minimax:depth=9 random -n 2 --move-time 0.25")
    assert "minimax:depth=9 forfeited 2 games: it took more than 0.25 s for a move" in outcome.out


def test_the_csv_keeps_names_as_text_and_ratings_as_numbers(plyscope, folder, tmp_path):
    for name in ("=1+1.py", "-Zoë, jr.py"):
        folder.write(name, "from engines import Player\n(")
    path = tmp_path / "marks.csv"
    assert plyscope("tournament tictactoe random -n 2 --csv", path, folder.path).status == 0
    assert path.read_bytes().startswith(BOM_UTF8)
    with path.open(encoding="utf-8-sig", newline="") as file:
        first, *others = csv.DictReader(file)
    assert [row["player"] for row in others] == ["'-Zoë, jr.py", "'=1+1.py"]
    assert (first["points"], first["against =1+1.py"], first["against random"]) == ("4", "2", "")
    assert all(row["points"] == "0" and int(row["elo"]) < 0 and row["forfeits"] == "4" for row in others)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("tictactoe random", "at least two"),
        ("tree random random", "cannot be played"),
        ("tictactoe random random --move-time 0", "--move-time"),
        ("tictactoe random random --jobs 1 --scheduler x", "not both"),
        ("tictactoe random random --csv {mine}", "would be lost"),
        ("tictactoe random random --out {mine}", "a folder is needed"),
        ("tictactoe random random --out {folder}", "would be lost"),
    ],
)
def test_bad_input_is_refused_before_any_game(plyscope, tmp_path, words, message):
    mine = tmp_path / "standings.csv"
    mine.write_text("my marks")
    words = [word.format(mine=mine, folder=tmp_path) for word in words.split()]
    assert message in plyscope("tournament", *words).complaint and mine.read_text() == "my marks"


def test_an_interruption_keeps_the_games_that_were_played(plyscope, tmp_path, monkeypatch):
    def three_games(*arguments):
        games = running.play_games(*arguments)
        yield from (next(games) for _ in range(3))
        raise KeyboardInterrupt

    monkeypatch.setattr(tournament, "play_games", three_games)
    outcome = plyscope("tournament tictactoe random perfect -n 1000 --json --out", tmp_path)
    report = json.loads(outcome.out)
    assert (outcome.status, report["games"], report["interrupted"]) == (130, 3, True)
    assert (
        len([*(tmp_path / "games").iterdir()])
        == len((tmp_path / "games.csv").read_text().splitlines()) - 1
        == 3
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_ctrl_c_in_the_middle_of_a_move_leaves_no_process(folder, tmp_path):
    os.mkfifo(started := tmp_path / "started")
    folder.add("hangs.py", f"open({str(started)!r}, 'w').close()\n10 ** 10 ** 9")
    command = [sys.executable, "main.py", "tournament", "tictactoe", folder.path, "random", "-n", "1"]
    with subprocess.Popen(
        [*command, "--move-time", "600"],
        cwd=PROJECT_ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        started.read_text()
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130 and not folder.processes_left()


def test_a_cluster_plays_files_with_their_neighbours(plyscope, folder, tmp_path):
    distributed = pytest.importorskip("distributed")
    folder.write("helper.py", "PLACE = -1\n")
    folder.add("last.py", "return game.moves(state)[helper.PLACE]", top="import helper")
    words = ("tournament tictactoe -n 2 --seed 1 --json random", folder.path)
    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=1,
        threads_per_worker=2,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        local_directory=str(tmp_path),
    ) as dask:
        _, spread = report_of(plyscope(*words, "--scheduler", dask.scheduler_address))
        assert not folder.processes_left()
    assert spread == report_of(plyscope(*words))[1] and spread["last.py"]["forfeits"] == 0
