"""Splits a tree's text into names, numbers and signs, as people type or paste them."""

import re
from math import inf
from unicodedata import normalize

from engines.errors import InputError, quoted
from engines.games.tree.nodes import LARGEST_LEAF, LONGEST_NAME

# What word processors and PDFs put in place of the plain signs. One for one, so that places stay right.
PLAIN_SIGNS = str.maketrans("−–—‐‑⁄“”‘’'\u200b\ufeff⟨⟩〈〉‹›∼˜≈：", '-----/"""""  <><><>~~~:')
TOKEN = re.compile(
    r'"?[a-z]+"?(?![\w.])'  # a word, perhaps in quotes
    r"|(?:[-+]\s*)?[\w.∞][-+\w.∞]*(?:\s*/\s*[-+\w.]+)?(?:\s*%)?"  # what may be meant as a number
    r"|\S",
    re.IGNORECASE,
)
DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
NUMBER = re.compile(rf"([-+]?{DECIMAL})(?:/({DECIMAL}))?(%?)")
INFINITY = re.compile(r'"?([-+]?)(?:inf|infinity|∞)"?')
QUOTED_NUMBER = re.compile(r'"([-+−]?[0-9.][0-9.e/%+-]{0,30})"')  # as some programs write JSON
KEYWORD = r"(?:max|min|chance|player\s*[0-9]+)"
QUOTED_NAME = re.compile(
    rf"""(?<![\w'"’])(?!.{KEYWORD}["'“”‘’]?\s*:)"""
    r"""(?:"(?:[^"\n]|""){0,100}"|'[^'\n]{0,100}'|“[^”\n]{0,100}”|‘[^’\n]{0,100}’)(?=\s*:)""",
    re.IGNORECASE,
)
# Markdown's fences, and comments. Inside a quoted name these signs are only text.
NAME_OR_COMMENT = re.compile(rf"(?P<name>(?i:{QUOTED_NAME.pattern}))|```[a-z]*|(?:(?<!\S)//|#).*")
BARE_NAME = re.compile(r'([^\s\[\](){}<>,:;~"][^\[\](){}<>,:;~\n]{0,100}):')
# What starts like this is no name: MAX A: […], or two nodes with no comma between them, as in 3 B: 4.
NOT_A_NAME = re.compile(
    rf'{KEYWORD}"?(?:\s|$)|(?:[-+]\s*)?(?:[0-9.][0-9.e/%+-]*|x|inf|infinity|∞)[\s=]+\S', re.IGNORECASE
)


def parse_number(text: str, what: str) -> float:
    plain = "".join(text.translate(PLAIN_SIGNS).lower().split())
    match = NUMBER.fullmatch(plain)
    if not match or re.search(r"[\d.]\s+[\d.]", text):
        raise InputError(f"{what} must be a finite number, not {quoted(text)}")
    if re.fullmatch(r"0\d\d", plain):
        raise InputError(f"{quoted(text)} looks like part of a larger number; write 1000, not 1,000")
    divisor = float(match[2] or 1) * (100 if match[3] else 1)
    if divisor == 0:
        raise InputError(f"{quoted(text)} divides by zero")
    return float(match[1]) / divisor + 0.0  # the sum turns −0 into 0


def parse_value(text: str, what: str) -> float:
    number = parse_number(text, what)
    if text.rstrip().endswith("%"):
        raise InputError(f"{what} must be a plain number, not {quoted(text)}")
    if not abs(number) <= LARGEST_LEAF:
        raise InputError(f"{quoted(text)} is too big; {what}'s limit is ±{LARGEST_LEAF:,}")
    return number


def parse_leaf(text: str, what: str = "a leaf") -> float:
    """Like `parse_value`, but it may be infinite."""
    if match := INFINITY.fullmatch("".join(text.translate(PLAIN_SIGNS).lower().split())):
        return -inf if match[1] == "-" else inf
    return parse_value(text, what)


def checked_name(text: str) -> str:
    name = " ".join(normalize("NFC", text).split())  # é may be typed as one character, or as two
    if len(name) > LONGEST_NAME:
        raise InputError(f"the name {quoted(name)} is longer than the limit of {LONGEST_NAME} characters")
    if not name.isprintable():
        raise InputError(f"the name {quoted(name)} has a character that cannot be shown")
    if re.fullmatch(rf"""{KEYWORD}(?:["'“”‘’]?\s*:.*)?""", name, re.IGNORECASE):
        raise InputError(f"{quoted(name)} says who chooses, so it cannot be a name")
    return name


class Tokens:
    """A cursor in the text. Whatever is cleaned away leaves spaces, so that places in messages stay right."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._quoted_names: dict[int, str] = {}  # by place
        text = NAME_OR_COMMENT.sub(self._set_aside, text)
        # Between numbers a semicolon is refused, since it may end a matrix's row or go with decimal commas.
        text = re.sub(r"(?<=[]})>⟩〉›])(\s*);", r"\1,", text)
        self._cleaned = QUOTED_NUMBER.sub(r" \1 ", text)
        self.plain = self._cleaned.translate(PLAIN_SIGNS)
        self._read_from(0)

    def _set_aside(self, found: re.Match[str]) -> str:
        if found["name"]:
            self._quoted_names[found.start()] = found[0]
        return ("_" if found["name"] else " ") * len(found[0])

    def advance(self) -> None:
        self._read_from(self.end)

    def _read_from(self, place: int) -> None:
        match = TOKEN.search(self.plain, place)
        self.token = match[0].lower() if match else ""
        self.word = self.token.strip('"')
        self.place, self.end = match.span() if match else (len(self.plain), len(self.plain))
        self.written = self._cleaned[self.place : self.end]

    def skip(self, token: str) -> bool:
        found = self.token == token
        if found:
            self.advance()
        return found

    @property
    def is_before_colon(self) -> bool:
        following = TOKEN.search(self.plain, self.end)
        return bool(following and following[0] == ":")

    @property
    def is_number_before_colon(self) -> bool:
        return self.is_before_colon and bool(NUMBER.fullmatch("".join(self.token.split())))

    def take_name(self) -> str | None:
        """The name that stands here, if one does. The cursor goes past its colon."""
        if written := self._quoted_names.get(self.place):
            name = written[1:-1].replace('""', '"') if written[0] == '"' else written[1:-1]
            end = self.plain.index(":", self.place) + 1
        elif (match := BARE_NAME.match(self.plain, self.place)) and not NOT_A_NAME.match(match[1]):
            if self.is_number_before_colon and not self.token.isdecimal():
                raise self.error("a probability belongs in a chance node, as in CHANCE [0.25: 8, 0.75: 2]")
            if any(place in self._quoted_names for place in range(*match.span())):
                return None
            name, end = self.text[self.place : match.end(1)], match.end()
            name = name[: len(match[1].rstrip())].replace("\u200b", "")
        else:
            return None
        try:
            name = checked_name(name)
        except InputError as error:
            raise self.error(str(error)) from None
        self._read_from(end)
        return name

    def error(self, cause: str, place: int | None = None) -> InputError:
        before = self.text[: self.place if place is None else place]
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        where = f"line {line}, column {column}" if "\n" in self.text else f"character {column}"
        return InputError(f"{cause} (at {where})")
