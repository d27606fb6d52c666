"""Runs Plyscope as it is, and after each frame notes in a file what a person would see."""

import json
import sys
from pathlib import Path

from engines.algorithms.base import SearchRecord
from gameui import launch
from gameui.desktop.app.window import Window
from gameui.desktop.toolkit.menu import Menu
from gameui.render.boards import view_for
from tests.gameui.clicks import centre_of

REPORT = Path(sys.argv[1])
draw_frame = Window.frame


def was_compiled(turn):
    """None for a person's move."""
    return turn.search.decision.compiled if isinstance(turn.search, SearchRecord) else None


def buttons_of(screen):
    if isinstance(screen.dialog, Menu):
        return screen.dialog.rows
    return {each.label: each.rect for each in (screen.dialog or screen).layer.buttons if each.element.visible}


def frame(window, events, seconds):
    draw_frame(window, events, seconds)
    screen, session = window.screen, window.screen.session
    scene, view = screen.board.scene(), view_for(session.game)
    report = {
        "over": session.mode.mover is None,
        "plies": len(session.game_tree.turns),
        "clicks": scene.clicks,
        "targets": [centre_of(view, screen.board.area, scene, square) for square in sorted(scene.targets)],
        "holding": session.mode.picker.is_holding,
        "has_tree": session.explorer.frame is not None,
        "thinking": session.mode.is_thinking,
        "size": screen.ui.size,
        "pixel_ratio": screen.ui.pixel_ratio,
        "corner": [each * screen.ui.pixel_ratio for each in window.native.position],
        "idle": window.is_idle,
        "moves": [turn.name for turn in session.game_tree.turns],
        "compiled": [was_compiled(turn) for turn in session.game_tree.turns],
        "buttons": {label: rect.center for label, rect in buttons_of(screen).items()},
        "status": getattr(screen.dialog, "status", ""),
        "notice": session.notices.current.text if session.notices.current else "",
    }
    REPORT.with_suffix(".new").write_text(json.dumps(report))
    REPORT.with_suffix(".new").replace(REPORT)


Window.frame = frame
sys.exit(launch.main(sys.argv[2:]))
