"""Games and players by name."""

import re
from dataclasses import replace
from functools import cache
from importlib import import_module
from types import ModuleType

from engines.algorithms.base import Algorithm, Player
from engines.algorithms.options import EVALUATION, FileName, Number, Option, Value
from engines.algorithms.registry import algorithm_named, all_algorithms
from engines.errors import InputError, quoted, unknown_name
from engines.model.game import GameDefinition, Position
from engines.plugins.adapter import PluginGame
from engines.plugins.base import Game
from engines.plugins.evaluation import evaluation_in
from engines.plugins.loading import instance_in, is_plugin_path, load, path_of, refuse_unless
from engines.traced.source import FileSpec, names_a_file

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
# Offered beside the levels in the games that they play, each with a few words on what it is.
OTHER_OPPONENTS = {"puct": "A network that learned by self-play", "solver": "It never makes a mistake"}
OTHER_NAMES = {"connectfour": "connect4", "draughts": "checkers", "noughtsandcrosses": "tictactoe"}
# A path may hold commas, so it runs to the ".py" that the end or another option follows.
EVALUATION_FILE = re.compile(
    r"""(?:^|[,;])\s*eval\s*=\s*(.+?\.py["']?)\s*(?=[,;\s]*$|[,;]\s*\w+\s*=)""", re.IGNORECASE
)


def game_named(text: str, *, plugins: bool = True) -> GameDefinition:
    """A built-in game, or the one in a .py file. For text from a stored file, pass `plugins=False`."""
    if is_plugin_path(text):
        return _plugin_game(load(text, plugins))
    name = normalised_name(text)
    name = OTHER_NAMES.get(name, name)
    if name not in GAME_NAMES:
        raise unknown_name("game", text, GAME_NAMES)
    return _load_game(name)


def all_games() -> list[GameDefinition]:
    return [_load_game(name) for name in GAMES]


def algorithms_for(game: GameDefinition) -> list[Algorithm]:
    return [algorithm for algorithm in all_algorithms() if algorithm.fits(game)]


def opponents_for(game: GameDefinition) -> list[Player]:
    """The computer players that a person is offered first, from the weakest to the strongest."""
    fitting = {algorithm.name for algorithm in algorithms_for(game)}
    return [player_named(name, game) for name in (*LEVELS, *filter(fitting.__contains__, OTHER_OPPONENTS))]


def player_named(spec: str, game: GameDefinition, *, plugins: bool = True) -> Player:
    """The player that `name` or `name:key=value,key=value` describes, with this game's defaults.

    A path to a .py file names a plug-in or somebody's own search, as the player or as its `eval`, and
    that file is run. For text from a stored file, pass `plugins=False`.
    """
    if names_a_file(spec):
        refuse_unless(plugins, spec)
        from engines.traced.algorithm import FilePlayer  # start-up does not need it

        return Player(FilePlayer(FileSpec.read(spec), game).algorithm, game, {})
    written_name, _, options = spec.partition(":")
    name = normalised_name(written_name)
    if name in LEVELS:
        if options.strip():
            raise InputError(
                f"{name} takes no options; in {game.name} it is {game.levels[LEVELS.index(name)]}"
            )
        return replace(player_named(game.levels[LEVELS.index(name)], game), level=name)
    algorithm = algorithm_named(name)
    if algorithm is None and (shorthand := re.fullmatch(r"(\D+)(\d+)", name)):
        counted = algorithm_named(shorthand[1])
        if counted and counted.count_option:
            algorithm, options = counted, f"{counted.count_option}={shorthand[2]},{options}"
    if algorithm is None:
        raise unknown_name(
            "player", written_name.strip(), [*(algorithm.name for algorithm in algorithms_for(game)), *LEVELS]
        )
    if not algorithm.fits(game):
        others = ", ".join(other.name for other in algorithms_for(game))
        reason = f"which has {len(game.sides)} players" if len(game.sides) > 2 else algorithm.unfit_reason
        refused = ", ".join(filter(None, (game.name, reason)))
        raise InputError(f"{algorithm.name} does not play {refused}; choose from {others}")

    defaults: dict[str, Value] = {option.name: option.default for option in algorithm.options(game)}
    settings = defaults | _read_options(
        game.defaults.get(algorithm.defaults_from or algorithm.name, ""), algorithm, game
    )
    file = EVALUATION_FILE.search(options) if EVALUATION in settings else None
    if file:  # a stand-in, so that the other options are checked before any file is run
        options = f"{options[: file.start(1)]}{settings[EVALUATION]}{options[file.end(1) :]}"
    chosen = _read_options(options, algorithm, game)
    own_evaluation = evaluation_in(load(file[1], plugins), game) if file else None
    if own_evaluation:
        chosen[EVALUATION] = own_evaluation.name
    for option in algorithm.options(game):
        if isinstance(option, Number) and option.replaces and option.name in chosen:
            settings[option.replaces] = None
            if chosen.get(option.replaces) is None:
                settings |= {name: defaults[name] for name in option.resets if name in defaults}
    return Player(algorithm, game, settings | chosen, own_evaluation=own_evaluation)


def _read_options(text: str, algorithm: Algorithm, game: GameDefinition) -> dict[str, Value]:
    options = {option.name: option for option in algorithm.options(game)}
    settings: dict[str, Value] = {}
    for item in _split_options(text, options):
        if not item.strip():
            continue
        name, equals, value = (part.strip() for part in item.partition("="))
        name = name.lower()
        if not options:
            raise InputError(f"{algorithm.name} takes no options")
        if not equals:
            raise InputError(f"{quoted(item.strip())} is not an option of the form key=value")
        if name not in options:
            raise unknown_name(f"option for {algorithm.name}:", name, options)
        if name in settings:
            raise InputError(f"{name} is given twice")
        if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", value) and isinstance(options[name].default, int):
            value = value.replace(",", "")
        settings[name] = options[name].parse(value)
    return settings


def _split_options(text: str, options: dict[str, Option]) -> list[str]:
    """At commas and semicolons. A path may hold them, so it runs on to the next `key=`."""
    # A comma before three digits does not end an option, so that 100,000 stays one number.
    first, *rest = re.split(r"([,;])(?!\d{3}\b)", text)
    items = [first]
    for separator, piece in zip(rest[::2], rest[1::2], strict=True):
        name, equals, _ = items[-1].partition("=")
        is_in_path = equals and isinstance(options.get(name.strip().lower()), FileName)
        if is_in_path and piece.strip() and not re.match(r"[\w\s-]*=", piece):
            items[-1] += separator + piece
        else:
            items.append(piece)
    return items


@cache
def _load_game(name: str) -> GameDefinition:
    game: GameDefinition = import_module(f"engines.games.{name}.notation").GAME
    return game


@cache
def _plugin_game(module: ModuleType) -> GameDefinition:
    path = path_of(module)
    # Whatever is stored under a game's name must not be taken for a built-in game's.
    is_taken = normalised_name(path.stem) in (*GAME_NAMES, *OTHER_NAMES)
    return PluginGame(instance_in(module, Game), f"my-{path.stem}" if is_taken else path.stem, path)


def normalised_name(name: str) -> str:
    """So that "Tic-Tac-Toe" and "alpha_beta" are found."""
    return re.sub(r"[\s_-]", "", name.lower())


def able_to_search(position: Position, player: Player) -> Player:
    """`player` or, if it refuses this position, the game's adviser or else the first other that does not."""
    if not player.refusal(position):
        return player
    game = position.game
    names = [game.adviser, *(each.name for each in algorithms_for(game) if each.looks_ahead), "random"]
    return next(each for name in names if not (each := player_named(name, game)).refusal(position))
