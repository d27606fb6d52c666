"""Plays one game of a match."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce
from random import Random

from engines.algorithms.base import Search, SearchRecord
from engines.algorithms.decision import Decision
from engines.arena.config import MatchConfig
from engines.errors import InputError
from engines.model.game import Position
from engines.model.game_tree import GameTree
from engines.rules import DRAW
from engines.runtime.kernels import KernelSupplier, best_kernel
from engines.system.background import CancelToken

MAX_TURNS = 50_000  # far more than chess's rules allow; a plug-in's may allow any number


class StoppedError(Exception):
    """The game was given up before its end, as the caller asked."""


@dataclass(frozen=True)
class GameRecord:
    index: int  # from 0
    seating: tuple[int, ...]  # for each side, the index in `MatchConfig.players` of its player
    winner: int | None  # an index in `MatchConfig.players`; None for a draw
    moves: tuple[int, ...]  # every move and roll since `MatchConfig.start`
    search_runs: tuple[SearchRecord | None, ...]  # one for each turn; None in the random opening

    def final_position(self, start: Position) -> Position:
        return reduce(Position.after, self.moves, start)


def play_game(
    config: MatchConfig,
    index: int,
    kernels: KernelSupplier = best_kernel,
    token: CancelToken | None = None,
    after_move: Callable[[Position, Search | None], None] = lambda _position, _search: None,
    run: Callable[[Search], Decision] = lambda search: search.run(),
) -> GameRecord:
    """Play game number `index` of a match. It is repeatable, unless a player has a time limit.

    Cancelling the `token` raises StoppedError, even in the middle of a search.
    `after_move` gets the position after each move, and the search behind it (None in the opening).
    `run` runs each search: under a clock, say.
    """
    token = token or CancelToken()
    round_random = Random(f"round {config.seed} {index // config.games_per_round}")
    seeds = Random(f"game {config.seed} {index}")
    seating, tree = config.seating(index), GameTree(config.start, dice_seed=round_random.getrandbits(63))
    search_runs: list[SearchRecord | None] = []
    for _ in range(config.opening_moves):
        if (move := opening_move(tree.position, round_random)) is None:
            break
        after_move(tree.play(move).after, None)
        search_runs.append(None)
    while not (position := tree.position).is_over:
        if len(search_runs) == MAX_TURNS:
            raise InputError(f"game {index + 1} of {config.game.name} has no end after {MAX_TURNS:,} moves")
        player = config.players[seating[position.to_move]]
        search = player.search_in_game(position, seeds.getrandbits(31), kernels)
        search.keeps_trends = False
        with token.on_cancel(search.abandon):
            decision = None if token.is_cancelled() else run(search)
            if decision is None or token.is_cancelled():
                raise StoppedError
            search_runs.append(search.record())
            after_move(tree.play(decision.move).after, search)
    since_start = position.lineage()[len(config.start.lineage()) :]
    moves = tuple(each.last_move for each in since_start if each.last_move is not None)
    winner = None if position.winner == DRAW else seating[position.winner]
    return GameRecord(index, seating, winner, moves, tuple(search_runs))


def opening_move(position: Position, round_random: Random) -> int | None:
    """Any move that leaves the players a game to play."""
    moves = round_random.sample(position.moves, len(position.moves))
    return next((move for move in moves if not position.after(move).is_over), None)
