"""Runs a tournament: loads its entries, and has workers play its games."""

from bisect import bisect
from collections.abc import Generator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace

from engines.arena.parallel import map_in_order
from engines.arena.workers import Pool, cluster_pool, local_pool
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.inspection.words import count_of
from engines.system.background import CancelToken
from engines.system.cores import core_count
from engines.tournament import referee
from engines.tournament.admission import Loading, admitted, try_loading
from engines.tournament.config import (
    DEFAULT_GAMES_PER_PAIR,
    DEFAULT_MOVE_TIME,
    DEFAULT_OPENING_MOVES,
    MAX_TOURNAMENT_GAMES,
    TournamentConfig,
)
from engines.tournament.entries import Entry, entries_in
from engines.tournament.openings import choose_openings
from engines.tournament.standings import GameResult

LARGEST_BATCH = 10  # blocks of built-in players; one may be far slower than those before it


@dataclass(frozen=True)
class TournamentPlan:
    """A tournament as the command line gives it."""

    game: str
    entries: Sequence[str]  # players, files and folders
    games_per_pair: int = DEFAULT_GAMES_PER_PAIR
    move_time: float = DEFAULT_MOVE_TIME
    seed: int = 0
    opening_moves: int | None = None  # by default a few, or none if dice make the games differ
    keeps_games: bool = False

    def candidates(self) -> TournamentConfig:
        """With every file that may be an entry. None is run. Raises InputError unless it can be played."""
        game = game_named(self.game)
        if not game.is_playable:
            raise InputError(f"{game.name} is for studying searches, and cannot be played as a tournament")
        if len(game.sides) != 2:
            raise InputError(
                f"a tournament is played in pairs, and {game.name} has {len(game.sides)} players"
            )
        entries = _at_least_two(entries_in(self.entries, game))
        return TournamentConfig(
            game.spec, entries, self.games_per_pair, self.move_time, self.seed, keeps_games=self.keeps_games
        )


def workers(
    jobs: int | None = None, scheduler: str | None = None, niceness: int = 0
) -> AbstractContextManager[Pool]:
    """Never more than one a core, since the games are timed."""
    if scheduler is not None:
        return cluster_pool(scheduler)
    return local_pool(min(jobs or core_count(), core_count()), niceness)


def admit(
    plan: TournamentPlan, pool: Pool, token: CancelToken, notices: list[str]
) -> TournamentConfig | None:
    """Load every entry once, and leave out the files that hold no player. None after a cancel.

    What the organiser should know is added to `notices`, even if InputError is then raised.
    """
    config = plan.candidates()
    game, everyone = game_named(config.game), range(len(config.entries))
    answers = map_in_order(pool, try_loading, [config.to_json()], everyone, token, largest_batch=1)
    loadings = [Loading(*each) for each in answers]
    if token.is_cancelled():
        return None
    entries, skipped = admitted(config.entries, loadings)
    notices += skipped
    for entry in entries:
        own_limit = None if entry.is_file else player_named(entry.spec, game).time_limit
        if own_limit and own_limit >= plan.move_time:
            limits = f"it thinks for up to {own_limit:g} s, and a move has {plan.move_time:g} s"
            notices.append(f"{entry.name} may forfeit: {limits}")
    moves = plan.opening_moves
    if moves is None:
        moves = 0 if game.has_dice else DEFAULT_OPENING_MOVES
    openings = choose_openings(game, (plan.games_per_pair + 1) // 2, moves, plan.seed)
    config = replace(config, entries=_at_least_two(entries), openings=openings)
    if config.games > MAX_TOURNAMENT_GAMES:
        raise InputError(f"that makes {config.games:,} games, and the limit is {MAX_TOURNAMENT_GAMES:,}")
    return config


def play_games(
    config: TournamentConfig, pool: Pool, token: CancelToken, played: int = 0
) -> Generator[GameResult, None, None]:
    """The result of each game, in order, until the end or a cancel. `played` is what an earlier call gave."""
    largest_batch = 1 if any(entry.is_file for entry in config.entries) else LARGEST_BATCH
    blocks = range(config.blocks)
    first = bisect(blocks, played, key=lambda index: config.block(index)[-1].number)
    for results in map_in_order(
        pool, referee.play_block, [config.to_json()], blocks[first:], token, largest_batch
    ):
        yield from (GameResult(*result) for result in results)


def _at_least_two(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    if len(entries) < 2:
        raise InputError(
            f"a tournament needs at least two players, and this has {count_of(len(entries), 'player')}"
        )
    return tuple(entries)
