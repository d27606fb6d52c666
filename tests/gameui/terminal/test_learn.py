"""`plyscope learn`, and the commands with the player that it trains."""

import json
import signal

import pytest
from pytest import approx

from engines.algorithms.puct.locations import networks_folder
from engines.algorithms.puct.network_file import read_network
from engines.teaching.learning import judge
from gameui.terminal.commands import learn
from tests.engines.helpers import TICTACTOE


@pytest.fixture(autouse=True)
def quick_judge(monkeypatch):
    problems = judge.problems_for(TICTACTOE)[-2:]
    monkeypatch.setattr(judge, "problems_for", lambda _game: problems)


def test_learning_makes_a_network_goes_on_with_it_and_puct_plays_it(plyscope):
    path = networks_folder() / "tictactoe.npz"
    first = plyscope("learn tictactoe -n 3")
    assert first.status == 0 and first.out.startswith("Learned from 3 games of tictactoe")
    assert "Policy loss" in first.err and "puct:network=" in first.err
    second = plyscope("learn tictactoe -n 2")
    assert "Going on from 3 games" in second.err and second.out.endswith("the network has had 5.\n")

    (report,) = plyscope("analyse tictactoe --json -p", f"puct:trials=9,network={path}").reports
    assert report["network"] == {"checksum": read_network(TICTACTOE, path).checksum, "games": 5}
    assert sum(child["prior"] for child in report["children"]) == approx(1)
    assert sum(child["visits"] for child in report["children"]) == report["trials"] == 9


def test_even_an_untried_move_is_printed_with_its_prior(plyscope):
    assert plyscope("analyse tictactoe -p puct:trials=1,network=none").out.count("not tried, prior 11%") == 8


def test_a_seed_repeats(plyscope, tmp_path):
    for name in "ab":
        assert plyscope("learn tictactoe -n 2 --seed 4 --network", tmp_path / f"{name}.npz").status == 0
    assert len({read_network(TICTACTOE, path).checksum for path in tmp_path.iterdir()}) == 1


def test_ctrl_c_keeps_what_was_learned(plyscope, monkeypatch, tmp_path):
    def press_ctrl_c(latest):
        if latest.played:
            signal.raise_signal(signal.SIGINT)
        return 0

    monkeypatch.setattr(learn, "FIRST_ROW_SECONDS", 0)
    monkeypatch.setattr(learn, "show_row", press_ctrl_c)
    outcome = plyscope("learn tictactoe --seconds 1000 --network", tmp_path / "mine.npz")
    assert outcome.status == 130 and outcome.out.startswith("Stopped after 4 games")
    assert read_network(TICTACTOE, tmp_path / "mine.npz").games == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("chess -n 1", "no network can learn chess; choose tictactoe or connect4"),
        ("tictactoe", "one of the arguments --seconds -n/--nruns is required"),
        ("tictactoe --seconds nan", "must be a number above 0"),
        ("tictactoe -n 1 --network none", "name a new file"),
        ("tictactoe -n 1 --network no/such/folder.npz", "its folder does not exist"),
    ],
)
def test_mistakes_are_named(plyscope, words, cause):
    assert cause in plyscope(f"learn {words}").complaint


def test_a_file_that_is_no_network_is_left_alone(plyscope, tmp_path):
    path = tmp_path / "essay.npz"
    path.write_text("My essay")
    assert "is not a Plyscope network" in plyscope("learn tictactoe -n 1 --network", path).complaint
    assert "is not a Plyscope network" in plyscope("analyse tictactoe -p", f"puct:network={path}").complaint
    assert path.read_text() == "My essay"


def test_an_exported_tree_has_every_moves_prior(plyscope, tmp_path):
    assert plyscope("analyse connect4 -p puct3 --export", tmp_path / "tree.json").status == 0
    moves = json.loads((tmp_path / "tree.json").read_text(encoding="utf-8"))["root"]["children"]
    assert sum(move["prior"] for move in moves) == approx(1)
    assert any("visits" not in move for move in moves)
