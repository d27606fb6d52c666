"""Windows's rules for files. They are simulated, except in the tests that need Windows."""

import errno
import os
import sys
import threading
import tracemalloc
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import TemporaryDirectory

import pytest

from engines.algorithms.trained.database import games_in, sqlite_uri
from engines.errors import InputError
from engines.system import files
from gameui.launch import main
from tests.engines.helpers import TICTACTOE

needs_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr(files, "IS_WINDOWS", True)
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")


@pytest.fixture
def old_file(tmp_path):
    (tmp_path / "game.json").write_bytes(b"the old game")
    return tmp_path / "game.json"


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        (r"C:\games\round 1: final.pgn", "':'"),
        (r"why?.pgn", "'?'"),
        (r"a|b\game.pgn", "'|'"),
        (r"C:\games\con.json", "CON for a device"),
        (r"Aux .tar.json", "AUX for a device"),
        (r"\\server\share\lpt1", "LPT1 for a device"),
        pytest.param("a" * 256, "too long", id="long"),
        (r"game.pgn.", "end in a dot"),
    ],
)
def test_a_name_that_windows_forbids_is_refused_with_its_cause(path, cause):
    with pytest.raises(InputError) as refusal:
        files.check_name(PureWindowsPath(path))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    "path", [r"C:\R&D\100%.pgn", r"..\connect4.json", r"com10.pgn", r"\\server\share\a.pgn", r"\\?\C:\a.pgn"]
)
def test_an_ordinary_name_is_allowed(path):
    assert files.check_name(PureWindowsPath(path)) is None


@pytest.mark.parametrize(
    "command",
    [
        "train tictactoe -n 1 --database",
        "simulate tictactoe -p random -p random -n 1 --csv",
        "analyse tictactoe -p random --export",
    ],
)
def test_no_command_writes_to_a_forbidden_name(tmp_path, capsys, command):
    assert main([*command.split(), str(tmp_path / "at 10:30.json")]) == 2
    assert "Windows does not allow ':'" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\server\share\a b.sqlite"), "file:////server/share/a%20b.sqlite"),
        (PureWindowsPath(r"C:\é#1.sqlite"), "file:///C%3A/%C3%A9%231.sqlite"),
        (PurePosixPath("/home/why?.sqlite"), "file:///home/why%3F.sqlite"),
    ],
)
def test_a_databases_uri_has_no_host(path, uri):
    assert sqlite_uri(path) == uri


@pytest.mark.skipif("PLYSCOPE_TEST_SHARE" not in os.environ, reason="set PLYSCOPE_TEST_SHARE to a UNC folder")
def test_a_database_on_a_network_share_is_trained_and_read():
    with TemporaryDirectory(dir=os.environ["PLYSCOPE_TEST_SHARE"] + "\\") as folder:
        path = Path(folder, "moves.sqlite")
        assert main(["train", "tictactoe", "-n", "20", "--database", str(path)]) == 0
        assert games_in(TICTACTOE, path) == 20


@pytest.mark.parametrize("limit", [0, 5, 2**20, 2**20 + 1, 2**28])
def test_reading_takes_memory_by_the_files_size_and_not_by_the_limit(old_file, limit):
    old_file.write_bytes(data := bytes(range(256)) * 5000)
    tracemalloc.start()
    with old_file.open("rb") as file:
        read = files.read_at_most(file, limit)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert read == data[:limit]
    assert peak < 4 * len(data)


def refuse_replacing(monkeypatch, times):
    """Returns a list that grows with each attempt."""
    attempts, replace = [], Path.replace

    def replace_unless_open(source, target):
        attempts.append(target)
        if len(attempts) <= times:
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_unless_open)
    monkeypatch.setattr(files, "RETRY_SECONDS", (0, 0, 0))
    return attempts


@pytest.mark.parametrize(("refusals", "attempts"), [(2, 3), (99, 4)])
def test_a_file_that_another_program_has_open_is_saved(monkeypatch, old_file, refusals, attempts):
    made = refuse_replacing(monkeypatch, refusals)
    files.write_atomically(old_file, b"new")
    assert (old_file.read_bytes(), len(made)) == (b"new", attempts)
    assert list(old_file.parent.iterdir()) == [old_file]


def test_a_failure_while_writing_over_an_open_file_puts_the_old_one_back(monkeypatch, old_file):
    def fail_second_time(_descriptor):
        if next(calls) == 1:
            raise OSError(errno.ENOSPC, "No space left")

    calls = iter(range(9))
    refuse_replacing(monkeypatch, 99)
    monkeypatch.setattr(os, "fsync", fail_second_time)
    with pytest.raises(InputError, match="No space left"):
        files.write_atomically(old_file, b"new")
    assert old_file.read_bytes() == b"the old game"


@needs_windows
def test_saving_while_the_file_is_really_open(old_file):
    with old_file.open("rb"):
        files.write_atomically(old_file, b"new")
    assert old_file.read_bytes() == b"new"


@needs_windows
def test_moving_a_file_waits_for_a_reader(old_file):
    threading.Timer(0.02, old_file.open("rb").close).start()
    assert files.with_retries(old_file.replace, old_file.with_name("moved")).read_bytes() == b"the old game"


@needs_windows
def test_a_file_that_another_program_has_locked_is_left_whole(old_file):
    import _winapi

    share_reading = 1  # as Excel opens a file
    handle = _winapi.CreateFile(
        str(old_file), _winapi.GENERIC_READ, share_reading, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    try:
        with pytest.raises(InputError, match="close it in any other program"):
            files.write_atomically(old_file, b"new")
    finally:
        _winapi.CloseHandle(handle)
    assert old_file.read_bytes() == b"the old game"
