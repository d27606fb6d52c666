import gc
import subprocess
import sys
import weakref

import pytest

from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.system.child_process import PROJECT_ROOT
from tests.engines.helpers import CONNECT4, TICTACTOE, searched, whole_tree


@pytest.mark.parametrize(
    ("text", "game"), [("Tic-Tac-Toe", TICTACTOE), ("connect_4", CONNECT4), (" Connect Four ", CONNECT4)]
)
def test_games_are_found_however_they_are_spelt(text, game):
    assert game_named(text) is game


@pytest.mark.parametrize(
    ("spec", "settings"),
    [
        ("alphabeta", {"depth": 5, "eval": "rays", "order": "natural", "equality": "prune", "fail": "soft"}),
        ("Alpha-Beta: Depth = 7, ORDER=Best,", {"depth": 7, "order": "best", "fail": "soft"}),
        ("negamax:eval=none;book=off", {"depth": 5, "eval": "none", "book": "off"}),
        ("mcts", {"trials": 10_000, "time": None, "c": 1.41, "final": "visits"}),
        ("mcts100:c=0", {"trials": 100, "c": 0}),
        ("mcts:trials=100,000,c=2", {"trials": 100_000, "c": 2}),
        ("mcts:trials=1e5", {"trials": 100_000}),
        ("mcts:time=0.5", {"trials": None, "time": 0.5}),
        ("mcts10:time=0.5", {"trials": 10, "time": 0.5}),
        ("human:name=Zoë K", {"name": "Zoë K"}),
    ],
)
def test_a_spec_sets_its_options_and_leaves_the_defaults(spec, settings):
    assert settings.items() <= player_named(spec, CONNECT4).settings.items()


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("minmax", "did you mean minimax"),
        ("", "choose from human, random"),
        ("perfect", "perfect does not play connect4"),
        ("random:depth=1", "takes no options"),
        ("minimax:5", "key=value"),
        ("minimax:dept=5", "did you mean depth"),
        ("minimax:depth=2,depth=3", "given twice"),
        ("minimax:eval=ray", "did you mean rays"),
        *(
            (f"minimax:depth={bad}", "whole number from 1 to 64")
            for bad in ("0", "65", "2.5", "", "nan", "x")
        ),
        ("mcts0", "from 1 to 1,000,000,000"),
        ("mcts:time=inf", "time must be a number"),
        ("mcts:c=-1", "c must be a number"),
        ("mcts:c=1,410", "c must be a number"),
        ("human:name=" + "x" * 41, "at most 40"),
    ],
)
def test_a_bad_spec_is_refused_with_its_cause(spec, cause):
    with pytest.raises(InputError, match=cause):
        player_named(spec, CONNECT4)


@pytest.mark.parametrize("spec", ["mcts50", "deepening:depth=2", "alphabeta:depth=2"])
def test_a_search_is_freed_without_waiting_for_the_garbage_collector(spec):
    search = searched(CONNECT4.start(), spec)
    for step in (5, None):
        whole_tree(search, step)
    gc.disable()
    try:
        search = weakref.ref(search)
        assert search() is None
    finally:
        gc.enable()


def test_naming_the_algorithms_imports_none_of_their_searches():
    """The window's first frame waits for whatever this imports."""
    program = "import sys, engines.catalog; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], cwd=PROJECT_ROOT, text=True).split()
    assert "engines.algorithms.mcts.algorithm" in modules
    assert not [name for name in modules if name.endswith("runner") or "explanations" in name]
