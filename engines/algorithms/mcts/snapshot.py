"""What a snapshot of MCTS has that others lack: the phase of a trial, and the rolls that were fixed."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from engines.inspection.snapshot import Moment, Snapshot


class Phase(StrEnum):
    """The four steps of a trial, in order. With a network, the third is EVALUATE."""

    SELECT = "select"
    EXPAND = "expand"
    PLAY_OUT = "play out"
    EVALUATE = "evaluate"
    BACK_UP = "back up"


@dataclass(frozen=True)
class TrialMoment(Moment):
    """Its path goes as far as the trial has come in the tree."""

    trial: int = 0  # counting from 1
    result: float | None = None  # of the playout, for the searching side: 1 for a win, ½ for a draw


class FixedDice(NamedTuple):
    """The determinization that the tree below the root moves was grown under."""

    number: int  # counting seeds from 1
    seed: int
    rolls: tuple[str, ...]  # the first few


@dataclass(frozen=True, eq=False)
class TrialSnapshot(Snapshot):
    fixed_dice: FixedDice | None = None

    @property
    def notes(self) -> tuple[str, ...]:
        if (dice := self.fixed_dice) is None:
            return ()
        return (
            f"Guess {dice.number:,} at the coming rolls",
            f"Rolls fixed as {', '.join(dice.rolls)} …",
        )

    def as_json(self) -> dict[str, Any]:
        return {"fixed_dice": self.fixed_dice._asdict() if self.fixed_dice else None}
