"""Players worth comparing, and what can be said of two or three searches of one position."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engines.algorithms.base import Player, Search
from engines.algorithms.decision import Decision
from engines.algorithms.options import MAX_DEPTH, Choice, Number, Value
from engines.catalog import algorithms_for, player_named
from engines.inspection.words import duration, listed, percent
from engines.model.game import GameDefinition

NAMES = ("A", "B", "C")
SHARE_OF_TRIALS = 5  # a preset runs one in so many of the game's usual trials
SHORTEST_TIME = 0.0005  # seconds that can be measured well enough to compare
TO_A_DEPTH = "deepening:depth=1"  # so with no clock and no gambles; a preset sets the depth itself
TECHNIQUE_DEPTH = 2  # more than minimax's, since a reduction needs some depth to take off
NOTABLE_RATIO = 1.1  # a smaller difference in time is noise


@dataclass(frozen=True)
class Preset:
    name: str
    purpose: str
    specs: tuple[str, ...]
    extra_depth: int = 0

    def players(self, game: GameDefinition) -> list[Player]:
        """Each gets the depth and evaluation that the game gives minimax, so that even minimax ends soon."""
        players = []
        for spec in self.specs:
            player = player_named(spec, game)
            sizes: dict[str, Value]
            if count := player.algorithm.count_option:
                sizes = {count: max(1, player.settings[count] // SHARE_OF_TRIALS)}
            else:
                minimax = player_named("minimax", game).settings
                sizes = {
                    "depth": min(minimax["depth"] + self.extra_depth, MAX_DEPTH),
                    "eval": minimax["eval"],
                }
                if self.extra_depth:  # a gamble is only as good as the evaluation
                    del sizes["eval"]
            settings = {name: sizes.get(name, value) for name, value in player.settings.items()}
            players.append(replace(player, settings=settings))
        return players


PRESETS = (
    Preset("Pruning", "Minimax against alpha-beta", ("minimax", "alphabeta")),
    Preset("Best order", "Natural order against best first", ("alphabeta", "alphabeta:order=best")),
    Preset(
        "Three orders",
        "Shuffled, natural and best first",
        ("alphabeta:order=random", "alphabeta", "alphabeta:order=best"),
    ),
    Preset("Deepening", "Alpha-beta against iterative deepening to its depth", ("alphabeta", TO_A_DEPTH)),
    Preset("Traps", "Minimax against expectimax, which hopes for mistakes", ("minimax", "expectimax")),
    Preset("Two values of c", "MCTS that explores little, and a lot", ("mcts:c=0.25", "mcts:c=2")),
    Preset("Against MCTS", "Alpha-beta against Monte Carlo tree search", ("alphabeta", "mcts")),
)


def presets_for(game: GameDefinition) -> list[Preset]:
    algorithms = {algorithm.name for algorithm in algorithms_for(game)}
    return [each for each in PRESETS if {spec.partition(":")[0] for spec in each.specs} <= algorithms]


def technique_presets(game: GameDefinition) -> list[Preset]:
    """Iterative deepening without and with each of its techniques."""
    if not any(algorithm.name == "deepening" for algorithm in algorithms_for(game)):
        return []
    options = player_named(TO_A_DEPTH, game).options
    return [
        Preset(
            each.label,
            each.help,
            tuple(f"{TO_A_DEPTH},{each.name}={switch}" for switch in ("off", "on")),
            0 if game.has_dice else TECHNIQUE_DEPTH,  # with dice, each ply is hundreds of times the work
        )
        for each in options
        if isinstance(each, Choice) and each.is_switch
    ]


def another_player(players: Sequence[Player]) -> Player:
    """One to add to a comparison: the first of the presets' players that is not in it yet."""
    game = players[0].game
    offered = (player for preset in presets_for(game) for player in preset.players(game))
    return next((player for player in offered if player not in players), players[-1])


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


def caption(player: Player, compared: Sequence[Player]) -> str:
    """Its algorithm, the settings that differ from the other players', and its depth or trials."""
    limits = tuple(f"{each.name} = " for each in player.options if isinstance(each, Number) and each.is_limit)
    settings = dict.fromkeys(each for other in compared for each in differences(player, other))
    apart = [each for each in settings if not each.startswith(limits)]
    return " · ".join(filter(None, [player.algorithm.title, *apart, player.algorithm.summary(player)]))


def measured_time(search: Search) -> str:
    seconds = search.finished.seconds
    return f"{seconds * 1000:.2f} ms" if seconds < 0.01 else duration(seconds)


def summary(*compared: Search, timed: bool = True) -> str:
    """How two or three finished searches differ. They are called A, B and C."""
    searches = dict(zip(NAMES, compared, strict=False))
    if stopped := [name for name, search in searches.items() if search.finished.stopped_early]:
        who = f"{listed(stopped)} {'was' if len(stopped) == 1 else 'were'}"
        return f"{who} stopped early, so the figures are not those of a whole search."
    if by_rule := [name for name, search in searches.items() if search.steps == 0]:
        return f"{_choices(compared)} {listed(by_rule)} did not search: a rule gave the move."
    notes = [
        f"{name}'s time includes {search.uncounted_work}, which its node count leaves out."
        for name, search in searches.items()
        if search.uncounted_work
    ]
    decisions = [search.finished for search in compared]
    return " ".join([_choices(compared), _work(decisions), *([_times(decisions), *notes] if timed else [])])


def _move_name(search: Search) -> str:
    return search.position.after(search.finished.move).last_move_name


def _choices(searches: Sequence[Search]) -> str:
    scores = [search.finished.score for search in searches]
    exact = [(each.value, each.evaluation) for each in scores if each and each.is_exact]
    agree = exact.count(exact[0]) == len(searches) if exact else False
    moves = [_move_name(search) for search in searches]
    if len({search.finished.move for search in searches}) == 1:
        who = "Both" if len(searches) == 2 else "All"
        return f"{who} choose {moves[0]}{', with the same score' if agree else ''}."
    choices = [f"{name} chooses {move}" for name, move in zip(NAMES, moves, strict=False)]
    return f"{listed(choices)}{', which score the same' if agree else ''}."


def _work(decisions: Sequence[Decision]) -> str:
    named = list(zip(NAMES, decisions, strict=False))
    sampled = [
        f"{name} gave {'' if index else 'its choice '}{percent(each.tally.visits / each.trials)}"
        f"{'' if index else ' of its trials'} and reached depth {each.depth}"
        for index, (name, each) in enumerate(named)
        if each.tally and each.trials
    ]
    if len(sampled) == len(decisions):
        return f"{'; '.join(sampled)}."
    if any(each.trials for each in decisions):
        return "Their nodes are not alike: each one that MCTS adds costs it a playout."
    (fewer, name), *_, (more, other) = sorted((each.nodes, name) for name, each in named)
    if fewer == more:
        return "They visit equally many nodes."
    return f"{name} visits {_share(fewer / more)} as many nodes as {other}, {more - fewer:,} fewer."


def _share(share: float) -> str:
    return "under 0.1%" if share < 0.001 else "over 99.9%" if share > 0.999 else f"{share:.1%}"


def _times(decisions: Sequence[Decision]) -> str:
    named = list(zip(NAMES, decisions, strict=False))
    in_slow_mode = [name for name, each in named if not each.compiled]
    if 0 < len(in_slow_mode) < len(named):
        return f"Only {listed(in_slow_mode)} ran in slow mode, so the times cannot be compared."
    (quick, name), *between, (slow, other) = sorted((each.seconds, name) for name, each in named)
    how = f" ({'all' if between else 'both'} in slow mode)" if in_slow_mode else ""
    if slow < SHORTEST_TIME:
        return "They are too quick to time well."
    if slow <= quick * NOTABLE_RATIO or not quick:
        return f"They take about as long{how}."
    return f"{name} is {slow / quick:,.1f} times as fast{f' as {other}' if between else ''}{how}."
