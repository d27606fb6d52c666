"""What a backgammon player would say of a play. Points have the mover's numbers, as in the play's name."""

from engines.games.backgammon.board import BAR, OFF, checkers_on
from engines.inspection.words import listed
from engines.model.commentary import Commentary
from engines.model.game import Position


def effects(before: Position, after: Position) -> list[str]:
    side, found = before.to_move, []

    def gained(owner: int, place: int) -> int:
        return checkers_on(after.state, owner, place) - checkers_on(before.state, owner, place)

    if gained(side, BAR) < 0:
        found.append("enters from the bar")
    if hits := gained(1 - side, BAR):
        found.append("hits a lone checker" if hits == 1 else f"hits {hits} lone checkers")
    made = [
        f"the {point}-point"
        for point in range(OFF + 1, BAR)
        if checkers_on(before.state, side, point) < 2 <= checkers_on(after.state, side, point)
    ]
    if made:
        found.append(f"makes {listed(made)}")
    if off := gained(side, OFF):
        found.append("bears off a checker" if off == 1 else f"bears off {off} checkers")
    return found


COMMENTARY = Commentary(
    effects,
    terms={
        "chance of winning": ("a better chance of winning", "a worse chance of winning"),
        "race": ("a better place in the race", "a worse place in the race"),
        "lead in pips": ("a bigger lead in the race", "a smaller lead in the race"),
        "blots": ("less risk of being hit", "more risk of being hit"),
        "points": ("better points", "worse points"),
        "primes": ("a stronger blockade", "a weaker blockade"),
        "anchors": ("better-placed back checkers", "worse-placed back checkers"),
        "bar": ("less trouble on the bar", "more trouble on the bar"),
        "wastage": ("fewer pips wasted in bearing off", "more pips wasted in bearing off"),
    },
)
