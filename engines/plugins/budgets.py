"""How deep, and for how many trials, a plug-in game can be searched in about a second.

The sizes come from a few seeded random games and not from a clock, so they are the same everywhere.
"""

from contextlib import suppress
from math import prod
from random import Random
from statistics import fmean

from engines.errors import PluginError
from engines.plugins.state import PluginState
from engines.rules import CHANCE, ONGOING

SAMPLE_GAMES, SAMPLE_PLIES = 6, 400
NODES, PLAYOUT_PLIES = 40_000, 100_000  # what uncompiled Python gets through in about a second
DEEPEST = 20
PRUNED_GROWTH = 0.8  # alpha-beta visits about this power of minimax's nodes
TRIALS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000)

Widths = list[int]  # for each move of a game: its alternatives, times those of the rolls that follow


def default_options(start: PluginState, has_dice: bool) -> dict[str, str]:
    random = Random(0)
    games, lengths = zip(*(_sample(start, random) for _ in range(SAMPLE_GAMES)), strict=True)
    full = _depth_within(NODES, games)
    pruned = full if has_dice else _depth_within(NODES ** (1 / PRUNED_GROWTH), games)
    trials = max(each for each in TRIALS if each == TRIALS[0] or each * fmean(lengths) <= PLAYOUT_PLIES)
    return {
        "minimax": f"depth={full}",
        "negamax": f"depth={full}",
        "alphabeta": f"depth={pruned}",
        "mcts": f"trials={trials},dice=chance" if has_dice else f"trials={trials}",
    }


def _sample(plugin_state: PluginState, random: Random) -> tuple[Widths, int]:
    widths: Widths = []
    with suppress(PluginError):  # it is reported if a real game or search comes to it
        while plugin_state.winner == ONGOING and plugin_state.plies < SAMPLE_PLIES:
            count = len(plugin_state.moves)
            if plugin_state.mover != CHANCE:
                widths.append(count)
            elif widths:
                widths[-1] *= count
            plugin_state = plugin_state.after(random.randrange(count))
    return widths, plugin_state.plies


def _depth_within(nodes: float, games: tuple[Widths, ...]) -> int:
    """A tree has about as many leaves as the product of the widths along a random path (Knuth, 1975)."""
    for depth in range(2, DEEPEST + 1):
        starts = range(max(map(len, games)))
        sizes = (fmean(min(prod(game[at : at + depth]), 1e18) for game in games) for at in starts)
        if any(size > nodes for size in sizes):
            return depth - 1
    return DEEPEST
