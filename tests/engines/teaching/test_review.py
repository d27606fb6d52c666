"""A review's judgements, against exact values, planted blunders and a search that shares no code with it."""

import json
import re
from itertools import product
from random import Random

import pytest
from pytest import approx

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.solver.results import exact_results
from engines.catalog import game_named
from engines.inspection.score import Score
from engines.inspection.snapshot import OpenNodes
from engines.inspection.statistics import Tally
from engines.model.game_tree import GameNode, GameTree, Verdict
from engines.runtime.kernels import plain_kernel
from engines.teaching.review.judging import (
    EFFORTS,
    Choice,
    Effort,
    Grade,
    Judgement,
    Summary,
    judge,
    judge_exactly,
    reviewer,
    search_for,
)
from engines.teaching.review.saving import saved_judgement, verdict_of
from engines.teaching.review.words import better_name, sentence, turning_point, turning_point_sentence
from tests.engines.helpers import (
    PROJECT,
    TICTACTOE,
    Oracle,
    all_tictactoe_positions,
    decisive,
    random_positions,
)

SMALL = Effort("Small", 1500, 200)


def reviewed(turn, effort=SMALL):
    search = search_for(turn, effort, plain_kernel)
    search.run()
    return judge(turn, search), search


def last_turn(game, moves, position=""):
    game = game_named(game)
    return GameTree(game.play_moves(game.read_position(position), moves)).turns[-1]


def test_in_tic_tac_toe_a_move_is_marked_exactly_when_it_changes_the_result():
    positions = [each for each in all_tictactoe_positions() if 1 < len(each.moves) < 8]
    oracles, grades = [Oracle(side, lambda state: 0) for side in (0, 1)], set()
    for before in Random(0).sample(positions, 120):
        turn = GameNode(before).add_variation(before.after(Random(before.text).choice(before.moves)))
        oracle, (judgement, _) = oracles[before.to_move], reviewed(turn, EFFORTS[0])
        could, did = decisive(oracle.value(before, 9)), decisive(oracle.value(turn.after, 9))
        assert judgement.mark == ("??" if did < could else ""), (before, turn.name)
        assert (judgement.grade is Grade.BLUNDER) == (did < could)
        assert judgement.loss == (could - did) / 2
        assert decisive(oracle.value(before.after(judgement.best.move), 9)) == could
        grades.add(judgement.grade)
    assert grades == {Grade.BEST, Grade.GOOD, Grade.BLUNDER}


def test_the_least_effort_sees_to_the_end_of_tic_tac_toe():
    judgement, _ = reviewed(last_turn("tictactoe", "b1"), EFFORTS[0])
    assert judgement.grade is Grade.BEST and judgement.played.draws


@pytest.mark.parametrize(
    ("game", "position", "moves", "grade", "better"),
    [
        ("connect4", "", "1 2 1 2 1 3", Grade.BLUNDER, "1"),
        ("connect4", "", "1 2 1 2 1 2 7", Grade.BLUNDER, "1"),
        ("chess", "", "e4 e5 Qh5 Nc6 Bc4 Nf6 a3", Grade.BLUNDER, "Qxf7#"),
        ("chess", "4k3/7p/8/3q4/4P3/8/8/4K3 w - - 0 1", "e5", Grade.BLUNDER, "exd5"),
        ("checkers", "B:W23,27,32:B1,15", "15-18", Grade.BLUNDER, None),
        ("backgammon", "", "31 6/3 6/5", Grade.BLUNDER, "8/5 6/5"),
        (str(PROJECT / "examples/nim.py"), "", "a3 b4 c1", Grade.BLUNDER, "c5"),
    ],
)
def test_a_planted_fault_is_found(game, position, moves, grade, better):
    turn = last_turn(game, moves, position)
    judgement, _ = reviewed(turn)
    assert judgement.grade is grade
    assert better in (None, better_name(turn, judgement))
    assert better_name(turn, judgement) in sentence(turn, judgement)


@pytest.mark.parametrize(
    ("game", "position", "moves"),
    [
        ("chess", "r5k1/1q3ppp/8/8/8/8/5PPP/6K1 w - - 0 1", "Kh1"),  # far behind, and now mated in one
        ("chess", "7k/5K2/8/6Q1/8/8/8/8 w - - 0 1", "Qg6"),  # stalemate
    ],
)
def test_changing_a_proven_result_is_a_blunder_however_lopsided_the_game(game, position, moves):
    judgement, _ = reviewed(last_turn(game, moves, position))
    assert (judgement.grade, judgement.mark) == (Grade.BLUNDER, "??")


def test_in_connect_four_missing_or_allowing_a_win_in_one_is_always_a_blunder():
    def wins_at_once(position):
        return any(position.after(move).winner == position.to_move for move in position.moves)

    seen = set()
    for before in random_positions(game_named("connect4"), 60):
        turn = GameNode(before).add_variation(before.after(before.moves[0]))
        if turn.after.is_over or not (wins_at_once(before) or wins_at_once(turn.after)):
            continue
        judgement, _ = reviewed(turn, Effort("", 400, 0))
        if judgement.played and judgement.played.sure_result != judgement.best.sure_result:
            assert judgement.grade is Grade.BLUNDER, before
            seen.add(judgement.best.wins)
    assert seen == {True, False}


def test_with_dice_giving_up_a_certain_win_is_a_blunder_however_good_the_odds(tmp_path):
    (tmp_path / "gamble.py").write_text(GAMBLE)
    turn = last_turn(str(tmp_path / "gamble.py"), "roll")
    assert reviewed(turn)[0].grade is Grade.BLUNDER


def test_a_slower_win_is_no_fault():
    judgement, _ = reviewed(last_turn("chess", "Kc7", "k7/8/1K6/8/8/8/8/7R w - - 0 1"))  # Rh8 is mate
    assert judgement.grade is Grade.GOOD and judgement.played.wins and judgement.loss == 0


@pytest.mark.parametrize("name", ["connect4", "backgammon"])
def test_both_scores_are_exact_at_one_depth_and_are_on_the_cards(name):
    for before in random_positions(game_named(name), 6):
        if len(before.moves) == 1:
            continue
        turn = GameNode(before).add_variation(before.after(before.moves[-1]))
        search = search_for(turn, Effort("", 400, 0), plain_kernel)
        search.player = search.player.with_setting("quiescence", "off")  # which the oracle does not have
        search.run()
        judgement, oracle = judge(turn, search), Oracle(before.to_move, search.evaluation.function)
        truth = {move: oracle.value(before.after(move), judgement.depth - 1) for move in before.moves}
        assert judgement.best.result.value == approx(max(truth.values()))
        cards = {node.path[0]: stats_of(node).score for node in search.snapshot(OpenNodes()).root.children}
        for choice in (judgement.played, judgement.best):
            assert choice.result.is_exact and choice.result == cards[choice.move]
            assert choice.result.value == approx(truth[choice.move])


def test_a_review_is_repeatable_and_its_deep_nodes_can_be_opened():
    turn = last_turn("connect4", "4 4 1")
    (first, search), (second, _) = reviewed(turn), reviewed(turn)
    assert first == second and isinstance(first.played.result, Score)
    line = search.decision.line
    opened = OpenNodes(frozenset(line[:end] for end in range(len(line))))
    assert stats_of(search.snapshot(opened).root.find(line)).score.value == first.best.result.value


def test_a_search_that_sees_nothing_says_so():
    turn = GameNode(TICTACTOE.start()).add_variation(TICTACTOE.start().after(1))
    judgement, _ = reviewed(turn, Effort("", 50, 0))
    assert (judgement.grade, judgement.mark, judgement.better) == (Grade.UNCLEAR, "", None)


def test_among_three_players_trials_judge_and_chance_is_allowed_for(tmp_path):
    (tmp_path / "race.py").write_text(RACE)
    won, missed = (reviewed(last_turn(str(tmp_path / "race.py"), f"2 2 {move}"))[0] for move in "21")
    assert (won.grade, missed.grade) == (Grade.BEST, Grade.BLUNDER)
    (tmp_path / "long.py").write_text(RACE.replace("return 6, 0", "return 60, 0"))
    for move in "12":
        assert not reviewed(last_turn(str(tmp_path / "long.py"), move), Effort("", 0, 2))[0].mark


def test_among_three_players_a_win_that_is_given_up_is_a_blunder_however_few_the_trials(tmp_path):
    (tmp_path / "race.py").write_text(RACE)
    turn = last_turn(str(tmp_path / "race.py"), "2 2 1")
    judgement, _ = reviewed(turn, Effort("", 0, 2))
    assert judgement.grade is Grade.BLUNDER and sentence(turn, judgement).endswith("The win is gone.")


def test_a_mean_of_trials_is_not_called_more_than_it_is():
    turn = last_turn("tictactoe", "b2")
    all_drawn, other = Choice(4, Tally(5_000, 10_000)), Choice(0, Tally(5_700, 10_000))
    assert sentence(turn, Judgement(Grade.BEST, "", all_drawn, all_drawn)) == (
        "In random playouts, b2 scores 50% in 10,000 trials, and no move is surely better."
    )
    assert sentence(turn, Judgement(Grade.GOOD, "", all_drawn, other)).endswith("too close to be a fault.")


def test_a_summary_leaves_out_forced_moves():
    turns = GameTree(TICTACTOE.play_moves(TICTACTOE.start(), "b2 b1 a1 c3 c1 a3 b3 c2 a2")).turns
    summary = Summary.of([reviewed(turn, EFFORTS[0])[0] for turn in turns[4::4]])
    assert summary == Summary({Grade.BLUNDER: 1, Grade.FORCED: 1}, 1, 0.5)


def solved(turn):
    return judge_exactly(turn, exact_results(turn.before, kernels=plain_kernel))


def test_the_solver_marks_a_move_exactly_when_it_changes_the_result():
    positions = [each for each in all_tictactoe_positions() if 1 < len(each.moves) < 7]
    oracles = [Oracle(side, lambda state: 0) for side in (0, 1)]
    for before in Random(1).sample(positions, 80):
        turn = GameNode(before).add_variation(before.after(Random(before.text).choice(before.moves)))
        oracle, judgement = oracles[before.to_move], solved(turn)
        could, did = decisive(oracle.value(before, 9)), decisive(oracle.value(turn.after, 9))
        assert judgement.mark == ("??" if did < could else "")
        if did < could:
            stake, keepers = re.search(
                r"throws the (\w+) away: (.+) would", sentence(turn, judgement)
            ).groups()
            assert stake == ("win" if could > 0 else "draw")
            for name in re.findall(r"[abc][123]", keepers):
                assert decisive(oracle.value(before.after_typed(name), 9)) == could


def test_the_last_move_that_changed_the_result_is_named():
    turns = GameTree(TICTACTOE.play_moves(TICTACTOE.start(), "b2 b1 a1 c3 c1 a3")).turns[1:]
    judged = {turn: solved(turn) for turn in turns}
    turn = turning_point(judged.items())
    assert turning_point_sentence(turn, judged[turn], "3") == (
        "X threw the win away at move 3 with c1; a2 or a3 would have kept it."
    )


@pytest.mark.parametrize(
    ("game", "moves", "how"),
    [
        ("tictactoe", "b2 b1 a1 c3 c1", solved),
        ("chess", "e4 e5 Ba6", lambda turn: reviewed(turn, Effort("", 200, 0))[0]),
        ("backgammon", "31 6/3 6/5", lambda turn: reviewed(turn, Effort("", 50, 0))[0]),
        ("race.py", "2 2 1", lambda turn: reviewed(turn)[0]),
    ],
)
def test_a_judgement_comes_back_from_its_verdict_and_a_damaged_one_is_ignored(game, moves, how, tmp_path):
    (tmp_path / "race.py").write_text(RACE)
    turn = last_turn(str(tmp_path / game) if "." in game else game, moves)
    judgement = how(turn)
    verdict = verdict_of(turn, judgement, EFFORTS[0])
    turn.verdict = Verdict(verdict.nag, json.loads(json.dumps(verdict.facts)))
    restored = saved_judgement(turn)
    assert judgement.mark == restored.mark == "??" and restored.loss == judgement.loss
    assert sentence(turn, restored) == sentence(turn, judgement)
    for key, junk in product(verdict.facts, ["", "x", -1, 0, 1e308, True]):
        turn.verdict = Verdict(verdict.nag, {**verdict.facts, key: junk})
        if damaged := saved_judgement(turn):
            assert sentence(turn, damaged) and 0 <= damaged.loss <= 1


@pytest.mark.parametrize("name", ["connect4", "checkers", "chess"])
def test_the_review_s_evaluation_has_a_fitted_curve_which_the_docs_give(name):
    evaluation = reviewer(game_named(name), EFFORTS[0]).evaluation
    assert f"| {evaluation.slope:.2f} |" in (PROJECT / "docs/reviewing.md").read_text(encoding="utf-8")
    results = [evaluation.expected_result(lead * (evaluation.half or 1)) for lead in (-0.9, 0, 0.3, 0.9)]
    assert 0 < results[0] < results[1] == 0.5 < results[2] < results[3] == approx(1 - results[0])


GAMBLE = """
from engines import CHANCE, Game

class Gamble(Game):
    def start(self): return "choose"
    def to_move(self, state): return CHANCE if state == "roll" else 0
    def moves(self, state): return ["win", "roll"]
    def chances(self, state): return [("win", 0.95), ("lose", 0.05)]
    def play(self, state, move): return move
    def winner(self, state): return {"win": 0, "lose": 1}.get(state)
"""

RACE = """
from engines import Game

class Race(Game):
    players = 3
    def start(self): return 6, 0
    def to_move(self, state): return state[1]
    def moves(self, state): return [1, 2][: state[0]]
    def play(self, state, move): return state[0] - move, (state[1] + 1) % 3
    def winner(self, state): return None if state[0] else (state[1] - 1) % 3
"""
