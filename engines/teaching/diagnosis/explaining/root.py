"""Faults in choosing the move, and searches that give none."""

import ast
from math import isinf

from engines.teaching.diagnosis.explaining.explainer import Explainer
from engines.teaching.diagnosis.replay import Run
from engines.teaching.diagnosis.result import Fault, number
from engines.traced.trace import Flag


class RootExplainer(Explainer):
    def bound_as_tie(self, child: int, _cut: int) -> Fault:
        name = self.attempt.move_name(0, self.trace.move[child])
        message = (
            f"At the root, {name} returned {self.words.returned(child)}, which equals the best so far, and "
            "it was chosen. But its search was cut short, so that is only a bound: the move is worse. A "
            "later move must be strictly better to replace the best."
        )
        line = self.lines.guarded(0, self.lines.of_choice(), always=True)
        return Fault("bound taken for a tie", message, self.lines.file(0), line, child)

    def wrong_move(self, _node: int, _other: int) -> Fault:
        """The root's children returned the right values, but the best of them was not chosen."""
        attempt, run, line = self.attempt, self.lines.run_at(0), self.lines.of_choice()
        best = attempt.move_name(0, self.trace.move[self.blame.best_child(0)])
        chosen = self.trace.chosen
        did = f"returned {self.trace.answer}" if chosen is None else f"chose {attempt.move_name(0, chosen)}"
        message = f"At the root {self.words.children_returned(0)}, so {best} is best, but it {did}."
        if run and run.calls and (stuck := self._stuck_variable(run)):
            name, test_line = stuck
            start = run.steps[-1].variables[name]
            moved = any(len(self.lines.changes_in_loop(run, each)) for each in self.lines.returned_names(run))
            if not moved and not isinf(start):
                message += f" {name} starts at {number(start)}, which no move beat."
                first = run.steps[run.changes(name)[-1]].line if run.changes(name) else test_line
                return self._fault(f"best starts at {number(start)}", message, 0, first)
            message += f" {name} never changed from {number(start)}."
            return self._fault("best never updated", message, 0, test_line)
        # If the move was last set just after the best child, the comparison is not to blame.
        ran = (
            max((index for index, step in enumerate(run.steps) if step.line == line), default=0) if run else 0
        )
        before = [move for index, move in run.calls if index <= ran] if run else []
        is_comparison_right = before[-1:] == [self.trace.move[self.blame.best_child(0)]]
        return self._fault(
            "right value, wrong move",
            message,
            0,
            line if is_comparison_right else self.lines.guarded(0, line),
        )

    def _stuck_variable(self, run: Run) -> tuple[str, int] | None:
        """A best-so-far that the loop compares values with but never updates, and the line that compares."""
        syntax, last = self.lines.syntax(run.code.co_filename), run.steps[-1].variables
        loops = syntax.loops_around(run.steps[run.calls[0][0]].line)
        for step in run.steps[run.calls[0][0] :]:
            statement = syntax.at(step.line)
            is_test = isinstance(statement, ast.If) and isinstance(statement.test, ast.Compare)
            if is_test and loops and loops[0] in syntax.around(step.line):
                names = [name for name in syntax.names(step.line) if type(last.get(name)) in (int, float)]
                stuck = [name for name in names if not self.lines.changes_in_loop(run, name)]
                return (stuck[0], step.line) if stuck else None
        return None

    def shortcut(self, _node: int, _other: int) -> Fault | None:
        assert self.trace.chosen is not None
        message = (
            f"It played {self.attempt.move_name(0, self.trace.chosen)} "
            "without searching, and that is a mistake."
        )
        return self._fault("shortcut plays a bad move", message, 0, self.lines.of_choice())

    def failure(self) -> Fault | None:
        """The fault of a search that raised an exception, did not end, or gave an illegal move."""
        failure = self.trace.failure
        assert failure is not None
        if failure.line is None:
            return None
        kinds = {"time": "endless loop", "illegal move": "no legal move", "recursion": "endless recursion"}
        open_nodes = [node for node in self.attempt.state if self.trace.flags[node] & Flag.UNFINISHED]
        node = open_nodes[-1] if open_nodes else 0
        cause = str(failure).partition(": ")[2].rstrip(".")
        message = f"{self.words.at(node)} it failed: {cause}{'' if cause.endswith('?') else '.'}"
        line = failure.line
        if failure.kind == "illegal move":
            message, line = f"{cause[0].upper()}{cause[1:]}.", self.trace.return_line[0] or line
        return Fault(kinds.get(failure.kind, failure.kind), message, failure.file, line, node)
