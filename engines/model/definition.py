"""All that Plyscope knows about one game, besides how it is drawn."""

from __future__ import annotations

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from hashlib import blake2b
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar

from engines import rules as interface
from engines.errors import InputError, UnreadableError
from engines.model import repetition
from engines.model.move_numbers import MoveNumbers
from engines.model.position import Position
from engines.rules import State
from engines.runtime.binding import Binder, Binding

LONGEST_TEXT = 200_000  # characters in one position or list of moves; far more than the longest game


@dataclass(frozen=True)
class Term:
    """One term of an evaluation's sum: what each player scores for it."""

    name: str
    first: float
    second: float
    _: KW_ONLY
    cells: tuple[frozenset[int], frozenset[int]] = (frozenset(), frozenset())  # that earn it, for each side


@dataclass(frozen=True)
class Evaluation:
    """An estimate of how good an unfinished position is for the first player."""

    name: str
    function: Callable[[State], float]
    terms: Callable[[State], list[Term]]
    half: float = 0  # the value that a card shows as 0.5; 0 if the values already run from -1 to +1
    plain: bool = False  # the values are the game's own numbers, to be shown just as they are
    path: Path | None = None  # of the file, for a plug-in

    def to_card(self, value: float) -> float:
        """A number between -1 and +1, in the same order as the values."""
        return value / (abs(value) + self.half) if self.half else value


NO_EVALUATION = Evaluation("none", interface.evaluate, lambda _state: [])


@dataclass(frozen=True)
class Rule:
    """One rule of thumb: if it suggests any moves, one of them is played without a search."""

    name: str
    reason: str
    suggest: Callable[[Position], list[int]]


class GameDefinition(ABC):
    """A game's compilable rules, joined to the ordinary Python that reads and writes its notation."""

    name: str
    title: str
    sides: tuple[str, ...]  # a name for each player
    rules: ClassVar[ModuleType]
    start_state: tuple[int, ...]
    evaluations: Sequence[Evaluation] = (NO_EVALUATION,)
    defaults: ClassVar[Mapping[str, str]] = {}  # a player's name -> its options in this game
    opponent: str = "alphabeta"  # the player that a person first meets
    adviser: str = "alphabeta"  # the player that gives hints
    levels: Sequence[str]  # the players behind easy, medium, hard and expert
    is_playable: ClassVar[bool] = True  # if not, its positions are searched, but no moves are made
    textbook_style: ClassVar[bool] = False  # its whole tree is drawn and named as in a textbook
    longest_game: ClassVar[int | None] = None  # in plies, where a search could go that far
    book: ClassVar[Sequence[Rule]] = ()  # openings, for `negamax`
    strategy: ClassVar[Sequence[Rule]] = ()  # rules that never lose, for `perfect`
    is_plugin: ClassVar[bool] = False

    @property
    def spec(self) -> str:
        """The text that `catalog.game_named` turns back into this game."""
        return self.name

    @property
    def view_name(self) -> str:
        """Which board view draws it."""
        return self.name

    @property
    def plugin_id(self) -> str:
        """For the names of a plug-in's files. Two plug-ins may share a name, but not an id."""
        return blake2b(os.fsencode(self.spec), digest_size=6).hexdigest()

    def optional_module(self, name: str) -> ModuleType | None:
        """The module of that name in a built-in game's folder, if it has one."""
        module = f"engines.games.{self.name}.{name}"
        return None if self.is_plugin or find_spec(module) is None else import_module(module)

    @abstractmethod
    def parse_position(self, text: str) -> Position:
        """Raises InputError unless `text` is a position that the rules can safely be given."""

    @abstractmethod
    def write_position(self, position: Position) -> str: ...

    @abstractmethod
    def read_move(self, position: Position, text: str) -> int:
        """The legal move that `text` names in an unfinished game, or InputError with the reason."""

    @abstractmethod
    def write_move(self, position: Position, move: int) -> str: ...

    @abstractmethod
    def show(self, position: Position) -> str:
        """The board as a few lines of text."""

    @abstractmethod
    def ending(self, position: Position) -> str:
        """Why a finished game is over, such as "four in a row"."""

    @abstractmethod
    def refusal(self, position: Position, clicks: tuple[int, ...]) -> str:
        """Why no legal move begins with these clicks."""

    def board(self, position: Position) -> tuple[Any, ...]:
        """What a plug-in reads as `state.board`: as a rule rows from the top down, a character a square."""
        return tuple(self.show(position).splitlines())

    def dice(self, position: Position) -> tuple[int, ...]:
        """What a plug-in reads as `state.dice`: the roll that is to be played."""
        return ()

    def click_paths(self, position: Position) -> Mapping[tuple[int, ...], int]:
        """Every sequence of squares that a person may click to make a move, with that move."""
        return {(move,): move for move in position.moves}

    def next_clicks(self, position: Position, clicks: tuple[int, ...]) -> dict[int, int | None]:
        """The squares that may be clicked after `clicks`, each with the move it completes, if it does.

        If there are no squares at the start of a turn, the only move is to pass.
        """
        done = len(clicks)
        paths = self.click_paths(position).items()
        return {
            path[done]: move if len(path) == done + 1 else None
            for path, move in paths
            if len(path) > done and path[:done] == clicks
        }

    def picks_up(self, clicks: tuple[int, ...]) -> bool:
        """Whether the last of these clicks, in an unfinished move, lifted a piece and did not move it."""
        return len(clicks) == 1

    def first_move_number(self, start: Position) -> int:
        """The number that a list of moves begins with, in a game played from `start`."""
        return 1

    def split_moves(self, text: str) -> list[str]:
        """The separate moves in a typed list, without any move numbers."""
        return [word for word in re.split(r"[\s,;]+|\b\d+\.+", text) if word]

    def start(self) -> Position:
        return Position(self, self.start_state)

    def read_position(self, text: str) -> Position:
        text = self.within_limit(text).strip().strip("\"'").strip()
        return self.start() if text.lower() in ("", "start") else self.parse_position(text)

    def play_moves(self, position: Position, text: str) -> Position:
        """The position after a typed list of moves."""
        start, number, has_rolls = position, 1, False
        for word in self.split_moves(self.within_limit(text)):
            is_roll = position.to_move == interface.CHANCE
            try:
                position = position.after_typed(word)
            except InputError as error:
                raise type(error)(f"move {number}: {error}") from None
            number, has_rolls = number + (not is_roll), has_rolls or is_roll
        # With dice, or in a plug-in, there is no telling how many words a number stands for.
        if not (has_rolls or self.is_plugin):
            self.move_numbers(start).check_typed(text, self.split_moves)
        return position

    def move_numbers(self, start: Position) -> MoveNumbers:
        """A checker for the numbers in a list of moves from `start`."""
        is_set_up = start.state != self.start_state
        return MoveNumbers(self.first_move_number(start), is_set_up, start.to_move != interface.FIRST)

    def evaluation(self, name: str) -> Evaluation:
        return next(each for each in self.evaluations if each.name == name)

    @property
    def has_payoffs(self) -> bool:
        """Whether it ends in a number, and not in a win, a loss or a draw."""
        return bool(self.binding.look_up("HAS_PAYOFFS"))

    @cached_property
    def binding(self) -> Binding:
        return Binding(self.rules)

    @cached_property
    def judge(self) -> Callable[[repetition.History, State, int], int]:
        """`repetition.outcome`, for this game."""
        return Binder(self.binding).bind(repetition.outcome)  # type: ignore[no-any-return]

    @staticmethod
    def within_limit(text: str) -> str:
        if len(text) > LONGEST_TEXT:
            raise UnreadableError(f"that is {len(text):,} characters long; the limit is {LONGEST_TEXT:,}")
        return text
