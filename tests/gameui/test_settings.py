import errno
import os
import tomllib
from pathlib import Path

import pytest

from engines.errors import InputError
from gameui.settings import Setting, Settings
from gameui.terminal.display import BOX, DARK_SQUARES, FIRST_PLAYER, LINES, PIECES, TERMINAL

SAMPLE = (Path(__file__).parents[1] / "samples" / "settings-1.toml").read_text(encoding="utf-8")
ZOOM = Setting("other", "zoom", 1.0, "How large.")


@pytest.fixture
def file(home):
    home.mkdir()
    return home / "settings.toml"


def opened(known=TERMINAL):
    messages = []
    settings = Settings(known, messages.append)
    settings.write_missing_tables()
    return settings, messages


def test_the_first_use_writes_every_default_with_comments(home):
    _, messages = opened()
    text = (home / "settings.toml").read_text(encoding="utf-8")
    assert tomllib.loads(text) == {"version": 1, "terminal": {each.name: each.default for each in TERMINAL}}
    assert "# Pieces: symbols or letters.\npieces" in text
    assert messages == opened()[1] == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_version_1_is_read_however_it_was_saved(file, encoding, line_end):
    data = SAMPLE.replace("\n", line_end).encode(encoding)
    file.write_bytes(data)
    settings, messages = opened()
    assert [settings[each] for each in (BOX, PIECES, FIRST_PLAYER)] == ["double", "letters", "bold blue"]
    assert file.read_bytes() == data
    settings.change({BOX: "heavy"})
    expected = SAMPLE.replace("double", "heavy").replace("\n", "\r\n" if line_end == "\r\n" else "\n")
    assert (file.read_bytes().decode(), messages) == (expected, [])


def test_a_change_keeps_unknown_keys_and_what_another_program_has_saved(file):
    file.write_text(SAMPLE + "mine = 3 # keep me\n", encoding="utf-8")
    terminal, other = opened()[0], opened([ZOOM])[0]
    other.change({ZOOM: 2})
    terminal.change({BOX: "ASCII"})
    assert "mine = 3 # keep me" in file.read_text(encoding="utf-8")
    assert (opened()[0][BOX], opened([ZOOM])[0][ZOOM]) == ("ascii", 2.0)
    with pytest.raises(InputError, match="a number"):
        other.change({ZOOM: True})


@pytest.mark.parametrize(
    ("setting", "value"),
    [(BOX, "3"), (BOX, '"rouned"'), (LINES, '"mauve"'), (LINES, '"link x"'), (DARK_SQUARES, '"bold"')],
)
def test_one_bad_value_is_named_and_the_rest_are_used(file, setting, value):
    file.write_text(f'[terminal]\nPieces = "LETTERS"\n{setting.name} = {value}\n')
    settings, (message,) = opened()
    assert f"terminal.{setting.name}: " in message
    assert (settings[setting], settings[PIECES]) == (setting.default, "letters")


def test_damaged_files_are_set_aside_and_never_overwritten(file):
    damaged = [b"[terminal\n", bytes(range(256)), b'version = "one"\n', b"a = " + b"[" * 5000]
    for number, data in enumerate(damaged, start=1):
        file.write_bytes(data)
        settings, (message,) = opened()
        assert f"kept as settings.damaged-{number}.toml" in message
        assert settings[BOX] == BOX.default
    assert [path.read_bytes() for path in sorted(file.parent.glob("*damaged*"))] == damaged


def test_a_newer_file_is_left_alone(file):
    file.write_text('version = 2\n[terminal]\nbox = "double"\n')
    settings, messages = opened()
    assert settings[BOX] == BOX.default
    settings.change({BOX: "heavy"})
    assert (settings[BOX], len(messages)) == ("heavy", 1)
    assert "newer" in messages[0]
    assert file.read_text() == 'version = 2\n[terminal]\nbox = "double"\n'


def test_a_full_disk_loses_nothing_and_is_reported_once(file, monkeypatch):
    def fail(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file.write_text(SAMPLE, encoding="utf-8")
    monkeypatch.setattr(os, "fsync", fail)
    settings, messages = opened()
    settings.change({BOX: "heavy"})
    settings.change({BOX: "square"})
    assert (settings[BOX], len(messages)) == ("square", 1)
    assert "No space left" in messages[0]
    assert [path.read_text(encoding="utf-8") for path in file.parent.iterdir()] == [SAMPLE]


def test_a_folder_that_cannot_be_made_is_reported(home):
    home.write_text("a file is in the way")
    settings, (message,) = opened()
    assert "not saved" in message
    assert settings[BOX] == BOX.default


def test_a_table_is_found_in_any_letter_case(home):
    home.mkdir(parents=True, exist_ok=True)
    (home / "settings.toml").write_text("[Window]\nsize = 3\n")
    size = Setting("window", "size", 1)
    settings = Settings([size], pytest.fail)
    assert settings[size] == 3
    settings.change({size: 4})
    assert Settings([size], pytest.fail)[size] == 4
    assert "[window]" not in (home / "settings.toml").read_text()


@pytest.mark.parametrize(
    "text",
    [
        '```toml\n[terminal]\nbox = "heavy"\n[other]\nzoom = 2\n```\n',
        '[terminal]\nbox\xa0=\xa0"heavy\xa0"\n[other]\nzoom = 2\n',
        'version = "1"\n[terminal]\nbox = "Ｈeavy."\n[other]\nzoom = "2"\n',
    ],
)
def test_settings_as_people_type_and_paste_them(file, text):
    file.write_text(text, encoding="utf-8")
    opened([*TERMINAL, ZOOM])[0].change({PIECES: "letters"})
    settings, messages = opened([*TERMINAL, ZOOM])
    assert (settings[BOX], settings[ZOOM], settings[PIECES], messages) == ("heavy", 2.0, "letters", [])
