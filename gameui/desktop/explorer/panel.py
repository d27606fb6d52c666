"""The tree panel: a heading, and the tab under it."""

from pygame import Event, Rect

from engines.snapshot import Node
from engines.teaching.words import count_of, duration
from gameui.controller.session import Session
from gameui.controller.viewer import Picture
from gameui.desktop import colours
from gameui.desktop.explorer.camera import Camera
from gameui.desktop.explorer.tree_tab import TreeTab
from gameui.desktop.keys import Shortcut
from gameui.desktop.part import Part
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.widgets import Layer, Ui

PATIENCE = 0.4  # seconds before a slow reading is explained


def work_done(picture: Picture) -> str:
    search, decision = picture.search, picture.search.decision
    if picture.snapshot.root.rule:
        return "chosen by a rule, with no search"
    depth = [f"depth {picture.snapshot.depth}"] if picture.snapshot.depth else []
    if decision is None or not picture.final:
        return " · ".join(depth or [search.player.kind.summary(search.player)])
    work = (
        count_of(decision.trials, "trial") if decision.trials else count_of(decision.leaves, "leaf", "leaves")
    )
    notes = ["uncompiled"] * (not decision.compiled) + ["stopped early"] * decision.stopped_early
    return " · ".join(
        [*depth, count_of(decision.nodes, "node"), *[work] * (not depth), duration(decision.seconds), *notes]
    )


class ExplorerPanel(Part):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, session: Session, camera: Camera) -> None:
        self._ui, self._rect, self._session, self._explorer = ui, rect, session, session.explorer
        px, inner = ui.px, rect.inflate(-ui.px(32), -ui.px(24))
        self._heading = Rect(inner.topleft, (inner.width, px(36)))
        body = Rect(inner.left, self._heading.bottom + px(4), inner.width, inner.height - px(40))
        self.tab = TreeTab(ui, layer, body, self._heading, session, camera)
        self.view, self.inspector = self.tab.view, self.tab.inspector
        self._waited = 0.0

    @property
    def previewed(self) -> Node | None:
        return self.tab.previewed

    def shortcuts(self) -> list[Shortcut]:
        return self.tab.shortcuts()

    def handle(self, event: Event) -> bool:
        return self.tab.handle(event)

    def update(self, seconds: float) -> bool:
        is_waiting = self._explorer.viewer.busy and not self._explorer.playback.playing
        self._waited = self._waited + seconds if is_waiting else 0
        return self.tab.update(seconds)

    def draw(self) -> None:
        canvas, px, heading, picture = self._ui.canvas, self._ui.px, self._heading, self._explorer.picture
        canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        title, detail = "Search tree", ""
        if picture:
            search = picture.search
            title = f"{search.player.kind.title} for {search.position.game.sides[search.position.to_move]}"
            detail = "searching again, to show this…" if self._waited > PATIENCE else work_done(picture)
        left = canvas.text(title, heading.midleft, 16, anchor="midleft", bold=True).right + px(12)
        canvas.text(
            detail, (left, heading.centery + px(1)), 13, colours.MUTED, "midleft", width=heading.right - left
        )
        self.tab.draw()
