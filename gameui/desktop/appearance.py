"""The current preferences. Like the palette, they are global, since a process has one window."""

import logging
from argparse import Namespace
from typing import Any

import pygame

from gameui.controller.play.notices import as_sentence
from gameui.controller.session import Session
from gameui.controller.storage.preferences import (
    HEIGHT,
    REDUCED_MOTION,
    SOUND,
    THEME,
    TREE,
    WIDTH,
    Preferences,
)
from gameui.desktop.speaker import Speaker
from gameui.render import colours
from gameui.render.sounds import Sound
from gameui.settings import Setting, T

preferences = Preferences()
_speaker: Speaker | None = None


def begin(options: Namespace, session: Session) -> None:
    """Load the preferences, before the first frame. A screenshot ignores the stored ones."""
    flags: dict[Setting[Any], Any] = {THEME: options.theme} if options.theme else {}
    if options.no_tree:
        flags[TREE] = False
    adopt(Preferences(flags, stored=options.screenshot is None))
    preferences.restore(session.explorer, session.truth)


def adopt(chosen: Preferences) -> None:
    global preferences
    preferences, chosen.on_trouble = chosen, wake
    colours.use(chosen[THEME])


def end() -> None:
    preferences.close()
    for trouble in preferences.troubles:  # the window is no longer there to tell of it
        logging.getLogger(__name__).warning(trouble)
    _switch_speaker(on=False)
    adopt(Preferences())


def choose(setting: Setting[T], value: T) -> None:
    preferences.choose(setting, value)
    colours.use(preferences[THEME])


def last_size() -> tuple[int, int]:
    return preferences[WIDTH], preferences[HEIGHT]


def is_motion_reduced() -> bool:
    return preferences[REDUCED_MOTION]


def play(sound: Sound) -> None:
    if _speaker:
        _speaker.play(sound)


def follow(session: Session, size: tuple[int, int]) -> None:
    """Call once a frame: store what has changed, and report any trouble with the settings."""
    preferences.follow(session.explorer, session.truth, session.games, size)
    _switch_speaker(on=preferences[SOUND] and preferences.path is not None)  # only in a person's own window
    if preferences.troubles and not session.notices.error:
        trouble, *others = (preferences.troubles.pop(0) for _ in range(len(preferences.troubles)))
        more = f" There is trouble with {len(others)} more of the settings." if others else ""
        session.notices.alert(as_sentence(trouble) + more)


def _switch_speaker(on: bool) -> None:
    global _speaker
    if on and _speaker is None:
        _speaker = Speaker()
    elif _speaker and not on:
        _speaker.close()
        _speaker = None


def wake() -> None:
    """Post an event, so that an idle window draws a frame. Any thread may call this."""
    if pygame.display.get_init():
        pygame.event.post(pygame.Event(pygame.USEREVENT))
