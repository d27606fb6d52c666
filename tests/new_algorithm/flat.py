"""Flat Monte Carlo, added from outside: it tries the moves in turn, with one random game for each try."""

from random import Random

from engines.algorithms.base import Algorithm
from engines.algorithms.decision import Decision
from engines.algorithms.options import Number
from engines.algorithms.sampling import SamplingSearch
from engines.inspection.snapshot import Moment, Node, Snapshot, Status
from engines.inspection.statistics import Tally
from engines.rules import CHANCE, DRAW


class FlatMonteCarlo(SamplingSearch):
    code = ("for each trial:", "  take the next move, and play out a game", "return the best mean")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.trials = []  # of each: the move, its result, and the rest of its game

    @property
    def steps(self):
        return len(self.trials)

    def _decide(self, steps):
        random, moves = Random(self.seed), self.position.moves
        for trial in range(steps or self.player.settings["games"]):
            self.trials.append(self._play_out(moves[trial % len(moves)], random))
            if self._stop_wanted:
                break
        tallies = self._tallies(self.steps)
        best = max(tallies, key=lambda move: tallies[move].mean)
        nodes = 1 + len(tallies)
        return Decision(best, (best,), tally=tallies[best], nodes=nodes, depth=1, trials=self.steps)

    def _play_out(self, move, random):
        position, playout = self.position.after(move), []
        while not position.is_over:
            odds = list(map(position.probability, position.moves)) if position.to_move == CHANCE else None
            playout += random.choices(position.moves, odds)
            position = position.after(playout[-1])
        return move, {self.position.to_move: 1, DRAW: 0.5}.get(position.winner, 0), tuple(playout)

    def _tallies(self, step):
        results = {}
        for move, result, _ in self.trials[:step]:
            results.setdefault(move, []).append(result)
        return {move: Tally(sum(each), len(each)) for move, each in results.items()}

    def snapshot(self, open_nodes, step=None):
        if not (step := min(step or self.steps, self.steps)):
            return None
        tallies = self._tallies(step)
        best = max(tallies, key=lambda move: tallies[move].mean)

        def child(move):
            after = self.position.after(move)
            if move not in tallies:
                return Node(after, (move,), Status.WAITING)
            return Node(after, (move,), Status.SEARCHED, on_best_line=move == best, stats=tallies[move])

        moves, total = self.position.moves, Tally(sum(each.wins for each in tallies.values()), step)
        children = tuple(map(child, moves)) if open_nodes.is_open((), leads=True) else ()
        root = Node(self.position, (), Status.SEARCHED, len(moves), children, best, True, stats=total)
        move, _, playout = self.trials[step - 1]
        now = Moment("play out", (move,), playout=playout, is_playing_out=True)
        return Snapshot(root, step, (best,), now)


GAMES = Number("games", "Games", "How many games to play.", 40, 1, 1000, (10, 40, 100), is_limit=True)
FLAT = Algorithm(
    "flat",
    "Flat",
    "Plays equally many random games after each move.",
    FlatMonteCarlo,
    options=lambda game: [GAMES],
    summary=lambda player: f"{player.settings['games']} games",
    count_option="games",
)
