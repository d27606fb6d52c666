"""The running score comes back after a restart."""

import pytest

from engines.catalog import game_named
from engines.records.scores import SavedResult, SavedScores, read_scores, write_scores
from engines.rules import DRAW
from gameui.controller.play.result_words import headline_of, score_of
from gameui.controller.storage.saving import saved_from
from tests.conftest import PROJECT
from tests.gameui.controller.storage.test_autosave import close, play, settle, start  # noqa: F401

SEATS = ("--game", "tictactoe", "-p", "human:name=Ann", "-p", "easy")
X_WINS = "a1 b1 a2 b2 a3"


@pytest.fixture
def launch(start):  # noqa: F811
    return start


def score(session):
    return score_of(session.games.current)


def test_the_score_outlasts_restarts_and_no_game_counts_twice(launch):
    play(session := launch(*SEATS), X_WINS)
    session.rematch()
    play(session, X_WINS)
    for _ in range(2):
        close(session)
        session = launch()
        assert score(session) == "Score: Easy 1, Ann 1"
    session.mode.undo()
    assert score(session) == "Score: Easy 0, Ann 1"
    session.mode.redo()
    close(session)
    session = launch(*SEATS)
    assert score(session) == "Score: Ann 1, Easy 1"
    close(session)
    assert score(launch()) == "Score: Ann 1, Easy 1"


def test_a_win_stays_with_its_player_through_a_swap_analysis_and_another_game(launch):
    play(session := launch(*SEATS), X_WINS)
    session.mode.swap_sides()
    session.analyse()
    session.switch_game(game_named("connect4"))
    close(session)
    (session := launch()).switch_game(game_named("tictactoe"))
    settle(session)
    session.back_to_game()
    game = session.games.current
    assert (score(session), headline_of(game, game.score.present)) == ("Score: Easy 0, Ann 1", "Ann wins")


def test_people_who_swapped_sides_come_back_in_their_new_seats(launch):
    play(session := launch("-p", "human:name=Ann", "-p", "human:name=Bob"), "4 4")
    session.mode.swap_sides()
    for _ in range(2):
        close(session)
        session = launch()
        assert [player.title for player in session.players] == ["Bob", "Ann"]
        assert saved_from(session.games.current).names == ("Ann", "Bob")


@pytest.mark.parametrize("text", ["", "[]", '{"format": "plyscope-scores", "version": 1, "earlier": [{}]}'])
def test_a_damaged_file_costs_only_the_score(launch, text):
    play(session := launch(*SEATS), X_WINS)
    file = session.autosave._writer.store.folder / "scores" / "tictactoe.json"
    close(session)
    file.write_text(text)
    session = launch()
    assert (score(session), len(session.game_tree.turns)) == ("", 5)


def test_a_file_of_version_1_is_read_whole():
    text = (PROJECT / "tests/samples/scores-1.json").read_text(encoding="utf-8")
    seats = (("Zoë", "human"), ("", "random"))
    assert read_scores(text) == SavedScores({SavedResult(seats, DRAW): 2}, SavedResult(seats[::-1], 1))
    assert write_scores(read_scores(text)) == text
