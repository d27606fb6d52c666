"""How a game stood after each move, from −1 (the second player wins) to +1 (the first does)."""

from engines.algorithms.decision import Decision
from engines.inspection.score import Bound
from engines.model.evaluation import NO_EVALUATION, Evaluation
from engines.model.game import GameDefinition, Position
from engines.rules import DRAW, FIRST

OPPOSITE = {Bound.EXACT: Bound.EXACT, Bound.LOWER: Bound.UPPER, Bound.UPPER: Bound.LOWER}


def default_evaluation(game: GameDefinition) -> Evaluation | None:
    """The game's usual evaluation, if it has one."""
    return next((each for each in game.evaluations if each is not NO_EVALUATION), None)


def result_value(position: Position) -> float:
    """The advantage at the end of a finished game."""
    return 0 if position.winner == DRAW else 1 if position.winner == FIRST else -1


def searched_value(position: Position, decision: Decision) -> tuple[float, Bound] | None:
    """The advantage that a search expected from its move. An MCTS mean of m counts as 2m − 1."""
    score, bound = decision.score, Bound.EXACT
    if score and score.proven:
        value = 1.0 if score.value > 0 else -1.0
        # "A win, or better" is a win, whereas "a loss, or better" says nothing.
        if score.bound is (Bound.UPPER if value > 0 else Bound.LOWER):
            return None
    elif score and score.estimated and score.evaluation is NO_EVALUATION:
        return None  # its 0 means that it saw no end, and not that the game is level
    elif score:
        value, bound = score.card, score.bound
    elif decision.tally:
        if len(position.game.sides) > 2 and position.to_move != FIRST:
            return None  # one player's chances do not tell how the rest are shared
        value = 2 * decision.tally.mean - 1
    else:
        return None
    return (value, bound) if position.to_move == FIRST else (-value, OPPOSITE[bound])
