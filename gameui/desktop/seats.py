"""The two cards that say who is playing. A click on one opens its player's settings."""

from collections.abc import Callable

from pygame import Event, Rect

from gameui.controller.session import Session
from gameui.desktop import art, colours
from gameui.desktop.boards import view_for
from gameui.desktop.part import Part
from gameui.desktop.widgets import Ui, is_click


class Seats(Part):
    def __init__(
        self, ui: Ui, rects: tuple[Rect, Rect], session: Session, choose: Callable[[int], None]
    ) -> None:
        self._ui, self.rects, self._session, self._choose = ui, rects, session, choose

    def handle(self, event: Event) -> bool:
        for seat, rect in enumerate(self.rects):
            if is_click(event) and rect.collidepoint(self._ui.pointer):
                self._choose(seat)
                return True
        return False

    def draw(self) -> None:
        canvas, px, session = self._ui.canvas, self._ui.px, self._session
        view = view_for(session.game)
        for seat, (rect, player) in enumerate(zip(self.rects, session.players, strict=True)):
            to_move = session.mover is not None and seat == session.match.position.to_move
            ground = colours.CARD if rect.collidepoint(self._ui.pointer) else colours.PANEL
            canvas.box(rect, ground, 10, view.side_colours[seat] if to_move else None, 2)
            canvas.put(view.token(seat, px(24)), (rect.left + px(26), rect.centery))
            left, width = rect.left + px(48), rect.width - px(56)
            title = canvas.text(
                player.title,
                (left, rect.centery - px(9)),
                15,
                anchor="midleft",
                bold=True,
                width=width - px(22),
            )
            canvas.put(
                art.icon("down", colours.MUTED, px(16)), (title.right + px(5), title.centery), "midleft"
            )
            details = [session.game.sides[seat], player.summary or ("to move" if to_move else "")]
            text = " · ".join(detail for detail in details if detail)
            canvas.text(text, (left, rect.centery + px(11)), 12.5, colours.MUTED, "midleft", width=width)
