"""Playing a game: each side's player moves in turn."""

from engines.algorithms.base import Player, Search
from engines.catalog import player_named
from engines.errors import PlayerFileError, PluginError
from gameui.controller.modes.mode import Mode
from gameui.controller.play.example_search import can_give_example
from gameui.controller.play.picker import is_forced_pass
from gameui.controller.play.results import resigner_at

PASS_SECONDS = 1.6  # long enough to read that there is no move


class PlayMode(Mode):
    gives_examples = False  # the window turns this on once its first frame is drawn
    untrained: PlayerFileError | None = None  # why the side to move has nothing to play from
    _waited_to_pass = 0.0

    @property
    def must_pass(self) -> bool:
        return self.awaits_person and is_forced_pass(self.tree.position)

    @property
    def busy(self) -> bool:
        thinking = self.searches.thinking
        is_due = self._is_ai_to_move and (thinking is None or thinking.has_answer)
        return super().busy or self.must_pass or is_due

    @property
    def can_hint(self) -> bool:
        return self.awaits_person and not (self.searches.wants_hint or self.is_thinking)

    def hint(self) -> None:
        if self.can_hint:
            self.show_search(player_named("human", self.tree.game), is_hint=True)

    def toggle_pause(self) -> None:
        self.paused = not self.paused and not self.games.current.has_human
        self.notices.drop_news()
        if not self.paused:
            self.look_back(None)
        must_toggle = self.explorer.playback.playing if self.paused else self.explorer.is_held
        if self.searches.thinking and must_toggle:
            self.explorer.play_or_pause()

    def swap_sides(self) -> None:
        """The two players change seats, and the game goes on from where it stands."""
        self.games.current.swap_sides()
        self._begin_turn()

    @property
    def _is_ai_to_move(self) -> bool:
        """Whether it is an AI's turn, and nothing holds the game."""
        mover, is_held = self.mover, self.paused or self.is_halted or self.untrained or self.tree.cursor.turn
        return mover is not None and not mover.is_human and not is_held

    @property
    def mover(self) -> Player | None:
        return None if self._is_resigned else super().mover

    # Resigning, which Undo takes back

    @property
    def _is_resigned(self) -> bool:
        return resigner_at(self.tree.line.end) is not None

    @property
    def can_resign(self) -> bool:
        game = self.games.current
        has_begun = bool(self.tree.turns)
        return has_begun and game.has_human and len(game.players) == 2 and self.mover is not None

    def resign(self) -> None:
        """For the person to move or, while the computer thinks, for the person who waits."""
        if self.can_resign:
            side = self.tree.position.to_move
            self.tree.resign(side if self._player_to_move().is_human else 1 - side)
            self._begin_turn()

    @property
    def can_undo(self) -> bool:
        return self._is_resigned or super().can_undo

    @property
    def can_redo(self) -> bool:
        return super().can_redo and not self._is_resigned

    def undo(self) -> None:
        if self._is_resigned:
            self.tree.state_result(None)
            self._begin_turn()
        else:
            super().undo()

    def _add_move(self, move: int) -> None:
        self._keep_stated_result()
        super()._add_move(move)

    def _keep_stated_result(self) -> None:
        """Play goes on from a file's finished game in a variation, which repeats the last move."""
        if (last := self.tree.last_turn) and last.result:
            self.tree.go_to(last.repeated())

    def _player_to_move(self) -> Player:
        return self.games.current.players[self.tree.position.to_move]

    def _advance(self, seconds: float, may_move: bool) -> None:
        self.searches.show_example(self._example_player(), self.tree.position)
        if may_move and self._is_ai_to_move:
            if self.searches.thinking is None:
                self._start_thinking()
            elif self.searches.thinking.is_due_after(seconds):
                self._play_answer(self.searches.thinking.search)
        elif may_move and self.must_pass:
            self._waited_to_pass += seconds
            if self._waited_to_pass >= PASS_SECONDS:
                self.play(self.tree.position.moves[0])

    def _example_player(self) -> Player | None:
        """Whose search to show while a person is to move and no other search has been made."""
        is_wanted = self.gives_examples and self.awaits_person and not self.searches.thinking
        if not is_wanted:
            return None
        return next(filter(can_give_example, self.games.current.players), None)

    def _start_thinking(self) -> None:
        player, position = self._player_to_move(), self.tree.position
        self.searches.think(player.search_in_game(position, self._new_seed(), self.searches.kernels))
        self.notices.drop_news()

    def _play_answer(self, search: Search) -> None:
        assert search.decision is not None
        try:
            self._keep_stated_result()
            turn = self.tree.play(search.decision.move)
        except PluginError as error:
            self._halt(str(error))
            return
        self.searches.finish_thinking(turn)
        unread = self.notices.error  # the person has done nothing since, and may not have seen it
        self._begin_turn()
        self.notices.current = self.notices.current or unread

    def _begin_turn(self) -> None:
        self._waited_to_pass, self.untrained = 0.0, None
        super()._begin_turn()
        self.games.current.score.follow(self.tree.line.end, self.games.current.players)

    def _search_failed(self, error: BaseException, message: str) -> None:
        if self._player_to_move().is_human:  # it was only a hint
            super()._search_failed(error, message)
        elif isinstance(error, PlayerFileError):
            self._begin_turn()
            self.untrained = error
        elif isinstance(error, PluginError):
            self.explorer.show(None)
            self._halt(message)
        else:
            self.tree.play(self._seeds.choice(self.tree.position.moves))
            super()._search_failed(error, f"A random move was played, because {message}")
