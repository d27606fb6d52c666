"""Backgammon as it is typed and clicked."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.errors import InputError
from engines.games.backgammon.board import BAR, TURN
from engines.games.backgammon.turn import CONFIRM, TRAY, turn_after
from engines.model.game_tree import GameTree
from gameui.controller.play.picker import Picker
from tests.engines.games.backgammon.test_rules import GAME, random_game, scattered, set_up

START = "4HPwATDgc/ABMA"
CLOSED_OUT = dict.fromkeys(range(1, 7), 2) | {BAR: 1}


def rolled(dice):
    return GAME.read_position(f"{START} {dice}")


def test_a_position_after_a_move_is_the_id_for_the_next_player():
    assert GAME.start().text == START
    assert GAME.play_moves(GAME.start(), "31: 8/5 6/5").text == "sGfwATDgc/ABMA"
    assert GAME.read_position(START).state == GAME.start_state


@pytest.mark.parametrize("text", ["{} 31", "{} 13", "{}  3-1", "{}:31", "{}== 3 1", "Position ID: {} 31"])
def test_positions_are_read_as_people_write_them(text):
    assert GAME.read_position(text.format(START)).text == f"{START} 31"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4HPwATDgc", "14 characters"),
        (f"{START} 71", "not a roll"),
        ("AAAAAAAAAAAAAA", "neither side"),
        ("//////////////", "has 80 checkers"),
        ("AQAAAAAAAAAAgA", "left over"),
        (set_up({6: 16}, {6: 1}).text, "16 checkers"),
        (set_up({6: 1}, {19: 1}).text, "both sides have checkers on the 6 point"),
        (set_up(CLOSED_OUT, CLOSED_OUT).text, "neither could ever move"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        GAME.read_position(text)


def test_positions_and_moves_survive_being_written_and_read():
    for position in [*list(random_game(5))[:80], *scattered(4, 200)]:
        assert GAME.read_position(position.text).text == position.text
        for move in position.moves[:40]:
            assert GAME.read_move(position, GAME.write_move(position, move)) == move, position


@pytest.mark.parametrize(
    ("position", "text", "name"),
    [
        (rolled(31), "6/5, 8/5", "8/5 6/5"),
        (rolled(31), "8-5 6 / 5", "8/5 6/5"),
        (rolled(64), "24/20/14", "24/14"),
        (rolled(64), "18/14 24/18", "24/14"),
        (rolled(33), "8/5 6/3 (2) 8/5", "8/5(2) 6/3(2)"),
        (set_up({BAR: 2}, {1: 2}, 55), "Bar/15(2)", "bar/15(2)"),
        (set_up({BAR: 1, 6: 1}, {3: 1}, 31), "25/22 6/5", "bar/22* 6/5"),
        (set_up({8: 2}, {20: 1}, 33), "8/5(2)* 5/2(2)", "8/5*/2 8/2"),
        (set_up({13: 1}, {18: 1}, 64), "13/3", "13/3"),
        (set_up({13: 1}, {18: 1}, 64), "13/7/3", "13/7*/3"),
        (set_up({13: 1}, {18: 1, 16: 2}, 64), "13/3", "13/7*/3"),
        (set_up({6: 1, 2: 2}, {1: 2}, 65), "2/0 6/OFF", "6/off 2/off"),
        (set_up({4: 1}, {1: 2}, 61), "4/off", "4/off"),
        (set_up({BAR: 1}, {6: 2}, 66), "Pass", "pass"),
    ],
)
def test_a_play_may_be_written_in_any_way(position, text, name):
    assert position.after_typed(text).last_move_name == name


@pytest.mark.parametrize(
    ("position", "text", "cause"),
    [
        (GAME.start(), "33", "cannot be a double"),
        (GAME.start(), "8/5 6/5", "needs its roll"),
        (rolled(31), "8/5", "still a 1 to play"),
        (rolled(31), "8/6 6/4", "that is 2 pips"),
        (rolled(31), "13/12 8/5", "12 point is blocked"),
        (rolled(31), "8/5* 6/5", "no blot"),
        (rolled(31), "8/5 6/5 6/5", "played all"),
        (rolled(31), "5/8 5/6", "no checker on the 5 point"),
        (rolled(31), "pass", "cannot pass"),
        (rolled(31), "e2e4", "not a play"),
        (rolled(65), "6/off 13/8", "until all your checkers are home"),
        (set_up({BAR: 1, 8: 2}, {1: 2}, 43), "8/4 8/5", "bar first"),
        (set_up({13: 1}, {18: 1, 16: 1}, 64), "13/3", "ambiguous"),
        (GAME.read_position("/j8AAwD/PwAAIA 65"), "24/19", "must be the higher"),
    ],
)
def test_a_bad_move_is_refused_with_its_cause(position, text, cause):
    with pytest.raises(InputError, match=cause):
        position.after_typed(text)


@given(
    st.lists(st.sampled_from([*"/*,:- .", "(2)", "bar", "off", "8", "5", "6", "24", "31", "0"])).map("".join)
)
def test_any_text_is_played_or_refused_in_one_line(text):
    for position in (GAME.start(), rolled(31)):
        try:
            assert GAME.play_moves(position, text).text
        except InputError as error:
            assert "\n" not in str(error)


@pytest.mark.parametrize(
    "text",
    [
        "31: 8/5 6/5, 64: 24/14",
        "1. 31: 8/5, 6/5\n2) 64: 24/14",
        "3-1: 8-5 6-5; 6-4: 24-14",
        "31 8/5 6/5 64 24/14",
    ],
)
def test_a_list_of_moves_is_split_at_its_rolls(text):
    turns = GameTree(GAME.play_moves(GAME.start(), text)).turns
    assert [turn.label for turn in turns] == ["31: 8/5 6/5", "64: 24/14"]


def test_a_roll_with_nothing_after_it_is_a_pass_unless_it_is_the_last():
    assert GAME.split_moves("8/5 6/5, 66: 21:") == ["8/5 6/5", "66", "pass", "21"]


def test_clicks_reach_exactly_the_legal_plays_and_never_a_dead_end():
    for position in [rolled(31), rolled(44), *scattered(5, 250)]:
        reached, seen, paths = set(), set(), [()]
        while paths:
            clicks = paths.pop()
            choices = GAME.next_clicks(position, clicks)
            assert choices or (not clicks and GAME.write_move(position, position.moves[0]) == "pass")
            turn = turn_after(position, clicks)
            if not turn.dice:
                reached.add(choices.get(CONFIRM, 0))
                assert position.after(turn.move).state[:TURN] == turn.state[:TURN]
            elif GAME.picks_up(clicks) or (turn.state, turn.dice) not in seen:
                seen.add((turn.state, turn.dice))
                paths += [(*clicks, square) for square in choices]
        assert reached == set(position.moves), position


def test_a_turn_can_be_taken_back_until_it_is_confirmed():
    picker = Picker(rolled(31))
    assert [picker.click(square) for square in (24, 20)] == [None, None]
    assert picker.targets == {CONFIRM}
    picker.take_back()
    assert [picker.click(square) for square in (6, 5, 8, 5)] == [None] * 4
    assert GAME.write_move(picker.position, picker.click(CONFIRM)) == "8/5 6/5"


@pytest.mark.parametrize(
    ("position", "clicks", "reason"),
    [
        (rolled(31), (12,), "no checker on the 12 point"),
        (rolled(31), (8, 5, CONFIRM), "still have a 1"),
        (rolled(31), (8, 4, 6), "confirm your play"),
        (rolled(55), (24,), "cannot move with a 5"),
        (rolled(55), (13, TRAY), "cannot bear off"),
        (set_up({24: 1, 8: 1}, {7: 2, 11: 2}, 64), (8, 4), "must play both dice"),
    ],
)
def test_a_click_is_refused_with_its_reason(position, clicks, reason):
    assert clicks[-1] not in GAME.next_clicks(position, clicks[:-1])
    assert reason in GAME.refusal(position, clicks)
