"""Our own saved game: what is written comes back, old files open, and no file does any harm."""

import json
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import GAME_NAMES, game_named, player_named
from engines.errors import InputError
from engines.inspection.score import Bound
from engines.model.game_tree import GameTree
from engines.records.json_format import MAX_SAVED_PLIES, NewerFormatError, read_json, write_json
from engines.records.saved_game import Notes, SavedGame, SavedSearch
from engines.records.saved_searches import (
    comparison_with_history,
    difference_from_history,
    run_again,
    saved_form_of,
    search_again,
    stored_player,
)
from engines.runtime.kernels import plain_kernel
from tests.conftest import PROJECT

SAMPLES = PROJECT / "tests" / "samples" / "games-1"
SEARCHES = st.builds(
    SavedSearch,
    st.text(max_size=9),
    *[st.integers(0, 10**12)] * 3,
    st.sampled_from([0.0, 0.25]),
    st.booleans(),
    st.booleans(),
    st.sampled_from([None, 0.0, -0.5]),
    st.sampled_from(Bound),
)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


def sample(name, **changes):
    return json.dumps(json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8")) | changes)


def states(position):
    return [each.state for each in position.lineage()]


@pytest.mark.parametrize("name", GAME_NAMES)
@settings(max_examples=4)
@given(st.integers(0, 2**63), st.integers(0, 50), st.integers(0, 4), st.text(max_size=9), SEARCHES)
def test_every_game_comes_back_as_it_was(name, seed, length, undone, text, search):
    game_tree, chooser = GameTree(game_named(name).start(), seed), Random(seed)
    while len(game_tree.turns) < length and not game_tree.position.is_over:
        game_tree.play(chooser.choice(game_tree.position.moves))
    searches = dict.fromkeys(range(1, len(game_tree.turns) + 1, 2), Notes(search=search))
    for _ in range(undone):
        game_tree.undo()
    furthest = game_tree.line.redo_end.position if game_tree.can_redo else None
    saved = SavedGame(
        game_tree.position, furthest, (text, ""), ("human", text), seed, searches, text, {text: text}
    )
    read = read_json(write_json(saved).encode().decode())
    assert states(read.position) == states(game_tree.position)
    assert states(read.furthest or read.position) == states(game_tree.line.redo_end.position)
    assert replace(read, position=saved.position, furthest=furthest) == saved


@pytest.mark.parametrize(
    ("name", "last_move", "searched"),
    [
        ("tictactoe", ["c3"], [0, 2]),
        ("connect4", ["5"], [1, 3]),
        ("checkers", ["22-17"], [1, 3]),
        ("backgammon", ["24/20* 24/21*"], [1, 3]),
        ("chess", ["e5"], [1, 3]),
        ("tree", [], []),
    ],
)
def test_files_of_version_1_open(name, last_move, searched):
    saved = read_json("\ufeff" + (SAMPLES / f"{name}.json").read_text(encoding="utf-8").replace("\n", "\r\n"))
    turns = GameTree(saved.furthest or saved.position).turns
    found = [depth - 1 for depth, notes in saved.notes.items() if notes.search]
    assert (saved.game.name, saved.names[0], found) == (name, "Zoë", searched)
    assert [turn.name for turn in turns[-1:]] == last_move
    assert [stored_player(spec, saved.game).is_human for spec in saved.players] == [True, False]


def test_there_is_a_sample_of_every_game():
    assert {file.stem for file in SAMPLES.iterdir()} == set(GAME_NAMES)


@settings(max_examples=30)
@given(st.text(max_size=40) | JSON.map(json.dumps))
def test_other_text_is_refused_in_one_line(text):
    with pytest.raises(InputError, match=r"\A.+\Z"):
        read_json(text)


@settings(max_examples=60)
@given(st.sampled_from(GAME_NAMES), st.data(), JSON)
def test_any_change_to_a_file_gives_a_game_or_one_line(name, data, value):
    document = json.loads(sample(name, tags={}, result="", start=json.loads(sample(name)).get("start", "")))
    part = data.draw(st.sampled_from([document, *(each for each in document["moves"] if type(each) is dict)]))
    part[data.draw(st.sampled_from(sorted(part)))] = value
    try:
        saved = read_json(json.dumps(document))
    except InputError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert states(read_json(write_json(saved)).position) == states(saved.position)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (sample("connect4", moves=["4", "9"]), "move 2: "),
        (sample("connect4", moves=["4"] * (MAX_SAVED_PLIES + 1)), "the limit is 20,000"),
        (sample("connect4", undone=5), '"undone" must be from 0 to 4'),
        (sample("connect4").replace('"steps": ', '"steps": 99999999999999'), '"steps" must be from 0 to'),
        (sample("backgammon", moves=["33"]), "the roll for move 1: the opening roll cannot be a double"),
        (sample("chess")[:-20], "the JSON is broken at line 1"),
        ("[" * 200_000, "nested"),
        ("9" * 5000, "thousands of digits"),
    ],
    ids=range(8),
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_json(text)


def test_a_newer_version_says_so_and_an_unknown_field_is_passed_over():
    with pytest.raises(NewerFormatError, match="newer Plyscope, in version 3"):
        read_json(sample("chess", version=3, moves=7))
    assert read_json(sample("chess", clock=[5, 3])).game.name == "chess"


def test_a_file_runs_no_plugin_and_names_no_database(tmp_path):
    plugin, game = tmp_path / "mine.py", game_named("connect4")
    plugin.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(InputError, match="--game"):
        read_json(sample("connect4", game=str(plugin)))
    for spec in (str(plugin), f"alphabeta:eval={plugin}", f"trained:database={tmp_path / 'x.db'}"):
        with pytest.raises(InputError, match="name it yourself"):
            stored_player(spec, game)
    assert list(tmp_path.iterdir()) == [plugin]


def test_a_plugin_game_opens_once_it_has_been_given():
    pig = game_named(str(PROJECT / "examples" / "pig.py"))
    game_tree = GameTree(pig.start(), 3)
    for _ in range(6):
        game_tree.play(game_tree.position.moves[0])
    text = json.dumps(
        json.loads(write_json(SavedGame(game_tree.position))) | {"game": "C:\\elsewhere\\pig.py"}
    )
    assert read_json(text, [pig]).position.text == game_tree.position.text


@pytest.mark.parametrize("spec", ["alphabeta:depth=3", "mcts:trials=30", "deepening:time=0.05", "random"])
def test_a_saved_move_is_searched_again_and_compared_with_its_history(spec):
    game_tree = GameTree(game_named("connect4").read_position("44"))
    player, start = player_named(spec, game_tree.game), game_tree.position
    original = player.search(start, 5, plain_kernel)
    turn = game_tree.play(original.run().move)
    saved = saved_form_of(turn, original.record())

    def again(turn, saved):
        search = search_again(turn, stored_player(saved.player, game_tree.game), saved, plain_kernel)
        assert comparison_with_history(search).startswith(f"In the game: {turn.name}")
        run_again(search, saved.steps)
        assert search.decision.line == original.decision.line
        return search

    assert difference_from_history(again(turn, saved)) == ""
    other = GameTree(start).play(next(move for move in start.moves if move != original.decision.move))
    for each, record, difference in [
        (other, saved, f"plays {turn.name}"),
        (turn, replace(saved, nodes=saved.nodes + 1), "visits"),
        (turn, replace(saved, value=0.987), "values it at"),
    ]:
        assert f". This search {difference}" in comparison_with_history(again(each, record))
