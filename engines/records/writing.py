"""Saving a game under a name that may be taken, without losing what that file holds."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from engines.errors import InputError
from engines.model.file_format import UNKNOWN, file_format_for
from engines.records.json_format import FORMAT
from engines.records.pgn.games import names_in, result_of
from engines.records.reading import JSON_SUFFIX, GameFile, game_text, games_in_text, open_games
from engines.records.saved_game import SavedGame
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


def save_game(saved: SavedGame, path: Path) -> None:
    """Afterwards the file holds this game or, if InputError is raised, what it held before."""
    write_atomically(path, planned_contents(saved, path)[0])


def planned_contents(saved: SavedGame, path: Path) -> tuple[bytes, bool]:
    """What saving would put in the file, and whether that keeps what is in it now."""
    text = game_text(saved, path.suffix)
    if path.suffix.lower() == JSON_SUFFIX:
        check_replaceable(path, SAVED_GAME)
        return text.encode(), False
    check_writable(path)
    if not path.exists():
        return text.encode(), False
    try:
        data = path.read_bytes()
    except OSError as error:
        raise write_error(path, error.strerror or str(error)) from None
    if not data.removeprefix(codecs.BOM_UTF8).strip():
        return text.encode(), False
    file = _games_like(saved, path)
    with suppress(InputError):  # a game that cannot be read is kept like any other
        if not file.has_several and _may_replace(saved, file.load(), decode_text(data), path.suffix):
            return text.encode(), False
    if any(_includes(each, saved) and _includes(saved, each) for each in _between_same_players(file, saved)):
        return data, True
    return _with_game_added(data, file, saved, path), True


def _games_like(saved: SavedGame, path: Path) -> GameFile:
    with suppress(InputError):
        file = open_games(path)
        if file.game is saved.game and file.format_name.lower() == path.suffix.lower()[1:]:
            return file
    kind = f"a {path.suffix[1:].upper()} file of {saved.game.name}"
    raise write_error(path, f"it is not {kind}, and what it holds would be lost; choose another name")


def _may_replace(saved: SavedGame, only: SavedGame, text: str, suffix: str) -> bool:
    """Whether a file's only game is an earlier save, or has nothing that `saved` lacks."""
    (tags, moves), (tags_written, moves_written) = _parts(text), _parts(game_text(only, suffix))
    if moves != moves_written or not tags <= tags_written:  # comments, variations, titles, repeated tags
        return False
    return _includes(saved, only) or (tags == tags_written and not _stated_tags(only))


def _parts(text: str) -> tuple[set[str], str]:
    """The lines of tags, and all else without its spaces."""
    lines = [line.strip() for line in text.removeprefix("\ufeff").splitlines()]
    tags = {line for line in lines if line.startswith("[")}
    return tags, "".join("".join(line.split()) for line in lines if line not in tags)


def _stated_tags(saved: SavedGame) -> set[tuple[str, str]]:
    """Without those that every written game has, and the count that follows from the moves."""
    file_format = file_format_for(saved.game)
    usual = set(file_format.own_tags.items()) if file_format else set()
    return {
        (name, value) for name, value in saved.tags.items() if value.strip("?.") and name != "PlyCount"
    } - usual


def _includes(later: SavedGame, earlier: SavedGame) -> bool:
    """Whether `later` has all the moves, names and tags of `earlier`, and its result."""
    line, earlier_line = (_states(each) for each in (later, earlier))
    names = zip(names_in(earlier), names_in(later), strict=True)
    return (
        line[: len(earlier_line)] == earlier_line
        and all(old in (UNKNOWN, new) for old, new in names)
        and _stated_tags(earlier) <= _stated_tags(later)
        and result_of(earlier) in ("*", result_of(later))
    )


def _states(saved: SavedGame) -> list[object]:
    return [each.state for each in (saved.furthest or saved.position).lineage()]


def _between_same_players(file: GameFile, saved: SavedGame) -> Iterator[SavedGame]:
    names = tuple(names_in(saved))
    for heading in islice((each for each in file.headings() if each.names == names), MAX_COMPARED):
        with suppress(InputError):
            yield file.load(heading.number)


def _with_game_added(data: bytes, file: GameFile, saved: SavedGame, path: Path) -> bytes:
    """The file's own bytes, and then the game in the same encoding and with the same line ends."""
    text, games = decode_text(data).removeprefix("\ufeff"), file.count()
    encoding = next((each for each in ENCODINGS if _reads_as(data, each, text)), "ascii")

    def encoded(addition: str) -> bytes:
        return addition.replace("\n", "\r\n" if "\r\n" in text else "\n").encode(encoding)

    with suppress(InputError, UnicodeError):  # saving again during a game brings the added copy up to date
        last = file.load(games)
        if _includes(saved, last) and data.endswith(copy := encoded("\n\n" + game_text(last, path.suffix))):
            data, games = data.removesuffix(copy) + encoded("\n\n"), games - 1
    try:
        gap = "" if data.endswith(encoded("\n\n")) else "\n\n"
        data += encoded(gap + game_text(saved, path.suffix))
    except UnicodeError:
        raise write_error(
            path, "its encoding lacks a letter of this game's tags; choose another name"
        ) from None
    with suppress(InputError):
        joined = games_in_text(decode_text(data), suffix=path.suffix)
        if joined.count() == games + 1 and _states(joined.load(games + 1)) == _states(saved):
            return data
    raise write_error(path, "a game added at its end could not be read back; choose another name")


def _reads_as(data: bytes, encoding: str, text: str) -> bool:
    return data.decode(encoding, errors="replace").removeprefix("\ufeff") == text
