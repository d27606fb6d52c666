"""Setting a position up by hand. What is on the board meanwhile is a draft, and may be impossible."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple

from engines.model.game import GameDefinition, Position

TURN = "turn"  # the setting that holds the side to move, in a game where the pieces do not settle it


class Piece(NamedTuple):
    side: int
    kind: int = 0


@dataclass(frozen=True)
class Draft:
    """Not a state, so that no search can be given one. Only `Editor.position` makes it playable."""

    piles: Mapping[int, tuple[Piece, ...]] = field(default_factory=dict)  # by square, and never empty
    settings: Mapping[str, int] = field(default_factory=dict)

    @property
    def pieces(self) -> dict[int, Piece]:
        """What is on each occupied square, in the order they were filled."""
        return {square: pile[0] for square, pile in self.piles.items()}

    def squares_of(self, side: int) -> int:
        """As a set with one bit for each."""
        return sum(1 << square for square, piece in self.pieces.items() if piece.side == side)

    def with_pile(self, square: int, *pile: Piece) -> "Draft":
        piles = {**self.piles, square: pile}
        return replace(self, piles={square: pile for square, pile in piles.items() if pile})

    def with_setting(self, name: str, value: int) -> "Draft":
        return replace(self, settings={**self.settings, name: value})


@dataclass(frozen=True)
class Option:
    """Something to choose besides the pieces, such as a right to castle."""

    label: str
    tip: str
    is_on: bool
    outcome: Draft | None  # of choosing it; None while the pieces rule it out


class Editor(ABC):
    """The rules for setting up one game's positions. It is the `EDITOR` of `games/<name>/editing.py`."""

    game: GameDefinition
    squares: Sequence[int]
    palette: Mapping[Piece, str]  # with their names
    notation: ClassVar[str]  # what the text of a position is called
    advice: ClassVar[str]
    blank: ClassVar[Draft] = Draft()

    @abstractmethod
    def draft_of(self, position: Position) -> Draft: ...

    @abstractmethod
    def write(self, draft: Draft) -> str:
        """In the game's notation, even if it is impossible; or "" if the notation cannot hold it."""

    def position(self, draft: Draft) -> Position:
        """Raises InputError with the reason, unless the draft is legal."""
        return self.game.parse_position(self.write(draft))

    def read_impossible(self, text: str) -> Draft | None:
        """The draft of a readable but illegal position, so that the user can correct it by clicking."""
        return None

    def unwrap(self, text: str) -> str:
        """Extract the position from a link or a printout of another program."""
        return text

    def put(self, draft: Draft, square: int, piece: Piece) -> Draft:
        return draft.with_pile(square, piece)

    def erase(self, draft: Draft, square: int) -> Draft:
        """Take one piece off."""
        return draft.with_pile(square, *draft.piles.get(square, ())[1:])

    def options(self, draft: Draft) -> dict[str, list[Option]]:
        """Rows of options, by their titles. Every draft has the same rows and labels."""
        return {}

    def turn_options(self, draft: Draft) -> list[Option]:
        return [
            Option(name, f"{name} moves next", draft.settings[TURN] == side, draft.with_setting(TURN, side))
            for side, name in enumerate(self.game.sides)
        ]


def editor_for(game: GameDefinition) -> Editor | None:
    module = game.optional_module("editing")
    return module.EDITOR if module else None
