"""Between the text of one game in PGN or PDN, and a `SavedGame`."""

from collections.abc import Iterator

from engines.errors import InputError, UnreadableError, quoted
from engines.model.file_format import (
    DRAWN,
    FIRST_WINS,
    FORFEITED,
    SECOND_WINS,
    UNFINISHED,
    UNKNOWN,
    GameFileFormat,
)
from engines.model.game import Position
from engines.records.pgn.moves import Replay
from engines.records.pgn.text import RESULTS, ROSTER, TAG_NAMES, GameText, game_as_text
from engines.records.saved_game import MAX_SAVED_PLIES, SavedGame
from engines.rules import DRAW, FIRST, ONGOING, SECOND

LONGEST_GAME = 4_000_000  # characters, with its comments and variations
LONGEST_TAG = 2_000  # characters, as in our own format; the standard allows 255
MAX_NOTICES = 5  # for one game
WINNERS = {FIRST_WINS: FIRST, SECOND_WINS: SECOND, DRAWN: DRAW}


def read_game(file_format: GameFileFormat, text: GameText, place: str) -> SavedGame:
    """`place`, such as "game 3", begins any message."""
    if refusal := file_format.refusal(text.tags):
        raise InputError(f"{place}: {refusal}")
    if text.end - text.start > LONGEST_GAME:
        raise InputError(f"{place}: it is longer than the limit of {LONGEST_GAME:,} characters")
    for name, value in text.tags.items():
        if len(value) > LONGEST_TAG:
            limit = f"the limit of {LONGEST_TAG:,} characters"
            raise InputError(f"{place}: the tag {quoted(name)} is longer than {limit}")
    if text.tags.get("SetUp") == "1" and not text.tags.get("FEN", "").strip():
        raise UnreadableError(f"{place}: the SetUp tag promises a position, but no FEN tag gives it")
    try:
        start = file_format.read_start(text.tags)
    except InputError as error:
        raise type(error)(f"{place}, FEN tag: {error}") from None
    replay = Replay(file_format, start, text, place)
    replay.run()
    warnings = [*start.notices, *text.notices, *_result_warnings(text, replay.position)]
    notices = (*replay.notices, *(f"{place}: {warning}" for warning in warnings))[:MAX_NOTICES]
    tags = {name: value for name, value in text.tags.items() if name not in file_format.derived_tags}
    result = "" if text.result == UNFINISHED else text.result
    names = file_format.names(text.tags)
    return SavedGame(replay.position, names=names, result=result, tags=tags, notices=notices)


def write_game(file_format: GameFileFormat, saved: SavedGame) -> str:
    """The whole game, with any turns that were undone."""
    line = (saved.furthest or saved.position).lineage()
    if saved.is_too_long:
        raise InputError(f"a game in {file_format.name} may have at most {MAX_SAVED_PLIES:,} plies")
    given = {TAG_NAMES.get(name.lower(), name): value for name, value in saved.tags.items()}
    tags = dict.fromkeys(ROSTER, UNKNOWN) | {"Date": "????.??.??"} | dict(file_format.own_tags)
    for name, value in given.items():
        if name not in file_format.derived_tags and not file_format.other_variant({name: value}):
            tags[name] = str(len(line) - 1) if name == "PlyCount" else value
    tags |= zip(file_format.game.sides, names_in(saved), strict=True)
    tags["Result"] = result_of(saved)
    if line[0].state != file_format.game.start_state:
        tags |= file_format.write_start(line[0])
    ending = file_format.forfeit_ending if tags["Result"] == FORFEITED else tags["Result"]
    return game_as_text(tags, file_format.write_moves(line), ending)


def _result_warnings(text: GameText, last: Position) -> Iterator[str]:
    tag, tagged = text.tags.get("Result", "").strip(), text.tagged_result
    if not tagged and tag not in ("", UNKNOWN):
        yield f"the Result tag, {quoted(tag)}, is not a result"
    elif tagged and text.ending not in ("", tagged) and (tagged, text.ending) != (FORFEITED, UNFINISHED):
        yield f"the Result tag says {tagged}, but the moves end with {text.ending}; {text.result} is taken"
    elif text.ending == UNFINISHED and set(ROSTER) - text.tags.keys() == {"Result"}:
        yield "the Result tag is missing"
    if (
        text.result != UNFINISHED
        and last.winner in (FIRST, SECOND)
        and WINNERS.get(text.result) != last.winner
    ):
        yield f"the result is given as {text.result}, but the board's stands ({last.verdict})"


def names_in(saved: SavedGame) -> list[str]:
    """What to call each seat: the player's name, or else what kind of player it was."""
    names, players = dict(enumerate(saved.names)), dict(enumerate(saved.players))
    if saved.names:  # then a person without one is unknown, and "human" would not describe them
        players = {seat: player for seat, player in players.items() if player.partition(":")[0] != "human"}
    return [names.get(seat) or players.get(seat) or UNKNOWN for seat in range(len(saved.game.sides))]


def winner_of(saved: SavedGame) -> int:
    """A win on the board stands. Short of that, the players may have resigned, agreed or run out of time."""
    on_board = (saved.furthest or saved.position).winner
    if saved.result == FORFEITED and on_board == DRAW:
        return ONGOING  # nobody has won, and it is no draw
    stated = RESULTS.get(saved.result, UNFINISHED)
    return WINNERS.get(stated, on_board) if on_board in (ONGOING, DRAW) else on_board


def result_of(saved: SavedGame) -> str:
    winner = winner_of(saved)
    if saved.result == FORFEITED and winner == ONGOING:
        return FORFEITED
    return next((result for result in WINNERS if WINNERS[result] == winner), UNFINISHED)
