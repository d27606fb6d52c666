"""One search, from `go` to `bestmove`."""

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
    """One thread calls `run`, and another may call `stop` or `ponder_hit`, also before that."""

    def __init__(
        self, search: TreelessSearch, limits: Limits, overhead: float, say: Callable[[str], None]
    ) -> None:
        self._search, self._limits, self._say = search, limits, say
        self._started = self._clock_started = 0.0  # by `perf_counter`; they differ after pondering
        position = search.position
        self._moves = [move for move in position.moves if GAME.spell_move(move) in limits.search_moves]
        self._allowance = limits.allowance(position.to_move, overhead)
        self._has_end = limits.has_end(position.to_move)
        self._timer: Task[None] | None = None
        self._may_answer = threading.Event()  # after `infinite` or `ponder`, not until it is told to

    @property
    def is_endless(self) -> bool:
        """Whether it will give no move without a further command."""
        return not self._has_end or (self._limits.ponders and not self._may_answer.is_set())

    def stop(self) -> None:
        self._search.stop()
        self._may_answer.set()

    def ponder_hit(self) -> None:
        """The opponent has played the move that was pondered on."""
        if self._limits.ponders:
            self._start_clock()

    def _start_clock(self) -> None:
        if self._may_answer.is_set() or not self._has_end:
            return
        self._clock_started = perf_counter()
        if self._allowance:
            self._timer = Task(self._search.stop, "time limit", delay=max(self._allowance.end, 0.001))
        self._may_answer.set()

    def run(self) -> None:
        """Returns once `bestmove` has been said."""
        self._started = perf_counter()
        if not self._limits.ponders:
            self._start_clock()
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
