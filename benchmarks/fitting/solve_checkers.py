"""Solves the endings of up to three kings against two, and rewrites checkers' `endgame.npz`.

    python -m benchmarks.fitting.solve_checkers

This is retrograde analysis. The positions where the defender has no move are won in 0 plies. Then, for
n = 1, 2, 3 …, a position is won in n plies if the attacker has a move to one that is already known to be
won, or if the defender has no other kind. Whatever is left at the end cannot be won.
"""

from typing import Any

import numpy as np

from engines.games.checkers import rules
from engines.games.checkers.endgame import (
    ATTACKER_TO_MOVE,
    COLUMNS,
    DEFENDER_TO_MOVE,
    FILE,
    MOST_ATTACKERS,
    MOST_DEFENDERS,
    NO_ROW,
    NO_WIN,
    ROW_OF_RANK,
    ROWS,
    index_of,
    placings,
    rank_of,
)
from engines.games.checkers.notation import GAME
from engines.games.checkers.rules import KINGS, LAST_MOVER, NEXT_MOVER
from engines.rules import MutableState
from engines.runtime.kernels import Source, best_kernel
from engines.structs import Ints, Rows, Struct, column, rows

ATTACKERS = tuple(placings(MOST_ATTACKERS))
DEFENDERS = tuple(kings for kings in placings(MOST_DEFENDERS) if ROW_OF_RANK[rank_of(kings, 0)] != NO_ROW)


class Tables(Struct):
    attacker_to_move: Ints = column("b", ROWS * COLUMNS)
    defender_to_move: Ints = column("b", ROWS * COLUMNS)
    states: Rows = rows(1, "state")
    moves: Rows = rows(1, "moves")


def mark_wins(tables: Tables, plies: int) -> int:
    """Marks the positions that are won in so many plies, and counts them."""
    attacker_moves, found = plies % 2 == 1, 0
    table = tables.attacker_to_move if attacker_moves else tables.defender_to_move
    for defenders in DEFENDERS:
        for attackers in ATTACKERS:
            index = index_of(attackers, defenders)
            is_open = attackers != 0 and attackers & defenders == 0 and table[index] == NO_WIN
            if is_open and is_won(tables, attackers, defenders, attacker_moves):
                table[index] = plies
                found += 1
    return found


def is_won(tables: Tables, attackers: int, defenders: int, attacker_moves: bool) -> bool:
    """As far as the tables know yet."""
    state, moves = tables.states[0], tables.moves[0]
    mover, waiter = (attackers, defenders) if attacker_moves else (defenders, attackers)
    set_up(state, mover, waiter)
    for index in range(rules.legal_moves(state, moves)):
        set_up(state, mover, waiter)
        rules.play(state, moves[index])
        if attacker_moves:
            if tables.defender_to_move[index_of(state[LAST_MOVER], state[NEXT_MOVER])] != NO_WIN:
                return True
        elif tables.attacker_to_move[index_of(state[NEXT_MOVER], state[LAST_MOVER])] == NO_WIN:
            return False
    return not attacker_moves


def set_up(state: MutableState, mover: int, waiter: int) -> None:
    state[NEXT_MOVER], state[LAST_MOVER], state[KINGS] = mover, waiter, mover | waiter


def main() -> None:
    kernel = best_kernel(Source(mark_wins, GAME.binding))
    tables = kernel.new(Tables)
    arrays: dict[str, Any] = {
        each.name: np.asarray(getattr(tables, each.name)) for each in (ATTACKER_TO_MOVE, DEFENDER_TO_MOVE)
    }
    for array in arrays.values():
        array[:] = NO_WIN
    plies = 0
    while found := kernel.run(tables, plies):
        print(f"won in {plies} plies: {found:,}", flush=True)
        plies += 1
    np.savez_compressed(FILE, version=ATTACKER_TO_MOVE.version, **arrays)


if __name__ == "__main__":
    main()
