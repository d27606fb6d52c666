"""Has each move of the game searched and judged, one after another, away from the drawing thread."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from engines.algorithms.base import Search
from engines.errors import describe_error
from engines.model.match import Match, Turn
from engines.teaching.review.judging import (
    EFFORTS,
    FORCED,
    Effort,
    Judgement,
    Summary,
    is_forced,
    judge,
    search_for,
)
from gameui.controller.job import Job
from gameui.controller.review.walk import Walk

if TYPE_CHECKING:
    from gameui.controller.play.session import Session


class _Hearing:
    """One turn's search, and the judgement that its thread leaves behind."""

    def __init__(self, turn: Turn, search: Search) -> None:
        self.turn, self.search, self.is_wanted = turn, search, True
        self.judgement: Judgement | None = None
        self.job = Job(search, self._work)

    def _work(self) -> None:
        self.search.run()
        if self.is_wanted:
            self.judgement = judge(self.turn, self.search)

    def drop(self) -> None:
        self.is_wanted = False
        self.job.cancel()


class Review:
    """Once started, it keeps up with the game until it is stopped or another game is on the board."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.effort = EFFORTS[1]
        self.judgements: WeakKeyDictionary[Turn, Judgement] = WeakKeyDictionary()
        self.walk = Walk(session, self.mark_of)
        self._failure: tuple[Turn, str] | None = None
        self.changes = 0  # to the judgements, so that a view knows when to lay itself out again
        self.wants_tab = False
        self._match: Match | None = None  # that is being reviewed
        self._hearing: _Hearing | None = None  # a dropped one is kept until it ends, so two never run at once
        self._tree: tuple[Turn, Search] | None = None

    @property
    def is_possible(self) -> bool:
        return self._session.match.can_undo and self._session.game.is_playable

    @property
    def waiting(self) -> list[Turn]:
        return [turn for turn in self._session.match.turns if turn not in self.judgements]

    @property
    def is_running(self) -> bool:
        return self._match is self._session.match and bool(self.waiting)

    @property
    def must_wait(self) -> bool:
        """The game's own search comes first: against the clock, it would be the weaker for sharing."""
        return self._hearing is None and self._session.is_searching

    @property
    def error(self) -> str:
        """Why it stopped, for as long as the move that it stopped at is part of the game."""
        return self._failure[1] if self._failure and self._failure[0] in self._session.match.turns else ""

    @property
    def is_uncompiled(self) -> bool:
        """Whether the search under way is slow for want of code that is still being compiled."""
        return bool(self._hearing and self._hearing.search.is_uncompiled and self._session.compiler.busy)

    def mark_of(self, turn: Turn) -> str:
        return self.judgements[turn].mark if turn in self.judgements else ""

    def summary(self, side: int) -> Summary:
        turns = (turn for turn in self._session.match.turns if turn.before.to_move == side)
        return Summary.of([self.judgements[turn] for turn in turns if turn in self.judgements])

    def open(self) -> None:
        """Start, and ask for the Review tab."""
        if self.is_possible:
            self._session.explorer.visible = self.wants_tab = True
            self.start()

    def start(self) -> None:
        if self.is_possible:
            self._match, self._failure = self._session.match, None

    def stop(self) -> None:
        """Keep the judgements so far; `start` goes on from there."""
        self._match = None
        if self._hearing:
            self._hearing.drop()

    def set_effort(self, effort: Effort) -> None:
        """Judgements of different efforts are never mixed, so a review that had begun begins again."""
        if effort is not self.effort:
            had_begun = self._match is self._session.match
            self.stop()
            self.effort, self.changes = effort, self.changes + 1
            self.judgements.clear()
            if had_begun:
                self.start()

    def show_tree(self, turn: Turn) -> None:
        """Grow the tree that judges this turn, in place of any that chose it."""
        session = self._session
        self.walk.go_to(turn, before=True)
        search = search_for(turn, self.effort, session.kernels)
        session.archive.stop()
        session.archive.job, self._tree = Job(search), (turn, search)
        session.explorer.show(search)

    def turn_judged_by(self, search: Search | None) -> Turn | None:
        """The turn, if this is a review's tree and not a player's."""
        return self._tree[0] if self._tree and self._tree[1] is search else None

    def update(self) -> None:
        """Call once a frame."""
        session, hearing = self._session, self._hearing
        self.walk.update()
        if self._tree and self._tree[1] is not session.explorer.search:
            self._tree = None
        if self._match is not session.match:
            self.stop()
        if hearing and hearing.job.done:
            self._hearing = None
            self._collect(hearing)
        elif hearing and (hearing.turn not in session.match.turns or self._could_be_faster(hearing.search)):
            hearing.drop()
        if self._hearing is None and self.is_running and not self.must_wait:
            self._begin(self.waiting[0])

    def close(self) -> None:
        self.stop()
        if self._hearing:
            self._hearing.job.wait(seconds=1)

    def _could_be_faster(self, search: Search) -> bool:
        source = search.player.source
        return search.is_uncompiled and source is not None and self._session.compiler.has_loaded(source)

    def _begin(self, turn: Turn) -> None:
        if is_forced(turn):
            self._note(turn, FORCED)
        else:
            self._hearing = _Hearing(turn, search_for(turn, self.effort, self._session.kernels))

    def _collect(self, hearing: _Hearing) -> None:
        if hearing.is_wanted and hearing.job.error:
            self.stop()
            cause = describe_error(hearing.job.error)
            self._failure = (hearing.turn, f"The review stopped at {hearing.turn.name}: {cause}")
        elif hearing.is_wanted and hearing.judgement:
            self._note(hearing.turn, hearing.judgement)

    def _note(self, turn: Turn, judgement: Judgement) -> None:
        self.judgements[turn] = judgement
        self.changes += 1
