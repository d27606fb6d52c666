"""Where one game of a PGN or PDN ends and the next begins."""

import re
from collections.abc import Iterator

from engines.errors import quoted
from engines.records.portable_prose import (
    ANY_MOVE,
    MOVE_ONE,
    StrayMove,
    is_bracketed_title,
    stray_moves,
    without_title,
)
from engines.records.portable_text import LOOSE_TAG, MARK, TAG_NAMES, GameText


def split_games(text: str, start: int = 0) -> Iterator[GameText]:
    """A game starts at its tags or, if it has none, at its first move. Prose between games is left out."""
    game: GameText | None = None
    done, ended, was_spaced = start, start, True
    for mark in _marks(text, start):
        at = mark.start() if mark else len(text)
        between = text[done:at]
        if between and not between.isspace():
            if game is None or game.ending:
                opening = _next_opening(game, stray_moves(text, done, at, ended))
                if opening is not None:
                    if game:
                        yield game.closed(opening)
                    game, done = GameText(opening), opening
            if game and not game.ending:
                while "1" in between and (opening := _restart(game, text, done, at)) is not None:
                    game.add_moves(without_title(text[done:opening]))
                    yield game.closed(opening)
                    game, done = GameText(opening), opening
                game.add_moves(text[done:at])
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


def _restart(game: GameText, text: str, start: int, end: int) -> int | None:
    """Where the numbers begin again from 1, in a game that has had no result."""
    if game.depth or game.fault:
        return None
    for one in MOVE_ONE.finditer(text, start, end):
        at = one.start()
        if game.tags and text[at - 1] != "\n":  # more likely a slip for 10 or 11
            continue
        # The reply to the first move may be numbered 1 too.
        if len(ANY_MOVE.findall(" ".join([*game.main_line, text[start:at]]))) >= 2:
            return at
    return None


def _marks(text: str, start: int) -> Iterator[re.Match[str] | None]:
    yield from MARK.finditer(text, start)
    yield None  # for the text after the last one
