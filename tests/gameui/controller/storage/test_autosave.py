"""Games come back: after closing, after a kill, beside another window, and in spite of the disk."""

import errno
import json
import os
import subprocess
import sys
import time

import pytest

from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.records import autosave_store
from engines.records.saved_searches import comparison_with_history
from engines.runtime.kernels import plain_kernel
from gameui.arguments import command_in, window_parser
from gameui.controller.modes.status import status_of
from gameui.controller.startup import Startup
from gameui.controller.storage import save_and_open
from gameui.controller.storage.game_lists import RecentGames
from gameui.controller.textbook.editor import TreeDraft, TreeEditor
from tests.conftest import PROJECT
from tests.engines.helpers import needs_numba

PEOPLE = ("-p", "human", "-p", "human")


@pytest.fixture
def start(monkeypatch):
    monkeypatch.setenv("PLYSCOPE_COMPILE", "0")
    sessions = []

    def start(*arguments):
        startup = Startup(window_parser().parse_args(list(map(str, arguments))))
        sessions.append(session := startup.new_session())
        session.searches.kernels, session.explorer.visible = plain_kernel, False
        startup.load_game(session)
        settle(session)
        return session

    yield start
    for session in sessions:
        session.autosave = session.autosave and session.autosave.close(session.games, session.notices)
        session.close()


def settle(session):
    session.update(0, may_move=False)
    if session.autosave:
        session.autosave.finish(60)
    if session.searches.past.task:
        session.searches.past.task.wait(60)
    session.update(0, may_move=False)


def play(session, moves):
    for name in moves.split():
        session.mode.play(session.game.read_move(session.game_tree.position, name))
        settle(session)


def let_the_ai_move(session):
    turns, deadline = len(session.game_tree.turns), time.monotonic() + 60
    while len(session.game_tree.turns) == turns:
        assert time.monotonic() < deadline
        session.update(1)
        session.explorer.ask_for_frame()
        time.sleep(0.001)


def close(session):
    session.close()
    session.autosave = None


def recent():
    return [autosave_store.read_file(file).position.text for file in autosave_store.recent_files()]


def test_every_games_match_comes_back_and_the_last_one_shown_is_on_the_board(start):
    session = start(*PEOPLE)
    play(session, "4 4 5")
    session.mode.undo()
    session.switch_game(game_named("tree"))
    for text in ("[1,2]", "[1,23]"):
        session.new_game(session.game.read_position(text))
        settle(session)
    session.switch_game(game_named("chess"))
    play(session, "e4")
    session.switch_game(game_named("connect4"))
    close(session)

    session = start()
    assert (session.game_tree.position.text, session.players[1].is_human) == ("44", True)
    session.mode.redo()
    assert session.game_tree.position.text == "445"
    session.switch_game(game_named("chess"))
    assert [turn.name for turn in session.game_tree.turns] == ["e4"]
    session.switch_game(game_named("tree"))
    assert session.game_tree.position.text == "[1,23]"
    close(session)
    assert (start().game.name, recent()) == ("tree", [])


def test_the_dice_go_on_as_they_would_have(start):
    def rolls_to_come(session):
        for _ in range(4):
            session.game_tree.play(session.game_tree.position.moves[0])
        labels = [turn.label for turn in session.game_tree.turns]
        for _ in range(4):
            session.game_tree.undo()
        session.game_tree.play(session.game_tree.position.moves[0])
        session.game_tree.undo()
        return labels

    session = start("--game", "backgammon", *PEOPLE)
    expected = rolls_to_come(session)
    close(session)
    assert rolls_to_come(start()) == expected


def test_a_tree_comes_back_unless_the_search_has_changed(start, home):
    session = start("--moves", "4", "-p", "easy")
    let_the_ai_move(session)
    decision = session.explorer.search.decision
    close(session)
    session = start()
    assert (session.explorer.search.decision.line, session.players[1].title) == (decision.line, "Easy")
    close(session)

    file = home / "games/playing/1/connect4.json"
    document = json.loads(file.read_text())
    document["moves"][1]["nodes"] += 1
    file.write_text(json.dumps(document))
    session = start()
    assert session.explorer.search.decision.line == decision.line
    assert "This search visits" in comparison_with_history(session.explorer.search)
    close(session)
    assert json.loads(file.read_text()) == document


def test_a_search_that_would_never_end_holds_nothing_up(start, tmp_path):
    endless = {"move": "4", "player": "minimax:depth=20", "seed": 0, "steps": 10**12, "nodes": 1}
    file = tmp_path / "endless.json"
    file.write_text(
        json.dumps({"format": "plyscope-game", "version": 1, "game": "connect4", "moves": [endless]})
    )
    session = start()
    session.open_saved(autosave_store.read_file(file))
    task = session.searches.past.task
    session.new_game()
    task.wait(60)
    assert task.done()
    assert task.search.steps < 10**7


def test_games_that_are_left_are_kept_but_not_empty_ones(start):
    session = start(*PEOPLE)
    for moves in ("1", "", "2", "3 3", "", "4"):
        play(session, moves)
        session.new_game()
        settle(session)
    assert recent() == ["4", "33", "2", "1"]
    play(session, "7")
    file = autosave_store.recent_files()[0]
    session.open_saved(autosave_store.read_file(file), recent_file=file)
    settle(session)
    assert (session.game_tree.position.text, recent()) == ("4", ["7", "33", "2", "1"])


@pytest.mark.parametrize("flags", [("--moves", "1"), ("-p", "random"), ("--seed", "1")])
def test_flags_begin_afresh_and_leave_the_earlier_game_under_recent(start, flags):
    close(start("--moves", "44"))
    assert "4" not in start(*flags).game_tree.position.text
    assert recent() == ["44"]


def test_a_seed_gives_the_same_dice_whatever_is_stored(start):
    seeds = []
    for _ in range(2):
        session = start("--seed", "5")
        session.switch_game(game_named("backgammon"))
        session.mode.play(session.game_tree.position.moves[0])
        seeds.append((session.game_tree.line.dice_seed, len(session.game_tree.turns)))
        close(session)
    assert seeds[0] == seeds[1]


def test_a_screenshot_neither_restores_nor_stores(start, home):
    close(start("--screenshot", "x.png", "--moves", "1"))
    assert not home.exists()
    close(start("--moves", "44"))
    assert start("--screenshot", "x.png").game_tree.turns == []


def test_side_games_do_not_displace_the_game(start):
    session = start("--moves", "44")
    session.start_side_game(session.game.read_position("123"))
    play(session, "4")
    session.start_side_game(game_named("tictactoe").start())
    close(session)
    assert (start().game_tree.position.text, recent()) == ("44", ["1234"])


def test_two_windows_keep_their_own_games(start):
    first = start(*PEOPLE)
    play(first, "1 1")
    second = start()
    assert second.game_tree.turns == []
    play(second, "2")
    play(first, "1")
    close(second)
    close(first)
    assert (start().game_tree.position.text, recent()) == ("111", ["2"])


@pytest.mark.parametrize("content", [b"", b'{"format": "plyscope-game", "vers', b"\xff\xfe\0"])
def test_a_damaged_file_is_set_aside(start, home, content):
    close(start("--moves", "44"))
    (home / "games/playing/1/connect4.json").write_bytes(content)
    session = start()
    (kept,) = (home / "games/damaged").iterdir()
    assert f"set aside as {kept}" in session.notices.current.text
    play(session, "1")
    close(session)
    assert (kept.read_bytes(), start().game_tree.position.text) == (content, "1")


def test_a_newer_file_says_so_and_is_kept(start, home):
    close(start())
    newer = '{"format": "plyscope-game", "version": 99}'
    (home / "games/playing/1/connect4.json").write_text(newer)
    assert "newer Plyscope" in start().notices.current.text
    assert [file.read_text() for file in autosave_store.recent_files()] == [newer]


def test_a_full_disk_is_told_while_it_lasts_and_loses_nothing(start, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    session = start(*PEOPLE)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        play(session, "1")
        assert "No space left" in session.notices.current.text
        play(session, "2 3")
        session.new_game()
        play(session, "4")
        assert "No space left" in session.autosave.warning
        assert not session.busy
    play(session, "5")
    assert session.autosave.warning == ""
    close(session)
    assert (start().game_tree.position.text, recent()) == ("45", ["123"])


def test_play_goes_on_without_a_folder(start, home):
    home.write_text("a file is in the way")
    session = start(*PEOPLE)
    assert "not being saved" in session.notices.current.text
    play(session, "1 2")
    assert (session.game_tree.position.text, session.notices.current) == ("12", None)


def test_an_opened_game_waits_and_a_plugin_seat_gets_a_stand_in(start, tmp_path):
    plugin, file = PROJECT / "examples" / "heuristic_player.py", tmp_path / "game.json"
    session = start("--moves", "4", "-p", plugin)
    save_and_open.save(session.games.current, file)
    close(session)
    session = start(file)
    assert session.mode.paused
    assert session.players[1].algorithm.name != str(plugin)
    assert "stands in as Yellow" in status_of(session.mode, "").text
    close(session)
    session = start(file, "-p", plugin)
    assert (session.players[1].algorithm.name, session.notices.current) == (str(plugin), None)


def test_a_pgn_comes_back_whole_and_its_players_leave_with_it(start, tmp_path):
    name, file = "Abcdefghij " * 5 + "Jr", tmp_path / "long.pgn"
    file.write_text(f'[Event "Club"]\n[White "{name}"]\n\n{"Nf3 Nf6 Ng1 Ng8 " * 3} e4 1-0')
    close(start(file))
    session = start()
    assert len(session.game_tree.turns) == 13  # past a draw that was not claimed
    save_and_open.save(session.games.current, file)
    assert all(each in file.read_text() for each in (name, "Club", "e4 1-0"))
    session.new_game()
    assert session.players[0].title == "You"
    assert not session.players[1].is_human


def test_a_first_word_is_a_file_or_a_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mygame", "moves"):
        (tmp_path / name).touch()
    assert [command_in([word]) for word in ("mygame", "absent.pgn", "moves")] == [None, None, "moves"]
    with pytest.raises(InputError, match="did you mean analyse"):
        command_in(["anlyse"])


@pytest.mark.parametrize("lines", [3, 6])
def test_a_kill_in_the_middle_of_saving_loses_nothing_that_was_saved(start, home, lines):
    command = [sys.executable, "-m", "tests.gameui.controller.storage.saver"]
    with subprocess.Popen(command, cwd=PROJECT, stdout=subprocess.PIPE, text=True) as process:
        told = [process.stdout.readline().strip() for _ in range(lines)]
        process.kill()
        told += process.stdout.read().split()
    session = start()
    kept = [session.game_tree.position.text, *recent()]
    assert session.notices.current is None
    assert all(any(game.startswith(each) for game in kept) for each in told)
    assert all(told)
    assert not list(home.rglob("*.tmp"))


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [("[[9,8,7],[6,5]]", True), ("[1,2]", True), ("[[1,-25],[3,4]]", False), ("[[1,2],[3,4],[5,6]]", False)],
)
def test_a_tree_that_is_replaced_is_kept_but_not_one_that_is_edited(start, text, is_kept):
    close(start("--game", "tree", "--position", "[[1,2],[3,4]]"))
    session = start()
    session.new_game(session.game.read_position(text))
    settle(session)
    assert recent() == ["[[1,2],[3,4]]"] * is_kept


@pytest.mark.parametrize("typo", ["left = lst(heaps)", "left = [0 for _ in heaps]"])
def test_a_match_waits_for_its_plugin_to_be_mended(start, home, tmp_path, typo):
    source, plugin = (PROJECT / "examples" / "nim.py").read_text(), tmp_path / "nim.py"
    plugin.write_text(source)
    close(start("--game", plugin, "--moves", "a1 b2", *PEOPLE))
    plugin.write_text(source.replace("left = list(heaps)", typo))
    session = start("--game", plugin)
    assert "once the plug-in is mended" in session.notices.current.text
    close(session)
    plugin.write_text(source)
    assert len(start("--game", plugin).game_tree.turns) == 2
    assert not (home / "games/damaged").exists()


def test_a_plugins_match_that_is_passed_over_is_mentioned_once(start):
    close(start("--game", PROJECT / "examples" / "nim.py", "--moves", "a1", *PEOPLE))
    session = start()
    assert "comes back with --game" in session.notices.current.text
    close(session)
    assert start().notices.current is None


def test_saving_gives_no_name_to_a_player_who_had_none(start, tmp_path):
    file = tmp_path / "game.pgn"
    file.write_text('[White "Ann"]\n\n1. e4 e5 1-0')
    close(start(file))
    save_and_open.save(start().games.current, file)
    assert '[White "Ann"]\n[Black "?"]' in file.read_text()


TYPED = "[[71,72],[73,74,75]]"
REPLACEMENTS = {
    "generate": lambda session, editor: editor.generate(),
    "seed": lambda session, editor: editor.set_number("seed", "9"),
    "shape": lambda session, editor: editor.toggle_shape("chance"),
    "example": lambda session, editor: editor.load_example("A tie"),
    "new": lambda session, editor: session.new_game(),
    "paste": lambda session, editor: session.new_game(session.game.read_position("[5,6]")),
    "type": lambda session, editor: editor.type_tree("[1]"),
    "open": lambda session, editor: session.open_saved(
        autosave_store.read_file(PROJECT / "tests/samples/games-1/tree.json")
    ),
}


@pytest.mark.parametrize("replace", REPLACEMENTS.values(), ids=REPLACEMENTS)
def test_undo_brings_back_a_typed_tree_however_it_was_replaced(start, replace):
    session = start("--game", "tree")
    editor = TreeEditor(session.textbook_mode, TreeDraft())
    editor.type_tree(TYPED)
    settle(session)
    replace(session, editor)
    settle(session)
    replacement = session.game_tree.position.text
    assert (replacement != TYPED, recent()) == (True, [TYPED])
    session.mode.undo()
    editor.catch_up()
    assert editor.draft.text == session.game_tree.position.text == TYPED
    session.mode.redo()
    assert session.game_tree.position.text == replacement


def test_undo_brings_back_a_tree_that_was_half_typed(start):
    session = start("--game", "tree")
    editor = TreeEditor(session.textbook_mode, TreeDraft())
    editor.type_tree("[[1,2],[3,")
    editor.generate()
    session.mode.undo()
    editor.catch_up()
    assert (editor.draft.text, editor.draft.error_in) == ("[[1,2],[3,", "tree")


def test_a_ready_made_tree_is_filed_only_if_it_was_changed(start):
    for _ in range(2):
        session = start("--game", "tree")
        editor = TreeEditor(session.textbook_mode, TreeDraft())
        editor.load_example("A tie")
        for _ in range(3):
            editor.generate()
        close(session)
    assert recent() == []
    session = start()
    editor = TreeEditor(session.textbook_mode, TreeDraft())
    editor.load_example("A tie")
    editor.type_tree("[[4,6],[4,19]]")
    editor.generate()
    settle(session)
    assert recent() == ["[[4,6],[4,19]]"]


def test_no_number_of_later_games_pushes_one_out(start):
    close(start("--moves", "76"))
    close(start("--moves", "1"))
    (oldest,) = autosave_store.recent_files()
    for number in range(600):
        oldest.with_name(f"{number}.json").write_bytes(oldest.read_bytes())
    start("--moves", "2")
    assert (len(autosave_store.recent_files()), oldest.exists()) == (602, True)


def test_a_side_game_is_saved_at_each_move_but_not_one_that_was_only_looked_at(start):
    session = start(*PEOPLE)
    for moves in ("", "6 7", "5"):
        session.start_side_game(session.game.read_position("12"))
        play(session, moves)
    assert recent() == ["125", "1267"]
    session.mode.play(session.game_tree.position.moves[0])
    session.end_side_game()
    settle(session)
    assert recent() == ["1251", "1267"]


def test_the_analysis_board_comes_back_and_so_does_the_game_behind_it(start):
    session = start("--moves", "4455", *PEOPLE)
    session.analyse()
    session.analysis_mode.set_analyst(player_named("minimax:depth=1", session.game))
    play(session, "1 2")
    session.mode.undo()
    close(session)
    session = start()
    assert (session.is_analysing, session.game_tree.position.text) == (True, "44551")
    assert session.analysis_mode.analyst.summary == "depth 1"
    session.mode.redo()
    assert session.game_tree.position.text == "445512"
    session.back_to_game()
    assert (session.game_tree.position.text, session.mode.can_redo, recent()) == ("4455", False, [])
    close(session)
    assert not start().is_analysing


def listed_players():
    games = RecentGames([])
    while games.busy:
        time.sleep(0.001)
    return [row.cells[2] for row in games.rows]


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("successor", ["medium", "human"])
def test_recent_games_names_those_who_played(start, restarts, successor):
    session = start("--moves", "4", "-p", "easy")
    let_the_ai_move(session)
    session.mode.set_player(1, player_named(successor, session.game))
    if restarts:
        close(session)
        session = start()
    assert session.players[1] == player_named(successor, session.game)
    session.new_game()
    settle(session)
    assert listed_players() == ["You – Easy"]
    session.open_saved(autosave_store.read_file(autosave_store.recent_files()[0]))
    assert session.players[1].title == "Easy"


def test_a_side_that_changed_hands_names_both_players(start):
    session = start("--moves", "4", "-p", "easy")
    let_the_ai_move(session)
    session.mode.set_player(0, player_named("human:name=Ann", session.game))
    session.mode.set_player(1, player_named("human:name=Bo", session.game))
    play(session, "1 2")
    close(session)
    session = start()
    assert [player.title for player in session.players] == ["Ann", "Bo"]
    session.new_game()
    settle(session)
    assert listed_players() == ["Ann – Easy, then Bo"]


@needs_numba
def test_a_saved_move_that_is_being_searched_again_goes_over_to_compiled_code(start, tmp_path, monkeypatch):
    deep = {"move": "1", "player": "alphabeta:depth=10", "seed": 0, "steps": 10**9, "nodes": 1}
    file = tmp_path / "deep.json"
    file.write_text(
        json.dumps({"format": "plyscope-game", "version": 1, "game": "connect4", "moves": [deep]})
    )
    session, suppliers = start(), [plain_kernel]
    session.searches.kernels = lambda source: suppliers[-1](source)
    session.open_saved(autosave_store.read_file(file))
    first = session.explorer.search
    assert comparison_with_history(first) == "In the game: 1"
    while not first.is_uncompiled:
        time.sleep(0.01)
    monkeypatch.delenv("PLYSCOPE_COMPILE")
    suppliers.append(session.searches.compiler.kernel)
    session.searches.compiler.prepare(first.player.source)
    while session.explorer.search.decision is None:
        session.update(0, may_move=False)
        time.sleep(0.01)
    assert session.explorer.search.decision.compiled
    assert "This search plays" in comparison_with_history(session.explorer.search)


def test_variations_notes_and_the_cursor_come_back(start):
    session = start(*PEOPLE)
    play(session, "4 4 5")
    first_try = session.game_tree.last_turn
    session.mode.undo()
    play(session, "3")
    session.editor.annotate(first_try, "Too slow", {2})
    session.mode.look_back(first_try)
    close(session)

    tree = start().game_tree
    turn = tree.cursor.turn
    assert (tree.position.text, turn.position.text, turn.comment, turn.nags) == (
        "443",
        "445",
        "Too slow",
        {2},
    )
