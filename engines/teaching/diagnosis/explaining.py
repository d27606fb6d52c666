"""Turns the node at fault into a line of the file and a sentence.

`blame.py` has already found the node at fault. Here its call is run again line by line, to find the
statement to point at and a name for the fault. Each `Cause` has a method of the same name.
"""

import ast
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from math import isinf

from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.blame import Blame, Cause, Finding
from engines.teaching.diagnosis.positions import LOSS, WIN
from engines.teaching.diagnosis.replay import HelperCall, Run
from engines.teaching.diagnosis.result import Fault, number
from engines.teaching.diagnosis.source_lines import SourceLines
from engines.teaching.diagnosis.words import Words
from engines.traced.program import Program
from engines.traced.trace import Flag, Trace

GOOD_ENDS_COMPARED = 4


class Explainer:
    """`others` are all the searches that were tried, which show what the code does at other nodes."""

    def __init__(self, program: Program, blame: Blame, others: Sequence[Attempt]) -> None:
        self.program, self.blame, self.others = program, blame, others
        self.attempt: Attempt = blame.attempt
        self.trace: Trace = blame.attempt.trace
        self.lines, self.words = SourceLines(program, blame.attempt), Words(blame)

    def explain(self, finding: Finding) -> Fault | None:
        """None if no line can be blamed, or the author may have meant it."""
        explainers: dict[Cause, Callable[[int, int], Fault | None]] = {
            Cause.IRREGULAR_BOARD: self._irregular_board,
            Cause.NO_VALUE: self._no_value,
            Cause.END_NOT_NOTICED: self._end_not_noticed,
            Cause.END_MISSCORED: self._end_misscored,
            Cause.FALSE_LEAF: self._false_leaf,
            Cause.WRONG_VALUE: self._wrong_value,
            Cause.MOVES_UNSEARCHED: self._moves_unsearched,
            Cause.NARROW_WINDOW: self._narrow_window,
            Cause.CACHED_BOUND: self._cached_bound,
            Cause.BOUND_AS_TIE: self._bound_as_tie,
            Cause.WRONG_MOVE: self._wrong_move,
            Cause.SHORTCUT: self._shortcut,
            Cause.FAILURE: lambda _node, _other: self.failure(),
        }
        return explainers[finding.cause](finding.node, finding.other) if finding.cause in explainers else None

    # The board

    def _irregular_board(self, node: int, _other: int) -> Fault | None:
        """The board is wrong: a move was not undone, the wrong side moved, or the file's rules differ."""
        trace, parent = self.trace, self.trace.parent[node]
        board, run = trace.boards.get(node, "?"), self.lines.run_at(parent)
        siblings = trace.children(parent)
        if node != siblings[0]:
            before = siblings[siblings.index(node) - 1]
            if self._has_extra_piece(node):
                left = self.attempt.move_name(parent, trace.move[before])
                message = (
                    f"{self.words.at(parent)} {left} was tried and never taken back, so the next move was "
                    f"searched on the board {board}. Undo the move after the call, or search a copy."
                )
                return self._fault("move not undone", message, parent, self.lines.of_move(run, parent, node))
        if not parent:
            return None  # we may have asked it to play the wrong side
        move, side = self.attempt.move_name(parent, trace.move[node]), self.attempt.side_name(parent)
        if self._same_side_again(node):
            message = (
                f"{self.words.at(parent)} it is {side}'s turn, but the side that had just moved moved again: "
                f"{move} gave the board {board}. The call must hand the turn to the other side."
            )
            if self._is_callers_fault(parent):
                return self._at_call(
                    "{0} calling {0}".format(self.words.role_name(trace.parent[parent])), message, parent
                )
            return self._fault("wrong piece", message, parent, self.lines.of_move(run, parent, node))
        message = (
            f"{self.words.at(parent)} {move} by {side} gave the board {board}, which the rules do not allow."
        )
        return self._fault("wrong rules", message, parent, self.lines.of_move(run, parent, node))

    def _pieces(self, node: int, side: int) -> tuple[int, int]:
        """How many pieces a side has on a node's wrong board, and how many it had on the parent's."""
        game, parent = self.program.game, self.trace.position(self.attempt.position, self.trace.parent[node])
        letter = game.sides[side % 2][0]
        return self.trace.boards.get(node, "").count(letter), "".join(game.board(parent)).count(letter)

    def _has_extra_piece(self, node: int) -> bool:
        return sum(now - before for now, before in (self._pieces(node, 0), self._pieces(node, 1))) > 1

    def _same_side_again(self, node: int) -> bool:
        now, before = self._pieces(node, self.attempt.side + self.attempt.depth[node])
        return now > before

    # Leaves

    def _no_value(self, node: int, _other: int) -> Fault | None:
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

    def _end_not_noticed(self, node: int, _other: int) -> Fault | None:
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

    def _end_misscored(self, node: int, _other: int) -> Fault | None:
        """A finished game got the wrong score. The kind of fault depends on which score it got."""
        result, scale, value = self.attempt.result(node), self.blame.scale, self.blame.value(node)
        if self.trace.return_line[node] in self.blame.scores.estimate_lines or self._reached_loop(node):
            return self._end_not_noticed(node, 0)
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
            return None if scale.estimates_outscore_wins else self._end_not_noticed(node, 0)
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

    def _false_leaf(self, node: int, _other: int) -> Fault | None:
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

    # Values

    def _wrong_value(self, node: int, _other: int) -> Fault | None:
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
        if self._takes_the_worst(self.attempt, node) or (isinf(value) and value > max(values)):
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

    def _takes_the_worst(self, attempt: Attempt, node: int) -> bool | None:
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

    def _errors_on_same_path(self, node: int) -> list[bool]:
        """For each node that ran the same code as this one: whether it made the same error."""
        path, errors = self._code_path(self.attempt, node), []
        for attempt in self.others:
            for each in islice(attempt.state, 1, 60):
                if (children := attempt.trace.children(each)) and self._code_path(attempt, each) == path:
                    is_irregular = bool(attempt.trace.flags[children[0]] & Flag.IRREGULAR)
                    is_wrong = (
                        is_irregular if self.attempt.first_irregular else self._takes_the_worst(attempt, each)
                    )
                    if is_wrong is not None:
                        errors.append(is_wrong)
        return errors

    def _is_callers_fault(self, node: int) -> bool:
        """Whether the wrong side moved because the wrong code was called, though that code is right."""
        parent = self.trace.parent[node]
        is_repeated = self._code_path(self.attempt, node) == self._code_path(self.attempt, parent)
        return is_repeated or not all(self._errors_on_same_path(node)) or self._is_root_flag_wrong(node)

    def _is_root_flag_wrong(self, node: int) -> bool:
        """Whether the root passed True for a flag such as `maximizing`, and the wrong side then moved."""
        return (
            self.attempt.first_irregular is not None
            and self.attempt.depth[node] == 1
            and any(value is True for value in self.trace.arguments(node).values())
        )

    def _wrong_direction(self, node: int, message: str) -> Fault:
        """A node took its worst child: its comparison is reversed, or MAX's code was called for MIN."""
        errors, top = self._errors_on_same_path(node), node
        if sum(errors) < 0.9 * len(errors) and not self._has_two_code_paths():
            message += " That is not the best of them for the side to move."
            return self._fault(
                "best not kept", message, node, self.lines.guarded(node, self.lines.of_value(node))
            )
        while (parent := self.trace.parent[top]) > 0 and self._usually_takes_the_worst(parent):
            top = parent
        message += f" That is the worst of them for {self.attempt.side_name(node)}."
        if top != node or self._is_called_wrongly(top):
            role = self.words.role_name(self.trace.parent[top])
            message += f" The {role} node above called the code for {role} again."
            return self._at_call(f"{role} calling {role}", message, top, shown=node)
        return self._fault(
            "MAX and MIN mixed up", message, node, self.lines.guarded(node, self.lines.of_value(node))
        )

    def _has_two_code_paths(self) -> bool:
        """Whether MAX and MIN run different code, as they do not in negamax."""
        paths = {
            self._code_path(attempt, each)
            for attempt in self.others
            for each in islice(attempt.state, 1, 20)
            if attempt.trace.children(each)
        }
        return len(paths) > 1

    def _usually_takes_the_worst(self, node: int) -> bool:
        """Whether most nodes at this depth that ran the same code took their worst child."""
        path, depth = self._code_path(self.attempt, node), self.attempt.depth[node]
        errors = [
            self._takes_the_worst(attempt, each)
            for attempt in self.others
            if attempt.side == self.attempt.side
            for each in islice(attempt.state, 1, 200)
            if attempt.depth[each] == depth
            and attempt.trace.children(each)
            and self._code_path(attempt, each) == path
        ]
        return errors.count(True) > errors.count(False)

    def _is_called_wrongly(self, node: int) -> bool:
        """Whether a node's own code looks right, so that its caller must have called the wrong code."""
        errors, parent = self._errors_on_same_path(node), self.trace.parent[node]
        if self._code_path(self.attempt, node) == self._code_path(self.attempt, parent):
            return self._has_two_code_paths()
        below = (each for each in self.trace.children(node) if self.trace.children(each))
        return sum(errors) < 0.9 * len(errors) or any(map(self._usually_takes_the_worst, islice(below, 1)))

    # Cuts

    def _moves_unsearched(self, node: int, missed: int) -> Fault | None:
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
                return self._narrow_window(node, 1, message)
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

    def _narrow_window(self, node: int, end: int, message: str = "") -> Fault:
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

    def _cached_bound(self, node: int, earlier: int) -> Fault:
        message = (
            f"{self.words.at(node)} it returned {self.words.returned(node)} from memory. But the earlier "
            f"search of this position, after {self.words.moves_to(earlier)}, was cut short, so that is only "
            "a bound, and here the true value was needed."
        )
        return self._fault("bound cached as exact", message, node)

    # The root

    def _bound_as_tie(self, child: int, _cut: int) -> Fault:
        name = self.attempt.move_name(0, self.trace.move[child])
        message = (
            f"At the root, {name} returned {self.words.returned(child)}, which equals the best so far, and "
            "it was chosen. But its search was cut short, so that is only a bound: the move is worse. A "
            "later move must be strictly better to replace the best."
        )
        line = self.lines.guarded(0, self.lines.of_choice(), always=True)
        return Fault("bound taken for a tie", message, self.lines.file(0), line, child)

    def _wrong_move(self, _node: int, _other: int) -> Fault:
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

    def _shortcut(self, _node: int, _other: int) -> Fault | None:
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

    # Making a fault

    def _fault(self, kind: str, message: str, node: int, line: int | None = None) -> Fault:
        return Fault(kind, message, self.lines.file(node), line or self.trace.return_line[node], node)

    def _at_call(self, kind: str, message: str, node: int, shown: int | None = None) -> Fault:
        """A fault at the line that called `node`. The window marks `shown`, if that is another node."""
        file = self.lines.file(self.trace.parent[node])
        return Fault(kind, message, file, self.trace.call_line[node], node if shown is None else shown)


def _returned_true(run: Run, like: HelperCall) -> bool:
    """Whether the same helper returned anything but False, None, 0 or "" in this run."""
    results = (call.result for call in run.helpers if call.code is like.code)
    return any(not (each is None or isinstance(each, int | float | str)) or bool(each) for each in results)
