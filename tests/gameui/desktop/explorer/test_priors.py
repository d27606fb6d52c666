"""Every view of a search with a network shows the priors that the search had."""

import pytest

from engines.catalog import game_named
from engines.inspection.words import share_text
from gameui.controller.lessons.question import node_at
from gameui.desktop.explorer.move_table import PRIOR
from gameui.desktop.play.board_ratings import ratings_of
from gameui.launch import main
from gameui.layout.card_words import result_of
from gameui.render import fonts
from tests.engines.helpers import searched
from tests.gameui.controller.learning.fake_run import write_random_network


@pytest.fixture
def spec(tmp_path):
    """With so few trials, some moves are never tried."""
    return f"puct:trials=4,network={write_random_network(game_named('tictactoe'), tmp_path / 'random.npz')}"


def test_the_board_has_both_shares_on_one_scale_even_for_untried_moves(spec):
    search = searched(game_named("tictactoe").start(), spec)
    root = node_at(search, search.steps)
    ratings = {each.move: each for each in ratings_of(search, root, raw=False)}
    scale = max(max(each.stats.prior, each.stats.samples / 4) for each in root.children)
    for child in root.children:
        rating = ratings[child.move]
        assert rating.prior == child.stats.prior and rating.text == share_text(child.stats.samples / 4)
        assert rating.prior_height * scale == pytest.approx(child.stats.prior)
        assert rating.strength * scale == pytest.approx(child.stats.samples / 4)
        assert result_of(child, raw=False)[-1][0] == f"prior {share_text(child.stats.prior)}"


def test_the_map_and_the_table_have_every_moves_prior(open_window, spec, monkeypatch):
    ui = open_window("tictactoe", ("human", spec), "a1", tab="Map")
    ui.settle()
    priors = [share_text(each.stats.prior) for each in ui.node().children]
    drawn, render = [], fonts.rendered
    monkeypatch.setattr(fonts, "rendered", lambda text, *style: drawn.append(text) or render(text, *style))
    ui.frame()
    assert [text.removeprefix("prior ") for text in drawn if text.startswith("prior ")][
        : len(priors)
    ] == priors

    ui.press("Moves")
    ui.settle()
    table = ui.screen.tree.tab.table
    ui.click(table.heading(PRIOR).center)
    by_prior = sorted((each.stats.prior for each in ui.node().children), reverse=True)
    assert [table.cells(move)[PRIOR] for move in table.moves] == list(map(share_text, by_prior))


@pytest.mark.parametrize("name", ["tree.svg", "tree.html", "tree.dot", "tree.tex", "tree.json", "map.svg"])
def test_exports_have_priors(spec, tmp_path, name):
    view = ["--view", "map"] if name.startswith("map") else ["--levels", "1"]
    assert not main(
        ["analyse", "tictactoe", "--moves", "a1 b2", "-p", spec, *view, "--export", str(tmp_path / name)]
    )
    assert (tmp_path / name).read_text("utf-8").count("prior") >= 7
