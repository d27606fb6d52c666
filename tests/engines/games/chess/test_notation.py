from contextlib import suppress

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.errors import IllegalError, InputError, UnreadableError
from engines.games.chess.board import BLACK, PAWN, QUEEN, WHITE
from engines.games.chess.notation import GAME, PROMOTE_TO
from engines.games.chess.pieces import captured
from gameui.controller.play.picker import Picker
from tests.engines.games.chess.test_rules import KIWIPETE, MOST_MOVES, PROMOTIONS, STARTS, after

BISHOP_OR_PAWN = "4k3/8/8/8/2n5/1P1B4/8/4K3 w - -"
EN_PASSANT = "4k3/8/8/1Pp5/8/8/8/4K3 w - c6"


@pytest.mark.parametrize(
    "text",
    [
        "startpos",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR W qkQK",
        f'[FEN "{chess.STARTING_FEN}"]',
        f"fen: {chess.STARTING_FEN}",
        chess.STARTING_FEN.replace(" ", "_"),
        chess.STARTING_FEN.replace("/", " / ").replace("-", "–"),
        'rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - bm e4; id "first";',
    ],
)
def test_a_position_may_be_written_loosely(text):
    assert GAME.read_position(text).text == chess.STARTING_FEN


@pytest.mark.parametrize(
    ("text", "error", "cause"),
    [
        ("e4", UnreadableError, "needs 8 ranks"),
        ("4k3/8/8/8/8/8/8/4K4", UnreadableError, "rank 1 has 9 squares"),
        ("4k3/8/8/44/8/8/8/4K3", UnreadableError, "two counts"),
        ("4k3/8/8/8/8/8/8/4K2X", UnreadableError, "'X' on rank 1"),
        ("4k3/8/8/8/8/8/8/4K3 x", UnreadableError, "w or b"),
        ("4k3/8/8/8/8/8/8/4K2R w KK", UnreadableError, "castling rights"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", UnreadableError, "en passant"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", UnreadableError, "quiet plies"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 " + "9" * 30, UnreadableError, "move number"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 e4", UnreadableError, "goes on"),
        ("4k3/8/8/8/8/8/8/8", IllegalError, "White has no king"),
        ("k3k3/8/8/8/8/8/8/4K3", IllegalError, "Black has 2 kings"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3", IllegalError, "White has 9 pawns"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3", IllegalError, "more promoted pieces"),
        ("4k2P/8/8/8/8/8/8/4K3", IllegalError, "pawn on h8"),
        ("4k2R/8/8/8/8/8/8/4K3 w", IllegalError, "Black is in check, but White is to move"),
        ("8/8/8/3kK3/8/8/8/8", IllegalError, "is in check"),
        ("4k2R/8/3N4/8/B7/8/8/4K3 b", IllegalError, "more than two"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, error, cause):
    with pytest.raises(error, match=cause):
        GAME.read_position(text)


@given(st.sampled_from(STARTS), st.integers(0, 70), st.text("kKqPp18/ -wbe36;²", max_size=2))
def test_a_mistyped_position_is_refused_or_playable(fen, index, typo):
    with suppress(InputError):
        position = GAME.read_position(fen[:index] + typo + fen[index + 1 :])
        assert len(position.moves) == chess.Board(position.text).legal_moves.count()


@pytest.mark.parametrize(
    ("fen", "name", "spellings"),
    [
        ("", "Nf3", "nf3 NF3 g1f3 G1-F3 Ng1-f3 Ngf3 ♘f3 Nf3!? 1.Nf3"),
        ("", "b4", "B4 b2b4 B2B4 B2-b4 Pb4"),
        (KIWIPETE, "O-O", "0-0 o-o OO e1g1 Kg1 O–O"),
        (KIWIPETE, "O-O-O", "0-0-0 e1c1"),
        (KIWIPETE, "Bxa6", "bxa6 ba6 BXA6 e2a6 B:a6"),
        (BISHOP_OR_PAWN, "bxc4", "bxc4 bc4 b3c4"),
        (BISHOP_OR_PAWN, "Bxc4", "Bxc4 Bc4 bdc4"),
        ("4k3/8/8/8/1P6/3B4/8/4K3 w", "Bb5+", "bb5 BB5"),
        (EN_PASSANT, "bxc6", "bxc6e.p. b5c6"),
        (PROMOTIONS, "gxh1=N", "gxh1N g2h1n gh1=n gxh1(N)"),
        (PROMOTIONS, "g1=B", "g1b g2g1b"),
    ],
)
def test_a_move_may_be_written_loosely(fen, name, spellings):
    position = GAME.read_position(fen)
    assert {position.after_typed(text).last_move_name for text in spellings.split()} == {name}


def test_a_list_of_moves_may_have_numbers_comments_and_a_result():
    assert after("1. e4 {best by test} 1... e5 2.Nf3 $1, Nc6 1/2-1/2").text == after("e4 e5 Nf3 Nc6").text


@pytest.mark.parametrize(
    ("fen", "text", "cause"),
    [
        ("", "hello", "not a chess move"),
        (BISHOP_OR_PAWN, "BXC4", "ambiguous: it could be .xc4 or .xc4"),
        ("", "--", "not a chess move"),
        ("", "e5", "a pawn cannot move from e2 to e5"),
        ("", "Nd4", "no knight can go to d4"),
        ("", "Qh5", "way to h5 is blocked"),
        ("", "e7e5", "is Black's"),
        ("", "e4e5", "no piece on e4"),
        ("", "exd3", "diagonally only to capture"),
        ("", "e4=Q", "last rank"),
        ("", "O-O", "piece between"),
        (PROMOTIONS, "g1", "ambiguous: it could be g1=Q or"),
        ("4k3/8/8/8/8/8/4K3/R6R w", "Rd1", "Rad1 or Rhd1"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q", "O-O", "has moved"),
        ("4kr2/8/8/8/8/8/8/R3K2R w KQ", "O-O", "through or into check"),
        ("1k6/8/8/8/8/8/8/R3K2R b", "O-O", "has moved"),
        ("1k2r3/8/8/8/8/8/8/R3K2R w KQ", "O-O", "out of check"),
        ("1k2r3/8/8/8/8/8/8/R3K2R w KQ", "Ra2", "get out of check"),
        ("1k2r3/8/8/8/8/8/4N3/4K3 w", "Nc3", "pinned"),
        ("1k1r4/8/8/8/8/8/8/4K3 w", "Kd1", "would be in check on d1"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(fen, text, cause):
    with pytest.raises(InputError, match=cause):
        GAME.read_position(fen).after_typed(text)


@pytest.mark.parametrize("fen", [*STARTS, MOST_MOVES, BISHOP_OR_PAWN, EN_PASSANT])
def test_every_move_can_be_typed_and_clicked(fen):
    position = GAME.read_position(fen)
    assert sorted(GAME.click_paths(position).values()) == sorted(position.moves)
    for path, move in GAME.click_paths(position).items():
        picker, name = Picker(position), GAME.write_move(position, move)
        assert [picker.click(square) for square in path] == [None] * (len(path) - 1) + [move]
        assert GAME.read_move(position, name) == move
        assert GAME.read_move(position, chess.Board(position.text).parse_san(name).uci()) == move


@pytest.mark.parametrize(
    ("fen", "clicks", "cause"),
    [
        ("", [chess.A1], "the rook on a1 is blocked"),
        ("", [chess.E2, chess.A1], "the rook on a1 is blocked"),
        ("", [chess.G1, chess.G3], "a knight cannot move from g1 to g3"),
        ("", [PROMOTE_TO + QUEEN], "last rank"),
        ("1k2r3/8/8/8/8/8/4N3/4K3 w", [chess.E2], "pinned"),
        ("1k2r3/8/8/8/8/8/P7/4K3 w", [chess.A2], "you are in check"),
        (PROMOTIONS, [chess.G2, chess.G1, chess.A4], "choose the pawn's new piece"),
    ],
)
def test_a_bad_click_is_refused_with_its_cause(fen, clicks, cause):
    picker = Picker(GAME.read_position(fen))
    for square in clicks[:-1]:
        picker.click(square)
    with pytest.raises(IllegalError, match=cause):
        picker.click(clicks[-1])


def test_a_promoted_pawn_is_not_counted_as_captured():
    state = after("a4 b5 axb5 Nc6 b6 Nf6 bxc7 e6 cxd8=Q+").state
    assert (captured(state, WHITE), captured(state, BLACK)) == ([], [QUEEN, PAWN, PAWN])


def test_the_reference_positions_and_their_best_moves_are_read(reference_data):
    for name in ("wac", "bratko_kopec", "mates"):
        for line in (reference_data / "chess" / f"{name}.epd").read_text(encoding="utf-8").splitlines():
            position, (board, operations) = GAME.read_position(line), chess.Board.from_epd(line)
            for move in operations["bm"]:
                assert position.after_typed(move.uci()).last_move_name == board.san(move)
