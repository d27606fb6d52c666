"""A textbook tree on the playing screen."""

from engines.inspection.snapshot import Status


def test_a_leaf_deep_under_a_cut_is_shown_and_explained(open_window):
    ui = open_window("tree", ("human", "alphabeta"), position="[5,[1,[[7,8],9]]]", size=(1024, 640))
    ui.settle()
    ui.click(ui.card(1, 1, 0, 1).center)
    ui.settle()
    leaf, frame = ui.node(1, 1, 0, 1), ui.explorer.frame
    assert (leaf.status, ui.screen.editor_panel.value.text) == (Status.PRUNED, "8")
    assert "α = 5" in " ".join(frame.search.describe(frame.snapshot, leaf).sentences)
