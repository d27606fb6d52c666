"""The system's clipboard, as plain text."""

import pygame

from gameui.showable import without_unprintable


def copy(text: str) -> None:
    pygame.scrap.put_text(text)


def paste() -> str:
    """The clipboard's text, without the invisible characters that come along from web pages."""
    return without_unprintable(pygame.scrap.get_text())
