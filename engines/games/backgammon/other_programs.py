"""Positions as GNU Backgammon and eXtreme Gammon copy them. Their cube, score and colours are not used."""

import re
from base64 import b64decode

from engines.errors import UnreadableError, quoted
from engines.games.backgammon.board import BAR, NOT_ROLLED, new_state
from engines.games.backgammon.position_id import ID_PATTERN, check_counts, write_id

# As GNU Backgammon prints them, each after its label, or copies them, with a colon between.
BOTH_IDS = re.compile(
    rf"(?:^|(?i:id)\W{{0,9}})({ID_PATTERN})(?:==)?"
    r"(?: ?: ?| (?=\S{12}$)|.{0,200}?(?i:match[ _-]?id)\W{0,9}?)"
    r"([A-Za-z0-9+/]{12})(?![\w+/]| [1-6][ ,-]?[1-6]$)"
)
MATCH_ID_FIRST = re.compile(
    rf"(?i:match[ _-]?id)\W{{0,9}}?([A-Za-z0-9+/]{{12}})\W{{1,20}}"
    rf"(?i:position[ _-]?id)\W{{0,9}}({ID_PATTERN})"
)
DICE_IN_MATCH_ID = (15, 18)  # where the three bits of each begin
ANY_XGID = re.compile(r"(?i:xgid) ?[=:] ?(\S*)|^([-a-pA-P]{26}:\S*)")
# The board, the cube's value and owner, the turn and the dice. A letter for the dice is a cube action.
XGID = re.compile(r"([-a-o][-a-oA-O]{24}[-A-O]):\d+:-?[01]:(-?1):(00|[1-6]{2}|[DBR]{1,2})(?::.*)?")


def as_id_and_dice(text: str) -> str:
    """In our own notation. A text in neither program's form is returned as it is."""
    pairs = BOTH_IDS.findall(text) or [ids[::-1] for ids in MATCH_ID_FIRST.findall(text)]
    found = {_from_match_id(*ids) for ids in pairs}
    found = found or {_from_xgid(labelled or bare) for labelled, bare in ANY_XGID.findall(text)}
    if len(found) > 1:
        raise UnreadableError("the text holds more than one position")
    return found.pop() if found else text


def _from_match_id(position_id: str, match_id: str) -> str:
    bits = int.from_bytes(b64decode(match_id), "little")
    dice = "".join(str(bits >> start & 7) for start in DICE_IN_MATCH_ID)
    return position_id if dice == "00" else f"{position_id} {dice}"


def _from_xgid(text: str) -> str:
    """The board runs from the upper player's bar, over the lower player's points, to that player's bar."""
    fields = XGID.fullmatch(text)
    if not fields:
        raise UnreadableError(
            f"{quoted(text)} is not an XGID: it needs 26 places for the board, "
            "and then the cube, its owner, the turn and the dice, with colons between"
        )
    board, turn, dice = fields.groups()
    lower = [ord(mark) - ord("A") + 1 if mark.isupper() else 0 for mark in board[1:]]
    upper = [ord(mark) - ord("a") + 1 if mark.islower() else 0 for mark in reversed(board[:BAR])]
    on_roll, waiting = (lower, upper) if turn == "1" else (upper, lower)
    check_counts(on_roll, waiting)
    position_id = write_id(new_state(on_roll, waiting, NOT_ROLLED))
    return f"{position_id} {dice}" if dice.isdigit() and dice != "00" else position_id
