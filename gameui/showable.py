"""Untrusted text, made safe to give to a font, a terminal, XML or DOT."""

import re
import unicodedata
from typing import TextIO

NOT_IN_XML = "\ufffe\uffff"
TERMINAL_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # all but tab and line feed
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")


def showable(text: str) -> str:
    """One line, with no control code and no half of a surrogate pair, which a file's name may hold."""
    return text if text.isprintable() else "".join(map(_replacement, text))


def _replacement(character: str) -> str:
    if character.isspace():
        return " "
    category = unicodedata.category(character)
    if category == "Cf":  # it has no shape of its own
        return ""
    return "\N{REPLACEMENT CHARACTER}" if category in ("Cc", "Cs") or character in NOT_IN_XML else character


def without_unprintable(text: str) -> str:
    """Typed or pasted text with its line breaks kept, other blanks as spaces, and nothing invisible."""
    return "".join(
        each if each.isprintable() or each == "\n" else " " if each.isspace() else "" for each in text
    )


def with_controls_escaped(text: str) -> str:
    """Lines and tabs are kept. Any other control character is spelled out, so no terminal obeys it."""
    return TERMINAL_CONTROLS.sub(lambda found: f"\\x{ord(found[0]):02x}", text.replace("\r\n", "\n"))


def print_text(
    *values: object, sep: str = " ", end: str = "\n", file: TextIO | None = None, flush: bool = False
) -> None:
    """`print`, for whatever may hold text from a plug-in, a file or a file's name."""
    print(with_controls_escaped(sep.join(map(str, values))), end=end, file=file, flush=flush)
