"""The reason for a move claims no more than a separate search confirms."""

import re
from functools import cache
from itertools import product

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import game_named
from engines.games.tree.names import letter_at
from engines.inspection.reasons import NUMBER_WORDS
from engines.inspection.snapshot import OpenNodes
from engines.inspection.words import spoken
from engines.model.commentary import commentary_on
from engines.model.game import Position
from engines.rules import DRAW
from tests.engines.helpers import (
    awaits_a_move,
    late_position,
    random_game,
    random_position,
    random_positions,
    root_of,
    searched,
    whole_tree,
)

SPECS = (
    "minimax:depth=3",
    "negamax:depth=3,book=off",
    "alphabeta:depth=4",
    "alphabeta:depth=4,fail=hard,order=random",
    "deepening:depth=3",
    "deepening:depth=2,extension=on",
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


def effects(after):
    return commentary_on(after.game).effects(after.previous, after)


def winning_moves(position, side):
    """Those that would win at once if it were this side's turn."""
    first, second, mover = position.state
    swaps = position.game.name == "connect4" and side != mover  # its state has the mover's discs first
    turned = Position(position.game, (second, first, side) if swaps else (first, second, side))
    after = [turned.after(move) for move in position.moves]
    return {spoken(each) for each in after if each.winner == side}


def threes(position, side):
    """The empty cells of a Connect Four board that would complete a side's four."""
    rows, letter, found = position.game.board(position), position.game.sides[side][0], set()
    for row, column, (down, across) in product(range(6), range(7), [(0, 1), (1, 0), (1, 1), (1, -1)]):
        cells = [(row + far * down, column + far * across) for far in range(4)]
        if all(y < 6 and 0 <= x < 7 for y, x in cells):
            gaps = [(y, x) for y, x in cells if rows[y][x] != letter]
            found |= {(y, x) for y, x in gaps if len(gaps) == 1 and rows[y][x] == "."}
    return found


def moves_in(text):
    return 1 if text == "next move" else NUMBER_WORDS.index(text.split()[1])


@cache
def positions(name):
    return [each for each in random_positions(game_named(name), 150) if not each.is_over]


@pytest.mark.parametrize("spec", SPECS)
@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(["tictactoe", "connect4"]), st.integers(0, 10**6))
def test_every_claim_is_true(spec, name, index):
    check_claims(positions(name)[index % len(positions(name))], spec)


def check_claims(position, spec):
    search = searched(position, spec)
    text, side, move = search.reason(), position.to_move, search.decision.move
    after, others = position.after(move), [position.after(each) for each in position.moves if each != move]
    when = r"(next move|within \w+ moves)"

    def losing(found):
        return [each for each in others if wins(each, 1 - side, 2 * moves_in(found) - 1)]

    assert text.startswith("Every move") or spoken(after).lower() in text.lower()
    assert ("wins at once" in text) == (after.winner == side)
    assert "block" not in text or spoken(after) in winning_moves(position, 1 - side)
    if found := re.search(r"threatens to win (?:in|at) ([^.]+)\.", text):
        assert set(re.split(", | or ", found[1])) == winning_moves(after, side)
    if "three of a four" in text:
        assert not winning_moves(after, side) and threes(after, side) - threes(position, side)
    if "only legal move" in text:
        assert not others
    if "loses against best play" in text:
        assert wins(after, 1 - side, 7)
    if found := re.search(f"wins {when}", text):
        assert wins(after, side, 2 * moves_in(found[1]) - 2)
    if found := re.search(f"(anything else|Every move) loses {when}", text):
        assert losing(found[2]) == others
        assert found[1] == "anything else" or wins(after, 1 - side, 2 * moves_in(found[2]) - 1)
    if found := re.search(rf"At least (\d) of the (\d) other moves loses? {when}", text):
        assert len(losing(found[3])) >= int(found[1]) and int(found[2]) == len(others)
    for verb, moves, plies in re.findall(r"(wins|loses?) (within \w+ moves) \((\d+) plies\)", text):
        assert int(plies) == 2 * moves_in(moves) - (verb == "wins")
    if "leads to a draw" in text:
        assert after.winner == DRAW or not (wins(after, 0, 9) or wins(after, 1, 9))
    if found := re.search(r"; (.+) scores (at most )?", text):
        rival = next(each for each in root_of(search).children if spoken(each.position) == found[1])
        assert rival.stats.is_bound == bool(found[2])


@pytest.mark.parametrize("name", ["tictactoe", "connect4"])
@pytest.mark.parametrize(
    "spec", ["solver", "alphabeta:depth=7", "deepening:depth=7", "mcts:trials=300,solver=on"]
)
def test_claims_near_the_end_of_a_game_are_true(name, spec):
    for seed in range(12):
        check_claims(late_position(name, seed), spec)


def test_a_forced_block():
    assert reason("connect4", "1 2 1 2 1", "minimax:depth=2") == (
        "Yellow has to block column 1: anything else loses next move."
    )


def test_a_block_that_was_too_far_to_see_is_not_claimed():
    assert "lose" not in reason("connect4", "1 2 1 2 1", "minimax:depth=1")


def test_a_forced_win():
    assert reason("connect4", "4 4 3 3", "alphabeta:depth=3").endswith(
        "wins within two moves (3 plies), whatever Yellow does."
    )


def test_a_won_piece_comes_before_its_number():
    text = reason("chess", "e4 e5 Ba6", "alphabeta:depth=2")
    assert re.match(
        r"[bN]xa6 leaves Black a bishop up, as far as the search looked\. Its score is \+0\.", text
    )


def test_an_evaluation_names_the_terms_that_differ():
    assert reason("connect4", "4 4 4 3 3", "alphabeta:depth=5") == (
        "Column 3 leads to fewer pairs that can grow into four for Red, compared with column 2. "
        "Its score is −0.04; column 2 scores −0.19."
    )


def test_a_block_is_named_even_if_the_search_proved_nothing():
    assert reason("connect4", "1 2 1 2 1", "mcts:trials=300").startswith(
        "Column 1 blocks Red's four in a row"
    )


@pytest.mark.parametrize("name", ["connect4", "checkers", "backgammon", "chess"])
def test_every_term_has_a_player_s_words(name):
    game = game_named(name)
    terms = {
        term.name.split(" (×")[0]
        for evaluation in game.evaluations
        for position in filter(awaits_a_move, random_game(game, 0))
        for term in evaluation.terms(position.state)
    }
    assert terms - {"four discs", "king"} <= set(commentary_on(game).terms)  # those two never differ


def test_what_a_chess_move_does_agrees_with_python_chess():
    for before in random_positions(game_named("chess"), 40):
        board = chess.Board(before.text)
        for move in board.legal_moves:
            expected = ["gets out of check"] if board.is_check() else []
            expected += ["castles"] if board.is_castling(move) else []
            if board.is_capture(move):
                expected.append(f"takes a {chess.piece_name(board.piece_type_at(move.to_square) or 1)}")
            expected += [f"promotes to a {chess.piece_name(move.promotion)}"] if move.promotion else []
            expected += ["gives check"] if board.gives_check(move) else []
            assert effects(before.after_typed(board.san(move))) == expected


@pytest.mark.parametrize(
    ("name", "position", "moves", "expected"),
    [
        ("checkers", "B:W18,27,5:B14", "14x32", ["captures 2 pieces", "crowns a king"]),
        ("backgammon", "", "31 8/5 6/5", ["makes the 5-point"]),
        ("backgammon", "", "21 6/5 13/11 41 24/20* 8/7", ["hits a lone checker"]),
        (
            "backgammon",
            "",
            "21 6/5 13/11 41 24/20* 8/7 21 bar/23 24/23",
            ["enters from the bar", "makes the 23-point"],
        ),
    ],
)
def test_what_a_move_does(name, position, moves, expected):
    game = game_named(name)
    assert effects(game.play_moves(game.read_position(position), moves)) == expected


def test_a_reply_with_the_move_s_own_name_is_told_apart():
    search = searched(game_named("connect4").start(), "alphabeta:depth=3")
    snapshot = search.snapshot(OpenNodes(whole_levels=2))
    cut = [each for each in snapshot.root.children if each.stats.was_cut and each.best_move == each.move]
    assert cut
    for node in cut:
        column, text = spoken(node.position), search.describe(snapshot, node).text
        assert re.match(rf"Yellow can answer with {column} too \(.*\), so Red's {column} is worth", text)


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
    candidates = (random_position(game_named(name), seed) for seed in range(3, 150))
    position = next(each for each in candidates if 1 < len(each.moves) < 25)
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
