"""A game in progress in the window: its moves, its players and where it came from."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from engines.algorithms.base import Player, spec_text
from engines.algorithms.options import LONGEST_NAME
from engines.catalog import player_named
from engines.model.game import GameDefinition, Position
from engines.model.game_tree import Cursor, GameTree, Line, Turn
from engines.records.saved_game import SavedGame
from gameui.controller.play.edits import EditHistory
from gameui.controller.play.picker import is_forced_pass
from gameui.controller.play.results import RunningScore
from gameui.showable import showable


@dataclass(frozen=True)
class Mover:
    """Who made a move."""

    name: str
    spec: str


@dataclass(frozen=True)
class PlaceInGame:
    """Where a game stood when the analysis board took over its tree."""

    line: Line
    cursor: Cursor
    was_paused: bool = False
    is_other_start: bool = False  # it is a side game, made only to analyse another opening roll


@dataclass(eq=False, repr=False)
class OpenGame:
    """A side game is one that is played while the user's own game waits: one from the lab, say."""

    tree: GameTree
    players: list[Player]
    main_game: OpenGame | None = None  # for a side game: the one that waits
    return_to: GameDefinition | None = None  # for a side game: what was on the board when it began
    origin: SavedGame | None = None  # what it was opened from
    saved_cursor: Cursor | None = None  # the move that was being looked at, until it is shown again
    saved_as: list[SavedGame] = field(default_factory=list)  # what Save has written in this run
    earlier_movers: dict[Turn, Mover] = field(default_factory=dict)  # who have since given up their seats
    supplied: Position | None = None  # if the program chose the position: a side game's, or a generated tree
    unread_text: str = ""  # typed over a textbook tree, and not yet a tree itself
    previous_tree: OpenGame | None = None  # the textbook tree that Undo brings back
    next_tree: OpenGame | None = None  # and the one that Redo does
    score: RunningScore = field(default_factory=RunningScore)
    edits: EditHistory = field(default_factory=EditHistory)
    place: PlaceInGame | None = None  # while it is being analysed
    analyst: Player | None = None  # who searches on the analysis board, if a person has chosen

    @property
    def game(self) -> GameDefinition:
        return self.tree.game

    @property
    def line(self) -> Line:
        """This game's moves, even while the analysis board is following another line of its tree."""
        return self.tree.within_tree(self.place.line) if self.place else self.tree.line

    @property
    def has_human(self) -> bool:
        return any(player.is_human for player in self.players)

    @property
    def is_untouched(self) -> bool:
        """Whether it is just as the program supplied it, with nobody's work in it."""
        return self.line.redo_end.position is self.supplied

    @property
    def has_imported_players(self) -> bool:
        """Whether the players are only names from a PGN or the like. A new game should not seat them."""
        is_imported = self.origin is not None and bool(self.origin.tags or not self.origin.players)
        return is_imported and all(player.is_human for player in self.players)

    @property
    def can_undo(self) -> bool:
        return any(self._undo_stops_at(turn.before) for turn in self.tree.turns)

    def undo(self) -> None:
        """Go back to a person's turn or, between AIs, by one move."""
        self.tree.undo()
        while not self._undo_stops_at(self.tree.position):
            self.tree.undo()

    def redo(self) -> None:
        self.tree.redo()
        while self.tree.can_redo and not self._undo_stops_at(self.tree.position):
            self.tree.redo()

    def _undo_stops_at(self, position: Position) -> bool:
        # Stopping where a person can only pass would be no use, since the game would at once go on.
        if not self.has_human:
            return True
        return self.players[position.to_move].is_human and not is_forced_pass(position)

    def set_player(self, seat: int, player: Player) -> None:
        """The moves so far stay credited to whoever made them. Giving a person a name changes no credit."""
        if not (player.is_human and self.players[seat] == player_named("human", self.game)):
            for turn in self.turns_of(seat):
                self.earlier_movers.setdefault(turn, self.seated(seat))
        self.players[seat] = player

    def swap_sides(self) -> None:
        for seat, player in enumerate(self.players[::-1]):
            self.set_player(seat, player)
        self.score.swap_sides()

    def turns_of(self, seat: int) -> list[Turn]:
        turns = self.line.all_turns if self.main_game else self.tree.root.main_line()
        return [turn for turn in turns if turn.before.to_move == seat]

    def movers_at(self, seat: int) -> list[Mover]:
        """Who made each of a side's moves or, if it has made none, who is to."""
        seated = self.seated(seat)
        return [self.earlier_movers.get(turn, seated) for turn in self.turns_of(seat)] or [seated]

    def seated(self, seat: int) -> Mover:
        """A file's name that was too long for its seat is kept in full, and no name stays no name."""
        player = self.players[seat]
        name = player.title
        if self.origin:
            in_file = self.origin.names[seat] if seat < len(self.origin.names) else ""
            is_nameless = not in_file and player == player_named("human", player.game)
            if is_nameless or shortened_name(in_file) == player.title:
                name = in_file
        return Mover(name, spec_text(player))


def shortened_name(name: str) -> str:
    """A name from a file, made fit for a seat."""
    return showable(re.sub(r"\s+", " ", name))[:LONGEST_NAME].strip()
