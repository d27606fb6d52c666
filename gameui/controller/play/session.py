"""One sitting at the board: whose turn it is, who is thinking, and which tree is on show."""

from random import Random

from engines.algorithms.base import Player, Search
from engines.catalog import player_named
from engines.errors import IllegalError, PluginError
from engines.model.definition import GameDefinition
from engines.model.match import Turn
from engines.model.position import Position
from engines.runtime.kernels import BackgroundCompiler, KernelSupplier
from gameui.controller.explorer.explorer import Explorer
from gameui.controller.explorer.preview import Preview
from gameui.controller.play import undoing
from gameui.controller.play.archive import Archive
from gameui.controller.play.failures import Failures
from gameui.controller.play.notices import Notice, Notices, as_sentence
from gameui.controller.play.open_games import OpenGames, Table
from gameui.controller.play.picker import Picker, is_forced_pass
from gameui.controller.play.thinking import Thinking
from gameui.controller.review.review import Review
from gameui.controller.storage.autosave import Autosave
from gameui.controller.storage.saving import remember_mover

PASS_SECONDS = 1.6  # long enough to read that there is no move


class Session:
    def __init__(self, position: Position, players: list[Player], seed: int | None = None) -> None:
        self.explorer = Explorer()
        self.preview = Preview(self.explorer)
        self.archive = Archive(players)
        self.autosave: Autosave | None = None  # without one, nothing is stored
        self.review = Review(self)
        self.compiler = BackgroundCompiler()
        self.kernels: KernelSupplier = self.compiler.kernel
        self.paused = self.in_lesson = False
        self.own_games: list[GameDefinition] = []  # the plug-ins that have been on the board
        self.first_players = tuple(players)
        self.notices = Notices()
        self.looked_at: Turn | None = None  # an earlier turn that is on show in place of the game
        self._seeds = Random(seed)
        self.tables = OpenGames(self._seeds)
        self.failures = Failures(self, self._seeds)
        self.thinking: Thinking | None = None
        self._waited_to_pass = 0.0
        self._turned_round: set[GameDefinition] = set()
        self.picker = Picker(position)
        self._sit_at(self.tables.lay(position, players))

    @property
    def notice(self) -> Notice | None:
        return self.notices.current

    @property
    def game(self) -> GameDefinition:
        return self.match.game

    @property
    def mover(self) -> Player | None:
        position = self.match.position
        if position.is_over:
            return None
        return (
            player_named("human", self.game) if not self.game.is_playable else self.players[position.to_move]
        )

    @property
    def analyst_seat(self) -> int:
        """The seat whose player searches a game that is only studied."""
        return 1 if self.players[0].is_human else 0

    @property
    def has_human(self) -> bool:
        return any(player.is_human for player in self.players)

    @property
    def awaits_person(self) -> bool:
        is_theirs = self.mover is not None and self.mover.is_human
        return is_theirs and not (self.looked_at or self.failures.is_halted)

    @property
    def must_pass(self) -> bool:
        return self.awaits_person and is_forced_pass(self.match.position)

    @property
    def is_thinking(self) -> bool:
        """Whether a move or a hint is being searched for, or its search is still being shown."""
        return self.thinking is not None and not (self.awaits_person and self.thinking.has_answer)

    @property
    def is_searching(self) -> bool:
        """Whether that search is still running, whichever tree is on show."""
        return self.thinking is not None and not self.thinking.job.done

    @property
    def wants_hint(self) -> bool:
        return self.thinking is not None and self.thinking.is_hint

    @property
    def hint_move(self) -> int | None:
        decision = self.thinking.search.decision if self.thinking and self.wants_hint else None
        return decision.move if decision and self.awaits_person and not self.is_thinking else None

    @property
    def busy(self) -> bool:
        """Whether anything is going to change without being asked."""
        if self.review.is_running or (self.autosave and self.autosave.busy):
            return True
        if self.explorer.busy or self.archive.job or self.must_pass or self.is_searching:
            return True
        if self.mover is None or self.mover.is_human or self._is_held:
            return False
        return self.thinking is None or self.thinking.has_answer

    @property
    def _is_held(self) -> bool:
        return bool(self.paused or self.looked_at or self.failures.hold_the_game)

    def update(self, seconds: float, may_move: bool = True) -> None:
        """Call once a frame. The computer waits until `may_move`: for a disc to land, say."""
        self.failures.collect()
        if self.thinking:
            self.thinking.switch_to_compiled(self.compiler, self.kernels)
        if turn := self.archive.turn_to_restart(self.compiler):
            self._show_tree_of(turn)
        if not self.game.is_playable:
            if self.thinking is None:
                self.study(self.players[self.analyst_seat])
        elif may_move and self.mover and not self.mover.is_human and not self._is_held:
            if self.thinking is None:
                self._think(self.mover)
            elif self.thinking.linger(seconds):
                self._play_answer(self.thinking.search)
        elif may_move and self.must_pass:
            self._waited_to_pass += seconds
            if self._waited_to_pass >= PASS_SECONDS:
                self.match.play(self.match.position.moves[0])
                self.begin_turn()
        self.review.update()
        self.explorer.update(seconds)
        if self.autosave:
            self.autosave.update(self)

    def close(self) -> None:
        if self.autosave:
            self.autosave.close(self)
        jobs = [job for job in (self.thinking.job if self.thinking else None, self.archive.job) if job]
        self.drop_searches()
        self.review.close()
        self.explorer.close()
        self.compiler.close()
        for job in jobs:
            job.wait(seconds=0.3)

    def warm_up(self) -> None:
        """Have the seated players' searches compiled before they are needed."""
        for player in self.players:
            if player.source:
                self.compiler.prepare(player.source)

    def new_game(self) -> None:
        self.start_from(self.game.start())

    def start_from(self, position: Position, ready_made: bool = False) -> None:
        """A textbook tree is `ready_made` if it was generated, or is an example."""
        self._store()
        table = self.tables.lay(position, detour=self.in_lesson)
        table.supplied = table.match.furthest if ready_made else None
        self._sit_at(table)

    def _store(self) -> None:
        """Before a match is replaced, since several may come and go within one frame."""
        if self.autosave:
            self.autosave.update(self)

    def take_up(self, table: Table, hold: bool) -> None:
        """Sit at a saved game. With `hold`, an AI whose turn it is waits to be told to go on."""
        self._sit_at(self.tables.replace_with(table))
        self.paused = hold and self.mover is not None and not self.mover.is_human
        self.warm_up()

    def detour(self, position: Position, players: list[Player] | None = None) -> None:
        """Play on from any position, with the game set aside until `end_detour`."""
        self._store()
        table = self.tables.lay(position, players, detour=True)
        table.supplied, table.previous_tree = table.match.furthest, None
        self._sit_at(table)
        self.paused = not self.has_human

    @property
    def is_on_detour(self) -> bool:
        return self.table.set_aside is not None

    def end_detour(self) -> None:
        if self.is_on_detour:
            self._store()
            self._sit_at(self.tables.end_detour(self.game))
            self.paused = not self.has_human

    def switch_game(self, game: GameDefinition) -> None:
        is_first_visit = all(table.match.game is not game for table in self.tables.own)
        self._sit_at(self.tables.of(game))
        self.paused = is_first_visit and self.table.origin is not None and not self.has_human
        self.warm_up()

    def set_player(self, seat: int, player: Player) -> None:
        remember_mover(self.table, seat, player)
        self.players[seat] = player
        self.paused = self.paused and not self.has_human
        if seat == self.match.position.to_move or not self.game.is_playable:
            self.begin_turn()
        self.warm_up()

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
        """Make a person's move."""
        try:
            self.match.play(move)
        except PluginError as error:
            self.picker = Picker(self.match.position)
            self.notices.report(error)
        else:
            self.begin_turn()

    def take_back(self) -> None:
        """Return from looking back, or else undo one step of a move that is being entered."""
        self.notices.clear()
        if self.explorer.selected and not self.picker.clicks:
            self.explorer.select(())
        elif self.looked_at:
            self.look_back(None)
        else:
            self.picker.take_back()

    @property
    def flipped(self) -> bool:
        """Whether the second player's side is at the bottom, as it is at first if only they are human."""
        at_first = self.players[1].is_human and not self.players[0].is_human
        return at_first != (self.game in self._turned_round)

    def flip_board(self) -> None:
        self._turned_round ^= {self.game}

    @property
    def can_undo(self) -> bool:
        return bool(self.picker.clicks or self.table.previous_tree) or undoing.can_undo(self.table)

    @property
    def can_redo(self) -> bool:
        return self.match.can_redo or self.table.next_tree is not None

    def undo(self) -> None:
        if self.picker.clicks:
            self.take_back()
        elif undoing.can_undo(self.table):
            undoing.undo(self.table)
            self._after_undo_or_redo()
        elif previous := self.table.previous_tree:
            previous.next_tree = self.table
            self._return_to_tree(previous)

    def redo(self) -> None:
        if self.match.can_redo:
            undoing.redo(self.table)
            self._after_undo_or_redo()
        elif self.table.next_tree:
            self._return_to_tree(self.table.next_tree)

    def _return_to_tree(self, table: Table) -> None:
        self._store()
        table.players[:] = self.players
        self._sit_at(self.tables.put(table))

    @property
    def can_hint(self) -> bool:
        return self.awaits_person and not (self.wants_hint or self.is_thinking)

    def hint(self) -> None:
        if self.can_hint:
            self.study(player_named("human", self.game))
            assert self.thinking is not None
            self.thinking.is_hint = True

    def study(self, player: Player, seed: int | None = None) -> None:
        """Search the position on a person's turn, without making the move. A person asks the adviser."""
        if self.awaits_person:
            self.drop_searches()
            self.notices.clear()
            self._think(player_named(self.game.adviser, self.game) if player.is_human else player, seed)

    def move_now(self) -> None:
        """Cut short the search, and the showing of it. After a plug-in has failed, try again."""
        if self.failures.is_halted:
            self.begin_turn()
        elif self.thinking:
            self.look_back(None)
            self.thinking.hurry()

    def toggle_pause(self) -> None:
        self.paused = not self.paused and not self.has_human
        self.notices.drop_news()
        if not self.paused:
            self.look_back(None)
        if self.thinking and (self.explorer.playback.playing if self.paused else self.explorer.is_held):
            self.explorer.play_or_pause()

    def was_searched(self, turn: Turn) -> bool:
        return self.archive.knows(turn)

    def look_back(self, turn: Turn | None) -> None:
        """Show an earlier turn and its tree, holding the game meanwhile; None returns to the game."""
        turns = self.match.turns
        is_latest = turn is None or (turn is turns[-1] and self.thinking is None and self.was_searched(turn))
        if is_latest and self.looked_at is None:
            return
        self.archive.stop()
        self.looked_at = None if is_latest else turn
        if not self.failures.is_halted:
            self.notices.clear()
        if self.looked_at:
            self._show_tree_of(self.looked_at)
        elif self.thinking:
            self.explorer.show(self.thinking.search)
        else:
            self._show_latest_tree()

    def look_back_by(self, turns_on: int) -> None:
        """Look at the turn before the one on show (-1), or the one after (1)."""
        if turns := self.match.turns:
            index = (turns.index(self.looked_at) if self.looked_at else len(turns) - 1) + turns_on
            self.look_back(turns[max(index, 0)] if index < len(turns) - 1 else None)

    def begin_turn(self) -> None:
        """Start afresh at the match's position: it has changed, or its player has."""
        self.drop_searches()
        self.preview.dismiss()
        self.notices.clear()
        self.picker = Picker(self.match.position)
        self.looked_at, self._waited_to_pass = None, 0.0
        self.failures.begin_turn()
        self._show_latest_tree()

    def drop_searches(self) -> None:
        if self.thinking:
            self.thinking.job.cancel()
        self.thinking = None
        self.archive.stop()

    def _sit_at(self, table: Table) -> None:
        self.table: Table = table
        self.match, self.players = table.match, table.players
        if self.game.is_plugin and self.game not in self.own_games:
            self.own_games.append(self.game)
        self.paused = False
        self.archive.free_latest()
        self.begin_turn()

    def _after_undo_or_redo(self) -> None:
        self.paused = not self.has_human  # or the AI would at once play the move again
        self.begin_turn()

    def _think(self, player: Player, seed: int | None = None) -> None:
        seed = self._seeds.getrandbits(31) if seed is None else seed
        new_search = player.search if self.awaits_person else player.search_in_game
        search = new_search(self.match.position, seed, self.kernels)
        self.archive.stop()
        self.archive.make_room()
        self.thinking = Thinking(search, self.explorer)
        self.notices.drop_news()

    def _play_answer(self, search: Search) -> None:
        assert search.decision is not None
        try:
            turn = self.match.play(search.decision.move)
        except PluginError as error:
            self.failures.halt(str(error))
            return
        self.archive.keep(turn, search)
        self.thinking = None
        unread = self.notices.error  # the person has done nothing since, and may not have seen it
        self.begin_turn()
        self.notices.current = self.notices.current or unread

    def _show_latest_tree(self) -> None:
        turn = next((turn for turn in reversed(self.match.turns) if self.was_searched(turn)), None)
        self._show_tree_of(None if turn and self.archive.is_lost(turn) else turn)

    def _show_tree_of(self, turn: Turn | None) -> None:
        self.explorer.show(self.archive.search_behind(turn, self.kernels))
