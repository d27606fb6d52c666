"""Faults in how a node takes the best of its children's values."""

from math import isinf

from engines.teaching.diagnosis.explaining.explainer import Explainer
from engines.teaching.diagnosis.result import Fault


class ValueExplainer(Explainer):
    def wrong_value(self, node: int, _other: int) -> Fault | None:
        """A node did not return the best of its children's values."""
        blame, mover = self.blame, self.attempt.mover(node)
        values = [mover * blame.value(child) for child in self.attempt.last_visits(node)]
        value, run = mover * blame.value(node), self.lines.run_at(node)
        message = self.words.children_and_result(node)
        line = self.lines.of_value(node)
        if (
            value not in values
            and run
            and not self.lines.changes_in_loop(run, self.lines.value_variable(run, node))
        ):
            if (value < max(values) and isinf(value)) or (value < min(values) and -value not in values):
                message += " The best so far never changed from its starting value."
                return self._fault("best never updated", message, node, self.lines.of_update(run, node))
            if (value > max(values) and not isinf(value) and -value not in values) or value == 0:
                message += f" The best so far starts at {self.words.returned(node)}, which none of them beat."
                return self._fault(f"best starts at {self.words.returned(node)}", message, node, line)
        if self.paths.takes_the_worst(self.attempt, node) or (isinf(value) and value > max(values)):
            return self._wrong_direction(node, message)
        if -value in values:
            lacks = "Each child's value is for the other side, and must be negated."
            message += f" {lacks}" if blame.scores.negates else ""
            call = self.trace.call_line[self.trace.children(node)[0]]
            return self._fault("scores for the wrong side", message, node, call)
        if value == values[-1]:
            message += " That is the last child's value, and not the best."
            return self._fault("best not kept", message, node, self.lines.guarded(node, line))
        return self._fault("wrong value", message, node, line)

    def _wrong_direction(self, node: int, message: str) -> Fault:
        """A node took its worst child: its comparison is reversed, or MAX's code was called for MIN."""
        errors, top = self.paths.errors_on_same_path(node), node
        if sum(errors) < 0.9 * len(errors) and not self.paths.has_two_code_paths():
            message += " That is not the best of them for the side to move."
            return self._fault(
                "best not kept", message, node, self.lines.guarded(node, self.lines.of_value(node))
            )
        while (parent := self.trace.parent[top]) > 0 and self.paths.usually_takes_the_worst(parent):
            top = parent
        message += f" That is the worst of them for {self.attempt.side_name(node)}."
        if top != node or self.paths.is_called_wrongly(top):
            role = self.words.role_name(self.trace.parent[top])
            message += f" The {role} node above called the code for {role} again."
            return self._at_call(f"{role} calling {role}", message, top, shown=node)
        return self._fault(
            "MAX and MIN mixed up", message, node, self.lines.guarded(node, self.lines.of_value(node))
        )
