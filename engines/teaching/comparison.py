"""Pairs of players worth comparing, and what can be said of two searches of one position."""

from dataclasses import dataclass, replace

from engines.algorithms.base import Player, Search
from engines.algorithms.decision import Decision
from engines.algorithms.options import Number, Value
from engines.catalog import algorithms_for, player_named
from engines.inspection.words import duration
from engines.model.game import GameDefinition

BRANCHING_DEFINITION = (
    "Effective branching is the b for which 1 + b + b² + … + bⁿ = nodes, over n levels of moves and rolls."
)
SHARE_OF_TRIALS = 5  # a preset runs one in so many of the game's usual trials
SHORTEST_TIME = 0.0005  # seconds that can be measured well enough to compare
NOTABLE_RATIO = 1.1  # a smaller difference in time is noise


@dataclass(frozen=True)
class Preset:
    name: str
    purpose: str
    specs: tuple[str, str]

    def players(self, game: GameDefinition) -> list[Player]:
        """Depth and evaluation are those that the game gives minimax, so that even it ends soon."""
        players = []
        for spec in self.specs:
            player = player_named(spec, game)
            sizes: dict[str, Value]
            if count := player.algorithm.count_option:
                sizes = {count: max(1, player.settings[count] // SHARE_OF_TRIALS)}
            else:
                minimax = player_named("minimax", game).settings
                sizes = {"depth": minimax["depth"], "eval": minimax["eval"], "time": None}
            settings = {name: sizes.get(name, value) for name, value in player.settings.items()}
            players.append(replace(player, settings=settings))
        return players


PRESETS = (
    Preset("Pruning", "Minimax against alpha-beta", ("minimax", "alphabeta")),
    Preset("Best order", "Natural order against best first", ("alphabeta", "alphabeta:order=best")),
    Preset("Random order", "Natural order against shuffled", ("alphabeta", "alphabeta:order=random")),
    Preset("Deepening", "Alpha-beta against iterative deepening to its depth", ("alphabeta", "deepening")),
    Preset("Two values of c", "MCTS that explores little, and a lot", ("mcts:c=0.25", "mcts:c=2")),
    Preset("Against MCTS", "Alpha-beta against Monte Carlo tree search", ("alphabeta", "mcts")),
)


def presets_for(game: GameDefinition) -> list[Preset]:
    algorithms = {algorithm.name for algorithm in algorithms_for(game)}
    return [each for each in PRESETS if {spec.partition(":")[0] for spec in each.specs} <= algorithms]


def effective_branching(nodes: int, depth: int) -> float | None:
    """How many moves each node would have, in a uniform tree of this depth with this many nodes."""
    if depth < 1 or nodes <= depth:
        return None
    low, high = 1.0, float(nodes ** (1 / depth))
    for _ in range(50):
        middle = (low + high) / 2
        if sum(middle**level for level in range(depth + 1)) < nodes:
            low = middle
        else:
            high = middle
    return low


def differences(player: Player, other: Player) -> list[str]:
    """The settings that tell a player from another with the same algorithm."""
    if player.algorithm is not other.algorithm:
        return []
    return [
        f"{name} = {_written(value)}"
        for name, value in player.settings.items()
        if value != other.settings[name]
    ]


def _written(value: Value) -> str:
    return "none" if value is None else value if isinstance(value, str) else f"{value:,}".removesuffix(".0")


def caption(player: Player, other: Player) -> str:
    """Its algorithm, what sets it apart, and its size."""
    limits = tuple(f"{each.name} = " for each in player.options if isinstance(each, Number) and each.is_limit)
    apart = [each for each in differences(player, other) if not each.startswith(limits)]
    return " · ".join(filter(None, [player.algorithm.title, *apart, player.algorithm.summary(player)]))


def figures(search: Search) -> dict[str, str]:
    """A finished search in numbers, by their headings."""
    decision = search.finished
    (nodes, levels), seconds = search.extent() or (0, 0), decision.seconds
    branching = effective_branching(nodes, levels)
    result = {"Score": decision.score.text() if decision.score else "–"}
    if decision.tally:
        result = {"Mean" if decision.trials else "Score": decision.tally.headline()}
    return {
        "Move": _move_name(search),
        **result,
        "Time": f"{seconds * 1000:.2f} ms" if seconds < 0.01 else duration(seconds),
        "Nodes": f"{decision.nodes:,}",
        "Trials" if decision.trials else "Leaves": f"{decision.leaves:,}",
        "Effective branching": f"{branching:.2f}, n = {levels}" if branching else "–",
    }


def summary(a: Search, b: Search) -> str:
    """How two finished searches differ. They are called A and B."""
    searches = {"A": a, "B": b}
    if stopped := [name for name, search in searches.items() if search.finished.stopped_early]:
        who = "Both were" if len(stopped) == 2 else f"{stopped[0]} was"
        return f"{who} stopped early, so the figures are not those of a whole search."
    if ruled := [name for name, search in searches.items() if search.steps == 0]:
        who = "Neither searched" if len(ruled) == 2 else f"{ruled[0]} did not search"
        return f"{_choices(a, b)} {who}: a rule gave the move."
    notes = [
        f"{name}'s time includes {search.uncounted_work}, which its node count leaves out."
        for name, search in searches.items()
        if search.uncounted_work
    ]
    return " ".join([_choices(a, b), _work(a.finished, b.finished), _times(a, b), *notes])


def _move_name(search: Search) -> str:
    return search.position.after(search.finished.move).last_move_name


def _choices(a: Search, b: Search) -> str:
    first, second = a.finished, b.finished
    scores = [(each.value, each.evaluation) for each in (first.score, second.score) if each and each.is_exact]
    agree = len(scores) == 2 and scores[0] == scores[1]
    if first.move == second.move:
        return f"Both choose {_move_name(a)}{', with the same score' if agree else ''}."
    return f"A chooses {_move_name(a)} and B {_move_name(b)}{', which score the same' if agree else ''}."


def _work(a: Decision, b: Decision) -> str:
    if a.tally and b.tally and a.trials and b.trials:
        return (
            f"A gave its choice {a.tally.visits / a.trials:.0%} of its trials and reached depth {a.depth}; "
            f"B gave {b.tally.visits / b.trials:.0%} and reached depth {b.depth}."
        )
    if a.trials or b.trials:
        return "Their nodes are not alike: each one that MCTS adds costs it a playout."
    if a.nodes == b.nodes:
        return "They visit equally many nodes."
    (fewer, name), (more, other) = sorted([(a.nodes, "A"), (b.nodes, "B")])
    return f"{name} visits {_share(fewer / more)} as many nodes as {other}, {more - fewer:,} fewer."


def _share(share: float) -> str:
    return "under 0.1%" if share < 0.001 else "over 99.9%" if share > 0.999 else f"{share:.1%}"


def _times(a: Search, b: Search) -> str:
    first, second = a.finished, b.finished
    if first.compiled != second.compiled:
        return f"Only {'A' if first.compiled else 'B'} ran compiled, so the times cannot be compared."
    (quick, name), (slow, _) = sorted([(first.seconds, "A"), (second.seconds, "B")])
    how = "" if first.compiled else " (both uncompiled)"
    if slow < SHORTEST_TIME:
        return "Both are too quick to time well."
    if slow <= quick * NOTABLE_RATIO or not quick:
        return f"They take about as long{how}."
    return f"{name} is {slow / quick:,.1f} times as fast{how}."
