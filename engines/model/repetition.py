"""Draws by repetition, judged in this one place for matches and searches alike."""

from engines import rules
from engines.rules import DRAW, ONGOING, State
from engines.structs import Ints, Struct, column

REPETITIONS_TO_DRAW = 3
# The draw rules end a chess or checkers game within 16,000 plies, so no playout runs past this.
MAX_PLIES = 20_000
# A draw that nobody claims lets quiet moves go on for ever, so only so many earlier positions are
# looked at. None that matters is missed: long before that, the count of quiet moves is itself a draw.
MAX_EARLIER = 200


class History(Struct):
    """The keys of the positions played so far, followed by those on the path being searched."""

    keys: Ints = column("q", MAX_PLIES)
    played: int
    plays_on: bool  # the path starts at a draw that the players did not claim
    occurrences: int  # of the position judged last, counting itself; 0 if they were not counted


def outcome(history: History, state: State, ply: int) -> int:
    """The winner of `state`, which lies `ply` plies down the path, or DRAW or ONGOING.

    This also notes the state's key, so it must be called for each state along the path.
    """
    history.occurrences = 0
    if rules.DRAWN_BY_REPETITION and ply == 0 and history.plays_on:
        history.keys[history.played] = rules.key(state)
        return ONGOING
    winner = rules.winner(state)
    if winner != ONGOING or not rules.DRAWN_BY_REPETITION:
        return winner
    now = history.played + ply
    key = rules.key(state)
    history.keys[now] = key
    occurrences = 1
    for earlier in range(max(0, now - rules.reversible_plies(state)), now):
        occurrences += history.keys[earlier] == key
    history.occurrences = occurrences
    return DRAW if occurrences >= REPETITIONS_TO_DRAW else ONGOING
