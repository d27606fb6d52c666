"""The openings of a tournament's games. Without them, two deterministic entries would repeat one game."""

from contextlib import suppress
from random import Random

from engines.arena.playing import opening_move
from engines.model.game import GameDefinition, Position
from engines.model.game_tree import GameTree
from engines.rules import DRAW

Opening = tuple[int, ...]  # moves and rolls from the start

MAX_OPENINGS = 200
TRIES_PER_OPENING = 30
# Tic-tac-toe lies within these limits. The other built-in games pass one of them at once.
MAX_SOLVED_POSITIONS = 10_000
MAX_SOLVED_PLIES = 12


def choose_openings(game: GameDefinition, count: int, moves: int, seed: int) -> tuple[Opening, ...]:
    """The start itself, and then different openings of so many random moves: `count` in all, if there are.

    In a game small enough to solve, an opening must keep the start's result, so that a perfect player is
    never handed a lost position.
    """
    count, start, random = min(count, MAX_OPENINGS), game.start(), Random(f"openings {seed}")
    if count == 1 or not moves:
        return ((),)
    winners = _winners_with_best_play(start)
    found: dict[object, Opening] = {start.state: ()}
    for _ in range(count * TRIES_PER_OPENING):
        tree = GameTree(start, dice_seed=random.getrandbits(63))
        while len(tree.turns) < moves and (move := opening_move(tree.position, random)) is not None:
            tree.play(move)
        end = tree.position
        if not end.is_over and winners.get(end.state) == winners.get(start.state):
            found.setdefault(end.state, tuple(each.last_move or 0 for each in end.lineage()[1:]))
        if len(found) == count:
            break
    return tuple(found.values())


class _TooLargeError(Exception):
    """The game cannot be solved in a moment."""


def _winners_with_best_play(start: Position) -> dict[object, int]:
    """A side or DRAW for each state of a small game without dice. For any other game it is empty."""
    winners: dict[object, int] = {}

    def solve(position: Position, plies: int) -> int:
        if plies > MAX_SOLVED_PLIES or len(winners) > MAX_SOLVED_POSITIONS:
            raise _TooLargeError
        if position.state not in winners:
            if position.is_over:
                winners[position.state] = position.winner
            else:
                results = {solve(position.after(move), plies + 1) for move in position.moves}
                best_first = (position.to_move, DRAW, 1 - position.to_move)
                winners[position.state] = next(each for each in best_first if each in results)
        return winners[position.state]

    if not start.game.has_dice:
        with suppress(_TooLargeError):
            solve(start, 0)
            return winners
    return {}
