"""The positions that a search is tried on, and what their moves are really worth."""

from collections import defaultdict
from math import log
from random import Random

from engines.model.game import GameDefinition, Position
from engines.rules import DRAW, ONGOING

WIN, LOSS = 1, -1  # a draw, and a game that is not decided within the depth, are both 0
MOST_PLIES = 60
LARGEST_PROOF = 200_000  # nodes, roughly
# Random games of chess seldom end, and its middle games are too wide for a search in plain Python.
SMALL_STARTS = {
    "chess": (
        "6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1",
        "1r4k1/R4ppp/8/8/8/8/5PPP/6K1 b - - 0 1",
        "k7/2K5/8/1P6/8/7p/8/1R6 w - - 0 1",
        "6r1/8/P7/8/6p1/8/5k2/7K b - - 0 1",
        "7k/5K1p/7P/4N3/8/p7/8/8 w - - 0 1",
        "8/8/7P/8/3n4/p7/P1k5/K7 b - - 0 1",
        "7k/p7/6K1/8/8/8/P7/2R5 b - - 0 1",
        "5r2/7p/8/8/8/1k6/7P/K7 w - - 0 1",
    )
}

State = tuple[int, ...]


class Outcomes:
    """Who can force a win within so many plies, in a game for two who take turns."""

    def __init__(self, game: GameDefinition) -> None:
        self._rules = game.rules
        self._buffer = [0] * game.rules.MAX_MOVES
        self._winners: dict[State, int] = {}
        self._following: dict[State, dict[int, State]] = {}
        self._wins: dict[tuple[State, int], bool] = {}

    def winner(self, state: State) -> int:
        if (winner := self._winners.get(state)) is None:
            winner = self._winners[state] = self._rules.winner(state)
        return winner

    def following(self, state: State) -> dict[int, State]:
        """The state after each legal move."""
        if (states := self._following.get(state)) is None:
            count = self._rules.legal_moves(state, self._buffer) if self.winner(state) == ONGOING else 0
            states = self._following[state] = {move: self.after(state, move) for move in self._buffer[:count]}
        return states

    def after(self, state: State, move: int) -> State:
        changed = list(state)
        self._rules.play(changed, move)
        return tuple(changed)

    def of(self, state: State, plies: int) -> int:
        """WIN, LOSS or 0, for the side to move."""
        winner = self.winner(state)
        if winner != ONGOING:
            return 0 if winner == DRAW else WIN if winner == self._rules.to_move(state) else LOSS
        return WIN if self._can_win(state, plies) else LOSS if self._is_lost(state, plies) else 0

    def of_moves(self, state: State, plies: int) -> dict[int, int]:
        return {move: -self.of(after, plies - 1) for move, after in self.following(state).items()}

    def deepest_proof(self, state: State) -> int:
        """The most plies within which forced wins can be found from here in about LARGEST_PROOF nodes."""
        following = self.following(state)
        width = max(2, len(following), *(len(self.following(each)) for each in following.values()))
        return 2 * int(log(LARGEST_PROOF, width)) - 2

    def _can_win(self, state: State, plies: int) -> bool:
        if plies < 1:
            return False
        if (known := self._wins.get((state, plies))) is None:
            after = self.following(state).values()
            known = self._wins[state, plies] = any(self._is_lost(each, 0) for each in after) or (
                plies > 2 and any(self._is_lost(each, plies - 1) for each in after)
            )
        return known

    def _is_lost(self, state: State, plies: int) -> bool:
        if (winner := self.winner(state)) != ONGOING:
            return winner not in (DRAW, self._rules.to_move(state))
        return plies > 1 and all(self._can_win(each, plies - 1) for each in self.following(state).values())


def random_games(game: GameDefinition, outcomes: Outcomes, count: int, seed: int) -> list[Position]:
    """The last position of each. In two games of three the players avoid ending it, so as to go deep."""
    random, ends = Random(seed), []
    starts = [game.read_position(text) for text in SMALL_STARTS.get(game.name, ())]
    games, plies = (max(len(starts), count // 6), 3) if starts else (count, MOST_PLIES)
    for number in range(games):
        position = starts[number % len(starts)] if starts else game.start()
        for _ in range(plies):
            following = outcomes.following(position.state)
            if not (moves := random.sample(list(following), len(following))):
                break
            careful = (move for move in moves if outcomes.of(following[move], 1) == 0)
            position = position.after(next(careful, moves[0]) if number % 3 else moves[0])
        ends.append(position)
    return ends


def positions_by_width(ends: list[Position], outcomes: Outcomes, seed: int) -> list[list[Position]]:
    """The unfinished positions of these games, in groups with the same number of moves, the fewest first."""
    groups = defaultdict(list)
    for position in {each.state: each for end in ends for each in end.ancestry()}.values():
        if width := len(outcomes.following(position.state)):
            groups[width if width < 10 else width // 5 * 5].append(position)
    for group in groups.values():
        Random(seed).shuffle(group)
    return [groups[width] for width in sorted(groups)]
