"""Runs Plyscope as it is, and after each frame notes in a file what a person would see."""

import json
import sys
from pathlib import Path

from gameui import launch
from gameui.desktop.app.window import Window
from gameui.render.boards import view_for
from tests.gameui.clicks import centre_of

REPORT = Path(sys.argv[1])
draw_frame = Window.frame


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
    }
    REPORT.with_suffix(".new").write_text(json.dumps(report))
    REPORT.with_suffix(".new").replace(REPORT)


Window.frame = frame
sys.exit(launch.main(sys.argv[2:]))
