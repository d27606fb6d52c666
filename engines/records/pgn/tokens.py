"""The text after a game's tags, as a list of moves, move numbers, marks, comments and brackets."""

import re
from enum import Enum, auto
from typing import NamedTuple

from engines.model.game import GameDefinition
from engines.model.marks import LARGEST_NAG, NAG_OF_SIGN, ONLY_MOVE
from engines.model.move_numbers import numbered_parts
from engines.records.pgn.prose import BLANK_LINE
from engines.records.pgn.text import GameText, comment_in

STUCK_NOVELTY = r"N\b(?:(?<=[a-h][2-7]N)|(?<=[+O]N)|(?<=[KQRBN][a-h][18]N)|(?<=[KQRBN]x[a-h][18]N))"
STUCK_WORD = r"(?<=[1-8O+!?])(?:TN|ch)\b|(?<!\S)TN(?!\S)"  # a theoretical novelty, and the old sign for check
SPACE_IN_PROMOTION = re.compile(r" (?<=[a-h][18] )(?=\([QRBNqrbn]\)|=[QRBN][+#!?]*(?!\S))")
# Judgements of a move or a position, by number or by sign, and the dots that stand for a move.
ANNOTATION = re.compile(
    rf"(\$\d+|[!?]{{1,2}}|[‼⁇⁉⁈±∓⩲⩱∞□…]|\+/?[-−=]|[-−=]/?\+|{STUCK_NOVELTY}|{STUCK_WORD}|(?<=\d)\*"
    r"|(?<!\S)(?:[=~#]|\+\+?|\.+)(?!\S))"
)
USUAL_SIGNS = {
    **{"‼": "!!", "⁇": "??", "⁉": "!?", "⁈": "?!", "±": "+/-", "∓": "-/+", "⩲": "+=", "⩱": "=+"},
    **{"+/=": "+=", "=/+": "=+", "~": "∞", "TN": "N"},
}
NAGS = NAG_OF_SIGN | {"□": ONLY_MOVE, "*": ONLY_MOVE}  # PDN has a star for it
LONGEST_GAP = 100  # characters between two words that are searched, so that time stays linear


class Kind(Enum):
    WORD = auto()  # a move, if all is well
    NUMBER = auto()
    BLANK_LINE = auto()  # only in a game without tags, where it may be meant to end the game
    NAG = auto()
    COMMENT = auto()
    OPEN = auto()
    CLOSE = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    depth: int  # how many brackets are round it; a bracket counts itself
    start: int  # in `Tokens.source`
    number: re.Match[str] | None = None
    nag: int = 0


class Tokens:
    def __init__(self, text: GameText, game: GameDefinition) -> None:
        self.all: list[Token] = []
        self._game, self._depth, self._length = game, 0, 0
        sources = []
        for is_mark, part in text.parts:
            sources.append(self._read_mark(part) if is_mark else self._read_moves(part, bool(text.tags)))
            self._length += len(sources[-1])
        self.source = "".join(sources)  # as it was written, but for the braces round comments
        if self.all and self.all[-1].text == "*" and not text.ending:  # the result, with no space before it
            self.all.pop()

    def _read_mark(self, mark: str) -> str:
        if mark in "()":
            self._depth += mark == "("
            self._add(Kind.OPEN if mark == "(" else Kind.CLOSE, mark, 0)
            self._depth -= mark == ")"
            return mark
        if (comment := comment_in(mark)).strip():
            self._add(Kind.COMMENT, comment, 0)
        return f" {comment} "

    def _read_moves(self, text: str, has_tags: bool) -> str:
        paragraphs = [text] if has_tags or self._depth else BLANK_LINE.split(text)
        paragraphs = [SPACE_IN_PROMOTION.sub("", each) for each in paragraphs]
        at = 0
        for number, paragraph in enumerate(paragraphs):
            if number:
                self._add(Kind.BLANK_LINE, "", at)
                at += 1
            for index, piece in enumerate(ANNOTATION.split(paragraph)):
                (self._read_annotation if index % 2 else self._read_words)(piece, at)
                at += len(piece)
        return " ".join(paragraphs)

    def _read_words(self, text: str, at: int) -> None:
        for number, part in numbered_parts(text):
            if number:
                self.all.append(
                    Token(Kind.NUMBER, number[0], self._depth, self._length + at + number.start(), number)
                )
            start, done = at + (number.end() if number else 0), 0
            for word in self._game.split_moves(part):
                found = part.find(word, done, done + len(word) + LONGEST_GAP)  # a game may respell a word
                self._add(Kind.WORD, word, start + max(found, done))
                done = found + len(word) if found >= 0 else done

    def _read_annotation(self, sign: str, at: int) -> None:
        """Dots, and a check's sign that stands apart from its move, add nothing."""
        usual = USUAL_SIGNS.get(sign, sign.replace("−", "-"))
        if usual in NAGS:
            self._add(Kind.NAG, sign, at, NAGS[usual])
        elif re.fullmatch(r"\$\d{1,9}", sign) and int(sign[1:]) <= LARGEST_NAG:
            self._add(Kind.NAG, sign, at, int(sign[1:]))
        elif sign.startswith("$"):
            self._add(Kind.COMMENT, sign, at)

    def _add(self, kind: Kind, text: str, at: int, nag: int = 0) -> None:
        """`at` counts from the start of the part that is being read."""
        self.all.append(Token(kind, text, self._depth, self._length + at, nag=nag))
