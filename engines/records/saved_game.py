"""One game as a file holds it, whatever the file's format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import takewhile

from engines.inspection.score import Bound
from engines.model.game import GameDefinition, Position
from engines.model.game_tree import StatedResult, Verdict
from engines.rules import CHANCE

MAX_SAVED_PLIES = 20_000  # in any format; the longest chess game that the rules allow has under 18,000
MAX_TREE_PLIES = 100_000  # with those of the variations
LENGTH_LIMITS = f"{MAX_SAVED_PLIES:,} moves and rolls in a line, and {MAX_TREE_PLIES:,} with its variations"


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
    value: float | None = None  # the advantage that it expected from its move; see advantage.py
    bound: Bound = Bound.EXACT


@dataclass(frozen=True)
class Notes:
    """All that a node of the game tree holds, besides its move. The root has only the first two."""

    comment: str = ""
    result: StatedResult | None = None
    starting_comment: str = ""
    nags: frozenset[int] = frozenset()
    verdict: Verdict | None = None
    search: SavedSearch | None = None


NO_NOTES = Notes()


@dataclass(frozen=True)
class SavedVariation:
    """Lines have numbers: 0 is the main line, and 1 is the first of a game's `variations`."""

    parent: int  # the line that it branches off, which is an earlier one
    depth: int  # how many turns of the game come before its first; rolls are not turns
    end: Position
    notes: Mapping[int, Notes] = field(default_factory=dict)  # by depth


@dataclass(frozen=True)
class SavedCursor:
    """The move that is being looked back at."""

    line: int
    depth: int
    is_before_move: bool = False


@dataclass(frozen=True)
class SavedAnalysis:
    """The position that was on the analysis board."""

    line: int
    depth: int
    player: str = ""  # who was searching, as `spec_text` writes it, if a person had chosen


@dataclass(frozen=True)
class SavedGame:
    """A format fills in what it has, and writes what it has room for. See saved_tree.py for the tree."""

    position: Position  # where the game stands
    furthest: Position | None = None  # the end of the main line, if that is not `position`
    names: tuple[str, ...] = ()  # of the players, by seat; "" where one is not known
    players: tuple[str, ...] = ()  # by seat, as `spec_text` writes them; empty for an imported game
    dice_seed: int = 0
    notes: Mapping[int, Notes] = field(default_factory=dict)  # of the main line, by depth; 0 is the root
    result: str = ""  # the main line's as it is stated, such as "1-0"; a resignation is not on the board
    tags: Mapping[str, str] = field(default_factory=dict)  # any others, such as PGN's Event and Date
    notices: tuple[str, ...] = ()  # what was doubtful in the file, each with its place; never written
    repeated_tags: tuple[tuple[str, str], ...] = ()  # further values of `tags`, each with its name
    variations: tuple[SavedVariation, ...] = ()
    line: int = 0  # the number of the line that Redo follows; `position` is on it
    cursor: SavedCursor | None = None
    analysis: SavedAnalysis | None = None
    seat_names: tuple[str, ...] = ()  # of the present players, if one has taken over from another

    @property
    def game(self) -> GameDefinition:
        return self.position.game

    @property
    def end(self) -> Position:
        """The end of the main line. Its lineage is the game."""
        return self.furthest or self.position

    @property
    def is_annotated(self) -> bool:
        """Whether it has variations, comments or marks."""
        notes = self.notes.values()
        return bool(self.variations) or any(
            each.comment or each.starting_comment or each.nags for each in notes
        )

    @property
    def is_too_long(self) -> bool:
        """Whether a file of it would be refused."""
        plies: dict[Position, int] = {}  # from the start, for each position in the tree
        for end in (self.end, *(variation.end for variation in self.variations)):
            for position in reversed([*takewhile(lambda each: each not in plies, end.ancestry())]):
                plies[position] = plies[position.previous] + 1 if position.previous else 0
        return max(plies.values()) > MAX_SAVED_PLIES or len(plies) - 1 > MAX_TREE_PLIES

    @property
    def is_empty(self) -> bool:
        """Whether it is the usual start, with at most the first roll."""
        is_at_start = turns_to(self.end) == 0 and self.end.lineage()[0].state == self.game.start_state
        return is_at_start and not self.is_annotated


def follows_a_turn(position: Position) -> bool:
    """Whether a player's move led to it, and not a roll."""
    return position.previous is not None and position.previous.to_move != CHANCE


def turns_to(position: Position) -> int:
    return sum(map(follows_a_turn, position.ancestry()))
