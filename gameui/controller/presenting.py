"""Makes sure that there is a search to present, without touching the game."""

from engines.catalog import able_to_search, player_named
from engines.errors import describe_error
from engines.rules import CHANCE
from gameui.controller.play.searches import Thinking
from gameui.controller.session import Session


class SearchToPresent:
    """If none is on show, the seated computer player searches the position. Its answer is never played."""

    def __init__(self, session: Session) -> None:
        self._session, self._explorer = session, session.explorer
        self._was_visible, self._explorer.visible = self._explorer.visible, True
        self._showed_transport = self._explorer.shows_transport
        self._own: Thinking | None = None
        self.obstacle = ""  # why there is nothing to present

    def update(self) -> None:
        searches = self._session.searches
        if self._own is None:
            if self._explorer.search is None and not self.obstacle:
                self._start()
        elif error := self._own.task.error:
            self.obstacle = f"{self._own.search.player.title} failed: {describe_error(error)}"
            self._drop()
        else:
            self._own.switch_to_compiled(searches.kernels)

    def close(self) -> None:
        self._drop()
        self._explorer.visible, self._explorer.shows_transport = self._was_visible, self._showed_transport
        if self._explorer.is_held:  # or the computer would seem to be stuck on its move
            self._explorer.playback.skip_to_end()

    def _start(self) -> None:
        session, tree = self._session, self._session.game_tree
        turn = tree.cursor.turn
        position = turn.after if turn else tree.position
        if (position.is_over or position.to_move == CHANCE) and (turn := turn or tree.last_turn):
            position = turn.before
        if position.is_over or position.to_move == CHANCE:
            self.obstacle = "Nobody is to move here, so there is nothing to search."
            return
        seated = [*session.players[position.to_move :], *session.players]
        player = next((each for each in seated if not each.is_human), None)
        player = able_to_search(position, player or player_named(session.game.adviser, session.game))
        search = player.search(position, session.seeds.getrandbits(31), session.searches.kernels)
        self._own = Thinking(search, self._explorer, is_hint=False)

    def _drop(self) -> None:
        if own := self._own:
            own.task.cancel()
            if self._explorer.search is own.search:
                self._explorer.show(None)
        self._own = None
