"""Runs the checks in order, and reaches a verdict. This runs in the file's process."""

import ast
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from engines.inspection.words import count_of
from engines.model.game import Position
from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.blame import Blame, Cause
from engines.teaching.diagnosis.explaining.causes import explain
from engines.teaching.diagnosis.explaining.root import RootExplainer
from engines.teaching.diagnosis.mcts import MonteCarloCheck
from engines.teaching.diagnosis.remarks import Habits
from engines.teaching.diagnosis.result import Diagnosis, Fault, Verdict
from engines.teaching.diagnosis.rules_check import RulesCheck
from engines.teaching.diagnosis.scores import Scores
from engines.teaching.diagnosis.stubs import unfinished
from engines.teaching.diagnosis.tester import Tester
from engines.traced.failure import FileError
from engines.traced.program import Program

FEWEST_FOR_SOUND = 12  # finished searches
DEPTH_NAME = re.compile(r"depth|^d$|^pl(y|ies)|level|limit", re.IGNORECASE)


def examine(program: Program, where: list[Any] | None, seed: int, effort: float) -> dict[str, Any]:
    """`where` is a position's text and the moves after it, if only that position is to be judged."""
    position = None
    if where:
        position = program.game.read_position(where[0])
        for move in where[1]:
            position = position.played_on().after(move)
    program.file.guard.has_fast_clock = True  # skip its sleeps, and shorten any time limit of its own
    try:
        return vars(Examination(Tester(program, seed, effort, position)).run())
    finally:
        program.file.guard.has_fast_clock = False


class Examination:
    def __init__(self, tester: Tester) -> None:
        self.tester, self.program, self.game, self.seed = tester, tester.program, tester.game, tester.seed
        self.remarks: list[str] = []
        self._algorithm: str | None = None

    @property
    def attempts(self) -> list[Attempt]:
        return self.tester.attempts

    def run(self) -> Diagnosis:
        if self.game.has_dice or self.game.is_plugin or self.game.has_payoffs:
            return self._verdict("unknown", f"Searches of {self.game.title} cannot be checked.")
        rules = RulesCheck(self.program)
        try:
            fault = rules.first_fault() if rules.applies() else None
        except FileError as error:
            return self._stub(error) or self._verdict("unknown", str(error))
        if fault:
            return self._stub(None) or self._faulty(rules.position, fault)
        self.tester.try_positions()
        if stub := self._stub_reached():
            return stub
        if rules.changes_board and any(each.went_wrong() for each in self.attempts):
            return self._faulty(*rules.changes_board)
        if any(each.trace.is_mcts for each in self.attempts):
            return self._judge_mcts()
        self.tester.look_for_depth_limit()
        if side := self.tester.drop_unplayed_side():
            self.remarks.append(f"It was judged only as {side}, since it does not play the other side.")
        self.tester.follow_up_suspects()
        return self._judge()

    # Judging

    def _judge(self) -> Diagnosis:
        if all(len(each.trace) == 1 and not each.has_failed() for each in self.attempts):
            played = f" {self._example(self.tester.wrong()[0])}" if self.tester.wrong() else ""
            return self._verdict("unknown", f"No search could be seen in its code, only the moves.{played}")
        if self.tester.wrong() and not self.tester.chosen:
            self.tester.shrink()
        scores = Scores(self.attempts)
        finished = [each for each in self.tester.judged() if not each.trace.failure]
        habits = Habits(finished, scores)
        has_window = any(each.trace.window(1) for each in self.attempts if len(each.trace) > 1)
        self._algorithm = "alphabeta" if habits.prunes or has_window else "minimax"
        if endless := self._limit_never_reached():
            return endless
        doubt = ""
        for attempt in self.tester.wrong()[:12]:
            blame = Blame(attempt, scores)
            finding = blame.find()
            if finding and finding.cause is Cause.EVALUATION and blame.scale.estimates_outscore_wins:
                remark = "Its evaluation can score an unfinished game above a win, or below a loss."
                if not any(each.startswith(remark) for each in self.remarks):
                    self.remarks.append(f"{remark} {self._example(attempt)}")
                continue
            explanation = self._innocent_explanation(attempt, finding.cause if finding else None)
            if (
                finding
                and not explanation
                and (fault := explain(self.program, blame, self.attempts, finding))
            ):
                return self._faulty(attempt.position, fault, attempt)
            doubt = doubt or f"{self._example(attempt)} {explanation or 'The cause was not found.'}"
        self.remarks += habits.remarks()
        if doubt := doubt or self._lack_of_evidence(finished, scores):
            return self._verdict("unknown", doubt)
        return self._sound(finished)

    def _innocent_explanation(self, attempt: Attempt, cause: Cause | None) -> str:
        """Why the file may not be at fault: we may have run it wrongly, or its author may mean it."""
        failure, file = attempt.trace.failure, self.program.file
        if failure and cause is Cause.FAILURE:
            missing = re.search(r"NameError: name '(\w+)'", str(failure))
            if (missing and file.outline.stores[missing[1]]) or "StandIn" in str(failure) or file.missing:
                return "That may be because its game loop, its window or a missing module was left out."
            has_worked = any(not each.trace.failure or len(each.trace) > 1 for each in self.attempts)
            if (
                not has_worked
                and not RulesCheck(self.program).applies()
                and "choose(" not in attempt.trace.call
            ):
                return f"It may be that {attempt.trace.call} is not how it should be called: see --call."
        if cause in (Cause.SHORTCUT, Cause.WRONG_MOVE) and not failure:
            again = [self.tester.search(attempt.position, attempt.seed + 1 + n) for n in range(12)]
            if any(len(each.trace) > 1 and not each.went_wrong() for each in again) and (
                cause is Cause.SHORTCUT or self._has_random_branch()
            ):
                return "With other seeds it plays well there, so it may make random moves on purpose."
            if cause is Cause.WRONG_MOVE and self._are_moves_misread():
                return "Its answers would all be right if they were numbered another way."
        return ""

    def _has_random_branch(self) -> bool:
        """Whether an `if` tests a random number, as an easy level may do to blunder on purpose."""
        tests = (
            each.test for each in self.program.file.outline.walk() if isinstance(each, ast.If | ast.IfExp)
        )
        return any(re.search(r"random\(|randint\(|uniform\(", ast.unparse(each)) for each in tests)

    def _are_moves_misread(self) -> bool:
        """Whether its answers would all be good moves if we read them with another numbering."""
        good: dict[str, set[int]] = {}
        answered = [each for each in self.attempts if not each.is_stopped]
        for attempt in answered:
            values = attempt.outcomes.of_moves(attempt.position.state, attempt.plies)
            best = {move for move in values if values[move] == max(values.values())}
            good[attempt.trace.answer] = good.get(attempt.trace.answer, best) & best
        return len(answered) > 3 * len(good) and all(good.values())

    def _limit_never_reached(self) -> Diagnosis | None:
        """The fault of a search that has a depth parameter, yet goes far deeper until we stop it."""
        stopped = [each for each in self.attempts if each.is_stopped and max(each.depth) > 12]
        if not stopped or any(each.estimates for each in self.attempts):
            return None
        attempt = stopped[0]
        trace, outline = attempt.trace, self.program.file.outline
        line = list(attempt.ancestors(attempt.depth.index(max(attempt.depth))))[-2::-1]
        tests = [ast.unparse(each) for each in outline.walk() if isinstance(each, ast.Compare)]
        depths = {
            name: [trace.arguments(node).get(name, value) for node in line]
            for name, value in trace.arguments(line[0]).items()
            if type(value) is int
            and DEPTH_NAME.search(name)
            and any(re.search(rf"\b{name}\b", t) for t in tests)
        }
        for name, values in depths.items():
            if len(depths) > 1 or not 0 <= values[0] < 10:
                continue
            is_tested_for_zero = any(re.fullmatch(rf"{name} (==|<=|<) [01]", test) for test in tests)
            if not (is_tested_for_zero or values[-1] == values[-3]):
                continue
            place = next((n for n in range(1, len(line)) if values[n] >= values[n - 1]), 1)
            message = (
                f"Down one line of play, {name} was {', '.join(map(str, values[:5]))} and so on. The search "
                f"never stopped at its limit, and had gone {len(line)} plies deep when it was ended."
            ).replace("-", "−")
            node = line[place]
            file = trace.functions[trace.function[trace.parent[node]]].file
            return self._faulty(
                attempt.position,
                Fault("depth limit never reached", message, file, trace.call_line[node], node),
                attempt,
            )
        return None

    def _lack_of_evidence(self, finished: list[Attempt], scores: Scores) -> str:
        """Why a search that made no bad move still cannot be called sound. Empty if it can."""
        if len(finished) < (1 if self.tester.chosen else FEWEST_FOR_SOUND):
            return (
                "It is too slow to check: only "
                f"{count_of(len(finished), 'search', 'searches')} came to an end."
            )
        for attempt in finished:
            if Blame(attempt, scores).misuses_cache():
                return (
                    f"No move of its was shown to be bad. But in {attempt.position.text} it seems to take a "
                    "remembered bound for an exact value. A longer check may show the harm: see --effort."
                )
        if self.tester.is_solvable and all(each.is_perfect() for each in finished):
            return ""
        for attempt in finished:
            if attempt.first_irregular is not None or attempt.trace.lost_calls:
                return (
                    f"Its moves were good, but in {attempt.position.text} it searched "
                    "boards that the rules do not give."
                )
            if len(attempt.trace) > 1 and not Blame(attempt, scores).is_choice_proven():
                return (
                    f"No move of its was shown to be bad. But in {attempt.position.text} its own scores do "
                    f"not prove that {attempt.move_name(0, attempt.trace.chosen or 0)} is best, so it may "
                    "skip moves or adjust scores, by design or not."
                )
        return ""

    def _judge_mcts(self) -> Diagnosis:
        self._algorithm = "mcts"
        for attempt in self.tester.wrong():
            if attempt.has_failed():
                blame = Blame(attempt, Scores([]))
                explanation = self._innocent_explanation(attempt, Cause.FAILURE)
                fault = None if explanation else RootExplainer(self.program, blame, []).failure()
                if fault:
                    return self._faulty(attempt.position, fault, attempt)
                return self._verdict("unknown", f"{self._example(attempt)} {explanation}".strip())
        finished = [each for each in self.attempts if each.trace.is_mcts and not each.trace.failure]
        check = MonteCarloCheck(self.program, finished)
        if found := check.first_fault():
            return self._faulty(found[0].position, found[1], found[0])
        if doubt := check.doubt():
            return self._verdict("unknown", doubt)
        assert check.formula is not None
        if check.constant < 0.01:
            self.remarks.append("It never explores: once each child has been tried, it takes the best mean.")
        message = (
            f"In {count_of(len(finished), 'position')}, it chose children by {check.formula.text} with c "
            f"near {check.constant:.2g}, and played well where few moves were left."
        )
        return self._verdict("sound", message)

    def _stub_reached(self) -> Diagnosis | None:
        """The verdict "unfinished", if the searches ran into a function that is not filled in."""
        failures = [each.trace.failure for each in self.attempts if each.has_failed()]
        for failure in failures:
            if failure and failure.kind == "unfinished":
                return self._stub(failure)
        never_searched = all(len(each.trace) == 1 for each in self.attempts)
        return self._stub(None) if never_searched or 2 * len(failures) > len(self.attempts) else None

    def _stub(self, error: FileError | None) -> Diagnosis | None:
        found = unfinished(self.program.file.sources, error)
        return found and replace(found, game=self.game.name, seed=self.seed)

    # Verdicts

    def _example(self, attempt: Attempt) -> str:
        """A sentence on what went wrong in one attempt."""
        what = f"it failed: {attempt.trace.failure}." if attempt.has_failed() else attempt.consequence()
        return f"In {attempt.position.text or 'the starting position'}, {what[0].lower()}{what[1:]}"

    def _sound(self, finished: list[Attempt]) -> Diagnosis:
        is_complete = self.tester.is_solvable and all(each.is_perfect() for each in finished)
        best = "a best move" if is_complete else "a best move, by its own scores and depth,"
        count = "this position" if self.tester.chosen else f"each of {count_of(len(finished), 'position')}"
        return self._verdict("sound", f"It chose {best} in {count}.")

    def _verdict(self, verdict: Verdict, message: str) -> Diagnosis:
        traces = [each.trace for each in self.tester.judged()]
        call = Counter(each.call for each in traces).most_common(1)[0][0] if traces else ""
        output = next((each.output for each in traces if each.output), "")
        return Diagnosis(
            verdict,
            message,
            self._algorithm,
            self.game.name,
            call,
            len(traces),
            self.remarks,
            output,
            seed=self.seed,
        )

    def _faulty(self, position: Position, fault: Fault, attempt: Attempt | None = None) -> Diagnosis:
        file, path, visits = self.program.file, list[str](), list[tuple[int, int]]()
        if attempt:
            trace = attempt.trace
            path = position.name_line(trace.path(fault.node))
            for node in list(attempt.ancestors(fault.node))[-2::-1]:
                before = (each for each in trace.children(trace.parent[node]) if each <= node)
                visits.append(
                    (trace.move[node], sum(trace.move[each] == trace.move[node] for each in before))
                )
        enclosing = [
            each.name
            for each in file.outline.functions
            if each.file == fault.file and each.node.lineno <= fault.line <= (each.node.end_lineno or 0)
        ]
        lines = file.sources.get(fault.file, "").splitlines()
        return replace(
            self._verdict("faulty", fault.message),
            kind=fault.kind,
            seed=attempt.seed if attempt else self.seed,
            position=position.text,
            path=path,
            visits=visits,
            trace=list(replace(attempt.trace, sources=file.sources).as_messages()) if attempt else [],
            consequence=attempt.consequence() if attempt else "",
            file=fault.file,
            line=fault.line,
            function=enclosing[-1] if enclosing else None,
            code=lines[fault.line - 1].strip() if 0 < fault.line <= len(lines) else None,
            output=attempt.trace.output if attempt else "",
        )
