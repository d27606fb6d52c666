"""From the command line's options to an open window, or to a picture of one."""

from argparse import Namespace

import pygame

from engines.errors import InputError
from engines.system.files import check_replaceable
from gameui.controller.startup import Startup
from gameui.desktop import appearance
from gameui.desktop.app.first_frame import new_native_window, show_board, start_pygame
from gameui.desktop.regions import DESIGN_SIZE
from gameui.outputs import SCREENSHOT


def open_window(options: Namespace) -> None:
    if options.screenshot and options.screenshot.suffix.lower() != ".png":
        raise InputError(f"a screenshot's name must end in .png, unlike {str(options.screenshot)!r}")
    if options.screenshot:
        check_replaceable(options.screenshot, SCREENSHOT)
    startup = Startup(options)
    start_pygame(unseen=options.screenshot is not None)
    session = startup.new_session()
    try:
        appearance.begin(options, session)
        native = new_native_window(options.size or (DESIGN_SIZE if options.screenshot else None))
        show_board(native, session.game_tree.position, session.flipped, session.explorer.visible)

        from gameui.desktop.app.screenshot import save_screenshot
        from gameui.desktop.app.window import Window, tune_interpreter
        from gameui.desktop.toolkit.widgets import FRAMES_TO_SETTLE

        tune_interpreter()
        startup.load_game(session)
        window = Window(native, session)
        if options.view:
            session.explorer.visible = not options.no_tree
            window.screen.choose_tab(options.view.capitalize())
        if startup.choices:
            from gameui.desktop.storage.file_menu import show

            for _ in range(FRAMES_TO_SETTLE):  # buttons under a dialog stay as they are
                window.frame([], 0)
            show(window.screen, startup.choices)
        elif options.present:
            window.screen.present()
        if options.screenshot:
            save_screenshot(window, options.screenshot)
        else:
            window.run()
    finally:
        session.close()
        appearance.end()
        pygame.display.quit()
