"""The page for setting up a position: the board and its text, the tools, and whether it is legal."""

from collections.abc import Callable
from functools import partial

import pygame
from pygame import Event, Rect

from engines.model.game import Position
from gameui.controller.setup.position_setup import PositionSetup
from gameui.desktop.setup.board import SetupBoard
from gameui.desktop.setup.tools import Tools
from gameui.desktop.toolkit import clipboard
from gameui.desktop.toolkit.keys import ARROWS, key_name
from gameui.desktop.toolkit.rows import cells_of
from gameui.desktop.toolkit.ui import Page, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT
from gameui.render import colours
from gameui.render.boards import view_for

GAP, PADDING, PANEL_WIDTH, TITLE_HEIGHT, VERDICT_HEIGHT = 10, 16, 420, 38, 100
LONGEST_TEXT = 4000
HOW_TO = (
    "Click or drag to put the chosen piece; the right button erases. "
    "Or use the arrow keys, Space and Delete. Tab goes to the buttons, and B back to the board."
)


class SetupPage(Page):
    def __init__(self, ui: Ui, work: PositionSetup, flipped: bool, play: Callable[[Position], None]) -> None:
        self.work, self._on_play = work, play
        self.board = SetupBoard(work, flipped)
        self._copied: str | None = None
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        whole = self.rect.inflate(-2 * px(GAP), -2 * px(GAP))
        width = min(px(PANEL_WIDTH), whole.width // 2)
        self._tools_panel = Rect(whole.right - width, whole.top, width, whole.height)
        self._board_panel = Rect(whole.topleft, (whole.width - width - px(GAP), whole.height))
        self._build_panel(self._tools_panel.inflate(-2 * px(PADDING), -2 * px(PADDING)))
        self._build_board(self._board_panel.inflate(-2 * px(PADDING), -2 * px(PADDING)))

    def _build_panel(self, inner: Rect) -> None:
        px, layer = self.ui.px, self.layer
        self._title = inner.topleft
        self.tools = Tools(self.ui, layer, inner.move(0, px(TITLE_HEIGHT)), self.work, self.board.view)
        foot = Rect(inner.left, inner.bottom - px(36), inner.width, px(36))
        cancel, play = cells_of(foot, 2, px(6))
        layer.button(cancel, "Cancel", self.close, "Return to the game as it was (Esc)")
        self._play_button = layer.button(play, "Play", self._play, "Start a game from here (Enter)")
        self._verdict = Rect(inner.left, foot.top - px(GAP + VERDICT_HEIGHT), inner.width, px(VERDICT_HEIGHT))
        top = self.tools.free.top + px(4)
        self._advice = Rect(inner.left, top, inner.width, self._verdict.top - top)

    def _build_board(self, inner: Rect) -> None:
        px, layer, editor = self.ui.px, self.layer, self.work.editor
        self._foot = Rect(inner.left, inner.bottom - px(BUTTON_HEIGHT), inner.width, px(BUTTON_HEIGHT))
        self.board.place(self.ui, Rect(inner.topleft, (inner.width, self._foot.top - inner.top - px(14))))
        left = inner.left + self.ui.canvas.width_of(editor.notation, 13.5) + px(GAP)
        field = self._foot.move(left - inner.left, 0).clip(self._foot)
        if view_for(editor.game).can_flip:
            corner = Rect(field.right - field.height, field.top, field.height, field.height)
            layer.button(corner, "", self.board.flip, "Turn the board round (X)", icon="flip")
            field.width -= corner.width + px(6)
        tip = "Type or paste a position, and the board follows (Ctrl+F). Ctrl+C copies it"
        self.entry = layer.entry(field, self.work.text, LONGEST_TEXT, self.work.type, tip)

    def _play(self) -> None:
        if self.work.position:
            self.close()
            self._on_play(self.work.position)

    def _copy(self) -> None:
        if self.work.text:
            clipboard.copy(self.work.text)
            self._copied = self.work.text

    def _paste(self) -> None:
        if text := " ".join(clipboard.paste().split())[:LONGEST_TEXT]:
            self.work.type(text)

    def handle(self, event: Event) -> bool:
        key = key_name(event) if event.type == pygame.KEYDOWN else None
        if key in ("tab", "shift+tab"):
            self.board.shows_cursor = False
            self.ui.focus.move(self, self.layer, 1 if key == "tab" else -1)
        elif key is not None and not self.entry.is_focused:
            self._keys().get(key, lambda: None)()
        else:
            if event.type == pygame.MOUSEMOTION:
                self.board.shows_cursor = False
            if self.board.handle(event):
                self.entry.finish()
            self.layer.handle(event)
        self.entry.text = self.work.text
        return True

    def _keys(self) -> dict[str, Callable[[], None]]:
        board = self.board
        return {
            **self.tools.keys,
            **{key: partial(board.move_cursor, *step) for key, step in ARROWS.items()},
            **dict.fromkeys(("backspace", "delete"), partial(board.paint_at_cursor, erasing=True)),
            **({"x": board.flip} if view_for(self.work.editor.game).can_flip else {}),
            " ": board.paint_at_cursor,
            "enter": self._play,
            "b": self._back_to_board,
            "ctrl+c": self._copy,
            "ctrl+v": self._paste,
            "ctrl+f": self._edit_text,
            "escape": self.close,
        }

    def _back_to_board(self) -> None:
        """Give the arrow keys and Space back to the board, after Tab has given them to the buttons."""
        self.ui.focus.clear()
        self.board.shows_cursor = True

    def _edit_text(self) -> None:
        self.ui.focus.clear()
        self.board.shows_cursor = False
        self.entry.focus()

    def update(self, seconds: float) -> bool:
        moving, is_legal = super().update(seconds), self.work.position is not None
        self.tools.update()
        self._play_button.set(enabled=is_legal, lit=is_legal)
        self.entry.is_wrong = not is_legal
        return moving

    def draw_over_buttons(self) -> None:
        self.tools.draw()

    def draw_content(self) -> None:
        canvas, editor = self.ui.canvas, self.work.editor
        for panel in (self._board_panel, self._tools_panel):
            canvas.box(panel, colours.PANEL, 12)
        self.board.draw()
        canvas.text(editor.notation, self._foot.midleft, 13.5, colours.MUTED, "midleft")
        canvas.text(f"Set up a position: {editor.game.title}", self._title, 18, colours.TEXT, "topleft", True)
        size = canvas.size_to_hold(f"{HOW_TO} {editor.advice}", self._advice, 13.5, spare_lines=2)
        end = canvas.paragraph(editor.advice, self._advice, size, colours.MUTED) + self.ui.px(8)
        canvas.paragraph(HOW_TO, self._advice.move(0, end - self._advice.top), size, colours.MUTED)
        self._draw_verdict()

    def _draw_verdict(self) -> None:
        canvas, px, work = self.ui.canvas, self.ui.px, self.work
        headline, colour = ("Legal", colours.BEST) if work.position else ("Not legal yet", colours.ERROR)
        canvas.box(self._verdict, colours.PAGE, 8, colour)
        inner = self._verdict.inflate(-px(24), -px(16))
        canvas.text(headline, inner.topleft, 15, colour, "topleft", bold=True)
        if self._copied == work.text:
            canvas.text("Copied", inner.topright, 13, colours.MUTED, "topright")
        words = inner.move(0, px(24)).clip(inner)
        canvas.paragraph(work.verdict, words, canvas.size_to_hold(work.verdict, words, 14), colours.TEXT)
