"""A plug-in game as a `GameDefinition`, which is all that searches, commands and the window need."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from engines.errors import IllegalError, PluginError, quoted
from engines.model.evaluation import NO_EVALUATION, Evaluation
from engines.model.game import GameDefinition, Position
from engines.plugins.base import Game
from engines.plugins.budgets import default_options
from engines.plugins.calling import call_plugin, short_repr
from engines.plugins.loading import title_of
from engines.plugins.rules import PluginRules, plugin_state_of
from engines.plugins.state import PluginState, defines
from engines.rules import CHANCE

MAX_PLAYERS = 12
MAX_MOVES_LISTED = 12
GAP = re.compile(r"[\s,;:]*")
MOVE_NUMBER = re.compile(r"\d+\.+(?!\d)")
WORD = re.compile(r"[^\s,;:]+|")


class PluginGame(GameDefinition):
    """Its position text is its moves from the start. A move is an index into the game's own list."""

    is_plugin = True
    view_name = "plugin"

    def __init__(self, game: Game, name: str, path: Path | None = None) -> None:
        """`path` is None for a class that a program has made for itself."""
        if type(game.players) is not int or not 2 <= game.players <= MAX_PLAYERS:
            wanted = f"a whole number from 2 to {MAX_PLAYERS}"
            raise PluginError(
                f"{path.name if path else name}: players must be {wanted}, not {short_repr(game.players)}"
            )
        self.plugin, self.path, self.name, self.title = game, path, name, title_of(game)
        self.sides = tuple(f"Player {seat + 1}" for seat in range(game.players))
        self.rules = rules = PluginRules(game)  # type: ignore[misc]
        self._start = PluginState(game, call_plugin(game.start), game.start)
        self.start_state = (self._start,)  # type: ignore[assignment]
        if defines(game, "evaluate"):
            self.evaluations = (Evaluation("own", rules.estimate, lambda _state: []), NO_EVALUATION)
        # With no evaluation, a search that stops short of the end cannot compare moves; MCTS can.
        looks_ahead = game.players == 2 and defines(game, "evaluate")
        self.opponent = self.adviser = "alphabeta" if looks_ahead else "mcts"
        best_mcts = "mcts:time=2,solver=on" if game.players == 2 else "mcts:time=2"
        expert = "deepening:time=2" if looks_ahead else best_mcts
        self.levels = ("mcts:trials=10", "mcts:trials=100", "mcts", expert)

    @property
    def spec(self) -> str:
        return str(self.path or self.name)

    @cached_property
    def defaults(self) -> Mapping[str, str]:  # type: ignore[override]
        return default_options(self._start, self.has_dice)

    def parse_position(self, text: str) -> Position:
        return self.play_moves(self.start(), text)

    def write_position(self, position: Position) -> str:
        return ", ".join(each.last_move_name for each in position.lineage()[1:])

    def play_moves(self, position: Position, text: str) -> Position:
        """A name may itself hold spaces and commas, so the legal moves decide where each one ends."""
        text, number = " ".join(self.within_limit(text).split()), 1
        at = _end_of(GAP, text, 0)
        while at < len(text):
            if found := _longest_name_at(position, text, at):
                number += position.to_move != CHANCE
                position, at = position.after(found[0]), found[1]
            elif MOVE_NUMBER.match(text, at):
                at = _end_of(MOVE_NUMBER, text, at)
            else:
                word = text[at : _end_of(WORD, text, at)]
                raise IllegalError(f"move {number}: {self._why_not(position, word)}")
            at = _end_of(GAP, text, at)
        return position

    def read_move(self, position: Position, text: str) -> int:
        text = " ".join(text.split())
        found = _longest_name_at(position, text, 0)
        if found is None or found[1] < len(text):
            raise IllegalError(self._why_not(position, text))
        return found[0]

    def write_move(self, position: Position, move: int) -> str:
        return plugin_state_of(position.state).names[move]

    def show(self, position: Position) -> str:
        return plugin_state_of(position.state).show()

    def ending(self, position: Position) -> str:
        return "the game is over"

    def refusal(self, position: Position, clicks: tuple[int, ...]) -> str:
        names = plugin_state_of(position.state).names
        more = f" and {len(names) - MAX_MOVES_LISTED:,} more" if len(names) > MAX_MOVES_LISTED else ""
        return f"choose from {', '.join(names[:MAX_MOVES_LISTED])}{more}"

    def _why_not(self, position: Position, text: str) -> str:
        if position.is_over:
            return f"{quoted(text)} comes after the end of the game"
        return f"{quoted(text)} is not a legal move; {self.refusal(position, ())}"


def _end_of(pattern: re.Pattern[str], text: str, at: int) -> int:
    match = pattern.match(text, at)
    return match.end() if match else at


def _longest_name_at(position: Position, text: str, at: int) -> tuple[int, int] | None:
    """The move that is written there, and where its name ends. The exact spelling is tried first."""
    names = plugin_state_of(position.state).names if position.moves else []
    exact = [(at + len(name), move) for move, name in enumerate(names) if text.startswith(name, at)]
    # A name with a comma or the end after it is plainly whole, as in the text that `write_position` gives.
    if whole := [(end, move) for end, move in exact if text[end : end + 2] in ("", ", ")]:
        return max(whole)[::-1]
    loose = [(_end_of(_any_spelling(name), text, at), move) for move, name in enumerate(names)]
    end, move = max(loose, key=lambda each: (each[0], each in exact), default=(at, 0))
    return (move, end) if end > at else None


def _any_spelling(name: str) -> re.Pattern[str]:
    """In any letter case, and with or without spaces beside punctuation."""
    pattern = " ?".join(re.escape(part) for part in re.findall(r"\w+|\S", name))
    return re.compile(pattern + r"(?![^\s,;:])", re.IGNORECASE)
