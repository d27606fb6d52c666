"""The interface of a game's board. A view is told which moves are legal, and knows no rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from pygame import Rect, Surface

from engines.model.game import Position
from engines.rules import CHANCE
from gameui.render import colours
from gameui.render.canvas import Canvas, Point
from gameui.render.sounds import Cue, Sound

if TYPE_CHECKING:  # the first frame does not need it
    from engines.model.editing import Draft, Piece

MAX_NUMBERED_MOVES = 9  # more would hide the position

KeyBinding = tuple[str, str, Mapping[str, Callable[[], object]]]  # label, purpose, and actions by key name


@dataclass(frozen=True)
class Rating:
    """A search's result for one root move."""

    move: int
    text: str
    strength: float | None  # what `text` says, as a height from 0 to 1; None for a bound, which has none
    best: bool
    fully_checked: bool = True
    is_listed: bool = False  # it begins one of the lines that a person asked for
    prior: float | None = None  # a network's first guess. `strength` is then on the scale of `prior_height`
    prior_height: float = 0

    @property
    def label(self) -> str:
        """The text, or "?" for a mere bound, which would be mistaken for a value."""
        return self.text if self.fully_checked or self.best else "?"


@dataclass(frozen=True)
class Scene:
    """All that a board shows at one moment."""

    position: Position
    flipped: bool = False  # the second player's side is at the bottom

    # The animation of the move (and then the dice) that led to `position`.
    progress: float = 1.0
    entered: tuple[int, ...] = ()  # a person's clicks that made it, of which all but the last have been seen
    dropped: bool = False  # its last step was a drag, so even that has been seen
    ply_by_ply: bool = False  # a roll is shown alone, since the move before it had a scene of its own

    # A person's move, as far as it has been entered.
    clicks: tuple[int, ...] = ()
    click_progress: float = 1.0  # of the animation of the last click
    targets: frozenset[int] = frozenset()  # the squares that may be clicked next
    hovered: int | None = None
    dragged_to: Point | None = None  # where the mouse holds the piece from `clicks[-1]`
    hint: int | None = None  # a move

    marked: tuple[frozenset[int], frozenset[int]] = (frozenset(), frozenset())  # as in `Term.cells`
    ratings: tuple[Rating, ...] = ()  # best first
    ratings_are_past: bool = False  # they are for the move just made, and not for the next one
    line: tuple[int, ...] = ()  # the best line from `position`, to be drawn as numbered moves

    def numbered_line(self) -> Iterator[tuple[int, int, Position]]:
        """For each move of `line`: its number, its side, and the position after it. It ends at a roll."""
        position = self.position
        for number, move in enumerate(self.line[:MAX_NUMBERED_MOVES], 1):
            if (side := position.to_move) == CHANCE:
                return
            position = position.after(move)
            yield number, side, position


class BoardView(ABC):
    instruction: ClassVar[str]  # how to make a move
    keys: ClassVar[tuple[str, str]] = ("", "")  # the characters that click squares 0, 1 …, and their help
    side_colours: Any = colours.SideColours(colours.FIXED.RED, colours.FIXED.YELLOW)  # as text, on a panel
    branch_colours: Any = colours.branch_colours(colours.FIXED.RED, colours.FIXED.YELLOW)  # of lines
    mini_size: tuple[int, int]  # in points
    can_flip: ClassVar[bool] = False
    keeps_ratings: ClassVar[bool] = True  # whether they still make sense once the move is made
    unchecked_key: ClassVar[str] = "? = not fully checked: no better, maybe far worse"
    seconds_between_ratings: ClassVar[float] = 0  # arrows must not flicker while a search runs
    takes_turns: ClassVar[bool] = True  # two players alternate, so their moves can be listed in pairs

    @property
    def own_state(self) -> object:
        """Whatever `draw` depends on besides the scene. The board is redrawn only if either changes."""
        return None

    def colour_of(self, player: int | None) -> str:
        """A side's colour as text; grey for chance, and for nobody."""
        return colours.MUTED if player is None or player == CHANCE else str(self.side_colours[player])

    def paint_of(self, player: int | None) -> str:
        """A side's colour as a filled shape, which stays yellow in a light theme where text cannot."""
        return colours.MUTED if player is None or player == CHANCE else str(self.branch_colours[player])

    def instruction_for(self, scene: Scene) -> str:
        return self.instruction

    def caption_for(self, scene: Scene) -> str:
        """A line under the board, for when nothing else is there."""
        return ""

    def click_seconds(self, scene: Scene) -> float:
        """How long `scene.click_progress` takes to go from 0 to 1."""
        return 0

    def sounds(self, scene: Scene) -> list[Cue]:
        """What is heard while `scene.progress` goes from 0 to 1."""
        before = scene.position.previous
        return [
            (self.animation_seconds(scene), Sound.DICE if before and before.to_move == CHANCE else Sound.MOVE)
        ]

    def shortcuts(self, scene: Callable[[], Scene], click: Callable[[int], None]) -> list[KeyBinding]:
        """For a board whose squares change from move to move, so that `keys` cannot list them."""
        return []

    def scroll(self, notches: int) -> None:
        """The mouse wheel was turned over the board."""
        return

    @abstractmethod
    def draw(self, canvas: Canvas, area: Rect, scene: Scene) -> None: ...

    @abstractmethod
    def square_at(self, area: Rect, scene: Scene, point: Point) -> int | None:
        """A square is whatever can be clicked: a cell, a column, or a button that the view draws."""

    @abstractmethod
    def animation_seconds(self, scene: Scene) -> float:
        """How long `scene.progress` takes to go from 0 to 1."""

    @abstractmethod
    def mini(self, position: Position, size: tuple[int, int], flipped: bool = False) -> Surface:
        """A small picture for a card, no bigger than `size`, with the last move marked."""

    @abstractmethod
    def token(self, side: int, size: int) -> Surface:
        """The piece that stands for a side."""


class EditableBoardView(BoardView):
    """A board on which positions can be set up. A draft may be illegal, so no rule is asked about it."""

    @abstractmethod
    def draft_squares(self, area: Rect, flipped: bool) -> dict[int, Rect]:
        """Where each of the editor's squares is. Those of one row have the same top."""

    @abstractmethod
    def draw_draft(self, canvas: Canvas, area: Rect, flipped: bool, draft: "Draft") -> None: ...

    def draft_piece(self, piece: "Piece", size: int) -> Surface:
        return self.token(piece.side, size)
