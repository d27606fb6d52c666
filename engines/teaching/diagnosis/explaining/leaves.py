"""Faults at a leaf: a finished game that is missed or wrongly scored, or a score that is not returned."""

import ast
from collections.abc import Iterator
from itertools import islice

from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.explaining.explainer import Explainer
from engines.teaching.diagnosis.positions import LOSS, WIN
from engines.teaching.diagnosis.replay import HelperCall, Run
from engines.teaching.diagnosis.result import Fault, number

GOOD_ENDS_COMPARED = 4


class LeafExplainer(Explainer):
    def no_value(self, node: int, _other: int) -> Fault | None:
        if dropped := self._dropped_value(node):
            return dropped
        message = f"{self.words.at(node)} the call returned no number, so its caller had nothing to compare."
        return self._fault("missing return", message, node)

    def _dropped_value(self, node: int) -> Fault | None:
        """The fault of a base case that works out its score, but does not return it."""
        if not (run := self.lines.run_at(node)):
            return None
        syntax = self.lines.syntax(run.code.co_filename)
        for step in run.steps[: run.calls[0][0] if run.calls else None]:
            statement = syntax.at(step.line)
            is_bare = isinstance(statement, ast.Expr) and "print" not in syntax.names(step.line)
            is_bare |= isinstance(statement, ast.Return) and statement.value is None
            if is_bare and syntax.condition_of(step.line) and not syntax.loops_around(step.line):
                message = (
                    f"{self.words.ending(node)}, and this line ran, but it returns no score. "
                    f"The call returned {self.words.returned(node)} instead."
                )
                return self._fault("return missing from the base case", message, node, step.line)
        return None

    def end_not_noticed(self, node: int, _other: int) -> Fault | None:
        went_on = "went on searching, and " if self.trace.children(node) else ""
        message = f"{self.words.ending(node)}, but it {went_on}returned {self.words.returned(node)}."
        if fault := self._dropped_value(node) or self._wrong_rule(node, message):
            return fault
        run = self.lines.run_at(node)
        syntax = self.lines.syntax(self.lines.file(node))
        tests = (step.line for step in run.steps if isinstance(syntax.at(step.line), ast.If)) if run else ()
        return self._fault("finished game not noticed", message, node, next(iter(tests), None))

    def _wrong_rule(self, node: int, message: str) -> Fault | None:
        """Blame a helper, such as `has_won`, that is true at other wins but was false at this one."""
        run, noticed = self.lines.run_at(node), list(islice(self._noticed_ends(node), GOOD_ENDS_COMPARED))
        good = [each for attempt, end in noticed if (each := self.lines.replay_at(attempt, end))]
        if not run or not good:
            return None
        for call in run.helpers:
            if not _returned_true(run, call) and all(_returned_true(each, call) for each in good):
                message += f" {call.code.co_name} returned {call.result!r} here, though it sees other wins."
                return Fault("wrong rules", message, call.code.co_filename, call.line, node)
        return None

    def _noticed_ends(self, node: int) -> Iterator[tuple[Attempt, int]]:
        """Leaves with the same winner that were scored correctly: one for each direction of winning line."""
        result, directions = self.attempt.result(node), set()
        for attempt in self.others if result else ():
            ends = (each for each in attempt.leaves if attempt.side == self.attempt.side)
            for end in islice((each for each in ends if attempt.result(each) == result), 3):
                value = self.blame.scores.value(attempt, end)
                if value is not None and self.blame.scale.outcome(value) == result:
                    lines = self.program.game.winning_lines(attempt.trace.position(attempt.position, end))
                    direction = abs(lines[0][1] - lines[0][0]) if len(lines) == 1 else None
                    if direction not in directions and len(lines) < 2:
                        directions.add(direction)
                        yield attempt, end

    def end_misscored(self, node: int, _other: int) -> Fault | None:
        """A finished game got the wrong score. The kind of fault depends on which score it got."""
        result, scale, value = self.attempt.result(node), self.blame.scale, self.blame.value(node)
        if self.trace.return_line[node] in self.blame.scores.estimate_lines or self._reached_loop(node):
            return self.end_not_noticed(node, 0)
        message, usual = (
            f"{self.words.ending(node)}, and it returned {self.words.returned(node)}",
            scale.usual,
        )
        root_side, sign = self.attempt.side_name(0), self.blame.scores.sign(self.attempt, node)
        wants = f"{root_side} takes the {'highest' if sign > 0 else 'lowest'} score"
        if result and -result in usual and result * value < result * usual[-result]:
            kind = "scores for the wrong side"
            message += f", while the opposite result gets {number(sign * usual[-result])}. But {wants}."
        elif result and value == usual.get(-result):
            kind = "loss scored as a win" if result == LOSS else "win scored as a loss"
            if value == scale.draw:
                kind = "finished game not scored"
            message += f", the same as if {self.attempt.side_name(node)} had won."
        elif fault := self._wrong_rule(node, f"{message}."):
            return fault
        elif result and result * value < result * scale.draw:
            kind = "scores for the wrong side"
            message += f", which counts against the winner: a draw gets {number(sign * scale.draw)}."
        elif result and value != scale.draw:
            return None if scale.estimates_outscore_wins else self.end_not_noticed(node, 0)
        elif result:
            kind, message = "win scored as a draw", f"{message}, the same as for a draw."
        else:
            kind = f"draw scored as a {'win' if value >= usual.get(WIN, value + 1) else 'loss'}"
            message += ", which does not lie between the scores of a win and a loss."
        return Fault(kind, message, *self.lines.of_score(node), node)

    def _reached_loop(self, node: int) -> bool:
        """Whether a call got past its base case, and reached the loop over the moves."""
        if not (run := self.lines.run_at(node)):
            return False
        lines = {line for each in self.others for line in each.trace.call_line[:50]}
        syntax = self.lines.syntax(run.code.co_filename)
        loops = {loop.lineno for line in lines for loop in syntax.loops_around(line)}
        return any(step.line in loops for step in run.steps)

    def false_leaf(self, node: int, _other: int) -> Fault | None:
        """An unfinished game was scored as a win, with no search."""
        if not (claim := self.blame.scale.outcome(self.blame.value(node))):
            return None
        if any(each.result(end) == claim for each in self.others for end in each.leaves) and (
            self.blame.value(node) not in self.blame.scale.seen[claim]
        ):
            return None  # an estimate that happens to be large
        winner = self.attempt.side_name(0 if claim == WIN else 1)
        message = (
            f"{self.words.at(node)} the game is not over, but it searched no move and returned "
            f"{self.words.returned(node)}, the score of a win for {winner}, who cannot force one."
        )
        run = self.lines.run_at(node)
        for call in run.helpers if run else ():
            if call.result and isinstance(call.result, bool | str) and self._is_false_at_inner_node(call):
                message += f" {call.code.co_name} returned {call.result!r} here."
                return Fault("wrong rules", message, call.code.co_filename, call.line, node)
        return Fault("wrong rules", message, *self.lines.of_score(node), node)

    def _is_false_at_inner_node(self, call: HelperCall) -> bool:
        """Whether this helper is false where the search goes on, as a test for a win would be."""
        inner = (node for node in self.attempt.state if node and self.trace.children(node))
        run = self.lines.run_at(next(inner, 0))
        return not run or not _returned_true(run, call)


def _returned_true(run: Run, like: HelperCall) -> bool:
    """Whether the same helper returned anything but False, None, 0 or "" in this run."""
    results = (call.result for call in run.helpers if call.code is like.code)
    return any(not (each is None or isinstance(each, int | float | str)) or bool(each) for each in results)
