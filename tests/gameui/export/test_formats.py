import json
import os
import subprocess
from dataclasses import replace
from io import BytesIO
from xml.etree import ElementTree

import pygame
import pytest

from engines.algorithms.depth_first.statistics import stats_of
from engines.algorithms.sampling import tally_at
from engines.errors import InputError
from engines.inspection.snapshot import OpenNodes
from engines.system.files import write_atomically
from gameui.export import exported_tree as exported_trees
from gameui.export.exported_tree import ExportedTree, frame_of
from gameui.export.pictures.figure import Figure
from gameui.export.pictures.png import encoded
from gameui.layout.frame import TreeFrame
from gameui.layout.tree import lay_out
from gameui.render import colours
from tests.engines.helpers import run_python
from tests.gameui.export.helpers import BY_NAME, NASTY, exported_of, nasty_exported, needs, rendered

CASES = [
    ("tictactoe", "alphabeta", "a1 b2 b3 c3 c1"),
    ("tictactoe", "perfect", "a1"),
    ("connect4", "mcts:trials=30", "44"),
    ("checkers", "deepening:depth=2", ""),
    ("backgammon", "mcts:trials=3,cutoff=2", "31"),
    ("chess", "negamax:depth=1,book=off", "e4"),
    ("tree", "alphabeta", ""),
    ("tree", "mcts:trials=12", ""),
    ("tree", "random", ""),
]


def texts(svg):
    return ["".join(each.itertext()) for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def drawn_by_graphviz(dot):
    done = subprocess.run(["dot", "-Tsvg"], input=dot, capture_output=True, check=True)
    assert b"Error" not in done.stderr and b"Warning" not in done.stderr
    return done.stdout


def walk(node):
    yield node
    for child in node["children"]:
        yield from walk(child)


@pytest.fixture(scope="module", params=CASES, ids=lambda case: " ".join(case[:2]))
def exported(request):
    return exported_of(*request.param)


def test_json_has_every_open_node_with_its_numbers(exported):
    document, nodes = json.loads(rendered("JSON", exported)), list(exported.frame.snapshot.root.walk())
    assert (document["format"], document["version"], document["final"]) == ("plyscope-tree", 1, True)
    for node, written in zip(nodes, walk(document["root"]), strict=True):
        assert written["position"] == node.position.text
        assert written.get("score") == (stats_of(node).score and stats_of(node).score.card)
        assert written.get("visits") == (tally_at(node) and tally_at(node).visits)


def test_svg_has_every_card_with_its_words(exported):
    svg, layout = rendered("SVG", exported), exported.frame.layout
    cards = ElementTree.fromstring(svg).findall("{*}g[@class='node']")
    assert exported.title in texts(svg)
    for slot, card in zip(layout, cards, strict=True):
        words, node = [each.text for each in card.findall("{*}text")], slot.node
        assert len(card.findall("{*}image")) == (not slot.hidden and not exported.is_textbook)
        if slot.hidden:
            assert words == [f"+{slot.hidden}", "more"]
        elif stats_of(node).score:
            assert stats_of(node).score.text() in words
        elif tally_at(node):
            assert any(str(tally_at(node).visits) in each for each in words)


@needs("dot")
def test_graphviz_draws_every_node_and_edge(exported):
    drawn, layout = (
        ElementTree.fromstring(drawn_by_graphviz(rendered("DOT", exported))),
        exported.frame.layout,
    )
    assert len(drawn.findall(".//{*}g[@class='node']")) == len(layout) + len(layout.rows)
    assert len(drawn.findall(".//{*}g[@class='edge']")) == len(layout) - 1


@pytest.mark.parametrize("case", [CASES[0], CASES[6]])
def test_png_shows_the_best_line_where_the_figure_has_it(case):
    exported = exported_of(*case)
    picture, figure = pygame.image.load(BytesIO(rendered("PNG", exported))), Figure(exported)
    scale = picture.width / figure.size[0]
    assert scale >= 2
    for slot in exported.frame.layout.rows[-1][:3] + exported.frame.layout.rows[1]:
        x, y = figure.edge(slot).stroke.point_at(0.5 if case is CASES[0] else 0.85)
        is_green = picture.get_at((int(x * scale), int(y * scale)))[:3] == pygame.Color(colours.BEST)[:3]
        assert is_green == slot.node.on_best_line


@pytest.mark.parametrize("flags", [0, pygame.SRCALPHA])
def test_a_png_is_read_back_pixel_for_pixel(flags):
    picture = pygame.Surface((5, 3), flags, 32)
    for x in range(5):
        picture.fill((50 * x, 9, 200, 60 * x), (x, x % 3, 1, 2))
    read = pygame.image.load(BytesIO(encoded(picture)))
    assert pygame.image.tobytes(read, "RGBA") == pygame.image.tobytes(picture, "RGBA")


def test_the_classic_tree_in_json():
    root = json.loads(rendered("JSON", exported_of("tree", "alphabeta")))["root"]
    assert (root["value"], root["role"], root["window"]) == (3, "MAX", [None, None])
    second = root["children"][1]
    assert (second["text"], second["bound"], second["cut"]) == ("≤ 2", "upper", "window_closed")
    leaves = [(each["payoff"], each["status"]) for each in second["children"]]
    assert leaves == [(2, "searched"), (4, "pruned"), (6, "pruned")]


def test_an_earlier_step_and_a_revealed_branch_are_exported_as_such():
    search = exported_of(*CASES[0]).search

    def words(open_nodes, step):
        snapshot = search.snapshot(open_nodes, step)
        return texts(
            rendered("SVG", ExportedTree(TreeFrame(search, snapshot, lay_out(snapshot.root), step is None)))
        )

    early = words(OpenNodes(follows_search=True), 2)
    assert "not yet" in early and "α = −∞, β = +∞" in early
    assert any(each.startswith(f"Step 2 of {search.steps}") for each in early)
    pruned = next(
        each for each in search.snapshot(OpenNodes(whole_levels=2)).root.walk() if each.is_unsearched
    )
    assert words(OpenNodes(whole_levels=2, revealed=frozenset({pruned.path})), None).count("revealed") == 1


def test_names_stay_text_in_svg_and_json():
    exported = nasty_exported()
    assert {f"a2{NASTY}", f"X{NASTY} picks"} <= set(texts(rendered("SVG", exported)))
    assert f"a2{NASTY}" in [each["move"] for each in walk(json.loads(rendered("JSON", exported))["root"])]
    assert rendered("PNG", exported).startswith(b"\x89PNG")


@needs("dot")
def test_names_stay_text_in_graphviz():
    assert {f"a2{NASTY}", f"X{NASTY} picks"} <= set(
        texts(drawn_by_graphviz(rendered("DOT", nasty_exported())))
    )


def test_levels_are_whole_and_too_many_are_refused():
    search = exported_of("connect4", "minimax:depth=3").search
    assert [len(row) for row in frame_of(search, 9, 400).layout.rows] == [1, 7, 49, 343]
    with pytest.raises(InputError, match=r"3 levels hold 400 nodes, and the limit is 399.*--levels 2"):
        frame_of(search, 3, 399)
    assert len(exported_of("chess", "minimax:depth=1", levels=1).frame.layout) == 21


def test_levels_that_were_not_recorded_are_searched_again_within_a_limit(monkeypatch):
    monkeypatch.setattr("engines.algorithms.depth_first.runner.CAPACITY", 20)
    monkeypatch.setattr("engines.algorithms.depth_first.runner.ROOM_PER_TOP_LEVEL", 0)
    search = exported_of("connect4", "minimax:depth=2").search
    assert not all(each.recorded for each in search.snapshot(OpenNodes()).root.children)
    assert [len(row) for row in frame_of(search, 2, 400).layout.rows] == [1, 7, 49]
    monkeypatch.setattr(exported_trees, "MAX_SEARCHES_AGAIN", 1)
    with pytest.raises(InputError, match="level 2 was not recorded"):
        frame_of(search, 2, 400)


def test_a_tree_past_a_limit_is_refused_and_the_old_file_stays(tmp_path):
    exported, path = exported_of("connect4", "minimax:depth=3", levels=3), tmp_path / "old"
    path.write_text("old")
    with pytest.raises(InputError, match="a readable PNG of this tree would be"):
        BY_NAME["PNG"].save(exported, path)
    with pytest.raises(InputError, match="has 400 nodes, and the limit for SVG is 399"):
        replace(BY_NAME["SVG"], most_nodes=399).save(exported, path)
    assert path.read_text() == "old"


def test_a_failed_write_loses_nothing_and_leaves_nothing(tmp_path, monkeypatch):
    def disk_full(_descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "tree.svg"
    write_atomically(path, b"old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_writing_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o640)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (True, b"new", 0o640)


def test_only_pictures_load_pygame_and_they_need_no_display(tmp_path):
    script = f"""
import os, sys
from gameui.launch import main
for name in ("SDL_VIDEODRIVER", "DISPLAY", "WAYLAND_DISPLAY"):
    os.environ.pop(name, None)
for suffix in ("dot", "json", "svg"):
    path = os.path.join({str(tmp_path)!r}, "tree." + suffix)
    assert main(["analyse", "tictactoe", "-p", "random", "--export", path]) == 0
    assert ("pygame" in sys.modules) == (suffix == "svg")
"""
    run_python("-c", script, PLYSCOPE_COMPILE="0")
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("name", ["SVG", "HTML", "DOT"])
def test_a_closed_node_s_count_of_moves_does_not_read_as_a_score(name):
    written = rendered(name, exported_of("connect4", "minimax:depth=3", "")).decode()
    assert "7 moves" in written
    assert ">+7<" not in written
