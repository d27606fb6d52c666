"""Commands written out for a person to paste into whichever shell they use."""

import os
import re
import shlex
from collections.abc import Iterable
from subprocess import list2cmdline

BARE = re.compile(r"[\w./+-]+", re.ASCII)
SPECIAL_IN_QUOTES = re.compile(r'["$`%!]|\\(\\|$)')  # to sh, cmd or PowerShell


def shell_word(text: str) -> str:
    """In double quotes, which sh, cmd and PowerShell share; failing that, in this system's own way."""
    if BARE.fullmatch(text):
        return text
    if SPECIAL_IN_QUOTES.search(text):
        return list2cmdline([text]) if os.name == "nt" else shlex.quote(text)
    return f'"{text}"'


def shell_line(words: Iterable[str]) -> str:
    return " ".join(map(shell_word, words))
