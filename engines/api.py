"""The functions that other programs may rely on. docs/api.md describes them; import them from `engines`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral
from os import PathLike, fspath
from typing import Any

from engines import catalog
from engines.algorithms import base as spec
from engines.algorithms.base import Search
from engines.arena import MatchConfig, Standings, play_game
from engines.errors import InputError
from engines.inspection.root_moves import last_visits
from engines.inspection.snapshot import Node, OpenNodes
from engines.model.game import GameDefinition, Position
from engines.plugins.base import Game, Player
from engines.plugins.calling import call_plugin, short_repr
from engines.plugins.facade import as_game, definition_of, move_of, position_of, state_of
from engines.plugins.player import algorithm_of
from engines.rules import CHANCE


class TreeNode:
    """One node of a finished search's tree. Its children are read when they are first asked for."""

    def __init__(self, search: Search, node: Node) -> None:
        self._search, self._node = search, node

    def __repr__(self) -> str:
        return f"<TreeNode {self._node.name if self._node.path else 'root'}>"

    @property
    def move(self) -> Any:
        """The move or the outcome of the dice that leads here; None at the root."""
        before = self._node.position.previous
        return move_of(before, self._node.move) if before and self._node.path else None

    @property
    def state(self) -> Any:
        return state_of(self._node.position)

    @property
    def score(self) -> float | None:
        """As its card shows it. None for a node that has none, such as one that was never searched."""
        return self._node.stats.number

    @property
    def bound(self) -> str | None:
        """For the minimax family: "exact", "upper", "lower", or "pruned" if it was never searched."""
        if bound := self._node.stats.as_json().get("bound"):
            return str(bound)
        return "pruned" if self._node.is_unsearched and self._search.evaluation else None

    @property
    def visits(self) -> int:
        return self._node.stats.samples

    @property
    def wins(self) -> float:
        """Of those visits, for the side that made the move; a draw is half a win."""
        wins: float = self._node.stats.as_json().get("wins", 0.0)
        return wins

    @property
    def prior(self) -> float | None:
        """The share that a network gave the move, if the search has one."""
        return self._node.stats.prior

    @cached_property
    def children(self) -> tuple[TreeNode, ...]:
        """In the order that a minimax search took them, and otherwise in the game's own.

        A move that was searched twice is given once, by its last search.
        """
        path = self._node.path
        if self._node.is_unsearched or not self._node.child_count:
            return ()
        snapshot = self._search.snapshot(OpenNodes(frozenset(path[:end] for end in range(len(path) + 1))))
        node = snapshot.root.find(path) if snapshot else None
        return tuple(TreeNode(self._search, child) for child in last_visits(node)) if node else ()


@dataclass(frozen=True)
class ScoredLine:
    moves: tuple[Any, ...]
    score: float | None  # of its first move, as that move's `TreeNode` has it


@dataclass(frozen=True)
class SearchResult:
    move: Any
    line: tuple[Any, ...]  # the best line, which starts with `move`
    nodes: int  # visited, with the root
    seconds: float
    root: TreeNode
    lines: tuple[ScoredLine, ...] = ()  # from `deepening`: as many as its `lines` asks for, best first


@dataclass(frozen=True)
class MatchResult:
    wins: tuple[int, ...]  # in the order of the players, whatever their seats
    draws: int
    score: float  # the first player's share of the points
    interval: tuple[float, float]  # 95% confidence, for that share


def load_game(name: str | PathLike[str]) -> Game:
    """A built-in game by its name, or a plug-in by its path."""
    return as_game(catalog.game_named(_text(name, "a game's name or path")))


def read_position(game: Game, text: str) -> Any:
    """The state that `--position` would make of this text."""
    return state_of(definition_of(game).read_position(_text(text, "a position's text")))


def run_search(game: Game, state: Any, player: str | Player, *, seed: int = 0) -> SearchResult:
    """Let a computer player, such as "alphabeta:depth=5", choose a move."""
    definition = definition_of(game)
    position, chosen = position_of(definition, state), _player(definition, player)
    if chosen.is_human:
        raise InputError("a search needs a computer player, not human")
    if position.is_over:
        raise InputError(f"the game is over, so there is nothing to search ({position.verdict})")
    if position.to_move == CHANCE:
        raise InputError("nobody can move before the roll: play one of game.chances(state) first")
    search = chosen.search(position, _whole("seed", seed))
    decision = search.run()
    snapshot = search.snapshot(OpenNodes(line_levels=0))
    assert snapshot is not None
    line = _moves_from(position, decision.line)
    lines = tuple(ScoredLine(_moves_from(position, each.moves), each.stats.number) for each in decision.lines)
    return SearchResult(
        line[0], line, decision.nodes, decision.seconds, TreeNode(search, snapshot.root), lines
    )


def run_match(
    game: Game,
    players: Sequence[str | Player],
    games: int,
    *,
    seed: int = 0,
    swap: bool = False,
    opening_moves: int = 0,
) -> MatchResult:
    """The same games as `plyscope simulate` plays, one after another in this process."""
    definition = definition_of(game)
    if isinstance(players, str) or not isinstance(players, Iterable):
        raise InputError(f"players must be a list, with one for each seat, not {short_repr(players)}")
    if not isinstance(swap, bool):
        raise InputError(f"swap must be True or False, not {short_repr(swap)}")
    seated = tuple(_player(definition, player) for player in players)
    # The start is asked for again, since a program may adjust its game.
    start = position_of(definition, call_plugin(game.start))
    config = MatchConfig(
        start,
        seated,
        _whole("games", games),
        _whole("seed", seed),
        swap,
        _whole("opening_moves", opening_moves),
    )
    standings = Standings.at_start(len(seated))
    for index in range(config.games):
        standings = standings.after(play_game(config, index).winner)
    score = standings.score()
    return MatchResult(standings.wins, standings.draws, score.value, (score.low, score.high))


def _player(game: GameDefinition, player: str | Player) -> spec.Player:
    if isinstance(player, Player):
        return spec.Player(algorithm_of(player, type(player).__name__), game, {})
    return catalog.player_named(_text(player, "a player's spec, or an instance of Player"), game)


def _text(value: object, meaning: str) -> str:
    if not isinstance(value, (str, PathLike)):
        raise InputError(f"expected {meaning}, not {short_repr(value)}")
    return fspath(value)


def _whole(name: str, value: object) -> int:
    if not isinstance(value, Integral):
        raise InputError(f"{name} must be a whole number, not {short_repr(value)}")
    return int(value)


def _moves_from(position: Position, line: Sequence[int]) -> tuple[Any, ...]:
    moves = []
    for move in line:
        moves.append(move_of(position, move))
        position = position.after(move)
    return tuple(moves)
