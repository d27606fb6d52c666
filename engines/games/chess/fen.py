"""Between states and FEN, by way of python-chess. Impossible positions are refused here."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

import chess

from engines.bits import count_of, first_of
from engines.errors import IllegalError, UnreadableError, quoted
from engines.games.chess.bitboards import BIT, rank_of, squares_in
from engines.games.chess.board import (
    BLACK,
    CASTLING,
    EN_PASSANT,
    FORWARD,
    KING,
    KNIGHT,
    MOVE_NUMBER,
    PAWN,
    QUIET_PLIES,
    ROOK,
    STATE_SIZE,
    TO_MOVE,
    WHITE,
    attackers,
    checkers,
    king_square,
    occupied_squares,
)
from engines.games.chess.moves import LAST_RANKS
from engines.games.chess.pieces import SIDES, pieces_on, promoted_count
from engines.games.chess.rules import CASTLING_HOMES, set_en_passant, toggle
from engines.rules import State

HIGHEST_COUNT = 99_999
KIND_OFFSET = KNIGHT - chess.KNIGHT  # python-chess numbers the kinds in the same order, from 1
CASTLING_TARGETS = {"K": chess.G1, "Q": chess.C1, "k": chess.G8, "q": chess.C8}  # where the king lands
ROOK_FILES = str.maketrans("HAha", "KQkq")  # Shredder-FEN names a right by its rook's file
COMMON_OPCODE = r"(?:ac[dns]|am|bm|c[0-9e]|dm|eco|fmvn|hmvc|id|p[mv]|sm)$"
# The fields after the pieces: what each must look like, what that is in words, and its default.
FIELDS = (
    ("[wb]", "the side to move must be w or b", "w"),
    ("-|(?=.{1,4}$)(?!.*(.).*\\1)[KQkq]+", "the castling rights must be - or some of KQkq", "-"),
    ("-|[a-h][1-8]", "the en passant square must be - or a square", "-"),
    ("[0-9]{1,5}", f"the count of quiet plies must be from 0 to {HIGHEST_COUNT:,}", "0"),
    ("[0-9]{1,5}", f"the move number must be from 1 to {HIGHEST_COUNT:,}", "1"),
)


def read_fen(text: str) -> tuple[tuple[int, ...], tuple[str, ...]]:
    """The state, and a notice for each right that was dropped because it does not fit the board."""
    fen = _normalised(text)
    board = chess.Board(fen)
    state = _state_of(board)
    # Not `board.status()`: its flags differ between versions, and it refuses some well-known test positions.
    if fault := next(_faults(state), None):
        raise IllegalError(f"impossible position: {fault}")
    notices = _grant_castling(state, fen.split()[2]) + _grant_en_passant(state, board.ep_square)
    return tuple(state), tuple(notices)


def write_fen(state: tuple[int, ...]) -> str:
    return board_of(state).fen()


def board_of(state: tuple[int, ...]) -> chess.Board:
    """A board of the caller's own: python-chess changes one for a moment even to name a move."""
    return _shared_board(state).copy(stack=False)


@lru_cache(maxsize=256)
def _shared_board(state: tuple[int, ...]) -> chess.Board:
    board = chess.Board(None)
    for square, (side, kind) in pieces_on(state).items():
        board.set_piece_at(square, chess.Piece(kind - KIND_OFFSET, side == WHITE))
    board.turn = state[TO_MOVE] == WHITE
    board.castling_rights = sum(1 << CASTLING_HOMES[target][1] for target in squares_in(state[CASTLING]))
    board.ep_square = first_of(state[EN_PASSANT]) if state[EN_PASSANT] else None
    board.halfmove_clock, board.fullmove_number = state[QUIET_PLIES], state[MOVE_NUMBER]
    return board


def _state_of(board: chess.Board) -> list[int]:
    state = [0] * STATE_SIZE
    for square, piece in board.piece_map().items():
        toggle(state, WHITE if piece.color else BLACK, piece.piece_type + KIND_OFFSET, square)
    state[TO_MOVE] = WHITE if board.turn else BLACK
    state[QUIET_PLIES], state[MOVE_NUMBER] = board.halfmove_clock, board.fullmove_number
    return state


def _faults(state: State) -> Iterator[str]:
    """What makes a position impossible. Each test relies on those before it having found nothing."""
    for side, name in enumerate(SIDES):
        kings, pawns = (count_of(state[kind] & state[side]) for kind in (KING, PAWN))
        if kings != 1:
            yield f"{name} has {kings} kings" if kings else f"{name} has no king"
        if pawns > 8:
            yield f"{name} has {pawns} pawns"
        if pawns + promoted_count(state, side) > 8:  # MAX_MOVES depends on this
            yield f"{name} has more promoted pieces than missing pawns"
    if state[PAWN] & LAST_RANKS:
        yield f"there is a pawn on {chess.square_name(first_of(state[PAWN] & LAST_RANKS))}"

    mover, waiter, occupied = state[TO_MOVE], 1 - state[TO_MOVE], occupied_squares(state)
    if attackers(state, king_square(state, waiter), mover, occupied):
        yield f"{SIDES[waiter]} is in check, but {SIDES[mover]} is to move"
    if count_of(checkers(state)) > 2:
        yield "more than two pieces give check"


def _grant_castling(state: list[int], letters: str) -> list[str]:
    """Gives the rights that fit the board, and returns a notice for each of the others."""
    notices = []
    for letter in letters.strip("-"):
        side, target = WHITE if letter.isupper() else BLACK, CASTLING_TARGETS[letter]
        king, rook = CASTLING_HOMES[target]
        if king_square(state, side) == king and state[ROOK] & state[side] & BIT[rook]:
            state[CASTLING] |= BIT[target]
        else:
            homes = f"a king on {chess.square_name(king)} and a rook on {chess.square_name(rook)}"
            notices.append(f"{SIDES[side]}'s right to castle is dropped: it needs {homes}")
    return notices


def _grant_en_passant(state: list[int], skipped: int | None) -> list[str]:
    """Sets the square if it fits the board, or else returns a notice."""
    if skipped is None:
        return []
    waiter = 1 - state[TO_MOVE]
    if (
        rank_of(skipped) == (2 if waiter == WHITE else 5)
        and state[PAWN] & state[waiter] & BIT[skipped + FORWARD[waiter]]
        and not occupied_squares(state) & (BIT[skipped] | BIT[skipped - FORWARD[waiter]])
    ):
        set_en_passant(state, skipped)
        return []
    return [f"the en passant square is dropped: no pawn has just skipped {chess.square_name(skipped)}"]


def _normalised(text: str) -> str:
    """A full, well-formed FEN from one that may be short, in a PGN tag, or followed by EPD operations."""
    bare = re.sub(r'^\[?\s*fen\b[\s:]*"?|"?\s*\]$', "", " ".join(text.split()), flags=re.IGNORECASE)
    bare = "/".join(part.strip() for part in re.sub("[–—−]", "-", bare.replace("_", " ")).split("/"))
    placement, *fields = bare.partition(";")[0].split() or [""]
    # Operations follow the fourth field, or the counters that some programs put after it.
    end = 3 + len(list(takewhile(str.isdigit, fields[3:5])))
    operations = " ".join([*fields[end:], *bare.partition(";")[1:]])
    if len(fields) > end and _is_opcode(fields[end], end > 3, ";" in bare):
        del fields[end:]
    if len(fields) <= end:
        fields = _with_epd_counts(fields, operations)
    problem = _placement_problem(placement)
    if not problem and len(fields) > len(FIELDS):
        problem = f"it goes on after the move number, with {quoted(fields[len(FIELDS)])}"
    fields += [default for _, _, default in FIELDS[len(fields) :]]
    fields[0], fields[2] = fields[0].lower(), fields[2].lower()
    if re.fullmatch("[KQkqHAha-]{1,4}", fields[1]):  # some programs write a hyphen for each lost right
        fields[1] = fields[1].translate(ROOK_FILES).replace("-", "") or "-"
    for field, (pattern, demand, _) in zip(fields, FIELDS, strict=False):
        if not problem and not re.fullmatch(pattern, field):
            problem = f"{demand}, not {quoted(field)}"
    if problem:
        raise UnreadableError(f"{quoted(text)} is not a FEN: {problem}")
    fields[1] = "".join(sorted(fields[1]))
    return " ".join([placement, *fields])


def _is_opcode(word: str, is_after_counters: bool, has_semicolon: bool) -> bool:
    if word == "moves":  # as in UCI; to pass over them would give another position
        return False
    if has_semicolon:
        return word[0].isalpha()
    return bool(re.match(COMMON_OPCODE if is_after_counters else "[A-Za-z][A-Za-z0-9]", word))


def _with_epd_counts(fields: list[str], operations: str) -> list[str]:
    """Of an EPD line's operations, only the two that stand for a FEN's last fields concern the position."""
    unquoted = re.sub('"[^"]*"', "", operations)
    if re.search(r"(?:/[1-8pnbrqkPNBRQK]{1,8}){7}", unquoted):
        raise UnreadableError("the text holds more than one position")
    given = dict(re.findall(r"(?:^|[\s;])(hmvc|fmvn) +([^\s;]*)", unquoted))
    fields = fields + [default for _, _, default in FIELDS[len(fields) :]]
    return [*fields[:3], given.get("hmvc", fields[3]), given.get("fmvn", fields[4])]


def _placement_problem(placement: str) -> str:
    ranks = placement.split("/")
    if len(ranks) != 8:
        return f"it needs 8 ranks with / between them, and has {len(ranks)}"
    for number, rank in zip(range(8, 0, -1), ranks, strict=True):
        if stray := re.search("[^1-8pnbrqkPNBRQK]", rank):
            return f"{quoted(stray[0])} on rank {number} is neither a piece nor a count from 1 to 8"
        if (width := sum(int(each) if each.isdigit() else 1 for each in rank)) != 8:
            return f"rank {number} has {width} squares"
        if re.search("[1-8]{2}", rank):
            return f"rank {number} has two counts in a row"
    return ""
