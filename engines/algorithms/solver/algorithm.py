"""The solver as a player."""

from engines.algorithms.base import Algorithm, lazy_import
from engines.algorithms.solver.statistics import TAGS

RUNNER = "engines.algorithms.solver.runner"

SOLVER = Algorithm(
    "solver",
    "Solver",
    "Finds every move's exact result, and never makes a mistake.",
    lazy_import(RUNNER, "SolverSearch"),
    summary=lambda _player: "to the end",
    source=lazy_import(RUNNER, "SolverSearch.source"),
    fits=lambda game: game.solver_rules is not None,
    unfit_reason="which it cannot search to the end",
    tags=TAGS,
    needs_compiling=True,
)
