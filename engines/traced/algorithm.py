"""A file as a player: a plug-in, or any file that holds a search."""

import re
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

from engines.algorithms.base import Algorithm, Player, Search
from engines.model.game import GameDefinition, Position
from engines.plugins.adapter import PluginGame
from engines.plugins.loading import load
from engines.plugins.player import algorithm_in
from engines.runtime.kernels import KernelSupplier
from engines.traced.process import FileProcess, stamp_of
from engines.traced.search import FileSearch
from engines.traced.showing.statistics import TAGS
from engines.traced.source import FileSpec, Summary

Idle = list[FileProcess]


class FilePlayer:
    """The `Algorithm.search` of a file. Its process stays between moves, and ends when this is dropped.

    The file is loaded at once, so that a FileError comes when it is named, and not in the middle of a game.
    With no `game`, `summary.game` names the one that the file has a board for.
    """

    def __init__(
        self, spec: FileSpec, game: GameDefinition | None, process: FileProcess | None = None
    ) -> None:
        self.spec = spec
        self.last_output = ""  # what its latest search printed
        self._idle: dict[str, Idle] = {}  # by game; two searches at once need two processes
        self._in_this_process: Algorithm | None = None
        weakref.finalize(self, _close_all, self._idle)
        process = process or FileProcess(spec, game if game and _can_be_sent(game.start()) else None)
        self.summary: Summary = process.open()
        self._idle[str(process.game_spec)] = [process]

    @property
    def algorithm(self) -> Algorithm:
        """Its name is its whole spec, so that another process can find it again."""
        calls = self.summary.calls
        origin = re.sub(r"(?<=\().{12,}", "…)", calls[-1]) if calls else self.spec.path.name
        return Algorithm(
            str(self.spec),
            self.summary.title,
            self.summary.description,
            self,
            summary=lambda _player: origin,
            tags=TAGS,
            is_plugin=True,
        )

    @property
    def version(self) -> object:
        """It changes when the file is saved, or a neighbour that it imports. The next search reloads it."""
        return [stamp_of(file) for file in self.summary.files]

    def __call__(self, position: Position, player: Player, seed: int, kernels: KernelSupplier) -> Search:
        if not self.summary.calls and not _can_be_sent(position):
            self._in_this_process = self._in_this_process or algorithm_in(load(str(self.spec.path)))
            assert self._in_this_process.search
            return self._in_this_process.search(position, player, seed, kernels)
        return FileSearch(
            position, player, seed, kernels, lambda: self._borrow(position.game), self._keep_output
        )

    @contextmanager
    def _borrow(self, game: GameDefinition) -> Iterator[FileProcess]:
        """An idle process that holds the file, or else a new one. It is idle again after this block."""
        idle = self._idle.setdefault(game.spec, [])
        try:
            process = idle.pop()
        except IndexError:
            process = FileProcess(self.spec, game)
        if process.is_out_of_date:
            process.close()
        try:
            yield process
        finally:
            self.summary = process.summary or self.summary
            idle.append(process)

    def _keep_output(self, output: str) -> None:
        self.last_output = output


def file_of(player: Player) -> FilePlayer | None:
    search = player.algorithm.search
    return search if isinstance(search, FilePlayer) else None


def _can_be_sent(position: Position) -> bool:
    """Whether another process can rebuild the position. It cannot if a program made the game or state."""
    game = position.game
    if not isinstance(game, PluginGame):
        return True
    return game.path is not None and position.lineage()[0].state is game.start_state


def _close_all(idle: dict[str, Idle]) -> None:
    for processes in idle.values():
        for process in processes:
            process.close()
