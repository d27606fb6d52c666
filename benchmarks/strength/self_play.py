"""Quick games by `deepening`, with a budget of nodes for each move, so that any machine plays the same."""

from collections.abc import Iterator, Sequence
from random import Random

from engines.algorithms.base import Player
from engines.algorithms.depth_first.deepening.treeless import TreelessSearch, ValuedLine
from engines.model.game import GameDefinition, Position
from engines.rules import CHANCE
from engines.runtime.kernels import best_kernel

TABLE_SLOTS = 16_381  # a search this short would spend most of its time on getting a large table's memory


def random_opening(game: GameDefinition, plies: int, luck: Random) -> Position:
    while True:
        position = game.start()
        for _ in range(plies):
            position = position if position.is_over else position.after(luck.choice(position.moves))
        if not position.is_over:
            return position


def best_line_within(position: Position, player: Player, nodes: int) -> ValuedLine:
    """From the last depth that was finished. The budget grows if not even the first was."""
    search = TreelessSearch(position, player, 0, best_kernel)
    search.table_slots = TABLE_SLOTS
    depths = list(search.lines_by_depth(nodes))
    return depths[-1][0] if depths else best_line_within(position, player, 4 * nodes)


def play_on(
    position: Position, players: Sequence[Player], nodes: int, luck: Random
) -> Iterator[tuple[Position, ValuedLine]]:
    """Each position at which a player moves, with that player's best line, until the game ends."""
    while not position.is_over:
        if position.to_move == CHANCE:
            (move,) = luck.choices(position.moves, list(map(position.probability, position.moves)))
        else:
            line = best_line_within(position, players[position.to_move], nodes)
            yield position, line
            move = line.moves[0]
        position = position.after(move)
