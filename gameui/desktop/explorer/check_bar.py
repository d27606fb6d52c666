"""The button "Check this search", with the check's progress and then its verdict."""

from pathlib import Path

from pygame import Rect

from gameui.controller.search_check import SearchCheck
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours
from gameui.showable import showable

ROW_HEIGHT, WORDS_HEIGHT = 42, 62  # points
TIP = "Try it on hundreds of positions, and find the line where it goes wrong, if it does"


def check_state(check: SearchCheck) -> object:
    """The screen is arranged afresh whenever this changes."""
    return check.player is not None, check.is_running, id(check.found)


class CheckBar(Part):
    """While a user's own search is in play, it takes the foot of `stage`, which it shortens."""

    def __init__(self, ui: Ui, layer: Layer, stage: Rect, check: SearchCheck) -> None:
        self._ui, self._check, self._found, px = ui, check, check.found, ui.px
        height = px(ROW_HEIGHT + (WORDS_HEIGHT if check.found else 0)) if check.player else 0
        stage.height -= height
        self._box = Rect(stage.left, stage.bottom + px(2), stage.width, max(0, height - px(6)))
        row = ButtonRow(
            layer, Rect(stage.left + px(10), self._box.top + px(4), stage.width - px(14), px(28)), px(6)
        )
        if check.is_running and height:
            row.add_right("Cancel", check.dismiss, "Stop the check")
        elif check.found and height:
            row.add_right("Hide", check.dismiss, "Put this verdict away")
            if check.has_position:
                row.add_right("Show", check.show_fault, "Show the position, the node and the line again")
        elif height:
            row.add_right("Check this search", check.start, TIP).set(lit=True)
        self._title = row.free
        self.title = ""

    @property
    def text(self) -> str:
        if (found := self._found) is None:
            return ""
        # With no tree there is no listing, in which the line would be lit.
        code = f"The line is: {found.code}" if found.code and not found.trace else ""
        remarks = " ".join(f"Remark: {each}" for each in found.remarks) if found.verdict != "faulty" else ""
        return showable(" ".join(filter(None, (found.message, found.consequence, code, remarks))))

    def update(self, seconds: float) -> bool:
        before, self.title = self.title, showable(self._heading())
        return self.title != before

    def _heading(self) -> str:
        check, found = self._check, self._found
        name = check.player.title if check.player else ""
        if found and found.verdict == "faulty":
            return f"Faulty: {found.kind}, at line {found.line} of {Path(found.file or name).name}"
        if found:
            return (
                f"Cannot tell whether {name} is sound"
                if found.verdict == "unknown"
                else f"{name} is {found.verdict}"
            )
        if check.is_running:
            positions, share = check.progress
            return (
                f"Checking {name}: {positions:,} positions tried, {share:.0%}"
                if positions
                else f"Checking {name}…"
            )
        return f"Does {name} search as it should?"

    def draw(self) -> None:
        if not self._box.height:
            return
        canvas, px, found, title = self._ui.canvas, self._ui.px, self._found, self._title
        colour = (
            {"sound": colours.BEST, "faulty": colours.ERROR}.get(found.verdict, colours.TEXT) if found else ""
        )
        canvas.box(self._box, colours.PAGE, 6, colour or colours.LINE)
        if self._check.is_running:
            done = Rect(
                title.left, self._box.bottom - px(6), round(title.width * self._check.progress[1]), px(2)
            )
            canvas.fill(done, colours.SELECTION)
        size = max(12, canvas.fitting_size(self.title, 14, title.width - px(20)))
        canvas.text(
            self.title, title.midleft, size, colour, "midleft", bold=found is not None, width=title.width
        )
        if found:
            words = Rect(title.left, title.bottom + px(2), self._box.width - px(20), px(WORDS_HEIGHT))
            canvas.paragraph(self.text, words, canvas.size_to_hold(self.text, words, 14))
