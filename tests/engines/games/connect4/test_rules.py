import csv
from itertools import product

import pytest

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.perft import count_sequences
from engines.errors import InputError
from engines.rules import DRAW, FIRST, ONGOING, SECOND
from engines.runtime.kernels import best_kernel, plain_kernel
from tests.engines.helpers import (
    CONNECT4,
    children_by_name,
    needs_numba,
    random_game,
    root_of,
    searched,
)

at = CONNECT4.read_position
RAYS = CONNECT4.evaluation("rays")
CELLS = set(product(range(7), range(6)))
DIRECTIONS = [way for way in product((-1, 0, 1), repeat=2) if way not in ((0, 0), (0, -1))]
PLAYED = [position for seed in range(60) for position in random_game(CONNECT4, seed)]


def grid_of(position):
    """Whose disc is where, from the columns played and not from the rules' bits."""
    text = position.text
    return {(int(column) - 1, text[:ply].count(column)): ply % 2 for ply, column in enumerate(text)}


def rays_from_each_disc(grid):
    for ((column, row), owner), (across, up) in product(grid.items(), DIRECTIONS):
        ray = [(column + across * distance, row + up * distance) for distance in range(4)]
        if all(cell in CELLS and grid.get(cell, owner) == owner for cell in ray):
            yield owner, [cell for cell in ray if cell not in grid]


def naive_rays(grid):
    totals = [0, 0]
    for owner, gaps in rays_from_each_disc(grid):
        score = {3: 1, 2: 2, 1: 5, 0: 10_000}[len(gaps)]
        if len(gaps) == 1 and owner == len(grid) % 2:
            column, row = gaps[0]
            if row == 0 or (column, row - 1) in grid:
                score = 2_500
        totals[owner] += score
    return totals


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def win_in(pons_score, discs):
    """Pons scores a win as 22 less the winner's discs at the end."""
    if pons_score == 0:
        return None
    if pons_score > 0:
        return 2 * (22 - pons_score - discs // 2) - 1
    return -2 * (22 + pons_score - (discs + 1) // 2)


@pytest.mark.parametrize(
    ("text", "depth", "count"),
    [
        ("start", 0, 1),
        ("start", 5, 7**5),
        ("444444", 3, 6**3),
        ("44444", 2, 7**2 - 1),
        ("121212", 2, 6 * 7),  # column 1 wins, and a won game is not continued
    ],
)
def test_perft_counts_that_can_be_worked_out(text, depth, count):
    assert count_sequences(at(text), depth, plain_kernel)[0] == count


@needs_numba
def test_perft_loses_only_the_overfull_columns_at_depth_seven():
    assert count_sequences(CONNECT4.start(), 7)[0] == 7**7 - 7


@needs_numba
def test_perft_matches_the_reference(reference_data):
    expected = {
        int(row["depth"]): int(row["sequences"]) for row in table(reference_data / "connect4/perft.tsv")
    }
    assert {depth: count_sequences(CONNECT4.start(), depth)[0] for depth in range(1, 10)} == expected


def test_the_winner_is_whoever_has_four_in_a_line():
    for position in PLAYED:
        grid = grid_of(position)
        winners = {owner for owner, gaps in rays_from_each_disc(grid) if not gaps}
        assert {position.winner} == (winners or {DRAW if len(grid) == 42 else ONGOING}), position


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("76655454414", FIRST),  # at the edge
        ("5566771", ONGOING),  # not round the edge
        ("21212711311", ONGOING),  # nor from the top of one column to the foot of the next
        ("12121272", SECOND),
        ("121212212121343434434343565656656565777777", DRAW),
    ],
)
def test_results(text, winner):
    assert at(text).winner == winner


def test_rays_and_its_terms_follow_the_definition():
    kinds_seen = set()
    for position in PLAYED:
        red, yellow = naive_rays(grid_of(position))
        terms = RAYS.terms(position.state)
        assert RAYS.function(position.state) == red - yellow, position
        assert (sum(term.first for term in terms), sum(term.second for term in terms)) == (red, yellow)
        kinds_seen |= {term.name for term in terms if term.first}
    assert len(kinds_seen) == 5


def test_alphabeta_prunes_and_keeps_the_value():
    full, pruned = (searched(CONNECT4.start(), spec).decision for spec in ("minimax", "alphabeta"))
    assert (full.leaves, full.depth, pruned.depth) == (16_807, 5, 5)
    assert pruned.leaves < full.leaves / 4
    assert (pruned.score.value, pruned.move) == (full.score.value, full.move)


@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_the_best_order_reads_knuth_and_moores_least_number_of_leaves(depth):
    decision = searched(CONNECT4.start(), f"alphabeta:order=best,depth={depth}").decision
    assert decision.leaves == 7 ** (depth // 2) + 7 ** ((depth + 1) // 2) - 1


def test_a_win_is_recognised_at_the_depth_limit():
    assert searched(at("121212"), "minimax:depth=1").decision.score.win_in == 1


@needs_numba
def test_proofs_agree_with_pons(reference_data):
    lines = (reference_data / "connect4/Test_L3_R1").read_text().splitlines()
    assert len(lines) == 1000
    for moves, pons_score in map(str.split, lines):
        score = searched(at(moves), "alphabeta:depth=14", kernels=best_kernel).decision.score
        assert (score.win_in, score.estimated) == (win_in(int(pons_score), len(moves)), False), moves


@pytest.mark.parametrize("spec", ["minimax", "negamax", "alphabeta"])
def test_each_column_agrees_with_the_reference_near_the_end(reference_data, spec):
    rows = [row for row in table(reference_data / "connect4/connect4_moves.tsv") if len(row["moves"]) >= 34]
    assert len(rows) > 20
    for row in rows:
        for name, child in children_by_name(root_of(searched(at(row["moves"]), f"{spec}:depth=8"))).items():
            if stats_of(child).score and stats_of(child).score.is_exact:
                plies = win_in(int(row[f"col{name}"]), len(row["moves"]))
                assert stats_of(child).score.win_in == (plies and plies - (1 if plies > 0 else -1)), row


@pytest.mark.parametrize(
    "text",
    ["4453", "4 4 5 3", "4,4,5,3", "4, 4, 5, 3.", "4-4-5-3", "4.4.5.3", "1. 4 4 2. 5 3", '"4453"', "7. 4453"],
)
def test_positions_are_read_as_people_type_them(text):
    assert at(text).text == "4453"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("448", "move 3: '8' is not a column"),
        ("40", "move 2: '0' is not a column"),
        ("4444444", "move 7: column 4 is full"),
        ("12121213", "move 8: '3' comes after the end"),
        ("four", "not a Connect Four position"),
        ("4453 1", "ambiguous"),
        ("1.4 4 2.5 3", "ambiguous"),
        ("4. 4. 5. 3", "ambiguous"),
        ("4. 4. 5. 3.", "ambiguous"),
        pytest.param("4" * 200_001, "the limit is 200,000", id="too long"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        at(text)
