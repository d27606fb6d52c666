"""What is kept of the window's training for next time: the network, and its curve of mistakes."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from engines.algorithms.puct.locations import make_networks_folder, networks_folder
from engines.model.game import GameDefinition
from engines.system.files import cause_of, read_at_most, with_retries, write_atomically, write_error

FORMAT, VERSION = "plyscope-learning-curve", 1
LARGEST_CURVE = 100_000  # bytes
LONGEST_STEM = 60


class CurvePoint(NamedTuple):
    games: int
    mistakes: float  # with search, as a share of the judge's positions
    guess_mistakes: float  # by the highest prior alone


def network_path(game: GameDefinition) -> Path:
    """Not the file of `plyscope learn`, which may hold hours of work that Start again must not delete."""
    return networks_folder() / f"{game.name}-window.npz"


def _curve_path(game: GameDefinition) -> Path:
    return network_path(game).with_suffix(".json")


def read_curve(game: GameDefinition) -> list[CurvePoint]:
    """A curve that cannot be read is left out. The network does not need it."""
    try:
        with _curve_path(game).open("rb") as file:
            document = json.loads(read_at_most(file, LARGEST_CURVE))
        if (document["format"], document["version"]) != (FORMAT, VERSION):
            return []
        points = [
            CurvePoint(int(games), float(one), float(other)) for games, one, other in document["points"]
        ]
    except (OSError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return []
    return sorted(each for each in points if each.games >= 0 and all(0 <= share <= 1 for share in each[1:]))


def write_curve(game: GameDefinition, points: Sequence[CurvePoint]) -> None:
    document = {"format": FORMAT, "version": VERSION, "points": points}
    write_atomically(_curve_path(game), json.dumps(document).encode())


def adopt(game: GameDefinition, path: Path) -> Path:
    """Copy a network to a file of its own among the person's. Raises InputError if it is no network.

    A saved game may name only such a file, and its trees need the network to stay as it is.
    """
    from engines.algorithms.puct.network_file import read_network, write_network  # NumPy is slow to import

    network = read_network(game, path)
    # A quote or an equals sign in the name would not survive in a player's spec.
    stem = re.sub(r"\W+", "-", path.stem.removesuffix(f"-{network.checksum}"))[:LONGEST_STEM]
    copy = make_networks_folder() / f"{stem}-{network.checksum}.npz"
    write_network(network, copy)
    return copy


def delete(game: GameDefinition) -> None:
    for path in (network_path(game), _curve_path(game)):
        try:
            with_retries(path.unlink, True)
        except OSError as error:
            raise write_error(path, cause_of(error)) from None
