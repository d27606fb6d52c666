"""Stepping through a reviewed game."""

from collections.abc import Callable

from engines.model.game_tree import Cursor, GameTree, Stage, Turn


class Walk:
    """Says where the cursor should go next, or None if there is nowhere to go.

    A walk stops after every move. It also stops before the first, and before each that has a mark.
    """

    def __init__(self, tree: GameTree, mark_of: Callable[[Turn], str]) -> None:
        self._tree, self._mark_of = tree, mark_of

    @property
    def turn(self) -> Turn | None:
        """The move at the cursor."""
        return self._tree.cursor.turn or self._tree.last_turn

    def at(self, turn: Turn) -> Cursor:
        """After a move or, if it has a mark, before it, where the better one can be shown."""
        return Cursor(turn, Stage.BEFORE_MOVE) if self._mark_of(turn) else self._after(turn)

    def step(self, by: int) -> Cursor | None:
        """The next stop (1), or the one before (-1)."""
        if self.turn is None:
            return None
        cursor, stops = self._tree.cursor, []
        for turn in self._tree.turns_in_view:
            before = Cursor(turn, Stage.BEFORE_MOVE)
            if turn.depth == 1 or self._mark_of(turn) or before == cursor:
                stops.append(before)
            stops.append(self._after(turn))
        index = stops.index(cursor if cursor.is_before_move else self._after(self.turn)) + by
        return stops[index] if 0 <= index < len(stops) else None

    def step_a_move(self, by: int) -> Cursor | None:
        turns, depth = self._tree.turns_in_view, self._tree.cursor.node.depth + by
        return self.at(turns[depth - 1]) if 1 <= depth <= len(turns) else None

    def start(self) -> Cursor | None:
        return Cursor(self._tree.turns[0], Stage.BEFORE_MOVE) if self._tree.turns else None

    def end(self) -> Cursor:
        return Cursor(self._tree.line.end)

    def next_mark(self) -> Cursor | None:
        """After the last, it goes round to the first."""
        turns, looked_at = self._tree.turns, self._tree.cursor.turn
        start = looked_at.depth if looked_at else 0
        marked = next(filter(self._mark_of, turns[start:] + turns[:start]), None)
        return self.at(marked) if marked else None

    def _after(self, turn: Turn) -> Cursor:
        return self.end() if turn is self._tree.last_turn else Cursor(turn, Stage.AFTER_MOVE)
