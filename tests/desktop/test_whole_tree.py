"""A textbook tree on the playing screen."""

from random import Random

import pygame

from engines.snapshot import Status
from engines.teaching.describe import describe
from tests.desktop.test_random_use import KEYS


def test_a_leaf_deep_under_a_cut_is_shown_and_explained(open_window):
    ui = open_window("tree", ("human", "alphabeta"), position="[5,[1,[[7,8],9]]]", size=(1024, 640))
    ui.settle()
    ui.click(ui.card(1, 1, 0, 1).center)
    ui.settle()
    leaf, picture = ui.node(1, 1, 0, 1), ui.explorer.picture
    assert (leaf.status, ui.screen.workbench.leaf.text) == (Status.PRUNED, "8")
    assert "α = 5" in " ".join(describe(picture.search, picture.snapshot, leaf).sentences)


def test_no_key_fails(open_window, caplog):
    ui, random = open_window("tree", ("human", "alphabeta"), size=(1024, 640)), Random(1)
    keys = [*((key, 0) for key in KEYS), *((key, pygame.KMOD_CTRL) for key in "123456gzy")]
    for key, modifier in random.sample(keys * 2, 2 * len(keys)):
        ui.key(key, modifier)
        ui.frame(seconds=0.5)
        if ui.screen.dialog or ui.screen.layer.is_typing:
            ui.key(pygame.K_ESCAPE)
    ui.key("g")
    assert (ui.session.game.name, caplog.records) == ("tictactoe", [])
