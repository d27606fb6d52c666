from functools import reduce
from math import inf

import pytest

from engines import load_game, read_position, run_search
from engines.algorithms.base import spec_text
from engines.algorithms.depth_first.runner import NO_LIMIT
from engines.algorithms.depth_first.statistics import stats_of
from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.inspection.snapshot import OpenNodes
from engines.model.game import Position
from engines.runtime.kernels import best_kernel, plain_kernel
from tests.engines.helpers import (
    CONNECT4,
    TICTACTOE,
    needs_numba,
    new_search,
    random_positions,
    root_of,
    searched,
    whole_tree,
)
from tests.engines.toys import DICE

CHESS, CHECKERS, BACKGAMMON = map(game_named, ("chess", "checkers", "backgammon"))


def separate_values(search, kernels):
    """Of each root move: a search of its own, with an open window and no table."""
    position, settings = search.position, search.player.settings
    alone = search.player.with_setting("table", "off").with_setting("lines", 1).search(position, 1, kernels)
    is_extended = settings["extension"] == "on" and position.game.binding.look_up("must_respond")(
        position.state
    )
    depth, kernel = search.decision.depth - (not is_extended), kernels(alone.source(alone.player))
    return {
        move: kernel.run(alone._prepare(kernel, position.after(move), NO_LIMIT), 0, depth, -inf, inf)
        for move in position.moves
    }


def assert_lines_are_exact(position, spec, kernels=plain_kernel, counts=("all", 3)):
    for count in counts:
        search = searched(position, f"{spec},lines={count}", kernels=kernels)
        truth, lines = separate_values(search, kernels), search.decision.lines
        best = sorted(truth.values(), reverse=True)[: None if count == "all" else count]
        assert [line.score.value for line in lines] == best, position.text
        assert all(line.score.is_exact and line.score.value == truth[line.moves[0]] for line in lines)
        assert lines[0].moves == search.decision.line
        cards = {move.move: stats_of(move).score for move in root_of(search).children}
        assert all(cards[line.moves[0]] == line.score for line in lines)


def after(position, moves):
    return reduce(lambda each, name: each.after(each.game.read_move(each, name)), moves.split(), position)


@pytest.mark.parametrize(
    ("game", "depth", "count"),
    [(TICTACTOE, 9, 3), (CONNECT4, 3, 3), (CHECKERS, 3, 2), (CHESS, 1, 1), (BACKGAMMON, 1, 1), (DICE, 4, 3)],
    ids=lambda each: getattr(each, "name", None),
)
def test_the_lines_are_the_best_moves_with_the_scores_of_separate_searches(game, depth, count):
    for position in random_positions(game, count):
        assert_lines_are_exact(position, f"deepening:depth={depth}")


@needs_numba
def test_neither_deeper_entries_nor_repetitions_change_a_score():
    """In these endings most positions come again at another depth, and by another path."""
    ending = CHESS.read_position("8/5k2/8/3p4/3P4/8/2K5/8 w - - 0 1")
    rook = CHESS.read_position("6k1/8/8/8/8/1r6/6PP/R5K1 w - - 93 80")
    repeated = after(ending, "Kc3 Ke6 Kc2 Kf7 Kc3")
    for position, depth in ((ending, 9), (repeated, 9), (rook, 6)):
        assert_lines_are_exact(position, f"deepening:depth={depth}", best_kernel, ["all"])


def test_each_line_is_whole_and_ends_in_its_score():
    for position in random_positions(CONNECT4, 2):
        search = searched(position, "deepening:depth=4,lines=all,quiescence=off,eval=rays")
        for line in search.decision.lines:
            end = reduce(Position.after, line.moves, position)
            if end.is_over:
                assert abs(line.win_in or len(line.moves)) == len(line.moves)
            else:
                assert len(line.moves) == search.decision.depth
                assert line.score.value == search.evaluation.function(end.state) * (1 - 2 * position.to_move)


def test_a_win_at_once_does_not_end_the_search_of_the_other_lines():
    position = TICTACTOE.read_position("XX./OO./...")
    assert searched(position, "deepening:depth=9").decision.depth == 1
    assert [line.win_in for line in searched(position, "deepening:depth=9,lines=all").decision.lines] == [
        1,
        None,
        -2,
        -2,
        -2,
    ]


def test_every_step_is_explained_and_the_root_shows_the_window_that_it_hands_down():
    search = searched(CONNECT4.read_position("4453"), "deepening:depth=2,lines=3")
    for step in range(1, search.steps + 1):
        snapshot = search.snapshot(OpenNodes(follows_search=True), step)
        assert search.narrate(snapshot).title
    root = whole_tree(search)
    for move, following in zip(root.children, root.children[1:], strict=False):
        step = search._memory.recorder.tree.left[search._roots[-1] + 1 + root.children.index(move)]
        assert stats_of(whole_tree(search, step)).window_now[0].value == stats_of(following).window[0].value


@pytest.mark.parametrize(
    "spec", ["minimax:depth=3", "alphabeta:depth=3", "mcts:trials=300", "deepening:depth=3"]
)
def test_any_search_gives_its_best_lines(spec):
    search = new_search(CONNECT4.read_position("4453"), spec)
    assert search.best_lines() == ()
    line, lines = search.run().line, search.best_lines()
    assert lines[0].moves[:3] == line[:3]
    assert len(lines) == 3 or spec.startswith(("alphabeta", "deepening"))


def test_lines_are_a_number_or_all():
    assert spec_text(player_named("deepening:lines=ALL", CONNECT4)).endswith("lines=all")
    with pytest.raises(InputError, match="from 1 to 1,000, or all"):
        player_named("deepening:lines=0", CONNECT4)


def test_the_api_and_the_json_give_the_lines(monkeypatch):
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")
    game = load_game("connect4")
    result = run_search(game, read_position(game, "4453"), "deepening:depth=3,lines=2")
    scores = {child.move: child.score for child in result.root.children}
    assert [line.score for line in result.lines] == [scores[line.moves[0]] for line in result.lines]
    assert (len(result.lines), result.lines[0].moves) == (2, result.line)
    search = searched(CONNECT4.read_position("4453"), "deepening:depth=3,lines=2")
    root = root_of(search)
    listed = [line["line"] for line in search.report(root)["lines"]]
    assert sorted(listed) == sorted(
        filter(None, (search.report_on_move(move).get("line") for move in root.children))
    )
