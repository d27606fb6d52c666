"""The moves so far. A click on one brings back its position and its tree."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Event, Rect

from engines.model.game import Position
from engines.model.game_tree import GameTree, Turn
from engines.rules import CHANCE, FIRST
from gameui.controller.session import Session
from gameui.desktop.play.review_marks import mark_colour
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.layout.runs import plies_to
from gameui.layout.scroll import ScrollFromEnd
from gameui.render import colours
from gameui.render.boards import view_for
from gameui.render.canvas import Canvas

TEXT_SIZE, ROW_HEIGHT, TOKEN_SIZE, ROLL_TEXT = 14, 24, 16, 12
NUMBER_WIDTH, SMALLEST_TEXT, RUN_GAP = 32, 9, 8
Round = list[Turn | None]  # the first player's turn and the second's


@dataclass(frozen=True)
class Word:
    """One of: a player's token, which begins their run of moves; a turn; or a roll."""

    row: int
    left: int
    width: int
    side: int
    text: str = ""
    turn: Turn | None = None

    def place_in(self, area: Rect, top_row: int, height: int) -> Rect:
        return Rect(area.left + self.left, area.top + (self.row - top_row) * height, self.width, height)


def flow(canvas: Canvas, game_tree: GameTree, area: Rect, mark_width: Callable[[Turn], int]) -> list[Word]:
    """Lay out like wrapped text the moves of players who need not alternate.

    In a tall panel each run of moves by one player has a line of its own.
    """
    px, turns = canvas.px, {turn.after: turn for turn in game_tree.turns}
    words: list[Word] = []
    row, left, runner, margin = 0, px(6), CHANCE, px(6)
    for ply in plies_to(game_tree.position):
        is_roll = ply.side == CHANCE
        token = 0 if is_roll or ply.side == runner else px(TOKEN_SIZE)
        width = canvas.width_of(ply.name, ROLL_TEXT if is_roll else TEXT_SIZE) + px(14)
        width += mark_width(turns[ply.after]) if ply.after in turns else 0
        width = min(width, area.width - margin - px(TOKEN_SIZE))
        left += px(RUN_GAP) if token and words else 0
        if words and (left + token + width > area.width or (token and area.height > area.width)):
            row, left = row + 1, margin if token else margin + px(TOKEN_SIZE)
        if token:
            words.append(Word(row, left, token, runner := ply.side))
        words.append(Word(row, left + token, width, ply.side, ply.name, turns.get(ply.after)))
        left += token + width
    return words


def in_rounds(turns: list[Turn]) -> list[Round]:
    rounds: list[Round] = []
    for turn in turns:
        side = turn.before.to_move
        if not rounds or side == FIRST or rounds[-1][side]:
            rounds.append([None, None])
        rounds[-1][side] = turn
    return rounds


class MoveList(Part):
    """Rounds run across and then down, as many to a row as fit."""

    def __init__(self, ui: Ui, layer: Layer, rect: Rect, chart: Rect, session: Session) -> None:
        """It draws the whole panel, and keeps its moves clear of the chart, which is beside or below them."""
        self._ui, self._rect, self._session, px = ui, rect, session, ui.px
        is_beside = chart.left > rect.centerx
        right = chart.left - px(16) if is_beside else rect.right - px(12)
        bottom = rect.bottom - px(2) if is_beside else chart.top
        self._area = Rect(rect.left + px(6), rect.top + px(32), 0, 0)
        self._area.size = (right - self._area.left, bottom - self._area.top)
        place = Rect(right - px(32), rect.top + px(5), px(32), px(24))
        self._earlier = layer.button(
            place.move(-px(36), 0),
            "",
            partial(self.look_back_by, -1),
            "Look at the move before, and the search that chose it (PgUp)",
            icon="earlier",
        )
        self._later = layer.button(
            place, "", partial(self.look_back_by, 1), "Look at the next move (PgDn)", icon="later"
        )
        self._row_count = self._judged = 0
        self._scroll = ScrollFromEnd(lambda: self._row_count, max(1, self._area.height // ui.px(ROW_HEIGHT)))
        top_row, bar = (
            Rect(self._area.topleft, (self._area.width, ui.px(ROW_HEIGHT))),
            self._area.move(ui.px(7), 0),
        )
        self._list = ScrollList(ui, self._scroll, top_row, self._click, self._area, bar)
        self._turns: list[Turn] = []
        self._scrolled_to: Turn | None = None
        self.numbers: list[tuple[str, Rect]] = []
        self.cells: dict[Turn, Rect] = {}
        self.words: list[tuple[Word, Rect]] = []  # the tokens and rolls between them, if they are in runs
        self._position: Position | None = None

    def shortcuts(self) -> list[Shortcut]:
        keys = {"page up": partial(self.look_back_by, -1), "page down": partial(self.look_back_by, 1)}
        return [Shortcut("PgUp, PgDn", "Look back through the game", keys)]

    def look_back_by(self, step: int) -> None:
        """Look at the turn before the one on show (-1), or the one after (1)."""
        tree = self._session.game_tree
        if turns := tree.turns:
            depth = tree.cursor.node.depth + step
            self._session.mode.look_back(turns[max(depth, 1) - 1] if depth < len(turns) else None)

    def handle(self, event: Event) -> bool:
        if not self._list.handle(event):
            return False
        if event.type == pygame.MOUSEWHEEL:
            self._arrange()
        return True

    def _click(self, row: int) -> None:
        if (turn := self._turn_under_pointer()) in self._session.game_tree.turns:
            self._session.mode.look_back(turn)

    def update(self, seconds: float) -> bool:
        if self._position is not (tree := self._session.game_tree).position or self._turns != tree.turns:
            self._position, self._turns = tree.position, tree.turns
            self._scroll.go_to_end()
            self._arrange()
        elif (
            self._scrolled_to is not self._session.game_tree.cursor.turn
            or self._judged != self._session.review.changes
        ):
            self._arrange()
        self._earlier.set(enabled=tree.cursor.node.depth > 1)
        self._later.set(enabled=tree.cursor.turn is not None)
        return False

    def _turn_under_pointer(self) -> Turn | None:
        return next((turn for turn, rect in self.cells.items() if rect.collidepoint(self._ui.pointer)), None)

    def _arrange(self) -> None:
        self.numbers, self.cells, self.words = [], {}, []
        self._judged = self._session.review.changes
        if view_for(self._session.game).takes_turns:
            self._arrange_in_rounds()
        else:
            self._arrange_in_runs()

    def _mark_width(self, turn: Turn) -> int:
        mark = self._session.review.mark_of(turn)
        return self._ui.canvas.width_of(mark, TEXT_SIZE, bold=True) + self._ui.px(2) if mark else 0

    def _rows_in_view(self, rows: int, looked_at_row: int) -> range:
        """The rows in view, which include that of a turn that has just been chosen."""
        self._row_count = rows
        if self._session.game_tree.cursor.turn is not self._scrolled_to:
            self._scrolled_to = self._session.game_tree.cursor.turn
            self._scroll.reveal(looked_at_row)
        return self._scroll.in_view

    def _arrange_in_runs(self) -> None:
        looked_at = self._session.game_tree.cursor.turn
        words = flow(self._ui.canvas, self._session.game_tree, self._area, self._mark_width)
        last = words[-1].row if words else 0
        looked_at_row = next((each.row for each in words if looked_at and each.turn is looked_at), last)
        rows = self._rows_in_view(last + 1, looked_at_row)
        for word in (each for each in words if each.row in rows):
            place = word.place_in(self._area, rows.start, self._ui.px(ROW_HEIGHT))
            if word.turn:
                self.cells[word.turn] = place
            else:
                self.words.append((word, place))

    def _arrange_in_rounds(self) -> None:
        px, area, game = self._ui.px, self._area, self._session.game
        widths = {
            turn: self._ui.canvas.width_of(turn.label, TEXT_SIZE) + self._mark_width(turn) + px(14)
            for turn in self._turns
        }
        room = area.width - px(NUMBER_WIDTH)
        cell = min(max([px(34), *widths.values()]), room // 2)
        lines: list[tuple[str, list[Turn | None]]] = []
        first_number = game.first_move_number(self._turns[0].before) if self._turns else 1
        for number, (first, second) in enumerate(in_rounds(self._turns), first_number):
            if any(turn and widths[turn] > cell for turn in (first, second)):  # each then gets a whole line
                lines += [
                    (text, [turn]) for text, turn in ((f"{number}.", first), (f"{number}…", second)) if turn
                ]
            else:
                lines.append((f"{number}.", [first, second]))
        across = 1 if area.height > area.width else max(1, area.width // (px(NUMBER_WIDTH) + 2 * cell))
        looked_at = self._session.game_tree.cursor.turn
        line = next(
            (index for index, line in enumerate(lines) if looked_at and looked_at in line[1]), len(lines) - 1
        )
        rows = self._rows_in_view(-(-len(lines) // across), line // across)
        for index, (text, turns) in enumerate(lines[rows.start * across : rows.stop * across]):
            row, column = divmod(index, across)
            corner = (area.left + column * area.width // across, area.top + row * px(ROW_HEIGHT))
            place = Rect(corner, (px(NUMBER_WIDTH), px(ROW_HEIGHT)))
            self.numbers.append((text, place))
            for side, turn in enumerate(turns):
                if turn:
                    width = cell if len(turns) == 2 else min(room, widths[turn])
                    self.cells[turn] = Rect(place.right + side * cell, place.top, width, place.height)

    def draw(self) -> None:
        canvas, px, rect, session = self._ui.canvas, self._ui.px, self._rect, self._session
        view = view_for(session.game)
        canvas.box(rect, colours.PANEL, PANEL_RADIUS)
        canvas.text("History", (rect.left + px(16), rect.top + px(17)), 13, colours.MUTED, "midleft")
        if not (self._turns or self.words):
            hint = "The moves will be listed here. Click one to go back and look at it."
            canvas.paragraph(hint, self._area.inflate(-px(20), -px(4)), 12.5, colours.MUTED)
        for text, place in self.numbers:
            size = canvas.fitting_size(text, 13, place.width + px(4))
            canvas.text(text, (place.right - px(4), place.centery), size, colours.MUTED, "midright")
        current, hovered = (
            session.game_tree.cursor.turn or next(reversed(self._turns), None),
            self._turn_under_pointer(),
        )
        for turn, place in self.cells.items():
            label, room = turn.label if view.takes_turns else turn.name, place.width - px(8)
            room -= self._mark_width(turn)
            if turn in (current, hovered):
                border = colours.SELECTION if turn is session.game_tree.cursor.turn else None
                canvas.box(place.inflate(-px(2), -px(2)), colours.HOVER, 5, border)
            fits = canvas.width_of(label, TEXT_SIZE) <= room
            size = TEXT_SIZE if fits else max(SMALLEST_TEXT, canvas.fitting_size(label, TEXT_SIZE, room))
            name = canvas.text(
                label, (place.left + px(7), place.centery), size, colours.TEXT, "midleft", width=room
            )
            if mark := session.review.mark_of(turn):
                canvas.text(
                    mark,
                    (name.right + px(2), place.centery),
                    TEXT_SIZE,
                    mark_colour(mark),
                    "midleft",
                    bold=True,
                )
        for word, place in self.words:
            if word.side == CHANCE:  # drawn like the face of a die
                canvas.box(place.inflate(-px(4), -px(6)), colours.TEXT, 4)
                canvas.text(word.text, place.center, ROLL_TEXT, colours.PAGE, width=place.width - px(8))
            else:
                canvas.put(view.token(word.side, place.width), place.center)
        self._list.draw_bar()
