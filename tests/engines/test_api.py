"""The public API is a promise: these names and behaviours must outlast any change."""

import doctest

import pytest

import engines
from engines import InputError, load_game, run_match, run_search
from engines.catalog import GAMES
from tests.engines.helpers import PROJECT

PAGE = PROJECT / "docs" / "api.md"


@pytest.fixture(autouse=True)
def uncompiled(monkeypatch):
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")


def test_the_documented_examples():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert result.attempted > 10
    assert result.failed == 0


def test_the_public_names_are_these_and_all_are_documented():
    promised = "CHANCE DRAW Game InputError MatchResult Player SearchResult TreeNode"
    assert sorted(engines.__all__) == [
        *promised.split(),
        "load_game",
        "read_position",
        "run_match",
        "run_search",
    ]
    for name in engines.__all__:
        assert getattr(engines, name) is not None
        assert f"`{name}" in PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", [*GAMES, "tree", PROJECT / "examples" / "pig.py"], ids=lambda name: str(name)[-9:]
)
@pytest.mark.parametrize("player", ["alphabeta:depth=1", "mcts:trials=3,cutoff=2", "random"])
def test_a_tree_follows_the_game_s_own_moves(name, player):
    game = load_game(name)
    state = game.start()
    while game.to_move(state) == engines.CHANCE:
        state = game.play(state, game.chances(state)[-1][0])
    result = run_search(game, state, player)
    assert result.move in game.moves(state)
    assert sorted(map(str, (child.move for child in result.root.children))) == sorted(
        map(str, game.moves(state))
    )
    assert all(child.state == game.play(state, child.move) for child in result.root.children)


def test_walking_a_whole_tree_meets_every_node_searched():
    def count(node):
        return (node.bound != "pruned") + sum(map(count, node.children))

    game = load_game("tictactoe")
    result = run_search(game, engines.read_position(game, "X../.O./..X"), "alphabeta")
    assert count(result.root) == result.nodes


def test_a_game_that_came_from_no_file():
    class Countdown(engines.Game):
        def start(self):
            return 5, 0

        def to_move(self, state):
            return state[1]

        def moves(self, state):
            return [take for take in (1, 2) if take <= state[0]]

        def play(self, state, move):
            return state[0] - move, 1 - state[1]

        def winner(self, state):
            return None if state[0] else 1 - state[1]

    game = Countdown()
    assert run_search(game, game.start(), "minimax:depth=5").move == 2
    assert run_match(game, ["minimax:depth=5", "random"], 5).wins == (5, 0)


def test_what_cannot_be_searched_is_refused():
    game, dice = load_game("tictactoe"), load_game("backgammon")
    for arguments, cause in [
        ((game, engines.read_position(game, "XXX/OO./..."), "minimax"), "the game is over"),
        ((game, game.start(), "human"), "computer player"),
        ((game, dice.start(), "minimax"), "not a state of tictactoe"),
        ((dice, dice.start(), "mcts"), "before the roll"),
    ]:
        with pytest.raises(InputError, match=cause):
            run_search(*arguments)
