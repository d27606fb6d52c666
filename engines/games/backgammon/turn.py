"""A turn as a person plays it: one step at a time, in any legal order."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from engines.games.backgammon.board import (
    BAR,
    BLOCKED,
    DICE,
    HELD,
    HOME,
    OFF,
    TURN,
    checkers_on,
    has_blot,
    highest,
    landing,
    move_checker,
    sources,
)
from engines.games.backgammon.plays import MAX_STEPS, STEP_BITS, first_step, standard_form, with_step
from engines.games.backgammon.rules import dice_of
from engines.model.game import Position

# What can be clicked, besides the mover's points 1 to 24 and BAR.
CONFIRM, TRAY = 0, BAR + 1


@dataclass(frozen=True)
class Step:
    source: int
    target: int
    die: int
    hits: bool


@dataclass(frozen=True)
class PartTurn:
    """The steps taken so far, which can always be completed to a legal play."""

    position: Position  # at the start of the turn
    state: tuple[int, ...]  # after the steps
    dice: tuple[int, ...]  # those still to be played, the higher first; any that cannot be are left out
    steps: tuple[Step, ...] = ()

    @classmethod
    def begin(cls, position: Position) -> PartTurn:
        # Every legal play uses the same dice, so any one of them says which.
        dice = sorted((die for _, die in unpacked(position.moves[0])), reverse=True)
        return cls(position, position.state, tuple(dice))

    @property
    def side(self) -> int:
        return self.state[TURN]

    @property
    def hit_points(self) -> frozenset[int]:
        return frozenset(step.target for step in self.steps if step.hits)

    @property
    def move(self) -> int:
        """The legal move that a turn with no dice left amounts to."""
        play = 0
        for step in self.steps:
            play = with_step(play, step.source, step.die)
        two_dice = len({step.die for step in self.steps}) == 2
        return standard_form(self.position.state, play) if two_dice else play

    def can_step(self, source: int, die: int) -> bool:
        """Whether the checker can move so, whatever that does to the rest of the roll."""
        return bool(sources(self.state[HELD + self.side], self.state[BLOCKED + self.side], die) >> source & 1)

    def after(self, source: int, die: int) -> PartTurn:
        state, dice, target = list(self.state), list(self.dice), landing(source, die)
        step = Step(source, target, die, has_blot(state, self.side, target))
        move_checker(state, self.side, source, target)
        dice.remove(die)
        return PartTurn(self.position, tuple(state), tuple(dice), (*self.steps, step))

    def steps_from(self, source: int) -> Iterator[PartTurn]:
        """The turn after each step from `source` that leaves the rest of the roll playable."""
        for die in dict.fromkeys(self.dice):
            if self.can_step(source, die):
                turn = self.after(source, die)
                # Looking one step on is enough, since no step of a double can spoil another.
                if not turn.dice or any(turn.can_step(place, turn.dice[0]) for place in range(1, BAR + 1)):
                    yield turn

    def destinations(self, source: int) -> dict[int, PartTurn]:
        """Where one checker can go: by the fewest dice, and without a hit on the way if it has a choice."""
        found: dict[int, PartTurn] = {}
        turns = list(self.steps_from(source))
        while turns:
            for turn in sorted(turns, key=lambda each: len(each.hit_points)):
                found.setdefault(turn.steps[-1].target, turn)
            turns = [later for turn in turns for later in turn.steps_from(turn.steps[-1].target)]
        return found

    def obstacle(self, source: int, target: int | None = None) -> str:
        """Why no checker can go from `source` to `target`, or to anywhere."""
        held, blocked = self.state[HELD + self.side], self.state[BLOCKED + self.side]
        roll = dice_rolled(self.position)
        if not self.dice:
            return "you have played all that you can of this roll"
        if held >> BAR and source != BAR:
            return "you must enter from the bar first"
        if source == OFF or not checkers_on(self.state, self.side, source):
            return f"you have no checker {'to move there' if source == OFF else f'on {name_of(source)}'}"
        if target is not None:
            if target >= source:
                return "checkers move only forwards, towards the 1 point"
            if blocked >> target & 1:
                return f"{name_of(target)} is blocked"
            if target == OFF and highest(held) > HOME:
                return "you cannot bear off until all your checkers are home"
        for die in self.dice if self.steps else roll:
            if self.can_step(source, die) and target in (None, landing(source, die)):
                if len(self.dice) > 1:
                    return "you must play both dice, and that would leave one unplayable"
                return f"only one die can be played, so it must be the higher, the {roll[0]}"
        dice = " or ".join(f"a {die}" for die in dict.fromkeys(self.dice))
        if target is None:
            return f"the checker on {name_of(source)} cannot move with {dice}"
        if target == OFF:
            return f"you cannot bear off from {name_of(source)} with {dice}"
        distance = source - target
        if distance in (sum(self.dice[:count]) for count in range(2, len(self.dice) + 1)):
            if held >> BAR and checkers_on(self.state, self.side, BAR) > 1:
                return "you must enter from the bar first"
            return f"the way to {name_of(target)} is blocked"
        return f"that is {distance} {'pip' if distance == 1 else 'pips'}, and you have {dice} to play"


def name_of(place: int) -> str:
    return "the bar" if place == BAR else f"the {place} point"


def place_of(square: int) -> int:
    return OFF if square == TRAY else square


def square_of(place: int) -> int:
    return TRAY if place == OFF else place


def dice_rolled(position: Position) -> tuple[int, ...]:
    """The two dice, or all four of a double."""
    high, low = dice_of(position.state[DICE])
    return (high,) * MAX_STEPS if high == low else (high, low)


def unpacked(play: int) -> list[tuple[int, int]]:
    """The source and the die of each step."""
    return [first_step(play >> shift) for shift in range(0, play.bit_length(), STEP_BITS)]


def steps_of(position: Position, play: int) -> list[Step]:
    steps: list[Step] = []
    for source, die in unpacked(play):
        target = landing(source, die)
        first_there = all(step.target != target for step in steps)
        hits = first_there and has_blot(position.state, position.state[TURN], target)
        steps.append(Step(source, target, die, hits))
    return steps


def journeys_of(position: Position, play: int) -> list[list[Step]]:
    """The steps of a play, checker by checker."""
    journeys: list[list[Step]] = []
    for step in steps_of(position, play):
        leading_here = [journey for journey in journeys if journey[-1].target == step.source]
        if leading_here:
            leading_here[-1].append(step)
        else:
            journeys.append([step])
    return journeys


@lru_cache(maxsize=64)
def turn_after(position: Position, clicks: tuple[int, ...]) -> PartTurn:
    """The turn after some legal clicks: from, to, from, to … A checker still in hand has not moved."""
    if len(clicks) % 2:
        return turn_after(position, clicks[:-1])
    if not clicks:
        return PartTurn.begin(position)
    return turn_after(position, clicks[:-2]).destinations(clicks[-2])[place_of(clicks[-1])]
