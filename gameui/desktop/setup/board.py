"""The board that is being set up, painted with the mouse or with a cursor that the arrow keys move."""

import pygame
from pygame import Event, Rect

from gameui.controller.setup.position_setup import PositionSetup
from gameui.desktop.toolkit.ui import Ui
from gameui.render import art, colours
from gameui.render.boards import view_for
from gameui.render.boards.view import EditableBoardView

PAINTING_BUTTONS = (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT)


class SetupBoard:
    def __init__(self, work: PositionSetup, flipped: bool) -> None:
        self._work, self.flipped = work, flipped
        view = view_for(work.editor.game)
        assert isinstance(view, EditableBoardView)
        self.view = view
        self.cursor = work.editor.squares[0]
        self.shows_cursor = False
        self._stroke: set[int] = set()  # the squares painted since the mouse button went down
        self._is_erasing, self._before_stroke = False, work.draft

    def place(self, ui: Ui, area: Rect) -> None:
        self._ui, self._area = ui, area
        self.places = self.view.draft_squares(area, self.flipped)

    def flip(self) -> None:
        self.flipped = not self.flipped
        self.place(self._ui, self._area)

    def _square_under_pointer(self) -> int | None:
        return next((at for at, rect in self.places.items() if rect.collidepoint(self._ui.pointer)), None)

    def handle(self, event: Event) -> bool:
        """Returns whether the event painted a square."""
        square = self._square_under_pointer()
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._stroke = set()
        if square is None:
            return False
        if event.type == pygame.MOUSEBUTTONDOWN and event.button in PAINTING_BUTTONS:
            self._stroke, self._before_stroke = set(), self._work.draft
            self._is_erasing = event.button == pygame.BUTTON_RIGHT
        elif event.type != pygame.MOUSEMOTION or not self._stroke or square in self._stroke:
            return False
        self._work.paint(square, self._is_erasing, same_stroke=self._work.draft != self._before_stroke)
        self._stroke.add(square)
        self.cursor, self.shows_cursor = square, False
        return True

    def move_cursor(self, across: int, down: int) -> None:
        """Move the keyboard's cursor. The first press only shows where it is."""
        if self.shows_cursor:
            places = self.places
            tops = sorted({rect.top for rect in places.values()})
            leftmost_first = sorted(places, key=lambda square: places[square].left)
            rows = [[square for square in leftmost_first if places[square].top == top] for top in tops]
            row = tops.index(places[self.cursor].top)
            squares = rows[min(max(row + down, 0), len(rows) - 1)]
            self.cursor = squares[min(max(rows[row].index(self.cursor) + across, 0), len(squares) - 1)]
        self.shows_cursor = True

    def paint_at_cursor(self, erasing: bool = False) -> None:
        self.shows_cursor = True
        self._work.paint(self.cursor, erasing)

    def draw(self) -> None:
        canvas, work = self._ui.canvas, self._work
        self.view.draw_draft(canvas, self._area, self.flipped, work.draft)
        if self.shows_cursor:
            self._outline(self.cursor)
        elif (square := self._square_under_pointer()) is not None:
            self._outline(square)
            if work.brush and square not in work.draft.piles:
                picture = self.view.draft_piece(work.brush, round(min(self.places[square].size) * 0.7))
                canvas.put(art.faded(picture, 0.5), self.places[square].center)

    def _outline(self, square: int) -> None:
        """Outline a square in two colours, so that it shows on any background."""
        self._ui.canvas.frame(self.places[square], colours.PAGE, 6, 4.5)
        self._ui.canvas.frame(self.places[square], colours.SELECTION, 6, 3)
