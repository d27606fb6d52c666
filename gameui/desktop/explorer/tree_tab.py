"""The Tree tab: the tree, the transport and the inspector."""

from collections.abc import Callable
from functools import partial

from pygame import Event, Rect

from engines.inspection.snapshot import Node
from gameui.controller.play.session import Session
from gameui.desktop.explorer.actions import Actions
from gameui.desktop.explorer.inspector import Inspector
from gameui.desktop.explorer.transport import Transport
from gameui.desktop.explorer.tree.camera import Camera
from gameui.desktop.explorer.tree.view import TreeView
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Button, Layer
from gameui.render import colours
from gameui.render.legend import draw_legend


class TreeTab(Part):
    def __init__(
        self, ui: Ui, layer: Layer, rect: Rect, heading: Rect, session: Session, camera: Camera
    ) -> None:
        """Its buttons go at the right of `heading`, which is narrowed to what they leave."""
        self._ui, self._session, self._explorer, px = ui, session, session.explorer, ui.px
        lower = Rect(rect.left, 0, rect.width, min(max(round(rect.height * 0.25), px(168)), px(196)))
        lower.bottom = rect.bottom
        self._controls = Rect(rect.left, lower.top - px(54), rect.width, px(52))
        self._stage = Rect(rect.topleft, (rect.width, self._controls.top - px(1) - rect.top))
        self.view = TreeView(ui, self._stage, self._explorer, camera)
        self.inspector = Inspector(ui, layer, lower, self._explorer)
        self._transport = Transport(ui, layer, self._controls, self._explorer)
        actions = Actions(ui, layer, self.inspector.actions, session)
        self._parts: list[Part] = [self.view, self._transport, self.inspector, actions]

        def add(label: str, action: Callable[[], None], tip: str) -> Button:
            place = Rect(0, 0, layer.button_width(label), px(30))
            place.midright = heading.midright
            heading.width -= place.width + px(6)
            return layer.button(place, label, action, tip)

        self._fit = add("Fit", self.view.fit, "Show all of the open tree (F)")
        self._level = add("Open level", self._open_level, "Open one more level under the selected node (L)")
        self._raw = add("Raw", self._toggle_raw, "Show scores in the evaluation's own numbers (R)")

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
            Shortcut("R", "Raw values for scores", {"r": self._toggle_raw}),
            *(shortcut for part in self._parts for shortcut in part.shortcuts()),
        ]

    def _toggle_selected(self) -> None:
        if slot := self._explorer.selected_slot:
            self._explorer.toggle(slot.node)

    def _open_level(self) -> None:
        if obstacle := self._explorer.open_level():
            self._session.notices.refuse(obstacle)
        else:
            self.view.fit()

    def _toggle_raw(self) -> None:
        self._explorer.raw_values = not self._explorer.raw_values

    def handle(self, event: Event) -> bool:
        return any(part.handle(event) for part in self._parts)

    def update(self, seconds: float) -> bool:
        self.view.flipped = self._session.flipped
        moving = [part.update(seconds) for part in self._parts]
        self.view.description, self._session.preview.term = self.inspector.description, self.inspector.term
        picture, slot = self._explorer.picture, self._explorer.selected_slot
        self._fit.set(enabled=picture is not None)
        self._level.set(enabled=slot is not None and slot.node.child_count > 0)
        evaluation = picture.search.evaluation if picture else None
        self._raw.set(
            enabled=evaluation is not None and evaluation.name != "none", lit=self._explorer.raw_values
        )
        return any(moving)

    def draw(self) -> None:
        rule = Rect(self._controls.topleft, (self._controls.width, max(1, self._ui.px(1))))
        self._ui.canvas.fill(rule, colours.LINE)
        if self.view.picture is None:
            self._draw_welcome()
        for part in self._parts:
            part.draw()

    def _draw_welcome(self) -> None:
        canvas, px, session = self._ui.canvas, self._ui.px, self._session
        if session.looked_at:
            line = "No search chose this move, so it has no tree."
        elif all(player.is_human for player in session.players):
            line = "Press Hint, or seat an AI, and its search will grow here."
        else:
            line = "When the AI thinks, its search will grow here."
        block = Rect(0, 0, min(px(560), self._stage.width), min(px(400), self._stage.height - px(16)))
        block.center = self._stage.center
        canvas.text(line, (block.left, block.top + px(14)), 18, anchor="midleft")
        advice = "New to game search? The Learn menu has five short lessons."
        canvas.text(advice, (block.left, self._controls.bottom + px(40)), 14, colours.MUTED, "midleft")
        draw_legend(canvas, Rect(block.left, block.top + px(48), block.width, block.height - px(48)))
