"""What a tab of the explorer's panel is, and what the Map, Cards and Moves tabs share."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

from pygame import Rect

from engines.inspection.snapshot import Node, Path
from engines.inspection.words import spoken
from engines.records.saved_searches import comparison_with_history
from gameui.controller.comparison import Comparison
from gameui.controller.session import Session
from gameui.desktop.explorer.presentation import PresentationFactory
from gameui.desktop.explorer.truth_bar import truth_shortcuts
from gameui.desktop.play.review_marks import walking_keys
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import Heading
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Button, Layer
from gameui.render import colours

SLOW_READ_SECONDS = 0.4  # if reading the tree takes longer, the heading says why


@dataclass(frozen=True)
class TabContext:
    """What the screen gives to every tab. All of it outlives the tabs, which are made again on a resize."""

    session: Session
    comparison: Comparison
    present_tree: PresentationFactory  # for the explorer's tree
    choose_tab: Callable[[str], None]


class Tab(Part):
    """One page of the panel. A subclass's constructor takes the same arguments."""

    name: ClassVar[str]
    tip: ClassVar[str]
    shows_steps: ClassVar[bool] = False  # if not, the board must not preview a step of the search

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        self._ui, self._session = ui, context.session

    @classmethod
    def is_offered(cls, session: Session) -> bool:
        """False while it would have nothing to say."""
        return True

    @property
    @abstractmethod
    def titles(self) -> tuple[str, str]:
        """The heading's title, and the line under it."""

    @property
    def previewed(self) -> Node | None:
        """The node under the mouse, whose position the big board shows."""
        return None

    def rect_of(self, path: Path) -> Rect | None:
        """Where a node of the explorer's tree is drawn."""
        return None


class SearchTab(Tab):
    """A tab about the explorer's search, at the step on show."""

    shows_steps = True
    has_history_tag: ClassVar[bool] = False  # it says elsewhere how a repeated search compares with the first

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        self._explorer = context.session.explorer
        self._is_walking = False  # the arrows began on a move with no tree, and stay with the game
        self._waited = 0.0

    def shortcuts(self) -> list[Shortcut]:
        return [*(walking_keys(self._session) if self._is_walking else []), *truth_shortcuts(self._session)]

    def update(self, seconds: float) -> bool:
        session, explorer = self._session, self._explorer
        may_walk = session.game_tree.cursor.turn is not None
        self._is_walking = may_walk and not explorer.selected and (self._is_walking or not explorer.search)
        is_waiting = explorer.viewer.busy and not explorer.playback.playing
        self._waited = self._waited + seconds if is_waiting else 0
        return False

    @property
    def is_reading_slowly(self) -> bool:
        return self._waited > SLOW_READ_SECONDS

    @property
    def why_empty(self) -> str:
        """What stands in place of a search, while there is none to show."""
        session = self._session
        if self._explorer.search:
            return ""
        if session.is_analysing:
            return "There is nothing to search here. Go back a move."
        if session.game_tree.cursor.turn:
            return "No search chose this move, so it has no tree. Analyse searches this position."
        if session.game_tree.position.is_over:
            return "This game is over. Review judges each of its moves, and Analyse lets you try others."
        if all(player.is_human for player in session.players):
            return "Press Analyse, and the computer's search will grow here."
        return "When the computer thinks, its search will grow here."

    def _draw_why_empty(self, stage: Rect) -> None:
        place = stage.inflate(-self._ui.px(32), 0)
        self._ui.canvas.centred_paragraph(self.why_empty, place, 16, colours.MUTED)

    def _toggle_raw(self) -> None:
        self._explorer.raw_values = not self._explorer.raw_values

    def _update_raw_button(self, button: Button) -> None:
        evaluation = frame.search.evaluation if (frame := self._explorer.frame) else None
        button.set(
            enabled=evaluation is not None and evaluation.name != "none", lit=self._explorer.raw_values
        )

    @property
    def titles(self) -> tuple[str, str]:
        if (frame := self._explorer.frame) is None:
            return "", ""
        search = frame.search
        title = f"{search.player.algorithm.title} for {search.position.sides[search.position.to_move]}"
        if search.is_example:
            title = f"If {search.player.algorithm.title} had your move"
        if turn := self._session.review.turn_judged_by(search):
            return f"Review of {spoken(turn.after)}", frame.search.work_done(frame.snapshot, frame.final)
        if search.stored:
            detail = (
                frame.search.work_done(frame.snapshot, frame.final)
                if self.has_history_tag
                else comparison_with_history(search)
            )
            return f"Searched again: {search.player.algorithm.title}", detail
        return (
            title,
            "searching again, to show this…"
            if self.is_reading_slowly
            else frame.search.work_done(frame.snapshot, frame.final),
        )
