"""Positions as other programs write them, and files as other programs expect them."""

import pytest

from engines.catalog import game_named
from engines.errors import InputError
from engines.games.checkers.rules import QUIET_PLIES
from engines.records.reading import game_text, games_in_text
from gameui.controller.setup.pasting import read_pasted

CHESS, BACKGAMMON = game_named("chess"), game_named("backgammon")


def load(text):
    return games_in_text(text).load()


@pytest.mark.parametrize(
    ("board", "given", "kept", "notices"),
    [
        ("r3k3/8/8/8/8/8/8/4K2R", "KQkq -", "Kq -", 2),
        ("4k3/8/8/8/8/8/8/4K1R1", "K -", "- -", 1),
        ("4k3/8/8/8/8/8/8/R2K3R", "KQ -", "- -", 2),
        ("r3k2r/8/8/8/8/8/8/R3K2R", "Ha -", "Kq -", 0),
        ("4k3/8/8/1P6/8/8/8/4K3", "- c6", "- -", 1),
        ("4k3/8/8/1P6/8/8/8/4K3", "- h8", "- -", 1),
        ("4k3/8/8/1Pp5/8/8/8/4K3", "q c6", "- c6", 1),
    ],
)
def test_only_the_rights_that_fit_the_board_are_kept(board, given, kept, notices):
    fen = f"{board} w {given} 0 1"
    position = CHESS.read_position(fen)
    assert (position.text, len(position.notices)) == (f"{board} w {kept} 0 1", notices)
    assert len(load(f'[FEN "{fen}"]\n*').notices) == notices


def test_a_man_on_the_far_row_is_crowned():
    saved = load('[FEN "W:W3,20:B10,30,K32"]\n*')
    assert saved.position.text == "W:WK3,20:B10,K30,K32"
    assert ["crowned" in notice for notice in saved.notices] == [True, True]


@pytest.mark.parametrize(
    ("text", "ours"),
    [
        ("4HPwATDgc/ABMA:QYkqASAAIAAA", "4HPwATDgc/ABMA 52"),
        ("GNUbgID: 4HPwATDgc/ABMA QYkqASAAIAAA", "4HPwATDgc/ABMA 52"),
        ("Position-ID: /38AAABEAAAAAA   Match-ID: QYkqASAAIAAA", "/38AAABEAAAAAA 52"),
        ("Position-ID: /38AAABEAAAAAA", "/38AAABEAAAAAA"),
        ("XGID=-b----E-C---eE---c-e----B-:0:0:-1:46:0:0:0:0:10\nX:Player 1", "4HPwATDgc/ABMA 64"),
        ("-b----E-C---eE---c-e----B-:0:0:1:00:0:0:0:0:10", "4HPwATDgc/ABMA"),
    ],
)
def test_the_command_line_and_paste_read_the_same_backgammon(text, ours):
    assert BACKGAMMON.read_position(text).text == read_pasted(text, CHESS).text == ours


@pytest.mark.parametrize("turn", [1, -1])
def test_an_xgid_is_read_for_the_side_on_roll(turn):
    position = BACKGAMMON.read_position(f"XGID=a--C{'-' * 16}d----B:1:-1:{turn}:D:0:0:0:0:10")
    sides = [
        {at: count for at, count in enumerate(side) if at and count} for side in BACKGAMMON.board(position)
    ]
    assert sides == [{3: 3, 25: 2}, {5: 4, 25: 1}][::turn]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XGID=-b--:0:0:1:31", "26 places"),
        (f"XGID=-OO{'-' * 21}a-:0:0:1:31", "30 checkers"),
        ("4HPwATDgc/ABMA:QYkqASAAIAAA 61", "not a roll"),
    ],
)
def test_a_bad_backgammon_text_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        BACKGAMMON.read_position(text)


def test_pgn_is_written_in_the_export_format():
    saved = load('[Zone "1"]\n[FEN "4k3/8/8/8/8/8/8/R3K3 b - - 0 17"]\n[Annotator "A"]\n17... Kd7 *')
    tags, _, moves = game_text(saved, ".pgn").partition("\n\n")
    assert [line[1:].split()[0] for line in tags.splitlines()[6:]] == [
        "Result",
        "Annotator",
        "FEN",
        "SetUp",
        "Zone",
    ]
    assert moves.strip() == "17... Kd7 *"


def test_the_clock_of_an_earlier_pdn_moves_to_its_own_tag():
    old = load('[GameType "21"]\n[SetUp "1"]\n[FEN "B:WK30:BK2:H9"]\n\n1. 2-6 *')
    text = game_text(old, ".pdn")
    assert '[FEN "B:WK30:BK2"]' in text and '[HalfmoveClock "9"]' in text
    new = load(text)
    assert old.position.state[QUIET_PLIES] == new.position.state[QUIET_PLIES] == 10
    assert game_text(new, ".pdn") == text
    with pytest.raises(InputError, match="HalfmoveClock"):
        load(text.replace('"9"', '"nine"'))


def test_long_runs_of_spaces_and_stray_moves_are_read():
    assert (
        CHESS.read_position(f"3k4/8/8/8/8/8/8/3K3R{' ' * 60_000}b").text == "3k4/8/8/8/8/8/8/3K3R b - - 0 1"
    )
    with pytest.raises(InputError, match="go on after the result"):
        load('[Event "?"]\n\n1. d4 d5 * ' + "h3 " * 40_000)


@pytest.mark.parametrize(
    ("moves", "names"),
    [
        ("1. d4 {one {two {three} two} one} f6 2. c4", "d4 f6 c4"),
        ("1. d4 f6TN 2. c4!TN e6 TN", "d4 f6 c4 e6"),
        ("1. e3 f6 2. Qh5ch g6", "e3 f6 Qh5+ g6"),
        ("1. d4 null 2. c4", "d4"),
    ],
)
def test_loosely_typed_moves(moves, names):
    assert [each.last_move_name for each in load(f"{moves} *").position.lineage()[1:]] == names.split()


@pytest.mark.parametrize("move", ["c8=(R)", "c8(r)", "c8 (R)", "c8 =R", "c8[R]"])
def test_ways_to_write_a_promotion(move):
    saved = load(f'[FEN "8/2P5/8/7k/8/8/8/K7 w - - 0 1"]\n1. {move} Kg4 *')
    assert saved.position.text == "2R5/8/8/8/6k1/8/8/K7 w - - 1 2"


@pytest.mark.parametrize("tag", ['[White "Ada Lee"', '[White Ada Lee"]', "[White 'Ada Lee']"])
def test_a_tag_with_one_sign_wrong(tag):
    assert load(f'{tag}\n[Black "Bo"]\n\n1. d4 *').names == ("Ada Lee", "Bo")


def test_a_match_id_may_come_first():
    assert BACKGAMMON.read_position("Match ID: QYkqASAAIAAA Position ID: 4HPwATDgc/ABMA").text.endswith(" 52")


def test_hyphens_may_stand_for_lost_castling_rights():
    assert CHESS.read_position("r3k3/8/8/8/8/8/8/4K2R w K--q - 0 1").text.endswith(" w Kq - 0 1")


@pytest.mark.parametrize(
    "text", ["```json\n[[1, -2.5], 3]\n```", "// from class\n[[1, -2.5], # MIN\n 3]", '[["1", "-2.5"], "3"]']
)
def test_a_tree_as_programs_and_chats_write_it(text):
    assert game_named("tree").read_position(text).text == "[[1,-2.5],3]"
