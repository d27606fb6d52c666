import time
import tomllib
from argparse import Namespace

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gameui.arguments import SMALLEST_WINDOW
from gameui.controller.explorer.playback import INSTANT, TWO_SECONDS
from gameui.controller.storage.preferences import REDUCED_MOTION, SOUND, TEXT_SIZE, TEXT_SIZES, THEME
from gameui.desktop import appearance, speaker
from gameui.desktop.regions import SMALLEST_SCALE, scale_for
from gameui.desktop.speaker import samples_of
from gameui.render import colours
from gameui.render.sounds import Sound

PEOPLE = ("human", "human")


@pytest.fixture(autouse=True)
def heard(monkeypatch):
    sounds = []
    monkeypatch.setattr(appearance, "Speaker", lambda: Namespace(play=sounds.append, close=lambda: None))
    yield sounds
    appearance.end()


@pytest.fixture
def start(open_window, home):
    def start_with(text=None, game="connect4", moves="", size=SMALLEST_WINDOW, **flags):
        if text is not None:
            home.mkdir(exist_ok=True)
            (home / "settings.toml").write_text(f"[window]\n{text}\n")
        driver = open_window(game, PEOPLE, moves, size=size)
        options = Namespace(**{"theme": None, "no_tree": False, "screenshot": None} | flags)
        appearance.begin(options, driver.session)
        driver.settle()
        return driver

    return start_with


def stored(home):
    appearance.end()
    return tomllib.loads((home / "settings.toml").read_text())["window"]


def test_what_a_person_changes_comes_back(start, home):
    driver = start(size=(1440, 900))
    driver.key("t", pygame.KMOD_CTRL)
    driver.settle()
    for key in "r]t":
        driver.key(key)
    driver.choose("Settings…")
    for label in ("Light", "Larger", "Off"):
        driver.press(label)
        driver.settle()
    assert driver.screen.ui.canvas.scale == pytest.approx(1.15, abs=0.01)
    appearance.preferences.follow(driver.explorer, driver.session.truth, driver.session.games, (7000, 700))
    assert stored(home).items() >= {"width": 7000, "height": 700, "sound": False}.items()
    driver = start()
    explorer = driver.explorer
    assert (colours.theme, explorer.visible, explorer.raw_values) == ("light", False, True)
    assert explorer.playback.pace.label == "all in 1 s" and driver.session.truth.is_on
    assert appearance.last_size() == (7000, 700)


def test_flags_and_the_textbook_tree_are_not_stored(start, home):
    driver = start(size=(1100, 700), theme="light", no_tree=True)
    assert (colours.theme, driver.explorer.visible) == ("light", False)
    assert stored(home).items() >= {"theme": "dark", "tree": True, "width": 1440}.items()
    assert start("tree = false", "tree").explorer.visible
    assert stored(home) == {"tree": False}


def test_a_screenshot_neither_reads_nor_writes(start, home):
    start('theme = "light"', screenshot="out.png").key("t")
    assert colours.theme == "dark"
    assert stored(home) == {"theme": "light"}


def test_a_bad_value_is_told_in_the_window(start):
    notice = start('text_size = 900\ntheme = " Light"').session.notices.current
    assert "window.text_size: it must be from 100 to 130" in notice.text
    assert colours.theme == "light"


def test_a_folder_that_cannot_be_written_is_told_in_the_window(start, home):
    home.write_text("a file in the folder's place")
    driver = start()
    appearance.choose(THEME, "light")
    appearance.preferences.close()
    driver.frame()
    assert "not saved" in driver.session.notices.current.text
    assert colours.theme == "light"


def test_the_dialog_works_by_keyboard_and_offers_only_text_that_fits(start):
    driver = start("text_size = 130")
    driver.key(",", pygame.KMOD_CTRL)
    assert driver.button("Normal").lit
    assert not driver.button("Large").element.is_enabled
    for key in (pygame.K_RIGHT, pygame.K_UP, pygame.K_LEFT):
        driver.key(key)
    assert (colours.theme, appearance.preferences[SOUND]) == ("light", False)


@pytest.mark.parametrize("size", [(1024, 768), (1100, 700), (1380, 860), (1440, 900), (1920, 1056)])
def test_each_text_size_is_larger_than_the_one_before(start, size):
    scales = []
    for percent in TEXT_SIZES:
        appearance.choose(TEXT_SIZE, percent)
        scales.append(scale_for(size, 1))
    assert scales == sorted(set(scales))


@given(st.integers(800, 4000), st.integers(480, 2400), st.sampled_from(TEXT_SIZES), st.sampled_from((1, 2)))
def test_no_text_size_leaves_less_room_than_the_smallest_window_has(width, height, percent, ratio):
    appearance.choose(TEXT_SIZE, percent)
    scale = scale_for((width * ratio, height * ratio), ratio)
    for length, least in zip((width, height), SMALLEST_WINDOW, strict=True):
        assert length * ratio / scale >= least / SMALLEST_SCALE - 1e-6


def test_with_reduced_motion_everything_arrives_at_once(start, heard, home):
    driver = start()
    appearance.choose(REDUCED_MOTION, True)
    driver.play("4")
    assert driver.screen.board.scene().progress == 1
    assert (heard, driver.explorer.playback.pace) == ([Sound.LANDING], INSTANT)
    driver.key("h")
    driver.settle()
    view = driver.screen.tree.tab.view
    view.zoom(5)
    before = view.camera.pose
    view.fit()
    driver.frame(seconds=0.001)
    assert view.camera.pose != before
    assert not view.camera.update(0.001)
    assert stored(home)["pace"] == TWO_SECONDS.label


def test_a_disc_is_heard_when_it_lands_and_not_when_muted(start, heard):
    driver = start()
    driver.play("4")
    driver.frame(seconds=0.05)
    assert heard == []
    driver.settle()
    driver.key("u", pygame.KMOD_CTRL)
    driver.play("4")
    driver.settle()
    assert heard == [Sound.LANDING]


@pytest.mark.parametrize(
    ("game", "moves", "move", "sounds"),
    [
        ("tictactoe", "a1 b1 a2 b2", "a3", [Sound.MOVE, Sound.END]),
        ("chess", "e4 d5", "exd5", [Sound.CAPTURE]),
        ("checkers", "11-15 22-18", "15x22", [Sound.CAPTURE]),
    ],
)
def test_each_move_has_its_sound(start, heard, game, moves, move, sounds):
    driver = start(game=game, moves=moves)
    driver.play(move)
    driver.settle()
    driver.key("z", pygame.KMOD_CTRL)
    driver.settle()
    assert heard == sounds


def test_dice_and_a_refusal_are_heard(start, heard):
    driver = start(moves="444444")
    driver.key("4")
    assert heard == [Sound.REFUSAL]
    driver = start(game="backgammon")
    driver.key("n")
    driver.settle()
    assert heard[-1] == Sound.DICE


@pytest.mark.parametrize("sound", Sound)
def test_a_sound_is_quiet_and_starts_and_ends_without_a_click(sound):
    samples = samples_of(sound)
    assert 1500 < max(map(abs, samples)) < 32767 // 4
    assert max(abs(samples[0]), abs(samples[-1])) < 20


def test_a_sound_that_comes_too_late_is_dropped():
    speaker.serve([(Sound.END, time.time() - 60)])
    assert not pygame.mixer.get_busy()
    speaker.serve([(Sound.END, time.time() + 60)])
    assert pygame.mixer.get_busy()
    pygame.mixer.quit()


def test_with_no_audio_device_nothing_is_said(monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "no such driver")
    with speaker._start_process() as process:
        assert process.wait() != 0
    assert capfd.readouterr() == ("", "")
