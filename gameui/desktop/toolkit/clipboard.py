"""The system's clipboard, as plain text."""

import pygame


def copy(text: str) -> None:
    pygame.scrap.put_text(text)


def paste() -> str:
    """Without the invisible characters that come along from web pages, some of which crash the toolkit."""
    text = pygame.scrap.get_text()
    return "".join(
        each if each.isprintable() or each == "\n" else " " if each.isspace() else "" for each in text
    )
