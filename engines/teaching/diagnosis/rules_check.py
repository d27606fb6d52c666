"""Checks the six functions that CS50's tic-tac-toe asks for against our rules, in every position.

In other files we cannot tell which functions are the rules, so only the boards that they search are checked.
"""

import ast
import sys
from collections.abc import Callable, Iterator
from copy import deepcopy
from types import FrameType
from typing import Any

from engines.model.game import Position
from engines.rules import DRAW, ONGOING
from engines.teaching.diagnosis.replay import Syntax
from engines.teaching.diagnosis.result import Fault
from engines.traced.failure import FileError
from engines.traced.program import Program

NAMES = ("initial_state", "player", "actions", "result", "winner", "terminal", "utility")
SECONDS = 20.0
MOVES_CHECKED_IN = 12  # one position in so many, since `result` is slow


class WrongAnswerError(Exception):
    def __init__(self, message: str, function: Callable[..., Any], *arguments: Any) -> None:
        super().__init__(message)
        self.function, self.arguments = function, arguments


class RulesCheck:
    def __init__(self, program: Program) -> None:
        self._program, self._theirs = program, vars(program.file.module)
        self.position = program.game.start()  # the one being checked
        self.changes_board: tuple[Position, Fault] | None = None  # harmless if the search copies first
        self._boards: dict[tuple[int, ...], list[list[Any]]] = {}

    def applies(self) -> bool:
        theirs = self._theirs
        counts = [getattr(getattr(theirs.get(name), "__code__", None), "co_argcount", -1) for name in NAMES]
        is_cs50 = counts == [0, 1, 1, 2, 1, 1, 1] and {"X", "O", "EMPTY"} <= set(theirs)
        if not is_cs50 or self._program.game.name != "tictactoe":
            return False
        return bool(self._program.call(theirs["initial_state"]) == self._board(self.position))

    def first_fault(self) -> Fault | None:
        """The first wrong answer, going from the empty board to the full ones. `position` then shows it.

        Raises FileError if a function is not filled in.
        """
        try:
            return self._program.call(self._check_all, seconds=SECONDS)  # type: ignore[no-any-return]
        except FileError as error:
            if error.kind == "unfinished" or error.line is None:
                raise
            cause = str(error).partition(": ")[2].rstrip(".")
            return Fault(
                "wrong rules", f"In this position its rules failed: {cause}.", error.file, error.line
            )

    def _check_all(self) -> Fault | None:
        try:
            for count, position in enumerate(self._all_positions()):
                self.position = position
                self._check_end(self.position)
                if not self.position.is_over:
                    self._check_moves(self.position, count % MOVES_CHECKED_IN == 0)
        except WrongAnswerError as wrong:
            line = _lines_run(wrong.function, wrong.arguments)[-1][0]
            return Fault("wrong rules", str(wrong), wrong.function.__code__.co_filename, line)
        return None

    def _all_positions(self) -> Iterator[Position]:
        level = [self._program.game.start()]
        while level:
            yield from level
            following = (each.after(move) for each in level for move in each.moves)
            level = list({each.state: each for each in following}.values())

    def _board(self, position: Position) -> list[list[Any]]:
        if position.state not in self._boards:
            marks = {"X": self._theirs["X"], "O": self._theirs["O"], ".": self._theirs["EMPTY"]}
            rows = position.game.board(position)
            self._boards[position.state] = [[marks[cell] for cell in row] for row in rows]
        return [row.copy() for row in self._boards[position.state]]

    def _expect(self, name: str, position: Position, is_right: Callable[[Any], bool], truth: str) -> Any:
        function, board = self._theirs[name], self._board(position)
        if not is_right(answer := function(board)):
            message = f"In this position {truth}, but {name} returned {answer!r}."
            raise WrongAnswerError(message, function, self._board(position))
        return answer

    def _check_end(self, position: Position) -> None:
        marks, winner = (self._theirs["X"], self._theirs["O"]), position.winner
        if winner in (ONGOING, DRAW):
            truth = "nobody has won" if winner == ONGOING else "the game is drawn"
            self._expect("winner", position, lambda answer: answer not in marks, truth)
        else:
            truth = f"{position.game.sides[winner]} has won"
            # A file may say who won in words of its own, but must not say nobody, or the loser.
            self._expect(
                "winner", position, lambda answer: bool(answer) and answer != marks[1 - winner], truth
            )
        over = f"the game is {'over' if position.is_over else 'not over'}"
        self._expect("terminal", position, lambda answer: bool(answer) == position.is_over, over)
        if position.is_over:
            self._expect(
                "utility", position, lambda answer: isinstance(answer, int | float) or winner == DRAW, truth
            )

    def _check_moves(self, position: Position, with_results: bool) -> None:
        theirs, side = self._theirs, position.game.sides[position.to_move]
        other = theirs["O" if side == "X" else "X"]
        self._expect("player", position, lambda answer: answer not in (other, None), f"it is {side}'s turn")
        count = len(position.moves)
        truth = f"there {'is 1 move' if count == 1 else f'are {count} moves'}"
        self._expect("actions", position, lambda answer: len(list(answer or ())) == count, truth)
        if not with_results:
            return
        expected = [self._board(position.after(move)) for move in position.moves]
        for action in theirs["actions"](self._board(position)):
            board = self._board(position)
            after = theirs["result"](board, action)
            if board != self._board(position):
                self.changes_board = self.changes_board or (position, self._changed(position, action))
            elif after is None or [list(row) for row in after] not in expected:
                message = f"In this position {side} is to move, but result for {action!r} returned {after!r}."
                raise WrongAnswerError(message, theirs["result"], board, action)

    def _changed(self, position: Position, action: Any) -> Fault:
        """The fault of a `result` that changes its argument.

        If it made a shallow copy, that line is blamed.
        """
        function, board = self._theirs["result"], self._board(position)
        file, steps = function.__code__.co_filename, _lines_run(function, (board, action))
        line = [line for line, seen in steps if seen == steps[0][1]][-1]
        syntax = Syntax(self._program.file.outline.trees[file])
        for earlier, _ in steps:
            statement = syntax.at(earlier)
            is_copy = isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Name)
            names = syntax.names(earlier)
            if is_copy and names[0] in syntax.names(line) and function.__code__.co_varnames[0] in names:
                line = earlier
                break
        message = (
            f"result for {action!r} changed the board that it was given, so each move stays on the board "
            "when the next is tried. A copy must copy the rows too, as copy.deepcopy does."
        )
        return Fault("move not undone", message, file, line)


def _lines_run(function: Callable[..., Any], arguments: tuple[Any, ...]) -> list[tuple[int, Any]]:
    """Each line of one call, with a copy of the first argument as it was then. The last is the return."""
    steps = []

    def note(frame: FrameType, event: str, _result: Any) -> Any:
        if frame.f_code is not function.__code__:
            return None
        if event != "call":
            steps.append((frame.f_lineno, deepcopy(arguments[0])))
        return note

    sys.settrace(note)
    try:
        function(*arguments)
    finally:
        sys.settrace(None)
    return steps
