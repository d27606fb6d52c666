"""The process that learns for a `LearningRun`. It leaves the network of each report in a file."""

from dataclasses import asdict
from itertools import count
from pathlib import Path
from time import process_time

from engines.algorithms.puct.learning.loop import Round, learn
from engines.algorithms.puct.network import predict, untrained_network
from engines.algorithms.puct.network_file import network_bytes, read_network
from engines.catalog import game_named
from engines.errors import InputError, describe_error
from engines.system.child_process import Parent
from engines.teaching.learning.judge import problems_for, share_of_mistakes
from engines.teaching.learning.report import JUDGE_TRIALS, Report

REPORT_SECONDS = 0.5  # of learning, between two reports
MOST_JUDGING = 0.5  # the time that reports may take, for each second of learning


def learn_and_report(
    parent: Parent, game: str, seed: int, start: str, cores: int | None, folder: str
) -> None:
    """The parent sends True to pause and False to go on. It gets reports, and an error's text."""
    try:
        _learn(parent, game, seed, start, cores, Path(folder))
    except Exception as error:
        parent.send(str(error) if isinstance(error, InputError) else describe_error(error))


def _learn(parent: Parent, game_name: str, seed: int, start: str, cores: int | None, folder: Path) -> None:
    game, numbers, due = game_named(game_name), count(), 0.0
    network = read_network(game, Path(start)) if start else untrained_network(game, seed)
    share_of_mistakes(network, problems_for(game)[:1], 1)  # compiles, which must not count as judging
    for latest in learn(network, seed, cores=cores):
        if latest.network.seconds >= due:
            started = process_time()  # by the wall clock, one stall would put off the next report for long
            report = report_on(latest, next(numbers))
            (folder / f"{report.number}.npz").write_bytes(network_bytes(latest.network))
            parent.send(asdict(report))
            due = report.seconds + max(REPORT_SECONDS, (process_time() - started) / MOST_JUDGING)
        is_paused = False
        while is_paused or parent.has_message():
            is_paused = parent.receive()


def report_on(latest: Round, number: int) -> Report:
    network, losses = latest.network, latest.losses
    shown = min(latest.played, key=lambda each: each.opening, default=None)
    priors, value = predict(network, network.game.start())
    problems = problems_for(network.game)
    return Report(
        number,
        network.games,
        network.seconds,
        losses.policy if losses else None,
        losses.value if losses else None,
        shown.moves if shown else (),
        shown.opening if shown else 0,
        priors,
        value,
        share_of_mistakes(network, problems, JUDGE_TRIALS),
        share_of_mistakes(network, problems, 1),
    )
