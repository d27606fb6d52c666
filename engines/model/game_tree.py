"""A game as a tree of variations, with a cursor. The words are those of python-chess's `GameNode`.

    tree = GameTree(connect4.read_position("44"))
    tree.play(2)                                  # 4 4 3
    tree.undo()
    tree.play(0)                                  # 4 4 1, and 3 stays in the tree as a variation
    tree.undo()
    tree.play(6, as_main=False).comment = "Why not?"  # a second variation; 4 4 1 stays the main line
    tree.cursor = Cursor(tree.turns[0], Stage.AFTER_MOVE)  # look back; the game still stands at 4 4 7

The tree rolls the dice itself, so a roll is part of a node and never a node of its own.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, reduce
from itertools import takewhile
from random import Random
from typing import Protocol

from engines.errors import IllegalError
from engines.model.file_format import FIRST_WINS, SECOND_WINS
from engines.model.game import Position
from engines.model.marks import MOVE_MARKS
from engines.rules import CHANCE, FIRST


class RepeatableSearch(Protocol):
    """A record from which the search that chose a move can be run again."""

    @property
    def seed(self) -> int: ...

    @property
    def steps(self) -> int: ...


@dataclass(frozen=True)
class StatedResult:
    """A result that the board does not show: a resignation, an agreed draw, or whatever a file says."""

    text: str  # such as "1-0"
    resigned: int | None = None  # the side that gave up, if that is known
    forfeit: str = ""  # if that side did not resign but forfeited, the reason

    def ending(self, sides: Sequence[str], with_reason: bool = True) -> str:
        """Such as "Red resigned". It is empty if no side is known to have given up."""
        if self.resigned is None:
            return ""
        if not self.forfeit:
            return f"{sides[self.resigned]} resigned"
        return f"{sides[self.resigned]} forfeited{f': {self.forfeit}' if with_reason else ''}"


@dataclass(frozen=True)
class Verdict:
    """What a review found about a move. It is kept apart from the marks of a person or a file."""

    nag: int = 0  # the mark that the move earned, or 0
    facts: Mapping[str, str | int | float | bool] = field(default_factory=dict)  # saved as they are


class GameNode:
    """A position in which a player is to move or the game is over, and the moves that were made from it."""

    def __init__(self, position: Position) -> None:
        self.position = position
        self.variations: list[Turn] = []  # the first continues the main line
        self.depth = 0  # in turns from the root
        self.comment = ""  # after the move or, on the root, before the game
        self.result: StatedResult | None = None  # if the game was ended here

    def main_line(self) -> list[Turn]:
        """The turns that follow this node, taking the first variation each time."""
        node, turns = self, []
        while node.variations:
            node = node.variations[0]
            turns.append(node)
        return turns

    def end(self) -> GameNode:
        """The last node of `main_line`, or this one if no move follows it."""
        return self.main_line()[-1] if self.variations else self

    def descendants(self) -> Iterator[Turn]:
        """Every turn below this node, depth first."""
        waiting = self.variations[::-1]
        while waiting:
            turn = waiting.pop()
            yield turn
            waiting += turn.variations[::-1]

    def variation(self, move: int) -> Turn | None:
        """The first variation that begins with this move."""
        return next((turn for turn in self.variations if turn.after.last_move == move), None)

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
        self.starting_comment = ""  # before the move, as at the start of a variation
        self.nags: set[int] = set()  # the marks of a person or a file; see marks.py
        self.verdict: Verdict | None = None
        self.made_at = 0  # `GameTree.changes` when it was played, so that Undo can take things back in order
        self.was_tried = (
            False  # it was added by analysis since the game was opened, and not played in the game
        )

    @property
    def shown_nags(self) -> set[int]:
        """`nags`, with the review's mark if they do not judge the move themselves."""
        if self.verdict and self.verdict.nag and self.nags.isdisjoint(MOVE_MARKS):
            return self.nags | {self.verdict.nag}
        return self.nags

    @property
    def starts_variation(self) -> bool:
        """Whether it is an alternative to its parent's first move."""
        return self.parent.variations[0] is not self

    @property
    def is_on_main_line(self) -> bool:
        return not any(turn.starts_variation for turn in self.path())

    @property
    def rolls(self) -> tuple[int, ...]:
        """The rolls of the dice that followed the move."""
        rolled = takewhile(lambda each: each is not self.after, self.position.ancestry())
        return tuple(each.last_move for each in rolled if each.last_move is not None)[::-1]

    def repeated(self, rolls: tuple[int, ...] | None = None) -> Turn:
        """A sibling with the same move, from which play can go on. It is added if there is none.

        It has the same rolls, unless others are given.
        """
        move, rolls = self.after.last_move, self.rolls if rolls is None else rolls
        assert move is not None
        for other in self.parent.variations:
            is_usable = other is not self and (rolls != self.rolls or not other.result)
            if is_usable and (other.after.last_move, other.rolls) == (move, rolls):
                return other
        after = self.before.after(move)
        rolled = reduce(Position.after, rolls, after)
        return self.parent.add_variation(after, with_dice_rolled(rolled, 0, self.depth))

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
    """One path through the tree: the main line, or one that branches off it."""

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

    Only `delete` removes anything. Undo, redo and `go_to` choose another line, and put the
    cursor at its end. Moving the cursor alone looks at a move without changing the game.
    """

    def __init__(self, position: Position, dice_seed: int = 0) -> None:
        """The moves that led to `position` become the tree's first line."""
        self.game = position.game
        self.changes = 0  # to the nodes, so that views and autosave know when to look again
        self.last_move_made_at = self.result_stated_at = 0  # by that count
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
    def turns_in_view(self) -> list[Turn]:
        """`turns` or, if the cursor has left them, the whole of the line that it is on."""
        turn = self.cursor.turn
        return self.turns if turn is None or turn in self.turns else turn.end().path()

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

    def go_to(self, node: GameNode) -> None:
        """Continue the game from any node. If that is on the current line, Redo still follows that line."""
        is_on_line = node is self.root or node in self.line.all_turns
        self.follow(Line(node, (self.line.redo_end if is_on_line else node).end(), self.line.dice_seed))

    def play(self, move: int, as_main: bool = True) -> Turn:
        """Make a move where the game stands. If the tree has it already, go there, and keep its dice.

        With `as_main` it becomes the main line, and any moves that were undone become a variation.
        Without it, as in analysis, the main line, the result and the recorded searches stay as they are.
        """
        node, dice_seed = self.line.end, self.line.dice_seed
        if move not in node.position.moves:
            raise IllegalError(f"that move is not legal in {node.position.text!r}")
        turn = known = node.variation(move)
        if turn is None:
            # The dice come first, so that a plug-in that fails leaves the tree as it was.
            after = node.position.after(move)
            turn = node.add_variation(after, with_dice_rolled(after, dice_seed, node.depth + 1))
        if as_main:
            _put_first(turn)
            turn.search = None  # whoever makes the move now says which search chose it
            node.result = None
            if turn.result and turn.result.resigned is not None:  # or the game would end again at once
                turn.result = None
        if as_main or not known:
            self.note_change()
            turn.made_at = self.last_move_made_at = self.changes
            turn.was_tried = not as_main
        self.follow(Line(turn, turn.end(), dice_seed))
        return turn

    def note_change(self) -> None:
        """Call this after setting a node's comment, marks, verdict or result."""
        self.changes += 1

    def promote(self, turn: Turn) -> None:
        """Swap the innermost variation that holds this turn with the line that it branches off."""
        if first := next((each for each in turn.path()[::-1] if each.starts_variation), None):
            _put_first(first)
            self.note_change()

    def promote_to_main(self, turn: Turn) -> None:
        for each in turn.path():
            _put_first(each)
        self.note_change()

    def delete(self, turn: Turn) -> None:
        """Remove a turn and all that follows it.

        If the line or the cursor was there, it moves to the parent.
        """
        line, cursor = self.line, self.cursor
        turn.parent.variations.remove(turn)
        self.line = self.within_tree(line)
        if turn in cursor.node.path() or cursor.node is self.line.end is not line.end:
            self.cursor = Cursor(self.line.end)
        self.note_change()

    @property
    def stated_result(self) -> StatedResult | None:
        """The main line's. Moves that were tried after the game had ended do not change it."""
        nodes = (self.root, *self.root.main_line())
        return next((node.result for node in reversed(nodes) if node.result), None)

    def state_result(self, result: StatedResult | None) -> None:
        """End the game where it stands or, with None, take that back."""
        self.line.end.result = result
        self.note_change()
        self.result_stated_at = self.changes

    def resign(self, side: int) -> None:
        self.state_result(StatedResult(SECOND_WINS if side == FIRST else FIRST_WINS, side))

    def undo(self) -> None:
        if turn := self.last_turn:
            self.follow(replace(self.line, end=turn.parent))

    def redo(self) -> None:
        if self.can_redo:
            self.follow(replace(self.line, end=self.line.all_turns[self.line.end.depth]))

    def holds(self, node: GameNode) -> bool:
        """Whether a node that was in the tree has not been deleted."""
        return all(turn in turn.parent.variations for turn in node.path())

    def within_tree(self, line: Line) -> Line:
        """A line that was saved earlier, cut short at the first turn that has since been deleted."""
        gone = next((turn for turn in line.all_turns if turn not in turn.parent.variations), None)
        if gone is None:
            return line
        return Line(gone.parent if gone in line.turns else line.end, gone.parent.end(), line.dice_seed)

    def add_line(self, node: GameNode, end: Position) -> Turn:
        """Add the moves from a node to `end` as its last variation, and give the first of them."""
        steps = [*takewhile(lambda position: position is not node.position, end.ancestry())]
        _add_turns(node, _group_by_turn(steps[::-1], self.line.dice_seed, node.depth + 1))
        return node.variations[-1]


def _put_first(turn: Turn) -> None:
    turn.parent.variations.remove(turn)
    turn.parent.variations.insert(0, turn)


def _group_by_turn(lineage: list[Position], dice_seed: int, depth: int) -> list[tuple[Position, Position]]:
    """Group successive positions into nodes: for each, the position before its dice and the one after."""
    nodes: list[tuple[Position, Position]] = []
    for position in lineage:
        if nodes and nodes[-1][1].to_move == CHANCE:
            nodes[-1] = (nodes[-1][0], position)
        else:
            nodes.append((position, position))
    before_dice, last = nodes[-1]
    nodes[-1] = (before_dice, with_dice_rolled(last, dice_seed, depth + len(nodes) - 1))
    return nodes


def _add_turns(node: GameNode, positions: list[tuple[Position, Position]]) -> GameNode:
    for after, position in positions:
        node = node.add_variation(after, position)
    return node


def with_dice_rolled(position: Position, dice_seed: int, depth: int) -> Position:
    """The dice depend only on the seed and the depth, so taking a move back does not give another roll."""
    if position.to_move != CHANCE:
        return position
    dice = Random(f"{dice_seed} {depth}")
    while position.to_move == CHANCE and not position.is_over:
        weights = [position.probability(outcome) for outcome in position.moves]
        position = position.after(dice.choices(position.moves, weights)[0])
    return position
