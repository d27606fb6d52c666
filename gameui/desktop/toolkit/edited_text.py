"""Editing a text, with no drawing and no events."""

import re

UNDO_STEPS = 100
WORD = re.compile(r"[-−\w./]+")


class EditedText:
    """The text in an entry: its caret, its selection and what can be undone."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.caret = self.anchor = len(text)  # the selection lies between the two
        self._undone: list[str] = []
        self._earlier: list[str] = []

    @property
    def span(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    def move_to(self, place: int, selecting: bool = False) -> None:
        self.caret = min(max(place, 0), len(self.text))
        if not selecting:
            self.anchor = self.caret

    def select_all(self) -> None:
        self.anchor, self.caret = 0, len(self.text)

    def select_word(self) -> None:
        for word in WORD.finditer(self.text):
            if word.start() <= self.caret <= word.end():
                self.anchor, self.caret = word.span()
                return

    def word_edge(self, direction: int) -> int:
        """The start of the word before the caret (-1), or the end of the word after it (1)."""
        if direction < 0:
            return max((word.start() for word in WORD.finditer(self.text, 0, self.caret)), default=0)
        word = WORD.search(self.text, self.caret)
        return word.end() if word else len(self.text)

    def insert(self, text: str) -> None:
        """Replace the selection, or insert at the caret."""
        start, end = self.span
        changed = self.text[:start] + text + self.text[end:]
        if changed != self.text:
            self._earlier, self._undone = [*self._earlier[-UNDO_STEPS:], self.text], []
        self.text = changed
        self.move_to(start + len(text))

    def erase(self, direction: int) -> None:
        """Delete the selection, or else the character before the caret (-1) or after it (1)."""
        if not self.selected:
            self.move_to(self.caret + direction, selecting=True)
        self.insert("")

    def undo(self) -> None:
        self._go_back(self._earlier, self._undone)

    def redo(self) -> None:
        self._go_back(self._undone, self._earlier)

    def _go_back(self, source: list[str], keep: list[str]) -> None:
        if source:
            keep.append(self.text)
            before, self.text = self.text, source.pop()
            self.move_to(self.caret + len(self.text) - len(before))
