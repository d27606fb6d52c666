"""Every kind of player, with its options."""

from dataclasses import replace

from engines.algorithms.base import Algorithm, Player, Search
from engines.algorithms.depth_first.deepening_runner import DeepeningSearch
from engines.algorithms.depth_first.runner import AlphaBetaSearch, MinimaxSearch, NegamaxSearch
from engines.algorithms.direct import ANY_MOVE, ONLY_MOVE, DirectChoice, first_that_applies
from engines.algorithms.mcts.runner import MOST_TRIALS, MonteCarloSearch
from engines.algorithms.options import Choice, Number, Option, Text
from engines.algorithms.trained.options import DATABASE, THRESHOLD
from engines.algorithms.trained.runner import TrainedSearch
from engines.algorithms.trained.training import why_untrainable
from engines.inspection.score import plain_number
from engines.model.definition import GameDefinition
from engines.model.position import Position
from engines.runtime.kernels import KernelSupplier

MAX_DEPTH = 64
DEEPEST_ON_SLIDER = 14

NAME = Text("name", "Name", "What to call this player.")
BOOK = Choice("book", "Opening book", "Play the first moves from memory, without a search.", ("on", "off"))
ORDER = Choice(
    "order",
    "Move order",
    "The sooner a good move is tried, the more is pruned. To show the best case, "
    "“best” finds each best move first with a search that is not counted.",
    ("natural", "best", "random"),
)
EQUALITY = Choice(
    "equality", "When α = β", "Courses differ on whether a tie is enough to cut.", ("prune", "keep")
)
FAIL = Choice(
    "fail",
    "Fail",
    "Soft returns the best value seen; hard never returns one outside α and β.",
    ("soft", "hard"),
)
TRIALS = Number(
    "trials",
    "Trials",
    "How many random games to play for each move.",
    default=1000,
    lowest=1,
    highest=MOST_TRIALS,
    stops=(*(digit * 10**power for power in range(1, 7) for digit in (1, 2, 5)), 10**7, None),
)
TIME = Number(
    "time",
    "Seconds",
    "Stop after this long.",
    default=None,
    lowest=0.001,
    highest=3600.0,
    stops=(0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0, 15.0, 30.0, 60.0, None),
)
EXPLORATION = Number(
    "c",
    "Exploration c",
    "Higher tries more of the moves; lower sticks to the best so far.",
    default=1.41,
    lowest=0.0,
    highest=100.0,
    stops=(0.0, 0.1, 0.25, 0.5, 0.7, 1.0, 1.41, 2.0, 3.0, 5.0, 10.0),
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
    highest=MOST_TRIALS,
    stops=(None, 1, 10, 20, 50, 100, 200, 500, 1000, 10_000),
    unset="automatic",
)
TECHNIQUES = (
    Choice(
        "ordering", "Move ordering", "Try first the moves that did well at the depth before.", ("on", "off")
    ),
    Choice(
        "table", "Table", "Remember positions, so that one reached twice is searched once.", ("on", "off")
    ),
    Choice(
        "quiescence",
        "Quiescence",
        "Follow forcing moves past the depth limit, until things are quiet.",
        ("on", "off"),
    ),
    Choice(
        "extension",
        "Extension",
        "Let a forced reply, such as one to a check, use up no depth.",
        ("off", "on"),
    ),
)


def has_two_sides(game: GameDefinition) -> bool:
    """Minimax needs one side's gain to be the other's loss."""
    return len(game.sides) == 2


def evaluation_option(game: GameDefinition, when: str) -> Choice:
    names = tuple(evaluation.name for evaluation in game.evaluations)
    return Choice("eval", "Evaluation", f"How to score a position where {when}.", names)


def deepening_options(game: GameDefinition) -> list[Option]:
    stops = (*range(1, DEEPEST_ON_SLIDER + 1), 20, 30, MAX_DEPTH)
    depth = Number(
        "depth", "Greatest depth", "Stop here, even if there is time left.", MAX_DEPTH, 1, MAX_DEPTH, stops
    )
    return [replace(TIME, default=1.0), depth, evaluation_option(game, "the search stops"), *TECHNIQUES]


def mcts_options(game: GameDefinition) -> list[Option]:
    dice: list[Option] = [DICE, PER_SEED] if game.binding.look_up("HAS_DICE") else []
    return [
        TRIALS,
        TIME,
        EXPLORATION,
        FINAL,
        # The solver proves wins and losses, and a game of payoffs has neither. With three players,
        # one who cannot win may choose who does, and then nothing is forced.
        replace(SOLVER, choices=("off",)) if game.has_payoffs or not has_two_sides(game) else SOLVER,
        CUTOFF,
        evaluation_option(game, "a playout is cut off"),
        *dice,
    ]


def depth_and_evaluation(game: GameDefinition) -> list[Option]:
    last = game.longest_game or DEEPEST_ON_SLIDER
    stops = (*range(1, min(last, DEEPEST_ON_SLIDER + 1)), last)
    return [
        Number("depth", "Depth", "How many moves to look ahead.", 3, 1, MAX_DEPTH, stops),
        evaluation_option(game, "the search stops"),
    ]


def depth_summary(player: Player) -> str:
    depth, longest = player.settings["depth"], player.game.longest_game
    return "to the end" if longest and depth >= longest else f"depth {depth}"


def budget_summary(player: Player) -> str:
    trials, depth, seconds = (player.settings.get(name) for name in ("trials", "depth", "time"))
    limits = [
        f"{trials:,} trial{'s' * (trials > 1)}" if trials else "",
        f"depth {depth}" if depth and depth < MAX_DEPTH else "",
        f"{seconds:g} s" if seconds else "",
    ]
    return " or ".join(filter(None, limits)) or "until stopped"


def random_search(position: Position, player: Player, seed: int, kernels: KernelSupplier) -> Search:
    return DirectChoice(position, player, seed, kernels, ANY_MOVE)


def perfect_search(position: Position, player: Player, seed: int, kernels: KernelSupplier) -> Search:
    rule = first_that_applies(player.game.strategy, position)
    assert rule is not None
    return DirectChoice(position, player, seed, kernels, rule)


def negamax_search(position: Position, player: Player, seed: int, kernels: KernelSupplier) -> Search:
    if player.settings["book"] == "on" and (rule := first_that_applies(player.game.book, position)):
        return DirectChoice(position, player, seed, kernels, rule)
    return NegamaxSearch(position, player, seed, kernels)


def no_search(position: Position, player: Player, seed: int, kernels: KernelSupplier) -> Search:
    return DirectChoice(position, player, seed, kernels, ONLY_MOVE)


def one_depth_if_timed(position: Position, player: Player, seed: int, kernels: KernelSupplier) -> Search:
    return DeepeningSearch(position, player, seed, kernels, 1 if player.settings["time"] else None)


ALGORITHMS = (
    Algorithm("human", "You", "A person at the mouse or keyboard.", None, lambda _game: [NAME]),
    Algorithm("random", "Random", "Plays any legal move.", random_search),
    Algorithm(
        "perfect",
        "Perfect",
        "Follows eight rules of thumb, in order, and never loses.",
        perfect_search,
        fits=lambda game: bool(game.strategy),
    ),
    Algorithm(
        "minimax",
        "Minimax",
        "Looks at every move, and assumes that both sides play their best.",
        MinimaxSearch,
        depth_and_evaluation,
        depth_summary,
        MinimaxSearch.source,
        fits=has_two_sides,
    ),
    Algorithm(
        "negamax",
        "Negamax",
        "Minimax with one rule for both sides. It stops as soon as it finds a win.",
        negamax_search,
        lambda game: [*depth_and_evaluation(game), BOOK],
        depth_summary,
        NegamaxSearch.source,
        fits=has_two_sides,
    ),
    Algorithm(
        "alphabeta",
        "Alpha-beta",
        "Gets minimax's answer, but skips the moves that cannot matter.",
        AlphaBetaSearch,
        lambda game: [*depth_and_evaluation(game), ORDER, EQUALITY, FAIL],
        depth_summary,
        AlphaBetaSearch.source,
        fits=has_two_sides,
    ),
    Algorithm(
        "deepening",
        "Deepening",
        "Alpha-beta, deeper and deeper until time is up. The strong player.",
        DeepeningSearch,
        deepening_options,
        budget_summary,
        DeepeningSearch.source,
        fits=has_two_sides,
        only_move_search=one_depth_if_timed,
    ),
    Algorithm(
        "mcts",
        "MCTS",
        "Plays many random games, and more of them where it looks good.",
        MonteCarloSearch,
        mcts_options,
        budget_summary,
        MonteCarloSearch.source,
        only_move_search=no_search,
    ),
    Algorithm(
        "trained",
        "Trained",
        "Plays what did best in the random games that it has stored.",
        TrainedSearch,
        lambda _game: [THRESHOLD, DATABASE],
        lambda player: f"threshold {plain_number(player.settings['threshold'])}",
        fits=lambda game: why_untrainable(game) is None,
    ),
)
