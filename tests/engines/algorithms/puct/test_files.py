"""Network files, and saved games that name them."""

import io
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engines.algorithms.base import spec_text
from engines.algorithms.puct import network_file
from engines.algorithms.puct.locations import make_networks_folder
from engines.algorithms.puct.network import predict
from engines.algorithms.puct.network_file import network_bytes, read_network, write_network
from engines.catalog import player_named
from engines.errors import InputError, NetworkError
from engines.records.saved_searches import stored_player
from engines.runtime.kernels import plain_kernel
from tests.engines.algorithms.puct.helpers import random_network
from tests.engines.helpers import CONNECT4, PROJECT, TICTACTOE, whole_tree

NETWORK = replace(random_network(TICTACTOE, 1), games=12, seconds=0.5)
GOOD = network_bytes(NETWORK)


def saved(save=np.savez, **changes):
    """The good file, as NumPy would write it with these arrays changed or, for None, left out."""
    with np.load(io.BytesIO(GOOD), allow_pickle=False) as file:
        arrays = {name: array for name, array in (dict(file) | changes).items() if array is not None}
    data = io.BytesIO()
    save(data, **arrays)
    return data.getvalue()


def with_first(member, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO(saved(first=None))
    with zipfile.ZipFile(data, "a", compression) as archive:
        archive.writestr("first.npy", member)
    return data.getvalue()


def header_for(shape):
    data = io.BytesIO()
    np.lib.format.write_array_header_1_0(data, {"descr": "<f4", "fortran_order": False, "shape": shape})
    return data.getvalue()


def read(data, folder, game=TICTACTOE):
    (folder / "mine.npz").write_bytes(data)
    return read_network(game, folder / "mine.npz")


FIRST = NETWORK.weights.first
SOUND = {
    "as written": lambda: GOOD,
    "compressed": lambda: saved(np.savez_compressed),
    "in doubles": lambda: saved(first=FIRST.astype(float)),
    "big-endian": lambda: saved(first=FIRST.astype(">f4")),
    "by columns": lambda: saved(first=np.asfortranarray(FIRST)),
    "with more": lambda: saved(notes=np.array([{}], dtype=object)),
}
UNSOUND = {
    "is empty": lambda: b"",
    "is not a Plyscope network": lambda: b"1. e4 e5",
    "not a Plyscope network": lambda: saved(format=None),
    "is damaged$": lambda: GOOD[:-100],
    "damaged$": lambda: GOOD[:5000] + bytes([GOOD[5000] ^ 1]) + GOOD[5001:],
    "newer Plyscope: its format is 2": lambda: saved(version=2, first=None),
    "for 'connect4', not for tictactoe": lambda: saved(game="connect4"),
    "it has no 'second'": lambda: saved(second=None),
    "'first' has weights that are NaN": lambda: saved(first=np.full_like(FIRST, np.nan)),
    "infinite": lambda: saved(first=np.full(FIRST.shape, 1e300)),
    "out of range": lambda: saved(games=-1),
    "seconds are out of range": lambda: saved(seconds=np.nan),
    "wrong type": lambda: saved(first=FIRST.astype(object)),
    r"shape \(256, 27\), and not \(27, 256\)": lambda: saved(first=FIRST.T),
    "does not fit": lambda: with_first(header_for((10**9, 10**9))),
    " damaged$": lambda: with_first(header_for(FIRST.shape)),
    "'first' unpacks to 17,000,000 bytes": lambda: with_first(bytes(17_000_000)),
    "compressed in a way": lambda: with_first(b"0", zipfile.ZIP_BZIP2),
    "too big to be a network: the limit is 16 MB": lambda: GOOD + bytes(2**24),
}


@pytest.mark.parametrize("how", SOUND)
def test_a_network_is_read_back_however_numpy_saved_it(how, tmp_path):
    network = read(SOUND[how](), tmp_path)
    assert (network.checksum, network.games, network.seconds) == (NETWORK.checksum, 12, 0.5)


@pytest.mark.parametrize("cause", UNSOUND)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(cause, tmp_path):
    with pytest.raises(NetworkError, match=rf"mine\.npz.*{cause}"):
        read(UNSOUND[cause](), tmp_path)


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(NetworkError, match="there is no network"):
        read_network(TICTACTOE, tmp_path / "gone.npz")
    with pytest.raises(NetworkError, match="is a folder"):
        read_network(TICTACTOE, tmp_path)


@given(st.integers(-900, 1400), st.binary(min_size=1, max_size=4))
def test_damage_to_the_headers_is_refused_or_harmless(tmp_path_factory, place, junk):
    data = bytearray(GOOD)
    data[place : place + len(junk)] = junk
    try:
        assert read(data, tmp_path_factory.getbasetemp()).checksum == NETWORK.checksum
    except NetworkError as error:
        assert "\n" not in str(error)


@pytest.mark.parametrize(
    ("game", "position", "priors", "value"),
    [
        (TICTACTOE, "X../.O./..X", [0.191, 0.09, 0.101, 0.197, 0.096, 0.325], 0.570),
        (CONNECT4, "4453352", [0.022, 0.475, 0.337, 0.0, 0.162, 0.004, 0.0], 0.969),
    ],
    ids=["tictactoe", "connect4"],
)
def test_a_file_of_version_1_keeps_its_meaning(game, position, priors, value):
    network = read_network(game, PROJECT / "tests" / "samples" / f"network-1-{game.name}.npz")
    assert predict(network, game.read_position(position)) == (
        approx(priors, abs=1e-3),
        approx(value, abs=1e-3),
    )


def played_with(path):
    search = (
        player_named("puct5", TICTACTOE)
        .with_setting("network", str(path))
        .search(TICTACTOE.start(), 1, plain_kernel)
    )
    search.run()
    return search


def again(player):
    search = player.search(TICTACTOE.start(), 1, plain_kernel)
    search.run()
    return search


def test_an_old_move_is_never_shown_with_a_network_that_has_changed_or_gone():
    path = make_networks_folder() / "mine.npz"
    write_network(NETWORK, path)
    search = played_with(path)
    spec, early = spec_text(search.record().player), whole_tree(search, 8).stats
    assert again(stored_player(spec, TICTACTOE)).decision.tally == search.decision.tally

    write_network(random_network(TICTACTOE, 2), path)
    for player in (search.record().player, stored_player(spec, TICTACTOE)):
        with pytest.raises(NetworkError, match=f"has changed: its checksum was {NETWORK.checksum}"):
            again(player)
    assert played_with(path).decision.tally != search.decision.tally  # a new move takes the new network
    whole_tree(search)
    assert whole_tree(search, 8).stats == early  # and a search on show keeps its own

    path.unlink()
    with pytest.raises(NetworkError, match="there is no network"):
        again(stored_player(spec, TICTACTOE))


def test_a_move_of_an_earlier_shipped_network_is_not_shown_with_todays():
    with pytest.raises(NetworkError, match="the shipped network has changed"):
        again(stored_player("puct:trials=5,checksum=0123456789ab", TICTACTOE))


def test_a_saved_game_may_name_a_network_elsewhere_only_if_the_person_did(tmp_path, monkeypatch):
    write_network(NETWORK, tmp_path / "mine.npz")
    search = played_with(tmp_path / "mine.npz")
    spec = spec_text(search.record().player)
    assert again(stored_player(spec, TICTACTOE, [search.player])).decision.tally == search.decision.tally
    monkeypatch.setattr(network_file, "read_network", None)
    for named in (spec, f"puct:network={make_networks_folder() / '..' / 'mine.npz'}"):
        with pytest.raises(InputError, match="only if you name it yourself"):
            stored_player(named, TICTACTOE)
    assert stored_player("puct:network=none", TICTACTOE).settings["network"] == "none"


@pytest.mark.parametrize("path", ["C:\\Users\\Lee, Ann\\net.npz", "a;b,c.npz", "after 10,000 games.npz"])
@pytest.mark.parametrize("spec", ["puct:network={},trials=7", 'puct:trials=7; network="{}",'])
def test_a_player_may_name_a_network_whose_path_has_a_comma(spec, path):
    settings = player_named(spec.format(path), TICTACTOE).settings
    assert (settings["network"], settings["trials"]) == (path, 7)
