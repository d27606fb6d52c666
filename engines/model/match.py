"""A game in progress: its turns, the real dice, undo and redo."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from engines.errors import IllegalError
from engines.model.position import Position
from engines.rules import CHANCE


@dataclass(frozen=True, eq=False)
class Turn:
    before: Position
    after: Position  # straight after the move, before any dice that follow it

    @property
    def name(self) -> str:
        return self.after.last_move_name

    @property
    def label(self) -> str:
        """The name, after the roll if there was one: "31: 8/5 6/5"."""
        rolled = self.before.previous is not None and self.before.previous.to_move == CHANCE
        return f"{self.before.last_move_name}: {self.name}" if rolled else self.name


class Match:
    """`position` always has a player to move, or is finished: the match rolls the dice itself."""

    def __init__(self, position: Position, dice_seed: int = 0, known: Iterable[Turn] = ()) -> None:
        """`known`: turns of another match, which are kept where they are on the way to `position`."""
        shared = {turn.after: turn for turn in known}
        self.game = position.game
        self.dice_seed = dice_seed
        self._turns = [
            shared.get(each) or Turn(each.previous, each)
            for each in position.lineage()
            if each.previous and each.previous.to_move != CHANCE
        ]
        self._played = len(self._turns)
        self._latest = self._with_dice_rolled(position, self._played)

    @property
    def position(self) -> Position:
        return self._turns[self._played].before if self.can_redo else self._latest

    @property
    def turns(self) -> list[Turn]:
        """The turns that led to `position`."""
        return self._turns[: self._played]

    @property
    def all_turns(self) -> list[Turn]:
        """With those that were undone."""
        return list(self._turns)

    @property
    def furthest(self) -> Position:
        """Where Redo ends."""
        return self._latest

    @property
    def can_undo(self) -> bool:
        return self._played > 0

    @property
    def can_redo(self) -> bool:
        return self._played < len(self._turns)

    def play(self, move: int) -> Turn:
        """Make a move, and forget any turns that were undone."""
        if move not in self.position.moves:
            raise IllegalError(f"that move is not legal in {self.position.text!r}")
        turn = Turn(self.position, self.position.after(move))
        # The dice come first, so that a plug-in that fails leaves the match as it was.
        self._latest = self._with_dice_rolled(turn.after, self._played + 1)
        self._turns[self._played :] = [turn]
        self._played += 1
        return turn

    def undo(self) -> None:
        self._played -= self.can_undo

    def redo(self) -> None:
        self._played += self.can_redo

    def _with_dice_rolled(self, position: Position, played: int) -> Position:
        # The dice depend on the seed and the turn alone. No search can see or disturb them, and
        # taking a move back does not buy a better roll.
        dice = Random(f"{self.dice_seed} {played}")
        while position.to_move == CHANCE and not position.is_over:
            weights = [position.probability(outcome) for outcome in position.moves]
            position = position.after(dice.choices(position.moves, weights)[0])
        return position
