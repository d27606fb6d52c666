"""Commands written out for a person to paste into whichever shell they use."""

import os
import re
import shlex
from collections.abc import Iterable

BARE = re.compile(r"[\w./+-]+", re.ASCII)
SPECIAL_IN_QUOTES = re.compile(r'["$`%!]|\\(\\|$)')  # to sh, cmd or PowerShell


def shell_word(text: str) -> str:
    """In double quotes, which sh, cmd and PowerShell share; failing that, in this system's own way."""
    if BARE.fullmatch(text):
        return text
    if SPECIAL_IN_QUOTES.search(text):
        return quoted_for_cmd(text) if os.name == "nt" else shlex.quote(text)
    return f'"{text}"'


def quoted_for_cmd(text: str) -> str:
    """Quotes protect all but %NAME%, which cmd would expand, so each % of a pair is escaped outside them."""
    pieces = text.split("%") if text.count("%") > 1 else [text]
    return "^%".join(_in_quotes(piece) if piece else "" for piece in pieces)


def _in_quotes(text: str) -> str:
    """Windows programs read a backslash before a quote as an escape, so any at the end stay outside."""
    inside = text.rstrip("\\")
    escaped = re.sub(r'(\\*)"', r'\1\1""', inside)
    return f'"{escaped}"{text[len(inside) :]}'


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, words))
