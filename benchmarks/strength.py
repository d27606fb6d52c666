"""Does each level beat the one below, and does deepening beat minimax in equal time?

    python -m benchmarks.strength [GAME ...] [--games N] [--expert-seconds S]

Seats are swapped, and each pair of games starts from the same two random moves.
"""

import argparse
from itertools import pairwise
from random import Random

from engines.catalog import GAMES, LEVELS, game_named, player_named
from engines.definition import GameDefinition
from engines.match import Match
from engines.players.spec import Player
from engines.rules import DRAW

RANDOM_MOVES = 2
MINIMAX_DEPTHS = {"connect4": (5, 7), "checkers": (5, 7), "chess": (3, 4)}  # the default, and deeper


def points(player: Player, opponent: Player, games: int) -> tuple[float, float]:
    """The player's share of the points, and the seconds that the opponent took for each move."""
    total, seconds = 0.0, []
    for number in range(games):
        seat, random = number % 2, Random(number // 2)
        match = Match(player.game.start(), dice_seed=number // 2)
        # In tic-tac-toe two random moves would already decide many games.
        for _ in range(0 if player.game.strategy else RANDOM_MOVES):
            match.play(random.choice(match.position.moves))
        while not match.position.is_over:
            mover = player if match.position.to_move == seat else opponent
            decision = mover.search(match.position, random.getrandbits(31)).run()
            seconds += [decision.seconds] * (mover is opponent)
            match.play(decision.move)
        total += 0.5 if match.position.winner == DRAW else match.position.winner == seat
    return total / games, sum(seconds) / len(seconds)


def compare_levels(game: GameDefinition, games: int, expert_seconds: float | None) -> None:
    levels = [player_named(level, game) for level in LEVELS]
    if expert_seconds and levels[-1].settings.get("time"):
        levels[-1] = levels[-1].with_setting("time", expert_seconds)
    for (lower_name, lower), (name, higher) in pairwise(zip(LEVELS, levels, strict=True)):
        print(f"{game.name}: {name} against {lower_name}: {points(higher, lower, games)[0]:.0%}", flush=True)


def compare_in_equal_time(game: GameDefinition, games: int, depth: int) -> None:
    """Both use minimax's evaluation, and deepening gets the mean time that minimax takes for a move."""
    minimax = player_named(f"minimax:depth={depth}", game)
    seconds = points(minimax, minimax, 2)[1]
    deepening = player_named(f"deepening:eval={minimax.settings['eval']}", game).with_setting("time", seconds)
    share = points(deepening, minimax, games)[0]
    print(
        f"{game.name}: deepening against minimax:depth={depth}, at {seconds * 1000:.1f} ms: {share:.0%}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument(
        "--expert-seconds", type=float, help="give expert less time than it has, to finish sooner"
    )
    parser.add_argument("--part", choices=("levels", "time"), help="run only one of the two comparisons")
    options = parser.parse_args()
    for each in options.names:
        if options.part != "time":
            compare_levels(game_named(each), options.games, options.expert_seconds)
        for minimax_depth in MINIMAX_DEPTHS.get(each, ()) if options.part != "levels" else ():
            compare_in_equal_time(game_named(each), options.games, minimax_depth)
