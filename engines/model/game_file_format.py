"""What a game supplies to have a file format of the family of PGN."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from engines.model.definition import GameDefinition
from engines.model.position import Position
from engines.records.pgn.text import FORFEITED, GameText

UNKNOWN = "?"


class GameFileFormat(ABC):
    name: ClassVar[str]  # "PGN"; in lower case it is the files' suffix
    move_shape: ClassVar[re.Pattern[str]]  # these two tell its files from another format's
    position_shape: ClassVar[re.Pattern[str]]
    own_tags: ClassVar[Mapping[str, str]] = {}  # that every game is written with
    null_moves: ClassVar[tuple[str, ...]] = ()  # the words for passing, in an analysis
    forfeit_ending: ClassVar[str] = FORFEITED  # what is written after the moves when both sides lose

    def __init__(self, game: GameDefinition) -> None:
        self.game = game

    @property
    def suffix(self) -> str:
        return f".{self.name.lower()}"

    @abstractmethod
    def other_variant(self, tags: Mapping[str, str]) -> str:
        """The name of the game that the tags announce, if it is not ours; otherwise ""."""

    @abstractmethod
    def write_moves(self, line: list[Position]) -> str:
        """The numbered moves that lead from the first of these positions to the last."""

    def read_start(self, text: str) -> Position:
        return self.game.read_position(text)

    def write_start(self, position: Position) -> str:
        return position.text

    def read_move(self, position: Position, word: str) -> int:
        return self.game.read_move(position, word)

    def is_announced(self, text: GameText) -> bool:
        return bool(self.own_tags.keys() & text.tags.keys())

    def recognises(self, text: GameText) -> bool:
        if "FEN" in text.tags:
            return bool(self.position_shape.search(text.tags["FEN"][:200]))
        words = self.game.split_moves(" ".join(text.main_line).lstrip()[:40])
        return any(self.move_shape.match(word) for word in words[:2])

    def refusal(self, tags: Mapping[str, str]) -> str:
        variant = self.other_variant(tags)
        return variant and f"it is {variant}, a variant that Plyscope does not play"

    def names(self, tags: Mapping[str, str]) -> tuple[str, ...]:
        """By seat. The tags for the players are named after the sides."""
        names = (tags.get(side, "").strip() for side in self.game.sides)
        return tuple("" if name == UNKNOWN else name for name in names)

    @property
    def derived_tags(self) -> tuple[str, ...]:
        """Those that a saved game holds in other ways."""
        return (*self.game.sides, "Result", "SetUp", "FEN")
