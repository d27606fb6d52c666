"""Shows games of self-play one move at a time. Hundreds more are played while one is on show."""

from engines.model.game import GameDefinition
from engines.teaching.learning.report import Report

SECONDS_A_MOVE, SECONDS_AT_THE_END = 0.36, 1.4


class SelfPlayReplay:
    def __init__(self, game: GameDefinition) -> None:
        self.position = self._start = game.start()
        self.report: Report | None = None  # whose game is on show
        self.plies = 0
        self.seconds_since_move = 0.0

    @property
    def is_random_move(self) -> bool:
        """Whether the last move was one of those that are made at random, so that the games differ."""
        return self.report is not None and 0 < self.plies <= self.report.opening

    def update(self, seconds: float, latest: Report | None) -> bool:
        """Each game is shown to its end, and then the latest one is. Returns whether more is to come."""
        self.seconds_since_move += seconds
        if self.report and self.plies < len(self.report.game):
            if self.seconds_since_move >= SECONDS_A_MOVE:
                self.position = self.position.after(self.report.game[self.plies])
                self.plies, self.seconds_since_move = self.plies + 1, 0
        elif self.report is None or self.seconds_since_move >= SECONDS_AT_THE_END:
            if latest is None or latest is self.report or not latest.game:
                return False
            self.report, self.position, self.plies, self.seconds_since_move = latest, self._start, 0, 0
        return True
