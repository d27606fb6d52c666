"""What every mode can do with the game on the board: enter moves, search, undo and look back."""

from abc import ABC, abstractmethod
from random import Random

from engines.algorithms.base import Player
from engines.catalog import able_to_search, player_named
from engines.errors import IllegalError, PluginError, describe_error
from engines.model.game_tree import Cursor, GameTree, Stage, Turn
from gameui.controller.play.notices import Notices, as_sentence
from gameui.controller.play.open_games import OpenGames
from gameui.controller.play.picker import Picker
from gameui.controller.play.searches import Searches


class Mode(ABC):
    """A mode makes every change to the current game's tree. Each change ends in `_begin_turn`.

    A subclass says who is to move, and what happens by itself as time passes.
    """

    def __init__(self, games: OpenGames, searches: Searches, notices: Notices, seeds: Random) -> None:
        self.games, self.searches, self.notices, self._seeds = games, searches, notices, seeds
        self.explorer = searches.explorer
        self.picker = Picker(self.tree.position)
        self.paused = False
        self.is_halted = False  # a plug-in failed, and the game waits here until it is tried again

    @abstractmethod
    def _player_to_move(self) -> Player: ...

    @abstractmethod
    def _advance(self, seconds: float, may_move: bool) -> None:
        """Do whatever is due without being asked."""

    @property
    def tree(self) -> GameTree:
        return self.games.current.tree

    @property
    def mover(self) -> Player | None:
        """The player to move, or None if the game is over."""
        return None if self.tree.position.is_over else self._player_to_move()

    @property
    def awaits_person(self) -> bool:
        mover = self.mover
        return mover is not None and mover.is_human and not (self.tree.cursor.turn or self.is_halted)

    @property
    def is_thinking(self) -> bool:
        """Whether a move or a hint is being searched for, or its search is still being shown."""
        thinking = self.searches.thinking
        return thinking is not None and not (self.awaits_person and thinking.has_answer)

    @property
    def busy(self) -> bool:
        """Whether anything is going to change without being asked."""
        return self.searches.busy

    def enter(self, paused: bool = False) -> None:
        """Take over the current game, which has just been put on the board."""
        self.paused = paused
        self.searches.past.free_latest()
        self._begin_turn()

    def update(self, seconds: float, may_move: bool) -> None:
        thinking = self.searches.thinking
        if thinking and (error := thinking.task.error):
            self._search_failed(error, f"{thinking.search.player.title} failed: {describe_error(error)}")
        self.searches.update()
        self._advance(seconds, may_move)

    def set_player(self, seat: int, player: Player) -> None:
        self.games.current.set_player(seat, player)
        self.paused = self.paused and not self.games.current.has_human
        if self._is_in_use(seat):
            self._begin_turn()
        self.searches.warm_up(self.games.current.players)

    # A person's move

    def click(self, square: int) -> None:
        if not self.awaits_person:
            return
        try:
            move = self.picker.click(square)
        except IllegalError as error:
            self.notices.refuse(as_sentence(error))
            return
        self.notices.clear()
        if move is not None:
            self.play(move)

    def play(self, move: int) -> None:
        try:
            self._add_move(move)
        except PluginError as error:
            self.picker = Picker(self.tree.position)
            self.notices.report(error)
        else:
            self._begin_turn()

    def take_back(self) -> None:
        """Drop the selection, return from looking back, or undo one step of a move that is being entered."""
        self.notices.clear()
        if self.explorer.selected and not self.picker.clicks:
            self.explorer.select(())
        elif self.tree.cursor.turn:
            self.look_back(None)
        else:
            self.picker.take_back()

    # Searching

    def show_search(self, player: Player, seed: int | None = None, is_hint: bool = False) -> None:
        """Search the position on a person's turn, without making the move. A person asks the adviser."""
        if self.awaits_person:
            self.searches.cancel()
            self.notices.clear()
            if player.is_human:
                player = player_named(self.tree.game.adviser, self.tree.game)
            player = able_to_search(self.tree.position, player)
            seed = self._new_seed() if seed is None else seed
            self.searches.think(player.search(self.tree.position, seed, self.searches.kernels), is_hint)

    def move_now(self) -> None:
        """Cut short the search, and the showing of it. After a plug-in has failed, try again."""
        if self.is_halted:
            self._begin_turn()
        elif thinking := self.searches.thinking:
            self.look_back(None)
            thinking.hurry()

    # Undo and redo

    @property
    def can_undo(self) -> bool:
        return bool(self.picker.clicks) or self.games.current.can_undo

    @property
    def can_redo(self) -> bool:
        return self.tree.can_redo

    def undo(self) -> None:
        if self.picker.clicks:
            self.take_back()
        elif self.games.current.can_undo:
            self.games.current.undo()
            self._after_undo_or_redo()

    def redo(self) -> None:
        if self.can_redo:
            self.games.current.redo()
            self._after_undo_or_redo()

    def _after_undo_or_redo(self) -> None:
        self.paused = not self.games.current.has_human  # or the AI would at once play the move again
        self._begin_turn()

    # Looking back, during which no move is made

    def look_back(self, turn: Turn | None) -> None:
        """Show an earlier turn and its tree. None returns to the game."""
        tree = self.tree
        # The board and the explorer already show the last move, if a search chose it and none has begun.
        if turn is None or (turn is tree.last_turn and turn.search and not self.searches.thinking):
            self._move_cursor(Cursor(tree.line.end))
        else:
            self._move_cursor(tree.cursor if turn is tree.cursor.turn else Cursor(turn, Stage.AFTER_MOVE))

    def go_to(self, cursor: Cursor | None) -> None:
        """Show this place in the game, in place of any preview. None changes nothing."""
        if cursor:
            self.searches.preview.dismiss()
            self._move_cursor(cursor)

    def _move_cursor(self, cursor: Cursor) -> None:
        if not (cursor.turn or self.tree.cursor.turn):
            return
        self.tree.cursor = cursor
        if not self.is_halted:
            self.notices.clear()
        if cursor.turn:
            self.searches.show_tree_of(cursor.turn)
        else:
            self.searches.show_latest(self.tree.turns)

    # What subclasses build on

    def _begin_turn(self) -> None:
        """Start afresh where the game stands: the position has changed, or its player has."""
        position = self.tree.position
        self.searches.cancel()
        self.searches.preview.dismiss()
        self.notices.clear()
        self.tree.cursor, self.picker = Cursor(self.tree.line.end), Picker(position)
        self.is_halted = False
        try:
            # A plug-in is asked only once for its moves and their names, so if it fails, it does so here.
            for move in position.moves if position.game.is_plugin else ():
                position.game.write_move(position, move)
        except PluginError as error:
            self._halt(str(error))
        self._show_search_of_turn()

    def _add_move(self, move: int) -> None:
        self.tree.play(move)

    def _show_search_of_turn(self) -> None:
        self.searches.show_latest(self.tree.turns)

    def _is_in_use(self, seat: int) -> bool:
        """Whether a change of this seat's player must start the turn again."""
        return seat == self.tree.position.to_move

    def _search_failed(self, error: BaseException, message: str) -> None:
        self._begin_turn()
        self.notices.alert(message)

    def _halt(self, reason: str) -> None:
        self.searches.cancel()
        self.is_halted = True
        self.notices.alert(f"{reason.rstrip('.')}. Move now (M) tries again.")

    def _new_seed(self) -> int:
        return self._seeds.getrandbits(31)
