"""Variations, comments and marks are read from every format, and come back from it the same."""

import io
import json
from dataclasses import replace
from random import Random

import chess.pgn
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from engines.catalog import GAME_NAMES, game_named
from engines.errors import InputError
from engines.model.comments import COMMENT_BREAK, readable, with_words
from engines.model.game_tree import Cursor, GameTree, Stage, StatedResult, Verdict
from engines.records.json_format import read_json, write_json
from engines.records.pgn import variations
from engines.records.pgn.games import result_of
from engines.records.reading import game_text, games_in_text, open_games, suffixes_for
from engines.records.saved_game import SavedGame, SavedSearch
from engines.records.saved_tree import game_tree_from, with_tree
from engines.records.writing import save_game
from engines.system.files import decode_text
from tests.conftest import PROJECT

SAMPLES = PROJECT / "tests" / "samples"
PLAYABLE = [name for name in GAME_NAMES if game_named(name).is_playable]
TAGS = '[Event "Test"]\n\n'


def load(text):
    return games_in_text(text).load()


def saved_with(tree):
    return with_tree(SavedGame(tree.position), tree, search_of=lambda turn: turn.search)


def written(saved):
    return " ".join(game_text(saved, suffixes_for(saved.game)[-1]).partition("\n\n")[2].split())


def outline(tree):
    """A list, in which each node comes after its parent, so that depths give the shape."""
    turns = tree.root.descendants()
    return [
        tree.root.comment,
        *((each.depth, each.label, each.starting_comment, each.comment, each.nags) for each in turns),
    ]


def their_outline(game):
    def comment(node, name):  # version 2 of python-chess keeps a move's comments apart
        return COMMENT_BREAK.join(getattr(node, f"{name}s", None) or [getattr(node, name, "")])

    found, waiting = [comment(game, "comment")], game.variations[::-1]
    while waiting:
        node = waiting.pop()
        comments = comment(node, "starting_comment"), comment(node, "comment")
        found.append((node.ply() - game.ply(), node.san(), *comments, node.nags))
        waiting += node.variations[::-1]
    assert game.errors == []
    return found


def through_our_format(saved):
    return read_json(write_json(saved).encode().decode())


def test_every_reference_pgn_comes_back_as_python_chess_reads_it(reference_data):
    compared = 0
    for path in sorted((reference_data / "chess" / "pgn").glob("*.pgn")):
        file, source = open_games(path), io.StringIO(decode_text(path.read_bytes()), newline=None)
        for heading in () if path.name.startswith("variant") else file.headings():
            original, saved = chess.pgn.read_game(source), file.load(heading.number)
            again = chess.pgn.read_game(io.StringIO(game_text(through_our_format(saved), ".pgn")))
            assert their_outline(again) == their_outline(original) == outline(game_tree_from(saved)), path
            assert original.headers.items() - {("PlyCount", "0")} <= again.headers.items(), path
            compared += 1
    assert compared > 20


def test_every_reference_pdn_keeps_its_comments_and_tags(reference_data):
    for path in sorted((reference_data / "checkers" / "pdn").glob("*.pdn")):
        file, texts = open_games(path), []
        for heading in (each for each in file.headings() if not each.refusal):
            saved = file.load(heading.number)
            texts.append(game_text(through_our_format(saved), ".pdn"))
            again = load(texts[-1])
            assert outline(game_tree_from(again)) == outline(game_tree_from(saved))
            assert (saved.tags.items() <= again.tags.items(), again.repeated_tags) == (
                True,
                saved.repeated_tags,
            )
        assert not texts or "".join(texts).count("{") == path.read_bytes().count(b"{")


def random_tree(game, random, comments):
    tree = GameTree(game.start(), random.randrange(99))
    nodes = [tree.root]
    for _ in range(random.randrange(40)):
        tree.go_to(random.choice([nodes[-1], nodes[-1], random.choice(nodes)]))
        if moves := tree.position.moves:
            nodes.append(tree.play(random.choice(moves), as_main=random.random() < 0.3))
    for node in nodes:
        node.comment = random.choice(["", "", *comments])
    for turn in tree.root.descendants():
        turn.nags = set(random.sample([1, 2, 5, 14, 146, 255], random.choice([0, 0, 1, 2])))
        turn.starting_comment = random.choice(["", *comments]) if turn.starts_variation else ""
    return tree, nodes


PIECES = [*"ab é{}();%*$\\", "\n", "\n\n", "1-0", "1. e4 ", "[%clk 0:01:02]", '\n[Event "x"]', "w" * 90]
COMMENTS = st.lists(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join).filter(str.strip), max_size=3
)


@pytest.mark.parametrize("name", PLAYABLE)
@settings(max_examples=8, derandomize=True, deadline=None)
@given(st.integers(), st.lists(st.text(max_size=8), max_size=3))
def test_any_tree_comes_back_from_our_format_with_its_place(name, seed, comments):
    random = Random(seed)
    tree, nodes = random_tree(game_named(name), random, comments)
    for turn in random.sample(nodes[1:], len(nodes) // 3):
        turn.verdict = Verdict(random.choice([0, 4]), {"best": "x", "loss": 0.25, "exact": False})
        turn.search = SavedSearch("random", seed % 9, 1, 1)
    tree.go_to(random.choice(nodes))
    tree.resign(random.randrange(2))
    tree.undo()
    if turns := nodes[1:]:
        tree.cursor = Cursor(random.choice(turns), random.choice([Stage.BEFORE_MOVE, Stage.AFTER_MOVE]))

    def everything(tree):
        nodes = [tree.root, *tree.root.descendants()]
        places = [nodes.index(each) for each in (tree.line.end, tree.line.redo_end, tree.cursor.node)]
        held = [(each.position.state, each.result) for each in nodes]
        return outline(tree), places, tree.cursor.stage, held, [(n.verdict, n.search) for n in nodes[1:]]

    assert everything(game_tree_from(through_our_format(saved_with(tree)))) == everything(tree)


@pytest.mark.parametrize(("name", "suffix"), [("chess", ".pgn"), ("checkers", ".pdn")])
@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(), COMMENTS)
@example(3, [f"one{COMMENT_BREAK}two", "a {b} c"])
def test_any_tree_comes_back_from_pgn_and_pdn(name, suffix, seed, comments):
    tree, _ = random_tree(game_named(name), Random(seed), comments)
    text = game_text(saved_with(tree), suffix)
    file = games_in_text(text * 2)
    again = through_our_format(file.load(2))
    assert (file.count(), game_text(again, suffix)) == (2, text)
    if not any("[Event" in comment for comment in comments):  # which gets a space before it
        assert outline(game_tree_from(again)) == outline(tree)
        if name == "chess" and not any("}" in comment or COMMENT_BREAK in comment for comment in comments):
            assert their_outline(chess.pgn.read_game(io.StringIO(text))) == outline(tree)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. e4!? e5?? +- 2. Nf3 ⩲ N Nc6□ *", "1. e4 $5 e5 $4 $18 2. Nf3 $14 $146 Nc6 $7 *"),
        (
            "{a} 1. e4 {b} {c} ; d}\ne5 1-0 {on time}",
            "{ a } 1. e4 { b } { c } { d｝ } 1... e5 { on time } 1-0",
        ),
        ("1. e4 ({a} $3 1. d4 (1. c4) d5) {b} e5 *", "1. e4 { b } ({ a } 1. d4 $3 d5) (1. c4) 1... e5 *"),
        ("1. e4 (1 d4 N d5 1-0) (1. e4 c5) () *", "1. e4 (1. d4 $146 d5 { 1-0 }) (1. e4 c5) *"),
        ("1. e4 {a {b} c} $99999 *", "1. e4 { a ｛b｝ c } { $99999 } *"),
        ("1. 11-15(!) 23-19* (22 - 18? 15x22) *", "1. 11-15 $1 23-19 $7 (1... 22-18 $2 2. 15x22) *"),
        ("1. e4 (1. Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8 d4 (c4)) *", "4. Ng1 Ng8 5. d4 (5. c4)) *"),
    ],
)
def test_ways_to_annotate(text, expected):
    saved = load(TAGS + text)
    assert (written(through_our_format(saved)).endswith(expected), saved.notices) == (True, ()), written(
        saved
    )


def test_a_comment_between_games_belongs_to_the_next():
    file = games_in_text(f"; first\n{TAGS}1. e4 *\n\n{{second}}\n1. d4 * {{after}}\n{{last}}")
    assert [written(file.load(n)) for n in (1, 2)] == [
        "{ first } 1. e4 *",
        "{ second } 1. d4 { after } { last } *",
    ]


@pytest.mark.parametrize(
    ("text", "expected", "notice"),
    [
        (
            "1. e4 (1. d4 d5 2. Ke3! {a} (2. c4) e6) e5 *",
            "d5 { 2. Ke3! a (2. c4) e6 }) 1... e5 *",
            "1... d5",
        ),
        ("1. e4 (1. d4 -- 2. c4) e5 *", "(1. d4 { -- 2. c4 }) 1... e5 *", "null move"),
        ("1. e4 ({or} the usual) e5 *", "1. e4 { (or the usual) } 1... e5 *", "'the' is not"),
        ("1. e4 (1. d4 12 years on, a draw!) *", "(1. d4 { 12 years on, a draw! }) *", "'years' is not"),
        ("1. e4 (12) *", "1. e4 { (12) } *", "'12' is not"),
        ("(1. d4) 1. e4 *", "{ (1. d4) } 1. e4 *", "before the first move"),
        ("1. e4 Z0 2. d4 {a} *", "1. e4 { Z0 2. d4 a } *", "null move"),
    ],
)
def test_what_cannot_be_played_is_kept_as_a_comment(text, expected, notice):
    saved = load(TAGS + text)
    assert written(saved).endswith(expected)
    assert [notice in each for each in saved.notices] == [True]


def test_moves_beyond_the_limit_are_kept_as_a_comment(monkeypatch):
    monkeypatch.setattr(variations, "MAX_TREE_PLIES", 2)
    assert written(load("1. e4 (1. d4 d5 2. c4) *")) == "1. e4 (1. d4 { d5 2. c4 }) *"


def nested(depth):
    """Kings that walk to and fro, each of whose moves has the next variation."""
    played, passed_over = ["1-6", "32-27", "6-1", "27-32"], ["1-5", "32-28", "6-2", "27-31"]
    inner = "".join(f"({played[ply % 4]} {passed_over[(ply + 1) % 4]} " for ply in range(depth))
    return f'[FEN "B:WK32:BK1"]\n1-5 {inner}{")" * depth} *'


def test_variations_may_lie_as_deep_as_the_limit_and_no_deeper():
    saved = through_our_format(load(nested(200)))
    assert (len(saved.variations), len(load(game_text(saved, ".pdn")).variations)) == (200, 200)
    with pytest.raises(InputError, match="more than 200 deep"):
        load(nested(201))
    tree = game_tree_from(saved)
    tree.go_to([*tree.root.descendants()][-1].parent)
    tree.play(next(move for move in tree.position.moves if not tree.line.end.variation(move)))
    with pytest.raises(InputError, match=r"more than 200 deep; save the game as \.json"):
        game_text(saved_with(tree), ".pdn")
    assert len(through_our_format(saved_with(tree)).variations) == 201


def test_a_reviews_mark_is_written_only_where_the_move_has_none():
    tree = game_tree_from(load("1. e4! e5 $14 *"))
    for turn in tree.turns:
        turn.verdict = Verdict(4)
    assert written(saved_with(tree)) == "1. e4 $1 e5 $4 $14 *"
    assert [turn.nags for turn in game_tree_from(through_our_format(saved_with(tree))).turns] == [{1}, {14}]


def test_a_resignation_stands_whatever_is_tried_after_it():
    tree = game_tree_from(load("1. f3 e5 2. g4 *"))
    tree.resign(1)
    tree.play(tree.game.read_move(tree.position, "Qh4#"), as_main=False)
    saved = through_our_format(saved_with(tree))
    assert (result_of(saved), game_tree_from(saved).stated_result) == ("1-0", StatedResult("1-0", 1))


def test_a_clock_outlasts_the_editing_of_its_comment():
    comment = f"[%eval 0.2] Too\nslow{COMMENT_BREAK}[%clk 0:01:00]"
    assert (readable(comment), with_words(comment, "Too slow ")) == ("Too slow", comment)
    assert with_words(comment, "") == "[%eval 0.2] [%clk 0:01:00]"


def test_an_edited_game_replaces_the_file_it_came_from_and_no_other(tmp_path):
    file = tmp_path / "a.pgn"
    file.write_text(text := TAGS + "1. e4! {good} (1. d4) *\n")
    opened = open_games(file).load()
    tree = game_tree_from(opened)
    tree.delete(tree.root.variations[1])
    edited = with_tree(opened, tree)
    save_game(edited, file, earlier=[opened])
    assert file.read_text() == game_text(edited, ".pgn")
    for before, earlier in [(text, []), ("My notes\n" + text, [opened])]:
        file.write_text(before)
        save_game(edited, file, earlier)
        assert (file.read_text().startswith(before), open_games(file).count()) == (True, 2)


@pytest.mark.parametrize("name", PLAYABLE)
def test_files_of_version_2_open(name):
    text = (SAMPLES / "games-2" / f"{name}.json").read_text(encoding="utf-8")
    tree = game_tree_from(read_json(text))
    first, second = tree.root.main_line()[:2]
    other = first.variations[1]
    assert (tree.root.comment, first.nags, second.verdict.nag) == ("Played at the club", {1, 14}, 2)
    assert (other.starting_comment, tree.line.end, tree.cursor.turn) == ("Or", other, first)
    assert tree.stated_result == StatedResult("1-0", resigned=1)


@pytest.mark.parametrize("name", GAME_NAMES)
def test_version_1_loses_nothing_in_becoming_version_2(name):
    old = json.loads((SAMPLES / "games-1" / f"{name}.json").read_text(encoding="utf-8"))
    unknown_then = {"variations": 7, "cursor": "mine", "line": -1}
    saved = read_json(json.dumps(old | unknown_then))
    tree = game_tree_from(saved)
    again = with_tree(replace(saved, notes={}), tree, search_of=lambda turn: turn.search)
    assert json.loads(write_json(again)) == old | {"version": 2}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (
            {"variations": [{"from": 1, "after": 0, "moves": ["1"]}]},
            'variation 1: "from" must be from 0 to 0',
        ),
        ({"variations": [{"after": 2, "moves": ["1"]}]}, '"after" must be from 0 to 1'),
        ({"variations": [{"after": 1, "moves": ["1", "9"]}]}, "variation 1: move 3: "),
        ({"variations": [{"after": 1, "moves": []}]}, "must have a move"),
        ({"variations": [{"after": 1, "moves": ["1"] * 100_000}]}, "the limit is 100,000"),
        ({"cursor": {"turn": 3}}, '"turn" must be from 1 to 2'),
        ({"line": 1}, '"line" must be from 0 to 0'),
        ({"moves": [{"move": "4", "nags": ["!"]}]}, '"nags" must be a whole number'),
        ({"root": {"comment": [1]}}, '"comment" must be text'),
    ],
)
def test_a_bad_variation_in_our_format_is_named(change, cause):
    game = {"format": "plyscope-game", "version": 2, "game": "connect4", "moves": ["4", "4"]}
    with pytest.raises(InputError, match=cause):
        read_json(json.dumps(game | change))
