"""Save, Open, a dropped file and the list of a file's games, worked as a person would."""

import pygame
import pytest

from gameui.controller.storage.autosave import Autosave
from gameui.desktop.storage.file_dialog import FileDialog
from gameui.desktop.storage.game_list_dialog import GameListDialog
from gameui.render import colours
from tests.gameui.desktop.driver import Driver

COLLECTION = """[White "Ann"]\n[Black "Bob"]\n\n1. e4 e5 2. Ke3 1-0\n
[Variant "Atomic"]\n\n1. e4 *\n
""" + "".join(f'[White "Player {number}"]\n\n1. d4 d5 2. c4 0-1\n\n' for number in range(3, 301))


@pytest.fixture
def window(tmp_path, monkeypatch):
    monkeypatch.setattr(FileDialog, "last_folder", tmp_path)
    driver = Driver("chess", ("human", "alphabeta:depth=1"), size=(1024, 640))
    yield driver
    driver.close()


def answer(window, name):
    window.frame(pygame.Event(pygame.TEXTINPUT, text=name))
    window.key(pygame.K_RETURN)


def drop(window, path):
    window.frame(pygame.Event(pygame.DROPFILE, file=str(path)))
    window.settle()


def test_a_game_is_saved_in_either_format_and_opens_with_its_ai_waiting(window, tmp_path):
    session = window.session
    session.mode.play(session.game.read_move(session.game_tree.position, "e4"))
    for name in ("mine.json", "usual", "mine.PGN"):
        window.key("s", pygame.KMOD_CTRL)
        answer(window, name)
        session.mode.paused = True
    assert session.notices.current.text == "Saved as mine.PGN."
    assert "1. e4 *" in (tmp_path / "mine.PGN").read_text()
    assert (tmp_path / "usual.pgn").exists()
    window.key("n")
    window.key("o", pygame.KMOD_CTRL)
    answer(window, "mine.json")
    window.settle()
    assert (window.moves, session.mode.paused) == (["e4"], True)
    window.key(" ")
    window.until(lambda: len(window.moves) == 2)


def test_a_dropped_file_lists_its_games_and_says_which_cannot_be_opened(window, tmp_path):
    (file := tmp_path / "club.pgn").write_text(COLLECTION)
    drop(window, file)
    dialog = window.screen.dialog
    assert isinstance(dialog, GameListDialog)
    illegal, variant, sound, *_ = rows = dialog.games.rows
    assert (len(rows), sound.problem) == (300, "")
    assert illegal.problem.startswith("move 2 for White")
    assert "Atomic" in variant.problem
    window.key(pygame.K_RETURN)
    assert (window.screen.dialog, window.moves) == (dialog, [])
    window.key(pygame.K_END)
    window.key(pygame.K_RETURN)
    assert (window.moves, window.session.players[0].title) == (["d4", "d5", "c4"], "Player 300")
    window.key(pygame.K_PAGEUP)
    assert window.session.game_tree.cursor.turn.name == "d5"

    file.write_text("Dear diary")
    drop(window, file)
    assert "holds no game" in window.screen.dialog.problem
    assert len(window.moves) == 3


def test_saving_into_a_collection_adds_to_it_and_another_kind_of_file_is_refused(window, tmp_path):
    (club := tmp_path / "club.pgn").write_text(COLLECTION)
    (notes := tmp_path / "notes.json").write_text('{"marks": [7, 9]}')
    window.key("s", pygame.KMOD_CTRL)
    answer(window, "club.pgn")
    window.press("Add (A)")
    assert club.read_text().startswith(COLLECTION + '[Event "?"]')
    window.key("s", pygame.KMOD_CTRL)
    answer(window, "notes.json")
    assert "notes.json" in window.screen.dialog.problem
    assert notes.read_text() == '{"marks": [7, 9]}'


def test_the_warning_that_nothing_is_saved_outlasts_moves(open_window, home):
    home.write_text("a file is in the way")
    window = open_window(players=("human", "human"))
    window.session.autosave = Autosave()

    def is_warning():
        window.settle()
        surface = window.screen.ui.canvas.surface
        return surface.get_at((2, surface.height - 2)) == pygame.Color(colours.ERROR)

    for column in "123":
        window.play(column)
        assert is_warning()
    home.unlink()
    window.play("4")
    assert not is_warning()
