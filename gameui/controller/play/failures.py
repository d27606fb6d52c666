"""What becomes of the game when a search fails, or a plug-in, or the reading of a tree."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from engines.algorithms.base import Search
from engines.algorithms.trained.database import DatabaseError
from engines.errors import PluginError, describe_error
from gameui.showable import showable

if TYPE_CHECKING:
    from gameui.controller.play.session import Session


class Failures:
    def __init__(self, session: Session, seeds: Random) -> None:
        self._session, self._seeds = session, seeds
        self.is_halted = False  # a plug-in failed, and the game waits here until it is tried again
        self.untrained: DatabaseError | None = None  # why the side to move has nothing to play from

    @property
    def hold_the_game(self) -> bool:
        return self.is_halted or self.untrained is not None

    def begin_turn(self) -> None:
        """A plug-in is asked only once for its moves and their names, so if it fails, it does so here."""
        self.is_halted, self.untrained = False, None
        position = self._session.match.position
        try:
            for move in position.moves if position.game.is_plugin else ():
                position.game.write_move(position, move)
        except PluginError as error:
            self.halt(str(error))

    def halt(self, reason: str) -> None:
        self._session.drop_searches()
        self.is_halted = True
        self._session.notices.alert(f"{reason.rstrip('.')}. Move now (M) tries again.")

    def collect(self) -> None:
        """Call once a frame, to deal with whatever has failed in another thread."""
        session, viewer = self._session, self._session.explorer.viewer
        if session.thinking and (error := session.thinking.job.error):
            self._search_failed(session.thinking.search, error)
        if failure := session.archive.take_failure():
            session.explorer.show(None)
            session.notices.complain(f"That tree cannot be shown: {showable(failure).rstrip('.')}.")
        if error := viewer.error:
            viewer.error = None
            self._reading_failed(error)

    def put_tree_away(self, error: Exception) -> None:
        """Go on without a tree whose positions a plug-in cannot give."""
        session = self._session
        if session.thinking:
            session.thinking.is_unshowable = True
        session.archive.stop()
        session.explorer.show(None)
        session.preview.dismiss()
        session.notices.report(error)

    def _search_failed(self, search: Search, error: BaseException) -> None:
        session, failure = self._session, f"{search.player.title} failed: {describe_error(error)}"
        if session.mover and session.mover.is_human:
            session.begin_turn()
            session.notices.alert(failure)
        elif isinstance(error, DatabaseError):
            session.begin_turn()
            self.untrained = error
        elif isinstance(error, PluginError):
            session.explorer.show(None)
            self.halt(failure)
        else:
            session.match.play(self._seeds.choice(session.match.position.moves))
            session.begin_turn()
            session.notices.alert(f"A random move was played, because {failure}")

    def _reading_failed(self, error: Exception) -> None:
        session = self._session
        if isinstance(error, PluginError):
            self.put_tree_away(error)
            return
        if session.thinking and session.thinking.search is session.explorer.search:
            session.thinking.is_unshowable = True
        session.notices.alert(f"That tree cannot be shown: {describe_error(error)}")
