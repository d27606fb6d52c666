"""Where networks are kept."""

import os
from pathlib import Path

from engines.errors import InputError
from engines.model.game import GameDefinition
from engines.system.files import cause_of, home, write_error

UNTRAINED = "none"  # in place of a file's name


def shipped_network_path(game: GameDefinition) -> Path:
    return Path(__file__).parent / "networks" / f"{game.name}.npz"


def networks_folder() -> Path:
    """For the networks that a person trains. It may not exist yet."""
    return home() / "networks"


def make_networks_folder() -> Path:
    folder = networks_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise write_error(folder, cause_of(error)) from None
    return folder


def path_named(name: str) -> Path:
    """Of a file that a person typed. No shell expands the ~ in network=~/mine.npz."""
    return Path(os.path.expanduser(name))  # noqa: PTH111  # Path's own raises if there is no such user


def is_own_network(name: str) -> bool:
    """Whether it is one that a saved game may name. Any other path could lead to another computer."""
    try:
        return name.lower() == UNTRAINED or Path(os.path.normpath(name)).parent == networks_folder()
    except InputError:  # there is no home folder
        return False
