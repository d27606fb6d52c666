"""Networks as .npz files, which `numpy.load` can read too. The format is in docs/algorithms/puct.md.

`numpy.load` itself is not used, because it would set aside whatever memory a file's headers ask for.
"""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from math import isfinite, prod
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from tokenize import TokenError
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from numpy.lib import format as npy

from engines.algorithms.puct.locations import UNTRAINED, path_named, shipped_network_path
from engines.algorithms.puct.network import Array, Network, Weights, untrained_network, weight_shapes
from engines.errors import NetworkError, quoted
from engines.model.game import GameDefinition
from engines.system.files import write_atomically

FORMAT, VERSION = "plyscope-network", 1
MOST_BYTES = 16 * 2**20  # of a file, and of any array in it once unpacked
LARGEST_WEIGHT = 1e6  # up to this, no sum in the network can overflow
MOST_GAMES = 2**53
ZIP_SIGNATURE = b"PK\x03\x04"
NETWORKS_KEPT = 4  # in memory
# What zipfile and NumPy raise for bytes that are not as they should be.
DAMAGE = (BadZipFile, zlib.error, EOFError, ValueError, TypeError, RuntimeError, SyntaxError, TokenError)


class _UnusableError(Exception):
    """Its message follows the file's name."""


def write_network(network: Network, path: Path) -> None:
    """The file holds either all of the network, or what it held before."""
    write_atomically(path, network_bytes(network))


def network_bytes(network: Network) -> bytes:
    data, weights = io.BytesIO(), network.weights
    np.savez(
        data,
        format=FORMAT,
        version=VERSION,
        game=network.game.name,
        games=network.games,
        seconds=float(network.seconds),
        first=weights.first,
        second=weights.second,
        output=weights.output,
    )
    return data.getvalue()


def network_named(game: GameDefinition, name: str) -> Network:
    """The one that a player's `network` option means. A file is read again only if it has changed."""
    if name.lower() == UNTRAINED:
        return _untrained(game)
    path = path_named(name) if name else shipped_network_path(game)
    with _explained(path):
        status = path.stat()
    return _remembered(game, path.absolute(), status.st_mtime_ns, status.st_size, status.st_ino)


_untrained = cache(untrained_network)


@lru_cache(NETWORKS_KEPT)
def _remembered(game: GameDefinition, path: Path, *_version: int) -> Network:
    return read_network(game, path)


def read_network(game: GameDefinition, path: Path) -> Network:
    """Raises NetworkError, with the cause."""
    with _explained(path):
        status = path.stat()
        if not S_ISREG(status.st_mode):
            raise _UnusableError(f"is {'a folder' if S_ISDIR(status.st_mode) else 'a device'}, not a network")
        if status.st_size > MOST_BYTES:
            raise _UnusableError(f"is too big to be a network: the limit is {MOST_BYTES // 2**20} MB")
        data = path.read_bytes()  # all at once, since `learn` may be about to replace it
        if not data.startswith(ZIP_SIGNATURE):
            raise _UnusableError("is not a Plyscope network" if data else "is empty")
        try:
            with ZipFile(io.BytesIO(data)) as archive:
                return _network_in(archive, game)
        except DAMAGE:
            raise _UnusableError("is damaged") from None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except _UnusableError as error:
        raise NetworkError(f"{path} {error}") from None
    except FileNotFoundError:
        raise NetworkError(f"there is no network {path}; `plyscope learn` makes one") from None
    except (OSError, ValueError) as error:  # ValueError: the name holds a NUL
        cause = getattr(error, "strerror", None) or str(error)
        raise NetworkError(f"{path} cannot be read: {cause.lower()}") from None


def _network_in(archive: ZipFile, game: GameDefinition) -> Network:
    if "format.npy" not in archive.namelist() or _array(archive, "format", "U").item() != FORMAT:
        raise _UnusableError("is not a Plyscope network")
    if (version := _array(archive, "version", "iu").item()) > VERSION:
        raise _UnusableError(
            f"is from a newer Plyscope: its format is {version}, and this one reads {VERSION}"
        )
    if (owner := _array(archive, "game", "U").item()) != game.name:
        raise _UnusableError(f"is a network for {quoted(owner)}, not for {game.name}")
    games, seconds = _array(archive, "games", "iu").item(), _array(archive, "seconds", "iuf").item()
    if version < 1 or not (0 <= games <= MOST_GAMES and isfinite(seconds) and seconds >= 0):
        raise _UnusableError("is damaged: its version, games or seconds are out of range")
    matrices = []
    for name, shape in zip(Weights._fields, weight_shapes(game), strict=True):
        matrix = _array(archive, name, "f", shape).astype(np.float64)
        if not (np.abs(matrix) <= LARGEST_WEIGHT).all():
            raise _UnusableError(f"is damaged: {name!r} has weights that are NaN, infinite or over a million")
        matrices.append(np.ascontiguousarray(matrix, np.float32))
    return Network(game, Weights(*matrices), games, float(seconds))


def _array(archive: ZipFile, name: str, kinds: str, shape: tuple[int, ...] = ()) -> Array:
    """Its size is checked before it is unpacked. `kinds` are NumPy's letters for the types it may have."""
    if f"{name}.npy" not in archive.namelist():
        raise _UnusableError(f"is damaged: it has no {name!r}")
    member = archive.getinfo(f"{name}.npy")
    if member.file_size > MOST_BYTES:
        raise _UnusableError(f"is too big to be a network: {name!r} unpacks to {member.file_size:,} bytes")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others with no limit
        raise _UnusableError("is compressed in a way that NumPy never uses")
    with archive.open(member) as file:
        data = io.BytesIO(file.read(member.file_size))
    read_header = npy.read_array_header_1_0 if npy.read_magic(data) == (1, 0) else npy.read_array_header_2_0
    found, is_by_column, kind = read_header(data)
    if kind.kind not in kinds:
        raise _UnusableError(f"is damaged: {name!r} holds the wrong type of data")
    if found != shape:
        raise _UnusableError(f"does not fit: {name!r} has the shape {found}, and not {shape}")
    return np.frombuffer(data.read(), kind, prod(shape)).reshape(shape, order="F" if is_by_column else "C")
