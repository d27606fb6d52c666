"""Where one game of a PGN or PDN ends and the next begins."""

import re
from collections.abc import Iterator

from engines.errors import quoted
from engines.records.portable_prose import StrayMove, is_bracketed_title, stray_moves
from engines.records.portable_text import LOOSE_TAG, MARK, TAG_NAMES, GameText


def split_games(text: str, start: int = 0) -> Iterator[GameText]:
    """A game starts at its tags or, if it has none, at its first move. Prose between games is left out."""
    game: GameText | None = None
    done, ended, was_spaced = start, start, True
    for mark in _marks(text, start):
        at = mark.start() if mark else len(text)
        between = text[done:at]
        if between and not between.isspace():
            if game and not game.ending:
                game.add_moves(between)
            elif (opening := _next_opening(game, stray_moves(text, done, at, ended))) is not None:
                if game:
                    yield game.closed(opening)
                game = GameText(opening)
                game.add_moves(text[opening:at])
        if mark is None:
            break
        done = mark.end()
        if mark[0][0] != "[":
            if game and not game.ending:
                game.add_mark(mark[0])
                ended = done
            continue
        tag = mark if mark[1] else LOOSE_TAG.fullmatch(mark[0].rstrip())
        if tag is None and game and game.has_begun and not game.ending:
            game.add_moves(mark[0])
            continue
        if tag is None and (game is None or game.ending) and is_bracketed_title(mark):
            continue
        name, is_spaced = TAG_NAMES.get(tag[1].lower(), tag[1]) if tag else "", between.count("\n") > 1
        # After a game that is all tags, only a gap and a tag that comes again show where the next starts.
        if game is None or game.has_begun or (is_spaced and not was_spaced and name in game.tags):
            if game:
                yield game.closed(at)
            game, is_spaced = GameText(at), True
        was_spaced = is_spaced
        if tag:
            game.add_tag(name, tag[2])
        else:
            game.complain(f'{quoted(mark[0])} is not a tag: write it like [Event "Club night"]')
    if game:
        yield game.closed(len(text))


def _next_opening(finished: GameText | None, moves: Iterator[StrayMove]) -> int | None:
    """Where a game without tags starts. Any moves before that are the fault of the `finished` one."""
    is_overrun = False
    for move in moves:
        if finished is None or move.is_first or (move.stands_apart and not (finished.tags or is_overrun)):
            return move.start
        finished.complain(f"the moves go on after the result, {finished.ending}")
        is_overrun = True
    return None


def _marks(text: str, start: int) -> Iterator[re.Match[str] | None]:
    yield from MARK.finditer(text, start)
    yield None  # for the text after the last one
