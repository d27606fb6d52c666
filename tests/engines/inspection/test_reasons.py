"""The reason for a move claims no more than a separate search confirms."""

import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import game_named
from engines.games.tree.names import letter_at
from engines.inspection.reasons import NUMBER_WORDS
from engines.inspection.snapshot import OpenNodes
from engines.inspection.words import spoken
from engines.rules import DRAW
from tests.engines.helpers import random_positions, root_of, searched, whole_tree

SPECS = (
    "minimax:depth=3",
    "negamax:depth=3,book=off",
    "alphabeta:depth=4",
    "alphabeta:depth=4,fail=hard,order=random",
    "deepening:depth=3",
    "mcts:trials=150",
    "mcts:trials=300,solver=on",
)


def reason(game, moves, spec, position=""):
    game = game_named(game)
    return searched(game.play_moves(game.read_position(position), moves), spec).reason()


def wins(position, side, plies):
    """Whether `side` can force a win in so many plies. It shares no code with the searches."""
    if position.is_over or plies == 0:
        return position.winner == side
    results = (wins(position.after(move), side, plies - 1) for move in position.moves)
    return any(results) if position.to_move == side else all(results)


def moves_in(text):
    return 1 if text == "next move" else NUMBER_WORDS.index(text.split()[1])


@cache
def positions(name):
    return [each for each in random_positions(game_named(name), 150) if not each.is_over]


@pytest.mark.parametrize("spec", SPECS)
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(["tictactoe", "connect4"]), st.integers(0, 10**6))
def test_every_claim_is_true(spec, name, index):
    position = positions(name)[index % len(positions(name))]
    search = searched(position, spec)
    text, side, move = search.reason(), position.to_move, search.decision.move
    after, others = position.after(move), [position.after(each) for each in position.moves if each != move]
    when = r"(next move|within \w+ moves)"

    def losing(found):
        return [each for each in others if wins(each, 1 - side, 2 * moves_in(found) - 1)]

    assert text.startswith("Every move") or spoken(after).lower() in text.lower()
    assert ("wins at once" in text) == (after.winner == side)
    if found := re.search(f"wins {when}", text):
        assert wins(after, side, 2 * moves_in(found[1]) - 2)
    if found := re.search(f"(anything else|Every move) loses {when}", text):
        assert losing(found[2]) == others
        assert found[1] == "anything else" or wins(after, 1 - side, 2 * moves_in(found[2]) - 1)
    if found := re.search(rf"At least (\d) of the (\d) other moves loses? {when}", text):
        assert len(losing(found[3])) >= int(found[1]) and int(found[2]) == len(others)
    if "leads to a draw" in text and name == "tictactoe":
        assert after.winner == DRAW or not (wins(after, 0, 9) or wins(after, 1, 9))
    if found := re.search(r"; (.+) scores (at most )?", text):
        rival = next(each for each in root_of(search).children if spoken(each.position) == found[1])
        assert rival.stats.is_bound == bool(found[2])


def test_a_forced_block():
    assert reason("connect4", "1 2 1 2 1", "minimax:depth=2") == (
        "Yellow has to play column 1: anything else loses next move."
    )


def test_a_block_that_was_too_far_to_see_is_not_claimed():
    assert "lose" not in reason("connect4", "1 2 1 2 1", "minimax:depth=1")


def test_a_forced_win():
    assert reason("connect4", "4 4 3 3", "alphabeta:depth=3").endswith(
        "wins within two moves, whatever Yellow does."
    )


def test_a_won_piece_comes_before_its_number():
    text = reason("chess", "e4 e5 Ba6", "alphabeta:depth=2")
    assert re.match(r"[bN]xa6 leaves Black a bishop up, as far as the search looked\. It scores \+0\.", text)


def test_an_evaluation_names_the_terms_that_differ():
    assert reason("connect4", "4 4 4 3 3", "alphabeta:depth=5") == (
        "Column 3 turns out better than column 2, mainly in “two discs”. "
        "It scores −0.04; column 2 scores −0.19."
    )


def test_trials_are_the_search_s_own():
    search = searched(game_named("connect4").start(), "mcts:trials=200")
    first, second, *_ = sorted(
        (each.stats for each in root_of(search).children), key=lambda each: -each.visits
    )
    assert f"won {first.mean:.0%} of its {first.visits} trial games" in search.reason()
    assert f"of {second.visits}." in search.reason()


@pytest.mark.parametrize("name", ["checkers", "backgammon", "chess"])
@pytest.mark.parametrize("spec", ["alphabeta:depth=2", "deepening:depth=1", "mcts:trials=30,cutoff=2"])
def test_every_game_has_a_reason_that_names_the_move(name, spec):
    position = next(
        each for each in positions(name)[3:] if 1 < len(each.moves) < 25 and each.to_move in (0, 1)
    )
    search = searched(position, spec)
    assert position.after(search.decision.move).last_move_name in search.reason()


def test_textbook_nodes_are_lettered_row_by_row_without_i():
    root = whole_tree(searched(game_named("tree").start(), "minimax"))
    assert [spoken(each.position) for each in root.children] == ["node B", "node C", "node D"]
    assert spoken(root.children[1].children[0].position) == "C's first leaf"
    assert [letter_at(index) for index in (7, 8, 24, 25, 50)] == ["H", "J", "Z", "AA", "BA"]


def heading(search):
    return search.map_heading(search.snapshot(OpenNodes()), final=True, by_work=False)


@pytest.mark.parametrize("spec", ["minimax:depth=3", "alphabeta:depth=3"])
def test_a_stopped_search_says_so(spec):
    search = searched(game_named("connect4").start(), spec, steps=130)
    done = sum(move.is_finished for move in root_of(search).children)
    assert 0 < done < 7 and search.reason().endswith(f" It was stopped after {done} of the 7 moves.")
    assert heading(search) == ("stopped early", "It searched from left to right, and never reached the rest.")


def test_a_win_that_is_seen_before_any_move_is_searched_has_a_heading():
    game = game_named("connect4")
    assert heading(searched(game.play_moves(game.start(), "1 2 1 2 1 2"), "negamax:depth=8"))[0]


def test_a_share_of_the_trials_is_not_rounded_to_all():
    game = game_named("connect4")
    search = searched(game.play_moves(game.start(), "1 2 1 2 1 2"), "mcts:trials=2000,c=0")
    assert heading(search)[0] == "99% of 2,000 trials went to column 1"


@pytest.mark.parametrize("trials", range(10, 40, 3))
def test_of_rivals_with_equal_visits_the_better_one_is_named(trials):
    search = searched(game_named("connect4").start(), f"mcts:trials={trials}")
    rivals = [each.stats for each in root_of(search).children if not each.on_best_line]
    visits, mean = max((each.visits, each.mean) for each in rivals)
    assert f"won {mean:.0%} of {visits}." in search.reason()
