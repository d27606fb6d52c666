"""The strength table's matches between Plyscope's own players."""

from random import Random

from engines.algorithms.base import Player
from engines.arena import Estimate, MatchConfig, Standings, play_game
from engines.catalog import game_named, player_named
from engines.games.checkers.endgame import plies_to_win
from engines.model.game import Position
from engines.rules import FIRST

RANDOM_MOVES = 2
BEST_DEFENCE = "alphabeta:depth=4,order=random"  # with so few kings, its evaluation is exact
SHORTEST_ENDING = 25  # plies; a quicker win is only a trap that the defender is already in


def config_of(player: Player, opponent: Player, games: int) -> MatchConfig:
    """Seats are swapped, and each pair of games shares a random opening."""
    # In tic-tac-toe two random moves would already decide many games.
    opening = 0 if player.game.strategy else RANDOM_MOVES
    return MatchConfig(player.game.start(), (player, opponent), games, swap=True, opening_moves=opening)


def result_of(standings: Standings) -> str:
    won, lost = standings.wins
    return f"{standings.score().value:.1%}: {won:,} won, {standings.draws:,} drawn, {lost:,} lost"


def percents(share: Estimate) -> str:
    return f"{share.low * 100:.0f}–{share.high:.0%}"


def winner_between(game_name: str, specs: tuple[str, str], index: int) -> int | None:
    player, opponent = (player_named(spec, game_named(game_name)) for spec in specs)
    return play_game(config_of(player, opponent, index + 1), index).winner


def three_kings_against_two(index: int) -> Position:
    """Black can win it. In turn the defenders are in both double corners, in one, and anywhere."""
    luck = Random(index)
    while True:
        corners = [luck.choice((1, 5)), luck.choice((28, 32))], luck.choice(([1, 5], [28, 32]))
        white = (*corners, luck.sample(range(1, 33), 2))[index % 3]
        black = luck.sample([square for square in range(1, 33) if square not in white], 3)
        position = game_named("checkers").read_position("B:WK{},K{}:BK{},K{},K{}".format(*white, *black))
        if plies_to_win(position.state, FIRST) >= SHORTEST_ENDING:
            return position


def wins_with_three_kings(spec: str, index: int) -> bool:
    start = three_kings_against_two(index)
    players = tuple(player_named(each, start.game) for each in (spec, BEST_DEFENCE))
    return play_game(MatchConfig(start, players, index + 1), index).winner == FIRST
