"""Runs a file's search on many small positions, and looks for the smallest on which it goes wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from time import thread_time

from engines.model.game import Position
from engines.rules import ONGOING
from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.blame import Blame
from engines.teaching.diagnosis.positions import Outcomes, positions_by_width, random_games
from engines.teaching.diagnosis.replay import TOO_MANY_NODES, limited_search
from engines.teaching.diagnosis.rules_check import RulesCheck
from engines.teaching.diagnosis.scores import Scores, decisive_scores
from engines.traced.program import Program

# The work is counted in nodes, so that a diagnosis is repeatable. The time limits are for very slow files.
GAMES_PLAYED = 160  # at random, to find positions
NODES_IN_ALL = 24_000
NODES_FOR_A_SEARCH = 4_000
NODES_FOR_A_CHOSEN_POSITION = 100_000
COST_OF_A_SEARCH = 25  # in nodes, however small it is
LONGER_IF_IN_DOUBT = 4
SECONDS_IN_ALL = 25.0
SECONDS_FOR_A_SEARCH = 15.0
ENOUGH_WRONG, ENOUGH_TRIED = 6, 40  # to stop early; explaining a fault needs many searches to compare with
PROBE_PLIES = 4  # the depth that a search is assumed to have, until its own is known
MOST_SHRINKS = 60


@dataclass
class Group:
    """Positions with about the same number of legal moves. The groups get equal shares of the budget."""

    positions: Iterator[Position]
    spent: int = 0  # in nodes
    stops: int = 0  # searches that were stopped for being too big


class Tester:
    """Chooses positions, has the file search them, and keeps the results in `attempts`.

    If a position is `chosen`, only that one is judged. A few others are tried, to learn what its scores mean.
    """

    def __init__(self, program: Program, seed: int, effort: float, chosen: Position | None) -> None:
        self.program, self.game, self.seed, self.chosen = program, program.game, seed, chosen
        self.outcomes = Outcomes(self.game)
        self.attempts: list[Attempt] = []
        self.is_solvable = (self.game.longest_game or 10) < 10  # every line can be followed to the end
        self._groups: list[Group] = []
        self._tried: set[tuple[int, ...]] = set()
        self._budget, self._spent = effort * NODES_IN_ALL * (1 if self.is_solvable else 0.5), 0
        self._deadline = thread_time() + SECONDS_IN_ALL * max(effort, 1)
        self._usual_depth = 9 if self.is_solvable else PROBE_PLIES
        self._sides = {0, 1}  # that it is asked to play
        self._games = round(GAMES_PLAYED * min(effort, 4) ** 0.7)

    def judged(self) -> list[Attempt]:
        """The attempts that the verdict is about."""
        return self.attempts[:1] if self.chosen else self.attempts

    def wrong(self) -> list[Attempt]:
        """The attempts that went wrong, smallest first. Those with only one legal move come last."""
        wrong = (each for each in self.judged() if each.went_wrong())
        return sorted(wrong, key=lambda each: (len(each.moves(0)) == 1, len(each.moves(0)), len(each.trace)))

    def try_positions(self) -> None:
        """Try positions from random games, until the budget is spent or enough have gone wrong."""
        if self.chosen:
            self._budget, self._games = self._budget / 8, self._games // 4
            self._try(self.chosen, NODES_FOR_A_CHOSEN_POSITION)
        ends = random_games(self.game, self.outcomes, self._games, self.seed)
        by_width = positions_by_width(ends, self.outcomes, self.seed)
        self._groups = [Group(self._worth_trying(each)) for each in by_width]
        self._try_many()

    def look_for_depth_limit(self) -> None:
        """If every search so far reached the end of the game, try one position with many moves."""
        if not (self.is_solvable or self.wrong() or any(each.estimates for each in self.attempts)):
            for position in islice(self._groups[-1].positions, 1) if self._groups else ():
                self._try(position)

    def drop_unplayed_side(self) -> str:
        """Many files play only one side. If this one seems to, test only that side, and name it."""
        is_told = any(re.search(r"\b(mover|game|first_to_move)\b", each.trace.call) for each in self.attempts)
        sides = {each.side for each in self.wrong()}
        if is_told or len(sides) != 1 or self.chosen or RulesCheck(self.program).applies():
            return ""
        dropped = [each for each in self.attempts if each.side in sides]
        could_fail = [each for each in dropped if each.has_failed() or each.has_a_bad_move()]
        if 2 * sum(each.went_wrong() for each in could_fail) <= len(could_fail):
            return ""
        self._sides -= sides
        self.attempts = [each for each in self.attempts if each.side not in sides]
        self._try_many()
        if self.wrong() or not self.attempts:
            self._sides |= sides
            self.attempts += dropped
            return ""
        return self.game.sides[self.attempts[0].side]

    def follow_up_suspects(self) -> None:
        """If a node looks wrong though the move was right, search from just above it, and test longer."""
        if self.chosen or self.wrong():
            return
        scores, places = Scores(self.attempts), list[Position]()
        for attempt in self.attempts:
            for node in islice(Blame(attempt, scores).suspects(), 2):
                position = attempt.trace.position(attempt.position, node)
                places += islice(position.ancestry(), 1, min(attempt.depth[node], 2) + 1)
        for position in places[:MOST_SHRINKS]:
            if thread_time() < self._deadline:
                self._try(position)
        self._settle_depths()
        if places and not self.wrong():
            self._budget *= LONGER_IF_IN_DOUBT
            self._try_many()

    def shrink(self) -> None:
        """Look for a smaller example: search the positions inside the smallest search that went wrong."""
        left = MOST_SHRINKS
        while left > 0 and thread_time() < self._deadline + SECONDS_FOR_A_SEARCH:
            smallest = self.wrong()[0]
            if smallest.trace.failure and smallest.trace.failure.kind in ("time", "memory"):
                break
            inner = [n for n in smallest.state if 0 < smallest.depth[n] < 5 and smallest.winner[n] == ONGOING]
            for node in sorted(inner, key=lambda node: -smallest.depth[node]):
                position = smallest.trace.position(smallest.position, node)
                values = self.outcomes.of_moves(position.state, smallest.plies)
                if len(set(values.values())) > 1 and (attempt := self._try(position)):
                    left -= 1
                    if attempt.went_wrong() or left <= 0:
                        break
            self._settle_depths()
            if not self.wrong() or self.wrong()[0] is smallest:
                break

    def search(self, position: Position, seed: int, most_nodes: int = NODES_FOR_A_SEARCH) -> Attempt:
        """Run the file's search once. The result is not added to `attempts`."""
        trace = limited_search(self.program, position, seed, most_nodes, SECONDS_FOR_A_SEARCH)
        failure = trace.failure
        is_busy = len(trace) > 200 or (trace.is_mcts and trace.visits[0] > 200)
        is_slow = failure and failure.kind == "time" and (TOO_MANY_NODES in str(failure) or is_busy)
        attempt = Attempt(position, trace, self.outcomes, seed, is_stopped=bool(is_slow))
        attempt.settle_depth(decisive_scores([attempt]), self._usual_depth if len(trace) == 1 else 0)
        return attempt

    def _worth_trying(self, positions: list[Position]) -> Iterator[Position]:
        """Positions in which a bad move is possible within its depth, and one in eight of the rest."""
        for count, position in enumerate(positions):
            plies = min(self._usual_depth, self.outcomes.deepest_proof(position.state))
            plies = self._usual_depth if self.is_solvable else min(plies, PROBE_PLIES + 1)
            if count % 8 == 0 or len(set(self.outcomes.of_moves(position.state, plies).values())) > 1:
                yield position

    def _try_many(self) -> None:
        groups, wrong = self._groups, len(self.wrong())
        while groups and self._spent < self._budget and thread_time() < self._deadline:
            # Narrow groups go first, so that a slow search has been tried often before the work runs out.
            group = min(groups, key=lambda each: each.spent + 2 * COST_OF_A_SEARCH * groups.index(each) ** 2)
            if (position := next(group.positions, None)) is None or group.stops > 1:
                groups.remove(group)
                continue
            before = self._spent
            if (attempt := self._try(position)) is None:
                continue
            group.spent += self._spent - before
            group.stops += attempt.is_stopped
            wrong += attempt.has_failed() if attempt.trace.is_mcts else attempt.went_wrong()
            failure = attempt.trace.failure if attempt.has_failed() else None
            if failure and failure.kind in ("time", "memory", "unfinished"):
                break
            if wrong >= ENOUGH_WRONG and len(self.attempts) >= ENOUGH_TRIED:
                break
        self._settle_depths()

    def _try(self, position: Position, most_nodes: int = NODES_FOR_A_SEARCH) -> Attempt | None:
        if position.state in self._tried or position.to_move not in self._sides:
            return None
        self._tried.add(position.state)
        seed = self.seed + len(self._tried) - 1  # so that each search gets other random numbers
        attempt = self.search(position, seed, most_nodes)
        if attempt.went_wrong() and "time" in self.program.file.outline.imports:
            self.program.file.guard.has_fast_clock = False  # the fast clock may have been the cause
            attempt = self.search(position, seed, NODES_FOR_A_CHOSEN_POSITION)
            self.program.file.guard.has_fast_clock = True
        trace = attempt.trace
        self._spent += COST_OF_A_SEARCH + (trace.visits[0] if trace.is_mcts else len(trace))
        self.attempts.append(attempt)
        if len(self.attempts) % 16 == 0 and len(self.attempts) < 70:
            self._settle_depths()
        done = max(self._spent / self._budget, 1 - (self._deadline - thread_time()) / SECONDS_IN_ALL)
        self.program.report([len(self.attempts), min(done, 1)])
        return attempt

    def _settle_depths(self) -> None:
        """Estimate the search's depth from all the attempts, and tell each of them."""
        decisive = decisive_scores(self.attempts)
        searched = [each for each in self.attempts if not each.is_stopped and not each.trace.is_mcts]
        limits = [limit for each in searched if (limit := each.depth_limit(decisive)) is not None]
        if limits:
            self._usual_depth = min(limits)
        for attempt in self.attempts:
            attempt.settle_depth(decisive, self._usual_depth)
