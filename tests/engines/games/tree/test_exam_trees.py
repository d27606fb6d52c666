"""Names, kinds, static values, infinity, payoffs and counts: reading them, and searching them."""

import json
from math import inf, log, sqrt
from pathlib import Path
from random import Random
from unicodedata import normalize

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engines.catalog import player_named
from engines.errors import InputError
from engines.games.tree import changes
from engines.games.tree.names import letters_in
from engines.games.tree.parsing import parse_tree
from engines.games.tree.writing import write_tree
from engines.inspection.snapshot import OpenNodes
from engines.rules import CHANCE
from gameui.launch import main
from tests.engines.games.tree.random_trees import TREE, Inner, alphabeta, grow, run, text_of, value_of

SAMPLES = Path(__file__).parents[3] / "samples"
RECORDED = json.loads((SAMPLES / "trees-0.1.0.json").read_text("utf-8"))
SEARCHES = ["minimax", "negamax", "alphabeta", "alphabeta:order=best", "alphabeta:order=static", "deepening"]
WHOLE = OpenNodes(whole_levels=9)


@pytest.mark.parametrize("old", RECORDED, ids=range(len(RECORDED)))
def test_a_tree_means_what_it_meant_in_the_first_version(old):
    position = TREE.read_position(old["typed"])
    assert position.text == old["text"]
    for spec, result in old["results"].items():
        decision = run(old["typed"], spec, seed=3).decision
        value = decision.score.value if decision.score else decision.tally.wins
        assert [position.name_line(decision.line), value, decision.nodes, decision.leaves] == result, spec


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("a : [ B:[3, 12,] ,\r\n\tC : max [ − INF, ∞, X ,], ]", "a: [B: [3,12], C: MAX [-inf,inf,x]]"),
        ("Max A: [Min B: [1], Chance C: [2 3]]", "A: [B: [1], C: CHANCE [2,3]]"),
        ("[e\u0301: 1, 左: 2]", "[é: 1, 左: 2]"),
        ("[A: 3 B: x C: -Infinity]", "[A: 3, B: x, C: -inf]"),
        ("[[5,7]~−4, [1] WON 60 OF 79 ≈ 1/2]", "[[5,7] ~ -4, [1] ~ 0.5 won 60 of 79]"),
        ("[⟨3, 8⟩; [< 1 , −2 , >] ~ <0,1>]", "[<3,8>,[<1,-2>] ~ <0,1>]"),
        ("[player 3 [<1,2,6>], [<1,2,3>]]", "[PLAYER 3 [<1,2,6>],[<1,2,3>]]"),
        ("[chance [25%: 8, 3/4: B: 2]]", '[{"chance":[[0.25,8],[0.75,B: 2]]}]'),
        ("[Go left: 1, B': 2, “a#b”: 3] # note", '["Go left": 1, "B\'": 2, "a#b": 3]'),
        ('"my root": [1, [x = 2.5]]', '"my root": [1,[x=2.5]]'),
        ("[1 won 1 out of 2, won: 3, x: x=2]", "[1 won 1 of 2, won: 3, x: x=2]"),
    ],
)
def test_a_tree_as_people_type_it_is_the_clean_one(typed, clean):
    assert TREE.read_position(typed).text == TREE.read_position(clean).text == clean


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[x,\n x]", r"only one leaf can be x \(at line 2, column 2\)"),
        ("[A: 1, A: 2]", "two branches of this node are called 'A'"),
        ("[2: 1, 5]", "two branches of this node are called '2'"),
        ("[B [1,2]]", r"not 'B'; a name ends in : \(at character 2\)"),
        ("[MIN 3]", "brackets must follow"),
        ("[CHANCE [1, [inf]]]", r"no leaf below it can be infinite \(at character 14\)"),
        ("[CHANCE [0.5: 1, 2]]", "every branch"),
        ("[0.3: 1, 0.7: 2]", "belongs in a chance node"),
        ("[3 ~ 4]", "has a value already"),
        ("[[3] ~ inf]", "static value must be a finite number"),
        ("[<1,2>, 3]", "this has one number, but the first leaf has 2 payoffs"),
        ("[<1,2>, <1,2,3>]", "this has 3 payoffs"),
        ("[<1>]", "2 to 6 players"),
        ("[PLAYER 3 [<1,2>]]", "PLAYER 1 to PLAYER 2"),
        ("[1 won 3 of 2]", "wins must be from 0 to the 2 visits"),
        ("[1 won 3]", "won 60 of 79"),
        ("[1 won 1 of 2.5]", "whole number"),
        ("[1 won 1 of 5] won 1 of 4", "children have 5 visits, more than its own 4"),
        (f"[{'n' * 41}: 1]", "limit of 40 characters"),
    ],
)
def test_a_bad_tree_is_refused_with_its_cause_and_place(text, cause):
    with pytest.raises(InputError, match=cause) as error:
        TREE.read_position(text)
    assert "(at " in str(error.value)


def test_what_may_be_misread_gets_a_notice():
    assert "<3, 8>" in TREE.read_position("[(3,8),(2,9)]").notices[0]
    assert "equally likely" in TREE.read_position("[CHANCE [[0.25, 8], [0.75, 2]]]").notices[0]
    assert not TREE.read_position("((3,8),(2,9))").notices


@settings(max_examples=150)
@given(st.text("\\%_{}[]<>#/'\"“”:,;~`−x1 ", min_size=1, max_size=8) | st.text(min_size=1, max_size=8))
def test_a_name_stays_text(typed):
    try:
        root = changes.with_name(changes.with_name(parse_tree("[[1],b: 2]"), (0,), typed), (), typed)
    except InputError:
        assume(False)
    assume(root.name not in ("", "b"))
    position = TREE.read_position(write_tree(root))
    assert position.state[0] == root
    assert position.after_typed(root.name).last_move_name == normalize("NFC", " ".join(typed.split()))


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from([*'[[]]<>,,:~x12"', "A:", "MIN", "CHANCE", "inf", "won 1 of 2"]), max_size=12)
)
def test_any_text_is_a_tree_or_is_refused(words):
    try:
        position = TREE.read_position(" ".join(words))
    except InputError:
        return
    assert TREE.read_position(position.text).state == position.state


def test_moves_are_taken_by_name_or_number_and_letters_skip_names():
    position = TREE.read_position('[B: [[1], "far, right": 2], [3]]')
    for typed in ('B "far, right"', "b 2", "1 2"):
        assert TREE.play_moves(position, typed).payoff == 2
    assert list(letters_in(position.state[0]).values()) == ["A", "B", "C", "D", "far, right"]
    assert "I" not in letters_in(parse_tree(str([[1]] * 12))).values()


@pytest.mark.parametrize("seed", range(40))
def test_every_search_finds_the_value_of_any_kind_of_tree(seed):
    random = Random(seed)
    if seed % 2:
        tree = grow(random, 4, kinds=("MAX", "MIN", "CHANCE"))
    else:
        tree = grow(random, 3, leaves=[-inf, -inf, inf, inf, 1, 2])
    depth = random.choice([1, 2, 9])
    for spec in SEARCHES:
        decision = run(text_of(tree), f"{spec}{',' if ':' in spec else ':'}depth={depth}").decision
        assert decision.score.value == pytest.approx(float(value_of(tree, depth))), spec
        assert value_of(tree.children[decision.move], depth - 1) == value_of(tree, depth), spec
    read = []
    alphabeta(tree, read, depth)
    assert run(text_of(tree), f"alphabeta:depth={depth}").decision.leaves == len(read)


@pytest.mark.parametrize("seed", range(10))
def test_the_static_order_is_that_of_a_tree_sorted_by_hand(seed):
    def by_static(node):
        if not isinstance(node, Inner) or not any(isinstance(each, Inner) for each in node.children):
            return node
        children = sorted(node.children, key=lambda each: value_of(each, 0), reverse=node.kind == "MAX")
        return Inner(node.kind, [by_static(child) for child in children], node.static)

    tree, read = grow(Random(seed), 4), []
    alphabeta(by_static(tree), read)
    assert run(text_of(tree), "alphabeta:order=static").decision.leaves == len(read)


@pytest.mark.parametrize(
    ("text", "spec", "reason"),
    [
        *(("[<1,2>,<3,4>]", spec, "use maxn") for spec in [*SEARCHES, "mcts"]),
        ("[[1] ~ 2, C: [3]]", "minimax:depth=1", "stops at node C, which has no static value"),
        ("[1, inf]", "mcts", "infinite leaf"),
        ("[1 won 1 of 2]", "mcts:dice=determinize", "throw away the counts"),
    ],
)
def test_a_search_that_would_be_wrong_refuses(text, spec, reason):
    with pytest.raises(InputError, match=reason):
        run(text, spec)


@pytest.mark.parametrize("spec", ["negamax", "alphabeta", "alphabeta:equality=keep,fail=hard", "deepening"])
def test_every_step_of_a_search_with_infinite_leaves_is_explained(spec):
    search = run("[[-inf, 1], [inf, [inf, 2], [2, inf, 3]], [inf, inf], 4]", spec)
    for step in range(1, search.steps + 1):
        snapshot = search.snapshot(OpenNodes(whole_levels=9, follows_search=True), step)
        assert search.narrate(snapshot).title
        said = [" ".join(search.describe(snapshot, node).sentences) for node in snapshot.root.walk()]
    assert any("which nothing can beat" in each for each in said) == ("keep" not in spec)


def test_a_saved_game_keeps_names_and_the_moves_that_they_name(tmp_path, capsys):
    text, saved = '"a, b": ["go \\left": [B: [x=2,1] ~ 3 won 1 of 2,4],5]', tmp_path / "tree.json"
    game = json.loads((SAMPLES / "games-1" / "tree.json").read_text("utf-8"))
    saved.write_text(json.dumps(game | {"start": text, "moves": [{"move": "go \\left"}]}))
    assert main(["show", str(saved), "--save", str(tmp_path / "again.json")]) == 0
    capsys.readouterr()
    assert main(["show", str(tmp_path / "again.json"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["position"] == '"go \\left": MIN [B: [x=2,1] ~ 3 won 1 of 2,4]'


def test_an_infinite_value_is_valid_json(capsys):
    assert main(["analyse", "tree", "--position", "[Infinity: inf]", "-p", "deepening", "--json"]) == 0
    report = json.loads(capsys.readouterr().out, parse_constant=pytest.fail)
    assert (report["move"], report["value"]) == ("Infinity", inf)


def test_a_playout_that_is_cut_short_scores_its_static_value():
    root = run("[[0, 8] ~ 2, [4] ~ 6]", "mcts:trials=2,cutoff=0").snapshot(WHOLE).root
    assert [child.stats.wins for child in root.children] == [0.25, 0.75]


@pytest.mark.parametrize("seed", range(12))
def test_mcts_goes_on_from_given_counts_as_it_does_by_hand(seed):
    """Every leaf has counts, so nothing is left to chance. Wins are counted here for MAX."""
    random, counts = Random(seed), {}
    tree = Inner("MAX", [0, 1, *grow(random, 3, leaves=[0, 1]).children])

    def written(node, path, mover):
        if isinstance(node, Inner):
            parts = [written(each, (*path, move), node.kind) for move, each in enumerate(node.children)]
            counts[path] = [sum(counts[(*path, move)][part] for move in range(len(parts))) for part in (0, 1)]
            return f"{node.kind} [{', '.join(parts)}]"
        visits = random.randint(1, 30)
        counts[path] = [wins := random.randint(0, visits), visits]
        return f"{node} won {wins if mover == 'MAX' else visits - wins} of {visits}"

    def uct(node, path, move):
        wins, visits = counts[(*path, move)]
        mean = (wins if node.kind == "MAX" else visits - wins) / visits
        return mean + 1.41 * sqrt(log(counts[path][1]) / visits)

    search = run(written(tree, (), "MIN"), "mcts:trials=12")
    history = []
    for _ in range(13):
        history.append({path: tuple(each) for path, each in counts.items()})
        node, path = tree, ()
        while isinstance(node, Inner):
            move = max(range(len(node.children)), key=lambda move: uct(node, path, move))
            node, path = node.children[move], (*path, move)
        for length in range(len(path) + 1):
            counts[path[:length]] = [counts[path[:length]][0] + node, counts[path[:length]][1] + 1]
    for trials in (12, 11, 5, 0, 3):
        shown = {}
        for each in search.snapshot(WHOLE, 4 * trials).root.walk():
            is_for_max = not each.path or each.position.previous.to_move == 0
            wins, visits = each.stats.wins, each.stats.visits
            shown[each.path] = (wins if is_for_max else visits - wins, visits)
        assert shown == history[trials]


def test_every_step_and_node_of_mcts_from_some_counts_is_explained():
    search = run(
        "[[1 won 2 of 3, 0], [0, [1, 0]] won 1 of 9, CHANCE [[1] won 1 of 4, 0], 1]", "mcts:trials=9"
    )
    for step in range(search.steps, 0, -1):
        snapshot = search.snapshot(OpenNodes(whole_levels=9, follows_search=True), step)
        assert snapshot.root.stats.visits == 16 + step // 4
        assert search.narrate(snapshot).title
        assert all(search.describe(snapshot, node).title for node in snapshot.root.walk())


@pytest.mark.parametrize(
    ("before", "change", "path", "argument", "after"),
    [
        ("[A: 3]", changes.with_child_added, (0,), (), "[A: [3]]"),
        ("[A: [3]]", changes.without_node, (0, 0), (), "[A: 3]"),
        ("[CHANCE [1,2]]", changes.with_child_added, (0,), (), "[CHANCE [1,2,0]]"),
        ("[CHANCE [.2:1, .3:2, .5:3]]", changes.without_node, (0, 2), (), "[CHANCE [.4:1, .6:2]]"),
        ("[CHANCE [.2:1, .8:2]]", changes.with_node_moved, (0, 1), (-1,), "[CHANCE [.8:2, .2:1]]"),
        ("[CHANCE [1,2,3]]", changes.with_probability, (0, 1), ("1/3",), "[CHANCE [1/3:1, 1/3:2, 1/3:3]]"),
        ("[CHANCE [1,2,3]]", changes.with_probability, (0, 0), ("80%",), "[CHANCE [.8:1, .1:2, .1:3]]"),
        ("[[[1],MIN [2]]]", changes.with_chooser, (0,), (0,), "[MAX [[1],[2]]]"),
        ("[[[1],2]]", changes.with_chooser, (0,), (CHANCE,), "[CHANCE [[1],2]]"),
        ("[x=2,5]", changes.with_value, (1,), ("x",), "[2,x]"),
        ("[[1] ~ 2]", changes.with_value, (0,), ("",), "[[1]]"),
        ("[[<1,2>]]", changes.with_value, (0,), ("<3, 4>",), "[[<1,2>] ~ <3,4>]"),
        ("[1]", changes.with_counts, (0,), ("60/79",), "[1 won 60 of 79]"),
    ],
)
def test_an_edit(before, change, path, argument, after):
    assert change(parse_tree(before), path, *argument) == parse_tree(after)


def test_plain_numbers_become_payoffs_and_come_back():
    plain = parse_tree("[[[1],2] ~ 3]")
    three = changes.with_payoff_count(plain, 3)
    assert three == parse_tree("[[[<1,-1,0>],<2,-2,0>] ~ <3,-3,0>]")
    assert changes.with_payoff_count(three, 0) == plain
    assert player_named("random", TREE).refusal(TREE.read_position(write_tree(three))) == ""
