"""A position that is being set up: its board and its text, kept in step, and whether it can be played."""

from engines.errors import IllegalError, InputError
from engines.model.editing import Draft, Editor, Piece
from engines.model.game import Position
from engines.rules import CHANCE
from gameui.controller.play.notices import as_sentence
from gameui.controller.setup.pasting import bare

MAX_UNDONE = 500


class PositionSetup:
    def __init__(self, editor: Editor, position: Position) -> None:
        self.editor = editor
        self.brush: Piece | None = next(iter(editor.palette))  # None is the eraser
        self.position: Position | None = None  # only ever a legal one
        self._earlier: list[Draft] = []
        self._undone: list[Draft] = []
        self._show(editor.draft_of(position))

    @property
    def verdict(self) -> str:
        position = self.position
        if position is None:
            return as_sentence(self._problem.removeprefix("impossible position: "))
        if position.is_over:
            return f"The game is already over. {position.verdict}."
        if position.to_move == CHANCE:
            return "The dice will be rolled first."
        return f"{position.game.sides[position.to_move]} is to move."

    def change_to(self, draft: Draft, same_stroke: bool = False) -> None:
        """One drag of the mouse is one stroke, and is undone as a whole."""
        if not same_stroke:
            self._remember(draft)
        self._show(draft)

    def paint(self, square: int, erasing: bool = False, same_stroke: bool = False) -> None:
        if erasing or self.brush is None:
            self.change_to(self.editor.erase(self.draft, square), same_stroke)
        else:
            self.change_to(self.editor.put(self.draft, square, self.brush), same_stroke)

    def choose(self, brush: Piece | None) -> None:
        self.brush = brush

    def clear(self) -> None:
        self.change_to(self.editor.blank)

    def reset(self) -> None:
        self.change_to(self.editor.draft_of(self.editor.game.start()))

    def type(self, text: str) -> None:
        """The board follows as far as it can, and the text stays as it was typed."""
        editor, draft = self.editor, None
        self.text = text
        try:
            text = bare(text, editor.game)
            self.position = editor.game.read_position(text)
            draft = editor.draft_of(self.position)
        except InputError as error:
            self.position, self._problem = None, str(error)
            if isinstance(error, IllegalError):
                draft = editor.read_impossible(text)
        if draft:
            self._remember(draft)
            self.draft = draft

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        self._step(self._earlier, self._undone)

    def redo(self) -> None:
        self._step(self._undone, self._earlier)

    def _step(self, source: list[Draft], target: list[Draft]) -> None:
        if source:
            target.append(self.draft)
            self._show(source.pop())

    def _remember(self, successor: Draft) -> None:
        if successor != self.draft:
            self._earlier, self._undone = [*self._earlier[-MAX_UNDONE:], self.draft], []

    def _show(self, draft: Draft) -> None:
        self.draft, self.text, self._problem = draft, self.editor.write(draft), ""
        self.position = None
        try:
            self.position = self.editor.position(draft)
        except InputError as error:
            self._problem = str(error)
