"""The files that a tournament's results are written to: two tables for a spreadsheet, and the games."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from engines.system.csv_text import csv_bytes
from engines.system.files import (
    FileKind,
    cause_of,
    check_name,
    check_replaceable,
    with_retries,
    write_atomically,
    write_error,
)
from engines.tournament.config import TournamentConfig
from engines.tournament.standings import GameResult, Standing

EVENT = "Plyscope tournament"  # a tag of each of its saved games
STANDINGS_COLUMNS = "rank,player,points,games,wins,draws,losses,forfeits,elo,elo_low,elo_high,forfeit_reason"
GAMES_COLUMNS = "game,seat1,seat2,winner,points1,points2,plies,forfeit,ending,file"
STANDINGS_CSV = FileKind.starting_with("a tournament's standings", STANDINGS_COLUMNS.encode())
GAMES_CSV = FileKind.starting_with("a table of a tournament's games", GAMES_COLUMNS.encode())
TOURNAMENT_GAME = FileKind.starting_with(
    "a game of a tournament", rb'\{\s*"format": "plyscope-game".*?"Event": "%b"' % EVENT.encode()
)
GAME_FILE = re.compile(r"game-\d+\.json")


def write_standings(path: Path, standings: Sequence[Standing]) -> None:
    """A row for each entry, which ends with its row of the cross-table."""
    check_replaceable(path, STANDINGS_CSV)
    heading = [*STANDINGS_COLUMNS.split(","), *(f"against {row.player}" for row in standings)]
    rows = (
        [
            *(row.rank, row.player, row.points, row.games, row.wins, row.draws, row.losses, row.forfeits),
            *map(round, (row.elo.value, row.elo.low, row.elo.high)),
            row.main_reason,
            *row.against,
        ]
        for row in standings
    )
    write_atomically(path, csv_bytes([heading, *rows]))


class ResultsFolder:
    """The folder is checked at once, but an earlier tournament's files stay until there is a new game."""

    def __init__(self, path: Path) -> None:
        self.path, self._games = path, path / "games"
        check_name(path)
        try:
            if path.exists() and not path.is_dir():
                raise write_error(path, "it is a file, and a folder is needed")
            self._games.mkdir(parents=True, exist_ok=True)
            self._earlier = [file for file in self._games.iterdir() if GAME_FILE.fullmatch(file.name)]
        except OSError as error:
            raise write_error(self._games, cause_of(error)) from None
        check_replaceable(path / "standings.csv", STANDINGS_CSV)
        check_replaceable(path / "games.csv", GAMES_CSV)
        for file in self._earlier:
            check_replaceable(file, TOURNAMENT_GAME)

    def add_game(self, config: TournamentConfig, result: GameResult) -> None:
        file = self.path / _file_of(config, result)
        try:
            while self._earlier:
                with_retries(self._earlier.pop().unlink, True)
            file.write_bytes(result.saved.encode())
        except OSError as error:
            raise write_error(file, cause_of(error)) from None

    def write_tables(
        self, config: TournamentConfig, standings: Sequence[Standing], results: Iterable[GameResult]
    ) -> None:
        write_standings(self.path / "standings.csv", standings)
        rows = (_row_of(config, result) for result in results)
        write_atomically(self.path / "games.csv", csv_bytes([GAMES_COLUMNS.split(","), *rows]))


def _row_of(config: TournamentConfig, result: GameResult) -> list[str | float | None]:
    entries, no_winner = config.entries, "" if result.forfeited else "draw"
    return [
        result.number,
        *(entries[each].name for each in result.seating),
        no_winner if result.winner is None else entries[result.winner].name,
        *map(result.points_of, result.seating),
        result.plies,
        " and ".join(entries[each].name for each in result.forfeited),
        result.ending,
        _file_of(config, result),
    ]


def _file_of(config: TournamentConfig, result: GameResult) -> str:
    return f"games/game-{result.number:0{len(str(config.games))}}.json"
