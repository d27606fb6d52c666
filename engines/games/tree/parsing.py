"""Reads a tree as people type or paste it, and says where and why one cannot be read."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise
from math import fsum, isinf

from engines.errors import InputError, UnreadableError, quoted
from engines.games.tree.nodes import (
    MAX_BRANCHES,
    MAX_LEVELS,
    MAX_NODES,
    MAX_PLAYERS,
    MOST_VISITS,
    Counts,
    TreeNode,
)
from engines.games.tree.tokens import INFINITY, NUMBER, Tokens, parse_leaf, parse_number, parse_value
from engines.rules import FIRST, SECOND

CLOSERS = {"[": "]", "(": ")", "{": "}", "<": ">"}
LISTS = ("[", "(")
SPACES = " \xa0\u2009\u202f"  # that may stand inside a number
TURNS = {"max": FIRST, "min": SECOND}
LARGEST_USUAL_DENOMINATOR = 16  # of a mixed number
ROUNDING = 1e-9  # by which probabilities may miss 1
CHANCE_FORM = 'a chance node is written CHANCE [10, 8], or {"chance": [[0.25, 10], [0.75, 8]]}'
COUNTS_FORM = "counts are written like won 60 of 79"
ROUND_BRACKETS = "round brackets are read as a choice, like [ ]; a payoff for each player is written <3, 8>"
LIKE_PAIRS = (
    "the branches of CHANCE [ ] are read as equally likely; "
    "to give probabilities, write CHANCE [0.25: 8, 0.75: 2]"
)


def parse_tree(text: str) -> TreeNode:
    return parse_with_notices(text)[0]


def parse_with_notices(text: str) -> tuple[TreeNode, tuple[str, ...]]:
    """The tree, and a sentence on each part of the text that may have been meant otherwise."""
    reader = _Reader(text, players=MAX_PLAYERS if re.search("[<⟨〈‹]", text) else 2)
    root = reader.whole_tree()
    if root.players != reader.players:  # whose turn it is depends on how many play, which only a leaf tells
        reader = _Reader(text, root.players)
        root = reader.whole_tree()
    return root, reader.notices


def parse_lone_leaf(text: str) -> TreeNode:
    """A value that was typed by itself: 3, inf, x, x=3 or <3, 8>."""
    if not re.match(r"\s*[xX<⟨〈‹]", text):
        return TreeNode(FIRST, parse_leaf(text, "a value"))
    leaf = parse_tree(text)
    if leaf.children or leaf.name or leaf.counts:
        raise InputError(f"{quoted(text)} is more than a value")
    return leaf


def parse_counts(text: str) -> Counts:
    """Counts that were typed by themselves: 60 of 79, or 60/79."""
    match = re.fullmatch(r"\s*(?:won)?\s*(\S+)\s+(?:out\s+)?of\s+(\S+)\s*", text, re.IGNORECASE)
    if not (match := match or re.fullmatch(r"([^/]+)/([^/]+)", text)):
        raise InputError(f"counts are wins and visits, like 60 of 79, not {quoted(text)}")
    return _checked_counts(
        parse_value(match[1], "a count of wins"), parse_value(match[2], "a count of visits")
    )


def _checked_counts(wins: float, visits: float) -> Counts:
    if not (visits.is_integer() and 0 <= visits <= MOST_VISITS):
        raise InputError(f"the visits must be a whole number from 0 to {MOST_VISITS:,}")
    if not 0 <= wins <= visits:
        raise InputError(f"the wins must be from 0 to the {visits:,.0f} visits")
    return Counts(wins, int(visits))


class _Reader:
    """Recursive descent, which the limit on levels keeps shallow."""

    def __init__(self, text: str, players: int) -> None:
        self.players = players
        self._tokens = Tokens(text)
        self._nodes = 0
        self._chance_nodes_above = 0
        self._payoff_count: int | None = None  # of the first value read; 0 for a plain number
        self._has_unknown = self._has_pairs = False
        self._brackets: set[str] = set()  # that choices were written with
        self._number: tuple[int, int] | None = None  # where the latest item's number is, if it is one

    @property
    def notices(self) -> tuple[str, ...]:
        found = {ROUND_BRACKETS: len(self._brackets) > 1, LIKE_PAIRS: self._has_pairs}
        return tuple(notice for notice, applies in found.items() if applies)

    def whole_tree(self) -> TreeNode:
        tokens = self._tokens
        root = self._node(FIRST, level=0)
        tokens.skip(",")
        if tokens.token in CLOSERS.values():
            raise tokens.error(f"this {tokens.token} closes nothing")
        if tokens.token:
            raise tokens.error("the tree has ended, but more follows; put brackets round the whole of it")
        return root

    def _node(self, turn: int, level: int) -> TreeNode:
        tokens, start = self._tokens, self._tokens.place
        self._nodes += 1
        if self._nodes > MAX_NODES:
            raise tokens.error(f"the tree has more than the limit of {MAX_NODES:,} nodes")
        if level > MAX_LEVELS:
            raise tokens.error(f"the tree is deeper than the limit of {MAX_LEVELS} levels")
        name = tokens.take_name()
        chooser = self._chooser()
        is_chance = self._skip_word("chance")
        name = name or tokens.take_name()
        turn = turn if chooser is None else chooser
        if is_chance or tokens.token == "{":
            node = self._chance(turn, level, is_chance)
        elif tokens.token in LISTS:
            node = self._choice(turn, level)
        elif level and chooser is not None:
            raise tokens.error("a side chooses among branches, so brackets must follow, as in MIN [3, 5]")
        elif not level and tokens.place == start and not self._is_at_leaf:
            raise UnreadableError(f"{quoted(tokens.text)} is not a tree; write one like [[3,12,8],[2,4,6]]")
        else:
            node = self._leaf(turn)
        node = self._with_notes(replace(node, name=name) if name else node)
        if node.children:
            self._number = None
            self._check_children(node, start)
        return node

    def _chooser(self) -> int | None:
        """The side that MAX, MIN or PLAYER 3 names, if such a word stands here."""
        tokens, start = self._tokens, self._tokens.place
        if (turn := TURNS.get(tokens.word)) is None:
            if not (match := re.fullmatch("player([0-9]*)", tokens.word)):
                return None
            if not match[1]:
                tokens.advance()
            numbers = [str(each + 1) for each in range(self.players)]
            if (number := match[1] or tokens.token) not in numbers:
                raise tokens.error(f"the players of this tree are PLAYER 1 to PLAYER {self.players}", start)
            turn = numbers.index(number)
        self._skip_word(tokens.word)
        return turn

    def _skip_word(self, word: str) -> bool:
        found = self._tokens.word == word
        if found:
            self._tokens.advance()
            self._tokens.skip(":")
        return found

    def _choice(self, turn: int, level: int) -> TreeNode:
        self._brackets.add(self._tokens.token)
        next_turn = (turn + 1) % self.players
        return TreeNode(turn, children=tuple(self._node(next_turn, level + 1) for _ in self._items()))

    def _chance(self, turn: int, level: int, is_list: bool) -> TreeNode:
        tokens, start = self._tokens, self._tokens.place
        if not is_list:
            tokens.advance()
            if tokens.word != "chance":
                raise tokens.error(CHANCE_FORM)
            tokens.advance()
        if not (is_list or tokens.skip(":")) or tokens.token not in LISTS:
            raise tokens.error(CHANCE_FORM)
        self._chance_nodes_above += 1
        read = self._branch_of_chance if is_list else self._pair
        outcomes = [read(turn, level + 1) for _ in self._items()]
        self._chance_nodes_above -= 1
        if not is_list:
            self._close("{", start)
        children = tuple(child for _, child in outcomes)
        probabilities = tuple(odds for odds, _ in outcomes if odds is not None)
        if not probabilities:
            self._has_pairs |= _look_like_pairs(children)
            return TreeNode(turn, 0.0, children, (1 / len(children),) * len(children), is_uniform=True)
        if len(probabilities) < len(children):
            raise tokens.error("give a probability to every branch of this chance node, or to none", start)
        if abs((total := fsum(probabilities)) - 1) > ROUNDING:
            hint = "; a third can be written 1/3" if abs(total - 1) < 0.02 else ""
            raise tokens.error(f"this chance node's probabilities sum to {total:.10g}, not 1{hint}", start)
        return TreeNode(turn, children=children, probabilities=probabilities)

    def _branch_of_chance(self, turn: int, level: int) -> tuple[float | None, TreeNode]:
        probability = None
        if self._tokens.is_number_before_colon:
            probability = self._probability()
            self._tokens.skip(":")
        return probability, self._node(turn, level)

    def _pair(self, turn: int, level: int) -> tuple[float | None, TreeNode]:
        tokens = self._tokens
        opener, start = tokens.token, tokens.place
        if not (tokens.skip("[") or tokens.skip("(")):
            raise tokens.error("each outcome of a chance node is a pair, [probability, tree]")
        probability = self._probability()
        tokens.skip(",")
        child = self._node(turn, level)
        self._close(opener, start)
        self._number = None
        return probability, child

    def _probability(self) -> float:
        start, written = self._tokens.place, self._tokens.written
        probability = self._read(parse_number, "a probability")
        if not 0 <= probability <= 1:
            raise self._tokens.error(f"a probability must be from 0 to 1, not {quoted(written)}", start)
        return probability

    @property
    def _is_at_leaf(self) -> bool:
        token = self._tokens.token
        return token in ("<", "x") or bool(NUMBER.fullmatch(token) or INFINITY.fullmatch(token))

    def _leaf(self, turn: int) -> TreeNode:
        tokens, start = self._tokens, self._tokens.place
        if tokens.token in ("", ",", *CLOSERS.values()):
            raise tokens.error("a number or a branch is missing")
        if payoffs := self._payoffs():
            return TreeNode(turn, payoffs[0], payoffs=payoffs)
        if tokens.word == "x":
            if self._has_unknown:
                raise tokens.error("only one leaf can be x")
            self._has_unknown = True
            tokens.advance()
            return TreeNode(turn, self._read(parse_value, "x") if tokens.skip("=") else 0.0, is_unknown=True)
        if tokens.word.isalpha() and not self._is_at_leaf:
            forms = "a finite number, inf or x"
            raise tokens.error(f"a leaf must be {forms}, not {quoted(tokens.written)}; a name ends in :")
        self._number = (start, tokens.end)
        value = self._read(parse_leaf, "a leaf")
        if isinf(value) and self._chance_nodes_above:
            raise tokens.error("a chance node takes a mean, so no leaf below it can be infinite", start)
        return TreeNode(turn, value)

    def _payoffs(self) -> tuple[float, ...]:
        """Those that stand here, if any do. All the values of a tree must be of one kind."""
        tokens, start, payoffs = self._tokens, self._tokens.place, []
        if tokens.token == "<":
            for _ in self._items():
                self._number = (tokens.place, tokens.end)
                payoffs.append(self._read(parse_value, "a payoff"))
            self._number = None
            if not 2 <= len(payoffs) <= MAX_PLAYERS:
                raise tokens.error(f"payoffs are for 2 to {MAX_PLAYERS} players, as in <3, 8>", start)
        if self._payoff_count not in (None, len(payoffs)):
            this, first = (f"{n} payoffs" if n else "one number" for n in (len(payoffs), self._payoff_count))
            raise tokens.error(f"this has {this}, but the first leaf has {first}", start)
        self._payoff_count = len(payoffs)
        return tuple(payoffs)

    def _with_notes(self, node: TreeNode) -> TreeNode:
        """With the static value and the counts that follow it, in either order."""
        tokens = self._tokens
        while True:
            if tokens.token == "~":
                if not node.children or node.has_static:
                    raise tokens.error("this node has a value already; a static one follows a ], once")
                tokens.advance()
                payoffs = self._payoffs()
                static = None if payoffs else self._read(parse_value, "a static value")
                node = replace(node, static=static, payoffs=payoffs)
            elif tokens.word == "won" and not tokens.is_before_colon:
                if node.counts:
                    raise tokens.error("this node has counts already")
                node = replace(node, counts=self._counts())
            else:
                return node

    def _counts(self) -> Counts:
        tokens, start = self._tokens, self._tokens.place
        tokens.advance()
        wins = self._read(parse_value, "a count of wins")
        tokens.skip("out")
        if not tokens.skip("of"):
            raise tokens.error(COUNTS_FORM, start)
        visits = self._read(parse_value, "a count of visits")
        try:
            return _checked_counts(wins, visits)
        except InputError as error:
            raise tokens.error(str(error), start) from None

    def _check_children(self, node: TreeNode, start: int) -> None:
        names = [node.move_name(move) for move in range(len(node.children))]
        if len(set(names)) < len(names):
            twice = next(name for name in names if names.count(name) > 1)
            raise self._tokens.error(f"two branches of this node are called {quoted(twice)}", start)
        below = sum(child.visits for child in node.children)
        if below > min(node.visits, MOST_VISITS):
            most = f"its own {node.visits:,}" if node.counts else f"the limit of {MOST_VISITS:,}"
            raise self._tokens.error(f"this node's children have {below:,} visits, more than {most}", start)

    def _read(self, parse: Callable[[str, str], float], what: str) -> float:
        try:
            number = parse(self._tokens.written, what)
        except InputError as error:
            raise self._tokens.error(str(error)) from None
        self._tokens.advance()
        return number

    def _items(self) -> Iterator[None]:
        """Go through a list in brackets, stopping before each item for the caller to read it."""
        tokens = self._tokens
        opener, start, count = tokens.token, tokens.place, 0
        leaves: list[tuple[int, int]] = []  # where each starts and ends
        tokens.advance()
        while tokens.token and tokens.token not in CLOSERS.values():
            count += 1
            if count > MAX_BRANCHES:
                raise tokens.error(f"this node has more than the limit of {MAX_BRANCHES} branches", start)
            self._number = None
            yield
            if self._number:
                leaves.append(self._number)
            tokens.skip(",")
        self._close(opener, start)
        self._check_gaps(leaves)
        if not count:
            raise tokens.error("this node is empty; give it a branch, or make it a number", start)

    def _check_gaps(self, leaves: list[tuple[int, int]]) -> None:
        """Refuses two leaves of a node that may be meant as one number: 3,5 or 3 1/2 or 1 500."""
        text = self._tokens.plain
        pairs = [
            (start, text[start:end], text[end:next_start], text[next_start:next_end])
            for (start, end), (next_start, next_end) in pairwise(leaves)
        ]
        gaps = [gap for _, _, gap, _ in pairs]
        has_commas = any(gap.strip() == "," for gap in gaps)
        # Commas may be decimal if something else separates the numbers, and no number would have two.
        has_other_separator = any(gap.isspace() for gap in gaps) or (gaps.count(",") > 1 and ", " in gaps)
        may_be_decimal = has_other_separator and (",", ",") not in pairwise(gaps)
        for start, left, gap, right in pairs:
            if not re.fullmatch(r"[-+]?[0-9]{1,9}", left):
                continue
            fraction = re.fullmatch("([0-9]{1,9})/([0-9]{1,9})", right)
            is_space = len(gap) == 1 and gap in SPACES
            if gap == "," and may_be_decimal and right.isdigit():
                one = f"{left}.{right}"
            elif (
                is_space
                and fraction
                and _may_end_mixed_number(int(fraction[1]), int(fraction[2]), has_commas)
            ):
                sign, denominator = "-" if left.startswith("-") else "", int(fraction[2])
                one = f"{sign}{abs(int(left)) * denominator + int(fraction[1])}/{denominator}"
            elif is_space and (has_commas or gap != " ") and re.fullmatch(r"[0-9]{3}(\.[0-9]+)?", right):
                one = left + right
            else:
                continue
            readings = f"the one number {one}, or the two numbers {left} and {right}"
            advice = f"write {one}, or separate all the numbers with commas"
            raise self._tokens.error(f"{quoted(left + gap + right)} could be {readings}; {advice}", start)

    def _close(self, opener: str, start: int) -> None:
        tokens = self._tokens
        tokens.skip(",")
        if not tokens.token:
            raise tokens.error(f"this {opener} is never closed", start)
        if not tokens.skip(CLOSERS[opener]):
            raise tokens.error(f"expected {CLOSERS[opener]}, not {quoted(tokens.written)}")


def _may_end_mixed_number(numerator: int, denominator: int, has_commas: bool) -> bool:
    """Where spaces separate all the numbers, 3 1/2 may still be one, but 12 60/79 is two."""
    return numerator < denominator and (has_commas or denominator <= LARGEST_USUAL_DENOMINATOR)


def _look_like_pairs(branches: tuple[TreeNode, ...]) -> bool:
    """Whether each could be [probability, tree]."""
    firsts = [each.children[0].value for each in branches if len(each.children) == 2]
    return len(firsts) == len(branches) and min(firsts) > 0 and abs(fsum(firsts) - 1) <= ROUNDING
