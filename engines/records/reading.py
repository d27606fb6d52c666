"""Opens a file of games in any format. It is listed quickly, and a game is played through only on demand."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from threading import Lock

from engines.catalog import all_games
from engines.errors import InputError, UnreadableError, quoted
from engines.inspection.words import count_of
from engines.model.file_format import UNKNOWN, GameFileFormat, file_format_for
from engines.model.game import GameDefinition
from engines.records.json_format import read_json, write_json
from engines.records.pgn.games import names_in, read_game, result_of, write_game
from engines.records.pgn.splitting import split_games
from engines.records.pgn.text import GameText, normalised
from engines.records.saved_game import LENGTH_LIMITS, SavedGame
from engines.system.files import decode_text, read_at_most

LARGEST_FILE = 256 * 2**20
MAX_GAMES = 1_000_000
GAMES_TO_RECOGNISE_BY = 20
HEADER_LENGTH = 1000  # characters that tell what a file is; archives and pictures have a zero among them
JSON_SUFFIX = ".json"


@dataclass(frozen=True, slots=True)
class Heading:
    """What a list shows of a game. Its moves have not been checked."""

    number: int  # from 1
    names: tuple[str, ...]  # by seat; "?" where one is not known
    result: str  # "1-0", "0-1", "1/2-1/2", "0-0" or "*"
    event: str = ""
    date: str = ""
    refusal: str = ""  # why it will not load, if its tags already tell


class GameFile(ABC):
    """The games in one file or text. One thread may list them while another loads one."""

    def __init__(self, name: str, game: GameDefinition, format_name: str) -> None:
        self.name = name  # for messages
        self.game = game
        self.format_name = format_name  # "JSON", "PGN" or "PDN"

    @abstractmethod
    def headings(self) -> Iterator[Heading]:
        """One at a time, as they are found; there is at least one. A second listing costs nothing."""

    @abstractmethod
    def load(self, number: int = 1) -> SavedGame:
        """Counting from 1. An InputError concerns that game alone."""

    def count(self) -> int:
        """This reads to the end of the file, if nothing has yet."""
        return sum(1 for _ in self.headings())

    @property
    def has_several(self) -> bool:
        """This reads no further than the second game."""
        return len(list(islice(self.headings(), 2))) > 1

    def _no_such_game(self, number: int) -> InputError:
        return InputError(f"{self.name} has no game {number}: it holds {count_of(self.count(), 'game')}")


class JsonFile(GameFile):
    def __init__(self, name: str, saved: SavedGame) -> None:
        super().__init__(name, saved.game, "JSON")
        self._saved = saved

    def headings(self) -> Iterator[Heading]:
        saved = self._saved
        event, date = (saved.tags.get(name, "") for name in ("Event", "Date"))
        yield Heading(1, tuple(names_in(saved)), result_of(saved), event, date)

    def load(self, number: int = 1) -> SavedGame:
        if number != 1:
            raise self._no_such_game(number)
        return self._saved


class PgnFile(GameFile):
    """PGN or PDN."""

    def __init__(self, name: str, text: str, file_format: GameFileFormat) -> None:
        super().__init__(name, file_format.game, file_format.name)
        self._text, self._format = text, file_format
        self._unread, self._lock = split_games(text), Lock()
        self._found: list[tuple[Heading, int, tuple[str, ...]]] = []  # with its start and the comments above

    def headings(self) -> Iterator[Heading]:
        for number in count(1):
            if not self._scan_to(number):
                return
            yield self._found[number - 1][0]

    def load(self, number: int = 1) -> SavedGame:
        if number < 1 or not self._scan_to(number):
            raise self._no_such_game(number)
        _, start, comments_above = self._found[number - 1]
        text = next(split_games(self._text, start))
        text.parts[:0] = [(True, comment) for comment in comments_above]
        return read_game(self._format, text, f"{self.name}, game {number}")

    def _scan_to(self, number: int) -> bool:
        while len(self._found) < number:
            with self._lock:
                if len(self._found) > MAX_GAMES or (text := next(self._unread, None)) is None:
                    break
                heading = self._heading(text, len(self._found) + 1)
                self._found.append((heading, text.start, tuple(text.comments_above)))
        if min(number, len(self._found)) > MAX_GAMES:
            raise InputError(f"{self.name} holds more than the limit of {MAX_GAMES:,} games")
        return len(self._found) >= number

    def _heading(self, text: GameText, number: int) -> Heading:
        names = tuple(name or UNKNOWN for name in self._format.names(text.tags))
        event, date = (text.tags.get(name, "") for name in ("Event", "Date"))
        event, date = event if event != UNKNOWN else "", date.rstrip("?.-")
        return Heading(number, names, text.result, event, date, self._format.refusal(text.tags))


def open_games(path: Path, own_games: Iterable[GameDefinition] = ()) -> GameFile:
    """Raises InputError with the cause. `own_games` are the plug-ins that the person has already given."""
    name = quoted(path.name or str(path))
    try:
        is_too_large = path.stat().st_size > LARGEST_FILE
        with path.open("rb") as file:
            data = b"" if is_too_large else read_at_most(file, LARGEST_FILE + 1)  # a pipe has no size
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {str(path)!r}: {getattr(error, 'strerror', None) or error}") from None
    if is_too_large or len(data) > LARGEST_FILE:
        raise InputError(f"{name} is larger than the limit of {LARGEST_FILE // 2**20} MB")
    text = decode_text(data)
    if "\0" in text[:HEADER_LENGTH].rstrip("\0"):
        advice = "unpack it if it is an archive, or save it as UTF-8 if it is UTF-16 with no byte-order mark"
        raise UnreadableError(f"{name} is not text; {advice}")
    del data
    return games_in_text(text, name, path.suffix, own_games)


def games_in_text(
    text: str, name: str = "the text", suffix: str = "", own_games: Iterable[GameDefinition] = ()
) -> GameFile:
    """The content decides the format. The suffix counts only where that could be either."""
    if _is_json(text[:HEADER_LENGTH], suffix.lower()):
        try:
            return JsonFile(name, read_json(text, own_games))
        except InputError as error:
            raise type(error)(f"{name}: {error}") from None
    text = normalised(text)
    samples = list(islice(split_games(text), GAMES_TO_RECOGNISE_BY))
    formats = [each for game in all_games() if (each := file_format_for(game))]
    formats.sort(key=lambda each: (each.suffix != suffix.lower(), len(each.own_tags)))
    if not any(sample.tags or sample.main_line for sample in samples):
        kinds = " or ".join(each.name for each in formats)
        raise UnreadableError(f"{name} holds no game: it is neither a saved game nor {kinds}")
    announced = (each for each in formats if each.is_named_by(samples[0].tags))
    fitting = (
        each for sample in samples for each in formats if each.recognises(sample.tags, sample.main_line)
    )
    return PgnFile(name, text, next(chain(announced, fitting, formats)))


def _is_json(header: str, suffix: str) -> bool:
    """A PGN may open with a brace too, for a comment."""
    bare = "".join(header.removeprefix("\ufeff").split())
    return bare.startswith('{"format"') or (
        bare.startswith("{") and (suffix == JSON_SUFFIX or (bare[1:2] == '"' and '":' in bare))
    )


def suffixes_for(game: GameDefinition) -> list[str]:
    """Of the formats that a game can be saved in, with our own first."""
    file_format = file_format_for(game)
    return [JSON_SUFFIX, file_format.suffix] if file_format else [JSON_SUFFIX]


def all_suffixes() -> list[str]:
    return list(dict.fromkeys(suffix for game in all_games() for suffix in suffixes_for(game)))


def game_text(saved: SavedGame, suffix: str) -> str:
    """In the format that the suffix names, in any letter case."""
    if saved.is_too_long:
        raise InputError(f"a saved game may have at most {LENGTH_LIMITS}")
    file_format = file_format_for(saved.game)
    if file_format and suffix.lower() == file_format.suffix:
        return write_game(file_format, saved)
    if suffix.lower() != JSON_SUFFIX:
        choices = " or ".join(suffixes_for(saved.game))
        raise InputError(f"to save a game of {saved.game.name}, end the file's name in {choices}")
    return write_json(saved)
