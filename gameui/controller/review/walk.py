"""Walking through a game, from its starting position to its last."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engines.model.match import Turn

if TYPE_CHECKING:
    from gameui.controller.play.session import Session


class Walk:
    """It stops after every move. It also stops before the first, and before each that has a mark."""

    def __init__(self, session: Session, mark_of: Callable[[Turn], str]) -> None:
        self._session, self._mark_of = session, mark_of
        self._before: Turn | None = None

    @property
    def turn(self) -> Turn | None:
        """The move in question."""
        return self._session.looked_at or next(reversed(self._session.match.turns), None)

    @property
    def is_before(self) -> bool:
        """Whether the board shows the position that the move was chosen in."""
        return self._before is not None and self._before is self._session.looked_at

    def update(self) -> None:
        if not self.is_before:
            self._before = None

    def go_to(self, turn: Turn, before: bool = False) -> None:
        session = self._session
        session.preview.dismiss()
        self._before = turn if before else None
        if turn is session.match.turns[-1] and not before:
            session.look_back(None)
        else:
            session.look_back(turn)
            session.looked_at = turn  # even the latest, since the board is not to show the game

    def look_at(self, turn: Turn) -> None:
        """Go to a move; if it has a mark, to where the better one can be shown."""
        self.go_to(turn, before=bool(self._mark_of(turn)))

    def step(self, by: int) -> None:
        """To the next stop (1), or the one before (-1)."""
        stops = [
            (turn, before)
            for index, turn in enumerate(self._session.match.turns)
            for before in (True, False)
            if not before or index == 0 or self._mark_of(turn) or turn is self._before
        ]
        if self.turn and 0 <= (index := stops.index((self.turn, self.is_before)) + by) < len(stops):
            self.go_to(*stops[index])

    def step_a_move(self, by: int) -> None:
        turns = self._session.match.turns
        if self.turn and 0 <= (index := turns.index(self.turn) + by) < len(turns):
            self.look_at(turns[index])

    def to_start(self) -> None:
        if turns := self._session.match.turns:
            self.go_to(turns[0], before=True)

    def to_end(self) -> None:
        self._session.look_back(None)

    def to_next_mark(self) -> None:
        """After the last, it goes round to the first."""
        turns, looked_at = self._session.match.turns, self._session.looked_at
        start = turns.index(looked_at) + 1 if looked_at else 0
        if marked := next(filter(self._mark_of, turns[start:] + turns[:start]), None):
            self.look_at(marked)
