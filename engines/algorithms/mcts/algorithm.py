"""Monte Carlo tree search as a player: its name and options."""

from dataclasses import replace

from engines.algorithms.base import Algorithm, Player, lazy_import
from engines.algorithms.options import MAX_TRIALS, TIME, Choice, Number, Option, evaluation_option
from engines.inspection.words import count_of
from engines.model.game import GameDefinition, Position

RUNNER = "engines.algorithms.mcts.runner"

TRIALS = Number(
    "trials",
    "Trials",
    "How many random games to play for each move.",
    default=1000,
    lowest=1,
    highest=MAX_TRIALS,
    stops=(*(digit * 10**power for power in range(1, 7) for digit in (1, 2, 5)), 10**7, None),
    is_limit=True,
)
EXPLORATION = Number(
    "c",
    "Exploration c",
    "Higher tries more of the moves; lower sticks to the best so far.",
    default=1.41,
    lowest=0.0,
    highest=100.0,
    stops=(0.0, 0.1, 0.25, 0.5, 0.7, 1.0, 1.41, 2.0, 3.0, 5.0, 10.0),
    is_basic=True,
)
FINAL = Choice(
    "final", "Choose by", "Play the most visited move, or the one with the best mean.", ("visits", "mean")
)
SOLVER = Choice(
    "solver", "Solver", "Back up proven wins and losses, and stop trying those moves.", ("off", "on")
)
CUTOFF = Number(
    "cutoff",
    "Playout cutoff",
    "Stop each playout after this many moves, and let the evaluation judge it.",
    default=None,
    lowest=0,
    highest=1000,
    stops=(0, 1, 2, 4, 8, 16, 32, 64, None),
)
DICE = Choice(
    "dice",
    "Dice",
    "Determinize fixes the coming rolls for some trials at a time; chance keeps every roll in the tree.",
    ("determinize", "chance"),
)
PER_SEED = Number(
    "per_seed",
    "Trials a seed",
    "How many trials share one set of fixed rolls. Automatic is a tenth of them, up to 100.",
    default=None,
    lowest=1,
    highest=MAX_TRIALS,
    stops=(None, 1, 10, 20, 50, 100, 200, 500, 1000, 10_000),
    unset="automatic",
)


def mcts_options(game: GameDefinition) -> list[Option]:
    dice: list[Option] = [DICE, PER_SEED] if game.has_dice else []
    return [
        TRIALS,
        replace(TIME, replaces=TRIALS.name),
        EXPLORATION,
        FINAL,
        # The solver proves wins and losses, and a game of payoffs has neither. With three players,
        # one who cannot win may choose who does, and then nothing is forced.
        replace(SOLVER, choices=("off",)) if game.has_payoffs or len(game.sides) != 2 else SOLVER,
        CUTOFF,
        evaluation_option(game, "a playout is cut off"),
        *dice,
    ]


def budget_summary(player: Player) -> str:
    trials, seconds = player.settings[TRIALS.name], player.time_limit
    limits = [count_of(trials, "trial") if trials else "", f"{seconds:g} s" if seconds else ""]
    return " or ".join(filter(None, limits)) or "until stopped"


def mcts_refusal(player: Player, position: Position) -> str:
    if position.game.has_infinite_payoff(position):
        return "MCTS takes means, so it cannot search a tree with an infinite leaf; use a large number"
    _, visits = position.game.binding.look_up("starting_counts")(position.state, position.to_move)
    if visits and player.settings.get(DICE.name) == "determinize":
        return "dice=determinize would throw away the counts that are given; use dice=chance"
    return ""


MCTS = Algorithm(
    "mcts",
    "MCTS",
    "Plays many random games, and more of them where it looks good.",
    lazy_import(RUNNER, "MonteCarloSearch"),
    mcts_options,
    budget_summary,
    lazy_import(RUNNER, "MonteCarloSearch.source"),
    only_move_search=lazy_import(RUNNER, "ForcedMove"),
    refusal=mcts_refusal,
    count_option=TRIALS.name,
    payoff_note="The highest leaf counts as a win for MAX, and the lowest as a loss.",
    transcript_source=lazy_import("engines.algorithms.mcts.transcript", "measuring_source"),
)
