"""What a checkers player would say of a move."""

from engines.games.checkers.rules import KINGS, pieces_of
from engines.model.commentary import Commentary
from engines.model.game import Position


def kings_of(position: Position, side: int) -> int:
    return (pieces_of(position.state, side) & position.state[KINGS]).bit_count()


def effects(before: Position, after: Position) -> list[str]:
    side, found = before.to_move, []
    if taken := (pieces_of(before.state, 1 - side) & ~pieces_of(after.state, 1 - side)).bit_count():
        found.append("captures a piece" if taken == 1 else f"captures {taken} pieces")
    if kings_of(after, side) > kings_of(before, side):
        found.append("crowns a king")
    return found


COMMENTARY = Commentary(
    effects,
    terms={
        "men": ("more men", "fewer men"),
        "kings": ("more kings", "fewer kings"),
        "men and kings": ("more material", "less material"),
        "home row": ("a better-guarded home row", "a more open home row"),
        "good squares": ("better-placed pieces", "worse-placed pieces"),
        "crowning": ("the better of the race for kings", "the worse of the race for kings"),
        "safe moves": ("more safe moves", "fewer safe moves"),
        "capture due": ("more captures to make", "fewer captures to make"),
        "pressing": ("more pressure on the other side", "less pressure on the other side"),
        "known win": ("a better ending of kings", "a worse ending of kings"),
    },
)
