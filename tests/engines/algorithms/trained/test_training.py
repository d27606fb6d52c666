import os
import sqlite3
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.algorithms.trained import database_writing as move_database_writing
from engines.algorithms.trained.database import database_path, games_in, reading, stored_name
from engines.algorithms.trained.database_writing import writing
from engines.algorithms.trained.training import random_games, train
from engines.catalog import game_named
from engines.errors import DatabaseError, InputError
from engines.rules import DRAW
from engines.runtime.kernels import plain_kernel
from tests.engines.helpers import CONNECT4, PROJECT, TICTACTOE


def trained(game, path, count, seed=1):
    return list(train(game, path, count, seed, plain_kernel))[-1]


def whole_games(game, path):
    """Every stored game, checking on the way that each move's counts are those of the games below it."""
    games, claims, found = Counter(), {}, Counter()
    with reading(game, path) as database:
        pending = [(database.find(game.start()), game.start(), ())]
        while pending:
            branch, position, way = pending.pop()
            if position.is_over:
                games[tuple(name for name, _ in way)] = count = branch.wins + branch.losses + branch.ties
                for length, (_, side) in enumerate(way, 1):
                    result = 2 if position.winner == DRAW else position.winner != side
                    found[way[:length], result] += count
            for move, each in database.moves_after(branch, position).items():
                longer = (*way, (stored_name(position, move), position.to_move))
                claims[longer] = (each.wins, each.losses, each.ties)
                pending.append((each, position.after(move), longer))
        assert games.total() == database.games
    assert claims == {way: tuple(found[way, result] for result in range(3)) for way in claims}
    return games


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "moves #1 100%.sqlite"  # a name that an address must escape


POOL = list(islice(random_games(TICTACTOE, 1, plain_kernel), 300))
# Neighbours in this order share long beginnings, so that packed games are opened up again and again.
POOL = sorted(POOL, key=lambda each: each.names)[:20]


@settings(max_examples=20)
@given(st.lists(st.lists(st.sampled_from(POOL), min_size=1, max_size=8), min_size=1, max_size=3))
def test_the_tree_holds_exactly_the_games_added_however_they_are_batched(tmp_path_factory, batches):
    path = tmp_path_factory.mktemp("batches") / "moves"
    with writing(TICTACTOE, path) as database:
        database._connection.execute("PRAGMA synchronous = OFF")
        for batch in batches:
            database.add(batch)
    assert whole_games(TICTACTOE, path) == Counter(tuple(each.names) for batch in batches for each in batch)


@pytest.mark.parametrize(
    ("name", "count"),
    [("connect4", 30), ("checkers", 10), ("chess", 2), ("examples/kalah.py", 30), ("examples/nim.py", 200)],
)
def test_every_game_without_dice_is_stored_whole(path, name, count):
    game = game_named(str(PROJECT / name) if name.endswith(".py") else name)
    trained(game, path, count)
    assert whole_games(game, path).total() == count


@pytest.mark.parametrize(("name", "why"), [("backgammon", "has dice"), ("tree", "ends in a number|has dice")])
def test_other_games_are_refused_before_a_file_is_made(path, name, why):
    with pytest.raises(InputError, match=why):
        trained(game_named(name), path, 1)
    assert not path.exists()


def test_a_seed_repeats_a_run_but_a_second_run_adds_other_games(path, tmp_path):
    trained(CONNECT4, path, 20, seed=7)
    trained(CONNECT4, tmp_path / "again", 20, seed=7)
    first = whole_games(CONNECT4, path)
    assert first == whole_games(CONNECT4, tmp_path / "again")
    assert trained(CONNECT4, path, 20, seed=7).total == 40
    both = whole_games(CONNECT4, path)
    assert len(both) == 40
    assert first < both


@pytest.mark.parametrize(
    ("name", "count"), [("tictactoe", 12), ("connect4", 3), ("checkers", 2), ("chess", 1)]
)
def test_version_1_is_still_read_and_added_to(path, name, count):
    game = game_named(name)
    execute(path, (PROJECT / f"tests/samples/moves-1-{name}.sql").read_text())
    before = whole_games(game, path)
    assert before.total() == count
    trained(game, path, 1)
    assert before < whole_games(game, path)


def start_trainer(path, count):
    code = "import sys; from gameui.launch import main; sys.exit(main())"
    return subprocess.Popen(
        [sys.executable, "-c", code, "train", "tictactoe", "-n", str(count), "--database", path],
        cwd=PROJECT,
        env={**os.environ, "PLYSCOPE_COMPILE": "0"},
        stdout=subprocess.PIPE,
        text=True,
    )


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.002)


def test_a_kill_in_mid_commit_leaves_every_game_whole(path):
    committed = trained(TICTACTOE, path, 50).total
    # With no room in the cache, half a batch is in the file itself by the time of the kill.
    code = """
import sys
from pathlib import Path
from engines.catalog import game_named
from engines.algorithms.trained import database_writing as writing
from engines.runtime.kernels import plain_kernel
from engines.algorithms.trained.training import random_games
writing.CACHE_KIB, save = 1, writing.Batch.save
writing.Batch.save = lambda batch: (save(batch), print(flush=True), input())
game = game_named("tictactoe")
with writing.writing(game, Path(sys.argv[1])) as database:
    database.add(each for each, _ in zip(random_games(game, 1, plain_kernel), range(3000)))
"""
    size = path.stat().st_size
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, path], cwd=PROJECT, **pipes) as trainer:
        trainer.stdout.readline()
        trainer.kill()
    assert path.stat().st_size > size
    assert whole_games(TICTACTOE, path).total() == committed
    assert trained(TICTACTOE, path, 5).total == committed + 5


def test_it_is_read_while_two_train_and_one_is_killed(path):
    with start_trainer(path, 10**9) as endless, start_trainer(path, 300) as short:
        try:
            wait_for(lambda: games_in(TICTACTOE, path) > 300)
            seen = games_in(TICTACTOE, path)
        finally:
            endless.kill()
        assert short.communicate()[0].startswith("Trained 300 games")
    assert whole_games(TICTACTOE, path).total() >= seen


def test_two_runs_at_once_with_one_seed_play_different_games(path):
    runs = [train(CONNECT4, path, 10, 1, plain_kernel) for _ in range(2)]
    assert [next(run).total for run in runs] == [0, 0]
    assert [list(run)[-1].total for run in runs] == [10, 20]
    assert len(whole_games(CONNECT4, path)) == 20


@pytest.mark.skipif(os.name == "nt", reason="Ctrl+C cannot be sent to one process")
def test_ctrl_c_reports_exactly_what_it_keeps(path):
    with start_trainer(path, 10**9) as trainer:
        try:
            wait_for(lambda: games_in(TICTACTOE, path))
            trainer.send_signal(2)
            report = trainer.communicate(timeout=60)[0]
        finally:
            trainer.kill()
    assert trainer.returncode == 130
    assert report.startswith(f"Stopped after {games_in(TICTACTOE, path):,} game")


def newer(path):
    trained(TICTACTOE, path, 1)
    execute(path, "PRAGMA user_version = 2")


def cut_short(path):
    trained(TICTACTOE, path, 500)
    path.write_bytes(path.read_bytes()[:9000])


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_text("My essay.\n" * 50), "is not a move database"),
        (lambda path: path.write_text("x"), "is not a move database"),
        (lambda path: execute(path, "CREATE TABLE pupils (name)"), "is not a move database"),
        (lambda path: trained(CONNECT4, path, 1), "for connect4, not for tictactoe"),
        (newer, "from a newer Plyscope"),
        (cut_short, "is damaged"),
    ],
)
def test_the_wrong_file_is_refused_and_left_alone(path, make, message):
    make(path)
    before = path.read_bytes()
    for use in (lambda: trained(TICTACTOE, path, 1), lambda: games_in(TICTACTOE, path)):
        with pytest.raises(DatabaseError, match=message):
            use()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("pragma", "message"), [("max_page_count = 1", "the disk is full"), ("query_only = ON", "read-only")]
)
def test_a_disk_that_takes_no_more_loses_nothing(path, monkeypatch, pragma, message):
    trained(TICTACTOE, path, 20)
    before, connect = whole_games(TICTACTOE, path), move_database_writing.stored.connect

    def limited(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(move_database_writing.stored, "connect", limited)
    with pytest.raises(DatabaseError, match=message), writing(TICTACTOE, path) as database:
        database.add(islice(random_games(TICTACTOE, 2, plain_kernel), 500))
    assert whole_games(TICTACTOE, path) == before


def test_a_folder_is_no_database(tmp_path):
    with pytest.raises(DatabaseError, match="is a folder"):
        trained(TICTACTOE, tmp_path, 1)


def test_plugins_of_one_name_do_not_share_a_database(tmp_path):
    games = []
    for folder in (tmp_path / "a", tmp_path / "b"):
        folder.mkdir()
        (folder / "game.py").write_bytes((PROJECT / "examples" / "nim.py").read_bytes())
        games.append(game_named(str(folder / "game.py")))
    trained(games[0], database_path(games[0]), 3)
    assert [games_in(game, database_path(game)) for game in games] == [3, 0]
    with pytest.raises(DatabaseError, match=r"for .*a.game\.py, not for .*b.game\.py"):
        games_in(games[1], database_path(games[0]))
