"""Follows a Monte Carlo search. None of its calls returns a value, so its node objects are read instead."""

import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Real
from operator import attrgetter, methodcaller
from types import CodeType
from typing import Any, NamedTuple

from engines.model.game import Position
from engines.traced.running.answers import agreed_meaning, meanings
from engines.traced.running.forms import BoardForm, Reader, Step, attributes_of, readers_within
from engines.traced.running.tracer import MAX_NODES, function_of
from engines.traced.trace import NO_MOVE, NO_PARENT, Flag, Trace, Update

SAMPLE = 300  # nodes
VISITS_NAME = re.compile(r"visit|^_?n$|sim|play|count|games|trial", re.IGNORECASE)
WINS_NAME = re.compile(r"win|reward|total|^_?[wqt]$|value|score|util|sum", re.IGNORECASE)
MEAN_NAME = re.compile(r"mean|av(era)?g|rate", re.IGNORECASE)


class Counts(NamedTuple):
    """How to read a node's numbers."""

    visits: Callable[[Any], Any]
    wins: Callable[[Any], Any]


class NodeWatcher:
    """Notes each object of `classes` that is made while in `following`, and each change to its `counts`."""

    def __init__(self, classes: Sequence[type], counts: Counts | None) -> None:
        self.counts = counts  # learnt from the first search
        self.changes = 0
        self._classes = classes
        self._nodes: dict[int, tuple[Any, CodeType, int]] = {}  # by id: the node, and the line that made it
        self._updates: list[tuple[int, Any, Any, CodeType, int]] = []
        self._changing: tuple[Any, CodeType, int] | None = None

    @contextmanager
    def following(self) -> Iterator[None]:
        def set_attribute(node: Any, name: str, value: Any) -> None:
            frame, changing = sys._getframe(1), self._changing
            while frame.f_code.co_name in ("__init__", "__post_init__") and frame.f_back:
                frame = frame.f_back
            if changing is None or changing[0] is not node or changing[1] is not frame.f_code:
                self._note_change()
                self._changing = node, frame.f_code, frame.f_lineno
                self._nodes.setdefault(id(node), self._changing)
            object.__setattr__(node, name, value)

        plain = [each for each in self._classes if each.__setattr__ is object.__setattr__]  # type: ignore[comparison-overlap]
        for each in plain:
            each.__setattr__ = set_attribute  # type: ignore[method-assign, assignment]
        try:
            yield
        finally:
            for each in plain:
                del each.__setattr__
            self._note_change()

    def _note_change(self) -> None:
        """The numbers are read when the file moves on, since it changes a node in several statements."""
        self.changes += 1
        if self._changing and self.counts and len(self._updates) < MAX_NODES:
            node, code, line = self._changing
            try:
                self._updates.append((id(node), self.counts.visits(node), self.counts.wins(node), code, line))
            except Exception:  # it is only half made
                return

    def read(self, form: BoardForm, position: Position, key: Any) -> Trace | None:
        """None if the objects make no tree with counts."""
        children = {number: self._children_of(node) for number, (node, _, _) in self._nodes.items()}
        families = [(self._nodes[n][0], [c for _, c in below]) for n, below in children.items() if below]
        self.counts = self.counts or _find_counts(families[:SAMPLE])
        if not families or self.counts is None:
            return None
        visits, wins = self.counts
        root = max((node for node, _ in families), key=visits)
        links = _links(root, children, form, position, key)
        trace, numbers, codes = Trace(argument_sets=[{}]), dict[int, int](), dict[CodeType, int]()
        order = {number: place for place, number in enumerate(self._nodes)}
        for number in sorted(links, key=lambda number: (number != id(root), order[number])):
            (node, code, line), (parent, step) = self._nodes[number], links[number]
            if node is not root and parent not in numbers:
                continue
            numbers[number] = len(trace)
            trace.parent.append(numbers.get(parent, NO_PARENT))
            trace.move.append(step.move)
            trace.function.append(codes.setdefault(code, len(codes)))
            trace.call_line.append(line)
            trace.flags.append(0 if step.is_regular else Flag.IRREGULAR.value)
            trace.visits.append(int(visits(node)))
            trace.wins.append(float(wins(node)))
        trace.value = [None] * len(trace)
        trace.return_line, trace.argument_set = [0] * len(trace), [0] * len(trace)
        latest: dict[int, tuple[Any, Any]] = {}
        for number, count, total, code, line in self._updates:
            if number in numbers and latest.get(number) != (count, total):
                latest[number], function = (count, total), codes.setdefault(code, len(codes))
                trace.updates.append(Update(numbers[number], int(count), float(total), function, line))
        trace.functions = [function_of(code) for code in codes]
        trace.is_cut_short = len(self._updates) == MAX_NODES
        return trace

    def _children_of(self, node: Any) -> list[tuple[Any, Any]]:
        """Each with its key, if they are in a dictionary."""
        for value in attributes_of(node).values():
            if isinstance(value, dict | list | tuple | set) and value:
                pairs = value.items() if isinstance(value, dict) else enumerate(value)
                if found := [(name, child) for name, child in pairs if id(child) in self._nodes]:
                    return found
        return []


def _links(
    root: Any, children: dict[int, list[tuple[Any, Any]]], form: BoardForm, position: Position, key: Any
) -> dict[int, tuple[int, Step]]:
    """For each node's id, its parent's id and its move. The move is read from its board or its attributes."""
    first = children[id(root)]
    read: Reader | None = None
    for _, reader in readers_within(form, first[0][1], 3):
        if not read and form.step(key, reader(first[0][1]), position.to_move):
            read = reader

    def moves_kept(name: Any, child: Any, before: Position) -> dict[Any, int]:
        kept = {"key": name} | {n: value for n, value in attributes_of(child).items() if n != "parent"}
        return meanings(
            form, before, key, kept if meaning is None else {meaning[0][0]: kept[meaning[0][0]]}, 1
        )

    meaning = None
    if read is None:
        readings = [moves_kept(name, child, position) for name, child in first]
        distinct = [m for m in readings[0] if len({each.get(m) for each in readings} - {None}) == len(first)]
        distinct.sort(key=lambda each: not re.search("move|act|col", each[0][0], re.IGNORECASE))
        meaning = agreed_meaning([(dict.fromkeys(distinct, 0), None)])
    links, pending = {id(root): (0, Step(NO_MOVE))}, [(root, position, key)]
    while pending:
        node, before, node_key = pending.pop()
        for name, child in children[id(node)]:
            child_key = read(child) if read else None
            if read:
                step = form.step(node_key, child_key, before.to_move)
            else:
                move = moves_kept(name, child, before).get(meaning) if meaning else None
                step = None if move is None else Step(move)
            if step and id(child) not in links:
                links[id(child)] = id(node), step
                if children[id(child)]:
                    pending.append((child, before.after(step.move), child_key))
    return links


def _find_counts(families: list[tuple[Any, list[Any]]]) -> Counts | None:
    """Which attributes hold the visits and the wins. A parent has a few more visits than its children."""
    if not families:
        return None
    nodes = [each for parent, children in families for each in (parent, *children)]
    numbers = [
        name
        for name in attributes_of(nodes[0])
        if all(isinstance(v := getattr(node, name, None), Real) and not isinstance(v, bool) for node in nodes)
    ]

    def as_visits(name: str) -> tuple[bool, float]:
        get = attrgetter(name)
        fits = sum(get(parent) > 0 <= get(parent) - sum(map(get, below)) <= 2 for parent, below in families)
        return fits > len(families) / 2 or bool(VISITS_NAME.search(name)), max(map(get, nodes))

    if not numbers or not as_visits(visits := max(numbers, key=as_visits))[0]:
        return None
    named = [name for name in numbers if name != visits and WINS_NAME.search(name)]
    if not named and callable(getattr(nodes[0], "q", None)):  # wins less losses, from a dictionary of results
        return Counts(attrgetter(visits), methodcaller("q"))
    others = named or [name for name in numbers if name != visits]
    if not others:
        return None
    wins = max(others, key=lambda name: max(abs(getattr(node, name)) for node in nodes))
    if MEAN_NAME.search(wins):
        return Counts(attrgetter(visits), lambda node: getattr(node, wins) * getattr(node, visits))
    return Counts(attrgetter(visits), attrgetter(wins))
