"""The Map and Cards tabs: the tree, the transport and the inspector."""

from abc import abstractmethod

from pygame import Event, Rect

from engines.inspection.snapshot import Node, Path
from engines.records.saved_searches import comparison_with_history
from gameui.desktop.explorer.actions import Actions
from gameui.desktop.explorer.best_line import BestLine
from gameui.desktop.explorer.cards.legend import CardsLegend
from gameui.desktop.explorer.check_bar import CheckBar
from gameui.desktop.explorer.inspector import Inspector
from gameui.desktop.explorer.map.view import MapPresentation
from gameui.desktop.explorer.presentation import TreePresentation
from gameui.desktop.explorer.tab import SearchTab, TabContext
from gameui.desktop.explorer.transport import Stepper, Transport
from gameui.desktop.explorer.truth_bar import TruthBar, truth_button
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow, Heading
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours

# In points.
BAR_HEIGHT, TRANSPORT_HEIGHT, LEGEND_HEIGHT = 28, 52, 22
WORDS_HEIGHT = 78  # of the inspector
DETAILS_HEIGHTS, DETAILS_SHARE = (150, 190), 0.22  # of it with Details: the least, the most, and of the tab


class TreeTab(SearchTab):
    @abstractmethod
    def _present(self, stage: Rect, context: TabContext) -> TreePresentation: ...

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        session, px = self._session, ui.px
        explorer = self._explorer
        self._arranged_for = explorer.shows_transport, explorer.shows_details
        # Only those two choices change the sizes, so that the tree stays still when a node is clicked.
        bar = Rect(rect.left, rect.bottom - px(BAR_HEIGHT), rect.width, px(BAR_HEIGHT))
        lower = Rect(rect.left, 0, rect.width, px(WORDS_HEIGHT))
        if explorer.shows_details:
            least, most = map(px, DETAILS_HEIGHTS)
            lower.height = min(max(round(rect.height * DETAILS_SHARE), least), most)
        lower.bottom = bar.top - px(4)
        height = px(TRANSPORT_HEIGHT if explorer.shows_transport else 8)
        self._controls = Rect(rect.left, lower.top - height - px(2), rect.width, height)
        self._stage = Rect(rect.topleft, (rect.width, self._controls.top - px(1) - rect.top))
        self.check = CheckBar(ui, layer, self._stage, session.check)
        self.truth = TruthBar(ui, self._stage, session)
        self.view = self._present(self._stage, context)
        self.inspector = Inspector(ui, lower, explorer)
        self._actions = Actions(ui, layer, self.inspector.actions, session)
        self._stepper = Stepper(explorer)
        self._bar = ButtonRow(layer, bar, px(6))
        self._add_buttons()
        self.best_line = BestLine(ui, self._bar.free, session)
        self._parts: list[Part] = [
            self.check,
            self.truth,
            self.view,
            self.inspector,
            self._actions,
            self.best_line,
        ]
        self._transport = Transport(ui, layer, self._controls, explorer) if explorer.shows_transport else None

    def _add_buttons(self) -> None:
        add, explorer = self._bar.add_right, self._explorer
        self._step = add("Step through it", explorer.toggle_transport, "Go through the search step by step")
        self._details = add("Details", explorer.toggle_details, "Show the figures and the pseudocode (D)")
        truth_button(self._bar, self._session, is_short=explorer.shows_details)
        if explorer.shows_details:
            self._code = add("Code", self.inspector.toggle_code, "Show the pseudocode, or the figures (I)")
            self._raw = add("Raw", self._toggle_raw, "Show scores in the evaluation's own numbers (R)")

    def _update_buttons(self) -> None:
        explorer, inspector = self._explorer, self.inspector
        has_tree, has_steps = explorer.frame is not None, explorer.playback.total > 0
        has_transport, has_details = self._arranged_for
        self._step.set(has_transport or (has_tree and has_steps), has_transport)
        self._details.set(has_details or has_tree, has_details)
        if has_details:
            self._code.set(inspector.has_figures and inspector.listing is not None, inspector.shows_code)
            self._update_raw_button(self._raw)

    @property
    def previewed(self) -> Node | None:
        return self.view.hovered

    def rect_of(self, path: Path) -> Rect | None:
        return self.view.rect_of(path)

    def shortcuts(self) -> list[Shortcut]:
        return [
            *super().shortcuts(),
            Shortcut("Arrows", "Walk through the tree", self.view.arrow_keys()),
            Shortcut("R", "Show scores in the evaluation's own numbers", {"r": self._toggle_raw}),
            Shortcut("D", "Show or hide the details", {"d": self._explorer.toggle_details}),
            *self._stepper.shortcuts(),
            *(shortcut for part in self._parts for shortcut in part.shortcuts()),
        ]

    def handle(self, event: Event) -> bool:
        return any(part.handle(event) for part in self._parts)

    def update(self, seconds: float) -> bool:
        super().update(seconds)
        self.view.flipped = self._session.flipped
        moving = [part.update(seconds) for part in self._parts]
        self.view.description, self._session.preview.term = self.inspector.description, self.inspector.term
        self.inspector.title_indent = self._actions.width_in_title
        self._update_buttons()
        if self._transport:
            self._transport.update(seconds)
        is_outdated = self._arranged_for != (self._explorer.shows_transport, self._explorer.shows_details)
        return any(moving) or is_outdated

    def draw(self) -> None:
        rule = Rect(self._controls.topleft, (self._controls.width, max(1, self._ui.px(1))))
        self._ui.canvas.fill(rule, colours.LINE)
        if self.view.frame is None:
            self._draw_why_empty(self._stage)
        if self._transport:
            self._transport.draw()
        for part in self._parts:
            part.draw()


class MapTab(TreeTab):
    name, tip = "Map", "The whole search at once"

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        self._heading = heading

    def _add_buttons(self) -> None:
        super()._add_buttons()
        tip = "Give each move an equal width, or a width by the nodes searched (W)"
        shows_details = self._explorer.shows_details
        self._widths = self._bar.add_right("Widths", self.map.toggle_widths, tip) if shows_details else None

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
        if not fact or self._heading.has_room_for(f"{title}: {fact}"):
            return f"{title}: {fact}" if fact else title, key
        return fact[0].upper() + fact[1:], f"{title}. {key}"  # the fact matters most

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
        if self._widths:
            self._widths.set(enabled=bool(tree and tree.can_share_equally), lit=bool(tree and tree.by_work))
        return moving


class CardsTab(TreeTab):
    name, tip = "Cards", "The search node by node, with a board for each"
    has_history_tag = True

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        px = ui.px
        self._tag_at = (rect.right - px(8), rect.top + px(12))  # its right end
        self._fit = heading.button("Fit", self.view.fit, "Show all of the open tree (F)")

    def _present(self, stage: Rect, context: TabContext) -> TreePresentation:
        cards = Rect(stage.topleft, (stage.width, stage.height - self._ui.px(LEGEND_HEIGHT)))
        below = Rect(cards.bottomleft, (stage.width, stage.bottom - cards.bottom))
        self.legend = CardsLegend(self._ui.canvas, below)
        return context.present_tree(self._ui, cards, self._explorer)

    def shortcuts(self) -> list[Shortcut]:
        return [
            *super().shortcuts(),
            Shortcut("Enter", "Open or close the selected node", {"enter": self.view.toggle_selected}),
            Shortcut("+   −", "Zoom", self.view.zoom_keys()),
            Shortcut("F", "Fit the tree", {"f": self.view.fit}),
        ]

    def update(self, seconds: float) -> bool:
        moving = super().update(seconds)
        self.legend.update(self._explorer.frame, self._explorer.truth is not None)
        self._fit.set(enabled=self._explorer.frame is not None)
        return moving

    def draw(self) -> None:
        super().draw()
        self.legend.draw()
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
