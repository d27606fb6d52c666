"""Every number said about MCTS, against totals kept here from nothing but each trial's route and result."""

import re
from collections import Counter
from math import log, sqrt

import pytest
from pytest import approx

from engines.algorithms.mcts.explanations.steps import narrate_trial
from engines.algorithms.mcts.snapshot import Phase
from engines.algorithms.sampling import tally_at
from engines.catalog import game_named
from engines.inspection.description import Description
from engines.inspection.snapshot import OpenNodes
from engines.rules import CHANCE
from tests.engines.algorithms.mcts.test_steps import CASES, FOLLOWING
from tests.engines.fingerprint import Everything
from tests.engines.helpers import CONNECT4, TICTACTOE, random_positions, searched

C = 0.7
ROOM = 380  # characters, with the longest names of moves
GAMES = [
    ("tictactoe", ""),
    ("connect4", ""),
    ("checkers", "cutoff=6"),
    ("chess", "cutoff=2,eval=material"),
    ("backgammon", "cutoff=2,eval=pips,dice=chance"),
]


def narrated(search, step):
    snapshot, description = search.snapshot(FOLLOWING, step), Description("")
    narrate_trial(description, search, snapshot)
    return snapshot.now, description


class Ledger:
    def __init__(self, root):
        self.root, self.visits, self.wins = root, Counter(), Counter()

    def at(self, path):
        return self.at(path[:-1]).after(path[-1]) if path else self.root

    def add(self, now):
        self.visits[()] += 1
        for length in range(1, len(now.path) + 1):
            path = now.path[:length]
            self.visits[path] += 1
            self.wins[path] += (
                now.result if self.at(path[:-1]).to_move == self.root.to_move else 1 - now.result
            )

    def children(self, path):
        return [(*path, move) for move in self.at(path).moves]

    def untried(self, path):
        return sum(not self.visits[child] for child in self.children(path))

    def mean(self, path):
        return self.wins[path] / self.visits[path]

    def bonus(self, path):
        return C * sqrt(log(self.visits[path[:-1]]) / self.visits[path])

    def sum(self, path):
        return f"{self.mean(path):.4f} + {self.bonus(path):.4f} = {self.mean(path) + self.bonus(path):.4f}"

    def ratio(self, path):
        return f"{round(self.wins[path], 3):g}/{self.visits[path]}"

    def check_bars(self, said, path):
        assert said.chart.side == self.at(path).to_move
        assert [bar.path for bar in said.chart.bars] == self.children(path)
        for bar in said.chart.bars:
            expected = (self.mean(bar.path), self.bonus(bar.path)) if self.visits[bar.path] else ()
            assert bar.parts == approx(expected)
        if not self.untried(path) and len(said.chart.bars) > 1:
            (chosen,) = (bar for bar in said.chart.bars if bar.is_chosen)
            assert sum(chosen.parts) == approx(max(sum(bar.parts) for bar in said.chart.bars))
            assert f"highest mean + bonus, {self.sum(chosen.path)}" in said.text


@pytest.mark.parametrize(("name", "options"), GAMES)
def test_every_number_in_a_narration_and_in_an_explanation(name, options):
    candidates = [each for each in random_positions(game_named(name), 4) if len(each.moves) > 2]
    position = min(candidates, key=lambda each: len(each.moves))
    search, ledger = searched(position, f"mcts:trials=70,c={C},{options}"), Ledger(position)
    for end in range(4, search.steps + 1, 4):
        check_trial(search, ledger, end)
    snapshot = search.snapshot(Everything())
    for node in [node for node in snapshot.root.walk() if tally_at(node)][:30]:
        check_explanation(search.describe(snapshot, node), ledger, node.path)


def check_trial(search, ledger, end):
    now, said = narrated(search, end - 3)
    stop, leaf = now.path, ledger.at(now.path)
    choices = [stop[:length] for length in range(len(stop)) if ledger.at(stop[:length]).to_move != CHANCE]
    if choices:
        ledger.check_bars(said, choices[-1])
        assert [bar.path for bar in said.chart.bars if bar.is_chosen] == [stop[: len(choices[-1]) + 1]]
        assert len(choices) == 1 or f"UCT chose at {len(choices)} nodes" in said.text
    chooses = not leaf.is_over and leaf.to_move != CHANCE
    assert not chooses or re.search(f"has {ledger.untried(stop)} moves? not yet tried", said.text)

    said = narrated(search, end - 2)[1]
    if chooses:
        assert re.search(f"{ledger.untried(stop)} untried moves|one untried", said.text)
        assert ("one untried" in said.text) == (ledger.untried(stop) == 1)

    now, said = narrated(search, end - 1)
    movers = [ledger.at(now.path + now.playout[:ply]).to_move for ply in range(len(now.playout))]
    counts = [len(movers) - movers.count(CHANCE), movers.count(CHANCE)]
    assert [int(number) for number in re.findall(r"\d+", said.title)] == [each for each in counts if each]
    sides, side = ledger.root.game.sides, ledger.root.to_move
    shares = (
        f"{round(now.result, 3):g} for {sides[side]} and {round(1 - now.result, 3):g} for {sides[1 - side]}"
    )
    assert shares in said.text

    now, said = narrated(search, end)
    moves = [
        now.path[: ply + 1] for ply in range(len(now.path)) if ledger.at(now.path[:ply]).to_move != CHANCE
    ]
    before = [ledger.ratio(path) for path in moves]
    ledger.add(now)
    changes = [f"{old} → {ledger.ratio(path)}" for old, path in zip(before, moves, strict=True)]
    assert [change for _, change in said.facts] == changes
    assert all(part in said.text for part in (shares, changes[0], f"the {len(now.path) + 1} nodes"))


def check_explanation(said, ledger, path):
    parent, visits = path[:-1], ledger.visits
    if path and ledger.at(parent).to_move == CHANCE:
        throws = sum(visits[roll] for roll in ledger.children(parent))
        assert f"in {visits[path]} of {throws} throw" in said.text
        assert f"({ledger.at(parent).probability(path[-1]):.0%})" in said.text
        return
    if len(path) <= 1:
        shown = [(bar.path, *bar.parts) for bar in said.chart.bars]
        assert shown == [(child, visits[child]) for child in ledger.children(())]
        assert f"most visits, {max(length for _, length in shown)} of {visits[()]} trials" in said.text
    else:
        ledger.check_bars(said, parent)
        side = ledger.root.game.sides[said.chart.side]
        scored = ledger.ratio(path).replace("/", " in ")
        assert f"{side}, who made this move, scored {scored} of the {visits[parent]} trial" in said.text
        assert ledger.untried(parent) or len(said.chart.bars) == 1 or ledger.sum(path) in said.text


def test_the_most_visited_and_the_best_scoring_move_are_told_apart_just_when_they_differ():
    differed = 0
    for seed in range(25):
        search = searched(CONNECT4.start(), "mcts40", seed)
        snapshot = search.snapshot(OpenNodes())
        text = search.describe(snapshot, snapshot.root).text
        results = [
            (tally_at(child).visits, tally_at(child).mean, child.path[0] + 1)
            for child in snapshot.root.children
        ]
        most, mean, column = max(results, key=lambda each: each[:2])
        visits, best, best_column = max(results, key=lambda each: (each[1], each[0]))
        if best > mean:
            assert f"{best:.3f} for column {best_column}, rests on {visits} visit" in text
            assert f"column {column} has {most} at {mean:.3f}" in text
            differed += 1
        else:
            assert f"column {column} for the most visits" in text and "the best mean too" in text
    assert differed


def test_the_trial_goes_where_the_root_said_it_would():
    search = searched(TICTACTOE.read_position("XX./.O./..."), "mcts:trials=80,solver=on")
    for step in range(24, search.steps, 4):
        snapshot = search.snapshot(OpenNodes(), step)
        title = search.describe(snapshot, snapshot.root).title
        went = search.position.name_line(search.snapshot(OpenNodes(), step + 1).now.path)[0]
        assert title == f"Why does the next trial go to {went}?"


@pytest.mark.parametrize(
    ("position", "options"), [case for case in CASES if case[0].game.name in dict(GAMES)]
)
def test_every_step_and_node_has_words_that_fit(position, options):
    search = searched(position, f"mcts:{options}")
    for step in range(1, search.steps + 1):
        now, said = narrated(search, step)
        assert said.title.lower().startswith(now.phase)
        assert 0 < len(said.text) <= ROOM
        if now.phase is Phase.EXPAND or step == search.steps:
            snapshot = search.snapshot(FOLLOWING, step)
            for node in snapshot.root.walk():
                said = search.describe(snapshot, node)
                assert said.title.endswith("?")
                assert 0 < len(said.text) <= ROOM
