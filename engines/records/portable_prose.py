"""Outside the games of a PGN or PDN: which text is only a title or a note, and which is moves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engines.records.portable_text import RESULT, TAG_NAMES

SIGHT = 300  # characters looked at on either side of a move, so that time stays linear
# As loose as the games' own readers, or moves would be taken for prose. Any language's pieces fit.
CHESS_MOVE = r"(?:[^\W\d]|[♔-♟])?[a-h]?[1-8]?[-–—−x×:]?[a-h][1-8](?:=?[nbrq]|ep)?|[o0](?:[-–—−]?[o0]){1,2}"
CHECKERS_MOVE = r"\d\d?(?:(?: ?[-–x×] ?|:| : )(?!1\.)\d\d?){1,12}"  # not the "2: 1" in "Game 2: 1. e4"
MOVE = rf"(?<![\w–-])(?!{RESULT}|00)(?i:{CHESS_MOVE}|{CHECKERS_MOVE})(?![\w–-])"
NUMBER = r"(?<![\w.])\d{1,5}[.… ]{1,6}"
ONE = r"(?<![\w.])1(?:\.\s{0,9}| {1,9})"
PLY = rf"(?:{NUMBER})?{MOVE}(?:[^\w\n*]|\$\d+\b)*"

ANY_MOVE = re.compile(MOVE)
# A game whose very first move is misspelt starts there all the same.
NUMBERED_MOVE = re.compile(rf"(?:(?P<one>{ONE}|\b1\. ?[^\s.]{{1,8}} )|(?P<later>{NUMBER}))?{MOVE}")
RUN_OF_MOVES = re.compile(rf"(?:{PLY}){{3}}|(?:{PLY}){{1,2}}(?:{RESULT})")
GAME_GOES_ON = re.compile(rf"1(?:(?!{ONE}{MOVE})[^[])*?(?:\b2\.\s*{MOVE}|{RESULT})|(?:{PLY}){{1,2}}\s*\Z")
DATE_ALONE = re.compile(rf"{CHECKERS_MOVE}[\d ,]*\n\s*(?:\[|1\.)")
ASIDE = re.compile(r"\{[^}]*\}?|\([^()\n]*\)|;.*")
WORD = re.compile(r"[^\W\d]{2}")
BRACKETED_TITLE = re.compile(r'\[\s*(\w*)[^"“”„]*')
# It starts with a fixed character, which lets the search hurry. Without its dot, the 1 must start a line.
MOVE_ONE = re.compile(rf"1(?:(?<![\w.$×:/–-]1)\.\s{{0,9}}|(?<=\n1) {{1,9}}){MOVE}")
BLANK_LINE = re.compile(r"\n[ \t]*\n")
DOTTED_NUMBER = re.compile(r"\d\. *\S")
NEW_TAGS = re.compile(r"\n\s*\n\[Event ")


class StrayMove(NamedTuple):
    start: int  # of its number, if it has one
    is_first: bool  # its number is 1
    stands_apart: bool  # it has no number, and a title or a blank line comes before it


def stray_moves(text: str, start: int, end: int, ended: int) -> Iterator[StrayMove]:
    """Those from `start` to `end` that are not part of a title. The game before them `ended` there."""
    for move in NUMBERED_MOVE.finditer(text, start, end):
        at = move.start()
        behind = ASIDE.sub(" ", text[max(ended, at - SIGHT) : at])
        ahead = ASIDE.sub(" ", text[at : at + SIGHT])
        above, newline, before = behind.rpartition("\n")
        is_after_gap = bool(newline and not above.rpartition("\n")[2].strip() and "\n" in above)
        stands_apart = is_after_gap or _has_words(behind)
        if ended and not newline and not stands_apart:
            are_moves = True  # no title shares a line with a result
        elif _has_words(before + ahead.partition("\n")[0]):
            are_moves = bool(RUN_OF_MOVES.match(ahead) or (move["one"] and GAME_GOES_ON.match(ahead)))
        else:
            are_moves = not ((stands_apart or not ended) and DATE_ALONE.match(ahead))
        if are_moves:
            yield StrayMove(at, bool(move["one"]), stands_apart and not move["later"])


def without_title(moves: str) -> str:
    """The end of a game that has no result, less any paragraph of mere words that heads the next."""
    *earlier, last = BLANK_LINE.split(moves.rstrip())
    is_title = earlier and _has_words(last) and not (ANY_MOVE.search(last) or DOTTED_NUMBER.search(last))
    return "\n".join(earlier) if is_title else moves


def is_bracketed_title(line: re.Match[str]) -> bool:
    """Whether a line before any tags is like [My games], and not a broken tag like [White Smith]."""
    title = BRACKETED_TITLE.fullmatch(line[0])
    if title is None or len(ANY_MOVE.findall(line[0])) > 2:
        return False
    return title[1].lower() not in TAG_NAMES or bool(NEW_TAGS.match(line.string, line.end()))


def _has_words(text: str) -> bool:
    return bool(WORD.search(ANY_MOVE.sub(" ", text)))
