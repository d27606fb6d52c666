"""`plyscope check`: tests that a plug-in follows the interface."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from types import ModuleType

from engines.catalog import GAMES, all_games, game_named, normalised_name, player_named
from engines.errors import InputError, PluginError, quoted
from engines.model.game import GameDefinition, Position
from engines.plugins.adapter import PluginGame
from engines.plugins.base import Game, Player
from engines.plugins.checking import WrongGameError, check_answers, check_game
from engines.plugins.evaluation import evaluation_in, has_evaluation
from engines.plugins.loading import is_plugin_path, load, path_of, subclasses_in
from gameui.arguments import Parser
from gameui.showable import print_text

Question = Callable[[Position], object]


def add_arguments(parser: Parser) -> None:
    parser.add_argument("plugin", metavar="PLUGIN.py", help="a game, a player or an evaluation")
    parser.add_argument("--game", help="the game to test a player or an evaluation at")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="try other random games")


def run(options: Namespace) -> None:
    if not is_plugin_path(options.plugin):
        raise InputError(f"{quoted(options.plugin)} is not a plug-in, whose name ends in .py")
    module = load(options.plugin)
    file, seed = path_of(module).name, options.seed
    games = [game_named(options.game)] if options.game else []
    has_game, has_player = subclasses_in(module, Game), subclasses_in(module, Player)
    if not (has_game or has_player or has_evaluation(module)):
        raise PluginError(f"{file} defines no Game, no Player and no function evaluate(game, state)")
    if has_game:
        game = game_named(options.plugin)
        assert isinstance(game, PluginGame)
        played, positions = check_game(game, seed)
        print_text(f"{file}: the game is sound in {played:,} random games, with {positions:,} positions.")
        games = games or [game]
    if has_player:
        check_at(games or likely_games(file), f"{file}: the player", partial(ask_player, module, seed), seed)
    if has_evaluation(module):
        check_at(
            games or likely_games(file), f"{file}: the evaluation", partial(ask_evaluation, module), seed
        )


def likely_games(file: str) -> list[GameDefinition]:
    """The built-in games that a file is named after, or else all of them."""
    return [game_named(name) for name in GAMES if name in normalised_name(file)] or all_games()


def ask_player(module: ModuleType, seed: int, game: GameDefinition) -> Question:
    player = player_named(str(path_of(module)), game)
    return lambda position: player.search(position, seed).run()


def ask_evaluation(module: ModuleType, game: GameDefinition) -> Question:
    evaluation = evaluation_in(module, game)
    return lambda position: evaluation.function(position.state)


def check_at(
    games: list[GameDefinition], subject: str, question_for: Callable[[GameDefinition], Question], seed: int
) -> None:
    """Check a player or an evaluation at these games. It must fit one, and pass at all that it fits."""
    answers, wrong_games = {}, []
    for game in games:
        try:
            answers[game.name] = check_answers(game, seed, question_for(game))
        except WrongGameError as error:
            wrong_games.append(error)
    if not answers:
        raise (
            wrong_games[0]
            if len(games) == 1
            else PluginError(f"{wrong_games[0]} (use --game for another game)")
        )
    print_text(f"{subject} is sound in {sum(answers.values()):,} positions of {', '.join(answers)}.")
    for wrong_game in wrong_games:
        print_text(f"It does not fit every game: {wrong_game}.")
