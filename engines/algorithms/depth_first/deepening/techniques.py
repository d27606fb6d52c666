"""The techniques of iterative deepening, as options. `Deepening` has a `use_` field for each."""

from collections.abc import Callable
from typing import NamedTuple

from engines.algorithms.options import Choice
from engines.model.evaluation import NO_EVALUATION
from engines.model.game import GameDefinition

ON, OFF = ("on", "off"), ("off", "on")  # the choices of a switch, by its default


class Technique(NamedTuple):
    option: Choice
    fits: Callable[[GameDefinition], bool] = lambda _game: True


def _has_rule(name: str) -> Callable[[GameDefinition], bool]:
    return lambda game: hasattr(game.rules, name)


def _may_gamble(game: GameDefinition) -> bool:
    """A textbook's tree is small, and is there to be solved exactly."""
    return not game.has_payoffs and any(each is not NO_EVALUATION for each in game.evaluations)


BASIC = (
    Technique(
        Choice("ordering", "Move ordering", "Try first the moves that did well at the depth before.", ON)
    ),
    Technique(
        Choice("table", "Table", "Remember positions, so that one reached twice is searched once.", ON)
    ),
    Technique(
        Choice(
            "quiescence",
            "Quiescence",
            "Follow forcing moves past the depth limit, until things are quiet.",
            ON,
        )
    ),
    Technique(
        Choice(
            "exchange", "Exchanges", "In quiescence, skip captures that plainly lose material. A gamble.", ON
        ),
        _has_rule("loses_exchange"),
    ),
    Technique(
        Choice("extension", "Extension", "Let a forced reply, such as one to a check, use up no depth.", OFF)
    ),
)
# A game switches these on for a search against the clock. To a fixed depth, they are off unless asked for.
FOR_SPEED = (
    Technique(
        Choice(
            "replies", "Replies", "Order quiet moves by how they have fared as replies to the last move.", OFF
        )
    ),
    Technique(
        Choice(
            "pvs",
            "PVS",
            "Principal variation search: first ask only whether a move beats the best so far. Exact.",
            OFF,
        )
    ),
    Technique(
        Choice(
            "aspiration", "Aspiration", "Start with a narrow window round the last depth's score. Exact.", OFF
        )
    ),
    Technique(
        Choice("star1", "Star1", "Skip the remaining rolls once they cannot change the choice. Exact.", OFF),
        lambda game: game.has_dice,
    ),
    Technique(
        Choice("null_move", "Null move", "Cut where even passing would be good enough. A gamble.", OFF),
        _has_rule("may_pass"),
    ),
    Technique(
        Choice("reductions", "Reductions", "Search late, quiet moves less deeply at first. A gamble.", OFF),
        _may_gamble,
    ),
    Technique(
        Choice(
            "futility",
            "Futility",
            "Near the depth limit, skip moves that are unlikely to matter. A gamble.",
            OFF,
        ),
        _may_gamble,
    ),
    Technique(
        Choice(
            "repetition", "Repetition", "Take a line that comes back to a position for a draw. A gamble.", OFF
        ),
        _has_rule("DRAWN_BY_REPETITION"),
    ),
)
TECHNIQUES = (*BASIC, *FOR_SPEED)
