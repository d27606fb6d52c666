"""Small pieces of wording that the explanations share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import islice
from math import isclose
from typing import Protocol

from engines.inspection.score import payoffs_text, plain_number
from engines.inspection.snapshot import Line, Node, Revisit, Visit, move_of
from engines.model.game import Position
from engines.rules import CHANCE

LONGEST_PATH_TEXT = 26  # characters
LONGEST_LINE = 12  # moves


class HasPosition(Protocol):
    """A search, or the root of its tree."""

    @property
    def position(self) -> Position: ...


class HasRoles(Protocol):
    """A search."""

    def role_at(self, position: Position) -> str: ...


def role_of(search: HasRoles, node: Node) -> str:
    """MAX, MIN or chance: who chooses at this node."""
    return search.role_at(node.position)


def leaf_text(position: Position) -> str:
    """What is in a textbook leaf's box. Empty for any other position."""
    if (payoff := position.payoff) is None:
        return ""
    return (
        payoffs_text(position.separate_payoffs)[1:-1] if position.separate_payoffs else plain_number(payoff)
    )


def count_of(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def percent(share: float) -> str:
    """Never rounded to all or nothing."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


def share_text(share: float) -> str:
    """For a label, where a share that is nearly nothing must not pass for 1%."""
    return "<1%" if 0 < share < 0.01 else f"{share:.0%}"


def with_prior(text: str, prior: float | None) -> str:
    """As in "not tried, prior 4%"."""
    return text if prior is None else f"{text}, prior {percent(prior)}"


def listed(items: Iterable[object], conjunction: str = "and") -> str:
    """As in "9, 10 and 11"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def duration(seconds: float) -> str:
    return (
        f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.0f} ms" if seconds >= 0.001 else "< 1 ms"
    )


def odds(probability: float) -> str:
    fraction = Fraction(probability).limit_denominator(10_000)
    return str(fraction) if isclose(fraction, probability) else f"{probability:.12g}"


def last_moves(node: Node) -> str:
    """The moves from the root to a node or, if they are many, the last of them."""
    names = [each.last_move_name for each in islice(node.position.ancestry(), len(node.path))][::-1]
    if len(", ".join(names)) <= LONGEST_PATH_TEXT:
        return ", ".join(names)
    while len(names) > 1 and len(", ".join(names)) > LONGEST_PATH_TEXT - 3:
        names.pop(0)
    return f"… {', '.join(names)}"


def line_from(position: Position, line: Line) -> str:
    """The moves or, if they are many, the first of them."""
    names = ", ".join(position.name_line(line[:LONGEST_LINE]))
    return f"{names}, …" if len(line) > LONGEST_LINE else names


def move_list(names: Sequence[str]) -> str:
    """As --moves reads them."""
    return (", " if any(" " in name for name in names) else " ").join(names)


def side_at(node: Node) -> str:
    """Whose turn it is."""
    return node.position.sides[node.position.to_move]


def move_name(node: Node, visit: Visit) -> str:
    return spoken(node.position.after(move_of(visit)))


def visit_name(node: Node) -> str:
    """The move that leads to a node and, if this is not its first visit, which it is."""
    visit = node.path[-1]
    return f"{node.name} · visit {visit.number}" if isinstance(visit, Revisit) else node.name


def spoken(position: Position) -> str:
    """The move that led to a position, as a sentence names it."""
    return position.game.spoken_move(position) if position.last_move_name else "the root"


def spoken_node(node: Node) -> str:
    """The move that led to the root was played in the game, and is no part of the search."""
    return spoken(node.position) if node.path else "the root"


def what_is_below(node: Node) -> str:
    """Such as "7 moves", for a closed node. A bare +7 would read as a score."""
    return count_of(node.child_count, "outcome" if node.position.to_move == CHANCE else "move")


def chooser_at(search: HasRoles, node: Node) -> str:
    """The side to move with its role, such as "Red (MIN)"."""
    side, role = side_at(node), role_of(search, node)
    return side if side == role else f"{side} ({role})"


def place_of(search: HasPosition, node: Node) -> str:
    if node.path and not search.position.game.textbook_style:
        return f"after {last_moves(node)}"
    return f"at {spoken_node(node)}"


def amount(value: float) -> str:
    """A total, to three decimals and with commas. A game's own number needs `score.plain_number`."""
    return f"{round(value, 3) + 0:,.10g}".replace("-", "−")


def max_side(search: HasPosition) -> str:
    """The side whose viewpoint the scores take."""
    return search.position.sides[search.position.max_player]
