"""Converts between the text of one game in PGN or PDN, and a `SavedGame`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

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
from engines.model.game_tree import GameTree
from engines.records.pgn.move_text import move_text
from engines.records.pgn.moves import Replay
from engines.records.pgn.text import DECISIVE_TAGS, RESULTS, ROSTER, TAG_NAMES, GameText, game_as_text
from engines.records.pgn.tokens import Tokens
from engines.records.pgn.variations import VariationReader
from engines.records.saved_game import SavedGame, turns_to
from engines.records.saved_tree import game_tree_from, with_tree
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
    for name, value in (*text.tags.items(), *text.repeated_tags):
        if len(value) > LONGEST_TAG:
            limit = f"the limit of {LONGEST_TAG:,} characters"
            raise InputError(f"{place}: the tag {quoted(name)} is longer than {limit}")
    if text.tags.get("SetUp") == "1" and not text.tags.get("FEN", "").strip():
        raise UnreadableError(f"{place}: the SetUp tag promises a position, but no FEN tag gives it")
    try:
        start = file_format.read_start(text.tags)
    except InputError as error:
        raise type(error)(f"{place}, FEN tag: {error}") from None
    tokens, replay = Tokens(text, file_format.game), Replay(file_format, start, text, place)
    replay.run(tokens.all)
    tree = GameTree(replay.position)
    variations = VariationReader(file_format, tokens, replay, tree)
    variations.run()
    warnings = [*start.notices, *text.notices, *_result_warnings(text, replay.position), *variations.notices]
    saved = SavedGame(
        replay.position,
        names=file_format.names(text.tags),
        tags=_own_tags(file_format, text.tags, start),
        repeated_tags=tuple(text.repeated_tags),
        notices=(*replay.notices, *(f"{place}: {warning}" for warning in warnings))[:MAX_NOTICES],
    )
    return replace(with_tree(saved, tree), result="" if text.result == UNFINISHED else text.result)


def _own_tags(file_format: GameFileFormat, tags: Mapping[str, str], start: Position) -> dict[str, str]:
    """The tags to keep as they are: all but those that are written from the game itself."""
    derived = set(file_format.derived_tags)
    with suppress(InputError):
        if start.state == file_format.read_start(tags).state == start.game.start_state:
            derived -= set(file_format.start_tags)
    return {name: value for name, value in tags.items() if name not in derived}


def write_game(file_format: GameFileFormat, saved: SavedGame) -> str:
    """The whole game, with any turns that were undone."""
    line = saved.end.lineage()
    given = {TAG_NAMES.get(name.lower(), name): value for name, value in saved.tags.items()}
    tags = dict.fromkeys(ROSTER, UNKNOWN) | {"Date": "????.??.??"} | dict(file_format.own_tags)
    for name, value in _own_tags(file_format, given, line[0]).items():
        if not file_format.other_variant({name: value}):
            tags[name] = str(len(line) - 1) if name == "PlyCount" else value
    tags |= zip(file_format.game.sides, names_in(saved), strict=True)
    tags["Result"] = result_of(saved)
    if line[0].state != file_format.game.start_state:
        tags |= file_format.write_start(line[0])
    repeated = [tag for tag in saved.repeated_tags if tag[0] in tags and tag[0] not in DECISIVE_TAGS]
    ending = file_format.forfeit_ending if tags["Result"] == FORFEITED else tags["Result"]
    moves = move_text(game_tree_from(saved).root, ending)
    if len(text := game_as_text([*tags.items(), *repeated], moves)) > LONGEST_GAME:
        raise InputError(f"a game in {file_format.name} may have at most {LONGEST_GAME:,} characters")
    return text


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
    """The winner on the board or, failing that, by the stated result, such as a resignation."""
    on_board, turns = saved.end.winner, turns_to(saved.end)
    if any(notes.result for depth, notes in saved.notes.items() if depth < turns):
        on_board = ONGOING  # the last moves were only tried, after the game had ended
    if saved.result == FORFEITED and on_board == DRAW:
        return ONGOING  # nobody has won, and it is no draw
    stated = RESULTS.get(saved.result, UNFINISHED)
    return WINNERS.get(stated, on_board) if on_board in (ONGOING, DRAW) else on_board


def result_of(saved: SavedGame) -> str:
    winner = winner_of(saved)
    if saved.result == FORFEITED and winner == ONGOING:
        return FORFEITED
    return next((result for result in WINNERS if WINNERS[result] == winner), UNFINISHED)
