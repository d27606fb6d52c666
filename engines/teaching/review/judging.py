"""Judges a move that was played: by the solver, or by its score against the best move's in the same tree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from math import sqrt
from statistics import fmean
from typing import TYPE_CHECKING

from engines.algorithms.base import Player, Search
from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.options import MAX_DEPTH
from engines.catalog import player_named
from engines.inspection.score import Score
from engines.inspection.snapshot import Node, OpenNodes
from engines.inspection.statistics import Tally
from engines.model.game import GameDefinition, Position
from engines.model.game_tree import Turn
from engines.rules import CHANCE, DRAW
from engines.runtime.kernels import KernelSupplier
from engines.teaching.advantage import default_evaluation
from engines.teaching.truth import OUTCOMES, Truth, short_result

if TYPE_CHECKING:
    from engines.algorithms.solver.results import ExactResult

SEED = 0
UNCOMPILED_SHARE = 20  # a plug-in's rules are never compiled, so its budget of nodes is divided by this
FAR_AHEAD = 0.5  # on a card's scale
PROOF_NODES = 2000  # to see whether a move that MCTS judges forces a result
STANDARD_ERRORS = 2  # a difference between two means of up to so many is put down to chance


@dataclass(frozen=True)
class Effort:
    name: str
    nodes: int  # for each move
    trials: int  # for each move, where minimax does not apply


EFFORTS = (Effort("Quick", 100_000, 300), Effort("Normal", 600_000, 1500), Effort("Deep", 6_000_000, 10_000))


class Grade(Enum):
    FORCED = "forced"
    UNCLEAR = "unclear"  # the search saw too little to say
    BEST = "best"
    GOOD = "good"
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"
    MISSED_WIN = "missed win"


MARKS = {Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}


@dataclass(frozen=True)
class Choice:
    """A root move, with the result that its card shows or that the solver found."""

    move: int
    result: Score | Tally | ExactResult
    sure_result: int | None = None  # if it is proven: 1 for a win, 0 for a draw and −1 for a loss
    is_far_off: bool = False  # that end is near the search's horizon, so a slower one might be missed

    @property
    def worth(self) -> float:
        """From −1, a sure loss, to +1, a sure win."""
        if self.sure_result is not None:
            return self.sure_result
        if isinstance(self.result, Score):
            return min(max(self.result.card, -1), 1)
        return 2 * self.expected_result - 1

    @property
    def expected_result(self) -> float:
        """From 0, a sure loss, to 1, a sure win. A draw counts as a half."""
        if self.sure_result is not None:
            return (self.sure_result + 1) / 2
        if isinstance(self.result, Tally):
            return self.result.mean
        assert isinstance(self.result, Score)
        return self.result.evaluation.expected_result(self.result.value)

    @property
    def text(self) -> str:
        if isinstance(self.result, Tally):
            return self.result.headline()
        return self.result.text() if isinstance(self.result, Score) else short_result(self.result)

    @property
    def short_text(self) -> str:
        """For a square of the board, which has no room for the solver's distance."""
        return self.text if isinstance(self.result, Score | Tally) else OUTCOMES[self.result.outcome]

    @property
    def wins(self) -> bool:
        return self.sure_result == 1

    @property
    def loses(self) -> bool:
        return self.sure_result == -1

    @property
    def draws(self) -> bool:
        return self.sure_result == 0


@dataclass(frozen=True)
class Judgement:
    grade: Grade
    mark: str = ""  # "?!", "?" or "??"
    played: Choice | None = None  # None if the move was forced, or the search never tried it
    best: Choice | None = None
    depth: int = 0  # that both were searched to; 0 for MCTS and for the solver
    truth: Truth | None = field(default=None, compare=False)  # if the solver judged it

    @property
    def loss(self) -> float:
        """How much lower the expected result is than after the best move."""
        if self.best is None or self.played is None:
            return 0.0
        return max(0.0, round(self.best.expected_result - self.played.expected_result, 2))

    @property
    def better(self) -> Choice | None:
        return None if self.grade in (Grade.FORCED, Grade.UNCLEAR, Grade.BEST) else self.best


FORCED = Judgement(Grade.FORCED)


@dataclass(frozen=True)
class Summary:
    """Of one side's moves."""

    counts: Counter[Grade]
    choices: int  # the moves that were neither forced nor unclear
    mean_loss: float

    @classmethod
    def of(cls, judgements: Sequence[Judgement]) -> Summary:
        losses = [each.loss for each in judgements if each.grade not in (Grade.FORCED, Grade.UNCLEAR)]
        return cls(Counter(each.grade for each in judgements), len(losses), fmean(losses or [0]))


def thresholds(game: GameDefinition) -> dict[Grade, float]:
    """The least loss for each fault. Dice even things out, so there a single move can lose far less."""
    losses = (0.03, 0.06, 0.09) if game.has_dice else (0.05, 0.10, 0.15)
    return dict(zip(MARKS, losses, strict=True))


def uses_trials(game: GameDefinition) -> bool:
    """Minimax needs two sides; and with dice but no evaluation, it would never see far enough."""
    return len(game.sides) > 2 or (game.has_dice and default_evaluation(game) is None)


def nodes_for(game: GameDefinition, effort: Effort) -> int:
    return effort.nodes if game.binding.look_up("COMPILABLE") else effort.nodes // UNCOMPILED_SHARE


def reviewer(game: GameDefinition, effort: Effort) -> Player:
    if uses_trials(game):
        return player_named(f"mcts:trials={effort.trials}", game)
    # The table would answer some nodes from deeper searches, and the two depths would no longer be the same.
    return player_named(f"deepening:depth={MAX_DEPTH},table=off", game)


def search_for(turn: Turn, effort: Effort, kernels: KernelSupplier) -> Search:
    """The search that judges a turn, not yet started. It knows the mover's roll and no later one."""
    game, played = turn.before.game, turn.after.last_move
    assert played is not None
    player = reviewer(game, effort)
    if uses_trials(game):
        return player.search(turn.before, SEED, kernels)
    from engines.teaching.review.search import ReviewSearch  # start-up need not wait for the searches

    return ReviewSearch(turn.before, player, SEED, kernels, played, nodes_for(game, effort))


def solver_search_for(turn: Turn, kernels: KernelSupplier) -> Search:
    """The solver's search of a turn, not yet started. Its tree shows how the exact results arise."""
    return player_named("solver", turn.before.game).search(turn.before, SEED, kernels)


def is_forced(turn: Turn) -> bool:
    return len(turn.before.moves) == 1


def judge(turn: Turn, search: Search) -> Judgement:
    """`search` is the turn's `search_for`, once it has run."""
    if is_forced(turn):
        return FORCED
    snapshot = search.snapshot(OpenNodes())
    assert snapshot is not None and search.decision is not None
    choices = {node.move: _choice_at(node, snapshot.depth or 0) for node in snapshot.root.children}
    assert turn.after.last_move is not None
    played, best = choices.get(turn.after.last_move), choices[search.decision.move]
    if played is None or best is None:
        return Judgement(Grade.UNCLEAR)
    if isinstance(best.result, Tally):  # trials prove nothing, so a forced result has to be looked for
        played, best = (_with_proof(turn.before, each) for each in (played, best))
    if played.worth > best.worth:  # MCTS goes by visits, and another move may have the higher mean
        best = played
    grade, mark = _grade(turn.before.game, played, best)
    return Judgement(grade, mark, played, best, snapshot.depth or 0)


def judge_exactly(turn: Turn, results: Mapping[int, ExactResult]) -> Judgement:
    """By the solver's results for the position before the move. It is a fault only if the outcome changes."""
    move = turn.after.last_move
    assert move is not None
    truth = Truth(turn.before, results, move)
    played, best = (
        Choice(each, results[each], int(results[each].outcome)) for each in (move, truth.best_move)
    )
    grade = Grade.BLUNDER if truth.is_error(move) else Grade.BEST if best.move == move else Grade.GOOD
    return Judgement(grade, MARKS.get(grade, ""), played, best, truth=truth)


def _choice_at(node: Node, depth: int) -> Choice | None:
    if isinstance(node.stats, Tally):
        return Choice(node.move, node.stats)
    if (score := stats_of(node).score) is None:
        return None
    is_far_off = score.proven and 2 * score.plies_to_end > depth
    return Choice(node.move, score, _sure_result(node.position, score), is_far_off)


def _sure_result(after: Position, score: Score) -> int | None:
    if score.proven:
        return score.sign
    if score.estimated:
        return None
    if after.is_over or not after.game.has_dice:
        return 0 if score.value == 0 else None
    # A mean over the rolls is sure only if they all win or all lose: 0 may be an even chance.
    return score.sign if abs(score.value) >= _won_game(after.game) else None


def _won_game(game: GameDefinition) -> float:
    """What a win counts for in a mean over rolls, less a little for rounding."""
    return float(game.binding.look_up("SURE_WIN")) * (1 - 1e-9)


def _with_proof(before: Position, choice: Choice) -> Choice:
    """The choice with its sure result, if a small exhaustive search can prove one."""
    after = before.after(choice.move)
    winner = _sure_winner(after, PROOF_NODES)
    if winner is None:
        return choice
    result = 0 if winner == DRAW else 1 if winner == before.to_move else -1
    is_far_off = not after.is_over and _sure_winner(after, len(after.moves)) is None  # past the next move
    return replace(choice, sure_result=result, is_far_off=is_far_off)


def _sure_winner(position: Position, nodes: int) -> int | None:
    """Who wins, or DRAW, whatever the dice do, if a search of so many nodes can prove it."""
    if position.is_over:
        return position.winner
    if nodes < len(position.moves):
        return None
    share = (nodes - 1) // len(position.moves)
    winners = {_sure_winner(position.after(move), min(share, nodes // 2)) for move in position.moves}
    if position.to_move in winners and position.to_move != CHANCE:
        return position.to_move
    if position.to_move != CHANCE and DRAW in winners and None not in winners:
        return DRAW
    return winners.pop() if len(winners) == 1 else None


def _grade(game: GameDefinition, played: Choice, best: Choice) -> tuple[Grade, str]:
    has_no_evaluation = (
        isinstance(best.result, Score) and best.result.estimated and default_evaluation(game) is None
    )
    if played.worth == best.worth == 0 and has_no_evaluation:
        return Grade.UNCLEAR, ""
    if played.move == best.move:
        return Grade.BEST, ""
    blunder = Grade.BLUNDER, MARKS[Grade.BLUNDER]
    if best.wins and not played.wins and not _always_won(game, played):
        may_still_win = played.worth >= FAR_AHEAD and best.is_far_off
        return (Grade.MISSED_WIN, "?!") if may_still_win else blunder
    if played.loses and not best.loses and not (best.worth <= -FAR_AHEAD and played.is_far_off):
        return blunder
    loss = round(best.expected_result - played.expected_result - _margin_of_error(played, best), 2)
    faults = [grade for grade, least in thresholds(game).items() if loss >= least]
    if faults and best.draws:
        return blunder
    return (faults[-1], MARKS[faults[-1]]) if faults else (Grade.GOOD, "")


def _always_won(game: GameDefinition, choice: Choice) -> bool:
    """Whether every trial, or every roll, came to a win, though that is no proof."""
    if isinstance(choice.result, Tally):
        return choice.result.mean == 1 and not choice.loses
    return game.has_dice and isinstance(choice.result, Score) and choice.result.value >= _won_game(game)


def _margin_of_error(*choices: Choice) -> float:
    """How much of a difference between means may be chance. A trial's variance is a quarter at the most."""
    variance = sum(0.25 / each.result.visits for each in choices if isinstance(each.result, Tally))
    return STANDARD_ERRORS * sqrt(variance)
