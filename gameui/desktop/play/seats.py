"""The cards that say who is playing. A click on one opens its player's settings."""

from collections.abc import Callable
from functools import partial
from math import ceil

from pygame import Event, Rect

from engines.algorithms.base import Player
from gameui.controller.play.own_players import evaluation_file
from gameui.controller.play.results import Score
from gameui.controller.session import Session
from gameui.desktop.regions import SWAP_WIDTH
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer, is_click
from gameui.render import art, colours
from gameui.render.boards import view_for

GAP, TWO_LINES, NARROWEST_TITLE, WINS_WIDTH = 6, 44, 30, 36  # points
TITLE_SIZE, SMALLEST_TITLE = 15, 12.5
LOWEST = 4  # in gaps


def seat_rects(room: Rect, count: int, gap: int) -> tuple[Rect, ...]:
    """A rectangle for each of more than two players, in the room that two would have."""
    most_rows = (room.height + gap) // ((LOWEST + 1) * gap)
    across = count if count == 3 and most_rows < 3 else ceil(count / most_rows)
    width, height = (room.width + gap) // across, (room.height + gap) // ceil(count / across)
    return tuple(
        Rect(room.left + seat % across * width, room.top + seat // across * height, width - gap, height - gap)
        for seat in range(count)
    )


class Seats(Part):
    def __init__(
        self, ui: Ui, layer: Layer, rects: tuple[Rect, Rect], session: Session, choose: Callable[[int], None]
    ) -> None:
        self._ui, self._session, self._choose = ui, session, choose
        count = len(session.players)
        self.rects = rects if count == 2 else seat_rects(rects[0].union(rects[1]), count, ui.px(GAP))
        self._cache = CachedSurface(ui.canvas, rects[0].union(rects[1]))
        if count == 2:
            place = Rect(0, 0, ui.px(SWAP_WIDTH), ui.px(SWAP_WIDTH)).move_to(
                center=rects[0].union(rects[1]).center
            )
            layer.button(place, "", session.play_mode.swap_sides, "Swap sides (U)", icon="swap")

    def shortcuts(self) -> list[Shortcut]:
        keys = {f"ctrl+{seat + 1}": partial(self._choose, seat) for seat in range(min(9, len(self.rects)))}
        if len(keys) == 2:
            return [Shortcut("U", "Swap sides", {"u": self._session.play_mode.swap_sides})]
        return [Shortcut(f"Ctrl+1 – {len(keys)}", "Choose that player", keys)]

    def handle(self, event: Event) -> bool:
        if is_click(event) and (seat := self._hovered()) is not None:
            self._choose(seat)
            return True
        return False

    def _hovered(self) -> int | None:
        return next(
            (seat for seat, rect in enumerate(self.rects) if rect.collidepoint(self._ui.pointer)), None
        )

    def draw(self) -> None:
        session = self._session
        key = None if session.mode.mover is None else session.game_tree.position.to_move, self._hovered()
        self._cache.draw(partial(self._paint, *key), tuple(session.players), key, self._score)

    @property
    def _score(self) -> Score:
        return self._session.games.current.score.between(self._session.players)

    def _draw_wins(self, rect: Rect, wins: int) -> int:
        """At the card's right end. Returns the width that it takes."""
        canvas, px = self._ui.canvas, self._ui.px
        middle = rect.right - px(WINS_WIDTH) // 2 - px(4)
        canvas.text(str(wins), (middle, rect.centery - px(7)), 17, bold=True)
        canvas.text("win" if wins == 1 else "wins", (middle, rect.centery + px(10)), 12, colours.MUTED)
        return px(WINS_WIDTH)

    def _title_of(self, player: Player, room: int) -> tuple[str, float]:
        """Its words and their size. A computer player is called one, if there is room."""
        title = f"Computer: {player.title}"
        size = self._ui.canvas.fitting_size(title, TITLE_SIZE, room, bold=True)
        # Letters are a whole number of pixels wide, so the smaller size may still be too wide.
        fits = size >= SMALLEST_TITLE and self._ui.canvas.width_of(title, size, bold=True) <= room
        return (title, size) if fits and not player.is_human else (player.title, TITLE_SIZE)

    def _paint(self, seat_to_move: int | None, hovered: int | None) -> None:
        canvas, px, session = self._ui.canvas, self._ui.px, self._session
        view = view_for(session.game)
        for seat, (rect, player) in enumerate(zip(self.rects, session.players, strict=True)):
            to_move, background = seat == seat_to_move, colours.CARD if seat == hovered else colours.PANEL
            canvas.box(rect, background, 10, view.branch_colours[seat] if to_move else None, 2)
            token, has_two_lines = px(20 if len(self.rects) == 2 else 17), rect.height >= px(TWO_LINES)
            canvas.put(view.token(seat, token), (rect.left + token * 13 // 12, rect.centery))
            left, width = rect.left + 2 * token, rect.width - 2 * token - px(8)
            if self._score.games and len(self.rects) == 2:
                width -= self._draw_wins(rect, self._score.wins[seat])
            if width < px(NARROWEST_TITLE):
                continue  # one of many players has only its token
            name, size = self._title_of(player, width - px(18)) if has_two_lines else (player.title, 13)
            title = canvas.text(
                name,
                (left, rect.centery - px(8) if has_two_lines else rect.centery),
                size,
                anchor="midleft",
                bold=True,
                width=width - px(18),
            )
            canvas.put(
                art.icon("down", colours.MUTED, px(16)), (title.right + px(3), title.centery), "midleft"
            )
            side = session.game.sides[seat] if len(self.rects) == 2 else ""  # or else its token says which
            details = [side, evaluation_file(player), player.summary or ("to move" if to_move else "")]
            text = " · ".join(detail for detail in details if detail)
            if has_two_lines:
                canvas.text(text, (left, rect.centery + px(10)), 12.5, colours.MUTED, "midleft", width=width)
            elif (room := rect.right - title.right - px(34)) > px(40):
                canvas.text(
                    text, (rect.right - px(8), rect.centery), 12, colours.MUTED, "midright", width=room
                )
