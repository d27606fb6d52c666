"""What each technique of `deepening` is worth, in nodes and in Elo.

    python -m benchmarks techniques [OPTION ...] [--games N] [--jobs J]

The player with its game's usual techniques meets itself with one of them switched off. Both have the same
number of nodes for a move, so the result is the same on every machine.
"""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from itertools import islice
from math import log10, sqrt
from random import Random
from statistics import fmean, geometric_mean, stdev

from benchmarks.report import Row, print_table
from benchmarks.strength.self_play import play_on, random_opening
from engines.algorithms.base import Player
from engines.algorithms.depth_first.deepening.techniques import TECHNIQUES
from engines.algorithms.depth_first.deepening.treeless import TreelessSearch
from engines.arena.standings import Z_95
from engines.catalog import game_named, player_named
from engines.model.game import Position
from engines.rules import CHANCE, DRAW, ONGOING
from engines.runtime.kernels import best_kernel

HEADINGS = ("Option", "Game", "Nodes without it", "Elo with it", "95% interval")
OPTIONS = [each.option.name for each in TECHNIQUES]
NODES, RANDOM_PLIES, MAX_PLIES = 8_000, 4, 240
POSITIONS, DEPTHS = 16, {"chess": 7, "backgammon": 2}
MOST_NODES = 5_000_000  # for one position
DECIDED = 2.5  # clear leads, at which a game that both sides agree on is not played on


def players_for(option: str) -> tuple[Player, Player]:
    """With the technique, and without it."""
    game = game_named("backgammon" if option == "star1" else "chess")
    return player_named(f"deepening:{option}=on", game), player_named(f"deepening:{option}=off", game)


def nodes_to_depth(position: Position, player: Player) -> int:
    search = TreelessSearch(position, player, 0, best_kernel, DEPTHS[position.game.name])
    list(search.lines_by_depth(MOST_NODES))
    return search.nodes


def ratio_of_nodes(option: str, seed: int) -> float:
    """In a position from early in a game of self-play."""
    (with_it, without), luck = players_for(option), Random(seed)
    start = random_opening(with_it.game, RANDOM_PLIES, luck)
    usual = player_named("deepening", with_it.game)
    *_, (position, _) = islice(play_on(start, (usual, usual), NODES // 5, luck), 10 + 2 * seed)
    assert position.to_move != CHANCE
    return nodes_to_depth(position, without) / nodes_to_depth(position, with_it)


def points_in_game(option: str, index: int) -> float:
    """For the player with the technique. A pair of games shares its luck, with the seats swapped."""
    players, seat, luck = players_for(option), index % 2, Random(index // 2)
    start, lead = random_opening(players[0].game, RANDOM_PLIES, luck), 0.0
    for position, line in islice(play_on(start, players[:: 1 - 2 * seat], NODES, luck), MAX_PLIES):
        before, lead = (
            lead,
            line.value / players[0].evaluation.clear_lead * (1 if position.to_move == seat else -1),
        )
        if min(before, lead) >= DECIDED or max(before, lead) <= -DECIDED:
            return float(lead > 0)
    winner = position.after(line.moves[0]).winner
    return 0.5 if winner in (DRAW, ONGOING) else float(winner == seat)


def elo(share: float) -> str:
    return f"{400 * log10(share / (1 - share)):+.0f}".replace("-", "−") if 0 < share < 1 else "∞"


def row(pool: Executor, games: int, option: str) -> Row:
    player, _ = players_for(option)
    best_kernel(player.source)  # or each process would compile it
    ratio = geometric_mean(pool.map(partial(ratio_of_nodes, option), range(POSITIONS)))
    points = list(pool.map(partial(points_in_game, option), range(games)))
    pairs = [fmean(pair) for pair in zip(points[::2], points[1::2], strict=False)]
    share, reach = fmean(pairs), Z_95 * stdev(pairs) / sqrt(len(pairs))
    return (
        f"`{option}`",
        player.game.title,
        f"{ratio:.2f}×",
        elo(share),
        f"{elo(share - reach)} to {elo(share + reach)}",
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("options", nargs="*", metavar="OPTION", default=OPTIONS, help=", ".join(OPTIONS))
    parser.add_argument("--games", type=int, default=120)
    parser.add_argument("--jobs", type=int, default=1)
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.jobs) as pool:
        print_table(HEADINGS, (row(pool, arguments.games, option) for option in arguments.options))
