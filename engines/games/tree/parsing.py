"""Reads a tree as people type or paste it, and says where and why one cannot be read."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import fsum

from engines.errors import InputError, UnreadableError, quoted
from engines.games.tree.nodes import LARGEST_LEAF, MAX_BRANCHES, MAX_LEVELS, MAX_NODES, TreeNode
from engines.rules import FIRST, SECOND

# What word processors and PDFs put in place of the plain signs. One for one, so that places stay right.
PLAIN_SIGNS = str.maketrans("−–—‐‑⁄“”‘’'\u200b\ufeff", '-----/"""""  ')
TOKEN = re.compile(
    r'"?[a-z]+"?(?![\w.])'  # a word, perhaps in quotes
    r"|(?:[-+]\s*)?[\w.∞][-+\w.∞]*(?:\s*/\s*[-+\w.]+)?(?:\s*%)?"  # what may be meant as a number
    r"|\S",
    re.IGNORECASE,
)
DECIMAL = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
NUMBER = re.compile(rf"([-+]?{DECIMAL})(?:/({DECIMAL}))?(%?)")
NOT_PART_OF_TREE = re.compile(r"```[a-z]*|(?:(?<!\S)//|#).*")  # Markdown's fences, and comments
QUOTED_NUMBER = re.compile(r'"([-+−]?[0-9.][0-9.e/%+-]{0,30})"')  # as some programs write JSON
CLOSERS = {"[": "]", "(": ")", "{": "}"}
SPACES = " \xa0\u2009\u202f"  # that may stand inside a number
TURNS = {"max": FIRST, "min": SECOND}
CHANCE_FORM = 'a chance node is written {"chance": [[0.5, 10], [0.5, 8]]}'
ROUNDING = 1e-9  # by which probabilities may miss 1


def parse_tree(text: str) -> TreeNode:
    # Between numbers a semicolon may end a matrix's row, or part decimal commas, so there it is refused.
    text = re.sub(r"(?<=[]})])(\s*);", r"\1,", NOT_PART_OF_TREE.sub(_blanked, text))
    return _Reader(QUOTED_NUMBER.sub(r" \1 ", text)).whole_tree()


def _blanked(found: re.Match[str]) -> str:
    """With spaces in its place, so that the places in messages stay right."""
    return " " * len(found[0])


def parse_leaf(text: str) -> float:
    number = _number(text, "a leaf")
    if text.rstrip().endswith("%"):
        raise InputError(f"a leaf must be a plain number, not {quoted(text)}")
    if not abs(number) <= LARGEST_LEAF:
        raise InputError(f"{quoted(text)} is too big; a leaf's limit is ±{LARGEST_LEAF:,}")
    return number


def _number(text: str, what: str) -> float:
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


class _Reader:
    """Recursive descent, which the limit on levels keeps shallow."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._plain = text.translate(PLAIN_SIGNS)
        self._tokens = TOKEN.finditer(self._plain)
        self._nodes = 0
        self._advance()

    def whole_tree(self) -> TreeNode:
        turn = TURNS.get(self._word)
        if turn is not None:
            self._advance()
            self._skip(":")
        elif self._token not in CLOSERS and not NUMBER.fullmatch(self._token):
            raise UnreadableError(f"{quoted(self._text)} is not a tree; write one like [[3,12,8],[2,4,6]]")
        root = self._node(turn or FIRST, level=0)
        self._skip(",")
        if self._token in CLOSERS.values():
            raise self._error(f"this {self._token} closes nothing")
        if self._token:
            raise self._error("the tree has ended, but more follows; put brackets round the whole of it")
        return root

    def _node(self, turn: int, level: int) -> TreeNode:
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise self._error(f"the tree has more than the limit of {MAX_NODES:,} nodes")
        if level > MAX_LEVELS:
            raise self._error(f"the tree is deeper than the limit of {MAX_LEVELS} levels")
        if self._token == "{":
            return self._chance(turn, level)
        if self._token in CLOSERS:
            return TreeNode(turn, children=tuple(self._node(1 - turn, level + 1) for _ in self._items()))
        if self._word == "chance":
            raise self._error(CHANCE_FORM)
        return TreeNode(turn, self._leaf())

    def _chance(self, turn: int, level: int) -> TreeNode:
        start = self._place
        self._advance()
        if self._word != "chance":
            raise self._error(CHANCE_FORM)
        self._advance()
        if not self._skip(":") or self._token not in ("[", "("):
            raise self._error(CHANCE_FORM)
        probabilities, children = zip(*(self._outcome(turn, level + 1) for _ in self._items()), strict=True)
        self._close("{", start)
        if abs((total := fsum(probabilities)) - 1) > ROUNDING:
            hint = "; a third can be written 1/3" if abs(total - 1) < 0.02 else ""
            raise self._error(f"this chance node's probabilities sum to {total:.10g}, not 1{hint}", start)
        return TreeNode(turn, children=children, probabilities=probabilities)

    def _outcome(self, turn: int, level: int) -> tuple[float, TreeNode]:
        opener, start = self._token, self._place
        if not (self._skip("[") or self._skip("(")):
            raise self._error("each outcome of a chance node is a pair, [probability, tree]")
        try:
            probability = _number(self._written, "a probability")
        except InputError as error:
            raise self._error(str(error)) from None
        if not 0 <= probability <= 1:
            raise self._error(f"a probability must be from 0 to 1, not {quoted(self._written)}")
        self._advance()
        self._skip(",")
        child = self._node(turn, level)
        self._close(opener, start)
        return probability, child

    def _leaf(self) -> float:
        if self._token in ("", ",", *CLOSERS.values()):
            raise self._error("a number or a branch is missing")
        try:
            value = parse_leaf(self._written)
        except InputError as error:
            raise self._error(str(error)) from None
        self._advance()
        return value

    def _items(self) -> Iterator[None]:
        """Go through a list in brackets, stopping before each item for the caller to read it."""
        opener, start, count = self._token, self._place, 0
        leaves: list[tuple[int, int]] = []  # where each starts and ends
        self._advance()
        while self._token and self._token not in CLOSERS.values():
            count += 1
            if count > MAX_BRANCHES:
                raise self._error(f"this node has more than the limit of {MAX_BRANCHES} branches", start)
            if self._token not in CLOSERS:
                leaves.append((self._place, self._place + len(self._written)))
            yield
            self._skip(",")
        self._close(opener, start)
        self._check_gaps(leaves)
        if not count:
            raise self._error("this node is empty; give it a branch, or make it a number", start)

    def _check_gaps(self, leaves: list[tuple[int, int]]) -> None:
        """Refuses two leaves of a node that may be meant as one number: 3,5 or 3 1/2 or 1 500."""
        text = self._plain
        pairs = [
            (start, text[start:end], text[end:next_start], text[next_start:next_end])
            for (start, end), (next_start, next_end) in pairwise(leaves)
        ]
        gaps = [gap for _, _, gap, _ in pairs]
        has_commas = any(gap.strip() == "," for gap in gaps)
        # Commas may be decimal if something else parts the numbers, and no number would have two.
        are_parted = any(gap.isspace() for gap in gaps) or (gaps.count(",") > 1 and ", " in gaps)
        may_be_decimal = are_parted and (",", ",") not in pairwise(gaps)
        for start, left, gap, right in pairs:
            if not re.fullmatch(r"[-+]?[0-9]{1,9}", left):
                continue
            fraction = re.fullmatch("([0-9]{1,9})/([0-9]{1,9})", right)
            is_space = len(gap) == 1 and gap in SPACES
            if gap == "," and may_be_decimal and right.isdigit():
                one = f"{left}.{right}"
            elif is_space and fraction and int(fraction[1]) < int(fraction[2]):
                sign, denominator = "-" if left.startswith("-") else "", int(fraction[2])
                one = f"{sign}{abs(int(left)) * denominator + int(fraction[1])}/{denominator}"
            elif is_space and (has_commas or gap != " ") and re.fullmatch(r"[0-9]{3}(\.[0-9]+)?", right):
                one = left + right
            else:
                continue
            readings = f"the one number {one}, or the two numbers {left} and {right}"
            advice = f"write {one}, or part all the numbers in the same way, with commas"
            raise self._error(f"{quoted(left + gap + right)} could be {readings}; {advice}", start)

    def _close(self, opener: str, start: int) -> None:
        self._skip(",")
        if not self._token:
            raise self._error(f"this {opener} is never closed", start)
        if not self._skip(CLOSERS[opener]):
            raise self._error(f"expected {CLOSERS[opener]}, not {quoted(self._written)}")

    def _skip(self, token: str) -> bool:
        found = self._token == token
        if found:
            self._advance()
        return found

    def _advance(self) -> None:
        match = next(self._tokens, None)
        self._token = match[0].lower() if match else ""
        self._word = self._token.strip('"')
        self._place, end = match.span() if match else (len(self._text), None)
        self._written = self._text[self._place : end]

    def _error(self, cause: str, place: int | None = None) -> InputError:
        before = self._text[: self._place if place is None else place]
        line, column = before.count("\n") + 1, len(before) - before.rfind("\n")
        where = f"line {line}, column {column}" if "\n" in self._text else f"character {column}"
        return InputError(f"{cause} (at {where})")
