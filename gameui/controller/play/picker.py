"""Turns clicks on squares into a move, so that a board view needs to know no rules."""

from functools import lru_cache

from engines.errors import IllegalError
from engines.model.game import Position


class Picker:
    """A move may take several clicks: a piece, then each place it lands."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.clicks: tuple[int, ...] = ()
        self._known: dict[tuple[int, ...], dict[int, int | None]] = {}

    @property
    def targets(self) -> frozenset[int]:
        """The squares that may be clicked next."""
        return frozenset(self._choices(self.clicks))

    @property
    def is_holding(self) -> bool:
        """Whether the last click picked a piece up."""
        return bool(self.clicks) and self.position.game.picks_up(self.clicks)

    def click(self, square: int) -> int | None:
        """The move, if this click completes one. Raises IllegalError, with the reason, if it cannot."""
        clicks = self.clicks
        if square not in self.targets and self.is_holding and square in self._choices(clicks[:-1]):
            clicks = clicks[:-1]  # a change of mind about which piece to move
        if square not in self._choices(clicks):
            raise IllegalError(self.position.game.refusal(self.position, (*clicks, square)))
        self.clicks = (*clicks, square)
        return self._choices(clicks)[square]

    def take_back(self) -> None:
        """Put down the piece in hand, or undo the last step of a move that is not yet complete."""
        self.clicks = self.clicks[:-1]
        if self.is_holding:
            self.clicks = self.clicks[:-1]

    def _choices(self, clicks: tuple[int, ...]) -> dict[int, int | None]:
        if clicks not in self._known:
            self._known[clicks] = self.position.game.next_clicks(self.position, clicks)
        return self._known[clicks]


@lru_cache(maxsize=8)  # asked every frame, to know whether Undo can be used
def is_forced_pass(position: Position) -> bool:
    return not position.game.is_plugin and not Picker(position).targets  # a plug-in's pass has a button
