"""The layout that PGN and PDN share: tags, then moves among comments and variations, then a result.

Libraries for these formats pass over what they do not understand, and so can lose moves without a
warning. Here a game's text is either understood or reported. Nothing recurses, and time is linear.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from engines.errors import quoted
from engines.model.file_format import DRAWN, FIRST_WINS, FORFEITED, SECOND_WINS, UNFINISHED

DEEPEST_VARIATION = 200
LINE_WIDTH = 79
FORFEITS = (FORFEITED, "0–0")  # also ways to write castling, so they are not among RESULTS
RESULTS = {
    **dict.fromkeys((FIRST_WINS, "2-0", "1–0", "1:0"), FIRST_WINS),
    **dict.fromkeys((SECOND_WINS, "0-2", "0–1", "0:1"), SECOND_WINS),
    **dict.fromkeys((DRAWN, "1/2–1/2", "1/2", "1-1", "½-½", "½–½", "0.5-0.5"), DRAWN),
    UNFINISHED: UNFINISHED,
}
# PGN's "Seven Tag Roster", which every game should have.
ROSTER = ("Event", "Site", "Date", "Round", "White", "Black", "Result")
TAG_NAMES = {name.lower(): name for name in (*ROSTER, "FEN", "SetUp", "Variant", "GameType", "PlyCount")}
DECISIVE_TAGS = ("White", "Black", "Result", "FEN", "Variant", "GameType")
TAG_NAME = r"\w[\w+#=:-]*"

WORDS = r"[^{}]{0,300}+"
INNER_COMMENT = rf"\{{{WORDS}(?:\{{{WORDS}\}}{WORDS}){{0,5}}+\}}"
NESTED_COMMENT = rf"\{{{WORDS}(?:{INNER_COMMENT}{WORDS}){{1,5}}\}}"
# A comment that is left open stops where the next game plainly starts, so as not to swallow it.
NEXT_GAME = r'(?:\n\[\w+ "|\[Event ")(?![^{}]{0,300}+\})'
SIMPLE_COMMENT = r"\{[^{}\n]*+\}"  # nearly all are, so it is tried first
COMMENT = rf"{SIMPLE_COMMENT}|{NESTED_COMMENT}|\{{[^}}\n]*(?:\n(?!{NEXT_GAME})[^}}\n]*)*\}}?|;.*|%(?<=^%).*"
TAG = rf'\[[ \t]*({TAG_NAME})[ \t]*"([^"\\\n]*(?:\\.[^"\\\n]*)*)"[ \t]*\]'
OTHER_TAG_LINE = r"\[(?<=^\[)(?!%).*"
# Many programs escape nothing in a tag, word processors curl its quotes, and people leave out one sign.
LOOSE_TAGS = [
    re.compile(rf"\[\s*({TAG_NAME}){value}")
    for value in (
        r'\s*["“„](.*(?=["”“]\s*\]$)|[^"”“\]]*)(?:["”“]\s*)?\]',
        r'\s*["“„]([^"”“\]]*)["”“]',
        r'\s++([^"“”„\]]*)["”]\s*\]',
        r"\s*['‘]([^\]]*)['’]\s*\]",
    )
]
RESULT, FORFEIT = (
    "|".join(rf"{each}(?<![\w/!?–-]{each})(?![\w/–-])" for each in map(re.escape, words))
    for words in (RESULTS, FORFEITS)
)
# Not those of a promotion: a8(Q), a8=(Q) or a8 (Q).
BRACKETS = (
    r"\((?![QRBNqrbn]\)(?:(?<=[18]...)|(?<=[18][= ]...)))"
    r"|\)(?<![18]\([QRBNqrbn]\))(?<![18][= ]\([QRBNqrbn]\))"
)
# Each choice starts with a fixed character, which lets the regex skip quickly over the moves between them.
MARK = re.compile(rf"{COMMENT}|{TAG}|{OTHER_TAG_LINE}|{BRACKETS}|{RESULT}|{FORFEIT}", re.MULTILINE)
INVISIBLE = re.compile("[\ufeff\u200b\x1a]")  # joining files leaves their marks in the middle
# A comment ends at its first }, and there is no escape, so braces within one are written in their wide form.
WIDE_BRACES, USUAL_BRACES = str.maketrans("{}", "｛｝"), str.maketrans("｛｝", "{}")
NOT_IN_COMMENTS = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff]")


@dataclass(slots=True)
class GameText:
    """One game, taken apart but not yet played through."""

    start: int
    end: int = 0
    tags: dict[str, str] = field(default_factory=dict)
    main_line: list[str] = field(default_factory=list)  # the text between its comments and variations
    # All that follows the tags, in order. A comment or a bracket comes with True, and other text with False.
    parts: list[tuple[bool, str]] = field(default_factory=list)
    comments_above: list[str] = field(default_factory=list)  # between the game before and `start`
    repeated_tags: list[tuple[str, str]] = field(default_factory=list)
    ending: str = ""  # the result after the moves
    fault: str = ""  # what is wrong at the end of `main_line`
    depth: int = 0  # of the variation being read
    has_begun: bool = False  # its tags are over
    notices: list[str] = field(default_factory=list)  # what is doubtful, but does not stop it being read
    # The last comment after a ; that begins like a move, with how much of `main_line` comes before it.
    moves_in_comment: tuple[int, str] | None = None
    numbers_every_move_one: bool = False
    is_overrun: bool = False  # moves come after its result

    @property
    def tagged_result(self) -> str:
        """Empty if the tag is missing, or is no result."""
        tag = self.tags.get("Result", "").replace(" ", "")
        return FORFEITED if tag in FORFEITS else RESULTS.get(tag, "")

    @property
    def result(self) -> str:
        """As the tag has it, or else as the moves end."""
        tagged = self.tagged_result or UNFINISHED
        return self.ending if tagged == UNFINISHED and self.ending else tagged

    def add_moves(self, text: str) -> None:
        self.has_begun = True
        if not self.fault:
            self.parts.append((False, text))
            if not self.depth:
                self.main_line.append(text)

    def add_tag(self, name: str, value: str) -> None:
        """Of a repeated tag, the first counts."""
        value = re.sub(r'\\([\\"])', r"\1", value) if "\\" in value else value
        if self.tags.setdefault(name, value) == value:
            return
        if name in DECISIVE_TAGS:
            self.notices.append(f"it has a second {name} tag, {quoted(value)}, which is passed over")
        else:
            self.repeated_tags.append((name, value))

    def add_mark(self, mark: str) -> None:
        """A comment, a bracket or a result."""
        if mark[0] in "{;%":
            if mark[0] == "{" and mark[-1] != "}":
                self.complain("a comment opens with { and is never closed")
            self.keep(mark)
            return
        self.has_begun = True
        if mark == "(":
            self.depth += 1
            if self.depth > DEEPEST_VARIATION:
                self.complain(f"variations lie more than {DEEPEST_VARIATION} deep, which is the limit")
        elif mark == ")":
            if not self.depth:
                self.complain("a ) closes no variation")
            self.depth = max(0, self.depth - 1)
        elif not self.depth:
            self.ending = RESULTS.get(mark, FORFEITED)
            return
        if mark != UNFINISHED:  # any other result in a variation becomes a comment
            self.keep(mark)

    def keep(self, mark: str) -> None:
        """Keep a comment or a bracket, but not a line that begins with %, which PGN says to ignore."""
        if not self.fault and mark[0] != "%":
            self.parts.append((True, mark))

    def complain(self, fault: str) -> None:
        self.fault = self.fault or fault

    def closed(self, end: int) -> "GameText":
        self.end = end
        if self.depth:
            self.complain("a variation opens with ( and is never closed")
        return self


def normalised(text: str) -> str:
    """With one kind of line end, as `split_games` needs it."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return INVISIBLE.sub("", text)


def comment_in(mark: str) -> str:
    """The text of a comment in braces, or after a semicolon. One space at each end is only layout."""
    if mark[0] == "{":
        return mark[1:-1].removeprefix(" ").removesuffix(" ").translate(USUAL_BRACES)
    return mark.removeprefix(";").strip()


def in_braces(comment: str) -> str:
    text = NOT_IN_COMMENTS.sub(" ", comment.translate(WIDE_BRACES) if "}" in comment else comment)
    text = re.sub(r'\n(?=\[\w+ ")', "\n ", text)  # or it could be taken for the next game's tag
    return f"{{ {text} }}"


def game_as_text(tags: Iterable[tuple[str, str]], moves: str) -> str:
    # The export format has the roster first, and then the other tags in ASCII order.
    def place(tag: tuple[str, str]) -> tuple[int, str]:
        return (ROSTER.index(tag[0]) if tag[0] in ROSTER else len(ROSTER)), _tag_name(tag[0])

    lines = [f'[{_tag_name(name)} "{_tag_value(value)}"]' for name, value in sorted(tags, key=place)]
    return "\n".join([*lines, "", moves, "", ""])


def _tag_name(name: str) -> str:
    return name if re.fullmatch(TAG_NAME, name) else re.sub(r"\W", "_", name) or "_"


def _tag_value(value: str) -> str:
    """A tag is one line, in which only a quote and a backslash mean anything."""
    return re.sub(r'([\\"])', r"\\\1", re.sub("[\x00-\x1f\x85\u2028\u2029\ud800-\udfff]", " ", value))
