"""A game as a tree of variations, with a cursor. The words are those of python-chess's `GameNode`.

    tree = GameTree(connect4.read_position("44"))
    tree.play(2)                                  # 4 4 3
    tree.undo()
    tree.play(0)                                  # 4 4 1, and 3 stays in the tree as a variation
    tree.cursor = Cursor(tree.turns[0], Stage.AFTER_MOVE)  # look back; the game still stands at 4 4 1

The tree rolls the dice itself, so a roll is part of a node and never a node of its own.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from random import Random
from typing import Protocol

from engines.errors import IllegalError
from engines.model.game import Position
from engines.rules import CHANCE


class RepeatableSearch(Protocol):
    """A record from which the search that chose a move can be run again."""

    @property
    def seed(self) -> int: ...

    @property
    def steps(self) -> int: ...


class GameNode:
    """A position in which a player is to move or the game is over, and the moves that were made from it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.variations: list[Turn] = []  # in the order they were added
        self.depth = 0  # in turns from the root

    def path(self) -> list[Turn]:
        """The turns from the root to this node."""
        node, turns = self, []
        while isinstance(node, Turn):
            turns.append(node)
            node = node.parent
        return turns[::-1]

    def add_variation(self, after: Position, position: Position | None = None) -> Turn:
        """Add the move that led to `after`. If dice follow it, `position` is the one after the roll."""
        turn = Turn(self, after, position or after)
        self.variations.append(turn)
        return turn


class Turn(GameNode):
    """Any node but the root: a player's move, and the dice that followed it."""

    def __init__(self, parent: GameNode, after: Position, position: Position) -> None:
        super().__init__(position)
        self.parent, self.depth = parent, parent.depth + 1
        self.before = parent.position
        self.after = after  # straight after the move, before any dice
        self.search: RepeatableSearch | None = None  # None if no search chose the move

    @property
    def name(self) -> str:
        return self.after.last_move_name

    @property
    def label(self) -> str:
        """The name, after the roll if there was one: "31: 8/5 6/5"."""
        rolled = self.before.previous is not None and self.before.previous.to_move == CHANCE
        return f"{self.before.last_move_name}: {self.name}" if rolled else self.name


@dataclass(frozen=True)
class Line:
    """One game within the tree. This is what a saved game holds."""

    end: GameNode  # where the next move is made
    redo_end: GameNode  # `end` itself, or the last of the turns that were undone
    dice_seed: int

    @cached_property
    def turns(self) -> list[Turn]:
        """The turns that lead to `end`."""
        return self.end.path()

    @cached_property
    def all_turns(self) -> list[Turn]:
        """`turns`, followed by those that were undone."""
        return self.redo_end.path()


class Stage(Enum):
    """Which of a node's positions the cursor is on."""

    BEFORE_MOVE = auto()
    AFTER_MOVE = auto()
    TO_PLAY = auto()  # any dice are rolled, and the next move is awaited


@dataclass(frozen=True)
class Cursor:
    """The place in the tree that the board shows."""

    node: GameNode
    stage: Stage = Stage.TO_PLAY

    @property
    def turn(self) -> Turn | None:
        """The move that is being looked back at, or None while the next one is awaited."""
        return self.node if isinstance(self.node, Turn) and self.stage is not Stage.TO_PLAY else None

    @property
    def is_before_move(self) -> bool:
        return self.stage is Stage.BEFORE_MOVE

    @property
    def position(self) -> Position:
        if turn := self.turn:
            return turn.before if self.is_before_move else turn.after
        return self.node.position


class GameTree:
    """Every move that was made in a game, the line that is being played, and the cursor.

    Nothing is ever removed. Undo, redo and `play_from` only choose another line, and put the cursor at
    its end. Moving the cursor alone looks at a move without changing the game.
    """

    def __init__(self, position: Position, dice_seed: int = 0) -> None:
        """The moves that led to `position` become the tree's first line."""
        self.game = position.game
        first, *later = _group_by_turn(position.lineage(), dice_seed, depth=0)
        self.root = GameNode(first[1])
        end = _add_turns(self.root, later)
        self.follow(Line(end, end, dice_seed))

    @property
    def position(self) -> Position:
        """Where the game stands, wherever the cursor is."""
        return self.line.end.position

    @property
    def turns(self) -> list[Turn]:
        return self.line.turns

    @property
    def last_turn(self) -> Turn | None:
        return self.line.end if isinstance(self.line.end, Turn) else None

    @property
    def can_undo(self) -> bool:
        return self.line.end is not self.root

    @property
    def can_redo(self) -> bool:
        return self.line.end is not self.line.redo_end

    def follow(self, line: Line) -> None:
        """Make this the line that is played, with the cursor at its end."""
        self.line, self.cursor = line, Cursor(line.end)

    def play(self, move: int) -> Turn:
        """Make a move at the end of the line. Turns that were undone stay in the tree as a variation."""
        node, dice_seed = self.line.end, self.line.dice_seed
        if move not in node.position.moves:
            raise IllegalError(f"that move is not legal in {node.position.text!r}")
        # The dice come first, so that a plug-in that fails leaves the tree as it was.
        after = node.position.after(move)
        turn = node.add_variation(after, _with_dice_rolled(after, dice_seed, node.depth + 1))
        self.follow(Line(turn, turn, dice_seed))
        return turn

    def undo(self) -> None:
        if turn := self.last_turn:
            self.follow(replace(self.line, end=turn.parent))

    def redo(self) -> None:
        if self.can_redo:
            self.follow(replace(self.line, end=self.line.all_turns[self.line.end.depth]))

    def branch_point(self, position: Position) -> GameNode | None:
        """The line's last node that `position` descends from, or None if that is of another game."""
        nodes = {node.position: node for node in (self.root, *self.turns)}
        return next((nodes[each] for each in position.ancestry() if each in nodes), None)

    def play_from(self, position: Position, dice_seed: int) -> None:
        """Add the moves to `position`, such as those down a search's tree, as a variation, and follow it."""
        node = self.branch_point(position)
        if node is None:
            raise IllegalError(f"{position.text!r} does not come from this game")
        lineage = position.lineage()
        _, *later = _group_by_turn(lineage[lineage.index(node.position) :], dice_seed, node.depth)
        end = _add_turns(node, later)
        self.follow(Line(end, end, dice_seed))


def _group_by_turn(lineage: list[Position], dice_seed: int, depth: int) -> list[tuple[Position, Position]]:
    """Group successive positions into nodes: for each, the position before its dice and the one after."""
    nodes: list[tuple[Position, Position]] = []
    for position in lineage:
        if nodes and nodes[-1][1].to_move == CHANCE:
            nodes[-1] = (nodes[-1][0], position)
        else:
            nodes.append((position, position))
    before_dice, last = nodes[-1]
    nodes[-1] = (before_dice, _with_dice_rolled(last, dice_seed, depth + len(nodes) - 1))
    return nodes


def _add_turns(node: GameNode, positions: list[tuple[Position, Position]]) -> GameNode:
    for after, position in positions:
        node = node.add_variation(after, position)
    return node


def _with_dice_rolled(position: Position, dice_seed: int, depth: int) -> Position:
    # The dice depend on the seed and the depth alone. No search can see or disturb them, and
    # taking a move back does not buy a better roll.
    if position.to_move != CHANCE:
        return position
    dice = Random(f"{dice_seed} {depth}")
    while position.to_move == CHANCE and not position.is_over:
        weights = [position.probability(outcome) for outcome in position.moves]
        position = position.after(dice.choices(position.moves, weights)[0])
    return position
