"""Saving a game under a name that may be taken, without losing what that file holds."""

import codecs
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from engines.errors import InputError
from engines.model.file_format import UNKNOWN, file_format_for
from engines.model.game_tree import GameNode, Turn
from engines.records.json_format import FORMAT
from engines.records.pgn.games import names_in, result_of
from engines.records.pgn.text import RESULTS, TAG
from engines.records.reading import JSON_SUFFIX, GameFile, game_text, games_in_text, open_games
from engines.records.saved_game import SavedGame
from engines.records.saved_tree import game_tree_from
from engines.system.files import (
    FileKind,
    check_replaceable,
    check_writable,
    decode_text,
    write_atomically,
    write_error,
)

SAVED_GAME = FileKind.starting_with("a saved game", rb'\s*\{.*?"format"\s*:\s*"%b"' % FORMAT.encode())
MAX_COMPARED = 20  # games between the same players; each has to be played through
ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "cp1252", "latin-1")


def save_game(saved: SavedGame, path: Path, earlier: Sequence[SavedGame] = ()) -> None:
    """Afterwards the file holds this game or, if InputError is raised, what it held before."""
    write_atomically(path, planned_contents(saved, path, earlier)[0])


def planned_contents(
    saved: SavedGame, path: Path, earlier: Sequence[SavedGame] = (), is_confirmed: bool = True
) -> tuple[bytes, bool]:
    """What saving would put in the file, and whether that keeps what is in it now.

    Args:
        earlier: this game as it was opened or saved before it was edited. Such a copy may be replaced.
        is_confirmed: a person is asked before a file is replaced, so it may hold another plain game.
    """
    text, is_json = game_text(saved, path.suffix), path.suffix.lower() == JSON_SUFFIX
    if is_json:
        check_replaceable(path, SAVED_GAME)
    check_writable(path)
    if not path.exists() or (is_json and is_confirmed):
        return text.encode(), False
    try:
        data = path.read_bytes()
    except OSError as error:
        raise write_error(path, error.strerror or str(error)) from None
    if data == text.encode() or not data.removeprefix(codecs.BOM_UTF8).strip():
        return text.encode(), False
    if is_json:
        raise write_error(path, "it holds another saved game; delete it first, or choose another name")
    file = _games_like(saved, path)
    with suppress(InputError):  # a game that cannot be read is kept like any other
        if not file.has_several:
            only, old_text = file.load(), decode_text(data)
            if _is_edited(only, old_text, earlier, path.suffix) and game_text(only, path.suffix) != text:
                return text.encode(), False
            if _may_replace(saved, only, old_text, path.suffix, is_confirmed):
                return text.encode(), False
    if any(_is_same(each, saved, path.suffix) for each in _between_same_players(file, saved)):
        return data, True
    return _with_game_added(data, file, saved, path, earlier), True


def _games_like(saved: SavedGame, path: Path) -> GameFile:
    with suppress(InputError):
        file = open_games(path)
        if file.game is saved.game and file.format_name.lower() == path.suffix.lower()[1:]:
            return file
    kind = f"a {path.suffix[1:].upper()} file of {saved.game.name}"
    raise write_error(path, f"it is not {kind}, and what it holds would be lost; choose another name")


def _is_edited(only: SavedGame, text: str, earlier: Sequence[SavedGame], suffix: str) -> bool:
    """Whether a file holds an earlier state of this game, and nothing that reading it left out."""
    lines = text.removeprefix("\ufeff").strip().splitlines()
    is_bare = re.match(TAG, lines[0]) and lines[-1].endswith((*RESULTS, "}"))
    is_whole = is_bare and not only.notices and not any(line.startswith("%") for line in lines)
    return bool(is_whole) and any(_is_same(only, each, suffix) for each in earlier)


def _may_replace(saved: SavedGame, only: SavedGame, text: str, suffix: str, is_confirmed: bool) -> bool:
    """Whether a file's only game is an earlier save, or has nothing that `saved` lacks."""
    (tags, moves), (tags_written, moves_written) = _parts(text), _parts(game_text(only, suffix))
    if moves != moves_written or not tags <= tags_written:  # a title, say
        return False
    is_plain = tags == tags_written and not (_stated_tags(only) or only.is_annotated)
    return _includes(saved, only) or (is_plain and is_confirmed)


def _parts(text: str) -> tuple[set[str], str]:
    """A game's text, split into its lines of tags, and everything else with the spaces removed."""
    lines = [line.strip() for line in text.removeprefix("\ufeff").splitlines()]
    tags = {line for line in lines if line.startswith("[")}
    return tags, "".join("".join(line.split()) for line in lines if line not in tags)


def _stated_tags(saved: SavedGame) -> set[tuple[str, str]]:
    """The tags that carry information: not those that every written game has, nor the count of plies."""
    file_format = file_format_for(saved.game)
    usual = set(file_format.own_tags.items()) if file_format else set()
    tags = (*saved.tags.items(), *saved.repeated_tags)
    return {(name, value) for name, value in tags if value.strip("?.") and name != "PlyCount"} - usual


def _is_same(one: SavedGame, other: SavedGame, suffix: str) -> bool:
    moves, other_moves = (_parts(game_text(each, suffix))[1] for each in (one, other))
    return moves == other_moves and _includes_tags(one, other) and _includes_tags(other, one)


def _includes(later: SavedGame, earlier: SavedGame) -> bool:
    """Whether `later` has all that `earlier` has."""
    pairs = [(game_tree_from(later).root, game_tree_from(earlier).root)]
    for new, old in pairs:  # which grows as the trees are walked
        if not _includes_node(new, old):
            return False
        for turn in old.variations:
            if (same := new.variation(turn.after.last_move or 0)) is None:
                return False
            pairs.append((same, turn))
    return _includes_tags(later, earlier)


def _includes_node(new: GameNode, old: GameNode) -> bool:
    if isinstance(new, Turn) and isinstance(old, Turn):
        return (
            old.nags <= new.shown_nags
            and old.comment in new.comment
            and old.starting_comment in new.starting_comment
        )
    return old.comment in new.comment


def _includes_tags(later: SavedGame, earlier: SavedGame) -> bool:
    """Whether `later` has the tags, the names, the result and the start of `earlier`."""
    names = zip(names_in(earlier), names_in(later), strict=True)
    return (
        _states(later)[0] == _states(earlier)[0]
        and all(old in (UNKNOWN, new) for old, new in names)
        and _stated_tags(earlier) <= _stated_tags(later)
        and result_of(earlier) in ("*", result_of(later))
    )


def _states(saved: SavedGame) -> list[object]:
    return [each.state for each in saved.end.lineage()]


def _between_same_players(file: GameFile, saved: SavedGame) -> Iterator[SavedGame]:
    names = tuple(names_in(saved))
    for heading in islice((each for each in file.headings() if each.names == names), MAX_COMPARED):
        with suppress(InputError):
            yield file.load(heading.number)


def _with_game_added(
    data: bytes, file: GameFile, saved: SavedGame, path: Path, earlier: Sequence[SavedGame]
) -> bytes:
    """The file's own bytes, and then the game in the same encoding and with the same line ends."""
    text, games = decode_text(data).removeprefix("\ufeff"), file.count()
    encoding = next((each for each in ENCODINGS if _reads_as(data, each, text)), "ascii")

    def encoded(addition: str) -> bytes:
        return addition.replace("\n", "\r\n" if "\r\n" in text else "\n").encode(encoding)

    with suppress(InputError, UnicodeError):  # saving again during a game brings the added copy up to date
        last = file.load(games)
        is_outdated = _includes(saved, last) or any(_is_same(last, each, path.suffix) for each in earlier)
        if is_outdated and data.endswith(copy := encoded("\n\n" + game_text(last, path.suffix))):
            data, games = data.removesuffix(copy) + encoded("\n\n"), games - 1
    try:
        gap = "" if data.endswith(encoded("\n\n")) else "\n\n"
        data += encoded(gap + game_text(saved, path.suffix))
    except UnicodeError:
        raise write_error(
            path, "its encoding lacks a letter of this game's tags or comments; choose another name"
        ) from None
    with suppress(InputError):
        joined = games_in_text(decode_text(data), suffix=path.suffix)
        if joined.count() == games + 1 and _states(joined.load(games + 1)) == _states(saved):
            return data
    raise write_error(path, "a game added at its end could not be read back; choose another name")


def _reads_as(data: bytes, encoding: str, text: str) -> bool:
    return data.decode(encoding, errors="replace").removeprefix("\ufeff") == text
