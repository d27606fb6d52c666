"""A file as the child process holds it. `FileProcess.run_inside` hands one to a function of ours."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from engines.errors import InputError, PluginError
from engines.model.game import GameDefinition, Position
from engines.plugins import base
from engines.plugins.adapter import PluginGame
from engines.plugins.calling import PLUGIN_FILES, contract_error
from engines.plugins.facade import BoardState, as_game, move_in, state_of
from engines.plugins.loading import instance_in, load, subclasses_in, title_of
from engines.plugins.player import description_of
from engines.rules import CHANCE
from engines.traced.failure import FileError
from engines.traced.limits import SEARCH_SECONDS
from engines.traced.recognising.calls import entries
from engines.traced.recognising.experiments import POSITIONS, Recogniser, Setup
from engines.traced.running.answers import WHOLE_ANSWER
from engines.traced.running.forms import BoardForm, Reader, Step
from engines.traced.running.guard import Guard
from engines.traced.running.loading import IMPORT_SECONDS, LoadedFile
from engines.traced.running.runner import Prepared, Runner
from engines.traced.running.tracer import Tracer
from engines.traced.running.values import move_with_root_value
from engines.traced.source import FileSpec, Summary, is_plugin_source
from engines.traced.trace import Trace

HANGING_SECONDS = 3.0  # the limit for a search that timed out even on the smallest positions


class Program(ABC):
    """A loaded file that can be asked to search."""

    def __init__(self, file: LoadedFile, game: GameDefinition) -> None:
        self.file, self.game = file, game
        self.report: Callable[[Any], None] = lambda _progress: None  # to the caller of `run_inside`
        self._runner = Runner(file)

    @contextmanager
    def traced_by(self, new_tracer: Callable[..., Tracer]) -> Iterator[None]:
        """Searches in this block are followed by another kind of `Tracer`, which takes the same arguments."""
        self._runner.new_tracer = new_tracer
        try:
            yield
        finally:
            self._runner.new_tracer = Tracer

    @abstractmethod
    def search(
        self, position: Position, seed: int = 0, traced: bool = True, seconds: float = SEARCH_SECONDS
    ) -> Trace:
        """If the file goes wrong, see `Trace.failure`. Untraced, the tree is only a root."""

    @abstractmethod
    def summary(self) -> Summary: ...

    def call(self, function: Callable[..., Any], *arguments: object, seconds: float = 2.0) -> Any:
        """Call any of the file's functions, within limits. Raises FileError."""
        with self.file.guard.limits(seconds):
            return function(*arguments)


class OwnSearch(Program):
    """A file that was not written for Plyscope. Each search starts from the file as it was just loaded."""

    setups: tuple[Setup, Setup]  # for each side to move

    def __init__(self, file: LoadedFile, games: list[GameDefinition], call: str) -> None:
        super().__init__(file, games[0])
        file.run()
        file.guard.has_fast_clock = True
        recognisers: list[Recogniser] = []
        for game in games:
            recognisers.append(Recogniser(self._runner, game, call))
            if recognisers[-1].has_own_board:
                del recognisers[:-1]
                break
        errors = []
        for recogniser in recognisers:
            try:
                self.game, self.setups = recogniser.game, recogniser.setups()
                break
            except FileError as error:
                errors.append(error)
        else:
            if recognisers[0].has_own_board:
                raise errors[0]
            raise self._for_another_game(games, errors[0]) or errors[0]
        file.guard.has_fast_clock = False

    def _for_another_game(self, tried: list[GameDefinition], error: FileError) -> FileError | None:
        """A clearer error, if the file has a board for another game than the one asked for."""
        if error.kind != "not followed" or len(tried) > 1:
            return None
        for name in _likely_games(self.file):
            if name != tried[0].name and Recogniser(self._runner, _game(name), "").has_own_board:
                cause = f"its board is for {name}, so it cannot play {tried[0].name}"
                return FileError.at("not followed", cause, str(self.file.path))
        return None

    def search(
        self, position: Position, seed: int = 0, traced: bool = True, seconds: float = SEARCH_SECONDS
    ) -> Trace:
        setup, file = self.setups[position.to_move], self.file
        gives_only_value = setup.meaning is None and setup.entry in file.outline.recursive
        file.clear_caches()
        file.guard.output.take()
        seconds = min(seconds, HANGING_SECONDS) if setup.hangs else seconds
        outcome, moves, _ = setup.run(self._runner, position, seed, seconds, traced or gives_only_value)
        trace, meaning = outcome.trace, setup.meaning
        trace.output = file.guard.output.take()
        if trace.failure:
            return trace
        if gives_only_value and not trace.is_mcts:
            trace.chosen, trace.is_choice_inferred = move_with_root_value(trace), True
        else:
            # If no experiment ran to its end, take the simplest way to read its answer as a move.
            meaning = meaning or (next(iter(moves), None) if setup.hangs or trace.is_mcts else None)
            trace.chosen = moves.get(meaning) if meaning else None
            if outcome.is_root_value_the_answer and (not meaning or meaning[0] == WHOLE_ANSWER):
                trace.value[0] = None
        if trace.chosen is None:
            entry = next((each for each in entries(file, setup.entry)), None)
            place = (entry.file, entry.node.lineno, entry.name) if entry else (str(file.path), None, "")
            cause = f"it returned {trace.answer}, which is not a legal move in {position.text or 'the start'}"
            trace.failure = FileError.at("illegal move", cause, *place)
        return trace

    def summary(self) -> Summary:
        calls, name = [each.call for each in self.setups], self.file.path.name
        description = f"The search in {name}, which is started by {calls[-1]}."
        return Summary(self.game.name, name, description, calls, list(self.file.sources))


class PluginForm(BoardForm):
    """A plug-in's states never change, so each is its own key."""

    def __init__(self, game: base.Game, state: Any) -> None:
        self._game, self._type = game, type(state)
        self._next: dict[Hashable, dict[Hashable, int]] = {}

    def reader(self, value: Any) -> Reader | None:
        is_state = type(value) is self._type and isinstance(value, Hashable)
        return (lambda state: state) if is_state else None

    def step(self, before: Any, after: Any, side: int) -> Step | None:
        if isinstance(before, BoardState):
            move = after.move_from(before)
        else:
            if before not in self._next:
                self._next[before] = {self._game.play(before, each): n for n, each in self._moves(before)}
            move = self._next[before].get(after)
        return None if move is None else Step(move)

    def _moves(self, state: Any) -> Iterator[tuple[int, Any]]:
        game = self._game
        if game.winner(state) is not None:
            return iter(())
        is_chance = game.to_move(state) == CHANCE
        return enumerate([outcome for outcome, _ in game.chances(state)] if is_chance else game.moves(state))


class PluginPlayer(Program):
    """A subclass of `engines.Player`. One object plays every move."""

    def __init__(self, file: LoadedFile, game: GameDefinition, chooser: base.Player) -> None:
        super().__init__(file, game)
        self.chooser = chooser

    def search(
        self, position: Position, seed: int = 0, traced: bool = True, seconds: float = SEARCH_SECONDS
    ) -> Trace:
        game, state = as_game(self.game), state_of(position)
        search = Prepared(lambda: self.chooser.choose(game, state), PluginForm(game, state), state)
        outcome = self._runner.run(search, position, seed, seconds, traced, "choose")
        trace = outcome.trace
        trace.call = f"{type(self.chooser).__name__}().choose(game, state)"
        trace.output = self.file.guard.output.take()
        if outcome.is_root_value_the_answer:
            trace.value[0] = None
        try:
            trace.chosen = None if trace.failure else move_in(position, outcome.answer)
        except PluginError as error:
            trace.failure = FileError("crash", str(error), str(self.file.path))
        except InputError as error:
            complaint = contract_error(
                self.chooser.choose, f"it returned {trace.answer}, which is illegal: {error}"
            )
            trace.failure = FileError("illegal move", str(complaint), str(self.file.path))
        return trace

    def summary(self) -> Summary:
        title, description = title_of(self.chooser), description_of(self.chooser)
        return Summary(self.game.name, title, description, [], list(self.file.sources))


def open_program(spec: FileSpec, game_spec: str | None, guard: Guard) -> Program:
    """With no game, it is the one that the file has a board for. Raises FileError."""
    file = LoadedFile(spec.path, guard)
    with guard.limits(IMPORT_SECONDS):
        games = [_game(each) for each in ([game_spec] if game_spec else _likely_games(file))]
        guard.own_files |= PLUGIN_FILES
        if not spec.call and is_plugin_source(file.outline.trees[str(spec.path)]):
            module = file.modules[str(spec.path)] = load(str(spec.path))
            if subclasses_in(module, base.Player):
                return PluginPlayer(file, games[0], instance_in(module, base.Player))
            if not entries(file):
                message = f"{spec.path.name} defines no subclass of engines.Player, so it defines no player"
                raise FileError("no player", message, str(spec.path))
    return OwnSearch(file, games, spec.call)


def _likely_games(file: LoadedFile) -> list[str]:
    return [name for name in POSITIONS if name != "chess" or name in file.outline.imports]


def _game(spec: str) -> GameDefinition:
    if spec.lower().endswith(".py"):
        return PluginGame(instance_in(load(spec), base.Game), Path(spec).stem, Path(spec))
    game: GameDefinition = import_module(f"engines.games.{spec}.notation").GAME
    return game
