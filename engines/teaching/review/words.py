"""What a review says: of one move, and of how it judges."""

from collections.abc import Iterable

from engines.inspection.score import Score
from engines.inspection.statistics import Tally
from engines.inspection.words import count_of, spoken
from engines.model.game import GameDefinition
from engines.model.game_tree import Turn
from engines.teaching.review.judging import (
    MARKS,
    Choice,
    Effort,
    Grade,
    Judgement,
    nodes_for,
    thresholds,
    uses_trials,
)
from engines.teaching.truth import OUTCOMES, Truth, what_it_does

SOLVER_SCALE = "Results are exact, and count plies. A move is marked if it makes the outcome worse."


def better_name(turn: Turn, judgement: Judgement) -> str:
    return turn.before.game.write_move(turn.before, judgement.better.move) if judgement.better else ""


def caption_before(turn: Turn, judgement: Judgement | None) -> str:
    """For a board that shows the position a move was chosen in."""
    side = turn.before.game.sides[turn.before.to_move]
    if judgement and judgement.mark:
        return f"Here {side} played {turn.name} {judgement.mark} Better: {better_name(turn, judgement)}"
    return f"Looking back: {side} is about to play {turn.name}."


def sentence(turn: Turn, judgement: Judgement) -> str:
    """Why the move has its grade, and what was better."""
    played, best = judgement.played, judgement.best
    if judgement.grade is Grade.FORCED:
        return "There was no other move."
    if judgement.truth:
        return _exact_sentence(judgement.truth)
    if played is None or best is None:
        return "The search never tried this move, so it cannot judge it."
    ahead = f"{count_of(judgement.depth, 'ply', 'plies')} ahead"
    if judgement.grade is Grade.UNCLEAR:
        return f"Looking {ahead}, the search sees no result for it, and this game has no evaluation to go by."
    this, other = spoken(turn.after), spoken(turn.before.after(best.move))
    opening = f"Looking {ahead}," if judgement.depth else "In random playouts,"
    if judgement.grade is Grade.BEST:
        # A move with few visits may have a higher mean.
        rest = "no move does better" if judgement.depth else "no move is surely better"
        return f"{opening} {this} {_outcome(played)}, and {rest}."
    facts = f"{opening} {this} {_outcome(played)}, whereas {other} {_outcome(best)}."
    return f"{facts} {_conclusion(turn.before.game, judgement, played, best)}".strip()


def _exact_sentence(truth: Truth) -> str:
    played, best = truth.chosen, truth.best_move
    assert played is not None
    facts = f"With perfect play, {truth.name(played)} {what_it_does(truth.results[played])}"
    if played == best:
        return f"{facts}, and no move does better."
    facts += f", whereas {truth.name(best)} {what_it_does(truth.results[best])}."
    if truth.keeps_result(played):
        return f"{facts} The result is the same."
    return f"{facts} That throws the {_at_stake(truth)} away: {truth.keeping_moves} would have kept it."


def _at_stake(truth: Truth) -> str:
    return OUTCOMES[truth.results[truth.best_move].outcome].lower()


def turning_point(judged: Iterable[tuple[Turn, Judgement]]) -> Turn | None:
    """The last move that, by the solver, changed the result."""
    return next((turn for turn, each in reversed(list(judged)) if each.truth and each.mark), None)


def turning_point_sentence(turn: Turn, judgement: Judgement, number: str) -> str:
    """`number` is the move's, as the list of moves has it."""
    assert judgement.truth is not None
    side, truth = turn.before.game.sides[turn.before.to_move], judgement.truth
    return (
        f"{side} threw the {_at_stake(truth)} away at move {number} with {spoken(turn.after)}; "
        f"{truth.keeping_moves} would have kept it."
    )


def _outcome(choice: Choice) -> str:
    result = choice.result
    assert isinstance(result, Score | Tally)
    if (choice.wins or choice.loses) and not (isinstance(result, Score) and result.proven):
        return f"{'wins' if choice.wins else 'loses'} by force"
    if isinstance(result, Tally):
        return f"scores {result.mean:.0%} in {count_of(result.visits, 'trial')}"  # a draw has its share
    if result.proven:
        verb, plies = "wins" if choice.wins else "loses", result.plies_to_end
        return f"{verb} by force {count_of(plies, 'ply', 'plies')} later" if plies else f"{verb} at once"
    return "leads to a draw" if choice.draws else f"scores {choice.text}"


def _conclusion(game: GameDefinition, judgement: Judgement, played: Choice, best: Choice) -> str:
    if judgement.grade is Grade.MISSED_WIN:
        return "It is still far ahead, but no forced win is in sight after it; there may be a longer one."
    if judgement.grade is Grade.BLUNDER and best.wins:
        return "The win is gone." if played.loses or played.draws else "That gives up a certain win."
    if judgement.grade is Grade.BLUNDER and best.draws:
        return "That gives up a certain draw."
    if played.wins or best.loses:
        return "The result is the same."
    if judgement.grade is Grade.GOOD:
        return f"{'That' if judgement.depth else 'Allowing for chance, that'} is too close to be a fault."
    if played.loses:
        return "That one has no forced loss in sight."
    luck = ", averaged over the rolls to come" if game.has_dice and judgement.depth != 1 else ""
    fall = f"from {best.expected_result:.0%} to {played.expected_result:.0%}"
    return f"That takes the expected result {fall}{luck}."


def scale(game: GameDefinition) -> str:
    limits = ", ".join(f"{MARKS[grade]} from {least:.0%}" for grade, least in thresholds(game).items())
    return f"Loss is the fall in the expected result (a win is 100%): {limits}."


def budget(game: GameDefinition, effort: Effort) -> str:
    if uses_trials(game):
        return f"{effort.trials:,} trials for each move"
    return f"as deep as {nodes_for(game, effort):,} nodes go, for each move"
