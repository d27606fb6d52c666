import os
import subprocess
import sys
from queue import SimpleQueue
from threading import Thread
from time import perf_counter

import chess
import pytest
from chess.engine import Limit, Mate, SimpleEngine
from hypothesis import given
from hypothesis import strategies as st

from engines.rules import FIRST, SECOND
from engines.runtime.kernels import best_kernel
from gameui.terminal.uci.engine import PLAYER, Engine
from gameui.terminal.uci.limits import Limits, share_of_clock
from tests.engines.helpers import PROJECT, needs_numba

COMMAND = [sys.executable, str(PROJECT / "main.py"), "uci"]
MATE_IN_THREE = "1r4k1/5Npp/8/3Q4/8/8/8/7K w - - 0 1"


def answers(*commands):
    said = []
    Engine(said.append).serve(commands)
    return said


def best_move(*commands):
    return answers(*commands)[-1].split()[1]


@pytest.fixture(scope="module")
def client():
    best_kernel(PLAYER.source)
    with SimpleEngine.popen_uci(COMMAND, timeout=60) as engine:
        yield engine


def play_with_clocks(engine, board, seconds, increment, most_plies):
    """The least time that either clock had left."""
    clocks, least = {chess.WHITE: seconds, chess.BLACK: seconds}, seconds
    while not board.is_game_over(claim_draw=True) and len(board.move_stack) < most_plies:
        limit = Limit(
            white_clock=clocks[True], black_clock=clocks[False], white_inc=increment, black_inc=increment
        )
        started = perf_counter()
        move = engine.play(board, limit).move
        clocks[board.turn] -= perf_counter() - started
        least = min(least, clocks[board.turn])
        clocks[board.turn] += increment
        board.push(move)
    return least


@needs_numba
def test_a_client_plays_a_whole_game_with_clocks(client):
    board = chess.Board()
    assert play_with_clocks(client, board, 2, 0.02, 1000) > 0
    assert board.is_game_over(claim_draw=True)


def test_it_keeps_to_its_clock_before_anything_is_compiled():
    with SimpleEngine.popen_uci(COMMAND, timeout=60, env=os.environ | {"PLYSCOPE_COMPILE": "0"}) as engine:
        assert play_with_clocks(engine, chess.Board(), 3, 0, 12) > 0


def test_a_client_stops_an_infinite_search_and_gets_three_lines(client):
    with client.analysis(chess.Board(), multipv=3) as analysis:
        next(info for info in analysis if info.get("depth") == 3 and info.get("multipv") == 3)
        analysis.stop()
        move = analysis.wait().move
    lines = client.analyse(chess.Board(), Limit(depth=4), multipv=3)
    scores = [line["score"].relative for line in lines]
    assert move in chess.Board().legal_moves
    assert len({line["pv"][0] for line in lines}) == 3 and scores == sorted(scores, reverse=True)


@needs_numba
@pytest.mark.parametrize("limit", [Limit(depth=30), Limit(mate=3), Limit(time=60), Limit(nodes=10**9)])
def test_a_mate_is_announced_with_its_distance_for_both_sides(client, limit):
    board = chess.Board(MATE_IN_THREE)
    found = client.analyse(board, limit)
    assert found["score"].relative == Mate(3)
    board.push(found["pv"][0])
    assert client.analyse(board, limit)["score"].relative == Mate(-2)


def test_a_client_sets_options_and_restricts_the_moves(client):
    board, moves = chess.Board(), [chess.Move.from_uci("h2h4"), chess.Move.from_uci("a2a3")]
    usual = client.analyse(board, Limit(depth=4), game=object())["nodes"]
    assert client.analyse(board, Limit(depth=4), options={"Futility": False, "Hash": 16})["nodes"] > usual
    assert client.play(board, Limit(depth=2), root_moves=moves).move in moves
    assert client.analyse(board, Limit(nodes=500))["nodes"] <= 500 + 64


@pytest.mark.parametrize("release", ["stop", "ponderhit"])
def test_it_is_ready_during_a_search_and_holds_its_move_until_it_is_asked(release):
    commands, said = SimpleQueue(), SimpleQueue()
    thread = Thread(target=Engine(said.put).serve, args=(iter(commands.get, None),))
    thread.start()
    go = "go infinite" if release == "stop" else "go ponder wtime 900 btime 900"
    commands.put("position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")
    commands.put(go)
    assert "score mate 1" in said.get(timeout=60)  # so the search is over, or nearly
    commands.put("isready")
    assert not any(line.startswith("bestmove") for line in iter(lambda: said.get(timeout=60), "readyok"))
    commands.put(release)
    commands.put(None)
    thread.join()
    assert [said.get() for _ in range(said.qsize())][-1] == "bestmove a1a8"


@pytest.mark.parametrize("ending", ["stop", "quit"])
def test_a_second_go_during_a_search_holds_up_no_command(ending):
    said = answers("go depth 60", "position startpos moves e2e4", "go movetime 600000", "isready", ending)
    ready, white, black = (line.split() for line in said if not line.startswith("info"))
    assert ready == ["readyok"] and white[1][1] in "12" and black[1][1] in "78"


def test_each_go_of_a_script_is_answered_in_its_turn():
    start = "position startpos moves f2f3 e7e5 g2g4"
    said = answers("go infinite searchmoves a2a3", start, "go depth 2", f"{start} d8h4", "go depth 1")
    assert [line.split()[1] for line in said if line.startswith("bestmove")] == ["a2a3", "d8h4", "0000"]


def test_the_words_of_the_protocol_may_be_in_capitals():
    assert best_move("Position StartPos MOVES f2f3 e7e5 g2g4", "GO Depth 1") == "d8h4"
    assert best_move("position FEN 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "go depth 1") == "a1a8"


def test_what_it_does_not_know_is_ignored():
    said = answers(
        "", "xyzzy", "joho isready", "debug on", "setoption name Threads value 4", "setoption", "stop"
    )
    assert said == ["readyok"]
    assert best_move("setoption name hash value lots", "go fast depth 1 wtime") != "0000"
    assert answers("quit", "isready") == []


def test_a_position_that_cannot_be_used_gets_no_move():
    for command in ("position", "position fen 8/8 w", "position startpos moves e2e5", "position fen"):
        assert answers(command, "go depth 1")[0].startswith("info string That position is not used")
        assert best_move(command, "go depth 1") == "0000"
        assert best_move(command, "position startpos", "go depth 1") != "0000"
    mated = "position startpos moves f2f3 e7e5 g2g4 d8h4"
    assert answers(mated, "go depth 1") == ["info depth 0 score mate 0", "bestmove 0000"]


def test_it_plays_on_after_a_draw_that_nobody_claimed_and_after_moves_are_taken_back():
    repeated = "position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 3
    assert best_move(repeated, "go depth 1") != "0000"
    fools_mate = "position startpos moves f2f3 e7e5 g2g4"
    assert best_move("position startpos moves f2f3", fools_mate, "go depth 1") == "d8h4"
    assert best_move(f"{fools_mate} a7a6", fools_mate, "go depth 1") == "d8h4"


def test_castling_and_promotion_are_written_as_the_protocol_has_them():
    start = "position fen 4k3/1P6/8/8/8/8/8/4K2R w K - 0 1"
    assert best_move(start, "go depth 1 searchmoves e1g1") == "e1g1"
    assert best_move(f"{start} moves e1g1 e8e7", "go depth 1") == "b7b8q"


def test_a_search_goes_on_with_the_table_of_the_last_until_a_new_game():
    said = answers("go depth 3", "go depth 3", "ucinewgame", "go depth 3")
    first, second, third = (int(line.split()[2]) for line in said if line.startswith("info nodes"))
    assert second < first == third


def test_a_search_that_was_stopped_leaves_no_false_value_for_the_next():
    said = answers(*(f"go nodes {nodes}" for nodes in range(150, 400, 20)), "go depth 3")
    assert all(abs(int(line.split()[7])) < 100 for line in said if " score " in line)
    assert said[-3].startswith("info depth 3 ")


def test_a_search_of_only_some_moves_leaves_no_false_mate_for_the_next():
    blunder = ("position startpos moves f2f3 e7e5", "go depth 2 searchmoves g2g4")
    said = answers(*blunder, "position startpos", "go depth 3 searchmoves f2f3")
    second_search = said[said.index("bestmove g2g4 ponder d8h4") + 1 :]
    assert {line.split()[6] for line in second_search if " score " in line} == {"cp"}


def test_with_no_move_ordering_an_unfinished_depth_does_not_choose_the_move():
    free_queen = (
        "setoption name Move ordering value false",
        "position fen 4k3/8/8/7q/8/8/PP6/1K5R w - - 0 1",
    )
    assert {best_move(*free_queen, f"go nodes {nodes}") for nodes in (120, 180, 270, 400)} == {"h1h5"}


def test_a_smaller_hash_makes_a_smaller_table():
    def slots(megabytes):
        engine = Engine(print)
        engine.serve([f"setoption name Hash value {megabytes}"])
        return engine._new_search(PLAYER.game.start(), Limits.read([])).table_slots

    assert slots(1) < slots(16) < slots(44) < slots(45) == slots(1024)
    assert "option name Hash type spin default 45 min 1 max 45" in answers("uci")


def test_the_command_reads_windows_line_ends_and_a_byte_order_mark():
    given = "\ufeffuci\r\n\tposition  startpos\r\ngo depth 1\r\n".encode() + b"\xff\r\n"
    environment = os.environ | {"PLYSCOPE_COMPILE": "0"}
    done = subprocess.run(COMMAND, input=given, capture_output=True, env=environment, check=True)
    assert b"uciok" in done.stdout and done.stdout.splitlines()[-1].startswith(b"bestmove ")


@given(st.floats(-1, 10_000), st.floats(0, 60), st.integers(1, 200), st.floats(0, 1))
def test_a_move_never_takes_all_of_the_clock(left, increment, moves_to_go, overhead):
    allowance = share_of_clock(left, increment, moves_to_go, overhead)
    assert 0 <= allowance.last_start <= allowance.end <= 0.7 * max(0, left - overhead)


def test_each_side_reads_its_own_clock_and_the_shortest_limit_holds():
    limits = Limits.read(["wtime", "100000", "btime", "1000", "movetime", "2000"])
    assert limits.allowance(FIRST, 0).end == 2 and limits.allowance(SECOND, 0).end < 0.2
