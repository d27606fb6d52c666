"""A state and a move as people describe them: pieces on numbered squares, and the squares a move visits."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from engines.games.checkers.board import STEPS, bit_of, number_of, numbers_in
from engines.games.checkers.rules import (
    BLACK,
    KINGS,
    WHITE,
    hops_in,
    origin_of,
    pieces_of,
    route_of,
    target_of,
)
from engines.rules import State

SIDES = ("Black", "White")


class Piece(NamedTuple):
    side: int
    is_king: bool


def pieces_on(state: State) -> dict[int, Piece]:
    """The piece on each occupied square."""
    kings = numbers_in(state[KINGS])
    return {
        number: Piece(side, number in kings)
        for side in (BLACK, WHITE)
        for number in numbers_in(pieces_of(state, side))
    }


@lru_cache(maxsize=4096)
def path_of(move: int) -> tuple[int, ...]:
    """The square that a move starts from, and each one that it lands on."""
    bits = [origin_of(move)]
    for hops_left in reversed(range(hops_in(move))):
        bits.append(bits[-1] + 2 * STEPS[route_of(move) >> 2 * hops_left & 3])
    if not hops_in(move):
        bits.append(target_of(move))
    return tuple(number_of(bit) for bit in bits)


def jumped_squares(path: Sequence[int]) -> list[int]:
    """The squares that a path, or the start of one, jumps over."""
    hops = pairwise(bit_of(number) for number in path)
    return [number_of((start + end) // 2) for start, end in hops if end - start not in STEPS]
