"""Minimax, negamax and alpha-beta as players: their names and options."""

from dataclasses import replace

from engines.algorithms.base import Algorithm, Player, Search, lazy_import
from engines.algorithms.direct import DirectChoice, first_that_applies
from engines.algorithms.options import MAX_DEPTH, Choice, Number, Option, evaluation_option
from engines.model.game import GameDefinition, Position
from engines.runtime.kernels import KernelSupplier

RUNNER = "engines.algorithms.depth_first.runner"
DEEPEST_ON_SLIDER = 14

BOOK = Choice("book", "Opening book", "Play the first moves from memory, without a search.", ("on", "off"))
ORDER = Choice(
    "order",
    "Move order",
    "The sooner a good move is tried, the more is pruned. To show the best case, "
    "“best” finds each best move first with a search that is not counted.",
    ("natural", "best", "random"),
)
ORDER_IN_TEXTBOOK = replace(ORDER, choices=(*ORDER.choices, "static"))  # by the static values written in it
EQUALITY = Choice(
    "equality", "When α = β", "Courses differ on whether a tie is enough to cut.", ("prune", "keep")
)
FAIL = Choice(
    "fail",
    "Fail",
    "Soft returns the best value seen; hard never returns one outside α and β.",
    ("soft", "hard"),
)


def has_two_sides(game: GameDefinition) -> bool:
    """Minimax needs one side's gain to be the other's loss."""
    return len(game.sides) == 2


def depth_and_evaluation(game: GameDefinition) -> list[Option]:
    last = game.longest_game or DEEPEST_ON_SLIDER
    stops = (*range(1, min(last, DEEPEST_ON_SLIDER + 1)), last)
    return [
        Number("depth", "Depth", "How many moves to look ahead.", 3, 1, MAX_DEPTH, stops, is_limit=True),
        evaluation_option(game, "the search stops"),
    ]


def alphabeta_options(game: GameDefinition) -> list[Option]:
    return [*depth_and_evaluation(game), ORDER_IN_TEXTBOOK if game.has_payoffs else ORDER, EQUALITY, FAIL]


def depth_refusal(player: Player, position: Position) -> str:
    depth = player.settings["depth"]
    missing = position.game.missing_evaluation(position, depth)
    return f"depth {depth} stops at {missing}" if missing else ""


def depth_summary(player: Player) -> str:
    depth, longest = player.settings["depth"], player.game.longest_game
    return "to the end" if longest and depth >= longest else f"depth {depth}"


def negamax_search(position: Position, player: Player, seed: int, kernels: KernelSupplier) -> Search:
    from engines.algorithms.depth_first.runner import NegamaxSearch

    if player.settings["book"] == "on" and (rule := first_that_applies(player.game.book, position)):
        return DirectChoice(position, player, seed, kernels, rule)
    return NegamaxSearch(position, player, seed, kernels)


MINIMAX = Algorithm(
    "minimax",
    "Minimax",
    "Looks at every move, and assumes that both sides play their best.",
    lazy_import(RUNNER, "MinimaxSearch"),
    depth_and_evaluation,
    depth_summary,
    lazy_import(RUNNER, "MinimaxSearch.source"),
    fits=has_two_sides,
    refusal=depth_refusal,
)
NEGAMAX = Algorithm(
    "negamax",
    "Negamax",
    "Minimax with one rule for both sides. It stops as soon as it finds a win.",
    negamax_search,
    lambda game: [*depth_and_evaluation(game), BOOK],
    depth_summary,
    lazy_import(RUNNER, "NegamaxSearch.source"),
    fits=has_two_sides,
    refusal=depth_refusal,
)
ALPHABETA = Algorithm(
    "alphabeta",
    "Alpha-beta",
    "Gets minimax's answer, but skips the moves that cannot matter.",
    lazy_import(RUNNER, "AlphaBetaSearch"),
    alphabeta_options,
    depth_summary,
    lazy_import(RUNNER, "AlphaBetaSearch.source"),
    fits=has_two_sides,
    refusal=depth_refusal,
)
