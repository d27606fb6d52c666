"""A position from whatever a person has copied: from a web page, a chat, a file or another program."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

from engines.catalog import GAME_NAMES, game_named
from engines.errors import IllegalError, InputError, UnreadableError
from engines.model.editing import editor_for
from engines.model.game import GameDefinition, Position

STRAIGHT_QUOTES = str.maketrans("“”„«»‘’", '"""""\'\'')
LABEL = r"(?:fen|epd|(?:gnubg|position) ?id|position|moves|tree)"
# What may stand round a position. The first group of each is what it holds.
WRAPPINGS = [
    re.compile(pattern, re.IGNORECASE | re.DOTALL)
    for pattern in (
        r"```(?:[a-z]*\n)?(.*)```",
        r'"(.*)"[.,;]?',
        r"'(.*)'[.,;]?",
        r"`(.*)`[.,;]?",
        r"\*\*(.*)\*\*",
        r"> (.*)",
        rf'\[\s*{LABEL}\s*"([^"]*)"\s*\]',
        rf"(?:\*\*)?{LABEL}\s*[:=](?:\*\*)?(.*)",
        r"(?:fen|epd|--position)[\s=](.*)",
    )
]
MAX_WRAPPINGS = 6


def text_of(position: Position) -> str:
    """A list of no moves would be an empty clipboard."""
    return position.text or "start"


def bare(text: str, game: GameDefinition) -> str:
    """Without invisible characters, quotes and labels."""
    visible = (each for each in game.within_limit(text) if each.isspace() or not _is_invisible(each))
    text = "\n".join(" ".join(line.split()) for line in "".join(visible).splitlines())
    text = text.translate(STRAIGHT_QUOTES).strip()
    for _ in range(MAX_WRAPPINGS):
        if wrapped := next(filter(None, (each.fullmatch(text) for each in WRAPPINGS)), None):
            text = wrapped[1].strip()
    editor = editor_for(game)
    return editor.unwrap(text) if editor else text


def read_in(text: str, game: GameDefinition) -> Position:
    if not (text := bare(text, game)).strip("\"' "):
        raise UnreadableError("the clipboard holds no text")
    position = game.read_position(text)
    if game.textbook_style and position.is_over:
        raise UnreadableError("one number is not a tree")
    return position


def read_pasted(text: str, game: GameDefinition, own_games: Sequence[GameDefinition] = ()) -> Position:
    """A position of `game` or, failing that, of the only other game that can read it."""
    try:
        return read_in(text, game)
    except InputError as error:
        refusal = error
    if game.is_plugin and _begins_with_a_move(text, game):
        raise refusal
    found: list[Position] = []
    illegal: list[str] = []
    for other in (*map(game_named, GAME_NAMES), *own_games):
        try:
            found += [] if other is game else [read_in(text, other)]
        except InputError as error:
            if isinstance(error, IllegalError) and not other.is_plugin:
                illegal.append(f"that looks like {other.title}; {error}")
    if len(found) == 1:
        return found[0]
    if found:
        titles = " or ".join(each.game.title for each in found)
        raise UnreadableError(f"that could be {titles}: choose the game, and paste again")
    if len(illegal) == 1 and (game.is_plugin or isinstance(refusal, UnreadableError)):
        raise IllegalError(illegal[0])
    raise refusal


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character).startswith("C") or "\ufe00" <= character <= "\ufe0f"


def _begins_with_a_move(text: str, game: GameDefinition) -> bool:
    """If so, it is this game's list with a mistake in it, even if it would do for Connect Four."""
    with suppress(InputError):
        return any(game.play_moves(game.start(), word) for word in game.split_moves(bare(text, game))[:1])
    return False
