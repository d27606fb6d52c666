"""Plays a match in several processes, and returns its games in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager, suppress
from dataclasses import astuple, is_dataclass
from functools import cache, lru_cache
from pkgutil import resolve_name
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from engines.arena.config import MAX_GAMES, MatchConfig, MatchConfigText
from engines.arena.playing import StoppedError
from engines.arena.workers import Pool, cluster_pool, local_pool
from engines.errors import InputError
from engines.runtime.kernels import Source, best_kernel
from engines.system.background import CancelToken, Task
from engines.system.child_process import importable_name
from engines.system.cores import core_count
from engines.system.version import __version__

T = TypeVar("T")
# Plays the game with that index, and gives what is wanted of it as JSON data. Workers must be able to
# make it again: it is a module's function, or a dataclass whose fields are JSON data.
Reporter = Callable[[MatchConfig, int, CancelToken], T]

SECONDS_TO_ESTIMATE = 0.2  # of playing here, before the length of the match is guessed
SECONDS_WORTH_WORKERS = 2.5  # they take a second or two to start
SECONDS_PER_BATCH = 0.1  # far more than it costs to send one, but too short for the user to notice
TASKS_PER_WORKER = 2  # one running and one queued
BATCHES_PER_WORKER = 8  # under way or waiting to be read; enough that one long game holds nobody up


class Batch(NamedTuple):
    reports: list[Any]
    seconds: float
    error: str = ""  # about the game after the last one reported


def play_match(
    text: MatchConfigText,
    reporter: Reporter[T],
    jobs: int | None = None,
    scheduler: str | None = None,
    cancel_token: CancelToken | None = None,
    sources: Iterable[Source] = (),
) -> Generator[T, None, None]:
    """A report on each game, in order, until the end or a cancel. Closing the generator ends the workers.

    With no number of `jobs`, a match that proves long enough gets every core.
    `sources` are the kernels that the reporter needs, besides the players'.
    """
    config, cancel_token = text.read(), cancel_token or CancelToken()
    with suppress(StoppedError):
        if scheduler is not None:
            with cluster_pool(scheduler) as pool:
                yield from _play_in_pool(pool, text, reporter, 0, cancel_token)
            return
        for source in (*(player.source for player in config.players), *sources):
            # Workers find it on disk. Loading it here now keeps that out of the guess at the match's length.
            if source and (jobs is None or not (source.is_compilable and source.is_cached)):
                best_kernel(source)
        done = (yield from _play_here_while_short(config, reporter, cancel_token)) if jobs is None else 0
        left = config.games - done
        if left > 1 and (workers := min(jobs or core_count(), left)) > 1:
            with local_pool(workers) as pool:
                yield from _play_in_pool(pool, text, reporter, done, cancel_token)
        else:
            yield from (reporter(config, index, cancel_token) for index in range(done, config.games))


def _play_here_while_short(
    config: MatchConfig, reporter: Reporter[T], cancel_token: CancelToken
) -> Generator[T, None, int]:
    """Play in this process while workers would not save time. Returns the number of games played."""
    if config.games == 1:
        return 0
    started, first_game = perf_counter(), CancelToken()
    timer = Task(first_game.cancel, "time limit", delay=SECONDS_WORTH_WORKERS / 2)  # one game may take hours
    try:
        with cancel_token.on_cancel(first_game.cancel):
            report = reporter(config, 0, first_game)
    except StoppedError:
        if cancel_token.is_cancelled():
            raise
        return 0
    finally:
        timer.cancel()
    yield report
    for done in range(1, config.games):
        spent = perf_counter() - started
        if spent > SECONDS_TO_ESTIMATE and spent / done * (config.games - done) > SECONDS_WORTH_WORKERS:
            return done
        yield reporter(config, done, cancel_token)
    return config.games


def _play_in_pool(
    pool: Pool, text: MatchConfigText, reporter: Reporter[T], first: int, cancel_token: CancelToken
) -> Generator[T, None, None]:
    match = (text.to_json(), *_name_and_fields(reporter))
    return map_in_order(pool, _report_on_game, match, range(first, text.games), cancel_token)


def map_in_order(
    pool: Pool,
    function: Callable[..., Any],
    arguments: Sequence[object],
    indexes: range,
    cancel_token: CancelToken,
    largest_batch: int = MAX_GAMES,
) -> Generator[Any, None, None]:
    """`function(*arguments, index)` for each index, until a cancel. Its arguments and results are JSON data.

    Only so many batches are ever out, so memory does not grow with the number of indexes.
    """
    pending: deque[Future[Batch]] = deque()
    first, end, size = indexes.start, indexes.stop, 1
    call = (__version__, importable_name(function), arguments)
    while (pending or first < end) and not cancel_token.is_cancelled():
        unfinished = [future for future in pending if not future.done()]
        has_room = (
            len(unfinished) < TASKS_PER_WORKER * pool.size and len(pending) < BATCHES_PER_WORKER * pool.size
        )
        if has_room and first < end:
            # They shrink towards the end, so that the workers finish together.
            stop = first + max(1, min(size, (end - first) // (2 * pool.size)))
            with _reporting_worker_failure():
                pending.append(pool.submit(_run_batch, *call, first, stop))
            first = stop
        elif pending[0].done():
            with _reporting_worker_failure():
                batch = Batch(*pending.popleft().result())
            yield from batch.reports
            if batch.error:
                raise InputError(batch.error)
            fitting = int(SECONDS_PER_BATCH * len(batch.reports) / max(batch.seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, largest_batch))
        else:
            wait(unfinished, timeout=0.05, return_when=FIRST_COMPLETED)


@contextmanager
def _reporting_worker_failure() -> Iterator[None]:
    """One may be killed for its memory, be cut off, or lack Plyscope."""
    try:
        yield
    except CancelledError:
        raise InputError("the cluster's scheduler has gone, or has cancelled the games") from None
    except Exception as error:
        kind = "" if isinstance(error, ChildProcessError) else f"{type(error).__name__}: "
        cause = f"{kind}{error}".splitlines()[0].rstrip(": ")
        raise InputError(f"a worker failed ({cause})") from error


def _name_and_fields(reporter: Any) -> tuple[str, tuple[Any, ...] | None]:
    if is_dataclass(reporter) and not isinstance(reporter, type):
        return importable_name(type(reporter)), astuple(reporter)
    return importable_name(reporter), None


def _run_batch(version: str, function_name: str, arguments: Sequence[object], first: int, stop: int) -> Batch:
    """What a worker runs."""
    if version != __version__:
        return Batch([], 0.0, f"a worker has Plyscope {__version__}, and this is {version}")
    function, started, reports = resolve_name(function_name), perf_counter(), []
    try:
        for index in range(first, stop):
            reports.append(function(*arguments, index))
    except InputError as error:
        return Batch(reports, 0.0, str(error))
    return Batch(reports, perf_counter() - started)


def _report_on_game(text: str, reporter_name: str, fields: Sequence[Any] | None, index: int) -> Any:
    reporter = _resolve_once(reporter_name)
    return (reporter if fields is None else reporter(*fields))(_read_once(text), index, CancelToken())


_resolve_once = cache(resolve_name)


@lru_cache(maxsize=1)
def _read_once(text: str) -> MatchConfig:
    return MatchConfigText.from_json(text).read()
