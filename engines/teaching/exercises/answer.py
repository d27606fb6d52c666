"""The places on an exercise where a student writes, and what has been written there."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from engines.inspection.snapshot import Line
from engines.teaching.exercises.numbers import read_turn


class Spot(Enum):
    """Where a blank goes."""

    NODE = auto()  # under its node
    SMALL = auto()  # under that, with a label
    EDGE = auto()  # on the edge above its node
    QUESTION = auto()  # under the tree, after a question


class Field(Enum):
    """What a blank is for. The names are those in stored answers."""

    VALUE = "value", Spot.NODE
    ALPHA = "α", Spot.SMALL
    BETA = "β", Spot.SMALL
    TURN = "order", Spot.EDGE  # 1 for the child that is searched first
    UCT = "UCT", Spot.EDGE
    COUNTS = "counts", Spot.NODE
    IS_BEST = "best for", Spot.QUESTION
    IS_PRUNED = "pruned for", Spot.QUESTION

    def __init__(self, label: str, spot: Spot) -> None:
        self.label, self.spot = label, spot


class Blank(NamedTuple):
    path: Line
    field: Field = Field.VALUE


@dataclass(frozen=True)
class Answer:
    texts: Mapping[Blank, str] = field(default_factory=dict)  # as typed
    marks: frozenset[Line] = frozenset()  # the nodes whose edge from above is marked, as cut or as taken

    def text(self, path: Line, field: Field = Field.VALUE) -> str:
        return self.texts.get(Blank(path, field), "").strip()

    def with_text(self, blank: Blank, text: str) -> Answer:
        others = {each: value for each, value in self.texts.items() if each != blank}
        return replace(self, texts=others | {blank: text} if text.strip() else others)

    def with_texts(self, texts: Mapping[Blank, str]) -> Answer:
        return replace(self, texts={**self.texts, **texts})

    def with_marks(self, paths: Iterable[Line]) -> Answer:
        return replace(self, marks=self.marks.union(paths))

    def with_mark_toggled(self, path: Line) -> Answer:
        return replace(self, marks=self.marks ^ {path})

    def in_written_order(self, siblings: Sequence[Line]) -> list[Line]:
        """The siblings in the order numbered on their edges. Those with no number fill the gaps."""
        written = {read_turn(self.text(path, Field.TURN)): path for path in reversed(siblings)}
        turns = [written.get(turn) for turn in range(1, len(siblings) + 1)]
        others = (path for path in siblings if path not in turns)
        return [path or next(others) for path in turns]

    def is_cut_off(self, path: Line) -> bool:
        """Whether any edge on the path to this node is marked."""
        return any(path[:end] in self.marks for end in range(1, len(path) + 1))
