"""What stands in place of the seats during analysis: who searches, and the ways back to a game."""

from pygame import Event, Rect

from engines.algorithms.base import Player
from engines.model.game import GameDefinition
from gameui.controller.modes.analysis import analyst_named
from gameui.controller.session import Session
from gameui.desktop.dialogs.player import PlayerChooser
from gameui.desktop.regions import GAP, SEAT_HEIGHT
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Layer, is_click
from gameui.render import art, colours


class AnalystDialog(PlayerChooser):
    levels = ()

    def __init__(self, ui: Ui, session: Session) -> None:
        mode, at_left = session.analysis_mode, session.explorer.visible
        super().__init__(ui, "Which search?", mode.analyst, mode.set_analyst, at_left, session.given_players)

    def _offer(self, name: str, game: GameDefinition) -> Player:
        return analyst_named(name, game)


class AnalysisBar(Part):
    """The buttons are beside the search's card or, where the seats are one above the other, below it."""

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, session: Session) -> None:
        self._ui, self._session, self._mode, px = ui, session, session.analysis_mode, ui.px
        is_tall = rect.height >= px(SEAT_HEIGHT + GAP + BUTTON_HEIGHT)
        self.card = rect.move_to(height=rect.height - px(SEAT_HEIGHT + GAP) if is_tall else rect.height)
        place = Rect(rect.left, rect.bottom - px(SEAT_HEIGHT), rect.width, px(SEAT_HEIGHT))
        row = ButtonRow(layer, place.inflate(0, -px(6)), px(GAP))
        back = row.add_right("Back to the game", session.back_to_game, "The game is as you left it (A)")
        back.set(lit=True)
        tip = "Play against the computer from this position. The main line is kept"
        self._play_on = (row.add_left if is_tall else row.add_right)("Play on", session.play_on, tip)
        if not is_tall:
            self.card.width = row.free.width

    def handle(self, event: Event) -> bool:
        if is_click(event) and self.card.collidepoint(self._ui.pointer):
            self._ui.open(AnalystDialog(self._ui, self._session))
            return True
        return False

    def update(self, seconds: float) -> bool:
        self._play_on.set(enabled=self._mode.mover is not None)
        return False

    def draw(self) -> None:
        canvas, px, card, analyst = self._ui.canvas, self._ui.px, self.card, self._mode.analyst
        canvas.box(card, colours.CARD if card.collidepoint(self._ui.pointer) else colours.PANEL, 10)
        left, room = card.left + px(14), card.width - px(42)
        name = f"Analysis: {analyst.title}"
        name = name if canvas.width_of(name, 15, bold=True) <= room else analyst.title
        title = canvas.text(name, (left, card.centery - px(8)), 15, anchor="midleft", bold=True, width=room)
        canvas.put(art.icon("down", colours.MUTED, px(16)), (title.right + px(3), title.centery), "midleft")
        canvas.text(
            analyst.summary, (left, card.centery + px(10)), 12.5, colours.MUTED, "midleft", width=room
        )
