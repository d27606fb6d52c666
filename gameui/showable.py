"""Untrusted text, made safe to give to a font, a terminal, XML or DOT."""

import unicodedata

NOT_IN_XML = "\ufffe\uffff"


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
