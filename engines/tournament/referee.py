"""Plays a block of a tournament's games, in a worker.

An entry's file never runs in this process. It gets one of its own, which is sent a position and answers with
a move, so nothing that it does to the board or to Plyscope's modules reaches the game that counts.
"""

import zlib
from collections.abc import Sequence
from contextlib import closing
from functools import lru_cache, reduce
from random import Random

from engines.algorithms.base import Search, SearchRecord, spec_text
from engines.algorithms.decision import Decision
from engines.arena import MatchConfig, play_game
from engines.catalog import game_named
from engines.model.game import GameDefinition, Position
from engines.model.game_tree import GameTree, StatedResult
from engines.records.json_format import write_json
from engines.records.saved_game import SavedGame
from engines.records.saved_searches import saved_form_of
from engines.records.saved_tree import with_tree
from engines.rules import DRAW
from engines.runtime.warm_up.locks import urgent_work
from engines.tournament.clock import run_in_time
from engines.tournament.config import Pairing, TournamentConfig
from engines.tournament.files import EVENT
from engines.tournament.seats import LoadError, Seat, Seats, reason_for
from engines.tournament.standings import GameResult


def play_block(text: str, index: int) -> list[GameResult]:
    config = _read_once(text)
    with urgent_work(), closing(Seats(config)) as seats:
        return [Referee(config, pairing, seats).play() for pairing in config.block(index)]


_read_once = lru_cache(maxsize=1)(TournamentConfig.from_json)


class _ForfeitError(Exception):
    def __init__(self, sides: Sequence[int], reason: str) -> None:
        self.sides, self.reason = sides, reason


class Referee:
    """Plays one game."""

    def __init__(self, config: TournamentConfig, pairing: Pairing, seats: Seats) -> None:
        self._config, self._pairing, self._all_seats = config, pairing, seats
        self._game: GameDefinition = game_named(config.game)
        self._entries = [config.entries[each] for each in self._pairing.seating]  # by side
        self._seats: list[Seat] = []
        self._position = reduce(Position.after, config.opening(self._pairing.meeting), self._game.start())
        self._searches: dict[Position, SearchRecord] = {}  # by the position searched

    def play(self) -> GameResult:
        try:
            self._take_seats()
            self._play_moves()
        except _ForfeitError as forfeit:
            for side in forfeit.sides:
                self._all_seats.vacate(self._pairing.seating[side])  # it may be in any state
            return self._result(forfeit.sides, forfeit.reason)
        return self._result((), self._game.ending(self._position))

    def _take_seats(self) -> None:
        """Both are ready before either's clock starts."""
        if failed := [side for side, entry in enumerate(self._entries) if entry.failure]:
            raise _ForfeitError(failed, "; ".join(self._entries[side].failure for side in failed))
        for side, entry in enumerate(self._pairing.seating):
            try:
                self._seats.append(self._all_seats.of(entry))
            except LoadError as error:
                raise _ForfeitError([side], str(error)) from None

    def _play_moves(self) -> None:
        """Played as in a match with swapped seats, so that each two games of a pair share their dice."""
        pairing, players = self._pairing, tuple(seat.player for seat in self._seats)
        seed = Random(f"pair {self._config.seed} {pairing.pair}").getrandbits(63)
        in_first_seats = players[::-1] if pairing.meeting % 2 else players
        match = MatchConfig(self._position, in_first_seats, self._config.games_per_pair, seed, swap=True)
        record = play_game(match, pairing.meeting, after_move=self._note_move, run=self._run)
        if not self._position.is_over:  # a roll ended the game
            self._position = record.final_position(match.start)

    def _run(self, search: Search) -> Decision:
        self._position = search.position
        side = search.position.to_move
        try:
            decision = run_in_time(search, self._config.move_time, self._seats[side].process)
        except Exception as error:
            raise _ForfeitError([side], reason_for(error)) from None
        if self._config.keeps_games and not self._entries[side].is_file:
            self._searches[search.position] = search.record()
        return decision

    def _note_move(self, after: Position, _search: Search | None) -> None:
        self._position = after

    def _result(self, forfeiting: Sequence[int], ending: str) -> GameResult:
        seating, tree = self._pairing.seating, GameTree(self._position)
        if forfeiting:
            winning_side = 1 - forfeiting[0] if len(forfeiting) == 1 else None
            text = {0: "1-0", 1: "0-1", None: "0-0"}[winning_side]
            tree.state_result(StatedResult(text, None if winning_side is None else forfeiting[0], ending))
            names = " and ".join(self._entries[side].name for side in forfeiting)
            tree.line.end.comment = f"{names} forfeited: {ending}"
        else:
            winning_side = None if self._position.winner == DRAW else self._position.winner
        moves = [each.last_move for each in self._position.lineage()]
        return GameResult(
            self._pairing.number,
            seating,
            None if winning_side is None else seating[winning_side],
            [seating[side] for side in forfeiting],
            ending,
            len(tree.turns),
            zlib.crc32(repr(moves).encode()),
            self._saved(tree) if self._config.keeps_games else "",
        )

    def _saved(self, tree: GameTree) -> str:
        """A file's seat is saved as a person's with its name, so that opening the game runs nothing."""
        records = {turn.before.to_move: self._searches.get(turn.before) for turn in tree.turns}
        saved = SavedGame(
            tree.position,
            names=tuple(entry.name for entry in self._entries),
            players=tuple(
                spec_text(each.player) if (each := records.get(side)) else "human" for side in (0, 1)
            ),
            tags={"Event": EVENT, "Round": str(self._pairing.number)},
        )
        searches = {
            turn: saved_form_of(turn, self._searches[turn.before])
            for turn in tree.turns
            if turn.before in self._searches
        }
        return write_json(with_tree(saved, tree, search_of=searches.get))
