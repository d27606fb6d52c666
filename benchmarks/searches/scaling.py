"""Does MCTS keep its pace, in bounded memory, when it is given ten times the trials?

python -m benchmarks scaling [GAME ...]
"""

from benchmarks.cases import cases_asked_for
from benchmarks.report import Figure, Row, at_least, finish, number, print_table
from benchmarks.searches import our_jobs
from benchmarks.searches.memory import in_a_new_process, peak_memory
from benchmarks.timing import race
from engines.catalog import game_named

FEW, MANY = 100_000, 1_000_000
ROUNDS = 5
TARGET = at_least(0.5)
# In the other games nearly all of a trial is its playout, so the size of the tree tells least there.
GAMES = ("tictactoe", "connect4")
HEADINGS = (
    "Game",
    f"Trials a second, of {FEW:,}",
    f"Of {MANY:,}",
    "Ratio",
    "Target",
    "Peak memory",
    "Target",
)


def measure(name: str) -> Row:
    few, many = our_jobs.mcts(name, FEW), our_jobs.mcts(name, MANY)
    few(0)
    result = race(many, few, ROUNDS)
    rates = number(result.theirs), number(result.ours)
    return game_named(name).title, *rates, Figure(result.ratio, TARGET), peak_memory()


if __name__ == "__main__":
    names = cases_asked_for(__doc__, GAMES)
    finish(print_table(HEADINGS, (in_a_new_process(measure, name) for name in names)))
