"""The text after a game's tags, as a list of moves, move numbers, marks, comments and brackets."""

import re
from collections.abc import Iterator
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
    number: re.Match[str] | None = None
    nag: int = 0


def tokens_of(text: GameText, game: GameDefinition) -> list[Token]:
    tokens, depth = [], 0
    for is_mark, part in text.parts:
        if not is_mark:
            for index, paragraph in enumerate([part] if text.tags or depth else BLANK_LINE.split(part)):
                tokens += [Token(Kind.BLANK_LINE, "", depth)] if index else []
                tokens += _tokens_between_marks(paragraph, depth, game)
        elif part == "(":
            depth += 1
            tokens.append(Token(Kind.OPEN, part, depth))
        elif part == ")":
            tokens.append(Token(Kind.CLOSE, part, depth))
            depth -= 1
        elif (comment := comment_in(part)).strip():
            tokens.append(Token(Kind.COMMENT, comment, depth))
    if tokens and tokens[-1].text == "*" and not text.ending:  # it is the result, with no space before it
        tokens.pop()
    return tokens


def _tokens_between_marks(text: str, depth: int, game: GameDefinition) -> Iterator[Token]:
    for index, piece in enumerate(ANNOTATION.split(SPACE_IN_PROMOTION.sub("", text))):
        if index % 2:
            yield from _annotation(piece, depth)
            continue
        for number, part in numbered_parts(piece):
            if number:
                yield Token(Kind.NUMBER, number[0], depth, number)
            yield from (Token(Kind.WORD, word, depth) for word in game.split_moves(part))


def _annotation(sign: str, depth: int) -> Iterator[Token]:
    """Dots, and a check's sign that stands apart from its move, add nothing."""
    usual = USUAL_SIGNS.get(sign, sign.replace("−", "-"))
    if usual in NAGS:
        yield Token(Kind.NAG, sign, depth, nag=NAGS[usual])
    elif re.fullmatch(r"\$\d{1,9}", sign) and int(sign[1:]) <= LARGEST_NAG:
        yield Token(Kind.NAG, sign, depth, nag=int(sign[1:]))
    elif sign.startswith("$"):
        yield Token(Kind.COMMENT, sign, depth)
