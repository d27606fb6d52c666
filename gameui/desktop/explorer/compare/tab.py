"""The Compare tab: the choice of searches, their maps, one transport, and what the difference is."""

from functools import partial

from pygame import Event, Rect

from engines.inspection.snapshot import Node
from engines.teaching.comparison import NAMES, Preset, presets_for, summary, technique_presets
from gameui.desktop.explorer.compare.lane import verdict_on
from gameui.desktop.explorer.compare.maps import ComparedMaps
from gameui.desktop.explorer.tab import Tab, TabContext
from gameui.desktop.explorer.transport import Transport
from gameui.desktop.explorer.truth_bar import truth_button, truth_shortcuts
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.menu import Item, Menu
from gameui.desktop.toolkit.rows import ButtonRow, Heading
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Layer
from gameui.render import colours

WORDS_HEIGHT, TRANSPORT_HEIGHT = 40, 46  # points
OWN_CHOICE = "Your choice"


class CompareTab(Tab):
    name, tip = "Compare", "Two or three searches of this position, on one scale"

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, heading: Heading, context: TabContext) -> None:
        super().__init__(ui, layer, rect, heading, context)
        self._comparison, self._race, px = context.comparison, context.comparison.race, ui.px
        self._presets = presets_for(context.session.game)
        self._techniques = technique_presets(context.session.game)
        names = (each.name for each in (*self._presets, *self._techniques))
        widest = max(OWN_CHOICE, *names, key=layer.button_width)
        self._choice = heading.button(f"{widest}    ", self._drop_menu, "Choose what to compare (D)")
        self._choice.icon = "down"

        foot = Rect(rect.left, rect.bottom - px(WORDS_HEIGHT), rect.width, px(WORDS_HEIGHT))
        row = ButtonRow(layer, foot.move_to(height=px(BUTTON_HEIGHT), centery=foot.centery), px(6))
        self._export = row.add_right("Export", self._export_or_stop, "")
        truth_button(row, context.session, is_short=True)
        self._words = foot.move_to(width=row.free.width - px(4))
        controls = Rect(rect.left, foot.top - px(TRANSPORT_HEIGHT), rect.width, px(TRANSPORT_HEIGHT))
        self._transport = Transport(ui, layer, controls, self._race)
        self.maps = ComparedMaps(ui, layer, rect.move_to(height=controls.top - rect.top), self._comparison)

    @property
    def previewed(self) -> Node | None:
        return self.maps.hovered

    @property
    def titles(self) -> tuple[str, str]:
        searches = "Two searches" if len(self._comparison.players) == 2 else "Three searches"
        if (position := self._comparison.position) is None:
            return searches, ""
        if self._session.game.textbook_style:
            return searches, "of this tree"
        turns = reversed(self._session.game_tree.turns)
        turn = next((each for each in turns if each.before is position), None)
        side = position.sides[position.to_move]
        return searches, f"before {side} played {turn.name}" if turn else f"for {side}, on the board"

    @property
    def sentence(self) -> str:
        comparison = self._comparison
        if comparison.error:
            return comparison.error
        if comparison.position is None:
            return "The game is over, so there is nothing to search. Click an earlier move."
        if self._race.clock:
            if why := self._why_selected():
                return why
            if not self._race.playback.at_end:
                return self._progress()
        if comparison.finished:
            return verdict_on(self.maps.lanes, self._session.truth) or comparison.summary
        if comparison.is_stopped:
            return "Stopped before all had searched. “Run again” in the menu above starts afresh."
        if comparison.must_wait and not comparison.running:
            return "Waiting for the game's own search to end, so that the times are fair."
        return "The searches run one after another, so that their times are fair."

    def _why_selected(self) -> str:
        lane = self.maps.active
        frame, path = lane.view.frame, lane.explorer.selected
        if not path or frame is None or (node := frame.snapshot.root.find(path)) is None:
            return ""
        description = frame.search.describe(frame.snapshot, node)
        return " ".join([f"In {NAMES[self.maps.lanes.index(lane)]}:", *description.sentences])

    def _progress(self) -> str:
        lanes = dict(zip(NAMES, self.maps.lanes, strict=False))
        done = [name for name, lane in lanes.items() if lane.has_finished]
        rest = [name for name in lanes if name not in done]
        if done and rest:
            return (
                f"{' and '.join(done)} {'has' if len(done) == 1 else 'have'} finished, while "
                f"{' and '.join(rest)} {'is' if len(rest) == 1 else 'are'} still searching."
            )
        has_trials = any(search.finished.trials for search in self._comparison.searches)
        note = " A trial counts as one node." if has_trials else ""
        return f"They grow at the same number of nodes a second.{note}"

    def shortcuts(self) -> list[Shortcut]:
        players = {name.lower(): lane.choose for name, lane in zip(NAMES, self.maps.lanes, strict=False)}
        return [
            Shortcut("D", "Choose what to compare", {"d": self._drop_menu}),
            Shortcut(", ".join(players).upper(), "Choose that search's player", players),
            Shortcut("S", "Stop the searches, or run them again", {"s": self._stop_or_run}),
            Shortcut("E", "Export the maps", {"e": self._open_export}),
            *truth_shortcuts(self._session),
            *self.maps.shortcuts(),
            *self._transport.shortcuts(),
        ]

    def _drop_menu(self) -> None:
        comparison, items = self._comparison, self._items_for(self._presets)
        if self._techniques:
            items.append(Item("One technique…", self._drop_techniques, "Deepening without it, and with it"))
        if len(comparison.players) < len(NAMES):
            items.append(Item("Add a third search", comparison.add_player))
        else:
            items.append(Item("Remove the third search", comparison.remove_player))
        if comparison.position is not None:
            items.append(Item("Run again", comparison.restart, "S"))
        self._ui.open(Menu(self._ui, self._choice.rect, items))

    def _drop_techniques(self) -> None:
        self._ui.open(Menu(self._ui, self._choice.rect, self._items_for(self._techniques)))

    def _items_for(self, presets: list[Preset]) -> list[Item]:
        return [
            Item(each.name, partial(self._comparison.choose, each.name), each.purpose) for each in presets
        ]

    def _stop_or_run(self) -> None:
        if self._comparison.has_work:
            self._comparison.stop()
        else:
            self._comparison.restart()

    def _export_or_stop(self) -> None:
        if self._comparison.has_work:
            self._comparison.stop()
        else:
            self._open_export()

    @property
    def _has_maps(self) -> bool:
        return any(lane.view.picture for lane in self.maps.lanes)

    def _open_export(self) -> None:
        if not self._has_maps:
            return
        from gameui.desktop.dialogs.export import ExportDialog  # slow to import, and seldom needed
        from gameui.export.exported_maps import ExportedMap, ExportedMaps

        maps = [
            ExportedMap(lane.view.frame, lane.title)
            for lane in self.maps.lanes
            if lane.view.frame and lane.view.frame.picture
        ]
        note = self._progress() if not self._race.playback.at_end else ""
        if not note and self._comparison.finished:
            note = summary(*self._comparison.searches, timed=False)  # so that an export can be repeated
        exported = ExportedMaps(maps, flipped=self._session.flipped, note=note)
        self._ui.open(ExportDialog(self._ui, self._session, exported))

    def handle(self, event: Event) -> bool:
        return self.maps.handle(event)

    def update(self, seconds: float) -> bool:
        comparison = self._comparison
        if len(self.maps.lanes) != len(comparison.players):
            return True  # the screen is about to make this tab again
        self._choice.label = comparison.preset.name if comparison.preset else OWN_CHOICE
        for lane in self.maps.lanes:
            lane.view.flipped = self._session.flipped
            self._session.truth.supply(lane.explorer)
        moving = self.maps.update(seconds) | self._transport.update(seconds)
        self._export.label, self._export.tip = (
            ("Stop", "Keep what has been searched so far (S)")
            if comparison.has_work
            else ("Export", "Save the maps as one picture (E)")
        )
        self._export.set(enabled=comparison.has_work or self._has_maps)
        return moving

    def draw(self) -> None:
        if len(self.maps.lanes) == len(self._comparison.players):
            self.maps.draw()
        self._transport.draw()
        canvas, sentence = self._ui.canvas, self.sentence
        colour = colours.ERROR if self._comparison.error else colours.TEXT
        canvas.paragraph(sentence, self._words, canvas.size_to_hold(sentence, self._words, 13.5), colour)
