"""What can be done to a move in the list: as a menu, and by keys."""

from functools import partial

from pygame import Rect

from engines.model.game_tree import GameNode, Turn
from gameui.controller.play.walking import cursor_at, shown_node
from gameui.controller.session import Session
from gameui.desktop.moves.comment_dialog import CommentDialog
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.menu import Item, Menu, in_groups
from gameui.desktop.toolkit.ui import Ui

COMMENT_KEY, PROMOTE_KEY, DELETE_KEY = "F2", "L", "Delete"


class EditMenu:
    def __init__(self, ui: Ui, session: Session) -> None:
        self._ui, self._session, self._editor = ui, session, session.editor

    def open(self, under: Rect, node: GameNode) -> None:
        if items := self._items(node):
            self._ui.open(Menu(self._ui, under, items))

    def shortcuts(self) -> list[Shortcut]:
        def choose(key: str) -> None:
            items = self._items(shown_node(self._session.game_tree))
            if item := next((each for each in items if each.note == key), None):
                item.action()

        purposes = {
            COMMENT_KEY: "Comment on this move, or mark it",
            PROMOTE_KEY: "Make this variation the main line",
            DELETE_KEY: "Delete this move and those after it",
        }
        return [
            Shortcut(key, purpose, {key.lower(): partial(choose, key)}) for key, purpose in purposes.items()
        ]

    def comment_on(self, node: GameNode, is_starting: bool = False) -> None:
        if self._editor.can_edit:
            self._ui.open(CommentDialog(self._ui, self._editor, node, is_starting))

    def _items(self, node: GameNode) -> list[Item]:
        editor, root = self._editor, self._session.game_tree.root
        if not editor.can_edit:
            return []
        before_game = Item(
            "Comment before the game…", partial(self.comment_on, root), COMMENT_KEY if node is root else ""
        )
        if not isinstance(node, Turn):
            return in_groups([before_game], self._history())
        comments = [Item("Comment or mark this move…", partial(self.comment_on, node), COMMENT_KEY)]
        if node.starts_variation or node.starting_comment:
            comments.append(Item("Comment before it…", partial(self.comment_on, node, is_starting=True)))
        return in_groups([*comments, before_game], self._changes_of_line(node), self._history())

    def _changes_of_line(self, turn: Turn) -> list[Item]:
        editor, items = self._editor, [Item("Try another move instead", partial(self._try_another, turn))]
        starts = [each for each in turn.path() if each.starts_variation]
        if starts:
            items.append(Item("Make this the main line", partial(editor.promote, turn, True), PROMOTE_KEY))
        if len(starts) > 1:
            items.append(Item("Promote it one level", partial(editor.promote, turn, False)))
        items.append(Item("Delete from here", partial(editor.delete, turn), DELETE_KEY))
        if starts and starts[-1] is not turn:
            items.append(Item("Delete this variation", partial(editor.delete, starts[-1])))
        return items

    def _try_another(self, turn: Turn) -> None:
        session = self._session
        session.analyse()
        session.mode.go_to(cursor_at(session.game_tree, turn.parent))
        session.notices.announce(f"Make another move in place of {self._editor.name_of(turn)}.")

    def _history(self) -> list[Item]:
        editor, items = self._editor, []
        if edit := editor.edit_to_undo:
            items.append(Item(f"Undo {edit.description}", editor.undo, "Ctrl+Z"))
        if edit := editor.edit_to_redo:
            items.append(Item(f"Redo {edit.description}", editor.redo, "Ctrl+Y"))
        return items
