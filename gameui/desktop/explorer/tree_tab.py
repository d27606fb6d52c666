"""The Map and Cards tabs: the tree, the transport and the inspector."""

from abc import abstractmethod

from pygame import Event, Rect

from engines.inspection.snapshot import Node, Path
from engines.records.saved_searches import comparison_with_history
from gameui.desktop.explorer.actions import Actions
from gameui.desktop.explorer.inspector import Inspector
from gameui.desktop.explorer.map.view import MapPresentation
from gameui.desktop.explorer.presentation import TreePresentation
from gameui.desktop.explorer.tab import SearchTab, TabContext
from gameui.desktop.explorer.transport import Transport
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import Heading
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours
from gameui.render.legend import draw_legend


class TreeTab(SearchTab):
    @abstractmethod
    def _present(self, stage: Rect, context: TabContext) -> TreePresentation: ...

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        session, px = self._session, ui.px
        lower = Rect(rect.left, 0, rect.width, min(max(round(rect.height * 0.25), px(168)), px(196)))
        lower.bottom = rect.bottom
        self._controls = Rect(rect.left, lower.top - px(54), rect.width, px(52))
        self._stage = Rect(rect.topleft, (rect.width, self._controls.top - px(1) - rect.top))
        self.view = self._present(self._stage, context)
        self.inspector = Inspector(ui, layer, lower, self._explorer)
        self._transport = Transport(ui, layer, self._controls, self._explorer)
        actions = Actions(ui, layer, self.inspector.actions, session)
        self._parts: list[Part] = [self.view, self._transport, self.inspector, actions]

    @property
    def previewed(self) -> Node | None:
        return self.view.hovered

    def rect_of(self, path: Path) -> Rect | None:
        return self.view.rect_of(path)

    def shortcuts(self) -> list[Shortcut]:
        return [
            *super().shortcuts(),
            Shortcut("Arrows", "Walk through the tree", self.view.arrow_keys()),
            Shortcut("R", "Raw values for scores", {"r": self._toggle_raw}),
            *(shortcut for part in self._parts for shortcut in part.shortcuts()),
        ]

    def handle(self, event: Event) -> bool:
        return any(part.handle(event) for part in self._parts)

    def update(self, seconds: float) -> bool:
        super().update(seconds)
        self.view.flipped = self._session.flipped
        moving = [part.update(seconds) for part in self._parts]
        self.view.description, self._session.preview.term = self.inspector.description, self.inspector.term
        return any(moving)

    def draw(self) -> None:
        rule = Rect(self._controls.topleft, (self._controls.width, max(1, self._ui.px(1))))
        self._ui.canvas.fill(rule, colours.LINE)
        if self.view.frame is None:
            self._draw_welcome()
        for part in self._parts:
            part.draw()

    def _draw_welcome(self) -> None:
        canvas, px, session = self._ui.canvas, self._ui.px, self._session
        if session.game_tree.cursor.turn:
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


class MapTab(TreeTab):
    name, tip = "Map", "The whole search at once"

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        tip = "Give each move an equal width, or a width by the nodes searched (W)"
        self._widths = heading.button("Widths", self.map.toggle_widths, tip)

    def _present(self, stage: Rect, context: TabContext) -> TreePresentation:
        self.map = MapPresentation(self._ui, stage, self._explorer)
        return self.map

    @property
    def titles(self) -> tuple[str, str]:
        title, detail = super().titles
        picture, frame = self.map.picture, self._explorer.frame
        if picture is None or frame is None or frame.search.stored or self.is_reading_slowly:
            return title, detail
        fact, key = picture.heading
        return f"{title}: {fact}" if fact else title, key

    def shortcuts(self) -> list[Shortcut]:
        return [
            *super().shortcuts(),
            Shortcut("Enter", "Go into the selected branch", {"enter": self.view.toggle_selected}),
            Shortcut("+   −", "One ply in, or out", self.view.zoom_keys()),
            Shortcut("F", "Back to the whole tree", {"f": self.view.fit}),
            Shortcut("W", "Equal widths, or by nodes searched", {"w": self.map.toggle_widths}),
        ]

    def update(self, seconds: float) -> bool:
        moving, tree = super().update(seconds), self.map.picture and self.map.picture.geometry.tree
        self._widths.set(visible=bool(tree and tree.can_share_equally), lit=bool(tree and tree.by_work))
        return moving


class CardsTab(TreeTab):
    name, tip = "Cards", "The search node by node, with a board for each"
    has_history_tag = True

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        px = ui.px
        self._tag_at = (rect.inflate(px(32), 0).right - px(24), heading.rect.bottom + px(16))  # its right end
        self._fit = heading.button("Fit", self.view.fit, "Show all of the open tree (F)")
        self._raw = heading.button("Raw", self._toggle_raw, "Show scores in the evaluation's own numbers (R)")

    def _present(self, stage: Rect, context: TabContext) -> TreePresentation:
        return context.present_tree(self._ui, stage, self._explorer)

    def shortcuts(self) -> list[Shortcut]:
        return [
            *super().shortcuts(),
            Shortcut("Enter", "Open or close the selected node", {"enter": self.view.toggle_selected}),
            Shortcut("+   −", "Zoom", self.view.zoom_keys()),
            Shortcut("F", "Fit the tree", {"f": self.view.fit}),
        ]

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        self._fit.set(enabled=self._explorer.frame is not None)
        self._update_raw_button(self._raw)
        return moving

    def draw(self) -> None:
        super().draw()
        if frame := self._explorer.frame:
            if self._session.review.turn_judged_by(frame.search):
                self._draw_tag("Searched afterwards, to judge the move")
            elif frame.search.stored:
                self._draw_tag(comparison_with_history(frame.search))

    def _draw_tag(self, text: str) -> None:
        """Label a later search's tree, so that nobody takes it for the one that chose the move."""
        canvas = self._ui.canvas
        across = self._tag_at[0] - canvas.width_of(text, 12) // 2
        canvas.pill(text, (across, self._tag_at[1]), 12, colours.PAGE, colours.REVEALED)
