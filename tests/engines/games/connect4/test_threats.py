from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engines.catalog import player_named
from engines.games.connect4 import rules
from engines.games.connect4.notation import GAME, cells_of, discs
from engines.games.connect4.rules import ACROSS, COLUMNS, RED, ROWS, YELLOW
from engines.games.connect4.terms import THREATS
from engines.games.connect4.threats import lasting_threats, zugzwang_winner
from engines.rules import DRAW, FORCING
from engines.runtime.kernels import plain_kernel

CELLS = {(column, row) for column in range(COLUMNS) for row in range(ROWS)}
RUNS = [
    {(column + far * across, row + far * up) for far in range(4)}
    for column, row in CELLS
    for across, up in ((0, 1), (1, 0), (1, 1), (1, -1))
]
LINES = [run for run in RUNS if run <= CELLS]
# Three in the second row, which lack only the cell in column 4.
RED_EVEN_THREAT, YELLOW_EVEN_THREAT = "1213273", "11227373"


@st.composite
def positions(draw):
    """Unfinished games, in which wins were passed up so that threats abound."""
    random, position = Random(draw(st.integers(0, 2**32))), GAME.start()
    for _ in range(random.randrange(42)):
        children = [child for child in map(position.after, position.moves) if not child.is_over]
        position = random.choice(children or [position])
    return position


def cells(names):
    """Bits from names such as "a1", the bottom left cell."""
    return sum(1 << "abcdefg".index(column) * ACROSS + int(row) - 1 for column, row in names.split())


def threats_by_geometry(position, side):
    board = discs(position.state)
    own = {cell for cell in board if board[cell] == side}
    return {cell for line in LINES if len(line - own) == 1 for cell in line - own if cell not in board}


def winning_columns(position, side):
    board = discs(position.state)
    return {x for x, y in threats_by_geometry(position, side) if y == 0 or (x, y - 1) in board}


def best_first(text):
    position = GAME.read_position(text)
    ordered = sorted(position.moves, key=lambda move: -rules.move_priority(position.state, move))
    return "".join(GAME.write_move(position, move) for move in ordered)


def terms_of(text):
    return {term.name: (term.first, term.second) for term in THREATS.terms(GAME.read_position(text).state)}


def test_rays_stays_the_default():
    assert [each.name for each in GAME.evaluations] == ["rays", "threats", "none"]
    assert player_named("alphabeta", GAME).settings["eval"] == "rays"


@given(positions())
def test_winning_cells_agree_with_plain_geometry(position):
    for side in (RED, YELLOW):
        found = rules.winning_cells(rules.discs_of(position.state, side), rules.empty_cells(position.state))
        assert set(cells_of(found)) == threats_by_geometry(position, side)


@given(positions())
def test_exactly_the_wins_and_blocks_are_forcing(position):
    wins, blocks = (winning_columns(position, side) for side in (position.to_move, 1 - position.to_move))
    buffer = [0] * rules.MAX_MOVES
    assert buffer[: rules.forcing_moves(position.state, buffer)] == sorted(wins | blocks)
    assert rules.must_respond(position.state) == bool(blocks)
    for move in position.moves:
        priority = rules.move_priority(position.state, move)
        assert priority >= FORCING if move in wins | blocks else 0 <= priority < FORCING


def test_the_order_of_moves():
    assert best_first("") == "4352617"
    assert best_first("717171").startswith("71"), "a win, then a block"
    assert best_first("1617").startswith("1"), "a threat before the centre"
    assert best_first(YELLOW_EVEN_THREAT).endswith("4"), "just below the opponent's threat"


@given(positions())
def test_the_terms_add_up_and_a_mirror_changes_nothing(position):
    value = THREATS.function(position.state)
    assert sum(term.first - term.second for term in THREATS.terms(position.state)) == value
    mirrored = GAME.read_position(position.text.translate(str.maketrans("1234567", "7654321")))
    assert THREATS.function(mirrored.state) == value


def test_the_centre_is_the_best_opening():
    start = GAME.start()
    assert max(start.moves, key=lambda move: THREATS.function(start.after(move).state)) == 3


def test_a_win_counts_only_for_the_side_to_move():
    assert terms_of("12121")["can win now"] == (0, 0)
    assert terms_of("121212")["can win now"] == (2000, 0)


def test_an_even_threat_is_worth_more_to_yellow():
    red, yellow = terms_of(RED_EVEN_THREAT), terms_of(YELLOW_EVEN_THREAT)
    assert 0 < red["even threats"][0] < yellow["even threats"][1]
    assert red["zugzwang"] == (0, 0)
    assert yellow["zugzwang"][1] > 0


def test_a_threat_does_not_last_if_it_is_playable_or_undercut():
    own = cells("a1 b3 c4 d5 e2 f2")
    assert lasting_threats(own, other=cells("b2 c2 d2 e3 e6"), playable=cells("a1")) == cells("c4 e2 f2")


@pytest.mark.parametrize(
    ("red", "yellow", "winner"),
    [
        ("", "", DRAW),
        ("a3", "", RED),
        ("a2", "", DRAW),
        ("", "a2", YELLOW),
        ("", "a3", DRAW),
        ("", "a3 a5", DRAW),
        ("", "a3 g3", YELLOW),
        ("a3", "g2", RED),
        ("a3", "g3", DRAW),
        ("a3", "a3", RED),
        ("a3 g3", "a3 g3", YELLOW),
    ],
)
def test_who_wins_the_zugzwang(red, yellow, winner):
    assert zugzwang_winner(cells(red), cells(yellow)) == winner


def test_threats_beats_rays():
    players = [player_named(f"alphabeta:depth=2,eval={name}", GAME) for name in ("threats", "rays")]
    lead = 0
    for opening in (f"{first}{second}" for first in "1234" for second in "2356"):
        for seat in (RED, YELLOW):
            position = GAME.read_position(opening)
            while not position.is_over:
                player = players[position.to_move != seat]
                position = position.after(player.search(position, 0, plain_kernel).run().move)
            lead += (position.winner == seat) - (position.winner == 1 - seat)
    assert lead >= 6
