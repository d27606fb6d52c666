"""Where one game of a PGN or PDN ends and the next begins."""

import re
from collections.abc import Iterator

from engines.errors import quoted
from engines.model.file_format import FORFEITED
from engines.records.pgn.prose import (
    ANY_MOVE,
    BLANK_LINE,
    MOVE_ONE,
    MOVES_AFTER_SEMICOLON,
    StrayMove,
    is_bracketed_title,
    is_forfeit,
    leads_to_move_two,
    numbers_every_move_one,
    stray_moves,
    without_title,
)
from engines.records.pgn.text import FORFEITS, LOOSE_TAGS, MARK, TAG_NAMES, GameText


def split_games(text: str, start: int = 0) -> Iterator[GameText]:
    """A game starts at its tags or, if it has none, at its first move. Prose between games is left out."""
    game: GameText | None = None
    done, ended, was_spaced = start, start, True
    loose: list[str] = []  # comments outside any game, which belong to the next one if there is one
    for mark in _marks(text, start):
        if mark and mark[0] in FORFEITS and not is_forfeit(text, mark, _awaits_forfeit(game)):
            continue
        at = mark.start() if mark else len(text)
        between = text[done:at]
        if between and not between.isspace():
            if game is None or game.ending:
                opening = _next_opening(
                    game, stray_moves(text, done, at, ended, bool(game and game.is_overrun))
                )
                if opening is not None:
                    if game:
                        yield game.closed(opening)
                    game, done, loose = GameText(opening, comments_above=loose), opening, []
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
                if mark[0][0] == ";" or mark[0].rfind("{") > 0:
                    _note_moves_in_comment(game, mark[0])
                game.add_mark(mark[0])
                ended = done
            elif _is_comment(mark[0]):
                if game and not loose and "\n" not in between:
                    game.keep(mark[0])  # as in 1-0 {on time}
                else:
                    loose.append(mark[0])
            continue
        tag = mark if mark[1] else _loose_tag(mark[0].rstrip())
        if tag is None and game and game.has_begun and not game.ending:
            game.add_moves(mark[0])
            continue
        if tag is None and (game is None or game.ending) and is_bracketed_title(mark):
            continue
        name, is_spaced = TAG_NAMES.get(tag[1].lower(), tag[1]) if tag else "", between.count("\n") > 1
        # After a game that is all tags, only a gap and a tag that comes again show where the next starts.
        if game is None or game.has_begun or (is_spaced and not was_spaced and name in game.tags):
            if game:
                if game.ending and not between and not "".join(game.main_line).strip():
                    game.complain(f"a result, {game.ending}, stands among the tags")
                yield game.closed(at)
            game, is_spaced, loose = GameText(at, comments_above=loose), True, []
        was_spaced = is_spaced
        if tag:
            game.add_tag(name, tag[2])
        else:
            game.complain(f'{quoted(mark[0])} is not a tag: write it like [Event "Club night"]')
    if game:
        for comment in loose:
            game.keep(comment)
        yield game.closed(len(text))


def _loose_tag(line: str) -> re.Match[str] | None:
    return next(filter(None, (each.fullmatch(line) for each in LOOSE_TAGS)), None)


def _is_comment(mark: str) -> bool:
    return mark[0] == ";" or (mark[0], mark[-1]) == ("{", "}")


def _awaits_forfeit(game: GameText | None) -> bool:
    return game is not None and not game.ending and game.tagged_result == FORFEITED


def _note_moves_in_comment(game: GameText, mark: str) -> None:
    if game.depth or game.fault:
        return
    if game.has_begun and MOVES_AFTER_SEMICOLON.match(mark):
        game.moves_in_comment = (len(game.main_line), mark)
    elif mark[0] == "{" and mark.count("{") > mark.count("}") and ANY_MOVE.search(mark.rpartition("{")[0]):
        game.notices.append(f"the comment {quoted(mark)} holds moves and a second {{, so a }} may be missing")


def _next_opening(finished: GameText | None, moves: Iterator[StrayMove]) -> int | None:
    """Where a game without tags starts. Any moves before that are an error in the `finished` game."""
    for move in moves:
        if (
            finished is None
            or move.is_first
            or (move.stands_apart and not (finished.tags or finished.is_overrun))
        ):
            return move.start
        finished.complain(f"the moves go on after the result, {finished.ending}")
        finished.is_overrun = True
    return None


def _restart(game: GameText, text: str, start: int, end: int) -> int | None:
    """Where the numbers begin again from 1, in a game that has had no result."""
    if game.depth or game.fault:
        return None
    for one in MOVE_ONE.finditer(text, start, end):
        at = one.start()
        has_move_two = leads_to_move_two(text, at)
        # In the middle of a line it is more likely a slip for 10 or 11.
        if not has_move_two and (game.numbers_every_move_one or (game.tags and text[at - 1] != "\n")):
            continue
        earlier = " ".join([*game.main_line, text[start:at]])
        plies = len(ANY_MOVE.findall(earlier))
        if plies < 2:
            # The reply to the first move may be numbered 1 too, but not below a blank line.
            if plies and not game.tags and BLANK_LINE.search(earlier, len(earlier.rstrip())):
                return at
            continue
        if plies == 2 and not has_move_two:
            if numbers_every_move_one(text, at):
                game.numbers_every_move_one = True
                if not game.tags:
                    game.notices.append("every move is numbered 1; they are read as one game")
                continue
            game.notices.append("the numbers start again from 1, so what follows is read as another game")
        return at
    return None


def _marks(text: str, start: int) -> Iterator[re.Match[str] | None]:
    yield from MARK.finditer(text, start)
    yield None  # for the text after the last one
