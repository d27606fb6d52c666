"""The games of a match, packed small and kept on disk, so that a long match takes little memory."""

import io
import pickle
import tempfile
import threading
import zlib
from array import array
from dataclasses import dataclass
from typing import Any

from engines.algorithms.base import Player, SearchRecord
from engines.arena import GameRecord, MatchConfig
from engines.errors import InputError
from engines.model.evaluation import NO_EVALUATION, Evaluation
from engines.model.game import Position
from engines.rules import CHANCE, FIRST


@dataclass(frozen=True)
class Summary:
    winner: int | None  # which of the config's players; None for a draw
    ending: str
    turns: int
    began: int  # which of the config's players; in some games the dice decide


def packed(record: GameRecord, end: Position) -> bytes:
    side = next((each.to_move for each in end.lineage() if each.to_move != CHANCE), FIRST)
    summary = [record.winner, end.game.ending(end), len(record.search_runs), record.seating[side]]
    search_runs = [run and _run_as_data(run) for run in record.search_runs]
    return zlib.compress(pickle.dumps([summary, record.moves, search_runs]), 1)


class GameStore:
    """One thread adds packed games while another reads. The file has no name, and goes with the process."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._edges = array("Q", [0])
        self._lock = threading.Lock()

    def add(self, games: list[bytes]) -> None:
        with self._lock:
            self._file.seek(self._edges[-1])
            self._file.write(b"".join(games))
            self._file.flush()
            for game in games:
                self._edges.append(self._edges[-1] + len(game))

    def close(self) -> None:
        self._file.close()

    def summary(self, index: int) -> Summary:
        return Summary(*self._read(index)[0])

    def game(self, config: MatchConfig, index: int) -> tuple[Position, dict[Position, SearchRecord]]:
        """A game's last position, and its search records by the position searched."""
        summary, moves, search_runs = self._read(index)
        position, seating, searches = config.start, config.seating(index), {}
        unread = iter(search_runs)
        for move in moves:
            if move not in position.moves:
                break
            if position.to_move != CHANCE and (run := next(unread)):
                searches[position] = _search_record(run, config.players[seating[position.to_move]])
            position = position.after(move)
        if not position.is_over or config.game.ending(position) != summary[1]:
            raise InputError(f"game {index + 1} does not fit the rules on the board. Were they edited?")
        return position, searches

    def _read(self, index: int) -> Any:
        with self._lock:
            self._file.seek(self._edges[index])
            data = self._file.read(self._edges[index + 1] - self._edges[index])
        return pickle.loads(zlib.decompress(data))


class _Pickler(pickle.Pickler):
    """Leaves out the evaluation that a score names: it is code, and the player has it."""

    def persistent_id(self, obj: Any) -> bool | None:
        return obj is NO_EVALUATION if isinstance(obj, Evaluation) else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, data: bytes, player: Player) -> None:
        super().__init__(io.BytesIO(data))
        self._player = player

    def persistent_load(self, is_no_evaluation: Any) -> Evaluation:
        return NO_EVALUATION if is_no_evaluation else self._player.evaluation


def _run_as_data(run: SearchRecord) -> bytes:
    file = io.BytesIO()
    _Pickler(file).dump((run.seed, run.steps, run.decision))
    return file.getvalue()


def _search_record(data: bytes, player: Player) -> SearchRecord:
    return SearchRecord(player, *_Unpickler(data, player).load())
