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

from engines.games.chess import weights
from engines.games.chess.notation import GAME
from engines.games.chess.tactics import CENTRALITY
from engines.games.chess.terms import MATERIAL, POSITIONAL
from tests.engines.games.terms import assert_terms, total
from tests.engines.helpers import random_game

VALUE = {PAWN: 1, KNIGHT: 3, BISHOP: 3, ROOK: 5, QUEEN: 9, KING: 39}
ENDINGS = (
    "8/5k2/8/8/3K4/8/8/R6Q w",
    "7r/8/8/3k4/8/8/1K6/8 b",
    "8/7p/8/3k4/8/8/8/KNN5 w",
    "kb6/8/8/8/8/8/7P/K7 w",
)
POSITIONS = [position for seed in range(6) for position in random_game(GAME, seed)[seed:-1:13]]
POSITIONS += map(GAME.read_position, ENDINGS)


def weight(table, kind):
    return table[kind + 1]  # python-chess counts the kinds from 1, and Plyscope from 2


def pieces(board, colour, *kinds):
    return {square: kind for kind in kinds or VALUE for square in board.pieces(kind, colour)}


def blended(board, early, late):
    shares = {KNIGHT: 1, BISHOP: 1, ROOK: 2, QUEEN: 4}
    phase = min(24, sum(shares.get(piece.piece_type, 0) for piece in board.piece_map().values()))
    return early * phase + late * (24 - phase)  # in 24ths


def pawn_attacks(board, colour):
    return {at for pawn in pieces(board, colour, PAWN) for at in board.attacks(pawn) if 8 <= at < 56}


# The functions below are for White; Black's turn comes on a mirrored board.


def material(board, colour=chess.WHITE):
    pair = weights.BISHOP_PAIR * (len(pieces(board, colour, BISHOP)) > 1)
    values = [
        (weight(weights.PIECE_VALUES, kind), [square]) for square, kind in pieces(board, colour).items()
    ]
    return total([*values, (pair, [])])


def placement(board):
    scores = [
        (
            blended(board, weight(weights.EARLY_SQUARES, kind)[at], weight(weights.LATE_SQUARES, kind)[at]),
            [at],
        )
        for at, kind in pieces(board, chess.WHITE).items()
    ]
    if any(map(square_rank, pieces(board, chess.WHITE, QUEEN))):
        minors = pieces(board, chess.WHITE, KNIGHT, BISHOP)
        scores += [(blended(board, weights.EARLY_QUEEN, 0), [at]) for at in minors if square_rank(at) == 0]
    score, squares = total(scores)
    return score // 24, squares


def activity(board):
    own, scores = pieces(board, chess.WHITE), [(weights.TEMPO * board.turn, [])]
    for square, kind in pieces(board, chess.WHITE, KNIGHT, BISHOP, ROOK, QUEEN).items():
        room = len(set(board.attacks(square)) - own.keys() - pawn_attacks(board, chess.BLACK))
        scores.append(
            (weight(weights.MOBILITY, kind) * (room - weight(weights.USUAL_MOBILITY, kind)), [square])
        )
        on_file = {
            board.color_at(at) for at in SquareSet(board.pawns) if square_file(at) == square_file(square)
        }
        if kind == ROOK and chess.WHITE not in on_file:
            scores.append((weights.HALF_OPEN_FILE if on_file else weights.OPEN_FILE, [square]))
    for square, kind in pieces(board, chess.BLACK, KNIGHT, BISHOP, ROOK, QUEEN).items():
        attackers = [at for at in board.attackers(chess.WHITE, square) if own[at] != PAWN or square < 56]
        scores.append(
            (
                weights.THREAT * any(VALUE[own[at]] < VALUE[kind] for at in attackers),
                [square],
            )
        )
    return total(scores)


def pawns(board):
    own, enemy, scores = pieces(board, chess.WHITE, PAWN), pieces(board, chess.BLACK, PAWN), []
    passers, passed, escort = set(), 0, 0
    for pawn in own:
        file, rank = square_file(pawn), square_rank(pawn)
        doubled = any(square_file(at) == file and at > pawn for at in own)
        scores += [
            (weights.SUPPORTED * (pawn in pawn_attacks(board, chess.WHITE)), [pawn]),
            (weights.ISOLATED * all(abs(square_file(at) - file) != 1 for at in own), [pawn]),
            (weights.DOUBLED * doubled, [pawn]),
        ]
        if not doubled and not any(
            abs(square_file(at) - file) <= 1 and square_rank(at) > rank for at in enemy
        ):
            passers.add(pawn)
            passed += weights.PASSED[rank] * (2 if board.piece_at(pawn + 8) else 3) // 3
            near, far = (square_distance(board.king(colour), pawn + 8) for colour in chess.COLORS)
            escort += weights.PASSED_ESCORT[rank] * (far - near)
    score, squares = total(scores)
    return score + blended(board, passed // 2, passed + escort) // 24, squares | passers


def king_safety(board):
    king, scores = board.king(chess.WHITE), []
    middle, rank = min(max(square_file(king), 1), 6), square_rank(king)
    for file in (middle - 1, middle, middle + 1):
        ahead = [square_rank(at) - rank for at in pieces(board, chess.WHITE, PAWN) if square_file(at) == file]
        if 1 not in ahead:
            cost = weights.SHIELD_ADVANCED if max(ahead, default=0) > 0 else weights.NO_SHIELD
            scores.append((cost, [king, chess.square(file, min(rank + 1, 7))]))
    if board.has_castling_rights(chess.WHITE):
        scores = [(weights.MAY_CASTLE, [king])]
    siege = []
    for square, kind in pieces(board, chess.WHITE, KNIGHT, BISHOP, ROOK, QUEEN).items():
        if attacked := board.attacks(square) & board.attacks(board.king(chess.BLACK)):
            siege.append((weight(weights.KING_PRESSURE, kind) * len(attacked), [square, *attacked]))
    pressure, besieging = total(siege)
    pressure = min(pressure * len(siege), weights.MAX_PRESSURE) // (
        1 if pieces(board, chess.WHITE, QUEEN) else 2
    )
    score, squares = total([*scores, (pressure, besieging)])
    return blended(board, score, 0) // 24, squares if blended(board, 1, 0) else set()


def mating(board):
    (own_material, army), (their_material, _) = material(board), material(board, chess.BLACK)
    lead, kinds = own_material - their_material, [board.piece_type_at(square) for square in army]
    if lead <= 0 or (PAWN in kinds and their_material):
        return 0, set()
    if PAWN not in kinds and (lead < weights.WINNING_LEAD or kinds == [KNIGHT, KNIGHT]):
        return -lead * 7 // 8, army
    if lead < weights.WINNING_LEAD or pieces(board, chess.BLACK, PAWN) or set(kinds) == {PAWN}:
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
        weights.TO_CORNER * (6 - CENTRALITY[hunted])
        + weights.TO_EDGE * (3 - min(file, rank, 7 - file, 7 - rank))
        + weights.OWN_KING_CENTRAL * CENTRALITY[hunter]
        + weights.ROOM_DENIED * (64 - room)
        + weights.KINGS_CLOSER * (7 - square_distance(hunter, hunted))
        + weights.KINGS_IN_LINE * (14 - chess.square_manhattan_distance(hunter, hunted))
    )
    return score, {hunter, hunted, *(fence for fence in rooms if rooms[fence] == room)}


def plain_positional(position, side):
    board = chess.Board(position.text).mirror() if side else chess.Board(position.text)
    terms = [term(board) for term in (material, placement, activity, pawns, king_safety, mating)]
    return [(score, set(map(chess.square_mirror, squares)) if side else squares) for score, squares in terms]


def plain_material(position, side):
    board = chess.Board(position.text)
    return [total((VALUE[kind], [at]) for at in board.pieces(kind, not side)) for kind in VALUE]


def test_material():
    assert_terms(MATERIAL, POSITIONS, plain_material)


def test_positional():
    assert_terms(POSITIONAL, POSITIONS, plain_positional)
