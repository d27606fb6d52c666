"""Each term's number and places, against a recomputation from the count on each point."""

from itertools import combinations, product
from math import sqrt

from engines.games.backgammon.board import BAR, OFF, TURN, checkers_on
from engines.games.backgammon.notation import GAME
from engines.games.backgammon.terms import PIPS, POSITIONAL
from engines.games.backgammon.weights import CONTACT, RACE
from tests.engines.games.terms import assert_terms
from tests.engines.helpers import random_game

POSITIONS = [position for seed in range(5) for position in random_game(GAME, seed)[seed:-1:7]]


class Side:
    """One side's view, with the other side's checkers in this side's numbers: their bar is 0."""

    def __init__(self, position, side):
        state = position.state
        self.own = [place for place in range(1, BAR + 1) for _ in range(checkers_on(state, side, place))]
        self.other = [BAR - at for at in range(1, BAR + 1) for _ in range(checkers_on(state, 1 - side, at))]
        self.held, self.rolls_next = set(self.own), state[TURN] == side
        self.made = {point for point in self.held - {BAR} if self.own.count(point) > 1}
        pips, their_pips = sum(self.own), sum(BAR - place for place in self.other)
        self.spread = sqrt(pips + their_pips + 1)
        self.lead = (their_pips - pips + (4 if self.rolls_next else -4)) / self.spread

    def count(self, low, high):
        return sum(low <= place <= high for place in self.own)

    def landings(self, dice):
        """Where the other side can put a checker with these dice, in this order."""
        on_bar, found = self.other.count(0), set()
        if on_bar:
            found = {dice[0]} - self.made
            if not found or (on_bar > 1 and len(dice) == 2):
                return found
            dice = dice[on_bar:]
        movers = set(self.other) | found
        for die in dice:
            movers = {place + die for place in movers} - self.made
            found |= movers
        return found

    def blots(self, enemy_board):
        alone, hits = self.held - self.made - {BAR}, []
        for one, other in product(range(1, 7), repeat=2):
            orders = [(one,) * 4] if one == other else [(one, other), (other, one)]
            if hit := alone & set().union(*map(self.landings, orders)):
                hits.append(hit)
        at_home, chance = {point for point in alone if point <= 6}, len(hits) / 36
        pips = sum(BAR - min(hit) for hit in hits) / 36
        return [chance, pips / 10, chance * enemy_board, len(at_home)], at_home.union(*hits)

    def points(self):
        builders = {point for point in self.held - self.made - {BAR} if point > min(self.other)}
        home, outer = self.made & set(range(1, 7)), self.made & set(range(7, 13))
        stacks = {point: self.own.count(point) - 3 for point in self.made if self.own.count(point) > 3}
        features = [len(home) ** 2 / 36, *(point in home for point in (6, 5, 4)), len(outer), len(builders)]
        features += [sum(extra**2 for extra in stacks.values()) / 10, self.count(1, 2)]
        return features, home | outer | builders | set(stacks) | self.held & {1, 2}

    def primes(self):
        rear = min(self.other)
        spans = [set(range(rear + a, rear + b)) for a, b in combinations(range(1, 14), 2) if b - a <= 6]
        primes = [span for span in spans if span <= self.made]
        length = max(map(len, primes), default=0)
        stopped, places = 0, {point for prime in primes if len(prime) == length for point in prime}
        for low, high in combinations(range(1, 7), 2):
            walls = [wall for wall in ({rear + low + high}, {rear + low, rear + high}) if wall <= self.made]
            stopped, places = stopped + bool(walls), places.union(*walls)
        trapped = min(3, sum(place <= 6 for place in self.other))
        return [length**2 / 36, stopped / 15, stopped / 15 * trapped], places

    def contact(self):
        closed = {point for point in range(19, BAR) if self.other.count(point) > 1}
        enemy_board, on_bar, ahead = len(closed) ** 2 / 36, self.own.count(BAR), max(self.lead, 0)
        to_pass, off = sum(max(0, place - min(self.other)) for place in self.own), 15 - len(self.own)
        race = [1, ahead, ahead * (BAR - max(self.own)) / BAR, sqrt(to_pass) / 10, off / 5]
        high, back = self.made & {18, 20, 21}, {place for place in self.held if place >= 19}
        anchors = [bool(self.made & back), bool(high), min(3, self.count(19, BAR)), self.count(23, 24)]
        return [
            (race, self.held | {OFF} if off else self.held),
            self.blots(enemy_board),
            self.points(),
            self.primes(),
            (anchors, high | back),
            ([on_bar, bool(on_bar) * enemy_board], closed | {BAR} if on_bar else set()),
        ]

    def scores(self):
        if max(self.own) > min(self.other):
            weights = [[pair[not self.rolls_next] for pair in term.values()] for term in CONTACT.values()]
            terms = self.contact()
        else:
            weights = [term.values() for term in RACE.values()]
            counts = [self.count(*places) for places in ((1, BAR), (1, 1), (2, 2), (7, BAR))]
            wastage = [each / self.spread for each in (*counts, len(self.held & set(range(1, 7))))]
            terms = [([max(self.lead, 0), self.rolls_next / self.spread], self.held), (wastage, self.held)]
        return [
            (sum(a * b for a, b in zip(features, factors, strict=True)), places)
            for (features, places), factors in zip(terms, weights, strict=True)
        ]


def plain_positional(position, side):
    own, other = Side(position, side).scores(), Side(position, 1 - side).scores()
    advantage = sum(score for score, _ in own) - sum(score for score, _ in other)
    return [(score / sqrt(1 + advantage**2), places) for score, places in own]


def plain_pips(position, side):
    view = Side(position, side)
    lead = 0.8 * max(view.lead, 0)
    return [(lead / sqrt(1 + lead**2), view.held)]


def test_positional():
    assert_terms(POSITIONAL, POSITIONS, plain_positional)


def test_pips():
    assert_terms(PIPS, POSITIONS, plain_pips)
