"""Does each reader take about ten times as long on ten times the text, whatever the text is made of?

python -m benchmarks readers
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from time import process_time
from timeit import repeat

from benchmarks.report import Figure, Row, at_most, duration, finish, print_table
from engines.catalog import all_games, game_named
from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.records.reading import game_text, games_in_text, suffixes_for
from gameui.controller.setup.pasting import read_pasted

SHORT, LONG = 5_000, 50_000  # characters, within the limit on a typed text
ROUNDS = 3
SHORTEST_TIME = 0.001  # seconds; a ratio to less than this would be noise
TARGET = at_most(25)  # a quadratic reader would take 100 times as long
# Each is repeated to make a text.
FILLERS = (
    " ",
    "\n",
    "a",
    "1",
    "a1 ",
    "1. ",
    "1. e4 ",
    "11-15 ",
    "0-0 ",
    "{",
    "(",
    "(a1 ",
    "[",
    '"',
    ";",
    "/",
    "id: ",
    "{a} ",
    "; a\n",
    "$1 ",
    "() ",
    "(c5) ",
    "(c5 -- (c3)) ",
    "(9-13) ",
)
HEADINGS = ("Reader", "Text that grows worst", f"{SHORT:,} characters", f"{LONG:,}", "Ratio", "Target")

Reader = Callable[[str], object]


def read_file(before: str, text: str, after: str = "") -> None:
    file = games_in_text(f"{before}{text}{after} *")
    file.load(file.count())


def convert(before: str, text: str) -> None:
    """Read a game, and take it through each format that it can be saved in."""
    saved = games_in_text(f"{before}{text} *").load()
    for suffix in suffixes_for(saved.game):
        saved = games_in_text(game_text(saved, suffix)).load()


def read_position(game: GameDefinition, text: str) -> None:
    game.read_position(f"{game.start().text}{text}x")


def read_moves(game: GameDefinition, text: str) -> None:
    game.play_moves(game.start(), f"x{text}x")


def readers() -> Iterator[tuple[str, Reader]]:
    yield "PGN, among the moves", partial(read_file, '[Event "?"]\n\n1. e4 e5 ')
    yield "PGN, after a game", partial(read_file, '[Event "?"]\n\n1. e4 e5 *\n')
    yield "PGN, in a tag", partial(read_file, '[Event "')
    yield "PDN, among the moves", partial(read_file, '[GameType "21"]\n\n1. 11-15 ')
    yield "PGN, in a variation", partial(read_file, '[Event "?"]\n\n1. e4 e5 (1... c5 ', after=")")
    yield "PDN, to our format and back", partial(convert, '[GameType "21"]\n\n1. 11-15 ')
    for game in all_games():
        yield f"{game.title}, position", partial(read_position, game)
        yield f"{game.title}, moves", partial(read_moves, game)
    yield "Textbook tree", lambda text: game_named("tree").read_position(f"[{text}]")
    first = next(iter(all_games()))
    yield "Paste", lambda text: read_pasted(f"x{text}x", first)


def seconds(read: Reader, filler: str, length: int) -> float:
    """A refusal is timed like any other answer."""
    text = filler * (length // len(filler))

    def attempt() -> None:
        with suppress(InputError):
            read(text)

    return min(repeat(attempt, timer=process_time, repeat=ROUNDS, number=1))


def measure(name: str, read: Reader) -> Row:
    times = {each: (seconds(read, each, SHORT), seconds(read, each, LONG)) for each in FILLERS}
    ratios = {each: long / max(short, SHORTEST_TIME) for each, (short, long) in times.items()}
    worst = max(ratios, key=ratios.__getitem__)
    return name, f"`{worst!r}`", *map(duration, times[worst]), Figure(ratios[worst], TARGET)


if __name__ == "__main__":
    argparse.ArgumentParser(description=__doc__).parse_args()
    finish(print_table(HEADINGS, (measure(name, read) for name, read in readers())))
