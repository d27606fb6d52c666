"""Games and players by name."""

import re
from dataclasses import replace
from functools import cache
from importlib import import_module

from engines.definition import GameDefinition
from engines.errors import InputError, quoted, unknown_name
from engines.players.kinds import KINDS
from engines.players.options import Value
from engines.players.spec import Player, PlayerKind

# Name -> title. A game is imported when it is first asked for, since some build large tables.
GAMES = {
    "tictactoe": "Tic-tac-toe",
    "connect4": "Connect Four",
    "checkers": "Checkers",
    "backgammon": "Backgammon",
    "chess": "Chess",
}
STUDIES = {"tree": "Textbook"}  # searched like the games, but not played
GAME_NAMES = (*GAMES, *STUDIES)
LEVELS = ("easy", "medium", "hard", "expert")
OTHER_NAMES = {"connectfour": "connect4", "draughts": "checkers", "noughtsandcrosses": "tictactoe"}


def game_named(text: str) -> GameDefinition:
    name = _squeezed(text)
    name = OTHER_NAMES.get(name, name)
    if name not in GAME_NAMES:
        raise unknown_name("game", text, GAME_NAMES)
    return _load_game(name)


def all_games() -> list[GameDefinition]:
    return [_load_game(name) for name in GAMES]


def kinds_for(game: GameDefinition) -> list[PlayerKind]:
    return [kind for kind in KINDS if kind.fits(game)]


def player_named(spec: str, game: GameDefinition) -> Player:
    """The player that `name` or `name:key=value,key=value` describes, with this game's defaults."""
    written_name, _, options = spec.partition(":")
    name = _squeezed(written_name)
    if name in LEVELS:
        if options.strip():
            raise InputError(
                f"{name} takes no options; in {game.name} it is {game.levels[LEVELS.index(name)]}"
            )
        return replace(player_named(game.levels[LEVELS.index(name)], game), level=name)
    if shorthand := re.fullmatch(r"mcts(\d+)", name):
        name, options = "mcts", f"trials={shorthand[1]},{options}"
    kind = next((kind for kind in KINDS if kind.name == name), None)
    if kind is None:
        raise unknown_name(
            "player", written_name.strip(), [*(kind.name for kind in kinds_for(game)), *LEVELS]
        )
    if not kind.fits(game):
        others = ", ".join(other.name for other in kinds_for(game))
        raise InputError(f"{kind.name} does not play {game.name}; choose from {others}")

    settings: dict[str, Value] = {option.name: option.default for option in kind.options(game)}
    settings |= _read_options(game.defaults.get(kind.name, ""), kind, game)
    chosen = _read_options(options, kind, game)
    if "time" in chosen and "trials" in settings:
        settings["trials"] = None  # a time limit replaces the default count
    if "depth" in chosen and "time" in settings:
        settings["time"] = None  # and a depth the default time, so that the result can be repeated
    return Player(kind, game, settings | chosen)


def _read_options(text: str, kind: PlayerKind, game: GameDefinition) -> dict[str, Value]:
    options = {option.name: option for option in kind.options(game)}
    settings: dict[str, Value] = {}
    # A comma parts two options only if a name follows, so that 100,000 stays one number.
    for item in re.split(r"[,;](?!\d{3}\b)", text):
        if not item.strip():
            continue
        name, equals, value = (part.strip() for part in item.partition("="))
        name = name.lower()
        if not options:
            raise InputError(f"{kind.name} takes no options")
        if not equals:
            raise InputError(f"{quoted(item.strip())} is not an option of the form key=value")
        if name not in options:
            raise unknown_name(f"option for {kind.name}:", name, options)
        if name in settings:
            raise InputError(f"{name} is given twice")
        if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", value) and isinstance(options[name].default, int):
            value = value.replace(",", "")
        settings[name] = options[name].parse(value)
    return settings


@cache
def _load_game(name: str) -> GameDefinition:
    game: GameDefinition = import_module(f"engines.games.{name}.notation").GAME
    return game


def _squeezed(name: str) -> str:
    """So that "Tic-Tac-Toe" and "alpha_beta" are found."""
    return re.sub(r"[\s_-]", "", name.lower())
