"""Self-play: random games, stored in a move database a batch at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from time import perf_counter

from engines.algorithms.trained.database import SpellsMoves, stored_name
from engines.algorithms.trained.database_writing import PlayedGame, writing
from engines.algorithms.trained.self_play import SelfPlay, play_at_random
from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.random_numbers import seed_generator
from engines.rules import ONGOING
from engines.runtime.kernels import KernelSupplier, Source, best_kernel

MAX_GAMES = 10**9  # in one run
BATCH_SECONDS = 0.1  # of play between commits: the most that a kill can lose


@dataclass(frozen=True)
class Progress:
    added: int  # by this run, and safely stored
    total: int  # in the database


def why_untrainable(game: GameDefinition) -> str | None:
    if game.has_dice:
        return f"{game.name} has dice, and a move database is only for games without"
    if game.has_payoffs:
        return f"{game.name} ends in a number, and a move database counts wins, losses and ties"
    return None


def train(
    game: GameDefinition,
    path: Path,
    count: int,
    seed: int,
    kernels: KernelSupplier = best_kernel,
    should_stop: Callable[[], bool] = lambda: False,
) -> Iterator[Progress]:
    """Adds `count` games, reporting once the database is open and again after each commit."""
    if reason := why_untrainable(game):
        raise InputError(reason)
    with writing(game, path) as database:
        added = 0
        # Each run on a file has its own number, so the same seed does not bring the same games again.
        games = random_games(game, Random(f"{seed} {database.run}").getrandbits(63), kernels)
        yield Progress(added, database.games)
        while added < count and not should_stop():
            batch, deadline = [next(games)], perf_counter() + BATCH_SECONDS
            while added + len(batch) < count and perf_counter() < deadline:
                batch.append(next(games))
            database.add(batch)
            added += len(batch)
            yield Progress(added, database.games)


def random_games(game: GameDefinition, seed: int, kernels: KernelSupplier) -> Iterator[PlayedGame]:
    """The same games for a seed, compiled or not. The kernel is made at once, and the games on demand."""
    if game.start().is_over:
        raise InputError(f"{game.name} is over before its first move, so there is nothing to train")
    kernel = kernels(Source(play_at_random, game.binding))
    memory = kernel.new(SelfPlay)
    trial, name_moves = memory.trial, _namer(game)
    trial.root_state[0][:] = game.start().state
    seed_generator(trial.generator, seed)

    def play_one() -> PlayedGame:
        winner, plies = kernel.run(memory), trial.plies
        if winner == ONGOING:
            raise InputError(f"a random game of {game.name} had not ended after {plies:,} moves")
        return PlayedGame(name_moves(list(trial.played[:plies])), memory.sides[:plies], winner)

    return iter(play_one, None)


def _namer(game: GameDefinition) -> Callable[[list[int]], list[str]]:
    if isinstance(game, SpellsMoves):
        spell = cache(game.spell_move)
        return lambda moves: list(map(spell, moves))

    def replay(moves: list[int]) -> list[str]:
        names, position = [], game.start()
        for move in moves:
            names.append(stored_name(position, move))
            position = position.after(move)
        return names

    return replay
