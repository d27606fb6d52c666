import ast
import threading
from concurrent.futures import Future
from pathlib import Path

import pytest

from engines.errors import InputError
from engines.system.background import CancelToken, ProgressTask, Task

PROJECT = Path(__file__).parents[3]
STARTERS = {
    "threading.Thread", "threading.Timer", "_thread", "multiprocessing", "asyncio",
    "concurrent.futures.ThreadPoolExecutor", "concurrent.futures.ProcessPoolExecutor", "joblib.Parallel",
    "subprocess.Popen", "subprocess.run", "subprocess.call", "subprocess.check_call",
    "subprocess.check_output", "os.fork", "os.system", "os.popen", "os.posix_spawn",
}  # fmt: skip


def names_used(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Attribute):
            yield ast.unparse(node)


def test_only_the_two_helpers_start_threads_and_processes():
    """main.py is left out: it installs what the packages need, and so runs before they can be imported."""
    files = [*PROJECT.glob("engines/**/*.py"), *PROJECT.glob("gameui/**/*.py")]
    found = {
        (file.relative_to(PROJECT).as_posix(), name)
        for file in files
        for name in STARTERS.intersection(names_used(file))
    }
    assert found == {
        ("engines/system/background.py", "threading.Thread"),
        ("engines/system/child_process.py", "subprocess.Popen"),
        ("engines/traced/running/guard.py", "_thread"),  # to interrupt the main thread, and not to start one
    }


def test_a_task_is_the_future_of_work_on_another_thread():
    task = Task(lambda: threading.current_thread().name, "example")
    assert isinstance(task, Future) and task.result() == "example"
    assert task.wait() and task.error is None


@pytest.mark.parametrize(("error", "is_logged"), [(InputError("typo"), False), (KeyError("bug"), True)])
def test_an_error_is_kept_and_is_logged_unless_expected(caplog, error, is_logged):
    def fail():
        raise error

    task = Task(fail, "example")
    task.wait()
    assert task.error is error and bool(caplog.records) == is_logged


def test_cancelling_reaches_work_that_polls_and_work_that_must_be_interrupted():
    token, interrupted = CancelToken(), threading.Event()
    polling = Task(lambda: token.wait(60), "example", token=token)
    blocked = Task(lambda: interrupted.wait(60), "example", on_cancel=interrupted.set)
    assert polling.error is None and not polling.wait(0)
    assert not polling.cancel() and not blocked.cancel()
    assert polling.result() and blocked.result()


def test_a_finished_task_still_passes_on_a_cancel():
    calls = []
    task = Task(int, "example", on_cancel=lambda: calls.append("cancelled"))
    task.wait()
    task.cancel()
    assert calls == ["cancelled"] and task.result() == 0


@pytest.mark.parametrize("cancel", [Task.cancel, lambda task: task.token.cancel()])
def test_a_delayed_task_that_is_cancelled_never_runs(cancel):
    task = Task(lambda: pytest.fail("it ran"), "example", delay=60)
    cancel(task)
    assert task.wait(30) and task.cancelled() and task.error is None


def test_a_delayed_task_runs():
    assert Task(lambda: 7, "example", delay=0.001).result() == 7


def test_a_callback_is_called_only_inside_its_block_and_at_once_if_late():
    token, calls = CancelToken(), []
    with token.on_cancel(lambda: calls.append("left")):
        pass
    token.cancel()
    with token.on_cancel(lambda: calls.append("late")):
        assert calls == ["late"]


def test_progress_is_the_last_value_yielded():
    halfway, may_finish = threading.Event(), threading.Event()

    def steps():
        yield 50
        halfway.set()
        may_finish.wait(60)
        yield 100

    task = ProgressTask(steps(), "example", initial=0)
    halfway.wait(60)
    assert task.progress == 50 and not task.done()
    may_finish.set()
    assert task.result() == task.progress == 100
