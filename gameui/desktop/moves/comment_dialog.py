"""Write a comment on a move, and give it marks."""

from collections.abc import Mapping
from functools import partial

from pygame import Event, Rect

from engines.errors import InputError
from engines.model.comments import COMMAND, readable, with_words
from engines.model.game_tree import GameNode, Turn
from engines.model.marks import MOVE_MARKS, POSITION_MARKS, Mark, read_nags
from gameui.controller.game_editor import GameEditor
from gameui.desktop.toolkit.ui import Dialog, Keys, Ui
from gameui.desktop.toolkit.widgets import BUTTON_HEIGHT, Button, is_click
from gameui.render import colours
from gameui.showable import showable

WIDTH, TEXT_HEIGHT, LABEL_WIDTH, MARK_WIDTH, ROW_PITCH, GAP = 560, 108, 104, 48, 40, 4
LONGEST_COMMENT, LONGEST_MARKS = 20_000, 2_000  # characters that can be typed
ON_BUTTONS = MOVE_MARKS | POSITION_MARKS


class CommentDialog(Dialog):
    """Enter or a click outside keeps what was written, and Esc or Cancel drops it."""

    dims = False  # the comment is about the position on the board

    def __init__(self, ui: Ui, editor: GameEditor, node: GameNode, is_starting: bool) -> None:
        self._editor, self._node = editor, node
        self._starting = node if is_starting and isinstance(node, Turn) else None
        self._marked = node if not is_starting and isinstance(node, Turn) else None
        self._comment = self._starting.starting_comment if self._starting else node.comment
        self._words = self._words_at_first = showable(readable(self._comment))
        nags = self._marked.nags if self._marked else set()
        self._nags = nags & ON_BUTTONS.keys()
        self._other_nags = " ".join(f"${nag}" for nag in sorted(nags - self._nags))
        self.error = ""
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        height = 148 + TEXT_HEIGHT + (3 * ROW_PITCH if self._marked else 0)
        inner = self.centre(WIDTH, height)
        shift = self.ui.size[0] - px(24) - self.rect.right
        self.rect, self._inner = self.rect.move(shift, 0), inner.move(shift, 0)
        inner, self._buttons = self._inner, dict[int, Button]()
        place = Rect(inner.left, inner.top + px(32), inner.width, px(TEXT_HEIGHT))
        entry = self.layer.entry(place, self._words, max(LONGEST_COMMENT, len(self._words)), self._type)
        entry.focus()
        entry.edited.move_to(len(self._words))
        self._entry, self._labels = entry, dict[str, Rect]()
        if self._marked:
            row = Rect(inner.left + px(LABEL_WIDTH), place.bottom + px(12), px(MARK_WIDTH), px(BUTTON_HEIGHT))
            self._add_marks("The move", MOVE_MARKS, row)
            self._add_marks("The position", POSITION_MARKS, row.move(0, px(ROW_PITCH)))
            self._labels["Other marks"] = row = row.move(0, px(2 * ROW_PITCH)).move_to(
                width=px(4 * MARK_WIDTH)
            )
            tip = "Any of PGN's numbered marks, such as $146 for a new move"
            self.layer.entry(row, self._other_nags, LONGEST_MARKS, self._type_nags, tip)
        done = self.place(88, bottomright=inner.bottomright)
        self.layer.button(done, "Done", self._finish, "Keep the comment and the marks (Enter)")
        self.layer.button(done.move(-px(96), 0), "Cancel", self.close, "Change nothing (Esc)")

    def _add_marks(self, label: str, marks: Mapping[int, Mark], first: Rect) -> None:
        self._labels[label] = first
        for index, (nag, mark) in enumerate(marks.items()):
            place = first.move(index * self.ui.px(MARK_WIDTH + GAP), 0)
            tip = mark.meaning.format(*self._node.position.game.sides * 2)
            self._buttons[nag] = self.layer.button(place, mark.sign, partial(self._toggle, nag, marks), tip)

    def _toggle(self, nag: int, rivals: Mapping[int, Mark]) -> None:
        self._nags = self._nags - {nag} if nag in self._nags else (self._nags - rivals.keys()) | {nag}
        self._entry.is_focused = True  # so that typing goes on

    def _type(self, text: str) -> None:
        self._words = text

    def _type_nags(self, text: str) -> None:
        self._other_nags, self.error = text, ""

    def keys(self) -> Keys:
        return {"enter": self._finish, "shift+enter": self._finish}

    def handle(self, event: Event) -> bool:
        if is_click(event) and not self.rect.collidepoint(self.ui.pointer):
            self._finish()
            return True
        return super().handle(event)

    def _finish(self) -> None:
        try:
            nags = self._nags | read_nags(self._other_nags)
        except InputError as error:
            self.error = f"{error}."
            return
        self.close()
        is_changed = self._words != self._words_at_first
        comment = with_words(self._comment, self._words) if is_changed else self._comment
        if self._starting:
            self._editor.set_starting_comment(self._starting, comment)
        else:
            self._editor.annotate(self._node, comment, nags)

    def update(self, seconds: float) -> bool:
        is_moving = super().update(seconds)
        for nag, button in self._buttons.items():
            button.set(lit=nag in self._nags)
        return is_moving

    def draw_content(self) -> None:
        canvas, px, inner, node = self.ui.canvas, self.ui.px, self._inner, self._node
        if isinstance(node, Turn):
            title = f"Comment {'before' if self._starting else 'on'} {self._editor.name_of(node)}"
        else:
            title = "Comment before the game"
        canvas.text(title, inner.topleft, 16, anchor="topleft", bold=True, width=inner.width)
        for label, row in self._labels.items():
            canvas.text(label, (inner.left, row.centery), 14, colours.MUTED, "midleft")
        commands = " ".join(COMMAND.findall(self._comment))
        note = showable(self.error or (commands and f"Also kept, for other programs: {commands}"))
        at = (inner.left, inner.bottom - px(BUTTON_HEIGHT + 18))
        colour = colours.ERROR if self.error else colours.MUTED
        canvas.text(note, at, 12.5, colour, "midleft", width=inner.width)
