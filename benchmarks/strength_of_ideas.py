"""Does deepening beat minimax in equal time, do more trials beat fewer, and does `perfect` never lose?

    python -m benchmarks.strength_of_ideas [GAME ...] [--part PART] [--games N]

Seats are swapped, and each pair of games starts from the same two random moves (none in tic-tac-toe).
"""

import argparse
import sys

from benchmarks.strength_matches import fixture_of
from engines.arena import Standings, play_game
from engines.catalog import GAMES, game_named, player_named
from engines.definition import GameDefinition
from engines.players.spec import Player
from gameui.terminal.match_summary import score_text

MINIMAX_DEPTHS = {"connect4": (5, 7), "checkers": (5, 7), "chess": (3, 4)}  # the default, and deeper
TRIALS = {  # more, and fewer
    "tictactoe": (100, 10),
    "connect4": (1000, 100),
    "checkers": (1000, 100),
    "backgammon": (200, 20),
    "chess": (1000, 10),  # random games of chess are mostly drawn, so each trial tells little
}
PERFECTS_OPPONENTS = ("random", "mcts10", "mcts100", "mcts1000", "mcts10000", "mcts100000")
PERFECTS_GAMES = 1000
PARTS = ("time", "trials", "perfect")


def play(player: Player, opponent: Player, games: int) -> tuple[Standings, float]:
    """The result, and the seconds that the two took for a move."""
    fixture = fixture_of(player, opponent, games)
    standings, seconds = Standings(), []
    for index in range(games):
        record = play_game(fixture, index)
        standings = standings.after(record.winner)
        seconds += [thought.decision.seconds for thought in record.thoughts if thought]
    return standings, sum(seconds) / len(seconds)


def points(player: Player, opponent: Player, games: int) -> float:
    return play(player, opponent, games)[0].score().value


def compare_trials(game: GameDefinition, games: int) -> bool:
    """Whether more trials win by more than luck could explain."""
    more, fewer = (f"mcts{trials}" for trials in TRIALS[game.name])
    standings = play(player_named(more, game), player_named(fewer, game), games)[0]
    print(f"{game.name}: {more} against {fewer}: {tally(standings)}", flush=True)
    return standings.score().low > 0.5


def challenge_perfect(game: GameDefinition, opponent: str) -> bool:
    """Whether it lost no game."""
    standings = play(player_named("perfect", game), player_named(opponent, game), PERFECTS_GAMES)[0]
    print(f"{game.name}: perfect against {opponent}: {tally(standings)}", flush=True)
    return standings.wins[1] == 0


def tally(standings: Standings) -> str:
    won, lost = standings.wins
    return f"{won} won, {standings.draws} drawn, {lost} lost, {score_text(standings.score())}"


def compare_in_equal_time(game: GameDefinition, games: int, depth: int) -> None:
    """Both use minimax's evaluation, and deepening gets the mean time that minimax takes for a move."""
    minimax = player_named(f"minimax:depth={depth}", game)
    seconds = play(minimax, minimax, 2)[1]
    deepening = player_named(f"deepening:eval={minimax.settings['eval']}", game).with_setting("time", seconds)
    share = points(deepening, minimax, games)
    print(
        f"{game.name}: deepening against minimax:depth={depth}, at {seconds * 1000:.1f} ms: {share:.0%}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--part", choices=PARTS, help="run only one of the comparisons")
    options = parser.parse_args()
    parts, promises_kept = [options.part] if options.part else PARTS, []
    for each in map(game_named, options.names):
        for minimax_depth in MINIMAX_DEPTHS.get(each.name, ()) if "time" in parts else ():
            compare_in_equal_time(each, options.games, minimax_depth)
        if "trials" in parts:
            promises_kept.append(compare_trials(each, options.games))
        if "perfect" in parts and each.strategy:
            promises_kept += [challenge_perfect(each, opponent) for opponent in PERFECTS_OPPONENTS]
    sys.exit(0 if all(promises_kept) else "Perfect lost, or more trials were not clearly better.")
