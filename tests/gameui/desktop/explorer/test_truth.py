"""The switch "Show the truth"."""

import pygame
import pytest

from gameui.controller.solve_task import SolveTask

SHORT_SIGHTED = {"game": "tictactoe", "players": ("human", "minimax:depth=1"), "moves": "a1"}


def switched_on(driver):
    driver.settle()
    driver.key("t", pygame.KMOD_CTRL)
    driver.settle()
    return driver


@pytest.mark.parametrize("tab", ["Map", "Cards", "Moves"])
def test_a_choice_that_worsens_the_result_is_marked_and_told_of(open_window, tab):
    driver = open_window(**SHORT_SIGHTED, tab=tab, size=(896, 640), all_controls=False)
    driver.until(lambda: len(driver.moves) == 2)
    driver.settle()
    assert driver.explorer.truth is None
    driver.press("Show the truth")
    driver.settle()
    truth = driver.explorer.truth
    assert [truth.name(move) for move in truth.results if truth.is_error(move)] == ["b1"]
    assert driver.screen.tree.tab.truth.sentence == (
        "The solver disagrees: the chosen b1 loses in 6 plies, but b2 draws."
    )
    driver.press("Show the truth")
    driver.settle()
    assert driver.explorer.truth is None and driver.screen.tree.tab.truth.sentence == ""


@pytest.mark.parametrize("tab", ["Map", "Cards"])
def test_it_can_be_switched_on_while_presenting(open_window, tab):
    driver = open_window(**SHORT_SIGHTED, tab=tab)
    driver.until(lambda: len(driver.moves) == 2)
    driver.screen.present()
    driver.key("t")
    driver.until(lambda: "The solver disagrees" in driver.screen.dialog.subject.caption[1])
    driver.settle()


def test_compare_tells_of_each_choice(open_window):
    driver = switched_on(open_window("tictactoe", ("human", "human"), "a1 b1 b2", tab="Compare"))
    driver.until(lambda: driver.screen.tree.tab.sentence.startswith("By the solver"))
    driver.settle()
    assert (
        driver.screen.tree.tab.sentence
        == "By the solver, A's c3 loses in 4 plies and B's c3 loses in 4 plies."
    )


def test_a_game_that_cannot_be_solved_has_no_switch(open_window):
    driver = switched_on(open_window("checkers", ("human", "human")))
    assert not driver.session.truth.is_on
    assert not [each for each in driver.screen.layer.buttons if "truth" in each.label.lower()]


def hard_position(open_window):
    driver = open_window("connect4", ("human", "minimax:depth=1"), "4 4 4 4 4 4 1 7 7 1 1 7 2")
    driver.until(lambda: len(driver.moves) == 14)
    driver.settle()
    return driver


def test_a_position_beyond_the_uncompiled_solver_is_told_of(open_window, monkeypatch):
    monkeypatch.setattr("engines.algorithms.solver.results.UNCOMPILED_STEPS", 50)
    driver = switched_on(hard_position(open_window))
    assert "beyond the solver" in driver.screen.tree.tab.truth.sentence and not driver.explorer.truth.results


def test_switching_off_cancels_the_solver(open_window, monkeypatch):
    monkeypatch.setattr("engines.algorithms.solver.results.UNCOMPILED_STEPS", 10**12)
    tasks = []
    monkeypatch.setattr(
        "gameui.controller.truth_switch.SolveTask",
        lambda *given: tasks.append(SolveTask(*given)) or tasks[-1],
    )
    driver = hard_position(open_window)
    driver.key("t", pygame.KMOD_CTRL)
    driver.until(lambda: tasks)
    driver.key("t", pygame.KMOD_CTRL)
    driver.until(tasks[0].done)
    assert len(tasks) == 1 and not tasks[0].has_results
