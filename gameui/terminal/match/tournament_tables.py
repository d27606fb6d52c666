"""A tournament's standings, as text and as JSON."""

from collections.abc import Sequence
from typing import Any

from rich.cells import cell_len

from engines.inspection.words import count_of
from engines.tournament.standings import Standing, points_text
from gameui.showable import showable

MAX_REASONS = 3  # for each entry; the files of --out have them all


def tables(standings: Sequence[Standing]) -> str:
    parts = (_standings(standings), _cross_table(standings), _forfeits(standings))
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def standings_as_json(standings: Sequence[Standing]) -> dict[str, Any]:
    rows = [
        {
            "player": row.player,
            "points": row.points,
            "wins": row.wins,
            "draws": row.draws,
            "losses": row.losses,
            "forfeits": row.forfeits,
            "elo": row.elo.value,
            "elo_interval": [row.elo.low, row.elo.high],
            "rank": row.rank,
            "forfeit_reasons": dict(row.forfeit_reasons),
            "load_error": row.failure or None,
        }
        for row in standings
    ]
    return {"standings": rows, "cross_table": [row.against for row in standings]}


def _standings(standings: Sequence[Standing]) -> list[str]:
    heading = ["Rank", "Player", "Points", "Won", "Drawn", "Lost", "Forfeits", "Elo", "95% interval"]
    rows = [
        [
            *(str(row.rank), showable(row.player), points_text(row.points)),
            *map(str, (row.wins, row.draws, row.losses, row.forfeits)),
            f"{round(row.elo.value):+}",
            f"{round(row.elo.low):+} to {round(row.elo.high):+}",
        ]
        for row in standings
    ]
    return _aligned([heading, *rows])


def _cross_table(standings: Sequence[Standing]) -> list[str]:
    numbers = [str(number) for number in range(1, len(standings) + 1)]
    rows = [
        [number, showable(row.player), *("-" if each is None else points_text(each) for each in row.against)]
        for number, row in zip(numbers, standings, strict=True)
    ]
    return _aligned([["", "Points against", *numbers], *rows])


def _forfeits(standings: Sequence[Standing]) -> list[str]:
    lines = []
    for row in standings:
        if row.failure:
            lines.append(f"{row.player} could not be loaded: {row.failure}")
            continue
        for reason, count in row.forfeit_reasons[:MAX_REASONS]:
            lines.append(f"{row.player} forfeited {count_of(count, 'game')}: {reason}")
        if others := sum(count for _, count in row.forfeit_reasons[MAX_REASONS:]):
            lines.append(f"{row.player} forfeited {count_of(others, 'game')} for other reasons")
    return [*map(showable, lines)]


def _aligned(rows: list[list[str]]) -> list[str]:
    """The names, in the second column, are set to the left, and the numbers to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, cell: str) -> str:
        room = " " * (widths[column] - cell_len(cell))
        return cell + room if column == 1 else room + cell

    return ["  ".join(padded(*each) for each in enumerate(row)) for row in rows]
