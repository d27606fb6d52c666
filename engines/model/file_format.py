"""What a game supplies so that its games can be read and written as PGN, PDN or a format like them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from engines.model.game import GameDefinition, Position

UNKNOWN = "?"  # the value of a tag that is not known
FIRST_WINS, SECOND_WINS, DRAWN, UNFINISHED = "1-0", "0-1", "1/2-1/2", "*"
FORFEITED = "0-0"  # by both sides


class GameFileFormat(ABC):
    """A game that has one names it `FILE_FORMAT` in `games/<name>/file_format.py`."""

    name: ClassVar[str]  # "PGN"; in lower case it is the files' suffix
    move_shape: ClassVar[re.Pattern[str]]  # these two tell its files from another format's
    position_shape: ClassVar[re.Pattern[str]]
    own_tags: ClassVar[Mapping[str, str]] = {}  # that every game is written with
    start_tags: ClassVar[tuple[str, ...]] = ("SetUp", "FEN")  # that describe where a game begins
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

    def read_start(self, tags: Mapping[str, str]) -> Position:
        return self.game.read_position(tags.get("FEN", ""))

    def write_start(self, position: Position) -> dict[str, str]:
        """The tags for a game that does not begin at the usual position."""
        return {"SetUp": "1", "FEN": position.text}

    def read_move(self, position: Position, word: str) -> int:
        return self.game.read_move(position, word)

    def is_named_by(self, tags: Mapping[str, str]) -> bool:
        """Whether one of the tags is used only by this format."""
        return bool(self.own_tags.keys() & tags.keys())

    def recognises(self, tags: Mapping[str, str], main_line: list[str]) -> bool:
        """Whether a game's start position, or else one of its first moves, looks like this format's."""
        if "FEN" in tags:
            return bool(self.position_shape.search(tags["FEN"][:200]))
        words = self.game.split_moves(" ".join(main_line).lstrip()[:40])
        return any(self.move_shape.match(word) for word in words[:2])

    def refusal(self, tags: Mapping[str, str]) -> str:
        variant = self.other_variant(tags)
        return variant and f"it is {variant}, a variant that Plyscope does not play"

    def names(self, tags: Mapping[str, str]) -> tuple[str, ...]:
        """The players' names, by seat. The tags for the players are named after the sides."""
        names = (tags.get(side, "").strip() for side in self.game.sides)
        return tuple("" if name == UNKNOWN else name for name in names)

    @property
    def derived_tags(self) -> tuple[str, ...]:
        """The tags that a `SavedGame` keeps in fields of their own, and so not among its `tags`."""
        return (*self.game.sides, "Result", *self.start_tags)


def file_format_for(game: GameDefinition) -> GameFileFormat | None:
    """The format in which other programs store this game, if there is one."""
    module = game.optional_module("file_format")
    return module.FILE_FORMAT if module else None
