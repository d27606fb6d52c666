"""Finds the legal moves: first where each piece can reach, then whether that leaves its king safe."""

from engines.bits import count_of, first_of, without_first
from engines.games.chess.bitboards import (
    BETWEEN,
    BISHOP_LINES,
    BIT,
    EVERYWHERE,
    PAWN_ATTACKS,
    RANKS,
    ROOK_LINES,
)
from engines.games.chess.board import (
    BISHOP,
    CASTLING,
    EN_PASSANT,
    FORWARD,
    KING,
    KNIGHT,
    NOTHING,
    PAWN,
    QUEEN,
    ROOK,
    TO_MOVE,
    attackers,
    attacks_from,
    castling_rook,
    checkers,
    kind_moved,
    king_square,
    new_move,
    occupied_squares,
    origin_of,
    square_taken,
)
from engines.random_numbers import Generator, random_below
from engines.rules import MoveBuffer, State
from engines.structs import not_inlined

HOME_RANK = (RANKS[0], RANKS[7])  # by side
PAWN_RANK = (RANKS[1], RANKS[6])
LAST_RANKS = RANKS[0] | RANKS[7]
PROMOTIONS = 4


def reach(state: State, origin: int, kind: int) -> int:
    """Where a piece of the side to move could go, if it did not matter that its king ended in check."""
    side, occupied = state[TO_MOVE], occupied_squares(state)
    if kind == PAWN:
        ahead = BIT[origin + FORWARD[side]] & ~occupied
        if BIT[origin] & PAWN_RANK[side] and ahead:
            ahead |= BIT[origin + 2 * FORWARD[side]] & ~occupied
        return ahead | PAWN_ATTACKS[side][origin] & (state[1 - side] | state[EN_PASSANT])
    targets = attacks_from(origin, kind, occupied) & ~state[side]
    return targets | castling_targets(state, origin) if kind == KING else targets


def castling_targets(state: State, king: int) -> int:
    """The squares up to the rook must be empty, and the king may neither leave nor cross an attacked one."""
    side, occupied = state[TO_MOVE], occupied_squares(state)
    rights, targets = state[CASTLING] & HOME_RANK[side], 0
    while rights:
        target, rights = first_of(rights), without_first(rights)
        rook, crossed = castling_rook(target)
        if not (
            BETWEEN[king][rook] & occupied
            or attackers(state, king, 1 - side, occupied)
            or attackers(state, crossed, 1 - side, occupied)
        ):
            targets |= BIT[target]
    return targets


def keeps_king_safe(state: State, origin: int, target: int, kind: int) -> bool:
    side = state[TO_MOVE]
    taken = BIT[square_taken(state, target, kind)]
    occupied = occupied_squares(state) & ~BIT[origin] & ~taken | BIT[target]
    king = target if kind == KING else king_square(state, side)
    return not attackers(state, king, 1 - side, occupied) & ~taken


def pinned_pieces(state: State, side: int) -> int:
    """The pieces that stand alone between a side's king and an enemy bishop, rook or queen."""
    king, pinned = king_square(state, side), 0
    in_line = state[1 - side] & (
        BISHOP_LINES[king] & (state[BISHOP] | state[QUEEN]) | ROOK_LINES[king] & (state[ROOK] | state[QUEEN])
    )
    while in_line:
        shields = BETWEEN[king][first_of(in_line)] & occupied_squares(state)
        if not without_first(shields):
            pinned |= shields
        in_line = without_first(in_line)
    return pinned


def evasion_targets(state: State) -> int:
    """Where a piece other than the king must land: in the way of a check, or on the checker."""
    checking = checkers(state)
    if not checking:
        return EVERYWHERE
    if without_first(checking):
        return 0
    return checking | BETWEEN[king_square(state, state[TO_MOVE])][first_of(checking)]


@not_inlined
def list_moves(state: State, moves: MoveBuffer, quiet_too: bool) -> int:
    """Write the captures and promotions, followed by the other moves if those are wanted."""
    side = state[TO_MOVE]
    answers = evasion_targets(state)
    # No other piece can expose its king by moving, except en passant.
    risky = pinned_pieces(state, side) | state[KING]
    count = forcing_count = 0
    for kind in range(PAWN, KING + 1):
        en_passant = state[EN_PASSANT] if kind == PAWN else 0
        promoting = LAST_RANKS if kind == PAWN else 0
        forcing = state[1 - side] | en_passant | promoting
        wanted = (EVERYWHERE if kind == KING else answers | en_passant) & (
            EVERYWHERE if quiet_too else forcing
        )
        pieces = state[kind] & state[side]
        while pieces:
            origin, pieces = first_of(pieces), without_first(pieces)
            targets = reach(state, origin, kind) & wanted
            doubtful = EVERYWHERE if BIT[origin] & risky else en_passant
            while targets:
                target, targets = first_of(targets), without_first(targets)
                if BIT[target] & doubtful and not keeps_king_safe(state, origin, target, kind):
                    continue
                if not BIT[target] & forcing:
                    moves[count] = new_move(origin, target, kind, NOTHING)
                    count += 1
                    continue
                promotes = BIT[target] & promoting
                for choice in range(PROMOTIONS if promotes else 1):
                    moves[count] = moves[forcing_count]  # the first quiet move makes room
                    moves[forcing_count] = new_move(
                        origin, target, kind, QUEEN - choice if promotes else NOTHING
                    )
                    count, forcing_count = count + 1, forcing_count + 1
    return count


@not_inlined
def can_move(state: State) -> bool:
    """Nearly always the first move tried is legal, so this is far quicker than listing them all."""
    for kind in range(PAWN, KING + 1):
        pieces = state[kind] & state[state[TO_MOVE]]
        while pieces:
            origin, pieces = first_of(pieces), without_first(pieces)
            targets = reach(state, origin, kind)
            while targets:
                if keeps_king_safe(state, origin, first_of(targets), kind):
                    return True
                targets = without_first(targets)
    return False


def pick_random_move(state: State, scratch: MoveBuffer, generator: Generator) -> int:
    """Any legal move, all equally likely. Moves are only counted, and just the one drawn is checked."""
    answers = evasion_targets(state) | state[EN_PASSANT]
    total = end = 0
    for kind in range(PAWN, KING + 1):
        pieces = state[kind] & state[state[TO_MOVE]]
        while pieces:
            origin, pieces = first_of(pieces), without_first(pieces)
            targets = reach(state, origin, kind) & (EVERYWHERE if kind == KING else answers)
            # Three numbers a piece: how many moves come before its own, the piece, and its targets.
            scratch[end], scratch[end + 1], scratch[end + 2] = total, new_move(origin, 0, kind, 0), targets
            total += count_of(targets) * (PROMOTIONS if kind == PAWN and targets & LAST_RANKS else 1)
            end += 3
    while True:
        number, entry = random_below(generator, total), end - 3
        while scratch[entry] > number:
            entry -= 3
        number, piece, targets = number - scratch[entry], scratch[entry + 1], scratch[entry + 2]
        origin, kind, promotion = origin_of(piece), kind_moved(piece), NOTHING
        if kind == PAWN and targets & LAST_RANKS:
            number, promotion = number // PROMOTIONS, KNIGHT + number % PROMOTIONS
        for _ in range(number):
            targets = without_first(targets)
        if keeps_king_safe(state, origin, first_of(targets), kind):
            return new_move(origin, first_of(targets), kind, promotion)
