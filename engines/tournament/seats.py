"""Makes an entry ready to move, so that neither loading nor compiling is charged to its clock."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import NamedTuple

from engines.algorithms.base import Algorithm, Player
from engines.algorithms.decision import Decision
from engines.algorithms.direct import DirectChoice
from engines.catalog import game_named, player_named
from engines.errors import InputError, describe_error
from engines.model.game import GameDefinition, Position, Rule
from engines.runtime.kernels import KernelSupplier, best_kernel
from engines.tournament.clock import longest_move
from engines.tournament.config import TournamentConfig
from engines.tournament.entries import Entry
from engines.traced.failure import FileError
from engines.traced.process import FileProcess
from engines.traced.source import FileSpec, Summary

LONGEST_CAUSE = 400
PLACE = re.compile(r"([^:]{1,255}?\.py(?:, line \d+)?(?:, in [\w.<>]{1,100})?): ", re.IGNORECASE)
UNTRACED = Rule("the entry's choice", "It searched at full speed, so no tree was kept.", lambda _position: [])


class LoadError(InputError):
    """The entry's own code is at fault."""

    def __init__(self, error: Exception) -> None:
        super().__init__(reason_for(error))
        self.kind = error.kind if isinstance(error, FileError) else "crash"


def reason_for(error: Exception) -> str:
    """One short line, with the cause before the place, since a narrow column shows only its start."""
    text = " ".join((str(error) if isinstance(error, InputError) else describe_error(error)).split())
    place = PLACE.match(text)
    cause = text[place.end() :] if place else text
    cause = cause.partition(" Say how to call it")[0]  # a tournament has no --call
    if len(cause) > LONGEST_CAUSE:  # an entry chooses its own error's words
        cause = cause[:LONGEST_CAUSE] + "…"
    return f"{cause} ({place[1]})" if place else cause


class Seat(NamedTuple):
    player: Player
    process: int | None = None  # the one that a file runs in
    summary: Summary | None = None  # of a file


class Seats:
    """The entries that are ready. Closing it ends their processes."""

    def __init__(self, config: TournamentConfig) -> None:
        self._config = config
        self._taken: dict[int, tuple[Seat, ExitStack]] = {}

    def of(self, entry: int) -> Seat:
        """Raises LoadError if the entry is at fault."""
        if entry not in self._taken:
            config, stack = self._config, ExitStack()
            seat = _seated(config.entries[entry], game_named(config.game), longest_move(config.move_time))
            self._taken[entry] = stack.enter_context(seat), stack
        return self._taken[entry][0]

    def vacate(self, entry: int) -> None:
        """It will be loaded afresh when it is next wanted."""
        if entry in self._taken:
            self._taken.pop(entry)[1].close()

    def close(self) -> None:
        for entry in list(self._taken):
            self.vacate(entry)


@contextmanager
def _seated(entry: Entry, game: GameDefinition, seconds: float) -> Iterator[Seat]:
    """A file's process lasts as long as this block. It stops a move itself after so many `seconds`."""
    if not entry.is_file:
        player = player_named(entry.spec, game)
        if player.source:
            best_kernel(player.source)
        yield Seat(player)
        return
    # If this machine lacks the file, that is no fault of the entry, and stops the tournament.
    with FileProcess(FileSpec.read(entry.spec), game) as process:
        try:
            summary = process.open()
        except (TypeError, ValueError, KeyError) as error:  # a FileError, or a message that it meddled with
            raise LoadError(error) from None
        algorithm = Algorithm(entry.spec, entry.name, "", partial(_FileMove, process, seconds))
        yield Seat(Player(algorithm, game, {}), process.pid, summary)


class _FileMove(DirectChoice):
    def __init__(
        self,
        process: FileProcess,
        seconds: float,
        position: Position,
        player: Player,
        seed: int,
        kernels: KernelSupplier,
    ) -> None:
        super().__init__(position, player, seed, kernels, UNTRACED)
        self._process, self._seconds = process, seconds

    def stop(self) -> None:
        self._process.kill()

    def _decide(self, steps: int | None) -> Decision:
        move = self._process.move(self.position, self.seed, self._seconds)
        # Its own process has checked the move, but the file may have changed the rules there.
        if type(move) is not int or move not in self.position.moves:
            raise InputError("it answered with an illegal move")
        return Decision(move, (move,))
