"""The result of a match: as a table, as JSON, and in words."""

import csv
import io
from collections.abc import Sequence
from math import isfinite
from typing import Any

from engines.arena import Estimate, MatchConfig, Standings
from engines.inspection.words import count_of
from engines.system.csv_text import as_text


def closing_table(names: Sequence[str], standings: Standings) -> str:
    counts, table = (standings.draws, *standings.wins), io.StringIO()
    fractions = [f"{count / max(1, standings.games):.2f}" for count in counts]
    csv.writer(table, lineterminator="\n").writerows([["draw", *map(as_text, names)], counts, fractions])
    return table.getvalue()


def statistics(config: MatchConfig, standings: Standings) -> dict[str, Any]:
    """For JSON, which has no infinity. `elo` is the first player's lead."""
    scores = [standings.score(player) for player in range(len(standings.wins))]
    elo = standings.elo() if config.gives_elo(standings.games) else None
    return {
        "games": standings.games,
        "draws": standings.draws,
        "wins": standings.wins,
        "scores": [score.value if standings.games else None for score in scores],
        "score_intervals": [(score.low, score.high) for score in scores],
        "elo": _finite(elo.value) if elo else None,
        "elo_interval": elo and (_finite(elo.low), _finite(elo.high)),
    }


def sentences(config: MatchConfig, names: Sequence[str], standings: Standings) -> list[str]:
    if not standings.games:
        return []
    if not config.swap:
        names = [f"{side} ({name})" for side, name in zip(config.game.sides, names, strict=True)]
    lines = [
        f"{name}: {count_of(wins, 'win')}, score {score_text(standings.score(player))}"
        for player, (name, wins) in enumerate(zip(names, standings.wins, strict=True))
    ]
    if config.gives_elo(standings.games):
        elo = standings.elo()
        value, low, high = (_rating(number) for number in (elo.value, elo.low, elo.high))
        lines.append(f"Elo difference, {names[0]} minus {names[1]}: {value} (95% interval {low} to {high})")
    elif not config.swap:
        lines.append("With fixed seats, results go by side. Add --swap to compare the players.")
    return lines


def score_text(score: Estimate) -> str:
    return f"{score.value:.1%} (95% interval {score.low:.1%} to {score.high:.1%})"


def _rating(difference: float) -> str:
    if not isfinite(difference):
        return "+infinity" if difference > 0 else "-infinity"
    return f"{round(difference):+d}" if round(difference) else "0"


def _finite(number: float) -> float | None:
    return number if isfinite(number) else None
