"""A game and its positions, as the rest of the program sees them.

They share a module because each is made of the other: a game reads and writes positions, and a position
asks its game for its moves, its result and its text.
"""

from __future__ import annotations

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any, ClassVar

from engines.errors import IllegalError, InputError, UnreadableError, quoted
from engines.model import repetition
from engines.model.evaluation import NO_EVALUATION, Evaluation
from engines.model.move_numbers import MoveNumbers
from engines.model.repetition import MAX_EARLIER, History
from engines.rules import CHANCE, DRAW, FIRST, ONGOING, State
from engines.runtime.binding import Binder, Binding

LONGEST_TEXT = 200_000  # characters in one position or list of moves; far more than the longest game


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
    how_to_play: str = ""  # the rules in a few sentences, with a line for each paragraph
    example: tuple[str, str] | None = None  # for a picture beside them: moves from the start, and a caption
    opponent: str = "alphabeta"  # the player that a person first meets
    adviser: str = "alphabeta"  # the player that gives hints
    levels: Sequence[str]  # the players behind easy, medium, hard and expert
    is_playable: ClassVar[bool] = True  # if not, its positions are searched, but no moves are made
    textbook_style: ClassVar[bool] = False  # its whole tree is drawn and named as in a textbook
    longest_game: ClassVar[int | None] = None  # in plies, where a search could go that far
    book: ClassVar[Sequence[Rule]] = ()  # openings, for `negamax`
    strategy: ClassVar[Sequence[Rule]] = ()  # rules that never lose, for `perfect`
    solver_rules: ClassVar[ModuleType | None] = None  # if it can be solved: `rules`, with the solver's part
    network_rules: ClassVar[ModuleType | None] = None  # if a network can learn it: likewise, with that part
    move_noun: ClassVar[str] = "move"  # what a move that is only a number is the number of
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

    def solver_book(self) -> str | None:
        """The path of the file that `rules.book_score` reads."""
        return None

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

    def spoken_move(self, after: Position) -> str:
        """The move that led to a position. Among a sentence's other numbers, a bare one needs a noun."""
        name, is_roll = after.last_move_name, after.previous and after.previous.to_move == CHANCE
        return f"{'outcome' if is_roll else self.move_noun} {name}" if name.isdecimal() else name

    def winning_lines(self, position: Position) -> list[tuple[int, ...]]:
        """What won a finished game, as rows of the board's squares, each from one end to the other."""
        return []

    def node_letter(self, position: Position) -> str:
        """What a textbook writes on this position's node, if anything."""
        return ""

    def sides_at(self, position: Position) -> tuple[str, ...]:
        """`sides`, unless it depends on the position who plays."""
        return self.sides

    def separate_payoffs(self, position: Position) -> tuple[float, ...]:
        """A payoff for each player, if one number cannot stand for them all. Before the end, estimates."""
        return ()

    def has_infinite_payoff(self, position: Position) -> bool:
        """Whether the game that this position is part of can end in one."""
        return False

    def missing_evaluation(self, position: Position, depth: int) -> str:
        """Names a position `depth` moves on that cannot be evaluated, and says why, if there is one."""
        return ""

    def material_lead(self, position: Position) -> Mapping[tuple[str, str], int]:
        """For each kind of piece, named as one and as several: how many more the first player has."""
        return {}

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
            is_roll = position.to_move == CHANCE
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
        return MoveNumbers(self.first_move_number(start), is_set_up, start.to_move != FIRST)

    def evaluation(self, name: str) -> Evaluation:
        return next(each for each in self.evaluations if each.name == name)

    @property
    def has_dice(self) -> bool:
        return bool(self.binding.look_up("HAS_DICE"))

    @property
    def has_payoffs(self) -> bool:
        """Whether it ends in a number, and not in a win, a loss or a draw."""
        return bool(self.binding.look_up("HAS_PAYOFFS"))

    @cached_property
    def binding(self) -> Binding:
        return Binding(self.rules)

    @cached_property
    def judge(self) -> Callable[[History, State, int], int]:
        """`repetition.outcome`, for this game."""
        return Binder(self.binding).bind(repetition.outcome)  # type: ignore[no-any-return]

    @staticmethod
    def within_limit(text: str) -> str:
        if len(text) > LONGEST_TEXT:
            raise UnreadableError(f"that is {len(text):,} characters long; the limit is {LONGEST_TEXT:,}")
        return text


class Position:
    """An immutable state of a game, linked to the position before it."""

    def __init__(
        self,
        game: GameDefinition,
        state: tuple[int, ...],
        previous: Position | None = None,
        last_move: int | None = None,
        plays_on: bool = False,
        notices: tuple[str, ...] = (),
    ) -> None:
        self.game = game
        self.state = state
        self.previous = previous
        self.last_move = last_move
        self.plays_on = plays_on  # see `played_on`
        self.notices = notices  # what had to be corrected in the text that it was read from

    def __repr__(self) -> str:
        return f"<{self.game.name} {self.text!r}>"

    @property
    def text(self) -> str:
        return self.game.write_position(self)

    @property
    def to_move(self) -> int:
        """FIRST, SECOND or CHANCE."""
        return int(self.game.rules.to_move(self.state))

    @property
    def sides(self) -> tuple[str, ...]:
        """A name for each player."""
        return self.game.sides_at(self)

    @property
    def separate_payoffs(self) -> tuple[float, ...]:
        return self.game.separate_payoffs(self)

    @property
    def max_player(self) -> int:
        """The side that is MAX in a search from here: the one to move, unless payoffs fix the viewpoint."""
        return FIRST if self.game.has_payoffs else self.to_move

    @property
    def payoff(self) -> float | None:
        """The number that the game has ended in, for the first player, if it is that kind of game."""
        has_one = self.game.has_payoffs and self.winner == DRAW
        return float(self.game.rules.payoff(self.state)) if has_one else None

    @cached_property
    def winner(self) -> int:
        """FIRST, SECOND, DRAW or ONGOING."""
        history = History()
        history.keys = [*self.earlier_keys(), 0]
        history.played, history.plays_on = len(history.keys) - 1, self.plays_on
        return self.game.judge(history, self.state, 0)

    @property
    def is_over(self) -> bool:
        return self.winner != ONGOING

    @cached_property
    def moves(self) -> tuple[int, ...]:
        """The legal moves, or the dice's outcomes, in the game's natural order."""
        if self.is_over:
            return ()
        buffer = [0] * self.game.rules.MAX_MOVES
        return tuple(buffer[: self.game.rules.legal_moves(self.state, buffer)])

    @cached_property
    def last_move_name(self) -> str:
        if self.previous is None or self.last_move is None:
            return ""
        return self.game.write_move(self.previous, self.last_move)

    @property
    def verdict(self) -> str:
        """Who won a finished game, and why."""
        if self.payoff is not None:
            return f"The end: {self.game.ending(self)}"
        result = "Draw" if self.winner == DRAW else f"{self.game.sides[self.winner]} wins"
        return f"{result}: {self.game.ending(self)}"

    def after(self, move: int) -> Position:
        """The position after a move, which must be one of `moves`."""
        state = list(self.state)
        self.game.rules.play(state, move)
        return Position(self.game, tuple(state), self, move)

    def after_typed(self, text: str) -> Position:
        """The position after a move in notation. It may go on from a draw that needs a claim."""
        before = self.played_on()
        if before.is_over:
            raise IllegalError(f"{quoted(text)} comes after the end of the game ({self.verdict})")
        return before.after(self.game.read_move(before, text))

    def played_on(self) -> Position:
        """This position, in a recorded or typed game that goes on from it.

        Plyscope draws at once by repetition and the like, but people must claim such a draw, and may
        not. Then this gives a copy that is not over. The draw is waived here only: the positions that
        follow are judged afresh, in a search too. Any other position is returned unchanged.
        """
        if self.winner != DRAW or not self.game.binding.look_up("DRAWN_BY_REPETITION"):
            return self
        copy = Position(self.game, self.state, self.previous, self.last_move, plays_on=True)
        return copy if copy.moves else self  # a stalemate needs no claim

    def probability(self, outcome: int) -> float:
        assert self.to_move == CHANCE
        return float(self.game.rules.probability(self.state, outcome))

    def ancestry(self) -> Iterator[Position]:
        """This position, the one before it, and so on back to the first."""
        position: Position | None = self
        while position:
            yield position
            position = position.previous

    def lineage(self) -> list[Position]:
        """The positions from the first to this one."""
        return list(self.ancestry())[::-1]

    def earlier_keys(self) -> list[int]:
        """The keys of those earlier positions that could still be repeated, oldest first."""
        binding = self.game.binding
        if self.previous is None or not binding.look_up("DRAWN_BY_REPETITION"):
            return []
        plies = range(min(self.game.rules.reversible_plies(self.state), MAX_EARLIER))
        return [position.key for _, position in zip(plies, self.previous.ancestry(), strict=False)][::-1]

    @cached_property
    def key(self) -> int:
        return int(self.game.rules.key(self.state))

    def name_line(self, moves: tuple[int, ...]) -> list[str]:
        """The names of moves played one after another from here."""
        names, position = [], self
        for move in moves:
            position = position.after(move)
            names.append(position.last_move_name)
        return names
