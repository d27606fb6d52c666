"""What a network is told of a position."""

from collections import Counter, defaultdict
from itertools import product

import pytest

from engines.algorithms.puct.forward import VALUE
from engines.algorithms.puct.learning.first_layer import MOST_FEATURES, MOST_FEATURES_AT_ONCE
from engines.algorithms.puct.learning.self_play import MAX_PLIES
from engines.catalog import all_games
from engines.games.connect4.notation import discs
from tests.engines.helpers import CONNECT4, random_game

for_each_game = pytest.mark.parametrize(
    "game", [game for game in all_games() if game.network_rules], ids=lambda game: game.name
)


def features_of(position):
    found = [0] * MOST_FEATURES_AT_ONCE
    return found[: position.game.network_rules.features(position.state, found)]


@for_each_game
def test_a_game_keeps_within_the_limits(game):
    rules = game.network_rules
    assert rules.FEATURE_COUNT <= MOST_FEATURES and rules.MAX_MOVES <= VALUE
    assert game.longest_game <= MAX_PLIES and not game.has_dice
    for position in (each for seed in range(20) for each in random_game(game, seed)[:-1]):
        assert all(0 <= feature < rules.FEATURE_COUNT for feature in features_of(position))


@for_each_game
def test_mirrored_moves_lead_to_the_mirrored_position(game):
    for seed in range(5):
        mirrored = game.start()
        for position in random_game(game, seed)[1:]:
            mirrored, state = (
                mirrored.after(game.network_rules.mirror_move(position.last_move)),
                list(position.state),
            )
            game.network_rules.mirror(state)
            assert tuple(state) == mirrored.state
            assert game.board(mirrored) == tuple(row[::-1] for row in game.board(position))


def facts_about(position):
    """What the docs say that the Connect Four network is told, worked out cell by cell."""
    board, mover = discs(position.state), position.to_move
    heights = Counter(column for column, _ in board)
    facts, wins = [("height", column, heights[column]) for column in range(7)], set()
    for column, row, (across, up) in product(range(7), range(6), ((1, 0), (0, 1), (1, 1), (1, -1))):
        line = [(column + across * step, row + up * step) for step in range(4)]
        owners = {board[cell] for cell in line if cell in board}
        if line[-1][0] < 7 and 0 <= line[-1][1] < 6 and len(owners) == 1:
            (owner,), gaps = owners, frozenset(line) - set(board)
            facts.append(("line", owner, gaps))
            wins |= {(owner, *gap) for gap in gaps if len(gaps) == 1}
    facts += [("win", owner, x, y - heights[x]) for owner, x, y in wins if y - heights[x] <= 1]
    return [(mover, *fact) for fact in facts]


def test_connect_fours_features_are_the_documented_facts_and_nothing_else():
    """So each feature must be in just the same positions as one fact, and as often."""
    features, facts = defaultdict(list), defaultdict(list)
    for number, position in enumerate(
        each for seed in range(25) for each in random_game(CONNECT4, seed)[:-1]
    ):
        for feature in features_of(position):
            features[feature].append(number)
        for fact in facts_about(position):
            facts[fact].append(number)
    assert len(features) > 1000
    assert sorted(features.values()) == sorted(facts.values())
