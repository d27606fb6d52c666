"""Tries guesses at a file's call and board on a few small positions, and keeps the guess that works.

A guess works if the search's first moves are the mover's, and it answers with legal moves. Among those that
work for one function, the one that takes most wins is kept. A function is never passed over for playing
badly: that would hide the very fault that its author is looking for.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from time import perf_counter
from typing import Any, NamedTuple

from engines.model.game import GameDefinition, Position
from engines.traced.failure import FileError
from engines.traced.recognising.boards import BoardMaker, ChessMaker, GridMaker
from engines.traced.recognising.calls import CallGuesser, entries
from engines.traced.recognising.templates import find_templates, mark_pairs, plays, usual_templates
from engines.traced.running.answers import WHOLE_ANSWER, Meaning, agreed_meaning, meanings
from engines.traced.running.forms import readers_within
from engines.traced.running.grids import GRIDS, GridForm
from engines.traced.running.outline import FunctionOutline, name_of
from engines.traced.running.runner import Outcome, Prepared, Runner, TryAgainError
from engines.traced.running.values import move_with_root_value, number_in
from engines.traced.trace import Flag

SECONDS = 4.0  # for one search of a position with a handful of moves left
TOTAL_SECONDS = 20.0
MAX_TIMEOUTS = 2
MAX_ENTRIES = 8
MAX_MAKERS_PLAYED = 8
GUESSES_AFTER_ONE_WORKS = 30

# For each side to move. In the first nobody can win at once, so that the file has to search. In each of the
# others exactly one move wins, and at once. Their legal moves differ, which shows how the file writes moves.
POSITIONS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "tictactoe": (
        ("XO./.../OX.", "O.X/X.X/O.O", "X.O/.O./XXO", "OOX/OX./.X.", "OO./XO./XX."),
        ("OXX/X../O..", ".XO/X.X/O..", ".XO/.X./X.O", ".X./.OX/O.X", "O.X/O../.XX"),
    ),
    "connect4": (
        (
            "231221267244571474257566473731113463",
            "151734135334722553612724557377116266",
            "542756722732532414676233677543351145",
            "752675567136674424143536151251417276",
            "677263372167174213367152245411524443",
        ),
        (
            "61131632221155524626312445543766733",
            "21652167513227164746466572277513541",
            "37337467251434332172115161226772466",
            "47726254237161642145524647127675551",
            "54546443453531231357357177476112612",
        ),
    ),
    "chess": (
        (
            "7k/7p/8/8/8/8/P7/K7 w - - 0 1",
            "kr6/pp6/8/1N6/8/8/8/7K w - - 0 1",
            "6rk/6pp/3N4/8/8/8/8/K7 w - - 0 1",
        ),
        (
            "k7/p7/8/8/8/8/7P/7K b - - 0 1",
            "7k/8/8/8/1n6/8/PP6/KR6 b - - 0 1",
            "k7/8/8/8/8/3n4/6PP/6RK b - - 0 1",
        ),
    ),
}


@dataclass(frozen=True)
class Setup:
    """How to ask the file for a move, when one particular side is to move."""

    call: str
    entry: str  # the name of the function that it calls
    maker: BoardMaker
    meaning: Meaning | None = None  # where in its answer the move is, and how it is written
    hangs: bool = False  # it timed out, even on the smallest positions

    @property
    def is_given_the_board(self) -> bool:
        is_global = not isinstance(self.maker, GridMaker) or self.maker.template.global_names
        return bool(is_global or re.search(r"\bboard\b", self.call))

    def prepare(self, runner: Runner, position: Position) -> tuple[Prepared, dict[str, Any]]:
        file = runner.file
        with file.guard.limits(SECONDS):
            form, variables = self.maker.make(file, position)
        variables["first_to_move"] = position.to_move == 0
        board = variables["board"]
        key = (
            form.cells_of(position)
            if isinstance(form, GridForm)
            else next(readers_within(form, board))[1](board)
        )
        return Prepared(lambda: file.evaluate(self.call, variables), form, key), variables

    def run(
        self, runner: Runner, position: Position, seed: int, seconds: float, traced: bool
    ) -> tuple[Outcome, dict[Meaning, int], Prepared]:
        """Search, and list every move that its answer may mean.

        It may also have played one, or set a global.
        """
        search, variables = self.prepare(runner, position)
        if self.meaning and self.meaning[0][0] == "answer" and self.entry in runner.file.outline.recursive:
            runner.values.move_places = set(self.meaning[0][1:])
        before = dict(runner.file.variables())
        outcome = runner.run(search, position, seed, seconds, traced, self.entry)
        outcome.trace.call = self.call
        places = {"answer": outcome.answer, "board": variables["board"]}
        for name, value in runner.file.variables().items():
            if name not in before or value is not before[name] or re.search("best|choice", name, re.I):
                places[f"global {name}"] = value
        found = {} if outcome.trace.failure else meanings(search.form, position, search.key, places)
        found = {each: move for each, move in found.items() if _may_hold_the_move(each)}
        return outcome, found, search


class Score(NamedTuple):
    """Higher is better."""

    is_followed: bool  # its first moves were the mover's
    answers: bool  # with legal moves
    is_regular: bool  # every board that it searched follows the rules
    wins: int

    def is_clearly_above(self, other: "Score") -> bool:
        """A few more wins are not enough, since they may come from a call that avoids the file's fault."""
        return self[:-1] > other[:-1] or (self[:-1] == other[:-1] and self.wins > 0 == other.wins)


NO_SCORE = Score(False, False, False, 0)


@dataclass
class Experiment:
    setup: Setup
    score: Score = NO_SCORE
    failure: FileError | None = None
    has_returned: bool = False

    @property
    def works(self) -> bool:
        return self.score.is_followed or self.score.answers


class Recogniser:
    """`wanted` is a function's name, a whole expression, or "" to look for the search."""

    def __init__(self, runner: Runner, game: GameDefinition, wanted: str) -> None:
        self._runner, self._file, self.game, self._wanted = runner, runner.file, game, wanted
        self._is_expression = bool(wanted) and not re.fullmatch(r"[\w.]+", wanted)
        self._timeouts, self._deadline = 0, perf_counter() + TOTAL_SECONDS
        self.has_own_board = False  # the file itself makes a board for this game
        self._seen_marks: dict[Any, None] = {}  # that the file played, though they were not among the guesses
        self.makers = self._find_makers()

    def setups(self) -> tuple[Setup, Setup]:
        """For each side to move. Raises FileError if there is no search, or no way to call it."""
        candidates, has_looked_again = self._entries(), False
        experiments: list[Experiment] = []
        for entry in candidates[:MAX_ENTRIES]:
            # The second player is tried first, since most files play only that side.
            second = self._best_experiment(entry, 1, self.makers)
            if self._seen_marks and not has_looked_again and not (second and second.score.is_regular):
                has_looked_again, self.makers = True, self._find_makers()
                second = self._best_experiment(entry, 1, self.makers)
            experiments += [second] if second else []
            # A function that plays the move and returns nothing may fail in drawing it, so try the next.
            if second and second.works and (second.score.answers or entry is None or entry.returns_something):
                return self._for_both_sides(entry, second)
        if self.has_own_board or self._is_expression:
            for experiment in experiments:
                failure = experiment.failure
                if experiment.works or (failure.kind != "crash" if failure else experiment.has_returned):
                    return experiment.setup, experiment.setup
            if experiments and self._is_own_crash(experiments[0]):
                return experiments[0].setup, experiments[0].setup
        raise self._not_followed(candidates, experiments)

    def _for_both_sides(self, entry: FunctionOutline | None, second: Experiment) -> tuple[Setup, Setup]:
        maker, makers = second.setup.maker, self.makers
        if isinstance(maker, GridMaker):
            alike = [m for m in makers if isinstance(m, GridMaker) and m.template == maker.template]
            makers = [m for m in alike if m.layout == maker.layout and set(m.marks) == set(maker.marks)]
        self._deadline = perf_counter() + TOTAL_SECONDS
        first = (
            None if self._timeouts and not second.score.answers else self._best_experiment(entry, 0, makers)
        )
        return (first if first and first.works else second).setup, second.setup

    def _is_own_crash(self, experiment: Experiment) -> bool:
        """Whether so little was guessed that a crash must be the file's own."""
        is_own_line = bool(experiment.failure and experiment.failure.line)
        return is_own_line and (
            self._is_expression or bool(re.fullmatch(r"\w+\(board\)", experiment.setup.call))
        )

    def _entries(self) -> list[FunctionOutline | None]:
        if self._is_expression:
            return [None]
        found: list[FunctionOutline | None] = [*entries(self._file, self._wanted)]
        if found:
            return found
        path = str(self._file.path)
        if self._wanted:
            names = ", ".join(dict.fromkeys(each.name for each in entries(self._file))) or "no search"
            raise FileError.at("no player", f"it has no function called {self._wanted}; it has {names}", path)
        error = FileError(
            "no player",
            f"{self._file.path.name} defines no player: it has no subclass of engines.Player, no function "
            "that calls itself as minimax does, and no node objects as MCTS has. If one of its functions "
            'chooses a move, name it, as in --call "choose(board, mover)"',
            path,
        )
        error.suggested_call = "choose(board, mover)"
        raise error

    def _find_makers(self) -> list[BoardMaker]:
        file, game = self._file, self.game
        if game.name == "chess" and "chess" in file.outline.imports:
            self.has_own_board = True
            names = (name for name, value in file.variables().items() if type(value).__module__ == "chess")
            boards = (name for name in names if type(file.variables()[name]).__name__ == "Board")
            return [ChessMaker(frozenset({*boards, *({"board"} & file.outline.free)}))]
        if (grid := GRIDS.get(game.name)) is None or game.is_plugin:
            return []
        templates, pairs = find_templates(file, grid, game.name), mark_pairs(file)
        seen = [repr(mark) for mark in self._seen_marks if isinstance(mark, str | int | float)][:2]
        partners = dict.fromkeys([*seen, *(mark for pair in pairs[:2] for mark in pair)])
        pairs = [*((seen[0], other) for other in partners if seen and other != seen[0]), *pairs]
        self.has_own_board = bool(templates)
        sample, makers = game.read_position(POSITIONS[game.name][0][0]), list[BoardMaker]()
        for template in templates or usual_templates(file, grid):
            filling = [
                GridMaker(grid, template, layout, marks)
                for pair in pairs
                for layout in grid.layouts(template.shape.inner_length)
                for marks in (pair, pair[::-1])
            ]
            playing = (
                self._makers_that_play(filling, plays(file, template), sample)
                if template.classes - {"ndarray"}
                else []
            )
            makers += playing
            makers += [
                each
                for each in filling
                if template.shape.kind != "sparse" and self._makes_correctly(each, sample)
            ]
        return makers

    def _makers_that_play(
        self, makers: list[GridMaker], ways: list[str], sample: Position
    ) -> list[GridMaker]:
        """Makers that set a board object up by calling its own method for playing a move."""
        for maker in makers[:MAX_MAKERS_PLAYED]:
            for guess in maker.with_plays(ways):
                with suppress(FileError), self._file.guard.limits(SECONDS):
                    guess = guess.with_marks_played(self._file, sample)
                if self._makes_correctly(guess, sample):
                    # A method that is told the mark would accept any.
                    pairs = dict.fromkeys([guess.marks, guess.marks[::-1], *(each.marks for each in makers)])
                    layouts = dict.fromkeys([guess.layout, *(each.layout for each in makers)])
                    alike = (
                        replace(guess, marks=marks, layout=layout) for marks in pairs for layout in layouts
                    )
                    return [each for each in alike if self._makes_correctly(each, sample)]
        return []

    def _makes_correctly(self, maker: GridMaker, sample: Position) -> bool:
        with suppress(FileError), self._file.guard.limits(SECONDS):
            return maker.makes_correctly(self._file, sample)
        return False

    def _guesses(self, entry: FunctionOutline | None, makers: list[BoardMaker]) -> Iterator[Setup]:
        if entry is None:
            called = [name_of(n.func) for n in ast.walk(ast.parse(self._wanted)) if isinstance(n, ast.Call)]
            searching = [name for name in called if name in self._file.outline.searching]
            yield from (Setup(self._wanted, next(iter(searching or called), ""), maker) for maker in makers)
            return
        calls: dict[Any, list[str]] = {}
        guesses = []
        # A method is asked of the object that holds the board or the rules, if that is its own class.
        own = [
            each
            for each in makers
            if isinstance(each, GridMaker)
            and entry.owner in each.template.classes | each.template.game_classes
        ]
        for place, maker in enumerate(own or makers):
            template = maker.template if isinstance(maker, GridMaker) else None
            if template not in calls:
                classes = (template.classes, template.game_classes) if template else ((), ())
                calls[template] = CallGuesser(self._file, self.game.name, *map(set, classes)).calls(entry)
            guesses += [
                (rank, place, Setup(call, entry.name, maker)) for rank, call in enumerate(calls[template])
            ]
        yield from (
            each for _, _, each in sorted(guesses, key=lambda guess: guess[:2]) if each.is_given_the_board
        )

    def _best_experiment(
        self, entry: FunctionOutline | None, side: int, makers: list[BoardMaker]
    ) -> Experiment | None:
        best, left = None, GUESSES_AFTER_ONE_WORKS
        positions = (
            [self.game.read_position(text) for text in POSITIONS[self.game.name][side]] if makers else []
        )
        for setup in self._guesses(entry, makers):
            if self._timeouts >= MAX_TIMEOUTS or perf_counter() > self._deadline or not left:
                break
            experiment = self._experiment(setup, positions)
            if best is None or experiment.score.is_clearly_above(best.score):
                best = experiment
            if best.score[1:] == (True, True, len(positions) - 1) or (best.works and best.setup.hangs):
                break
            left -= best.works
        return best

    def _experiment(self, setup: Setup, positions: list[Position]) -> Experiment:
        experiment, answers, inferred_wins = Experiment(setup), [], 0
        is_followed, is_regular, gives_numbers = False, True, True
        for position in positions:
            self._file.clear_caches()
            try:
                outcome, found, search = setup.run(self._runner, position, 0, SECONDS, True)
            except TryAgainError:
                return self._experiment(setup, positions)
            except FileError as error:
                return replace(experiment, failure=error)
            trace = outcome.trace
            experiment.failure = experiment.failure or trace.failure
            experiment.has_returned |= trace.failure is None
            irregular = [node for node, flags in enumerate(trace.flags) if flags & Flag.IRREGULAR.value]
            first_moves, other_marks = trace.children(0), getattr(search.form, "other_marks", {})
            self._seen_marks |= other_marks
            if trace.is_mcts and trace.visits[0] < 2 and not trace.failure:  # it is only one phase of a trial
                return experiment
            if first_moves and first_moves[0] in irregular:
                return experiment
            is_followed |= bool(first_moves)
            is_regular &= not (irregular or trace.lost_calls or trace.failure or other_marks)
            winning = next((m for m in position.moves if position.after(m).winner == position.to_move), None)
            answers.append((found, winning))
            gives_numbers &= number_in(outcome.answer) is not None
            inferred_wins += winning is not None and move_with_root_value(trace) == winning
            if trace.failure and trace.failure.kind in ("time", "memory"):
                self._timeouts += 1
                setup = replace(setup, hangs=not trace.is_mcts)
                break
            if not is_followed and (trace.failure or not found):
                return replace(experiment, setup=setup)
        meaning = agreed_meaning(answers)
        is_bare = meaning and meaning[0] == WHOLE_ANSWER and gives_numbers
        if meaning and is_bare and setup.entry in self._file.outline.recursive:
            # A value of 0 or 1 is often a legal move too, but seldom the winning one.
            is_move = sum(found.get(meaning, -1) == winning for found, winning in answers) > 1
            meaning = meaning if is_move else None
        wins = (
            sum(found.get(meaning, -1) == winning for found, winning in answers) if meaning else inferred_wins
        )
        is_value_only = not meaning and setup.entry in self._file.outline.recursive and not experiment.failure
        has_search = setup.entry in self._file.outline.searching and not self._is_expression
        is_unseen = has_search and not is_followed  # no search was seen, so a right answer may be luck
        does_answer = (bool(meaning) and not (is_unseen and wins < len(positions) - 1)) or (
            is_value_only and is_followed
        )
        score = Score(is_followed, does_answer, is_regular, wins)
        return replace(experiment, setup=replace(setup, meaning=meaning), score=score)

    def _not_followed(
        self, candidates: list[FunctionOutline | None], experiments: list[Experiment]
    ) -> FileError:
        file, game, entry = self._file, self.game, candidates[0] or next(iter(entries(self._file)), None)
        guesses = (
            CallGuesser(file, game.name, set(), set()).calls(entry)
            if entry and game.name in POSITIONS
            else []
        )
        tried = experiments[0].setup.call if experiments else ""
        call = tried if tried and not self._is_expression else next(iter(guesses), "choose(board, mover)")
        looked = f"{entry.name} (line {entry.node.lineno}) looks like its search" if entry else "it was run"
        if game.name not in POSITIONS or game.is_plugin:
            cause = (
                f"{looked}, but a file's own board can be followed only in tictactoe, connect4 and chess. "
                f"For {game.name}, write a subclass of engines.Player"
            )
            return FileError.at("not followed", cause, str(file.path))
        parts = [f"{looked}, but it could not be followed in {game.name}."]
        if not self.has_own_board:
            size = "{} by {}".format(*GRIDS[game.name][:2]) if game.name in GRIDS else "python-chess"
            parts.append(f"No {size} board was found among its functions, classes and variables.")
        if experiments:
            failure = experiments[0].failure
            cause = str(failure).removeprefix(file.path.name).lstrip(",: ")
            parts.append(f"{tried} {f'failed: {cause}' if failure else 'gave no legal move'}.")
        if file.missing:
            parts.append(f"It imports {', '.join(sorted(file.missing))}, which is not installed.")
        elif file.problems:
            parts.append(f"While it was loaded: {file.problems[0]}.")
        parts.append(
            f'Say how to call it, in a form such as --call "{call}". There, board is the position, and mover '
            "is the mark of the side to move"
        )
        error = FileError.at("not followed", " ".join(parts), str(file.path))
        error.suggested_call = call
        return error


def _may_hold_the_move(meaning: Meaning) -> bool:
    """A board's own numbers, such as its count of moves, are no answer."""
    (place, *path), way = meaning
    return place != "board" or way == "board" or bool(path and re.search("best|choice", str(path[0]), re.I))
