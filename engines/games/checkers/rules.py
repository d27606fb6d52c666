"""The rules of checkers (English draughts), on the bitboards of `board`.

A move holds the bit that it starts from, the bit that it ends on, and its route. The route of a
plain step is 1, and each hop of a jump appends two bits for its direction. So the same capture by
two routes is two moves, and a king that jumps round to its own square still has a route.
"""

from random import Random

from engines.games.checkers.board import BITS, BOARD, END_ROWS, STEPS, above, below, lowest_bit
from engines.random_numbers import Generator, random_below
from engines.rules import DRAW, FIRST, FORCING, ONGOING, SECOND, MoveBuffer, MutableState, State

BLACK, WHITE = FIRST, SECOND
# The slots of a state. The two players' pieces swap slots at every move; KINGS holds both players'.
NEXT_MOVER, LAST_MOVER, KINGS, TO_MOVE, QUIET_PLIES, KEY = range(6)
STATE_SIZE = 6
MAX_PIECES = 12
# Twelve kings have at most 48 steps. A jump keeps to one of four lattices of eight squares, and trying
# every way to fill a lattice gives at most 17 routes.
MAX_MOVES = 4 * 17
DRAWN_BY_REPETITION = True
CLOCK_LIMIT = 80  # 40 moves each with no capture and no man moved

TARGET_SHIFT, ROUTE_SHIFT, SQUARE_MASK = 6, 12, 63
NO_HOPS = 1

# Zobrist's keys: a position's key is the XOR of one random number for each piece, by side, rank and square.
_random = Random("checkers")
PIECE_KEYS = tuple(_random.getrandbits(63) for _ in range(2 * 2 * BITS))
WHITE_TO_MOVE_KEY = _random.getrandbits(63)


def piece_key(side: int, is_king: int, bit: int) -> int:
    return PIECE_KEYS[4 * bit + 2 * side + is_king]


def new_state(black: int, white: int, kings: int, side: int, quiet_plies: int = 0) -> tuple[int, ...]:
    pieces, position_key = (black, white), WHITE_TO_MOVE_KEY * side
    for owner in (BLACK, WHITE):
        for bit in range(BITS):
            if pieces[owner] >> bit & 1:
                position_key ^= piece_key(owner, kings >> bit & 1, bit)
    return pieces[side], pieces[1 - side], kings, side, quiet_plies, position_key


def new_move(origin: int, target: int, route: int) -> int:
    return origin | target << TARGET_SHIFT | route << ROUTE_SHIFT


def origin_of(move: int) -> int:
    return move & SQUARE_MASK


def target_of(move: int) -> int:
    return move >> TARGET_SHIFT & SQUARE_MASK


def route_of(move: int) -> int:
    return move >> ROUTE_SHIFT


def hops_in(move: int) -> int:
    return route_of(move).bit_length() >> 1


def to_move(state: State) -> int:
    return state[TO_MOVE]


def key(state: State) -> int:
    return state[KEY]


def reversible_plies(state: State) -> int:
    return state[QUIET_PLIES]


def pieces_of(state: State, side: int) -> int:
    return state[NEXT_MOVER] if side == state[TO_MOVE] else state[LAST_MOVER]


def empty_squares(state: State) -> int:
    return BOARD ^ (state[NEXT_MOVER] | state[LAST_MOVER])


def pieces_by_direction(pieces: int, kings: int, side: int) -> tuple[int, int]:
    """Those of a side's pieces that may go down the board, and those that may go up it."""
    return (pieces & kings, pieces) if side == BLACK else (pieces, pieces & kings)


def steppers(state: State) -> int:
    """The mover's pieces that have an empty square to step to."""
    down, up = pieces_by_direction(state[NEXT_MOVER], state[KINGS], state[TO_MOVE])
    empty = empty_squares(state)
    return down & above(empty) | up & below(empty)


def jumpers(state: State) -> int:
    """The mover's pieces that can capture."""
    down, up = pieces_by_direction(state[NEXT_MOVER], state[KINGS], state[TO_MOVE])
    enemy, empty = state[LAST_MOVER], empty_squares(state)
    downwards = (empty << 4 & enemy) << 4 | (empty << 5 & enemy) << 5
    upwards = (empty >> 4 & enemy) >> 4 | (empty >> 5 & enemy) >> 5
    return down & downwards | up & upwards


def winner(state: State) -> int:
    if not steppers(state) and not jumpers(state):
        return 1 - state[TO_MOVE]
    return DRAW if state[QUIET_PLIES] >= CLOCK_LIMIT else ONGOING


def legal_moves(state: State, moves: MoveBuffer) -> int:
    """In the order of their squares' numbers."""
    return list_jumps(state, moves) if jumpers(state) else list_steps(state, moves)


def directions_from(state: State, bit: int) -> tuple[int, int]:
    """The range of indexes into STEPS that the mover's piece on this square may use."""
    if state[KINGS] >> bit & 1:
        return 0, 4
    return (2, 4) if state[TO_MOVE] == BLACK else (0, 2)


def holds(squares: int, bit: int) -> bool:
    return bit >= 0 and squares >> bit & 1 == 1


def list_steps(state: State, moves: MoveBuffer) -> int:
    pieces, empty, count = steppers(state), empty_squares(state), 0
    while pieces:
        origin = lowest_bit(pieces)
        pieces &= pieces - 1
        first, end = directions_from(state, origin)
        for direction in range(first, end):
            target = origin + STEPS[direction]
            if holds(empty, target):
                moves[count] = new_move(origin, target, NO_HOPS)
                count += 1
    return count


def list_jumps(state: State, moves: MoveBuffer) -> int:
    pieces, count = jumpers(state), 0
    while pieces:
        count = add_jumps_from(state, lowest_bit(pieces), moves, count)
        pieces &= pieces - 1
    return count


def add_jumps_from(state: State, origin: int, moves: MoveBuffer, count: int) -> int:
    """Walk every route, depth first. The route itself is the stack: its last hop says how to go back.

    A man keeps a man's directions throughout, so reaching the far row ends its move.
    """
    enemy, empty = state[LAST_MOVER], empty_squares(state) | 1 << origin
    first, end = directions_from(state, origin)
    at, route, direction = origin, NO_HOPS, first
    just_landed = False
    while direction < end or route != NO_HOPS:
        if direction < end:
            step = STEPS[direction]
            direction += 1
            if holds(enemy, at + step) and holds(empty, at + 2 * step):
                enemy ^= 1 << at + step
                at, route = at + 2 * step, route << 2 | direction - 1
                direction, just_landed = first, True
        else:
            if just_landed:  # and found no way on, so the jump is complete
                moves[count] = new_move(origin, at, route)
                count += 1
            step = STEPS[route & 3]
            enemy ^= 1 << at - step
            direction, just_landed = (route & 3) + 1, False
            at, route = at - 2 * step, route >> 2
    return count


def random_move(state: State, moves: MoveBuffer, generator: Generator) -> int:
    """Every legal move is as likely as any other, but plain steps are counted without being listed."""
    if jumpers(state):
        return moves[random_below(generator, list_jumps(state, moves))]
    down, up = pieces_by_direction(state[NEXT_MOVER], state[KINGS], state[TO_MOVE])
    empty = empty_squares(state)
    movers = (down & empty << 5, down & empty << 4, up & empty >> 4, up & empty >> 5)  # as in STEPS
    one = movers[0].bit_count()
    two = one + movers[1].bit_count()
    three = two + movers[2].bit_count()
    index = random_below(generator, three + movers[3].bit_count())
    direction = (index >= one) + (index >= two) + (index >= three)
    pieces = movers[direction]
    for _ in range(index - (0, one, two, three)[direction]):
        pieces &= pieces - 1
    origin = lowest_bit(pieces)
    return new_move(origin, origin + STEPS[direction], NO_HOPS)


def play(state: MutableState, move: int) -> None:
    side, kings, enemy = state[TO_MOVE], state[KINGS], state[LAST_MOVER]
    origin, target, route = origin_of(move), target_of(move), route_of(move)
    was_king = kings >> origin & 1
    is_king = was_king | END_ROWS >> target & 1  # a man can reach no end row but the far one
    change = WHITE_TO_MOVE_KEY ^ piece_key(side, was_king, origin) ^ piece_key(side, is_king, target)
    state[QUIET_PLIES] = state[QUIET_PLIES] + 1 if was_king and route == NO_HOPS else 0

    at = target
    while route != NO_HOPS:
        step = STEPS[route & 3]
        taken = at - step
        change ^= piece_key(1 - side, kings >> taken & 1, taken)
        enemy ^= 1 << taken
        kings &= ~(1 << taken)
        at, route = taken - step, route >> 2

    state[NEXT_MOVER], state[LAST_MOVER] = enemy, state[NEXT_MOVER] ^ 1 << origin ^ 1 << target
    state[KINGS] = kings ^ was_king << origin ^ is_king << target
    state[TO_MOVE] = 1 - side
    state[KEY] ^= change


def move_priority(state: State, move: int) -> int:
    """The longest jumps first; among plain steps, a crowning first and leaving the home row last."""
    if route_of(move) != NO_HOPS:
        return FORCING + hops_in(move)
    origin = origin_of(move)
    if state[KINGS] >> origin & 1:
        return 1
    return 1 + (END_ROWS >> target_of(move) & 1) - (END_ROWS >> origin & 1)


def forcing_moves(state: State, moves: MoveBuffer) -> int:
    return list_jumps(state, moves)


def must_respond(state: State) -> bool:
    return jumpers(state) != 0
