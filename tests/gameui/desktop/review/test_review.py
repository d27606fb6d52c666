"""Reviewing a game in the window."""

import threading

import pygame
import pytest

from engines.algorithms.depth_first.statistics import stats_of
from engines.teaching.review.judging import Effort, Grade

FLAWED = "b2 b1 a1 c3 c1 a3"  # b1 loses, and c1 lets the win go
PEOPLE = ("human", "human")


@pytest.fixture
def opened(open_window):
    def open_game(game="tictactoe", players=PEOPLE, moves=FLAWED, **details):
        driver = open_window(game, players, moves, **details)
        driver.session.review.effort = Effort("Small", 3000, 50)
        return driver

    return open_game


def reviewed(driver):
    driver.key("r", pygame.KMOD_CTRL)
    driver.until(lambda: not driver.session.review.unjudged)
    driver.settle()
    return driver.session.review


def plies_on_board(driver):
    return len(driver.screen.board.scene().position.lineage()) - 1


def test_mistakes_are_marked_shown_on_the_board_and_have_a_tree(opened):
    driver = opened(size=(1024, 640))
    review, turns = reviewed(driver), driver.session.game_tree.turns
    assert driver.screen.tab == "Review"
    assert [review.mark_of(turn) for turn in turns] == ["", "??", "", "", "??", ""]

    driver.key("j")
    driver.press("Next mistake")
    scene = driver.screen.board.scene()
    assert scene.position is turns[4].before
    assert [rating.move for rating in scene.ratings] == [
        review.judgements[turns[4]].best.move,
        turns[4].after.last_move,
    ]
    assert "The win is gone" in driver.screen.tree.tab.sentence

    driver.press("Show tree")
    driver.settle()
    assert driver.screen.tab == "Map" and review.turn_judged_by(driver.explorer.frame.search) is turns[4]
    assert stats_of(driver.node(turns[4].after.last_move)).score == review.judgements[turns[4]].played.result
    driver.key(pygame.K_ESCAPE)
    assert driver.explorer.search is None and plies_on_board(driver) == 6


def test_the_arrows_pass_every_position_and_pause_before_a_mistake(opened):
    driver = opened()
    reviewed(driver)
    driver.key(pygame.K_HOME)
    seen = []
    for _ in range(10):
        seen.append(plies_on_board(driver))
        driver.key(pygame.K_RIGHT)
    assert seen == [0, 1, 1, 2, 3, 4, 4, 5, 6, 6] and driver.session.game_tree.cursor.turn is None
    driver.click(driver.screen.tree.tab.moves.list.rows[2].center)
    assert plies_on_board(driver) == 3


def test_the_arrows_walk_the_game_where_there_is_no_tree_to_walk(opened):
    driver = opened()
    driver.key(pygame.K_PAGEUP)
    driver.key(pygame.K_LEFT)
    assert plies_on_board(driver) == 4
    driver.key("t")
    driver.key(pygame.K_END)
    driver.key(pygame.K_LEFT)
    assert plies_on_board(driver) == 5


def test_a_players_own_tree_comes_back_after_the_reviews(opened):
    driver = opened(players=("human", "alphabeta:depth=2"), moves="b2")
    driver.until(lambda: len(driver.moves) == 2)
    chose = driver.explorer.search
    review = reviewed(driver)
    driver.key(pygame.K_RETURN)
    driver.settle()
    assert review.turn_judged_by(driver.explorer.search) is driver.session.game_tree.turns[1]
    driver.key(pygame.K_ESCAPE)
    assert driver.explorer.search is chose and not review.turn_judged_by(chose)


def test_it_follows_the_game_stops_resumes_and_leaves_no_thread(opened):
    before = set(threading.enumerate())
    driver = opened()
    review = reviewed(driver)
    driver.session.mode.undo()
    driver.session.mode.undo()
    driver.settle()
    driver.play("a3")
    driver.until(lambda: not review.unjudged)
    assert review.judgements[driver.session.game_tree.turns[-1]].grade is Grade.BEST

    driver.press("Deep")
    driver.press("Stop")
    driver.settle()
    assert len(review.unjudged) == 5 and not review.is_running
    driver.press("Resume")
    assert review.is_running
    driver.session.new_game()
    driver.settle()
    assert not review.is_running
    driver.session.close()
    assert not [each for each in set(threading.enumerate()) - before if each.name == "search"]


def test_compare_gives_the_board_back(opened):
    driver = opened("connect4", ("human", "alphabeta:depth=2"), "4")
    driver.until(lambda: len(driver.moves) == 2)
    driver.settle()
    driver.key(pygame.K_DOWN)
    driver.settle()
    assert driver.screen.board.preview
    comparison = driver.screen.comparison
    comparison.players = [player.with_setting("depth", 3) for player in comparison.players]
    driver.press("Compare")
    driver.settle()
    assert driver.screen.board.preview is None


def test_other_searches_wait_for_the_games_own_even_while_looking_back(opened):
    driver = opened("connect4", ("human", "mcts:trials=1000000000"), "4 4 5")
    driver.until(lambda: driver.session.searches.is_running)
    driver.key(pygame.K_PAGEUP)
    driver.key("r", pygame.KMOD_CTRL)
    assert driver.session.review.must_wait and driver.screen.comparison.must_wait


def test_a_failure_is_not_told_of_in_the_next_game(opened, monkeypatch):
    monkeypatch.setattr("gameui.controller.review.judge", lambda *_: 1 / 0)
    driver = opened()
    driver.key("r", pygame.KMOD_CTRL)
    driver.until(lambda: driver.session.review.error.startswith("The review stopped at b2: ZeroDivision"))
    driver.key("n")
    assert driver.session.review.error == ""
