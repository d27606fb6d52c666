import os
import shutil

import pytest

from engines.catalog import game_named
from gameui.export.exported_tree import ExportedTree, frame_of
from gameui.export.formats import FORMATS, MAX_NODES
from tests.engines.helpers import searched

BY_NAME = {each.name: each for each in FORMATS}
NASTY = "</script><b>&amp;\"\\N'${x}]]>"


def needs(program):
    return pytest.mark.skipif(not (shutil.which(program) or os.environ.get("CI")), reason=f"needs {program}")


class NastyNames(type(game_named("tictactoe"))):
    sides = (f"X{NASTY}", "O\x00\x1b")

    def write_move(self, position, move):
        return super().write_move(position, move) + NASTY


def exported_of(game, spec, moves="", position="", levels=None):
    game = game_named(game)
    start = game.play_moves(game.read_position(position), moves)
    return ExportedTree(frame_of(searched(start, spec), levels, MAX_NODES))


def nasty_exported():
    start = NastyNames().read_position("XOX/.O./.X.")
    return ExportedTree(frame_of(searched(start, "alphabeta"), 2, MAX_NODES))


def rendered(name, exported):
    return BY_NAME[name].render(exported)
