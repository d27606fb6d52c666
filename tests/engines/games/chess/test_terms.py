"""Each term's number and squares, against a recomputation with python-chess."""

import chess
from chess import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    SquareSet,
    square_distance,
    square_file,
    square_rank,
)

from engines.games.chess.evaluation import mating as mop_up
from engines.games.chess.evaluation import weights
from engines.games.chess.evaluation.phases import parts_of
from engines.games.chess.evaluation.terms import MATERIAL, POSITIONAL
from engines.games.chess.notation import GAME
from engines.games.chess.tactics import CENTRALITY
from tests.engines.games.terms import assert_terms, total
from tests.engines.helpers import random_game

VALUE = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 39}
ENDINGS = (
    "8/5k2/8/8/3K4/8/8/R6Q w",
    "7r/8/8/3k4/8/8/1K6/8 b",
    "8/7p/8/3k4/8/8/8/KNN5 w",
    "kb6/8/8/8/8/8/7P/K7 w",
    "kb6/p7/8/8/8/8/6PP/KB6 w",
    "k7/p7/8/8/8/8/6PP/K7 b",
    "6k1/5ppp/8/1P4NQ/8/8/8/1R4K1 w",
)
POSITIONS = [position for seed in range(6) for position in random_game(GAME, seed)[seed:-1:13]]
POSITIONS += map(GAME.read_position, ENDINGS)


def pieces(board, colour, *kinds):
    return {square: kind for kind in kinds or VALUE for square in board.pieces(kind, colour)}


def blended(board, pairs):
    shares = {KNIGHT: 1, BISHOP: 1, ROOK: 3, QUEEN: 6}
    phase = min(32, sum(shares.get(piece.piece_type, 0) for piece in board.piece_map().values()))
    early, late = (sum(parts_of(each)[part] for each in pairs) for part in (0, 1))
    return (early * phase + late * (32 - phase)) // 32


def attacks(board, colour, *kinds):
    """A pawn's attacks on the last rank do not count."""
    owners = pieces(board, colour, *kinds).items()
    return {at for square, kind in owners for at in board.attacks(square) if kind != PAWN or 8 <= at < 56}


# The functions below are for White; Black's turn comes on a mirrored board. Python-chess counts kinds from 1.


def material(board):
    army = pieces(board, chess.WHITE, PAWN, KNIGHT, BISHOP, ROOK, QUEEN)
    pair = weights.BISHOP_PAIR * (len(pieces(board, chess.WHITE, BISHOP)) > 1)
    pairs = [pair, *(weights.PIECE_VALUES[kind - 1] for kind in army.values())]
    others = SquareSet(board.occupied & ~board.pawns & ~board.kings)
    shades = {sum(divmod(at, 8)) % 2 for at in others}
    are_opposite = sorted(board.piece_at(at).symbol() for at in others) == ["B", "b"] and len(shades) == 2
    per_pawn = weights.OPPOSITE_BISHOPS * are_opposite if others else weights.PAWN_ENDING
    per_pawn += weights.ROOK_ENDING * ({board.piece_type_at(at) for at in others} == {ROOK})
    count = len(pieces(board, chess.WHITE, PAWN))
    pairs += [weights.WITH_PAWNS[kind - 1] * (count - 5) for kind in army.values() if kind != PAWN]
    return blended(board, [*pairs, per_pawn * count]), set(army)


def placement(board):
    own, pairs = pieces(board, chess.WHITE), []
    is_queen_out = any(map(square_rank, pieces(board, chess.WHITE, QUEEN)))
    for at, kind in own.items():
        rank, file = divmod(at, 8)
        pairs.append(weights.SQUARE_VALUES[kind - 1][4 * rank + min(file, 7 - file)])
        if kind not in (PAWN, KING):
            near, far = (square_distance(at, board.king(colour)) for colour in chess.COLORS)
            pairs.append(weights.FROM_OWN_KING[kind - 1] * (near - 3))
            pairs.append(weights.FROM_ENEMY_KING[kind - 1] * (far - 5))
        if kind in (KNIGHT, BISHOP):
            pairs.append(weights.BEHIND_PAWN * (rank > 0 and own.get(at + 8) == PAWN))
            pairs.append(weights.EARLY_QUEEN * (is_queen_out and rank == 0))
            pairs.append(weights.OUTPOST * (rank >= 4 and at in attacks(board, chess.WHITE, PAWN)))
    steps = [square_distance(board.king(chess.WHITE), at) - 1 for at in pieces(board, chess.WHITE, PAWN)]
    return blended(board, [*pairs, weights.KING_FAR_FROM_PAWNS * min(steps, default=0)]), set(own)


def activity(board):
    officers, pairs = pieces(board, chess.WHITE, KNIGHT, BISHOP, ROOK, QUEEN), [weights.TEMPO * board.turn]
    unsafe = pieces(board, chess.WHITE).keys() | attacks(board, chess.BLACK, PAWN)
    for square, kind in officers.items():
        room = len(set(board.attacks(square)) - unsafe)
        pairs.append(weights.MOBILITY[kind - 1] * (room - {KNIGHT: 4, QUEEN: 10}.get(kind, 5)))
        pairs.append(weights.CRAMPED[kind - 1] * max(0, 3 - room))
        on_file = {board.color_at(at) for at in SquareSet(board.pawns) if at % 8 == square % 8}
        if kind == ROOK and chess.WHITE not in on_file:
            pairs.append(weights.HALF_OPEN_FILE if on_file else weights.OPEN_FILE)
        if kind == BISHOP:
            colours = [sum(divmod(at, 8)) % 2 for at in pieces(board, chess.WHITE, PAWN)]
            pairs.append(weights.BAD_BISHOP * colours.count(sum(divmod(square, 8)) % 2))
    return blended(board, pairs), set(officers)


def threats(board):
    found, guarded, by_their_pawns = [], attacks(board, chess.BLACK), attacks(board, chess.BLACK, PAWN)
    steps = {at + 8 for at in pieces(board, chess.WHITE, PAWN) if at < 40 and not board.piece_at(at + 8)}
    steps = {at for at in steps - by_their_pawns if at in attacks(board, chess.WHITE) or at not in guarded}
    for square, kind in pieces(board, chess.BLACK, PAWN, KNIGHT, BISHOP, ROOK, QUEEN).items():
        attackers = [each for each in VALUE if square in attacks(board, chess.WHITE, each)]
        if attackers and not (kind == PAWN and square in by_their_pawns):
            found.append((weights.THREAT[attackers[0] - 1][kind - 1], square))
            found.append((weights.UNGUARDED[kind - 1] * (square not in guarded), square))
        if kind != PAWN and steps & set(SquareSet(chess.BB_PAWN_ATTACKS[chess.BLACK][square])):
            found.append((weights.AFTER_PAWN_STEP, square))
    for square in SquareSet(board.occupied & ~board.pawns & ~board.kings):
        without = board.copy()
        without.remove_piece_at(square)
        king = board.king(chess.BLACK)
        if without.attackers(chess.WHITE, king) - board.attackers(chess.WHITE, king):
            found.append((weights.PINNED, square))
    return blended(board, [pair for pair, _ in found]), {square for _, square in found}


def pawns(board):
    own, enemy, found = pieces(board, chess.WHITE, PAWN), pieces(board, chess.BLACK, PAWN), []
    for pawn in own:
        file, rank = square_file(pawn), square_rank(pawn)
        neighbours = [at for at in own if abs(square_file(at) - file) == 1]
        doubled = any(square_file(at) == file and at > pawn for at in own)
        is_opposed = any(abs(square_file(at) - file) <= 1 and square_rank(at) > rank for at in enemy)
        is_free = not board.piece_at(pawn + 8) and pawn + 8 not in attacks(board, chess.BLACK)
        near, far = (square_distance(board.king(colour), pawn + 8) for colour in chess.COLORS)
        stops = attacks(board, chess.BLACK) | pieces(board, chess.BLACK).keys()
        next_back = next(filter(None, map(board.piece_at, range(pawn - 8, -1, -8))), None)
        passed = weights.PASSED[rank] + weights.FREE_TO_ADVANCE[rank] * is_free
        passed += weights.FREE_TO_PROMOTE[rank] * stops.isdisjoint(range(pawn + 8, 64, 8))
        passed += weights.OWN_KING_FAR[rank] * (near - 3) + weights.ENEMY_KING_FAR[rank] * (far - 3)
        passed += weights.ROOK_BEHIND * (next_back == chess.Piece(ROOK, chess.WHITE))
        passed += weights.KING_IN_FRONT * rank * (board.king(chess.BLACK) in range(pawn, 64, 8))
        is_left_behind = neighbours and min(map(square_rank, neighbours)) > rank
        backward = is_left_behind and pawn + 8 in attacks(board, chess.BLACK, PAWN)
        facts = [
            (weights.BACKWARD, backward),
            (weights.EXPOSED, (backward or not neighbours) and enemy.keys().isdisjoint(range(pawn, 64, 8))),
            (weights.SUPPORTED[rank], rank - 1 in map(square_rank, neighbours)),
            (weights.SIDE_BY_SIDE[rank], rank in map(square_rank, neighbours)),
            (weights.ISOLATED, not neighbours),
            (weights.DOUBLED, doubled),
            (passed, not (doubled or is_opposed)),
        ]
        found += [(pair, pawn) for pair, holds in facts if holds]
    return blended(board, [pair for pair, _ in found]), {square for _, square in found}


def king_safety(board):
    king, their_king = map(board.king, chess.COLORS)
    middle, rank, pairs, squares = min(max(square_file(king), 1), 6), square_rank(king), [], {king}
    for file in (middle - 1, middle, middle + 1):
        ahead = [at for at in pieces(board, chess.WHITE, PAWN) if at % 8 == file and square_rank(at) > rank]
        pairs.append(weights.SHIELD[min(square_rank(min(ahead)) - rank, 3) if ahead else 0])
        squares.update(ahead)
    if board.has_castling_rights(chess.WHITE):
        pairs, squares = [weights.MAY_CASTLE], {king}
    their_rank, their_middle = square_rank(their_king), min(max(square_file(their_king), 1), 6)
    for file in () if board.has_castling_rights(chess.BLACK) else range(their_middle - 1, their_middle + 2):
        coming = [at for at in pieces(board, chess.WHITE, PAWN) if at % 8 == file and at // 8 < their_rank]
        pairs.append(weights.STORM[min(their_rank - max(coming) // 8, 4) if coming else 0])
        squares.update(coming)
    siege = []
    for square, kind in pieces(board, chess.WHITE, KNIGHT, BISHOP, ROOK, QUEEN).items():
        if attacked := board.attacks(square) & board.attacks(their_king):
            siege.append(weights.KING_PRESSURE[kind - 1] * len(attacked))
            squares.update([square, *attacked])
    pairs.append(sum(siege) * min(len(siege), 4) * (2 if pieces(board, chess.WHITE, QUEEN) else 1))
    unsafe = pieces(board, chess.WHITE).keys() | attacks(board, chess.BLACK)
    for kind in (KNIGHT, BISHOP, ROOK, QUEEN):
        from_king = board.copy()
        from_king.set_piece_at(their_king, chess.Piece(kind, chess.BLACK))
        checks = attacks(board, chess.WHITE, kind) & set(from_king.attacks(their_king)) - unsafe
        pairs.append(weights.SAFE_CHECK[kind - KNIGHT] * bool(checks))
        squares |= checks
    protected = (
        attacks(board, chess.WHITE, PAWN, KNIGHT, BISHOP, ROOK, KING) - pieces(board, chess.WHITE).keys()
    )
    beside_king = set(board.attacks(their_king)) - attacks(
        board, chess.BLACK, PAWN, KNIGHT, BISHOP, ROOK, QUEEN
    )
    checks = attacks(board, chess.WHITE, QUEEN) & protected & beside_king
    pairs.append(weights.SAFE_CHECK[-1] * bool(checks))
    if queens := pieces(board, chess.WHITE, QUEEN):
        blockers = board.pawns | board.occupied_co[chess.BLACK]
        lines = chess.BaseBoard(None)
        lines.set_piece_map({at: chess.Piece(QUEEN, chess.BLACK) for at in SquareSet(blockers)})
        pairs.append(weights.OPEN_TO_QUEEN * len(lines.attacks(their_king) - blockers))
        weak = set(board.attacks(their_king)) & attacks(board, chess.WHITE)
        weak -= attacks(board, chess.BLACK, PAWN, KNIGHT, BISHOP, ROOK)
        pairs.append(weights.WEAK_SQUARES[min(len(weak), 3)])
        squares |= weak
    squares.update(checks, queens)
    return blended(board, pairs), squares


def mating(board):
    (own_material, army), (their_material, _) = material(board), material(board.mirror())
    lead, kinds = own_material - their_material, [board.piece_type_at(square) for square in army]
    pawns_ahead = sum(
        VALUE[each.piece_type] * (1 if each.color else -1) for each in board.piece_map().values()
    )
    if lead <= 0 or (PAWN in kinds and their_material):
        return 0, set()
    if PAWN not in kinds and (pawns_ahead < mop_up.WINNING_LEAD or kinds == [KNIGHT, KNIGHT]):
        return -lead * 7 // 8, army
    if pawns_ahead < mop_up.WINNING_LEAD or pieces(board, chess.BLACK, PAWN) or set(kinds) == {PAWN}:
        return 0, set()
    hunter, hunted = map(board.king, chess.COLORS)

    def is_inside(square, fence):
        lines = [
            (line(square) - line(fence), line(hunted) - line(fence)) for line in (square_file, square_rank)
        ]
        return all(here * king > 0 or king == 0 for here, king in lines)

    rooms = {
        at: sum(is_inside(each, at) for each in chess.SQUARES)
        for at in pieces(board, chess.WHITE, ROOK, QUEEN)
    }
    room, (rank, file) = min(rooms.values(), default=64), divmod(hunted, 8)
    score = (
        mop_up.TO_CORNER * (6 - CENTRALITY[hunted])
        + mop_up.TO_EDGE * (3 - min(file, rank, 7 - file, 7 - rank))
        + mop_up.OWN_KING_CENTRAL * CENTRALITY[hunter]
        + mop_up.ROOM_DENIED * (64 - room)
        + mop_up.KINGS_CLOSER * (7 - square_distance(hunter, hunted))
        + mop_up.KINGS_IN_LINE * (14 - chess.square_manhattan_distance(hunter, hunted))
    )
    return score, {hunter, hunted, *(fence for fence in rooms if rooms[fence] == room)}


def plain_positional(position, side):
    board = chess.Board(position.text).mirror() if side else chess.Board(position.text)
    terms = [term(board) for term in (material, placement, activity, threats, pawns, king_safety, mating)]
    return [(score, set(map(chess.square_mirror, squares)) if side else squares) for score, squares in terms]


def plain_material(position, side):
    board = chess.Board(position.text)
    return [total((VALUE[kind], [at]) for at in board.pieces(kind, not side)) for kind in VALUE]


def test_material():
    assert_terms(MATERIAL, POSITIONS, plain_material)


def test_positional():
    assert_terms(POSITIONAL, POSITIONS, plain_positional)
