"""The bar above the board at the end of a game: the result, the running score, and what to do next."""

from collections.abc import Callable

from pygame import Rect

from engines.rules import DRAW
from gameui.controller.modes.status import hint_of
from gameui.controller.play.result_words import headline_of, reason_of, score_of, stated_headline
from gameui.controller.play.results import Result, winner_at
from gameui.controller.session import Session
from gameui.desktop.regions import status_area
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.rows import ButtonRow
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.render import colours
from gameui.render.boards import view_for

HEADLINE_SIZE, DETAIL_SIZE, TOKEN_SIZE, BUTTON_HEIGHT, GAP = 17, 12.5, 24, 30, 5


class ResultBar(Part):
    def __init__(
        self,
        ui: Ui,
        layer: Layer,
        panel: Rect,
        session: Session,
        shows_end: Callable[[], bool],
        open_review: Callable[[], None],
    ) -> None:
        """`shows_end` says whether the board is at rest on the game's last position."""
        self._ui, self._session, self._shows_end = ui, session, shows_end
        self.rect = status_area(ui.canvas, panel)
        inner = self.rect.inflate(-2 * ui.px(GAP), 0).move_to(height=ui.px(BUTTON_HEIGHT))
        row = ButtonRow(layer, inner.move_to(centery=self.rect.centery), ui.px(GAP))
        self._analyse = row.add_right("Analyse", session.analyse, "Try other moves for both sides (A)")
        self._review = row.add_right("Review", open_review, "Find the moves that decided the game (Ctrl+R)")
        tip = "Play again, with sides swapped" if len(session.players) == 2 else "Play again"
        self._rematch = row.add_right("Rematch", session.rematch, tip)
        self._words = row.free

    @property
    def result(self) -> Result | None:
        """The one on show."""
        session = self._session
        is_wanted = session.mode is session.play_mode and self._shows_end() and not session.notices.error
        return session.games.current.score.present if is_wanted else None

    @property
    def stated(self) -> tuple[str, str] | None:
        """The two lines for a file's result. Its game can go on, so anything else to be said comes first."""
        session, mode = self._session, self._session.play_mode
        headline = stated_headline(session.games.current) if session.mode is mode else ""
        if not headline or session.notices.error or session.game_tree.cursor.turn or session.preview.shown:
            return None
        if mode.paused:
            return headline, "So the file says. Space plays on"
        if not mode.awaits_person or mode.is_thinking or hint_of(mode) is not None:
            return None
        notice = session.notices.current
        return headline, notice.text if notice else "So the file says. Move to play on"

    def update(self, seconds: float) -> bool:
        session = self._session
        has_buttons = self.result is not None or self.stated is not None
        self._rematch.set(lit=True, visible=has_buttons)
        self._review.set(enabled=session.review.is_possible, visible=has_buttons)
        self._analyse.set(enabled=session.can_analyse, visible=has_buttons)
        return False

    def draw(self) -> None:
        result, stated = self.result, self.stated
        if not (result or stated):
            return
        canvas, px, game = self._ui.canvas, self._ui.px, self._session.games.current
        accent = colours.BEST if result and result.is_won_by_a_person else colours.FAINT
        canvas.box(self.rect, colours.mix(colours.PANEL, accent, 0.4), 9, accent)
        left, side = self._words.left + px(8), winner_at(game.line.end)
        if side is not None and side != DRAW:
            token = view_for(game.game).token(side, px(TOKEN_SIZE))
            left = canvas.put(token, (left, self.rect.centery), "midleft").right + px(10)
        room = self._words.right - left
        headline, detail = self.lines(result, room) if result else stated or ("", "")
        if canvas.width_of(detail, DETAIL_SIZE) > room:
            detail = detail.rpartition(". ")[2]  # the last sentence says what to do next
        y = self.rect.centery
        canvas.text(headline, (left, y - px(9 if detail else 0)), HEADLINE_SIZE, "", "midleft", True, room)
        canvas.text(detail, (left, y + px(10)), DETAIL_SIZE, anchor="midleft", width=room)

    def lines(self, result: Result, room: int) -> tuple[str, str]:
        """A reason that is too long for the headline takes the place of the score, which the seats show."""
        game, notice = self._session.games.current, self._session.notices.current
        headline, reason, detail = headline_of(game, result), reason_of(game), score_of(game)
        if self._ui.canvas.width_of(f"{headline}: {reason}", HEADLINE_SIZE, bold=True) <= room:
            headline = f"{headline}: {reason}"
        else:
            detail = reason[:1].upper() + reason[1:]
        return headline, notice.text if notice else detail
