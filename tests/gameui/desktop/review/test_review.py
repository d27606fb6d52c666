"""Reviewing a game in the window."""

import threading

import pygame
import pytest

from engines.model.marks import BLUNDER, DUBIOUS
from engines.records.reading import open_games
from engines.records.writing import save_game
from engines.teaching.review.judging import Effort, Grade
from gameui.controller.storage.saving import saved_from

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
    driver = opened(size=(896, 640))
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
    assert driver.screen.tree.tab.sentence.endswith("That throws the win away: a2 or a3 would have kept it.")
    assert driver.screen.tree.tab.conclusion.startswith("X threw the win away at move 3 with c1")
    driver.key(pygame.K_END)
    driver.press("Go there")
    assert driver.screen.board.scene().position is turns[4].before

    driver.press("Show tree")
    driver.settle()
    assert driver.screen.tab == "Map" and review.turn_judged_by(driver.explorer.frame.search) is turns[4]
    assert driver.node(turns[4].after.last_move).stats.score.value == 0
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

    driver.session.close()
    driver = opened("checkers", moves="11-15 23-19 8-11 22-17 9-13")
    review = driver.session.review
    driver.key("r", pygame.KMOD_CTRL)
    driver.frame()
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
    assert not [each for each in set(threading.enumerate()) - before if each.name in ("search", "solver")]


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
    monkeypatch.setattr("gameui.controller.review.Review.uses_solver", False)
    driver = opened()
    driver.key("r", pygame.KMOD_CTRL)
    driver.until(lambda: driver.session.review.error.startswith("The review stopped at b2: ZeroDivision"))
    driver.key("n")
    assert driver.session.review.error == "" and driver.screen.tab == "Map"


def test_a_review_is_saved_apart_from_a_person_s_marks(opened, tmp_path):
    driver = opened("chess", moves="e4 e5 Ba6 Qg5")
    driver.session.review.effort = Effort("Quick", 200, 0)
    turns = driver.session.game_tree.turns
    turns[3].nags = {DUBIOUS}
    review = reviewed(driver)
    assert [review.mark_of(turn) for turn in turns[2:]] == ["??", "??"]
    assert [turn.nags for turn in turns[2:]] == [set(), {DUBIOUS}]
    before = driver.screen.tree.tab.sentence
    for name in ("game.json", "game.pgn"):
        save_game(saved_from(driver.session.games.current), tmp_path / name)
    assert f"Ba6 ${BLUNDER} Qg5 ${DUBIOUS} *" in (tmp_path / "game.pgn").read_text().replace("2... ", "")

    driver = opened("chess", moves="")
    driver.session.open_saved(open_games(tmp_path / "game.json").load())
    driver.key("r", pygame.KMOD_CTRL)
    driver.settle()
    review, tab = driver.session.review, driver.screen.tree.tab
    assert review.effort.name == "Quick" and len(review.restored) == 4
    assert tab.titles[0] == "Saved review" and tab.sentence == f"{before} (From the saved review.)"
