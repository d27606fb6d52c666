"""What a chess player would say of a move."""

from engines.games.chess.board import KING, PAWN, promotion_of
from engines.games.chess.pieces import KIND_NAMES
from engines.games.chess.rules import must_respond
from engines.model.commentary import Commentary
from engines.model.game import Position


def effects(before: Position, after: Position) -> list[str]:
    assert after.last_move is not None
    captured = before.state[after.to_move] & ~after.state[after.to_move]
    found = ["gets out of check"] if must_respond(before.state) else []
    if after.last_move_name.startswith("O-O"):
        found.append("castles")
    found += [f"takes a {KIND_NAMES[kind]}" for kind in range(PAWN, KING) if captured & before.state[kind]]
    if kind := promotion_of(after.last_move):
        found.append(f"promotes to a {KIND_NAMES[kind]}")
    if must_respond(after.state):
        found.append("gives check")
    return found


COMMENTARY = Commentary(
    effects,
    terms={
        "material": ("more material", "less material"),
        "placement": ("better-placed pieces", "worse-placed pieces"),
        "activity": ("more active pieces", "less active pieces"),
        "threats": ("more threats", "fewer threats"),
        "pawns": ("better pawns", "worse pawns"),  # their structure or, by material alone, their number
        "king safety": ("a safer king or a stronger attack", "a less safe king or a weaker attack"),
        "mating": ("better chances to mate", "worse chances to mate"),
    }
    | {f"{name}s": (f"more {name}s", f"fewer {name}s") for kind, name in KIND_NAMES.items() if kind != PAWN},
)
