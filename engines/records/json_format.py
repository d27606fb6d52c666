"""Plyscope's own saved game: JSON, for any game. docs/saving.md describes it; old files must always open."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import PureWindowsPath
from typing import Any, TypeVar

from engines.catalog import game_named
from engines.errors import InputError, UnreadableError, quoted
from engines.inspection.score import Bound
from engines.model.game import GameDefinition, Position
from engines.plugins.loading import is_plugin_path
from engines.records.saved_game import MAX_SAVED_PLIES, SavedGame, SavedSearch
from engines.rules import CHANCE

FORMAT, VERSION = "plyscope-game", 1
LONGEST_FILE = 16_000_000  # characters
LARGEST_COUNT = 10**12  # of steps or nodes: more than a day's search
LARGEST_SEED = 2**64
LONGEST_STRING = 2_000  # a move, a name, a player or a tag; a start has the limit of any position
KINDS = {str: "text", int: "a whole number", float: "a number", bool: "true or false", list: "a list"}

T = TypeVar("T")


class NewerFormatError(InputError):
    """Nothing is wrong with the file, but this release cannot know what it means."""


class MissingPluginError(InputError):
    """The game is a plug-in that has not been given in this run."""


def write_json(saved: SavedGame) -> str:
    """One line for each move, so that it reads like a score sheet."""
    start, *line = (saved.furthest or saved.position).lineage()
    moves: list[object] = []
    turns, played = 0, 0
    for position in line:
        is_turn = position.previous is not None and position.previous.to_move != CHANCE
        search = saved.searches.get(turns) if is_turn else None
        name = position.last_move_name
        moves.append({"move": name, **_without_defaults(search)} if search else name)
        turns += is_turn
        played = turns if position is saved.position else played
    optional = {
        "names": saved.names,
        "players": saved.players,
        "result": saved.result,
        "tags": dict(saved.tags),
        "dice_seed": saved.dice_seed,
        "start": "" if start.state == saved.game.start_state else start.text,
        "undone": turns - played,
    }
    fields = {"format": FORMAT, "version": VERSION, "game": saved.game.spec}
    fields |= {name: value for name, value in optional.items() if value}
    head = "".join(f'  "{name}": {_as_json(value)},\n' for name, value in fields.items())
    body = ",".join(f"\n    {_as_json(move)}" for move in moves)
    return f'{{\n{head}  "moves": [{body}\n  ]\n}}\n'


def _without_defaults(search: SavedSearch) -> dict[str, object]:
    fields = asdict(search) | {"seconds": round(search.seconds, 4), "bound": search.bound.value}
    return {
        name: value
        for name, value in fields.items()
        if value is not None and value is not False and (name, value) != ("bound", Bound.EXACT.value)
    }


def _as_json(value: object) -> str:
    """Letters stay readable; only the lone surrogates that a file's name may hold are escaped."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def read_json(text: str, own_games: Iterable[GameDefinition] = ()) -> SavedGame:
    """Raises InputError with the cause. `own_games` are the plug-ins that the person has already given."""
    data = _document(text)
    game = _game(_required(data, "game", str), own_games)
    start = data.get("start", "")
    if not isinstance(start, str):
        raise UnreadableError('"start" must be text')
    try:
        position = game.read_position(start)
    except InputError as error:
        raise type(error)(f'"start": {error}') from None
    moves = _required(data, "moves", list)
    if len(moves) > MAX_SAVED_PLIES:
        raise UnreadableError(f"it has {len(moves):,} moves; the limit is {MAX_SAVED_PLIES:,}")
    before_turns, searches, end = _replay(position, moves)
    undone = _count(data.get("undone", 0), "undone", len(before_turns))
    tags = data.get("tags", {})
    if not isinstance(tags, dict):
        raise UnreadableError('"tags" must be an object')
    return SavedGame(
        position=before_turns[-undone] if undone else end,
        furthest=end if undone else None,
        names=_for_each_seat(data, "names", game),
        players=_for_each_seat(data, "players", game),
        dice_seed=_count(data.get("dice_seed", 0), "dice_seed", LARGEST_SEED),
        searches=searches,
        result=_checked(data.get("result", ""), "result", str),
        tags={name: _checked(value, "tags", str) for name, value in tags.items()},
    )


def _document(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_FILE:
        raise UnreadableError(f"a saved game has at most {LONGEST_FILE:,} characters, not {len(text):,}")
    try:
        data = json.loads(text.removeprefix("\ufeff"))
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
        raise UnreadableError(f"the JSON is broken at line {error.lineno}: {cause}") from None
    except RecursionError:
        raise UnreadableError("the JSON is nested far more deeply than a saved game's three levels") from None
    except ValueError:
        raise UnreadableError("the JSON has a number with thousands of digits") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise UnreadableError(f'it is JSON, but not a saved game: it lacks "format": "{FORMAT}"')
    version = _count(_required(data, "version", int), "version", LARGEST_COUNT)
    if version > VERSION:
        raise NewerFormatError(
            f"it was saved by a newer Plyscope, in version {version} of the format, and this one reads "
            f"up to version {VERSION}"
        )
    if version < 1:
        raise UnreadableError('"version" must be at least 1')
    return data


def _game(spec: str, own_games: Iterable[GameDefinition]) -> GameDefinition:
    if not is_plugin_path(spec):
        return game_named(spec, plugins=False)
    # The file may come from another computer, so the plug-in's folder only breaks a tie.
    file = PureWindowsPath(spec).name  # which knows both kinds of slash
    given = [game for game in own_games if PureWindowsPath(game.spec).name == file]
    if not given:
        raise MissingPluginError(
            f"it is a game of the plug-in {quoted(file)}, which runs only if you name it yourself: "
            "open it in the window with plyscope FILE --game PLUGIN"
        )
    return max(given, key=lambda game: game.spec == spec)


def _replay(position: Position, moves: list[Any]) -> tuple[list[Position], dict[int, SavedSearch], Position]:
    """The position before each turn, the searches by turn, and the last position."""
    before_turns: list[Position] = []
    searches = {}
    for entry in moves:
        position = position.played_on()
        turn, is_roll = len(before_turns), position.to_move == CHANCE
        try:
            name = _required(entry, "move", str) if isinstance(entry, dict) else _checked(entry, "move", str)
            if isinstance(entry, dict) and "player" in entry and not is_roll:
                searches[turn] = _search(entry)
            after = position.after_typed(name)
        except InputError as error:
            place = "the roll for move" if is_roll else "move"
            raise type(error)(f"{place} {turn + 1}: {error}") from None
        if not is_roll:
            before_turns.append(position)
        position = after
    return before_turns, searches, position


def _search(entry: Mapping[str, Any]) -> SavedSearch:
    bounds = {bound.value: bound for bound in Bound}
    if (bound := _checked(entry.get("bound", Bound.EXACT.value), "bound", str)) not in bounds:
        raise UnreadableError(f'"bound" must be one of {", ".join(bounds)}')
    return SavedSearch(
        player=_required(entry, "player", str),
        seed=_count(_required(entry, "seed", int), "seed", LARGEST_SEED),
        steps=_count(_required(entry, "steps", int), "steps", LARGEST_COUNT),
        nodes=_count(_required(entry, "nodes", int), "nodes", LARGEST_COUNT),
        seconds=_number(entry.get("seconds", 0), "seconds", 0),
        compiled=_checked(entry.get("compiled", False), "compiled", bool),
        stopped_early=_checked(entry.get("stopped_early", False), "stopped_early", bool),
        value=_number(entry["value"], "value", -LARGEST_COUNT) if "value" in entry else None,
        bound=bounds[bound],
    )


def _for_each_seat(data: Mapping[str, Any], name: str, game: GameDefinition) -> tuple[str, ...]:
    values = _checked(data.get(name, []), name, list)
    if values and len(values) != len(game.sides):
        raise UnreadableError(f'"{name}" must have {len(game.sides)} entries, not {len(values):,}')
    return tuple(_checked(value, name, str) for value in values)


def _required(data: Mapping[str, Any], name: str, kind: type[T]) -> T:
    if name not in data:
        raise UnreadableError(f'"{name}" is missing')
    return _checked(data[name], name, kind)


def _checked(value: object, name: str, kind: type[T]) -> T:
    if type(value) is not kind:  # to `isinstance`, true is a whole number
        raise UnreadableError(f'"{name}" must be {KINDS[kind]}')
    if isinstance(value, str) and len(value) > LONGEST_STRING:
        raise UnreadableError(f'"{name}" is longer than the limit of {LONGEST_STRING:,} characters')
    return value


def _count(value: object, name: str, highest: int) -> int:
    if not 0 <= (count := _checked(value, name, int)) <= highest:
        raise UnreadableError(f'"{name}" must be from 0 to {highest:,}')
    return count


def _number(value: object, name: str, lowest: int) -> float:
    number = value if type(value) is int else _checked(value, name, float)
    if not lowest <= number <= LARGEST_COUNT:
        raise UnreadableError(f'"{name}" must be from {lowest:,} to {LARGEST_COUNT:,}')
    return float(number)
