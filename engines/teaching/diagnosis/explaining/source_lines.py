"""Finds the line of the file that did something at a node: set its value, made a move, or chose one."""

import ast
from collections.abc import Callable
from functools import cache

from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.replay import Run, Syntax, replay
from engines.traced.program import Program
from engines.traced.trace import Trace


class SourceLines:
    """It runs a node's call again, line by line, the first time that it is asked about that node."""

    def __init__(self, program: Program, attempt: Attempt) -> None:
        self.program, self.attempt = program, attempt
        self.trace: Trace = attempt.trace
        self.run_at: Callable[[int], Run | None] = cache(lambda node: self.replay_at(self.attempt, node))
        self.syntax: Callable[[str], Syntax] = cache(lambda file: Syntax(program.file.outline.trees[file]))

    def replay_at(self, attempt: Attempt, node: int) -> Run | None:
        """The call that did a node's work: the one that called its children, or else the innermost."""
        trace, path = attempt.trace, attempt.trace.path(node)
        moves = [trace.move[child] for child in trace.children(node)]
        runs = [
            run
            for run in replay(self.program, attempt.position, attempt.seed, trace, node)
            if run.path == path
        ]
        runs = [run for run in runs if run.steps]
        same = [run for run in runs if [move for _, move in run.calls] == moves]
        return next(reversed(same or [run for run in runs if run.calls] or runs), None)

    def returned_names(self, run: Run) -> list[str]:
        """The variables in the statement that ended a call."""
        syntax = self.syntax(run.code.co_filename)
        return [name for name in syntax.names(run.steps[-1].line) if name in run.steps[-1].variables]

    def value_variable(self, run: Run, node: int) -> str:
        """The variable whose value a node returned, or "" if it returned the result of a call."""
        names, last = self.returned_names(run), run.steps[-1].variables
        exact = [name for name in names if last[name] == self.trace.value[node]]
        statement = self.syntax(run.code.co_filename).at(run.steps[-1].line)
        is_worked_out = statement and any(isinstance(each, ast.Call) for each in ast.walk(statement))
        return "" if is_worked_out else next(iter(exact or names), "")

    @staticmethod
    def changes_in_loop(run: Run, name: str) -> list[int]:
        """The steps that changed a variable, from the first child's call onwards."""
        return [index for index in run.changes(name) if run.calls and index >= run.calls[0][0]]

    def of_value(self, node: int) -> int:
        """Where the number that a node returned was last set."""
        run = self.run_at(node)
        changes = run.changes(self.value_variable(run, node)) if run else []
        return run.steps[changes[-1]].line if run and changes else self.trace.return_line[node]

    def of_update(self, run: Run, node: int) -> int:
        """The first line after a child's call that mentions the best so far."""
        syntax, name = self.syntax(run.code.co_filename), self.value_variable(run, node)
        lines = [step.line for step in run.steps[run.calls[0][0] if run.calls else 0 :]]
        return next((line for line in lines if name in syntax.names(line)), lines[0])

    def of_choice(self) -> int:
        """Where the root's move was last set."""
        if not (run := self.run_at(0)):
            return self.trace.return_line[0]
        syntax, last = self.syntax(run.code.co_filename), run.steps[-1]
        statement = syntax.at(last.line)
        if not run.calls or (statement and any(isinstance(each, ast.Call) for each in ast.walk(statement))):
            appends = (
                s.line
                for s in reversed(run.steps)
                if "append" in ast.unparse(syntax.at(s.line) or ast.Pass())[:60]
            )
            return next((line for line in appends if syntax.condition_of(line) and run.calls), last.line)
        values = {self.trace.value[child] for child in self.trace.children(0)}
        names = sorted(self.returned_names(run), key=lambda name: last.variables[name] in values)
        changes = next((found for name in names if (found := self.changes_in_loop(run, name))), [])
        return run.steps[changes[-1]].line if changes else last.line

    def of_move(self, run: Run | None, node: int, child: int) -> int:
        """The line that played a child's move: the last `board[…] = …` or bare call before its search."""
        if run and run.calls:
            syntax, first = self.syntax(run.code.co_filename), run.calls[0][0]
            for step in reversed(run.steps[:first]):
                statement = syntax.at(step.line)
                if isinstance(statement, ast.For):
                    break
                if isinstance(statement, ast.Expr) or (
                    isinstance(statement, ast.Assign) and isinstance(statement.targets[0], ast.Subscript)
                ):
                    return int(step.line)
        return self.trace.call_line[child]

    def of_score(self, node: int) -> tuple[str, int]:
        """The file and line that gave a leaf its score.

        It is in a helper, if one returned this very number.
        """
        run, value = self.run_at(node), self.trace.value[node]
        same = [c for c in run.helpers if type(c.result) in (int, float) and c.result == value] if run else []
        if run and same and same[-1] is run.helpers[-1]:
            syntax = self.syntax(run.code.co_filename)
            if any(
                same[-1].code.co_name in ast.unparse(syntax.at(step.line) or ast.Pass())
                for step in run.steps[-2:]
            ):
                return same[-1].code.co_filename, same[-1].line
        return self.file(node), self.of_value(node)

    def guarded(self, node: int, line: int, always: bool = False) -> int:
        """The line of the `if` that a line is directly under, or else the line itself.

        An `if` round the recursive call too, such as `if maximizing:`, counts only with `always`.
        """
        condition = self.syntax(self.file(node)).condition_of(line)
        children = self.trace.children(node)
        if condition is None or not children:
            return line
        holds_call = condition in self.syntax(self.file(node)).around(self.trace.call_line[children[-1]])
        is_the_call = condition.lineno == self.trace.call_line[children[-1]]
        return line if holds_call and not (is_the_call or always) else condition.lineno

    def file(self, node: int) -> str:
        if run := self.run_at(node):
            return run.code.co_filename
        function = self.trace.function[node]
        return self.trace.functions[function].file if function >= 0 else str(self.program.file.path)
