"""Changes to a game's variations, comments and marks, each of which can be undone and redone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from engines.model.game_tree import GameNode, GameTree, Line, Turn


@dataclass(frozen=True)
class _NodeState:
    variations: tuple[Turn, ...]
    comment: str
    starting_comment: str = ""
    nags: frozenset[int] = frozenset()

    @staticmethod
    def of(node: GameNode) -> "_NodeState":
        own = (node.starting_comment, frozenset(node.nags)) if isinstance(node, Turn) else ()
        return _NodeState(tuple(node.variations), node.comment, *own)


@dataclass(frozen=True)
class _State:
    nodes: dict[GameNode, _NodeState]
    line: Line


@dataclass(frozen=True)
class Edit:
    description: str  # completes "Undo …"
    before: _State
    after: _State
    time: int  # when it was last made or undone, by the tree's count of changes


class EditHistory:
    """Edits share one Undo with the game's moves, and whichever came last is taken back first.

    So `to_undo` and `to_redo` are None while it is the turn of the game's own Undo or Redo.
    """

    def __init__(self) -> None:
        self._done: list[Edit] = []
        self._undone: list[tuple[Edit, GameNode]] = []  # each with where the game then stood

    @contextmanager
    def recording(self, tree: GameTree, description: str, nodes: Sequence[GameNode]) -> Iterator[None]:
        """Record what the block does to these nodes, if it does anything."""
        before = _state_of(tree, nodes)
        yield
        if (after := _state_of(tree, nodes)).nodes != before.nodes:
            tree.note_change()
            self._done.append(Edit(description, before, after, tree.changes))
            self._undone.clear()

    def to_undo(self, tree: GameTree) -> Edit | None:
        """The latest edit, unless a move that was made or a result that was stated since is still there."""
        latest, end = self._done[-1] if self._done else None, tree.line.end
        since = latest.time if latest else 0
        if isinstance(end, Turn) and end.was_tried and not end.variations and end.made_at > since:
            return _adding_of(tree, end)
        has_moved = any(turn.made_at > since and not turn.was_tried for turn in tree.turns)
        return None if has_moved or (end.result and tree.result_stated_at > since) else latest

    def to_redo(self, tree: GameTree) -> Edit | None:
        if not self._undone or self._undone[-1][0].time < tree.last_move_made_at:
            return None
        edit, stood_at = self._undone[-1]
        return None if stood_at in tree.line.all_turns[tree.line.end.depth :] else edit

    def forget_undone(self) -> None:
        self._undone.clear()

    def undo(self, tree: GameTree, edit: Edit) -> None:
        if self._done and self._done[-1] is edit:
            self._done.pop()
        if self._undone and self._undone[-1][0].time < tree.last_move_made_at:
            self._undone.clear()
        _change(tree, edit.after, edit.before)
        self._undone.append((replace(edit, time=tree.changes), tree.line.end))

    def redo(self, tree: GameTree, edit: Edit) -> None:
        self._undone.pop()
        _change(tree, edit.before, edit.after)
        self._done.append(replace(edit, time=tree.changes))


def _state_of(tree: GameTree, nodes: Sequence[GameNode]) -> _State:
    return _State({node: _NodeState.of(node) for node in nodes}, tree.line)


def _adding_of(tree: GameTree, turn: Turn) -> Edit:
    """A move that was only tried is an edit too, for as long as the game stands just after it."""
    first, start = turn, turn.parent
    if isinstance(start, Turn) and (original := _repeated_by(start)):
        first, start = start, original
    after = _state_of(tree, [first.parent])
    others = tuple(each for each in first.parent.variations if each is not first)
    nodes = {first.parent: replace(after.nodes[first.parent], variations=others)}
    return Edit(
        f"adding {turn.name}", _State(nodes, Line(start, start, tree.line.dice_seed)), after, turn.made_at
    )


def _repeated_by(turn: Turn) -> Turn | None:
    """The game's last move, if this copy of it serves only to lead to one move that was tried after it."""
    if len(turn.variations) > 1 or turn.comment or turn.starting_comment or turn.nags:
        return None
    earlier = turn.parent.variations[: turn.parent.variations.index(turn)]
    return next((each for each in earlier if each.position.state == turn.position.state), None)


def _change(tree: GameTree, old: _State, new: _State) -> None:
    """Moves that were added in the meantime stay."""
    for node, state in new.nodes.items():
        if state.variations != (earlier := old.nodes[node].variations):
            added = [turn for turn in node.variations if turn not in (*earlier, *state.variations)]
            kept = [turn for turn in state.variations if turn in node.variations or turn not in earlier]
            node.variations = [*kept, *added]
        node.comment = state.comment
        if isinstance(node, Turn):
            node.starting_comment, node.nags = state.starting_comment, set(state.nags)
    cursor, stood_at = tree.cursor, tree.line.end
    line = replace(new.line, dice_seed=tree.line.dice_seed) if stood_at is old.line.end else tree.line
    tree.follow(tree.within_tree(line))
    tree.go_to(tree.line.end)  # so that Redo reaches the line's end
    if cursor.turn and tree.holds(cursor.turn):
        tree.cursor = cursor
    tree.note_change()
