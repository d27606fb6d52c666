"""The solver's answers, against a plain negamax and against published scores."""

import csv
from concurrent.futures import CancelledError
from functools import cache
from random import Random

import pytest

from engines.algorithms.solver import results
from engines.algorithms.solver.results import BeyondSolverError, Outcome, can_solve, exact_results
from engines.algorithms.solver.root import _mapped_book, new_solver, solve_moves, source_for
from engines.catalog import all_games, game_named, player_named
from engines.errors import InputError
from engines.games.connect4 import solving
from engines.games.connect4.book import book_score
from engines.rules import DRAW, NOT_IN_BOOK, ONGOING
from engines.runtime.kernels import best_kernel, plain_kernel
from engines.system.background import CancelToken, Task
from tests.engines.helpers import CONNECT4, TICTACTOE, all_tictactoe_positions, needs_numba

HARD = "444444111177"  # past the book, and far from the end


@cache
def negamax(rules, state):
    """The outcome for the side to move, and the plies left. It shares only the rules with the solver."""
    if (winner := rules.winner(state)) != ONGOING:
        return 0 if winner == DRAW else -1, 0
    return max(plain_results(rules, state).values(), key=lambda each: (each[0], -each[0] * each[1]))


def plain_results(rules, state):
    moves, found = [0] * rules.MAX_MOVES, {}
    for move in moves[: rules.legal_moves(state, moves)]:
        after = list(state)
        rules.play(after, move)
        outcome, plies = negamax(rules, tuple(after))
        found[move] = -outcome, plies + 1
    return found


def quiet_position(seed, plies):
    """Reached by random moves, none of which lets the opponent win at once."""
    chooser, moves = Random(seed), [0] * 7
    while True:
        position = CONNECT4.start()
        while len(position.text) < plies and (count := solving.safe_moves(position.state, moves)):
            position = position.after(chooser.choice(moves[:count]))
        if len(position.text) == plies:
            return position


def scores_of(position):
    kernel = best_kernel(source_for(position.game))
    return dict(solve_moves(kernel, new_solver(kernel, position), position))


def test_all_of_tictactoe():
    for position in all_tictactoe_positions():
        expected = {} if position.is_over else plain_results(TICTACTOE.rules, position.state)
        assert exact_results(position, kernels=plain_kernel) == expected, position


@pytest.mark.parametrize("kernels", [plain_kernel, best_kernel])
def test_late_connect_four_agrees_with_plain_negamax(kernels):
    for seed in range(44):
        position = quiet_position(seed, 31 + seed % 11)
        assert exact_results(position, kernels=kernels) == plain_results(CONNECT4.rules, position.state)
        # One move later there may be a win at once, or a finished game.
        for later in filter(lambda each: not each.is_over, map(position.after, position.moves)):
            assert exact_results(later, kernels=kernels) == plain_results(CONNECT4.rules, later.state)


def test_the_ceiling_without_a_search_is_never_too_low():
    lowered = 0
    for seed in range(120):
        position = quiet_position(seed, 31 + seed % 6)
        outcome, plies = negamax(CONNECT4.rules, position.state)
        score = outcome * (1 + (42 - len(position.text) - plies) // 2)
        ceiling = solving.score_ceiling(position.state, 21)
        assert score <= ceiling, position
        lowered += ceiling < 21
    assert lowered > 20


@needs_numba
def test_the_empty_board():
    found = exact_results(CONNECT4.start())
    assert [each.win_in for each in found.values()] == [-40, -42, None, 41, None, -42, -40]
    assert max(found, key=lambda move: found[move].rank) == 3


@needs_numba
def test_the_book_agrees_with_the_search_and_has_both_mirror_images():
    book = _mapped_book(CONNECT4)
    for seed in range(6):
        position = quiet_position(seed, 12)
        mirrored = CONNECT4.read_position(position.text.translate(str.maketrans("1234567", "7654321")))
        score = max(scores_of(position).values())
        assert book_score(position.state, book) == book_score(mirrored.state, book) == score


def test_the_book_is_silent_on_what_it_does_not_hold():
    book, (red, yellow, _) = _mapped_book(CONNECT4), quiet_position(1, 12).state
    red_wins_at_once = CONNECT4.read_position("112233777766").state
    for state in ((yellow, red, 1), red_wins_at_once, quiet_position(1, 11).state):
        assert book_score(state, book) == NOT_IN_BOOK


def test_a_damaged_book_is_refused(monkeypatch, tmp_path):
    (short := tmp_path / "book.dat").write_bytes(bytes(50))
    monkeypatch.setattr("bitbully_databases.BitBullyDatabases.get_database_path", lambda _name: str(short))
    with pytest.raises(InputError, match="book is missing or damaged"):
        CONNECT4.solver_book()


def test_uncompiled_it_answers_from_the_book_and_says_what_is_beyond_it(monkeypatch):
    monkeypatch.setattr(results, "UNCOMPILED_STEPS", 5000)
    for position in (quiet_position(2, plies) for plies in (9, 10, 11)):
        assert exact_results(position, kernels=plain_kernel) == exact_results(position)
    with pytest.raises(BeyondSolverError, match="beyond the solver while it runs uncompiled"):
        exact_results(CONNECT4.read_position(HARD), kernels=plain_kernel)


@needs_numba
def test_the_longest_searches_of_the_book_are_within_the_uncompiled_limit():
    kernel, plain = best_kernel(source_for(CONNECT4)), plain_kernel(source_for(CONNECT4))
    for position in map(CONNECT4.read_position, ("", "1", "2", "3", "4")):
        search = new_solver(kernel, position)
        search.counters.step_limit = results.most_steps(plain, position)
        assert len(dict(solve_moves(kernel, search, position))) == 7


def test_a_cancelled_search_gives_no_results():
    token = CancelToken()
    Task(token.cancel, "cancel", delay=0.02)
    with pytest.raises(CancelledError):
        exact_results(CONNECT4.read_position(HARD), token, plain_kernel)
    with pytest.raises(CancelledError):
        exact_results(CONNECT4.read_position(HARD), token)


def test_other_games_are_refused():
    assert [game.name for game in all_games() if can_solve(game)] == ["tictactoe", "connect4"]
    with pytest.raises(InputError, match="chess is too big to solve"):
        exact_results(game_named("chess").start())
    with pytest.raises(InputError, match="solver does not play checkers, which it cannot search to the end"):
        player_named("solver", game_named("checkers"))


def test_a_draw_has_no_distance_to_a_win():
    draw = exact_results(TICTACTOE.start(), kernels=plain_kernel)[4]
    assert (draw.outcome, draw.plies, draw.win_in) == (Outcome.DRAW, 9, None)


@needs_numba
def test_a_sample_of_published_scores(reference_data):
    """`python -m benchmarks solver` checks them all."""
    with (reference_data / "connect4" / "connect4_moves.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    for row in rows[::20]:
        expected = {move: int(score) for move in range(7) if (score := row[f"col{move + 1}"])}
        assert scores_of(CONNECT4.read_position(row["moves"])) == expected
