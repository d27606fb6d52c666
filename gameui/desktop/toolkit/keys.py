"""The keyboard. One table both binds the keys and lists them under `?`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from string import ascii_lowercase

import pygame
from pygame import Event

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}  # steps across and down
NAMED_KEYS = {
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_PAGEUP: "page up",
    pygame.K_PAGEDOWN: "page down",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_TAB: "tab",
    pygame.K_F1: "?",
    pygame.K_F2: "f2",
    pygame.K_F5: "f5",
    pygame.K_F6: "f6",
}
# What each key types on a US keyboard, by its place. Keyboards for other alphabets are marked with these too.
US_KEYS = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    pygame.KSCAN_LEFTBRACKET: "[",
    pygame.KSCAN_RIGHTBRACKET: "]",
    pygame.KSCAN_COMMA: ",",
    pygame.KSCAN_PERIOD: ".",
}


@dataclass(frozen=True)
class Shortcut:
    label: str
    purpose: str
    actions: Mapping[str, Callable[[], object]]  # by the names that `key_name` gives


def key_name(event: Event) -> str:
    """Such as "t", "?", "left" or "ctrl+shift+z". Cmd counts as Ctrl, and Option as Alt.

    Characters go by what is typed, but a letter of another alphabet goes by the Latin letter on its key.
    """
    shift = "shift+" if event.mod & pygame.KMOD_SHIFT else ""
    alt = "alt+" if event.mod & pygame.KMOD_ALT else ""
    # Windows reports AltGr, which types characters, as Ctrl with Alt.
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not alt:
        return f"ctrl+{shift}{_latin_name(event)}"
    if event.key in NAMED_KEYS:
        return alt + shift + NAMED_KEYS[event.key]
    typed = str(event.unicode).lower()
    if not typed or alt or event.mod & pygame.KMOD_MODE:
        return typed
    is_letter_key = pygame.K_a <= event.key <= pygame.K_z  # in Greek, Q types a semicolon
    return _latin_name(event) if is_letter_key or (typed.isalpha() and not typed.isascii()) else typed


def _latin_name(event: Event) -> str:
    name = pygame.key.name(event.key)
    return name if name and event.key < 128 else US_KEYS.get(getattr(event, "scancode", 0), name)
