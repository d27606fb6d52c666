"""Makes the positions in which `learn` counts a network's mistakes, and has the solver label them.

    python -m benchmarks.fitting.make_positions

They come from random games in which nobody is given a win in one move. Only those are kept in which some move
worsens the result.
"""

from random import Random

from engines.algorithms.solver.results import exact_results
from engines.catalog import all_games
from engines.model.game import GameDefinition, Position
from engines.teaching.learning.judge import Problem, problems_path
from engines.teaching.learning.report import JUDGE_POSITIONS

PLIES = {"tictactoe": (1, 6), "connect4": (4, 34)}


def quiet_moves(position: Position) -> list[Position]:
    going_on = (after for after in map(position.after, position.moves) if not after.is_over)
    return [after for after in going_on if not any(after.after(reply).is_over for reply in after.moves)]


def random_problem(game: GameDefinition, random: Random) -> Problem | None:
    position = game.start()
    for _ in range(random.randint(*PLIES[game.name])):
        if not (choices := quiet_moves(position)):
            return None
        position = random.choice(choices)
    outcomes = {move: result.outcome for move, result in exact_results(position).items()}
    good_moves = frozenset(move for move, outcome in outcomes.items() if outcome == max(outcomes.values()))
    return Problem(position, good_moves) if len(good_moves) < len(outcomes) else None


def random_problems(game: GameDefinition, count: int, seed: int) -> list[Problem]:
    random, found = Random(seed), dict[tuple[int, ...], Problem]()
    while len(found) < count:
        if problem := random_problem(game, random):
            found[problem.position.state] = problem
    return sorted(found.values(), key=lambda problem: len(problem.position.lineage()))


if __name__ == "__main__":
    for game in (each for each in all_games() if each.network_rules):
        lines = (
            f"{position.text}\t{' '.join(game.write_move(position, move) for move in sorted(good_moves))}\n"
            for position, good_moves in random_problems(game, JUDGE_POSITIONS, seed=1)
        )
        problems_path(game).write_text("".join(lines), encoding="utf-8", newline="\n")
