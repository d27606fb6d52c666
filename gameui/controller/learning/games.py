"""Games against a network that is still learning: a person's, and those of its earlier self."""

from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from engines.algorithms.base import Player
from engines.algorithms.puct.locations import UNTRAINED
from engines.catalog import player_named
from engines.model.game import Position
from engines.runtime.kernels import KernelSupplier
from engines.teaching.learning.report import JUDGE_TRIALS, Report
from gameui.controller.explorer.playback import INSTANT
from gameui.controller.learning.training import Training
from gameui.controller.session import Session

SECONDS_BETWEEN_GAMES = 2


class NetworkGames:
    """One game after another, each with the network as it was when that game began.

    It gets as many trials as the judge gives it, so the curve of mistakes shows the player on the board.
    Beginning a game raises InputError if the network cannot be copied.
    """

    session: Session

    def __init__(self, training: Training, kernels: KernelSupplier) -> None:
        self._training, self._kernels = training, kernels
        self._folder = TemporaryDirectory(prefix="plyscope-", ignore_cleanup_errors=True)
        self.side = 0  # the latest network's
        self.games_learned = 0  # by it
        self._is_open = False

    def update(self, seconds: float, may_move: bool) -> bool:
        """Call once a frame. Returns whether more is to come."""
        self.session.update(seconds, may_move)
        self.session.explorer.ask_for_frame()
        return self.session.busy

    def close(self) -> None:
        self._end_game()
        self._folder.cleanup()

    def _player(self, report: Report | None, name: str) -> Player:
        """With no report, its network is untrained."""
        network = UNTRAINED
        if report:
            path = Path(self._folder.name, f"{report.number}.npz")
            network = str(path if path.exists() else self._training.run.keep(report, path))
        player = player_named(f"puct:trials={JUDGE_TRIALS}", self._training.game)
        return player.with_setting("network", network).with_setting("name", name)

    def _begin(self, start: Position, side: int, name: str, opponent: Player) -> None:
        report = self._training.run.playable[-1]
        players = [opponent, opponent]
        players[side] = self._player(report, name)
        self._end_game()
        self.side, self.games_learned = side, report.games
        self.session, self._is_open = Session.with_kernels(start, players, self._kernels), True
        for path in Path(self._folder.name).iterdir():
            if all(player.settings.get("network") != str(path) for player in players):
                with suppress(OSError):  # it then goes with the folder
                    path.unlink()

    def _end_game(self) -> None:
        if self._is_open:
            self.session.close()
        self._is_open = False


class PersonsGames(NetworkGames):
    def __init__(self, training: Training, kernels: KernelSupplier) -> None:
        super().__init__(training, kernels)
        self._play(side=1)

    def new_game(self) -> None:
        self._play(self.side)

    def swap_sides(self) -> None:
        self._play(1 - self.side)

    def _play(self, side: int) -> None:
        game = self._training.game
        self._begin(game.start(), side, "The network", player_named("human", game))


class Match(NetworkGames):
    """The latest network against an earlier one.

    Both would play the same game every time, so the first move is random. Each gets both sides of it.
    """

    def __init__(self, training: Training, kernels: KernelSupplier) -> None:
        super().__init__(training, kernels)
        self._random = Random()
        self._play_against(None)

    @property
    def earlier_games(self) -> int:
        """How many games the earlier network has learned from."""
        return self._earlier.games if self._earlier else 0

    def can_choose(self, by: int) -> bool:
        return bool(self._others(by))

    def choose(self, by: int) -> None:
        """Begin a match against the network before (-1) or after (1) the earlier one."""
        if others := self._others(by):
            self._play_against(others[0 if by > 0 else -1])

    def _others(self, by: int) -> list[Report | None]:
        reports = [None, *(each for each in self._training.run.playable[:-1] if each.games)]
        return [each for each in reports if ((each.games if each else 0) - self.earlier_games) * by > 0]

    def _play_against(self, earlier: Report | None) -> None:
        self._opponent = self._player(earlier, "The earlier network")
        self._earlier = earlier
        self.wins = self.draws = self.losses = 0  # the latest network's
        self._next_game()

    def _next_game(self) -> None:
        side, start = (self.wins + self.draws + self.losses) % 2, self._training.game.start()
        if side == 0:
            self._opening = start.after(self._random.choice(start.moves))
        self._begin(self._opening, side, "The latest network", self._opponent)
        self.session.explorer.playback.pace = INSTANT
        self._seconds_since_end: float | None = None

    def update(self, seconds: float, may_move: bool) -> bool:
        super().update(seconds, may_move)
        position = self.session.game_tree.position
        if self._seconds_since_end is not None:
            self._seconds_since_end += seconds
            if self._seconds_since_end >= SECONDS_BETWEEN_GAMES:
                self._next_game()
        elif position.is_over and may_move:
            self._seconds_since_end = 0
            self.wins += position.winner == self.side
            self.losses += position.winner == 1 - self.side
            self.draws += position.winner not in (0, 1)
        return True
