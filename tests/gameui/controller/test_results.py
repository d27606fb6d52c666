from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import game_named, player_named
from engines.records.reading import open_games
from gameui.controller.play.open_games import default_players
from gameui.controller.play.result_words import headline_of, reason_of, score_of
from gameui.controller.session import Session
from gameui.controller.storage.save_and_open import contents_of, save

GAME = game_named("tictactoe")
X_WINS, O_WINS, DRAWN = "a1 b1 a2 b2 a3", "a1 b1 a2 b2 c3 b3", "b2 a1 c1 a3 a2 c2 b1 b3 c3"


def session_of(*specs, moves=""):
    session = Session(GAME.play_moves(GAME.start(), moves), [player_named(each, GAME) for each in specs], 1)
    session.searches.compiler.close()
    return closing(session)


def play(session, moves):
    for name in moves.split():
        session.mode.play(GAME.read_move(session.game_tree.position, name))


def score(session):
    return score_of(session.games.current)


@pytest.mark.parametrize(
    ("players", "moves", "words"),
    [
        (("human", "easy"), X_WINS, ("You win", "three in a row")),
        (("human", "easy"), O_WINS, ("You lose", "three in a row")),
        (("human", "easy"), DRAWN, ("Draw", "the board is full")),
        (("human", "human"), O_WINS, ("O wins", "three in a row")),
        (("easy", "hard"), X_WINS, ("X wins", "three in a row")),
        (("human:name=Ann", "easy"), X_WINS, ("Ann wins", "three in a row")),
    ],
)
def test_the_result_is_told_from_the_persons_side(players, moves, words):
    with session_of(*players, moves=moves) as session:
        game = session.games.current
        assert (headline_of(game, game.score.present), reason_of(game)) == words
        assert score(session) == ""  # it was over before it was opened


def test_the_score_follows_the_players_through_undo_and_a_rematch():
    with session_of("human", "easy") as session:
        play(session, X_WINS)
        assert score(session) == "Score: You 1, Easy 0"
        session.mode.undo()
        assert score(session) == ""
        session.mode.redo()
        session.mode.swap_sides()
        game = session.games.current
        assert (score(session), headline_of(game, game.score.present)) == ("Score: Easy 0, You 1", "You win")
        session.rematch()
        assert [each.title for each in session.players] == ["You", "Easy"]
        play(session, DRAWN)
        session.new_game()
        session.new_game()
        assert score(session) == "Score: You 1, Easy 0, 1 draw"


def test_each_pair_of_players_has_its_own_score():
    with session_of("human", "easy") as session:
        person, easy = session.players
        play(session, O_WINS)
        session.seat([person, player_named("hard", GAME)])
        assert (score(session), session.game_tree.turns) == ("", [])
        session.seat([easy, person])
        assert score(session) == "Score: Easy 1, You 0"


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([X_WINS, O_WINS, DRAWN, "resign", "undo", "swap", "new", "rematch"])))
def test_two_nameless_people_each_keep_their_own_wins(actions):
    seated, winners, present = ["one", "other"], [], None
    with session_of("human", "human") as session:
        for action in actions:
            if action == "swap":
                session.mode.swap_sides()
                seated.reverse()
            elif action == "undo":
                session.mode.undo()
                present = None
            else:
                winners, present = [*winners, present], None
                (session.rematch if action == "rematch" else session.new_game)()
                if action == "rematch":
                    seated.reverse()
                elif action == "resign":
                    play(session, "b2")
                    session.mode.resign()
                    present = seated[0]
                elif action != "new":
                    play(session, action)
                    present = {X_WINS: seated[0], O_WINS: seated[1], DRAWN: "draw"}[action]
            found, expected = session.games.current.score.between(session.players), [*winners, present]
            assert [*found.wins, found.draws] == [expected.count(each) for each in (*seated, "draw")]


@pytest.mark.parametrize("moves", ["b2", "b2 a1"])
def test_the_person_resigns_whoever_is_to_move_and_undo_takes_back_only_that(moves):
    with session_of("human", "easy") as session:
        assert not session.mode.can_resign
        play(session, moves)
        session.mode.resign()
        session.update(1)
        assert (session.mode.mover, session.searches.thinking) == (None, None)
        assert (reason_of(session.games.current), score(session)) == ("X resigned", "Score: You 0, Easy 1")
        session.mode.undo()
        assert session.mode.can_resign and session.game_tree.stated_result is None
        assert [turn.name for turn in session.game_tree.turns] == moves.split()


@pytest.mark.parametrize(
    ("name", "moves", "suffix"),
    [("chess", "e4 e5", ".pgn"), ("checkers", "11-15 22-18", ".pdn"), ("connect4", "44", ".json")],
)
def test_a_resignation_is_saved_as_the_result(tmp_path, name, moves, suffix):
    game, path = game_named(name), tmp_path / f"game{suffix}"
    with closing(Session(game.play_moves(game.start(), moves), default_players(game), 1)) as session:
        session.searches.compiler.close()
        session.mode.resign()
        save(session.games.current, path)
        session.open_saved(contents_of(open_games(path), path))
        assert session.game_tree.stated_result.text == "0-1"
        assert session.mode.mover is None or suffix != ".json"


def test_trying_moves_on_the_analysis_board_leaves_the_score_alone():
    with session_of("human", "easy") as session:
        play(session, O_WINS)
        session.analyse()
        session.mode.undo()
        session.mode.undo()
        play(session, "a3")
        session.back_to_game()
        assert score(session) == "Score: You 0, Easy 1"
        session.analyse()
        session.mode.undo()
        session.new_game()
        assert score(session) == "Score: You 0, Easy 1"


def test_promoting_a_win_that_was_found_on_the_analysis_board_earns_no_point():
    with session_of("human", "easy") as session:
        play(session, O_WINS)
        session.analyse()
        session.mode.undo()
        play(session, "a3")
        win = session.game_tree.last_turn
        session.back_to_game()
        session.editor.promote(win, to_main=True)
        assert session.games.current.score.between(session.players).wins[0] == 0
        session.editor.undo()
        assert score(session) == "Score: You 0, Easy 1"
