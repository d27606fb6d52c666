"""Compares a node with others that ran the same code, to tell wrong code from a wrong call of right code."""

from collections.abc import Sequence
from itertools import islice

from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.blame import Blame
from engines.traced.trace import Flag


class CodePaths:
    def __init__(self, blame: Blame, others: Sequence[Attempt]) -> None:
        self.blame, self.others = blame, others
        self.attempt, self.trace = blame.attempt, blame.attempt.trace

    def takes_the_worst(self, attempt: Attempt, node: int) -> bool | None:
        """Whether a node returned its worst child's value. None if its children's values are all equal."""
        mover, value = attempt.mover(node), self.blame.scores.value
        values = {mover * (value(attempt, child) or 0) for child in attempt.trace.children(node)}
        if len(values) < 2 or (own := value(attempt, node)) is None:
            return None
        return mover * own == min(values)

    def _code_path(self, attempt: Attempt, node: int) -> tuple[object, ...]:
        """Which code a node ran: its line of call, function and flags. This differs between MAX and MIN."""
        trace = attempt.trace
        flags = tuple(value for value in trace.arguments(node).values() if isinstance(value, bool | str))
        children = trace.children(node)
        return trace.call_line[children[0]] if children else 0, trace.functions[trace.function[node]], flags

    def errors_on_same_path(self, node: int) -> list[bool]:
        """For each node that ran the same code as this one: whether it made the same error."""
        path, errors = self._code_path(self.attempt, node), []
        for attempt in self.others:
            for each in islice(attempt.state, 1, 60):
                if (children := attempt.trace.children(each)) and self._code_path(attempt, each) == path:
                    is_irregular = bool(attempt.trace.flags[children[0]] & Flag.IRREGULAR)
                    is_wrong = (
                        is_irregular if self.attempt.first_irregular else self.takes_the_worst(attempt, each)
                    )
                    if is_wrong is not None:
                        errors.append(is_wrong)
        return errors

    def is_callers_fault(self, node: int) -> bool:
        """Whether the wrong side moved because the wrong code was called, though that code is right."""
        parent = self.trace.parent[node]
        is_repeated = self._code_path(self.attempt, node) == self._code_path(self.attempt, parent)
        return is_repeated or not all(self.errors_on_same_path(node)) or self._is_root_flag_wrong(node)

    def _is_root_flag_wrong(self, node: int) -> bool:
        """Whether the root passed True for a flag such as `maximizing`, and the wrong side then moved."""
        return (
            self.attempt.first_irregular is not None
            and self.attempt.depth[node] == 1
            and any(value is True for value in self.trace.arguments(node).values())
        )

    def has_two_code_paths(self) -> bool:
        """Whether MAX and MIN run different code, as they do not in negamax."""
        paths = {
            self._code_path(attempt, each)
            for attempt in self.others
            for each in islice(attempt.state, 1, 20)
            if attempt.trace.children(each)
        }
        return len(paths) > 1

    def usually_takes_the_worst(self, node: int) -> bool:
        """Whether most nodes at this depth that ran the same code took their worst child."""
        path, depth = self._code_path(self.attempt, node), self.attempt.depth[node]
        errors = [
            self.takes_the_worst(attempt, each)
            for attempt in self.others
            if attempt.side == self.attempt.side
            for each in islice(attempt.state, 1, 200)
            if attempt.depth[each] == depth
            and attempt.trace.children(each)
            and self._code_path(attempt, each) == path
        ]
        return errors.count(True) > errors.count(False)

    def is_called_wrongly(self, node: int) -> bool:
        """Whether a node's own code looks right, so that its caller must have called the wrong code."""
        errors, parent = self.errors_on_same_path(node), self.trace.parent[node]
        if self._code_path(self.attempt, node) == self._code_path(self.attempt, parent):
            return self.has_two_code_paths()
        below = (each for each in self.trace.children(node) if self.trace.children(each))
        return sum(errors) < 0.9 * len(errors) or any(map(self.usually_takes_the_worst, islice(below, 1)))
