from contextlib import suppress
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import GAMES, game_named
from engines.errors import IllegalError, InputError
from engines.games.connect4.rules import ACROSS
from engines.model.editing import Piece, editor_for
from gameui.controller.setup.pasting import read_pasted, text_of
from gameui.controller.setup.position_setup import PositionSetup

QUICK = settings(max_examples=12, deadline=None, derandomize=True, database=None)
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
ENDING = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"


def played(game, seed, plies):
    position, random = game.start(), Random(seed)
    for _ in range(plies):
        if not position.is_over:
            position = position.after(random.choice(position.moves))
    return position


def setting_up(name, text=""):
    game = game_named(name)
    return PositionSetup(editor_for(game), game.read_position(text))


def rebuilt(position, random=None):
    """From an empty board, with only what the page's buttons and squares do."""
    work = setting_up(position.game.name)
    editor, goal = work.editor, work.editor.draft_of(position)
    work.clear()
    piles = list(goal.piles.items())
    if random:
        piles.sort(key=lambda each: (each[0] % ACROSS, random.random()))
    for square, pile in piles:
        for piece in pile:
            work.choose(piece)
            work.paint(square)
    for title, options in editor.options(goal).items():
        for index, wanted in enumerate(options):
            if wanted.is_on:
                work.change_to(editor.options(work.draft)[title][index].outcome)
    return work


@pytest.mark.parametrize("name", GAMES)
@QUICK
@given(st.integers(0, 10**6), st.integers(0, 90))
def test_any_reachable_position_can_be_rebuilt_by_clicks(name, seed, plies):
    position = played(game_named(name), seed, plies)
    work = rebuilt(position)
    # A FEN's two counters are typed. An ID's fourth field, if any, is a side that only a set-up names.
    fields = slice(4)
    assert work.position.text.removesuffix(" Red").split()[fields] == position.text.split()[fields]
    assert work.position.to_move == position.to_move
    assert work.editor.game.board(work.position) == position.game.board(position)
    assert PositionSetup(work.editor, position).position.text.removesuffix(" Red") == position.text


@pytest.mark.parametrize("name", GAMES)
@QUICK
@given(st.integers(0, 10**6), st.integers(1, 40))
def test_any_clicks_give_a_legal_position_or_a_reason(name, seed, clicks):
    work, random = setting_up(name), Random(seed)
    editor, first = work.editor, work.draft
    for _ in range(clicks):
        outcomes = [
            each.outcome for row in editor.options(work.draft).values() for each in row if each.outcome
        ]
        if random.random() < 0.05:
            random.choice([work.clear, work.reset, work.undo, work.redo])()
        elif outcomes and random.random() < 0.2:
            work.change_to(random.choice(outcomes))
        else:
            work.choose(random.choice([None, *editor.palette]))
            work.paint(random.choice(editor.squares))
        assert set(work.draft.piles) <= set(editor.squares)
        if work.position:
            assert editor.game.read_position(work.text).text == work.position.text
            assert editor.draft_of(work.position).piles == work.draft.piles
        else:
            with pytest.raises(IllegalError) as refusal:
                editor.position(work.draft)
            assert work.verdict[1:-1] in str(refusal.value)
    while work.can_undo:
        work.undo()
    assert work.draft == first


@QUICK
@given(st.integers(0, 10**6), st.integers(0, 42))
def test_an_order_is_found_for_discs_that_were_put_in_any_order(seed, plies):
    position = played(game_named("connect4"), seed, plies)
    assert rebuilt(position, Random(seed)).position.state == position.state


def test_a_connect_four_picture_is_accepted_just_when_play_can_reach_it():
    game, editor = game_named("connect4"), editor_for(game_named("connect4"))
    level, reached = [game.start()], set()
    for _ in range(8):
        level = {after.state: after for each in level for after in map(each.after, {0, 1} & set(each.moves))}
        level = list(level.values())
        reached |= {each.state for each in level}
    accepted = set()
    for left, count in product(range(7), range(1, 9)):
        for sides in product((0, 1), repeat=count) if 0 <= count - left <= 6 else ():
            draft = editor.blank
            for index, side in enumerate(sides):
                draft = editor.put(draft, 5 + ACROSS * (index >= left), Piece(side))
            with suppress(IllegalError):
                accepted.add(editor.position(draft).state)
    assert accepted == reached


def test_discs_fall_when_one_below_is_erased():
    work = setting_up("connect4", "1112")
    work.paint(0, erasing=True)
    assert work.draft.pieces == {0: Piece(1), 1: Piece(0), ACROSS: Piece(1)}
    assert (work.position, work.text) == (None, "")


def test_castling_and_en_passant_last_only_while_the_pieces_allow():
    fen = "r3k2r/8/8/3pP3/8/8/8/R3K2R w KQkq d6 0 9"
    assert rebuilt(game_named("chess").read_position(fen)).text == fen.replace("9", "1")
    work = setting_up("chess", fen)
    work.paint(7, erasing=True)
    work.paint(35, erasing=True)
    assert work.position.text == "r3k2r/8/8/4P3/8/8/8/R3K3 w Qkq - 0 9"


@pytest.mark.parametrize(
    ("name", "text", "pieces", "reason"),
    [
        ("chess", "8/8/8/8/8/8/8/K7 w - - 0 1", 1, "Black has no king."),
        ("checkers", "B:W30:B5-17", 14, "the most is 12"),
        ("tictactoe", "xx./.../...", 2, "2 X and 0 O"),
        ("tictactoe", "xx./..", 0, "not a tic-tac-toe position"),
        ("connect4", "1111111", 0, "is full"),
    ],
)
def test_an_impossible_text_is_shown_with_its_reason(name, text, pieces, reason):
    work = setting_up(name)
    work.type(text)
    assert (work.position, work.text, len(work.draft.piles)) == (None, text, pieces)
    assert reason in work.verdict


@pytest.mark.parametrize(
    ("text", "name", "clean"),
    [
        (f"\ufeff“{ENDING}”\r\n", "chess", ENDING),
        (f"**FEN:** `{ENDING}`".replace(" ", "\u00a0"), "chess", ENDING),
        (f'[FEN "{ENDING}"]\n', "chess", ENDING),
        (f"```fen\n{ENDING}\n```", "chess", ENDING),
        (f"position fen {ENDING}", "chess", ENDING),
        (f'{ENDING[:-4]} bm Kd7; id "a test";', "chess", ENDING),
        ("https://example.org/analysis/" + ENDING.replace(" ", "_"), "chess", ENDING),
        ('[FEN "W:W26,27:BK5,22"]', "checkers", "W:W26,27:BK5,22"),
        ("Position ID: 4HPwATDgc/\u200bABMA 13\n", "backgammon", "4HPwATDgc/ABMA 31"),
        ("4HPwATDgc/ABMA:QYkqASAAIAAA", "backgammon", "4HPwATDgc/ABMA 52"),
        (
            " GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n  Match ID   : cAkAAAAAAAAA\n +13-14-+",
            "backgammon",
            "4HPwATDgc/ABMA",
        ),
        ("Moves: 4 4 5 3\n", "connect4", "4453"),
        ("x..\r\nox.\r\no..\r\n", "tictactoe", "X../OX./O.."),
        ("'[[1, 2], [3, 4]]'", "tree", "[[1,2],[3,4]]"),
    ],
)
def test_what_people_copy_is_read_whatever_game_is_on_the_board(text, name, clean):
    for current in (*GAMES, "tree"):
        position = read_pasted(text, game_named(current))
        assert (position.game.name, position.text) == (name, game_named(name).read_position(clean).text)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \u200b\n", "holds no text"),
        ('FEN: ""', "holds no text"),
        ("good morning", "not a tic-tac-toe position"),
        (START.replace("K", "Q", 1), "looks like Chess; impossible position: White has no king"),
        ("XXX/XX./...", "5 X and 0 O"),
        pytest.param("4" * 200_001, "the limit is 200,000", id="too long"),
    ],
)
def test_a_bad_paste_names_its_cause(text, reason):
    with pytest.raises(InputError, match=reason):
        read_pasted(text, game_named("tictactoe"))


@pytest.mark.parametrize("name", GAMES)
def test_what_is_copied_can_be_pasted(name):
    for plies in (0, 5, 30):
        position = played(game_named(name), 1, plies)
        assert read_pasted(text_of(position), position.game).text == position.text


def test_a_start_with_red_on_roll_keeps_its_side_in_its_text():
    position = played(game_named("backgammon"), 1, 7)
    position = position if position.to_move == 1 else played(position.game, 1, 9)
    start = rebuilt(position).position
    assert position.game.read_position(start.text).state == start.state == position.state
    assert start.to_move == 1
