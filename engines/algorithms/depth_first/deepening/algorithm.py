"""Iterative deepening as a player: its name, and a switch for each technique."""

from dataclasses import replace

from engines.algorithms.base import Algorithm, Player, Search, lazy_import
from engines.algorithms.depth_first.algorithm import DEEPEST_ON_SLIDER, depth_refusal, has_two_sides
from engines.algorithms.depth_first.deepening.techniques import FOR_SPEED, TECHNIQUES
from engines.algorithms.depth_first.statistics import TAGS
from engines.algorithms.options import MAX_DEPTH, TIME, Number, Option, evaluation_option
from engines.model.game import GameDefinition, Position
from engines.runtime.kernels import KernelSupplier

RUNNER = "engines.algorithms.depth_first.deepening.runner"
DEPTH = Number(
    "depth",
    "Greatest depth",
    "Stop here, even if there is time left.",
    default=MAX_DEPTH,
    lowest=1,
    highest=MAX_DEPTH,
    stops=(*range(1, DEEPEST_ON_SLIDER + 1), 20, 30, MAX_DEPTH),
    is_limit=True,
    # A depth alone asks for a search that can be repeated, and that sees all there is to that depth.
    replaces=TIME.name,
    resets=tuple(each.option.name for each in FOR_SPEED),
)
LINES = Number(
    "lines",
    "Lines",
    "How many of the best moves get an exact score and a line. Each one more costs time.",
    default=1,
    lowest=1,
    highest=1000,
    stops=(1, 2, 3, 4, 5, 10, None),
    unset="all",
    unset_word="all",
    is_basic=True,
)


def deepening_options(game: GameDefinition) -> list[Option]:
    switches = [each.option for each in TECHNIQUES if each.fits(game)]
    return [replace(TIME, default=1.0), DEPTH, evaluation_option(game, "the search stops"), *switches, LINES]


def deepening_summary(player: Player) -> str:
    depth, seconds = player.settings[DEPTH.name], player.time_limit
    limits = [f"depth {depth}" if depth < MAX_DEPTH else "", f"{seconds:g} s" if seconds else ""]
    limit, lines = " or ".join(filter(None, limits)) or "until stopped", player.settings[LINES.name]
    return limit if lines == 1 else f"{limit}, {lines or 'all'} lines"


def one_depth_if_timed(position: Position, player: Player, seed: int, kernels: KernelSupplier) -> Search:
    from engines.algorithms.depth_first.deepening.runner import DeepeningSearch

    return DeepeningSearch(position, player, seed, kernels, 1 if player.time_limit else None)


DEEPENING = Algorithm(
    "deepening",
    "Deepening",
    "Alpha-beta, deeper and deeper until time is up. The strong player.",
    lazy_import(RUNNER, "DeepeningSearch"),
    deepening_options,
    deepening_summary,
    lazy_import(RUNNER, "DeepeningSearch.source"),
    fits=has_two_sides,
    refusal=depth_refusal,
    only_move_search=one_depth_if_timed,
    tags=TAGS,
)
