"""Max-n, against a recomputation that shares no code with it."""

import json
from fractions import Fraction
from math import inf
from random import Random

import pytest
from pytest import approx

from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.inspection.snapshot import OpenNodes
from gameui.launch import main
from tests.engines.helpers import CONNECT4, root_of, searched, whole_tree
from tests.engines.plugins.test_plugins import THREE_PLAYERS, countdown_with

TREE = game_named("tree")
FIGURE = "[[[<1,2,6>,<4,2,3>],[<6,1,2>,<7,4,1>]],[[<5,1,1>,<1,5,2>],[<7,7,1>,<5,4,5>]]]"


def random_tree(random, players, player=0, depth=4, is_root=True):
    """Its text, its payoffs and its best move. Small numbers make many ties."""
    if not is_root and (depth == 0 or random.random() < 0.2):
        payoffs = [random.randint(-2, 2) for _ in range(players)]
        return f"<{str(payoffs)[1:-1]}>", payoffs, None
    is_chance = not is_root and random.random() < 0.25
    below = player if is_chance else (player + 1) % players
    children = [random_tree(random, players, below, depth - 1, False) for _ in range(random.randint(1, 3))]
    text, values = f"[{', '.join(each[0] for each in children)}]", [each[1] for each in children]
    if is_chance:
        return f"CHANCE {text}", [Fraction(sum(each), len(each)) for each in zip(*values, strict=True)], None
    best = max(range(len(values)), key=lambda move: values[move][player])
    return text, values[best], best


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_random_tree_gets_the_payoffs_and_move_worked_out_on_paper(players):
    for seed in range(60):
        text, payoffs, move = random_tree(Random(seed), players)
        search = searched(TREE.read_position(text), "maxn")
        assert root_of(search).stats.payoffs == approx(list(map(float, payoffs))), text
        assert search.decision.move == move, text


@pytest.mark.parametrize("text", ["[[3,12,8],[2,4,6],[14,5,2]]", "MIN [[1,inf],CHANCE [4,[2,9]],[5,[3,7]]]"])
def test_on_plain_numbers_it_is_minimax(text):
    ours, theirs = (whole_tree(searched(TREE.read_position(text), spec)) for spec in ("maxn", "minimax"))
    for node, same in zip(ours.walk(), theirs.walk(), strict=True):
        value = same.stats.score.value
        assert (node.stats.payoffs, node.best_move) == ((value, -value), same.best_move)


def test_json_gives_infinity_as_the_other_searches_do(capsys):
    main(["analyse", "tree", "--position", "[[inf], 3]", "-p", "maxn", "--json"])
    report = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert (report["value"], report["children"][0]["payoffs"]) == (inf, [inf, -inf])


def test_json_gives_plain_numbers_for_max_even_when_min_chooses(capsys):
    main(["analyse", "tree", "--position", "MIN [3, 5]", "-p", "maxn", "--json"])
    report = json.loads(capsys.readouterr().out)
    assert [each["value"] for each in (report, *report["children"])] == [3, 3, 5]


def test_a_tie_goes_to_the_first_and_the_explanation_says_so():
    search = searched(TREE.read_position(FIGURE), "maxn")
    snapshot = search.snapshot(OpenNodes())
    assert snapshot.root.stats.headline() == "<1, 2, 6>"
    assert "a tie goes to the first. Another rule" in search.describe(snapshot, snapshot.root).text


def test_each_step_is_what_a_search_stopped_there_knows():
    position = TREE.read_position("[[<1,2>,CHANCE [<3,2>,<0,1>]],[<2,0>,<4,0>] ~ <1,1>]")
    search = searched(position, "maxn")
    for step in range(1, search.steps + 1):
        rewound, stopped = whole_tree(search, step), whole_tree(searched(position, "maxn", steps=step))
        assert [each.stats for each in rewound.walk()] == [each.stats for each in stopped.walk()]
        snapshot = search.snapshot(OpenNodes(follows_search=True), step)
        assert search.narrate(snapshot).text
        assert (
            search.pseudocode(snapshot, snapshot.root.find(snapshot.now.path), snapshot.now).lit is not None
        )
        assert all(search.describe(snapshot, node).text for node in snapshot.root.walk())


def test_three_players_of_a_plugin(tmp_path):
    def winner(left, player):
        outcomes = [
            player if take == left else winner(left - take, (player + 1) % 3) for take in (1, 2, 3)[:left]
        ]
        return player if player in outcomes else outcomes[0]

    (tmp_path / "mine.py").write_text(countdown_with(*THREE_PLAYERS))
    start = game_named(str(tmp_path / "mine.py")).start()
    for move in root_of(searched(start, "maxn:depth=20")).children:
        assert move.stats.payoffs.index(1) == winner(10 - int(move.name), 1)
    assert root_of(searched(start, "maxn:depth=1")).stats.payoffs == approx([1 / 3] * 3)


def test_it_is_not_offered_where_it_would_be_minimax():
    with pytest.raises(InputError, match="would be minimax"):
        player_named("maxn", CONNECT4)


@pytest.mark.parametrize("export", ["t.json", "t.dot", "t.html", "t.png", "t.svg --view map"])
def test_the_command_reports_and_exports_the_payoffs(export, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert (
        main(["analyse", "tree", "--position", FIGURE, "-p", "maxn", "--json", "--export", *export.split()])
        == 0
    )
    report = json.loads(capsys.readouterr().out)
    assert (report["value"], report["payoffs"]) == (1, [1, 2, 6])
    assert [each["payoffs"] for each in report["children"]] == [[1, 2, 6], [1, 5, 2]]
    assert (
        export == "t.png"
        or "1, 5, 2" in (tmp_path / export.split()[0]).read_text("utf-8").replace("\n", "")
        or (json.loads((tmp_path / export).read_text())["root"]["children"][1]["payoffs"] == [1, 5, 2])
    )
