"""Does deepening beat minimax in equal time, do more trials beat fewer, and does `perfect` never lose?

    python -m benchmarks ideas [GAME ...] [--only QUESTION] [--games N]

Seats are swapped, and each pair of games starts from the same two random moves (none in tic-tac-toe).
"""

import argparse
from collections.abc import Iterator, Sequence

from benchmarks.report import Row, Verdict, duration, finish, print_table
from benchmarks.strength.matches import config_of, percents, result_of
from engines.algorithms.base import Player
from engines.arena import Standings, play_game
from engines.catalog import GAMES, game_named, player_named
from engines.model.game import GameDefinition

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
QUESTIONS = ("time", "trials", "perfect")
HEADINGS = ("Game", "Match", "Result", "95% interval", "Target")


def play(player: Player, opponent: Player, games: int) -> tuple[Standings, float]:
    """The result, and the seconds that the two took for a move."""
    config = config_of(player, opponent, games)
    standings, seconds = Standings(), []
    for index in range(games):
        record = play_game(config, index)
        standings = standings.after(record.winner)
        seconds += [search_run.decision.seconds for search_run in record.search_runs if search_run]
    return standings, sum(seconds) / len(seconds)


def compare_in_equal_time(game: GameDefinition, games: int, depth: int) -> Row:
    """Both use minimax's evaluation, and deepening gets the mean time that minimax takes for a move."""
    minimax = player_named(f"minimax:depth={depth}", game)
    seconds = play(minimax, minimax, 2)[1]
    deepening = player_named(f"deepening:eval={minimax.settings['eval']}", game).with_setting("time", seconds)
    standings = play(deepening, minimax, games)[0]
    match = f"`deepening` against `minimax:depth={depth}`, {duration(seconds)} a move"
    return game.title, match, result_of(standings), percents(standings.score())


def compare_trials(game: GameDefinition, games: int) -> Row:
    more, fewer = (f"mcts{trials}" for trials in TRIALS[game.name])
    standings = play(player_named(more, game), player_named(fewer, game), games)[0]
    verdict = Verdict(result_of(standings), standings.score().low > 0.5)
    return (
        game.title,
        f"`{more}` against `{fewer}`",
        verdict,
        percents(standings.score()),
        "Interval above 50%",
    )


def challenge_perfect(game: GameDefinition, opponent: str) -> Row:
    standings = play(player_named("perfect", game), player_named(opponent, game), PERFECTS_GAMES)[0]
    verdict = Verdict(result_of(standings), standings.wins[1] == 0)
    return game.title, f"`perfect` against `{opponent}`", verdict, percents(standings.score()), "No loss"


def rows_of(game: GameDefinition, questions: Sequence[str], games: int) -> Iterator[Row]:
    if "time" in questions:
        yield from (compare_in_equal_time(game, games, depth) for depth in MINIMAX_DEPTHS.get(game.name, ()))
    if "trials" in questions:
        yield compare_trials(game, games)
    if "perfect" in questions and game.strategy:
        yield from (challenge_perfect(game, opponent) for opponent in PERFECTS_OPPONENTS)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="GAME", default=list(GAMES))
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--only", choices=QUESTIONS, help="answer just one of the three questions")
    options = parser.parse_args()
    if unknown := set(options.names) - set(GAMES):
        parser.error(f"there is no game {min(unknown)}; choose from {', '.join(GAMES)}")
    asked = [options.only] if options.only else QUESTIONS
    rows = (row for name in options.names for row in rows_of(game_named(name), asked, options.games))
    finish(print_table(HEADINGS, rows))
