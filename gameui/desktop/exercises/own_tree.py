"""The dialog in which a tree is typed or pasted, to be made into an exercise."""

from pygame import KEYDOWN, Event, Rect

from engines.errors import InputError
from engines.model.game import LONGEST_TEXT
from engines.teaching.exercises.registry import read_tree
from gameui.controller.exercises.practice import Practice
from gameui.controller.play.notices import as_sentence
from gameui.desktop.toolkit.keys import key_name
from gameui.desktop.toolkit.ui import Dialog, Keys, Ui
from gameui.render import colours

HOW_TO_WRITE = (
    "A list is a choice and a number is a leaf: [[3, 12], [2, 4]]. You may also write B: [3, 12] for a name, "
    "MAX, MIN or CHANCE before a list, [5, 7] ~ 4 for a static value, inf, x, <3, 8> for payoffs, "
    "and 1 won 2 of 11 for counts."
)


class OwnTreeDialog(Dialog):
    def __init__(self, ui: Ui, practice: Practice) -> None:
        self._practice, self.problem = practice, ""
        self._text = practice.spec.tree or practice.typed_tree or practice.exercise.tree.text
        super().__init__(ui)

    def build(self) -> None:
        px = self.ui.px
        self._inner = inner = self.centre(620, 340)
        place = Rect(inner.left, inner.top + px(30), inner.width, px(150))
        self.entry = self.layer.entry(place, self._text, LONGEST_TEXT + 1, self._type)
        self.entry.keeps_focus = True
        self.entry.focus()
        place = self.place(130, bottomright=inner.bottomright)
        self.layer.button(place, "Use this tree", self._use, "Set a question on it (Enter)")
        self.layer.button(
            self.place(84, topright=place.move(-px(8), 0).topleft),
            "Cancel",
            self.close,
            "Keep the tree on show (Esc)",
        )

    def _type(self, text: str) -> None:
        self._text, self.problem = text, ""

    def _use(self) -> None:
        try:
            self._practice.use_tree(read_tree(self._text))
        except InputError as error:
            self.problem = as_sentence(error)
        else:
            self.close()

    def keys(self) -> Keys:
        return {"enter": self._use, "escape": self.close}

    def handle(self, event: Event) -> bool:
        """A stray click must not lose what was typed, and Shift+Enter starts a line."""
        if event.type == KEYDOWN and (action := self.keys().get(key_name(event))):
            action()
        else:
            self.layer.handle(event)
        return True

    def draw_content(self) -> None:
        canvas, px, inner = self.ui.canvas, self.ui.px, self._inner
        canvas.text("Your own tree", (inner.left, inner.top + px(8)), 17, anchor="midleft", bold=True)
        self.entry.is_wrong = bool(self.problem)
        place = Rect(inner.left, self.entry.rect.bottom + px(10), inner.width, px(76))
        canvas.paragraph(
            self.problem or HOW_TO_WRITE, place, 13, colours.ERROR if self.problem else colours.MUTED
        )
