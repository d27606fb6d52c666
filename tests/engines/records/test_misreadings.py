"""A text is read as the game that it means, or there is a message with the place and the cause."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import game_named
from engines.errors import InputError
from engines.model.file_format import file_format_for
from engines.records.pgn.games import result_of
from engines.records.reading import game_text, games_in_text, open_games
from engines.records.saved_game import SavedGame
from engines.system.files import decode_text
from gameui.controller.setup.pasting import read_pasted
from tests.engines.records.test_pgn_and_pdn import CHECKERS, CHESS, GOOD, TAGS, games_of, load, moves_of

TREE = game_named("tree")
READY_TO_CASTLE = "1. g3 g6 2. Bg2 Bg7 3. Nf3 Nf6"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("sign", ["∞", "+−", " ±", "⩲"])
def test_one_sign_is_enough_to_be_unicode(tmp_path, encoding, sign):
    (tmp_path / "a.pgn").write_bytes(f"1. d4 d5{sign} 2. c4 *".encode(encoding))
    assert moves_of(open_games(tmp_path / "a.pgn").load()) == "d4 d5 c4"


def test_decoding(caplog):
    assert decode_text("Réti\r½–½\r".encode("cp1252")) == "Réti\r½–½\r"
    assert decode_text("\ufeffRéti".encode("utf-16-be")) == "Réti"
    assert (decode_text(b""), caplog.text) == ("", "")


def test_utf_16_needs_its_mark(tmp_path):
    (tmp_path / "a.pgn").write_bytes(GOOD.encode("utf-16-le"))
    with pytest.raises(InputError, match="UTF-16 with no byte-order mark"):
        open_games(tmp_path / "a.pgn")


@pytest.mark.parametrize(
    "moves",
    [
        "1. d4 d5 2. Cf3",
        "1. d4 d5 2. Cc3",
        "1. d4 d5 2. cc3",
        "1. d4 d5 2. CC3",
        "1. e4 d5 2. exd5 Dxd5",
        "1. d3 d6 2. Ff4",
        "1. d4 d5 2. Pf3",
        "1. e4 e5 2. Re2",
        "1. e4 e5 2. Кf3",
        "1. Sf3 Sf6",
        "1. Cc3 Cc6",
    ],
)
def test_piece_letters_of_another_language(moves):
    with pytest.raises(InputError, match=r"move \d for .*piece letters"):
        load(moves + " *")
    with pytest.raises(InputError, match="piece letters"):
        CHESS.play_moves(CHESS.start(), moves)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. d4 d5 2. N c3 *", "move 2 for White: 'N' is not"),
        ("1. d4 N f6 *", "move 1 for Black: 'N f6' could be Nf6, or"),
        ("1. d4 d5 2. ♘ c3 *", "move 2 for White: '♘' is not"),
        ("1. P-Q4 P-Q4 2. Nc3 Nf6 *", "move 1 for White: 'P-Q4'"),
        ("1. P-Q4 P-Q4 2. P-QB4 PxP 0-1", "move 1 for White: 'P-Q4'"),
        ("Game 2: 1. P4D P4D\n2. P4AD PxP", "move 1 for White: 'P4D'"),
        ("1. 4244 4745 2. 3234 *", "move 1 for White: '4244'"),
        ("1. one two 2. three four *", "move 1 for White: 'one'"),
        ("1. d4z oops 0-1", "move 1 for White: 'd4z'"),
        ("1. one two 2. Nf3 Nf6", "move 1 for White: 'one'"),
        (TAGS + "1. d4 d5 2. c4 e6 4. Nf3 Nf6 *", "move 3 for White: the move numbers skip to 4"),
        (TAGS + "1. d4 2. e5 e4 3. Ke7 *", "move 1 for Black: the move numbers skip to 2"),
        (TAGS + "1 d4 d5 3 Nf3 *", "the numbers skip"),
        (TAGS + "7. a3 a6 8. h3 *", "move 1 for White: the move numbers skip to 7"),
        ('[SetUp "1"]\n\n1. d4 *', "no FEN tag"),
        ("1. d4, d5; 2. c4, e6; 3. Nc3", "move 2 for White: .*a ; starts a comment"),
        (TAGS + "1. d4 d5; 2. c4 e6\n3. Nc3 *", "skip to 3.*a ; starts a comment"),
    ],
)
def test_a_game_that_cannot_be_read_keeps_its_place(text, message):
    file = games_in_text(f"{GOOD}{text}\n\n{GOOD}")
    with pytest.raises(InputError, match=f"game 2.*{message}"):
        file.load(2)
    assert (file.count(), moves_of(file.load(1)), moves_of(file.load(3))) == (3, "e4 e5 Nf3", "e4 e5 Nf3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("P-Q4 P-Q4 Nc3 Nf6 *", "'P-Q4'"),
        ('[Event "a"]\n*[Site "b"]\n1. d4 *', "stands among the tags"),
        ("6. a3 a6 7. h3 *", "skip to 6"),
        ("1. 9-13 24-20 3. 5-9 28-24 *", "skip to 3"),
        ("1. 9>13 24>20 2. 10-14 22-18 *", "'9>13'"),
        ("1. 9-13, 24-20; 2. 5-9, 28-24", "a ; starts a comment"),
    ],
)
def test_other_refusals(text, message):
    with pytest.raises(InputError, match=message):
        load(text)


@pytest.mark.parametrize(
    ("text", "moves", "notice"),
    [
        (TAGS + "1. d4 d5", "d4 d5", "cut short"),
        (TAGS + "1. d4; d5; c4\n*", "d4", "a ; starts a comment"),
        (TAGS + "1. d4 d5 2. c4 Z0 3. cxd5 *", "d4 d5 c4", "move 2 for Black: 'Z0' is a null move"),
        (TAGS + "1. d4 d5 2. c4 e6 2. Nc3 *", "d4 d5 c4 e6 Nc3", "go back to 2"),
        (TAGS + "1. d4 2. d5 3. c4 *", "d4 d5 c4", "a number of its own"),
        (TAGS + "1. d4 {solid d5 2. c4 {gambit} *", "d4", "a } may be missing"),
        ('[Result "1-0"]\n1. d4 0-1', "d4", "tag says 1-0, but the moves end with 0-1"),
        ('[Result "won"]\n1. d4 0-1', "d4", "is not a result"),
        ("1. f4 e6 2. g4 Qh4# 1-0", "f4 e6 g4 Qh4#", "the board's stands"),
        ('[PlyCount "2"]\n1. d4 *', "d4", "PlyCount tag says 2"),
        ('[White "A"]\n[White "B"]\n1. d4 *', "d4", "second White tag"),
        ('[FEN "B:W30:B1"]\n9. 1-5 *', "1-5", "begin at 9"),
        ("e4 e5\n\nd4 d5", "e4 e5 d4 d5", "if it starts another"),
        ("1. d4 d5\n1. c4 e6\n1. Nc3 *", "d4 d5 c4 e6 Nc3", "every move is numbered 1"),
        ("1. d4 d5\n1. Nf3 Nf6\n1. Bf4 e6", "d4 d5 Nf3 Nf6 Bf4 e6", "every move is numbered 1"),
        ("1. d4 d5\n1. c4 e6", "d4 d5", "read as another game"),
    ],
)
def test_a_doubtful_game_opens_with_a_notice(text, moves, notice):
    saved = load(text)
    assert moves_of(saved) == moves
    assert len(saved.notices) == 1 and notice in saved.notices[0]


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        (TAGS + "1. d4 d5 1. c4 e6 1. Nc3 *", "d4 d5 c4 e6 Nc3"),
        (TAGS + "1. d4 d5\n1. c4 e6\n1. Nc3 *", "d4 d5 c4 e6 Nc3"),
        (TAGS + "1. d4 d5 7. c4 e6 3. Nc3 *", "d4 d5 c4 e6 Nc3"),
        (TAGS + "1. d4 d5 ; 2. Nf3 is quieter\n2. c4 *", "d4 d5 c4"),
        (TAGS + "1. d4 N d5 N 2. c4N e6 3 .Nc3N *", "d4 d5 c4 e6 Nc3"),
        (TAGS + "1. e4 f6 2. Qh5 + g6 *", "e4 f6 Qh5+ g6"),
        (TAGS + "1. Pe4 ♟f6 2. ♘\ufe0ec3 *", "e4 f6 Nc3"),
        (TAGS + '1. d4 {a {b} c} d5 {d\n\n[Site "e"]\n} 2. c4 *', "d4 d5 c4"),
        ('[Site "Oslo]\n1. d4 *', "d4"),
        ('[FEN "k7/7P/8/8/8/8/8/K7 w - - 0 40"]\n1. h8(R)+ Kb7 2. Kb1 *', "h8=R+ Kb7 Kb1"),
        ('[FEN "W:W30:B1"]\n1. 30-26 1-5 2. 26-22 *', "30-26 1-5 26-22"),
        ('[FEN "W:W30:B1"]\n1... 30-26 2. 1-5 26-22 *', "30-26 1-5 26-22"),
        ("Contents\n1. Preface\n2. e4 openings\n\n* * *\n1. Ann99 Bob12 1-0\n\n" + GOOD, "e4 e5 Nf3"),
        ("Standings\n1. Ann 2. Bo\n\n1. Ann - Bo 1-0\n2. Cy - Di 0-1\n\n1. d4 d5 *", "d4 d5"),
    ],
)
def test_an_ordinary_game_opens_in_silence(text, moves):
    file = games_in_text(text)
    assert (games_of(file), file.load().notices) == ([moves], ())


@pytest.mark.parametrize(
    ("text", "games"),
    [
        (TAGS + "1. e4 e5 2. Nf3 Nc6 1. d4 d5 2. c4", ["e4 e5 Nf3 Nc6", "d4 d5 c4"]),
        ("1. e4\n\n1. d4 d5", ["e4", "d4 d5"]),
        ("1. 9-13 24-20 0-0\n1. 10-14 *", ["9-13 24-20", "10-14"]),
        ('[Result "0-0"]\n1. e4 0-0\nNext round\n1. d4 *', ["e4", "d4"]),
    ],
)
def test_two_games_are_not_read_as_one(text, games):
    assert games_of(games_in_text(text)) == games


@pytest.mark.parametrize(
    ("text", "plies", "result"),
    [
        (f'[Result "0-0"]\n{READY_TO_CASTLE} 0-0', 6, "0-0"),
        (f'[Result "0-0"]\n{READY_TO_CASTLE} 4. 0-0 0-0 {{both left}}', 7, "0-0"),
        (f'[Result "0-0"]\n{READY_TO_CASTLE} 4. 0-0 0-0 *', 8, "0-0"),
        (f'[Result "0-0"]\n{READY_TO_CASTLE} 4. 0-0 0-0 5. d3 0–0', 9, "0-0"),
        ('[Result "0-0"]\n\n0-0', 0, "0-0"),
        (f"{READY_TO_CASTLE} 4. 0-0 0-0", 8, "*"),
        (f'[Result "1-0"]\n{READY_TO_CASTLE} 4.0-0 0-0 1-0', 8, "1-0"),
        ('[Result "0-0"]\n1. 9-13 24-20 0-0', 2, "0-0"),
        ("1. 9-13 24-20 {late} 0-0", 2, "0-0"),
    ],
)
def test_a_double_forfeit_is_not_castling(text, plies, result):
    saved = load(text)
    for each in (saved, *(load(game_text(saved, s)) for s in (".json", file_format_for(saved.game).suffix))):
        assert (len(each.position.lineage()) - 1, result_of(each), each.notices) == (plies, result, ())


@pytest.mark.parametrize(
    ("game", "moves", "message"),
    [
        ("chess", "1. d4 d5 3. Nf3", "skip to 3"),
        ("chess", "4. d4 d5", "skip to 4"),
        ("chess", "1. e4 e5 2. Nf3 Nc6 1. d4 d5", "go back to 1"),
        ("chess", "e4 e5 1-0 d4", "'1-0' is not"),
        ("chess", "1. d4 N f6", "'N' is not"),
        ("checkers", "1. 9-13 24-20 3. 5-9", "skip to 3"),
        ("tictactoe", "1. b2 a1 3. c3", "skip to 3"),
    ],
)
def test_a_typed_list_is_checked_too(game, moves, message):
    game = game_named(game)
    with pytest.raises(InputError, match=message):
        game.play_moves(game.start(), moves)


@pytest.mark.parametrize("moves", ["1. d4, d5; 2. c4 *", "1. d4 2. d5 3. c4", "1. d4 1. d5 1. c4"])
def test_ways_to_number_a_typed_list(moves):
    assert CHESS.play_moves(CHESS.start(), moves).text == load("d4 d5 c4").position.text


@pytest.mark.parametrize(
    ("rest", "counts"),
    [("bm Rh8#; hmvc 42;", "42 1"), ("5 9 bm Rh7;", "5 9"), ("5 9 bm Rh7", "5 9"), ("; fmvn 9;", "0 9")],
)
def test_epd_clocks(rest, counts):
    fields = "1k6/8/1K6/8/8/8/8/7R w - -"
    assert read_pasted(f"{fields} {rest}", CHESS).text == f"{fields} {counts}"


@pytest.mark.parametrize(
    "rest", ["moves h1h2", "0 1 moves h1h2", "bm Rh8;\nk7/8/1K6/8/8/8/8/7R w - - hmvc 3;"]
)
def test_more_than_a_position_is_refused(rest):
    with pytest.raises(InputError):
        read_pasted(f"1k6/8/1K6/8/8/8/8/7R w - - {rest}", CHESS)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("[[1,25 7],[4 6]]", "1.25, or the two numbers 1 and 25"),
        ("[-0,5, 7,5]", "-0.5, or the two numbers -0 and 5"),
        ("[4\t2,5]", "2.5, or the two numbers 2 and 5"),
        ("[6, −2 3/4]", "-11/4, or the two numbers -2 and 3/4"),
        ("[3 1/2 2]", "7/2, or the two numbers 3 and 1/2"),
        ("[1 3/100, 2]", "103/100, or the two numbers 1 and 3/100"),
        ("[1 500, 7]", "1500, or the two numbers 1 and 500"),
    ],
)
def test_a_tree_whose_numbers_can_be_read_in_two_ways(text, readings):
    with pytest.raises(InputError, match=re.escape(readings)):
        read_pasted(text, TREE)


@pytest.mark.parametrize("text", ["[1,2,300]", "[1 2 300]", "[1,2, 300]", "[1, 2,\n300]"])
def test_a_tree_whose_numbers_are_plain(text):
    assert TREE.read_position(text).text == TREE.read_position("[1, 2, 300]").text


def test_an_unusual_fraction_among_spaces_is_a_leaf_of_its_own():
    assert TREE.read_position("[[12 60/79], [3 2/11000 4]]").text.startswith("[[12,60/79],[3,")


def random_game(game, random):
    position, skipped = game.start(), random.choice([None, random.randrange(12)])
    for ply in range(random.randrange(70)):
        position = game.read_position(position.text) if ply == skipped else position.played_on()
        position = position.after(random.choice(position.moves)) if position.moves else position
    return SavedGame(position, result=random.choice(["", "1-0", "0-1", "1/2-1/2", "0-0"]))


def damaged_copies(text, random):
    """Damage that leaves another legal move, as from Nf3 to f3, is beyond any reader, and is not done."""
    lines = text.splitlines(keepends=True)
    for index in range(len(lines)):
        yield "".join(lines[:index] + lines[index + 1 :])
    words = list(re.finditer(r"\S+", text))
    for word in [*random.sample(words, 8), *words[-3:]]:
        at = random.randrange(*word.span())
        yield text[:at] + random.choice('§zZ ;,.{}()[]*"%$!') + text[at:]
        yield text[:at] + random.choice("§zZ") + text[at + 1 :]
        yield text[: word.start()] + random.choice(["oops", "P-K4", "Cc3", "99-99"]) + text[word.end() :]


def essence(saved):
    return [each.state for each in saved.position.lineage()], result_of(saved)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.sampled_from([CHESS, CHECKERS]), st.integers())
def test_a_damaged_game_is_the_same_game_or_gets_a_message(game, seed):
    random, suffix = Random(seed), file_format_for(game).suffix
    saved = random_game(game, random)
    text = game_text(saved, suffix)
    assert (essence(load(text)), load(text).notices) == (essence(saved), ())
    for damaged in damaged_copies(text, random):
        try:
            again = games_in_text(damaged, suffix=suffix).load()
        except InputError:
            continue
        assert again.notices or essence(again) == essence(saved), damaged
