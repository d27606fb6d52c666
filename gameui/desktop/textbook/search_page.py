"""The tree editor's page for the algorithm and its switches."""

from collections.abc import Callable, Sequence
from functools import partial

from engines.algorithms.depth_first.algorithm import EQUALITY, FAIL, ORDER_IN_TEXTBOOK
from engines.algorithms.options import Choice
from gameui.controller.textbook.editor import TreeEditor
from gameui.desktop.dialogs.player import PlayerChooser
from gameui.desktop.textbook.page import LABEL_SIZE, EditorPage
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Button

LABEL_WIDTH, FIRST_SWITCH_ROW = 84, 2
SWITCHES = {
    ORDER_IN_TEXTBOOK: ("Left to right", "Each node's best move first", "Shuffled", "By static value"),
    EQUALITY: ("A tie is enough to cut", "Cut only when α > β"),
    FAIL: ("Return the best value seen", "Never return a value outside α and β"),
}


class SearchPage(EditorPage):
    title, tip = "Search", "Choose the algorithm, and its switches"

    def build(self) -> None:
        layer, editor = self.layer, self.editor
        titles = [*(algorithm.title for algorithm in editor.algorithms), "Options…"]
        half = len(titles) // 2
        *cells, last = self.cells_for(self.row(0), titles[:half]) + self.cells_for(self.row(1), titles[half:])
        self._algorithms = {
            each.name: layer.button(
                cell, each.title, partial(editor.choose_algorithm, each.name), f"{each.description} (Ctrl+1)"
            )
            for each, cell in zip(editor.algorithms, cells, strict=True)
        }
        tip = "Depth, trials and the rest (Ctrl+7)"
        layer.button(last, titles[-1], partial(show_options, self.ui, editor), tip)
        self._switches: dict[tuple[str, str], Button] = {}
        for index, (option, tips) in enumerate(SWITCHES.items()):
            row = self.row(FIRST_SWITCH_ROW + index)
            row = row.move(self.ui.px(LABEL_WIDTH), 0).clip(row)
            cells = self.cells_for(row, option.choices) if len(tips) > 2 else self.cells(row, [1, 1])
            for cell, choice, tip in zip(cells, option.choices, tips, strict=True):
                action = partial(editor.switch, option.name, choice)
                tip = f"{tip} (Ctrl+{index + 2})"
                self._switches[option.name, choice] = layer.button(cell, choice, action, tip)

    def update(self, seconds: float) -> bool:
        player = self.editor.player
        for name, button in self._algorithms.items():
            button.set(lit=name == player.algorithm.name)
        for (name, choice), button in self._switches.items():
            button.set(lit=player.settings.get(name) == choice, visible=name in player.settings)
        return False

    def draw(self) -> None:
        player = self.editor.player
        if EQUALITY.name in player.settings:
            for index, option in enumerate(SWITCHES):
                at = self.row(FIRST_SWITCH_ROW + index).midleft
                self.ui.canvas.text(option.label, at, LABEL_SIZE, anchor="midleft")
        else:
            words = f"{player.description} Now: {player.summary or player.title}."
            place = self.row(FIRST_SWITCH_ROW, len(SWITCHES)).move(0, self.ui.px(4))
            self.note(f"{words} {player.algorithm.payoff_note}".rstrip(), place)


def show_options(ui: Ui, editor: TreeEditor) -> None:
    ui.open(PlayerChooser(ui, "What searches the tree?", editor.player, editor.seat))


def cycling_actions(editor: TreeEditor) -> list[Callable[[], None]]:
    """For keys: one action goes on to the next algorithm, and one to the next choice of each switch."""

    def next_algorithm() -> None:
        names = [algorithm.name for algorithm in editor.algorithms]
        editor.choose_algorithm(_next_of(names, editor.chosen.algorithm.name))

    def next_choice(option: Choice) -> None:
        if current := editor.player.settings.get(option.name):
            editor.switch(option.name, _next_of(option.choices, current))

    return [next_algorithm, *(partial(next_choice, option) for option in SWITCHES)]


def _next_of(names: Sequence[str], current: str) -> str:
    return names[(names.index(current) + 1) % len(names)] if current in names else names[0]
