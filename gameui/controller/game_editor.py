"""Edits the variations, comments and marks of the game on the board, and carries out Undo and Redo."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from engines.model.game_tree import Cursor, GameNode, GameTree, Turn
from engines.model.score_sheet import move_number
from gameui.controller.modes.mode import Mode
from gameui.controller.play.edits import Edit, EditHistory
from gameui.controller.play.walking import cursor_at
from gameui.showable import showable


class GameEditor:
    def __init__(self, mode: Callable[[], Mode]) -> None:
        self._current_mode = mode

    @property
    def _mode(self) -> Mode:
        return self._current_mode()

    @property
    def _tree(self) -> GameTree:
        return self._mode.tree

    @property
    def _history(self) -> EditHistory:
        return self._mode.games.current.edits

    @property
    def can_edit(self) -> bool:
        return self._tree.game.is_playable

    def name_of(self, turn: Turn) -> str:
        """Such as "3... Nf6", or "column 4 at move 3"."""
        game, number = self._tree.game, move_number(self._tree.root, turn)
        name = showable(game.spoken_move(turn.after))
        if game.is_plugin:  # its players need not take turns, so its moves have no numbers
            return name
        return f"{name} at move {number.rstrip('.')}" if turn.name.isdecimal() else f"{number} {name}"

    def annotate(self, node: GameNode, comment: str, nags: set[int]) -> None:
        place = f"on {self.name_of(node)}" if isinstance(node, Turn) else "before the game"
        changed = "marks" if comment == node.comment else "comment"
        with self._history.recording(self._tree, f"the {changed} {place}", [node]):
            node.comment = comment
            if isinstance(node, Turn):
                node.nags = set(nags)

    def set_starting_comment(self, turn: Turn, comment: str) -> None:
        with self._history.recording(self._tree, f"the comment before {self.name_of(turn)}", [turn]):
            turn.starting_comment = comment

    def promote(self, turn: Turn, to_main: bool) -> None:
        """If the game was on the main line, it goes on from the end of the new main line."""
        tree, name = self._tree, self.name_of(turn)
        was_on_main_line = not isinstance(tree.line.end, Turn) or tree.line.end.is_on_main_line
        branches = [each.parent for each in turn.path() if each.starts_variation]
        with self._keeping_mode_in_step(), self._history.recording(tree, f"promoting {name}", branches):
            (tree.promote_to_main if to_main else tree.promote)(turn)
            if was_on_main_line and tree.last_turn and not tree.last_turn.is_on_main_line:
                tree.go_to(tree.root.end())
                tree.cursor = cursor_at(tree, turn)
        self._confirm(f"The main line now has {name}" if turn.is_on_main_line else f"Promoted {name}")

    def delete(self, turn: Turn) -> None:
        tree, name, later = self._tree, self.name_of(turn), sum(1 for _ in turn.descendants())
        was_looked_at = tree.cursor.turn is not None and turn in tree.cursor.node.path()
        with self._keeping_mode_in_step(), self._history.recording(tree, f"deleting {name}", [turn.parent]):
            tree.delete(turn)
            if was_looked_at:
                tree.cursor = cursor_at(tree, turn.parent)
        self._confirm(f"Deleted {name}" + (f" and {later:,} more" if later else ""))

    def _confirm(self, news: str) -> None:
        resume = " Space resumes the game." if self._mode.paused else ""
        self._mode.notices.announce(f"{news}. Undo takes that back.{resume}")

    # One Undo and one Redo serve both the edits and the game's moves.

    @property
    def edit_to_undo(self) -> Edit | None:
        return None if self._mode.picker.clicks else self._history.to_undo(self._tree)

    @property
    def edit_to_redo(self) -> Edit | None:
        return self._history.to_redo(self._tree)

    @property
    def can_undo(self) -> bool:
        return self._mode.can_undo or self.edit_to_undo is not None

    @property
    def can_redo(self) -> bool:
        return self._mode.can_redo or self.edit_to_redo is not None

    def undo(self) -> None:
        if edit := self.edit_to_undo:
            with self._keeping_mode_in_step():
                self._history.undo(self._tree, edit)
            self._mode.notices.announce(f"Undone: {edit.description}.")
        else:
            self._mode.undo()

    def redo(self) -> None:
        if edit := self.edit_to_redo:
            with self._keeping_mode_in_step():
                self._history.redo(self._tree, edit)
            self._mode.notices.announce(f"Redone: {edit.description}.")
        else:
            self._mode.redo()

    @contextmanager
    def _keeping_mode_in_step(self) -> Iterator[None]:
        """Tell the mode if the block has moved the game or the cursor."""
        mode, tree = self._mode, self._tree
        stood_at, looked_at = tree.line.end, tree.cursor
        yield
        cursor: Cursor = tree.cursor
        if tree.line.end is not stood_at:
            # The computer waits, or its move would come between this edit and its undoing.
            mode.enter(paused=mode.mover is not None and not mode.mover.is_human)
        else:
            tree.cursor = looked_at
        if cursor != tree.cursor:
            mode.go_to(cursor)
