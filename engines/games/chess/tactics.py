"""Move ordering and static exchange evaluation: what a move is worth, without searching it."""

from engines.bits import first_of, without_first
from engines.games.chess.bitboards import (
    BETWEEN,
    BIT,
    KING_ATTACKS,
    PAWN_ATTACKS,
    RANKS,
    SQUARES,
    file_of,
    rank_of,
)
from engines.games.chess.board import (
    KING,
    KNIGHT,
    NOTHING,
    PAWN,
    QUEEN,
    TO_MOVE,
    VALUE,
    WHITE,
    attackers,
    attacks_from,
    kind_at,
    kind_moved,
    king_square,
    new_move,
    occupied_squares,
    origin_of,
    promotion_of,
    square_taken,
    target_of,
)
from engines.games.chess.moves import keeps_king_safe
from engines.rules import FORCING, MoveBuffer, State
from engines.structs import not_inlined

# From 0 in a corner to 6 in the centre.
CENTRALITY = tuple(
    min(file_of(square), 7 - file_of(square)) + min(rank_of(square), 7 - rank_of(square))
    for square in SQUARES
)
# By kind and square: what a piece attacks on an empty board.
LINES = tuple(tuple(attacks_from(square, kind, 0) for square in SQUARES) for kind in range(KING))
INTO_DANGER, BAD_CAPTURE, ORDINARY, ESCAPE, CHECK = range(1, 6)


def victim_of(state: State, move: int) -> int:
    return kind_at(state, square_taken(state, target_of(move), kind_moved(move)))


def guess_priority(state: State, move: int) -> int:
    """Most valuable victim first, taken by the least valuable attacker; then checks; then escapes.

    Quiet moves get only a few ranks, so that among equals the search's own history decides.
    """
    origin, target, kind = origin_of(move), target_of(move), kind_moved(move)
    gain = VALUE[victim_of(state, move)] + (VALUE[QUEEN] if promotion_of(move) == QUEEN else 0)
    if gain:
        return BAD_CAPTURE if loses_material(state, move) else FORCING + 10 * gain - kind
    if promotion_of(move):
        return 0
    if kind in (PAWN, KING):
        return ORDINARY
    side = state[TO_MOVE]
    enemy_pawns = state[PAWN] & state[1 - side]
    if PAWN_ATTACKS[side][target] & enemy_pawns:
        return INTO_DANGER
    if checks_from(state, target, kind):
        return CHECK
    return ESCAPE if PAWN_ATTACKS[side][origin] & enemy_pawns else ORDINARY


def nears_promotion(state: State, move: int) -> bool:
    """Whether a pawn moves to one of the last two ranks."""
    rank = rank_of(target_of(move))
    return kind_moved(move) == PAWN and (rank >= 6 if state[TO_MOVE] == WHITE else rank <= 1)


def has_dangerous_piece(state: State, side: int) -> bool:
    """A pawn that is about to promote, or a queen that attacks a square next to the enemy king."""
    queens, near_king = state[QUEEN] & state[side], KING_ATTACKS[king_square(state, 1 - side)]
    while queens:
        if attacks_from(first_of(queens), QUEEN, occupied_squares(state)) & near_king:
            return True
        queens = without_first(queens)
    return bool(state[PAWN] & state[side] & RANKS[6 if side == WHITE else 1])


def gives_check(state: State, move: int) -> bool:
    """With the piece that moves, or by uncovering another. Castling and en passant are not looked into."""
    side, origin, target, kind = state[TO_MOVE], origin_of(move), target_of(move), kind_moved(move)
    king = king_square(state, 1 - side)
    if LINES[QUEEN][king] & BIT[origin]:
        occupied = occupied_squares(state) ^ BIT[origin] | BIT[target]
        if attackers(state, king, side, occupied):
            return True
    if kind == PAWN:
        return bool(PAWN_ATTACKS[side][target] & BIT[king])
    return kind != KING and checks_from(state, target, kind)


def checks_from(state: State, target: int, kind: int) -> bool:
    """Whether a knight, bishop, rook or queen on `target` would attack the enemy king."""
    king = king_square(state, 1 - state[TO_MOVE])
    return bool(LINES[kind][king] & BIT[target]) and not BETWEEN[king][target] & occupied_squares(state)


@not_inlined
def list_safe_checks(state: State, moves: MoveBuffer, count: int) -> int:
    """Add the quiet moves by which a piece gives check and is not simply lost."""
    side, occupied = state[TO_MOVE], occupied_squares(state)
    king = king_square(state, 1 - side)
    for kind in range(KNIGHT, KING):
        pieces = state[kind] & state[side]
        checking = attacks_from(king, kind, occupied) & ~occupied if pieces else 0
        while pieces and checking:
            origin, pieces = first_of(pieces), without_first(pieces)
            targets = attacks_from(origin, kind, occupied) & checking if LINES[kind][origin] & checking else 0
            while targets:
                target, targets = first_of(targets), without_first(targets)
                move = new_move(origin, target, kind, NOTHING)
                if not loses_material(state, move) and keeps_king_safe(state, origin, target, kind):
                    moves[count] = move
                    count += 1
    return count


@not_inlined
def loses_material(state: State, move: int) -> bool:
    """Whether the mover ends up behind if both sides go on capturing on that square, cheapest piece first."""
    mover, target, exposed = state[TO_MOVE], target_of(move), kind_moved(move)
    balance = VALUE[victim_of(state, move)]
    if balance >= VALUE[exposed] or exposed == KING:
        return False
    side, occupied = 1 - mover, occupied_squares(state) ^ BIT[origin_of(move)]
    # A side captures only while it is not content with the balance as it stands.
    while (balance < 0) == (side == mover):
        takers = attackers(state, target, side, occupied)
        if not takers:
            break
        balance += VALUE[exposed] if side == mover else -VALUE[exposed]
        exposed = PAWN
        while not takers & state[exposed]:
            exposed += 1
        side, occupied = 1 - side, occupied ^ BIT[first_of(takers & state[exposed])]
    return balance < 0
