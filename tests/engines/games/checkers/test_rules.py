import csv
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.algorithms.perft import count_sequences
from engines.errors import IllegalError, InputError, UnreadableError
from engines.games.checkers import rules
from engines.games.checkers.board import NUMBERS, place_of
from engines.games.checkers.notation import GAME
from engines.games.checkers.pieces import Piece, jumped_squares, path_of, pieces_on
from engines.random_numbers import Generator, seed_generator
from engines.rules import DRAW, FIRST, FORCING, ONGOING, SECOND
from engines.runtime.kernels import plain_kernel
from gameui.controller.play.picker import Picker

KING_LOOP = "B:W6,7,14,15,29:BK2,4"
TWO_ROUTES = "B:W6,7,14,15:B2"
TRIPLE_JUMP = "B:W6,15,24,29:B1,4"
KINGS_APART = "B:WK32:BK1"
NUMBER_AT = {place_of(number): number for number in NUMBERS}


def after(fen, moves=""):
    return GAME.play_moves(GAME.read_position(fen), moves)


def names(position):
    return [GAME.write_move(position, move) for move in position.moves]


def rows_of(reference_data, name):
    with (reference_data / "checkers" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


@st.composite
def positions(draw):
    """Pieces strewn anywhere, with many more kings and jumps than play would give."""
    random = Random(draw(st.integers(0, 2**32)))
    numbers = random.sample(NUMBERS, 24)
    black, white = (
        ",".join("K" * (n in far_row or random.random() < 0.4) + str(n) for n in own[: random.randint(1, 12)])
        for own, far_row in ((numbers[:12], range(29, 33)), (numbers[12:], range(1, 5)))
    )
    return GAME.read_position(f"{random.choice('BW')}:W{white}:B{black}")


def paths_by_geometry(position):
    """The legal moves, from rows and columns, with no bits."""
    pieces, side = pieces_on(position.state), position.to_move

    def neighbours(origin, at):
        column, row = place_of(at)
        for up in (1, -1) if pieces[origin].is_king else ((1, -1)[side],):
            for across in (1, -1):
                yield [NUMBER_AT.get((column + far * across, row + far * up)) for far in (1, 2)]

    def jumps(path, prey):
        longer = [
            full
            for over, onto in neighbours(path[0], path[-1])
            if over in prey and onto and (onto not in pieces or onto == path[0])
            for full in jumps((*path, onto), prey - {over})
        ]
        return longer or [path] * (len(path) > 1)

    own = {number for number in pieces if pieces[number].side == side}
    steps = [(n, to) for n in own for to, _ in neighbours(n, n) if to and to not in pieces]
    return sorted([path for n in own for path in jumps((n,), pieces.keys() - own)] or steps)


def test_perft_from_the_start():
    counts = [count_sequences(GAME.start(), depth)[0] for depth in range(1, 9)]
    assert counts == [7, 49, 302, 1469, 7361, 36768, 179740, 845931]
    assert count_sequences(GAME.start(), 5, plain_kernel)[0] == 7361


def test_reference_perft(reference_data):
    for row in rows_of(reference_data, "perft_start.tsv")[:9]:
        assert count_sequences(GAME.start(), int(row["depth"]))[0] == int(row["nodes"])
    for row in rows_of(reference_data, "perft_positions.tsv"):
        position = after(row["fen"])
        assert names(position) == row["moves"].split()
        for depth in range(1, 6):
            assert count_sequences(position, depth)[0] == int(row[f"d{depth}"]), row["name"]


def test_reference_moves_and_results(reference_data):
    rows = rows_of(reference_data, "checkers_moves.tsv")
    assert len(rows) == 250
    for row in rows:
        position = after(row["fen"])
        assert position.text == row["fen"]
        assert names(position) == row["moves"].split()
        assert [position.after_typed(name).text for name in names(position)] == row["results"].split()


@given(positions())
def test_moves_agree_with_plain_geometry(position):
    assert [path_of(move) for move in position.moves] == paths_by_geometry(position)
    assert position.winner == (ONGOING if position.moves else 1 - position.to_move)


@given(positions())
def test_a_move_shifts_one_piece_and_removes_those_jumped(position):
    for move in position.moves:
        expected, path, child = pieces_on(position.state), path_of(move), position.after(move)
        piece = expected.pop(path[0])
        for number in jumped_squares(path):
            assert expected.pop(number).side != piece.side
        expected[path[-1]] = Piece(piece.side, piece.is_king or place_of(path[-1])[1] in (0, 7))
        assert pieces_on(child.state) == expected
        assert child.key == after(child.text).key != position.key
        assert GAME.read_move(position, child.last_move_name) == move


@given(positions())
def test_exactly_the_jumps_are_forcing(position):
    jumps = [move for move in position.moves if jumped_squares(path_of(move))]
    buffer = [0] * rules.MAX_MOVES
    assert buffer[: rules.forcing_moves(position.state, buffer)] == jumps
    assert rules.must_respond(position.state) == bool(jumps)
    for move in position.moves:
        priority = rules.move_priority(position.state, move)
        assert priority >= FORCING if jumps else 0 <= priority < FORCING


@given(positions())
def test_clicks_reach_exactly_the_legal_moves(position):
    def reached(clicks):
        for square, move in GAME.next_clicks(position, clicks).items():
            yield from reached((*clicks, square)) if move is None else [move]

    assert sorted(reached(())) == sorted(position.moves)


@pytest.mark.parametrize("fen", ["start", "W:WK14,K19,22,29:B1,K4", KING_LOOP])
def test_random_moves_are_legal_and_equally_likely(fen):
    position, generator, buffer = after(fen), Generator(), [0] * rules.MAX_MOVES
    seed_generator(generator, 1)
    draws = 500 * len(position.moves)
    counts = Counter(rules.random_move(position.state, buffer, generator) for _ in range(draws))
    assert counts.keys() == set(position.moves)
    assert all(420 < count < 580 for count in counts.values())


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        pytest.param("B:W26,27:B22", "22x31", id="crowning ends the move"),
        pytest.param("B:W26,27:BK22", "22x31x24", id="a king jumps on from the far row"),
        pytest.param("B:W10:B14", "14-17 14-18", id="a man does not capture backwards"),
        pytest.param("B:W6,15,16:B1,12", "1x10x19 12x19", id="any capture may be chosen"),
        pytest.param(TWO_ROUTES, "2x9x18 2x11x18", id="two routes"),
        pytest.param(KING_LOOP, "2x9x18x11x2 2x11x18x9x2", id="round to its own square"),
        pytest.param("B:W13,20:BK9,K24", "9-5 9-6 9-14 24-19 24-27 24-28", id="no jump round the edge"),
    ],
)
def test_legal_moves(fen, moves):
    assert names(after(fen)) == moves.split()


def test_a_king_that_comes_full_circle_stays_on_the_board():
    assert after(KING_LOOP, "2x9x18x11x2").text == "W:W29:BK2,4"


@pytest.mark.parametrize(
    ("fen", "count"),
    [
        ("B:W6,7,8,14,15,16,22,23,24:BK25,K26,K27,K28", 34),
        ("B:WK29:BK1,K2,K3,K9,K10,K11,K17,K18,K19,K25,K26,K27", 41),
    ],
)
def test_crowded_positions_fit_the_buffer(fen, count):
    position = after(fen)
    assert len(set(position.moves)) == len(paths_by_geometry(position)) == count <= rules.MAX_MOVES


def test_a_side_that_cannot_move_loses():
    taken, blocked = after("B:W15:B10", "10x19"), after("B:W25,30:B21")
    assert (taken.winner, taken.verdict) == (FIRST, "Black wins: White has no pieces left")
    assert (blocked.winner, blocked.verdict) == (SECOND, "White wins: Black cannot move")


def test_the_third_repetition_draws():
    almost = after(KINGS_APART, "1-5 32-28 5-1 28-32 1-5 32-28 5-1")
    assert almost.winner == ONGOING
    assert almost.after_typed("28-32").verdict == "Draw: threefold repetition"


def test_forty_quiet_moves_each_draw():
    position, random, seen = after(KINGS_APART), Random(1), set()
    for _ in range(80):
        assert position.winner == ONGOING
        children = [position.after(move) for move in position.moves]
        calm = [child for child in children if not rules.must_respond(child.state)]
        position = min(calm, key=lambda child: (child.key in seen, random.random()))
        seen.add(position.key)
    assert position.verdict == "Draw: 40 moves each with no capture and no man moved"


@pytest.mark.parametrize(
    ("fen", "move", "winner"),
    [
        pytest.param("B:WK32:BK1,4:H79", "1-5", DRAW, id="a king steps"),
        pytest.param("B:WK32:BK1,4:H79", "4-8", ONGOING, id="a man steps"),
        pytest.param("B:W6,K32:BK1:H79", "1x10", ONGOING, id="a king captures"),
        pytest.param("B:W5:BK6:H79", "6-1", FIRST, id="a win comes before the draw"),
    ],
)
def test_the_eightieth_ply(fen, move, winner):
    assert after(fen, move).winner == winner


@pytest.mark.parametrize(
    "text",
    ["b:w27,26:bk5,22", "B : B K 5, 22 : W 26 27", '[FEN "B:W26,27:B22,K5."]', "B:W26-27:B22,K5:H0:F12"],
)
def test_positions_as_people_write_them(text):
    assert after(text).text == "B:W26,27:BK5,22"


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("4453", UnreadableError, "not a checkers position"),
        ("B:W21", UnreadableError, "not a checkers position"),
        ("B:W21:W22:B1", UnreadableError, "not a checkers position"),
        ("B:W21:B1:Hx", UnreadableError, "not a checkers position"),
        ("B:W21:BQ1", UnreadableError, "'Q1' is not a square"),
        ("B:W33:B1", UnreadableError, "no square 33"),
        ("B:W21:B0", UnreadableError, "no square 0"),
        ("B:W32-21:B1", UnreadableError, "runs backwards"),
        ("B:W21:B21", IllegalError, "two pieces on square 21"),
        ("B:W21,K21:B1", IllegalError, "two pieces on square 21"),
        ("B:W21:B1-13", IllegalError, "Black has 13 pieces"),
        ("B:W:B1", IllegalError, "White has no pieces"),
    ],
)
def test_impossible_positions_are_refused(text, error, cause):
    with pytest.raises(error, match=cause):
        GAME.read_position(text)


@given(st.text("BWKH:,-x 0123456789²\n", max_size=12), st.sampled_from(["", "B:W21:B", "11-"]))
def test_any_text_is_read_or_refused_in_one_line(text, beginning):
    for read in (GAME.read_position, GAME.start().after_typed):
        try:
            assert pieces_on(read(beginning + text).state)
        except InputError as error:
            assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("fen", "typed", "move"),
    [
        ("start", "10x14", "10-14"),
        ("start", " 11 – 15! ", "11-15"),
        ("start", "11 15", "11-15"),
        (TRIPLE_JUMP, "1X28", "1x10x19x28"),
        (TRIPLE_JUMP, "1-19-28", "1x10x19x28"),
        (KING_LOOP, "2x9x11x2", "2x9x18x11x2"),
        pytest.param("B:W6,7,8,14,15,16:BK2", "2x11x4", "2x11x4", id="in full, though it also abbreviates"),
    ],
)
def test_moves_as_people_write_them(fen, typed, move):
    assert after(fen).after_typed(typed).last_move_name == move


def test_a_list_of_moves_may_have_numbers_and_a_result():
    assert after("start", "1. 11-15 22 - 18 2.15x22, 25x18 1/2-1/2").last_move_name == "25x18"


@pytest.mark.parametrize(
    ("fen", "typed", "reason"),
    [
        ("start", "e4", "not a move"),
        ("start", "11-35", "no square 35"),
        ("start", "14-18", "no piece on 14"),
        ("start", "22-18", "the piece on 22 is White's"),
        ("start", "1-5", "the piece on 1 is blocked"),
        ("start", "9-6", "square 6 is occupied"),
        ("start", "9-18", "can go only to 13 or 14"),
        ("start", "9-14-18", "the move ends on 14"),
        ("B:W32:B14", "14-10", "only a king may move backwards"),
        ("B:W26,27:B22", "22x31x24", "the move ends on 31"),
        (TRIPLE_JUMP, "4-8", "you must capture, with the piece on 1"),
        (TRIPLE_JUMP, "1-5", "you must capture: jump to 10"),
        (TRIPLE_JUMP, "1x10", "you must finish the jump: go on to 19"),
        (TWO_ROUTES, "2x18", "ambiguous: it could be 2x9x18 or 2x11x18"),
    ],
)
def test_a_refused_move_says_why(fen, typed, reason):
    with pytest.raises(InputError, match=reason):
        after(fen).after_typed(typed)


def test_a_jump_is_entered_hop_by_hop_and_can_be_taken_back():
    picker = Picker(after(KING_LOOP))
    assert picker.click(2) is None
    with pytest.raises(IllegalError, match="one piece at a time: first to 9 or 11"):
        picker.click(18)
    with pytest.raises(IllegalError, match="you must capture, with the piece on 2"):
        picker.click(4)
    assert [picker.click(9), picker.click(18)] == [None, None]
    picker.take_back()
    assert picker.targets == {18}
    picker.take_back()
    *_, move = (picker.click(square) for square in (2, 11, 18, 9, 2))
    assert GAME.write_move(picker.position, move) == "2x11x18x9x2"


def test_the_board_as_text():
    lines = GAME.show(after("B:WK1,32:B4,K29")).splitlines()
    assert lines[0] == "  w   .   .   B     32  31  30  29"
    assert lines[7] == "b   .   .   W      4   3   2   1"
