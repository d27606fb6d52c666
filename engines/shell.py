"""Commands written out for a person to paste into whichever shell they use."""

import re
import shlex
from collections.abc import Iterable

BARE = re.compile(r"[\w./+-]+", re.ASCII)
SPECIAL_IN_QUOTES = re.compile(r'["$`%!]|\\(\\|$)')  # to sh, cmd or PowerShell


def shell_word(text: str) -> str:
    """Double quotes are the only ones that sh, cmd and PowerShell share."""
    if BARE.fullmatch(text):
        return text
    return shlex.quote(text) if SPECIAL_IN_QUOTES.search(text) else f'"{text}"'


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, words))
