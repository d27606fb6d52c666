"""Answers the commands of UCI, as Stefan Meyer-Kahlen described them in 2006."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from math import ceil

from engines.algorithms.depth_first.deepening.table import BYTES_PER_SLOT, SLOTS
from engines.algorithms.depth_first.deepening.treeless import TreelessSearch
from engines.algorithms.depth_first.statistics import GAMBLES
from engines.algorithms.options import MAX_DEPTH, Choice
from engines.catalog import player_named
from engines.errors import InputError, quoted
from engines.games.chess.notation import GAME
from engines.model.game import Position
from engines.rules import DRAW
from engines.runtime.kernels import Kernel, Source, best_kernel, is_loaded, plain_kernel
from engines.system.version import __version__
from gameui.terminal.uci.job_queue import JobQueue
from gameui.terminal.uci.limits import NUMBER, Limits
from gameui.terminal.uci.thinking import Thinking

PLAYER = player_named("deepening", GAME)
NO_MOVE = "0000"
MEGABYTE = 2**20
MOST_HASH = ceil(SLOTS * BYTES_PER_SLOT / MEGABYTE)  # the megabytes of a whole table
POSITION_KEYWORDS = ("startpos", "fen", "moves")
UNCOMPILED_OVERHEAD = 0.05  # seconds more, since Python is slower to start a search and to stop it


@dataclass
class Spin:
    """An option that is a whole number."""

    name: str
    value: int
    lowest: int
    highest: int


def kernel_at_hand(source: Source) -> Kernel:
    """A clock is running, so this neither compiles nor loads."""
    return best_kernel(source) if is_loaded(source) else plain_kernel(source)


class Engine:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say, self._player = say, PLAYER
        self._hash = Spin("Hash", MOST_HASH, 1, MOST_HASH)
        self._lines = Spin("MultiPV", 1, 1, 256)
        self._overhead = Spin("Move Overhead", 20, 0, 5000)
        self._spins = (self._hash, self._lines, self._overhead)
        self._switches = [each for each in PLAYER.options if isinstance(each, Choice) and each.is_switch]
        self._position: Position | None = GAME.start()
        self._position_words = ["startpos", "moves"]  # that gave it
        self._jobs = JobQueue()
        self._unanswered: deque[Thinking] = deque()  # the first is running, and the rest wait their turn
        self._last_search: TreelessSearch | None = None  # the next one goes on with its table

    def serve(self, lines: Iterable[str]) -> None:
        """Until `quit`, or until the input has ended and every `go` is answered. Call it only once."""
        commands: dict[str, Callable[[list[str]], None]] = {
            "uci": self._introduce,
            "isready": lambda _words: self._say("readyok"),
            "setoption": self._set_option,
            "ucinewgame": self._new_game,
            "position": self._set_position,
            "go": self._go,
            "stop": self._stop,
            "ponderhit": self._ponder_hit,
            "quit": self._stop,
        }
        for words in map(str.split, lines):
            # The protocol asks that unknown words be skipped, and the rest of the line be obeyed.
            place = next((index for index, word in enumerate(words) if word.lower() in commands), None)
            if place is not None:
                commands[words[place].lower()](words[place + 1 :])
                if words[place].lower() == "quit":
                    break
        self._stop_endless_search()
        self._jobs.close()

    def _introduce(self, _words: list[str]) -> None:
        self._say(f"id name Plyscope {__version__}")
        self._say("id author the Plyscope project")
        for spin in self._spins:
            self._say(
                f"option name {spin.name} type spin default {spin.value} min {spin.lowest} max {spin.highest}"
            )
        self._say("option name Ponder type check default false")  # which says only that it can
        for switch in self._switches:
            is_on = PLAYER.settings[switch.name] == "on"
            self._say(f"option name {switch.label} type check default {'true' if is_on else 'false'}")
        self._say("uciok")

    def _set_option(self, words: list[str]) -> None:
        name, _, value = " ".join(words).lower().removeprefix("name ").partition(" value ")
        for spin in self._spins:
            if name == spin.name.lower() and NUMBER.fullmatch(value):
                spin.value = min(max(int(float(value)), spin.lowest), spin.highest)
        for switch in self._switches:
            if name == switch.label.lower() and value in ("true", "false"):
                self._player = self._player.with_setting(switch.name, "on" if value == "true" else "off")

    def _new_game(self, _words: list[str]) -> None:
        self._last_search = None

    def _set_position(self, words: list[str]) -> None:
        """In a game each list of moves extends the one before, and only the new moves are played."""
        words = [word.lower() if word.lower() in POSITION_KEYWORDS else word for word in words]
        words = words if "moves" in words else [*words, "moves"]
        position, done = self._position, len(self._position_words)
        try:
            if position is None or words[:done] != self._position_words:
                done = words.index("moves") + 1
                position = _start_from(words[: done - 1])
            for word in words[done:]:
                position = position.after_typed(word)
        except InputError as error:
            self._say(f"info string That position is not used: {error}")
            position = None  # a move for the one before would be taken for a move in this one
        self._position, self._position_words = position, words

    def _go(self, words: list[str]) -> None:
        """A script may send it before the last one is answered. Then it waits its turn."""
        self._stop_endless_search()
        # A draw by repetition or by fifty moves is the other program's to declare.
        position = self._position and self._position.played_on()
        if position is None or position.is_over:
            self._jobs.add(partial(self._answer_with_no_move, position))
            return
        limits = Limits.read([word.lower() for word in words])
        search = self._new_search(position, limits)
        if self._last_search:
            self._jobs.add(partial(search.inherit, self._last_search))
        self._last_search = search
        overhead = self._overhead.value / 1000 + (0 if is_loaded(PLAYER.source) else UNCOMPILED_OVERHEAD)
        self._unanswered.append(Thinking(search, limits, overhead, self._say))
        self._jobs.add(self._answer_next)

    def _answer_next(self) -> None:
        try:
            self._unanswered[0].run()
        finally:
            self._unanswered.popleft()

    def _answer_with_no_move(self, position: Position | None) -> None:
        if position:
            self._say(f"info depth 0 score {'cp' if position.winner == DRAW else 'mate'} 0")
        self._say(f"bestmove {NO_MOVE}")

    def _new_search(self, position: Position, limits: Limits) -> TreelessSearch:
        player = self._player.with_setting("lines", self._lines.value)
        depth = min(limits.count("depth") or MAX_DEPTH, MAX_DEPTH)
        if moves := limits.count("mate"):  # a search that does not gamble cannot miss it
            depth = min(depth, 2 * moves - 1)
            for name in GAMBLES:
                player = player.with_setting(name, "off")
        search = TreelessSearch(position, player, 0, kernel_at_hand, depth)
        # An even number of slots would leave a bit of the key unused.
        search.table_slots = min(self._hash.value * MEGABYTE // BYTES_PER_SLOT | 1, SLOTS)
        return search

    def _stop(self, _words: list[str]) -> None:
        """Returns once every `go` so far has had its `bestmove`."""
        for thinking in self._unanswered.copy():
            thinking.stop()
        self._jobs.wait()

    def _stop_endless_search(self) -> None:
        if (thinking := self._latest_thinking()) and thinking.is_endless:
            thinking.stop()

    def _ponder_hit(self, _words: list[str]) -> None:
        if thinking := self._latest_thinking():
            thinking.ponder_hit()

    def _latest_thinking(self) -> Thinking | None:
        try:
            return self._unanswered[-1]
        except IndexError:  # asking first would not do, since the other thread may empty it at any moment
            return None


def _start_from(words: list[str]) -> Position:
    if "fen" in words[:-1]:
        return GAME.read_position(" ".join(words[words.index("fen") + 1 :]))
    if "startpos" in words:
        return GAME.start()
    raise InputError(f"{quoted(' '.join(words))} is neither startpos nor a fen")
