import json
import os
import shlex

import pytest

from engines.algorithms.base import Search, spec_text
from engines.algorithms.trained.database import database_path
from engines.algorithms.trained.training import train
from engines.catalog import GAME_NAMES, LEVELS, algorithms_for, game_named, player_named
from engines.runtime.kernels import plain_kernel
from gameui.export.command import command_for
from gameui.launch import main
from tests.engines.fingerprint import fingerprint
from tests.engines.helpers import PROJECT, searched

SMALL = {
    "minimax": "depth=1",
    "maxn": "depth=1",
    "expectimax": "depth=1",
    "negamax": "depth=1,book=off",
    "alphabeta": "depth=2,order=random,fail=hard",
    "deepening": "depth=1,table=off",
    "mcts": "trials=8,c=0.7,cutoff=2",
}
MOVES = {
    "tictactoe": "a1 b2 c3",
    "connect4": "4 4 5 3 3 5 2 6 6",
    "checkers": "11-15 23-19 8-11",
    "backgammon": "31: 8/5 6/5, 65",
    "chess": "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1",
    "tree": "",
}
TREE = '[{"chance":[[0.25,[2,-4]],[0.75,[7,4]]]},[1,[5,0.5]]]'


def position_in(name):
    game = game_named(name)
    return game.play_moves(game.read_position(TREE if game.textbook_style else ""), MOVES[name])


@pytest.fixture
def repeated(monkeypatch):
    """Runs a search's command, and gives the search that it made."""
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")

    def repeat(search):
        command, made, run = command_for(search), [], Search.run
        own_words = command.replace(f"{PROJECT / 'examples'}{os.sep}", "")  # the folder may have any name
        assert not set(own_words) & set("$`\\%!") and own_words.isascii()
        # Outside double quotes there is nothing that any shell would read its own way.
        assert all(each.isalnum() or each in " _./+-" for each in "".join(command.split('"')[::2]))
        with monkeypatch.context() as patch:
            patch.setattr(Search, "run", lambda self, steps=None: made.append(self) or run(self, steps))
            assert main(shlex.split(command)[1:]) == 0
        assert made[0].position.state == search.position.state
        assert made[0].position.earlier_keys() == search.position.earlier_keys()
        return made[0]

    return repeat


@pytest.mark.parametrize("name", GAME_NAMES)
def test_the_command_gives_the_same_tree_for_every_player(repeated, name):
    position = position_in(name)
    for algorithm in (each for each in algorithms_for(position.game) if each.search):
        if algorithm.name == "trained":
            list(train(position.game, database_path(position.game), 2, 1, plain_kernel))
        options = (
            "depth=1"
            if (name, algorithm.name) == ("backgammon", "alphabeta")
            else SMALL.get(algorithm.name, "")
        )
        search = searched(position, f"{algorithm.name}:{options}", seed=77)
        assert fingerprint(repeated(search)) == fingerprint(search)
        assert "--steps" not in command_for(search)


@pytest.mark.parametrize(
    ("game", "spec"),
    [
        ("{}/nim.py", "mcts:trials=9"),
        ("connect4", "{}/heuristic_player.py"),
        ("connect4", "alphabeta:depth=2,eval={}/connect4_evaluation.py"),
    ],
)
def test_the_command_names_plug_ins_by_their_files(repeated, game, spec):
    start = game_named(game.format(PROJECT / "examples")).start()
    search = searched(start.after(start.moves[0]), spec.format(PROJECT / "examples"))
    assert fingerprint(repeated(search)) == fingerprint(search)


def test_the_command_keeps_the_count_towards_a_draw(repeated):
    game = game_named("checkers")
    search = searched(
        game.play_moves(game.read_position("B:WK32:BK1"), "1-5 32-28 5-1 28-32"), "minimax:depth=2"
    )
    assert fingerprint(repeated(search)) == fingerprint(search)


def test_the_command_goes_past_an_unclaimed_draw_but_cannot_start_at_one(repeated):
    game = game_named("chess")
    drawn = game.play_moves(game.start(), "Nf3 Nf6 Ng1 Ng8 " * 2)
    assert command_for(searched(drawn.played_on(), "minimax:depth=1")) == ""
    search = searched(game.play_moves(drawn, "Nc3"), "minimax:depth=1")
    assert fingerprint(repeated(search)) == fingerprint(search)


@pytest.mark.parametrize("spec", ["mcts:time=0.01", "deepening:time=0.01"])
@pytest.mark.parametrize("name", ["connect4", "tree"])  # in the tree, deepening ends before its time
def test_a_timed_search_is_repeated_by_its_count(repeated, name, spec):
    search = searched(position_in(name), spec)
    assert command_for(search).endswith(f"--steps {search.steps}")
    assert fingerprint(repeated(search)) == fingerprint(search)


@pytest.mark.parametrize("spec", ["mcts", "alphabeta", "deepening:depth=5"])
@pytest.mark.parametrize("steps", [1, 41])
def test_a_search_that_was_cut_short_is_repeated_by_its_count(repeated, spec, steps):
    search = searched(position_in("connect4"), spec, steps=steps)
    assert fingerprint(repeated(search)) == fingerprint(search)


def test_a_search_that_was_stopped_is_repeated_by_its_count(repeated):
    position = position_in("connect4")
    search = (
        player_named("mcts", position.game).with_setting("trials", None).search(position, 3, plain_kernel)
    )
    search.stop()
    search.run()
    assert fingerprint(repeated(search)) == fingerprint(search)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_a_players_text_gives_its_settings_back(name):
    game = game_named(name)
    for spec in [*LEVELS, *(algorithm.name for algorithm in algorithms_for(game))]:
        player = player_named(spec, game)
        changes = [(each.name, stop) for each in player.options for stop in getattr(each, "stops", ())]
        for each in [player, *(player.with_setting(*change) for change in changes)]:
            again = player_named(spec_text(each), game)
            assert (again.algorithm, again.settings) == (each.algorithm, each.settings)


@pytest.mark.parametrize(
    ("name", "start"),
    [
        ("a.SVG", b"<?xml"),
        ("a.png", b"\x89PNG"),
        ("a.dot", b"digraph"),
        ("a.json", b"{"),
        ("a.html", b"<!DOC"),
    ],
)
def test_analyse_exports_and_still_answers(plyscope, tmp_path, name, start):
    outcome = plyscope("analyse tree -p alphabeta --json --export", tmp_path / name)
    assert outcome.reports[0]["score"] == 3 and "13 nodes in 2 levels" in outcome.err
    assert (tmp_path / name).read_bytes().startswith(start)


def test_levels_past_the_search_are_reported(plyscope, tmp_path):
    outcome = plyscope("analyse connect4 -p minimax:depth=2 --levels 5 --export", tmp_path / "a.json")
    assert "57 nodes in 2 levels, which is all that the search reached" in outcome.err
    root = json.loads((tmp_path / "a.json").read_bytes())["root"]
    assert [len(each["children"]) for each in root["children"]] == [7] * 7


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--export a.pdf", "must end in one of .svg"),
        ("--export missing/a.svg", "its folder does not exist"),
        ("--export folder.svg", "it is a folder"),
        (f"--export {'a' * 300}.svg", "too long"),
        ("--levels 2", "needs --export"),
        ("--export a.svg --levels 0", "from 1 to"),
        ("--export a.svg --positions -", "not --positions"),
        ("--steps 0", "from 1 to"),
    ],
    ids=lambda text: text[:30],
)
def test_bad_flags_are_refused_before_the_search(plyscope, tmp_path, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder.svg").mkdir()
    monkeypatch.setattr(Search, "run", lambda *_: pytest.fail("it searched"))
    assert cause in plyscope(f"analyse connect4 -p minimax {flags}").complaint


@pytest.mark.parametrize("player", ["random", "perfect"])
def test_a_rule_prunes_nothing(plyscope, player):
    (report,) = plyscope(f"analyse tictactoe -p {player} --json").reports
    bounds = {child["move"]: child["bound"] for child in report["children"]}
    assert bounds.pop(report["move"]) == "chosen" and set(bounds.values()) == {"skipped"}
