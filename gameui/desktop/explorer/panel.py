"""The tree panel: a heading, and the tab under it."""

from collections.abc import Callable
from functools import partial

from pygame import Event, Rect

from engines.inspection.snapshot import Node
from engines.inspection.words import count_of, duration, spoken
from engines.records.saved_searches import comparison_with_history
from gameui.controller.explorer.comparison import Comparison
from gameui.controller.play.session import Session
from gameui.desktop.explorer.compare_tab import CompareTab
from gameui.desktop.explorer.moves_tab import MovesTab
from gameui.desktop.explorer.tree.camera import Camera
from gameui.desktop.explorer.tree_tab import TreeTab
from gameui.desktop.play.review_marks import walking_keys
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.review.tab import ReviewTab
from gameui.desktop.toolkit.heading import Heading
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.layout.frame import TreeFrame
from gameui.render import colours

TABS = {
    "Tree": "The search as a tree",
    "Moves": "The moves it chose among, as a table and a chart",
    "Compare": "Two searches of this position, side by side",
    "Review": "Every move of the game, searched and judged",
}
PATIENCE = 0.4  # seconds before a slow reading is explained


def work_done(picture: TreeFrame) -> str:
    search, decision = picture.search, picture.search.decision
    if memory := picture.snapshot.memory:
        since = f"; below the first row, today's {memory.games_now:,}" * memory.has_changed
        return f"from {count_of(memory.games_then, 'stored game')}{since}"
    if picture.snapshot.root.rule:
        return "chosen by a rule, with no search"
    depth = [f"depth {picture.snapshot.depth}"] if picture.snapshot.depth else []
    if decision is None or not picture.final:
        return " · ".join(depth or [search.player.algorithm.summary(search.player)])
    work = (
        count_of(decision.trials, "trial") if decision.trials else count_of(decision.leaves, "leaf", "leaves")
    )
    notes = ["uncompiled"] * (
        not decision.compiled and search.position.game.binding.look_up("COMPILABLE")
    ) + ["stopped early"] * decision.stopped_early
    return " · ".join(
        [*depth, count_of(decision.nodes, "node"), *[work] * (not depth), duration(decision.seconds), *notes]
    )


class ExplorerPanel(Part):
    """It is made for one tab, and made afresh when `choose` has been told of another."""

    def __init__(
        self,
        ui: Ui,
        layer: Layer,
        rect: Rect,
        session: Session,
        camera: Camera,
        comparison: Comparison,
        name: str,
        choose: Callable[[str], None],
    ) -> None:
        self._ui, self._rect, self._explorer = ui, rect, session.explorer
        self._session = session
        self._is_walking = False  # the arrows began on a move with no tree, and stay with the game
        self.name, self._choose = name, choose
        px, inner = ui.px, rect.inflate(-ui.px(32), -ui.px(24))
        self._heading = heading = Heading(ui, layer, Rect(inner.topleft, (inner.width, px(36))))
        self._buttons = [
            heading.button(each, partial(choose, each), f"{tip} (Tab)", at_left=True)
            for each, tip in TABS.items()
        ]
        body = Rect(inner.left, heading.rect.bottom + px(4), inner.width, inner.height - px(40))
        self.tab: TreeTab | MovesTab | CompareTab | ReviewTab
        if name == "Moves":
            self.tab = MovesTab(ui, layer, body, heading, session, partial(choose, "Tree"))
        elif name == "Compare":
            self.tab = CompareTab(ui, layer, body, heading, session, comparison)
        elif name == "Review":
            self.tab = ReviewTab(ui, layer, body, heading, session, partial(choose, "Tree"))
        else:
            self.tab = TreeTab(ui, layer, body, heading.rect, session, camera)
            self.view, self.inspector = self.tab.view, self.tab.inspector
        self._waited = 0.0

    @property
    def previewed(self) -> Node | None:
        return self.tab.previewed

    def shortcuts(self) -> list[Shortcut]:
        turns = {"tab": partial(self._turn, 1), "shift+tab": partial(self._turn, -1)}
        walking = walking_keys(self._session.review.walk) if self._is_walking else []
        return [Shortcut("Tab", "Tree, Moves, Compare or Review", turns), *walking, *self.tab.shortcuts()]

    def _turn(self, by: int) -> None:
        names = list(TABS)
        self._choose(names[(names.index(self.name) + by) % len(names)])

    def handle(self, event: Event) -> bool:
        return self.tab.handle(event)

    def update(self, seconds: float) -> bool:
        for button in self._buttons:
            button.set(lit=button.label == self.name)
        self._follow_review()
        if isinstance(self.tab, CompareTab | ReviewTab):  # the tree whose step it previews is out of sight
            self._session.preview.dismiss()
        is_waiting = self._explorer.viewer.busy and not self._explorer.playback.playing
        self._waited = self._waited + seconds if is_waiting else 0
        return self.tab.update(seconds)

    def _follow_review(self) -> None:
        session, explorer = self._session, self._explorer
        if session.review.wants_tab:
            session.review.wants_tab = False
            self._choose("Review")
        may_walk = session.looked_at is not None and isinstance(self.tab, TreeTab | MovesTab)
        self._is_walking = may_walk and not explorer.selected and (self._is_walking or not explorer.search)

    def _titles(self) -> tuple[str, str]:
        if isinstance(self.tab, CompareTab | ReviewTab):
            return self.tab.titles
        if (picture := self._explorer.picture) is None:
            return "", ""
        search = picture.search
        title = f"{search.player.algorithm.title} for {search.position.game.sides[search.position.to_move]}"
        if turn := self._session.review.turn_judged_by(search):
            return f"Review of {spoken(turn.after)}", work_done(picture)
        if search.stored:  # the Tree tab has a tag for the history
            detail = work_done(picture) if isinstance(self.tab, TreeTab) else comparison_with_history(search)
            return f"Searched again: {search.player.algorithm.title}", detail
        return title, "searching again, to show this…" if self._waited > PATIENCE else work_done(picture)

    def draw(self) -> None:
        self._ui.canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        self._heading.draw(*self._titles())
        self.tab.draw()
        if isinstance(self.tab, TreeTab) and (picture := self._explorer.picture):
            if self._session.review.turn_judged_by(picture.search):
                self._draw_tag("Searched afterwards, to judge the move")
            elif picture.search.stored:
                self._draw_tag(comparison_with_history(picture.search))

    def _draw_tag(self, text: str) -> None:
        """So that nobody takes a later search's tree for the one that chose the move."""
        canvas, px = self._ui.canvas, self._ui.px
        across = self._rect.right - px(24) - canvas.width_of(text, 12) // 2
        canvas.pill(text, (across, self._heading.rect.bottom + px(16)), 12, colours.PAGE, colours.REVEALED)
