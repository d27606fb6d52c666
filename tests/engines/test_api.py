"""The public API is a promise: these names and behaviours must outlast any change."""

import doctest

import pytest

import engines
from engines import InputError, load_game, run_match, run_search
from engines.algorithms.trained.database import database_path
from engines.algorithms.trained.training import train
from engines.catalog import GAMES, game_named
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
    promised = "CHANCE DRAW Game InputError MatchResult Player ScoredLine SearchResult TreeNode"
    assert sorted(engines.__all__) == [
        *promised.split(),
        "load_game",
        "read_position",
        "run_match",
        "run_search",
    ]
    for name in engines.__all__:
        assert getattr(engines, name) is not None and name in dir(engines)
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


def test_arguments_of_the_wrong_kind_are_refused():
    game, pair = load_game("tictactoe"), ["random", "random"]
    start, nim = game.start(), load_game(PROJECT / "examples" / "nim.py")
    for mistake, cause in [
        (lambda: load_game(None), "name or path"),
        (lambda: engines.read_position(load_game("connect4"), 4453), "position's text"),
        (lambda: run_search("tictactoe", start, "random"), "what load_game returns"),
        (lambda: run_search(type(nim), nim.start(), "random"), "not a game"),
        (lambda: run_search(nim, [3, 4, 5], "random"), "not a state of nim"),
        (lambda: run_search(game, start, engines.Player), "an instance of Player"),
        (lambda: run_search(game, start, "random", seed=None), "seed must be a whole number"),
        (lambda: run_match(game, "random", 2), "must be a list"),
        (lambda: run_match(game, pair, 1e3), "games must be a whole number"),
        (lambda: run_match(game, pair, 2, swap="no"), "swap must be"),
        (lambda: run_match(game, pair, 2, opening_moves=1.5), "opening_moves must be"),
    ]:
        with pytest.raises(InputError, match=cause):
            mistake()


@pytest.mark.parametrize("method", ["to_move", "moves", "play", "winner", "chances", "evaluate", "show"])
def test_a_built_in_game_takes_only_its_own_states(method):
    ask = getattr(load_game("tictactoe"), method)
    for state in ("X../.../...", load_game("connect4").start()):
        with pytest.raises(InputError, match="not a state of tictactoe"):
            ask(state, *["b2"] * (method == "play"))


def test_a_game_may_be_adjusted_between_matches():
    class Walkover(engines.Game):
        favourite = 0

        def start(self):
            return self.favourite, False

        def to_move(self, state):
            return 0

        def moves(self, state):
            return ["end"]

        def play(self, state, move):
            return state[0], True

        def winner(self, state):
            return state[0] if state[1] else None

    game = Walkover()
    assert run_match(game, ["random"] * 2, 1).wins == (1, 0)
    game.favourite = 1
    assert run_match(game, ["random"] * 2, 1).wins == (0, 1)
    game.players, game.favourite = 3, 2
    assert run_match(game, ["random"] * 3, 1).wins == (0, 0, 1)


def test_a_trained_player_s_scores_are_those_it_chooses_by():
    definition, game = game_named("tictactoe"), load_game("tictactoe")
    list(train(definition, database_path(definition), 100, seed=1))
    for child in run_search(game, game.start(), "trained").root.children:
        # To the first player, a tie counts as a loss does.
        assert child.score == pytest.approx((2 * child.wins - child.visits) / child.visits)
