"""Faults in pruning: a loop that ends too soon, a wrong window, or a bound that is taken for a value."""

import ast

from engines.teaching.diagnosis.explaining.explainer import Explainer
from engines.teaching.diagnosis.replay import Run
from engines.teaching.diagnosis.result import Fault


class CutExplainer(Explainer):
    def moves_unsearched(self, node: int, missed: int) -> Fault | None:
        """A node left its loop before it came to a better move, `missed`."""
        run, trace = self.lines.run_at(node), self.trace
        if not run or not run.calls:
            return None
        syntax, call_line = self.lines.syntax(run.code.co_filename), trace.call_line[trace.children(node)[-1]]
        loops, name = syntax.loops_around(call_line), self.attempt.move_name(node, missed)
        after = [step.line for step in run.steps[run.calls[-1][0] :]]
        exits = (line for line in after if isinstance(syntax.at(line), ast.Return | ast.Break))
        exit_line = next((line for line in exits if set(syntax.loops_around(line)) & set(loops)), None)
        message = (
            f"{self.words.at(node)} {self.words.children_returned(node)}, and it stopped there. It never "
            f"searched {name}, which is better for {self.attempt.side_name(node)}."
        )
        if exit_line is None:
            is_never_tried = not any(missed in each.trace.move[1:] for each in self.others)
            line = loops[0].lineno if loops else call_line
            return (
                self._fault("wrong rules", f"{message} No search tried that move.", node, line)
                if is_never_tried
                else None
            )
        condition = syntax.condition_of(exit_line)
        if condition is None or condition in syntax.around(call_line):
            word = "return" if isinstance(syntax.at(exit_line), ast.Return) else "break"
            message += f" This {word} is inside the loop, so the loop ends too soon."
            return self._fault(f"{word} inside the loop", message, node, exit_line)
        best = self.attempt.mover(node) * self.blame.value(self.blame.best_child(node))
        if window := self.blame.given_window(node):
            if best >= window[1]:
                return self.narrow_window(node, 1, message)
            if changed := self._changed_bound(run, node, 1):
                return self._wrong_update(node, message, *changed)
            message += f" Its window, {self.words.window(node)}, allows no cut there."
            return self._fault("cut on the wrong bound", message, node, condition.lineno)
        if any(name.lower() in ("alpha", "beta") for name in syntax.names(condition.lineno)):
            return self._fault("cut on the wrong bound", message, node, condition.lineno)
        kind = "return" if isinstance(syntax.at(exit_line), ast.Return) else "break"
        is_on_improving = condition.body[0].lineno != exit_line
        return self._fault(
            f"{kind} inside the loop", message, node, exit_line if is_on_improving else condition.lineno
        )

    def narrow_window(self, node: int, end: int, message: str = "") -> Fault:
        """Go up to the call that first passed a wrong bound.

        `end` is 0 for the mover's α, and 1 for its β.
        """
        trace, given, shown = self.trace, self.blame.given_window, node
        message = message or self.words.children_and_result(node)
        while (parent := trace.parent[node]) >= 0:
            own, above = given(node), given(parent)
            if not (own and above and own[end] == -above[1 - end]):
                break
            node, end = parent, 1 - end
        message += (
            f" The window that it was given, {self.words.window(shown)}, is narrower than "
            "the values above allow."
        )
        if parent < 0:
            return self._fault("wrong window", message, node, trace.functions[trace.function[0]].first_line)
        names = trace.window_names.get(trace.function[parent])
        passed, run = trace.window(node), self.lines.run_at(parent)
        if not (names and passed and run):
            return self._at_call("wrong window", message, node, shown)
        step = next((index for index, move in reversed(run.calls) if move == trace.move[node]), 0)
        alpha, beta = (run.steps[step].variables.get(name, 0) for name in names)
        negates = self.blame.scores.negates
        if passed == ((-beta, -alpha) if negates else (alpha, beta)):
            if changed := self._changed_bound(run, parent, 1 - end, step):
                return self._wrong_update(parent, message, *changed, shown)
            return self._at_call("wrong window", message, node, shown)
        call = ast.unparse(self.lines.syntax(run.code.co_filename).at(trace.call_line[node]) or ast.Pass())
        is_negated = all(f"-{name}" in call for name in names)
        is_swapped = call.rfind(names[1]) < call.rfind(names[0])
        if negates:
            lacks = [
                word for word, is_done in (("negated", is_negated), ("swapped", is_swapped)) if not is_done
            ]
            kind = f"window not {' or '.join(lacks)}" if lacks else "wrong window"
            message += f" Negamax passes (−{names[1]}, −{names[0]})."
        else:
            kind = "window swapped" if is_swapped else "wrong window"
            message += f" Minimax passes ({names[0]}, {names[1]}) on as they are."
        return self._at_call(kind, message, node, shown)

    def _changed_bound(
        self, run: Run, node: int, end: int, before: int | None = None
    ) -> tuple[str, int] | None:
        """The variable that holds the mover's α (`end` is 0) or β (1), and the line that last changed it."""
        names = self.trace.window_names.get(self.trace.function[node])
        if not names:
            return None
        name = names[end if self.blame.scores.is_for_mover(self.attempt, node) else 1 - end]
        changes = [index for index in run.changes(name) if before is None or index < before]
        return (name, run.steps[changes[-1]].line) if changes else None

    def _wrong_update(self, node: int, message: str, name: str, line: int, shown: int | None = None) -> Fault:
        message += (
            f" This line gives {name} a value that it should not have at a {self.words.role_name(node)} node."
        )
        return Fault(
            "wrong bound updated", message, self.lines.file(node), line, node if shown is None else shown
        )

    def cached_bound(self, node: int, earlier: int) -> Fault:
        message = (
            f"{self.words.at(node)} it returned {self.words.returned(node)} from memory. But the earlier "
            f"search of this position, after {self.words.moves_to(earlier)}, was cut short, so that is only "
            "a bound, and here the true value was needed."
        )
        return self._fault("bound cached as exact", message, node)
