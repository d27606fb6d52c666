"""Marks on a move, such as ! and ?. Each has a number in PGN: its NAG, or Numeric Annotation Glyph."""

from collections.abc import Iterable
from typing import NamedTuple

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


def marks_text(nags: Iterable[int]) -> str:
    """What follows a move's name, such as "?! +=". Only a mark of the move itself touches the name."""
    ordered = sorted(nags, key=lambda nag: (nag not in MOVE_MARKS, nag))
    gap = " " if ordered and ordered[0] not in MOVE_MARKS else ""
    return gap + " ".join(map(sign_of, ordered))
