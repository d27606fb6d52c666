"""Plug-in games, players and evaluations, through the same doors as the built-in ones."""

import re
import shlex
import subprocess
import sys
from functools import reduce
from operator import xor
from random import Random

import pytest
from pytest import approx

from engines import CHANCE, DRAW
from engines.algorithms.base import spec_text
from engines.algorithms.sampling import tally_at
from engines.catalog import GAMES, algorithms_for, game_named, player_named
from engines.errors import InputError, PluginError
from engines.inspection.snapshot import OpenNodes
from engines.plugins.facade import as_game, definition_of, move_in, move_of, position_of, state_of
from gameui.launch import main
from tests.engines.helpers import (
    CONNECT4,
    PROJECT,
    TICTACTOE,
    awaits_a_move,
    move_name,
    random_game,
    searched,
    whole_tree,
)

EXAMPLES = PROJECT / "examples"
NIM, KALAH, PIG = (game_named(str(EXAMPLES / f"{name}.py")) for name in ("nim", "kalah", "pig"))
DOCS = (PROJECT / "docs" / "plugins.md").read_text(encoding="utf-8")
COUNTDOWN, OPPORTUNIST, CENTRE = re.findall(r"```python\n(.*?)```", DOCS, re.DOTALL)
MINIMAX_FAMILY = ["minimax", "negamax", "alphabeta", "deepening"]


@pytest.fixture
def write(tmp_path):
    def write(source, name="mine.py"):
        (tmp_path / name).write_text(source, encoding="utf-8")
        return str(tmp_path / name)

    return write


def countdown_with(*members):
    lines = "".join(f"    {member}\n" for member in members)
    return f"{COUNTDOWN}import random, sys\nfrom engines import CHANCE, DRAW\nclass Mine(Countdown):\n{lines}"


FIRST_MEMBER = countdown_with().count("\n") + 1  # its line
THREE_PLAYERS = (
    "players = 3",
    "def play(self, s, move): return s[0] - move, (s[1] + 1) % 3",
    "def winner(self, s): return (s[1] - 1) % 3 if s[0] == 0 else None",
)


def nodes_of(node):
    yield node
    for child in node.children:
        yield from nodes_of(child)


def expectimax(game, state, depth):
    """For player 0, straight from the plug-in's own methods."""
    if (winner := game.winner(state)) is not None:
        return 0 if winner == DRAW else 1 - 2 * winner
    if depth == 0:
        return game.evaluate(state)
    if game.to_move(state) == CHANCE:
        return sum(
            odds * expectimax(game, game.play(state, roll), depth) for roll, odds in game.chances(state)
        )
    values = [expectimax(game, game.play(state, move), depth - 1) for move in game.moves(state)]
    return max(values) if game.to_move(state) == 0 else min(values)


def test_importing_engines_loads_nothing_else():
    code = "import sys, engines; print([name for name in sys.modules if name.startswith('engines.')])"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=PROJECT, text=True).strip() == "[]"


@pytest.mark.parametrize("spec", [*(f"{name}:depth=9" for name in MINIMAX_FAMILY), "mcts:solver=on"])
def test_every_search_plays_nim_by_its_theory(spec):
    won = 0
    for heaps in [(1, 2, 2), (0, 3, 4), (1, 1, 4), (2, 2, 3), (1, 2, 3), (0, 3, 3), (1, 0, 5)]:
        position = position_of(NIM, (heaps, won % 2))
        decision = searched(position, spec).decision
        assert (decision.score.value > 0) == bool(reduce(xor, heaps))
        if decision.score.value > 0:
            assert reduce(xor, state_of(position.after(decision.move))[0]) == 0
            won += 1
    assert won == 5


@pytest.mark.parametrize("name", MINIMAX_FAMILY)
@pytest.mark.parametrize("game", [KALAH, PIG], ids=["kalah", "pig"])
def test_extra_turns_and_dice_get_their_true_values(game, name):
    spec = f"{name}:depth=3" + ",table=off" * (name == "deepening")
    positions = [each for each in random_game(game, 3) if awaits_a_move(each) and len(each.moves) > 1]
    for position in positions[:8]:
        score, sign = searched(position, spec).decision.score, 1 - 2 * position.to_move
        value = max(-1, min(score.value, 1))
        assert value == approx(sign * expectimax(as_game(game), state_of(position), 3))


def test_kalah_gives_extra_turns_and_captures():
    assert KALAH.read_position("3").to_move == 0
    before = as_game(KALAH).start()._replace(seeds=(1, 0, 0, 0, 0, 2, 0, 1, 0, 0, 0, 7, 0, 0))
    assert as_game(KALAH).play(before, 1).seeds == (0, 0, 0, 0, 0, 2, 8, 1, 0, 0, 0, 0, 0, 0)


@pytest.mark.parametrize("dice", ["chance", "determinize"])
def test_mcts_rolls_on_at_pig_when_holding_would_lose(dice):
    state = as_game(PIG).start()._replace(banked=(0, 29), at_stake=26)
    search = searched(position_of(PIG, state), f"mcts:trials=200,dice={dice}")
    assert move_name(search) == "roll"
    if dice == "determinize":
        assert set(search.snapshot(OpenNodes()).fixed_dice.rolls) <= set("123456")


@pytest.mark.parametrize("game", [NIM, KALAH, PIG], ids=["nim", "kalah", "pig"])
def test_position_text_and_specs_lead_back(game):
    for position in random_game(game, 1)[::5]:
        assert game.read_position(position.text).state == position.state
        assert game.read_position(position.text.upper().replace(",", "\r\n")).key == position.key
    assert game_named(game.spec) is game is definition_of(as_game(game))
    assert all(player_named(level, game) for level in ("easy", "medium", "hard", "expert"))


def test_names_may_hold_commas_and_spaces(write):
    moves = "def moves(self, s): return [(1, 'a'), (2, 'a'), (2, 'A')][: s[0]]"
    game = game_named(write(countdown_with(moves, "def play(self, s, m): return s[0] - m[0], 1 - s[1]")))
    position = game.read_position("1. (1,'A') (2, 'A'), (2, 'a')")
    assert position.text == "(1, 'a'), (2, 'A'), (2, 'a')" == game.read_position(position.text).text
    with pytest.raises(InputError, match="move 2: 'x' is not a legal move; choose from"):
        game.read_position("(1, 'a') x")


def test_states_that_share_a_hash_do_not_share_a_key():
    assert position_of(NIM, ((-1, 0, 0), 0)).key != position_of(NIM, ((-2, 0, 0), 0)).key


def test_three_players_each_play_for_themselves(write):
    game = game_named(write(countdown_with(*THREE_PLAYERS)))
    for moves, winning in [("3 3 1 ", "3"), ("3 3 1 1", "2"), ("3 2 1 1 1", "2")]:
        assert move_name(searched(game.read_position(moves), "mcts:trials=60")) == winning
    search = searched(game.read_position("3"), "mcts:trials=150")
    for node in nodes_of(whole_tree(search)):
        if tally_at(node) and node.position.is_over:  # whoever moved there has won
            assert tally_at(node).mean == 1
    for trial in (5, 40, 149):
        earlier = searched(search.position, "mcts:trials=150", steps=4 * trial)
        tallies = [
            [tally_at(node) for node in nodes_of(whole_tree(each, 4 * trial))] for each in (search, earlier)
        ]
        assert tallies[0] == tallies[1]
        snapshot = search.snapshot(OpenNodes(follows_search=True), 4 * trial - 1)
        words = " ".join(search.narrate(snapshot).sentences)
        winner = re.search(r"(Player \d) wins", words)[1]
        assert f"1 for {winner}" in words and words.count("0 for Player") == 2


@pytest.mark.parametrize(
    ("member", "spec", "mean"),
    [
        ("def winner(self, s): return None if s[0] else DRAW", "mcts:trials=30", 1 / 3),
        ("def evaluate(self, s): return -1", "mcts:trials=3,cutoff=0", 1 / 2),
        ("def evaluate(self, s): return 0", "mcts:trials=3,cutoff=0", 1 / 3),
    ],
)
def test_three_players_share_draws_and_estimates(write, member, spec, mean):
    game = game_named(write(countdown_with(*THREE_PLAYERS, member)))
    assert searched(game.read_position("1"), spec).decision.tally.mean == approx(mean, abs=1e-6)


def test_rolls_that_need_never_end_are_refused_by_minimax_alone(write):
    again = "def chances(self, s): return [(0, 0.5), (1, 0.5)]"
    game = game_named(write(countdown_with(DICE, again)))
    with pytest.raises(InputError, match="use mcts"):
        searched(game.start(), "alphabeta:depth=2")
    assert searched(game.start(), "mcts:trials=20").decision.trials == 20


def test_the_minimax_family_refuses_three_players(write):
    game = game_named(write(countdown_with(*THREE_PLAYERS)))
    assert {"human", "random", "mcts"} <= {algorithm.name for algorithm in algorithms_for(game)}
    for name in MINIMAX_FAMILY:
        with pytest.raises(InputError, match="which has 3 players"):
            player_named(name, game)


@pytest.mark.parametrize("name", GAMES)
def test_built_in_games_offer_the_same_methods(name):
    definition = game_named(name)
    game, random = as_game(definition), Random(1)
    assert definition.title == GAMES[name]
    state, position = game.start(), definition.start()
    while game.winner(state) is None and len(position.lineage()) < 30:
        assert {state: 1}[state_of(position)] and position_of(definition, state).state == position.state
        assert -1 <= game.evaluate(state) <= 1 and str(state.board) in repr(state)
        if game.to_move(state) == CHANCE:
            assert sum(odds for _, odds in game.chances(state)) == approx(1)
        move = random.choice(game.moves(state))
        assert move_of(position, move_in(position, move)) == move
        state, position = game.play(state, move), position.after(move_in(position, move))
    assert game.winner(state) == (position.winner if position.is_over else None)
    with pytest.raises(AttributeError):
        state.board = ()


def test_states_can_be_read():
    assert state_of(CONNECT4.read_position("443")).board[-2:] == ("...Y...", "..RR...")
    assert state_of(game_named("chess").start()).board[0] == "rnbqkbnr"
    state = state_of(game_named("backgammon").read_position("4HPwATDgc/ABMA 31"))
    assert (state.dice, state.board[0][24], state.board[1][6]) == ((3, 1), 2, 5)


def test_a_player_is_repeatable_and_explained(write):
    spec = write(OPPORTUNIST)
    search = searched(CONNECT4.read_position("121212"), spec)
    snapshot = search.snapshot(OpenNodes())
    assert (
        move_name(search) == "1" and "chose column 1" in search.describe(snapshot, snapshot.root).sentences[0]
    )
    first, second = ([move_name(searched(NIM.start(), spec, seed)) for seed in range(6)] for _ in range(2))
    assert first == second and len(set(first)) > 1
    assert move_name(searched(CONNECT4.read_position("12121"), str(EXAMPLES / "heuristic_player.py"))) == "1"


@pytest.mark.parametrize("file", ["centre.py", "My Files, 2=b.PY"])
def test_an_evaluation_file_may_have_any_name(write, file):
    path = write(CENTRE, file)
    for spec in (f"alphabeta:depth=1,eval={path}", f'minimax: EVAL = "{path}", depth=1'):
        player = player_named(spec_text(player_named(spec, TICTACTOE)), TICTACTOE)
        decision = player.search(TICTACTOE.start(), 1).run()
        assert (decision.move, decision.score.value, decision.compiled) == (4, 0.5, False)
        assert not player.binding.look_up("COMPILABLE")
    assert player_named(write(OPPORTUNIST, file), NIM).title == "Opportunist"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_player_is_read_as_editors_save_it(tmp_path, encoding):
    lines = [
        "from engines import Player  # Zoë’s",
        "class Café(Player):",
        "    def choose(self, game, state): return game.moves(state)[0]",
    ]
    (file := tmp_path / "MINE.PY").write_bytes("\r\n".join(lines).encode(encoding))
    assert player_named(str(file), game_named("tictactoe")).title == "Café"


def test_specs_that_only_look_like_paths():
    assert player_named("human:name=me.py", NIM).title == "me.py"
    with pytest.raises(InputError, match="there is no file 'C:"):
        player_named(r"C:\a=b\me.py", NIM)
    with pytest.raises(InputError, match="did you mean alphabeta"):
        player_named("alphabta:eval=mine.py", NIM)


def test_stored_text_runs_nothing(write, tmp_path):
    path = write(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    with pytest.raises(InputError, match="only when you name it"):
        game_named(path, plugins=False)
    for spec in (path, f"mcts:eval={path}"):
        with pytest.raises(InputError, match="only when you name it"):
            player_named(spec, NIM, plugins=False)
    assert not (tmp_path / "ran").exists()


def test_a_plugin_is_not_taken_for_a_built_in_game(write):
    game = game_named(write(COUNTDOWN, "chess.py"))
    assert (game.name, game.view_name, game.title) == ("my-chess", "plugin", "Countdown")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\ndef f(:", "mine.py, line 2: SyntaxError"),
        ("import sys\nsys.exit(3)", "mine.py, line 2: SystemExit: 3"),
        ("\nraise KeyError('a\\nb')", "mine.py, line 2: KeyError"),
        ("x = 1", "defines no subclass of engines.Game"),
        ("from engines import Game\nclass A(Game): pass", "must also define moves, play, start"),
        (countdown_with("players = 1"), "players must be a whole number from 2"),
        (countdown_with("def __init__(self, size): pass"), "mine.py, Mine: TypeError"),
        (countdown_with("def play(self, s, m): sys.exit()"), f"line {FIRST_MEMBER}, in play: SystemExit"),
        (countdown_with("def moves(self, s): yield 1 / 0"), f"line {FIRST_MEMBER}, in moves: ZeroDivision"),
        (countdown_with("def moves(self, s): return range(5000)"), "the limit is 4,096"),
    ],
)
def test_an_exception_is_one_line_with_its_place(write, capsys, source, message):
    assert main(["analyse", write(source), "-p", "mcts5"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize("answer", ["'z9'", "None", "game.play(state, 'z9')"])
def test_a_player_cannot_make_an_illegal_move(write, answer):
    path = write(
        f"from engines import Player\nclass P(Player):\n  def choose(s, game, state): return {answer}"
    )
    with pytest.raises(PluginError, match=r"mine\.py, line 3, in choose"):
        searched(TICTACTOE.start(), path)


DICE = "def to_move(self, s): return CHANCE if s[0] == 9 else s[1]"
BOX = "def start(self): return type('Box', (), {'__getitem__': lambda box, at: (10, 0)[at]})()"
BROKEN = {
    "mutated the state": [BOX, "def play(self, s, m): s.last = m; return 0, 0"],
    "immutable and hashable": ["def play(self, s, m): return [s[0] - m, 1 - s[1]]"],
    "returned None": ["def play(self, s, m): pass"],
    "no moves, yet no winner": ["def winner(self, s): return None"],
    "sum to 0.9, not 1": [DICE, "def chances(self, s): return [(1, 0.5), (2, 0.4)]"],
    "probability from 0 to 1": [DICE, "def chances(self, s): return [(1, 1.5), (2, -0.5)]"],
    "does not define chances": [DICE],
    "never ends": ["def play(self, s, m): return s"],
    "two moves have the one name": ["def moves(self, s): return [1, 1]"],
    "must return a list": ["def moves(self, s): return {1}"],
    "in to_move: it must return": ["def to_move(self, s): return s[1] + 1"],
    "in winner: it must return": ["def winner(self, s): return s[0] == 0 or None"],
    "-1 to 1, not nan": ["def evaluate(self, s): return float('nan') if s[0] < 5 else 0"],
    "-1 to 1, not 10": ["def evaluate(self, s): return s[0]"],
    "must return text": ["def show(self, s): return 3"],
    "not deterministic": ["def play(self, s, m): return random.Random().randrange(s[0]), 1 - s[1]"],
    "depend on the state alone": [
        "def start(self): self.least = 10; return 10, 0",
        "def play(self, s, m): self.least = min(self.least, s[0] - m); return s[0] - m, 1 - s[1]",
        "def winner(self, s): return None if self.least else 0",
    ],
}


@pytest.mark.parametrize("promise", BROKEN)
def test_check_names_the_fault(write, capsys, promise):
    assert main(["check", write(countdown_with(*BROKEN[promise]))]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert promise in line and "mine.py, line " in line and len(line) < 400


def test_check_gives_moves_that_reach_the_fault(write, capsys):
    path = write(countdown_with("def show(self, s): return str(1 / (s[0] - 4))"))
    assert main(["check", path, "--seed", "5"]) == 2
    moves = re.search(r'after the moves "(.*)"', capsys.readouterr().err)[1]
    assert state_of(game_named(path).read_position(moves))[0] == 4


def test_check_tries_players_and_evaluations(write, capsys):
    assert main(["check", write(CENTRE), "--game", "tictactoe"]) == 0
    assert main(["check", write(CENTRE, "tic_tac_toe.py")]) == 0
    assert main(["check", write(CENTRE.replace("-0.5", "-5"), "tictactoe2.py")]) == 2
    stubborn = "from engines import Player\nclass P(Player):\n  def choose(self, game, state): return 'a1'"
    assert main(["check", write(stubborn, "stubborn.py")]) == 2
    assert "which is illegal" in capsys.readouterr().err


@pytest.mark.parametrize("line", re.findall(r"^plyscope ((?:analyse|check) .*)", DOCS, re.MULTILINE))
def test_the_documented_commands_work(line, monkeypatch, capsys):
    monkeypatch.chdir(PROJECT)
    monkeypatch.setattr("engines.plugins.checking.MAX_GAMES", 10)
    assert main(shlex.split(line)) == 0
    assert re.search(r" plays |is sound", capsys.readouterr().out)
