"""Portable Draughts Notation, for English draughts. "1-0" is a win for Black, who moves first."""

import re
from collections.abc import Mapping
from typing import ClassVar

from engines.errors import UnreadableError, quoted
from engines.games.checkers.notation import GAME
from engines.games.checkers.rules import CLOCK_LIMIT, QUIET_PLIES
from engines.model.file_format import GameFileFormat
from engines.model.game import Position

ENGLISH = "21"
CLOCK_TAG = "HalfmoveClock"  # the plies since a capture or a man's move, for which PDN's FEN has no field
ORDINARY = re.compile(r"\??|standard|from position|checkers|(english|american)( draughts| checkers)?")
GAME_TYPES = {
    "20": "International draughts",
    "22": "Italian draughts",
    "23": "American pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti",
}


class Pdn(GameFileFormat):
    name = "PDN"
    move_shape = re.compile(r"0?[1-9]\d?[-–x×:]0?[1-9]", re.IGNORECASE)
    position_shape = re.compile(r"[BW] *: *[BW]", re.IGNORECASE)
    own_tags: ClassVar[Mapping[str, str]] = {"GameType": ENGLISH}
    start_tags = (*GameFileFormat.start_tags, CLOCK_TAG)

    def other_variant(self, tags: Mapping[str, str]) -> str:
        kind = tags.get("GameType", "").partition(",")[0].strip()
        if kind in GAME_TYPES:
            return f"{GAME_TYPES[kind]} (GameType {kind})"
        if kind != ENGLISH and not ORDINARY.fullmatch(kind.lower()):
            return f"GameType {quoted(kind)}"
        variant = tags.get("Variant", "").strip()
        return "" if ORDINARY.fullmatch(variant.lower()) else quoted(variant)

    def read_start(self, tags: Mapping[str, str]) -> Position:
        """Earlier releases wrote the clock in the FEN, as `:H7`, and that is still read."""
        start, clock = super().read_start(tags), tags.get(CLOCK_TAG, "").strip()
        if not clock:
            return start
        if not re.fullmatch("[0-9]{1,5}", clock):
            raise UnreadableError(f"its {CLOCK_TAG} tag must be a number of plies, not {quoted(clock)}")
        state = list(start.state)
        state[QUIET_PLIES] = min(int(clock), CLOCK_LIMIT)
        return Position(self.game, tuple(state), notices=start.notices)

    def write_start(self, position: Position) -> dict[str, str]:
        quiet_plies = position.state[QUIET_PLIES]
        return super().write_start(position) | ({CLOCK_TAG: str(quiet_plies)} if quiet_plies else {})


FILE_FORMAT = Pdn(GAME)
