"""The big board, with the status line above it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import starmap

import pygame
from pygame import Event, Rect

from engines.inspection.snapshot import Node
from engines.model.game import Position
from engines.rules import CHANCE
from engines.teaching.review.words import caption_before
from gameui.controller.explorer.preview import PreviewedPosition, preview_of
from gameui.controller.modes.status import hint_of, status_of
from gameui.controller.play.notices import Notice
from gameui.controller.session import Session
from gameui.desktop import appearance
from gameui.desktop.play.animation import Animation
from gameui.desktop.play.board_ratings import BoardRatings, ratings_in
from gameui.desktop.play.review_marks import go_to_next_mark, walking_keys
from gameui.desktop.regions import PANEL_RADIUS, board_area, status_area
from gameui.desktop.toolkit.cached_surface import CachedSurface
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.desktop.toolkit.ui import Ui
from gameui.desktop.toolkit.widgets import Layer, is_click, is_release
from gameui.render import colours
from gameui.render.boards import view_for
from gameui.render.boards.view import BoardView, Scene
from gameui.render.sounds import Sound


class BoardPanel(Part):
    def __init__(
        self,
        ui: Ui,
        layer: Layer,
        rect: Rect,
        session: Session,
        animation: Animation,
        open_review: Callable[[], None],
    ) -> None:
        self._open_review = open_review
        self._ui, self._rect, self._session, self._animation = ui, rect, session, animation
        px = ui.px
        self._status = status_area(ui.canvas, rect)
        self.area = board_area(ui.canvas, rect)
        self._cache = CachedSurface(ui.canvas, rect)
        corner = Rect(rect.right - px(38), rect.bottom - px(30), px(30), px(26))
        self._flip = layer.button(corner, "", session.flip_board, "Turn the board round (X)", icon="flip")
        place = corner.move_to(width=layer.button_width("Resign")).move_to(left=rect.left + px(8))
        self._resign = layer.button(place, "Resign", session.play_mode.resign, "Give up. Undo takes it back")
        place = Rect(rect.left + px(8), corner.top, layer.button_width("Back to the game"), corner.height)
        self._back = layer.button(
            place, "Back to the game", session.end_side_game, "Return to the game you left (K)"
        )
        self.previewed: Node | None = None  # the card under the mouse
        self._grabbed: int | None = None  # the square of a piece under the pressed mouse button
        self._was_held = False
        self._ratings = BoardRatings(session)
        self._last_previewed: Position | None = None

    def shortcuts(self) -> list[Shortcut]:
        next_mark = Shortcut(
            "J",
            "Go to the next mistake that the review found",
            {"j": partial(go_to_next_mark, self._session)},
        )
        return [
            *([] if self._session.explorer.visible else walking_keys(self._session)),
            Shortcut("Ctrl+R", "Review the game", {"ctrl+r": self._open_review}),
            *([] if self._session.is_analysing else [next_mark]),
            *starmap(Shortcut, view_for(self._session.game).shortcuts(self._scene_of_game, self.click)),
            Shortcut("K", "Back to the game you left", {"k": self._session.back_to_game}),
        ]

    @property
    def preview(self) -> PreviewedPosition | None:
        """A position from the tree that is shown in place of the game's."""
        shown = self._session.preview.shown
        if self.previewed and not (shown and shown.line and shown.position is self.previewed.position):
            return preview_of(self.previewed)
        return shown

    @property
    def _shows_a_choice(self) -> bool:
        """Whether it is looking back at the position before a move, and not the one after."""
        return self._session.game_tree.cursor.is_before_move

    def shows_end(self) -> bool:
        """Whether the game is over, and the board is at rest on its last position."""
        session = self._session
        is_elsewhere = session.game_tree.cursor.turn or self.preview or self._animation.scene.progress < 1
        return session.mode.mover is None and not is_elsewhere

    def handle(self, event: Event) -> bool:
        session = self._session
        if session.preview.shown and self._rect.collidepoint(self._ui.pointer):
            # A person who reaches for the board wants the game, and must never move on a preview.
            reaches = (
                event.type == pygame.MOUSEMOTION
                and session.mode.awaits_person
                and not session.explorer.is_held
            )
            if reaches or is_click(event):
                session.preview.dismiss()
                return is_click(event)
        if is_release(event) and self._grabbed is not None:
            self._let_go(self._grabbed)
        elif event.type == pygame.MOUSEWHEEL and self._rect.collidepoint(self._ui.pointer):
            view_for(session.game).scroll(event.y)
        elif event.type != pygame.MOUSEBUTTONDOWN or not self._rect.collidepoint(self._ui.pointer):
            return False
        elif event.button == pygame.BUTTON_RIGHT:
            self._session.mode.take_back()
        elif is_click(event) and self._session.game_tree.cursor.turn:
            self._session.mode.look_back(None)
        elif is_click(event) and (square := self._square_under_pointer()) is not None:
            self._press(square)
        return True

    def click(self, square: int, dropped: bool = False) -> None:
        session, picker = self._session, self._session.mode.picker
        session.preview.dismiss()
        if self._animation.is_over:
            before, notice = picker.clicks, session.notices.current
            session.mode.click(square)
            if session.notices.current and session.notices.current is not notice:
                appearance.play(Sound.REFUSAL)
            if session.mode.picker is not picker:
                self._animation.note_entry(picker.clicks, dropped)
            elif picker.clicks != before and not dropped:
                self._animation.note_step()

    def _press(self, square: int) -> None:
        picker = self._session.mode.picker
        self._was_held = picker.is_holding and picker.clicks[-1] == square
        if picker.clicks[-1:] != (square,) or square in picker.targets:
            self.click(square)
        if self._session.mode.picker.clicks[-1:] == (square,):
            self._grabbed = square

    def _let_go(self, grabbed: int) -> None:
        square, picker, self._grabbed = self._square_under_pointer(), self._session.mode.picker, None
        if square == grabbed and self._was_held:
            self._session.mode.take_back()
        elif square not in (None, grabbed) and picker.clicks[-1:] == (grabbed,):
            assert square is not None
            self.click(square, dropped=True)

    def update(self, seconds: float) -> bool:
        was_moving = self._animation.is_moving
        self._animation.update(seconds)
        self._flip.set(visible=view_for(self._session.game).can_flip)
        games = self._session.games
        self._back.set(visible=games.in_side_game and not self._session.is_analysing)
        is_playing = self._session.mode is self._session.play_mode and not self._session.games.in_side_game
        self._resign.set(visible=is_playing and self._session.play_mode.can_resign)
        was_moving |= self._session.preview.update(seconds)
        self._make_room_for_caption()
        return self._ratings.update(seconds) | was_moving

    def _make_room_for_caption(self) -> None:
        """An old notice must not leave a newly previewed position without its label."""
        position = preview.position if (preview := self.preview) else None
        if position and not (self._last_previewed and self._last_previewed.state == position.state):
            self._session.notices.drop_unless_error()
        self._last_previewed = position

    def _square_under_pointer(self) -> int | None:
        if self._animation.scene.position is not self._session.game_tree.position:
            return None  # the game has changed since the board was last drawn
        return view_for(self._session.game).square_at(self.area, self._scene_of_game(), self._ui.pointer)

    def draw(self) -> None:
        scene, border = self.scene(), colours.SELECTION if self.preview else None
        view = view_for(scene.position.game)
        self._cache.draw(partial(self._paint, view, scene, border), scene, border, view.own_state)
        self._draw_caption(scene)
        self._draw_status()

    def _paint(self, view: BoardView, scene: Scene, border: str | None) -> None:
        self._ui.canvas.box(self._rect, colours.PANEL, PANEL_RADIUS, border)
        view.draw(self._ui.canvas, self.area, scene)

    def _draw_caption(self, scene: Scene) -> None:
        canvas, px = self._ui.canvas, self._ui.px
        caption, key, term = "", "", self._session.preview.term
        if any(scene.marked) and term:
            caption = f"Marked: {term.name}"
        elif scene.line and scene.position.to_move != CHANCE:
            caption = "The numbers show the line, move by move"
        elif self._shows_a_choice and not self.preview:
            caption = "The best move, and the one that was played" if scene.ratings else ""
        elif scene.ratings:
            caption, key = self._ratings.caption_for(scene)
        elif not self.preview:
            caption = view_for(scene.position.game).caption_for(scene)
        left = self._back.rect.right if self._back.element.visible else self._rect.left + px(38)
        left = self._resign.rect.right if self._resign.element.visible else left
        middle, room = (left + self._flip.rect.left) // 2, self._flip.rect.left - left - px(8)
        for text, rise in ((caption, 23), (key, 9)) if key else ((caption, 16),):
            canvas.text(text, (middle, self._rect.bottom - px(rise)), 12, colours.MUTED, width=room)

    def scene(self) -> Scene:
        session = self._session
        if preview := self.preview:
            progress = 1 if appearance.is_motion_reduced() else preview.progress
            scene = Scene(preview.position, session.flipped, progress, ply_by_ply=True, line=preview.line)
            in_focus, term = session.explorer.selected_slot, session.preview.term
            if term and in_focus and in_focus.node.position.state == preview.position.state:
                scene = replace(scene, marked=term.cells)
            return scene if scene.line else self._ratings.added_to(scene, is_preview=True)
        cursor = session.game_tree.cursor
        if cursor.turn and cursor.is_before_move:
            ratings = ratings_in(session.review.judgements.get(cursor.turn))
            return Scene(cursor.position, flipped=session.flipped, ratings=ratings)
        if cursor.turn:
            return self._ratings.added_to(Scene(cursor.position, flipped=session.flipped))
        scene = self._scene_of_game()
        if scene.targets:
            in_sight = Rect(self._ui.pointer, (1, 1)).clamp(self.area).topleft
            dragged_to = None if self._grabbed is None else in_sight
            scene = replace(scene, hovered=self._square_under_pointer(), dragged_to=dragged_to)
        return self._ratings.added_to(scene)

    def _scene_of_game(self) -> Scene:
        session, scene = self._session, replace(self._animation.scene, flipped=self._session.flipped)
        if session.mode.awaits_person and self._animation.is_over:
            return replace(
                scene,
                clicks=session.mode.picker.clicks,
                targets=session.mode.picker.targets,
                hint=hint_of(session.mode),
            )
        return scene

    def _draw_status(self) -> None:
        canvas, session, rect = self._ui.canvas, self._session, self._status
        status = status_of(session.mode, view_for(session.game).instruction_for(self._scene_of_game()))
        if (turn := session.game_tree.cursor.turn) and self._shows_a_choice and not session.notices.current:
            status = Notice(caption_before(turn, session.review.judgements.get(turn)))
        text, colour = status.text, colours.TEXT
        if (preview := self.preview) and not session.notices.current:
            text, colour = preview.caption, colours.SELECTION
        elif status.is_error:
            canvas.alert(text, rect)  # it may be long, and matters more than the top of the board
            return
        elif session.notices.current:
            colour = colours.BEST if session.notices.current.is_news else colours.ERROR
        elif session.mode.mover is None and not (session.game_tree.cursor.turn or self.shows_end()):
            return  # the result waits for the last piece to land
        size = max(12, canvas.fitting_size(text, 16, rect.width))
        canvas.text(text, rect.center, size, colour, width=rect.width)
