"""The trained player's name and options."""

from engines.algorithms.base import Algorithm, lazy_import
from engines.algorithms.options import FileName, Number
from engines.inspection.score import plain_number

RUNNER = "engines.algorithms.trained.runner"
why_untrainable = lazy_import("engines.algorithms.trained.training", "why_untrainable")

DATABASE = FileName("database", "Database", "The file to play from. Leave it empty for this game's own.")
THRESHOLD = Number(
    "threshold",
    "Threshold",
    "A stored move is played only if it scores more than this. Otherwise the move is random.",
    default=0.5,
    lowest=-1.0,
    highest=1.0,
    stops=(-1.0, -0.75, -0.5, -0.25, 0.0, 0.1, 0.25, 0.4, 0.5, 0.6, 0.75, 0.9),
)

TRAINED = Algorithm(
    "trained",
    "Trained",
    "Plays what did best in the random games that it has stored.",
    lazy_import(RUNNER, "TrainedSearch"),
    lambda _game: [THRESHOLD, DATABASE],
    lambda player: f"threshold {plain_number(player.settings['threshold'])}",
    fits=lambda game: why_untrainable(game) is None,
    database=lazy_import(RUNNER, "database_of"),
)
