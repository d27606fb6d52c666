import json
import os
import sys
import threading

import pygame
import pytest

from engines.errors import InputError
from gameui.controller.storage import file_chooser
from gameui.controller.storage.file_chooser import FileChooser
from gameui.desktop.dialogs.export import ExportDialog
from gameui.desktop.storage.file_dialog import FileDialog, ReplaceDialog
from gameui.desktop.toolkit import clipboard
from gameui.export.exported_steps import ExportedSteps
from gameui.export.formats import FORMATS, Format
from gameui.export.pictures import animation


@pytest.fixture
def window(open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(FileDialog, "last_folder", tmp_path)
    monkeypatch.setattr(ExportDialog, "last_format", FORMATS[0])
    window = open_window("tictactoe", ("human", "alphabeta"), moves="a1 b2 b3 c3 c1", size=(1024, 640))
    window.until(lambda: window.explorer.seen_to_the_end)
    return window


def opened(window, dialog):
    window.screen.ui.open(dialog)
    window.frame()
    return dialog


def enter(window, text):
    window.frame(pygame.Event(pygame.TEXTINPUT, text=text))
    window.key(pygame.K_RETURN)


def test_saving_by_keyboard_asks_before_replacing(window, tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(old := '{"format": "plyscope-tree"}')
    dialog = opened(window, ExportDialog(window.screen.ui, window.session))
    for key in (pygame.K_LEFT, pygame.K_LEFT, pygame.K_LEFT, pygame.K_RETURN):
        window.key(key)
    enter(window, "mine")
    assert isinstance(window.screen.dialog, ReplaceDialog)
    window.key(pygame.K_RETURN)
    assert isinstance(window.screen.dialog, FileDialog) and path.read_text() == old
    window.key(pygame.K_RETURN)
    window.key("r")
    window.until(lambda: dialog.outcome.text.startswith("Saved mine.json"))
    assert json.loads(path.read_bytes())["line"][0] == "b1" and window.screen.dialog is dialog


def test_frames_go_on_while_it_saves_and_the_end_is_told_after_closing(window, tmp_path, monkeypatch):
    may_finish, save = threading.Event(), Format.save
    monkeypatch.setattr(Format, "save", lambda *arguments: may_finish.wait(60) and save(*arguments))
    opened(window, ExportDialog(window.screen.ui, window.session))
    window.press("Save…")
    enter(window, "typed.PNG")
    window.press("Close")
    assert window.screen.dialog is None and not list(tmp_path.iterdir())
    may_finish.set()
    window.until(
        lambda: window.session.notices.current and window.session.notices.current.text.startswith("Saved")
    )
    assert (tmp_path / "typed.PNG").read_bytes().startswith(b"\x89PNG")


def test_frames_are_saved_with_progress_and_can_be_cancelled(window, tmp_path, monkeypatch):
    may_go_on, draw = threading.Event(), animation.as_png
    monkeypatch.setattr(animation, "as_png", lambda frame: may_go_on.wait(60) and draw(frame))
    monkeypatch.setattr(ExportedSteps, "numbers", [1, 2, 3])
    dialog = opened(window, ExportDialog(window.screen.ui, window.session))
    for label in ("Frames", "Save…"):
        window.press(label)
    enter(window, "slides")
    window.press("Cancel")
    may_go_on.set()
    window.until(lambda: dialog.outcome.text == "Cancelled. Nothing was saved." and dialog._saving is None)
    assert window.screen.dialog is dialog and not list(tmp_path.iterdir())
    window.press("Save…")
    enter(window, "slides")
    window.until(lambda: dialog.outcome.text.startswith("Saved slides"))
    assert len(list((tmp_path / "slides").iterdir())) == 3
    assert dialog.command.endswith("--frames tictactoe-alphabeta-frames")


def test_copy_command(window, monkeypatch):
    copied = []
    monkeypatch.setattr(clipboard, "copy", copied.append)
    opened(window, ExportDialog(window.screen.ui, window.session))
    window.press("Copy command")
    assert copied[0].startswith("plyscope analyse tictactoe --position X.X/.O./.XO -p ")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_opening_a_file_whose_name_is_not_text(window, tmp_path):
    odd, chosen = tmp_path / "sub" / os.fsdecode(b"caf\xe9\n<b>.PGN"), []
    odd.parent.mkdir()
    odd.touch()
    dialog = opened(window, FileDialog(window.screen.ui, "Open", [".pgn"], chosen.append))
    enter(window, "nothing")
    assert "no file 'nothing'" in dialog.problem
    for key in (pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN) * 2:
        window.key(key)
    assert chosen == [odd] and window.screen.dialog is None


def test_a_folder_lists_what_can_be_chosen(tmp_path, monkeypatch):
    for name in ("b.SVG", "A.svg", "c.txt", ".hidden.svg"):
        (tmp_path / name).touch()
    (tmp_path / "z").mkdir()
    chooser = FileChooser(tmp_path, [".svg"], saving=False)
    assert [each.name for each in chooser.listing] == ["..", "z", "A.svg", "b.SVG"]
    assert chooser.take_typed(' "A" ') == tmp_path / "A.svg"
    monkeypatch.setattr(file_chooser, "MAX_READ", 2)
    assert FileChooser(tmp_path, [".svg"], saving=False).is_cut_short and not chooser.is_cut_short


def test_typed_paths(tmp_path, monkeypatch):
    (tmp_path / "sub").mkdir()
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "sub"))
    chooser = FileChooser(tmp_path, [".svg"], saving=True)
    assert chooser.take_typed("~/v1.2") == tmp_path / "sub" / "v1.2.svg"
    for text, cause in (("", "type a name"), ("gone/", "cannot open"), ("gone/a", "folder does not exist")):
        with pytest.raises(InputError, match=cause):
            chooser.take_typed(text)
    assert chooser.folder == tmp_path
    assert chooser.take_typed("~") is None and chooser.folder == tmp_path / "sub"


def test_the_map_is_saved_at_the_step_and_in_the_branch_on_show(window, tmp_path):
    window.screen.choose_tab("Map")
    window.settle()
    branch = window.explorer.frame.snapshot.root.children[0]
    window.explorer.go_to(12)
    window.explorer.map_root = branch.path
    window.settle()
    dialog = opened(window, ExportDialog(window.screen.ui, window.session))
    assert "--steps 12 --view map --theme dark --export tictactoe-alphabeta.svg" in dialog.command
    assert "JSON" not in [button.label for button in dialog.layer.buttons]
    window.press("Save…")
    enter(window, "branch")
    window.until(lambda: dialog.outcome.text.startswith("Saved branch.svg"))
    saved = (tmp_path / "branch.svg").read_text(encoding="utf-8")
    assert f"The branch after {branch.name}" in saved and "Step 12 of" in saved
