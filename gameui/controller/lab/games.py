"""The games of a match, packed small and kept on disk, so that a long match takes little memory."""

import json
import tempfile
import threading
import zlib
from array import array
from dataclasses import dataclass, fields
from pkgutil import resolve_name
from typing import Any

from engines.algorithms.base import Player, SearchRecord
from engines.algorithms.decision import Decision
from engines.arena import GameRecord, MatchConfig
from engines.errors import InputError
from engines.inspection.best_lines import BestLine
from engines.inspection.score import Bound, Score
from engines.inspection.snapshot import Iteration
from engines.inspection.statistics import Statistics
from engines.model.evaluation import NO_EVALUATION, Evaluation
from engines.model.game import Position
from engines.rules import CHANCE, FIRST
from engines.system.child_process import importable_name

DECISION_PARTS = (Decision, Iteration, BestLine, Statistics, Score)  # or an algorithm's own subclasses


@dataclass(frozen=True)
class Summary:
    winner: int | None  # which of the config's players; None for a draw
    ending: str
    turns: int
    began: int  # which of the config's players; in some games the dice decide


def packed(record: GameRecord, end: Position) -> bytes:
    side = next((each.to_move for each in end.lineage() if each.to_move != CHANCE), FIRST)
    summary = [record.winner, end.game.ending(end), len(record.search_runs), record.seating[side]]
    search_runs = [run and (run.seed, run.steps, run.decision) for run in record.search_runs]
    text = json.dumps([summary, record.moves, search_runs], separators=(",", ":"), default=_as_data)
    return zlib.compress(text.encode(), 1)


class GameStore:
    """One thread adds packed games while another reads. The temporary file is deleted at exit."""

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
                player = config.players[seating[position.to_move]]
                searches[position] = SearchRecord(player, *_from_data(run, player))
            position = position.after(move)
        if not position.is_over or config.game.ending(position) != summary[1]:
            raise InputError(f"game {index + 1} does not fit the rules on the board. Were they edited?")
        return position, searches

    def _read(self, index: int) -> Any:
        with self._lock:
            self._file.seek(self._edges[index])
            data = self._file.read(self._edges[index + 1] - self._edges[index])
        return json.loads(zlib.decompress(data))


def _as_data(part: Any) -> dict[str, Any]:
    """A part of a decision that JSON has no type for, as {its kind: its contents}."""
    if isinstance(part, Evaluation):  # it is code, and the player has it
        return {"evaluation": part is not NO_EVALUATION}
    if isinstance(part, Bound):
        return {"bound": part.value}
    values = [getattr(part, field.name) for field in fields(part)]
    # As pairs, since JSON would turn the keys into text.
    values = [{"pairs": list(each.items())} if isinstance(each, dict) else each for each in values]
    return {importable_name(type(part)): values}


def _from_data(data: Any, player: Player) -> Any:
    if isinstance(data, list):
        return tuple(_from_data(each, player) for each in data)
    if not isinstance(data, dict):
        return data
    [(kind, contents)] = data.items()
    if kind == "evaluation":
        return player.evaluation if contents else NO_EVALUATION
    if kind == "bound":
        return Bound(contents)
    if kind == "pairs":
        return dict(_from_data(contents, player))
    if not issubclass(part_class := resolve_name(kind), DECISION_PARTS):
        raise TypeError(f"{kind} is no part of a decision")
    return part_class(*_from_data(contents, player))
