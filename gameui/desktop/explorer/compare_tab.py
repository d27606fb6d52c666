"""The Compare tab: two searches of one position, side by side."""

from functools import partial

from pygame import Event, Rect

from engines.inspection.snapshot import Node
from engines.inspection.words import count_of
from engines.teaching.comparison import BRANCHING_DEFINITION, caption, figures, presets_for
from gameui.desktop.dialogs.player import PlayerChooser
from gameui.desktop.explorer.tab import Tab, TabContext
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import Heading
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer, is_click
from gameui.render import colours

NAMES = ("A", "B")
ROW_HEIGHT, FIGURES_HEIGHT, WORDS_HEIGHT, GUTTER = 30, 84, 99, 20
COLUMNS = (0, 0.33, 0.58, 1)  # where the figures begin and end, as shares of their box


class Side(Part):
    """One player's button, tree and figures."""

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, context: TabContext, index: int) -> None:
        comparison = context.comparison
        self._ui, self.rect, self._comparison, self._index, px = ui, rect, comparison, index, ui.px
        tip = f"Choose this side's player and options ({NAMES[index]})"
        self.button = layer.button(Rect(rect.topleft, (rect.width, px(ROW_HEIGHT))), "", self.choose, tip)
        self._box = Rect(rect.left, rect.bottom - px(FIGURES_HEIGHT), rect.width, px(FIGURES_HEIGHT))
        self._stage = Rect(rect.left, self.button.rect.bottom + px(6), rect.width, 0)
        self._stage.height = self._box.top - px(6) - self._stage.top
        self.explorer = comparison.explorers[index]
        self.view = context.present_compared(ui, self._stage, self.explorer)
        self.figures: dict[str, str] = {}
        self._figures_of: object = None

    def choose(self) -> None:
        player, title = self._comparison.players[self._index], f"Who searches as {NAMES[self._index]}?"
        on_change = partial(self._comparison.set_player, self._index)
        self._ui.open(PlayerChooser(self._ui, title, player, on_change, own=self._comparison.given_players))

    def handle(self, event: Event) -> bool:
        return self.view.handle(event)

    def update(self, seconds: float) -> bool:
        players, index = self._comparison.players, self._index
        self.button.label = f"{NAMES[index]}:  {caption(players[index], players[1 - index])}"
        search = next(iter(self._comparison.searches[index:]), None)
        if search is not self._figures_of:
            self._figures_of, self.figures = search, figures(search) if search else {}
        return self.view.update(seconds)

    def _state(self) -> str:
        comparison, running = self._comparison, self._comparison.running
        if self.figures:
            return "Done. Its tree comes when both are." if comparison.has_work else ""
        if running and len(comparison.searches) == self._index:
            done = count_of(running.steps // running.stride, running.unit)
            return f"Searching: {done}"
        return "Waiting its turn" if comparison.has_work else "Not searched"

    def draw(self) -> None:
        canvas, px, box = self._ui.canvas, self._ui.px, self._box
        if self.view.frame is None:
            canvas.text(self._state(), self._stage.center, 13.5, colours.MUTED)
        with canvas.clipped(self._stage):
            self.view.draw()
        canvas.box(box, colours.PAGE, 8)
        inner = box.inflate(-px(24), -px(10))
        for index, (heading, value) in enumerate(self.figures.items()):
            row, column = divmod(index, len(COLUMNS) - 1)
            left, right = (inner.left + round(share * inner.width) for share in COLUMNS[column : column + 2])
            top, room = inner.top + row * inner.height // 2, right - left - px(6)
            canvas.text(heading, (left, top + px(9)), 11.5, colours.MUTED, "midleft")
            size = max(9, canvas.fitting_size(value, 14.5, room, bold=True))
            canvas.text(value, (left, top + px(26)), size, anchor="midleft", bold=True, width=room)


class CompareTab(Tab):
    name, tip = "Compare", "Two searches of this position, side by side"

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        session, comparison, px = context.session, context.comparison, ui.px
        self._comparison = comparison
        self._run = heading.button("Run again", self._stop_or_run, "Stop the searches, or run them again (S)")
        self._tree_buttons = [
            heading.button("Fit", self._fit, "Show all of both trees (F)"),
        ]
        presets = presets_for(session.game)
        spare = rect.width + px(6) - sum(layer.button_width(each.name) + px(6) for each in presets)
        self._presets, left = {}, rect.left
        for preset in presets:
            width = layer.button_width(preset.name) + spare // len(presets)
            place, choose = (
                Rect(left, rect.top + px(2), width, px(ROW_HEIGHT)),
                partial(comparison.choose, preset.name),
            )
            self._presets[preset] = layer.button(place, preset.name, choose, f"{preset.purpose} (D)")
            left = place.right + px(6)

        self._words = Rect(rect.left, rect.bottom - px(WORDS_HEIGHT - 10), rect.width, px(WORDS_HEIGHT - 10))
        top, width = rect.top + px(ROW_HEIGHT + 14), (rect.width - px(GUTTER)) // 2
        place = Rect(rect.left, top, width, rect.bottom - px(WORDS_HEIGHT) - top)
        places = (place, place.move(rect.width - width, 0))
        self.sides = [Side(ui, layer, each, context, index) for index, each in enumerate(places)]
        self._active = self.sides[0]  # the one that the keys act on

    @property
    def previewed(self) -> Node | None:
        return next((side.view.hovered for side in self.sides if side.view.hovered), None)

    @property
    def titles(self) -> tuple[str, str]:
        if (position := self._comparison.position) is None:
            return "Two searches", ""
        turn = next(
            (each for each in reversed(self._session.game_tree.turns) if each.before is position), None
        )
        where = f"before it played {turn.name}" if turn else "on the board"
        if self._session.game.textbook_style:
            return "Two searches", "of this tree"
        return f"Two searches for {position.game.sides[position.to_move]}", where

    @property
    def sentence(self) -> str:
        comparison = self._comparison
        if comparison.error:
            return comparison.error
        if comparison.position is None:
            return "The game is over, so there is nothing to search. Click an earlier move."
        if comparison.finished:
            return comparison.summary
        if comparison.is_stopped:
            return "Stopped before both had searched. Run again starts afresh."
        if comparison.must_wait and not comparison.running:
            return "Waiting for the game's own search to end, so that the times are fair."
        return "The searches run one after the other, so that their times are fair."

    def shortcuts(self) -> list[Shortcut]:
        sides = {name.lower(): side.choose for name, side in zip(NAMES, self.sides, strict=True)}
        return [
            Shortcut("D", "The next comparison", {"d": self._next_preset}),
            Shortcut("A, B", "Choose a side's player", sides),
            Shortcut("S", "Stop the searches, or run them again", {"s": self._stop_or_run}),
            Shortcut("W", "Turn the keys to the other tree", {"w": self._change_sides}),
            Shortcut("Arrows", "Walk through the tree", self._active.view.arrow_keys()),
            Shortcut(
                "Enter", "Open or close the selected node", {"enter": self._active.view.toggle_selected}
            ),
            Shortcut("+   −", "Zoom", self._active.view.zoom_keys()),
            Shortcut("F", "Fit both trees", {"f": self._fit}),
        ]

    def _next_preset(self) -> None:
        presets, current = list(self._presets), self._comparison.preset
        index = presets.index(current) + 1 if current in presets else 0
        self._comparison.choose(presets[index % len(presets)].name)

    def _stop_or_run(self) -> None:
        if self._comparison.has_work:
            self._comparison.stop()
        else:
            self._comparison.restart()

    def _change_sides(self) -> None:
        self._active = self.sides[1 - self.sides.index(self._active)]

    def _fit(self) -> None:
        for side in self.sides:
            side.view.fit()

    def handle(self, event: Event) -> bool:
        for side in self.sides:
            if side.handle(event):
                self._active = side if is_click(event) else self._active
                return True
        return False

    def update(self, seconds: float) -> bool:
        comparison = self._comparison
        self._run.label = "Stop" if comparison.has_work else "Run again"
        self._run.set(enabled=comparison.position is not None)
        for button in self._tree_buttons:
            button.set(enabled=any(side.view.frame for side in self.sides))
        for preset, button in self._presets.items():
            button.set(lit=preset is comparison.preset)
        moving = False
        for side in self.sides:
            side.view.flipped = self._session.flipped
            moving |= side.update(seconds)
        return moving

    def draw(self) -> None:
        canvas, px, words = self._ui.canvas, self._ui.px, self._words
        for side in self.sides:
            side.draw()
        left, under = self.sides[0].rect, self._active.button.rect
        canvas.fill(Rect(left.right + px(GUTTER) // 2, left.top, 1, left.height), colours.LINE)
        if self._active.view.frame:
            canvas.box(
                Rect(under.left + px(8), under.bottom + px(1), under.width - px(16), px(2)),
                colours.SELECTION,
                1,
            )
        colour = colours.ERROR if self._comparison.error else colours.TEXT
        canvas.paragraph(self.sentence, Rect(words.topleft, (words.width, px(60))), 13.5, colour)
        canvas.text(BRANCHING_DEFINITION, words.bottomleft, 11.5, colours.MUTED, "bottomleft")
