"""Who takes part, who meets whom, and from which openings."""

from collections import Counter
from functools import reduce

import pytest

from engines.catalog import game_named, player_named
from engines.errors import InputError
from engines.model.game import Position
from engines.runtime.kernels import plain_kernel
from engines.tournament.admission import Loading, admitted
from engines.tournament.config import TournamentConfig, read_move_time
from engines.tournament.entries import Entry, entries_in
from engines.tournament.openings import choose_openings

TICTACTOE = game_named("tictactoe")


@pytest.mark.parametrize("count", [2, 3, 6, 7])
@pytest.mark.parametrize("games", [1, 2, 5, 37])
def test_every_pair_plays_its_games_with_seats_swapped(count, games):
    config = TournamentConfig("tictactoe", (Entry("", ""),) * count, games, 1, 0)
    pairings = [each for index in range(config.blocks) for each in config.block(index)]
    assert [each.number for each in pairings] == list(range(1, config.games + 1))
    seatings = Counter(each.seating for each in pairings)
    assert len({each[1:] for each in pairings}) == games * count * (count - 1) // 2
    for one in range(count):
        for other in range(one):
            assert sorted([seatings[one, other], seatings[other, one]]) == [games // 2, (games + 1) // 2]
        began = sum(each.seating[0] == one for each in pairings)
        assert abs(2 * began - games * (count - 1)) <= 1


@pytest.mark.parametrize("name", ["tictactoe", "connect4", "checkers", "backgammon", "chess"])
def test_openings_begin_with_the_start_and_differ(name):
    game = game_named(name)
    openings = choose_openings(game, 8, 2, seed=1)
    ends = [reduce(Position.after, opening, game.start()) for opening in openings]
    assert openings[0] == () and len({end.state for end in ends}) == 8
    assert openings == choose_openings(game, 8, 2, seed=1) != choose_openings(game, 8, 2, seed=2)


def test_no_opening_of_tictactoe_decides_the_game():
    openings, judge = choose_openings(TICTACTOE, 100, 2, seed=1), player_named("alphabeta:depth=9", TICTACTOE)
    assert len(openings) == 1 + 24  # one reply to each corner holds the draw, and four to each other square
    for opening in openings[1:6]:
        position = reduce(Position.after, opening, TICTACTOE.start())
        while not position.is_over:
            position = position.after(judge.search(position, 0, plain_kernel).run().move)
        assert position.verdict.startswith("Draw")


def test_entries_have_distinct_names_and_clutter_is_left_out(tmp_path):
    wanted = ["a/ai.py", "a/Zoë/ai.py", "b/ai.py", "b/OTHER.PY"]
    clutter = [
        "a/._ai.py",
        "a/__MACOSX/x.py",
        "a/.git/x.py",
        "a/env/pyvenv.cfg",
        "a/env/bin/x.py",
        "a/notes.txt",
    ]
    for name in wanted + clutter:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    words = [str(tmp_path / "a"), f'"{tmp_path / "b"}"', str(tmp_path / "b" / "ai.py"), "random", "random"]
    names = [entry.name for entry in entries_in(words, TICTACTOE)]
    assert names == ["a/ai.py", "Zoë/ai.py", "b/ai.py", "OTHER.PY", "random", "random (2)"]


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("human", "computer players"),
        ("randm", "did you mean random"),
        ("missing.py", "there is no file"),
        ("class/week3", "there is no file or folder"),
        ("mcts:trials=x", "trials"),
        (" ", "needs a name"),
    ],
)
def test_a_bad_entry_is_named(word, message):
    with pytest.raises(InputError, match=message):
        entries_in([word], TICTACTOE)


def test_a_move_time_is_read_as_people_type_it():
    assert [read_move_time(each) for each in ("2", " .5", "0,5", "2 s", "1e-1", "3.")] == [
        2,
        0.5,
        0.5,
        2,
        0.1,
        3,
    ]
    for text in ("0", "-1", "nan", "inf", "1,000", "soon", ""):
        with pytest.raises(InputError, match="must be from"):
            read_move_time(text)


def test_a_helper_is_skipped_but_importing_a_rival_does_not_remove_it():
    loadings = {
        "player": Loading(files=["player", "helper", "rival", "broken"]),
        "helper": Loading("no way to call it", "not followed"),
        "rival": Loading(files=["rival"]),
        "broken": Loading("a typo", "syntax"),
        "odd": Loading("no way to call it", "not followed"),
    }
    entries, notices = admitted([Entry(name, name, True) for name in loadings], list(loadings.values()))
    assert [(each.name, bool(each.failure)) for each in entries] == [
        ("player", False),
        ("rival", False),
        ("broken", True),
        ("odd", True),
    ]
    assert notices == ["Skipped helper: it is a helper of player"]
