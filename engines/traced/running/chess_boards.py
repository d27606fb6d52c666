"""The boards of the python-chess library."""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from typing import Any

import chess

from engines.errors import InputError
from engines.games.chess.board import KING, PAWN, new_move
from engines.model.game import Position
from engines.traced.running.forms import BoardForm, Reader, Step

Key = tuple[int, ...]  # the squares of White, of Black, and of each kind of piece, as in our own state


def _key(board: chess.Board) -> Key:
    black, white = board.occupied_co
    return white, black, board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings


class ChessForm(BoardForm):
    def reader(self, value: Any) -> Reader | None:
        return _key if isinstance(value, chess.Board) else None

    def step(self, before: Key, after: Key, side: int) -> Step | None:
        left, reached = before[side] & ~after[side], after[side] & ~before[side]
        if left.bit_count() == 2 and left & before[KING]:  # castling
            left, reached = left & before[KING], reached & after[KING]
        if left.bit_count() != 1 or reached.bit_count() != 1 or after[1 - side] & ~before[1 - side]:
            return None
        kind = next(kind for kind in range(PAWN, KING + 1) if before[kind] & left)
        new_kind = next(kind for kind in range(PAWN, KING + 1) if after[kind] & reached)
        promotion = new_kind if new_kind != kind else 0
        return Step(new_move(left.bit_length() - 1, reached.bit_length() - 1, kind, promotion))

    def moves_in(self, answer: Any, position: Position) -> Iterator[tuple[Hashable, int]]:
        if isinstance(answer, chess.Move | str):
            with suppress(InputError):
                yield "move", position.game.read_move(position, str(answer))


def library_board(position: Position) -> chess.Board:
    """With the moves that led to it, which a search needs to see a repetition."""
    first, *later = position.lineage()
    board = chess.Board(first.text)
    for each in later:
        board.push_san(each.last_move_name)
    return board
