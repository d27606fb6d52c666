from collections import Counter
from csv import DictReader
from random import Random

import chess
import pytest

from engines.algorithms.perft import count_sequences
from engines.bits import count_of
from engines.games.chess import rules
from engines.games.chess.bitboards import BIT, H8, set_of, slide, squares_in
from engines.games.chess.board import MOVE_NUMBER
from engines.games.chess.notation import GAME
from engines.random_numbers import Generator, seed_generator
from engines.rules import DRAW, FIRST, FORCING, ONGOING, SECOND

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PAWN_RACE = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"
PROMOTIONS = "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1"
MOST_MOVES = "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1"
STARTS = (chess.STARTING_FEN, KIWIPETE, PAWN_RACE, PROMOTIONS)


def after(moves, fen=""):
    return GAME.play_moves(GAME.read_position(fen), moves)


def names(position, moves=None):
    return [GAME.write_move(position, move) for move in (position.moves if moves is None else moves)]


def forcing(position):
    buffer = [0] * rules.MAX_MOVES
    return buffer[: rules.forcing_moves(position.state, buffer)]


def referee_result(board):
    if board.is_checkmate():
        return SECOND if board.turn else FIRST
    drawn = board.is_stalemate() or board.is_insufficient_material() or board.halfmove_clock >= 100
    return DRAW if drawn or board.is_repetition(3) else ONGOING


@pytest.mark.parametrize("seed", range(12))
def test_a_random_game_agrees_with_python_chess(seed):
    random, fen = Random(seed), STARTS[seed % len(STARTS)]
    position, board = GAME.read_position(fen), chess.Board(fen)
    while True:
        assert position.text == board.fen()
        assert GAME.read_position(position.text).state == position.state  # the key too
        assert all(-(2**63) <= slot < 2**63 for slot in position.state) and 0 <= position.key < 2**63
        assert position.winner == referee_result(board)
        assert rules.must_respond(position.state) == board.is_check()
        if position.is_over:
            break
        assert sorted(names(position)) == sorted(map(board.san, board.legal_moves))
        position = position.after(random.choice(position.moves))
        board.push_san(position.last_move_name)


@pytest.mark.parametrize(
    ("fen", "depth", "count"),
    [(chess.STARTING_FEN, 5, 4_865_609), (KIWIPETE, 4, 4_085_603), (PAWN_RACE, 5, 674_624)],
)
def test_perft(fen, depth, count):
    assert count_sequences(GAME.read_position(fen), depth)[0] == count


def test_perft_of_the_reference_positions(reference_data):
    with (reference_data / "chess" / "perft_standard.tsv").open(encoding="utf-8") as file:
        cases = [
            (row["fen"], int(row["depth"]), int(row["nodes"])) for row in DictReader(file, delimiter="\t")
        ]
    for line in (reference_data / "chess" / "perftsuite.epd").read_text(encoding="utf-8").splitlines():
        fen, *counts = line.split(";")
        cases += [(fen, int(depth[1:]), int(nodes)) for depth, nodes in map(str.split, counts)]
    cases = [case for case in cases if case[2] < 500_000]
    assert len(cases) > 600
    for fen, depth, nodes in cases:
        assert count_sequences(GAME.read_position(fen), depth)[0] == nodes, (fen, depth)


def test_the_position_with_the_most_moves():
    assert len(set(GAME.read_position(MOST_MOVES).moves)) == 218


def test_h8_is_a_square_like_any_other():
    assert BIT[63] == H8
    for squares in ([63], [0, 63], [62, 63], list(range(64)), []):
        assert squares_in(set_of(squares)) == squares
        assert count_of(set_of(squares)) == len(squares)
    assert squares_in(slide(60, 0, set_of([58, 63]))) == [58, 59, 61, 62, 63]


@pytest.mark.parametrize(
    ("fen", "moves", "verdict"),
    [
        ("", "f3 e5 g4 Qh4", "Black wins: checkmate"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", "Draw: stalemate"),
        ("", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "Draw: threefold repetition"),
        ("", "d4 Nc6 Nc3 Nb8 Nb1 Nc6 Nc3 Nb8 Nb1", "Draw: threefold repetition"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra2", "Draw: fifty moves with no capture or pawn move"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8", "White wins: checkmate"),
        ("7k/8/8/8/8/8/r7/K6N w - -", "Kxa2", "Draw: insufficient material"),
        ("5b1k/8/8/8/8/8/r7/K1B5 w - -", "Kxa2", "Draw: insufficient material"),
    ],
)
def test_endings(fen, moves, verdict):
    assert after(moves, fen).verdict == verdict


@pytest.mark.parametrize("pieces", ["4b2k/8/8/8/8/8/8/K1B5", "7k/8/8/8/8/8/8/KNN5", "6nk/8/8/8/8/8/8/KB6"])
def test_play_goes_on_while_a_mate_is_possible(pieces):
    assert not GAME.read_position(pieces).is_over


def test_a_lost_castling_right_makes_a_new_position():
    shuffle = "Rg1 Rg8 Rh1 Rh8 "
    assert not after("Nf3 Nf6 " + 2 * shuffle).is_over
    assert after("Nf3 Nf6 " + 2 * shuffle + "Rg1 Rg8").winner == DRAW


@pytest.mark.parametrize(
    ("fen", "usable"),
    [
        ("4k3/2p5/8/1P6/8/8/8/K7 b - -", True),
        ("4k3/2p5/8/KP5r/8/8/8/8 b - -", False),  # both pawns would leave the rank
        ("1r2k3/2p5/8/1P6/8/8/8/1K6 b - -", False),
        ("4k3/2p5/8/1P6/3K4/8/8/8 b - -", True),  # it answers the pawn's check
    ],
)
def test_en_passant_changes_the_key_only_if_it_can_be_played(fen, usable):
    position = after("c5", fen)
    without = GAME.read_position(position.text.replace("c6", "-"))
    assert ("bxc6" in names(position)) == usable
    assert (position.key != without.key) == usable


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("4k3/8/2p5/3p4/8/8/3Q4/4K3 w - -", []),
        ("4k3/8/8/3p4/8/8/3Q4/4K3 w - -", ["Qxd5"]),
        ("3rk3/8/8/3p4/8/8/3R4/4K3 w - -", []),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", ["Rxd5"]),
        ("4k3/8/2p5/3n4/8/1B6/8/4K3 w - -", ["Bxd5"]),
        ("8/8/4k3/3p4/8/1B6/3R4/4K3 w - -", ["Bxd5+", "Rxd5"]),
        ("1n2k3/P7/8/8/8/8/8/4K3 w - -", ["a8=Q", "axb8=Q+"]),
        ("4k3/8/8/1Pp5/8/8/8/4K3 w - c6", ["bxc6"]),
    ],
)
def test_exchange_evaluation_finds_the_losing_captures(fen, expected):
    position = GAME.read_position(fen)
    kept = [move for move in forcing(position) if not rules.loses_exchange(position.state, move)]
    assert sorted(names(position, kept)) == expected
    assert forcing(position)


@pytest.mark.parametrize("fen", STARTS)
def test_a_quiet_move_takes_nothing_gives_no_check_and_is_far_from_promoting(fen):
    position, random = GAME.read_position(fen), Random(fen)
    while not position.is_over and position.state[MOVE_NUMBER] < 25:
        board = chess.Board(position.text)
        for move in position.moves:
            theirs = chess.Move.from_uci(GAME.spell_move(move))
            is_far = board.piece_type_at(theirs.from_square) != chess.PAWN or 16 <= theirs.to_square < 48
            is_quiet = is_far and not (board.is_capture(theirs) or board.gives_check(theirs))
            assert rules.is_quiet(position.state, move) == is_quiet or board.is_castling(theirs), theirs
        position = position.after(random.choice(position.moves))


def checks(position):
    buffer = [0] * rules.MAX_MOVES
    return buffer[: rules.add_checks(position.state, buffer, 0)]


@pytest.mark.parametrize(
    ("fen", "expected"),
    [
        ("4k3/8/8/8/8/8/R7/6K1 w - -", ["Ra8+", "Re2+"]),
        ("4k3/1b6/8/8/8/8/R7/6K1 w - -", ["Re2+"]),  # the bishop would take it on a8
        ("4k3/8/8/8/8/8/8/r2R2K1 w - -", []),  # on e1 or d8 the rook would be lost
        ("4k3/8/8/4p3/6N1/8/R7/6K1 w - -", ["Nf6+", "Ra8+"]),
    ],
)
def test_quiescence_is_offered_the_checks_that_lose_nothing(fen, expected):
    position = GAME.read_position(fen)
    assert sorted(names(position, checks(position))) == expected


def test_every_check_offered_is_legal_quiet_and_a_check():
    chooser, found = Random(4), 0
    for fen in STARTS * 3:
        position = GAME.read_position(fen)
        while not position.is_over and len(position.lineage()) < 80:
            for move in [] if rules.must_respond(position.state) else checks(position):
                assert move in position.moves and move not in forcing(position)
                assert rules.must_respond(position.after(move).state)
                found += 1
            position = position.after(chooser.choice(position.moves))
    assert found > 100


@pytest.mark.parametrize(
    ("fen", "faces_attack"),
    [
        ("6k1/5ppp/8/7Q/8/8/8/K7 b - -", True),
        ("6k1/5ppp/8/7Q/8/8/8/K7 w - -", False),
        ("6k1/5ppp/8/8/8/8/4Q3/K7 b - -", False),
        ("6k1/P4ppp/8/8/8/8/8/K7 b - -", True),
        ("6k1/8/8/8/8/8/6p1/K7 w - -", True),
        ("6k1/8/8/8/8/6p1/8/K7 w - -", False),
    ],
)
def test_a_queen_that_bears_on_the_king_or_a_pawn_about_to_promote_is_an_attack(fen, faces_attack):
    assert rules.faces_attack(GAME.read_position(fen).state) == faces_attack


def test_a_capture_that_loses_material_waits_behind_checks_and_quiet_moves():
    position = GAME.read_position("4k3/8/2p5/3p4/8/8/3Q4/4K3 w - -")
    capture, quiet, check = (
        rules.move_priority(position.state, GAME.read_move(position, name)) for name in ("Qxd5", "Qd1", "Qe2")
    )
    assert capture < quiet < check < FORCING


def test_the_most_valuable_victim_and_least_valuable_attacker_come_first():
    position = GAME.read_position("7k/8/2r1q3/3P4/8/8/4R3/K7 w - -")
    priorities = {
        GAME.write_move(position, move): rules.move_priority(position.state, move) for move in position.moves
    }
    assert sorted(priorities, key=priorities.get, reverse=True)[:3] == ["dxe6", "Rxe6", "dxc6"]
    assert all(
        priority >= 0 and (priority >= FORCING) == ("x" in name) for name, priority in priorities.items()
    )


@pytest.mark.parametrize(
    "fen", [KIWIPETE, PROMOTIONS, "4k3/8/8/1Pp5/3K4/8/8/7R w - c6", "4k3/8/8/8/7b/3n4/R7/4K3 w - -"]
)
def test_a_playout_draws_every_legal_move_about_equally(fen):
    position, generator, scratch = GAME.read_position(fen), Generator(), [0] * rules.MAX_MOVES
    seed_generator(generator, 1)
    draws = range(100 * len(position.moves))
    counts = Counter(rules.random_move(position.state, scratch, generator) for _ in draws)
    assert counts.keys() == set(position.moves)
    assert all(60 < count < 140 for count in counts.values())
