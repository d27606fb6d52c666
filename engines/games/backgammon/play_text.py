"""The notation of plays: `8/5 6/5`, `bar/22`, `24/18*/14`, `6/off(2)`, `pass`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from engines.errors import IllegalError, InputError, UnreadableError, quoted
from engines.games.backgammon.board import BAR, OFF
from engines.games.backgammon.plays import MAX_STEPS, PASS
from engines.games.backgammon.turn import PartTurn, journeys_of, name_of
from engines.model.game import Position

Leg = tuple[int, int]  # from one written place to the next, by one die or several

PLACE_WORDS = {BAR: "bar", OFF: "off"}
PLACES_BY_WORD = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF} | {
    str(place): place for place in range(BAR + 1)
}
PASS_WORDS = ("pass", "no move", "no play", "cannot move", "can't move", "-", "--")
JOURNEY = re.compile(r"(\w+(?:/\w+\*?)+)(?:\(([1-4])\))?(\*?)")


def write_play(position: Position, play: int) -> str:
    alike: dict[str, list[bool]] = {}  # a journey -> whether it ends in a hit, for each checker that makes it
    for journey in journeys_of(position, play):
        hits_on_the_way = [f"{step.target}*" for step in journey[:-1] if step.hits]
        start, end = (PLACE_WORDS.get(place, str(place)) for place in (journey[0].source, journey[-1].target))
        alike.setdefault("/".join([start, *hits_on_the_way, end]), []).append(journey[-1].hits)
    words = [
        text + ("*" if any(hits) else "") + (f"({len(hits)})" if len(hits) > 1 else "")
        for text, hits in alike.items()
    ]
    return " ".join(words) or "pass"


def read_play(position: Position, text: str) -> int:
    """Any way of writing a legal play. A blot on the way is hit only if that is written or unavoidable."""
    start = PartTurn.begin(position)
    if " ".join(text.lower().split()) in PASS_WORDS:
        if start.dice:
            raise IllegalError("you cannot pass while you have a move")
        return PASS
    legs, starred = _legs_in(text)
    turns = list(_ways_to_play(start, legs)) if len(legs) <= MAX_STEPS else []
    if not turns:
        raise IllegalError(f"{quoted(text)} cannot be played: {_fault(start, legs)}")
    hitting = [turn for turn in turns if starred <= turn.hit_points]
    if not hitting:
        missed = max(starred - turns[0].hit_points)
        raise IllegalError(f"{quoted(text)} cannot be played: there is no blot to hit on {name_of(missed)}")
    fewest = min(len(turn.hit_points) for turn in hitting)
    moves = sorted({turn.move for turn in hitting if len(turn.hit_points) == fewest})
    if len(moves) > 1:
        names = " or ".join(write_play(position, move) for move in moves)
        raise InputError(f"{quoted(text)} is ambiguous: write {names}")
    return moves[0]


def _legs_in(text: str) -> tuple[list[Leg], set[int]]:
    """The legs, and the points that are marked as hits."""
    unreadable = UnreadableError(
        f"{quoted(text)} is not a play: write one such as 8/5 6/5, bar/22, 6/off or pass"
    )
    tidy = re.sub(r" ?[/-] ?", "/", " ".join(text.lower().split()))
    legs: list[Leg] = []
    starred: set[int] = set()
    for word in re.findall(r"[^\s,;]+", re.sub(r" (?=[(*])", "", tidy)):
        match = JOURNEY.fullmatch(word)
        stops = (match[1] + match[3]).split("/") if match else []
        if not match or any(stop.rstrip("*") not in PLACES_BY_WORD for stop in stops):
            raise unreadable
        places = [PLACES_BY_WORD[stop.rstrip("*")] for stop in stops]
        starred |= {place for place, stop in zip(places, stops, strict=True) if stop.endswith("*")}
        legs += list(pairwise(places)) * int(match[2] or 1)
    if not legs:
        raise unreadable
    return legs, starred


def _ways_to_play(turn: PartTurn, legs: list[Leg]) -> Iterator[PartTurn]:
    """The whole turns that cover exactly these legs, with their steps in any order."""
    if not legs and not turn.dice:
        yield turn
    for index, (source, target) in enumerate(legs):
        for later in turn.steps_from(source):
            reached = later.steps[-1].target
            if reached >= target:
                rest = [(reached, target)] if reached > target else []
                yield from _ways_to_play(later, [*legs[:index], *rest, *legs[index + 1 :]])


def _fault(turn: PartTurn, legs: list[Leg]) -> str:
    if not turn.dice:
        return "there is no move with this roll, so write pass"
    for source, target in sorted(legs, reverse=True):
        destinations = turn.destinations(source)
        if target not in destinations:
            return turn.obstacle(source, target)
        turn = destinations[target]
    return f"there is still a {turn.dice[0]} to play"
