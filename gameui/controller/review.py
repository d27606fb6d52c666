"""Reviewing a game: each move is judged in the background."""

from weakref import WeakKeyDictionary, WeakSet, ref

from engines.algorithms.base import Search
from engines.errors import InputError, describe_error
from engines.model.game_tree import Turn
from engines.model.marks import sign_of
from engines.teaching.review.judging import (
    EFFORTS,
    FORCED,
    Effort,
    Judgement,
    Summary,
    is_forced,
    judge,
    judge_exactly,
    search_for,
    solver_search_for,
)
from engines.teaching.review.saving import saved_effort, saved_judgement, verdict_of
from engines.teaching.review.words import turning_point
from gameui.controller.play.open_game import OpenGame
from gameui.controller.play.open_games import OpenGames
from gameui.controller.play.searches import Searches
from gameui.controller.review_walk import Walk
from gameui.controller.search_task import SearchTask
from gameui.controller.solve_task import SolveTask


class _SearchingTask(SearchTask):
    """One turn's search, and then its judgement."""

    def __init__(self, turn: Turn, search: Search) -> None:
        self.turn = turn
        self.judgement: Judgement | None = None
        super().__init__(search, self._search_and_judge)

    def _search_and_judge(self) -> None:
        self.search.run()
        if not self.token.is_cancelled():
            self.judgement = judge(self.turn, self.search)


class _SolvingTask(SolveTask):
    """The exact results before one turn, and its judgement by them."""

    def __init__(self, turn: Turn, searches: Searches) -> None:
        self.turn = turn
        super().__init__(turn.before, searches)

    @property
    def judgement(self) -> Judgement | None:
        return judge_exactly(self.turn, self.result()) if self.has_results else None


class Review:
    """Once started, it keeps up with the game until it is stopped or another game is on the board.

    Each judgement is left on its turn as a verdict, which is saved with the game and read back from there.
    """

    def __init__(self, games: OpenGames, searches: Searches) -> None:
        self._games, self._searches = games, searches
        self.effort = EFFORTS[1]
        self.judgements: WeakKeyDictionary[Turn, Judgement] = WeakKeyDictionary()
        self.changes = 0  # to the judgements, so that a view knows when to lay itself out again
        self._failure: tuple[Turn, str] | None = None
        self._reviewed: OpenGame | None = None
        self._started: ref[OpenGame] | None = None  # the game that it was last started for
        # A cancelled one is kept until it ends, so that two never run at once.
        self._task: _SearchingTask | _SolvingTask | None = None
        self._too_hard_to_solve: WeakSet[Turn] = WeakSet()
        self._verdict_known: WeakSet[Turn] = WeakSet()  # those whose verdict was read or made here
        self.restored: WeakSet[Turn] = WeakSet()  # those whose judgement came from a saved game
        self._effort_read_from: ref[OpenGame] | None = None
        self._shown: tuple[Turn, Search] | None = None

    @property
    def _turns(self) -> list[Turn]:
        return self._games.current.line.turns

    @property
    def walk(self) -> Walk:
        return Walk(self._games.current.tree, self.mark_of)

    @property
    def is_possible(self) -> bool:
        return bool(self._turns) and self._games.current.game.is_playable

    @property
    def uses_solver(self) -> bool:
        return self._games.current.game.solver_rules is not None

    @property
    def turning_point(self) -> Turn | None:
        """Once the solver has judged every move: the last one that changed the result."""
        return turning_point((turn, self.judgements[turn]) for turn in self._turns) if self.is_exact else None

    @property
    def is_exact(self) -> bool:
        """Whether the solver has judged every move that was not forced."""
        judgements = map(self.judgements.get, self._turns)
        return self.uses_solver and all(each and (each.truth or each == FORCED) for each in judgements)

    @property
    def unjudged(self) -> list[Turn]:
        return [turn for turn in self._turns if turn not in self.judgements]

    @property
    def is_running(self) -> bool:
        return self._reviewed is self._games.current and bool(self.unjudged)

    @property
    def must_wait(self) -> bool:
        """Whether the game's own search is running.

        If it has a time limit, another search would weaken it.
        """
        is_analysing = self._games.current.place is not None  # that search plays no move, and runs for long
        return self._task is None and self._searches.is_running and not is_analysing

    @property
    def error(self) -> str:
        """Why it stopped, for as long as the move that it stopped at is part of the game."""
        return self._failure[1] if self._failure and self._failure[0] in self._turns else ""

    @property
    def is_uncompiled(self) -> bool:
        """Whether the search under way is slow because its code is still being compiled."""
        if isinstance(task := self._task, _SolvingTask):
            return task.awaits_compiler
        return bool(task and task.search.is_uncompiled and self._searches.compiler.busy)

    def mark_of(self, turn: Turn) -> str:
        """The review's own mark, whatever a person or a file has put on the move."""
        return sign_of(turn.verdict.nag) if turn.verdict and turn.verdict.nag else ""

    def summary(self, side: int) -> Summary:
        turns = (turn for turn in self._turns if turn.before.to_move == side)
        return Summary.of([self.judgements[turn] for turn in turns if turn in self.judgements])

    def start(self) -> None:
        if self.is_possible:
            self._reviewed, self._failure = self._games.current, None
            self._started = ref(self._reviewed)

    def start_unless_stopped(self) -> None:
        """Start, unless this game's review has been started before and then stopped."""
        if self._started is None or self._started() is not self._games.current:
            self.start()

    def stop(self) -> None:
        """Keep the judgements so far; `start` goes on from there."""
        self._reviewed = None
        if self._task:
            self._task.cancel()

    def set_effort(self, effort: Effort) -> None:
        """Judgements of different efforts are never mixed, so a review that had begun begins again."""
        if effort is not self.effort:
            had_begun = self._reviewed is self._games.current
            self.stop()
            self.effort, self.changes = effort, self.changes + 1
            self._clear_judgements()
            for turn in self._games.current.tree.root.descendants():
                turn.verdict = None
            self._games.current.tree.note_change()
            if had_begun:
                self.start()

    def show_tree(self, turn: Turn) -> None:
        """Grow the tree that judges this turn, in place of any that chose it."""
        if self._is_for_solver(turn):
            search = solver_search_for(turn, self._searches.kernels)
        else:
            search = search_for(turn, self.effort, self._searches.kernels)
        self._searches.past.run(search)
        self._searches.explorer.show(search)
        self._shown = (turn, search)

    def turn_judged_by(self, search: Search | None) -> Turn | None:
        """The turn, if this is a review's tree and not a player's."""
        return self._shown[0] if self._shown and self._shown[1] is search else None

    def update(self) -> None:
        """Call once a frame."""
        task = self._task
        if self._shown and self._shown[1] is not self._searches.explorer.search:
            self._shown = None
        if self._reviewed is not self._games.current:
            self.stop()
        self._read_verdicts()
        if task and not task.token.is_cancelled() and task.judgement and task.done():
            self._task = None
            self._record(task.turn, task.judgement)
        elif task:
            if task.turn not in self._turns or (
                isinstance(task, _SearchingTask) and task.search.could_be_faster
            ):
                task.cancel()
            if task.done():
                self._end_without_judgement(task)
        if self._task is None and self.is_running and not self.must_wait:
            self._begin(self.unjudged[0])

    def close(self) -> None:
        self.stop()
        if self._task:
            self._task.wait(seconds=1)

    def _is_for_solver(self, turn: Turn) -> bool:
        return self.uses_solver and turn not in self._too_hard_to_solve

    def _begin(self, turn: Turn) -> None:
        if is_forced(turn):
            self._record(turn, FORCED)
        elif self._is_for_solver(turn):
            self._task = _SolvingTask(turn, self._searches)
        else:
            self._task = _SearchingTask(turn, search_for(turn, self.effort, self._searches.kernels))

    def _end_without_judgement(self, task: _SearchingTask | _SolvingTask) -> None:
        if task.token.is_cancelled():
            self._task = None
        elif isinstance(task, _SolvingTask) and isinstance(task.error, InputError):
            self._task = None
            self._too_hard_to_solve.add(task.turn)
        elif task.error:
            self._task = None
            self.stop()
            cause = describe_error(task.error)
            self._failure = (task.turn, f"The review stopped at {task.turn.name}: {cause}")

    def _record(self, turn: Turn, judgement: Judgement) -> None:
        self.judgements[turn], turn.verdict = judgement, verdict_of(turn, judgement, self.effort)
        self._verdict_known.add(turn)
        self._games.current.tree.note_change()
        self.changes += 1

    def _clear_judgements(self) -> None:
        """Those of other games are read again from their verdicts, when those games are next shown."""
        for each in (self.judgements, self._verdict_known, self.restored):
            each.clear()

    def _read_verdicts(self) -> None:
        """Restore the judgements, and their effort, of a game that was reviewed before."""
        game, judged = self._games.current, [turn for turn in self._turns if turn.verdict]
        if self._effort_read_from is None or self._effort_read_from() is not game:
            self._effort_read_from = ref(game)
            if (effort := next(filter(None, map(saved_effort, judged)), self.effort)) is not self.effort:
                self.effort = effort
                self._clear_judgements()
        for turn in (turn for turn in judged if turn not in self._verdict_known):
            self._verdict_known.add(turn)
            judgement = saved_judgement(turn)
            # In a game with a solver, a judgement by search is not restored: the solver is tried again.
            if judgement and (judgement.truth or judgement == FORCED or not self.uses_solver):
                self.judgements[turn] = judgement
                self.restored.add(turn)
                self.changes += 1
