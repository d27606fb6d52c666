"""An output replaces an earlier one of its kind, and never a file of another kind."""

from io import BytesIO

import pygame
import pytest

from gameui.export.pictures.png import encoded

EXPORT = "analyse tree -p alphabeta --export"
COMMANDS = {
    **{f"tree.{suffix}": EXPORT for suffix in ("svg", "png", "html", "dot", "json")},
    "games.csv": "simulate tictactoe -p random -p random -n 2 --quiet --csv",
    "window.png": "--game tictactoe --size 1024x640 --screenshot",
    "moves.sqlite": "train tictactoe -n 2 --database",
}
OTHER_FILES = [
    b'{"format": "plyscope-game", "version": 1, "game": "connect4", "moves": ["3"]}',
    b"def moves(state):\n    return []\n",
    b"game,score\r\n1,17\r\n",
    b'<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"><title>Logo</title></svg>',
    b"<!DOCTYPE html>\n<title>Lecture 4</title>",
    b"digraph tree {\n  a -> b;\n}\n",
    encoded(pygame.Surface((4, 4))),
]


@pytest.mark.parametrize(("name", "command"), COMMANDS.items())
def test_only_an_earlier_output_is_written_over(plyscope, tmp_path, name, command):
    file = tmp_path / name
    for content in OTHER_FILES:
        file.write_bytes(content)
        assert name in plyscope(command, file).complaint
        assert file.read_bytes() == content
    file.write_bytes(b"")
    assert [plyscope(command, file).status for _ in range(2)] == [0, 0]
    assert file.stat().st_size


def test_a_screenshot_and_an_exported_picture_are_different_kinds(plyscope, tmp_path):
    file = tmp_path / "picture.png"
    assert plyscope(EXPORT, file).status == 0
    assert "not a screenshot" in plyscope(COMMANDS["window.png"], file).complaint


def test_a_picture_of_ours_without_a_label_is_replaced(plyscope, tmp_path):
    picture, data, file = pygame.Surface((40, 40)), BytesIO(), tmp_path / "old.png"
    picture.fill("#1a1f2a")
    pygame.image.save(picture, data, "png")
    for content in (data.getvalue(), encoded(picture)):
        file.write_bytes(content)
        assert plyscope(EXPORT, file).status == 0


def test_no_sheet_is_written_if_another_file_has_the_name_of_one(plyscope, tmp_path):
    folder = tmp_path / "sheets"
    assert [plyscope("exercise --seed 3 -n 2 --out", folder).status for _ in range(2)] == [0, 0]
    *others, last = sorted(folder.iterdir())
    for each in others:
        each.unlink()
    last.write_text("<!DOCTYPE html><title>My marks</title>")
    assert last.name in plyscope("exercise --seed 3 -n 2 --out", folder).complaint
    assert [each.read_text() for each in folder.iterdir()] == ["<!DOCTYPE html><title>My marks</title>"]
