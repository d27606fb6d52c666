"""Which of the tree's positions the big board shows in place of the game."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import accumulate

from engines.inspection.snapshot import Line, Moment, Node, Status, moves_along
from engines.inspection.words import last_moves, line_from
from engines.model.evaluation import Term
from engines.model.game import Position
from gameui.controller.explorer.explorer import Explorer

SECONDS_A_MOVE = 0.35
LONGEST_PLAYOUT = 4.0  # seconds; a longer one is played faster
SECONDS_FOR_A_RESULT = 2.0  # for which the end of a playout stays on the board
QUICKEST_SLIDE = 0.12  # with less time than this for each, moves simply appear


@dataclass(frozen=True)
class PreviewedPosition:
    position: Position
    caption: str
    progress: float = 1.0  # of the move that led to it
    line: Line = ()  # the rest of the best line, to be drawn on the board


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
        self.pointed_line: Line = ()  # from the position searched; it is drawn while the mouse is on it
        self._explorer = explorer
        self._subject: object = None
        self._searched: Position | None = None
        self._is_dismissed = False
        self._line_selection: int | None = None  # the count of selections when the best line was asked for
        self._seconds = 0.0
        self._playout: list[Position] = []

    def dismiss(self) -> None:
        """Give the board back to the game, until another node or step is looked at."""
        self._is_dismissed, self.shown, self.pointed_line = True, None, ()

    def show_best_line(self) -> None:
        """Show the position that was searched, with the whole line on it."""
        self._explorer.select(())
        self._line_selection = self._explorer.selections

    def update(self, seconds: float) -> bool:
        """Call once a frame. Returns whether a playout is being animated."""
        explorer, frame, self.shown = self._explorer, self._explorer.frame, None
        if frame is None or frame.search is not explorer.search:
            return False
        if self.pointed_line:
            position = frame.search.position
            caption = f"Preview: {line_from(position, self.pointed_line)}"
            self.shown = PreviewedPosition(position, caption, line=self.pointed_line)
        if self.pointed_line or not explorer.visible:
            return False
        now = explorer.moment_in(frame)
        subject = (frame.search.position, explorer.selected, now, explorer.selections)
        if subject != self._subject:
            self._subject, self._is_dismissed, self._seconds, self._playout = subject, False, 0.0, []
        if not frame.final or frame.search.position is not self._searched:
            self._line_selection, self._searched = None, frame.search.position
        if self._is_dismissed or not (
            now or explorer.selected or self._line_selection == explorer.selections
        ):
            return False
        self._seconds += seconds
        node = explorer.focus_in(frame).node
        if now and now.playout and node.path == now.path and self._is_playout_on_show(now):
            self.shown = self._within_playout(node, now)
            return True
        if now and now.playout:  # its end would be taken for the game's, so the game comes back
            return False
        moves = moves_along(explorer.selected)
        if frame.final and len(moves) > len(node.path) and moves == frame.snapshot.line[: len(moves)]:
            # The best line may go on past the tree, as it does after a position that was looked up.
            position = reduce(Position.after, moves, frame.search.position)
            node = Node(position, explorer.selected, Status.SEARCHED, on_best_line=True)
        self.shown = preview_of(node)
        if frame.final and node.on_best_line and (rest := frame.snapshot.line[len(node.path) :]):
            self.shown = replace(self.shown, line=rest)
        return False

    def _is_playout_on_show(self, now: Moment) -> bool:
        lasts = min(SECONDS_A_MOVE * len(now.playout), LONGEST_PLAYOUT) + SECONDS_FOR_A_RESULT
        return now.is_playing_out and self._seconds < lasts

    def _within_playout(self, node: Node, now: Moment) -> PreviewedPosition:
        if not self._playout:
            self._playout = list(accumulate(now.playout, Position.after, initial=node.position))[1:]
        playback, count = self._explorer.playback, len(self._playout)
        allowed = 0.8 / (playback.pace.steps_a_second or 1) if playback.playing else LONGEST_PLAYOUT
        each = min(SECONDS_A_MOVE, allowed / count)
        played = self._seconds / each
        if played >= count:
            end = self._playout[-1]
            return PreviewedPosition(
                end, f"Playout: {end.verdict if end.is_over else 'stopped, and evaluated'}"
            )
        progress = played % 1 if each >= QUICKEST_SLIDE else 1
        return PreviewedPosition(
            self._playout[int(played)], f"Random playout: ply {int(played) + 1} of {count}", progress
        )
