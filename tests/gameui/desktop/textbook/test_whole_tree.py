"""A textbook tree on the playing screen."""

from engines.inspection.snapshot import OpenNodes, Status
from gameui.layout.card_words import under_symbol
from tests.engines.games.tree.random_trees import run


def test_a_leaf_deep_under_a_cut_is_shown_and_explained(open_window):
    ui = open_window("tree", ("human", "alphabeta"), position="[5,[1,[[7,8],9]]]", size=(896, 640))
    ui.settle()
    ui.click(ui.card(1, 1, 0, 1).center)
    ui.settle()
    leaf, frame = ui.node(1, 1, 0, 1), ui.explorer.frame
    assert (leaf.status, ui.screen.editor_panel.value.text) == (Status.PRUNED, "8")
    assert "α = 5" in " ".join(frame.search.describe(frame.snapshot, leaf).sentences)


def test_names_x_and_counts_are_shown_as_they_were_written():
    search = run("[D: x won 3 of 4, CHANCE [1 won 2 of 11, 0]] won 9 of 20", "mcts:trials=1")
    root = search.snapshot(OpenNodes(whole_levels=3), 0).root
    shown = [[text for text, _ in under_symbol(node)] for node in root.walk()]
    assert shown == [["9/20"], ["D: x", "3/4"], ["0.18", "2/11"], ["2/11"], []]
