"""One game as a file holds it, whatever the file's format."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engines.inspection.score import Bound
from engines.model.game import GameDefinition, Position
from engines.rules import CHANCE

MAX_SAVED_PLIES = 20_000  # in any format; the longest chess game that the rules allow has under 18,000


@dataclass(frozen=True)
class SavedSearch:
    """How a move was chosen: enough to run the search again, and to tell whether it came out the same."""

    player: str  # as `spec_text` writes it
    seed: int
    steps: int
    nodes: int
    seconds: float = 0.0
    compiled: bool = False
    stopped_early: bool = False
    value: float | None = None  # its value for its move, as the game's chart shows that
    bound: Bound = Bound.EXACT


@dataclass(frozen=True)
class SavedGame:
    """A format fills in what it has, and writes what it has room for."""

    position: Position  # the one on the board; its lineage is the game
    furthest: Position | None = None  # if turns were undone: the end of them, which descends from `position`
    names: tuple[str, ...] = ()  # of the players, by seat; "" where one is not known
    players: tuple[str, ...] = ()  # by seat, as `spec_text` writes them; empty for an imported game
    dice_seed: int = 0
    searches: Mapping[int, SavedSearch] = field(default_factory=dict)  # by turn, from 0; rolls are not turns
    result: str = ""  # as the file states it, such as "1-0"; a resignation is not on the board
    tags: Mapping[str, str] = field(default_factory=dict)  # any others, such as PGN's Event and Date
    notices: tuple[str, ...] = ()  # what was doubtful in the file, each with its place; never written

    @property
    def game(self) -> GameDefinition:
        return self.position.game

    @property
    def is_too_long(self) -> bool:
        """Whether a file of it would be refused."""
        return len((self.furthest or self.position).lineage()) - 1 > MAX_SAVED_PLIES

    @property
    def is_empty(self) -> bool:
        """Whether it is the usual start, with at most the first roll."""
        start, *line = (self.furthest or self.position).lineage()
        rolls_only = all(each.previous and each.previous.to_move == CHANCE for each in line)
        return rolls_only and start.state == self.game.start_state
