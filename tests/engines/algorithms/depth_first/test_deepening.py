from itertools import product

import pytest

from engines.algorithms.depth_first import recorder
from engines.algorithms.depth_first.statistics import Mark, stats_of
from engines.catalog import all_games, game_named
from engines.inspection.snapshot import OpenNodes, Status
from engines.model.values import WIN
from engines.rules import FIRST
from engines.runtime.kernels import best_kernel, plain_kernel
from tests.engines.fingerprint import Everything
from tests.engines.helpers import (
    CONNECT4,
    TICTACTOE,
    Oracle,
    all_tictactoe_positions,
    assert_score_is_true,
    assert_tree_is_true,
    children_by_name,
    decisive,
    move_name,
    needs_numba,
    new_search,
    oracle_for,
    random_positions,
    searched,
    whole_tree,
)
from tests.engines.toys import DICE

CHESS, CHECKERS = game_named("chess"), game_named("checkers")
SWITCHES = [f"ordering={ordering},table={table}" for ordering, table in product(("on", "off"), repeat=2)]


def facts(root):
    return [(node.path, node.status, stats_of(node).score, stats_of(node).mark) for node in root.walk()]


@pytest.mark.parametrize("switches", SWITCHES)
def test_ordering_and_the_table_change_no_value(switches):
    for position in random_positions(CONNECT4, 12):
        search = searched(position, f"deepening:depth=4,eval=rays,quiescence=off,{switches}")
        oracle, depth = oracle_for(search), search.decision.depth
        assert_tree_is_true(whole_tree(search), depth, oracle)
        assert [each.score.value for each in search.decision.depths] == [
            oracle.value(position, finished + 1) for finished in range(depth)
        ]


def test_it_solves_tictactoe_and_stops_at_the_proof():
    for position in all_tictactoe_positions()[::23]:
        if len(position.moves) > 1:
            search = searched(position, "deepening:depth=64")
            score, oracle = search.decision.score, oracle_for(search)
            assert score.value == oracle.value(position, 9)
            assert search.decision.depth <= (score.plies_to_end if score.proven else len(position.moves))
            assert oracle.value(position.after(search.decision.move), 9) == score.value + decisive(
                score.value
            )


def test_it_averages_dice_as_minimax_does():
    for position in random_positions(DICE, 8):
        search = searched(position, "deepening:depth=4,table=off,quiescence=off")
        assert_tree_is_true(whole_tree(search), search.decision.depth, oracle_for(search))


def test_each_technique_saves_work():
    def nodes(switches):
        return searched(
            CONNECT4.start(), f"deepening:depth=6,eval=rays,quiescence=off,{switches}"
        ).decision.nodes

    both, ordering_alone, table_alone, neither = map(nodes, SWITCHES)
    assert both < ordering_alone < neither
    assert both < table_alone < neither


def test_a_table_hit_is_marked_and_has_no_children():
    root = whole_tree(searched(TICTACTOE.start(), "deepening:depth=5"))
    hits = [node for node in root.walk() if stats_of(node).mark is Mark.FROM_TABLE]
    assert hits
    assert not any(node.child_count for node in hits)


def quiet_value(position, player, evaluate):
    """Quiescence with no pruning: checkers has nothing forcing but compulsory captures."""
    if position.is_over:
        return {-2: 0, player: WIN}.get(position.winner, -WIN)
    if "x" not in position.after(position.moves[0]).last_move_name:
        return evaluate(position.state) * (1 if player == FIRST else -1)
    choose = max if position.to_move == player else min
    best = choose(quiet_value(position.after(move), player, evaluate) for move in position.moves)
    return best - decisive(best)


def test_quiescence_plays_every_exchange_out():
    marked = 0
    for position in random_positions(CHECKERS, 25):
        search = searched(position, "deepening:depth=1")
        for node in whole_tree(search).walk():
            assert (stats_of(node).mark is Mark.QUIESCENCE) == (
                len(node.path) > 1 and node.status is Status.SEARCHED
            )
            marked += stats_of(node).mark is Mark.QUIESCENCE
            if node.path and stats_of(node).score:
                assert_score_is_true(
                    stats_of(node).score,
                    quiet_value(node.position, position.to_move, search.evaluation.function),
                )
    assert marked > 20


def test_without_quiescence_it_takes_a_defended_pawn():
    position = CHESS.read_position("4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1")
    assert move_name(searched(position, "deepening:depth=1,eval=material,quiescence=off")) == "Qxd5"
    assert move_name(searched(position, "deepening:depth=1,eval=material")) != "Qxd5"


SMOTHERED_MATE = "1r5k/6pp/7N/3Q4/8/8/8/7K w - - 0 1"
CHECKS_ALL_ROUND = "6k1/5p2/8/8/8/8/r4P2/1R4K1 w - - 0 1"


def test_the_extension_follows_checks_to_a_mate_beyond_the_depth():
    position, spec = CHESS.read_position(SMOTHERED_MATE), "deepening:depth=2,quiescence=off"
    extended = searched(position, spec)
    assert (move_name(extended), extended.decision.score.win_in) == ("Qg8+", 3)
    assert not searched(position, f"{spec},extension=off").decision.score.proven


def test_a_win_proven_past_the_depth_is_only_a_bound_until_no_quicker_one_can_exist():
    position = CHESS.read_position("1r4k1/5Npp/8/3Q4/8/8/8/7K w - - 0 1")
    search = searched(position, "deepening:depth=8,eval=material")
    *_, early, last = search.decision.depths
    assert (early.score.meaning, last.score.meaning) == ("a win in 5 plies, or better", "a win in 5 plies")
    assert stats_of(whole_tree(search, early.last_step)).score == early.score
    assert searched(position, f"deepening:depth={early.depth},eval=material").decision.score == early.score


def test_quiescence_sees_a_quiet_check_that_mates():
    position = CHESS.read_position("3r2k1/5ppp/8/8/8/8/q4PPP/R5K1 w - - 0 1")
    greedy = children_by_name(whole_tree(searched(position, "deepening:depth=1,eval=material")))["Rxa2"]
    assert stats_of(greedy).score.win_in == -1


class ExtendingOracle(Oracle):
    def value(self, position, depth):
        return super().value(position, depth + (depth > 0 and CHESS.rules.must_respond(position.state)))


def test_an_extended_tree_is_marked_and_true_even_where_it_is_revealed():
    position = CHESS.read_position(CHECKS_ALL_ROUND)
    search = searched(position, "deepening:depth=2,eval=material,table=off,quiescence=off")
    oracle = ExtendingOracle(FIRST, search.evaluation.function)
    pruned = frozenset(node.path for node in whole_tree(search).walk() if node.status is Status.PRUNED)
    near_checks = frozenset(path for path in pruned if "+" in position.name_line(path)[0])
    pending, marked = [(search.snapshot(Everything(revealed=near_checks)).root, 2)], 0
    while pending:
        node, depth = pending.pop()
        if stats_of(node).score:
            assert_score_is_true(stats_of(node).score, oracle.value(node.position, depth))
            is_extended = depth > 0 and node.name.endswith("+")
            assert (stats_of(node).mark is Mark.EXTENDED) == is_extended
            marked += is_extended
            pending += [(child, depth - (not is_extended)) for child in node.children]
    assert marked and near_checks


def test_the_losing_side_sees_a_repetition_in_the_games_history():
    start = CHESS.read_position("1n2k3/8/8/8/8/8/8/RN1QK3 w - - 0 1")
    search = searched(CHESS.play_moves(start, "Nc3 Nc6 Nb1 Nb8 Nc3 Nc6 Nb1"), "deepening:depth=2")
    assert (move_name(search), search.decision.score.value) == ("Nb8", 0)


def test_the_answer_and_the_tree_are_from_the_deepest_finished_depth():
    full = searched(CONNECT4.start(), "deepening:depth=5")
    fourth = full.decision.depths[3]
    stopped = searched(CONNECT4.start(), "deepening:depth=5", steps=full.steps - 10)
    assert (stopped.decision.depth, stopped.decision.line, stopped.decision.score) == (
        4,
        fourth.line,
        fourth.score,
    )
    assert facts(whole_tree(stopped)) == facts(whole_tree(full, fourth.last_step))
    assert sum(each.nodes for each in full.decision.depths) == full.decision.nodes


def test_a_timed_search_is_repeated_by_its_count():
    timed = searched(CONNECT4.start(), "deepening:time=0.05")
    again = searched(CONNECT4.start(), "deepening:time=0.05", steps=timed.steps)
    assert not timed.decision.stopped_early
    assert again.decision.depths == timed.decision.depths
    assert facts(whole_tree(again)) == facts(whole_tree(timed))


def test_stopped_at_once_it_still_names_a_legal_move():
    search = new_search(CHESS.start(), "deepening")
    search.stop()
    assert search.run().move in CHESS.start().moves
    assert search.decision.stopped_early


def test_a_level_too_big_to_keep_opens_by_searching_again(monkeypatch):
    spec = "deepening:depth=5"
    whole = whole_tree(searched(CONNECT4.start(), spec))
    monkeypatch.setattr("engines.algorithms.depth_first.deepening.runner.CAPACITY", 40 * recorder.TOP_LEVELS)
    cramped = searched(CONNECT4.start(), spec)
    line = cramped.decision.line
    paths = frozenset(
        [(), *(child.path for child in whole.children), *(line[:end] for end in range(len(line)))]
    )
    opened = cramped.snapshot(OpenNodes(paths)).root
    assert not all(node.recorded for node in opened.walk())
    assert len(list(opened.walk())) > 50
    for node in opened.walk():
        assert (stats_of(node).score, node.status) == (
            stats_of(whole.find(node.path)).score,
            whole.find(node.path).status,
        )


@needs_numba
def test_every_mate_is_found_at_its_distance(reference_data):
    rows = (reference_data / "chess" / "mates.epd").read_text().splitlines()
    for row in rows:
        fen, rest = row.split(" bm ")
        key, moves_to_mate = rest.split(";")[0], int(rest.split("dm ")[1].split(";")[0])
        search = searched(CHESS.read_position(fen), "deepening:depth=5", kernels=best_kernel)
        assert (move_name(search).rstrip("+#"), search.decision.score.win_in) == (
            key.rstrip("+#"),
            2 * moves_to_mate - 1,
        )
    assert len(rows) == 224


@needs_numba
@pytest.mark.parametrize("piece", "QR")
def test_chess_mates_a_bare_king(piece):
    position = CHESS.read_position(f"8/8/8/4k3/8/8/8/1{piece}2K3 w - - 0 1")
    while not position.is_over:
        position = position.after(searched(position, "deepening:depth=6", kernels=best_kernel).decision.move)
    assert position.winner == FIRST


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
@pytest.mark.parametrize("level", ["easy", "medium", "hard", "expert"])
def test_every_level_answers(game, level):
    position = random_positions(game, 1)[0]
    search = searched(position, level, steps=200)
    assert search.decision.move in position.moves
    assert search.player.title == level.capitalize()


def test_quiescence_stays_small_in_a_sharp_position_with_ordering_off():
    position = CHESS.read_position("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1")
    assert searched(position, "deepening:depth=1,ordering=off").decision.nodes < 5000


@pytest.mark.parametrize(("limit", "is_searched_in_a_game"), [("depth=6", True), ("time=60", False)])
def test_an_only_move_is_searched_unless_a_timed_player_is_in_a_game(limit, is_searched_in_a_game):
    position = CHESS.play_moves(CHESS.read_position(SMOTHERED_MATE), "Qg8+")
    assert len(position.moves) == 1
    search = searched(position, f"deepening:{limit},quiescence=off,extension=off")
    assert search.decision.score.win_in == -2
    in_game = search.player.search_in_game(position, 1, plain_kernel).run()
    assert in_game.score.proven == is_searched_in_a_game


@needs_numba
def test_quiescence_ends_on_a_board_full_of_queens_and_proves_nothing():
    position = CHESS.read_position("rnbqkbnr/qqqqqqqq/8/8/8/8/QQQQQQQQ/RNBQKBNR b - - 0 1")
    decision = searched(position, "deepening:depth=2", kernels=best_kernel).decision
    assert decision.depth == 2
    assert 100_000 < sum(report.nodes for report in decision.depths) < 2_000_000
    assert all(report.score.estimated and not report.score.proven for report in decision.depths)
