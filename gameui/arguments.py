"""Parses the command line."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from engines.algorithms.registry import all_algorithms
from engines.catalog import GAME_NAMES, LEVELS
from engines.errors import InputError, quoted, unknown_name
from engines.system.version import __version__
from engines.traced.source import FileSpec, names_a_file

# Each is a module of gameui.terminal.commands, with `add_arguments(parser)` and `run(options)`, which may
# return an exit status.
COMMANDS = {
    "play": "play a game in the terminal",
    "moves": "list the legal moves of a position",
    "analyse": "search a position and show what the player found",
    "simulate": "play many games between two players",
    "tournament": "play files and players against each other, in all pairs",
    "train": "fill the move database of the trained player",
    "learn": "train a network for the puct player by self-play",
    "uci": "be a chess engine for another program, by the UCI protocol",
    "show": "show a game from a saved file, a PGN or a PDN",
    "check": "test a plug-in",
    "diagnose": "find the fault in a search of your own",
    "exercise": "write printable exercises on game trees, blank and solved",
}
OTHER_SPELLINGS = {"analyze": "analyse"}
SMALLEST_WINDOW = (896, 640)
LARGEST_WINDOW = (7680, 4320)
THEMES = ("dark", "light")  # their colours are in render/colours.py
VIEWS = ("map", "cards")


class Parser(argparse.ArgumentParser):
    takes_list = False  # if so, its list of positional arguments may be mixed with the flags

    def error(self, message: str) -> NoReturn:
        raise InputError(message)

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        """A backgammon XGID may begin with hyphens, and argparse would take it for a flag."""
        words: list[str] = []
        for word in sys.argv[1:] if args is None else args:
            if words[-1:] == ["--position"] and re.match(r"-[^=]*:", word):
                words[-1] += f"={word}"
            else:
                words.append(word)
        options, others = super().parse_known_args(words, namespace)
        if call := vars(options).pop("player_call", None):
            options.players = _with_call(options.players or [], call)
        return options, others


def _with_call(specs: list[str], call: str) -> list[str]:
    """The call becomes part of each file's spec, and so reaches workers and saved games."""
    files = [spec for spec in specs if names_a_file(spec)]
    if not files:
        raise InputError("--call says how to call a file's search, so it needs -p FILE.py")
    return [str(FileSpec.read(spec).with_call(call)) if spec in files else spec for spec in specs]


def command_in(argv: Sequence[str]) -> str | None:
    """The command that the first word names, or None if the window is to open."""
    if not argv or argv[0].startswith("-"):
        return None
    command = OTHER_SPELLINGS.get(argv[0].lower(), argv[0].lower())
    if command in COMMANDS:
        return command
    if command.endswith(".py"):
        raise InputError(f"to play a plug-in game, write --game {argv[0]}; for a plug-in player, -p")
    if os.path.isfile(argv[0]) or re.search(r"[./\\]", argv[0]):  # noqa: PTH113  # Path's own may raise
        return None
    if command in GAME_NAMES:
        raise InputError(f"to open that game, write --game {command}")
    raise unknown_name("command", argv[0], COMMANDS)


def window_parser() -> Parser:
    commands = "\n".join(f"  {name:<10} {purpose}" for name, purpose in COMMANDS.items())
    parser = new_parser(
        "plyscope",
        "Play against an AI and watch it think. With no command, the window opens.\n\n"
        f"commands (each has its own --help):\n{commands}",
    )
    parser.add_argument("--version", action="version", version=f"plyscope {__version__}")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a saved game, PGN or PDN to open")
    parser.add_argument("--game", help="the game to open (default: the last one, or connect4)")
    add_start_arguments(parser)
    add_player(parser, "who plays; give it twice for both seats, or once for your opponent")
    parser.add_argument("--no-tree", action="store_true", help="start with the tree panel hidden")
    add_view(parser, "how the search is shown (default: map, or cards for a textbook tree)")
    parser.add_argument(
        "--present", action="store_true", help="show the search full screen, in large text, for a lecture"
    )
    parser.add_argument(
        "--size", type=window_size, metavar="WxH", help="of the window (default: as last time)"
    )
    add_theme(parser, "for this once; light suits a projector (default: as in Settings)")
    parser.add_argument(
        "--screenshot",
        type=Path,
        metavar="OUT.png",
        help="let the AI move if it is its turn, save a picture of the window, and exit; needs no display",
    )
    return parser


def command_parser(command: str) -> Parser:
    return new_parser(f"plyscope {command}", f"{COMMANDS[command][0].upper()}{COMMANDS[command][1:]}.")


def new_parser(name: str, description: str) -> Parser:
    players = "\n".join(f"  {algorithm.name:<10} {algorithm.description}" for algorithm in all_algorithms())
    return Parser(
        prog=name,
        description=description,
        epilog=f"games:\n  {', '.join(GAME_NAMES)}\n\nplayers:\n{players}\n\n"
        f"Or a level: {', '.join(LEVELS)}.\n"
        "Options follow a colon: alphabeta:depth=7,order=best. mcts1000 is mcts:trials=1000.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # an abbreviation would break as soon as a flag with the same start is added
    )


def add_start_arguments(parser: Parser) -> None:
    parser.add_argument("--position", metavar="P", help="where to start, such as 4453 or X../OX./O..")
    parser.add_argument("--moves", metavar='"M M …"', help="moves to play first")
    parser.add_argument("--seed", type=int, metavar="N", help="makes every random choice repeatable")


def add_player(parser: Parser, purpose: str, required: bool = False) -> None:
    parser.add_argument(
        "-p", "--player", dest="players", action="append", metavar="PLAYER", required=required, help=purpose
    )
    parser.add_argument(
        "--call",
        dest="player_call",
        metavar="EXPRESSION",
        help='how to call the search in -p FILE.py, if that is not found: "minimax(board, 4, True)"',
    )


def add_positions(parser: Parser) -> None:
    """For a command that answers a line for each position."""
    parser.add_argument("game", metavar="GAME")
    add_start_arguments(parser)
    parser.add_argument("--positions", metavar="FILE", help="one position a line; - is standard input")
    parser.add_argument(
        "--keep-going", action="store_true", help="report and skip a bad line of --positions, and go on"
    )
    parser.add_argument("--json", action="store_true", help="answer with one JSON object a line")


def add_theme(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--theme", type=lambda text: text.strip().lower(), choices=THEMES, help=purpose)


def add_view(parser: argparse.ArgumentParser, purpose: str) -> None:
    parser.add_argument("--view", type=lambda text: text.strip().lower(), choices=VIEWS, help=purpose)


def typed_path(text: str) -> Path:
    """A file or a folder. Not every shell expands a ~, and none does so after an equals sign."""
    if not text.strip():
        raise argparse.ArgumentTypeError("needs a name")
    return Path(os.path.expanduser(text))  # noqa: PTH111  # Path's own raises for ~nobody


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = re.sub(r"(?<=\d)[,_](?=\d{3}(?!\d))", "", text.strip())
        if not (digits.isdecimal() and len(digits) < 19 and lowest <= int(digits) <= highest):
            raise argparse.ArgumentTypeError(
                f"must be a whole number from {lowest:,} to {highest:,}, not {quoted(text)}"
            )
        return int(digits)

    return read


def window_size(text: str) -> tuple[int, int]:
    try:
        width, height = (int(part) for part in text.lower().replace("×", "x").split("x"))
    except ValueError:
        raise argparse.ArgumentTypeError(f"must look like 1440x900, not {quoted(text)}") from None
    if not (
        SMALLEST_WINDOW[0] <= width <= LARGEST_WINDOW[0] and SMALLEST_WINDOW[1] <= height <= LARGEST_WINDOW[1]
    ):
        limits = " to ".join(f"{across}x{down}" for across, down in (SMALLEST_WINDOW, LARGEST_WINDOW))
        raise argparse.ArgumentTypeError(f"must be from {limits}, not {text}")
    return width, height
