"""Max-n as a player: its name and options."""

from engines.algorithms.base import Algorithm, lazy_import
from engines.algorithms.depth_first.algorithm import depth_and_evaluation, depth_refusal, depth_summary

MAXN = Algorithm(
    "maxn",
    "Max-n",
    "Each of two or more players takes the move that pays it most. A tie goes to the first.",
    lazy_import("engines.algorithms.maxn.runner", "MaxNSearch"),
    depth_and_evaluation,
    depth_summary,
    fits=lambda game: game.has_payoffs or len(game.sides) > 2,
    unfit_reason="where it would be minimax",
    refusal=depth_refusal,
    takes_separate_payoffs=True,
    defaults_from="minimax",
)
