"""One search of one position, with what our rules say about each node that it visited."""

from collections.abc import Iterator
from functools import cached_property

from engines.inspection.words import spoken
from engines.model.game import Position
from engines.rules import DRAW, ONGOING
from engines.teaching.diagnosis.positions import LOSS, WIN, Outcomes
from engines.traced.trace import Flag, Trace

IRREGULAR, UNFINISHED = Flag.IRREGULAR.value, Flag.UNFINISHED.value
LOOK_AHEAD = 2  # plies that an evaluation may see beyond its node, by counting threats
OUTCOME_VERBS = {WIN: "wins", 0: "draws", LOSS: "loses"}


class Attempt:
    """Outcomes (WIN, LOSS or 0) are for the side to move at the root. Nodes are numbered as in `Trace`."""

    def __init__(
        self, position: Position, trace: Trace, outcomes: Outcomes, seed: int, is_stopped: bool = False
    ) -> None:
        self.position, self.trace, self.outcomes = position, trace, outcomes
        self.seed = seed
        self.is_stopped = is_stopped  # we stopped it, because it was too big
        self.side = position.to_move
        self.depth = [0]
        # Only of the nodes that a game can reach, in the order that they were entered.
        self.state = {0: position.state}
        self.winner = {0: ONGOING}
        for node in range(1, len(trace)):
            parent = trace.parent[node]
            self.depth.append(self.depth[parent] + 1)
            if self.winner.get(parent) == ONGOING and not trace.flags[node] & IRREGULAR:
                state = self.state[node] = outcomes.after(self.state[parent], trace.move[node])
                self.winner[node] = outcomes.winner(state)
        self.plies = 0  # the depth within which it must find forced wins; see `settle_depth`

    # What it did

    def mover(self, node: int) -> int:
        """1 where the root's side is to move, and −1 elsewhere."""
        return -1 if self.depth[node] % 2 else 1

    def result(self, node: int) -> int | None:
        """None unless the game is over there."""
        winner = self.winner.get(node, ONGOING)
        return None if winner == ONGOING else 0 if winner == DRAW else WIN if winner == self.side else LOSS

    def moves(self, node: int) -> list[int]:
        return list(self.outcomes.following(self.state[node]))

    def unsearched(self, node: int) -> list[int]:
        """The legal moves of a node that it did not search."""
        searched = {self.trace.move[child] for child in self.trace.children(node)}
        return [move for move in self.moves(node) if move not in searched]

    def remembered(self, node: int) -> dict[int, int]:
        """For each unsearched move that leads to a position seen before, the node of that first visit.

        The file may have taken the value of such a move from a cache.
        """
        following, end = self.outcomes.following(self.state[node]), max([node, *self.trace.children(node)])
        visits = {move: self._first_visits.get(following[move], end) for move in self.unsearched(node)}
        return {move: visit for move, visit in visits.items() if visit < end}

    @cached_property
    def _first_visits(self) -> dict[tuple[int, ...], int]:
        return {state: node for node, state in reversed(self.state.items())}

    def last_visits(self, node: int) -> list[int]:
        """One child for each move searched: the last that returned."""
        trace = self.trace
        returned = (child for child in trace.children(node) if not trace.flags[child] & UNFINISHED)
        return sorted({trace.move[child]: child for child in returned}.values())

    def ancestors(self, node: int) -> Iterator[int]:
        """The node, its parent, and so on up to the root."""
        while node >= 0:
            yield node
            node = self.trace.parent[node]

    def earlier_searches(self, node: int) -> list[int]:
        """The nodes before this one at which the moves of its position were searched."""
        return [each for each in self._searches.get(self.state[node], ()) if each < node]

    @cached_property
    def _searches(self) -> dict[tuple[int, ...], list[int]]:
        searches: dict[tuple[int, ...], list[int]] = {}
        for node, state in self.state.items():
            if self.trace.children(node):
                searches.setdefault(state, []).append(node)
        return searches

    @cached_property
    def leaves(self) -> list[int]:
        trace = self.trace
        return [
            node
            for node in self.state
            if node and not (trace.children(node) or trace.flags[node] & UNFINISHED)
        ]

    @cached_property
    def estimates(self) -> list[int]:
        """The leaves where the game is not over, and whose value came from no earlier search."""
        leaves = (node for node in self.leaves if self.winner[node] == ONGOING)
        deepest = max(self.depth)
        return [
            node
            for node in leaves
            if not (
                self.earlier_searches(node) or (self.depth[node] < deepest and self.is_all_remembered(node))
            )
        ]

    def is_all_remembered(self, node: int) -> bool:
        """Whether a cache could account for every move that was not searched here."""
        return len(self.remembered(node)) == len(self.unsearched(node))

    @cached_property
    def first_irregular(self) -> int | None:
        """The first node whose board is not the one that the rules give."""
        flags, parents = self.trace.flags, self.trace.parent
        irregular = (node for node in range(1, len(flags)) if flags[node] & IRREGULAR)
        return next((node for node in irregular if self.winner.get(parents[node]) == ONGOING), None)

    @cached_property
    def _last_pass(self) -> int:
        """The first node of the last search of all the root's moves, if it searched them more than once."""
        children, moves = self.trace.children(0), set(self.moves(0))
        start, last, seen = 0, 0, set[int]()
        for child in children:
            if not self.trace.flags[child] & UNFINISHED:
                start = start if seen else child
                seen.add(self.trace.move[child])
                if seen >= moves:
                    last, seen = start, set()
        return last

    def depth_limit(self, decisive: set[float]) -> int | None:
        """The least depth at which it evaluated an unfinished game. `decisive` are its scores for wins."""
        guesses = (node for node in self.estimates if self.trace.value[node] not in decisive)
        return min((self.depth[node] for node in guesses if node >= self._last_pass), default=None)

    def settle_depth(self, decisive: set[float], usual: int) -> None:
        """Set `plies`: its depth limit if it reached one, or else its deepest node or its `usual` depth."""
        limit = self.depth_limit(decisive)
        plies = max(*self.depth, usual) if limit is None else limit
        self.plies = min(plies, self._deepest_proof)

    # What it should have found

    @cached_property
    def _deepest_proof(self) -> int:
        """The most plies within which we can afford to find forced wins."""
        longest = self.position.game.longest_game
        if longest is not None and longest < 10:
            return longest
        return self.outcomes.deepest_proof(self.position.state)

    def worth(self, state: tuple[int, ...], depth: int) -> tuple[int, int]:
        """The lowest and the highest outcome that a sound search may give a position at this depth.

        It must see a win that is forced within its depth, and its evaluation may see a little further.
        """
        sign = -1 if depth % 2 else 1
        near = sign * self.outcomes.of(state, self.plies - depth)
        if near:
            return near, near
        furthest = min(max(*self.depth, self.plies) + LOOK_AHEAD, self._deepest_proof)
        far = sign * self.outcomes.of(state, furthest - depth)
        return min(far, 0), max(far, 0)

    def worth_of_move(self, node: int, move: int) -> tuple[int, int]:
        return self.worth(self.outcomes.following(self.state[node])[move], self.depth[node] + 1)

    def better_moves(self) -> list[int]:
        """The moves that a sound search of this depth must prefer to the chosen one."""
        chosen = self.trace.chosen
        if chosen is None:
            return []
        near = self.outcomes.of_moves(self.position.state, self.plies)
        better = [move for move in near if near[move] > near[chosen]]
        return [move for move in better if self.worth_of_move(0, move)[0] > self.worth_of_move(0, chosen)[1]]

    def is_perfect(self) -> bool:
        """Whether its move keeps the true result, in a game that is short enough to be solved."""
        values = self.outcomes.of_moves(self.position.state, self._deepest_proof)
        return values.get(self.trace.chosen or 0) == max(values.values())

    def has_a_bad_move(self) -> bool:
        """Whether some legal move is worse than another, within its depth."""
        return len(set(self.outcomes.of_moves(self.position.state, self.plies).values())) > 1

    def has_failed(self) -> bool:
        return self.trace.failure is not None and not self.is_stopped

    def went_wrong(self) -> bool:
        return self.has_failed() or bool(self.better_moves())

    # In words

    def move_name(self, node: int, move: int) -> str:
        return spoken(self.trace.position(self.position, node).after(move))

    def side_name(self, node: int) -> str:
        return self.position.game.sides[(self.side + self.depth[node]) % 2]

    def consequence(self) -> str:
        """A sentence on the harm done, such as "It chose a1, which loses, though b2 draws"."""
        chosen, better = self.trace.chosen, self.better_moves()
        if chosen is None or not better:
            return "It gave no legal move." if self.has_failed() else ""
        near = self.outcomes.of_moves(self.position.state, self.plies)
        best = max(better, key=near.__getitem__)
        sees_end = self.plies >= (self.position.game.longest_game or self.plies + 1)
        chosen_does = OUTCOME_VERBS[near[chosen]] if near[chosen] or sees_end else "lets the win go"
        best_does = OUTCOME_VERBS[near[best]] if near[best] or sees_end else "holds out"
        return (
            f"It chose {self.move_name(0, chosen)}, which {chosen_does}, "
            f"though {self.move_name(0, best)} {best_does}."
        )
