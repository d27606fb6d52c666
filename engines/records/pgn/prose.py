"""Tells titles and notes from moves, in the text between the games of a PGN or PDN.

Files from web pages and e-mails have prose around their games, and games with no tags. Prose is skipped, but
moves must never be.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engines.records.pgn.text import FORFEIT, RESULT, TAG_NAMES

CONTEXT = 300  # characters looked at on either side of a move, so that time stays linear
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
# In a line with words, such as "My best game: 1. e4 e5 2. Nf3", these show that the moves are a game.
RUN_OF_MOVES = re.compile(rf"(?:{PLY}){{3}}|(?:{PLY}){{1,2}}(?:{RESULT})")
GAME_GOES_ON = re.compile(rf"1(?:(?!{ONE}{MOVE})[^[])*?(?:\b2\.\s*{MOVE}|{RESULT})|(?:{PLY}){{1,2}}\s*\Z")
DATE_ALONE = re.compile(rf"{CHECKERS_MOVE}[\d ,]*\n\s*(?:\[|1\.)")  # 12-05 above a game is no move
COMMENT_OR_VARIATION = re.compile(r"\{[^}]*\}?|\([^()\n]*\)|;.*")
MOVE_OR_WORD = re.compile(rf"{MOVE}|(?P<word>[^\W\d]{{2}})")
BRACKETED_TITLE = re.compile(r'\[\s*(\w*)[^"“”„]*')  # [My games]
# It starts with a fixed character, which makes the regex fast. Without its dot, the 1 must start a line.
MOVE_ONE = re.compile(rf"1(?:(?<![\w.$×:/–-]1)\.\s{{0,9}}|(?<=\n1) {{1,9}}){MOVE}")
BLANK_LINE = re.compile(r"\n[ \t]*\n")
DOTTED_NUMBER = re.compile(r"\d\. *\S")
MOVES_AFTER_SEMICOLON = re.compile(rf";[\s;,]*(?:\d+\.|{MOVE}|{RESULT})")

# A game in a notation that we cannot read, such as "1. P-K4 P-K4 2. N-KB3", is known by its layout.
# A "code" is a word, such as P-K4, that looks like a move and not like part of a sentence or a name.
CODE = r"(?=[^\s.]{0,11}(?:\d|[A-Z]x[A-Z]))(?!\S{0,11}[a-z]{2})[^\s.]{2,12}+(?!\S)\s*+"
LETTERED_CODE = rf"(?=\S{{0,11}}[^\W\d])(?!{MOVE}){CODE}"
TURN = r"(?:(?!\d+\.)\S++\s*+){1,4}?"
POSSIBLE_START = re.compile(r"1(?<![\w.]1)\.|^(?=\S)", re.MULTILINE)
TURNS_TO_A_RESULT = (
    rf"\S++ ++\S++ ++2\.(?:\s*+\S++(?: ++\S++)?\s++\d+\.)*+\s*+\S++(?: ++\S++)? ++(?:{RESULT})"
)
UNREADABLE_GAME = re.compile(
    rf"1\.\s*+(?:(?:{CODE}){{1,4}}?(?:2\.|{RESULT})|(?:{LETTERED_CODE}){{2}}"
    rf"|(?:{CODE}\S++ ++|\S++ ++{LETTERED_CODE})(?:{RESULT})"
    rf"|{TURN}2\.\s*{MOVE}(?! +[^\W\d]{{3,}}\b)|{TURNS_TO_A_RESULT})"
)
UNREADABLE_LINE = re.compile(rf"(?=\S++ )(?:{LETTERED_CODE}){{2,60}}+(?:{MOVE}|{RESULT})")

# A Markdown list numbers every line 1. It is one game if a result ends it, or a "first" move cannot be one.
ONES = re.compile(rf"(?:1\.[.… \n]*(?:{MOVE}(?:[^\w*]|\$\d+\b)*+){{1,2}})+(?P<result>{RESULT})?")
OPENING_MOVE = r"(?i:[a-h][34]|[a-h]2-?[a-h][34]|[^\W\d][acfh]3|[♘♞]|[n♘♞]?[bg]1|(?:0?9|1[012])\D)"
LATER_MOVE_AS_ONE = re.compile(rf"\b1\.\s*+(?!{OPENING_MOVE}){MOVE}[^\w*]++{MOVE}")
SECOND_TURN = re.compile(rf"1\.\s*{TURN}2\.")
# 0-0 is castling or a double forfeit. These two tell which, by what comes before it and after it.
AFTER_CHECKERS_MOVE = re.compile(r"(?<![\w–-])[1-9]\d?(?: ?[-–x×:] ?[1-9]\d?)+[\s!?*]*\Z")
MORE_OF_A_GAME = re.compile(rf"[^\w*\[]*+(?:\$\d+\s*)*(?:(?!1\.\s*[^\s.])\d+\.|{MOVE}|{RESULT}|{FORFEIT})")
NEW_TAGS = re.compile(r"\n\s*\n\[Event ")


class StrayMove(NamedTuple):
    start: int  # of its number, if it has one
    is_first: bool  # its number is 1
    stands_apart: bool  # it has no number, and a title or a blank line comes before it


def stray_moves(text: str, start: int, end: int, ended: int, has_found: bool) -> Iterator[StrayMove]:
    """The moves from `start` to `end` that belong to no game so far, and are not part of a title.

    `ended` is where the previous game ended, or 0. `has_found`: there has been a stray move since then.
    """
    unreadable = _unreadable_game(text, start, end)
    for move in NUMBERED_MOVE.finditer(text, start, end):
        at = move.start()
        if unreadable is not None and at >= unreadable:
            break
        if has_found and not move["one"]:  # only the start of a game still matters
            continue
        behind = COMMENT_OR_VARIATION.sub(" ", text[max(ended, at - CONTEXT) : at])
        ahead = COMMENT_OR_VARIATION.sub(" ", text[at : at + CONTEXT])
        above, newline, before = behind.rpartition("\n")
        is_after_gap = bool(newline and not above.rpartition("\n")[2].strip() and "\n" in above)
        stands_apart = is_after_gap or has_words(behind)
        if ended and not newline and not stands_apart:
            are_moves = True  # no title shares a line with a result
        elif has_words(before + ahead.partition("\n")[0]):
            are_moves = bool(RUN_OF_MOVES.match(ahead) or (move["one"] and GAME_GOES_ON.match(ahead)))
        else:
            are_moves = not ((stands_apart or not ended) and DATE_ALONE.match(ahead))
        if are_moves:
            has_found = True
            yield StrayMove(at, bool(move["one"]), stands_apart and not move["later"])
    if unreadable is not None:
        yield StrayMove(unreadable, is_first=True, stands_apart=True)


def _unreadable_game(text: str, start: int, end: int) -> int | None:
    """Where the first game starts that is known by its layout, even if its moves cannot be read."""
    for opening in POSSIBLE_START.finditer(text, start, end):
        at = opening.start()
        ahead = COMMENT_OR_VARIATION.sub(" ", text[at : at + CONTEXT])
        if (UNREADABLE_GAME if opening[0] else UNREADABLE_LINE).match(ahead):
            return at
    return None


def numbers_every_move_one(text: str, at: int) -> bool:
    """Whether the moves from this "1." go on with a game, and are not a list of games of one move each."""
    run = ONES.match(COMMENT_OR_VARIATION.sub(" ", text[at : at + CONTEXT]))
    return bool(run and (run["result"] or LATER_MOVE_AS_ONE.search(run[0])))


def leads_to_move_two(text: str, at: int) -> bool:
    return bool(SECOND_TURN.match(COMMENT_OR_VARIATION.sub(" ", text[at : at + CONTEXT])))


def is_forfeit(text: str, zeros: re.Match[str], is_tagged_so: bool) -> bool:
    """Whether this 0-0 is a result, and not castling."""
    behind = COMMENT_OR_VARIATION.sub(" ", text[max(0, zeros.start() - CONTEXT) : zeros.start()]).rstrip()
    if AFTER_CHECKERS_MOVE.search(behind[-40:]):
        return True
    if not is_tagged_so or behind.endswith("."):
        return False
    return not MORE_OF_A_GAME.match(COMMENT_OR_VARIATION.sub(" ", text[zeros.end() : zeros.end() + CONTEXT]))


def without_title(moves: str) -> str:
    """The last moves of a game with no result, without any title of the next game that follows them."""
    *earlier, last = BLANK_LINE.split(moves.rstrip())
    is_title = earlier and has_words(last) and not (ANY_MOVE.search(last) or DOTTED_NUMBER.search(last))
    return "\n".join(earlier) if is_title else moves


def is_bracketed_title(line: re.Match[str]) -> bool:
    """Whether a line before any tags is like [My games], and not a broken tag like [White Smith]."""
    title = BRACKETED_TITLE.fullmatch(line[0])
    if title is None or len(ANY_MOVE.findall(line[0])) > 2:
        return False
    return title[1].lower() not in TAG_NAMES or bool(NEW_TAGS.match(line.string, line.end()))


def has_words(text: str) -> bool:
    return any(found["word"] for found in MOVE_OR_WORD.finditer(text))
