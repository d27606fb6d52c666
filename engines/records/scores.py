"""The running scores of one kind of game, as they are kept between runs. docs/saving.md has the format."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from engines.errors import UnreadableError
from engines.records.json_values import LARGEST_COUNT, checked, count, required
from engines.rules import DRAW

FORMAT, VERSION = "plyscope-scores", 1


@dataclass(frozen=True)
class SavedResult:
    players: tuple[tuple[str, str], ...]  # by seat: a person's name if they gave one, and the `spec_text`
    winner: int  # a seat, or DRAW

    def swapped(self) -> "SavedResult":
        """The same result, after the two players have changed seats."""
        return SavedResult(self.players[::-1], self.winner if self.winner == DRAW else 1 - self.winner)


@dataclass(frozen=True)
class SavedScores:
    earlier: Mapping[SavedResult, int] = field(default_factory=dict)  # how many games ended so
    present: SavedResult | None = None  # of the game on the board, if it is over and counts


def write_scores(scores: SavedScores) -> str:
    earlier = [_result_as_json(result) | {"games": games} for result, games in scores.earlier.items()]
    present = {"present": _result_as_json(scores.present)} if scores.present else {}
    return json.dumps({"format": FORMAT, "version": VERSION, "earlier": earlier, **present}) + "\n"


def _result_as_json(result: SavedResult) -> dict[str, object]:
    players = [{"name": name, "player": spec} for name, spec in result.players]
    return {"players": players, "winner": None if result.winner == DRAW else result.winner}


def read_scores(text: str) -> SavedScores:
    """Raises UnreadableError."""
    try:
        data = checked(json.loads(text), "scores", dict)
    except (ValueError, RecursionError):
        raise UnreadableError("the JSON is broken") from None
    if (data.get("format"), data.get("version")) != (FORMAT, VERSION):
        raise UnreadableError(f"it is not version {VERSION} of {FORMAT}")
    entries = [checked(each, "earlier", dict) for each in required(data, "earlier", list)]
    return SavedScores(
        {_result(each): count(each.get("games"), "games", LARGEST_COUNT) for each in entries},
        _result(required(data, "present", dict)) if "present" in data else None,
    )


def _result(entry: Mapping[str, Any]) -> SavedResult:
    seats = [checked(each, "players", dict) for each in required(entry, "players", list)]
    players = tuple((required(each, "name", str), required(each, "player", str)) for each in seats)
    winner = entry.get("winner")
    return SavedResult(players, DRAW if winner is None else count(winner, "winner", len(players) - 1))
