"""The transposition table must not hide a draw that depends on the path, or invent one."""

from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import game_named
from engines.errors import InputError
from engines.model.game import Position
from engines.runtime.kernels import best_kernel
from tests.engines.helpers import needs_numba, searched
from tests.engines.toys import Toy, maze

pytestmark = needs_numba

CHESS, CHECKERS = game_named("chess"), game_named("checkers")


def score_of(position, options):
    return searched(position, f"deepening:{options}", kernels=best_kernel).decision.score


@pytest.mark.parametrize(
    "fen",
    [
        "1k6/1p6/8/8/8/K7/6rq/3Q4 w - - 0 1",
        "4q3/QR6/7k/8/8/8/6P1/6K1 b - - 0 1",
        "7k/6p1/8/8/8/7K/rq6/4Q3 w - - 0 1",
    ],
)
def test_a_perpetual_check_is_a_draw(fen):
    assert score_of(CHESS.read_position(fen), "depth=10").value == 0


@pytest.mark.parametrize("fen", ["6Q1/8/8/8/7K/8/8/5k2 w - - {} 80", "5K2/8/8/7k/8/8/8/6q1 b - - {} 80"])
def test_a_mate_counts_only_if_it_comes_within_the_fifty_moves(fen):
    plies = score_of(CHESS.read_position(fen.format(0)), "depth=12").win_in
    assert score_of(CHESS.read_position(fen.format(100 - plies)), "depth=12").win_in == plies
    too_late = score_of(CHESS.read_position(fen.format(101 - plies)), "depth=12")
    assert (too_late.value, too_late.estimated) == (0, False)


def chess_ending(random):
    """The weaker king is in a corner, so that many of these hold a short mate."""
    corner, near = random.choice([0, 1, 2, 8]), random.choice([10, 11, 17, 18, 19, 25, 26, 27])
    others = random.choice(["Q", "Q", "R", "Qp"])
    squares = random.sample([each for each in range(8, 56) if each not in (corner, near)], len(others))
    board = dict(zip([corner, near, *squares], f"kK{others}", strict=True))
    rows = "/".join("".join(board.get(8 * row + file, "1") for file in range(8)) for row in range(8))
    for run in range(8, 1, -1):
        rows = rows.replace("1" * run, str(run))
    return lambda clock: CHESS.read_position(f"{rows} w - - {clock} 90")


def checkers_ending(random):
    weak, *strong = random.sample(range(1, 21), 3)
    return lambda clock: CHECKERS.read_position(f"W:WK{strong[0]},K{strong[1]}:BK{weak}:H{clock}")


def won_ending(new_ending, random):
    """A function from the clock to the position, and the plies that the win takes."""
    while True:
        with_clock = new_ending(random)
        with suppress(InputError):
            if not with_clock(0).is_over and (plies := score_of(with_clock(0), "depth=8").win_in or 0) in (
                7,
                9,
            ):
                return with_clock, plies


def there_and_back(position, random):
    """Four moves that return to this position, by way of the best move if that can be taken back."""
    best = searched(position, "deepening:depth=8", kernels=best_kernel).decision.move
    for first in (best, *random.sample(position.moves, len(position.moves))):
        ends = [position.after(first)]
        for _ in range(3):
            ends = [each.after(move) for each in ends for move in each.moves]
        if returns := [each for each in ends if each.key == position.key]:
            return random.choice(returns)
    return position


@settings(max_examples=20)
@given(
    st.sampled_from([chess_ending, checkers_ending]), st.integers(0, 10**6), st.integers(-2, 1), st.booleans()
)
def test_the_table_proves_only_what_a_search_without_it_does(new_ending, seed, plies_to_spare, has_history):
    random = Random(seed)
    with_clock, plies = won_ending(new_ending, random)
    clock = with_clock(0).game.rules.CLOCK_LIMIT - plies - plies_to_spare
    position = there_and_back(with_clock(clock - 4), random) if has_history else with_clock(clock)
    claim, check = (score_of(position, f"depth={plies},table={table}") for table in ("on", "off"))
    assert claim.win_in == check.win_in or abs(claim.win_in or check.win_in) > plies
    assert claim.estimated or check.estimated or claim.value == check.value


MAZE = Toy(maze)


@settings(max_examples=250)
@given(st.integers(0, 10**6))
def test_on_random_graphs_the_table_changes_no_result(graph):
    """Here nearly every line repeats a position or meets the clock, and all can be searched to the end."""
    random, position = Random(graph), Position(MAZE, (0, 0, graph % 5, graph))
    for _ in range(random.randrange(6)):
        if not (after := position.after(random.choice(position.moves))).is_over:
            position = after
    claim, check = (searched(position, f"deepening:depth=12,table={table}") for table in ("on", "off"))
    assert claim.decision.score.value == check.decision.score.value
