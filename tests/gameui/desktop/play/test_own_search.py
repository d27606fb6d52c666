"""A file that holds a search is dropped on the window."""

import pygame

from gameui.controller.explorer.playback import INSTANT
from tests.engines.teaching.diagnosis.corpus import FAULTS
from tests.engines.traced.helpers import ALPHA_BETA, written


def drop_and_run(window, path):
    window.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
    dialog = window.screen.dialog
    window.key(pygame.K_RETURN)
    window.until(lambda: dialog.problem or not dialog.is_open)
    window.settle()
    return dialog


def test_it_asks_first_and_runs_nothing_when_refused(open_window, tmp_path):
    window, sign = open_window("connect4"), tmp_path / "ran"
    path = written(tmp_path, f"open({str(sign)!r}, 'w').close()\n{ALPHA_BETA}")
    window.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
    window.key(pygame.K_ESCAPE)
    window.settle()
    assert not sign.exists() and window.session.game.name == "connect4"
    drop_and_run(window, path)
    assert sign.exists() and window.session.game.name == "tictactoe"
    assert window.session.players[1].title == "mine.py"


def test_a_crash_holds_the_game_and_saving_the_mended_file_goes_on(open_window, tmp_path):
    window = open_window("tictactoe")
    window.session.explorer.playback.set_pace(INSTANT)
    faulty = ALPHA_BETA.replace(
        "    best, best_move = (", "    if ply == 6: print('deep'); 1 / 0\n    best, best_move = ("
    )
    drop_and_run(window, written(tmp_path, faulty))
    window.play("a1")
    window.until(lambda: window.session.mode.is_halted)
    assert "mine.py, line 9, in alphabeta: ZeroDivisionError" in window.session.notices.error.text
    window.choose("What mine.py printed")
    assert window.screen.dialog.rows == ["deep"]
    window.key(pygame.K_ESCAPE)
    written(tmp_path)
    window.until(lambda: len(window.session.game_tree.turns) == 2)
    window.settle()
    assert window.session.game_tree.position.last_move_name == "b2"
    for tab in ("Cards", "Moves", "Map"):
        window.press(tab)
        window.settle()
        assert window.session.explorer.frame.snapshot.root.stats.number == 0


def test_a_file_with_no_search_says_so_and_offers_a_call(open_window, tmp_path):
    window = open_window("tictactoe")
    path = written(tmp_path, "board = [' '] * 9\ndef mine(cells, mark):\n    return cells.index(' ')\n")
    dialog = drop_and_run(window, path)
    assert "defines no player" in dialog.problem and dialog.call == "choose(board, mover)"
    dialog.call = "mine(board, mover)"
    window.key(pygame.K_RETURN)
    window.until(lambda: not dialog.is_open)
    window.settle()
    window.play("a1")
    window.until(lambda: len(window.session.game_tree.turns) == 2)
    assert window.session.game_tree.position.last_move_name == "b1"


def test_checking_shows_the_faulty_node_and_line_and_can_be_cancelled(open_window, tmp_path):
    window = open_window("tictactoe")
    path, (_, line) = next(each for each in FAULTS if each.kind == "MAX and MIN mixed up").write(tmp_path)
    drop_and_run(window, path)
    check, explorer = window.session.check, window.session.explorer
    window.press("Check this search")
    window.frame()
    window.press("Cancel")
    window.settle()
    assert not check.is_running and check.found is None
    window.press("Check this search")
    window.until(lambda: check.found and not check.busy)
    window.settle()
    assert window.session.game_tree.position.text == check.found.position
    assert explorer.search.position.name_line(explorer.selected) == check.found.path
    inspector = window.screen.tree.tab.inspector
    assert inspector.shows_code
    assert inspector.listing.lines[inspector.listing.lit].startswith(f"{line} ")
