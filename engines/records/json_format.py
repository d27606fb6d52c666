"""Plyscope's own saved game: JSON, for any game. docs/saving.md describes it; old files must always open."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import PureWindowsPath
from typing import Any

from engines.catalog import game_named
from engines.errors import InputError, UnreadableError, quoted
from engines.model.game import GameDefinition, Position
from engines.plugins.loading import is_plugin_path
from engines.records.json_notes import notes_as_json, read_notes
from engines.records.json_values import LARGEST_COUNT, LARGEST_SEED, checked, count, required
from engines.records.saved_game import (
    MAX_SAVED_PLIES,
    MAX_TREE_PLIES,
    NO_NOTES,
    Notes,
    SavedAnalysis,
    SavedCursor,
    SavedGame,
    SavedVariation,
    follows_a_turn,
    turns_to,
)
from engines.rules import CHANCE

FORMAT, VERSION = "plyscope-game", 2
LONGEST_FILE = 16_000_000  # characters
FIELDS_OF_VERSION_1 = (
    *("format", "version", "game", "start", "moves", "undone"),
    *("names", "players", "dice_seed", "result", "tags"),
)
MOVE_FIELDS_OF_VERSION_1 = (
    *("move", "player", "seed", "steps", "nodes"),
    *("value", "bound", "seconds", "compiled", "stopped_early"),
)


class NewerFormatError(InputError):
    """Nothing is wrong with the file, but this release cannot know what it means."""


class MissingPluginError(InputError):
    """The game is a plug-in that has not been given in this run."""


def write_json(saved: SavedGame) -> str:
    """One line for each move, so that it reads like a score sheet. Variations follow in a flat list."""
    start, *line = saved.end.lineage()
    ends, cursor = [saved.end, *(each.end for each in saved.variations)], saved.cursor
    optional = {
        "names": saved.names,
        "players": saved.players,
        "seat_names": saved.seat_names,
        "result": saved.result,
        "tags": dict(saved.tags),
        "repeated_tags": saved.repeated_tags,
        "dice_seed": saved.dice_seed,
        "start": "" if start.state == saved.game.start_state else start.text,
        "line": saved.line,
        "undone": turns_to(ends[saved.line]) - turns_to(saved.position),
        "cursor": cursor and {"line": cursor.line, "turn": cursor.depth, "before": cursor.is_before_move},
        "analysis": saved.analysis and _analysis_data(saved.analysis),
        "root": notes_as_json(saved.notes.get(0, NO_NOTES)),
    }
    fields = {"format": FORMAT, "version": VERSION, "game": saved.game.spec}
    fields |= {name: value for name, value in optional.items() if value}
    parts = [f'  "{name}": {_as_json(value)}' for name, value in fields.items()]
    parts.append(_list_as_json("moves", _moves_as_json(line, 0, saved.notes)))
    variations, written = [], {start, *line}
    for variation in saved.variations:
        line = [*takewhile(lambda each: each not in written, variation.end.ancestry())][::-1]
        written.update(line)
        moves = _moves_as_json(line, variation.depth, variation.notes)
        variations.append({"from": variation.parent, "after": variation.depth, "moves": moves})
    if variations:
        parts.append(_list_as_json("variations", variations))
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _moves_as_json(line: list[Position], depth: int, notes: Mapping[int, Notes]) -> list[object]:
    moves: list[object] = []
    for position in line:
        is_turn, name = follows_a_turn(position), position.last_move_name
        depth += is_turn
        moves.append({"move": name, **notes_as_json(notes[depth])} if is_turn and depth in notes else name)
    return moves


def _list_as_json(name: str, entries: Iterable[object]) -> str:
    body = ",".join(f"\n    {_as_json(entry)}" for entry in entries)
    return f'  "{name}": [{body}\n  ]'


def _as_json(value: object) -> str:
    """Letters stay readable; only the lone surrogates that a file's name may hold are escaped."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def read_json(text: str, own_games: Iterable[GameDefinition] = ()) -> SavedGame:
    """Raises InputError with the cause. `own_games` are the plug-ins that the person has already given."""
    data = _document(text)
    game = _game(required(data, "game", str), own_games)
    start = data.get("start", "")
    if not isinstance(start, str):
        raise UnreadableError('"start" must be text')
    try:
        position = game.read_position(start)
    except InputError as error:
        raise type(error)(f'"start": {error}') from None
    main_line, *variations = lines = _read_lines(data, position)
    line = count(data.get("line", 0), "line", len(variations))
    stands_at = _before_last_turns(lines[line].end, data.get("undone", 0), lines[line].last_depth)
    if root := checked(data.get("root", {}), "root", dict):
        notes = read_notes(root, game)
        main_line.notes[0] = Notes(notes.comment, notes.result)
    tags = checked(data.get("tags", {}), "tags", dict)
    return SavedGame(
        position=stands_at,
        furthest=None if stands_at is main_line.end else main_line.end,
        names=_for_each_seat(data, "names", game),
        players=_for_each_seat(data, "players", game),
        seat_names=_for_each_seat(data, "seat_names", game),
        dice_seed=count(data.get("dice_seed", 0), "dice_seed", LARGEST_SEED),
        notes=main_line.notes,
        result=checked(data.get("result", ""), "result", str),
        tags={name: checked(value, "tags", str) for name, value in tags.items()},
        repeated_tags=tuple(map(_tag, checked(data.get("repeated_tags", []), "repeated_tags", list))),
        variations=tuple(
            SavedVariation(each.parent, each.depth, each.end, each.notes) for each in variations
        ),
        line=line,
        cursor=_cursor(required(data, "cursor", dict), lines) if "cursor" in data else None,
        analysis=_analysis(required(data, "analysis", dict), lines) if "analysis" in data else None,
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
        raise UnreadableError("the JSON is nested far more deeply than a saved game ever is") from None
    except ValueError:
        raise UnreadableError("the JSON has a number with thousands of digits") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise UnreadableError(f'it is JSON, but not a saved game: it lacks "format": "{FORMAT}"')
    version = count(required(data, "version", int), "version", LARGEST_COUNT)
    if version > VERSION:
        raise NewerFormatError(
            f"it was saved by a newer Plyscope, in version {version} of the format, and this one reads "
            f"up to version {VERSION}"
        )
    if version < 1:
        raise UnreadableError('"version" must be at least 1')
    return _from_version_1(data) if version == 1 else data


def _from_version_1(data: Mapping[str, Any]) -> dict[str, Any]:
    """Version 2 only added fields. Version 1 ignored unknown fields, so they are dropped here."""

    def only(names: Iterable[str], fields: Mapping[str, Any]) -> dict[str, Any]:
        return {name: fields[name] for name in names if name in fields}

    moves = required(data, "moves", list)
    moves = [only(MOVE_FIELDS_OF_VERSION_1, each) if isinstance(each, dict) else each for each in moves]
    return only(FIELDS_OF_VERSION_1, data) | {"version": 2, "moves": moves}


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


@dataclass
class _Line:
    """The main line or a variation, as far as it has been read."""

    parent: int
    depth: int  # in turns, before its first
    plies: int  # from the start of the game to `end`, with rolls
    end: Position
    before_turns: list[tuple[Position, int]] = field(default_factory=list)  # each with its plies
    notes: dict[int, Notes] = field(default_factory=dict)

    @property
    def last_depth(self) -> int:
        return self.depth + len(self.before_turns)

    def play(self, moves: list[Any]) -> None:
        if self.plies + len(moves) > MAX_SAVED_PLIES:
            raise UnreadableError(
                f"it has {self.plies + len(moves):,} moves; the limit is {MAX_SAVED_PLIES:,}"
            )
        for entry in moves:
            before = self.end.played_on()
            turn, is_roll = self.last_depth + 1, before.to_move == CHANCE
            try:
                name = (
                    required(entry, "move", str) if isinstance(entry, dict) else checked(entry, "move", str)
                )
                if isinstance(entry, dict) and not is_roll:
                    self.notes[turn] = read_notes(entry, before.game)
                self.end = before.after_typed(name)
            except InputError as error:
                raise type(error)(f"{'the roll for move' if is_roll else 'move'} {turn}: {error}") from None
            if not is_roll:
                self.before_turns.append((before, self.plies))
            self.plies += 1


def _read_lines(data: Mapping[str, Any], start: Position) -> list[_Line]:
    moves = required(data, "moves", list)
    variations = [
        checked(each, "variations", dict) for each in checked(data.get("variations", []), "variations", list)
    ]
    plies = len(moves) + sum(len(required(each, "moves", list)) for each in variations)
    if variations and plies > MAX_TREE_PLIES:
        raise UnreadableError(f"it has {plies:,} moves with its variations; the limit is {MAX_TREE_PLIES:,}")
    lines = [_Line(0, turns_to(start), 0, start)]  # a start may be written as the moves that lead to it
    lines[0].play(moves)
    for number, variation in enumerate(variations, 1):
        try:
            lines.append(_read_variation(variation, lines))
        except InputError as error:
            raise type(error)(f"variation {number}: {error}") from None
    return lines


def _read_variation(variation: Mapping[str, Any], earlier: list[_Line]) -> _Line:
    number = count(variation.get("from", 0), "from", len(earlier) - 1)
    parent = earlier[number]
    if not (variation["moves"] and parent.before_turns):
        raise UnreadableError("it must have a move, and so must the line that it branches off")
    depth = count(required(variation, "after", int), "after", parent.last_depth - 1, parent.depth)
    start, plies = parent.before_turns[depth - parent.depth]
    line = _Line(number, depth, plies, start)
    line.play(variation["moves"])
    return line


def _before_last_turns(end: Position, undone: object, turns: int) -> Position:
    after_turns = [*filter(follows_a_turn, end.ancestry())][: count(undone, "undone", turns)]
    return after_turns[-1].previous or end if after_turns else end


def _analysis_data(analysis: SavedAnalysis) -> dict[str, Any]:
    return {"line": analysis.line, "turn": analysis.depth, "player": analysis.player}


def _analysis(data: Mapping[str, Any], lines: list[_Line]) -> SavedAnalysis:
    number = count(data.get("line", 0), "line", len(lines) - 1)
    depth = count(required(data, "turn", int), "turn", lines[number].last_depth, lines[number].depth)
    return SavedAnalysis(number, depth, checked(data.get("player", ""), "player", str))


def _cursor(cursor: Mapping[str, Any], lines: list[_Line]) -> SavedCursor:
    number = count(cursor.get("line", 0), "line", len(lines) - 1)
    depth = count(required(cursor, "turn", int), "turn", lines[number].last_depth, lines[number].depth + 1)
    return SavedCursor(number, depth, checked(cursor.get("before", False), "before", bool))


def _tag(pair: object) -> tuple[str, str]:
    if not isinstance(pair, list) or len(pair) != 2:
        raise UnreadableError('each of "repeated_tags" must be a list of a name and a value')
    return checked(pair[0], "repeated_tags", str), checked(pair[1], "repeated_tags", str)


def _for_each_seat(data: Mapping[str, Any], name: str, game: GameDefinition) -> tuple[str, ...]:
    values = checked(data.get(name, []), name, list)
    if values and len(values) != len(game.sides):
        raise UnreadableError(f'"{name}" must have {len(game.sides)} entries, not {len(values):,}')
    return tuple(checked(value, name, str) for value in values)
