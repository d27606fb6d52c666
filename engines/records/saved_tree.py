"""Between a `GameTree`, which changes, and the `SavedGame` that another thread may be writing."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from engines.model.game_tree import Cursor, GameNode, GameTree, Line, Stage, StatedResult, Turn
from engines.records.saved_game import (
    NO_NOTES,
    Notes,
    SavedAnalysis,
    SavedCursor,
    SavedGame,
    SavedSearch,
    SavedVariation,
    turns_to,
)

SearchOf = Callable[[Turn], SavedSearch | None]


def with_tree(
    saved: SavedGame,
    tree: GameTree,
    line: Line | None = None,
    search_of: SearchOf = lambda turn: None,
    analyst: str | None = None,
) -> SavedGame:
    """`saved`, with the tree's moves and notes in place of its own. The game stands at the end of `line`.

    With an `analyst`, the end of the tree's own line is on the analysis board.
    """
    line = tree.within_tree(line or tree.line)
    main_line = tree.root.main_line()
    lines, variations = [main_line], []
    line_of: dict[GameNode, int] = {tree.root: 0}
    for number, turns in enumerate(lines):  # which grows as variations are found
        for turn in turns:
            line_of[turn] = number
            for first in () if turn.starts_variation else turn.parent.variations[1:]:
                lines.append([first, *first.main_line()])
                notes = _notes_by_depth(lines[-1], search_of)
                variations.append(SavedVariation(number, turn.parent.depth, lines[-1][-1].position, notes))
    end, result = tree.root.end(), tree.stated_result
    cursor = None
    if line == tree.line and (looked_at := tree.cursor.turn):
        cursor = SavedCursor(line_of[looked_at], looked_at.depth, tree.cursor.is_before_move)
    analysis = (
        None if analyst is None else SavedAnalysis(line_of[tree.line.end], tree.line.end.depth, analyst)
    )
    return replace(
        saved,
        position=line.end.position,
        furthest=None if line.end is end else end.position,
        notes=_notes_by_depth([tree.root, *main_line], search_of),
        variations=tuple(variations),
        line=line_of[line.redo_end.end()],
        cursor=cursor,
        analysis=analysis,
        dice_seed=line.dice_seed,
        result=result.text if result else "",
    )


def _notes_by_depth(nodes: Iterable[GameNode], search_of: SearchOf) -> dict[int, Notes]:
    found = {}
    for node in nodes:
        if isinstance(node, Turn):
            nags, search = frozenset(node.nags), search_of(node)
            notes = Notes(node.comment, node.result, node.starting_comment, nags, node.verdict, search)
        else:
            notes = Notes(node.comment, node.result)
        if notes != NO_NOTES:
            found[node.depth] = notes
    return found


def game_tree_from(saved: SavedGame) -> GameTree:
    return tree_and_analysed_node(saved)[0]


def tree_and_analysed_node(saved: SavedGame) -> tuple[GameTree, GameNode | None]:
    tree = GameTree(saved.end, saved.dice_seed)
    lines: list[dict[int, GameNode]] = [dict(enumerate([tree.root, *tree.turns]))]  # each by depth
    _put_notes(saved.notes, lines[0])
    if saved.result and not tree.stated_result:
        tree.state_result(StatedResult(saved.result))
    for variation in saved.variations:
        start = lines[variation.parent][variation.depth]
        first = tree.add_line(start, variation.end)
        lines.append({node.depth: node for node in (start, first, *first.main_line())})
        _put_notes(variation.notes, lines[-1])
    redo_end = lines[saved.line][max(lines[saved.line])]
    tree.follow(Line([tree.root, *redo_end.path()][turns_to(saved.position)], redo_end, saved.dice_seed))
    if cursor := saved.cursor:
        stage = Stage.BEFORE_MOVE if cursor.is_before_move else Stage.AFTER_MOVE
        tree.cursor = Cursor(lines[cursor.line][cursor.depth], stage)
    return tree, lines[saved.analysis.line][saved.analysis.depth] if saved.analysis else None


def _put_notes(notes_by_depth: Mapping[int, Notes], nodes: Mapping[int, GameNode]) -> None:
    for depth, notes in notes_by_depth.items():
        node = nodes[depth]
        node.comment, node.result = notes.comment, notes.result
        if isinstance(node, Turn):
            node.starting_comment, node.nags = notes.starting_comment, set(notes.nags)
            node.verdict, node.search = notes.verdict, notes.search
