"""Backgammon notation. A position is the ID for the side on roll, then any dice: `4HPwATDgc/ABMA 31`."""

import re
from collections.abc import Mapping
from types import ModuleType
from typing import ClassVar

from engines.errors import IllegalError, UnreadableError, quoted
from engines.games.backgammon import rules
from engines.games.backgammon.board import (
    BAR,
    DICE,
    HELD,
    HOME,
    NOT_ROLLED,
    OFF,
    OPENING,
    RED,
    TURN,
    WHITE,
    checkers_on,
    highest,
    new_state,
    pip_count,
)
from engines.games.backgammon.other_programs import as_id_and_dice
from engines.games.backgammon.play_text import read_play, write_play
from engines.games.backgammon.position_id import ID_PATTERN, read_id, write_id
from engines.games.backgammon.terms import NETWORK, PIPS, POSITIONAL
from engines.games.backgammon.turn import CONFIRM, place_of, square_of, turn_after
from engines.model.evaluation import NO_EVALUATION
from engines.model.game import GameDefinition, Position
from engines.rules import CHANCE

START = [{24: 2, 13: 5, 8: 3, 6: 5}.get(place, 0) for place in range(1, BAR + 1)]
# In a list of moves, 6-5 could be a step, so only a colon makes it a roll.
ROLL_IN_LIST = re.compile(r"(?<![^\s,;])(\d\d(?![^\s,;:])|\d-\d(?= ?:)) ?:?")


def read_roll(text: str) -> int:
    match = re.fullmatch(r"([1-6])[\s,-]{0,3}([1-6]) ?:?", text.strip())
    if not match:
        raise UnreadableError(f"{quoted(text)} is not a roll: write two dice from 1 to 6, as in 31")
    return int(max(match.groups()) + min(match.groups()))


def with_sides_swapped(state: tuple[int, ...]) -> tuple[int, ...]:
    """Red's turn in place of White's. An opening roll would decide for itself who starts."""
    white, red = ([checkers_on(state, side, place) for place in range(1, BAR + 1)] for side in (WHITE, RED))
    swapped = list(new_state(red, white, NOT_ROLLED if state[DICE] == OPENING else state[DICE]))
    swapped[TURN] = RED
    return tuple(swapped)


class Backgammon(GameDefinition):
    name = "backgammon"
    title = "Backgammon"
    sides = ("White", "Red")
    rules: ClassVar[ModuleType] = rules
    start_state = new_state(START, START, OPENING)
    evaluations = (POSITIONAL, NETWORK, PIPS, NO_EVALUATION)
    how_to_play = (
        "Move your fifteen checkers from your point 24 toward your point 1. Each die moves one checker "
        "that many points, and a double is played four times. You must play as many dice as you can.\n"
        "You cannot land on two or more opposing checkers. A single one is hit and goes to the bar, and "
        "must enter again before its side makes any other move.\n"
        "Once all your checkers are on points 1 to 6, bear them off. The first to bear off all fifteen "
        "wins. There is no doubling cube."
    )
    example = (
        "31: 8/5 6/5",
        "White rolled 3 and 1, and moved two checkers to its point 5, where Red can no longer land.",
    )
    opponent = "expert"  # the lower levels often misplay even an opening roll
    levels = (
        "minimax:depth=1,eval=pips",
        "mcts:trials=40",
        "mcts:trials=1000,cutoff=2,eval=network",
        "minimax:depth=2,eval=network",
    )
    adviser = "alphabeta:depth=2,eval=network"
    defaults: ClassVar[Mapping[str, str]] = {
        "minimax": "depth=2",
        "negamax": "depth=2",
        "alphabeta": "depth=2",
        "deepening": "eval=network,star1=on",
        "mcts": "trials=5000",
    }

    def parse_position(self, text: str) -> Position:
        """An ID does not say whose turn it is, so White is on roll unless the text ends in " Red"."""
        words = text.split()
        if len(words) > 1 and words[-1].lower() == "red" and words[-2].lower() != "red":
            return Position(self, with_sides_swapped(self.parse_position(" ".join(words[:-1])).state))
        match = re.fullmatch(
            rf"(?:(?i:(?:position|gnubg)[ _-]?id) ?[:=]? ?)?({ID_PATTERN})(?:==)?(?:[ :,]+(.+))?",
            as_id_and_dice(" ".join(words)),
        )
        if not match:
            raise UnreadableError(
                f"{quoted(text)} is not a backgammon position: write a Position ID of 14 characters, "
                "then the dice if they are rolled, as in 4HPwATDgc/ABMA 31"
            )
        on_roll, waiting = read_id(match[1])
        unrolled = OPENING if on_roll == waiting == START else NOT_ROLLED
        return Position(self, new_state(on_roll, waiting, read_roll(match[2]) if match[2] else unrolled))

    def write_position(self, position: Position) -> str:
        dice = "" if position.to_move == CHANCE else f" {position.state[DICE]}"
        # Only a start that was set up by hand needs its side: a saved game must give it back.
        side = " Red" if position.previous is None and position.state[TURN] == RED else ""
        return write_id(position.state) + dice + side

    def split_moves(self, text: str) -> list[str]:
        """Rolls and plays. Whatever stands between two rolls is one play, and nothing there is a pass."""
        text = re.sub(r" ?/ ?", "/", " ".join(text.split()))
        text = re.sub(r"(?<![^\s,;])\d+[.)]", " ", text)
        first, *rest = (part.strip(" ,;.") for part in ROLL_IN_LIST.split(text))
        return [word for word in (first, *(part or "pass" for part in rest[:-1]), *rest[-1:]) if word]

    def read_move(self, position: Position, text: str) -> int:
        if position.to_move != CHANCE:
            return read_play(position, text)
        if "/" in text:
            raise UnreadableError(f"{quoted(text)} needs its roll before it, as in 31: 8/5 6/5")
        roll = read_roll(text)
        if roll not in position.moves:
            raise IllegalError("the opening roll cannot be a double")
        return roll

    def write_move(self, position: Position, move: int) -> str:
        return str(move) if position.to_move == CHANCE else write_play(position, move)

    def show(self, position: Position) -> str:
        """With the points numbered for the side on roll."""
        state, mover = position.state, position.state[TURN]

        def stack(point: int) -> str:
            own, other = checkers_on(state, mover, point), checkers_on(state, 1 - mover, BAR - point)
            return f"{self.sides[mover if own else 1 - mover][0]}{own or other}" if own or other else "."

        def row(cells: list[str]) -> str:
            return " |".join("".join(f"{cell:>4}" for cell in half) for half in (cells[:HOME], cells[HOME:]))

        far, near = range(13, 25), range(12, 0, -1)
        lines = [row([name(point) for point in far]) for name in (str, stack)]
        lines += ["", *(row([name(point) for point in near]) for name in (stack, str))]
        for side in (WHITE, RED):
            on_bar, off = checkers_on(state, side, BAR), checkers_on(state, side, OFF)
            dice = f"; rolled {state[DICE]}" if position.to_move == side else ""
            lines.append(
                f"{self.sides[side]}: {pip_count(state, side)} pips, {on_bar} on the bar, {off} off{dice}"
            )
        return "\n".join(lines)

    def board(self, position: Position) -> tuple[tuple[int, ...], ...]:
        """Each side's checkers by its own numbers: borne off, on the points 1 to 24, and on the bar."""
        places = range(OFF, BAR + 1)
        return tuple(tuple(checkers_on(position.state, side, at) for at in places) for side in (WHITE, RED))

    def dice(self, position: Position) -> tuple[int, ...]:
        return () if position.to_move == CHANCE else rules.dice_of(position.state[DICE])

    def ending(self, position: Position) -> str:
        loser = 1 - position.winner
        if checkers_on(position.state, loser, OFF):
            return "all checkers borne off"
        if highest(position.state[HELD + loser]) >= BAR - HOME:
            return f"a backgammon, as {self.sides[loser]} has none off and one still at the back"
        return f"a gammon, as {self.sides[loser]} has no checker off"

    def next_clicks(self, position: Position, clicks: tuple[int, ...]) -> dict[int, int | None]:
        """From, to, from, to … and then CONFIRM. A double has far too many such paths to list."""
        if position.is_over or position.to_move == CHANCE:
            return {}
        turn = turn_after(position, clicks)
        if not turn.dice:
            return {CONFIRM: turn.move} if turn.steps and CONFIRM not in clicks else {}
        if self.picks_up(clicks):
            return {square_of(place): None for place in turn.destinations(clicks[-1])}
        return {place: None for place in range(1, BAR + 1) if any(turn.steps_from(place))}

    def picks_up(self, clicks: tuple[int, ...]) -> bool:
        return len(clicks) % 2 == 1

    def refusal(self, position: Position, clicks: tuple[int, ...]) -> str:
        turn, square = turn_after(position, clicks[:-1]), clicks[-1]
        if not turn.dice:
            return (
                "confirm your play, or take a step back" if turn.steps else "you have no move with this roll"
            )
        if square == CONFIRM:
            return f"you still have a {turn.dice[0]} to play"
        if self.picks_up(clicks):
            return turn.obstacle(place_of(square))
        return turn.obstacle(clicks[-2], place_of(square))


GAME = Backgammon()
