import ctypes
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from engines.system.child_process import LOWEST_PRIORITY, PROJECT_ROOT, ChildProcess


def echo(parent, count):
    for _ in range(count):
        print("a plug-in prints", repr(sys.stdin.read()))
        parent.send(parent.receive())


def describe(parent):
    parent.send((str(Path.cwd()), sys.prefix, signal.getsignal(signal.SIGINT)))


def sleep(parent):
    parent.send("asleep")
    time.sleep(1000)


def crash(_parent):
    os._exit(3)


def test_messages_arrive_whole_whatever_the_child_prints_or_reads(capfd):
    messages = [None, "\r\n\x1a" * 100_000, "½\udc80", []]
    with ChildProcess(echo, len(messages)) as child:
        for message in messages:
            child.send(message)
        assert list(child.messages()) == messages and child.wait() == 0
    out, err = capfd.readouterr()
    assert not out and err.count("a plug-in prints ''") == len(messages)


def test_the_child_has_this_python_and_folder_and_imports_nothing_from_the_folder(tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit(9)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [entry for entry in sys.path if entry not in ("", PROJECT_ROOT)])
    with ChildProcess(describe) as child:
        assert list(child.messages()) == [[str(tmp_path.resolve()), sys.prefix, signal.SIG_IGN]]


def test_leaving_the_block_ends_the_child():
    with ChildProcess(sleep) as child:
        assert next(child.messages()) == "asleep"
    assert child.wait() != 0
    child.send("dropped")


def test_a_crash_ends_the_messages_and_gives_its_status():
    with ChildProcess(crash) as child:
        assert list(child.messages()) == [] and child.wait() == 3
        child.send("dropped")


def test_the_child_ends_with_a_parent_that_does_not_clean_up():
    program = (
        f"import os; from {__name__} import ChildProcess, sleep\n"
        "child = ChildProcess(sleep); print(next(child.messages()), flush=True); os._exit(0)"
    )
    # The child shares the pipe of standard error, so this returns only when it has ended too.
    result = subprocess.run(
        [sys.executable, "-c", program], cwd=PROJECT_ROOT, capture_output=True, timeout=60
    )
    assert (result.stdout.strip(), result.stderr) == (b"asleep", b"")


def tell_priority(parent):
    parent.receive()
    if sys.platform == "win32":
        kernel32 = ctypes.windll.kernel32
        parent.send(kernel32.GetPriorityClass(ctypes.c_void_p(-1)) == subprocess.IDLE_PRIORITY_CLASS)
    else:
        is_idle = sys.platform != "linux" or os.sched_getscheduler(0) == os.SCHED_IDLE
        parent.send(is_idle and os.nice(0) == LOWEST_PRIORITY)


@pytest.mark.skipif(
    sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"),
    reason="Wine ignores the priority that a process is started with",
)
def test_a_child_can_have_the_lowest_priority():
    with ChildProcess(tell_priority, niceness=LOWEST_PRIORITY) as child:
        child.send("go")
        assert list(child.messages()) == [True]


def go_on_alone(parent):
    while parent.is_alive:
        time.sleep(0.01)
    parent.send("alone")
    time.sleep(1000)


@pytest.mark.parametrize(("seconds", "must_answer"), [(1000, True), (0.01, False)])
def test_a_child_that_is_left_goes_on_until_its_time_is_up(seconds, must_answer):
    with ChildProcess(go_on_alone, outlives_by=seconds) as child:
        child.leave()
        assert next(child.messages()) == "alone" if must_answer else child.wait() == 0


def import_numpy(parent):
    import numpy

    parent.send(int(numpy.arange(4).sum()))


def test_the_child_can_import_numpy_while_it_listens():
    """On Windows that import hangs if another thread is reading standard input."""
    pytest.importorskip("numpy")
    with ChildProcess(import_numpy) as child:
        assert list(child.messages()) == [6]
