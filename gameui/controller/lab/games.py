"""The games of a match, packed small and kept on disk, so that a long match takes little memory."""

import json
import tempfile
import threading
import zlib
from array import array
from dataclasses import dataclass
from typing import Any

from engines.algorithms.base import Decision, Player
from engines.arena import GameRecord, MatchConfig, Thought
from engines.errors import InputError
from engines.inspection.score import Bound, Score, Tally
from engines.inspection.snapshot import DepthReport
from engines.model.definition import NO_EVALUATION
from engines.model.position import Position
from engines.rules import CHANCE, FIRST
from gameui.controller.play.past_searches import SearchRecord

PLAIN_FIELDS = ("move", "nodes", "leaves", "depth", "trials", "seconds", "compiled", "stopped_early")


@dataclass(frozen=True)
class Summary:
    winner: int | None  # which of the config's players; None for a draw
    ending: str
    turns: int
    began: int  # which of the config's players; in some games the dice decide


def packed(record: GameRecord, end: Position) -> bytes:
    side = next((each.to_move for each in end.lineage() if each.to_move != CHANCE), FIRST)
    summary = [record.winner, end.game.ending(end), len(record.thoughts), record.seating[side]]
    thoughts = [thought and _thought_as_data(thought) for thought in record.thoughts]
    return zlib.compress(json.dumps([summary, record.moves, thoughts], separators=(",", ":")).encode(), 1)


class Shelf:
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
        """Its last position, and the record of the search of each position that was searched."""
        summary, moves, thoughts = self._read(index)
        position, seating, searches = config.start, config.seating(index), {}
        unread = iter(thoughts)
        for move in moves:
            if move not in position.moves:
                break
            if position.to_move != CHANCE and (thought := next(unread)):
                searches[position] = _search_record(
                    thought, position, config.players[seating[position.to_move]]
                )
            position = position.after(move)
        if not position.is_over or config.game.ending(position) != summary[1]:
            raise InputError(f"game {index + 1} does not fit the rules on the board. Were they edited?")
        return position, searches

    def _read(self, index: int) -> Any:
        with self._lock:
            self._file.seek(self._edges[index])
            data = self._file.read(self._edges[index + 1] - self._edges[index])
        return json.loads(zlib.decompress(data))


def _thought_as_data(thought: Thought) -> list[Any]:
    decision, tally = thought.decision, thought.decision.tally
    counts = [getattr(decision, name) for name in PLAIN_FIELDS]
    trials = tally and [tally.wins, tally.visits, _score_as_data(tally.proof)]
    depths = [
        [each.depth, each.line, _score_as_data(each.score), each.nodes, each.seconds, each.last_step]
        for each in decision.depths
    ]
    return [
        thought.seed,
        thought.steps,
        decision.line,
        _score_as_data(decision.score),
        trials,
        depths,
        *counts,
    ]


def _score_as_data(score: Score | None) -> list[Any] | None:
    return [score.value, score.bound.value, score.estimated] if score else None


def _search_record(data: list[Any], position: Position, player: Player) -> SearchRecord:
    seed, steps, line, score, tally, depths, *counts = data

    def scored(value: float, bound: str, estimated: bool) -> Score:
        evaluation = player.evaluation if "eval" in player.settings and not tally else NO_EVALUATION
        return Score(value, evaluation, Bound(bound), estimated)

    decision = Decision(
        line=tuple(line),
        score=score and scored(*score),
        tally=tally and Tally(tally[0], tally[1], tally[2] and scored(*tally[2])),
        depths=tuple(
            DepthReport(depth, tuple(best), position.after(best[0]), scored(*value), *rest)
            for depth, best, value, *rest in depths
        ),
        **dict(zip(PLAIN_FIELDS, counts, strict=True)),
    )
    return SearchRecord(player, seed, steps, decision)
