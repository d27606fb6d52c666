"""Between the text of one game in PGN or PDN, and a `SavedGame`."""

import re

from engines.errors import IllegalError, InputError, UnreadableError, quoted
from engines.position import Position
from engines.records.portable import UNKNOWN, PortableFormat
from engines.records.portable_text import (
    DRAWN,
    FIRST_WINS,
    RESULTS,
    ROSTER,
    SECOND_WINS,
    TAG_NAMES,
    UNFINISHED,
    GameText,
    game_as_text,
)
from engines.records.saved_game import MOST_PLIES, SavedGame
from engines.rules import DRAW, FIRST, ONGOING, SECOND

LONGEST_GAME = 4_000_000  # characters, with its comments and variations
LONGEST_TAG = 2_000  # characters, as in our own format; the standard allows 255
WINNERS = {FIRST_WINS: FIRST, SECOND_WINS: SECOND, DRAWN: DRAW}
# Judgements of a move or a position, by number or by sign, and the dots that stand for a move.
ANNOTATION = re.compile(r"\$\d+|[!?‼⁇⁉⁈±∓⩲⩱∞□…]|\+/?[-−=]|[-−=]/?\+|(?<!\S)(?:[=~N]|\.+)(?!\S)")


def read_portable(portable: PortableFormat, text: GameText, place: str) -> SavedGame:
    """`place`, such as "game 3", begins any message."""
    if refusal := portable.refusal(text.tags):
        raise InputError(f"{place}: {refusal}")
    if text.end - text.start > LONGEST_GAME:
        raise InputError(f"{place}: it is longer than the limit of {LONGEST_GAME:,} characters")
    for name, value in text.tags.items():
        if len(value) > LONGEST_TAG:
            limit = f"the limit of {LONGEST_TAG:,} characters"
            raise InputError(f"{place}: the tag {quoted(name)} is longer than {limit}")
    try:
        start = portable.read_start(text.tags.get("FEN", ""))
    except InputError as error:
        raise type(error)(f"{place}, FEN tag: {error}") from None
    position = _replay(portable, start, text, place)
    tags = {name: value for name, value in text.tags.items() if name not in portable.derived_tags}
    result = "" if text.result == UNFINISHED else text.result
    return SavedGame(position, names=portable.names(text.tags), result=result, tags=tags)


def write_portable(portable: PortableFormat, saved: SavedGame) -> str:
    """The whole game, with any turns that were undone."""
    line = (saved.furthest or saved.position).lineage()
    if saved.is_too_long:
        raise InputError(f"a game in {portable.name} may have at most {MOST_PLIES:,} plies")
    given = {TAG_NAMES.get(name.lower(), name): value for name, value in saved.tags.items()}
    tags = dict.fromkeys(ROSTER, UNKNOWN) | {"Date": "????.??.??"} | dict(portable.own_tags)
    for name, value in given.items():
        if name not in portable.derived_tags and not portable.other_variant({name: value}):
            tags[name] = str(len(line) - 1) if name == "PlyCount" else value
    tags |= zip(portable.game.sides, names_in(saved), strict=True)
    tags["Result"] = result_of(saved)
    if line[0].state != portable.game.start_state:
        tags |= {"SetUp": "1", "FEN": portable.write_start(line[0])}
    return game_as_text(tags, portable.write_moves(line))


def _replay(portable: PortableFormat, start: Position, text: GameText, place: str) -> Position:
    words = portable.game.split_moves(ANNOTATION.sub(" ", " ".join(text.main_line)))
    if sum(not word.isdigit() for word in words) > MOST_PLIES:
        raise InputError(f"{place}: it is longer than the limit of {MOST_PLIES:,} plies")
    position, plies, number = start, 0, portable.game.first_move_number(start)
    try:
        for word in words:
            if word == str(number):  # a move number without its dot
                continue
            position = position.played_on()
            if position.is_over:
                position.after_typed(word)  # which says how the game ended
            position = position.after(portable.read_move(position, word))
            plies, number = plies + 1, number + (position.to_move == FIRST)
        if text.fault:
            raise UnreadableError(text.fault)
        promised = text.tags.get("PlyCount", "")
        if not text.ending and re.fullmatch("[0-9]{1,6}", promised) and plies < int(promised):
            raise IllegalError(f"the text breaks off after {plies} of its {promised} plies")
    except InputError as error:
        side = portable.game.sides[position.to_move]
        raise type(error)(f"{place}, move {number} for {side}: {error}") from None
    return position


def names_in(saved: SavedGame) -> list[str]:
    """What to call each seat: the player's name, or else what kind of player it was."""
    names, players = dict(enumerate(saved.names)), dict(enumerate(saved.players))
    if saved.names:  # then a person without one is a stranger, whom "human" would not describe
        players = {seat: player for seat, player in players.items() if player.partition(":")[0] != "human"}
    return [names.get(seat) or players.get(seat) or UNKNOWN for seat in range(len(saved.game.sides))]


def winner_of(saved: SavedGame) -> int:
    """A win on the board stands. Short of that, the players may have resigned, agreed or run out of time."""
    on_board = (saved.furthest or saved.position).winner
    stated = RESULTS.get(saved.result, UNFINISHED)
    return WINNERS.get(stated, on_board) if on_board in (ONGOING, DRAW) else on_board


def result_of(saved: SavedGame) -> str:
    winner = winner_of(saved)
    return next((result for result in WINNERS if WINNERS[result] == winner), UNFINISHED)
