"""All that is behind the page on which a network learns. It never touches the user's own game."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum

from engines.catalog import all_games
from engines.errors import InputError
from engines.inspection.words import count_of
from engines.model.game import GameDefinition
from engines.runtime.kernels import KernelSupplier
from gameui.controller.learning import kept
from gameui.controller.learning.games import Match, NetworkGames, PersonsGames
from gameui.controller.learning.self_play import SelfPlayReplay
from gameui.controller.learning.training import Training
from gameui.controller.play.notices import as_sentence


class Activity(Enum):
    """What is on the board."""

    SELF_PLAY = "Self-play"
    PLAY = "Play it"
    MATCH = "Against its earlier self"


def learnable_games() -> list[GameDefinition]:
    return [game for game in all_games() if game.network_rules is not None]


class Learning:
    def __init__(self, game: GameDefinition, kernels: KernelSupplier, wake: Callable[[], object]) -> None:
        """If no network can learn `game`, it takes the last that one can. `wake` is `Training`'s."""
        self._kernels, self._wake = kernels, wake
        self.games: NetworkGames | None = None  # unless self-play is on the board
        self._begin(game if game in learnable_games() else learnable_games()[-1])

    def _begin(self, game: GameDefinition) -> None:
        self.training, self.replay = Training(game, self._wake), SelfPlayReplay(game)
        self.activity, self._problem = Activity.SELF_PLAY, ""

    @property
    def game(self) -> GameDefinition:
        return self.training.game

    @property
    def error(self) -> str:
        return self.training.error or self._problem

    @property
    def headline(self) -> str:
        training, latest = self.training, self.training.latest
        if latest is None:
            return "Getting ready…" if training.is_getting_ready else "It cannot learn"
        if not latest.games:
            return "Playing its first games…" if training.is_running else "It knows only the rules"
        minutes, seconds = divmod(round(latest.seconds), 60)
        return f"{count_of(latest.games, 'game')} in {minutes}:{seconds:02}"

    @property
    def explanation(self) -> str:
        training = self.training
        if training.is_getting_ready:
            then = " It will start by itself." if training.is_running else ""
            return f"The code is being compiled. The first time, that can take a minute.{then}"
        if training.is_running:
            return (
                "It plays itself, and learns to guess which moves its search will choose, and who will win."
            )
        if training.games:
            return "Stopped. The network is kept for next time."
        return "Nobody will show it a good move. Press Start, and watch its mistakes fall."

    def switch_game(self, game: GameDefinition) -> None:
        if game is not self.game:
            self.close()
            self._begin(game)

    def start_again(self) -> None:
        """Forget all that was learned, and wait for Start."""
        self._end_games()
        self.training.close(keeps=False)
        try:
            kept.delete(self.game)
        except InputError as error:
            self._begin(self.game)
            self._problem = as_sentence(error)
        else:
            self._begin(self.game)

    def show(self, activity: Activity) -> None:
        if activity is self.activity or self.training.latest is None:
            return
        self._end_games()
        self._problem = ""
        if activity is not Activity.SELF_PLAY:
            with self._reporting():
                self.games = (Match if activity is Activity.MATCH else PersonsGames)(
                    self.training, self._kernels
                )
                self.activity = activity

    def attempt(self, action: Callable[[], None]) -> None:
        """For an action that begins a game."""
        with self._reporting():
            action()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self._end_games()
            self._problem = as_sentence(error)

    def update(self, seconds: float, may_move: bool) -> bool:
        """Call once a frame. Returns whether more is to come."""
        self.training.update()
        if self.games:
            with self._reporting():
                return self.games.update(seconds, may_move)
        return self.replay.update(seconds, self.training.latest)

    def close(self) -> None:
        self._end_games()
        self.training.close()
        if self.training.error and not self.training.run.error:  # the page is no longer there to tell of it
            logging.getLogger(__name__).warning(self.training.error)

    def _end_games(self) -> None:
        if self.games:
            self.games.close()
        self.games, self.activity = None, Activity.SELF_PLAY
