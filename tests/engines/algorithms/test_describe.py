"""What the inspector says must be what the search did."""

from math import log, sqrt

import pytest

from engines.algorithms.depth_first import runner as depth_first
from engines.algorithms.sampling import tally_at
from engines.catalog import all_games, game_named
from engines.inspection.snapshot import OpenNodes, Status
from tests.engines.fingerprint import Everything
from tests.engines.helpers import CONNECT4, TICTACTOE, random_positions, searched


def said(search, path, open_nodes=None):
    snapshot = search.snapshot(open_nodes or Everything())
    description = search.describe(snapshot, snapshot.root.find(path))
    return " ".join(description.sentences), description


def test_a_leaf_lists_the_terms_of_its_score():
    search = searched(CONNECT4.read_position("4453"), "minimax:depth=1")
    words, description = said(search, (2,))
    assert "the “rays” evaluation scored it" in words
    total = sum(term.first - term.second for term in description.terms)
    assert dict(description.facts)["Raw value"] == f"{total:+}"


def test_a_node_whose_children_were_not_kept_is_not_called_a_leaf(monkeypatch):
    monkeypatch.setattr(depth_first, "CAPACITY", 8)
    search = searched(CONNECT4.start(), "minimax:depth=3")
    astray = ((search.decision.move + 1) % 7,)
    words, description = said(search, astray, OpenNodes())
    assert "runs the same search again" in words
    assert "evaluation" not in words
    assert description.terms == []


def test_an_mcts_node_gives_the_two_terms_of_uct():
    search = searched(TICTACTOE.start(), "mcts:trials=200,c=2")
    tally = tally_at(search.snapshot(OpenNodes()).root.find((4,)))
    facts = dict(said(search, (4,))[1].facts)
    assert (
        facts["UCT = mean + bonus"] == f"{tally.wins / tally.visits + 2 * sqrt(log(200) / tally.visits):.3f}"
    )


def test_a_cutoff_is_not_described_as_a_playout_to_the_end():
    words = said(searched(CONNECT4.start(), "mcts:trials=20,cutoff=1"), ())[0]
    assert "1 random move before" in words
    assert "to the end" not in words


def test_a_proven_roll_names_the_side_that_wins():
    position = game_named("backgammon").read_position("AQAAgAQAAAAAAA 21")
    search = searched(position, "mcts:trials=300,solver=on,dice=chance")
    rolls = [
        node
        for node in search.snapshot(Everything()).root.walk()
        if node.probability and tally_at(node) and tally_at(node).proof
    ]
    assert rolls
    assert all("for Red this is a win in 1 ply" in said(search, node.path)[0] for node in rolls)


@pytest.mark.parametrize("game", all_games(), ids=lambda game: game.name)
@pytest.mark.parametrize(
    "spec", ["negamax:depth=1", "deepening:depth=1", "mcts:trials=30,cutoff=0", "random"]
)
def test_every_node_can_be_described_and_only_searched_ones_have_a_score(game, spec):
    search = searched(random_positions(game, 1)[0], spec)
    snapshot = search.snapshot(Everything())
    for node in list(snapshot.root.walk())[:60]:
        description = search.describe(snapshot, node)
        assert description.sentences
        has_score = any(label.startswith("Score") for label, _ in description.facts)
        assert not has_score or node.status is Status.SEARCHED
