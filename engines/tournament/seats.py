"""Makes an entry ready to move, so that neither loading nor compiling is charged to its clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from engines.algorithms.base import Player
from engines.catalog import player_named
from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.runtime.kernels import best_kernel
from engines.tournament.entries import Entry


class LoadError(InputError):
    """The entry's own code is at fault."""


class NoPlayerError(LoadError):
    """The file holds no player: it may be a helper of one."""


class Seat(NamedTuple):
    player: Player
    process: int | None = None  # the one that a file runs in


@contextmanager
def seated(entry: Entry, game: GameDefinition) -> Iterator[Seat]:
    """A file's process lasts as long as this block."""
    if not entry.is_file:
        player = player_named(entry.spec, game)
        if player.source:
            best_kernel(player.source)
        yield Seat(player)
        return
    if not Path(entry.spec).is_file():  # which is no fault of the entry
        raise InputError(f"there is no file {entry.spec!r} on the machine that was to play it")
    raise NotImplementedError
