from xml.etree.ElementTree import fromstring

import pygame
import pytest

from engines.algorithms.decision import StoredChoice
from engines.catalog import GAME_NAMES, game_named, player_named
from engines.inspection.score import Bound
from engines.runtime.kernels import plain_kernel
from gameui.export.exported_maps import ExportedMap, ExportedMaps
from gameui.export.formats import check_target, format_of
from gameui.export.pictures import maps, start
from gameui.launch import main
from gameui.render import colours

SVG = "{http://www.w3.org/2000/svg}"
SEARCH = ["analyse", "tictactoe", "--moves", "a1 b2", "-p", "alphabeta", "--seed", "1", "--view", "map"]


@pytest.fixture(autouse=True)
def theme_is_put_back():
    yield
    colours.use("dark")


def words_in(path):
    return [each.text for each in fromstring(path.read_bytes()).iter(f"{SVG}text")]


def frame_of(game, spec):
    game = game_named(game)
    position = game.play_moves(game.start(), "31" if game.name == "backgammon" else "")
    search = player_named(spec, game).search(position, 1, plain_kernel)
    search.run()
    start()
    return maps.whole_map_of(search)


def test_an_svg_has_text_and_curves_and_is_the_same_every_time(tmp_path):
    path = tmp_path / "map.svg"
    assert main([*SEARCH, "--export", str(path)]) == 0
    first = path.read_bytes()
    assert {"b1", "c3", "Best line", "Pruned"} <= set(words_in(path))
    assert any("C" in each.get("d") for each in fromstring(first).iter(f"{SVG}path"))
    assert main([*SEARCH, "--export", str(path)]) == 0 and path.read_bytes() == first


def test_a_png_takes_the_theme_and_may_be_replaced(tmp_path):
    path = tmp_path / "map.png"
    for theme, palette in colours.PALETTES.items():
        assert main([*SEARCH, "--export", str(path), "--theme", theme, "--steps", "50"]) == 0
        picture = pygame.image.load(path)
        assert picture.size == (2240, 1260) and picture.get_at((0, 0)) == pygame.Color(palette.PANEL)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--export", "map.json"], ".svg, .png or .gif"),
        (["--export", "map.svg", "--levels", "2"], "--levels is only for --view cards"),
        ([], "needs --export"),
    ],
)
def test_what_a_map_cannot_do_is_refused(flags, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main([*SEARCH, *flags]) == 2
    assert cause in capsys.readouterr().err and not list(tmp_path.glob("map.*"))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_maps_are_stacked_and_their_titles_stay_text(game, tmp_path):
    titles, path = ["<b>A & B</b>", '"><script>'], tmp_path / "both.svg"
    frames = [frame_of(game, spec) for spec in ("alphabeta:depth=1", "mcts:trials=6,cutoff=2")]
    exported = ExportedMaps(list(map(ExportedMap, frames, titles)), note="1 < 2")
    format_of(path).save(exported, path)
    check_target(path)
    groups = [each for each in fromstring(path.read_bytes()).iter(f"{SVG}g") if each.get("class") == "map"]
    headings = [next(group.iter(f"{SVG}text")).text for group in groups]
    assert all(heading.startswith(title) for heading, title in zip(headings, titles, strict=True))
    assert words_in(path)[-1] == "1 < 2"


def test_a_saved_move_that_is_searched_again_says_what_the_game_had(tmp_path):
    frame, path = frame_of("connect4", "alphabeta:depth=2"), tmp_path / "again.svg"
    frame.search.stored = StoredChoice(0, 1, None, Bound.EXACT)
    format_of(path).save(ExportedMaps([ExportedMap(frame)]), path)
    title, detail, *_ = words_in(path)
    assert title.startswith("Searched again") and detail.startswith("In the game: 1. This search plays ")
