"""The moves so far, with their variations. A click on one brings back its position and its tree."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect

from engines.model.game_tree import Cursor, GameNode, GameTree, Turn
from engines.model.marks import marks_text, sign_of
from gameui.controller.play import walking
from gameui.controller.session import Session
from gameui.desktop.moves.edit_menu import EditMenu
from gameui.desktop.play.review_marks import mark_colour
from gameui.desktop.regions import PANEL_RADIUS
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.scroll_list import ScrollList
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer
from gameui.layout.score_sheet import (
    DEEPEST_INDENT,
    INDENT,
    MOVE_PADDING,
    MOVE_SIZE,
    TOKEN_SIZE,
    WORD_GAP,
    Kind,
    Piece,
    ScoreSheet,
    Style,
)
from gameui.layout.scroll import Scroll
from gameui.render import colours
from gameui.render.boards import view_for

ROW_HEIGHT, BUTTON_HEIGHT, BUTTON_WIDTH, GAP, SMALLEST_TEXT = 22, 26, 32, 4, 10
TITLE = "History"

Step = Callable[[GameTree], Cursor | None]
STEPS: dict[str, tuple[Step, str]] = {  # by icon
    "first": (walking.first, "Go to the start of the game (Ctrl+Home)"),
    "earlier": (walking.back, "Look at the move before, and the search that chose it (PgUp)"),
    "later": (walking.forward, "Look at the next move (PgDn)"),
    "last": (walking.last, "Go to the end of this line (Ctrl+End)"),
}


class MoveList(Part):
    def __init__(self, ui: Ui, layer: Layer, rect: Rect, chart: Rect, session: Session) -> None:
        """It draws the whole panel, and keeps its moves clear of the chart, which is beside or below them."""
        self._ui, self._rect, self._session, px = ui, rect, session, ui.px
        self._menu = EditMenu(ui, session)
        self._is_column = chart.left < rect.centerx
        right = rect.right - px(12) if self._is_column else chart.left - px(16)
        top = self._add_buttons(
            layer, Rect(rect.left + px(8), rect.top + px(6), right - rect.left - px(4), 0)
        )
        bottom = chart.top if self._is_column else rect.bottom
        self._area = Rect(rect.left + px(8), top, right - rect.left - px(8), bottom - top)
        self._sheet = self._lay_out()
        self._laid_out_for: object = None
        self._scrolled_to: object = None
        self._scroll = Scroll(lambda: len(self._sheet.rows), max(1, self._area.height // px(ROW_HEIGHT)))
        self._scroll.rows_per_notch = 3 if self._is_column else 1
        top_row, bar = self._area.move_to(height=px(ROW_HEIGHT)), self._area.move(px(8), 0).inflate(0, -px(6))
        grip = Rect(self._area.right, bar.top, px(12), bar.height)
        self._list = ScrollList(ui, self._scroll, top_row, self._click, self._area, bar, grip)

    def _add_buttons(self, layer: Layer, bar: Rect) -> int:
        """In a column the steps have a row of their own. Returns where the moves begin."""
        px = self._ui.px
        edit = Rect(0, 0, layer.button_width("Edit", "down"), px(BUTTON_HEIGHT)).move_to(
            topright=bar.topright
        )
        tip = "Comment on this move, mark it, promote it or delete it. Or right-click any move"
        self._edit = layer.button(edit, "Edit", self._drop_menu, tip, icon="down")
        if self._is_column:
            pitch = (bar.width + px(GAP)) // len(STEPS)
            place = Rect(bar.left, edit.bottom + px(GAP), pitch - px(GAP), edit.height)
        else:
            pitch = min(px(BUTTON_WIDTH + GAP), (edit.left - bar.left) // len(STEPS))
            place = Rect(edit.left - len(STEPS) * pitch, edit.top, pitch - px(GAP), edit.height)
        self._title_room = (edit if self._is_column else place).left - bar.left - px(12)
        self._steps = [
            (layer.button(place.move(index * pitch, 0), "", partial(self._take, step), tip, icon), step)
            for index, (icon, (step, tip)) in enumerate(STEPS.items())
        ]
        return place.bottom + px(GAP)

    @property
    def _tree(self) -> GameTree:
        return self._session.game_tree

    def shortcuts(self) -> list[Shortcut]:
        def keys(**steps: Step) -> dict[str, Callable[[], None]]:
            return {f"ctrl+{key}": partial(self._take, step) for key, step in steps.items()}

        pages = {
            "page up": partial(self._take, walking.back),
            "page down": partial(self._take, walking.forward),
        }
        up, down = (partial(walking.other_variation, step=step) for step in (-1, 1))
        arrows = keys(left=walking.back, right=walking.forward, up=up, down=down)
        return [
            Shortcut("PgUp, PgDn", "Look back through the game", pages),
            Shortcut("Ctrl+arrows", "The same, and up or down to other variations", arrows),
            Shortcut(
                "Ctrl+Home, End",
                "The start of the game, or this line's end",
                keys(home=walking.first, end=walking.last),
            ),
            *self._menu.shortcuts(),
        ]

    def _take(self, step: Step) -> None:
        self._session.mode.go_to(step(self._tree))

    def _drop_menu(self) -> None:
        self._menu.open(self._edit.rect, walking.shown_node(self._tree))

    def handle(self, event: Event) -> bool:
        is_right_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT
        if is_right_click and (piece := self._piece_under_pointer()):
            self._look_at(piece.node)
            self._menu.open(Rect(self._ui.pointer, (0, 0)), piece.node)
            return True
        return self._list.handle(event)

    def _click(self, row: int) -> None:
        if piece := self._piece_under_pointer():
            is_second_click = self._list.is_double_click and piece.node is walking.shown_node(self._tree)
            self._look_at(piece.node)
            if is_second_click and piece.kind in (Kind.COMMENT, Kind.STARTING_COMMENT):
                self._menu.comment_on(piece.node, is_starting=piece.kind is Kind.STARTING_COMMENT)

    def _look_at(self, node: GameNode) -> None:
        if isinstance(node, Turn):
            self._session.mode.look_back(node)
        else:
            self._take(walking.first)

    def update(self, seconds: float) -> bool:
        tree = self._tree
        if (state := (tree, tree.changes, self._session.review.changes)) != self._laid_out_for:
            self._laid_out_for, self._sheet = state, self._lay_out()
        node = walking.shown_node(tree)
        if (place := (node, row := self._sheet.row_of.get(node, 0), node.result)) != self._scrolled_to:
            self._scrolled_to = place
            for each in (row + 2, row - 1, row + 1, row):  # with its comment and its neighbours, if they fit
                self._scroll.reveal(each)
        for button, step in self._steps:
            button.set(enabled=step(tree) is not None)
        self._edit.set(enabled=self._session.editor.can_edit)
        return False

    def _lay_out(self) -> ScoreSheet:
        canvas, takes_turns = self._ui.canvas, view_for(self._session.game).takes_turns

        def marks_width(turn: Turn) -> int:
            return sum(canvas.width_of(text, MOVE_SIZE, bold=True) + 1 for text, _ in self._marks_of(turn))

        style = Style(self._area.width, self._is_column, takes_turns, canvas.px, canvas.width_of, marks_width)
        return ScoreSheet(self._tree.root, self._tree.stated_result, style)

    def _marks_of(self, turn: Turn) -> list[tuple[str, str]]:
        """Each with its colour. Only a review's mark has the colour of a warning."""
        marks = [(sign_of(nag), mark_colour(sign_of(nag))) for nag in turn.shown_nags - turn.nags]
        return [*marks, (marks_text(turn.nags), colours.TEXT)] if turn.nags else marks

    @property
    def pieces(self) -> list[tuple[Piece, Rect]]:
        """Those in view, each with its place."""
        return [
            (piece, Rect(row.left + piece.left, row.top, piece.width, row.height))
            for index, row in self._list.rows.items()
            for piece in self._sheet.rows[index]
        ]

    def _piece_under_pointer(self) -> Piece | None:
        """Only while the list is up to date, since several events may come in one frame."""
        if self._laid_out_for != (self._tree, self._tree.changes, self._session.review.changes):
            return None
        under = (piece for piece, place in self.pieces if place.collidepoint(self._ui.pointer))
        return next((piece for piece in under if piece.kind not in (Kind.BRACKET, Kind.RESULT)), None)

    def draw(self) -> None:
        canvas, px, rect = self._ui.canvas, self._ui.px, self._rect
        canvas.box(rect, colours.PANEL, PANEL_RADIUS)
        if canvas.width_of(TITLE, 13) <= self._title_room:
            canvas.text(TITLE, (rect.left + px(16), self._edit.rect.centery), 13, colours.MUTED, "midleft")
        if not self._sheet.rows:
            hint = "Moves are listed here. Click one to see it again."
            canvas.paragraph(hint, self._area.inflate(-px(16), -px(8)), 12.5, colours.MUTED)
        for index, row in self._list.rows.items() if self._is_column else ():
            for level in range(min(self._sheet.rows[index][0].level, DEEPEST_INDENT)):
                canvas.fill(Rect(row.left + px(INDENT * level + 3), row.top, px(2), row.height), colours.LINE)
        hovered = None if self._ui.top_dialog else self._piece_under_pointer()
        line = self._session.games.current.line
        undone = set(line.all_turns[line.end.depth :])
        for piece, place in self.pieces:
            if piece.kind is Kind.MOVE and isinstance(piece.node, Turn):
                self._draw_move(piece, piece.node, place, piece is hovered, piece.node in undone)
            else:
                self._draw_piece(piece, place)
        self._list.draw_bar()

    def _draw_move(self, piece: Piece, turn: Turn, place: Rect, is_hovered: bool, is_undone: bool) -> None:
        canvas, px, marks = self._ui.canvas, self._ui.px, self._marks_of(turn)
        is_current = turn is self._tree.cursor.node
        if is_current or is_hovered:
            is_shown = turn is walking.shown_node(self._tree)
            canvas.box(place.inflate(0, -px(1)), colours.HOVER, 5, colours.SELECTION if is_shown else None)
        room = place.width - 2 * px(MOVE_PADDING) + 1
        room -= min(room // 2, sum(canvas.width_of(text, MOVE_SIZE, bold=True) for text, _ in marks))
        size, bold = piece.size, piece.is_bold
        if canvas.width_of(piece.text, size, bold) > room:
            size = max(SMALLEST_TEXT, canvas.fitting_size(piece.text, size, room, bold))
        colour = colours.MUTED if is_undone and not is_current else colours.TEXT
        at = (place.left + px(MOVE_PADDING), place.centery)
        written = canvas.text(piece.text, at, size, colour, "midleft", bold, room)
        for text, mark in marks:
            at, room = (written.right + 1, place.centery), place.right - written.right
            written = canvas.text(text, at, MOVE_SIZE, mark, "midleft", bold=True, width=room)

    def _draw_piece(self, piece: Piece, place: Rect) -> None:
        canvas, px = self._ui.canvas, self._ui.px
        if piece.kind is Kind.TOKEN and isinstance(piece.node, Turn):
            token = view_for(self._session.game).token(piece.node.before.to_move, px(TOKEN_SIZE))
            canvas.put(token, place.midright, "midright")
        elif piece.kind is Kind.ROLL:  # drawn like the face of a die
            canvas.box(place.inflate(-px(4), -px(4)), colours.TEXT, 4)
            canvas.text(piece.text, place.center, piece.size, colours.PAGE, width=place.width - px(8))
        elif piece.kind in (Kind.COMMENT, Kind.STARTING_COMMENT):
            canvas.text(
                piece.text, (place.left + px(WORD_GAP), place.centery), piece.size, colours.BEST, "midleft"
            )
        elif piece.kind is Kind.RESULT:
            canvas.text(piece.text, place.center, piece.size, width=place.width)
        else:
            gap = px(2) if piece.kind is Kind.NUMBER else 0  # from the frame round the move on show
            canvas.text(piece.text, place.move(-gap, 0).midright, piece.size, colours.MUTED, "midright")
