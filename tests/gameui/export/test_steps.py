"""A search's steps, as a GIF and as frames."""

from itertools import islice

import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

from engines.catalog import game_named
from engines.inspection.snapshot import OpenNodes, Status
from engines.system.background import CancelToken
from gameui.export.exported_steps import ExportedSteps
from gameui.export.pictures import steps as pictures
from gameui.export.steps import FRAMES, GIF
from gameui.launch import main
from gameui.layout.map.earlier import lay_out_like
from gameui.layout.map.levels import lay_out_map
from tests.engines.helpers import searched
from tests.gameui.export.helpers import exported_of

SMALL = ["analyse", "tree", "--position", "[3, [2, 9]]", "-p", "alphabeta"]


def pixels(image):
    return np.asarray(image.convert("RGB"))


def assert_same_frames(gif, folder, count):
    files = sorted(folder.iterdir())
    assert [each.name for each in files] == [f"frame-{number:04}.png" for number in range(1, count + 1)]
    with Image.open(gif) as moving:
        for frame, file in zip(ImageSequence.Iterator(moving), files, strict=True):
            with Image.open(file) as still:
                assert np.array_equal(pixels(frame), pixels(still))


def test_a_gif_has_the_frames_and_they_are_the_pictures_of_the_steps(tmp_path, capsys):
    assert main([*SMALL, "--export", str(tmp_path / "a.gif"), "--frames", str(tmp_path / "f")]) == 0
    assert capsys.readouterr().err.count("8 frames, one for each step") == 2
    assert_same_frames(tmp_path / "a.gif", tmp_path / "f", 8)
    picture_at = pictures.pictures_of(ExportedSteps(exported_of("tree", "alphabeta", position="[3, [2, 9]]")))
    drawn = [pygame.surfarray.array3d(picture_at(step)).swapaxes(0, 1) for step in range(1, 9)]
    for file, picture, before in zip(sorted((tmp_path / "f").iterdir()), drawn, [None, *drawn], strict=False):
        with Image.open(file) as still:
            assert np.abs(pixels(still).astype(int) - picture).max() <= 24  # the palette's rounding
        assert not np.array_equal(picture, before)


def test_a_long_search_is_sampled_and_says_so(tmp_path, capsys):
    search = [
        "analyse",
        "tictactoe",
        "--moves",
        "b2 a1 c3",
        "-p",
        "mcts50",
        "--view",
        "map",
        "--max-frames",
        "2",
    ]
    assert main([*search, "--export", str(tmp_path / "a.gif"), "--frames", str(tmp_path / "f")]) == 0
    assert "2 frames (sampled: 2 of 200 steps" in capsys.readouterr().err
    assert_same_frames(tmp_path / "a.gif", tmp_path / "f", 2)
    assert ExportedSteps(exported_of("tictactoe", "mcts50"), 4).numbers == [4, 68, 132, 200]


@pytest.mark.parametrize(
    ("game", "spec"),
    [
        ("tree", "alphabeta"),
        ("tictactoe", "mcts9"),
        ("tictactoe", "deepening:depth=2"),
        ("chess", "minimax:depth=1"),
    ],
)
def test_a_card_keeps_its_place_and_shows_only_what_is_known_at_the_step(game, spec):
    last = exported_of(game, spec)
    layout, search = last.frame.layout, last.search
    opened = OpenNodes(frozenset(slot.node.path for slot in layout if slot.children), line_levels=0)
    for step in range(1, search.steps + 1, 3):
        root = search.snapshot(opened, step).root
        earlier = pictures.layout_like(layout, root)
        assert [(each.key, each.x, each.row) for each in earlier] == [
            (each.key, each.x, each.row) for each in layout
        ]
        for slot in earlier:
            assert slot.node is root.find(slot.node.path) or not slot.node.stats.has_result


@pytest.mark.parametrize("spec", ["alphabeta:depth=4", "mcts60"])
def test_a_branch_of_the_map_keeps_its_place(spec):
    search = searched(game_named("tictactoe").read_position("X../.O./..."), spec)

    def visited(step, like=None):
        with search.columns(OpenNodes(map_root=()), step) as (_, columns):
            tree = lay_out_like(like, columns) if like else lay_out_map(columns, 100_000)
        return tree, {
            tree.path_to(ply, place): level.middle[place]
            for ply, level in enumerate(tree.levels)
            for place in np.flatnonzero(
                np.isin(level.status, [Status.SEARCHING.value, Status.SEARCHED.value])
            )
        }

    last, places = visited(search.steps)
    for step in range(4, search.steps + 1, 36):
        assert visited(step, last)[1] == {path: places[path] for path in visited(step)[1]}


@pytest.mark.parametrize("spec", ["perfect", "random", "solver", "expectimax:depth=2"])
def test_any_search_has_captions(spec):
    steps = ExportedSteps(exported_of("tictactoe", spec, moves="b2 a1 c3 a3 a2"), 2)
    picture_at = pictures.pictures_of(steps)
    assert len({picture_at(step).size for step in steps.numbers}) == 1


def test_new_frames_replace_all_earlier_ones_and_nothing_else(tmp_path, capsys):
    def save(count, folder=tmp_path):
        return main([*SMALL, "--max-frames", count, "--frames", str(folder)])

    assert save("3") == 0
    (tmp_path / "Thumbs.db").write_text("mine")
    assert save("2") == 0
    before = {each.name: each.read_bytes() for each in tmp_path.iterdir()}
    assert sorted(before) == ["Thumbs.db", "frame-0001.png", "frame-0002.png"]
    for name in ("notes.txt", "frame-0003.png"):
        (tmp_path / name).write_text("mine")
        assert (save("2"), save("2", tmp_path / name)) == (2, 2)
        assert f"it holds '{name}'" in capsys.readouterr().err
        assert {each.name: each.read_bytes() for each in tmp_path.iterdir()} == before | {name: b"mine"}
        (tmp_path / name).unlink()


def test_only_an_exported_gif_is_replaced(tmp_path):
    ours, theirs = tmp_path / "ours.gif", tmp_path / "theirs.gif"
    Image.new("P", (4, 4)).save(theirs)
    statuses = [main([*SMALL, "--max-frames", "2", "--export", str(each)]) for each in (ours, ours, theirs)]
    assert statuses == [0, 0, 2]


@pytest.mark.parametrize("form", [GIF, FRAMES])
def test_a_cancelled_export_leaves_nothing(form, tmp_path):
    token = CancelToken()
    saving = form.save(
        ExportedSteps(exported_of("tree", "minimax"), 3), tmp_path / f"out{form.suffix}", token
    )
    assert list(islice(saving, 1)) == [1]
    token.cancel()
    assert not list(saving) and not list(tmp_path.iterdir())
