"""The keyboard. One table both binds the keys and lists them under `?`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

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
    pygame.K_F5: "f5",
    pygame.K_F6: "f6",
}


@dataclass(frozen=True)
class Shortcut:
    label: str
    purpose: str
    actions: Mapping[str, Callable[[], object]]  # by the names that `key_name` gives


def key_name(event: Event) -> str:
    """Such as "t", "?", "left" or "ctrl+shift+z". Characters go by what is typed, on any keyboard."""
    shift = "shift+" if event.mod & pygame.KMOD_SHIFT else ""
    # Windows reports AltGr, which types characters, as Ctrl with Alt.
    if event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META) and not event.mod & pygame.KMOD_ALT:
        return f"ctrl+{shift}{pygame.key.name(event.key)}"
    if event.key in NAMED_KEYS:
        return shift + NAMED_KEYS[event.key]
    return str(event.unicode).lower()
