from random import Random

import chess
import pytest

from engines.catalog import player_named
from engines.games.chess.evaluation.scores import material, positional
from engines.games.chess.evaluation.terms import MATERIAL, POSITIONAL
from engines.games.chess.notation import GAME
from engines.runtime.kernels import plain_kernel
from tests.engines.games.chess.test_rules import STARTS, after


def value(fen):
    return positional(GAME.read_position(fen).state)


def decide(spec, position):
    return player_named(spec, GAME).search(position, 0, plain_kernel).run()


@pytest.mark.parametrize("evaluation", [MATERIAL, POSITIONAL], ids=lambda each: each.name)
@pytest.mark.parametrize("fen", STARTS)
def test_the_terms_add_up_and_the_colours_are_treated_alike(evaluation, fen):
    position, random = GAME.read_position(fen), Random(fen)
    while not position.is_over:
        score = evaluation.function(position.state)
        assert sum(term.first - term.second for term in evaluation.terms(position.state)) == score
        mirrored = GAME.read_position(chess.Board(position.text).mirror().fen())
        assert evaluation.function(mirrored.state) == -score
        position = position.after(random.choice(position.moves))


def test_material_counts_in_pawns():
    state = GAME.read_position("4k3/pp6/8/8/8/8/8/QRBNK3").state
    assert material(state) == 9 + 5 + 3 + 3 - 2
    assert MATERIAL.terms(state)[-1].first == 39
    assert player_named("minimax", GAME).settings["eval"] == "material"


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("e4", "a4"),
        ("Nf3", "Nh3"),
        ("e4 e5 Nf3", "e4 e5 Qf3"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O", "e4 e5 Nf3 Nc6 Bc4 Bc5 Kf1"),
        ("e4 e5 Nf3 Nc6 Bc4 Bc5 O-O d6 a4", "e4 e5 Nf3 Nc6 Bc4 Bc5 O-O d6 g4"),
    ],
)
def test_positional_likes_a_sound_opening(better, worse):
    assert positional(after(better).state) > positional(after(worse).state)


def test_positional_knows_the_endgame():
    assert value("7k/8/1P6/8/8/8/8/K7") > value("7k/8/8/8/1P6/8/8/K7")
    assert value("7k/7p/8/8/3K4/8/7P/8") > value("7k/7p/8/8/8/8/7P/K7")
    assert value("8/8/8/3k4/8/8/1P6/K7") > value("8/8/8/3k4/8/8/8/KNN5")


def test_positional_develops_when_left_in_peace():
    position = GAME.start()
    for reply in ("a6", "h6", "Ra7", "Ra8", "Ra7", "Ra8"):
        position = position.after(decide("alphabeta:depth=2", position).move).after_typed(reply)
    board = chess.Board(position.text)
    assert len(chess.SquareSet((board.knights | board.bishops) & chess.BB_RANK_1)) <= 1
    assert board.pawns & chess.BB_CENTER


@pytest.mark.parametrize("fen", ["8/5k2/8/8/3K4/8/8/Q7 w", "8/5k2/8/8/3K4/8/8/R7 w"])
def test_positional_mates_a_bare_king(fen):
    position = GAME.read_position(fen)
    while not position.is_over:
        position = position.after(decide(f"alphabeta:depth={2 if position.to_move else 4}", position).move)
    assert position.verdict == "White wins: checkmate"


def test_a_mate_is_found_at_its_distance():
    position = GAME.read_position("kbK5/pp6/1P6/8/8/8/8/R7 w")
    decision = decide("alphabeta:depth=3", position)
    assert (GAME.write_move(position, decision.move), decision.score.win_in) == ("Ra6", 3)
