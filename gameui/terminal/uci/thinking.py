"""One search, from `go` to `bestmove`, on a thread of its own."""

import threading
from collections.abc import Callable
from time import perf_counter

from engines.algorithms.depth_first.deepening.treeless import TreelessSearch, ValuedLine
from engines.games.chess.notation import GAME
from engines.inspection.snapshot import Line
from engines.model.values import WIN, is_proven
from engines.system.background import Task
from gameui.terminal.uci.limits import Allowance, Limits


def score_words(line: ValuedLine) -> str:
    """A mate is always real. It is given as a bound until it is sure that there is no quicker one."""
    if not is_proven(line.value):
        return f"cp {round(line.value)}"
    moves = round(WIN - abs(line.value) + 1) // 2
    bound = "" if line.is_nearest_end else " lowerbound" if line.value > 0 else " upperbound"
    return f"mate {moves if line.value > 0 else -moves}{bound}"


class Thinking:
    def __init__(
        self,
        search: TreelessSearch,
        limits: Limits,
        overhead: float,
        started: float,
        say: Callable[[str], None],
    ) -> None:
        """`started`: when `go` was read, by `perf_counter`."""
        self._search, self._limits, self._say = search, limits, say
        self._started = self._clock_started = started
        position = search.position
        self._moves = [move for move in position.moves if GAME.spell_move(move) in limits.search_moves]
        self._allowance = limits.allowance(position.to_move, overhead)
        self._timer: Task[None] | None = None
        self._may_answer = threading.Event()  # after `infinite` or `ponder`, not until it is told to
        if not limits.ponders:
            self.start_clock(started)
        self._task = Task(self._think, "search")

    def start_clock(self, now: float) -> None:
        """The move is wanted: at once after `go`, or once the opponent has played the move pondered on."""
        if self._may_answer.is_set() or not self._limits.has_end(self._search.position.to_move):
            return
        self._clock_started = now
        if self._allowance:
            seconds = self._allowance.end - (perf_counter() - now)
            self._timer = Task(self._search.stop, "time limit", delay=max(seconds, 0.001))
        self._may_answer.set()

    def stop(self) -> None:
        """Returns once `bestmove` has been said."""
        self._search.stop()
        self._may_answer.set()
        self._task.wait()

    def finish(self) -> None:
        """Let it reach its limit, if it has one."""
        if self._may_answer.is_set():
            self._task.wait()
        self.stop()

    def _think(self) -> None:
        line: Line = ()
        try:
            depths = self._search.lines_by_depth(self._limits.count("nodes"), self._moves)
            for depth, lines in enumerate(depths, 1):
                line = lines[0].moves
                self._report(depth, lines)
                if self._is_enough(lines[0]):
                    break
            line = self._search.latest_line() or line
        finally:  # whatever went wrong, the other program is waiting for a move
            self._may_answer.wait()
            self._answer(line or tuple(self._moves or self._search.position.moves)[:1])

    def _is_enough(self, best: ValuedLine) -> bool:
        if not self._may_answer.is_set():
            return False
        if self._limits.count("mate") and best.is_nearest_end:
            return True
        return self._allowance is not None and self._is_late(self._allowance)

    def _is_late(self, allowance: Allowance) -> bool:
        has_one_move = len(self._search.position.moves) == 1 and "movetime" not in self._limits.numbers
        return has_one_move or perf_counter() - self._clock_started >= allowance.last_start

    def _report(self, depth: int, lines: list[ValuedLine]) -> None:
        for place, line in enumerate(lines, 1):
            moves = " ".join(map(GAME.spell_move, line.moves))
            self._say(
                f"info depth {depth} multipv {place} score {score_words(line)} {self._work()} pv {moves}"
            )

    def _work(self) -> str:
        nodes, seconds = self._search.nodes, perf_counter() - self._started
        return f"nodes {nodes} nps {round(nodes / max(seconds, 0.001))} time {round(seconds * 1000)}"

    def _answer(self, line: Line) -> None:
        move, *reply = map(GAME.spell_move, line[:2])
        self._say(f"info {self._work()}")
        self._say(f"bestmove {move} ponder {reply[0]}" if reply else f"bestmove {move}")
        if self._timer:
            self._timer.cancel()
