"""`plyscope analyse` on a textbook tree with chance at its root."""

import pytest


def analyse(plyscope, tree, player, *more):
    return plyscope("analyse tree --position", tree, "-p", player, *more)


@pytest.mark.parametrize("player", ["minimax", "negamax", "alphabeta", "deepening", "expectimax", "maxn"])
def test_it_has_a_value_and_no_move(plyscope, player):
    (report,) = analyse(plyscope, "CHANCE [8, 2, 5]", player, "--json").reports
    assert (report["position"], report["move"], report["line"]) == ("CHANCE [8,2,5]", None, [])
    assert report["value"] == pytest.approx(5)
    assert [child["value"] for child in report["children"]] == [8, 2, 5]
    assert "no move" in (text := analyse(plyscope, "CHANCE [8, 2, 5]", player).out)
    assert ("scores it <5, −5>." if player == "maxn" else "scores it 5.") in text


@pytest.mark.parametrize(
    ("tree", "value"), [("CHANCE [[[1] ~ 4, 2], 6]", 5), ("MIN CHANCE [[[1] ~ 4, 2], 6]", 4)]
)
def test_chance_uses_up_no_depth_and_no_turn(plyscope, tree, value):
    (report,) = analyse(plyscope, tree, "minimax:depth=1", "--json").reports
    assert (report["value"], report["nodes"]) == (value, 5)


def test_the_ranges_of_x_name_cuts_from_the_chance_node(plyscope):
    (report,) = analyse(plyscope, "CHANCE [A: [3, B: [x, C: 5]], 1]", "alphabeta", "--json").reports
    cases = [(case["to"], case["move"], case["pruned"]) for case in report["cases"]]
    assert cases == [(3, None, [["A", "B", "C"]]), (None, None, [])]


@pytest.mark.parametrize(("player", "said"), [("mcts:trials=20", "scores it"), ("random", "no value")])
def test_players_that_back_up_no_values(plyscope, player, said):
    assert said in analyse(plyscope, "CHANCE [8, 2, 5]", player).out
    assert analyse(plyscope, "CHANCE [8, 2, 5]", player, "--json").reports[0]["move"] is None
