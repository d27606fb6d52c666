"""Which of the tree's positions the big board shows in place of the game."""

from dataclasses import dataclass
from itertools import accumulate

from engines.inspection.snapshot import Moment, Node
from engines.inspection.words import last_moves
from engines.model.evaluation import Term
from engines.model.game import Position
from gameui.controller.explorer.explorer import Explorer

SECONDS_A_MOVE = 0.35
LONGEST_PLAYOUT = 4.0  # seconds; a longer one is played faster
QUICKEST_SLIDE = 0.12  # with less time than this for each, moves simply appear


@dataclass(frozen=True)
class PreviewedPosition:
    position: Position
    caption: str
    progress: float = 1.0  # of the move that led to it


def preview_of(node: Node) -> PreviewedPosition:
    line = last_moves(node)
    return PreviewedPosition(
        node.position, f"Preview: after {line}" if line else "Preview: the position searched"
    )


class Preview:
    """Follows the selected node or, when stepping, the search; until it is dismissed."""

    def __init__(self, explorer: Explorer) -> None:
        self.shown: PreviewedPosition | None = None
        self.term: Term | None = None  # of the evaluation there, whose cells are to be marked
        self._explorer = explorer
        self._subject: object = None
        self._is_dismissed = False
        self._seconds = 0.0
        self._playout: list[Position] = []

    def dismiss(self) -> None:
        """Give the board back to the game, until another node or step is looked at."""
        self._is_dismissed, self.shown = True, None

    def update(self, seconds: float) -> bool:
        """Call once a frame. Returns whether a playout is being animated."""
        explorer, frame, self.shown = self._explorer, self._explorer.frame, None
        if frame is None or frame.search is not explorer.search or not explorer.visible:
            return False
        now = explorer.moment_in(frame)
        subject = (frame.search.position, explorer.selected, now, explorer.selections)
        if subject != self._subject:
            self._subject, self._is_dismissed, self._seconds, self._playout = subject, False, 0.0, []
        if self._is_dismissed or not (now or explorer.selected):
            return False
        self._seconds += seconds
        node = explorer.focus_in(frame).node
        if now and now.playout and node.path == now.path:
            self.shown = self._within_playout(node, now)
            return self.shown.position is not self._playout[-1] or self.shown.progress < 1
        self.shown = preview_of(node)
        return False

    def _within_playout(self, node: Node, now: Moment) -> PreviewedPosition:
        if not self._playout:
            self._playout = list(accumulate(now.playout, Position.after, initial=node.position))[1:]
        playback, count = self._explorer.playback, len(self._playout)
        allowed = 0.8 / (playback.pace.steps_a_second or 1) if playback.playing else LONGEST_PLAYOUT
        each = min(SECONDS_A_MOVE, allowed / count)
        played = self._seconds / each if now.is_playing_out else count
        if played >= count:
            end = self._playout[-1]
            return PreviewedPosition(
                end, f"Playout: {end.verdict if end.is_over else 'stopped, and evaluated'}"
            )
        progress = played % 1 if each >= QUICKEST_SLIDE else 1
        return PreviewedPosition(
            self._playout[int(played)], f"Random playout: ply {int(played) + 1} of {count}", progress
        )
