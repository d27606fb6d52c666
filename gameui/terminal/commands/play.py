"""`plyscope play`: a game in the terminal, with menus for whatever the flags leave open."""

import logging
import os
import sys
from argparse import Namespace
from functools import partial
from random import getrandbits

from engines.algorithms.base import Player
from engines.algorithms.options import NAME
from engines.catalog import GAMES, LEVELS, algorithms_for, game_named, player_named
from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.runtime.warm_up.background_compiler import BackgroundCompiler
from gameui.arguments import Parser, add_player, add_start_arguments
from gameui.position_arguments import one_position
from gameui.settings import Settings
from gameui.showable import print_text
from gameui.terminal.display import TERMINAL, Display
from gameui.terminal.game.game import TerminalGame
from gameui.terminal.game.prompts import Prompter


def add_arguments(parser: Parser) -> None:
    parser.add_argument("game", metavar="GAME", nargs="?", help="without it, a menu asks")
    add_start_arguments(parser)
    add_player(parser, "who plays; give it for each seat, or once for your opponent; without it, menus ask")


def run(options: Namespace) -> None:
    settings = Settings(TERMINAL, lambda message: print_text(f"plyscope: {message}", file=sys.stderr))
    settings.write_missing_tables()
    prompter = prompter_for(Display(settings))
    logging.getLogger("engines").setLevel(logging.WARNING)  # a player is not told about compiling
    compiler = BackgroundCompiler()
    try:
        if options.game is None:
            game = prompter.choose("Choose a game", GAMES, playable_game, usual=next(iter(GAMES)))
        else:
            game = playable_game(options.game)
        position = one_position(game, options)
        players = seat_players(game, options.players or [], prompter)
        compiler.prepare_game(game.rules, (player.source for player in players))
        if prompter.is_interactive:  # a script that pipes its moves in should leave no long job behind
            from gameui.controller.warm_up import USUAL_SOURCES

            compiler.compile_ahead(USUAL_SOURCES)
        seed = getrandbits(63) if options.seed is None else options.seed
        for player in players:
            if player.database:
                from gameui.terminal.commands.train import offer_training  # slow to import, and seldom needed

                offer_training(player, player.database, seed, prompter)
        TerminalGame(position, players, seed, prompter, compiler).play()
    except EOFError:
        prompter.display.print_lines("", "The input ended before the game did.")
    except KeyboardInterrupt:
        print()  # so that the shell's prompt starts a line
        raise
    finally:
        compiler.close()


def prompter_for(display: Display) -> Prompter:
    if (
        sys.stdin
        and sys.stdin.isatty()
        and sys.stdout.isatty()
        and os.environ.get("TERM") not in ("dumb", "unknown")
    ):
        from gameui.terminal.game.keyboard import KeyboardPrompter  # a pipe need not wait for prompt_toolkit

        return KeyboardPrompter(display)
    return Prompter(display)


def playable_game(name: str) -> GameDefinition:
    game = game_named(name)
    if not game.is_playable:
        raise InputError(f"{game.name} is studied, not played; try plyscope analyse {game.name} -p alphabeta")
    return game


def seat_players(game: GameDefinition, specs: list[str], prompter: Prompter) -> list[Player]:
    seats = len(game.sides)
    if len(specs) > seats:
        raise InputError(f"{game.name} has {seats} players, not {len(specs)}")
    players = [player_named(spec, game) for spec in specs]
    if len(players) == seats - 1 and players and not any(player.is_human for player in players):
        players.insert(0, player_named("human", game))
    while len(players) < seats:
        players.append(choose_player(game, len(players), prompter))
    return players


def choose_player(game: GameDefinition, side: int, prompter: Prompter) -> Player:
    human, *computers = (algorithm.name for algorithm in algorithms_for(game))
    options = {name: menu_description(name, game) for name in (human, *LEVELS, *computers)}
    usual = game.opponent if side else human
    player = prompter.choose(
        f"Who plays {game.sides[side]}", options, partial(player_named, game=game), usual
    )
    if player.is_human and not player.name:
        return player.with_setting(
            "name", prompter.ask_until_valid("Name (or just Enter)", NAME.parse, may_be_blank=True)
        )
    return player


def menu_description(name: str, game: GameDefinition) -> str:
    if name in LEVELS:
        player = player_named(name, game)
        words = filter(None, (player.algorithm.title, player.algorithm.summary(player)))
        return f"Computer: {', '.join(words)}."
    algorithm = next(algorithm for algorithm in algorithms_for(game) if algorithm.name == name)
    return algorithm.description if algorithm.search else "You, or a friend at this keyboard."
