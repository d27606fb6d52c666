"""GNU Backgammon's Position ID, such as 4HPwATDgc/ABMA for the start.

It holds the waiting side's 25 places and then those of the side on roll, each from its ace point to
the bar: a 1 bit for each checker and a 0 after each place, packed low bit first, in Base64.
"""

from base64 import b64decode, b64encode

from engines.errors import IllegalError
from engines.games.backgammon.board import BAR, CHECKERS, HOME, PLACES, TURN, checkers_on
from engines.rules import State

ID_BYTES = 10
ID_PATTERN = r"[A-Za-z0-9+/]{14}"


def write_id(state: State) -> str:
    sides = (1 - state[TURN], state[TURN])
    bits = "".join(
        "1" * checkers_on(state, side, place) + "0" for side in sides for place in range(1, PLACES)
    )
    return b64encode(int(bits[::-1], 2).to_bytes(ID_BYTES, "little")).decode().rstrip("=")


def read_id(text: str) -> tuple[list[int], list[int]]:
    """The checkers of the side on roll and of the other, from an ID that matches ID_PATTERN."""
    number = int.from_bytes(b64decode(text + "=="), "little")
    bits = f"{number:0{8 * ID_BYTES}b}"[::-1]
    counts = [len(run) for run in (bits + "0" * 2 * BAR).split("0")]
    waiting, on_roll = counts[:BAR], counts[BAR : 2 * BAR]
    check_counts(on_roll, waiting)
    if any(counts[2 * BAR :]):
        raise IllegalError("the ID has checkers left over after the last place on the board")
    return on_roll, waiting


def check_counts(on_roll: list[int], waiting: list[int]) -> None:
    for who, counts in (("the side on roll", on_roll), ("the side not on roll", waiting)):
        if sum(counts) > CHECKERS:
            raise IllegalError(f"{who} has {sum(counts)} checkers; the most is {CHECKERS}")
    for point in range(1, BAR):
        if on_roll[point - 1] and waiting[BAR - point - 1]:
            raise IllegalError(f"both sides have checkers on the {point} point of the side on roll")
    if not any(on_roll) and not any(waiting):
        raise IllegalError("neither side has any checkers")
    if all(counts[-1] and min(counts[:HOME]) >= 2 for counts in (on_roll, waiting)):
        raise IllegalError("both sides are on the bar against a closed board, so neither could ever move")
