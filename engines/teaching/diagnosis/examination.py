"""Tries a file's search on many small positions, and reaches a verdict. This runs in the file's process."""

import ast
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from time import thread_time
from typing import Any

from engines.inspection.words import count_of
from engines.model.game import Position
from engines.rules import ONGOING
from engines.teaching.diagnosis.attempt import Attempt
from engines.teaching.diagnosis.blame import Blame, Cause
from engines.teaching.diagnosis.explaining import Explainer
from engines.teaching.diagnosis.mcts import MonteCarloCheck
from engines.teaching.diagnosis.positions import Outcomes, positions_by_width, random_games
from engines.teaching.diagnosis.remarks import Habits
from engines.teaching.diagnosis.replay import TOO_MANY_NODES, limited_search
from engines.teaching.diagnosis.result import Diagnosis, Fault, Verdict
from engines.teaching.diagnosis.rules_check import RulesCheck
from engines.teaching.diagnosis.scores import Scores, decisive_scores
from engines.teaching.diagnosis.stubs import unfinished
from engines.traced.failure import FileError
from engines.traced.program import Program

# The work is counted in nodes, so that a diagnosis repeats. The clock only ends one that is very slow.
GAMES_PLAYED = 160  # to find positions
NODES_IN_ALL = 24_000
NODES_FOR_A_SEARCH = 4_000
NODES_FOR_A_CHOSEN_POSITION = 100_000
COST_OF_A_SEARCH = 25  # in nodes, however small it is
LONGER_IF_IN_DOUBT = 4
SECONDS_IN_ALL = 25.0
SECONDS_FOR_A_SEARCH = 15.0
ENOUGH_WRONG, ENOUGH_TRIED = 6, 40  # to stop early: a fault is best told beside many searches
FEWEST_FOR_SOUND = 12
PROBE_PLIES = 4
MOST_SHRINKS = 60
DEPTH_NAME = re.compile(r"depth|^d$|^pl(y|ies)|level|limit", re.IGNORECASE)


@dataclass
class Group:
    """Positions of one width. The groups get equal shares of the work."""

    positions: Iterator[Position]
    spent: int = 0
    stops: int = 0


def examine(program: Program, where: list[Any] | None, seed: int, effort: float) -> dict[str, Any]:
    """`where` is a position's text and the moves after it, to try that position and no others."""
    position = None
    if where:
        position = program.game.read_position(where[0])
        for move in where[1]:
            position = position.played_on().after(move)
    program.file.guard.is_hurried = True  # a pause for effect, or a second to think, is not waited for
    try:
        return vars(Examination(program, seed, effort).run(position))
    finally:
        program.file.guard.is_hurried = False


class Examination:
    def __init__(self, program: Program, seed: int, effort: float) -> None:
        self.program, self.game, self.seed = program, program.game, seed
        self.outcomes = Outcomes(self.game)
        self.attempts: list[Attempt] = []
        self.remarks: list[str] = []
        self._tried: set[tuple[int, ...]] = set()
        self._is_short = (self.game.longest_game or 10) < 10
        self._budget, self._spent = effort * NODES_IN_ALL * (1 if self._is_short else 0.5), 0
        self._deadline = thread_time() + SECONDS_IN_ALL * max(effort, 1)
        self._usual_depth = 9 if self._is_short else PROBE_PLIES
        self._algorithm: str | None = None
        self._is_chosen = False
        self._sides = {0, 1}  # that it is asked to play
        self._games = round(GAMES_PLAYED * min(effort, 4) ** 0.7)

    def run(self, chosen: Position | None) -> Diagnosis:
        if self.game.has_dice or self.game.is_plugin or self.game.has_payoffs:
            return self._verdict("unknown", f"Searches of {self.game.title} cannot be checked.")
        rules = RulesCheck(self.program)
        try:
            fault = rules.first_fault() if rules.applies() else None
        except FileError as error:
            return self._stub(error) or self._verdict("unknown", str(error))
        if fault:
            return self._stub(None) or self._faulty(rules.position, fault)
        groups = self._groups(chosen)
        self._try_many(groups)
        if stub := self._stub_reached():
            return stub
        if rules.changes_board and any(each.went_wrong() for each in self.attempts):
            return self._faulty(*rules.changes_board)
        if any(each.trace.is_mcts for each in self.attempts):
            return self._judge_mcts()
        if not (self._is_short or self._wrong() or any(each.estimates for each in self.attempts)):
            for position in islice(groups[-1].positions, 1) if groups else ():
                self._try(position)  # is there a depth limit at all?
        self._set_aside_other_side(groups)
        if not (self._is_chosen or self._wrong()) and self._follow_up() and not self._wrong():
            self._budget *= LONGER_IF_IN_DOUBT
            self._try_many(groups)
        return self._judge()

    # Trying positions

    def _groups(self, chosen: Position | None) -> list[Group]:
        if chosen:  # a few others are tried too, but only to learn what its numbers mean
            self._is_chosen, self._budget, self._games = True, self._budget / 8, self._games // 4
            self._try(chosen, NODES_FOR_A_CHOSEN_POSITION)
        ends = random_games(self.game, self.outcomes, self._games, self.seed)
        return [Group(self._telling(each)) for each in positions_by_width(ends, self.outcomes, self.seed)]

    def _telling(self, positions: list[Position]) -> Iterator[Position]:
        """Mostly those in which some moves are better than others, by as much as the search can see."""
        for count, position in enumerate(positions):
            plies = min(self._usual_depth, self.outcomes.deepest_proof(position.state))
            plies = self._usual_depth if self._is_short else min(plies, PROBE_PLIES + 1)
            if count % 8 == 0 or len(set(self.outcomes.of_moves(position.state, plies).values())) > 1:
                yield position

    def _try_many(self, groups: list[Group]) -> None:
        wrong = len(self._wrong())
        while groups and self._spent < self._budget and thread_time() < self._deadline:
            # Narrow groups go first, so that a slow search has been tried often before the work runs out.
            group = min(groups, key=lambda each: each.spent + 2 * COST_OF_A_SEARCH * groups.index(each) ** 2)
            if (position := next(group.positions, None)) is None or group.stops > 1:
                groups.remove(group)
                continue
            before = self._spent
            if (attempt := self._try(position)) is None:
                continue
            group.spent += self._spent - before
            group.stops += attempt.is_stopped
            wrong += attempt.has_failed() if attempt.trace.is_mcts else attempt.went_wrong()
            failure = attempt.trace.failure if attempt.has_failed() else None
            if failure and failure.kind in ("time", "memory", "unfinished"):
                break
            if wrong >= ENOUGH_WRONG and len(self.attempts) >= ENOUGH_TRIED:
                break
        self._settle_depths()

    def _try(self, position: Position, most_nodes: int = NODES_FOR_A_SEARCH) -> Attempt | None:
        if position.state in self._tried or position.to_move not in self._sides:
            return None
        self._tried.add(position.state)
        seed = self.seed + len(self._tried) - 1  # with one seed, every search would toss the same coins
        attempt = self._search(position, seed, most_nodes)
        if attempt.went_wrong() and "time" in self.program.file.outline.imports:
            self.program.file.guard.is_hurried = False  # the hurry may have been the cause
            attempt = self._search(position, seed, NODES_FOR_A_CHOSEN_POSITION)
            self.program.file.guard.is_hurried = True
        trace = attempt.trace
        self._spent += COST_OF_A_SEARCH + (trace.visits[0] if trace.is_mcts else len(trace))
        self.attempts.append(attempt)
        if len(self.attempts) % 16 == 0 and len(self.attempts) < 70:
            self._settle_depths()
        done = max(self._spent / self._budget, 1 - (self._deadline - thread_time()) / SECONDS_IN_ALL)
        self.program.report([len(self.attempts), min(done, 1)])
        return attempt

    def _search(self, position: Position, seed: int, most_nodes: int) -> Attempt:
        trace = limited_search(self.program, position, seed, most_nodes, SECONDS_FOR_A_SEARCH)
        failure = trace.failure
        is_busy = len(trace) > 200 or (trace.is_mcts and trace.visits[0] > 200)
        is_slow = failure and failure.kind == "time" and (TOO_MANY_NODES in str(failure) or is_busy)
        attempt = Attempt(position, trace, self.outcomes, seed, is_stopped=bool(is_slow))
        attempt.settle_depth(decisive_scores([attempt]), self._usual_depth if len(trace) == 1 else 0)
        return attempt

    def _settle_depths(self) -> None:
        decisive = decisive_scores(self.attempts)
        searched = [each for each in self.attempts if not each.is_stopped and not each.trace.is_mcts]
        limits = [limit for each in searched if (limit := each.depth_limit(decisive)) is not None]
        if limits:
            self._usual_depth = min(limits)
        for attempt in self.attempts:
            attempt.settle_depth(decisive, self._usual_depth)

    def _judged(self) -> list[Attempt]:
        return self.attempts[:1] if self._is_chosen else self.attempts

    def _wrong(self) -> list[Attempt]:
        """The smallest first. One with a single move is the last, since it shows little."""
        wrong = (each for each in self._judged() if each.went_wrong())
        return sorted(wrong, key=lambda each: (len(each.moves(0)) == 1, len(each.moves(0)), len(each.trace)))

    def _follow_up(self) -> bool:
        """Where a node looks wrong though the move was right, try from just above it. Says if any did."""
        scores, places = Scores(self.attempts), list[Position]()
        for attempt in self.attempts:
            for node in islice(Blame(attempt, scores).suspects(), 2):
                position = attempt.trace.position(attempt.position, node)
                places += islice(position.ancestry(), 1, min(attempt.depth[node], 2) + 1)
        for position in places[:MOST_SHRINKS]:
            if thread_time() < self._deadline:
                self._try(position)
        self._settle_depths()
        return bool(places)

    def _shrink(self) -> None:
        """Try the positions inside the smallest search that went wrong, while any goes wrong too."""
        left = MOST_SHRINKS
        while left > 0 and thread_time() < self._deadline + SECONDS_FOR_A_SEARCH:
            smallest = self._wrong()[0]
            if smallest.trace.failure and smallest.trace.failure.kind in ("time", "memory"):
                break
            inner = [n for n in smallest.state if 0 < smallest.depth[n] < 5 and smallest.winner[n] == ONGOING]
            for node in sorted(inner, key=lambda node: -smallest.depth[node]):
                position = smallest.trace.position(smallest.position, node)
                values = self.outcomes.of_moves(position.state, smallest.plies)
                if len(set(values.values())) > 1 and (attempt := self._try(position)):
                    left -= 1
                    if attempt.went_wrong() or left <= 0:
                        break
            self._settle_depths()
            if not self._wrong() or self._wrong()[0] is smallest:
                break

    # Judging

    def _judge(self) -> Diagnosis:
        if all(len(each.trace) == 1 for each in self.attempts) and not any(
            each.has_failed() for each in self.attempts
        ):
            played = f" {self._example(self._wrong()[0])}" if self._wrong() else ""
            return self._verdict("unknown", f"No search could be seen in its code, only the moves.{played}")
        if self._wrong() and not self._is_chosen:
            self._shrink()
        scores = Scores(self.attempts)
        finished = [each for each in self._judged() if not each.trace.failure]
        habits = Habits(finished, scores)
        has_window = any(each.trace.window(1) for each in self.attempts if len(each.trace) > 1)
        self._algorithm = "alphabeta" if habits.prunes or has_window else "minimax"
        if endless := self._limit_never_reached():
            return endless
        doubt = ""
        for attempt in self._wrong()[:12]:
            blame = Blame(attempt, scores)
            finding = blame.find()
            if finding and finding.cause is Cause.EVALUATION and blame.scale.guesses_outscore_wins:
                remark = "Its evaluation can score an unfinished game above a win, or below a loss."
                is_new = not any(each.startswith(remark) for each in self.remarks)
                self.remarks += [f"{remark} {self._example(attempt)}"] if is_new else []
                continue
            excuse = self._excuse(attempt, finding.cause if finding else None)
            if (
                finding
                and not excuse
                and (fault := Explainer(self.program, blame, self.attempts).explain(finding))
            ):
                return self._faulty(attempt.position, fault, attempt)
            doubt = doubt or f"{self._example(attempt)} {excuse or 'The cause was not found.'}"
        self.remarks += habits.remarks()
        if doubt := doubt or self._lack_of_evidence(finished, scores):
            return self._verdict("unknown", doubt)
        return self._sound(finished)

    def _set_aside_other_side(self, groups: list[Group]) -> None:
        """Many files play only one side, and nothing in the call says which. The other is then no test."""
        is_told = any(re.search(r"\b(mover|game|first_to_move)\b", each.trace.call) for each in self.attempts)
        sides = {each.side for each in self._wrong()}
        if is_told or len(sides) != 1 or self._is_chosen or RulesCheck(self.program).applies():
            return
        own = [each for each in self.attempts if each.side in sides]
        telling = [each for each in own if each.has_failed() or each.has_a_bad_move()]
        if 2 * sum(each.went_wrong() for each in telling) <= len(telling):
            return
        self._sides -= sides
        self.attempts = [each for each in self.attempts if each.side not in sides]
        self._try_many(groups)
        if self._wrong() or not self.attempts:
            self._sides |= sides
            self.attempts += own
        else:
            name = self.game.sides[self.attempts[0].side]
            self.remarks.append(f"It was judged only as {name}, since it does not play the other side.")

    def _excuse(self, attempt: Attempt, cause: Cause | None) -> str:
        """Why what went wrong may be our doing, or the author's wish."""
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
            again = [
                self._search(attempt.position, attempt.seed + 1 + n, NODES_FOR_A_SEARCH) for n in range(12)
            ]
            if any(len(each.trace) > 1 and not each.went_wrong() for each in again) and (
                cause is Cause.SHORTCUT or self._draws_a_number()
            ):
                return "With other seeds it plays well there, so it may make random moves on purpose."
            if cause is Cause.WRONG_MOVE and self._are_moves_misread():
                return "Its answers would all be right if they were numbered another way."
        return ""

    def _draws_a_number(self) -> bool:
        """Whether it tosses a coin, as for a level of difficulty, and does not only pick among moves."""
        tests = (
            each.test for each in self.program.file.outline.walk() if isinstance(each, ast.If | ast.IfExp)
        )
        return any(re.search(r"random\(|randint\(|uniform\(", ast.unparse(each)) for each in tests)

    def _are_moves_misread(self) -> bool:
        """Whether each answer could stand for one move, good in every position where it was given."""
        good: dict[str, set[int]] = {}
        answered = [each for each in self.attempts if not each.is_stopped]
        for attempt in answered:
            values = self.outcomes.of_moves(attempt.position.state, attempt.plies)
            best = {move for move in values if values[move] == max(values.values())}
            good[attempt.trace.answer] = good.get(attempt.trace.answer, best) & best
        return len(answered) > 3 * len(good) and all(good.values())

    def _limit_never_reached(self) -> Diagnosis | None:
        """It is given a depth and tests it, yet searches on far past that until we stop it."""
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
        if len(finished) < (1 if self._is_chosen else FEWEST_FOR_SOUND):
            return (
                "It is too slow to check: only "
                f"{count_of(len(finished), 'search', 'searches')} came to an end."
            )
        for attempt in finished:
            if Blame(attempt, scores).misuses_memory():
                return (
                    f"No move of its was shown to be bad. But in {attempt.position.text} it seems to take a "
                    "remembered bound for an exact value. A longer check may show the harm: see --effort."
                )
        if self._is_short and all(each.is_perfect() for each in finished):
            return ""
        for attempt in finished:
            if attempt.first_irregular is not None or attempt.trace.lost_calls:
                return (
                    f"Its moves were good, but in {attempt.position.text} it searched "
                    "boards that the rules do not give."
                )
            if len(attempt.trace) > 1 and not Blame(attempt, scores).is_choice_proven():
                return (
                    "No move of its was shown to be bad. But in "
                    f"{attempt.position.text} its own scores do not "
                    "prove that "
                    f"{attempt.move_name(0, attempt.trace.chosen or 0)} is best, so it may skip moves "
                    "or adjust scores, by design or not."
                )
        return ""

    def _judge_mcts(self) -> Diagnosis:
        self._algorithm = "mcts"
        for attempt in self._wrong():
            if attempt.has_failed():
                blame = Blame(attempt, Scores([]))
                excuse = self._excuse(attempt, Cause.FAILURE)
                fault = None if excuse else Explainer(self.program, blame, []).failure()
                if fault:
                    return self._faulty(attempt.position, fault, attempt)
                return self._verdict("unknown", f"{self._example(attempt)} {excuse}".strip())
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
            f"In {count_of(len(finished), 'position')}, it chose children by "
            f"{check.formula.text} with c near "
            f"{check.constant:.2g}, and played well where few moves were left."
        )
        return self._verdict("sound", message)

    def _stub_reached(self) -> Diagnosis | None:
        failures = [each.trace.failure for each in self.attempts if each.has_failed()]
        for failure in failures:
            if failure and failure.kind == "unfinished":
                return self._stub(failure)
        is_idle = all(len(each.trace) == 1 for each in self.attempts)
        return self._stub(None) if is_idle or 2 * len(failures) > len(self.attempts) else None

    def _stub(self, error: FileError | None) -> Diagnosis | None:
        found = unfinished(self.program.file.sources, error)
        return found and replace(found, game=self.game.name, seed=self.seed)

    # Verdicts

    def _example(self, attempt: Attempt) -> str:
        what = f"it failed: {attempt.trace.failure}." if attempt.has_failed() else attempt.consequence()
        return f"In {attempt.position.text or 'the starting position'}, {what[0].lower()}{what[1:]}"

    def _sound(self, finished: list[Attempt]) -> Diagnosis:
        is_complete = self._is_short and all(each.is_perfect() for each in finished)
        best = "a best move" if is_complete else "a best move, by its own scores and depth,"
        count = "this position" if self._is_chosen else f"each of {count_of(len(finished), 'position')}"
        return self._verdict("sound", f"It chose {best} in {count}.")

    def _verdict(self, verdict: Verdict, message: str) -> Diagnosis:
        traces = [each.trace for each in self._judged()]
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
        holding = [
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
            function=holding[-1] if holding else None,
            code=lines[fault.line - 1].strip() if 0 < fault.line <= len(lines) else None,
            output=attempt.trace.output if attempt else "",
        )
