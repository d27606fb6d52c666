"""The Moves tab: the root's moves as a table, and a chart of how they fared during the search."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from pygame import Event, Rect

from engines.algorithms.base import Search
from engines.inspection.chart import Axis
from engines.inspection.root_moves import best_first, history, last_visits
from engines.inspection.snapshot import Node, Trends
from gameui.desktop.explorer.move_table import MoveTable
from gameui.desktop.explorer.tab import SearchTab, TabContext
from gameui.desktop.explorer.transport import Transport
from gameui.desktop.explorer.truth_bar import TruthBar, truth_button
from gameui.desktop.toolkit.chart import Chart, Line, Plot
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.rows import ButtonRow, Heading
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.layout.frame import TreeFrame
from gameui.render import colours


def trend_plot(
    frame: TreeFrame,
    trends: Trends,
    move_colours: Mapping[Node, str],
    lit: Node | None,
    means: bool,
    raw: bool,
) -> Plot | None:
    """A line for each of `move_colours`, the first on top. `means` plots a move's mean, if it has one."""
    search, snapshot = frame.search, frame.snapshot
    histories = {
        move: notes for move in move_colours if (notes := history(snapshot, trends, move, search.stride))
    }
    if not histories:
        return None
    clock, side = (
        "depth" if snapshot.depth else search.unit,
        search.position.sides[search.position.to_move],
    )
    results = [note.result for notes in histories.values() for note in notes]
    y, points = search.statistics.chart(results, side, means, raw)
    if len(histories) < (moves := len(last_visits(snapshot.root))):
        y = replace(y, title=f"{y.title}  ·  {len(histories)} of {moves} moves")

    lines, unused, is_stepped = [], iter(points), clock == "step"
    for move, notes in histories.items():
        samples, before = [], None
        for note, point in zip(notes, unused, strict=False):
            text, shown = (
                f"{move.name}, at {clock} {note.when:,}: {point.text}",
                (point, note.result.headline(True)),
            )
            is_held = is_stepped and shown == before
            samples.append(replace(point, x=note.when, text=text, marked=point.marked and not is_held))
            before = shown
        width = 3.4 if move is lit else Line.width
        lines.append(Line(move.name, move_colours[move], tuple(samples), width, stepped=is_stepped))
    decision = search.decision
    if snapshot.depth:
        x = Axis(1, max(2, snapshot.depth, decision.depth if decision else 1), "Depth", whole=True)
    else:
        end = (search.steps if decision else snapshot.step) // search.stride
        x = Axis(0, max(1, end), f"{clock.capitalize()}s", whole=True)
    return Plot(tuple(reversed(lines)), x, y)


def line_colours() -> tuple[str, ...]:
    return (colours.SELECTION, colours.YELLOW, colours.TABLE, colours.RED, colours.QUIESCENCE, colours.TEXT,
            colours.mix(colours.RED, colours.TABLE, 0.55), colours.MUTED)  # fmt: skip


BAR_HEIGHT = 28  # of the buttons under the chart
TABLE_SHARE = 0.6  # of the height, at most
WORDS_HEIGHT = 90  # under a table of stored moves, in place of the chart
SECONDS_BETWEEN_TRENDS = 0.25  # while the search runs


class MovesTab(SearchTab):
    name, tip = "Moves", "The moves it chose among, as a table and a chart"

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        self._show_tree = partial(context.choose_tab, "Cards")
        self._controls = Rect(rect.left, rect.bottom - ui.px(48), rect.width, ui.px(52))
        self._stage = Rect(rect.topleft, (rect.width, self._controls.top - ui.px(8) - rect.top))
        self._stage.height -= ui.px(BAR_HEIGHT + 2)
        bar = Rect(rect.left, self._stage.bottom + ui.px(4), rect.width, ui.px(BAR_HEIGHT))
        row = ButtonRow(layer, bar, ui.px(6))
        truth_button(row, context.session)
        self._raw = row.add_left("Raw", self._toggle_raw, "Show the evaluation's own numbers (R)")
        self._means = row.add_left("Win rate", self._toggle_means, "Chart win rates in place of visits (V)")
        self.truth = TruthBar(ui, self._stage, context.session)
        self._transport = Transport(ui, layer, self._controls, self._explorer)
        self.table = MoveTable(ui, self._stage.copy(), self._explorer)
        self.chart = Chart(ui.canvas, self._stage)
        self._shows_means = False
        self._trends: Trends = {}
        self._trends_of: tuple[Search, int] | None = None
        self._trends_age = 0.0
        self._line_colours: dict[int, str] = {}
        self._plotted: object = None

    @property
    def previewed(self) -> Node | None:
        return self.table.hovered

    def shortcuts(self) -> list[Shortcut]:
        rows = {"up": partial(self.table.walk, -1), "down": partial(self.table.walk, 1)}
        return [
            *super().shortcuts(),
            Shortcut("Up, Down", "Select a move", rows),
            Shortcut("Enter", "See it in the tree", {"enter": self._show_tree}),
            Shortcut("S", "Sort by the next column", {"s": self.table.next_order}),
            Shortcut("V", "Chart visits or win rates", {"v": self._toggle_means}),
            Shortcut("R", "Show scores in the evaluation's own numbers", {"r": self._toggle_raw}),
            *self._transport.shortcuts(),
        ]

    def _toggle_means(self) -> None:
        self._shows_means = not self._shows_means

    def handle(self, event: Event) -> bool:
        return self.table.handle(event) or self._transport.handle(event)

    def update(self, seconds: float) -> bool:
        explorer, frame = self._explorer, self._explorer.frame
        super().update(seconds)
        self._update_raw_button(self._raw)
        self._means.set(
            visible=frame is not None and frame.search.statistics.has_means_chart, lit=self._shows_means
        )
        if frame and frame.snapshot.root.child_count and not frame.snapshot.root.children:
            explorer.toggle(frame.snapshot.root)  # it was closed in the Cards tab
        self._trends_age += seconds
        hovered = self.table.hovered
        lit = hovered.path if hovered else explorer.selected[:1]
        state = (frame, lit, self._shows_means, explorer.raw_values)
        if state != self._plotted:
            self._plotted = state
            self.table.show(frame)
            self.chart.plot, self.table.colours = None, {}
            if frame:
                self._divide_height(frame)
                if not frame.search.text_for_chart:
                    self._plot(frame, frame.snapshot.root.find(lit) if lit else None)
        return self._transport.update(seconds) | self.truth.update(seconds)

    def _divide_height(self, frame: TreeFrame) -> None:
        px, stage = self._ui.px, self._stage
        room = (
            stage.height - px(WORDS_HEIGHT)
            if frame.search.text_for_chart
            else int(stage.height * TABLE_SHARE)
        )
        self.table.make_room(len(frame.search.position.moves), room)
        top = self.table.rect.bottom + px(14)
        if (place := Rect(stage.left, top, stage.width, stage.bottom - top)) != self.chart.rect:
            self.chart = Chart(self._ui.canvas, place)

    def _plot(self, frame: TreeFrame, lit: Node | None) -> None:
        search, root = frame.search, frame.snapshot.root
        if self._trends_of != (search, search.steps):
            is_new = self._trends_of is None or self._trends_of[0] is not search
            if is_new or search.decision or self._trends_age >= SECONDS_BETWEEN_TRENDS:
                self._trends_of, self._trends_age = (search, search.steps), 0
                self._trends = search.trends()
        ranked = best_first(root)
        moves = ranked[: len(line_colours()) - 1]
        moves += [lit] if lit and lit not in moves else []
        # A move keeps its colour for as long as it stays in the chart.
        kept = {move.move: self._line_colours[move.move] for move in moves if move.move in self._line_colours}
        free = (colour for colour in line_colours() if colour not in kept.values())
        self._line_colours = {move.move: kept.get(move.move) or next(free) for move in moves}
        self.table.colours = {
            move: colours.BEST if move == root.best_move else colour
            for move, colour in self._line_colours.items()
        }
        move_colours = {move: self.table.colours[move.move] for move in moves}
        self.chart.plot = trend_plot(
            frame, self._trends, move_colours, lit, self._shows_means, self._explorer.raw_values
        )

    def draw(self) -> None:
        canvas, frame = self._ui.canvas, self._explorer.frame
        canvas.fill(Rect(self._controls.topleft, (self._controls.width, 1)), colours.LINE)
        self.table.draw()
        self.truth.draw()
        self.chart.draw(self._ui.pointer)
        self._transport.draw()
        if frame is None:
            self._draw_why_empty(self._stage)
        elif words := frame.search.text_for_chart:
            place = self.chart.rect.inflate(-self._ui.px(12), 0)
            canvas.paragraph(words, place, 14)
        elif self.chart.plot is None:
            rule = frame.search.rule
            words = f"A rule chose the move: {rule.name}." if rule else "No move has a result yet."
            canvas.text(words, self.chart.rect.center, 14, colours.MUTED)
