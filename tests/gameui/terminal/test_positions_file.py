import io
import json
import sys

import pytest

from gameui import position_arguments
from gameui.launch import main


@pytest.fixture
def read(plyscope, tmp_path):
    def run(data, words="moves connect4 --json"):
        path = tmp_path / "positions.txt"
        path.write_bytes(data)
        return plyscope(words, "--positions", path)

    return run


def positions(outcome):
    return [report["position"] for report in outcome.reports]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_ending(read, encoding, newline):
    text = newline.join(["4453", "", "# from the café", "start", " 12  # a comment", '"7",,', "4 4\xa0"])
    assert positions(read(text.encode(encoding))) == ["4453", "", "12", "7", "44"]


@pytest.mark.parametrize(
    "operations", ["bm Rh8#; hmvc 42;", 'id "no #1"; hmvc 42; # mine; hmvc 7;', "dm #1; hmvc 42;", "42 1\0"]
)
def test_a_hash_in_an_epd_operation_starts_no_comment(read, operations):
    fields = "1k6/8/1K6/8/8/8/8/7R w - -"
    assert positions(read(f"{fields} {operations}\n".encode(), "moves chess --json")) == [f"{fields} 42 1"]


def test_standard_input(plyscope, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"4\n5\n")))
    assert positions(plyscope("moves connect4 --json --positions - --moves 1")) == ["41", "51"]


@pytest.mark.parametrize("words", ["moves connect4", "analyse connect4 -p random"])
def test_each_position_gets_one_line_in_words_too(read, words):
    assert [line.partition(":")[0] for line in read(b"44\nstart\n", words).out.splitlines()] == [
        "44",
        "start",
    ]


def test_a_title_is_skipped_with_a_notice(read):
    outcome = read(b"Opening positions\n44\n")
    assert positions(outcome) == ["44"]
    assert "line 1: skipped 'Opening positions'" in outcome.err


@pytest.mark.parametrize(
    ("data", "cause", "answers"),
    [
        (b"44\n\n48\n4\n", "line 3: move 2: '8' is not a column", 1),
        (b"44\nsome words\n", "line 2: 'some words' is not", 1),
        (b"4x53\n44\n", "line 1:", 0),
        (b"", "no positions", 0),
        (b"# only this\n", "no positions", 0),
        (bytes(range(256)), "is not text", 0),
    ],
)
def test_a_bad_file_stops_at_the_line_that_is_named(read, data, cause, answers):
    outcome = read(data)
    assert cause in outcome.complaint
    assert len(outcome.out.splitlines()) == answers


def test_a_finished_game_among_those_to_analyse_is_named(read):
    assert "line 2: the game is over" in read(b"4\n1212121\n", "analyse connect4 -p random").complaint


def test_a_file_that_cannot_be_read(plyscope, tmp_path):
    for path in (tmp_path / "missing", tmp_path):
        assert "cannot read" in plyscope("moves connect4 --positions", path).complaint


def test_a_file_that_is_too_large(read, monkeypatch):
    monkeypatch.setattr(position_arguments, "LARGEST_FILE", 2**20)
    assert "limit of 1 MB" in read(b"4\n" * 2**20).complaint


def test_keep_going_reports_and_skips_each_bad_line(capsys, tmp_path):
    path = tmp_path / "positions.txt"
    path.write_text("44\n49\n1212121\n3\n")
    words = "analyse connect4 -p alphabeta:depth=1 --json --keep-going --positions"
    assert main([*words.split(), str(path)]) == 2
    out, err = capsys.readouterr()
    assert [json.loads(line)["position"] for line in out.splitlines()] == ["44", "3"]
    assert "line 2: " in err and "line 3: the game is over" in err and "2 bad lines" in err
    path.write_text("44\n")
    assert main([*words.split(), str(path)]) == 0


def test_a_dropped_right_is_reported_with_its_line(read):
    outcome = read(b"start\n4k3/8/8/8/8/8/8/4K3 w q - 0 1\n", "moves chess --json")
    assert positions(outcome)[1] == "4k3/8/8/8/8/8/8/4K3 w - - 0 1"
    assert "line 2: Black's right to castle is dropped" in outcome.err


def test_a_terminals_colours_are_passed_over(plyscope, tmp_path):
    (tmp_path / "found.txt").write_text("\x1b[01;31m\x1b[K44\x1b[m\x1b[K53\n")
    (report,) = plyscope("moves connect4 --json --positions", tmp_path / "found.txt").reports
    assert report["position"] == "4453"


def test_an_xgid_that_begins_with_a_hyphen_is_not_taken_for_a_flag(plyscope):
    (report,) = plyscope("moves backgammon --json --position -b----E-C---eE---c-e----B-:0:0:1:42").reports
    assert report["position"] == "4HPwATDgc/ABMA 42"
