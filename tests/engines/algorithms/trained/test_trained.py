import json

import pytest

from engines.algorithms.sampling import tally_at
from engines.algorithms.trained import results as cases
from engines.algorithms.trained.database import database_path, reading
from engines.algorithms.trained.database_writing import PlayedGame, writing
from engines.algorithms.trained.training import train
from engines.arena import MatchConfig, Standings, play_game
from engines.catalog import game_named, player_named
from engines.errors import InputError, NoDatabaseError
from engines.inspection.snapshot import OpenNodes
from engines.rules import DRAW, FIRST, SECOND
from engines.runtime.kernels import plain_kernel
from gameui.launch import main
from tests.engines.helpers import TICTACTOE, children_by_name, move_name, new_search, root_of, searched

X_WINS = ("a1 a2 b1 b2 c1", FIRST)
O_WINS = ("a1 b2 b1 c1 a2 a3", SECOND)
TIE = ("a1 c3 b1 c1 c2 b2 a3 a2 b3", DRAW)


def store(*games):
    with writing(TICTACTOE, database_path(TICTACTOE)) as database:
        database.add(PlayedGame(moves.split(), [0, 1] * 5, winner) for moves, winner in games)


def after(moves):
    return TICTACTOE.play_moves(TICTACTOE.start(), moves)


def said(search, *path, levels=1):
    snapshot = search.snapshot(OpenNodes(whole_levels=levels))
    return search.describe(snapshot, snapshot.root.find(path)).text


def test_a_tie_counts_against_the_first_player_and_for_the_second():
    store(*[X_WINS] * 8, O_WINS, TIE)
    first = searched(after(""), "trained")
    assert (move_name(first), first.decision.case) == ("a1", cases.BEST_KNOWN)
    assert "(8 wins − 1 loss − 1 tie) / 10 games = +0.60, which is above the threshold of 0.5" in said(first)
    replies = children_by_name(root_of(searched(after("a1"), "trained")))
    assert {name: tally_at(each).score for name, each in replies.items() if tally_at(each)} == {
        "a2": -1,
        "b2": 1,
        "c3": 1,
    }
    assert {move_name(searched(after("a1"), "trained", seed)) for seed in range(12)} == {"b2", "c3"}


def test_a_score_at_the_threshold_is_not_above_it():
    store(*[X_WINS] * 3, TIE)
    searches = [searched(after(""), "trained", seed) for seed in range(40)]
    assert {each.decision.case for each in searches} == {cases.NONE_GOOD}
    assert len({each.decision.move for each in searches}) == 9
    assert "= +0.50, which is not above the threshold of 0.5" in said(searches[0])
    assert searched(after(""), "trained:threshold=0.49").decision.case is cases.BEST_KNOWN


def test_a_position_is_known_only_by_its_moves_from_the_start():
    store(X_WINS)
    assert searched(after("a1 a2"), "trained").decision.case is cases.BEST_KNOWN
    assert searched(after("c3"), "trained").decision.case is cases.UNKNOWN
    set_up = searched(TICTACTOE.read_position("X../O../..."), "trained")
    assert set_up.decision.case is cases.SET_UP
    assert "only by the moves that led to it" in said(set_up)


def test_a_long_game_opens_to_its_end():
    chess = game_named("chess")
    list(train(chess, database_path(chess), 1, 1, plain_kernel))
    tree = searched(chess.start(), "trained").snapshot(OpenNodes(whole_levels=20_000))
    stored = [node for node in tree.root.walk() if tally_at(node)]
    assert [node.child_count for node in stored[1:]] == [1] * (len(stored) - 2) + [0]
    assert stored[-1].position.is_over


def test_an_earlier_tree_keeps_the_numbers_that_chose_its_move():
    store(X_WINS)
    original = searched(after(""), "trained")
    assert "then" not in said(original, 0, 3, levels=2)
    store(O_WINS, O_WINS, X_WINS)
    again = new_search(after(""), "trained")
    again.repeat(original.steps, original.decision)
    assert tally_at(children_by_name(root_of(again))["a1"]).text() == "1W 0L 0T"
    assert "had 1 game then and has 4 now. These are today's numbers" in said(again, 0, 3, levels=2)


def test_with_no_database_it_names_the_command_and_writes_nothing(home, tmp_path):
    with pytest.raises(NoDatabaseError, match=r"run: plyscope train tictactoe -n 10000$"):
        searched(after(""), "trained")
    with pytest.raises(NoDatabaseError, match=r"--database .*mine\.db"):
        searched(after(""), f"trained:database={tmp_path / 'mine.db'}")
    assert not home.exists()
    assert not list(tmp_path.iterdir())


def test_playing_never_writes():
    store(X_WINS, TIE)
    before = database_path(TICTACTOE).read_bytes()
    searched(after("a1"), "trained").snapshot(OpenNodes(whole_levels=9))
    assert database_path(TICTACTOE).read_bytes() == before


def test_a_windows_path_is_one_option():
    path = r"C:\Users\Ada Lovelace\Documents\Games and Puzzles\moves.sqlite"
    player = player_named(f"trained:database={path},threshold=0", TICTACTOE)
    assert player.settings == {"database": path, "threshold": 0}
    with pytest.raises(InputError, match="trained does not play backgammon"):
        player_named("trained", game_named("backgammon"))


def test_training_on_tictactoe_clearly_beats_random():
    list(train(TICTACTOE, database_path(TICTACTOE), 10_000, 1, plain_kernel))
    for spec, games, at_least in (("trained", 500, 0.5), ("trained:threshold=-1", 150, 0.55)):
        players = tuple(player_named(each, TICTACTOE) for each in (spec, "random"))
        config, standings = MatchConfig(TICTACTOE.start(), players, games, seed=1, swap=True), Standings()
        for index in range(games):
            standings = standings.after(play_game(config, index, plain_kernel).winner)
        assert standings.score().low > at_least  # the bottom of the 95% interval


def test_analyse_reports_the_stored_counts(capsys):
    store(*[X_WINS] * 8, O_WINS, TIE)
    assert main(["analyse", "tictactoe", "-p", "trained", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["move"], report["score"], report["rule"]) == ("a1", 0.6, "best known move")
    assert report["children"][:2] == [
        {"move": "a1", "score": 0.6, "wins": 8, "losses": 1, "ties": 1, "visits": 10},
        {"move": "b1", "score": None, "wins": 0, "losses": 0, "ties": 0, "visits": 0},
    ]
    with reading(TICTACTOE, database_path(TICTACTOE)) as database:
        assert report["games"] == database.games == 10
