"""Writes a tree of moves as PGN and PDN have it."""

from collections.abc import Iterator

from engines.errors import InputError
from engines.model.comments import COMMENT_BREAK
from engines.model.game_tree import GameNode, Turn
from engines.model.score_sheet import Bracket, in_reading_order, move_number
from engines.records.pgn.text import DEEPEST_VARIATION, LINE_WIDTH, in_braces


def move_text(root: GameNode, ending: str) -> str:
    """The moves with their marks, comments and variations, and then the result."""
    words = [*_words(root), ending]
    # The result shares a line with the last move number, so that the loss of any one line can be noticed.
    if not {"(", ")"} & set(words[-3:]):
        words[-3:] = [" ".join(words[-3:])]
    pieces, column = [], 0
    for before, word in zip(["(", *words], words, strict=False):
        if before != "(" and word != ")":
            fits = column + 1 + len(word.partition("\n")[0]) < LINE_WIDTH - 2  # with room for brackets
            pieces.append(" " if fits else "\n")
            column = column + 1 if fits else 0
        pieces.append(word)
        column = len(word.rpartition("\n")[2]) + (0 if "\n" in word else column)
    return "".join(pieces)


def _words(root: GameNode) -> Iterator[str]:
    """The pieces between which a line may break. A comment is one piece, so that it is read back the same."""
    yield from _comments(root.comment)
    depth, follows_move = 0, False
    main_line = set(root.main_line())
    for item in in_reading_order(root):
        if isinstance(item, Turn):
            number = move_number(root, item)
            needs_number = not (number.endswith("...") and follows_move) or item.starting_comment
            yield from _comments(item.starting_comment)
            nags = (f"${nag}" for nag in sorted(item.shown_nags))
            yield " ".join([*([number] if needs_number else []), item.name, *nags])
            comments = _comments(item.comment)
            if item.result and item not in main_line:  # the format has room only for the main line's
                comments += _comments(item.result.text)
            yield from comments
        else:
            depth += 1 if item is Bracket.OPEN else -1
            if depth > DEEPEST_VARIATION:
                raise InputError(f"variations lie more than {DEEPEST_VARIATION} deep; save the game as .json")
            yield item.value
        follows_move = isinstance(item, Turn) and not comments


def _comments(comment: str) -> list[str]:
    return [in_braces(each) for each in comment.split(COMMENT_BREAK) if each.strip()]
