"""The tree panel: a heading, the tree, the transport and the inspector."""

from collections.abc import Callable
from functools import partial

from pygame import Event, Rect

from engines.snapshot import Node
from engines.teaching.describe import count_of, duration
from gameui.controller.session import Notice, Session
from gameui.controller.viewer import Picture
from gameui.desktop import colours
from gameui.desktop.explorer.camera import Camera
from gameui.desktop.explorer.inspector import Inspector
from gameui.desktop.explorer.legend import draw_legend
from gameui.desktop.explorer.transport import Transport
from gameui.desktop.explorer.tree_view import TreeView
from gameui.desktop.keys import Shortcut
from gameui.desktop.part import Part
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.widgets import Button, Layer, Ui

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
        lower = Rect(inner.left, 0, inner.width, min(max(round(inner.height * 0.18), px(118)), px(170)))
        lower.bottom = inner.bottom
        self._controls = Rect(inner.left, lower.top - px(54), inner.width, px(52))
        self._stage = Rect(inner.left, self._heading.bottom + px(4), inner.width, 0)
        self._stage.height = self._controls.top - px(1) - self._stage.top
        self.view = TreeView(ui, self._stage, self._explorer, camera)
        self._transport = Transport(ui, layer, self._controls, self._explorer)
        self.inspector = Inspector(ui, lower, self._explorer)
        self._parts: list[Part] = [self.view, self._transport, self.inspector]
        self._waited = 0.0

        def add(label: str, action: Callable[[], None], tip: str) -> Button:
            place = Rect(0, 0, layer.button_width(label), px(30))
            place.midright = self._heading.midright
            self._heading.width -= place.width + px(6)
            return layer.button(place, label, action, tip)

        self._fit = add("Fit", self.view.fit, "Show all of the open tree (F)")
        self._level = add("Open level", self._open_level, "Open one more level under the selected node (L)")
        self._raw = add("Raw", self._toggle_raw, "Put the evaluation's own numbers on the cards (R)")

    @property
    def previewed(self) -> Node | None:
        return self.view.previewed

    def shortcuts(self) -> list[Shortcut]:
        walk, zoom = self._explorer.walk, self.view.zoom
        arrows = {
            "left": partial(walk, -1),
            "right": partial(walk, 1),
            "up": partial(walk, 0, -1),
            "down": partial(walk, 0, 1),
        }
        return [
            Shortcut("Arrows", "Walk through the tree", arrows),
            Shortcut("Enter", "Open or close the selected node", {"enter": self._toggle_selected}),
            Shortcut("L", "Open one more level under it", {"l": self._open_level}),
            Shortcut("+   −", "Zoom", {"+": partial(zoom, 1), "=": partial(zoom, 1), "-": partial(zoom, -1)}),
            Shortcut("F", "Fit the tree", {"f": self.view.fit}),
            Shortcut("R", "Raw values on the cards", {"r": self._toggle_raw}),
            *self._transport.shortcuts(),
        ]

    def _toggle_selected(self) -> None:
        if slot := self._explorer.selected_slot:
            self._explorer.toggle(slot.node)

    def _open_level(self) -> None:
        if obstacle := self._explorer.open_level():
            self._session.notice = Notice(obstacle)
        else:
            self.view.fit()

    def _toggle_raw(self) -> None:
        self._explorer.raw_values = not self._explorer.raw_values

    def handle(self, event: Event) -> bool:
        return any(part.handle(event) for part in self._parts)

    def update(self, seconds: float) -> bool:
        self.view.flipped = self._session.flipped
        moving = [part.update(seconds) for part in self._parts]
        picture, slot = self._explorer.picture, self._explorer.selected_slot
        self._fit.set(enabled=picture is not None)
        self._level.set(enabled=slot is not None and slot.node.child_count > 0)
        evaluation = picture.search.evaluation if picture else None
        self._raw.set(
            enabled=evaluation is not None and evaluation.name != "none", lit=self._explorer.raw_values
        )
        self._waited = (
            self._waited + seconds
            if self._explorer.viewer.busy and not self._explorer.playback.playing
            else 0
        )
        return any(moving)

    def draw(self) -> None:
        canvas, px, heading, picture = self._ui.canvas, self._ui.px, self._heading, self.view.picture
        canvas.box(self._rect, colours.PANEL, PANEL_RADIUS)
        canvas.fill(Rect(self._controls.topleft, (self._controls.width, max(1, px(1)))), colours.LINE)
        title, detail = "Search tree", ""
        if picture:
            search = picture.search
            title = f"{search.player.kind.title} for {search.position.game.sides[search.position.to_move]}"
            detail = "searching again, to show this…" if self._waited > PATIENCE else work_done(picture)
        else:
            self._draw_welcome()
        left = canvas.text(title, heading.midleft, 16, anchor="midleft", bold=True).right + px(12)
        canvas.text(
            detail, (left, heading.centery + px(1)), 13, colours.MUTED, "midleft", width=heading.right - left
        )
        for part in self._parts:
            part.draw()

    def _draw_welcome(self) -> None:
        canvas, px, session = self._ui.canvas, self._ui.px, self._session
        if session.reviewing:
            line = "No search chose this move, so it has no tree."
        elif all(player.is_human for player in session.players):
            line = "Press Hint, or seat an AI, and its search will grow here."
        else:
            line = "When the AI thinks, its search will grow here."
        block = Rect(0, 0, min(px(560), self._stage.width), min(px(400), self._stage.height - px(16)))
        block.center = self._stage.center
        canvas.text(line, (block.left, block.top + px(14)), 18, anchor="midleft")
        draw_legend(canvas, Rect(block.left, block.top + px(48), block.width, block.height - px(48)))
