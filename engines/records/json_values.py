"""Checks on the values in a saved game's JSON. Each raises UnreadableError with the field's name."""

from collections.abc import Mapping
from typing import Any, TypeVar

from engines.errors import UnreadableError

LARGEST_COUNT = 10**12  # of steps or nodes: more than a day's search
LARGEST_SEED = 2**64
LONGEST_STRING = 2_000  # a move, a name, a player or a tag; a start has the limit of any position
KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}

T = TypeVar("T")


def required(data: Mapping[str, Any], name: str, kind: type[T]) -> T:
    if name not in data:
        raise UnreadableError(f'"{name}" is missing')
    return checked(data[name], name, kind)


def checked(value: object, name: str, kind: type[T]) -> T:
    if type(value) is not kind:  # to `isinstance`, true is a whole number
        raise UnreadableError(f'"{name}" must be {KINDS[kind]}')
    if isinstance(value, str) and len(value) > LONGEST_STRING:
        raise UnreadableError(f'"{name}" is longer than the limit of {LONGEST_STRING:,} characters')
    return value


def count(value: object, name: str, highest: int, lowest: int = 0) -> int:
    if not lowest <= (whole := checked(value, name, int)) <= highest:
        raise UnreadableError(f'"{name}" must be from {lowest:,} to {highest:,}')
    return whole


def number(value: object, name: str, lowest: int) -> float:
    real = value if type(value) is int else checked(value, name, float)
    if not lowest <= real <= LARGEST_COUNT:
        raise UnreadableError(f'"{name}" must be from {lowest:,} to {LARGEST_COUNT:,}')
    return float(real)
