"""A backgammon play as an animation: one checker at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from engines.games.backgammon.board import BAR, TURN, add_checkers
from engines.games.backgammon.turn import Step, journeys_of, turn_after
from engines.model.game import Position
from engines.rules import CHANCE, State


@dataclass(frozen=True)
class Slide:
    """One checker on its way, in its own side's numbers."""

    side: int
    source: int
    target: int
    others: State  # the board without it
    dice_played: tuple[int, ...]


def after_last_play(position: Position) -> Position | None:
    """The position that the latest play left, before the next roll; None if there has been no play."""
    played = position if position.to_move == CHANCE else position.previous
    return played if played and played.previous else None


@lru_cache(maxsize=256)
def last_journeys(position: Position) -> list[list[Step]]:
    played = after_last_play(position)
    if played is None or played.previous is None or played.last_move is None:
        return []
    return journeys_of(played.previous, played.last_move)


@lru_cache(maxsize=4)
def slides_to(position: Position) -> list[Slide]:
    """The latest play, a step at a time."""
    played = after_last_play(position)
    if played is None or played.previous is None:
        return []
    # Rearmost first is always a legal order.
    steps = sorted(flattened(last_journeys(position)), key=lambda each: (-each.source, not each.hits))
    return slides_of(played.previous.state, steps)


def slides_clicked(position: Position, clicks: tuple[int, ...]) -> list[Slide]:
    """What the last click of an unfinished play did, if it put a checker down."""
    if not clicks or position.game.picks_up(clicks):
        return []
    before, after = turn_after(position, clicks[:-2]), turn_after(position, clicks)
    return slides_of(before.state, after.steps[len(before.steps) :])


def slides_of(start: State, steps: Sequence[Step]) -> list[Slide]:
    """One slide for each step, and one more to the bar for each checker that is hit."""
    state, mover = list(start), start[TURN]
    slides: list[Slide] = []
    dice: tuple[int, ...] = ()
    for step in steps:
        dice += (step.die,)
        hit = [(1 - mover, BAR - step.target, BAR)] if step.hits else []
        for side, source, target in [(mover, step.source, step.target), *hit]:
            add_checkers(state, side, source, -1)
            slides.append(Slide(side, source, target, tuple(state), dice))
            add_checkers(state, side, target, 1)
    return slides


def flattened(journeys: list[list[Step]]) -> list[Step]:
    return [step for journey in journeys for step in journey]


def ends_of(steps: Sequence[Step]) -> tuple[list[int], list[int]]:
    """Where the checkers that these steps moved started, and where they now are."""
    starts: list[int] = []
    ends: list[int] = []
    for step in steps:
        if step.source in ends:
            ends.remove(step.source)
        else:
            starts.append(step.source)
        ends.append(step.target)
    return starts, ends
