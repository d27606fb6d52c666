"""A judgement as a `Verdict`, which is saved with the game, and back again.

Only numbers and the names of moves are kept. The sentences are made from them afresh.
"""

from collections.abc import Mapping
from math import isfinite
from typing import Any

from engines.errors import InputError
from engines.inspection.score import Bound, Score
from engines.inspection.statistics import Tally
from engines.model.game import Position
from engines.model.game_tree import Turn, Verdict
from engines.model.marks import MARKS, NAG_OF_SIGN
from engines.teaching.review.judging import EFFORTS, Choice, Effort, Grade, Judgement, judge_exactly

Facts = dict[str, str | int | float | bool]


def verdict_of(turn: Turn, judgement: Judgement, effort: Effort) -> Verdict:
    facts: Facts = {"grade": judgement.grade.value}
    if truth := judgement.truth:
        facts["solver"] = " ".join(str(truth.results[move].win_in or 0) for move in turn.before.moves)
    elif judgement.grade is not Grade.FORCED:
        facts |= {"effort": effort.name, "depth": judgement.depth}
        for role, choice in (("played", judgement.played), ("best", judgement.best)):
            if choice:
                facts |= {f"{role}_{key}": value for key, value in _facts_of(turn.before, choice).items()}
    return Verdict(NAG_OF_SIGN.get(judgement.mark, 0), facts)


def _facts_of(before: Position, choice: Choice) -> Facts:
    facts: Facts = {"move": before.game.write_move(before, choice.move), "far_off": choice.is_far_off}
    if choice.sure_result is not None:
        facts["sure"] = choice.sure_result
    if isinstance(result := choice.result, Tally):
        return facts | {"wins": float(result.wins), "visits": int(result.visits)}
    assert isinstance(result, Score)
    facts |= {"value": float(result.value), "evaluation": result.evaluation.name}
    return facts | {"bound": result.bound.value, "estimated": bool(result.estimated)}


def saved_effort(turn: Turn) -> Effort | None:
    name = turn.verdict.facts.get("effort") if turn.verdict else None
    return next((effort for effort in EFFORTS if effort.name == name), None)


def saved_judgement(turn: Turn) -> Judgement | None:
    """None unless the turn's verdict is whole. A file may hold anything, and the move can be judged again."""
    try:
        return _read(turn, turn.verdict) if turn.verdict else None
    except (KeyError, TypeError, ValueError, ArithmeticError, InputError):
        return None


def _read(turn: Turn, verdict: Verdict) -> Judgement | None:
    facts: Mapping[str, Any] = verdict.facts
    if "solver" in facts:
        from engines.algorithms.solver.results import ExactResult, Outcome  # start-up does not need it

        ends = zip(turn.before.moves, map(int, str(facts["solver"]).split()), strict=True)
        results = {move: ExactResult(Outcome((end > 0) - (end < 0)), abs(end)) for move, end in ends}
        return judge_exactly(turn, results)
    grade, mark = Grade(facts["grade"]), MARKS[verdict.nag].sign if verdict.nag else ""
    if grade in (Grade.FORCED, Grade.UNCLEAR) and "played_move" not in facts:
        return Judgement(grade)
    played, best = (_choice(turn.before, facts, role) for role in ("played", "best"))
    is_this_move = played.move == turn.after.last_move
    return Judgement(grade, mark, played, best, int(facts["depth"])) if is_this_move else None


def _choice(before: Position, facts: Mapping[str, Any], role: str) -> Choice:
    own = {key.removeprefix(f"{role}_"): value for key, value in facts.items() if key.startswith(role)}
    result: Score | Tally
    if "visits" in own:
        result = Tally(float(own["wins"]), int(own["visits"]))
        is_sound = 0 <= result.mean <= 1
    else:
        evaluation = {each.name: each for each in before.game.evaluations}[own["evaluation"]]
        result = Score(float(own["value"]), evaluation, Bound(own["bound"]), bool(own["estimated"]))
        is_sound = isfinite(result.value)
    if not is_sound or own.get("sure") not in (None, -1, 0, 1):
        raise ValueError(f"the {role} move's result is out of range")
    return Choice(
        before.game.read_move(before, str(own["move"])), result, own.get("sure"), bool(own["far_off"])
    )
