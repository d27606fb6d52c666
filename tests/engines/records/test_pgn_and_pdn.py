import gzip
import io
import zipfile
from pathlib import Path
from random import Random

import chess.pgn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engines.catalog import game_named
from engines.errors import InputError
from engines.model.file_format import file_format_for
from engines.model.game_tree import GameTree
from engines.model.repetition import MAX_EARLIER
from engines.records import reading, saved_game
from engines.records.pgn.games import result_of
from engines.records.reading import game_text, games_in_text, open_games, suffixes_for
from engines.records.saved_game import SavedGame
from engines.records.writing import save_game
from engines.rules import DRAW
from tests.engines.helpers import root_of, searched

CHESS, CHECKERS = game_named("chess"), game_named("checkers")
SAMPLES = Path(__file__).parents[2] / "samples"
TAGS = '[Event "Test"]\n[White "André"]\n[Black "Zoë"]\n\n'
GOOD = TAGS + "1. e4 e5 2. Nf3 1-0\n\n"
KINGS = '[FEN "B:WK32,21:BK1,12"]\n'


def load(text, number=1):
    return games_in_text(text).load(number)


def moves_of(saved):
    return " ".join(position.last_move_name for position in saved.position.lineage()[1:])


@pytest.mark.parametrize(
    "moves",
    [
        "1.e4 e5 2.Nf3",
        "1. e4 {[%clk 0:05:00]} 1... e5 { a ) ( 0-1\n\n[sic] } 2. Nf3 *",
        "1. e4 $1 e5!? (1... c5 (1... -- 2. d4 1-0) 2. c3 {)}) 2. Nf3 +- *",
        "1. e4 ; best by test {\n% escaped 0-1\ne5\n\n\n2. Nf3 ± 1/2-1/2 {agreed}\nPrinted at the club",
        "1 e4 e5 2 ♘f3",
        "1. e2-e4 … e7e5 2. nf3 ½-½",
    ],
)
@pytest.mark.parametrize("before", ["", TAGS, "My games\n\n" + TAGS, "{A note}\n" + TAGS.lower()])
def test_ways_to_write_the_same_chess_game(before, moves):
    if before.startswith("{"):
        before = before.replace("\n", " ")
    file = games_in_text(before + moves)
    assert (file.count(), moves_of(file.load())) == (1, "e4 e5 Nf3")


@pytest.mark.parametrize(
    "text",
    [
        "1. 11-15 22-18 2. 15x22 25x18 *",
        '[Event "a"]\n[Event "b"]\n[GameType "21,B,8,8,N1,0"]\n1.11x15 22 - 18! 2.15-22* (2. 9-13) 25X18 1-1',
    ],
)
def test_ways_to_write_the_same_checkers_game(text):
    file = games_in_text(text, suffix=".pgn")
    assert (file.count(), moves_of(file.load())) == (1, "11-15 22-18 15x22 25x18")


def test_a_jump_by_its_end_squares():
    assert moves_of(load('[FEN "B:W14,23,29:B9."] 1. 9x27')) == "9x18x27"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", "\n\n"])
def test_encodings_and_line_ends(tmp_path, encoding, newline):
    path = tmp_path / "GAMES.TXT"
    path.write_bytes((GOOD * 2).replace("1. ", "1.\xa0").replace("\n", newline).encode(encoding))
    file = open_games(path)
    assert [heading.names for heading in file.headings()] == [("André", "Zoë")] * 2
    assert moves_of(file.load(2)) == "e4 e5 Nf3"


def test_where_games_part():
    assert games_in_text("1. e4 e5 1-0\n\n1. d4 d5 0-1\n1. c4").count() == 3
    assert games_in_text(TAGS + TAGS + GOOD).count() == 3
    assert games_in_text(GOOD + "\ufeff" + GOOD + "\x1a").count() == 2
    assert games_in_text('[Event "a"]\n\n[White "b"]\n[Event "c"]\n1. e4').count() == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TAGS + "1. e4 e5 2. Ke3 *", "move 2 for White: 'Ke3' is not legal"),
        (TAGS + "1. Nf3 a6 2. d3 a5 3. Nd2 *", "move 3 for White: 'Nd2' is ambiguous"),
        (TAGS + "1. e4 e5 2. Sf3 a6 *", "move 2 for White: 'Sf3' is not a chess move"),
        (TAGS + "1. e4 {oops e5 *", "move 1 for Black: a comment opens"),
        (TAGS + "1. e4 (1. d4 e5 *", "move 1 for Black: a variation opens"),
        (TAGS + "1. e4 ) e5 *", "move 1 for Black: a \\) closes"),
        (TAGS + "1. e4 1-0 1... e5", "move 1 for Black: the moves go on after the result"),
        (TAGS + "1. e4 e5 * 2. nf3 ♞c6 1-0", "move 2 for White: the moves go on"),
        (TAGS + "1. e4 e5 *\nthen 2. Nf3 Nc6 3. Bb5", "move 2 for White: the moves go on"),
        ("Game 2: 1. e9 e5 2. Nf3 *", "move 1 for White: 'e9' is not a chess move"),
        ("1. e4 oops 2. Nf3", "move 1 for Black: 'oops' is not a chess move"),
        (TAGS + "1. f3 e5 2. g4 Qh4# 3. a3 *", "move 3 for White: 'a3' comes after the end"),
        (TAGS + "1. e4 " + "(" * 201 + ")" * 201 + " *", "more than 200 deep"),
        ('[PlyCount "3"]\n1. e4 e5', "breaks off after 2 of its 3 plies"),
        ("[White Smith]\n1. e4 *", "is not a tag"),
        ('[FEN "8/8/8 w"]\n*', "FEN tag"),
        ('[Variant "King of the Hill"]\n1. e4 *', "King of the Hill"),
        (f'[Site "{"x" * 2001}"]\n*', "limit of 2,000"),
        (TAGS + "e4 " * 20_001, "limit of 20,000 plies"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_bad_game_is_named_and_spoils_no_other(text, message):
    file = games_in_text(f"{GOOD}{text}\n\n{GOOD}")
    with pytest.raises(InputError, match=f"game 2.*{message}"):
        file.load(2)
    assert (file.count(), moves_of(file.load(3))) == (3, "e4 e5 Nf3")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. 11-15 22-18 2. 9-13", "move 2 for Black: .* you must capture"),
        ('[Event "x"]\n\n1. 11-15 22-18 2. 15x22 * 25X18 3. 4-8 1-0', "the moves go on after the result"),
        ('[FEN "B:W6,7,14,15:B2"] 1. 2x18', "ambiguous"),
        ('[GameType "25"]\n1. c3-d4', "Russian draughts"),
        ('[GameType "99"]\n*', "GameType '99'"),
    ],
)
def test_bad_checkers_games(text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_an_odds_game_may_keep_a_right_that_it_cannot_use():
    fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w KQkq - 0 1"
    assert " Kkq " in load(f'[Variant "From Position"]\n[FEN "{fen}"]\n1. e4').position.text


@pytest.mark.parametrize(
    ("text", "plies"),
    [
        ("Nf3 Nf6 Ng1 Ng8 " * 55 + "e4 *", 221),
        ('[FEN "4k3/8/8/8/8/8/8/4KB2 w"]\n1. Ke2 Ke7 2. Ke3 *', 3),
        (KINGS + "1-5 32-28 5-1 28-32 " * 55 + "12-16 *", 221),
    ],
    ids=["chess", "no mating material", "checkers"],
)
def test_a_game_goes_on_past_a_draw_that_nobody_claimed(text, plies):
    saved = load(text)
    for suffix in suffixes_for(saved.game):
        game_tree = GameTree(load(game_text(saved, suffix)).position)
        assert (len(game_tree.turns), game_tree.position.text) == (plies, saved.position.text)
        assert not any(turn.before.is_over for turn in game_tree.turns)
    late = game_tree.turns[-1].before
    assert len(late.earlier_keys()) <= MAX_EARLIER
    for spec in ("minimax:depth=2", "negamax:depth=2", "deepening:depth=2", "mcts:trials=3"):
        search = searched(late, spec)
        assert search.decision.move in late.moves and root_of(search).children
    game_tree.undo()
    quiet = saved.position.lineage()[1 if plies > 5 else -1].last_move
    assert game_tree.play(quiet).after.winner == DRAW  # the draw was waived, not abolished


def test_a_stalemate_cannot_be_played_past():
    with pytest.raises(InputError, match="stalemate"):
        load('[FEN "7k/5Q2/8/8/8/8/8/K7 b"]\n1... Kg8')


@pytest.mark.parametrize(
    ("name", "names", "result"),
    [
        ("written.pgn", ('Zoë "Rook" Müller', "Back\\slash"), "1-0"),
        ("written.pdn", ("Zoë", "René"), "1/2-1/2"),
    ],
)
def test_files_that_we_wrote_still_open_and_are_written_alike(name, names, result, tmp_path):
    saved = open_games(SAMPLES / name).load()
    assert (saved.names, saved.result, saved.tags["Event"]) == (names, result, "Club night")
    save_game(saved, tmp_path / name.upper())
    new, old = (
        path.read_text("utf-8").partition("\n\n") for path in (tmp_path / name.upper(), SAMPLES / name)
    )
    assert sorted(new[0].splitlines()) == sorted(old[0].splitlines())  # the tags were not yet sorted
    assert new[2].split() == old[2].split()


NAMES = st.text('ab é"\\[]{}();%*1-0', min_size=1, max_size=12).filter(lambda name: name == name.strip())


@settings(max_examples=16)
@given(st.sampled_from([CHESS, CHECKERS]), st.integers(), st.integers(0, 9), st.tuples(NAMES, NAMES), NAMES)
def test_random_games_round_trip(game, seed, skipped, names, note):
    position, random = game.start(), Random(seed)
    for ply in range(random.randrange(120)):
        position = game.read_position(position.text) if ply == skipped else position.played_on()
        position = position.after(random.choice(position.moves)) if position.moves else position
    saved = SavedGame(position, names=names, result="0-1", tags={"Note": note})
    text = game_text(saved, file_format_for(game).suffix)
    again = load(text)
    assert [each.state for each in again.position.lineage()] == [each.state for each in position.lineage()]
    assert (again.names, again.tags["Note"], again.result) == (names, note, result_of(saved))
    if game is CHESS:
        theirs = chess.pgn.read_game(io.StringIO(text))
        assert (theirs.errors, theirs.end().board().fen()) == ([], position.text)


def test_a_name_cannot_start_a_tag_or_a_game():
    saved = SavedGame(CHESS.start(), names=('a"]\n\n[FEN "x', ""), tags={"a b]": "c", "variant": "Atomic"})
    file = games_in_text(game_text(saved, ".pgn"))
    assert (file.count(), file.load().names) == (1, ('a"]  [FEN "x', ""))


PIECES = [
    *'{}()[]";%*\\\n\r',
    "\n\n",
    '[FEN "',
    '[Event "x"]',
    "1.",
    "e4",
    "e5",
    "11-15",
    "1-0",
    "--",
    "$1",
    " ",
]


@settings(max_examples=200)
@given(
    st.lists(st.sampled_from(PIECES) | st.text("0aKx-/ é²٣\0\x85", max_size=3)).map("".join),
    st.sampled_from(["", ".pdn"]),
)
def test_any_text_gives_games_or_one_line(text, suffix):
    try:
        file = games_in_text(text, suffix=suffix)
        assert file.load(file.count()).game is file.game
    except InputError as error:
        assert len(str(error).splitlines()) == 1


def test_listing_reads_no_further_than_it_must(monkeypatch):
    monkeypatch.setattr(reading, "MAX_GAMES", 3)
    file = games_in_text(GOOD * 5)
    assert file.has_several and file.load(3).result == "1-0"
    with pytest.raises(InputError, match="limit of 3 games"):
        file.count()


def test_files_that_hold_no_games(tmp_path, monkeypatch):
    monkeypatch.setattr(reading, "LARGEST_FILE", 2**20)
    path = tmp_path / "games.pgn"
    with pytest.raises(InputError, match="cannot read"):
        open_games(path)
    cases = {b"": "no game", b"Dear Sir,": "no game", bytes(range(256)): "not text", b" " * 2**21: "of 1 MB"}
    for data, message in cases.items():
        path.write_bytes(data)
        with pytest.raises(InputError, match=message):
            open_games(path)


def test_our_own_format_is_known_under_any_name(tmp_path):
    game = game_named("connect4")
    saved = SavedGame(game.play_moves(game.start(), "4 4"))
    assert games_in_text(game_text(saved, ".json"), suffix=".pgn").load().position.text == "44"
    with pytest.raises(InputError, match=r"name in \.json$"):
        save_game(saved, tmp_path / "game.pgn")


@pytest.mark.parametrize(
    ("operations", "counts"),
    [("bm Ke2", "0 1"), ('c0 "a; hmvc 9;"; fmvn 30;', "0 30"), ("hmvc 7; fmvn 12;", "7 12")],
)
def test_epd_operations(operations, counts):
    fields = "4k3/8/8/8/8/8/8/R3K3 w - -"
    assert CHESS.read_position(f"{fields} {operations}").text == f"{fields} {counts}"


def games_of(file):
    return [moves_of(file.load(heading.number)) for heading in file.headings()]


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("1. e4 e5 1-0\n\n1. nf3 d5 0-1\n\nGame 3: 1. d4 d5 *", ["e4 e5", "Nf3 d5", "d4 d5"]),
        (
            "1. e4 1-0 1. d4 {a} d5 0-1\nGame 3 - 1. c4 c5\n2. g3\n" + GOOD,
            ["e4", "d4 d5", "c4 c5 g3", "e4 e5 Nf3"],
        ),
        ("1. e4 1-0\n{Next} 1 d4 d5 *\nLast: 1. c4", ["e4", "d4 d5", "c4"]),
        ("1. E4 E5 2. NF3 *", ["e4 e5 Nf3"]),
        ("1. ♘f3 ♞f6 *", ["Nf3 Nf6"]),
        ("1. e4 openings\n1. nf3 nf6 2. g3 *", ["Nf3 Nf6 g3"]),
        ("Old 14th\n\n11-15 23-19 8-11 22-17", ["11-15 23-19 8-11 22-17"]),
        ("1. e4 e5 1. d4 d5", ["e4 e5", "d4 d5"]),
        ("1. e4 e5 2. Nf3\n\n1.d4 {a} d5\n1 c4 c5 *", ["e4 e5 Nf3", "d4 d5", "c4 c5"]),
        ("Game 1\n1. e4 e5 (1... c5)\n\nGame 2\n1. d4 d5\n\nGame 3: 1. c4", ["e4 e5", "d4 d5", "c4"]),
        ("1. 11-15 23-19\n1. 9-14 22-18", ["11-15 23-19", "9-14 22-18"]),
        (TAGS + "1. e4 e5\n1. d4 d5", ["e4 e5", "d4 d5"]),
        (TAGS + "1. e4 e5 1. Nf3 Nc6 3. Bb5", ["e4 e5 Nf3 Nc6 Bb5"]),
        ("1. e4 {a} 1. e5 2. Nf3 (2. d4 1. c4) $1 Nc6", ["e4 e5 Nf3 Nc6"]),
        ("10-12 May\n11-15 1-0\n\n9-14 0-1\nGame 3: 10-14 22-18 *", ["11-15", "9-14", "10-14 22-18"]),
    ],
)
def test_every_game_without_tags_is_found(text, games):
    assert games_of(games_in_text(text)) == games


@pytest.mark.parametrize("last", ["\n2. Sf9", "\n\n2. Sf9", "\n\n2. Nf3 oops"])
def test_a_misspelt_last_move_is_not_taken_for_the_next_games_title(last):
    file = games_in_text(f"1. e4 e5{last}\n1. d4 d5")
    with pytest.raises(InputError, match=r"game 1, move 2 .* is not a chess move"):
        file.load(1)
    assert moves_of(file.load(2)) == "d4 d5"


@pytest.mark.parametrize(
    "title",
    [
        "10-12 May 2024",
        "12-05-24",
        "[My games]",
        "[Round 1]",
        "1. e4 openings",
        "Sicilian: 1. e4 c5",
        "e4 (2024) notes",
    ],
)
def test_a_title_is_no_game_and_spoils_none(title):
    file = games_in_text(f"{title}\n\n{GOOD}" * 2)
    assert (file.format_name, games_of(file)) == ("PGN", ["e4 e5 Nf3"] * 2)


@pytest.mark.parametrize(
    "names",
    [
        [("Müller", "cp850")],
        [("Šťastný", "cp1250")],
        [("Álvarez", "utf-8"), ("Réti", "latin-1")],
    ],
)
@pytest.mark.parametrize("padding", [b"", b" "])
def test_a_name_in_another_code_page_costs_no_moves(tmp_path, names, padding):
    games = [f'[White "{name}"]\n\n1. e4 e5 *\n\n'.encode(encoding) for name, encoding in names]
    (tmp_path / "games.pgn").write_bytes(b"".join(games) + padding)
    assert games_of(open_games(tmp_path / "games.pgn")) == ["e4 e5"] * len(names)


def test_windows_punctuation_is_not_taken_for_latin_1(tmp_path):
    (tmp_path / "games.pgn").write_bytes("[White “Šimon”]\n\n1. e2–e4 … e5 1–0".encode("cp1252"))
    saved = open_games(tmp_path / "games.pgn").load()
    assert (saved.names[0], moves_of(saved), saved.result) == ("Šimon", "e4 e5", "1-0")


def test_an_archive_or_a_picture_is_not_text(tmp_path):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("games.pgn"), GOOD * 20)  # stored, so its games can be seen
    picture = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + Random(1).randbytes(3001)
    for data in (packed.getvalue(), gzip.compress(GOOD.encode(), mtime=0), picture):
        for padding in (b"", b"\0"):
            (tmp_path / "games.pgn").write_bytes(data + padding)
            with pytest.raises(InputError, match="is not text"):
                open_games(tmp_path / "games.pgn")


@pytest.mark.parametrize("suffix", [".json", ".pgn"])
def test_a_game_too_long_to_read_is_not_written(monkeypatch, suffix):
    saved = load(GOOD)
    monkeypatch.setattr(saved_game, "MAX_SAVED_PLIES", 2)
    with pytest.raises(InputError, match="at most"):
        game_text(saved, suffix)
