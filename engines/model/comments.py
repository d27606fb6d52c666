"""Comments on moves. One from a file may hold commands for programs, such as a clock's [%clk 0:05:00]."""

import re

COMMENT_BREAK = "\N{PARAGRAPH SEPARATOR}"  # between the comments of a move that has several
COMMAND = re.compile(r"\[%[^\[\]]*\]")


def readable(comment: str) -> str:
    """The words for people, on one line."""
    return " ".join(COMMAND.sub(" ", comment).split())


def with_words(comment: str, words: str) -> str:
    """The comment with other words for people, and the same commands."""
    if words.split() == readable(comment).split():
        return comment
    return " ".join([*COMMAND.findall(comment), words.strip()]).strip()
