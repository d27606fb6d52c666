"""The button "Show the truth", and the line that says what the solver makes of a search's choice."""

from pygame import Rect

from gameui.controller.session import Session
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Button
from gameui.render import colours

HEIGHT = 36  # points
TIP = "Put the solver's exact result beside each move's score (Ctrl+T)"


def truth_button(row: ButtonRow, session: Session, is_short: bool = False) -> Button | None:
    """None in a game that cannot be solved. The screen is arranged afresh whenever the switch changes."""
    if not session.truth.is_offered:
        return None
    button = row.add_right("Truth" if is_short else "Show the truth", session.truth.toggle, TIP)
    button.set(lit=session.truth.is_on)
    return button


def truth_shortcuts(session: Session) -> list[Shortcut]:
    keys = {"ctrl+t": session.truth.toggle}
    return [Shortcut("Ctrl+T", "Show the truth, by the solver", keys)] if session.truth.is_offered else []


class TruthBar(Part):
    """While the truth is shown, it takes the foot of `stage`, which it shortens."""

    def __init__(self, ui: Ui, stage: Rect, session: Session) -> None:
        self._ui, self._switch, self._explorer = ui, session.truth, session.explorer
        height = ui.px(HEIGHT) if self._switch.is_shown else 0
        stage.height -= height
        self._rect = Rect(stage.bottomleft, (stage.width, height))
        self.sentence = ""

    def update(self, seconds: float) -> bool:
        self._switch.supply(self._explorer)
        before, self.sentence = self.sentence, self._switch.sentence(self._explorer)
        return self.sentence != before

    def draw(self) -> None:
        canvas, px, truth = self._ui.canvas, self._ui.px, self._explorer.truth
        if truth is None or not self.sentence:
            return
        is_error = bool(truth.results) and truth.chosen is not None and truth.is_error(truth.chosen)
        colour, box = colours.ERROR if is_error else colours.REVEALED, self._rect.inflate(0, -px(6))
        canvas.box(box, colours.PAGE, 6, colour)
        room = box.width - px(16)
        size = max(11, canvas.fitting_size(self.sentence, 13.5, room))
        canvas.text(self.sentence, (box.left + px(8), box.centery), size, colour, "midleft", width=room)
