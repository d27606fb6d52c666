"""What each key does on the playing screen. One list serves both the keyboard and the help."""

from functools import partial
from typing import Protocol

from gameui.desktop.analysis.bar import AnalysisBar
from gameui.desktop.app.menus import MenuHost, file_shortcuts
from gameui.desktop.app.toolbar import Toolbar
from gameui.desktop.dialogs.help import KeyGroups
from gameui.desktop.dialogs.player import PlayerDialog
from gameui.desktop.dialogs.settings import settings_shortcuts
from gameui.desktop.explorer.panel import ExplorerPanel
from gameui.desktop.play.board_panel import BoardPanel
from gameui.desktop.play.move_dialog import MoveDialog
from gameui.desktop.play.seats import Seats
from gameui.desktop.setup.actions import position_shortcuts
from gameui.desktop.textbook.panel import EditorPanel
from gameui.desktop.toolkit.keys import Shortcut
from gameui.desktop.toolkit.part import Part
from gameui.render.boards import view_for

GROUPS = PLAYING, BOARD, TREE, FILES, WINDOW = (
    "Playing",
    "Board and moves",
    "The tree",
    "Files",
    "The window",
)
# A textbook tree has no use for these, so its help leaves them out.
KEYS_FOR_GAMES_ONLY = ("A", "B", "Y", "N", "P, O", "H", "M", "Esc", "T")


class ShortcutHost(MenuHost, Protocol):
    top: Toolbar
    panels: list[Part]  # every part under the toolbar
    board: BoardPanel

    def toggle_tree(self) -> None: ...

    def play_or_pause(self) -> None: ...


def shortcuts_of(screen: ShortcutHost) -> list[Shortcut]:
    """If two have the same key, the earlier one gets it."""
    return [shortcut for _, shortcut in _grouped(screen)]


def keys_for_help(screen: ShortcutHost) -> KeyGroups:
    """The keys that do something now, by group."""
    left_out = KEYS_FOR_GAMES_ONLY if screen.session.game.textbook_style else ()
    groups: dict[str, list[tuple[str, str]]] = {title: [] for title in GROUPS}
    taken = set[str]()
    for title, shortcut in _grouped(screen):
        is_overridden = bool(shortcut.actions) and taken.issuperset(shortcut.actions)
        if shortcut.label and not is_overridden and shortcut.label not in left_out:
            groups[title].append((shortcut.label, shortcut.purpose))
        taken.update(shortcut.actions)
    return {title: keys for title, keys in groups.items() if keys}


def _grouped(screen: ShortcutHost) -> list[tuple[str, Shortcut]]:
    groups = [
        (WINDOW, screen.top.shortcuts()),
        (PLAYING, _playing_shortcuts(screen)),
        (FILES, [*file_shortcuts(screen), *position_shortcuts(screen)]),
        *((_group_of(panel), panel.shortcuts()) for panel in screen.panels),
        (WINDOW, _window_shortcuts(screen)),
    ]
    return [(title, each) for title, shortcuts in groups for each in shortcuts]


def _group_of(panel: Part) -> str:
    if isinstance(panel, ExplorerPanel | EditorPanel):
        return TREE
    return PLAYING if isinstance(panel, Seats | AnalysisBar) else BOARD


def _playing_shortcuts(screen: ShortcutHost) -> list[Shortcut]:
    session = screen.session

    def choose_player(seat: int) -> None:
        screen.ui.open(PlayerDialog(screen.ui, session, seat))

    def hint() -> None:
        if session.mode is session.play_mode:
            session.play_mode.hint()

    def type_move() -> None:
        if session.mode.awaits_person and session.game.is_playable:
            session.preview.dismiss()
            screen.ui.open(MoveDialog(screen.ui, session))

    view = view_for(session.game)
    digits, purpose = view.keys
    escape = dict.fromkeys(("escape", "backspace"), session.mode.take_back)
    squares = {digit: partial(screen.board.click, square) for square, digit in enumerate(digits)}
    seats = {"p": partial(choose_player, 0), "o": partial(choose_player, 1)}
    in_a_game = [
        Shortcut("P, O", "Choose the first player, or the other", seats),
        Shortcut("H", "Hint", {"h": hint}),
    ]
    return [
        Shortcut(" – ".join(dict.fromkeys(digits[:1] + digits[-1:])).upper(), purpose, squares),
        Shortcut("Y", "Type your move, or pick it from a list", {"y": type_move}),
        Shortcut("N", "New game", {"n": session.new_game}),
        *([] if session.is_analysing else in_a_game),
        Shortcut("Ctrl+Z", "Undo", {"ctrl+z": session.editor.undo}),
        Shortcut("Ctrl+Y", "Redo", {"ctrl+y": session.editor.redo, "ctrl+shift+z": session.editor.redo}),
        Shortcut("M", "Move now", {"m": session.mode.move_now}),
        Shortcut(
            "Space", "Pause or resume the search, or a game of two computers", {" ": screen.play_or_pause}
        ),
        Shortcut("Esc", "Return to the game, or take back a step", escape),
        *([Shortcut("X", "Turn the board round", {"x": session.flip_board})] if view.can_flip else []),
    ]


def _window_shortcuts(screen: ShortcutHost) -> list[Shortcut]:
    present = dict.fromkeys(("f5", "shift+f5"), screen.present)
    return [
        Shortcut("T", "Show or hide the computer's thinking", {"t": screen.toggle_tree}),
        *settings_shortcuts(screen.ui, screen.session),
        Shortcut("F5", "Present the search, full screen", present),
        Shortcut("F6", "Go through the buttons, with Tab and Enter", {}),
        Shortcut("?", "This page", {"?": screen.show_help}),
    ]
