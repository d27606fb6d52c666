"""Checkers positions in the FEN of Portable Draughts Notation: `B:W26,27:B22,K5`."""

import re

from engines.errors import IllegalError, UnreadableError, quoted
from engines.games.checkers.board import HOME_ROWS, NUMBERS, squares
from engines.games.checkers.pieces import SIDES, Piece, pieces_on
from engines.games.checkers.rules import BLACK, CLOCK_LIMIT, MAX_PIECES, TO_MOVE, WHITE, new_state
from engines.rules import State

LETTERS = ("B", "W")


def write_fen(state: State) -> str:
    pieces = pieces_on(state).items()
    black, white = (
        ",".join(
            f"K{number}" if piece.is_king else str(number) for number, piece in pieces if piece.side == side
        )
        for side in (BLACK, WHITE)
    )
    return f"{LETTERS[state[TO_MOVE]]}:W{white}:B{black}"


def read_fen(text: str) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """The state, and a notice for each man that was crowned because it stood on the far row.

    Also reads a whole `[FEN "…"]` tag, ranges such as `1-12`, and the counters `:H0:F1`.
    """
    bare = text.upper().removeprefix("[FEN").strip('"]. \t\r\n')
    turn, *fields = (field.strip() for field in bare.split(":"))
    contents = {field[:1]: field[1:].strip() for field in fields}
    counters = [contents[letter] for letter in contents if letter in ("H", "F")]
    if (
        turn not in LETTERS
        or len(contents) != len(fields)
        or contents.keys() - {"H", "F"} != set(LETTERS)
        or not all(re.fullmatch(r"[0-9]{1,5}", counter) for counter in counters)
    ):
        raise UnreadableError(
            f"{quoted(text)} is not a checkers position: write the side to move, White's squares "
            "and Black's, as in B:W26,27:B22,K5"
        )
    pieces: dict[int, Piece] = {}
    notices = []
    for side, letter in enumerate(LETTERS):
        for number, is_king in _read_squares(contents[letter]):
            if number in pieces:
                raise IllegalError(f"there are two pieces on square {number}")
            is_on_far_row = bool(squares(number) & HOME_ROWS[1 - side])
            if is_on_far_row and not is_king:
                notices.append(f"{SIDES[side]}'s man on {number} is on the far row, so it is crowned")
            pieces[number] = Piece(side, is_king or is_on_far_row)
    quiet_plies = min(int(contents.get("H", 0)), CLOCK_LIMIT)
    return _checked_state(pieces, LETTERS.index(turn), quiet_plies), tuple(notices)


def check_number(number: int) -> int:
    if number not in NUMBERS:
        raise UnreadableError(f"there is no square {number}; they run from 1 to {NUMBERS[-1]}")
    return number


def _read_squares(text: str) -> list[tuple[int, bool]]:
    """Each square in a list, and whether its piece is a king."""
    found: list[tuple[int, bool]] = []
    for item in re.findall(r"[^\s,;]+", " ".join(text.split()).replace("K ", "K")):
        parts = re.fullmatch(r"(K?)([0-9]{1,4})(?:-([0-9]{1,4}))?", item)
        if parts is None:
            raise UnreadableError(f"{quoted(item)} is not a square: write 22 for a man, or K22 for a king")
        first, last = check_number(int(parts[2])), check_number(int(parts[3] or parts[2]))
        if first > last:
            raise UnreadableError(f"the range {quoted(item)} runs backwards")
        found += [(number, bool(parts[1])) for number in range(first, last + 1)]
    return found


def _checked_state(pieces: dict[int, Piece], mover: int, quiet_plies: int) -> tuple[int, ...]:
    owned = [
        squares(*(number for number in pieces if pieces[number].side == side)) for side in (BLACK, WHITE)
    ]
    kings = squares(*(number for number in pieces if pieces[number].is_king))
    for side, name in enumerate(SIDES):
        if (count := owned[side].bit_count()) > MAX_PIECES:
            raise IllegalError(f"{name} has {count} pieces; the most is {MAX_PIECES}")
    if not owned[1 - mover]:
        raise IllegalError(f"{SIDES[1 - mover]} has no pieces, and so cannot have made the last move")
    return new_state(owned[BLACK], owned[WHITE], kings, mover, quiet_plies)
