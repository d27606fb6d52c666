import pytest

from engines.catalog import game_named
from engines.model.game_tree import GameTree
from engines.records.saved_game import SavedGame
from engines.records.writing import save_game

GAMES = '[White "Ann\x1b[2J"]\n1. f3 e5 2. g4 Qh4# *\n\n[White "Bo"]\n1. e5 *\n\n[Result "1-0"]\n1. d4'


@pytest.fixture
def games(tmp_path):
    (tmp_path / "games.pgn").write_text(GAMES)
    return tmp_path / "games.pgn"


def test_the_result_is_the_boards_or_else_the_files(plyscope, games):
    (mate,) = plyscope("show --json", games).reports
    assert (mate["game"], mate["games"], mate["plies"], mate["result"]) == ("chess", 3, 4, "second")
    (resigned,) = plyscope("show --json --index 3", games).reports
    assert (resigned["players"], resigned["result"], resigned["score"]) == (["?", "?"], "first", "1-0")
    assert resigned["position"] == "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1"


def test_a_notice_goes_to_standard_error_and_into_the_report(plyscope, games):
    outcome = plyscope("show --json --index 3", games)
    (notice,) = outcome.reports[0]["notices"]
    assert "game 3, move 1 for Black: no result follows" in notice and notice in outcome.err


def test_a_double_forfeit(plyscope, games):
    games.write_text('[Result "0-0"]\n1. d4 0-0')
    assert "Both sides lose by forfeit" in plyscope("show", games).out
    (report,) = plyscope("show --json", games).reports
    assert (report["result"], report["score"]) == (None, "0-0")


def test_in_words_it_lists_the_other_games(plyscope, games):
    out = plyscope("show", games).out
    assert "Black wins: checkmate." in out and "2  Bo v ?" in out and "\x1b" not in out


def test_complaints(plyscope, games):
    assert "game 2, move 1 for White" in plyscope("show --index 2", games).complaint
    assert "holds 3 games" in plyscope("show --index 4", games).complaint
    assert "--index" in plyscope("show --index 0", games).complaint


def test_rolls_are_not_plies(plyscope, tmp_path):
    game_tree = GameTree(game_named("backgammon").start())
    for _ in range(3):
        game_tree.play(game_tree.position.moves[0])
    save_game(SavedGame(game_tree.position, players=("human", "random")), tmp_path / "game.json")
    (report,) = plyscope("show --json", tmp_path / "game.json").reports
    assert (report["plies"], report["players"], report["result"]) == (3, ["human", "random"], None)


def test_a_plugins_game_is_referred_to_the_window(plyscope, tmp_path):
    file = tmp_path / "game.json"
    file.write_text('{"format": "plyscope-game", "version": 1, "game": "nim.py", "moves": []}')
    assert "in the window with plyscope FILE --game PLUGIN" in plyscope("show", file).complaint


ANNOTATED = '[Event "Club"]\n\n{Start} 1. e4! {Best \x1b[1m} e5 (1... c5?! $14 (1... e6) 2. c3) 2. Nf3 1-0\n'


def test_variations_comments_and_marks_are_shown(plyscope, tmp_path):
    (file := tmp_path / "a.pgn").write_text(ANNOTATED)
    shown = plyscope("show", file).out
    assert (
        "{Start} 1. e4! {Best \ufffd[1m} 1... e5\n  ( 1... c5?! += 2. c3 )\n  ( 1... e6 )\n2. Nf3\n" in shown
    )


def test_save_converts_and_overwrites_nothing(plyscope, tmp_path):
    source, ours, back, other = (tmp_path / name for name in ("a.pgn", "b.json", "c.pgn", "d.pgn"))
    source.write_text(ANNOTATED + "\n1. d4 *")
    for _ in range(2):
        assert plyscope("show", source, "--save", ours).status == 0
        assert plyscope("show", ours, "--save", back).status == 0
    assert (back.read_text().count("[Event"), "(1... c5 $6 $14 2. c3)" in back.read_text()) == (1, True)
    before = ours.read_bytes()
    assert "another saved game" in plyscope("show", source, "--index", "2", "--save", ours).complaint
    assert (
        "end the file's name in .json or .pgn"
        in plyscope("show", ours, "--save", tmp_path / "e.pdn").complaint
    )
    assert ours.read_bytes() == before
    plyscope("show", source, "--index", "2", "--save", other)
    plain = other.read_text()
    plyscope("show", source, "--save", other)
    assert other.read_text() == plain + back.read_text()
