"""The Review tab's list: a row for each move, with its grade, the better move and the loss."""

from pygame import Event, Rect

from engines.model.game_tree import Turn
from engines.model.score_sheet import move_number
from engines.teaching.review.judging import Grade, Judgement
from engines.teaching.review.words import better_name
from gameui.controller.session import Session
from gameui.desktop.play.review_marks import mark_colour
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Ui
from gameui.layout.scroll import Scroll
from gameui.render import colours
from gameui.render.boards import view_for

ROW_HEIGHT, TEXT_SIZE = 26, 13.5
# Where each column begins, as a share of the width.
COLUMNS = {"Move": 0.1, "Grade": 0.31, "Score": 0.49, "Better": 0.64, "Loss": 0.84}
FULL_BAR = 0.5  # the loss that fills a bar


def numbers_of(session: Session) -> dict[Turn, str]:
    """As in the move list: "12." and "12…" or, where players need not alternate, a count of the moves."""
    turns = session.game_tree.turns
    if not (turns and view_for(session.game).takes_turns):
        return {turn: f"{number}." for number, turn in enumerate(turns, 1)}
    return {turn: move_number(session.game_tree.root, turn).replace("...", "…") for turn in turns}


class ReviewList(Part):
    def __init__(self, ui: Ui, rect: Rect, session: Session) -> None:
        self._ui, self._session, self._review = ui, session, session.review
        pitch = ui.px(ROW_HEIGHT)
        self._header = Rect(rect.topleft, (rect.width - ui.px(10), pitch))
        self._turns: list[Turn] = []
        self._scroll = Scroll(lambda: len(self._turns), max(1, rect.height // pitch - 1))
        area = Rect(self._header.bottomleft, (rect.width, self._scroll.room * pitch))
        self.list = ScrollList(ui, self._scroll, self._header.move(0, pitch), self._click, area, area)
        self._followed: Turn | None = None
        self._better: dict[tuple[Turn, Judgement], str] = {}  # naming a chess move is too slow for each frame
        self.numbers: dict[Turn, str] = {}

    def handle(self, event: Event) -> bool:
        return self.list.handle(event)

    def _click(self, index: int) -> None:
        if (turn := self._turns[index]) in self._session.game_tree.turns:
            self._session.mode.go_to(self._review.walk.at(turn))

    def update(self, seconds: float) -> bool:
        if self._turns != (turns := self._session.game_tree.turns):
            self._turns, self.numbers, self._better = turns, numbers_of(self._session), {}
        if (turn := self._review.walk.turn) is not self._followed:
            self._followed, row = turn, turns.index(turn) if turn in turns else 0
            for each in (row + 1, row - 1, row):  # with its neighbours, if there is room
                self._scroll.reveal(each)
        return False

    def draw(self) -> None:
        canvas, px = self._ui.canvas, self._ui.px
        for name in COLUMNS:
            canvas.text(name, self._cell(self._header, name).midleft, 12, colours.MUTED, "midleft")
        canvas.fill(Rect(self._header.left, self._header.bottom - px(2), self._header.width, 1), colours.LINE)
        selected = self._turns.index(self._followed) if self._followed in self._turns else None
        self.list.draw(self._draw_row, selected, colours.HOVER, colours.HOVER)

    def _draw_row(self, index: int, row: Rect) -> None:
        canvas, px, turn, view = (
            self._ui.canvas,
            self._ui.px,
            self._turns[index],
            view_for(self._session.game),
        )
        move = self._cell(row, "Move")
        token = canvas.put(
            view.token(turn.before.to_move, px(14)), (move.left - px(6), row.centery), "midright"
        )
        canvas.text(self.numbers[turn], (token.left - px(5), row.centery), 12, colours.MUTED, "midright")
        self._write(turn.label, move, colours.TEXT)
        if judgement := self._review.judgements.get(turn):
            self._draw_judgement(turn, judgement, row)

    def _draw_judgement(self, turn: Turn, judgement: Judgement, row: Rect) -> None:
        canvas, px, mark = self._ui.canvas, self._ui.px, judgement.mark
        colour = colours.BEST if judgement.grade is Grade.BEST else mark_colour(mark)
        self._write(f"{judgement.grade.value} {mark}", self._cell(row, "Grade"), colour, bold=bool(mark))
        plain = colours.TEXT if mark else colours.MUTED
        if judgement.played and judgement.grade is not Grade.UNCLEAR:
            self._write(judgement.played.text, self._cell(row, "Score"), plain)
        if judgement.better:
            if (turn, judgement) not in self._better:
                self._better[turn, judgement] = better_name(turn, judgement)
            self._write(self._better[turn, judgement], self._cell(row, "Better"), plain)
            loss = self._cell(row, "Loss")
            self._write(f"{judgement.loss:.0%}", loss, plain)
            length = round((loss.width - px(42)) * min(1, judgement.loss / FULL_BAR))
            canvas.fill(Rect(loss.left + px(42), row.centery - px(3), length, px(6)), colour)

    def _cell(self, row: Rect, name: str) -> Rect:
        start = COLUMNS[name]
        end = next((share for share in COLUMNS.values() if share > start), 1)
        width = (end - start) * row.width - self._ui.px(8)
        return Rect(row.left + start * row.width, row.top, width, row.height)

    def _write(self, text: str, cell: Rect, colour: str, bold: bool = False) -> None:
        size = max(10, self._ui.canvas.fitting_size(text, TEXT_SIZE, cell.width, bold))
        self._ui.canvas.text(text, cell.midleft, size, colour, "midleft", bold, cell.width)
