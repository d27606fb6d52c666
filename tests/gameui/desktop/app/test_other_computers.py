"""Screens, keyboards and touchpads other than the one at hand. The systems and their events are simulated."""

import re
from types import SimpleNamespace

import pygame
import pytest
from pygame import Event, Rect

from gameui.desktop.app import placement
from gameui.desktop.app.first_frame import new_native_window, start_pygame
from gameui.desktop.toolkit.entry import Entry
from gameui.desktop.toolkit.keys import key_name
from gameui.layout import key_labels
from gameui.render.canvas import Canvas

CTRL, CMD, ALT, SHIFT = pygame.KMOD_LCTRL, pygame.KMOD_LGUI, pygame.KMOD_LALT, pygame.KMOD_LSHIFT


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(key_labels, "IS_MAC", True)


@pytest.mark.parametrize(
    ("usable", "expected"),
    [
        (Rect(0, 0, 1920, 1032), Rect(240, 80, 1440, 900)),
        (Rect(0, 0, 1536, 816), Rect(48, 32, 1440, 780)),
        (Rect(0, 0, 1280, 672), Rect(4, 32, 1272, 636)),
        (Rect(62, 0, 1031, 614), Rect(66, 32, 1023, 578)),
    ],
    ids=["1080p", "1080p at 125%", "1080p at 150%", "768p at 125%, with the task bar at the left"],
)
def test_on_windows_the_window_and_its_title_bar_fit_beside_the_task_bar(monkeypatch, usable, expected):
    monkeypatch.setattr(placement, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(placement, "_usable_bounds", lambda: usable)
    assert placement.place_for((1440, 900), placement.room_on_screen()) == expected


def test_a_small_screen_lowers_the_windows_least_size(monkeypatch):
    start_pygame(unseen=True)
    monkeypatch.setattr(placement, "_usable_bounds", lambda: None)
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1280, 600)])
    native = new_native_window()
    sizes = native.size, native.minimum_size
    native.destroy()
    assert sizes == ((1152, 540), (896, 540))


@pytest.mark.parametrize(
    ("key", "place", "typed", "held", "name"),
    [
        ("т", pygame.KSCAN_N, "т", 0, "n"),  # Russian, as Linux and a Mac report it
        ("n", pygame.KSCAN_N, "т", 0, "n"),  # and as Windows does
        ("ъ", pygame.KSCAN_RIGHTBRACKET, "ъ", 0, "]"),
        ("я", pygame.KSCAN_Z, "", CTRL | SHIFT, "ctrl+shift+z"),
        ("б", pygame.KSCAN_COMMA, "", CMD, "ctrl+,"),
        ("3", pygame.KSCAN_3, "№", SHIFT, "№"),
        ("η", pygame.KSCAN_H, "Η", SHIFT, "h"),  # Greek
        ("q", pygame.KSCAN_Q, ";", 0, "q"),
        ("z", pygame.KSCAN_Y, "", CTRL, "ctrl+z"),  # German
        ("ß", pygame.KSCAN_MINUS, "?", SHIFT, "?"),
        ("f", pygame.KSCAN_F, "[", CTRL | ALT, "["),  # Czech, with AltGr
        ("b", pygame.KSCAN_N, "b", 0, "b"),  # Dvorak
    ],
)
def test_shortcuts_work_in_any_layout(key, place, typed, held, name):
    start_pygame(unseen=True)
    assert key_name(Event(pygame.KEYDOWN, key=ord(key), scancode=place, unicode=typed, mod=held)) == name


@pytest.mark.parametrize(
    ("is_mac", "key", "held", "expected"),
    [
        (True, pygame.K_LEFT, CMD, "|one two three"),
        (True, pygame.K_RIGHT, CMD, "one two three|"),
        (True, pygame.K_UP, CMD, "|one two three"),
        (True, pygame.K_LEFT, ALT, "one |two three"),
        (True, pygame.K_RIGHT, ALT, "one two| three"),
        (True, pygame.K_RIGHT, CMD | SHIFT, "one tw|"),
        (True, pygame.K_LEFT, ALT | SHIFT, "one |o three"),
        (True, pygame.K_BACKSPACE, ALT, "one |o three"),
        (True, pygame.K_BACKSPACE, CMD, "|o three"),
        (False, pygame.K_LEFT, CTRL, "one |two three"),
        (False, pygame.K_RIGHT, CTRL | SHIFT, "one tw| three"),
        (False, pygame.K_BACKSPACE, CTRL, "one |o three"),
        (False, pygame.K_DELETE, CTRL, "one tw| three"),
    ],
)
def test_a_text_box_has_its_systems_keys(monkeypatch, is_mac, key, held, expected):
    start_pygame(unseen=True)
    monkeypatch.setattr(key_labels, "IS_MAC", is_mac)
    entry = Entry(Canvas(pygame.Surface((300, 30)), 1), Rect(0, 0, 300, 30), "one two three", 99, print, "")
    entry.focus()
    entry.edited.move_to(len("one tw"))
    entry.handle(Event(pygame.KEYDOWN, key=key, unicode="", mod=held), (0, 0))
    entry.handle(Event(pygame.TEXTINPUT, text="|"), (0, 0))
    assert entry.text == expected


@pytest.mark.parametrize(
    ("text", "on_a_mac"),
    [
        ("Ctrl+O, Ctrl+S", "Cmd+O, Cmd+S"),
        ("Ctrl+M", "Ctrl+M"),
        ("Ctrl+Home, Ctrl+End", "Cmd+Fn+←, Cmd+Fn+→"),
        ("Home, End", "Fn+←, Fn+→"),
        ("End the search (End)", "End the search (Fn+→)"),
        ("The folder above (Alt+Up)", "The folder above (Option+Up)"),
    ],
)
def test_a_mac_has_its_own_names_for_keys(mac, text, on_a_mac):
    assert key_labels.for_this_keyboard(text) == on_a_mac


def test_a_mac_is_shown_no_key_that_it_lacks(mac, open_window, monkeypatch):
    shown, draw = [], Canvas.text

    def note_and_draw(canvas, text, *arguments, **options):
        shown.append(text)
        return draw(canvas, text, *arguments, **options)

    monkeypatch.setattr(Canvas, "text", note_and_draw)
    ui = open_window("tictactoe", ("human", "human"), moves="a1 b1 a2 b2 a3")
    for button in ui.screen.layer.buttons:
        ui.screen.layer.draw_tip_of(button)
    ui.choose("Help")
    ui.press("Keys")
    for group in ui.screen.dialog.key_groups:
        ui.press(group)
    assert "Cmd+Z" in shown
    assert [text for text in shown if re.search(r"Ctrl\+(?!M)|PgUp|PgDn|Home", text)] == []


@pytest.mark.parametrize(
    ("swipe", "zooms"), [([(3, 0.4), (2, -1), (0, 0.3)], False), ([(0.4, 3), (1, 0)], True)]
)
def test_a_swipe_either_zooms_or_pans(open_window, monkeypatch, swipe, zooms):
    ui = open_window("tree", ("alphabeta", "alphabeta"))
    ui.settle()
    camera, calls = ui.screen.tree.tab.view.camera, set()
    ui.hover(ui.card().center)
    monkeypatch.setattr(pygame.time, "get_ticks", lambda: 10_000)
    monkeypatch.setattr(camera, "zoom_at", lambda *_: calls.add("zoom"))
    monkeypatch.setattr(camera, "pan", lambda *_: calls.add("pan"))
    for x, y in swipe:
        ui.screen.handle(Event(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y))
    assert calls == {"zoom" if zooms else "pan"}
