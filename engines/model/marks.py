"""Marks on a move, such as ! and ?. Each has a number in PGN: its NAG, or Numeric Annotation Glyph."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from engines.errors import UnreadableError, quoted

GOOD, MISTAKE, BRILLIANT, BLUNDER, INTERESTING, DUBIOUS = range(1, 7)
LARGEST_NAG = 999  # the standard stops at 255, but some programs go further


class Mark(NamedTuple):
    sign: str
    meaning: str  # {0} and {1} stand for the names of the sides


MOVE_MARKS = {
    BRILLIANT: Mark("!!", "Brilliant move"),
    GOOD: Mark("!", "Good move"),
    INTERESTING: Mark("!?", "Interesting move"),
    DUBIOUS: Mark("?!", "Dubious move"),
    MISTAKE: Mark("?", "Mistake"),
    BLUNDER: Mark("??", "Blunder"),
}
POSITION_MARKS = {
    18: Mark("+-", "{0} is winning"),
    16: Mark("+/-", "{0} is better"),
    14: Mark("+=", "{0} is slightly better"),
    10: Mark("=", "Equal"),
    13: Mark("∞", "Unclear"),
    15: Mark("=+", "{1} is slightly better"),
    17: Mark("-/+", "{1} is better"),
    19: Mark("-+", "{1} is winning"),
}
ONLY_MOVE, NOVELTY = 7, 146
MARKS = (
    MOVE_MARKS
    | POSITION_MARKS
    | {ONLY_MOVE: Mark("only move", "The only move"), NOVELTY: Mark("N", "A new move")}
)
NAG_OF_SIGN = {mark.sign: nag for nag, mark in MARKS.items()}


def sign_of(nag: int) -> str:
    return MARKS[nag].sign if nag in MARKS else f"${nag}"


def read_nags(text: str) -> set[int]:
    """Marks as a person types them, such as "$22, 36 N"."""
    nags = set()
    for word in re.findall(r"\$?[^\s,;$]+", text):
        if word not in NAG_OF_SIGN and not re.fullmatch(r"\$?[0-9]{1,3}", word):
            raise UnreadableError(
                f"{quoted(word)} is not a mark: write a number up to {LARGEST_NAG}, like $22"
            )
        nags.add(NAG_OF_SIGN[word] if word in NAG_OF_SIGN else int(word.lstrip("$")))
    return nags


def marks_text(nags: Iterable[int]) -> str:
    """What follows a move's name, such as "?! +=". Only a mark of the move itself touches the name."""
    ordered = sorted(nags, key=lambda nag: (nag not in MOVE_MARKS, nag))
    gap = " " if ordered and ordered[0] not in MOVE_MARKS else ""
    return gap + " ".join(map(sign_of, ordered))
