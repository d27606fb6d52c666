"""Saving under a name that is taken loses nothing that was in the file."""

from dataclasses import replace

import pytest

from engines.catalog import game_named
from engines.errors import InputError
from engines.records.reading import game_text, open_games
from engines.records.saved_game import SavedGame
from engines.records.writing import save_game

FILES = [
    ("a.pgn", '[White "Zoë"]\n\n1. d4 {solid} d5 *\n\n[White "Bo"]\n\n1. c4 (1. f4) e5 *\n\n1. Ke4 *', "c4"),
    ("a.pgn", '[White "Zoë"]\n\n1. d4 {solid} d5 *\n', "c4"),
    ("a.pgn", "1. d4 d5 (1... f5) ; sharp\n*", "c4"),
    ("a.pgn", "1. d4! $14 d5", "c4"),
    ("a.pgn", "Openings for Monday\n\n1. d4 d5 *\n", "c4"),
    ("a.pgn", '[White "A"]\n[White "B"]\n\n1. d4 d5 *\n', "c4"),
    ("a.pgn", '[Event "Final"]\n\n1. d4 d5 1-0\n', "c4"),
    ("a.PDN", '[Black "Zoë"]\n\n1. 11-15 {usual} 23-19 *\n\n[Black "Bo"]\n\n1. 9-14 *\n', "8-11"),
]


def played_on(saved, moves):
    return replace(saved, position=saved.game.play_moves(saved.position, moves), result="")


def new_game(name, moves):
    return played_on(SavedGame(game_named(name).start(), names=("You", "Easy")), moves)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("name", "text", "move"), FILES)
def test_every_byte_is_kept_and_the_game_is_added_once(tmp_path, name, text, move, encoding):
    file, data = tmp_path / name, text.replace("\n", "\r\n").encode(encoding)
    file.write_bytes(data)
    games, saved = open_games(file).count(), open_games(file).load()
    save_game(saved, file)
    assert file.read_bytes() == data or (games, saved.tags) == (1, {"Event": "Final"})
    file.write_bytes(data)
    saved = played_on(saved, move)
    for _ in range(3):
        save_game(saved, file)
        assert file.read_bytes().startswith(data)
        after = open_games(file)
        assert (after.count(), after.load(games + 1).position.text) == (games + 1, saved.position.text)
        saved = replace(saved, position=saved.position.after(saved.position.moves[0]))


@pytest.mark.parametrize(
    ("name", "game", "moves"),
    [("a.pgn", "chess", "e4 d4"), ("a.pdn", "checkers", "11-15 9-14"), ("a.json", "connect4", "1 2")],
)
def test_an_earlier_save_is_replaced(tmp_path, name, game, moves):
    file = tmp_path / name
    for move in moves.split():
        save_game(saved := new_game(game, move), file)
    assert file.read_text() == game_text(saved, file.suffix)


def test_another_game_with_tags_of_its_own_is_kept(tmp_path):
    file = tmp_path / "a.pgn"
    save_game(replace(new_game("chess", "b3"), tags={"Coach": "Ann"}), file)
    save_game(new_game("chess", "g3"), file)
    assert [open_games(file).load(number).position.last_move_name for number in (1, 2)] == ["b3", "g3"]


@pytest.mark.parametrize("name", ["a.pgn", "a.json"])
@pytest.mark.parametrize(
    "data", [b"Dear Sir,", b'{"format": "plyscope-tree"}', b"PK\3\4\0\0", b'[GameType "21"]\n\n1. 11-15 *']
)
def test_a_file_of_another_kind_is_refused(tmp_path, name, data):
    (file := tmp_path / name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}.*would be lost"):
        save_game(new_game("chess", "e4"), file)
    assert file.read_bytes() == data
